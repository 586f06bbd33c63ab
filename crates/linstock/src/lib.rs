//! What the program shares with its tests and benchmarks: the rule sets that it offers, and its allocator.
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

use linstock_core::contract::Shelf;

/// A new rule set is one more entry here.
pub static SHELF: Shelf = Shelf(&[
    &linstock_volley_bayonet::RULESET,
    &linstock_action_reaction::RULESET,
    &linstock_grenadier_acw::RULESET,
    &linstock_on_war::RULESET,
    &linstock_ga_pa::RULESET,
]);

/// With the system's own, a busy server spends a fifth of its time in allocation.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

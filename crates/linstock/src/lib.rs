//! The rule sets that the program offers, for it and for its tests and benchmarks.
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

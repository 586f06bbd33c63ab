//! The conformance suite and the twin games, on a small table with the troops and ground that no built-in scenario has.

use crate::rig::SHELF;
use linstock_conformance::{games_of, secrets};
use linstock_core::Source;

fn menagerie() -> Source {
    Source::new("menagerie", include_str!("menagerie.toml"))
}

#[test]
fn odd_troops_on_odd_ground_conform() {
    games_of(SHELF, &[menagerie()], concat!(env!("CARGO_TARGET_TMPDIR"), "/conformance").as_ref());
}

/// Orders and bushwhackers must make no difference to what the other seat is shown or told.
#[test]
fn orders_and_ambushes_stay_secret() {
    let twins = secrets(SHELF, &menagerie(), 1);
    assert!(twins.made > 0, "{twins:?}");
}

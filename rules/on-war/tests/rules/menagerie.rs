//! The conformance suite, over troops and ground that no built-in scenario has.

use crate::rig::SHELF;
use linstock_core::Source;

pub fn menagerie() -> Source {
    Source::new("menagerie", include_str!("menagerie.toml"))
}

#[test]
fn a_crowded_table_conforms() {
    let saves = concat!(env!("CARGO_TARGET_TMPDIR"), "/conformance");
    linstock_conformance::games_of(SHELF, &[menagerie()], saves.as_ref());
}

//! The conformance suite, over the troops and ground that no built-in scenario has.

use crate::rig::SHELF;
use linstock_core::Source;
use std::path::Path;

const WING: &str = include_str!("menagerie.toml");

#[test]
fn the_menagerie_conforms() {
    let battalion =
        WING.replace("\"wing\"", "\"battalion\"").replace("battalion-guns = true", "dedicated-guns = 1");
    let by_night = battalion.replace("last = 0", "last = 1");
    let scenarios = [Source::new("menagerie", WING), Source::new("menagerie-by-night", &by_night)];
    linstock_conformance::games_of(
        SHELF,
        &scenarios,
        Path::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/conformance")),
    );
}

//! The conformance suite, at close quarters and over the troops and ground that no built-in scenario has.

use crate::rig::*;
use linstock_core::Source;
use std::path::Path;

pub fn menagerie() -> Setup {
    let ground = field()
        .no_reserves()
        .top("turns = 6")
        .line("stream", 12)
        .line("works", 21.5)
        .belt("boulders", 15, 16);
    ground
        .terrain("building", "at = [20, 4]\nsize = [3, 3]")
        .leader(BLUE, "Vincent", 10, 2)
        .blue("Maine", 6, 9, "men = 300, skirmishers = 2, officers = 1")
        .blue("Ohio", 14, 6, "men = 200, weapon = 'muskets', formation = 'column'")
        .blue("Berdan", 27, 5, "sharpshooter = true")
        .blue("Iowa", 30, 0.5, "men = 50, skirmishers = 1, arrives = 2")
        .command(BLUE, "Battery")
        .leader(BLUE, "Campbell", 21, 7.5)
        .blue("Guns", 21, 9, "guns = 3")
        .leader(GREY, "Hood", 20, 23.5)
        .grey("Texas", 20, 22.5, "men = 400, officers = 2, skirmishers = 1")
        .grey("Georgia", 9, 19, "men = 100, weapon = 'muskets'")
        .command(GREY, "Battery")
        .grey("Gun", 4, 23, "guns = 1")
        .grey("Late guns", 28, 26, "guns = 2, limbered = true, arrives = 2")
}

#[test]
fn the_menagerie_conforms() {
    let file =
        menagerie().file().replace("width = 120, depth = 120", "width = 34, depth = 28").replace("121", "35");
    // Pieces fall fast, and no army breaks before it is gone.
    let bloody = "[rules.'ar.loss.infantry']\nhits = 3\n[rules.'ar.loss.crew']\nhits = 2\n[rules.'ar.victory.break']\npercent = 100\n";
    let scenarios =
        [Source::new("menagerie", &file), Source::new("bloody-menagerie", &format!("{file}{bloody}"))];
    let saves = Path::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/conformance"));
    linstock_conformance::games_of(SHELF, &scenarios, saves);
}

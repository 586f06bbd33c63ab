//! From a scenario file to pieces, and what a faulty one is told.

use crate::rig::*;
use linstock_core::Source;
use linstock_core::contract::Staging;

#[test]
fn men_become_pieces_in_a_rank_or_a_file() {
    // ar.force.infantry-piece ar.force.build ar.force.officer-count
    let table =
        field().blue("Maine", 60, 40, "men = 386").blue("Ohio", 30, 40, "men = 124, officers = 1").begin();
    assert_eq!([table.state("Maine"), table.state("Ohio")], ["8", "2"]);
    assert_eq!(["Maine", "Ohio"].map(|unit| table.fact(unit, "Officers").unwrap()), ["3", "1"]);
    // A file of eight reaches 3.5″ farther forward than a rank.
    let reach =
        |keys| field().blue("Maine", 60, 40, keys).grey("Texas", 60, 49, "men = 50").begin().reach("Maine").0;
    assert_eq!([reach("men = 400"), reach("men = 400, formation = 'column'")], [7.0, 3.5]);
}

#[test]
fn a_battery_has_a_captain_and_a_lieutenant_for_every_two_guns() {
    // ar.force.crew ar.force.gun-officers
    let setup =
        field().command(BLUE, "Battery").leader(BLUE, "Campbell", 57.75, 38.55).blue("B", 60, 40, "guns = 5");
    let table = setup.begin();
    let facts =
        |label| ["B (left)", "B (centre)", "B (right)"].map(|section| table.fact(section, label).unwrap());
    assert_eq!(facts("Men"), ["20", "20", "10"]);
    assert_eq!(facts("Officers"), ["2", "1", "1"]);
}

#[test]
fn the_built_in_battles_have_their_pieces() {
    // Infantry, and two pieces of crew to a gun.
    for (id, pieces) in
        [("little-round-top", [14, 20]), ("cornfield", [36 + 12, 43]), ("brawners-farm", [51 + 12, 58 + 16])]
    {
        let battle = SHELF.open(&SHELF.scenario(id).unwrap(), &[], Staging::default()).unwrap();
        assert_eq!(battle.strength(), pieces, "{id}");
    }
}

#[test]
fn a_faulty_scenario_is_told_where_and_what() {
    let unit = |keys| field().blue("Maine", 60, 40, keys);
    let brigades = (2..=11).fold(field(), |setup, nth| {
        setup.command(BLUE, &format!("Brigade {nth}")).blue(&format!("Ohio {nth}"), nth * 5, 20, "men = 50")
    });
    let marksmen = (1..=3)
        .fold(field(), |setup, nth| setup.blue(&format!("Man {nth}"), nth * 5, 20, "sharpshooter = true"));
    let faults = [
        (unit("officers = 2"), "give a regiment its `men`"),
        (unit("men = 0"), "men"),
        (unit("men = 9000"), "make it two units"),
        (unit("men = 400, officers = 0"), "officers"),
        (unit("men = 400, officers = 4"), "officers"),
        (unit("men = 400, skirmishers = 3"), "skirmishers"),
        (unit("men = 400, weapon = 'pikes'"), "muskets"),
        (unit("men = 400, formation = 'square'"), "column"),
        (unit("men = 400, limbered = true"), "limbered"),
        (unit("guns = 2"), "not both"),
        (field().battery(BLUE, "Guns", 60, 40, "guns = 13"), "guns"),
        (field().battery(BLUE, "Guns", 60, 40, "guns = 2, men = 40"), "men"),
        (unit("men = 400").blue("Ohio", 61, 40, "men = 400"), "Maine"),
        (unit("men = 400").terrain("building", "at = [60, 40]\nsize = [3, 3]"), "building"),
        (field().belt("swamp", 20, 30), "swamp"),
        (field().command(BLUE, "Staff").leader(BLUE, "Meade", 60, 40), "only a brigadier"),
        (unit("sharpshooter = true").grey("Texas", 9, 9, "men = 50").no_reserves(), "no regiment or guns"),
        (
            field().toml("[[objectives]]\nname = 'the hill'\nat = [9, 9]\nheld-by = 'Blue'"),
            "remove its `held-by`",
        ),
        (field().toml("[setup]\nyear = 1863"), "year"),
        (field().toml("[rules.'ar.react.faces']\nfire = 2"), "a face between"),
        (brigades, "only 10 brigades"),
        (marksmen, "at most 2 sharpshooters"),
    ];
    let files = faults.iter().map(|(setup, words)| (setup.file(), *words));
    let armies = [("army = 'union'", "same army"), ("army = 'french'", "confederate"), ("", "army")];
    let armies = armies.map(|(keys, words)| (field().file().replace("army = 'confederate'", keys), words));
    for (file, words) in files.chain(armies) {
        let told = field()
            .with_skirmishers()
            .open_as(&file)
            .err()
            .unwrap_or_else(|| panic!("`{words}` is let by"))
            .to_string();
        assert!(told.contains(words) && told.contains("trial.toml, line"), "`{words}` is not in: {told}");
    }
}

#[test]
fn a_house_rule_changes_play() {
    let house = Source::new("club.toml", "ruleset = 'action-reaction'\n['ar.move.rates']\nline = 6.0");
    let battle =
        SHELF.open(&Source::new("trial.toml", &duel(30).file()), &[house], Staging::default()).unwrap();
    assert_eq!(Table::begin(battle, &[]).reach("Maine").0, 6.0);
}

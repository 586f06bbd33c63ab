//! Bare rosters, absent commands and survivors.

use crate::{SHELF, Umpire};
use linstock_core::contract::Staging;
use linstock_core::scenario::Scenario;
use linstock_core::{CommandId, Source};
use linstock_game::umpire::{leave_out, survivors};

fn survivors_of(umpire: &Umpire) -> String {
    survivors(SHELF, umpire.0.battle(), umpire.0.source(), "After").unwrap()
}

fn numbered(scenario: &Scenario) -> Vec<(String, u16)> {
    scenario.units.iter().filter_map(|unit| Some((unit.name.clone(), unit.number?))).collect()
}

#[test]
fn every_scenario_makes_a_bare_roster_of_the_same_armies() {
    for id in SHELF.scenario_ids() {
        let whole = Umpire::of(SHELF.scenario(id).unwrap());
        let text = survivors_of(&whole);
        assert!(!text.contains(" at = ") && !text.contains("Left out"), "{text}");
        let bare = Umpire::of(Source::new(id, &text));
        assert_eq!(bare.0.battle().strength(), whole.0.battle().strength(), "{id}");
    }
}

#[test]
fn a_roster_is_refused_a_map_and_a_scenario_must_have_its_table() {
    let roster = Source::new("drill.toml", include_str!("drill.toml"));
    let problem = SHELF.open(&roster, &[], Staging::default()).err().unwrap();
    assert_eq!((&*problem.fault, problem.cure.contains("umpire")), ("`table` is missing", true));
    let placed = Source::new("placed.toml", &roster.text.replace("[4] }", "[4], at = [9, 9] }"));
    assert_eq!(
        SHELF.open(&placed, &[], Staging { no_map: true, ..Staging::default() }).err().unwrap().fault,
        "`table` is missing"
    );
}

#[test]
fn an_absent_command_is_left_out_and_the_rest_keep_their_numbers() {
    for id in ["guilford", "cornfield", "barrosa", "mcphersons-ridge", "blenheim"] {
        let source = SHELF.scenario(id).unwrap();
        let whole = Umpire::of(source.clone()).0.scenario().clone();
        let has_troops =
            |command| whole.units.iter().any(|unit| unit.command == command && unit.number.is_some());
        let absent = (1..).map(CommandId).find(|&command| has_troops(command)).unwrap();
        let fewer = Umpire::of(leave_out(SHELF, &source, &[], &[absent]).unwrap());
        let mut present = whole.clone();
        present.units.retain(|unit| whole.chain(unit.command).all(|above| above != absent));
        assert_eq!(numbered(fewer.0.scenario()), numbered(&present), "{id}");
    }
    let drill = Source::new("drill.toml", include_str!("drill.toml"));
    assert_eq!(
        leave_out(SHELF, &drill, &[], &[CommandId(0)]).unwrap_err().fault,
        "without those commands, this side has no troops"
    );
}

#[test]
fn survivors_are_as_strong_as_they_were_left() {
    let umpire =
        Umpire::firing().after(&["1 set 3", "2 set 1", "11 set 0", "smallwood set not present", "stop"]);
    let text = survivors_of(&umpire);
    // No stand of infantry is as weak as 1 SP.
    assert!(text.contains("what remains of 23rd Foot") && text.contains("Successor to Smallwood"), "{text}");
    assert_eq!(Umpire::of(Source::new("survivors", &text)).strengths(), [3, 4]);
}

//! Volley, reaction and counter-reaction.

use crate::rig::*;
use linstock_core::Side;
use linstock_core::action::Action;

/// Three hits, three officers unhurt, and then the reaction die.
fn provoked(setup: Setup, die: u8) -> Table {
    let mut table = setup.begin();
    table.volley("Maine", "Texas", &format!("1x3 10x5; 1 1 1; {die}"));
    table
}

fn wills(table: &Table) -> String {
    let will = |action| match action {
        Action::Answer { values } => values["will"].as_str().unwrap().to_owned(),
        other => panic!("{other:?}"),
    };
    table.decision().suggestions.into_iter().map(will).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_volley_that_misses_provokes_nothing() {
    assert_eq!(duel(8).begin().volley("Maine", "Texas", "10x8").asks(), None);
}

#[test]
fn case_24_officers_override_the_die_to_return_fire() {
    // ar.react.d12 ar.react.override ar.fire.reaction-deduction
    let mut table = provoked(duel(8), 2);
    assert_eq!(
        (table.side(), table.asks().unwrap()),
        (Side::SECOND, "When a regiment is hit by a volley".into())
    );
    table.will("fire", "3 6 9 7; 2; 5 6 10x6; 1 1 1; 1");
    assert_eq!([table.state("Maine"), table.state("Texas")], ["8+1", "8+3"]);
}

#[test]
fn return_fire_provokes_its_own_reaction_but_each_fires_back_once_a_turn() {
    // ar.react.faces
    let mut table = provoked(duel(8), 5);
    table.will("accept", "1; 1 10x7; 1 1 1; 5");
    assert!(table.cited("ar.react.counter") && table.side() == Side::FIRST);
    table.will("accept", "1; 1 10x7; 1 1 1; 5").will("accept", "");
    assert_eq!(
        (table.asks(), table.state("Maine"), table.state("Texas")),
        (None, "8+1".into(), "8+4".into())
    );
    // It has cost Texas no action, and in the next turn it may answer again.
    assert_eq!(table.until("A♥").try_fire("Texas", "Maine"), "legal");
    table.until("A♠").volley("Maine", "Texas", "1 10x7; 1 1 1; 5").will("accept", "1; 10x8");
}

#[test]
fn there_is_no_return_fire_out_of_arc_or_range() {
    for keys in ["men = 400, facing = 0", "men = 400, weapon = 'muskets'"] {
        let mut table = provoked(field().blue("Maine", 60, 40, "men = 400").grey("Texas", 60, 54, keys), 5);
        assert_eq!(table.will("fire", "").asks(), None, "{keys}");
    }
}

#[test]
fn the_die_lays_a_regiment_down_or_drives_it_back() {
    // ar.marker.states
    for (die, rule, state, y, facing) in [
        (9, "ar.result.prone", "8+3 prone", 49.0, 180.0),
        (11, "ar.result.withdraw", "8+3 withdraw", 52.0, 180.0),
        (12, "ar.result.retreat", "8+3 retreat", 58.0, 0.0),
    ] {
        let mut table = provoked(duel(8), die);
        assert!(table.will("accept", "").cited(rule));
        assert_eq!(
            (&*table.state("Texas"), table.place("Texas"), table.facing("Texas")),
            (state, [60.0, y], facing)
        );
    }
}

#[test]
fn a_failed_override_leaves_the_result() {
    assert_eq!(provoked(duel(8), 12).will("hold", "3 6 9 10").state("Texas"), "8+3 retreat");
    assert_eq!(provoked(duel(8), 12).will("hold", "3 6 9 9").state("Texas"), "8+3");
}

#[test]
fn r13_only_a_retreat_needs_a_rally_when_there_is_no_panic() {
    for (die, rally, state) in [(9, "", "8+3 prone"), (11, "", "8+3"), (12, "9 1 1 1", "8+3 red")] {
        let mut table = provoked(duel(8), die);
        assert_eq!(table.will("accept", "").next("").next(rally).state("Texas"), state);
    }
}

#[test]
fn a_withdrawal_ignores_the_ground_but_not_the_enemy_or_the_edge() {
    // ar.result.detail
    let end = |setup: Setup| provoked(setup, 11).will("accept", "").place("Texas")[1];
    assert_eq!(end(duel(8).line("wall", 51)), 52.0);
    assert_eq!(end(duel(8).blue("Ohio", 60, 52, "men = 100")), 51.0);
    assert_eq!(end(duel(8).terrain("building", "at = [60, 53]\nsize = [3, 3]")).round(), 51.0);
    assert_eq!(end(field().blue("Maine", 60, 110, "men = 400").grey("Texas", 60, 118.5, "men = 400")), 119.5);
}

#[test]
fn a_result_stands_a_prone_regiment_up_even_under_a_red_marker() {
    let mut table = duel(8).begin();
    table.overrule("Texas", "marker", "prone").overrule("Texas", "red", true);
    table.volley("Maine", "Texas", "1 10x7; 1 1 1; 11").will("accept", "");
    assert_eq!((&*table.state("Texas"), table.place("Texas")[1]), ("8+1 withdraw red", 52.0));
}

#[test]
fn r21_a_regiment_under_a_red_marker_cannot_be_ordered_to_withdraw() {
    // ar.rally.halted
    let mut table = duel(8).begin();
    table.overrule("Texas", "red", true);
    let mut charged = table.clone();
    table.volley("Maine", "Texas", "1 10x7; 1 1 1; 1");
    assert_eq!(wills(&table), "fire prone accept");
    assert_eq!(wills(charged.rush("Maine", "Texas", "1; 1")), "fire prone accept");
    // A standing answer to withdraw has it return fire: control, the D2 and the D3, then eight misses.
    assert_eq!(table.will("withdraw", "9 1 1 1; 1; 1; 10x8").place("Texas"), [60.0, 49.0]);
}

#[test]
fn nobody_is_asked_for_what_cannot_differ() {
    assert_eq!(wills(&provoked(duel(8), 1)), "fire prone withdraw accept");
    assert_eq!(wills(&provoked(duel(8), 5)), "fire hold prone withdraw");
    assert_eq!(wills(&provoked(duel(8), 12)), "fire hold prone withdraw accept");
    let mut prone = duel(8).begin();
    prone.overrule("Texas", "marker", "prone").volley("Maine", "Texas", "1 10x7; 1 1 1; 9");
    assert_eq!(wills(&prone), "fire withdraw accept");
    // The last officer falls, so nobody can override.
    let mut table =
        field().blue("Maine", 60, 40, "men = 400").grey("Texas", 60, 49, "men = 400, officers = 1").begin();
    table.volley("Maine", "Texas", "1 10x7; 2 20; 9");
    assert_eq!((table.asks(), &*table.state("Texas")), (None, "8+1 prone no officers"));
}

#[test]
fn fire_all_settles_each_volley_before_the_next() {
    let mut table = duel(8).blue("Ohio", 66, 40, "men = 100").begin();
    let all = table.decision().buttons.into_iter().find(|button| button.label == "Fire all").unwrap();
    assert!(table.decision().warning.is_some());
    table.act(all.action, &dice("1 10x7; 1 1 1; 1")).will("accept", "1 1; 1 1 1; 1").will("accept", "");
    assert_eq!((&*table.state("Texas"), table.decision().warning), ("8+3", None));
}

#[test]
fn the_marker_of_a_result_goes_when_the_regiment_gets_up() {
    let mut table = provoked(duel(8), 9);
    table.will("accept", "").until("A♥").march("Texas", &[change("stand")]);
    assert_eq!(table.overrule("Texas", "hits", 4).state("Texas"), "8+4");
}

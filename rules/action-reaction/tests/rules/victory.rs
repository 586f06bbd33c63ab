//! Broken armies, and points.

use crate::rig::*;
use linstock_core::Side;

/// Brigadiers keep both cards waiting.
fn even() -> Setup {
    duel(40).no_reserves().leader(BLUE, "Vincent", 2, 2).leader(GREY, "Hood", 2, 118)
}

fn result(table: &mut Table, dice: &[u8]) -> (Option<Side>, String) {
    let verdict = table.next("").done(dice).verdict().expect("the battle is over");
    (verdict.winner, verdict.rule)
}

#[test]
fn an_army_breaks_when_a_turn_ends_with_half_its_infantry_gone() {
    let mut table = even().begin();
    assert_eq!(table.overrule("Texas", "pieces", 5).again("A♠").verdict(), None);
    table.overrule("Texas", "pieces", 4);
    assert_eq!(result(&mut table.clone(), &[]), (Some(Side::FIRST), "ar.victory.break".into()));
    assert_eq!(result(table.overrule("Maine", "pieces", 4), &[]), (None, "ar.victory.break".into()));
}

#[test]
fn troops_still_in_panic_count_and_those_yet_to_come_are_on_the_roster() {
    let shaken = |setup: Setup| setup.begin().shake("Texas", "prone").clone();
    assert_eq!(result(&mut shaken(even()), &[1, 1, 1, 2]).0, Some(Side::FIRST));
    assert_eq!(shaken(even()).next("").next("2 1 1 2").verdict(), None);
    let awaited = even().grey("Late", 90, 119, "men = 450, arrives = 5");
    assert_eq!(shaken(awaited).next("").next("1 1 1 2").verdict(), None);
}

#[test]
fn a_lead_of_three_points_wins_after_the_last_turn() {
    for (pieces, winner) in [(6, None), (5, Some(Side::FIRST))] {
        let mut table = even().top("turns = 1\nfirst = 'Blue'").begin();
        assert_eq!(
            result(table.overrule("Texas", "pieces", pieces), &[]),
            (winner, "ar.victory.points".into())
        );
    }
}

#[test]
fn an_objective_needs_a_steady_regiment_within_three_inches_and_no_enemy_one() {
    let hill = |gap: u8, y: f64| {
        duel(gap).toml(&format!("[[objectives]]\nname = 'the hill'\nat = [60, {y}]")).begin()
    };
    let scores = |table: &Table| table.view().standing.scores;
    assert_eq!(
        [scores(&hill(20, 43.4)), scores(&hill(20, 43.6)), scores(&hill(5, 43.0))],
        [[5.0, 0.0], [0.0; 2], [0.0; 2]]
    );
    assert_eq!(scores(hill(5, 43.0).shake("Maine", "prone")), [0.0, 5.0]);
}

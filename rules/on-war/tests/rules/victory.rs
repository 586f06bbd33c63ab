//! Army morale, points, and marching off the table.

use crate::rig::*;
use linstock_core::contract::Staging;

fn winner(table: &Table) -> (Option<Side>, String) {
    table.verdict().map(|verdict| (verdict.winner, verdict.rule)).expect("the battle should be over")
}

fn lose<const N: usize>(trial: &Trial, units: [&str; N]) -> Table {
    units.into_iter().fold(trial.begin(), |mut table, unit| table.overrule(unit, "stands", 0).clone())
}

/// With its guards, Blue has three units.
fn brigade() -> Trial {
    trial().blue("A", 20, 90, LINE).blue("B", 40, 90, LINE)
}

#[test]
fn an_army_that_has_lost_more_than_it_has_left_tests_every_turn() {
    let mut table = lose(&brigade(), ["A", "B"]);
    assert_eq!(winner(table.clone().done(&[3])), (Some(Side::FIRST), "ow.morale.army".to_owned()));
    assert_eq!(table.done(&[4]).done(&[]).done(&[4]).when(), "2 Blue Movement");
    // A unit that is yet to come counts as left.
    let awaiting = brigade().blue("Late", 20, 119, "line-infantry, arrives = 5");
    assert_eq!(lose(&awaiting, ["A", "B"]).done(&[]).when(), "1 Blue Movement");
}

#[test]
fn the_test_is_on_the_commanders_grade_and_fails_without_him() {
    let fearless = brigade().chief(Side::SECOND, [80.0, 90.0], "motivation = 'fearless'");
    assert_eq!(lose(&fearless, ["A", "B"]).done(&[3]).verdict(), None);
    let beaten = (Some(Side::FIRST), "ow.morale.army-count".to_owned());
    assert_eq!(winner(lose(&fearless, ["A", "B"]).overrule("Blue chief", "routing", true).done(&[])), beaten);
    assert_eq!(winner(lose(&fearless, ["A", "B", "Blue chief"]).done(&[])), beaten);
    assert_eq!(winner(&lose(&fearless, ["A", "B", "Blue guards"])), beaten);
}

#[test]
fn after_the_last_turn_a_unit_is_worth_one_point_and_an_objective_two() {
    let short =
        || brigade().terms("turns = 1\nfirst = 'Red'").table("[[objectives]]\nname = 'Mill'\nat = [80, 50]");
    let end = |table: &mut Table| {
        while table.verdict().is_none() {
            table.done(&[]);
        }
        assert_eq!(winner(table).1, "ow.victory.points");
        (winner(table).0, table.view().standing.scores)
    };
    assert_eq!(end(&mut short().begin()), (None, [0.0, 0.0]));
    assert_eq!(end(&mut lose(&short(), ["A"])), (Some(Side::FIRST), [1.0, 0.0]));
    let held = |y: f64| short().blue("Holder", 80, y, LINE);
    assert_eq!(end(&mut lose(&held(54.5), ["A"])), (Some(Side::SECOND), [1.0, 2.0]));
    assert_eq!(end(&mut held(54.6).begin()).1, [0.0, 0.0]);
    let mut disputed = held(54.5).red("Rival", 80, 46, LINE).begin();
    assert_eq!(end(&mut disputed.clone()).1, [0.0, 0.0]);
    assert_eq!(end(disputed.overrule("Rival", "routing", true)).1, [0.0, 2.0]);
}

#[test]
fn at_garcia_hernandez_a_battalion_that_marches_off_scores_and_is_not_lost() {
    let battle = SHELF.open(&SHELF.scenario("garcia-hernandez").unwrap(), &[], Staging::default());
    let mut table = Table::begin(battle.unwrap(), &[]);
    let leave = |table: &Table, unit| table.verdict_on(&table.bid("leave", unit));
    // Its front is 16½″ from the edge, and the French may not double.
    for turn in ["1 French Movement", "2 French Movement"] {
        assert_eq!(leave(table.until(turn), "2/6th Light"), "ow.victory.points");
        assert_eq!(table.reach("2/6th Light").0, 6.0);
        table.march("2/6th Light", &[go(6)]);
    }
    table.until("3 French Movement");
    assert_eq!(
        leave(table.clone().overrule("2/6th Light", "routing", true), "2/6th Light"),
        "ow.morale.rout"
    );
    assert_eq!(leave(&table, "Curto's first brigade"), "ow.victory.points");
    let view = table.tell("leave", "2/6th Light").view();
    assert_eq!(
        (&*table.state("2/6th Light"), view.standing.scores, view.meters[1].value),
        ("gone", [0.0, 1.0], 0)
    );
}

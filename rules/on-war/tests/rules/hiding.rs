//! Hidden troops: what the enemy is not told, and how they come to light.

use crate::deployment::{ahead, forward, sees};
use crate::rig::*;
use linstock_conformance::rig::options;
use linstock_core::contract::{Scope, Staging};
use linstock_core::view::Choice;
use linstock_on_war::RULESET;

const BLUE: Side = Side::SECOND;
const SCOUT: &str = "light-infantry, stands = 1, formation = 'loose'";

/// Red's hussars are hidden here, and it is Blue's first move.
fn ambush(trial: Trial, x: f64, y: f64) -> Table {
    forward(trial.blue_first()).deploy("Hussars", x, y).tell("hide", "Hussars").done(&[]).clone()
}

fn stalked(woods: [f64; 2]) -> Trial {
    ahead().belt("woods", woods[0], woods[1]).blue("Scout", 20, 42.5, SCOUT)
}

#[test]
fn only_a_unit_that_has_gone_forward_hides() {
    let mut table = forward(stalked([32.0, 36.0]));
    assert_eq!(table.verdict_on(&table.bid("hide", "Hussars")), "ow.deploy.discovery");
    table.deploy("Hussars", 20, 20);
    assert!(sees(table.clone().done(&[]), BLUE, "Hussars"));
    table.tell("hide", "Hussars");
    assert!(sees(table.clone().deploy("Hussars", 20, 4).done(&[]), BLUE, "Hussars"));
    assert!(!sees(table.done(&[]), BLUE, "Hussars") && sees(&table, Side::FIRST, "Hussars"));
}

#[test]
fn a_hidden_unit_must_be_declared_before_it_acts() {
    let mut table = ambush(stalked([32.0, 36.0]), 20.0, 20.0);
    assert_eq!(table.done(&[]).try_march("Hussars", &[go(1)]), "ow.deploy.discovery");
    assert!(table.tell("reveal", "Hussars").cited("ow.deploy.hidden"));
    assert!(sees(&table, BLUE, "Hussars"));
    assert_eq!(table.try_march("Hussars", &[go(10)]), "legal");
}

#[test]
fn an_enemy_halts_where_he_first_sees_it_or_comes_within_four_inches() {
    // With his front at y = 34 the scout has 2″ of the first woods left to see through, and is 4″ from y = 30.
    for (woods, y) in [([32.0, 36.0], 20.0), ([31.0, 34.5], 28.75)] {
        let mut table = ambush(stalked(woods), 20.0, y);
        table.march("Scout", &[go(6)]).until("1 Red Movement").until("2 Blue Movement");
        assert!(!sees(&table, BLUE, "Hussars"));
        table.march("Scout", &[go(6)]);
        assert!(sees(&table, BLUE, "Hussars"));
        assert!((table.place("Scout")[1] - 34.5).abs() < 0.2, "a path is searched every eighth of an inch");
        assert_eq!(table.try_march("Scout", &[go(1)]), "ow.deploy.discovery");
    }
}

#[test]
fn a_move_that_is_illegal_is_refused_even_if_a_discovery_would_cut_it_short() {
    let lights = format!("{SCOUT}, attached-to = 'Parent'");
    let army =
        || ahead().belt("woods", 31.0, 34.5).blue("Parent", 20, 42.5, LINE).blue("Lights", 27, 42.5, &lights);
    for x in [20.0, 50.0] {
        let mut table = ambush(army(), x, 28.75);
        table.march("Parent", &[go(6)]).until("2 Blue Movement");
        assert_eq!(table.try_march("Lights", &[go(5)]), "ow.attach.light-leash");
    }
}

#[test]
fn the_enemy_is_shown_the_same_wherever_and_however_it_hides() {
    let shown = |x: f64, formation: &'static str| {
        let mut table = forward(stalked([32.0, 36.0]).blue_first());
        table
            .march("Hussars", &[change(formation)])
            .deploy("Hussars", x, 20)
            .tell("hide", "Hussars")
            .done(&[]);
        let (seen, scope) = (table.battle.seen_by(Some(BLUE)), Scope::whole(BLUE));
        let asked = seen.inspect(table.id("Scout"), Some(table.id("Hussars")));
        serde_json::json!([seen.view(Some(&scope)), seen.decision(&scope), asked, seen.snapshot()])
    };
    assert_eq!(shown(20.0, "wedge"), shown(50.0, "loose"));
}

#[test]
fn in_the_equal_fight_either_side_can_have_the_patrols_and_hide_by_two_clicks() {
    let sides = [("ow.opt.patrols-first", "Red", Side::FIRST), ("ow.opt.patrols-second", "Blue", BLUE)];
    for (option, name, side) in sides {
        let house = [options(&RULESET, &["ow.opt.patrols", option])];
        let battle = SHELF.open(&SHELF.scenario("on-war-equal").unwrap(), &house, Staging::default());
        let mut table = Table::begin(battle.unwrap(), &[]);
        table.done(&[]).done(&[]);
        let units = ["Hussars", "Rifles"].map(|unit| format!("{name} {unit}"));
        for (unit, label) in units.iter().flat_map(|unit| [(unit, "Go forward"), (unit, "Hide")]) {
            let mut choices =
                table.battle.view(Some(&Scope::whole(side))).units.remove(table.id(unit).index()).actions;
            choices.retain(|choice| choice.label.starts_with(label));
            table.act(Choice::legal(choices).next().expect(label), &[]);
        }
        table.done(&[]).fill("starts", "they", &[]);
        assert!(units.iter().all(|unit| sees(&table, side, unit) && !sees(&table, side.enemy(), unit)));
    }
}

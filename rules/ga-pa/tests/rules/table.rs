//! What a player is shown before committing: ghosts, odds and reasons.

use crate::rig::*;
use linstock_core::Point;
use linstock_core::action::{Drag, Intent};
use linstock_core::contract::Scope;
use linstock_core::view::Preview;

fn drag(table: &Table, units: &[&str], [x, y]: [f64; 2], facing: Option<f64>, onto: Option<&str>) -> Preview {
    let (units, onto) = (units.iter().map(|name| table.id(name)).collect(), onto.map(|name| table.id(name)));
    let drag = Drag { units, to: Point::new(x, y), facing, onto, exact: false };
    table.battle.preview(&Scope::whole(table.side()), &Intent::Drag(drag))
}

#[test]
fn a_dragged_command_sends_one_group_as_far_as_one_order_will_take_it() {
    let mut table = facing(LINE, WAGON, 58).red("Next", 53, 50, LINE).red("Horse", 60, 50, HORSE).begin();
    let shown = drag(&table, &["Foot", "Chief", "Next", "Horse"], [50.0, 55.0], None, None);
    assert!(shown.remarks.iter().any(|remark| remark.text.starts_with("Horse is not of this group")));
    assert!((shown.forecasts[0].outcomes[0].p - 30.0 / 36.0).abs() < 1e-9);
    table.act(shown.action.unwrap(), &BEST);
    assert_eq!([table.place("Foot"), table.place("Next")], [[50.0, 53.0], [53.0, 53.0]]);
}

#[test]
fn a_line_wheels_as_one_on_a_simple_order() {
    let mut table = alone(LINE).red("Next", 53, 50, LINE).begin();
    let shown = drag(&table, &["Foot", "Next"], [50.0, 50.0], Some(20.0), None);
    assert!(shown.forecasts[0].title.starts_with("Advance is a simple order"));
    table.act(shown.action.unwrap(), &BEST);
    assert_eq!([table.facing("Foot"), table.facing("Next")], [20.0; 2]);
    assert_eq!(table.marks("Foot") + &table.marks("Next"), "");
}

#[test]
fn a_charge_is_given_odds_for_each_answer_and_for_the_order() {
    let shown = drag(&facing(HORSE, HORSE, 55).begin(), &["Foot"], [50.0, 55.0], None, Some("Foe"));
    let balks = shown.forecasts[0].outcomes.iter().find(|it| it.outcome == "It does not go in").unwrap();
    assert!(shown.forecasts.len() == 3 && (balks.p - 15.0 / 36.0).abs() < 1e-9);
    assert_eq!(shown.ghosts[0].token.pose.at().y, 54.0);
}

#[test]
fn pointing_at_an_enemy_tells_why_it_cannot_be_hit() {
    let table = facing("light-guns", LINE, 64).with("[setup]\nweather = 'poor'").begin();
    let remarks = table.battle.inspect(table.id("Foot"), Some(table.id("Foe"))).remarks;
    assert_eq!(remarks.iter().map(|it| it.rule.as_deref()).collect::<Vec<_>>(), [Some("gp.vis.range"); 2]);
}

//! What a player is shown before committing: ghosts, odds, warnings and zones.

use crate::deployment::{ahead, forward};
use crate::rig::*;
use linstock_core::Point;
use linstock_core::action::{Action, Drag, Intent};
use linstock_core::contract::Scope;
use linstock_core::view::{Preview, ZoneKind};
use linstock_field::geometry::contains;

fn drag(table: &Table, units: &[&str], to: [f64; 2]) -> Preview {
    let (units, to) = (units.iter().map(|name| table.id(name)).collect(), Point::new(to[0], to[1]));
    table.foresee(Intent::Drag(Drag { units, to, facing: None, onto: None, exact: false }))
}

fn cites(preview: &Preview, rule: &str) -> bool {
    preview.remarks.iter().any(|remark| remark.rule.as_deref() == Some(rule))
}

#[test]
fn a_dragged_group_keeps_the_pace_of_its_guns() {
    let mut table = trial().red("Foot", 40, 50, LINE).red("Guns", 50, 50, GUNS).begin();
    let shown = drag(&table, &["Foot", "Guns"], [40.0, 70.0]);
    assert!(shown.refusal.is_some_and(|why| why.text.starts_with("Guns")));
    table.act(shown.action.unwrap(), &[]);
    assert_eq!([table.place("Foot"), table.place("Guns")], [[40.0, 54.0], [50.0, 54.0]]);
}

#[test]
fn a_drag_warns_of_the_double_and_of_leaving_command() {
    let table =
        trial().real_zones().red("Foot", 50, 50, COLUMN).adjutant(Side::FIRST, [50.0, 47.0], "").begin();
    let warnings = |y: f64| {
        ["ow.move.double", "ow.command.no-charge"].map(|it| cites(&drag(&table, &["Foot"], [50.0, y]), it))
    };
    assert_eq!([warnings(55.0), warnings(60.0)], [[false; 2], [true; 2]]);
}

#[test]
fn a_battalion_is_dragged_at_the_pace_of_its_guns_until_they_are_told_to_stay() {
    let gun = "light-guns, stands = 1, attached-to = 'Foot'";
    let mut table = trial().red("Foot", 50, 50, LINE).red("Gun", 57, 49.25, gun).begin();
    assert_eq!(drag(&table, &["Foot"], [50.0, 70.0]).ghosts[0].distance.round(), 4.0);
    let shown = drag(table.tell("stay", "Gun"), &["Foot"], [50.0, 70.0]);
    assert!(shown.ghosts[0].distance.round() == 6.0 && cites(&shown, "ow.attach.gun-detach"));
}

#[test]
fn a_volleys_forecast_is_exact_and_warns_that_it_forgoes_a_charge() {
    let table = facing(LINE, LINE, 54).at("1 Red Shooting");
    let shown = table
        .foresee(Intent::Action { action: Action::order("fire", table.id("Foot"), Some(table.id("Foe"))) });
    let pins = shown.forecasts[0]
        .outcomes
        .iter()
        .filter(|it| it.outcome.starts_with("Pinned") || it.outcome == "Destroyed");
    assert!((pins.map(|it| it.p).sum::<f64>() - 1651.0 / 2048.0).abs() < 1e-9);
    assert!(cites(&shown, "ow.assault.sequence"));
    let choices =
        table.battle.view(Some(&Scope::whole(Side::FIRST))).units.remove(table.id("Foot").index()).actions;
    assert_eq!(choices.iter().map(|choice| choice.target).collect::<Vec<_>>(), [Some(table.id("Foe")); 2]);
}

#[test]
fn horse_dragged_onto_foot_are_given_the_odds_with_and_without_a_square() {
    let shown = drag(&facing(HORSE, LINE, 54.75).at("1 Red Assault"), &["Foot"], [50.0, 54.0]);
    let balks = |nth: usize| {
        shown.forecasts[nth]
            .outcomes
            .iter()
            .filter(|it| it.outcome.contains("will not face"))
            .map(|it| it.p)
            .sum::<f64>()
    };
    assert!((balks(0) - 0.25).abs() < 1e-9 && balks(1) == 0.0);
}

#[test]
fn a_selected_unit_shows_its_reach_ranges_and_command_and_why_it_has_no_shot() {
    let table = facing(GUNS, LINE, 66).red("Line", 50, 56, LINE).real_zones().begin();
    let labels = |unit: &str| {
        let zones = table.battle.inspect(table.id(unit), None).zones.into_iter();
        zones.filter(|zone| zone.kind != ZoneKind::Sight).map(|zone| zone.label).collect::<Vec<_>>()
    };
    assert_eq!(labels("Foot"), ["Move 4″", "Range 24″", "Canister 8″"]);
    assert_eq!(labels("Line"), ["Move 6″", "Range 8″", "Short range 4″", "Command 8″"]);
    let remarks = table.battle.inspect(table.id("Foot"), Some(table.id("Foe"))).remarks;
    assert!(remarks.iter().any(|remark| remark.text == "No shot: Foe is masked by Line"));
}

#[test]
fn forward_deployment_shows_the_dead_ground_and_offers_the_nearest() {
    let mut table =
        forward(ahead().ground("hill", &[[-1.0, 20.0], [73.0, 20.0], [73.0, 22.0], [-1.0, 22.0]]));
    let zones = table.view().zones;
    let dead: Vec<_> = zones.iter().filter(|zone| zone.label == "Out of sight").collect();
    let hides = |at: [f64; 2]| contains(&dead[0].outline, Point::new(at[0], at[1]));
    assert_eq!((dead.len(), [[13.0, 7.0], [59.0, 18.5], [30.0, 20.5]].map(hides)), (1, [true, true, false]));

    table.act(table.decision().suggestions.remove(0), &[]);
    let [x, y] = table.place("Hussars");
    assert!((x - 20.0).abs() <= 0.5 && (17.5..20.0).contains(&y), "it is at {x}, {y}");
}

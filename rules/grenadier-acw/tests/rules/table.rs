//! What a player is shown, and what his drags come to.

use crate::rig::*;
use linstock_core::Point;
use linstock_core::action::{Drag, Intent};
use linstock_core::contract::Ruleset;
use linstock_core::view::Preview;

fn drag(table: &Table, units: &[&str], [x, y]: [f64; 2], onto: Option<&str>) -> Preview {
    let (units, onto) = (units.iter().map(|unit| table.id(unit)).collect(), onto.map(|unit| table.id(unit)));
    table.foresee(Intent::Drag(Drag { units, to: Point::new(x, y), facing: None, onto, exact: false }))
}

#[test]
fn the_set_up_page_says_that_most_tables_are_ours() {
    assert!(
        linstock_grenadier_acw::RULESET
            .about()
            .credit
            .starts_with("Most of the dice tables in this game are house rules")
    );
}

#[test]
fn an_order_is_given_by_a_form_or_a_drag_and_the_enemy_sees_none_of_it() {
    let mut table = trial()
        .command("Ames", "at = [54, 46]", "order = 'hold'")
        .blue("Foot", 50, 50, FOOT)
        .grey("Foe", 50, 90, FOOT)
        .rolling(&[]);
    let assault = drag(&table, &["Ames"], [50.0, 90.0], Some("Foe"));
    assert!((assault.forecasts[0].outcomes[0].p - 21.0 / 36.0).abs() < 1e-9);
    assert_eq!(table.clone().act(assault.action.unwrap(), &[6, 6]).order_of("Ames"), "Assault [50, 90]");
    let before = table.battle.seen_by(Some(Side::SECOND)).snapshot();
    table.act(table.choice("Ames", "Blue chief sends Ames an order (58%)"), &[]).will("engage", &[6, 6]);
    assert_eq!(table.order_of("Ames"), "Engage");
    assert_eq!(table.battle.seen_by(Some(Side::SECOND)).snapshot(), before);
}

#[test]
fn a_drag_shows_the_sure_reach_and_the_possible() {
    let table = facing(FOOT, FOOT, 40).at("1 Blue Moves");
    let preview = drag(&table, &["Foot"], [50.0, 70.0], None);
    assert_eq!(
        [preview.ghosts[0].sure.unwrap(), preview.ghosts[0].token.pose].map(|pose| pose.at().y),
        [54.0, 60.0]
    );
    assert!((preview.forecasts[0].outcomes[0].p - 1.0 / 36.0).abs() < 1e-9);
    assert_eq!(
        drag(&table, &["Foot"], [50.0, 47.0], None).action,
        Some(Action::march(table.id("Foot"), vec![slant(3, 180)]))
    );
}

#[test]
fn a_group_dragged_onto_the_enemy_charges_in_waves() {
    let table = facing(FOOT, FOOT, 7).blue("Second", 50, 47, FOOT).assaulting().at("1 Blue Charges");
    let preview = drag(&table, &["Foot", "Second"], [50.0, 58.0], Some("Foe"));
    assert_eq!(preview.action, Some(table.choice("Foot", "Charge in 2 waves")));
    assert_eq!(
        Vec::from_iter(preview.forecasts.iter().map(|it| &*it.title)),
        ["The charge, if Foe fires", "The charge, if Foe counter-charges"]
    );
}

#[test]
fn a_unit_whose_place_the_dice_leave_taken_keeps_its_move() {
    let mut table = facing(FOOT, FOOT, 40).blue("Second", 50, 46, FOOT).at("1 Blue Moves");
    table.act(table.together(&["Foot", "Second"], &[go(9)]), &[2, 3]);
    assert_eq!((table.place("Second"), table.try_march("Second", &[go(5)])), ([50.0, 46.0], "legal"));
}

//! The `regular` general marches in column, fights in line, and meets horse in square.

use crate::rig::*;
use linstock_core::action::Action;
use linstock_core::contract::General;

/// Blue stands on the prize, 70″ from Red's foot.
fn long_march() -> Table {
    let prize = "[[objectives]]\nname = 'Prize'\nat = [50, 90]\nheld-by = 'Blue'";
    let armies = trial().red("Foot", 50, 20, LINE).red("More foot", 66, 20, LINE).blue("Foe", 50, 90, LINE);
    armies.terms("turns = 24\nfirst = 'Red'").table(prize).begin()
}

#[test]
fn he_marches_in_column_and_is_in_line_before_the_first_shot() {
    let mut table = long_march();
    assert!(table.led_until(General::Hold, |table| table.battle.clock().turn == 3).is_in("Foot", "column"));
    table.led_until(General::Hold, |table| table.when().ends_with("Shooting"));
    assert!(table.verdict().is_none() && table.place("Foot")[1] > 60.0);
    assert!(table.is_in("Foot", "two ranks") && table.is_in("More foot", "two ranks"));
}

#[test]
fn he_forms_square_with_horse_about_his_flank_and_leaves_it_when_they_are_gone() {
    let lancers = "heavy-cavalry, stands = 4, facing = 270";
    let mut table = trial().red("Foot", 50, 50, LINE).blue("Horse", 65, 50, lancers).begin();
    assert!(table.led().is_in("Foot", "square"));
    let mut table = trial().red("Foot", 50, 50, SQUARE).blue("Foe", 50, 66, LINE).begin();
    assert!(table.led().is_in("Foot", "two ranks"));
}

#[test]
fn charged_by_horse_from_behind_he_tries_for_square() {
    // A line has no fire to its rear, so a failed test costs it nothing.
    let horse = "heavy-cavalry, stands = 4, facing = 0";
    let mut table = trial().blue_first().red("Foot", 50, 50, LINE).blue("Horse", 50, 46, horse).begin();
    table.until("1 Blue Assault").assault("Horse", "Foot", &[]);
    let [Action::Answer { values }] = &table.advised()[..] else { panic!("he should answer the charge") };
    assert_eq!(values.values().collect::<Vec<_>>(), ["square"]);
}

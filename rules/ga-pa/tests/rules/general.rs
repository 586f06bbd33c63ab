//! The habits of `regular`.

use crate::rig::*;
use linstock_core::action::Action;

/// The pieces that he would first tell to do anything.
fn first_ordered(table: &Table) -> Vec<String> {
    let action = table.advised().pop().unwrap();
    action.actors().into_iter().map(|unit| table.battle.scenario().unit(unit).name.clone()).collect()
}

#[test]
fn he_spends_his_first_oe_on_the_line_that_is_engaged_and_orders_it_whole() {
    let trial = trial()
        .leader(0, "Chief", [50.0, 46.0], "")
        .red("Idle", 46, 44, LINE)
        .red("Foot", 50, 50, LINE)
        .red("Next", 53, 50, LINE);
    assert_eq!(first_ordered(&trial.blue("Foe", 51, 53.4, LINE).begin()), ["Foot", "Next"]);
}

#[test]
fn he_spends_none_on_guns_that_have_a_target() {
    assert_eq!(facing("light-guns", LINE, 60).begin().advised().pop(), Some(Action::Done));
}

#[test]
fn he_charges_shaken_foot_with_horse_but_not_steady_foot() {
    let charges = |table: &Table| table.advised().pop().unwrap().names().contains(&table.id("Foe"));
    let mut table = facing(HORSE, LINE, 55).turns(12).begin();
    assert!(!charges(&table) && charges(table.overrule("Foe", "status", "disordered")));
}

#[test]
fn his_chief_sends_word_to_a_general_whom_the_smoke_has_cut_off() {
    let trial = trial()
        .red("Guns", 20, 50, "light-guns")
        .leader(0, "General", [50.0, 48.0], "")
        .red("Foot", 50, 50, LINE);
    let table = trial
        .blue("Foe", 50, 58, LINE)
        .with("[rules.'gp.vis.range']\nquiet = 300")
        .side_key(0, "bonus = 1")
        .begin();
    let mut table = table;
    table.overrule("Guns", "steps", 0);
    assert_eq!(table.advised().pop(), Some(table.word("recall", &["Chief"], Some("General"))));
}

#[test]
fn he_keeps_his_horse_back_while_his_foot_have_far_to_go() {
    let advances = |foot: &str| {
        let trial = trial()
            .leader(0, "Chief", [50.0, 48.0], "")
            .red("Horse", 50, 50, HORSE)
            .red("Other", 20, 50, foot);
        first_ordered(&trial.blue("Foe", 50, 70, LINE).turns(12).begin()).contains(&"Horse".to_owned())
    };
    assert!(advances("light-guns") && !advances(LINE));
}

#[test]
fn he_dismounts_dragoons_to_hold_a_key_feature_against_foot() {
    let dismounts = |foe: &str| {
        let dragoons = "horse, squadrons = 4, codes = ['dragoons']";
        let trial = trial()
            .leader(0, "Chief", [50.0, 48.0], "")
            .red("Foot", 50, 50, dragoons)
            .blue("Foe", 50, 59, foe);
        let table =
            trial.with("[[objectives]]\nname = 'A'\nat = [50, 50]\nheld-by = 'Red'").turns(12).begin();
        table.advised().contains(&Action::march(table.id("Foot"), vec![change("dismount")]))
    };
    assert!(dismounts(LINE) && !dismounts(HORSE));
}

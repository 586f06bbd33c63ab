//! At a real table the players move the figures, answer the ground's questions and roll the dice.

use crate::menagerie::menagerie;
use crate::rig::*;
use linstock_conformance::umpire::Say::{Rolled, Told};
use linstock_conformance::umpire::Umpire;
use linstock_conformance::whims::{suggested, whims};
use linstock_core::UnitId;
use linstock_core::action::{Action, Leg};
use linstock_core::contract::{Battle, Staging};
use linstock_core::dice::Seeded;
use linstock_core::form::answers;
use serde_json::json;

fn when(umpire: &Umpire) -> (u16, Option<Side>, String) {
    let clock = umpire.0.clock();
    (clock.turn, clock.side, clock.phase)
}

#[test]
fn a_whole_turn_by_question_and_answer() {
    let army = facing(LINE, LINE, 70).red("Horse", 70, 50, HORSE).real_zones();
    let mut umpire = Umpire(army.staged(false, true).open().unwrap());
    assert!(umpire.0.tokens().is_empty());
    let [foot, horse, foe, chief] = ["Foot", "Horse", "Foe", "Red chief"].map(|name| umpire.id(name));
    let (usual, done) = (|| json!({}), || Some(Action::Done));

    umpire.play(None, &[]);
    umpire.play(
        Some(Action::march(horse, vec![change("wedge"), go(5)])),
        &[Told("What lies in the way of Horse", usual())],
    );
    umpire.play(
        done(),
        &[
            Told("Which of these moved", usual()),
            Told("Which of these commanders touch a unit", json!({ "units": [umpire.id("Blue chief")] })),
            Told("Which of these touch Blue chief", json!({ "units": [foe] })),
        ],
    );
    umpire.play(
        Some(Action::order("fire", foot, Some(foe))),
        &[
            Told("What shot has Foot at Foe", json!({ "range": 3 })),
            Rolled("Fire from Foot, hitting on 4+", &[1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 6]),
            Rolled("Saves for Foe, on 3+", &[1, 2, 3, 4, 6]),
        ],
    );
    assert_eq!(umpire.strength("Foe"), 4);

    umpire.play(
        Some(Action::march(horse, vec![Leg::Charge { target: foe, bearing: 0.0 }])),
        &[
            Told("Which of these are within 8″ of Horse", json!({ "units": [chief] })),
            Told("Is all of Horse behind the front line of Foe", usual()),
            Told("What lies in the way of Horse", json!({ "inches": 3 })),
        ],
    );
    umpire.play(
        Some(Action::Answer { values: answers([("will", "stand".into())]) }),
        &[
            Told("What cover or higher ground has Horse against Foe", usual()),
            Told("What cover or higher ground has Foe against Horse", usual()),
            Rolled("Fire from Foe, hitting on 4+", &[1, 2, 3, 3]),
            Rolled("Strike by Horse, hitting on 3+", &[3, 2, 1]),
            Rolled("Motivation test for Foe", &[3]),
            Rolled("The army's commander is with Foe", &[2]),
            Told("Run Foe 6″", usual()),
            Told("Run Blue chief 10″", usual()),
        ],
    );
    assert_eq!(umpire.strength("Foe"), 3);

    // The horse make no breakthrough, and the guards no assault.
    umpire.play(done(), &[]);
    umpire.play(
        done(),
        &[
            Told("Which of these are within 8″ of Blue chief", usual()),
            Rolled("Motivation test for Blue chief", &[4]),
            Told("Which of these are within 8″ of Foe", json!({ "units": [horse] })),
            Told("Run Foe 6″", json!({ "way": "table-edge" })),
        ],
    );
    assert_eq!((umpire.strength("Foe"), when(&umpire)), (0, (1, Some(Side::SECOND), "Movement".to_owned())));
    umpire.play(
        done(),
        &[Told("Which of these moved", usual()), Told("Which of these touch Blue chief", usual())],
    );
    umpire.play(done(), &[]);
    assert_eq!(when(&umpire), (2, Some(Side::FIRST), "Movement".to_owned()));
}

#[test]
fn troops_are_hidden_and_found_by_the_players_word() {
    let mut umpire = Umpire(crate::deployment::ahead().blue_first().staged(false, true).open().unwrap());
    let [hussars, foe] = ["Hussars", "Foe"].map(|name| umpire.id(name));
    for action in [None, Some(Action::Done), Some(Action::Done), Some(Action::order("hide", hussars, None))] {
        umpire.play(action, &[]);
    }
    umpire.play(Some(Action::Done), &[]);
    let hidden = |umpire: &Umpire| umpire.0.view(None).units[hussars.index()].summary.contains("hidden");
    assert!(hidden(&umpire));
    umpire.play(
        Some(Action::march(foe, vec![go(6)])),
        &[
            Told("What lies in the way of Foe", json!({})),
            Told("Which of these does Foe see, or come within 4″ of", json!({ "units": [hussars] })),
        ],
    );
    assert!(!hidden(&umpire));
}

/// Any order at all, to any unit.
fn whimsy(battle: &dyn Battle, whim: &mut Seeded) -> Action {
    let [unit, target] = [(); 2].map(|()| UnitId(whim.below(battle.scenario().units.len()) as u16));
    let words = ["line", "column", "square", "wedge", "loose", "rear", "hide", "reveal", "stay", "leave"];
    let word = words[whim.below(words.len())];
    match whim.below(40) {
        0 => suggested(battle, whim),
        1..5 => Action::march(unit, vec![change(word)]),
        5..9 => Action::order(word, unit, None),
        9..12 => Action::march(unit, vec![go(whim.below(12) as f64)]),
        12..20 => Action::order("fire", unit, Some(target)),
        _ => Action::march(unit, vec![Leg::Charge { target, bearing: 0.0 }]),
    }
}

#[test]
fn whatever_the_players_say_the_battle_stays_sound_and_ends() {
    whims(
        &*SHELF.open(&menagerie(), &[], Staging { no_map: true, ..Staging::default() }).unwrap(),
        20,
        whimsy,
    );
}

#[test]
fn a_battle_on_the_map_retold_to_the_umpire_leaves_the_same_rosters() {
    linstock_conformance::retell::retold(SHELF, "on-war-equal");
}

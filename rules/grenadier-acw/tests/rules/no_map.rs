//! At a real table the players move the figures, answer the ground's questions and roll the dice.

use crate::rig::*;
use linstock_conformance::umpire::Say::{Rolled, Told};
use linstock_conformance::umpire::Umpire;
use linstock_conformance::whims::{offered, suggested, whims};
use linstock_core::action::Leg;
use linstock_core::contract::Staging;
use linstock_core::form::answers;
use serde_json::json;

const NO_MAP: Staging = Staging { no_map: true, free_deployment: false };

#[test]
fn a_turn_by_question_and_answer() {
    let army = facing(FOOT, FOOT, 30).assaulting().unguarded(Side::FIRST).unguarded(Side::SECOND);
    let mut umpire = Umpire(army.staged(NO_MAP).open().unwrap());
    let [foot, foe] = ["Foot", "Foe"].map(|name| umpire.id(name));
    let (usual, done) = (|| json!({}), || Some(Action::Done));
    umpire.play(None, &[Told("Which of these generals touch a unit", usual())]);
    [done(), done()].into_iter().for_each(|action| umpire.play(action, &[]));
    umpire.play(
        Some(Action::march(foot, vec![Leg::Charge { target: foe, bearing: 0.0 }])),
        &[
            Told("Which of these are within 200″ of Blue chief", json!({ "units": [foot] })),
            Told("What lies in the way of Foot", json!({ "inches": 7 })),
            Told("Is all of Foot behind", usual()),
            Rolled("The move of Foot", &[3]),
            Told("What cover or higher ground has Foe against Foot", usual()),
        ],
    );
    umpire.play(
        Some(Action::Answer { values: answers([("will", "fire".into())]) }),
        &[
            Told("What shot has Foe at Foot", json!({ "range": 4 })),
            Told("Is Foe within 22.5°", usual()),
            Rolled("Fire from Foe", &[2, 3]),
            Rolled("Morale of Foot", &[3, 4]),
            Told("What lies in the way of Foot", json!({ "inches": 4 })),
            Rolled("The move of Foot", &[3]),
            Rolled("Morale of Foe", &[3, 4]),
        ],
    );
    umpire.play(done(), &[Told("Which of these moved", usual())]);
    umpire.play(
        done(),
        &[
            Told("Which of these moved", usual()),
            Told("What cover or higher ground has Foot against Foe", usual()),
            Told("What cover or higher ground has Foe against Foot", usual()),
            Rolled("The melee roll of Foot", &[3, 4]),
            Rolled("The melee roll of Foe", &[4, 4]),
            Rolled("Initiative", &[6, 6]),
            Rolled("Initiative", &[1, 1]),
        ],
    );
    assert_eq!((umpire.strength("Foot"), umpire.strength("Foe"), umpire.0.clock().turn), (15, 14, 2));
}

#[test]
fn whatever_the_players_say_a_battle_stays_sound_and_ends() {
    for id in ["grenadier-acw-equal", "fort-gregg"] {
        let battle = SHELF.open(&SHELF.scenario(id).unwrap(), &[], NO_MAP).unwrap();
        whims(
            &*battle,
            2,
            |battle, whim| if whim.below(3) == 0 { suggested(battle, whim) } else { offered(battle, whim) },
        );
    }
}

#[test]
fn a_battle_on_the_map_retold_to_the_umpire_leaves_the_same_rosters() {
    linstock_conformance::retell::retold(SHELF, "grenadier-acw-equal");
}

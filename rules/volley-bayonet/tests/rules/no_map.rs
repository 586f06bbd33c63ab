//! Cowpens at a real table: the players move the figures, answer the ground's questions and roll the dice.

use crate::rig::{SHELF, go};
use linstock_conformance::umpire::Say::{Rolled, Told};
use linstock_conformance::umpire::Umpire;
use linstock_conformance::whims::{suggested, whims};
use linstock_core::action::{Action, Leg};
use linstock_core::contract::{Battle, Staging};
use linstock_core::form::Answers;
use linstock_core::{Side, UnitId};
use serde_json::json;

fn cowpens() -> Box<dyn Battle> {
    SHELF
        .open(&SHELF.scenario("cowpens").unwrap(), &[], Staging { no_map: true, ..Staging::default() })
        .unwrap()
}

fn is(umpire: &Umpire, name: &str, marker: &str) -> bool {
    umpire.0.snapshot()["roster"]["stands"][umpire.id(name).index()][marker].as_bool().unwrap()
}

#[test]
fn a_turn_of_cowpens_by_question_and_answer() {
    let mut umpire = Umpire(cowpens());
    assert!(umpire.0.tokens().is_empty());
    let army = umpire.0.scenario().units.clone();
    let id = |name: &str| army.iter().position(|unit| unit.name == name).expect(name);
    let these = |names: &[&str]| json!({ "units": names.iter().map(|name| id(name)).collect::<Vec<_>>() });
    let usual = || json!({});
    let [light, fusiliers, hayes, rifles] =
        ["Light Infantry", "7th Fusiliers", "Hayes's militia", "McDowell's rifles A"]
            .map(|name| umpire.id(name));

    umpire.play(
        None,
        &[
            Told("Which of these commanders touch a stand", these(&["Pickens"])),
            Told("Which of these touch Pickens", these(&["Thomas's militia"])),
            Told("Which of these are within 3″ of Legion foot A", these(&["Legion foot B"])),
            Told("Which of these are within 3″ of 71st Highlanders A", these(&["71st Highlanders B"])),
            Told(
                "Which of these are within 6″ of Tarleton",
                these(&["Light Infantry", "Right gun", "17th Light Dragoons"]),
            ),
            Told("Which of these are within 6″ of McArthur", these(&["7th Fusiliers", "Left gun"])),
            Told(
                "Which of these are within 6″ of Hovenden",
                these(&["Ogilvie's troop", "Legion cavalry A", "Legion cavalry B"]),
            ),
        ],
    );

    // Only a move that the rules must price need be told.
    umpire.play(
        Some(Action::march(fusiliers, vec![go(6)])),
        &[Told("What lies in the way of 7th Fusiliers", usual())],
    );
    umpire.play(
        Some(Action::march(light, vec![Leg::Charge { target: hayes, bearing: 0.0 }])),
        &[
            Told("What lies in the way of Light Infantry", json!({ "inches": 15 })),
            Told("Could Light Infantry see Hayes's militia", usual()),
        ],
    );
    umpire.play(
        Some(Action::Done),
        &[
            Told("Which of these moved", these(&["Legion foot A", "Legion foot B"])),
            Told("Which of these commanders touch a stand", usual()),
            Told("Which of these guns have an enemy", these(&["Left gun"])),
            Told("What clear shots has Left gun", usual()),
            Told("What cover or higher ground has Hayes's militia against Light Infantry", usual()),
            Rolled("Morale test for Hayes's militia: 3 or less", &[3]),
        ],
    );
    assert!(is(&umpire, "71st Highlanders A", "stationary"));
    assert!(!is(&umpire, "Legion foot A", "stationary"));

    umpire.play(
        Some(Action::order("fire", fusiliers, Some(rifles))),
        &[
            Told("What shot has 7th Fusiliers at McDowell's rifles A", json!({ "range": 4.5 })),
            Told("What shot has McDowell's rifles A at 7th Fusiliers", json!({ "range": 4.5 })),
            Told("Which of these are linked to McDowell's rifles A", usual()),
        ],
    );
    umpire.play(
        Some(Action::Answer { values: serde_json::from_value(json!({ "will": "fire" })).unwrap() }),
        &[
            Rolled("Fire of 7th Fusiliers", &[6, 2]),
            Rolled("Save on 4+", &[3]),
            Rolled("Fire of McDowell's rifles A", &[5]),
        ],
    );
    assert_eq!(["McDowell's rifles A", "7th Fusiliers"].map(|name| umpire.strength(name)), [0, 3]);

    // How the militia stand is not asked again: nobody has moved.
    umpire.play(
        Some(Action::order("melee", light, None)),
        &[
            Rolled("Blows of Light Infantry", &[6, 6, 3, 1]),
            Rolled("Blows of Hayes's militia", &[6, 5, 4, 3, 2, 1]),
            Rolled("Save on 4+", &[2]),
            Told("Move Hayes's militia back 12″", usual()),
        ],
    );
    assert_eq!(["Light Infantry", "Hayes's militia"].map(|name| umpire.strength(name)), [3, 1]);
    assert!(is(&umpire, "Hayes's militia", "routed"));
    umpire.play(
        Some(Action::Answer { values: Answers::new() }),
        &[Told("What lies in the way of Light Infantry", usual())],
    );

    let militia = ["Brandon's militia", "Thomas's militia", "Roebuck's militia"];
    let riflemen =
        ["McDowell's rifles B", "Cunningham's rifles A", "Cunningham's rifles B", "Cunningham's rifles C"];
    umpire.play(
        Some(Action::Done),
        &[
            Told("Which of these are within 3″ of the Ridge", these(&["Maryland line A"])),
            Told("Which of these are within 3″ of Maryland line A", these(&["Maryland line B"])),
            Told(
                "Which of these are within 6″ of Morgan",
                these(&["Triplett's Virginians", "3rd Light Dragoons", "McCall's horse"]),
            ),
            Told("Which of these are within 6″ of Pickens", these(&[&militia[..], &riflemen].concat())),
            Told("Which of these are within 6″ of Howard", these(&["Tate's Virginians", "Delaware company"])),
        ],
    );
    umpire.play(
        Some(Action::Done),
        &[
            Told("Which of these moved", usual()),
            Told("Which of these commanders touch a stand", these(&["Morgan"])),
            Told("Which of these touch Morgan", these(&["Hayes's militia"])),
            Told("Which of these touch Hayes's militia", these(&["Morgan"])),
        ],
    );
    umpire.play(
        Some(Action::Answer { values: Answers::new() }),
        &[Told("Which of these guns have an enemy", usual())],
    );
    assert!(!is(&umpire, "Hayes's militia", "routed"));
    let clock = umpire.0.clock();
    assert_eq!((clock.turn, clock.side, &*clock.phase), (1, Some(Side::SECOND), "Combat"));
}

#[test]
fn whatever_the_players_answer_the_battle_ends_and_its_snapshot_restores() {
    whims(&*cowpens(), 4, |battle, whim| {
        let [one, other] = [(); 2].map(|()| UnitId(whim.below(battle.scenario().units.len()) as u16));
        match whim.below(30) {
            0 => suggested(battle, whim),
            1..15 => Action::march(one, vec![Leg::Charge { target: other, bearing: 0.0 }]),
            _ => Action::order("fire", one, Some(other)),
        }
    });
}

#[test]
fn a_battle_on_the_map_retold_to_the_umpire_leaves_the_same_rosters() {
    linstock_conformance::retell::retold(SHELF, "volley-bayonet-equal");
}

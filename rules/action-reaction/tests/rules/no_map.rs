//! At a real table: the players move the figures, answer the ground's questions and roll the dice.

use crate::menagerie::menagerie;
use crate::rig::*;
use linstock_conformance::umpire::Say::{Rolled, Told};
use linstock_conformance::umpire::Umpire;
use linstock_conformance::whims::{offered, whims};
use linstock_core::action::{Action, Leg};
use linstock_core::contract::Staging;
use linstock_core::form::answers;
use serde_json::{Value, json};

const NO_MAP: Staging = Staging { no_map: true, free_deployment: false };

fn answer(field: &str, value: impl Into<Value>) -> Option<Action> {
    Some(Action::Answer { values: answers([(field, value.into())]) })
}

fn summary(umpire: &Umpire, name: &str) -> String {
    umpire.0.view(None).units.into_iter().find(|card| card.name == name).unwrap().summary
}

#[test]
fn a_turn_of_little_round_top_by_question_and_answer() {
    let mut umpire = Umpire(SHELF.open(&SHELF.scenario("little-round-top").unwrap(), &[], NO_MAP).unwrap());
    let [maine, oates, small, fourth] =
        ["20th Maine", "15th Alabama", "47th Alabama", "4th Alabama"].map(|name| umpire.id(name));
    let usual = || json!({});
    assert!(umpire.0.tokens().is_empty());
    umpire.play(
        None,
        &[
            Told("Which of these touch Vincent", usual()),
            Told("Which of these touch Law", usual()),
            Rolled("A card", &[2]),
        ],
    );

    let woods = json!({ "ground": [{ "what": "woods" }] });
    umpire.play(
        Some(Action::march(fourth, vec![go(6)])),
        &[
            Told("What lies in the way of 4th Alabama", woods),
            Rolled("A D2 of inches lost to the woods", &[2]),
            Told("Which of these touch Law", usual()),
        ],
    );

    let unhurt = || [(); 3].map(|()| Rolled("Risk to", &[1]));

    // At 8″, uphill and into boulders, the number is 4.
    let volley = [
        Told(
            "What shot has 47th Alabama at 20th Maine",
            json!({ "range": 8, "cover": ["boulders"], "rise": "higher" }),
        ),
        Rolled("Fire of 47th Alabama: 4 or less", &[4, 5, 9]),
    ];
    let reaction = [
        Told("What shot has 20th Maine at 47th Alabama", json!({ "range": 8, "cover": ["woods"] })),
        Rolled("Reaction of 20th Maine", &[2]),
    ];
    let script: Vec<_> = volley.into_iter().chain(unhurt()).chain(reaction).collect();
    umpire.play(Some(Action::order("fire", small, Some(maine))), &script);
    umpire.play(answer("will", "hold"), &[]);

    umpire.play(
        Some(Action::march(oates, vec![Leg::Charge { target: maine, bearing: 0.0 }])),
        &[
            Told("What shot has 15th Alabama at 20th Maine", json!({ "range": 10 })),
            Rolled("The charge goes 9″", &[3]),
            Rolled("The Rebel Yell", &[1]),
            Rolled("Reaction of 20th Maine", &[6]),
        ],
    );

    let closing = [
        Told(
            "What lies in the way of 15th Alabama",
            json!({ "inches": 10, "ground": [{ "what": "uphill", "at": 2 }] }),
        ),
        Rolled("A D2 of inches lost going uphill", &[1]),
        Told("Which of these touch Law", usual()),
        Told("What shot has 20th Maine at 15th Alabama", json!({ "range": 3 })),
        Rolled("A D2 off the number", &[2]),
        Rolled("Fire of 20th Maine: 7 or less", &[1, 2, 3, 8, 8, 9, 9, 10]),
    ];
    let script: Vec<_> =
        closing.into_iter().chain(unhurt()).chain([Rolled("Reaction of 15th Alabama", &[3])]).collect();
    umpire.play(answer("will", "fire"), &script);
    let blows = [
        Told("What lies in the way of 15th Alabama", json!({ "inches": 3 })),
        Told("Which of these touch Law", usual()),
        Rolled("Melee dice for 15th Alabama: 5 or less", &[1, 6, 6, 6, 6, 6, 6, 6, 6, 6]),
        Rolled("Melee dice for 20th Maine: 5 or less", &[1, 1, 1, 1, 1, 1, 1, 6]),
    ];
    let rout = [Rolled("Control of 15th Alabama", &[1, 2, 3, 4]), Told("Run 15th Alabama 9″", usual())];
    let script: Vec<_> = blows.into_iter().chain(unhurt()).chain(unhurt()).chain(rout).collect();
    umpire.play(answer("will", "fire"), &script);
    assert_eq!(
        (umpire.strength("15th Alabama"), summary(&umpire, "15th Alabama")),
        (9, "regiment in line · panic · retreat".into())
    );

    umpire.play(Some(Action::Done), &[]);
    umpire.play(
        Some(Action::Done),
        &[Rolled("Control of 15th Alabama", &[2, 7, 3, 7]), Rolled("A card", &[1])],
    );
    assert_eq!(
        (umpire.0.clock().turn, summary(&umpire, "15th Alabama")),
        (2, "regiment in line · rallied".into())
    );
}

#[test]
fn a_guess_at_the_range_stands_for_the_scatter_dice_and_left_guns_can_be_taken() {
    // ar.gun.smoke-estimate ar.gun.fall
    let setup =
        field().grey("Texas", 60, 60, "men = 250").command(BLUE, "Battery").blue("Gun", 60, 40, "guns = 1");
    let mut umpire = Umpire(setup.staged(NO_MAP).open());
    let [gun, texas] = ["Gun", "Texas"].map(|name| umpire.id(name));
    umpire.play(None, &[Rolled("A card", &[2])]);
    umpire.play(
        Some(Action::Override { unit: gun, to: None, values: answers([("gun-1-smoke", true.into())]) }),
        &[],
    );
    umpire.play(
        Some(Action::order("shell", gun, Some(texas))),
        &[Told("What shot has Gun", json!({ "range": 20 }))],
    );
    umpire.play(
        answer("estimate", 23),
        &[Told("The round bursts 3″ beyond Texas", json!({})), Rolled("A card", &[2])],
    );
    umpire.play(
        Some(Action::order("fire", texas, Some(gun))),
        &[
            Told("What shot has Texas", json!({ "range": 5 })),
            Rolled("Fire of Texas: 6 or less", &[1; 5]),
            Rolled("Risk to the lieutenant", &[1]),
            Rolled("The green die", &[3]),
            Rolled("Control of Gun", &[1, 2]),
            Told("Move Crew of Gun back 3″", json!({})),
        ],
    );
    umpire.play(Some(Action::Done), &[]);
    umpire.play(Some(Action::Done), &[Rolled("Control of Crew of Gun", &[1, 2]), Rolled("A card", &[3])]);
    umpire.play(
        Some(Action::march(texas, vec![go(4.5)])),
        &[
            Told("What lies in the way", json!({})),
            Told("Which of these are within 1″ of Texas", json!({ "units": [gun] })),
        ],
    );
    assert_eq!(summary(&umpire, "Gun"), "guns · lost");
}

#[test]
fn whatever_the_players_answer_the_battle_ends() {
    let setup = menagerie().with_skirmishers().staged(Staging { no_map: true, free_deployment: false });
    whims(&*setup.open(), 40, offered);
}

#[test]
fn a_battle_on_the_map_retold_to_the_umpire_leaves_the_same_rosters() {
    linstock_conformance::retell::retold(SHELF, "action-reaction-equal");
}

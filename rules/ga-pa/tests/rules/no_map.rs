//! Play at a real table, and the conformance suite over troops and ground that no built-in scenario has.

use crate::rig::*;
use linstock_conformance::umpire::Say::{Rolled, Told};
use linstock_conformance::umpire::Umpire;
use linstock_conformance::whims::{offered, whims};
use linstock_core::action::Action;
use linstock_core::contract::Status;
use serde_json::json;

#[test]
fn a_turn_is_played_by_question_and_answer() {
    let mut umpire = Umpire(facing(LINE, LINE, 53).no_map().open().unwrap());
    let (foot, foe) = (umpire.id("Foot"), umpire.id("Foe"));
    umpire.play(None, &[]);
    let order = [
        Told("Can Chief see Foot within 6″", json!({})),
        Rolled("Order for Chief", &[3, 4]),
        Told("What lies in the way of Foot", json!({})),
    ];
    umpire.play(Some(Action::march(foot, vec![go(1)])), &order);
    umpire.play(Some(Action::Done), &[]);
    let sees = |target, range| json!({  "target": target, "range": range });
    umpire.play(
        Some(Action::Done),
        &[
            Told("Which is the nearest of these that Foe can see within 12″", sees(foot, 1.5)),
            Told("Which is the nearest of these that Foe can see in its arc within 3″", sees(foot, 1.5)),
            Rolled("Without orders: Foe", &[4, 5]),
            Told("Which of these have an enemy before them", json!({ "units": [foot, foe] })),
            Told("Which is the nearest of these that Foot can see in its arc within 2″", sees(foe, 1.5)),
            Told("Which is the nearest of these that Foe can see in its arc within 2″", sees(foot, 1.5)),
            Rolled("Fire for Foot", &[2, 2]),
            Rolled("Shock check for Foe", &[3, 4]),
            Rolled("Fire for Foe", &[6, 6]),
        ],
    );
    umpire.play(Some(Action::Done), &[]);
    assert!(umpire.strength("Foe") == 1 && matches!(umpire.0.status(), Status::Over(_)));
}

/// Every type and code, close together on bad ground.
fn menagerie() -> Trial {
    let kinds = [
        "close-combat-infantry",
        "skirmish-infantry, men = 300",
        "light-infantry, codes = ['mounted'], formation = 'column'",
        "horse, squadrons = 3, codes = ['dragoons']",
        "light-cavalry, squadrons = 4",
        "medium-guns, codes = ['mortars']",
        "skirmish-cavalry, squadrons = 2",
        "levy-cavalry, squadrons = 4, quality = 'rabble'",
        "very-light-guns, codes = ['horse-guns'], formation = 'limbered'",
        "shock-horse, squadrons = 4, codes = ['lances', 'guards'], quality = 'fanatic', arrives = 2",
    ];
    let mut trial =
        trial().leader(0, "King", [50.0, 40.0], "monarch = true").leader(1, "Khan", [50.0, 60.0], "");
    trial = trial.leader(0, "General", [44.0, 43.0], "").leader(1, "Pasha", [56.0, 57.0], "");
    for (nth, keys) in (0..).zip(kinds) {
        trial = trial.red(&format!("Red {nth}"), 28 + 5 * nth, 46, keys).blue(
            &format!("Blue {nth}"),
            70 - 5 * nth,
            54,
            keys,
        );
    }
    let ground = "[[terrain]]\nkind = 'ford'\nat = [50, 36]\n[[terrain]]\nkind = 'woods'\nat = [38, 50]\nsize = [6, 4]\n\
                  [[objectives]]\nname = 'the wood'\nat = [38, 50]\n[rules.'gp.event.phase']\non = true";
    trial
        .across("river", &[36.0])
        .across("hedge", &[52.0])
        .with(ground)
        .side_key(0, "aides = 2")
        .side_key(1, "aides = 1")
        .turns(5)
}

#[test]
fn whatever_the_players_answer_the_battle_stays_sound() {
    whims(&*menagerie().no_map().open().unwrap(), 3, offered);
}

#[test]
fn a_crowded_table_conforms() {
    linstock_conformance::games_of(
        SHELF,
        &[menagerie().source()],
        concat!(env!("CARGO_TARGET_TMPDIR"), "/conformance").as_ref(),
    );
}

#[test]
fn a_battle_on_the_map_retold_to_the_umpire_leaves_the_same_rosters() {
    linstock_conformance::retell::retold(SHELF, "ga-pa-equal");
}

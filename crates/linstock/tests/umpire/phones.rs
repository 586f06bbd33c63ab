//! Players who make their own entries.

use crate::{SHELF, Umpire};
use linstock_core::dice::Seeded;
use linstock_core::view::{Presence, UnitCard};
use linstock_core::{Side, Source};
use linstock_game::umpire::wire::{Desk, Entering, PromptKind};
use linstock_game::{Denial, Game, Holder, Terms};
use serde_json::{Value, json};

const WEBSTER: usize = 0;
const LESLIE: usize = 1;
const AMERICANS: usize = 2;

impl Umpire {
    /// Each side is split between two phones, if it has more than one command.
    fn with_phones(scenario: Source, house: Vec<Source>) -> Umpire {
        let commands = Umpire::of(scenario.clone()).0.scenario().commands.clone();
        let players = Side::BOTH.map(|side| {
            let own: Vec<_> = (0..commands.len()).filter(|&nth| commands[nth].side == side).collect();
            let split = json!([{"player": "human"}, {"player": "human", "commands": [own.last()]}]);
            if own.len() > 1 { split } else { json!("human") }
        });
        let players = serde_json::from_value(json!(players)).unwrap();
        let terms = Terms { players, house, typed_dice: true, ..Terms::new(scenario, ["human"; 2], 1) };
        Umpire(Game::umpired(SHELF, terms).unwrap())
    }

    /// The drill, with the 23rd Foot in a brigade of its own. The British are to move.
    fn club() -> Umpire {
        let apart = "]\n[[sides.commands]]\nname = 'Leslie'\nleader = { name = 'Leslie', level = 'brigade' }\nunits = [\n";
        let text =
            include_str!("drill.toml").replace("  { name = \"23rd", &format!("{apart}{{ name = \"23rd"));
        Umpire::with_phones(Source::new("drill.toml", &text), Vec::new()).after(&["rest"])
    }

    fn phone(&self, seat: usize) -> Desk {
        self.0.desk(seat.into(), 9).unwrap()
    }

    fn from(&mut self, seat: usize, line: &str) -> Result<(), Denial> {
        let entering = Entering { seq: Some(self.0.seq(seat)), ..self.entering(line, None) };
        self.0.umpire(seat.into(), &entering)
    }

    /// Answers every question as shown, from the desk.
    fn settled(self) -> Umpire {
        if self.0.prompt().kind == PromptKind::Question { self.after(&["rest"]) } else { self }
    }
}

#[test]
fn allies_enter_their_own_orders_and_the_phase_waits_for_both() {
    let mut club = Umpire::club();
    assert_eq!(
        club.phone(AMERICANS).prompt.text,
        "Waiting for British (Webster's brigade), British (Leslie)."
    );
    let leslies = Entering { seq: Some(club.phone(LESLIE).seq), ..club.entering("done", None) };
    assert!(matches!(club.from(WEBSTER, "2 move 3"), Err(Denial::Forbidden(_))));
    assert!(club.from(AMERICANS, "done").unwrap_err().to_string().starts_with("Waiting for British"));

    club.from(WEBSTER, "1 move 3").unwrap();
    let mut club = club.settled();
    club.0.umpire(LESLIE.into(), &leslies).unwrap();
    assert_eq!(
        (club.0.battle().clock().phase.as_str(), club.phone(LESLIE).prompt.kind),
        ("Movement", PromptKind::Waiting)
    );
    club.from(WEBSTER, "done").unwrap();
    assert_ne!(club.settled().0.battle().clock().phase, "Movement");
}

#[test]
fn each_player_rolls_his_own_dice_and_cannot_undo_them() {
    let mut club = Umpire::club().after(&["done", "rest"]);
    club.from(WEBSTER, "1 fires 12 7 woods").unwrap();
    club.from(WEBSTER, "undo").unwrap();
    club.from(WEBSTER, "1 fires 12 7 woods").unwrap();
    assert!(club.from(LESLIE, "undo").is_err());
    club.from(WEBSTER, "").unwrap();
    for (roller, dice) in [(WEBSTER, "6 6 1 2"), (AMERICANS, "3 5"), (AMERICANS, "6 1")] {
        for other in (0..3).filter(|&seat| seat != roller) {
            assert!(club.from(other, dice).is_err(), "seat {other} rolled {dice}");
        }
        club.from(roller, dice).unwrap();
        assert!(club.from(WEBSTER, "undo").is_err());
    }
    assert_eq!(club.strengths(), [3, 4, 2, 3]);
}

#[test]
fn mending_overruling_and_stopping_are_the_umpires() {
    let mut club = Umpire::club();
    for line in ["stop", "auto", "rest", "discard", "1 set strength 1"] {
        assert!(
            matches!(club.from(WEBSTER, line), Err(Denial::Forbidden(why)) if why.contains("umpire alone")),
            "{line}"
        );
    }
    let offered = club.0.read_line(WEBSTER.into(), &club.entering("1 ", None)).unwrap().completions;
    assert!(offered.iter().any(|it| it.word == "move") && offered.iter().all(|it| it.word != "set"));
}

/// Builds a line from what the phone offers.
fn tapped(club: &Umpire, seat: usize, whim: &mut Seeded) -> String {
    let mut line = String::new();
    for _ in 0..4 {
        let reading = club.0.read_line(seat.into(), &club.entering(&line, None)).unwrap();
        if reading.says.is_some() || reading.completions.is_empty() {
            break;
        }
        line = reading.completions[whim.below(reading.completions.len())].line.clone();
    }
    line
}

#[test]
fn under_every_rule_set_two_turns_are_entered_from_phones_and_no_secret_reaches_one() {
    let mut secrets = 0;
    for scenario in ["waxhaws", "little-round-top", "hoovers-gap", "garcia-hernandez", "fraustadt"] {
        let source = SHELF.scenario(scenario).unwrap();
        let ruleset = Umpire::of(source.clone()).0.scenario().ruleset.clone();
        let fog =
            Source::new("fog", &format!("ruleset = '{ruleset}'\n['fog.opt.hidden-strengths']\non = true"));
        let (mut club, mut whim) = (Umpire::with_phones(source, vec![fog]), Seeded::new(1));
        let (mut from_phones, mut tries) = (0, 0);
        while club.0.battle().clock().turn < 3 && club.0.verdict().is_none() {
            tries += 1;
            assert!(tries < 3000, "{scenario} is stuck at `{}`", club.asks());
            let Some(seat) = club.0.seat_views().iter().position(|seat| seat.awaited) else {
                club = club.after(&[""]);
                continue;
            };
            let line = match club.phone(seat).prompt.kind {
                PromptKind::Orders if whim.below(3) > 0 => tapped(&club, seat, &mut whim),
                PromptKind::Orders => "done".to_owned(),
                PromptKind::Waiting => panic!("{scenario}: seat {seat} is awaited, and waiting"),
                _ => String::new(),
            };
            match club.from(seat, &line) {
                Ok(()) => from_phones += 1,
                Err(_) if line.is_empty() => drop(club.from(seat, "undo")),
                Err(_) => {}
            }
        }
        assert!(from_phones > 10 && club.0.divergence().is_none(), "{scenario}");

        let whole = club.0.desk(Holder::Umpire, usize::MAX).unwrap();
        for holder in
            club.0.holders().into_iter().filter(|holder| *holder != Holder::Umpire && whole.result.is_none())
        {
            let (desk, side) = (club.0.desk(holder, usize::MAX).unwrap(), club.0.side_of(holder));
            let told = |desk: &Desk| -> Vec<Value> {
                let events = desk.entries.iter().flat_map(|entry| &entry.events);
                events
                    .filter(|told| told.only.is_some() && told.only != side)
                    .map(|told| json!(told))
                    .collect()
            };
            assert!(told(&desk).is_empty(), "{scenario}");
            secrets += told(&whole).len();
            let fighting = |card: &&UnitCard| card.presence == Presence::Present && card.full_strength > 0;
            let cards: Vec<_> = desk.view.units.iter().filter(fighting).collect();
            let known_to_its_own =
                cards.iter().all(|card| card.strength_unknown == (Some(card.side) != side));
            assert!(!cards.is_empty() && known_to_its_own, "{scenario}");
        }
    }
    assert!(secrets > 0, "there was no secret to keep");
}

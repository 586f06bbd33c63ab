//! A typist who takes any completion, slips, and mends at random, under every rule set.

use crate::{SHELF, Umpire};
use linstock_core::Source;
use linstock_core::dice::Seeded;
use linstock_game::umpire::wire::{Earlier, PromptKind};
use linstock_game::{Game, Holder};

const LINES: usize = 400;
const NOISE: [&str; 14] =
    ["0", "-3", "1e9", "nan", "7,5", "l99", "3-1", "all but", "no", "é", "″", "at", "for 2", "<b>"];

fn line(umpire: &Umpire, mend: Option<Earlier>, whim: &mut Seeded) -> String {
    let mut line = String::new();
    for _ in 0..whim.below(5) {
        let offered = umpire.0.read_line(Holder::Umpire, &umpire.entering(&line, mend)).unwrap().completions;
        line = match offered.get(whim.below(offered.len())) {
            _ if whim.below(12) == 0 => format!("{line}{} ", NOISE[whim.below(NOISE.len())]),
            Some(next) if whim.below(6) > 0 && next.word != "set" => next.line.clone(),
            _ => format!("{line}{} ", 1 + whim.below(6)),
        };
    }
    line
}

fn type_at(id: &str) {
    let (mut umpire, mut whim, mut mends) = (Umpire::of(SHELF.scenario(id).unwrap()), Seeded::new(5), 0);
    for _ in 0..LINES {
        let entries = umpire.0.desk(Holder::Umpire, 12).unwrap().entries;
        let said =
            entries.iter().flat_map(|it| (0..it.parts.len()).map(|part| Earlier { entry: it.entry, part }));
        let said: Vec<Earlier> = said.collect();
        let mend = said.get(whim.below(said.len())).copied().filter(|_| whim.below(20) == 0);
        let typed = match (whim.below(30), umpire.0.prompt().kind) {
            (0, _) => if mend.is_some() { "strike" } else { "undo" }.to_owned(),
            (1..6, PromptKind::Orders) => "done".to_owned(),
            (1..20, PromptKind::Question | PromptKind::Dice) => String::new(),
            _ => line(&umpire, mend, &mut whim),
        };
        mends += usize::from(
            umpire.0.umpire(Holder::Umpire, &umpire.entering(&typed, mend)).is_ok() && mend.is_some(),
        );
        assert_eq!((umpire.0.stalled(), umpire.0.battle().audit()), (None, Vec::new()), "after `{typed}`");
    }
    assert!(mends > 0 && umpire.0.battle().clock().turn > 0, "the typist got nowhere");

    // Saying any earlier thing again, as it was, changes no roster.
    umpire = if umpire.0.desk(Holder::Umpire, 0).unwrap().backlog > 0 {
        umpire.after(&["discard"])
    } else {
        umpire
    };
    let (before, prompt) = (umpire.0.battle().snapshot(), umpire.0.prompt());
    let first = umpire
        .0
        .desk(Holder::Umpire, usize::MAX)
        .unwrap()
        .entries
        .into_iter()
        .find(|it| !it.parts.is_empty())
        .unwrap();
    let earlier = Earlier { entry: first.entry, part: 0 };
    let again = umpire.0.earlier_prompt(earlier).unwrap().line;
    umpire.0.umpire(Holder::Umpire, &umpire.entering(&again, Some(earlier))).unwrap();
    assert_eq!((umpire.0.prompt().text, umpire.0.desk(Holder::Umpire, 0).unwrap().backlog), (prompt.text, 0));
    assert!(umpire.0.battle().snapshot() == before, "the rosters have changed");

    let stopped = if umpire.0.verdict().is_none() { umpire.after(&["auto", "stop"]) } else { umpire };
    let stopped = if stopped.0.verdict().is_none() { stopped.after(&["rest"]) } else { stopped };
    let loaded = Game::load(SHELF, &Source::new("the save", &stopped.0.save())).unwrap();
    assert!(loaded.report().is_some() && loaded.divergence().is_none());
}

#[test]
fn at_volley_and_bayonet() {
    type_at("cowpens");
}

#[test]
fn at_action_and_reaction() {
    type_at("little-round-top");
}

#[test]
fn at_on_war() {
    type_at("maida");
}

#[test]
fn at_grenadier() {
    type_at("hoovers-gap");
}

#[test]
fn at_ga_pa() {
    type_at("ga-pa-equal");
}

//! The suite passes a sound rule set that has secrets and sealed answers, and catches a faulty one.

use linstock_core::contract::{About, Battle, Ruleset, Shelf, Staging};
use linstock_core::form::{Filled, Form};
use linstock_core::odds::Resolvable;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Draft;
use linstock_core::{Problem, Source};
use linstock_game::Game;
use linstock_toy::{SHELF, Toy};
use std::path::Path;

const SAVES: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/conformance");

#[test]
fn the_toy_conforms() {
    linstock_conformance::games(SHELF, Path::new(SAVES));
    linstock_conformance::odds(&Toy);
}

#[test]
fn secrets_are_put_to_the_test() {
    let twins = linstock_conformance::secrets(SHELF, &SHELF.scenario("nursery").unwrap(), 8);
    assert!(twins.made >= 8, "{twins:?}");
}

#[test]
#[should_panic(expected = "leaks into the view.view.conditions")]
fn a_leak_fails_the_suite() {
    let leaky = format!("{}\n[rules.'toy.muddle']\nleaks = true", SHELF.scenario("nursery").unwrap().text);
    linstock_conformance::secrets(SHELF, &Source::new("leaky", &leaky), 1);
}

/// The toy, with generals whose orders are refused, and odds that are not those of its dice.
struct Faulty;

struct Misquoted([Box<dyn Resolvable>; 2]);

impl Resolvable for Misquoted {
    fn resolve(&self, play: &mut linstock_core::Play) -> linstock_core::Asked<String> {
        self.0[0].resolve(play)
    }

    fn chances(&self) -> linstock_core::odds::Chances {
        self.0[1].chances()
    }
}

fn changed(mut rules: Rulebook, change: &str) -> Result<Rulebook, Problem> {
    rules.apply_file(&Source::new("fault", &format!("ruleset = 'toy'\n{change}"))).map(|()| rules)
}

impl Ruleset for Faulty {
    fn about(&self) -> &'static About {
        Toy.about()
    }

    fn rulebook(&self) -> &Rulebook {
        Toy.rulebook()
    }

    fn scenarios(&self) -> &'static [(&'static str, &'static str)] {
        Toy.scenarios()
    }

    fn procedures(&self) -> Vec<(&'static str, Form)> {
        Toy.procedures()
    }

    fn procedure(
        &self,
        rules: &Rulebook,
        name: &str,
        situation: &Filled,
    ) -> Result<Box<dyn Resolvable>, Problem> {
        let other = changed(rules.clone(), "['toy.fire']\nsave = 5")?;
        Ok(Box::new(Misquoted([
            Toy.procedure(rules, name, situation)?,
            Toy.procedure(&other, name, situation)?,
        ])))
    }

    fn muster(&self, draft: Draft, rules: Rulebook, staging: Staging) -> Result<Box<dyn Battle>, Problem> {
        Toy.muster(draft, changed(rules, "['toy.muddle']\nrefused = true")?, staging)
    }
}

#[test]
fn a_fault_fails_the_suite_and_leaves_a_save() {
    let folder = Path::new(SAVES).join("on-purpose");
    let _ = std::fs::remove_dir_all(&folder);
    let complaint =
        std::panic::catch_unwind(|| linstock_conformance::games(Shelf(&[&Faulty]), &folder)).unwrap_err();
    assert!(complaint.downcast_ref::<String>().unwrap().contains("orders failed"));
    let save = std::fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    let game = Game::load(SHELF, &Source::new("save", &std::fs::read_to_string(save).unwrap())).unwrap();
    assert_eq!(game.divergence(), None);
}

#[test]
#[should_panic(expected = "times, not about")]
fn wrong_odds_fail_the_suite() {
    linstock_conformance::odds(&Faulty);
}

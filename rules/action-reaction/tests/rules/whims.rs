//! With no map, whatever the players choose and answer, the battle ends and can be saved on the way.

use crate::menagerie::menagerie;
use linstock_conformance::umpire::owing;
use linstock_core::action::Action;
use linstock_core::bout::attempt;
use linstock_core::contract::{Battle, Scope, Staging, Status};
use linstock_core::dice::Seeded;
use linstock_core::form::{Answers, Field, FieldKind};
use linstock_core::log::Log;
use linstock_core::view::Choice;
use linstock_core::{Halt, Play};
use serde_json::{Value, json};

/// Short distances, and now and then anything but the usual answer.
fn guess(field: &Field, whim: &mut Seeded) -> Option<(String, Value)> {
    let unusual = whim.below(5) == 0;
    let value = match &field.kind {
        _ if ["range", "inches", "estimate"].contains(&&*field.name) => json!(whim.below(14)),
        FieldKind::Flag if unusual => json!(whim.below(2) == 0),
        FieldKind::Choice { options } if unusual => json!(options[whim.below(options.len())].value),
        FieldKind::Units { among } if unusual => json!(among.get(whim.below(among.len() + 1)).as_slice()),
        _ => return None,
    };
    Some((field.name.clone(), value))
}

/// Anything that the decision or a unit's card offers.
fn choose(battle: &dyn Battle, whim: &mut Seeded) -> Option<Action> {
    let scope = Scope::whole(owing(battle));
    let mut offers = battle.decision(&scope)?.suggestions;
    offers.extend(battle.view(Some(&scope)).units.into_iter().flat_map(|card| Choice::legal(card.actions)));
    Some(offers.swap_remove(whim.below(offers.len())))
}

/// Makes one choice or one step.
fn go_on(battle: &mut Box<dyn Battle>, whim: &mut Seeded) {
    let (action, side, roll) = (choose(&**battle, whim), owing(&**battle), whim.seed());
    let mut answers: Vec<Answers> = Vec::new();
    let halt = loop {
        let mut play = Play { dice: &mut Seeded::new(roll), log: &mut Log::full(), answers: &answers };
        let tried = attempt(battle, &mut play, |battle, play| {
            if let Some(action) = &action { battle.act(side, action, play) } else { battle.step(play) }
        });
        let Err(Halt::Question(form)) = tried else { break tried.err() };
        answers.push(form.fields.iter().filter_map(|field| guess(field, whim)).collect());
    };
    assert!(action.is_some() || halt.is_none(), "the rules are stuck: {halt:?}");
}

#[test]
fn whatever_the_players_answer_the_battle_ends() {
    let setup = menagerie().with_skirmishers().staged(Staging { no_map: true, free_deployment: false });
    let (mut twin, mut fought) = (setup.open(), false);
    for seed in 0..40 {
        let (mut battle, mut whim) = (setup.open(), Seeded::new(seed));
        let ended = (0..10_000).any(|_| {
            go_on(&mut battle, &mut whim);
            assert_eq!(battle.audit(), [""; 0], "seed {seed}");
            twin.restore(&battle.snapshot()).unwrap();
            matches!(twin.status(), Status::Over(_))
        });
        assert!(ended, "seed {seed}");
        fought |= battle.strength() != setup.open().strength();
    }
    assert!(fought);
}

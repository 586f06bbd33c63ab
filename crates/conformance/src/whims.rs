//! With no map, whatever the players choose and answer, a battle stays sound, can be saved, and ends.

use crate::umpire::owing;
use linstock_bout::attempt;
use linstock_core::action::Action;
use linstock_core::contract::{Battle, Scope, Status};
use linstock_core::dice::Seeded;
use linstock_core::form::{Answers, Field, FieldKind};
use linstock_core::log::Log;
use linstock_core::view::Choice;
use linstock_core::{Halt, Play};
use serde_json::{Value, json};

const MOST_ACTS: usize = 100_000;
const SAVED_EVERY: usize = 10;

/// Plays so many games from `start`, which has no map. `choose` gives the players' next try, which may be illegal.
pub fn whims(start: &dyn Battle, games: u64, choose: impl Fn(&dyn Battle, &mut Seeded) -> Action) {
    let (mut twin, mut fought) = (start.fork(), false);
    for seed in 0..games {
        let (mut battle, mut whim) = (start.fork(), Seeded::new(seed));
        let ended = (0..MOST_ACTS).any(|acts| {
            let action = (battle.status() != Status::Running).then(|| choose(&*battle, &mut whim));
            go_on(&mut battle, action.as_ref(), &mut whim);
            assert_eq!(battle.audit(), [""; 0], "seed {seed}, after {action:?}");
            if acts % SAVED_EVERY == 0 {
                twin.restore(&battle.snapshot()).unwrap();
                assert_eq!(twin.snapshot(), battle.snapshot(), "seed {seed}");
            }
            matches!(battle.status(), Status::Over(_))
        });
        assert!(ended, "seed {seed}: the battle does not end");
        fought |= battle.strength() != start.strength();
    }
    assert!(fought, "nobody fought");
}

/// Any of the decision's suggestions.
pub fn suggested(battle: &dyn Battle, whim: &mut Seeded) -> Action {
    let mut ways = battle.decision(&Scope::whole(owing(battle))).expect("it is owed").suggestions;
    ways.swap_remove(whim.below(ways.len()))
}

/// Anything that the decision or a unit's card offers.
pub fn offered(battle: &dyn Battle, whim: &mut Seeded) -> Action {
    let scope = Scope::whole(owing(battle));
    let mut offers = battle.decision(&scope).expect("it is owed").suggestions;
    offers.extend(battle.view(Some(&scope)).units.into_iter().flat_map(|card| Choice::legal(card.actions)));
    offers.swap_remove(whim.below(offers.len()))
}

fn go_on(battle: &mut Box<dyn Battle>, action: Option<&Action>, whim: &mut Seeded) {
    let (side, roll, mut answers) = (owing(&**battle), whim.seed(), Vec::<Answers>::new());
    let halt = loop {
        let (mut dice, mut log) = (Seeded::new(roll), Log::full());
        let mut play = Play::answered(&mut dice, &mut log, &answers);
        let tried = attempt(battle, &mut play, |battle, play| match action {
            Some(action) => battle.act(side, action, play),
            None => battle.step(play),
        });
        let Err(Halt::Question(form)) = tried else { break tried.err() };
        answers.push(form.fields.iter().filter_map(|field| guess(field, whim)).collect());
    };
    assert!(action.is_some() || halt.is_none(), "the rules are stuck: {halt:?}");
}

/// Short distances, and now and then anything but the usual answer.
fn guess(field: &Field, whim: &mut Seeded) -> Option<(String, Value)> {
    let unusual = whim.below(3) == 0;
    let value = match &field.kind {
        _ if ["range", "inches", "estimate"].contains(&&*field.name) => json!(whim.below(14)),
        FieldKind::Flag if unusual => json!(whim.below(2) == 0),
        FieldKind::Choice { options } if unusual => json!(options[whim.below(options.len())].value),
        FieldKind::Units { among } if unusual => {
            among.iter().filter(|_| whim.below(2) == 0).map(|unit| unit.0).collect()
        }
        _ => return None,
    };
    Some((field.name.clone(), value))
}

//! A battle on the map, told to the umpire as orders, situations and dice, leaves the same rosters.
//!
//! The two games go on side by side. A witness answers the umpire's forms from what the map measured, and what he
//! said is then entered once more in an umpired game that has nothing else to go by.

mod answers;
mod tape;
mod witness;

use crate::umpire::owing;
use linstock_bout::{advice, attempt};
use linstock_core::action::{Action, Leg};
use linstock_core::contract::{Battle, General, Scope, Shelf, Staging, Status};
use linstock_core::dice::Seeded;
use linstock_core::form::Answers;
use linstock_core::log::Log;
use linstock_core::play::Told;
use linstock_core::view::{Decision, DecisionKind};
use linstock_core::{Halt, Play};
use linstock_game::umpire::wire::{Entering, PromptKind};
use linstock_game::{Game, Holder, Terms};
use rayon::prelude::*;
use std::collections::VecDeque;
use tape::{Again, Noted, Tape};
use witness::Witness;

const QUICK_BATTLES: u64 = 3;
/// What players answer when they are offered something that the map knew to be impossible.
const IDLE: [&str; 3] = ["stay", "stand", "hold"];

/// Retells battles of a scenario between two `regular` generals. `LINSTOCK_GAMES` and `LINSTOCK_FIRST` say which.
///
/// # Panics
/// If any leaves different rosters.
pub fn retold(shelf: Shelf, id: &str) {
    let (first, games) = (
        crate::setting("LINSTOCK_FIRST").unwrap_or(1),
        crate::setting("LINSTOCK_GAMES").unwrap_or(QUICK_BATTLES),
    );
    let one = |seed| retell(shelf, id, seed).err().map(|fault| format!("{id}, seed {seed}: {fault}"));
    let faults: Vec<String> = (first..first + games).into_par_iter().filter_map(one).collect();
    assert!(faults.is_empty(), "{} of {games} battles differ\n{}", faults.len(), faults.join("\n"));
}

/// All that a roster sheet shows. Who is out of command shows only on a map, and is asked when it matters.
fn rosters(battle: &dyn Battle) -> Vec<String> {
    let view = battle.view(None);
    let units = view.units.iter().map(|card| {
        let mut markers: Vec<String> =
            battle.markers(card.unit).into_iter().map(|marker| marker.label).collect();
        markers.retain(|label| label != "out of command");
        let state: Vec<&str> = card.summary.split(" · ").filter(|part| !part.starts_with("with ")).collect();
        let tracks: Vec<_> = card.tracks.iter().map(|track| (&track.label, track.value)).collect();
        format!(
            "{} {} {} {state:?} {markers:?} {tracks:?}",
            card.name,
            card.presence.is_in_play(),
            card.strength
        )
    });
    let meters = view.meters.iter().map(|meter| format!("{} {} {:?}", meter.label, meter.value, meter.note));
    let verdict =
        if let Status::Over(verdict) = battle.status() { Some(format!("{verdict:?}")) } else { None };
    units.chain(meters).chain(verdict).collect()
}

fn compare(map: &dyn Battle, table: &dyn Battle) -> Result<(), String> {
    let (ours, theirs) = (rosters(map), rosters(table));
    match ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs) {
        Some((ours, theirs)) => Err(format!("on the map {ours}, but to the umpire {theirs}")),
        None if ours.len() != theirs.len() => Err("the rosters differ in length".to_owned()),
        None => Ok(()),
    }
}

fn decision(battle: &dyn Battle) -> Option<Decision> {
    battle.decision(&Scope::whole(owing(battle))).filter(|_| matches!(battle.status(), Status::Waiting(_)))
}

/// Enough of a decision to know it again in the other game.
fn moment(battle: &dyn Battle) -> Option<String> {
    let Decision { kind, form, buttons, .. } = decision(battle)?;
    let ends = buttons.last().filter(|_| kind == DecisionKind::Move).map(|button| &button.label);
    Some(format!(
        "{:?} {:?} {kind:?} {ends:?} {:?}",
        battle.clock(),
        battle.status(),
        // A map knows how much room there is to step into.
        form.map(|form| form
            .title
            .split(' ')
            .filter(|word| !word.contains('″'))
            .collect::<Vec<_>>()
            .join(" "))
    ))
}

/// The umpire's game, and all that has been said to it.
struct Club {
    battle: Box<dyn Battle>,
    orders: VecDeque<Action>,
    answers: VecDeque<Action>,
    dice: VecDeque<String>,
}

impl Club {
    /// Gives an order, or with `None` takes a step, asking the witness whatever comes up.
    fn go(&mut self, action: Option<&Action>, tape: &Tape) -> Result<(), String> {
        let (side, start, mut answers) = (owing(&*self.battle), tape.progress.get(), Vec::<Answers>::new());
        let names = self.battle.fork();
        let witness = Witness { scenario: names.scenario(), tape };
        loop {
            tape.progress.set(start);
            let told = Told { answers: &answers, onlooker: Some(&witness) };
            let mut play = Play { dice: &mut Again(tape), log: &mut Log::silent(), told };
            let tried = attempt(&mut self.battle, &mut play, |battle, play| match action {
                Some(action) => battle.act(side, action, play),
                None => battle.step(play),
            });
            match tried {
                Ok(()) => break,
                Err(Halt::Question(form)) => {
                    let reply = tape.replies.borrow_mut().remove(&form.title).unwrap_or_default();
                    tape.told.borrow_mut().push(format!("{} {}", form.title, serde_json::json!(reply)));
                    answers.push(
                        form.fill(&reply).map_err(|problem| format!("{}: {problem}", form.title))?.into(),
                    );
                }
                Err(Halt::Dice(wanted)) => {
                    return Err(format!(
                        "the map had no such roll: {}",
                        wanted.purpose.words(Some(names.scenario()))
                    ));
                }
                Err(Halt::Refused(why)) => {
                    return Err(format!("{action:?} is refused: {}", why.why.words(Some(names.scenario()))));
                }
            }
        }
        self.orders.extend(action.cloned());
        self.answers.extend(answers.into_iter().map(|values| Action::Answer { values }));
        let rolls = &tape.rolls.borrow()[start.rolls..tape.progress.get().rolls];
        self.dice.extend(rolls.iter().map(|faces| faces.iter().map(|face| format!("{face} ")).collect()));
        Ok(())
    }

    /// Comes level with the map. At a real table the players are offered whatever might be possible, and pass.
    fn follow(&mut self, map: &dyn Battle, tape: &Tape) -> Result<(), String> {
        loop {
            while self.battle.status() == Status::Running {
                self.go(None, tape)?;
            }
            let rolled = tape.progress.get().rolls == tape.rolls.borrow().len();
            let Some(offered) =
                decision(&*self.battle).filter(|_| !rolled || moment(&*self.battle) != moment(map))
            else {
                return compare(map, &*self.battle);
            };
            if self.battle.clock().turn > map.clock().turn {
                return Err(format!("the umpire never comes to {:?} with the same dice", moment(map)));
            }
            let idles = |action: &&Action| match action {
                Action::Answer { values } => {
                    values.values().any(|value| IDLE.iter().any(|idle| value == idle))
                }
                other => **other == Action::Done,
            };
            tape.told.borrow_mut().push(format!("passed at {:?}", moment(&*self.battle)));
            self.go(offered.suggestions.iter().find(idles).or(offered.suggestions.first()), tape)?;
        }
    }

    /// Enters it all in an umpired game.
    fn enter(mut self, mut game: Game) -> Result<Game, String> {
        while game.verdict().is_none() {
            let prompt = game.prompt();
            let (line, action) = match (prompt.kind, prompt.side) {
                (PromptKind::Dice, _) => (self.dice.pop_front(), None),
                (PromptKind::Question, None) => (None, self.answers.pop_front()),
                _ => (None, self.orders.pop_front()),
            };
            let entering = Entering { seq: Some(game.version()), line, action, ..Entering::default() };
            game.umpire(Holder::Umpire, &entering)
                .map_err(|denial| format!("at `{}`: {denial}", prompt.text))?;
        }
        Ok(game)
    }
}

/// What the players would tell the umpire of an order. They set the figures out unasked, and say nothing of a
/// march for which there proved to be no room.
fn as_carried_out(action: Action, log: &Log) -> Option<Action> {
    let waits = log.events.iter().filter(|event| event.text.pattern.ends_with("so it waits"));
    let waiting: Vec<_> = waits.filter_map(|event| event.text.units().next()).collect();
    match action {
        Action::Deploy { .. } => None,
        Action::Move { mut moves } => {
            for one in moves.iter_mut().filter(|one| waiting.contains(&one.unit)) {
                one.legs
                    .truncate(one.legs.iter().take_while(|leg| matches!(leg, Leg::Change { .. })).count());
            }
            moves.retain(|one| !one.legs.is_empty());
            (!moves.is_empty()).then_some(Action::Move { moves })
        }
        other => Some(other),
    }
}

fn retell(shelf: Shelf, id: &str, seed: u64) -> Result<(), String> {
    let source = shelf.scenario(id).expect("a built-in scenario");
    let open =
        |no_map| shelf.open(&source, &[], Staging { no_map, free_deployment: false }).expect("it is sound");
    let (names, mut map, mut dice) = (open(false), open(false), Seeded::new(seed));
    let mut club =
        Club { battle: open(true), orders: VecDeque::new(), answers: VecDeque::new(), dice: VecDeque::new() };
    let (mut orders, mut action, mut asked) = (VecDeque::new(), None::<Action>, 0);
    loop {
        let (tape, mut log, clock) = (Tape::default(), Log::full(), map.clock());
        let witness = Witness { scenario: names.scenario(), tape: &tape };
        let told = Told { answers: &[], onlooker: Some(&witness) };
        let mut play = Play { dice: &mut Noted(&mut dice, &tape), log: &mut log, told };
        action
            .iter()
            .for_each(|action| map.act(owing(&*map), action, &mut play).expect("a general's order is legal"));
        let told = action.and_then(|action| as_carried_out(action, play.log));
        if play.log.discoveries > 0 {
            orders.clear();
        }
        while map.status() == Status::Running {
            map.step(&mut play).expect("a map needs nobody");
        }
        let level = told
            .map_or(Ok(()), |action| club.go(Some(&action), &tape))
            .and_then(|()| club.follow(&*map, &tape));
        level.map_err(|fault| {
            let story: Vec<String> = log
                .events
                .iter()
                .skip(log.events.len().saturating_sub(12))
                .map(|event| event.text.words(Some(names.scenario())))
                .collect();
            let (turn, phase, next) = (clock.turn, clock.phase, moment(&*map));
            format!(
                "turn {turn}, {phase}: {fault}\n    after: {}\n    before: {next:?}\n    told: {}",
                story.join("; "),
                tape.told.borrow().join("; ")
            )
        })?;
        if matches!(map.status(), Status::Over(_)) {
            break;
        }
        if orders.is_empty() {
            orders = advice(&*map, &Scope::whole(owing(&*map)), General::Regular, seed, asked).into();
            asked += 1;
        }
        action = orders.pop_front();
    }
    assert_ne!(map.strength(), names.strength(), "nobody fought");
    let terms = Terms { typed_dice: true, ..Terms::new(source.clone(), ["human"; 2], 0) };
    let game = club.enter(Game::umpired(shelf, terms).expect("it is sound"))?;
    compare(&*map, game.battle())?;
    crate::desk::carried_over(shelf, &game)
}

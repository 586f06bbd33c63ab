//! A battle in the fog: the truth, or a side's copy of it.

use crate::Fogbound;
use crate::blunder::Outcome;
use crate::book::{Book, rule};
use crate::censor;
use crate::watch::{Sighting, Trace, Watch, is_out, side_of};
use linstock_core::action::{Action, Intent};
use linstock_core::contract::{Battle, Scope, Status};
use linstock_core::form::Answers;
use linstock_core::log::{Event, EventKind, Log};
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Scenario;
use linstock_core::view::{Badge, Clock, Decision, Inspection, Preview, Token, View};
use linstock_core::{Asked, Play, Point, Problem, Side, UnitId, say};
use linstock_field::Map;
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::Arc;

pub struct Terms {
    pub book: Book,
    /// Each piece's, as the battle opened.
    pub full_strengths: Vec<u16>,
}

/// What makes a copy one side's, or with no side a spectator's.
#[derive(Clone)]
pub struct Veil {
    pub side: Option<Side>,
    /// The pieces that it has forgotten, in order.
    pub unseen: Vec<UnitId>,
    /// The side's own that, for all it knows, the enemy cannot see.
    pub lurking: Vec<UnitId>,
}

#[derive(Clone)]
pub struct Fogged<B> {
    pub battle: B,
    pub terms: Arc<Terms>,
    /// With unseen units.
    pub watch: Option<Watch>,
    /// `None` for the truth.
    pub veil: Option<Veil>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Snapshot {
    battle: Value,
    watch: Option<Watch>,
}

impl<B: Fogbound> Fogged<B> {
    pub fn new(battle: B, book: Book) -> Fogged<B> {
        let mut full_strengths = vec![0; battle.scenario().units.len()];
        battle.parade().iter().for_each(|token| full_strengths[token.unit.index()] = token.full_strength);
        let mut watch = book.unseen_units.on.then(|| Watch(vec![Trace::default(); full_strengths.len()]));
        watch.iter_mut().for_each(|watch| watch.look(&battle, &book.unseen_units, None));
        Fogged { battle, terms: Arc::new(Terms { book, full_strengths }), watch, veil: None }
    }

    pub fn has_forgotten(&self, unit: UnitId) -> bool {
        self.veil.as_ref().is_some_and(|veil| veil.unseen.binary_search(&unit).is_ok())
    }

    /// The battle without the strengths that are hidden from a side, and without these pieces.
    pub fn without(&self, side: Option<Side>, unseen: &[UnitId]) -> B {
        let mut battle = self.battle.known_to(side);
        for other in Side::BOTH {
            if self.terms.book.hidden_strengths.on && Some(other) != side {
                battle.forget_losses(other);
            }
        }
        for &unit in unseen {
            let shape = battle.forget(unit);
            battle.table_mut().map.iter_mut().for_each(|map| map.forget(unit, shape));
        }
        battle
    }

    pub fn copy_for(&self, side: Option<Side>) -> Fogged<B> {
        if matches!(self.status(), Status::Over(_)) || self.veil.is_some() {
            return Fogged { battle: self.battle.known_to(side), ..self.clone() };
        }
        let kept_from = |side| self.watch.as_ref().map_or(Vec::new(), |it| it.kept_from(&self.battle, side));
        let (unseen, mut lurking) = (kept_from(side), kept_from(None));
        lurking.retain(|&unit| Some(side_of(&self.battle, unit)) == side);
        // All that a side keeps of the watch is where it last saw the enemy.
        let recall = |watch: &Watch| {
            let last_seen =
                |unit| watch.of(unit).last_seen.filter(|_| side.is_some() && unseen.contains(&unit));
            Watch(
                watch.units().map(|unit| Trace { last_seen: last_seen(unit), ..Trace::default() }).collect(),
            )
        };
        Fogged {
            battle: self.without(side, &unseen),
            terms: self.terms.clone(),
            watch: self.watch.as_ref().map(recall),
            veil: Some(Veil { side, unseen, lurking }),
        }
    }

    /// Runs the rules, then sees what has come into view and who may be told. `exposed` give themselves away.
    fn run(
        &mut self,
        play: &mut Play,
        exposed: &[UnitId],
        rules: impl FnOnce(&mut B, &mut Play) -> Asked<()>,
    ) -> Asked<()> {
        if self.veil.is_some() {
            return rules(&mut self.battle, play);
        }
        let before = self.watch.as_ref().and_then(|_| Some((self.battle.table().map.clone()?, self.clock())));
        // Who is seen depends on the events, so they are needed even if nobody reads them.
        let (from, telling) = (play.log.events.len(), play.log.keep_events(true));
        play.log.discreet = self.terms.book.hidden_strengths.on;
        let outcome = rules(&mut self.battle, play);
        let mut events = play.log.events.split_off(from);
        let sighted = before.map(|(map, clock)| self.keep_watch(&map, &clock, exposed, &mut events));
        play.log.keep_events(telling);
        if telling && play.log.discreet {
            play.log
                .events
                .extend(events.into_iter().flat_map(|event| censor::discreetly(&self.battle, event)));
        } else if telling {
            play.log.events.append(&mut events);
        }
        play.log.discreet = false;
        if outcome.is_ok() && !matches!(self.status(), Status::Over(_)) {
            sighted.into_iter().flatten().for_each(|unit| self.announce(unit, play.log));
        }
        outcome
    }

    /// Brings the watch up to date from how things were, veils the events, and gives the pieces newly seen.
    fn keep_watch(
        &mut self,
        was: &Map,
        clock: &Clock,
        exposed: &[UnitId],
        events: &mut [Event],
    ) -> Vec<UnitId> {
        let (battle, now) = (&self.battle, self.battle.clock());
        let (Some(watch), Some(map)) = (&mut self.watch, &battle.table().map) else { return Vec::new() };
        let before = watch.clone();
        let fought = events.iter().flat_map(|event| censor::gives_away(battle, event));
        for unit in fought.chain(battle.at_issue()).chain(exposed.iter().copied()) {
            watch.expose(unit, now.turn);
        }
        watch.look(battle, &self.terms.book.unseen_units, (now == *clock).then_some(was));
        for event in events {
            censor::veil(battle, event, |unit| before.hides(was, unit) || watch.hides(map, unit));
        }
        let is_new = |&unit: &UnitId| {
            is_out(was, unit) && before.hides(was, unit) && watch.of(unit).sighting != Sighting::Unseen
        };
        watch.units().filter(is_new).collect()
    }

    fn announce(&self, unit: UnitId, log: &mut Log) {
        let finder = side_of(&self.battle, unit).enemy();
        log.discoveries += 1;
        log.tell(rule::unseen_units, || {
            Event::new(EventKind::Discovery, say!("{} comes into view", unit)).known_only_to(finder)
        });
    }
}

impl<B: Fogbound> Battle for Fogged<B> {
    fn fork(&self) -> Box<dyn Battle> {
        Box::new(self.clone())
    }

    /// The fog lifts when the battle is over.
    fn seen_by(&self, side: Option<Side>) -> Box<dyn Battle> {
        Box::new(self.copy_for(side))
    }

    /// A playout is fought in clear air, from the general's guess.
    fn imagined_by(&self, side: Side) -> Box<dyn Battle> {
        self.copy_for(Some(side)).guessed().imagined_by(side)
    }

    fn step(&mut self, play: &mut Play) -> Asked<()> {
        self.run(play, &[], B::step)
    }

    fn act(&mut self, side: Side, action: &Action, play: &mut Play) -> Asked<()> {
        if self.veil.is_some() {
            self.check_sight(&action.names())?;
            return self.battle.act(side, action, play);
        }
        let (Outcome { action: done, found }, known) = (self.weigh(side, action)?, play.log.discoveries);
        self.run(play, &found, |battle, play| done.iter().try_for_each(|it| battle.act(side, it, play)))?;
        if done.as_ref() != Some(action) && play.log.discoveries > known {
            let text = || say!("That cuts the order short");
            play.log.tell(rule::unseen_units, || Event::new(EventKind::Effect, text()).known_only_to(side));
        }
        Ok(())
    }

    fn adjourn(&mut self, play: &mut Play) -> Asked<()> {
        self.run(play, &[], B::adjourn)
    }

    fn view(&self, scope: Option<&Scope>) -> View {
        self.show(scope)
    }

    fn tokens(&self) -> Vec<Token> {
        self.battle.tokens().into_iter().map(|token| self.token(token)).collect()
    }

    fn markers(&self, unit: UnitId) -> Vec<Badge> {
        self.badges(unit, self.battle.markers(unit))
    }

    fn preview(&self, scope: &Scope, intent: &Intent) -> Preview {
        self.foresee(scope, intent)
    }

    fn inspect(&self, unit: UnitId, other: Option<UnitId>) -> Inspection {
        self.examine(unit, other)
    }

    fn snapshot(&self) -> Value {
        json!({ "battle": self.battle.snapshot(), "watch": self.watch })
    }

    fn restore(&mut self, snapshot: &Value) -> Result<(), Problem> {
        let size = |watch: &Option<Watch>| watch.as_ref().map(|watch| watch.0.len());
        let read = Snapshot::deserialize(snapshot).ok().filter(|read| size(&read.watch) == size(&self.watch));
        let Snapshot { battle, watch } = read.ok_or_else(|| {
            Problem::new(
                "the snapshot is damaged: it does not say who is seen",
                "use an unedited copy of the save",
            )
        })?;
        self.watch = watch;
        self.battle.restore(&battle)
    }

    fn scenario(&self) -> &Scenario {
        self.battle.scenario()
    }

    fn rules(&self) -> &Rulebook {
        self.battle.rules()
    }

    fn status(&self) -> Status {
        self.battle.status()
    }

    fn clock(&self) -> Clock {
        self.battle.clock()
    }

    fn decision(&self, scope: &Scope) -> Option<Decision> {
        self.battle.decision(scope)
    }

    fn parade(&self) -> Vec<Token> {
        self.battle.parade()
    }

    fn survivors(&self, pieces: &[UnitId]) -> Option<Answers> {
        self.battle.survivors(pieces)
    }

    fn strength_of(&self, unit: UnitId) -> u32 {
        self.battle.strength_of(unit)
    }

    fn place_of(&self, unit: UnitId) -> Option<Point> {
        self.battle.place_of(unit)
    }

    fn audit(&self) -> Vec<String> {
        self.battle.audit()
    }
}

//! The state between two deeds, and how a deed leads to the next. Play and replay both go through here.

use crate::history::{Deed, Record, Sight};
use crate::seats::Voice;
use linstock_core::action::Action;
use linstock_core::contract::{Battle, Status};
use linstock_core::dice::{Dice, Draw, Faces, Lack, Roll, Seeded, Typed};
use linstock_core::form::Answers;
use linstock_core::log::{EventKind, Log};
use linstock_core::{Halt, Play, Side};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// More steps in a row than this mean that a rule set is going round in circles.
pub(crate) const STEP_LIMIT: usize = 100_000;

#[derive(Clone)]
pub(crate) struct Position {
    pub battle: Arc<dyn Battle>,
    pub sights: Arc<[Sight; 2]>,
    pub round: Round,
}

/// A position put by, without its sights, which are most of its size and can be worked out again.
#[derive(Clone)]
pub(crate) struct Mark {
    /// How many records came before it.
    pub point: usize,
    battle: Arc<dyn Battle>,
    round: Round,
}

impl Mark {
    pub fn new(point: usize, Position { battle, round, .. }: Position) -> Mark {
        Mark { point, battle, round }
    }

    pub fn position(&self) -> Position {
        Position::new(self.battle.fork(), self.round.clone())
    }
}

/// What the battle does not know about the decision in hand.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Round {
    /// Those who have said `Done` before their allies.
    pub done: Vec<Voice>,
    /// One side has given a sealed answer, and the other has yet to.
    pub sealed: bool,
}

/// A deed that stopped short, and what it had told by then.
pub(crate) struct Halted {
    pub halt: Halt,
    pub log: Log,
}

impl Position {
    pub fn new(battle: Box<dyn Battle>, round: Round) -> Position {
        let sight = |side| battle.seen_by(Some(side)).tokens().into_iter().map(|token| (token.unit, token));
        let sights = Arc::new(Side::BOTH.map(|side| sight(side).collect()));
        Position { battle: battle.into(), sights, round }
    }

    pub fn after(
        &self,
        deed: &Deed,
        cup: &mut Cup,
        answers: &[Answers],
    ) -> Result<(Position, Record), Halted> {
        let (mut battle, mut round, mut log) = (self.battle.fork(), self.round.clone(), Log::full());
        let mut play = Play::answered(cup, &mut log, answers);
        let outcome = match deed {
            Deed::Step => battle.step(&mut play),
            Deed::Act { voice, action, .. } => battle.act(voice.side, action, &mut play),
            Deed::Stop => battle.adjourn(&mut play),
            Deed::Pass { .. } | Deed::Plan { .. } | Deed::Opening | Deed::Rewind => Ok(()),
        };
        if let Err(halt) = outcome {
            return Err(Halted { halt, log });
        }

        let (before, after) = (self.battle.clock(), battle.clock());
        match deed {
            _ if before != after => round.done.clear(),
            Deed::Pass { voice, .. } => round.done.push(*voice),
            Deed::Act { voice, action: Action::Done, .. } => {
                round.done.retain(|done| done.side != voice.side)
            }
            _ => {}
        }
        let moved_on = before != after || self.battle.status() != battle.status();
        let unsealed = round.sealed && moved_on;
        if moved_on {
            round.sealed = self.battle.status() == Status::Waiting([true, true])
                && matches!(battle.status(), Status::Waiting(_));
        }

        let next = Position::new(battle, round);
        let sighted = |side: &Side| {
            let (before, after) = (&self.sights[side.index()], &next.sights[side.index()]);
            after.values().any(|token| token.side != *side && !before.contains_key(&token.unit))
        };
        let told = unsealed || log.discoveries > 0;
        let opens_turn = *deed == Deed::Step && log.events.iter().any(|event| event.kind == EventKind::Turn);
        // The record is kept for as long as the game.
        log.events.shrink_to_fit();
        let record = Record {
            dice: cup.used.clone(),
            answers: answers.to_vec(),
            events: log.events,
            reveals: Side::BOTH.into_iter().filter(|side| told || sighted(side)).collect(),
            ..Record::new(deed.clone(), if opens_turn { after } else { before })
        };
        let record = record.seeing(&self.sights, &next.sights);
        Ok((next, record))
    }
}

/// The dice for one deed: first those already known, then fresh ones for a side that does not roll its own.
pub(crate) struct Cup<'a> {
    pub known: &'a [u8],
    /// `None` in a replay.
    pub fresh: Option<&'a mut Seeded>,
    pub typed: [bool; 2],
    pub used: Vec<u8>,
}

impl Cup<'_> {
    /// With no dice but these.
    pub fn holding(known: &[u8]) -> Cup<'_> {
        Cup { known, fresh: None, typed: [false; 2], used: Vec::new() }
    }
}

impl Dice for Cup<'_> {
    fn roll(&mut self, draw: &Draw, faces: &mut Faces) -> Result<Roll, Lack> {
        let known = self.known.get(self.used.len()..).unwrap_or_default();
        let typed = draw.side.is_some_and(|side| self.typed[side.index()]);
        let roll = match &mut self.fresh {
            Some(fresh) if known.is_empty() && !typed => fresh.roll(draw, faces),
            _ => Typed::new(&known[..known.len().min(draw.count.into())]).roll(draw, faces),
        }?;
        self.used.extend(faces.iter());
        Ok(roll)
    }
}

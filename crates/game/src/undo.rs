//! Going back: the free undo, and the replay that it or a rewind may need.

use crate::denial::Denial;
use crate::game::Game;
use crate::history::{Deed, Record, Sight};
use crate::position::{Cup, Halted, Position, STEP_LIMIT};
use crate::wait::Wait;
use linstock_core::contract::Status;
use linstock_core::form::Answers;
use linstock_core::{Halt, Side};
use std::sync::Arc;

impl Game {
    /// Takes back a seat's last action, if nothing has been learned since.
    pub fn undo(&mut self, seat: usize, seq: u64) -> Result<(), Denial> {
        self.check_seq(seat, seq)?;
        let why = "There is nothing to undo since the last die, revelation or other player's act.";
        self.go_back(self.undo_point(seat).ok_or_else(|| Denial::refused(why))?)?;
        self.settle(Some(seat));
        Ok(())
    }

    /// How many records an undo would keep.
    pub(crate) fn undo_point(&self, seat: usize) -> Option<usize> {
        let voice = self.own_voice(seat);
        let own = |deed: &Deed| *deed == Deed::Step || deed.voice() == Some(voice);
        if let Some(wait) = &self.wait {
            if !own(&wait.pending.deed) || self.has_revealed(wait, voice.side) {
                return None;
            }
            if wait.pending.deed.by_hand() {
                return Some(self.records.len());
            }
        }
        let free = |record: &Record| {
            own(&record.deed) && record.dice.is_empty() && !record.reveals.contains(&voice.side)
        };
        let mut latest = self.records.iter().enumerate().rev().take_while(|(_, record)| free(record));
        let point = latest.find(|(_, record)| record.deed.by_hand()).map(|(index, _)| index);
        point.filter(|_| self.verdict().is_none())
    }

    fn has_revealed(&self, wait: &Wait, side: Side) -> bool {
        let mut named = wait.log.events.iter().flat_map(|event| event.text.units());
        let sighted = named.any(|unit| !self.now.sights[side.index()].contains_key(&unit));
        sighted || self.now.round.sealed || !wait.pending.dice.is_empty()
    }

    /// Keeps so many records, and returns the rest.
    pub(crate) fn go_back(&mut self, point: usize) -> Result<Vec<Arc<Record>>, Denial> {
        let (laid_open, had) = (self.verdict().is_some() && self.has_secrets(), self.beat_counts());
        if point < self.records.len() {
            self.now = match self.marks.iter().find(|mark| mark.point == point) {
                Some(mark) => mark.position(),
                None => self.replay(point).map_err(|how| {
                    Denial::refused(format!("The game cannot go back to before it was loaded: {how}."))
                })?,
            };
        }
        let dropped = self.records.split_off(point);
        self.marks.retain(|mark| mark.point < point);
        (self.wait, self.stint) = (None, 0);
        self.ledger.request.take_if(|request| request.point >= point);
        if laid_open {
            self.cut_all()
        } else {
            self.cut_from(had)
        }
        Ok(dropped)
    }

    /// Plays the recorded actions and dice again under today's rules, and says where they part from the record.
    pub fn divergence(&self) -> Option<String> {
        match self.replay(self.records.len()) {
            Ok(end) if end.battle.snapshot() == self.now.battle.snapshot() => None,
            Ok(_) => Some("the replay ends in a different state from the snapshot".to_owned()),
            Err(how) => Some(how),
        }
    }

    fn replay(&self, point: usize) -> Result<Position, String> {
        if self.is_umpired() {
            return self.retrace(point);
        }
        let records = &self.records[..point];
        // Only actions are matched with the record, so a version that takes its steps differently still agrees.
        let dice: Vec<u8> = records.iter().flat_map(|record| &record.dice).copied().collect();
        let answers: Vec<Answers> = records.iter().flat_map(|record| &record.answers).cloned().collect();
        let mut replay =
            Replay { now: self.start.clone(), dice: &dice, answers: &answers, told: Default::default() };
        let mut run = || {
            for record in records {
                if record.deed.voice().is_some() {
                    replay.run_on()?;
                    replay.compare()?;
                    replay.take(&record.deed)?;
                }
                Side::BOTH
                    .into_iter()
                    .for_each(|side| record.changes_for(side).apply(&mut replay.told[side.index()]));
            }
            let in_a_step = point == self.records.len() && self.now.battle.status() == Status::Running;
            replay.run_on().or_else(|how| if in_a_step { Ok(()) } else { Err(how) })?;
            replay.compare()?;
            replay.dice.is_empty().then_some(()).ok_or_else(|| "recorded dice are left over".to_owned())
        };
        match run() {
            Ok(()) => Ok(replay.now),
            Err(how) => {
                let clock = replay.now.battle.clock();
                Err(format!("on replay, by turn {} ({}), {how}", clock.turn, clock.phase))
            }
        }
    }
}

struct Replay<'a> {
    now: Position,
    dice: &'a [u8],
    answers: &'a [Answers],
    /// The table as the record has it.
    told: [Sight; 2],
}

impl Replay<'_> {
    fn take(&mut self, deed: &Deed) -> Result<(), String> {
        for given in 0..=self.answers.len() {
            let mut cup = Cup::holding(self.dice);
            match self.now.after(deed, &mut cup, &self.answers[..given]) {
                Ok((next, record)) => {
                    (self.now, self.dice, self.answers) =
                        (next, &self.dice[record.dice.len()..], &self.answers[given..]);
                    return Ok(());
                }
                Err(Halted { halt: Halt::Question(_), .. }) => {}
                Err(Halted { halt: Halt::Dice(_), .. }) => {
                    return Err("the recorded dice do not fit".to_owned());
                }
                Err(Halted { halt: Halt::Refused(refusal), .. }) => {
                    let why = refusal.why.words(Some(self.now.battle.scenario()));
                    return Err(format!("an action is refused ({why})"));
                }
            }
        }
        Err("the recorded answers run out".to_owned())
    }

    fn run_on(&mut self) -> Result<(), String> {
        for _ in 0..STEP_LIMIT {
            if self.now.battle.status() != Status::Running {
                return Ok(());
            }
            self.take(&Deed::Step)?;
        }
        Err("the rules go round in circles".to_owned())
    }

    /// Compares only what no change of wording or drawing can alter.
    fn compare(&self) -> Result<(), String> {
        let gist = |sight: &Sight| -> Vec<_> {
            sight.values().map(|one| (one.unit, one.pose, one.strength)).collect()
        };
        let same = self.told.iter().zip(self.now.sights.iter()).all(|(told, now)| gist(told) == gist(now));
        same.then_some(()).ok_or_else(|| "the table differs from the record".to_owned())
    }
}

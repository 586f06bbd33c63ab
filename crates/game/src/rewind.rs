//! Going back past a die. It is written into the history, and among friends needs the other side's consent.

use crate::denial::Denial;
use crate::game::Game;
use crate::history::{Deed, Record};
use crate::wire::{Holder, Proposal};
use linstock_core::log::{Event, EventKind};
use linstock_core::{Side, say};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    pub id: u64,
    pub seat: usize,
    /// How many records it would keep.
    pub point: usize,
}

impl Game {
    /// Goes back to before the last action made by hand at or before a beat, or asks the other side if it may.
    pub fn rewind(&mut self, seat: usize, seq: u64, beat: Option<usize>) -> Result<(), Denial> {
        self.check_seq(seat, seq)?;
        let side = self.side(seat);
        if self.is_shared() {
            // By then the seed and the secrets are out.
            self.check_unfinished()?;
        }
        if self.ledger.request.as_ref().is_some_and(|request| request.seat != seat) {
            return Err(Denial::refused("Another request to rewind is waiting for its answer."));
        }
        let who = if self.is_shared() { "Your side had not" } else { "No player had" };
        let none = || Denial::refused(format!("{who} acted by then; choose a later beat."));
        let point = self.rewind_point(side, beat).ok_or_else(none)?;
        if self.is_shared() && self.seats_of(side.enemy()).any(|enemy| self.seats()[enemy].is_human()) {
            self.ledger.requests = self.ledger.requests.wrapping_add(1);
            self.ledger.request = Some(Request { id: self.ledger.requests, seat, point });
            self.settle(None);
            return Ok(());
        }
        let leave = self.is_shared().then(|| format!(", at the request of {}", self.seat_title(seat)));
        self.wind_back(seat, point, &leave.unwrap_or_default())
    }

    /// Answers a request to rewind. The side that made it can only withdraw it.
    pub fn consent(&mut self, seat: usize, proposal: u64, agree: bool) -> Result<(), Denial> {
        self.check_played(seat)?;
        let request = self.ledger.request.clone().filter(|request| request.id == proposal);
        let gone = || Denial::Stale("That request to rewind no longer stands.".to_owned());
        let Request { seat: asker, point, .. } = request.ok_or_else(gone)?;
        if !agree {
            self.ledger.request = None;
            self.settle(None);
            return Ok(());
        }
        if self.side(seat) == self.side(asker) {
            return Err(Denial::Forbidden("Only the other side can agree to a rewind.".to_owned()));
        }
        let [asked, agreed] = [asker, seat].map(|seat| self.seat_title(seat));
        self.wind_back(seat, point, &format!(", at the request of {asked} and with the consent of {agreed}"))
    }

    pub(crate) fn can_rewind(&self, side: Side) -> bool {
        !(self.is_shared() && self.verdict().is_some()) && self.rewind_point(side, None).is_some()
    }

    pub(crate) fn proposal(&self, holder: Holder) -> Option<Proposal> {
        let (&Request { id, seat, point }, side) = (self.ledger.request.as_ref()?, self.side_of(holder));
        let reader = self.reader(side);
        Some(Proposal {
            id,
            seat,
            clock: self.records.get(point)?.clock.clone(),
            beat: self.records[..point].iter().filter(|record| record.is_beat(reader)).count(),
            yours_to_answer: side == Some(self.side(seat).enemy()),
        })
    }

    fn wind_back(&mut self, seat: usize, point: usize, leave: &str) -> Result<(), Denial> {
        let from = self.now.battle.clock();
        let dropped = self.go_back(point)?;
        // They may have come of dice that are now unrolled.
        self.thoughts = Default::default();
        // A rewind cannot hide an earlier one.
        self.records.extend(dropped.into_iter().filter(|record| record.deed == Deed::Rewind));
        let text = say!(
            "The game is rewound to here from turn {}{}; the dice from now on are new",
            from.turn,
            leave.to_owned()
        );
        let events = vec![Event::new(EventKind::Override, text)];
        self.records.push(Arc::new(Record { events, ..Record::new(Deed::Rewind, self.now.battle.clock()) }));
        // An order that is on its way was meant for a table that is gone.
        self.ledger.chairs.iter_mut().for_each(|chair| chair.deciding = None);
        self.settle(Some(seat));
        Ok(())
    }

    /// How many records a rewind would keep. Among friends it goes to an action of one's own side, since
    /// the enemy's may be secret.
    fn rewind_point(&self, side: Side, beat: Option<usize>) -> Option<usize> {
        let (reader, shared) = (self.reader(Some(side)), self.is_shared());
        let fits =
            |deed: &Deed| deed.by_hand() && (!shared || deed.voice().is_some_and(|by| by.side == side));
        let mut beats = self.records.iter().enumerate().filter(|(_, record)| record.is_beat(reader));
        match beat.and_then(|beat| beats.nth(beat)) {
            Some((index, _)) => self.records[..=index].iter().rposition(|record| fits(&record.deed)),
            None if self.wait.as_ref().is_some_and(|wait| fits(&wait.pending.deed)) => {
                Some(self.records.len())
            }
            None => self.records.iter().rposition(|record| fits(&record.deed)),
        }
    }
}

//! What a player at a real table may enter from his own phone.

use super::entry::{Wanted, command, commands_of};
use super::said::Said;
use super::wire::Entering;
use super::words::Tags;
use crate::denial::Denial;
use crate::game::Game;
use crate::history::Record;
use crate::position::Position;
use crate::wait::{Ask, Wait};
use crate::wire::Holder;
use linstock_core::action::Action;
use linstock_core::form::{Field, FieldKind, Form};
use linstock_core::view::Presence;
use linstock_core::{Side, UnitId};

fn umpires_alone(what: &str) -> Denial {
    Denial::Forbidden(format!("{what} is for the umpire alone."))
}

impl Game {
    /// What is wanted of a holder now. An umpire can answer for anybody.
    pub(super) fn wanted_of(&self, holder: Holder) -> Wanted {
        if holder == Holder::Umpire || self.verdict().is_some() {
            return self.wanted();
        }
        let awaited: Vec<usize> =
            self.seat_views().iter().zip(0..).filter(|(it, _)| it.awaited).map(|it| it.1).collect();
        let own = holder.seat().filter(|seat| awaited.contains(seat)).and_then(|seat| match self.wait {
            Some(_) => Some(self.wanted()),
            None => Some(Wanted::decided(self.side(seat), self.decision(seat)?)),
        });
        own.unwrap_or_else(|| {
            let titles: Vec<String> = awaited.iter().map(|&seat| self.seat_title(seat)).collect();
            let whom = if titles.is_empty() { "the umpire".to_owned() } else { titles.join(", ") };
            Wanted::Elsewhere(format!("Waiting for {whom}."))
        })
    }

    /// The players who may give what a deed is waiting for. If there are none, it is for the umpire.
    pub(crate) fn asked_by(&self, wait: &Wait) -> Vec<usize> {
        let doer = wait.pending.deed.voice();
        match &wait.ask {
            Ask::Question(form) => doer
                .filter(|doer| !self.tells_secrets(form, doer.side))
                .map(|doer| doer.seat)
                .into_iter()
                .collect(),
            Ask::Dice(wanted) => {
                let Some(side) = wanted.side else { return doer.iter().map(|doer| doer.seat).collect() };
                let names = self.scenario();
                let named: Vec<UnitId> =
                    wanted.purpose.units().filter(|&unit| names.unit(unit).side == side).collect();
                let leads = |seat: usize| named.iter().any(|&unit| self.seats()[seat].scope.has(unit, names));
                self.seats_of(side).filter(|&seat| named.is_empty() || leads(seat)).collect()
            }
        }
    }

    /// The pieces whose whereabouts a side does not know, or with `None`, the spectators.
    pub(super) fn unknown_to(&self, side: Option<Side>) -> Vec<UnitId> {
        let (seen, names) = (self.battle().seen_by(side).view(None).units, self.scenario());
        let known =
            |unit: &UnitId| seen.iter().any(|card| card.unit == *unit && card.presence != Presence::Hidden);
        let others = UnitId::all(names.units.len()).filter(|&unit| Some(names.unit(unit).side) != side);
        let in_play = self.battle().view(None).units;
        let lurks =
            |unit: &UnitId| in_play.iter().any(|card| card.unit == *unit && card.presence.is_in_play());
        others.filter(|unit| !known(unit) && lurks(unit)).collect()
    }

    fn tells_secrets(&self, form: &Form, side: Side) -> bool {
        let named = |unit: UnitId| {
            form.title.contains(&self.scenario().unit(unit).name) || offers(&form.fields, unit)
        };
        self.unknown_to(Some(side)).into_iter().any(named)
    }

    /// What a holder sends with his next entry.
    pub fn desk_seq(&self, holder: Holder) -> u64 {
        holder.seat().map_or(self.version(), |seat| self.seq(seat))
    }

    /// Tells the prompt that a player's `seq` was given out for from any that replaces it.
    pub(crate) fn entering(&self, seat: usize) -> Option<String> {
        let asked = match self.wanted_of(seat.into()) {
            // An order that he is typing stays good while an ally answers a question.
            Wanted::Elsewhere(_) => return self.ledger.chairs[seat].deciding.clone(),
            Wanted::Orders(..) => None,
            _ => Some((self.records.len(), self.said_in(self.records.len()).len())),
        };
        Some(serde_json::json!([self.battle().clock(), asked]).to_string())
    }

    pub(super) fn check_speaker(&self, by: Holder, entering: &Entering) -> Result<(), Denial> {
        self.check_umpired()?;
        match by {
            Holder::Watcher => Err(Denial::Forbidden("A spectator can only watch.".to_owned())),
            Holder::Seat(_) if entering.mend.is_some() => Err(umpires_alone("Mending")),
            _ => Ok(()),
        }
    }

    pub(super) fn check_entry(&self, by: Holder, entering: &Entering) -> Result<(), Denial> {
        self.check_speaker(by, entering)?;
        let is_for = |holder, word: &str| commands_of(holder).any(|known| known.0 == word);
        match command(entering) {
            Some(word) if is_for(Holder::Umpire, &word) && !is_for(by, &word) => {
                Err(umpires_alone(&format!("`{word}`")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_order(&self, seat: usize, action: &Action, tags: &Tags) -> Result<(), Denial> {
        let scope = &self.seats()[seat].scope;
        match action.actors().into_iter().find(|&unit| !scope.has(unit, self.scenario())) {
            _ if matches!(action, Action::Override { .. }) => Err(umpires_alone("Overruling")),
            Some(unit) => Err(Denial::Forbidden(format!("Unit {} is not yours to order.", tags.of(unit)))),
            None => Ok(()),
        }
    }

    /// A copy to try a line on. A player's orders are read against the battle as his side knows it.
    pub(super) fn rehearsal(&self, by: Holder) -> Game {
        let mut game = self.clone();
        if by != Holder::Umpire && self.wait.is_none() {
            game.now = Position::new(self.known_to(by), self.now.round.clone());
        }
        game
    }

    pub(super) fn take_from_phone(&mut self, seat: usize, entering: &Entering) -> Result<(), Denial> {
        if command(entering).as_deref() == Some("undo") {
            let why =
                "You can undo only your own last entry, and not past a die or a discovery. Ask the umpire.";
            return if self.may_take_back(seat) { self.take_back() } else { Err(Denial::refused(why)) };
        }
        // A refusal must come of what he knows.
        self.rehearsal(seat.into()).take(seat.into(), entering, None)?;
        self.take(seat.into(), entering, None)?;
        self.catch_up(false);
        Ok(())
    }

    fn may_take_back(&self, seat: usize) -> bool {
        let Some(last) = (0..=self.records.len()).rfind(|&entry| !self.said_in(entry).is_empty()) else {
            return false;
        };
        let (said, side) = (self.said_in(last), self.side(seat));
        let told = |record: &Record| !record.dice.is_empty() || record.reveals.contains(&side);
        matches!(said[0], Said::Order { seat: Some(own), .. } if own == seat)
            && !said.iter().any(|said| matches!(said, Said::Dice { .. }))
            && !self.records[last..].iter().any(|record| told(record))
            && self.ledger.backlog.is_empty()
            && self.verdict().is_none()
    }
}

fn offers(fields: &[Field], unit: UnitId) -> bool {
    fields.iter().any(|field| match &field.kind {
        FieldKind::Unit { among, .. } | FieldKind::Units { among } => among.contains(&unit),
        FieldKind::Rows { fields, .. } => offers(fields, unit),
        _ => false,
    })
}

//! A human seat's actions and arrangements, and what follows from any deed.

use crate::denial::Denial;
use crate::game::Game;
use crate::history::{Deed, Record};
use crate::position::{Cup, Halted, Mark, Position, STEP_LIMIT};
use crate::seats::Voice;
use crate::umpire::markings;
use crate::wait::{Ask, Pending, Wait};
use crate::wire::Delegation;
use linstock_core::action::{Action, Leg};
use linstock_core::contract::{General, Status};
use linstock_core::dice::Seeded;
use linstock_core::log::{Event, EventKind, Log};
use linstock_core::view::DecisionKind;
use linstock_core::{CommandId, Halt, Play, Side, UnitId, say};
use std::sync::Arc;

/// Each is a copy of the battle, in every game that a server has open.
const MARKS_KEPT: usize = 16;

impl Game {
    pub fn act(&mut self, seat: usize, seq: u64, action: &Action) -> Result<(), Denial> {
        self.check_seq(seat, seq)?;
        self.check_sense(action)?;
        let voice = self.own_voice(seat);
        if self.wait.is_some() {
            self.supply(seat, action)?;
        } else if let Action::Override { .. } = action {
            self.check_trust("An override")?;
            self.check_unfinished()?;
            self.carry_out(Pending::new(Deed::Act { voice, by_hand: true, action: action.clone() }))?;
        } else {
            self.check_unfinished()?;
            let decision = self.decision(seat).ok_or_else(|| self.out_of_turn(voice.side, action))?;
            if matches!(action, Action::Answer { .. }) && decision.form.is_none() {
                return Err(self.out_of_turn(voice.side, action));
            }
            self.order(voice, true, action)?;
        }
        self.settle(Some(seat));
        Ok(())
    }

    /// Hands some of a seat's commands to a general, or with `None`, takes them back.
    pub fn delegate(
        &mut self,
        seat: usize,
        commands: &[CommandId],
        general: Option<General>,
    ) -> Result<(), Denial> {
        self.check_played(seat)?;
        let mut own = self.seats()[seat].commands(self.scenario());
        if let Some(stray) = commands.iter().find(|command| !own.contains(command)) {
            return Err(Denial::Forbidden(format!("Command {} is not one of yours.", stray.0)));
        }
        own.retain(|command| commands.contains(command));
        let delegated = &mut self.ledger.chairs[seat].delegated;
        delegated.retain(|one| !own.contains(&one.command));
        delegated.extend(own.iter().filter_map(|&command| Some(Delegation { command, general: general? })));
        // Whoever gains troops may have more to do in this phase.
        self.now.round.done.retain(|voice| voice.seat != seat || voice.deputy != general);
        self.settle(None);
        Ok(())
    }

    pub fn set_typed_dice(&mut self, seat: usize, on: bool) -> Result<(), Denial> {
        self.check_played(seat)?;
        if on {
            self.check_trust("Typing dice")?;
        }
        let was = std::mem::replace(&mut self.ledger.chairs[seat].typed_dice, on);
        if let Some(Err(denial)) = self.wait.clone().map(|wait| self.carry_out(wait.pending)) {
            self.ledger.chairs[seat].typed_dice = was;
            return Err(denial);
        }
        self.settle(None);
        Ok(())
    }

    /// For tests: has the dice fall from here on as they will in another game of the same seed.
    pub fn follow_dice(&mut self, of: &Game) {
        self.ledger.dice_position = of.ledger.dice_position;
    }

    pub(crate) fn check_seq(&self, seat: usize, seq: u64) -> Result<(), Denial> {
        self.check_played(seat)?;
        match self.seq(seat) {
            now if now == seq => Ok(()),
            now => {
                Err(Denial::Stale(format!("This seat's seq is {now}, not {seq}; look at the game again.")))
            }
        }
    }

    /// Refuses a seat that no person plays at this table.
    pub(crate) fn check_played(&self, seat: usize) -> Result<(), Denial> {
        self.check_on_map()?;
        let denial = || Denial::Forbidden("The computer plays this seat.".to_owned());
        self.seats()[seat].is_human().then_some(()).ok_or_else(denial)
    }

    pub fn check_on_map(&self) -> Result<(), Denial> {
        let why = "This game is umpired; send entries to its `umpire` route.";
        (!self.is_umpired()).then_some(()).ok_or_else(|| Denial::Forbidden(why.to_owned()))
    }

    pub(crate) fn check_trust(&self, what: &str) -> Result<(), Denial> {
        let denial = || Denial::Forbidden(format!("{what} is allowed only in a solo or hot-seat game."));
        (!self.is_shared()).then_some(()).ok_or_else(denial)
    }

    pub(crate) fn check_unfinished(&self) -> Result<(), Denial> {
        self.verdict().map_or(Ok(()), |_| Err(Denial::refused("The battle is over.")))
    }

    pub(crate) fn check_exist(&self, units: impl IntoIterator<Item = UnitId>) -> Result<(), Denial> {
        match units.into_iter().find(|unit| unit.index() >= self.scenario().units.len()) {
            Some(unit) => {
                Err(Denial::Malformed(format!("There is no unit {}; use an id from the view.", unit.0)))
            }
            None => Ok(()),
        }
    }

    /// Spares rule sets what would be nonsense under any rules.
    pub(crate) fn check_sense(&self, action: &Action) -> Result<(), Denial> {
        if let Action::Move { moves } = action
            && !moves.iter().flat_map(|one| &one.legs).all(Leg::is_sane)
        {
            let why = "A leg is out of bounds; give 0 to 1,200 inches and -360 to 360 degrees.";
            return Err(Denial::Malformed(why.to_owned()));
        }
        self.check_exist(action.names())
    }

    /// In the rule set's words, which name the rule, if it has any objection of its own.
    fn out_of_turn(&self, side: Side, action: &Action) -> Denial {
        let (mut dice, mut log) = (Seeded::new(0), Log::silent());
        match self.seen_by(side).act(side, action, &mut Play::new(&mut dice, &mut log)) {
            Err(Halt::Refused(refusal)) => Denial::by_rule(&refusal, self.scenario()),
            _ => Denial::refused("That is not yours to decide just now."),
        }
    }

    /// Gives an order from a voice that owes a decision.
    pub(crate) fn order(&mut self, voice: Voice, by_hand: bool, action: &Action) -> Result<(), Denial> {
        self.check_leads(voice, action)?;
        self.carry_out(Pending::new(self.deed_of(voice, by_hand, action)))
    }

    pub(crate) fn check_leads(&self, voice: Voice, action: &Action) -> Result<(), Denial> {
        let scope = self.scope(voice);
        match action.actors().into_iter().find(|&unit| !scope.has(unit, self.scenario())) {
            // By number: its name may be a secret.
            Some(unit) => Err(Denial::Forbidden(format!("Unit {} is not yours to order.", unit.0))),
            None => Ok(()),
        }
    }

    /// `Done` is held back until every ally has said it.
    pub(crate) fn deed_of(&self, voice: Voice, by_hand: bool, action: &Action) -> Deed {
        if *action == Action::Done && self.owing(voice.side).iter().any(|&ally| ally != voice) {
            Deed::Pass { voice, by_hand }
        } else {
            Deed::Act { voice, by_hand, action: action.clone() }
        }
    }

    /// Runs a deed from the present position, to its end or to a wait for a person.
    pub(crate) fn carry_out(&mut self, mut pending: Pending) -> Result<(), Denial> {
        let mut fresh = Seeded::resume(self.seed(), self.ledger.dice_position);
        let typists = Side::BOTH.map(|side| self.typist(side));
        let typed = typists.map(|seat| seat.is_some());
        // An umpire is stopped at every roll, even one that is then made for him, so that each can be mended.
        let umpire = self.is_umpired().then_some(0);
        let mut cup =
            Cup { fresh: umpire.is_none().then_some(&mut fresh), typed, ..Cup::holding(&pending.dice) };
        match self.now.after(&pending.deed, &mut cup, &pending.answers) {
            Ok((next, record)) => self.enter(next, Record { said: pending.said, ..record }),
            Err(Halted { halt, log }) => {
                let (seat, ask) = match halt {
                    Halt::Refused(refusal) => return Err(Denial::by_rule(&refusal, self.scenario())),
                    Halt::Dice(wanted) => {
                        (umpire.or(wanted.side.and_then(|side| typists[side.index()])), Ask::Dice(*wanted))
                    }
                    Halt::Question(form) => (self.answerer(&pending.deed), Ask::Question(*form)),
                };
                let seat =
                    seat.ok_or_else(|| Denial::refused("The rules need a person, and there is none."))?;
                // An umpire's are all there already, with any that begin the next roll.
                if umpire.is_none() {
                    pending.dice = cup.used;
                }
                self.wait = Some(Wait { pending, seat, ask, log });
            }
        }
        self.ledger.dice_position = fresh.position();
        Ok(())
    }

    fn typist(&self, side: Side) -> Option<usize> {
        self.seats_of(side).find(|&seat| self.ledger.chairs[seat].typed_dice)
    }

    /// Who answers a deed's questions about a real table.
    fn answerer(&self, deed: &Deed) -> Option<usize> {
        let doer = deed.voice().map(|voice| voice.seat);
        doer.into_iter().chain(0..self.seats().len()).find(|&seat| self.seats()[seat].is_human())
    }

    fn enter(&mut self, next: Position, mut record: Record) {
        if let Deed::Act { action: Action::Override { unit, .. }, .. } = record.deed
            && record.events.iter().all(|event| event.kind != EventKind::Override)
        {
            record
                .events
                .insert(0, Event::new(EventKind::Override, say!("The rules are set aside for {}", unit)));
        }
        if next.battle.clock() != self.now.battle.clock() {
            self.stint = 0;
        }
        let before = std::mem::replace(&mut self.now, next);
        if self.is_umpired() {
            record.markers = markings(&*before.battle, self.battle());
        }
        if record.deed.by_hand() {
            self.marks.drain(..self.marks.len().saturating_sub(MARKS_KEPT - 1));
            self.marks.push(Mark::new(self.records.len(), before));
        }
        if self.is_umpired() || !record.is_idle() {
            self.records.push(Arc::new(record));
        }
        self.wait = None;
        if self.verdict().is_some() {
            self.ledger.request = None;
            if self.has_secrets() {
                self.cut_all();
            }
        }
    }

    pub(crate) fn has_secrets(&self) -> bool {
        self.records.iter().flat_map(|record| &record.events).any(|event| event.secret.is_some())
    }

    /// Does all that needs no player or general, then renumbers the game and any seat whose decision is new.
    pub(crate) fn settle(&mut self, acted: Option<usize>) {
        self.run_on();
        for seat in 0..self.seats().len() {
            let deciding = if self.is_umpired() { self.entering(seat) } else { self.deciding(seat) };
            let chair = &mut self.ledger.chairs[seat];
            if acted == Some(seat) || chair.deciding != deciding {
                chair.seq = chair.seq.wrapping_add(1);
                chair.deciding = deciding;
            }
        }
        self.renumber();
    }

    fn deciding(&self, seat: usize) -> Option<String> {
        let decision = self.decision(seat)?;
        // Allies change a phase's list of units as they act, but only a new form has new units.
        let form = (decision.kind == DecisionKind::Form).then_some((decision.prompt, decision.units));
        Some(serde_json::json!([self.now.battle.clock(), decision.kind, form]).to_string())
    }

    pub(crate) fn run_on(&mut self) {
        self.stalled = None;
        for _ in 0..STEP_LIMIT {
            if self.wait.is_none() && self.now.battle.status() == Status::Running {
                if let Err(denial) = self.carry_out(Pending::new(Deed::Step)) {
                    self.stalled = Some(format!("The rules cannot go on: {denial}"));
                    return;
                }
            } else if !(0..self.seats().len()).any(|seat| self.give_standing_answer(seat)) {
                return;
            }
        }
        self.stalled = Some("The rules are going round in circles.".to_owned());
    }
}

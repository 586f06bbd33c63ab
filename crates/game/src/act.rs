//! A human seat's actions and standing arrangements, and what follows from any deed.

use crate::denial::Denial;
use crate::game::Game;
use crate::history::{Deed, Record};
use crate::position::{Cup, Halted, Position, STEP_LIMIT};
use crate::seats::Voice;
use crate::umpire::markings;
use crate::wait::{Ask, Pending, Wait};
use crate::wire::{Delegation, StandingAnswer};
use linstock_core::action::{Action, Leg};
use linstock_core::contract::{General, Status};
use linstock_core::dice::Seeded;
use linstock_core::log::{Event, EventKind, Log};
use linstock_core::view::DecisionKind;
use linstock_core::{CommandId, Halt, Play, Side, UnitId, say};
use std::sync::Arc;

const MARKS_KEPT: usize = 32;
const STANDING_LIMIT: usize = 100;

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

    /// Has a routine form answered without asking, or with `None`, asks again.
    pub fn set_standing(
        &mut self,
        seat: usize,
        routine: &str,
        answer: Option<StandingAnswer>,
    ) -> Result<(), Denial> {
        self.check_played(seat)?;
        let asked = self.decision(seat).filter(|decision| decision.routine.as_deref() == Some(routine));
        if let (Some(form), Some(StandingAnswer::Values { values })) =
            (asked.and_then(|asked| asked.form), &answer)
        {
            form.fill(values)?;
        }
        let standing = &mut self.ledger.chairs[seat].standing;
        match answer {
            Some(_) if standing.len() >= STANDING_LIMIT && !standing.contains_key(routine) => {
                return Err(Denial::refused("A seat has a limit of 100 standing answers; clear some first."));
            }
            Some(answer) => standing.insert(routine.to_owned(), answer),
            None => standing.remove(routine),
        };
        self.settle(None);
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
    fn check_played(&self, seat: usize) -> Result<(), Denial> {
        let why = match self.seats()[seat].is_human() {
            _ if self.is_umpired() => "This game is umpired; send entries to its `umpire` route.",
            false => "The computer plays this seat.",
            true => return Ok(()),
        };
        Err(Denial::Forbidden(why.to_owned()))
    }

    pub(crate) fn check_trust(&self, what: &str) -> Result<(), Denial> {
        let denial = || Denial::Forbidden(format!("{what} is allowed only in a solo or hot-seat game."));
        self.is_on_trust().then_some(()).ok_or_else(denial)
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
        let scope = self.scope(voice);
        if let Some(unit) = action.actors().into_iter().find(|&unit| !scope.has(unit, self.scenario())) {
            // By number: its name may be a secret.
            return Err(Denial::Forbidden(format!("Unit {} is not yours to order.", unit.0)));
        }
        let held = *action == Action::Done && self.owing(voice.side).iter().any(|&ally| ally != voice);
        let deed = if held {
            Deed::Pass { voice, by_hand }
        } else {
            Deed::Act { voice, by_hand, action: action.clone() }
        };
        self.carry_out(Pending::new(deed))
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
        (0..self.seats().len()).find(|&seat| self.side(seat) == side && self.ledger.chairs[seat].typed_dice)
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
            self.marks.push((self.records.len(), before));
        }
        if self.is_umpired() || !record.is_idle() {
            self.records.push(Arc::new(record));
        }
        self.wait = None;
        if self.verdict().is_some() && self.has_secrets() {
            self.ledger.cuts.push([0, 0]);
        }
    }

    pub(crate) fn has_secrets(&self) -> bool {
        self.records.iter().flat_map(|record| &record.events).any(|event| event.secret.is_some())
    }

    /// Does all that needs no player or general, then renumbers the game and any seat whose decision is new.
    pub(crate) fn settle(&mut self, acted: Option<usize>) {
        self.run_on();
        self.ledger.version = self.ledger.version.wrapping_add(1);
        for seat in 0..self.seats().len() {
            let deciding = self.decision(seat).map(|decision| {
                let (clock, about) = (self.now.battle.clock(), (decision.kind == DecisionKind::Form));
                // Allies change a phase's list of units as they act, but only a new form has new units.
                let form = about.then_some((decision.prompt, decision.units));
                serde_json::json!([clock, decision.kind, form]).to_string()
            });
            let chair = &mut self.ledger.chairs[seat];
            if acted == Some(seat) || chair.deciding != deciding {
                chair.seq = chair.seq.wrapping_add(1);
                chair.deciding = deciding;
            }
        }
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

    fn give_standing_answer(&mut self, seat: usize) -> bool {
        let standing = &self.ledger.chairs[seat].standing;
        if standing.is_empty() {
            return false;
        }
        let voice = self.own_voice(seat);
        let actions = match self.decision(seat).and_then(|decision| standing.get(&decision.routine?)) {
            Some(StandingAnswer::Values { values }) => vec![Action::Answer { values: values.clone() }],
            Some(StandingAnswer::General) => self.hint(seat),
            None => return false,
        };
        actions.first().is_some_and(|action| self.order(voice, false, action).is_ok())
    }
}

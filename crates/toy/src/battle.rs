//! The toy's state and turn.

use crate::volley::Volley;
use crate::{Book, book, rule};
use linstock_core::action::{Action, Leg};
use linstock_core::contract::{Staging, Status, Verdict};
use linstock_core::dice::{Die, Draw, Read};
use linstock_core::form::{Answers, Field, Filled, Form};
use linstock_core::log::{Event, EventKind};
use linstock_core::odds::Procedure;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Scenario;
use linstock_core::{Asked, Halt, Play, Pose, Refusal, Side, UnitId, refuse, say};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub const FULL_STRENGTH: u16 = 3;

#[derive(Clone)]
pub struct Skirmish {
    pub scenario: Arc<Scenario>,
    pub rules: Arc<Rulebook>,
    pub book: Book,
    pub staging: Staging,
    pub state: State,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub turn: u16,
    pub phase: Phase,
    pub bold: [bool; 2],
    pub pieces: Vec<Piece>,
    /// A firer, and the target that is deciding whether to duck.
    pub shot: Option<(UnitId, UnitId)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Dawn,
    Orders { owing: [bool; 2] },
    Card,
    Action { side: Side, last: bool },
    Over,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Piece {
    pub pose: Pose,
    pub strength: u16,
    pub hidden: bool,
    pub acted: bool,
}

impl Piece {
    pub fn new(pose: Pose, hidden: bool) -> Piece {
        Piece { pose, strength: FULL_STRENGTH, hidden, acted: false }
    }
}

pub fn orders_form() -> Form {
    Form::new("Sealed orders", vec![Field::flag("bold", "Be bold", false)])
}

pub fn duck_form() -> Form {
    Form::new("Duck?", vec![Field::flag("duck", "Duck", true)])
}

pub fn mend_form(strength: u16) -> Form {
    Form::new("Mend", vec![Field::whole("strength", "Strength", strength.into(), 0, FULL_STRENGTH.into())])
}

fn fill(form: &Form, values: &Answers) -> Asked<Filled> {
    form.fill(values).map_err(|problem| Refusal::malformed(problem.to_string()).into())
}

impl Skirmish {
    pub fn new(scenario: Scenario, rules: Rulebook, staging: Staging, pieces: Vec<Piece>) -> Skirmish {
        let state = State { turn: 0, phase: Phase::Dawn, bold: [false; 2], pieces, shot: None };
        Skirmish { scenario: Arc::new(scenario), book: book(&rules), rules: Arc::new(rules), staging, state }
    }

    pub fn piece(&self, unit: UnitId) -> &Piece {
        &self.state.pieces[unit.index()]
    }

    pub fn side(&self, unit: UnitId) -> Side {
        self.scenario.unit(unit).side
    }

    pub fn standing(&self) -> impl Iterator<Item = UnitId> + '_ {
        UnitId::all(self.state.pieces.len()).filter(|&unit| self.piece(unit).strength > 0)
    }

    pub fn strengths(&self) -> [u32; 2] {
        let own = |side| self.standing().filter(move |&unit| self.side(unit) == side);
        Side::BOTH.map(|side| own(side).map(|unit| u32::from(self.piece(unit).strength)).sum())
    }

    pub fn range(&self, from: UnitId, to: UnitId) -> f64 {
        self.piece(from).pose.at().distance(self.piece(to).pose.at())
    }

    pub fn waiting(&self) -> Status {
        let only = |side: Side| Status::Waiting(Side::BOTH.map(|one| one == side));
        match (self.state.phase, self.state.shot) {
            (_, Some((_, target))) => only(self.side(target)),
            (Phase::Dawn | Phase::Card, _) => Status::Running,
            (Phase::Orders { owing }, _) => Status::Waiting(owing),
            (Phase::Action { side, .. }, _) => only(side),
            (Phase::Over, _) => Status::Over(self.verdict()),
        }
    }

    fn verdict(&self) -> Verdict {
        let full = |side| self.scenario.units.iter().filter(|unit| unit.side == side).count() as f64;
        let left = self.strengths();
        let losses = Side::BOTH
            .map(|side| 1.0 - f64::from(left[side.index()]) / (full(side) * f64::from(FULL_STRENGTH)));
        let winner = Side::BOTH.into_iter().find(|side| losses[side.index()] < losses[side.enemy().index()]);
        Verdict { winner, turns: self.state.turn, losses, reason: "Bedtime.".into(), rule: "toy.turn".into() }
    }

    pub fn take_step(&mut self, play: &mut Play) -> Asked<()> {
        if self.state.phase == Phase::Card {
            let card =
                Draw { count: 1, die: Die::Sides(52), read: Read::Band(&[26]), doubles: false, side: None };
            let side = Side::BOTH[play.roll(&card, rule::turn, || say!("the card"))?.value as usize];
            play.log.effect(rule::turn, || say!("The card falls to {}", side));
            self.state.phase = Phase::Action { side, last: false };
        } else if self.state.turn >= self.scenario.turns {
            play.log.tell(rule::turn, || Event::new(EventKind::Verdict, say!("Bedtime")));
            self.state.phase = Phase::Over;
        } else {
            self.state.turn += 1;
            self.state.phase = Phase::Orders { owing: [true; 2] };
            self.state.pieces.iter_mut().for_each(|piece| piece.acted = false);
            play.log.tell(rule::turn, || Event::new(EventKind::Turn, say!("Turn {}", self.state.turn)));
        }
        Ok(())
    }

    pub fn take_action(&mut self, side: Side, action: &Action, play: &mut Play) -> Asked<()> {
        if let Action::Override { unit, to, values } = action {
            let piece = &mut self.state.pieces[unit.index()];
            piece.strength = fill(&mend_form(piece.strength), values)?.number("strength") as u16;
            piece.pose = to.unwrap_or(piece.pose);
            return Ok(());
        }
        if !matches!(self.waiting(), Status::Waiting(owing) if owing[side.index()]) {
            return refuse!(rule::turn, "It is not the turn of {}", side);
        }
        match (action, self.state.phase, self.state.shot) {
            (Action::Answer { values }, _, Some(shot)) => {
                self.fire(shot, fill(&duck_form(), values)?.flag("duck"), play)
            }
            (Action::Answer { values }, Phase::Orders { mut owing }, None) => {
                let bold = fill(&orders_form(), values)?.flag("bold");
                (self.state.bold[side.index()], owing[side.index()]) = (bold, false);
                self.state.phase = if owing == [false; 2] { Phase::Card } else { Phase::Orders { owing } };
                let text = say!("{} resolve to be {}", side, if bold { "bold" } else { "careful" });
                play.log
                    .tell(rule::turn, || Event { secret: Some(side), ..Event::new(EventKind::Effect, text) });
                Ok(())
            }
            (Action::Done, Phase::Action { last, .. }, None) => {
                self.state.phase =
                    if last { Phase::Dawn } else { Phase::Action { side: side.enemy(), last: true } };
                Ok(())
            }
            (Action::Move { moves }, Phase::Action { .. }, None) if !moves.is_empty() => {
                moves.iter().try_for_each(|one| self.march(side, one.unit, &one.legs, play))
            }
            (Action::Order { order, units, target: Some(target) }, Phase::Action { .. }, None)
                if order == "shoot" && units.len() == 1 =>
            {
                self.aim(side, units[0], *target, play)
            }
            _ => refuse!(rule::turn, "That cannot be done now"),
        }
    }

    fn spend(&mut self, side: Side, unit: UnitId) -> Asked<()> {
        if self.side(unit) != side || self.piece(unit).acted || self.piece(unit).strength == 0 {
            return refuse!(rule::turn, "{} cannot act", unit);
        }
        self.state.pieces[unit.index()].acted = true;
        Ok(())
    }

    fn march(&mut self, side: Side, unit: UnitId, legs: &[Leg], play: &mut Play) -> Asked<()> {
        self.spend(side, unit)?;
        let (from, table) = (self.piece(unit).pose, self.scenario.table);
        let &[Leg::Go { inches, bearing: 0.0 }] = legs else {
            return refuse!(rule::march, "Go straight ahead");
        };
        let to = from.at() + from.ahead() * inches;
        if inches > self.book.march.inches || !(0.0..=table.depth).contains(&to.y) {
            return refuse!(rule::march, "{} cannot go so far", unit);
        }
        self.state.pieces[unit.index()].pose = from.moved_to(to);
        let secret = self.piece(unit).hidden.then_some(side);
        play.log.tell(rule::march, || Event {
            secret,
            ..Event::new(EventKind::Move, say!("{} marches {}", unit, inches))
        });
        let near =
            |&other: &UnitId| self.side(other) != side && self.range(unit, other) <= self.book.sight.inches;
        for other in self.standing().filter(near).collect::<Vec<_>>() {
            self.reveal(other, play);
        }
        Ok(())
    }

    fn reveal(&mut self, unit: UnitId, play: &mut Play) {
        if std::mem::take(&mut self.state.pieces[unit.index()].hidden) {
            play.log.discovery(rule::sight, || say!("{} is seen", unit));
        }
    }

    fn aim(&mut self, side: Side, unit: UnitId, target: UnitId, play: &mut Play) -> Asked<()> {
        self.spend(side, unit)?;
        if self.side(target) == side || self.piece(target).hidden || self.piece(target).strength == 0 {
            return refuse!(rule::sight, "There is no such enemy in sight");
        }
        let range = if self.staging.no_map {
            let form = Form::new("How far is the target?", vec![Field::inches("range", "Range", 6.0, 100.0)]);
            let answer = play.told.answers.first().ok_or_else(|| Halt::Question(Box::new(form.clone())))?;
            fill(&form, answer)?.number("range")
        } else {
            self.range(unit, target)
        };
        if range > self.book.fire.range {
            return refuse!(rule::fire, "{} is out of range", target);
        }
        self.reveal(unit, play);
        if self.piece(target).acted {
            // Too busy to be asked: it ducks by instinct, so one action rolls both sides' dice.
            return self.fire((unit, target), true, play);
        }
        self.state.shot = Some((unit, target));
        Ok(())
    }

    fn fire(&mut self, (unit, target): (UnitId, UnitId), duck: bool, play: &mut Play) -> Asked<()> {
        assert!(!self.book.muddle.panics, "the toy was asked to panic");
        let side = self.side(unit);
        let mut volley = Volley::new(&self.book, Some(side), duck);
        volley.dice += u16::from(self.state.bold[side.index()]);
        if self.state.bold[side.index()] {
            play.log.discovery(rule::turn, || say!("The extra die shows that {} were bold", side));
        }
        let hits = volley.run(play)?.unwrap_or(0);
        play.log.tell(rule::fire, || {
            Event::new(EventKind::Fire, say!("{} shoots {}: {} hits", unit, target, hits))
        });

        self.state.pieces[target.index()].strength = self.piece(target).strength.saturating_sub(hits);
        self.state.shot = None;
        Ok(())
    }
}

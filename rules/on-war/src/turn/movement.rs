//! The Movement step: carrying moves out, and what follows from them.

use super::attachments::Train;
use super::changes::Change;
use super::deploy::REVEAL;
use super::march::{March, Pace};
use super::{List, Referee};
use crate::book::rule;
use crate::roster::{Choice, Task};
use crate::troops::IMPASSABLE;
use linstock_core::action::{Leg, Move};
use linstock_core::log::EventKind;
use linstock_core::measure::{HAIR, signed};
use linstock_core::{Asked, Pose, Refusal, UnitId, say};

pub const STAY: &str = "stay";
pub const LEAVE: &str = "leave";

impl Referee<'_, '_> {
    pub(super) fn movement_step(&mut self) -> Asked<()> {
        let look = self.look();
        let routers: List =
            look.pieces(self.roster.active).filter(|&unit| look.troops(unit).routing).collect();
        routers.into_iter().try_for_each(|unit| self.run(unit))?;
        self.search()?;
        self.ground.begin_moves();
        self.roster.then([Task::EndMovement]);
        let look = self.look();
        if self
            .armies
            .of(self.roster.active)
            .any(|unit| look.able(unit).is_ok() || look.roster[unit].is_hidden())
        {
            self.roster.then([Task::Decide(Choice::Move)]);
        }
        Ok(())
    }

    pub(super) fn give_order(&mut self, order: &str, units: &[UnitId]) -> Asked<()> {
        let obey = match order {
            STAY => Referee::stay,
            LEAVE => Referee::depart,
            REVEAL => Referee::declare,
            _ => {
                return Err(
                    Refusal::malformed("In the Movement step the orders are stay, leave and reveal").into()
                );
            }
        };
        if units.is_empty() {
            return Err(Refusal::malformed("An order needs a unit").into());
        }
        units.iter().try_for_each(|&unit| obey(self, unit))?;
        self.search_from(units.iter().copied())
    }

    /// Every change comes first, then the marches in order. Those after a discovery are not made.
    pub(super) fn make_moves(&mut self, moves: &[Move]) -> Asked<()> {
        let group: List = moves.iter().map(|one| one.unit).collect();
        let repeats = (0..group.len()).any(|nth| group[..nth].contains(&group[nth]));
        if moves.is_empty() || repeats || moves.iter().any(|one| one.legs.is_empty()) {
            return Err(
                Refusal::malformed("A move needs one or more different units, each with a leg").into()
            );
        }
        let mut marches = Vec::with_capacity(moves.len());
        for &Move { unit, ref legs } in moves {
            self.look().may_move(unit)?;
            let mut legs = &legs[..];
            while let [Leg::Change { to }, rest @ ..] = legs {
                match Change::named(to)? {
                    Change::Form(asking) => self.form(unit, asking)?,
                    Change::Post(post) => self.post(unit, post)?,
                }
                legs = rest;
            }
            marches.extend((!legs.is_empty()).then_some((unit, legs)));
        }
        self.march_together(&marches, &group, Pace::March)
    }

    /// `group` is every piece that has orders of its own.
    pub(super) fn march_together(
        &mut self,
        marches: &[(UnitId, &[Leg])],
        group: &[UnitId],
        pace: Pace,
    ) -> Asked<()> {
        let trains: Vec<Train> = marches.iter().map(|&(unit, _)| self.pick_up(unit, group)).collect();
        let (mut made, mut found) = (Vec::with_capacity(marches.len()), None);
        for &(unit, legs) in marches {
            let (route, mut march) = self.look().attempt(unit, legs, pace)?;
            let (mut path, shape) = (route.path(usize::MAX), self.look().shape(unit));
            match self.look().uncovers(unit, &path)? {
                Some(discovery) => {
                    path = self.ground.halt(unit, discovery.path, shape, IMPASSABLE);
                    self.cut_short(unit, &path, &mut march);
                    found = Some((unit, discovery.found));
                }
                None => self.ground.place(unit, route.end(), shape),
            }
            self.arrive(unit, path, &march, pace);
            made.push(march);
            if found.is_some() {
                break;
            }
        }
        let mut stirred = List::from_slice(group);
        for (nth, mut train) in trains.into_iter().enumerate() {
            stirred.extend(train.pieces.iter().map(|piece| piece.0));
            if let Some(march) = made.get(nth).filter(|_| pace == Pace::March) {
                self.keep_up(&mut train, march);
            }
            self.set_down(train);
        }
        if let Some((finder, found)) = &found {
            self.discover(*finder, found);
        } else {
            marches.iter().try_for_each(|&(unit, _)| self.look().keeps_leash(unit))?;
        }
        for &(commander, _) in made.iter().flat_map(|march| &march.overrun) {
            self.overrun(commander)?;
        }
        stirred.extend(group.iter().flat_map(|&unit| self.look().company(unit)).collect::<List>());
        self.search_from(stirred)
    }

    fn cut_short(&mut self, unit: UnitId, path: &[Pose], march: &mut March) {
        self.roster[unit].now.halted = true;
        if let [first, .., last] = path {
            let gone: f64 = path.windows(2).map(|pair| pair[0].at().distance(pair[1].at())).sum();
            march.cost *= (gone / march.inches.max(HAIR)).min(1.0);
            (march.inches, march.turned) = (gone, signed(last.facing() - first.facing()));
        } else if self.ground.measures() {
            (march.inches, march.cost, march.turned) = (0.0, 0.0, 0.0);
        }
        march.doubled &= self.roster[unit].now.spent + march.cost > self.look().allowance(unit).0 + HAIR;
        let gone = march.inches;
        march.overrun.retain(|met| met.1 <= gone);
    }

    /// Writes a move into the roster and the log.
    fn arrive(&mut self, unit: UnitId, path: Vec<Pose>, march: &March, pace: Pace) {
        let ((allowance, speed), now) = (self.look().allowance(unit), &mut self.roster[unit].now);
        let March { inches, cost, doubled, .. } = *march;
        if pace == Pace::March {
            now.moved |= !(now.rallied && inches == 0.0);
            (now.spent, now.checked, now.doubled) = (now.spent + cost, now.checked || march.checked, doubled);
            self.play.log.note(speed, || say!("Its move this turn is {}", allowance));
        }
        for kind in march.slowed_by.iter() {
            self.play.log.note(rule::terrain_going, || {
                say!("Slowed by the {}: the move costs {}", kind.words(), cost)
            });
        }
        if doubled {
            self.play.log.cite(rule::column_double);
        }
        let (rule, words) = match pace {
            Pace::Onward => (rule::assault_breakthrough, "{} moves on {}"),
            _ if doubled => (rule::move_double, "{} moves {} at the double"),
            _ => (rule::move_manner, "{} moves {}"),
        };
        self.tell(EventKind::Move, rule, unit, path, || match inches > 0.0 {
            true => say!(words, unit, inches),
            false => say!("{} turns {}°", unit, signed(march.turned).abs().round() as i32),
        });
        if !self.ground.measures() {
            self.roster[unit].with = None;
        }
    }

    /// Charges a unit's company for the move, and drops those that have not enough of their own left.
    fn keep_up(&mut self, train: &mut Train, march: &March) {
        for (piece, from) in std::mem::take(&mut train.pieces) {
            let (look, host) = (self.look(), self.roster[train.host].now);
            let (own, class) = (look.allowance(piece).0, look.troops(piece).class);
            let most = if class.is_guns() { own } else { own.max(march.allowance) };
            if !look.is_leashed(piece) && look.roster[piece].now.spent + march.cost > most + HAIR {
                self.leave_behind(piece, from);
                continue;
            }
            if class.is_commander() {
                self.play.log.cite(rule::form_commanders);
            }
            let now = &mut self.roster[piece].now;
            (now.spent, now.moved) = (now.spent + march.cost, now.moved || host.moved);
            now.doubled |= host.doubled && !class.is_commander();
            train.pieces.push((piece, from));
        }
    }

    pub(super) fn end_movement(&mut self) -> Asked<()> {
        let look = self.look();
        let idle = |&unit: &UnitId| !look.roster[unit].now.moved && look.able(unit).is_ok();
        let idle: List = look.units(self.roster.active).filter(idle).collect();
        for unit in self.ground.moved(&idle)? {
            self.roster[unit].now.moved = true;
        }
        self.close_up()?;
        if !self.ground.measures() {
            self.ask_after_commanders()?;
        }
        self.search()
    }
}

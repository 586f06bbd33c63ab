//! What a charged unit does about it.

use super::march::{Gait, Limit, March, length};
use super::movement::with_dps;
use super::{Look, Referee};
use crate::book::rule;
use crate::cover::COVERT;
use crate::order::Order;
use crate::procedures::charge::Reaction;
use crate::tasks::{Charge, Choice, Task};
use linstock_core::action::Leg;
use linstock_core::form::Form;
use linstock_core::ground::{FireArc, Miss};
use linstock_core::measure::signed;
use linstock_core::route::{Step, Waypoint};
use linstock_core::text::counted;
use linstock_core::{Asked, Inches, UnitId, say};

impl Look<'_> {
    /// What the target could do under any order.
    fn reactions_possible(&self, charge: &Charge) -> Vec<Reaction> {
        let (target, charger, now) =
            (self.bare(charge.target), self.bare(charge.attacker), self.roster[charge.target].now);
        let open = |&reaction: &Reaction| {
            target.may_react(self.book(), reaction, &charger, charge.flank, charge.cover).is_ok()
                && match reaction {
                    Reaction::Fire => charge.in_arc,
                    Reaction::Pour => charge.in_arc && !self.lately(charge.target).ambush,
                    Reaction::Counter => charge.in_front && !now.charged && !self.falters(charge.target),
                    _ => true,
                }
        };
        if self.able(charge.target).is_ok() {
            Reaction::ALL.into_iter().filter(open).collect()
        } else {
            vec![Reaction::Stand]
        }
    }

    /// What it may do under its own.
    pub fn reactions(&self, charge: &Charge) -> Vec<Reaction> {
        let bold = self.bare(charge.target).is_mounted()
            || matches!(self.order_of(charge.target), None | Some(Order::Assault(_) | Order::Engage));
        self.reactions_possible(charge)
            .into_iter()
            .filter(|&reaction| bold || reaction != Reaction::Counter)
            .collect()
    }

    pub(super) fn reaction_form(&self, charge: &Charge) -> Form {
        let title = say!(
            if charge.flank {
                "{} charges {} in flank or rear. What does it do?"
            } else {
                "{} charges {}. What does it do?"
            },
            charge.attacker,
            charge.target
        );
        self.question(
            title,
            rule::charge_react,
            self.reactions(charge).into_iter().map(|reaction| (reaction.word(), reaction.label())),
        )
    }

    /// Fills in how the target stands to the charge.
    pub fn sized_up(&self, charge: Charge) -> Asked<Charge> {
        let (Charge { attacker, target, .. }, measures) = (charge, self.ground.measures());
        let touches = |point: &Waypoint| matches!(point.step, Step::Contact { .. });
        Ok(Charge {
            cover: self.cover_from(target, attacker)?,
            in_arc: if measures {
                self.line(target, attacker).is_ok()
            } else {
                self.may_shoot(target).is_ok()
            },
            in_front: !measures
                || (self.bare(target).is_formed()
                    && self.line_at(target, attacker, None)?.waypoints.iter().any(touches)),
            ..charge
        })
    }

    /// What the ground does to riders who make straight away from an enemy, with so many inches in hand.
    fn ride_from(&self, unit: UnitId, enemy: UnitId, inches: Inches) -> Asked<March> {
        let pose = self.ground.pose(unit);
        let away = (pose.at() - self.ground.pose(enemy).at()).bearing();
        let legs = [Leg::Go { inches, bearing: signed(away - pose.facing()) }];
        let errand = || say!("{} rides straight away from {}", unit, enemy);
        let route = self.ground.way(unit, &errand, inches, &|| self.survey(unit, &legs))?;
        self.price(unit, &route, Gait::Charge, Limit::of(inches))
    }

    /// Whether cavalry who have ridden half a move are safe, and need go no farther.
    fn is_sheltered(&self, unit: UnitId, charger: UnitId) -> Asked<bool> {
        let (troops, book) = (self.bare(charger), self.book());
        if !self.ground.near(charger, troops.spread(book)[2] + troops.charge_bonus(book), &[unit])?.is_empty()
        {
            return Ok(false);
        }
        let formed: Vec<UnitId> =
            self.units(troops.side.enemy()).filter(|&friend| self.bare(friend).is_formed()).collect();
        Ok(self.ground.standing_in(unit)?.iter().any(|patch| COVERT.has(patch.kind))
            || matches!(
                self.ground.shot(charger, unit, &self.aim(f64::INFINITY, FireArc::AllRound, &formed))?,
                Err(Miss::Blocked(_) | Miss::NoLine)
            ))
    }
}

impl Referee<'_, '_> {
    /// The owner is asked whenever any order would give him a choice, so that the asking tells the enemy nothing.
    pub(super) fn meet(&mut self, charge: Charge) -> Asked<()> {
        let charge = self.look().sized_up(charge)?;
        match self.look().reactions_possible(&charge)[..] {
            [only] => self.react(charge, only.word()),
            _ => {
                self.roster.then([Task::Decide(Choice::React(charge))]);
                Ok(())
            }
        }
    }

    pub(super) fn react(&mut self, mut charge: Charge, will: &str) -> Asked<()> {
        let (Charge { attacker, target: unit, .. }, book) = (charge, self.book());
        let (reaction, troops) = (Reaction::named(will).unwrap_or(Reaction::Stand), self.look().bare(unit));
        self.play.log.cite(rule::charge_react);
        match (reaction, reaction.manner()) {
            (_, Some(manner)) => {
                let shot = self.look().line(unit, attacker)?;
                self.fire(unit, &shot, manner)?;
            }
            (Reaction::Rise, _) => {
                let up = troops.rises(book, self.play)?;
                self.roster[unit].prone = !up;
                self.tell_test(rule::charge_react, || {
                    say!(if up { "{} gets to its feet" } else { "{} is caught lying down" }, unit)
                });
            }
            (Reaction::Counter, _) => {
                let (route, stride) =
                    (self.look().line_at(unit, attacker, None)?, troops.stride(book, 1, self.play)?);
                let limit = Limit { cost: stride.inches, inches: length(&route) - book.move_manoeuvre.berth };
                if troops.is_mounted() {
                    self.play.log.cite(rule::charge_counter);
                }
                self.travel(unit, &route, (Gait::Charge, limit), &stride, rule::charge_react, |inches| {
                    say!("{} counter-charges {}", unit, inches)
                })?;
                (self.roster[unit].now.charged, self.roster[unit].now.moved, charge.met) = (true, true, true);
            }
            (Reaction::Evade, _) => {
                self.evade(unit, attacker)?;
                charge.evaded = true;
            }
            _ => {}
        }
        self.roster.then([Task::Close(charge)]);
        Ok(())
    }

    /// A full move away from an enemy, still facing as it was.
    pub(super) fn evade(&mut self, unit: UnitId, from: UnitId) -> Asked<()> {
        let (book, was) = (self.book(), self.look().bare(unit));
        let troops = was.evading(&self.look().bare(from));
        let rides = troops.formation != was.formation;
        let mut dps = if rides { book.evade_cavalry.dps } else { book.charge_react.evade };
        if rides {
            self.play
                .log
                .note(rule::evade_cavalry, || say!("Mounting in haste gives {}", counted(dps, "DP")));
            self.force_form(unit, troops.formation);
        }
        let (mut path, mut inches) = (Vec::new(), 0.0);
        for dice in if rides { &[1, 1][..] } else { &[2] } {
            if inches > 0.0 && self.look().is_sheltered(unit, from)? {
                break;
            }
            let stride = troops.stride(book, *dice, self.play)?;
            let ride =
                if rides { self.look().ride_from(unit, from, stride.inches)? } else { March::default() };
            // Whatever bars the way is ridden round, so only the ground's own cost comes off.
            let run = (stride.inches - (ride.cost - ride.inches)).max(0.0);
            let tolls = self.tolls(&troops, &ride, &stride).saturating_add(self.ditch(&ride));
            dps = dps.saturating_add(tolls);
            path.extend(self.get_away(unit, from, run, false)?.path);
            inches += run;
        }
        self.disrupt(unit, dps);
        let (taken, now) = (self.roster[unit].dps - was.dps, &mut self.roster[unit].now);
        (now.halves, now.moved, now.marched, now.hauled) = (2, true, true, now.hauled || was.is_limbered());
        path.dedup();
        let words = if rides { "{} mounts and rides {} away" } else { "{} evades {}" };
        self.tell_move(rule::charge_react, unit, path, || with_dps(say!(words, unit, inches), taken));
        self.bring_along(unit);
        Ok(())
    }
}

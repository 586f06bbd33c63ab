//! The Moves phase: a move is declared, diced for, and made as far as the dice allow.

use super::changes::Change;
use super::march::{Allowance, Gait, Limit, March};
use super::{Look, Referee};
use crate::book::rule;
use crate::cover::IMPASSABLE;
use crate::procedures::pace::Stride;
use crate::roster::Whereabouts;
use crate::troops::Troops;
use linstock_core::action::{Leg, Move};
use linstock_core::measure::HAIR;
use linstock_core::route::Route;
use linstock_core::text::counted;
use linstock_core::{Asked, Halt, Inches, Pose, Refusal, RuleId, Side, Text, UnitId, refuse, say};

const SHORT_OF: Inches = 0.01;

const MOST_LEGS: usize = 200;

/// A move that is legal, and waits for its dice.
pub struct Declared {
    pub route: Route,
    pub march: March,
    pub allowance: Allowance,
}

/// The distance along a path, leaving out its turns.
fn marched(path: &[Pose]) -> Inches {
    path.windows(2)
        .filter(|pair| pair[0].facing() == pair[1].facing())
        .map(|pair| pair[0].at().distance(pair[1].at()))
        .sum()
}

/// Refuses what is no list of moves at all.
pub fn check_sense(moves: &[Move]) -> Result<(), Refusal> {
    let mut units: Vec<UnitId> = moves.iter().map(|one| one.unit).collect();
    units.sort_unstable();
    let sane = |one: &Move| (1..=MOST_LEGS).contains(&one.legs.len()) && one.legs.iter().all(Leg::is_sane);
    match !moves.is_empty() && units.windows(2).all(|pair| pair[0] != pair[1]) && moves.iter().all(sane) {
        true => Ok(()),
        false => Err(Refusal::malformed(
            "A move needs one or more different units, each with 1 to 200 legs of up to 1,200 inches and 360 degrees",
        )),
    }
}

/// A unit's legs as the changes that come first, its march, and the changes that follow.
pub fn parts(legs: &[Leg]) -> [&[Leg]; 3] {
    let changes = |leg: &&Leg| matches!(leg, Leg::Change { .. });
    let (before, rest) = legs.split_at(legs.iter().take_while(changes).count());
    let (march, after) = rest.split_at(rest.len() - rest.iter().rev().take_while(changes).count());
    [before, march, after]
}

impl Look<'_> {
    pub fn survey(&self, unit: UnitId, legs: &[Leg]) -> Asked<Route> {
        let shape = self.shape(unit);
        self.ground.survey(unit, legs, &mut |_| shape)
    }

    /// The same, for legs that are to be an ordinary march.
    pub fn survey_march(&self, unit: UnitId, legs: &[Leg]) -> Asked<Route> {
        self.may_march(unit)?;
        for leg in legs {
            match leg {
                Leg::Change { .. } => {
                    return refuse!(
                        rule::move_manoeuvre,
                        "{} can change formation only before or after it marches",
                        unit
                    );
                }
                Leg::Charge { .. } => {
                    return refuse!(
                        rule::turn_sequence,
                        "Charges are made in the Charges phase, before the other moves"
                    );
                }
                _ => {}
            }
        }
        self.survey(unit, legs)
    }

    /// Prices a march as if the dice were at their best, and holds it to the brigade's order.
    pub fn weigh(&self, unit: UnitId, route: &Route, spare: u8) -> Asked<(March, Allowance)> {
        let mut allowance = self.allowance(unit, route, spare)?;
        let mut march = self.price(unit, route, Gait::March, Limit::of(allowance.most))?;
        if march.cut.is_none() {
            march.cut = self.disobeys(unit, route, march.inches)?;
        }
        // No more dice are rolled than could be needed.
        let least = self.bare(unit).spread(self.book())[0];
        allowance.dice =
            allowance.dice.min(if march.cost == 0.0 { 0 } else { 1 + u8::from(march.cost > least + HAIR) });
        Ok((march, allowance))
    }

    pub fn declare(&self, unit: UnitId, legs: &[Leg], spare: u8) -> Asked<Declared> {
        let route = self.survey_march(unit, legs)?;
        let (mut march, allowance) = self.weigh(unit, &route, spare)?;
        // At a real table a move that is too long is measured out as far as it goes.
        if let Some(cut) = march.cut.take().filter(|cut| self.ground.measures() || cut.gone == 0.0) {
            return Err(cut.why.into());
        }
        self.ground
            .room(unit, route.end(), self.shape(unit), IMPASSABLE)
            .map_err(|crowded| self.crowded(unit, crowded))?;
        Ok(Declared { route, march, allowance })
    }
}

impl Referee<'_, '_> {
    pub(super) fn reinforce(&mut self, side: Side) {
        let armies = self.armies;
        for unit in armies.scenario.due(side, self.roster.turn) {
            if self.roster[unit].whereabouts == Whereabouts::Awaited
                && self.ground.arrive(unit, self.look().shape(unit), IMPASSABLE)
            {
                (self.roster[unit].whereabouts, self.roster[unit].private.anchor) =
                    (Whereabouts::Present, self.ground.pose(unit));
                let chief = armies
                    .commands_of(side)
                    .next()
                    .is_some_and(|first| self.roster[first].leader == Some(unit));
                if chief {
                    self.roster.chiefs[side.index()] = Some(unit);
                }
                self.play.log.effect(rule::turn_sequence, || {
                    say!(if chief { "{} arrives, and takes command" } else { "{} arrives" }, unit)
                });
            }
        }
    }

    pub(super) fn make_moves(&mut self, moves: &[Move]) -> Asked<()> {
        check_sense(moves)?;
        if let Some(brigade) = moves.iter().find_map(|one| {
            self.look().marching_tactically(one.unit).filter(|_| !parts(&one.legs)[1].is_empty())
        }) {
            return self.march_tactically(brigade, moves);
        }
        for Move { unit, legs } in moves {
            match self.make_move(*unit, legs) {
                Err(Halt::Refused(why)) if self.rehearsed => {
                    // The reason may name an order, so it is for the owner alone.
                    let mut text = why.why;
                    text.pattern.to_mut().push_str(", so it waits");
                    self.confide(self.armies.side(*unit), why.rule.unwrap_or(rule::move_dice), || text);
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    pub fn make_move(&mut self, unit: UnitId, legs: &[Leg]) -> Asked<()> {
        let [before, march, after] = parts(legs);
        before.iter().try_for_each(|leg| self.change(unit, Change::of(leg)?))?;
        if !march.is_empty() {
            self.look().may_march(unit)?;
            self.show_itself(unit);
            let declared = self.look().declare(unit, march, after.len().min(2) as u8)?;
            self.march(unit, &declared)?;
        }
        after.iter().try_for_each(|leg| self.change(unit, Change::of(leg)?))
    }

    pub(super) fn march(
        &mut self,
        unit: UnitId,
        Declared { route, march, allowance }: &Declared,
    ) -> Asked<()> {
        let (troops, closes) = (self.look().bare(unit), self.look().closes(unit, route));
        let stride = troops.stride(self.book(), allowance.dice, self.play)?;
        let limit = Limit::of(if allowance.dice == 0 { allowance.most } else { stride.inches });
        let (rule, wanted) =
            (if troops.arm.is_general() { rule::cmd_generals } else { rule::move_dice }, march.inches);
        let wheels = !troops.moves_freely() && route.end().facing() != route.start.facing();
        let verb = if wheels { "turns and moves" } else { "moves" };
        let only_about = march.cost == 0.0 && allowance.halves == 1;
        let piece = &mut self.roster[unit];
        piece.now.halves = (piece.now.halves + allowance.halves + allowance.dice).min(2);
        (piece.now.moved, piece.now.marched) = (true, !only_about);
        piece.now.hauled |= troops.is_limbered();
        piece.private.closed |= closes;
        self.travel(unit, route, (Gait::March, limit), &stride, rule, |inches| match inches {
            _ if wanted == 0.0 => say!("{} turns", unit),
            _ if inches < wanted - 0.1 => say!("{} {} {} of the {} meant", unit, verb, inches, wanted),
            _ => say!("{} {} {}", unit, verb, inches),
        })?;
        if troops.arm.is_general() { self.attach(unit) } else { Ok(()) }
    }

    /// Takes a unit as far along a route as it can go, with all that comes of its dice and of the ground.
    pub(super) fn travel(
        &mut self,
        unit: UnitId,
        route: &Route,
        (gait, mut limit): (Gait, Limit),
        stride: &Stride,
        rule: RuleId,
        told: impl FnOnce(Inches) -> Text,
    ) -> Asked<March> {
        let (book, troops, shape) = (self.book(), self.look().bare(unit), self.look().shape(unit));
        let mut march = self.look().price(unit, route, gait, limit)?;
        if march.blocked.is_some() {
            limit.inches = march.inches - book.move_manoeuvre.berth;
            march = self.look().price(unit, route, gait, limit)?;
        }
        let (mut path, mut found) = (march.path(route, shape.outline()), None);
        if march.contacts.is_empty() {
            let meant = path.last().copied();
            if let Some(discovery) = self.look().uncovers(unit, &path)? {
                (path, found) = (discovery.path, Some(discovery.found));
            }
            path = self.ground.halt(unit, path, shape, IMPASSABLE);
            if self.ground.measures() && path.last().copied() != meant {
                // It pays nothing for a friend or a fence that it only comes up against.
                let inches = (marched(&path) - SHORT_OF).max(0.0);
                march = self.look().price(unit, route, gait, Limit { inches, ..limit })?;
            }
        } else {
            self.ground.place(unit, route.end(), shape);
        }
        let mut dps = self.tolls(&troops, &march, stride);
        if gait == Gait::Charge {
            self.roster[unit].now.ditch = self.roster[unit].now.ditch.max(march.ditch);
        } else {
            dps = dps.saturating_add(self.ditch(&march));
        }
        for &friend in &march.passed {
            let (rule, each) = match self.look().bare(friend).is_unlimbered() {
                true => (rule::base_limber, book.base_limber.dps),
                false => (rule::move_manoeuvre, book.move_manoeuvre.passing),
            };
            self.play
                .log
                .note(rule, || say!("It passes through {}: {} for each", friend, counted(each, "DP")));
            self.disrupt(friend, each);
            dps = dps.saturating_add(each);
        }
        self.disrupt(unit, dps);
        let taken = self.roster[unit].dps - troops.dps;
        self.tell_move(rule, unit, path, || with_dps(told(march.inches), taken));
        self.discover(unit, found.as_deref().unwrap_or_default());
        self.overrun(unit, &march.met)?;
        self.bring_along(unit);
        Ok(march)
    }

    /// Notes the ground that a move went over, and gives the DPs from that and from its dice.
    pub(super) fn tolls(&mut self, troops: &Troops, march: &March, stride: &Stride) -> u8 {
        let book = self.book();
        let dps = stride.dps(book, troops, march.going, self.play.log);
        for kind in march.crossed.iter() {
            self.play.log.note(rule::ground_move, || {
                say!("It crosses the {}, which costs {}", kind.words(), book.ground_move.obstacle)
            });
        }
        if march.going.rough {
            self.play.log.note(rule::ground_move, || say!("It goes through woods or rough ground"));
        }
        dps.saturating_add(march.tolls)
    }

    /// The same for any works that it crossed.
    pub(super) fn ditch(&mut self, march: &March) -> u8 {
        if march.ditch > 0 {
            self.play.log.note(rule::works_redoubt, || {
                say!("Crossing the works gives {}", counted(march.ditch, "DP"))
            });
        }
        march.ditch
    }
}

/// Adds to a sentence the DPs that were taken, if any.
pub fn with_dps(mut text: Text, dps: u8) -> Text {
    if dps > 0 {
        text.pattern.to_mut().push_str(", and takes {}");
        text.args.push(counted(dps, "DP").into());
    }
    text
}

//! Ordered moves: who may make one, and making it with the ground's dice.

use super::march::{Change, March, Rush};
use super::{Look, Referee, allowed};
use crate::book::rule;
use crate::roster::Task;
use crate::troops::{Arm, Troops};
use linstock_core::action::{Leg, Move};
use linstock_core::ground::Crowded;
use linstock_core::log::EventKind;
use linstock_core::measure::HAIR;
use linstock_core::route::Route;
use linstock_core::{Asked, Inches, Pose, Refusal, Text, UnitId, Units, refuse, say};
use linstock_field::Rect;

/// Less than this is not worth offering as the rest of a move.
const LEAST: Inches = 0.1;
const MOST_LEGS: usize = 64;

fn is_charge(legs: &[Leg]) -> bool {
    legs.iter().any(|leg| leg.target().is_some())
}

fn well_formed(moves: &[Move]) -> Result<(), Refusal> {
    let sound = |(nth, one): (usize, &Move)| {
        (1..=MOST_LEGS).contains(&one.legs.len())
            && one.legs.iter().all(Leg::is_sane)
            && moves[..nth].iter().all(|earlier| earlier.unit != one.unit)
    };
    if moves.is_empty() || !moves.iter().enumerate().all(sound) {
        return Err(Refusal::malformed(
            "Give one move to each of one or more units, with 1 to 64 legs that fit a table",
        ));
    }
    Ok(())
}

impl Look<'_> {
    pub fn inches_left(self, unit: UnitId) -> Inches {
        (self.troops(unit).pace(self.book).0 - self.roster[unit].now.spent).max(0.0)
    }

    pub fn may_move(self, unit: UnitId) -> Result<(), Refusal> {
        self.may_act(unit)?;
        let (piece, troops) = (&self.roster[unit], self.troops(unit));
        // Guns that have been run up by hand still have the inches to limber.
        let limbers = troops.arm == Arm::Section
            && piece.now.spent + self.book.move_rates.limber <= self.book.move_rates.limbered;
        match () {
            _ if piece.now.fired && !troops.is_marksman() => {
                refuse!(rule::turn_one_action, "{} has fired, and cannot also move", unit)
            }
            _ if troops.red.is_some() && !piece.rallied => {
                refuse!(rule::rally_halted, "{} has a red marker, and cannot move", unit)
            }
            _ if troops.is_regiment() && self.party(unit).officer_count() == 0 => {
                refuse!(rule::command_leaderless, "{} has no officer to order it to move", unit)
            }
            _ if piece.now.halted || (piece.now.moved && self.inches_left(unit) < LEAST && !limbers) => {
                refuse!(rule::turn_one_action, "{} has made its move", unit)
            }
            _ => Ok(()),
        }
    }

    pub fn survey(self, unit: UnitId, legs: &[Leg]) -> Asked<Route> {
        let mut troops = *self.troops(unit);
        self.ground.survey(unit, legs, &mut |word| {
            troops = Change::named(word).and_then(|change| change.of(&troops)).unwrap_or(troops);
            troops.shape(self.book)
        })
    }

    /// A move that is legal if the dice are kind, as it would then go. It may be aimed at the ground that
    /// any of `leaving` stands on.
    pub fn attempt(
        self,
        unit: UnitId,
        legs: &[Leg],
        leaving: &dyn Fn(UnitId) -> bool,
    ) -> Asked<(Route, March)> {
        self.may_move(unit)?;
        let route = self.survey(unit, legs)?;
        let march = self.march_by_luck(unit, &route, None, true);
        // At a real table a move that is too long is measured out as far as it goes.
        if let Some((why, _)) = march.stop.as_ref().filter(|_| self.ground.measures() || march.inches == 0.0)
        {
            return Err(why.clone().into());
        }
        let (troops, end) = (&march.troops, route.end());
        match self.ground.room(unit, end, troops.shape(self.book), troops.barred(self.book)) {
            Err(Crowded::By(other))
                if leaving(other) || (march.overrun.contains(&other) && self.troops(other).abandoned) => {}
            room => room.map_err(|crowded| Refusal::new(rule::move_terrain, crowded.why(unit)))?,
        }
        if !march.changes.is_empty() {
            self.keeps_off(unit, end, troops)?;
        }
        Ok((route, march))
    }

    /// The enemy's abandoned guns that a march takes. A person's account of a route does not name them.
    fn guns_reached(self, unit: UnitId, march: &March) -> Asked<Units> {
        if self.ground.measures() || !march.troops.is_regiment() {
            return Ok(march.overrun.iter().copied().filter(|&other| self.troops(other).abandoned).collect());
        }
        let guns = self.those(march.troops.side.enemy(), |troops| troops.abandoned);
        self.ground.near(unit, self.book.move_terrain.berth, &guns)
    }

    /// A route says nothing of how near a new formation reaches.
    fn keeps_off(self, unit: UnitId, to: Pose, troops: &Troops) -> Result<(), Refusal> {
        let footprint =
            |unit| Rect::new(self.ground.pose(unit), self.troops(unit).shape(self.book).outline());
        let (after, berth) = (Rect::new(to, troops.shape(self.book).outline()), self.book.move_terrain.berth);
        let crowds = |&enemy: &UnitId| {
            let theirs = footprint(enemy);
            after
                .gap_within(&theirs, berth)
                .is_some_and(|gap| gap < berth.min(footprint(unit).gap(&theirs)) - 5.0 * HAIR)
        };
        match self.enemies(unit).into_iter().filter(|_| self.ground.measures()).find(crowds) {
            Some(enemy) => {
                refuse!(rule::move_terrain, "That would bring {} within {} of {}", unit, berth, enemy)
            }
            None => Ok(()),
        }
    }
}

impl Referee<'_, '_> {
    pub(super) fn order_moves(&mut self, moves: &[Move]) -> Asked<()> {
        well_formed(moves)?;
        if let [Move { unit, legs }] = moves {
            if is_charge(legs) {
                self.meanwhile([]);
                return self.declare_charge(*unit, legs);
            }
            let (route, _) = self.look().attempt(*unit, legs, &|_| false)?;
            return self.make_move(*unit, &route);
        }
        let look = self.look();
        for Move { unit, legs } in moves {
            match () {
                // A person is asked about each route once, when its turn comes.
                _ if !look.ground.measures() => look.may_move(*unit)?,
                _ if is_charge(legs) => drop(look.attempt_charge(*unit, legs)?),
                _ => drop(look.attempt(*unit, legs, &|other| moves.iter().any(|one| one.unit == other))?),
            }
        }
        // A leader with a move of his own is not to be carried off before he makes it.
        for one in moves.iter().filter(|one| self.armies.profile(one.unit).start.arm == Arm::Leader) {
            self.part(one.unit);
        }
        self.meanwhile(moves.iter().cloned().map(Task::March));
        Ok(())
    }

    /// The dice of those who went before may have left friends where it meant to stop.
    pub(super) fn move_in_turn(&mut self, Move { unit, legs }: &Move) -> Asked<()> {
        let (look, unit) = (self.look(), *unit);
        let why = if is_charge(legs) {
            match allowed(look.attempt_charge(unit, legs))? {
                Ok(_) => return self.declare_charge(unit, legs),
                Err(why) => why,
            }
        } else {
            let marches = legs.iter().any(|leg| matches!(leg, Leg::Go { .. }));
            match allowed(look.attempt(unit, legs, &|_| marches))? {
                Ok((route, _)) => return self.make_move(unit, &route),
                Err(why) => why,
            }
        };
        self.play.log.note(why.rule.unwrap_or(rule::turn_sequence), || why.why);
        self.play.log.effect(rule::turn_sequence, || say!("{} can no longer do as it was ordered", unit));
        if self.roster[unit].is_present() && self.roster[unit].troops.arm == Arm::Leader {
            self.attach(unit)
        } else {
            Ok(())
        }
    }

    fn make_move(&mut self, unit: UnitId, route: &Route) -> Asked<()> {
        let march = self.roll_march(unit, route, None)?;
        self.finish_move(unit, route, &march)
    }

    pub(super) fn roll_march(&mut self, unit: UnitId, route: &Route, rush: Option<Rush>) -> Asked<March> {
        let look = Look { armies: self.armies, book: self.book, roster: self.roster, ground: self.ground };
        look.march(unit, route, rush, &mut |hazard| hazard.roll(look.book, look.armies.side(unit), self.play))
    }

    /// Sets the unit down where a march left it, and tells of it.
    pub fn finish_move(&mut self, unit: UnitId, route: &Route, march: &March) -> Asked<()> {
        let rule = self.roster[unit].troops.pace(self.book).1;
        let rule = if march.troops.red.is_some() { rule::result_detail } else { rule };
        self.play.log.cite(rule::turn_one_action);
        self.advance(unit, route, march, rule, |inches, short| deeds(unit, march, inches, short))?;
        self.roster[unit].now.halted |= march.stop.is_some();
        Ok(())
    }

    /// True if it got to the end of the march. `words` is given the inches covered, and whether that fell short.
    pub(super) fn advance(
        &mut self,
        unit: UnitId,
        route: &Route,
        march: &March,
        rule: linstock_core::RuleId,
        words: impl FnOnce(Inches, bool) -> Text,
    ) -> Asked<bool> {
        let (troops, planned) = (march.troops, march.path(route));
        let taken = self.look().guns_reached(unit, march)?;
        taken.iter().for_each(|&guns| self.ground.remove(guns));
        let (end, length) = (planned.last().copied(), length(&planned));
        let path = self.ground.halt(unit, planned, troops.shape(self.book), troops.barred(self.book));
        let arrived = !self.ground.measures() || path.last().copied() == end;
        let inches =
            if arrived { march.inches } else { (march.inches - length + self::length(&path)).max(0.0) };
        let piece = &mut self.roster[unit];
        (piece.troops, piece.now) = (troops, march.now);
        piece.now.moved = true;
        // Keeping up with it comes out of its leader's own move.
        if let Some(leader) = piece.with.filter(|_| troops.arm != Arm::Leader) {
            self.roster[leader].now.spent += inches;
        }
        self.tell_move(unit, path, rule, || words(inches, march.stop.is_some() || !arrived));
        taken.into_iter().for_each(|guns| self.capture(guns, unit));
        self.scatter_loners(unit, &march.overrun)?;
        self.keep_company(unit)?;
        Ok(arrived)
    }

    /// Before the battle, a formation is had for the asking.
    pub(super) fn arrange(&mut self, moves: &[Move]) -> Asked<()> {
        well_formed(moves)?;
        for &Move { unit, ref legs } in moves {
            let change = if let [Leg::Change { to }] = &legs[..] { Change::named(to) } else { None };
            let Some((change, troops)) =
                change.and_then(|change| Some((change, change.of(&self.roster[unit].troops)?)))
            else {
                return refuse!(
                    rule::turn_sequence,
                    "While deploying, {} can only be placed or change its formation",
                    unit
                );
            };
            let (pose, shape) = (self.ground.pose(unit), troops.shape(self.book));
            let room = self.ground.room(unit, pose, shape, troops.barred(self.book));
            room.map_err(|crowded| Refusal::new(rule::move_terrain, crowded.why(unit)))?;
            self.ground.place(unit, pose, shape);
            self.roster[unit].troops = troops;
            self.tell(EventKind::Move, rule::force_build, || say!("{} {}", unit, change.words()));
        }
        Ok(())
    }
}

fn length(path: &[Pose]) -> Inches {
    path.windows(2).map(|pair| pair[0].at().distance(pair[1].at())).sum()
}

/// "20th Maine gets up and moves 6″".
fn deeds(unit: UnitId, march: &March, inches: Inches, short: bool) -> Text {
    let (before, after): (Vec<Change>, _) = march
        .changes
        .iter()
        .partition(|change| matches!(change, Change::Stand | Change::Column | Change::Limber));
    let motion = match () {
        _ if inches >= LEAST => Some(format!("moves {}", linstock_core::text::inches(inches))),
        _ if march.turned.abs() > 179.0 => Some("faces about".to_owned()),
        _ if march.turned != 0.0 => Some(format!(
            "turns {:.0}° to the {}",
            march.turned.abs(),
            if march.turned > 0.0 { "right" } else { "left" }
        )),
        _ => march.changes.is_empty().then(|| "hardly moves".to_owned()),
    };
    let worded = |changes: Vec<Change>| changes.into_iter().map(|change| change.words().to_owned());
    let deeds: Vec<String> = worded(before).chain(motion).chain(worded(after)).collect();
    say!(if short { "{} {}, and can get no farther" } else { "{} {}" }, unit, deeds.join(" and "))
}

//! Orders to groups, and the moves of units whose roll leaves them free.

use super::march::{Gait, March};
use super::{List, Look, Referee};
use crate::book::rule;
use crate::procedures::check::Check;
use crate::procedures::nerve;
use crate::roster::{Bidding, Mark, Order, Task};
use crate::troops::{IMPASSABLE, Status};
use linstock_core::action::{Action, Leg, Move};
use linstock_core::ground::Dressing;
use linstock_core::log::EventKind;
use linstock_core::text::{Who, counted};
use linstock_core::{Asked, Halt, Refusal, UnitId, Units, refuse, say};

pub const HOLD: &str = "hold";

/// An order as it is tried: for whom, and by whom unless they only follow the last.
pub struct Errand {
    pub bidding: Bidding,
    pub units: Vec<UnitId>,
    pub leader: Option<UnitId>,
}

impl Look<'_> {
    /// Checks that a unit has its turn still to come.
    fn may_act(&self, unit: UnitId) -> Result<(), Refusal> {
        match self.roster[unit] {
            _ if self.armies.is_commander(unit) => {
                refuse!(rule::cmd_actions, "{} rides by himself, for an OE", unit)
            }
            piece if !piece.stands() => {
                refuse!(rule::status_fleeing, "{} is fleeing, and can only try to rally", unit)
            }
            _ if self.has(unit, Mark::Acted) || self.roster.in_contact(unit) => {
                refuse!(rule::seq_activation, "{} has had its turn", unit)
            }
            _ => Ok(()),
        }
    }

    /// Checks that it would listen to an order.
    pub fn may_order(&self, unit: UnitId) -> Result<(), Refusal> {
        self.may_act(unit)?;
        match self.roster[unit] {
            _ if self.is_broken(unit) => {
                refuse!(rule::army_command, "{} is broken", self.armies.command(unit))
            }
            piece if piece.last.has(Mark::Pursued) => {
                refuse!(rule::cc_pursuit, "{} is out of hand after its pursuit", unit)
            }
            piece if piece.now.has(Mark::Attacks) => {
                refuse!(rule::event_table, "{} is bent on attacking", unit)
            }
            _ => Ok(()),
        }
    }

    pub fn is_free(&self, unit: UnitId) -> bool {
        self.has(unit, Mark::Free) && self.may_act(unit).is_ok()
    }

    /// Those of a unit's command and arm that are `eligible`.
    fn fellows(&self, unit: UnitId, eligible: impl Fn(UnitId) -> bool) -> List {
        let arm = self.troops(unit).arm();
        let fellow = |&other: &UnitId| {
            eligible(other) && self.armies.troops(other, self.roster[other].state).arm() == arm
        };
        self.armies.corps(unit).units.iter().copied().filter(fellow).collect()
    }

    /// The largest group that a unit makes with those of its command and arm that are `eligible`.
    pub fn group(&self, unit: UnitId, eligible: impl Fn(UnitId) -> bool) -> Asked<Units> {
        let (book, terms, among) = (self.book(), &self.book().cmd_group, self.fellows(unit, eligible));

        let [beside, behind] = [terms.beside, terms.behind].map(|paces| book.inches(paces));
        self.ground.group(
            unit,
            &among,
            &Dressing { angle: terms.angle, beside, behind, most: terms.most.get().into() },
        )
    }

    fn is_group(&self, units: &[UnitId]) -> Asked<bool> {
        Ok(self.group(units[0], |other| units.contains(&other))?.len() == units.len())
    }

    /// Players who order units together have seen that they stand together.
    fn may_go_together(&self, units: &[UnitId]) -> Asked<bool> {
        if self.ground.measures() {
            return self.is_group(units);
        }
        let fellows = self.fellows(units[0], |other| units.contains(&other));
        Ok(fellows.len().min(self.book().cmd_group.most.get().into()) == units.len())
    }

    /// Whether any unit might still follow the last order.
    pub fn could_be_followed(&self) -> bool {
        self.roster.order.as_ref().is_some_and(|order| {
            let group = self
                .group(order.units[0], |other| order.units.contains(&other) || self.may_order(other).is_ok());
            group.ok().is_none_or(|group| group.len() > order.units.len())
        })
    }

    /// What an action asks of its units.
    fn bidding_of(&self, action: &Action) -> Result<Bidding, Refusal> {
        let both = |one: Result<Bidding, Refusal>, other| match (one?, other?) {
            (one, other) if one == other => Ok(one),
            (Bidding::Advance, other) | (other, Bidding::Advance) => Ok(other),
            _ => refuse!(rule::cmd_orders, "One order cannot be both Charge and Manoeuvre"),
        };
        match action {
            Action::Order { order, units, target: None } if order == HOLD && !units.is_empty() => {
                Some(Ok(Bidding::Hold))
            }
            Action::Move { moves } => moves.iter().map(|one| self.bidding(&one.legs)).reduce(both),
            _ => None,
        }
        .unwrap_or_else(|| refuse!(rule::cmd_orders, "Units may be told to hold, to move or to charge"))
    }

    /// Whether these units could have been named in the last order, and so need none of their own.
    fn follows(&self, action: &Action, bidding: Bidding, units: &[UnitId]) -> Asked<bool> {
        let Some(order) = &self.roster.order else { return Ok(false) };
        let covered = match (order.bidding, bidding) {
            (Bidding::Hold, other) => other == Bidding::Hold,
            (Bidding::March, other) => other == Bidding::Advance,
            (_, Bidding::Hold) => units.iter().all(|&unit| !self.roster[unit].state.is_disordered()),
            (Bidding::Advance, other) => other != Bidding::Manoeuvre,
            (given, other) => other == given || other == Bidding::Advance,
        };
        if !covered || !self.is_group(&[&order.units, units].concat())? {
            return Ok(false);
        }
        // A march move cannot be tacked onto another order, nor another move onto a march.
        let marching = order.bidding == Bidding::March;
        for Move { unit, legs } in moves(action).iter().filter(|_| bidding == Bidding::Advance) {
            let march = self.survey(*unit, legs, if marching { Gait::March } else { Gait::Brisk })?;
            if if marching { march.cut.is_some() } else { march.is_march() } {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The commander in use; or else the units' own general, or failing him the commander-in-chief.
    pub fn giver(&self, units: &[UnitId]) -> Asked<UnitId> {
        let (general, chief) = (self.armies.corps(units[0]).general, self.chief(units[0]));
        let first = self.roster.active.or(general.filter(|&general| self.is_fresh(general))).unwrap_or(chief);
        match self.may_give(first, units) {
            Err(Halt::Refused(why)) if first != chief && self.roster.active.is_none() => {
                match self.may_give(chief, units) {
                    Err(Halt::Refused(_)) => Err(Halt::Refused(why)),
                    other => other.map(|()| chief),
                }
            }
            other => other.map(|()| first),
        }
    }

    /// Checks all of an order but the moves themselves.
    pub fn errand(&self, action: &Action) -> Asked<Errand> {
        let (bidding, units) = (self.bidding_of(action)?, action.actors());
        units.iter().try_for_each(|&unit| self.may_order(unit))?;
        if self.follows(action, bidding, &units)? {
            return Ok(Errand { bidding, units, leader: None });
        } else if !self.may_go_together(&units)? {
            let most = self.book().cmd_group.most.get();
            return refuse!(
                rule::cmd_group,
                "A group is up to {} units of one command and arm, in line or in file",
                most
            );
        }
        Ok(Errand { bidding, leader: Some(self.giver(&units)?), units })
    }

    pub fn order_check(&self, leader: UnitId, bidding: Bidding) -> Check {
        let (side, leadership) = (self.armies.side(leader), self.ratings(leader).leadership);
        nerve::order(self.book(), Who::Unit(leader), side, leadership, bidding != Bidding::Manoeuvre)
    }

    /// Prices a group's moves. If one of them is a march move, all are.
    fn marches(&self, moves: &[&Move], gait: Gait) -> Asked<(Vec<March>, bool)> {
        let price = |Move { unit, legs }: &&Move| match self.survey(*unit, legs, gait)? {
            // At a real table the order has been rolled for, and a move that is too long goes as far as it can.
            March { cut: Some(cut), .. } if self.ground.measures() || cut.gone == 0.0 => Err(cut.why.into()),
            march => Ok(march),
        };
        let marches: Vec<March> = moves.iter().map(price).collect::<Asked<_>>()?;
        match marches.iter().filter(|march| march.is_march()).count() {
            some if gait == Gait::Brisk && (1..moves.len()).contains(&some) => {
                self.marches(moves, Gait::March)
            }
            some => Ok((marches, some > 0 || gait == Gait::March)),
        }
    }
}

fn moves(action: &Action) -> &[Move] {
    if let Action::Move { moves } = action { moves } else { &[] }
}

impl Referee<'_, '_> {
    pub(super) fn give_order(&mut self, action: &Action) -> Asked<()> {
        let Errand { bidding, units, leader } = self.look().errand(action)?;
        self.check_charges(action)?;
        if let Some(leader) = leader {
            self.spend(leader)?;
            let obeyed = self.look().order_check(leader, bidding).take(
                self.book(),
                rule::cmd_actions,
                "Order",
                self.play,
            )?;
            self.tell(EventKind::Test, rule::cmd_orders, || {
                let more = if units.len() > 1 {
                    format!(" and {}", counted(units.len() as u16 - 1, "other"))
                } else {
                    String::new()
                };
                let words = if obeyed.passes() {
                    "{} gets an order through to {}{}"
                } else {
                    "{} fails to get an order through to {}{}"
                };
                say!(words, leader, units[0], more)
            });
            if !obeyed.passes() {
                return Ok(());
            }
        }
        let mut order = self.roster.order.take().unwrap_or(Order { bidding, units: Units::new() });
        let gait = match order.bidding {
            Bidding::March => Gait::March,
            Bidding::Advance if leader.is_some() => Gait::Brisk,
            _ => Gait::Walk,
        };
        if self.carry_out(action, gait)? {
            order.bidding = Bidding::March;
        } else if bidding == Bidding::Charge {
            order.bidding = bidding;
        }
        units.iter().for_each(|&unit| self.mark(unit, Mark::Controlled));
        order.units.extend(units);
        if order.units.len() > 1 {
            self.play.log.cite(rule::cmd_group);
        }
        self.roster.order = Some(order);
        Ok(())
    }

    pub(super) fn act_freely(&mut self, action: &Action) -> Asked<()> {
        let look = self.look();
        look.bidding_of(action)?;
        for unit in action.actors() {
            look.may_act(unit)?;
            if !look.is_free(unit) {
                return refuse!(rule::unc_actions, "The roll has not left {} free", unit);
            }
        }
        self.check_charges(action)?;
        self.carry_out(action, Gait::Walk).map(drop)
    }

    fn check_charges(&self, action: &Action) -> Asked<()> {
        let charges = moves(action).iter().filter_map(|one| Some((one.unit, one.legs[0].target()?)));
        charges.into_iter().try_for_each(|(unit, target)| self.look().may_charge(unit, target))
    }

    /// True if it came to a march move. Charges are made once the rest have moved.
    fn carry_out(&mut self, action: &Action, gait: Gait) -> Asked<bool> {
        action.actors().into_iter().for_each(|unit| self.mark(unit, Mark::Acted));
        if let Action::Order { units, .. } = action {
            return units.iter().try_for_each(|&unit| self.hold(unit)).map(|()| false);
        }
        let charge =
            |one: &Move| Some(Task::Charge { unit: one.unit, target: one.legs[0].target()?, checks: true });
        let movers: Vec<&Move> = moves(action).iter().filter(|one| charge(one).is_none()).collect();
        let (mut marches, marching) = self.look().marches(&movers, gait)?;
        let together = |unit| movers.iter().any(|one| one.unit == unit);
        // Those who move together pass through each other only if one overtakes another.
        let mut overtaking = Vec::new();
        for (nth, (one, march)) in movers.iter().zip(&mut marches).enumerate() {
            for &friend in march.passed.iter().filter(|&&friend| together(friend)) {
                overtaking.extend(self.ground.behind(one.unit, friend)?.then_some((nth, friend)));
            }
            march.passed.retain(|friend| !together(*friend));
        }
        for (one, march) in movers.iter().zip(&marches) {
            self.ground.place(one.unit, march.end(), self.armies.shape(one.unit, march.state));
        }
        for (one, march) in movers.iter().zip(&marches) {
            let room =
                self.ground.room(one.unit, march.end(), self.armies.shape(one.unit, march.state), IMPASSABLE);
            room.map_err(|crowded| Refusal::new(rule::move_through, crowded.why(one.unit)))?;
            self.roster[one.unit].state = march.state;
        }
        for (nth, friend) in overtaking {
            marches[nth].passed.extend(self.ground.behind(friend, movers[nth].unit)?.then_some(friend));
        }
        for (Move { unit, legs }, march) in movers.into_iter().zip(marches) {
            let state = self.roster[*unit].state;
            self.finish_move(*unit, legs, March { state, ..march }, marching)?;
        }
        self.roster.then(moves(action).iter().filter_map(charge));
        Ok(marching)
    }

    fn finish_move(&mut self, unit: UnitId, legs: &[Leg], march: March, marching: bool) -> Asked<()> {
        let change =
            legs.iter().rev().find_map(|leg| if let Leg::Change { to } = leg { Some(&**to) } else { None });
        let (rule, words) = match change {
            Some("mount") => (rule::code_dragoons, "{} mounts"),
            Some("dismount") => (rule::code_dragoons, "{} dismounts"),
            Some("limbered") => (rule::move_formations, "{} limbers"),
            Some("column") => (rule::move_formations, "{} forms column"),
            Some("skirmish") => (rule::move_formations, "{} spreads out to skirmish"),
            Some(_) if self.look().troops(unit).is_unlimbered() => (rule::move_formations, "{} unlimbers"),
            Some(_) => (rule::move_formations, "{} forms line"),
            None if marching => (rule::move_march, "{} marches"),
            None if self.look().bidding(legs)? == Bidding::Advance => (rule::move_rates, "{} advances"),
            None => (rule::move_rates, "{} manoeuvres"),
        };
        if marching {
            self.mark(unit, Mark::Marched);
        }
        let gone = march.cut.as_ref().map(|cut| cut.gone);
        self.arrive_by(unit, march, rule, || match gone {
            Some(gone) => say!("{} gets only {}", unit, gone),
            None => say!(words, unit),
        })
    }

    fn hold(&mut self, unit: UnitId) -> Asked<()> {
        let troops = self.look().troops(unit);
        if troops.state.is_disordered() {
            let recovers = nerve::recovers(self.book(), &troops, self.play)?;
            if recovers {
                self.roster[unit].state.status = Status::Sound;
            }
            let words = if recovers { "{} recovers its order" } else { "{} is still in disorder" };
            self.play.log.cite(rule::status_kinds);
            self.tell(EventKind::Test, rule::cmd_orders, || say!(words, unit));
        }
        Ok(())
    }
}

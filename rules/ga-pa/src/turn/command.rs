//! Commanders: whose turn it is, who is in command, what an OE is spent on, and what may befall them.

use super::{Gaze, List, Look, Referee};
use crate::book::rule;
use crate::procedures::check::Check;
use crate::procedures::nerve;
use crate::recipe::Ratings;
use crate::roster::{Choice, Mark, Marks, Task, Whereabouts};
use crate::troops::IMPASSABLE;
use linstock_core::action::{Action, Leg, Move};
use linstock_core::ground::{Aim, FireArc};
use linstock_core::log::{Event, EventKind};
use linstock_core::measure::HAIR;
use linstock_core::route::{Route, Step};
use linstock_core::text::Who;
use linstock_core::{Asked, Refusal, RuleId, Side, UnitId, refuse, say};
use linstock_field::planner::Cut;

/// Makes a commander the one in use.
pub const ACTIVATE: &str = "activate";
/// A general's own try at getting into command.
pub const REGAIN: &str = "regain";
/// The commander-in-chief's, for the general who is its target.
pub const RECALL: &str = "recall";
/// Spends an aide on the general who is its target.
pub const AIDE: &str = "aide";

impl Look<'_> {
    pub fn ratings(&self, leader: UnitId) -> Ratings {
        let (aide, own) = (self.book().cmd_risk.aide, self.armies.profile(leader).ratings);
        own.filter(|_| self.roster[leader].replaced == 0)
            .unwrap_or(Ratings { leadership: aide, initiative: aide })
    }

    pub fn chief(&self, of: UnitId) -> UnitId {
        self.roster.staff(self.armies.side(of)).chief
    }

    pub fn executions(&self, leader: UnitId) -> u8 {
        let staff = self.roster.staff(self.armies.side(leader));
        if staff.chief == leader { staff.executions } else { self.book().cmd_oe.each }
    }

    pub fn executions_left(&self, leader: UnitId) -> u8 {
        self.executions(leader).saturating_sub(self.roster[leader].spent)
    }

    /// Whether he has, or will have, any troops to lead.
    fn has_troops(&self, leader: UnitId) -> bool {
        let his = match leader == self.chief(leader) {
            true => &self.armies.host(self.armies.side(leader)).units,
            false => &self.armies.corps(leader).units,
        };
        his.iter().any(|&unit| !self.roster[unit].is_lost() && !self.is_broken(unit))
    }

    pub fn is_replaceable(&self, leader: UnitId) -> bool {
        self.roster[leader].is_lost()
            && self.roster.staff(self.armies.side(leader)).aides > 0
            && self.has_troops(leader)
    }

    /// Whether he has still to be used in this turn.
    pub fn is_fresh(&self, leader: UnitId) -> bool {
        self.roster[leader].is_present() && !self.has(leader, Mark::Acted) && self.has_troops(leader)
    }

    pub(super) fn has_more_to_do(&self, leader: UnitId) -> bool {
        self.roster[leader].is_present() && (self.executions_left(leader) > 0 || self.could_be_followed())
    }

    fn sees_chief(&self, leader: UnitId) -> Asked<bool> {
        let (chief, aim) =
            (self.chief(leader), Aim::new(self.visibility(), FireArc::Centre, &self.armies.sight, &[]));
        Ok(self.roster[chief].is_present() && self.ground.sees(leader, &[chief], &aim)?)
    }

    /// Once he is in use, he has been marked if he is.
    pub fn in_command(&self, leader: UnitId) -> Asked<bool> {
        let marked = leader == self.chief(leader) || self.has(leader, Mark::InCommand);
        Ok(marked || (self.roster.active != Some(leader) && self.sees_chief(leader)?))
    }

    /// Checks that he is in use, or could be.
    pub fn may_use(&self, leader: UnitId) -> Result<(), Refusal> {
        match self.roster.active {
            _ if !self.armies.is_commander(leader) => {
                refuse!(rule::unit_pieces, "{} is no commander", leader)
            }
            Some(active) if active == leader => Ok(()),
            Some(active) => refuse!(rule::seq_activation, "{} has to finish first", active),
            None if !self.has_troops(leader) => {
                refuse!(rule::seq_activation, "{} has no troops to lead", leader)
            }
            None if !self.is_fresh(leader) => refuse!(rule::seq_activation, "{} has had his turn", leader),
            None => Ok(()),
        }
    }

    pub fn may_spend(&self, leader: UnitId) -> Result<(), Refusal> {
        self.may_use(leader)?;
        if self.executions_left(leader) == 0 {
            refuse!(rule::cmd_oe, "{} has no OE left", leader)
        } else {
            Ok(())
        }
    }

    /// Checks that a commander could try an order on these units.
    pub fn may_give(&self, leader: UnitId, units: &[UnitId]) -> Asked<()> {
        self.may_spend(leader)?;
        let (chief, reach) = (self.chief(leader), self.book().cmd_actions.reach);
        if leader != chief && self.armies.command(units[0]) != self.armies.command(leader) {
            return refuse!(rule::cmd_ratings, "{} is not under {}", units[0], leader);
        } else if !self.in_command(leader)? {
            return refuse!(rule::cmd_sight, "{} cannot see {}, and so is out of command", leader, chief);
        } else if !self.aiming(leader, Gaze::Around, reach, |aim| self.ground.sees(leader, units, aim))? {
            let reach = self.book().inches(reach).min(self.visibility());
            return refuse!(
                rule::cmd_actions,
                "{} must be within {} of {}, and in sight",
                leader,
                reach,
                units[0]
            );
        }
        Ok(())
    }

    /// Checks that it would do a general any good to be put in command.
    fn may_be_reached(&self, general: UnitId, side: Side, rule: RuleId) -> Asked<()> {
        self.own(general, side)?;
        if !self.armies.is_commander(general)
            || !(self.is_fresh(general) || self.roster.active == Some(general))
        {
            return refuse!(rule, "{} is not a general who has yet to give his orders", general);
        } else if self.in_command(general)? {
            return refuse!(rule, "{} is in command already", general);
        }
        Ok(())
    }

    /// Where a commander's ride stops being legal.
    pub fn ride_cut(&self, leader: UnitId, route: &Route) -> Option<Cut> {
        let (most, mut gone) = (self.book().inches(self.book().cmd_actions.ride), 0.0);
        for waypoint in &route.waypoints {
            let why = match waypoint.step {
                Step::Stretch { inches, .. } if gone + inches > most + HAIR => {
                    gone = most;
                    Refusal::new(rule::cmd_actions, say!("A commander rides {} for one OE", most))
                }
                Step::Stretch { inches, .. } => {
                    gone += inches;
                    continue;
                }
                ref step => match self.bar(leader, step) {
                    Some(why) => why,
                    None => continue,
                },
            };
            return Some(Cut { gone, why });
        }
        None
    }
}

impl Referee<'_, '_> {
    /// Fills the place of a lost commander-in-chief, as a turn begins.
    pub(super) fn take_command(&mut self, side: Side) {
        let (look, chief) = (self.look(), self.roster.staff(side).chief);
        let rank = |&general: &UnitId| {
            (look.ratings(general).leadership, look.ratings(general).initiative, !general.0)
        };
        let heir = look.commanders(side).max_by_key(rank).filter(|_| self.roster[chief].is_lost());
        let staff = &mut self.roster.staffs[side.index()];
        (staff.chief, staff.executions) = (heir.unwrap_or(chief), self.armies.book.cmd_oe.each);
        if let Some(heir) = heir {
            self.play.log.effect(rule::cmd_risk, || say!("{} takes over the army", heir));
        }
    }

    pub(super) fn call(&mut self, side: Side) {
        let look = self.look();
        let ready = |&leader: &UnitId| {
            look.is_fresh(leader) || (look.is_replaceable(leader) && !look.has(leader, Mark::Acted))
        };
        let next = [side, side.enemy()]
            .into_iter()
            .find(|&side| self.armies.host(side).commanders.iter().any(ready));
        if let Some(side) = next {
            self.ask(Choice::Command(side));
        }
    }

    /// Ends the turn of the commander in use; or if there is none, of all who are left.
    pub(super) fn stand_down(&mut self, side: Side) {
        self.roster.order = None;
        if self.roster.active.take().is_none() {
            self.armies.host(side).commanders.iter().for_each(|&leader| self.mark(leader, Mark::Acted));
        }
        self.roster.then([Task::Call(side.enemy())]);
    }

    fn activate(&mut self, leader: UnitId) -> Asked<()> {
        self.look().may_use(leader)?;
        if self.roster.active.is_some() {
            return Ok(());
        }
        let (in_command, chief) = (self.look().in_command(leader)?, self.look().chief(leader));
        self.roster.active = Some(leader);
        self.mark(leader, Mark::Acted);
        if in_command {
            self.mark(leader, Mark::InCommand);
            self.play.log.cite(rule::cmd_in_command);
        } else {
            self.play
                .log
                .effect(rule::cmd_sight, || say!("{} cannot see {}, and is out of command", leader, chief));
        }
        Ok(())
    }

    pub(super) fn spend(&mut self, leader: UnitId) -> Asked<()> {
        self.look().may_spend(leader)?;
        self.activate(leader)?;
        self.roster[leader].spent += 1;
        self.roster.order = None;
        self.play.log.cite(rule::cmd_oe);
        Ok(())
    }

    pub(super) fn command(&mut self, side: Side, action: &Action) -> Asked<()> {
        match action {
            Action::Order { order, units, target } => match (&**order, &units[..], *target) {
                (ACTIVATE, &[leader], None) if self.roster.active == Some(leader) => {
                    refuse!(rule::seq_activation, "{} is in use already", leader)
                }
                (ACTIVATE, &[leader], None) => self.activate(leader),
                (REGAIN, &[leader], None) => self.regain(side, leader, leader),
                (RECALL, &[chief], Some(general)) if chief == self.look().chief(chief) => {
                    self.regain(side, chief, general)
                }
                (RECALL, &[_], Some(_)) => {
                    refuse!(rule::cmd_regain, "Only the commander-in-chief can send to a general")
                }
                (AIDE, &[], Some(general)) => self.send_aide(side, general),
                _ => self.give_order(action),
            },
            Action::Move { moves } => match &moves[..] {
                [one] if self.armies.is_commander(one.unit) => self.ride(one),
                _ => self.give_order(action),
            },
            _ => refuse!(rule::seq_orders_phase, "This is the time for commanders to ride and give orders"),
        }
    }

    /// `by` is the general himself, or his chief.
    fn regain(&mut self, side: Side, by: UnitId, general: UnitId) -> Asked<()> {
        self.look().may_be_reached(general, side, rule::cmd_regain)?;
        self.spend(by)?;
        let Ratings { leadership, initiative } = self.look().ratings(by);
        let (rating, what) =
            if by == general { (initiative, "Initiative") } else { (leadership, "Leadership") };
        let passes = Check::on(Who::Unit(by), side, rating)
            .take(self.book(), rule::cmd_ratings, what, self.play)?
            .passes();
        if passes {
            self.mark(general, Mark::InCommand);
        }
        let words = match (by == general, passes) {
            (true, true) => "{} acts on his own judgement, and is in command",
            (true, false) => "{} waits for orders",
            (false, true) => "Word reaches {}, who is in command",
            (false, false) => "No word reaches {}",
        };
        self.play.log.cite(rule::cmd_regain);
        self.tell(EventKind::Test, rule::cmd_ratings, || say!(words, general));
        Ok(())
    }

    fn send_aide(&mut self, side: Side, general: UnitId) -> Asked<()> {
        let look = self.look();
        if self.roster.staff(side).aides == 0 {
            return refuse!(rule::cmd_aide, "{} have no aide left", side);
        } else if self.armies.host(side).commanders.contains(&general) && look.is_replaceable(general) {
            let his =
                look.standing(side).filter(|&unit| self.armies.command(unit) == self.armies.command(general));
            let (host, shape) = (his.chain(look.units(side)).next(), look.shape(general));
            if host.and_then(|host| self.ground.set_beside(general, shape, host, IMPASSABLE)).is_none() {
                return refuse!(rule::cmd_aide, "There are no troops on the table for an aide to go to");
            }
            let piece = &mut self.roster[general];
            (piece.whereabouts, piece.state.steps, piece.now, piece.spent) =
                (Whereabouts::Present, 1, Marks::default(), 0);
            piece.replaced = piece.replaced.saturating_add(1);
            self.play.log.effect(rule::cmd_aide, || say!("An aide takes the place of {}", general));
        } else {
            look.may_be_reached(general, side, rule::cmd_aide)?;
            self.mark(general, Mark::InCommand);
            self.play.log.effect(rule::cmd_aide, || say!("An aide finds {}, who is in command", general));
        }
        self.roster.staffs[side.index()].aides -= 1;
        Ok(())
    }

    fn ride(&mut self, &Move { unit: leader, ref legs }: &Move) -> Asked<()> {
        self.look().bidding(legs)?;
        if legs.iter().any(|leg| matches!(leg, Leg::Change { .. } | Leg::Charge { .. })) {
            return refuse!(rule::unit_pieces, "A commander has no formation, and does not charge");
        }
        self.spend(leader)?;
        let shape = self.look().shape(leader);
        let route = self.ground.survey(leader, legs, &mut |_| shape)?;
        if let Some(cut) = self.look().ride_cut(leader, &route) {
            return Err(cut.why.into());
        }
        let room = self.ground.room(leader, route.end(), shape, IMPASSABLE);
        room.map_err(|crowded| Refusal::new(rule::cmd_actions, crowded.why(leader)))?;
        self.ground.place(leader, route.end(), shape);
        let friends: List = self.look().units(self.armies.side(leader)).collect();
        let host = self.ground.touching(leader, &friends)?.first().copied();
        self.roster[leader].with = host;
        self.moved(rule::cmd_actions, leader, route.path(usize::MAX), || match host {
            Some(host) => say!("{} joins {}", leader, host),
            None => say!("{} rides", leader),
        });
        if !self.look().in_command(leader)? && self.look().sees_chief(leader)? {
            self.mark(leader, Mark::InCommand);
            self.play
                .log
                .effect(rule::cmd_regain, || say!("{} can see his chief again, and is in command", leader));
        }
        Ok(())
    }

    pub fn bring_escorts(&mut self, unit: UnitId) {
        for leader in self.look().escorts(unit).collect::<List>() {
            self.ground.set_beside(leader, self.look().shape(leader), unit, IMPASSABLE);
        }
    }

    /// A commander whom the enemy has reached gets away, if he is alone.
    pub(super) fn escape(&mut self, leader: UnitId) -> Asked<()> {
        let friends: List = self.look().standing(self.armies.side(leader)).collect();
        let alone = self.roster[leader].is_present() && self.roster[leader].with.is_none();
        if let Some(host) = if alone { self.ground.nearest(leader, &friends)? } else { None }
            && let Some(path) = self.ground.set_beside(leader, self.look().shape(leader), host, IMPASSABLE)
        {
            self.roster[leader].with = Some(host);
            let event =
                || Event::new(EventKind::Move, say!("{} escapes to {}", leader, host)).along(leader, path);
            self.play.log.tell(rule::cmd_risk, event);
        }
        Ok(())
    }

    /// Rolls for the commanders with a unit that has lost a step or fled.
    pub(super) fn risk_escorts(&mut self, unit: UnitId) -> Asked<()> {
        for leader in self.look().escorts(unit).collect::<List>() {
            let side = self.armies.side(leader);
            let falls = nerve::falls(self.book(), Who::Unit(leader), side, self.play)?;
            self.play.log.cite(rule::cmd_attached);
            self.tell(EventKind::Test, rule::cmd_risk, || {
                say!(if falls { "{} falls" } else { "{} is unhurt" }, leader)
            });
            if falls && self.armies.profile(leader).monarch && self.roster[leader].replaced == 0 {
                self.armies
                    .host(side)
                    .commands
                    .iter()
                    .for_each(|it| self.roster.commands[it.index()].bereaved = true);
            }
            if falls {
                self.lift(leader);
            }
        }
        Ok(())
    }
}

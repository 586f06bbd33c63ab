//! How each commander spends his OE: on getting into command, on getting near, and on the orders that matter most.

use super::Staff;
use super::schemes::Scheme;
use crate::table::choices::order;
use crate::table::drill::Drilled;
use crate::turn::command::{ACTIVATE, AIDE, RECALL, REGAIN};
use crate::turn::march::{Gait, MARGIN};
use linstock_core::action::Action;
use linstock_core::contract::General;
use linstock_core::log::Log;
use linstock_core::{Inches, Point, UnitId};
use linstock_field::planner::Goal;

/// An order that gains fewer points than this is not worth the trouble.
const TRIFLE: f64 = 0.1;
/// What is left of an order's worth if he must ride before he can try it.
const AFTER_A_RIDE: f64 = 0.6;
/// So many of the best orders are tried before he gives up.
const TRIED: usize = 4;
/// A commander-in-chief who is this near to his post, in paces, stays where he is.
const NEAR_ENOUGH: u16 = 100;

impl Staff<'_> {
    pub(super) fn command(&self) -> Vec<Action> {
        let (look, host) = (self.look, self.look.armies.host(self.side));
        let lost =
            host.commanders.iter().filter(|&&general| self.leads(general) && look.is_replaceable(general));
        if let Some(aide) =
            lost.map(|&general| order(AIDE, &[], Some(general))).find(|it| self.field.allows(self.side, it))
        {
            return vec![aide];
        } else if let Some(leader) = look.roster.active {
            return vec![self.leads(leader).then(|| self.spend(leader)).flatten().unwrap_or(Action::Done)];
        }
        // Those nearest the enemy go first. The chief goes before them if any is cut off, and otherwise last.
        let urgency = |leader| {
            if leader == look.chief(leader) {
                if look.commanders(self.side).all(|it| !look.is_fresh(it) || look.in_command(it) == Ok(true))
                {
                    f64::MAX
                } else {
                    -1.0
                }
            } else {
                self.nearest_foe(leader).map_or(0.0, |it| it.1)
            }
        };
        let fresh = look.commanders(self.side).filter(|&leader| self.leads(leader) && look.is_fresh(leader));
        let Some((leader, _)) = fresh.map(|it| (it, urgency(it))).min_by(|a, b| a.1.total_cmp(&b.1)) else {
            return vec![Action::Done];
        };
        let activate = order(ACTIVATE, &[leader], None);
        match self.field.after(self.side, &activate, &mut Log::silent()) {
            Ok(after) if after.roster.active == Some(leader) => {
                let next = Staff::new(&after, self.scope, self.general, self.plans)
                    .and_then(|staff| staff.spend(leader));
                vec![activate, next.unwrap_or(Action::Done)]
            }
            _ => vec![activate],
        }
    }

    fn ride(&self, leader: UnitId, at: Point) -> Option<Action> {
        let plan =
            self.map.plan(leader, Goal { at, facing: None }, &Drilled { look: self.look, gait: Gait::Walk });
        Some(Action::march(leader, plan.legs)).filter(|action| self.field.allows(self.side, action))
    }

    /// What he could order, best first. The chief looks to his own, to those without a general, and to any near him.
    fn agenda(&self, leader: UnitId) -> Vec<Scheme> {
        let (look, reach) = (self.look, self.inches(self.look.book().cmd_actions.reach));
        let near = |&unit: &UnitId| {
            look.roster[unit].is_present() && self.map.rect(unit).distance(self.at(leader)) <= reach
        };
        let his = look.armies.host(self.side).commands.iter().filter(|&&command| {
            let corps = &look.armies.commands[command.index()];
            let orphaned = corps.general.is_none_or(|general| !look.roster[general].is_present());
            command == look.armies.command(leader)
                || (leader == look.chief(leader) && (orphaned || corps.units.iter().any(near)))
        });
        let mut schemes: Vec<Scheme> =
            his.flat_map(|&command| self.schemes(command, |unit| look.may_order(unit).is_ok())).collect();
        schemes.retain(|scheme| scheme.worth > TRIFLE);
        schemes.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        schemes
    }

    /// The next thing for the commander in use to spend an OE on.
    fn spend(&self, leader: UnitId) -> Option<Action> {
        let (look, left) = (self.look, self.look.executions_left(leader));
        let is_chief = leader == look.chief(leader);
        if left == 0 {
            return None;
        } else if let Some(action) = is_chief.then(|| self.as_chief(leader)).flatten() {
            return Some(action);
        }
        let agenda = self.agenda(leader);
        if look.in_command(leader) == Ok(false) {
            return agenda.first().and_then(|best| self.regain(leader, best, left));
        }
        let reaches = |scheme: &Scheme| look.may_give(leader, &scheme.units()).is_ok();
        let rides = |scheme: &Scheme| {
            !is_chief
                || look
                    .armies
                    .corps(scheme.parts[0].0)
                    .general
                    .is_none_or(|it| it == leader || !look.roster[it].is_present())
        };
        let weigh = |scheme: Scheme| match reaches(&scheme) {
            true => Some((scheme.worth, true, scheme)),
            // With his last OE he rides only if there is nothing else to do, so as to be there next turn.
            false => rides(&scheme).then_some((
                scheme.worth * AFTER_A_RIDE * if left > 1 { 1.0 } else { 1e-3 },
                false,
                scheme,
            )),
        };
        let mut options: Vec<_> = agenda.into_iter().filter_map(weigh).collect();
        options.sort_by(|a, b| b.0.total_cmp(&a.0));
        // With OE to spare he joins his troops first, so that he goes on with them and steadies them.
        let leads =
            self.general == General::Regular && !is_chief && left > 2 && look.roster[leader].with.is_none();
        let take = |(_, reaches, scheme): &(f64, bool, Scheme)| {
            let ride = (leads || !reaches).then(|| self.join(leader, scheme)).flatten();
            ride.or_else(|| reaches.then(|| self.word(scheme))?)
        };
        options.iter().take(TRIED).find_map(take).or_else(|| (!is_chief).then(|| self.keep_up(leader))?)
    }

    /// Rides to the middle of a group, and goes on with it from there.
    fn join(&self, leader: UnitId, scheme: &Scheme) -> Option<Action> {
        let units = scheme.units();
        let apart = |&unit: &UnitId| -> Inches {
            units.iter().map(|&other| self.at(other).distance(self.at(unit))).sum()
        };
        let host = units.iter().copied().min_by(|a, b| apart(a).total_cmp(&apart(b)))?;
        (self.look.roster[leader].with != Some(host)).then(|| self.field.ride_to(self.look, leader, host))?
    }

    /// A general with an OE to spare joins his troops: he then goes with them for nothing, and steadies them.
    fn keep_up(&self, leader: UnitId) -> Option<Action> {
        let look = self.look;
        let host = look.roster[leader].with;
        if host.is_some_and(|host| look.roster[host].stands())
            || look.roster[leader].spent >= look.executions(leader)
            || self.general != General::Regular
        {
            return None;
        }
        let his = look
            .armies
            .corps(leader)
            .units
            .iter()
            .copied()
            .filter(|&unit| look.roster[unit].stands() && !look.troops(unit).is_open());
        let merit = |&unit: &UnitId| {
            self.cost(unit)
                - self.at(unit).distance(self.at(leader))
                - self.nearest_foe(unit).map_or(0.0, |it| it.1)
        };
        self.field.ride_to(look, leader, his.max_by(|a, b| merit(a).total_cmp(&merit(b)))?)
    }

    /// A ride into the chief's sight is sure, so he takes that if it leaves him near his troops.
    fn regain(&self, leader: UnitId, best: &Scheme, left: u8) -> Option<Action> {
        let (look, chief, terms) = (self.look, self.look.chief(leader), &self.look.book().cmd_actions);
        let way = self.at(chief) - self.at(leader);
        let short = way.length() - look.visibility() + MARGIN;
        let at = self.at(leader) + way.unit() * short;
        let near = best.parts.iter().any(|part| {
            self.map.rect(part.0).distance(at) < self.inches(terms.reach).min(look.visibility()) * 0.8
        });
        let sure = |ride: &Action| {
            let after = self.field.after(self.side, ride, &mut Log::silent());
            after.is_ok_and(|after| after.looking(|look| look.in_command(leader)) == Ok(true))
        };
        let aide = look.roster.staff(self.side).aides > 1 && left < look.executions(leader) - 1;
        match left {
            _ if aide => Some(order(AIDE, &[], Some(leader))),
            1 => self.keep_up(leader),
            _ => (near && short > 0.0 && look.roster[leader].with.is_none())
                .then(|| self.ride(leader, at).filter(sure))
                .flatten()
                .or(Some(order(REGAIN, &[leader], None))),
        }
    }

    /// He keeps among his generals, and sends word to those whom the smoke has cut off.
    fn as_chief(&self, chief: UnitId) -> Option<Action> {
        let look = self.look;
        let generals: Vec<UnitId> = look
            .commanders(self.side)
            .filter(|&general| general != chief && !look.is_broken(general))
            .collect();
        let middle = generals.iter().fold(Point::default(), |sum, &general| sum + self.at(general))
            * (1.0 / generals.len().max(1) as f64);
        let strayed = !generals.is_empty() && middle.distance(self.at(chief)) > self.inches(NEAR_ENOUGH);
        if strayed
            && look.roster[chief].spent == 0
            && look.armies.corps(chief).units.is_empty()
            && let Some(ride) = self.ride(chief, middle)
        {
            return Some(ride);
        }
        let cut_off = generals
            .into_iter()
            .filter(|&general| look.is_fresh(general) && look.in_command(general) == Ok(false));
        let need = |&general: &UnitId| {
            self.agenda(general).iter().map(|scheme| scheme.worth).sum::<f64>()
                / f64::from(look.ratings(general).initiative)
        };
        let own = if look.armies.corps(chief).units.is_empty() { 0.0 } else { need(&chief) };
        let (general, need) =
            cut_off.map(|general| (general, need(&general))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        (need > own).then(|| order(RECALL, &[chief], Some(general)))
    }
}

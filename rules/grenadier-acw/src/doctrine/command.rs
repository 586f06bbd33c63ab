//! A general's Orders phase. Orders are hard to change, so he changes only one that is in his way.

use super::marches::Marches;
use crate::order::Order;
use crate::procedures::command::Channel;
use crate::turn::List;
use crate::turn::orders::{CANCEL, HAPPY};
use linstock_core::action::Action;
use linstock_core::contract::General;
use linstock_core::plans::{Intention, Plan};
use linstock_core::{CommandId, Inches, Point, UnitId};
use linstock_general::{Doctrine, zeal};

/// An Assault's goal is out of date when the right one is so far from it.
const STALE: Inches = 14.0;
/// A defender this near to an objective is where he should be.
const IN_PLACE: Inches = 12.0;
/// What a charge must promise to be worth an order.
const TEMPTING: f64 = 0.5;

impl Marches<'_> {
    /// The order that a brigade should have, if it is not the one that it has; and how far off the enemy is.
    fn wanted(&self, brigade: CommandId, attacks: bool) -> Option<(Order, Inches)> {
        let (look, map, side) = (self.look(), self.map(), self.scope.side);
        let (units, now) = (look.members(brigade).collect::<List>(), look.roster[brigade].sealed.order?);
        let centre = units.iter().fold(Point::default(), |sum, &unit| sum + map.pose(unit).at())
            * (1.0 / units.len() as f64);
        let enemies: List = look
            .enemies(*units.first()?)
            .into_iter()
            .filter(|&enemy| look.roster[enemy].flight.is_none())
            .collect();
        let gaps = enemies.iter().map(|&enemy| (map.rect(enemy).distance(centre), map.pose(enemy).at()));
        let (gap, enemy) = gaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let objectives = look
            .armies
            .scenario
            .objectives
            .iter()
            .zip(&look.roster.objectives)
            .map(|(objective, &holder)| (objective.at, holder));
        let nearest = |wanted: &dyn Fn(bool) -> bool| {
            objectives
                .clone()
                .filter(|it| wanted(it.1 == Some(side)))
                .map(|it| it.0)
                .min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)))
        };
        let formed: List = units.iter().copied().filter(|&unit| look.bare(unit).is_formed()).collect();
        let tempted = || {
            let chargers =
                formed.iter().filter(|&&unit| look.may_charge(unit).is_ok()).map(|&unit| self.piece(unit));
            chargers.into_iter().any(|charger| {
                let near = enemies
                    .iter()
                    .filter(|&&enemy| map.rect(enemy).distance(charger.rect.front()) <= charger.reach);
                near.into_iter().any(|&enemy| {
                    self.charge(&[charger.stance()], &self.piece(enemy).stance()).net(1.0) > TEMPTING
                })
            })
        };
        let in_place = nearest(&|held| held).is_some_and(|at| at.distance(centre) <= IN_PLACE);
        let goal = nearest(&|held| !held)
            .filter(|at| at.distance(centre) < gap + STALE && self.general != General::Rush)
            .unwrap_or(enemy);
        let bidden = self.plans.of(brigade).map(|Intention { plan, objective, .. }| {
            let prize = objective.and_then(|nth| look.armies.scenario.objectives.get(usize::from(nth)));
            (plan, prize.map(|prize| prize.at))
        });
        let order = match (self.general, now) {
            (General::Hold, _) => Order::Hold,
            _ if self.on_the_road(brigade).is_some() => {
                return None;
            }
            _ if formed.is_empty() => {
                if now == Order::Hold && !attacks {
                    now
                } else {
                    Order::Engage
                }
            }
            (General::Rush, _) => Order::Assault(goal),
            _ if let Some((plan, prize)) = bidden => match plan {
                Plan::Assault | Plan::Flank => Order::Assault(prize.unwrap_or(enemy)),
                Plan::Advance if let Some(prize) = prize => Order::Assault(prize),
                _ if tempted() && plan != Plan::Retire => Order::Assault(enemy),
                Plan::Hold
                    if now == Order::Hold && prize.is_none_or(|at| at.distance(centre) <= IN_PLACE) =>
                {
                    now
                }
                _ => Order::Engage,
            },
            // A charge would give up its walls.
            (_, Order::Hold)
                if in_place && goal == enemy && formed.iter().all(|&unit| self.is_garrison(unit)) =>
            {
                return None;
            }
            (_, Order::Assault(_)) if look.bound(brigade).0 == 0 => return None,
            _ if (attacks && !(in_place && gap > IN_PLACE && now == Order::Hold && goal == enemy))
                || tempted() =>
            {
                Order::Assault(if attacks { goal } else { enemy })
            }
            (_, Order::Hold) if in_place || gap < IN_PLACE => return None,
            _ => Order::Engage,
        };
        let same = order == now
            || matches!((order, now), (Order::Assault(new), Order::Assault(old)) if new.distance(old) < STALE);
        (!same).then_some((order, gap))
    }

    /// Gives a command an order, by whichever of his generals is likeliest to be obeyed.
    fn send(&self, command: CommandId, order: Order) -> Option<Action> {
        let (look, sealed) = (self.look(), self.field.roster[command].sealed);
        let order = Order::named(&order.word(), &look.armies.scenario)?.ok()?;
        // A brigadier who thinks for himself may end on Hold, so he does not risk an order that lets him move.
        let stuck = !matches!(sealed.order, Some(Order::Engage | Order::Assault(_))) || order == Order::Hold;
        let fresh = if look.roster.turn == 0 {
            sealed.order == Some(Order::Engage)
        } else {
            sealed.since != look.roster.turn
        };
        let able = |&giver: &UnitId| {
            fresh
                && look.may_give(giver, command, order).is_ok()
                && (stuck || !matches!(look.channel(giver, command), Ok(Channel::Initiative { .. })))
        };
        let giver = self.field.givers(look, command, self.scope).into_iter().find(able)?;
        Some(Action::Order { order: order.word().into(), units: vec![giver], target: look.leader(command) })
    }

    /// The brigades nearest the enemy are seen to first.
    pub(super) fn next_order(&self) -> Option<Action> {
        let (look, attacks) = (self.look(), zeal(self, self.scope.side) > 1.0);
        let mut wanted: Vec<_> = look
            .armies
            .brigades(self.scope.side)
            .filter_map(|brigade| Some((brigade, self.wanted(brigade, attacks)?)))
            .collect();
        wanted.sort_by(|a, b| a.1.1.total_cmp(&b.1.1));
        let through = |brigade, order: Order| {
            let division = look
                .division_of(brigade)
                .filter(|&above| look.roster[above].sealed.order.map(Order::title) != Some(order.title()))?;
            self.send(division, order)
        };
        wanted
            .into_iter()
            .find_map(|(brigade, (order, _))| self.send(brigade, order).or_else(|| through(brigade, order)))
            .or_else(|| self.tempt_fate())
    }

    /// Where the Happy die is in use, his brigadiers roll it for their first orders.
    fn tempt_fate(&self) -> Option<Action> {
        let rolls =
            |&general: &UnitId| self.look().roster.turn == 0 && self.look().may_roll_happy(general).is_ok();
        let general = self.own().filter(|_| self.general == General::Regular).find(rolls)?;
        Some(Action::order(HAPPY, general, None))
    }

    /// The answer to the question of which order to give.
    pub(super) fn compose(&self, giver: UnitId, command: CommandId) -> String {
        let (open, wanted) = (
            self.look().orders_open(giver, command),
            self.wanted(command, zeal(self, self.scope.side) > 1.0),
        );
        let like =
            open.iter().find(|(order, _)| wanted.is_some_and(|wanted| wanted.0.title() == order.title()));
        like.or(open.first()).map_or(CANCEL.to_owned(), |(order, _)| order.word())
    }
}

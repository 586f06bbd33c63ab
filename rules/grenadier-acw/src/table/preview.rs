//! What a drag or an action would come to, found by trying it on a copy of the battle.

use crate::battle::Field;
use crate::book::rule;
use crate::order::Order;
use crate::procedures::fire::Manner;
use crate::tasks::Choice;
use crate::turn::Look;
use crate::turn::charge::Declaration;
use crate::turn::march::{Gait, Limit};
use crate::turn::movement::parts;
use crate::turn::orders::WRITE;
use linstock_core::action::{Action, Intent, Move};
use linstock_core::contract::Scope;
use linstock_core::log::Log;
use linstock_core::measure::signed;
use linstock_core::text::counted;
use linstock_core::view::{Ghost, Preview, Remark, Tone};
use linstock_core::{Asked, UnitId, say};

impl Field {
    pub fn foresee(&self, scope: &Scope, intent: &Intent) -> Preview {
        let scenario = &self.armies.scenario;
        Preview::tried(scenario, |preview| self.looking(|look| self.try_out(look, scope, intent, preview)))
    }

    fn try_out(&self, look: Look, scope: &Scope, intent: &Intent, preview: &mut Preview) -> Asked<()> {
        scope.allows(intent, &self.armies.scenario, rule::turn_sequence)?;
        let owed = self.owed(scope.side)?;
        intent.actors().into_iter().try_for_each(|unit| look.own(unit, scope.side))?;
        let action = match intent {
            Intent::Drag(drag) => self.answer_drag(look, scope, drag, preview)?,
            Intent::Action { action } => Some(action.clone()),
        };
        let (Some(action), mut log) = (action, Log::full()) else { return Ok(()) };
        let after = self.after(scope.side, &action, &mut log)?;
        match (owed, &action) {
            (Choice::Setup | Choice::Orders, Action::Order { order, units, target })
                if order == WRITE || Order::named(order, &self.armies.scenario).is_some() =>
            {
                let command = look.post(target.unwrap_or(units[0]));
                preview.forecasts.extend(
                    command
                        .map(|command| self.order_forecast(look, units[0], command))
                        .transpose()?
                        .flatten(),
                );
            }
            (Choice::Fire, Action::Order { order, units, target: Some(target) }) => {
                let volley = look.volley(
                    units[0],
                    &look.shot(units[0], *target)?,
                    Manner::named(order).unwrap_or(Manner::Plain),
                )?;
                self.foresee_fire(look, [units[0], *target], &volley, preview);
            }
            (Choice::Fire, Action::Order { units, .. }) => self.foresee_volleys(look, units, preview)?,
            (Choice::Charges, Action::Move { moves }) => {
                self.foresee_charge(look, &after, &Declaration::read(moves)?, preview)?
            }
            (Choice::Setup | Choice::Moves, Action::Move { .. } | Action::Deploy { .. }) => {
                self.ghosts(look, &after, &action, &log, preview);
                if let (Choice::Moves, Action::Move { moves }, true) = (owed, &action, look.ground.measures())
                {
                    moves.iter().try_for_each(|one| {
                        self.foresee_move(look, &after, one, moves.len() == 1, preview)
                    })?;
                }
            }
            _ => {}
        }
        preview.action = Some(action);
        Ok(())
    }

    /// Each piece as it would end if the dice let it, and what the log would say of its way.
    fn ghosts(&self, look: Look, after: &Field, action: &Action, log: &Log, preview: &mut Preview) {
        for unit in action.actors() {
            let Some(token) = after.looking(|later| after.token(later, unit)) else { continue };
            let trails =
                log.events.iter().filter_map(|event| event.trail.as_ref().filter(|trail| trail.unit == unit));
            let path: Vec<_> = trails.flat_map(|trail| trail.path.clone()).collect();
            let distance =
                path.iter().zip(path.iter().skip(1)).map(|(from, to)| from.at().distance(to.at())).sum();
            let turned = signed(token.pose.facing() - look.ground.pose(unit).facing());
            preview.ghosts.push(Ghost { distance, turned, ..Ghost::new(token, path) });
        }
        let costs = [rule::ground_move, rule::move_manoeuvre, rule::base_limber, rule::works_redoubt];
        for line in log.events.iter().flat_map(|event| &event.working) {
            let rule = costs.into_iter().find(|rule| line.rule == rule.as_str());
            rule.into_iter()
                .for_each(|rule| preview.note(self.remark(Tone::Warning, rule, line.text.clone())));
        }
    }

    /// Only a unit that moves `alone` is told all of it.
    fn foresee_move(
        &self,
        look: Look,
        after: &Field,
        Move { unit, legs }: &Move,
        alone: bool,
        preview: &mut Preview,
    ) -> Asked<()> {
        let (unit, [before, legs, rest]) = (*unit, parts(legs));
        let (troops, book) = (look.bare(unit), look.book());
        let ghost = preview
            .ghosts
            .iter_mut()
            .find(|ghost| ghost.token.unit == unit)
            .filter(|_| before.is_empty() && !legs.is_empty());
        match ghost {
            Some(ghost) if after.roster[unit].now.tactical => {
                (ghost.spent, ghost.allowance) = (ghost.distance, look.tactical_rate(unit))
            }
            Some(ghost) => {
                let route = look.survey(unit, legs)?;
                let (march, allowance) = look.weigh(unit, &route, rest.len().min(2) as u8)?;
                let least = f64::from(allowance.dice) * troops.spread(book)[0];
                (ghost.spent, ghost.allowance) = (march.cost, allowance.most);
                if allowance.dice > 0 && least < march.cost {
                    let sure = look.price(unit, &route, Gait::March, Limit::of(least))?;
                    ghost.sure = sure.path(&route, look.shape(unit).outline()).pop();
                }
                if alone && allowance.dice > 0 {
                    preview.forecasts.push(self.move_forecast(look, unit, &march, allowance.dice));
                }
            }
            None => {}
        }
        if alone && after.roster[unit].now.moved {
            let shed = look.would_shed(unit);
            if shed > 0 {
                preview.note(self.remark(
                    Tone::Warning,
                    rule::dp_rates,
                    say!("If it rested instead, it would shed {}", counted(shed, "DP")),
                ));
            }
            after
                .looking(|later| after.outlook(later, unit))
                .into_iter()
                .for_each(|remark| preview.note(remark));
        }
        Ok(())
    }

    /// What a move leaves a piece able to do.
    fn outlook(&self, look: Look, unit: UnitId) -> Vec<Remark> {
        let shot = look.best_shots(unit).ok().and_then(|shots| shots.first().copied());
        let remarks = [
            self.roster[unit]
                .with
                .map(|host| (Tone::Good, rule::cmd_generals, say!("He joins {}, and will go with it", host))),
            shot.map(|shot| {
                (
                    Tone::Good,
                    rule::fire_targets,
                    say!("From there it could fire on {}, at {}", shot.target, shot.range),
                )
            }),
            look.strayed_from(unit).ok().flatten().map(|general| {
                (
                    Tone::Warning,
                    rule::cmd_outside,
                    say!("It will be beyond the radius of {}, unless he follows", general),
                )
            }),
        ];
        remarks.into_iter().flatten().map(|(tone, rule, text)| self.remark(tone, rule, text)).collect()
    }
}

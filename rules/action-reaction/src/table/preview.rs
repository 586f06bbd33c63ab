//! What a drag or an action would come to.

use super::drill::Drilled;
use crate::battle::Field;
use crate::book::rule;
use crate::procedures::nerve::Reaction;
use crate::roster::Choice;
use crate::troops::Arm;
use crate::turn::fire::FIRE_ALL;
use crate::turn::march::Rush;
use crate::turn::{Look, reactions};
use linstock_core::action::{Action, Drag, Intent, Leg, Move};
use linstock_core::contract::Scope;
use linstock_core::dice::Kindest;
use linstock_core::log::{EventKind, Log};
use linstock_core::view::{Ghost, Preview, Remark, Tone};
use linstock_core::{Asked, Play, Refusal, Side, UnitId, say};
use linstock_field::Map;
use linstock_field::group::Dragged;

impl Field {
    pub fn foresee(&self, scope: &Scope, intent: &Intent) -> Preview {
        Preview::tried(&self.armies.scenario, |preview| self.try_out(scope, intent, preview))
    }

    fn try_out(&self, scope: &Scope, intent: &Intent, preview: &mut Preview) -> Asked<()> {
        scope.allows(intent, &self.armies.scenario, rule::turn_cards)?;
        let owed = self.owed(scope.side)?;
        self.looking(|look| intent.actors().into_iter().try_for_each(|unit| look.own(unit, scope.side)))?;
        let action = match intent {
            Intent::Drag(drag) => self.answer_drag(owed, drag, preview)?,
            Intent::Action { action } => Some(action.clone()),
        };
        let Some(action) = action else { return Ok(()) };
        let after = self.after(scope.side, &action)?;
        preview.action = Some(action.clone());
        self.looking(|look| match (owed, &action) {
            (Choice::Deploy(_), _) => {
                preview.ghosts = action
                    .actors()
                    .into_iter()
                    .filter_map(|unit| Some(Ghost::new(after.token(unit)?, Vec::new())))
                    .collect();
                Ok(())
            }
            (_, Action::Move { moves }) => self.foresee_moves(moves, preview),
            (_, Action::Order { order, units, .. }) if order == FIRE_ALL => {
                for shot in units.iter().filter_map(|&unit| look.best_shot(unit).ok()?) {
                    let (what, hits) = (
                        shot.round.map_or("", |round| round.id()),
                        format!("{:.1}", look.fire_of(shot)?.mean()),
                    );
                    let text = say!(
                        "{} fires{}{} at {}: about {} hits",
                        shot.firer,
                        if what.is_empty() { "" } else { " " },
                        what,
                        shot.target,
                        hits
                    );
                    preview.note(self.remark(Tone::Plain, rule::fire_dice, &text));
                }
                Ok(())
            }
            (_, Action::Order { order, units, target }) => {
                let shot = look.ordered_shot(order, units, *target)?;
                preview.forecasts.push(self.fire_forecast(look, shot)?);
                preview.note(self.fire_remark(look, shot)?);
                Ok(())
            }
            (Choice::Override(provoked), Action::Answer { values }) => {
                let will = reactions::will(values)?;
                preview.forecasts.push(self.override_forecast(look, &provoked, will));
                let fires = provoked.wanted(will) == Reaction::Fire;
                preview.forecasts.extend(
                    provoked
                        .return_fire()
                        .filter(|_| fires)
                        .map(|shot| self.fire_forecast(look, shot))
                        .transpose()?,
                );
                Ok(())
            }
            _ => Ok(()),
        })
    }

    fn answer_drag(&self, owed: Choice, drag: &Drag, preview: &mut Preview) -> Asked<Option<Action>> {
        let (map, lead) = self.table.dragging(drag)?;
        let side: Side = self.armies.side(lead);
        match owed {
            Choice::Deploy(_) => {
                let (action, why) = map.plan_deployment(drag, |action| self.after(side, action).map(drop));
                preview.refusal = why.and_then(|halt| self.objection::<()>(Err(halt)));
                Ok(action)
            }
            Choice::Orders => self.looking(|look| {
                look.may_move(lead)?;
                if let Some(target) = charged(look, map, drag) {
                    return Ok(Some(Action::march(
                        lead,
                        look.plan_charge(map, lead, target, Some(drag.to))?,
                    )));
                }
                let Dragged { plans, short } = planned(look, map, drag);
                preview.refusal = short
                    .map(|(unit, short)| Remark::refusal(&look.excuse(unit, short), &self.armies.scenario));
                let moves: Vec<Move> =
                    plans.into_iter().map(|(unit, plan)| Move { unit, legs: plan.legs }).collect();
                Ok((!moves.is_empty()).then_some(Action::Move { moves }))
            }),
            _ => Err(Refusal::new(rule::turn_sequence, say!("A question must be answered first")).into()),
        }
    }

    /// Each ghost is as far as kind dice would take it, and `sure` as far as the worst would.
    fn foresee_moves(&self, moves: &[Move], preview: &mut Preview) -> Asked<()> {
        let (mut so_far, book) = (self.clone(), &self.armies.book);
        for &Move { unit, ref legs } in moves {
            let target = legs.iter().find_map(Leg::target);
            let dash = |face: u8| {
                target.map(|_| Rush {
                    allowance: book.charge_distance.inches + f64::from(face),
                    ..Rush::UNBOUNDED
                })
            };
            let longest = dash(book.charge_distance.die.get());
            let (route, best, worst) = so_far.looking(|look| -> Asked<_> {
                let route = look.survey(unit, legs)?;
                let (best, worst) = (
                    look.march_by_luck(unit, &route, longest, true),
                    look.march_by_luck(unit, &route, dash(1), false),
                );
                Ok((route, best, worst))
            })?;
            if let Some(target) = target {
                preview.prompt = Some(self.words(&say!("Let go to charge {}.", target)));
                preview.forecasts.push(self.charge_forecast(unit, legs)?);
            }
            let mut log = Log::full();
            so_far.refereeing(&mut Play::new(&mut Kindest, &mut log), |referee| {
                referee.finish_move(unit, &route, &best)
            })?;
            let pace = |field: &Field| field.roster[unit].troops.pace(book).0;
            preview.ghosts.extend(so_far.token(unit).map(|token| Ghost {
                distance: best.inches,
                spent: best.now.spent.max(0.0),
                allowance: longest.map_or(pace(self).max(pace(&so_far)), |rush| rush.allowance),
                turned: best.turned,
                sure: worst.stop.as_ref().and_then(|_| worst.path(&route).pop()),
                ..Ghost::new(token, best.path(&route))
            }));
            for hazard in best.hazards.iter().filter(|_| target.is_none()) {
                let tone = if worst.stop.is_some() { Tone::Warning } else { Tone::Plain };
                preview.note(self.remark(tone, hazard.die(book).1, &hazard.words(book)));
            }
            for event in log
                .events
                .iter()
                .skip(1)
                .filter(|event| matches!(event.kind, EventKind::Effect | EventKind::Move))
            {
                preview.note(Remark {
                    text: self.words(&event.text),
                    rule: event.rule.as_deref().map(str::to_owned),
                    tone: Tone::Good,
                });
            }
            if moves.len() == 1 && target.is_none() {
                preview.remarks.extend(so_far.prospect(unit));
            }
        }
        Ok(())
    }

    /// The shot that a unit would have from where it stands, on its next card.
    fn prospect(&mut self, unit: UnitId) -> Option<Remark> {
        self.roster[unit].now = Default::default();
        let shot = self.looking(|look| look.best_shot(unit).ok()?)?;
        Some(self.remark(
            Tone::Good,
            rule::sight_line,
            &say!("From there it has a line to {}, at {}", shot.target, shot.lie.range),
        ))
    }
}

/// The enemy that a drag means to charge: one that a lone regiment is dropped on.
fn charged(look: Look, map: &Map, drag: &Drag) -> Option<UnitId> {
    let &[unit] = &drag.units[..] else { return None };
    let bumped =
        || map.enemy_at(unit, drag.to, 0.0).filter(|_| !drag.exact && drag.to != map.pose(unit).at());
    let enemies = look.enemies(unit);
    drag.onto
        .into_iter()
        .chain(bumped())
        .find(|other| enemies.contains(other) && look.troops(unit).is_regiment())
}

fn planned(look: Look, map: &Map, drag: &Drag) -> Dragged {
    let lead = drag.units[0];
    let mut units: Vec<UnitId> =
        drag.units.iter().copied().filter(|&unit| look.may_move(unit).is_ok()).collect();
    // A leader goes along with his unit as it is.
    let carried = |unit: UnitId| {
        look.troops(unit).arm == Arm::Leader
            && look.roster[unit].with.is_some_and(|host| units.contains(&host))
    };
    units = units.iter().copied().filter(|&unit| unit == lead || !carried(unit)).collect();
    let drill = Drilled::toward(look, lead, drag.to);
    if units.len() > 1 {
        return map.plan_drag(&Drag { units, ..drag.clone() }, &drill);
    }
    let joins = |&host: &UnitId| map.has(host) && look.armies.profile(host).leader == Some(lead);
    let plan = match drag.onto.filter(joins) {
        Some(host) => map.plan_join(lead, host, &drill),
        None => map.plan(lead, map.snapped(lead, drag), &drill),
    };
    let short = plan.short.clone().map(|short| (lead, short));
    Dragged { plans: if plan.legs.is_empty() { Vec::new() } else { vec![(lead, plan)] }, short }
}

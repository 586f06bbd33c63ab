//! What a drag or an action would come to, found by trying it on a copy of the battle.

use super::drill::Drilled;
use crate::battle::Field;
use crate::book::rule;
use crate::roster::{Charge, Choice, Task};
use crate::turn::Look;
use crate::turn::fire::{FIRE_ALL, FIRE_LIGHT};
use crate::turn::march::Pace;
use linstock_core::action::{Action, Drag, Intent, Move};
use linstock_core::contract::Scope;
use linstock_core::ground::TOUCH;
use linstock_core::log::{EventKind, Log};
use linstock_core::measure::signed;
use linstock_core::view::{Ghost, Preview, Remark, Tone};
use linstock_core::{Asked, Halt, Side, UnitId, refuse, say};
use linstock_field::Map;

impl Field {
    pub fn foresee(&self, scope: &Scope, intent: &Intent) -> Preview {
        let scenario = &self.armies.scenario;
        Preview::tried(scenario, |preview| self.looking(|look| self.try_out(look, scope, intent, preview)))
    }

    pub(super) fn objection(&self, halt: Halt) -> Option<Remark> {
        Remark::objection(halt, &self.armies.scenario)
    }

    fn try_out(&self, look: Look, scope: &Scope, intent: &Intent, preview: &mut Preview) -> Asked<()> {
        scope.allows(intent, &self.armies.scenario, rule::turn_steps)?;
        let owed = self.owed(scope.side)?;
        let (side, actors) = (scope.side, intent.actors());
        actors.iter().try_for_each(|&unit| look.own(unit, side))?;
        preview.action = match intent {
            Intent::Drag(drag) => self.answer_drag(look, owed, drag, preview)?,
            Intent::Action { action } => Some(action.clone()),
        };
        let Some(action) = preview.action.clone() else { return Ok(()) };
        let mut log = Log::full();
        let after = self.after(side, &action, &mut log)?;
        match (owed, &action) {
            (Choice::Shoot, Action::Order { order, units, .. }) if order == FIRE_ALL => {
                preview.remarks = self.volleys(look, units)?
            }
            (Choice::Shoot, Action::Order { order, target: Some(target), .. }) => {
                let (unit, light) = (actors[0], order == FIRE_LIGHT);
                let shot = look.shot(unit, *target)?;
                preview.forecasts.push(self.fire_forecast(look, unit, &shot, light)?);
                if !light && self.forgoes_assault(look, unit, &shot) {
                    let text = say!("After a full volley, {} cannot charge this turn", unit);
                    preview.note(self.remark(Tone::Warning, rule::assault_sequence, text));
                }
            }
            (_, Action::Override { .. } | Action::Done) => {}
            _ => {
                self.ghosts(side, &after, &log, preview);
                after.looking(|later| after.prospects(later, owed, &actors, preview))?;
            }
        }
        Ok(())
    }

    fn answer_drag(
        &self,
        look: Look,
        owed: Choice,
        drag: &Drag,
        preview: &mut Preview,
    ) -> Asked<Option<Action>> {
        let (map, lead) = self.table.dragging(drag)?;
        // Whoever would go with another of the group needs no orders of his own.
        let carried = |unit: &UnitId| drag.units.iter().any(|&host| look.company(host).contains(unit));
        let mut units: Vec<UnitId> = drag.units.iter().copied().filter(|unit| !carried(unit)).collect();
        let Some(&first) = units.first() else { return Ok(None) };
        let turned = drag.facing.map_or(0.0, |facing| facing - map.pose(lead).facing());
        let to = drag.to + (map.pose(first).at() - map.pose(lead).at()).turned(turned);
        let facing = drag.facing.map(|_| map.pose(first).facing() + turned);
        let hostile = |&other: &UnitId| self.armies.side(other) != self.armies.side(first) && map.has(other);
        let enemy = drag.onto.filter(hostile).or_else(|| map.enemy_at(first, to, TOUCH));
        let onto = drag.onto.filter(|&other| {
            self.armies.side(other) == self.armies.side(first) && self.roster[other].is_present()
        });
        let pace = match (owed, enemy) {
            (Choice::Deploy(_) | Choice::Forward(_), _) => {
                let check = |action: &Action| {
                    self.after(self.armies.side(first), action, &mut Log::silent()).map(drop)
                };
                let (action, why) = map.plan_deployment(&Drag { units, to, facing, ..drag.clone() }, check);
                preview.refusal = why.and_then(|halt| self.objection(halt));
                return Ok(action);
            }
            (Choice::Assault | Choice::Breakthrough(_), Some(target)) => {
                preview.prompt = Some(self.words(say!("Let go to charge {}.", target)));
                return Ok(Some(Action::march(first, look.plan_assault(map, first, target, Some(to))?)));
            }
            (Choice::Assault, None) => {
                return refuse!(rule::assault_sequence, "Drag {} onto the enemy that it is to charge", first);
            }
            (Choice::Breakthrough(_), None) => Pace::Onward,
            (Choice::Move, _) => {
                look.may_move(first)?;
                units.retain(|&unit| look.may_move(unit).is_ok());
                Pace::March
            }
            _ => return refuse!(rule::turn_steps, "Units move in the Movement step"),
        };
        // Pointing at an enemy is no charge in this step, only a wish to close with him.
        let drag = Drag { units, to, facing, onto, exact: drag.exact };
        Ok(self.plan_march(look, &look.cleared(map, &drag.units), drag, pace, preview))
    }

    fn plan_march(
        &self,
        look: Look,
        map: &Map,
        mut drag: Drag,
        pace: Pace,
        preview: &mut Preview,
    ) -> Option<Action> {
        drag.exact |= map.enemy_at(drag.units[0], drag.to, look.book().move_manner.berth.max(1.0)).is_some();
        let dragged = map.plan_drag(&drag, &Drilled { look, map, pace });
        preview.refusal =
            dragged.short.and_then(|(unit, short)| self.objection(look.excuse(unit, short).into()));
        let moves =
            Vec::from_iter(dragged.plans.into_iter().map(|(unit, plan)| Move { unit, legs: plan.legs }));
        (!moves.is_empty()).then_some(Action::Move { moves })
    }

    /// Every piece of the side that would be moved or re-formed, and what the log would say of it.
    fn ghosts(&self, side: Side, after: &Field, log: &Log, preview: &mut Preview) {
        let (Some(map), Some(later)) = (&self.table.map, &after.table.map) else { return };
        let actors = preview.action.as_ref().map(Action::actors).unwrap_or_default();
        let changed =
            |&unit: &UnitId| (map.pose(unit), map.shape(unit)) != (later.pose(unit), later.shape(unit));
        let followers = self.armies.of(side).filter(|unit| !actors.contains(unit)).filter(changed);
        for unit in actors.iter().copied().chain(followers) {
            let trails =
                log.events.iter().filter_map(|event| event.trail.as_ref()).filter(|trail| trail.unit == unit);
            let path: Vec<_> = trails.flat_map(|trail| trail.path.iter().copied()).collect();
            let Some(token) = after.looking(|look| after.token(look, unit)) else { continue };
            let distance = path.windows(2).map(|pair| pair[0].at().distance(pair[1].at())).sum();
            let (book, now) = (&self.armies.book, after.roster[unit].now);
            let (spent, allowance) = match self.roster.choice() {
                _ if !actors.contains(&unit) => (0.0, 0.0),
                Some(Choice::Move) => {
                    let times = if now.doubled { book.move_double.times } else { 1.0 };
                    (now.spent, after.looking(|look| look.allowance(unit).0) * times)
                }
                Some(Choice::Assault) => {
                    (f64::min(distance, book.assault_reach.reach), book.assault_reach.reach)
                }
                Some(Choice::Breakthrough(_)) => (distance, book.assault_breakthrough.reach),
                _ => (0.0, 0.0),
            };
            let turned = signed(later.pose(unit).facing() - map.pose(unit).facing());
            preview.ghosts.push(Ghost { distance, spent, allowance, turned, ..Ghost::new(token, path) });
        }
        for line in log
            .events
            .iter()
            .flat_map(|event| &event.working)
            .filter(|line| line.rule == rule::terrain_going.as_str())
        {
            preview.note(self.remark(Tone::Plain, rule::terrain_going, line.text.clone()));
        }
        let overruns = |event: &&linstock_core::log::Event| {
            event.kind == EventKind::Effect && event.rule == Some(rule::command_stands.into())
        };
        for event in log.events.iter().filter(overruns) {
            preview.note(self.remark(Tone::Good, rule::command_stands, event.text.clone()));
        }
    }

    /// How things stand, in a battle where these pieces have just acted.
    fn prospects(&self, look: Look, owed: Choice, actors: &[UnitId], preview: &mut Preview) -> Asked<()> {
        let forecast = |charge, title| self.assault_forecast(look, charge, title);
        match (self.roster.tasks.last(), owed) {
            (Some(&Task::Fight(charge)), _) => preview.forecasts.push(forecast(charge, "If {} charges {}")?),
            (Some(&Task::Decide(Choice::Square(charge))), _) => {
                let squaring = forecast(
                    Charge { tries_square: true, ..charge },
                    "If {} charges, and {} tries to form square",
                )?;
                preview.forecasts =
                    vec![squaring, forecast(charge, "If {} charges, and {} stands as it is")?];
            }
            (_, Choice::Move) if look.ground.measures() => {
                let moved = actors.iter().filter(|&&unit| self.roster[unit].is_present());
                moved
                    .into_iter()
                    .try_for_each(|&unit| self.outlook(look, unit, actors.len() == 1, preview))?
            }
            _ => {}
        }
        Ok(())
    }

    /// What a move leaves a piece able to do. Only one that moves `alone` is told all of it.
    fn outlook(&self, look: Look, unit: UnitId, alone: bool, preview: &mut Preview) -> Asked<()> {
        let mut note = |tone, rule, text| preview.note(self.remark(tone, rule, text));
        if self.roster[unit].now.doubled {
            let text = say!(
                "At the double: no shooting or charging, and fire at it rolls {} times the dice",
                look.book().move_double_risk.dice
            );
            note(Tone::Warning, rule::move_double, text);
        }
        let family =
            look.attachments(look.head(unit)).filter(|&piece| piece == unit || look.head(unit) == unit);
        for guns in family.filter(|&piece| look.troops(piece).class.is_guns() && !look.is_close(piece)) {
            note(
                Tone::Warning,
                rule::attach_gun_detach,
                say!("Left out of touch, {} will become a unit of its own", guns),
            );
        }
        if !alone {
            return Ok(());
        }
        if let Some(host) = self.roster[unit].with {
            note(
                Tone::Plain,
                rule::command_stands,
                say!("He joins {}: he will march with it, and rout if it does", host),
            );
        }
        if let Some(shot) = look.best_shots(unit)?.first() {
            note(
                Tone::Good,
                rule::fire_weapons,
                say!("It will have a shot at {}, at {}", shot.target, shot.range),
            );
        }
        if let Some(&target) = look.quarry(unit)?.first() {
            note(Tone::Good, rule::assault_reach, say!("It will be able to charge {}", target));
        }
        if let Some(why) = look.commanded(unit).err().and_then(|halt| self.objection(halt)) {
            preview.note(Remark { tone: Tone::Warning, ..why });
        }
        Ok(())
    }
}

//! What a drag or an action would come to, found by trying it on a copy of the battle.

use super::drill::Drilled;
use crate::battle::Field;
use crate::book::rule;
use crate::roster::Choice;
use crate::troops::Arm;
use crate::turn::Look;
use crate::turn::fire::FIRE_ALL;
use crate::turn::march::Toll;
use linstock_core::action::{Action, Drag, Intent, Leg, Move};
use linstock_core::contract::{Battle, Scope};
use linstock_core::dice::Kindest;
use linstock_core::log::{Event, EventKind, Log};
use linstock_core::view::{Ghost, Preview, Remark, Tone};
use linstock_core::{Asked, Play, Pose, Side, UnitId, refuse, say};

impl Field {
    pub fn foresee(&self, scope: &Scope, intent: &Intent) -> Preview {
        Preview::tried(&self.armies.scenario, |preview| self.try_out(scope, intent, preview))
    }

    fn try_out(&self, scope: &Scope, intent: &Intent, preview: &mut Preview) -> Asked<()> {
        scope.allows(intent, &self.armies.scenario, rule::turn_sequence)?;
        let owed = self.owed(scope.side)?;
        self.looking(|look| intent.actors().into_iter().try_for_each(|unit| look.own(unit, scope.side)))?;
        let action = match intent {
            Intent::Drag(drag) => self.answer_drag(owed, drag, preview)?,
            Intent::Action { action } => Some(action.clone()),
        };
        let Some(action) = action else { return Ok(()) };
        let (mut after, mut log) = (self.clone(), Log::full());
        after.act(scope.side, &action, &mut Play::new(&mut Kindest, &mut log))?;
        match &action {
            Action::Move { moves } => self.foresee_moves(scope.side, moves, after, &log, preview)?,
            Action::Deploy { places } => {
                preview.ghosts =
                    places.iter().filter_map(|placing| after.ghost(placing.unit, Vec::new())).collect()
            }
            Action::Order { order, units, .. } if order == FIRE_ALL => {
                preview.remarks = self.looking(|look| self.volleys(look, units))?
            }
            Action::Answer { values } => {
                preview.forecasts.extend(self.looking(|look| self.reply_forecast(look, owed, values))?);
                // Dice that were only supposed to fall so are left out.
                let sure = log
                    .events
                    .iter()
                    .filter(|event| matches!(event.kind, EventKind::Move | EventKind::Effect));
                preview.remarks = sure.map(|event| self.consequence(event)).collect();
            }
            Action::Order { order, units, target } => {
                preview.forecasts = self.looking(|look| self.combat_forecasts(look, order, units, *target))?
            }
            _ => {}
        }
        preview.action = Some(action);
        Ok(())
    }

    fn answer_drag(&self, owed: &Choice, drag: &Drag, preview: &mut Preview) -> Asked<Option<Action>> {
        let (map, lead) = self.table.dragging(drag)?;
        match owed {
            &Choice::Deploy(side) => {
                let check = |action: &Action| {
                    self.clone().act(side, action, &mut Play::new(&mut Kindest, &mut Log::silent()))
                };
                let (action, why) = map.plan_deployment(drag, check);
                preview.refusal = why.and_then(|halt| self.objection(halt));
                Ok(action)
            }
            Choice::Move => self.looking(|look| {
                // Those that cannot move are left behind, but the one in hand must say why.
                look.may_move(lead)?;
                let units = drag.units.iter().copied().filter(|&unit| look.may_move(unit).is_ok()).collect();
                let drag = &Drag { units, ..drag.clone() };
                let mut dragged = map.plan_drag(drag, &Drilled { look, group: &drag.units });
                // Stands may count on a neighbour for command only if it does move with them.
                let movers: Vec<UnitId> = dragged.plans.iter().map(|plan| plan.0).collect();
                if movers.iter().any(|&unit| look.pace(unit, &movers) != look.pace(unit, &drag.units)) {
                    dragged = map.plan_drag(drag, &Drilled { look, group: &[] });
                }
                preview.refusal = dragged.short.map(|(unit, short)| self.refusal(&look.excuse(unit, short)));
                let moves: Vec<Move> =
                    dragged.plans.into_iter().map(|(unit, plan)| Move { unit, legs: plan.legs }).collect();
                Ok((!moves.is_empty()).then_some(Action::Move { moves }))
            }),
            _ => refuse!(rule::turn_sequence, "Stands move only in their side's movement phase"),
        }
    }

    fn consequence(&self, event: &Event) -> Remark {
        let tone = if event.kind == EventKind::Move { Tone::Plain } else { Tone::Warning };
        Remark { text: self.words(&event.text), rule: event.rule.as_deref().map(str::to_owned), tone }
    }

    fn ghost(&self, unit: UnitId, path: Vec<Pose>) -> Option<Ghost> {
        Some(Ghost::new(self.token(unit)?, path))
    }

    fn foresee_moves(
        &self,
        side: Side,
        moves: &[Move],
        mut after: Field,
        log: &Log,
        preview: &mut Preview,
    ) -> Asked<()> {
        let group: Vec<UnitId> = moves.iter().map(|one| one.unit).collect();
        let deploying = matches!(self.roster.choice(), Some(Choice::Deploy(_)));
        let (mut so_far, mut quiet) = (self.clone(), Log::silent());
        for one in moves.iter().filter(|_| !deploying) {
            let (unit, pace) = (one.unit, so_far.looking(|look| look.pace(one.unit, &group)));
            let (route, march) = so_far.looking(|look| look.attempt(unit, &one.legs, pace))?;
            let (allowance, stand) = (march.troops.allowance(&self.armies.laws.book).0, &march.stand);
            let road = if stand.now.off_road || !stand.now.moved {
                1.0
            } else {
                self.armies.laws.book.move_column.road
            };
            let strays = so_far.looking(|look| look.strays(stand, pace));
            let trail =
                log.events.iter().filter_map(|event| event.trail.as_ref()).filter(|trail| trail.unit == unit);
            preview.ghosts.extend(
                after.ghost(unit, trail.flat_map(|trail| trail.path.clone()).collect()).map(|ghost| Ghost {
                    distance: march.inches,
                    spent: so_far.looking(|look| look.spent(stand)) * allowance * road,
                    allowance: allowance
                        * road
                        * if strays { self.armies.laws.book.cmd_out.share } else { 1.0 },
                    turned: march.turned,
                    sure: march.marsh.and_then(|(_, step)| route.path(step).pop()),
                    ..ghost
                }),
            );
            for &(toll, rule) in march.tolls.iter().filter(|toll| {
                matches!(toll.0, Toll::Double(_) | Toll::Half(_) | Toll::FreeTurn | Toll::Road)
            }) {
                preview.note(self.remark(Tone::Plain, rule, &toll.words()));
            }
            if march.marsh.is_some() {
                preview.note(self.remark(
                    Tone::Warning,
                    rule::terrain_marsh,
                    &say!("Nobody has tried this marsh: a die will say how far it gets"),
                ));
            }
            if self.roster[unit].stationary && !stand.stationary {
                preview.note(self.remark(
                    Tone::Warning,
                    rule::move_stationary,
                    &say!("It will no longer be stationary"),
                ));
            }
            so_far.refereeing(&mut Play::new(&mut Kindest, &mut quiet), |referee| {
                referee.make_move(unit, &one.legs, pace, true)
            })?;
        }
        // What followed by rule, and other pieces that were made to move.
        let follows = log.events.iter().filter(|event| {
            event.kind == EventKind::Effect
                || !event.text.units().next().is_some_and(|unit| group.contains(&unit))
        });
        for event in follows.filter(|event| event.rule.as_deref() != Some(rule::terrain_marsh.as_str())) {
            preview.note(Remark { tone: Tone::Warning, ..self.consequence(event) });
        }
        if deploying {
            return Ok(());
        }
        let charged = moves.iter().flat_map(|one| &one.legs).find_map(Leg::target);
        preview.prompt = charged.map(|foe| self.words(&say!("Let go to charge {}.", foe)));
        after.refereeing(&mut Play::new(&mut Kindest, &mut quiet), |referee| referee.attach(side))?;
        after.roster.threats = after.looking(|look| look.all_threats())?;
        after.looking(|look| after.prospects(look, &group, preview))
    }

    /// How things would stand for the pieces that have moved.
    fn prospects(&self, look: Look, group: &[UnitId], preview: &mut Preview) -> Asked<()> {
        for &unit in group.iter().filter(|&&unit| self.roster[unit].is_present()) {
            if self.roster.in_contact(unit) {
                preview.forecasts.push(self.charge_forecast(look, unit)?);
            } else if let Some(threat) = self.roster.threats.iter().find(|threat| threat.target == unit) {
                let text =
                    say!("{} will be within close range of {}, and must test morale", unit, threat.firer);
                preview.note(self.remark(Tone::Warning, rule::morale_when, &text));
            }
            if look.troops(unit).arm == Arm::Commander {
                let radius = look.radius(unit).unwrap_or((0.0, rule::cmd_radius));
                let (led, host) = (look.led_by(unit), self.roster[unit].attached);
                let reached = look.ground.near(unit, radius.0, &led)?.len();
                preview.note(self.remark(
                    Tone::Plain,
                    radius.1,
                    &say!("{} will reach {} of his {} stands", unit, reached as i32, led.len() as i32),
                ));
                if let Some(host) = host {
                    let rallies = self.roster[host].routed && look.can_rally(unit);
                    let (rule, pattern) = if rallies {
                        (rule::rally_contact, "He can rally {}")
                    } else {
                        (rule::cmd_risk, "He will be attached to {}, and share its risks")
                    };
                    preview.note(self.remark(Tone::Plain, rule, &say!(pattern, host)));
                }
            } else if let ([_], Some(shot)) = (group, look.best_shot(&look.shots(unit)?)) {
                preview.note(self.remark(
                    Tone::Good,
                    rule::fire_who,
                    &say!("It will have a shot at {}, at {}", shot.target, shot.lie.range),
                ));
            }
        }
        Ok(())
    }
}

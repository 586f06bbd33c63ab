//! What a drag means in each phase: a place, an order's goal, a charge or a march.

use super::drill::Drilled;
use crate::battle::Field;
use crate::book::rule;
use crate::order::Order;
use crate::tasks::Choice;
use crate::turn::Look;
use crate::turn::charge::Declaration;
use crate::turn::march::Gait;
use linstock_core::action::{Action, Drag, Move};
use linstock_core::contract::Scope;
use linstock_core::ground::TOUCH;
use linstock_core::log::Log;
use linstock_core::view::{Ghost, Preview, Token};
use linstock_core::{Asked, Point, Side, UnitId, refuse, say};
use linstock_field::Map;
use linstock_field::planner::Goal;

impl Field {
    pub(super) fn answer_drag(
        &self,
        look: Look,
        scope: &Scope,
        drag: &Drag,
        preview: &mut Preview,
    ) -> Asked<Option<Action>> {
        let ((map, lead), side) = (self.table.dragging(drag)?, scope.side);
        let hostile = |&other: &UnitId| self.armies.side(other) != side && self.roster[other].is_present();
        let enemy = drag.onto.filter(hostile).or_else(|| map.enemy_at(lead, drag.to, TOUCH));
        match (self.owed(side)?, enemy) {
            (Choice::Setup, _) if self.armies.free_deployment => {
                let (action, why) = map
                    .plan_deployment(drag, |action| self.after(side, action, &mut Log::silent()).map(drop));
                preview.refusal = why.and_then(|halt| self.objection(halt));
                Ok(action)
            }
            (Choice::Setup | Choice::Orders, _) => {
                self.drag_order(look, scope, drag, enemy.map(|enemy| map.pose(enemy).at()), preview).map(Some)
            }
            (Choice::Charges, Some(target)) => {
                look.may_charge(lead)?;
                let mut waves = look.file_behind(lead);
                waves.truncate(waves.iter().take_while(|wave| drag.units.contains(wave)).count());
                preview.prompt = Some(self.words(say!(
                    if waves.is_empty() { "Let go to charge {}." } else { "Let go to charge {} in waves." },
                    target
                )));
                let declared =
                    Declaration { waves, ..Declaration::plain(lead, target, look.way_in(lead, target)?) };
                Ok(Some(Action::Move { moves: declared.moves() }))
            }
            (Choice::Charges, None) => {
                refuse!(rule::charge_steps, "To charge, drag {} onto an enemy. Other moves come next", lead)
            }
            (Choice::Moves, _) => self.drag_march(look, map, scope, drag, preview),
            _ => refuse!(rule::turn_sequence, "Nothing is moved just now"),
        }
    }

    /// A general dragged to a place orders a Move there, and onto an enemy an Assault.
    fn drag_order(
        &self,
        look: Look,
        scope: &Scope,
        drag: &Drag,
        enemy: Option<Point>,
        preview: &mut Preview,
    ) -> Asked<Action> {
        let (general, scenario) = (drag.units[0], &self.armies.scenario);
        let Some(command) = look.post(general) else {
            return refuse!(rule::turn_sequence, "Units move after the orders and the charges");
        };
        let giver = self.givers(look, command, scope).first().copied().unwrap_or(general);
        let at = Point::new(
            drag.to.x.clamp(0.0, scenario.table.width),
            drag.to.y.clamp(0.0, scenario.table.depth),
        );
        let order = enemy.map_or(Order::Move(at), Order::Assault);
        preview.prompt = Some(self.words(say!("Let go for {} to order: {}.", giver, order.words(scenario))));
        if let Some(token) = self.token(look, general) {
            let (from, pose) = (token.pose, token.pose.moved_to(enemy.unwrap_or(at)));
            preview.ghosts.push(Ghost::new(Token { pose, ..token }, vec![from, pose]));
        }
        Ok(Action::Order { order: order.word().into(), units: vec![giver], target: Some(general) })
    }

    fn drag_march(
        &self,
        look: Look,
        map: &Map,
        scope: &Scope,
        drag: &Drag,
        preview: &mut Preview,
    ) -> Asked<Option<Action>> {
        // A general who is with a unit of the group needs no move of his own.
        let carried = |piece: UnitId| self.roster[piece].with.is_some_and(|host| drag.units.contains(&host));
        let first = drag.units.iter().copied().find(|&piece| !carried(piece)).unwrap_or(drag.units[0]);
        look.may_march(first)?;
        let turned = drag.facing.map_or(0.0, |facing| facing - map.pose(drag.units[0]).facing());
        let to = drag.to + (map.pose(first).at() - map.pose(drag.units[0]).at()).turned(turned);
        let facing = drag.facing.map(|_| map.pose(first).facing() + turned);
        let marching = look.marching_tactically(first);
        let others = match marching {
            Some(brigade) => look
                .column(brigade)
                .into_iter()
                .chain(look.leader(brigade).filter(|&it| self.roster[it].with.is_none()))
                .collect(),
            None => drag.units.clone(),
        };
        let goes = |&piece: &UnitId| {
            piece != first
                && !carried(piece)
                && scope.has(piece, &self.armies.scenario)
                && look.may_march(piece).is_ok()
        };
        let units: Vec<UnitId> = [first].into_iter().chain(others.into_iter().filter(goes)).collect();
        let drill = Drilled {
            gait: if marching.is_some() { Gait::Tactical } else { Gait::March },
            ..Drilled::new(look)
        };
        let drill = Drilled { crabs: drill.is_a_step(map, first, Goal { at: to, facing }), ..drill };
        // Pointing at an enemy is no charge in this phase, only a wish to close with him.
        let onto = drag
            .onto
            .filter(|&other| self.armies.side(other) == scope.side && self.roster[other].is_present());
        let exact =
            drag.exact || map.enemy_at(first, to, look.book().move_manoeuvre.berth.max(1.0)).is_some();
        let dragged = map.plan_drag(&Drag { units, to, facing, onto, exact }, &drill);
        preview.refusal =
            dragged.short.and_then(|(unit, short)| self.objection(look.excuse(unit, short).into()));
        let moves: Vec<Move> =
            dragged.plans.into_iter().map(|(unit, plan)| Move { unit, legs: plan.legs }).collect();
        let moves = if marching.is_some() || moves.len() < 2 {
            moves
        } else {
            self.lawful(scope.side, moves, preview)
        };
        Ok((!moves.is_empty()).then_some(Action::Move { moves }))
    }

    /// Those of a group's moves that are legal, each after the ones before it.
    fn lawful(&self, side: Side, mut moves: Vec<Move>, preview: &mut Preview) -> Vec<Move> {
        let mut field = self.clone();
        moves.retain(|one| {
            match field.after(side, &Action::Move { moves: vec![one.clone()] }, &mut Log::silent()) {
                Ok(after) => {
                    field = after;
                    true
                }
                Err(halt) => {
                    preview.refusal = preview.refusal.take().or(self.objection(halt));
                    false
                }
            }
        });
        moves
    }
}

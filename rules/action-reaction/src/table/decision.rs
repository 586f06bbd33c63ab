//! What is wanted of a player now, and a few ways to do it.

use super::drill::Drilled;
use crate::battle::Field;
use crate::roster::Choice as Owed;
use crate::troops::Arm;
use crate::turn::fire::FIRE_ALL;
use crate::turn::reactions::WILL;
use crate::turn::{List, Look};
use linstock_core::action::Action;
use linstock_core::contract::Scope;
use linstock_core::form::{Answers, answers};
use linstock_core::view::{Choice, Decision, DecisionKind};
use linstock_core::{UnitId, say};
use linstock_field::planner::Goal;

/// Suggestions are made for this many units at a time.
const SUGGESTED: usize = 3;

impl Field {
    pub fn decide(&self, scope: &Scope) -> Option<Decision> {
        let has = |unit| scope.has(unit, &self.armies.scenario);
        let owed = self.owed(scope.side).ok()?;
        self.looking(|look| match owed {
            Owed::Deploy(_) => Some(Decision::new(
                DecisionKind::Deploy,
                "Place your units on the marked ground.",
                &[],
                "Ready",
            )),
            Owed::Orders => {
                // An ally is not troubled by another's card.
                let card = &self.armies.cards[usize::from(self.roster.card?)];
                let own = || look.called().into_iter().filter(|&unit| has(unit)).collect();
                card.units.iter().any(|&unit| has(unit)).then(|| self.orders(look, own()))
            }
            Owed::Override(provoked) => has(provoked.unit).then(|| {
                let ways = provoked.wills().map(|will| answers([(WILL, will.id().into())])).collect();
                Decision::question(
                    look.reaction_form(&provoked),
                    &[provoked.unit, provoked.by],
                    Some(provoked.routine()),
                    ways,
                )
            }),
            Owed::Estimate(shot) => has(shot.firer).then(|| {
                Decision::question(
                    look.estimate_form(shot),
                    &[shot.firer],
                    Some("When guns fire through smoke"),
                    vec![Answers::new()],
                )
            }),
        })
    }

    fn orders(&self, look: Look, own: List) -> Decision {
        let untouched = |&unit: &UnitId| {
            let (piece, now) = (&self.roster[unit], &self.roster[unit].now);
            // A leader who is with a unit goes where it goes, and so waits for no order.
            let idle = !now.fired && (!now.moved || now.entering) && piece.troops.red.is_none();
            idle && !(piece.troops.arm == Arm::Leader && piece.with.is_some()) && look.has_more_to_do(unit)
        };
        let firers: Vec<UnitId> = own.iter().copied().filter(|&unit| look.has_shot(unit)).collect();
        let waiting: List =
            own.iter().copied().filter(|unit| untouched(unit) || firers.contains(unit)).collect();
        let card = &self.armies.cards[usize::from(self.roster.card.unwrap_or(0))];
        let what = match own.iter().map(|&unit| look.troops(unit).arm).find(|&arm| arm != Arm::Leader) {
            _ if waiting.is_empty() => "nobody is waiting for orders",
            Some(Arm::Regiment) => "each regiment may move, fire or charge",
            Some(Arm::Section | Arm::Crew) => "each section may move or fire",
            Some(_) => "each man may move and fire",
            None => "only its leader is left to move",
        };
        let mut decision = Decision::new(
            DecisionKind::Move,
            format!("{}, {}: {what}.", card.face, card.label),
            &waiting,
            "Next card",
        );
        decision
            .suggestions
            .splice(..0, waiting.iter().take(SUGGESTED).flat_map(|&unit| self.ways_to_act(look, unit)));
        if self.table.map.is_some() && !firers.is_empty() {
            decision.warning = Some(match firers[..] {
                [unit] => self.words(&say!("{} could still fire.", unit)),
                _ => format!("{} units could still fire.", firers.len()),
            });
            decision.buttons.insert(
                0,
                Choice::button(
                    "Fire all",
                    Action::Order { order: FIRE_ALL.into(), units: firers, target: None },
                ),
            );
        }
        decision
    }

    /// Its best shots, a march on the nearest enemy, its nearest charge, and a change of formation.
    fn ways_to_act(&self, look: Look, unit: UnitId) -> Vec<Action> {
        let Some(map) = &self.table.map else { return Vec::new() };
        let side = self.armies.side(unit);
        let leader = look.troops(unit).arm == Arm::Leader;
        let toward = if leader { look.those(side, |it| !it.is_one_man()) } else { look.enemies(unit) };
        let march = look.ground.nearest(unit, &toward).ok().flatten().and_then(|nearest| {
            let goal = Goal { at: map.pose(nearest).at(), facing: None };
            let drill = Drilled { look, gait: super::drill::Gait::Forward };
            let plan =
                if leader { map.plan_join(unit, nearest, &drill) } else { map.plan(unit, goal, &drill) };
            (!plan.legs.is_empty()).then(|| Action::march(unit, plan.legs))
        });
        let (shots, charges) =
            (Choice::legal(self.fires(look, unit)), Choice::legal(self.charges(look, unit)));
        shots
            .take(2)
            .chain(march)
            .chain(charges.take(1))
            .chain(Choice::legal(self.changes(unit)).take(1))
            .collect()
    }
}

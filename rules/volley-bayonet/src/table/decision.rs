//! What is wanted of a player now, and a few ways to do it.

use super::drill::Drilled;
use crate::battle::Field;
use crate::roster::{Choice as Owed, Control, Phase, Task};
use crate::turn::fire::FIRE_ALL;
use crate::turn::{List, Look};
use linstock_core::action::Action;
use linstock_core::contract::{Battle, Scope};
use linstock_core::dice::Kindest;
use linstock_core::form::{Answers, FieldKind, Form, answers};
use linstock_core::log::Log;
use linstock_core::view::{Choice, Decision, DecisionKind};
use linstock_core::{Play, UnitId, say};
use linstock_field::planner::Goal;

/// Suggestions are made for this many units at a time.
const SUGGESTED: usize = 3;

impl Field {
    pub fn decide(&self, scope: &Scope) -> Option<Decision> {
        let owed = self.owed_by(scope.side)?;
        self.looking(|look| {
            let own: List =
                look.pieces(scope.side).filter(|&unit| scope.has(unit, &self.armies.scenario)).collect();
            match (owed, owed.unit()) {
                (Owed::Deploy(_), _) => Some(Decision::new(
                    DecisionKind::Deploy,
                    "Set your army out inside the marked ground.",
                    &[],
                    "Ready",
                )),
                (Owed::Move, _) => Some(self.moves(look, &own)),
                (_, None) => Some(self.fights(look, &own)),
                (_, Some(unit)) => {
                    let (form, routine) =
                        look.form(owed).filter(|_| scope.has(unit, &self.armies.scenario))?;
                    Some(self.question(look, owed, unit, form, routine))
                }
            }
        })
    }

    fn moves(&self, look: Look, own: &[UnitId]) -> Decision {
        let waiting: List = own
            .iter()
            .copied()
            .filter(|&unit| !self.roster[unit].now.ordered && look.may_move(unit).is_ok())
            .collect();
        let prompt = match &waiting[..] {
            [] => "Every stand has had its orders.",
            left if left.iter().all(|&unit| self.armies.is_commander(unit)) => {
                "Now bring up your commanders."
            }
            _ => self.table.either(
                "Move your stands. Drag onto an enemy to charge.",
                "Move the figures. Enter only charges, changes, and moves through bad ground or friends.",
            ),
        };
        let mut decision = Decision::new(DecisionKind::Move, prompt, &waiting, "End movement");
        let suggestions =
            waiting.iter().map(|&unit| self.ways_to_move(look, unit)).filter(|ways| !ways.is_empty());
        decision.suggestions.splice(..0, suggestions.take(SUGGESTED).flatten());
        decision.warning = self.stragglers(look, &waiting);
        decision
    }

    /// A warning of stands that are left out of command by a commander who has yet to move.
    fn stragglers(&self, look: Look, waiting: &[UnitId]) -> Option<String> {
        if self.table.map.is_none()
            || !look.stands(self.roster.attacker).any(|unit| self.roster[unit].now.moved)
        {
            return None;
        }
        let mut next = self.clone();
        next.roster.then([Task::Enter(Phase::Command)]);
        next.step(&mut Play::new(&mut Kindest, &mut Log::silent())).ok()?;
        let left = |&unit: &UnitId| {
            let stand = &next.roster[unit];
            stand.now.moved && !stand.routed && stand.control == Control::Out
        };
        let idle = waiting.iter().copied().filter(|&unit| self.armies.is_commander(unit));
        let (leader, strays) = idle
            .map(|leader| (leader, look.led_by(leader).into_iter().filter(left).collect::<List>()))
            .filter(|(_, strays)| !strays.is_empty())
            .min_by_key(|&(leader, _)| (look.rank(leader), look.led_by(leader).len()))?;
        let who = match strays[..] {
            [unit] => self.name(unit),
            _ => format!("{} of his stands", strays.len()),
        };
        Some(self.words(&say!(
            "{} has not moved. As things stand, {} will be out of command next turn.",
            leader,
            who
        )))
    }

    /// Its nearest charge, a march on the nearest enemy (or for a commander, to his troops), and any change.
    fn ways_to_move(&self, look: Look, unit: UnitId) -> Vec<Action> {
        let toward = if self.armies.is_commander(unit) { look.led_by(unit) } else { look.enemies(unit) };
        let march = self.table.map.as_ref().and_then(|map| {
            let goal = Goal { at: map.pose(look.ground.nearest(unit, &toward).ok()??).at(), facing: None };
            let legs = map.plan(unit, goal, &Drilled { look, group: &[] }).legs;
            (!legs.is_empty()).then(|| Action::march(unit, legs))
        });
        let changes = Choice::legal(self.changes(look, unit, look.pace(unit, &[])))
            .filter(|_| self.table.map.is_some());
        let charges = Choice::legal(self.charges(look, unit)).filter(|_| self.table.map.is_some());
        charges.take(1).chain(march).chain(changes.take(2)).collect()
    }

    fn fights(&self, look: Look, own: &[UnitId]) -> Decision {
        let has_shot = |unit: UnitId| !look.shots(unit).is_ok_and(|shots| shots.is_empty());
        let firers: Vec<UnitId> = own.iter().copied().filter(|&unit| has_shot(unit)).collect();
        let waiting: List = own
            .iter()
            .copied()
            .filter(|&unit| firers.contains(&unit) || self.roster.in_contact(unit))
            .collect();
        let prompt = match (firers.len(), waiting.len()) {
            (_, 0) => "Your stands have nothing more to do.",
            (0, _) => "Fight your melees: pick a stand, then its enemy.",
            _ => "Pick a stand, then its target, who may fire back.",
        };
        let mut decision = Decision::new(DecisionKind::Order, prompt, &waiting, "End combat");
        let fights =
            waiting.iter().take(SUGGESTED).flat_map(|&unit| Choice::legal(self.combats(look, unit)).take(2));
        decision.suggestions.splice(..0, fights.filter(|_| self.table.map.is_some()));
        decision.warning = match firers[..] {
            [] => None,
            _ if self.table.map.is_none() => None,
            [unit] => Some(self.words(&say!("{} has a shot, and has not fired.", unit))),
            _ => Some(format!("{} stands have shots, and have not fired.", firers.len())),
        };
        if firers.is_empty() && !waiting.is_empty() {
            decision.buttons[0].label = "Fight them all".to_owned();
        } else if !firers.is_empty() && self.table.map.is_some() {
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

    fn question(&self, look: Look, owed: &Owed, unit: UnitId, form: Form, routine: &str) -> Decision {
        use crate::turn::reactions::{TARGET, WILL};
        let mut ways: Vec<Answers> = vec![Answers::new()];
        match (owed, form.fields.first().map(|field| &field.kind)) {
            (Owed::Reply { shots, .. }, _) => ways.extend(shots.iter().take(4).map(|shot| {
                let mut way = answers([(WILL, shot.mode.id().into())]);
                way.extend((form.fields.len() > 1).then(|| (TARGET.to_owned(), shot.target.0.into())));
                way
            })),
            (_, Some(FieldKind::Choice { options })) => {
                ways.extend(options[1..].iter().map(|pick| answers([(WILL, pick.value.clone().into())])))
            }
            _ => ways.extend(look.roster.foes(unit).map(|foe| answers([(TARGET, foe.0.into())]))),
        }
        Decision::question(form, &[unit], Some(routine), ways)
    }
}

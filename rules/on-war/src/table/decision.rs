//! What is wanted of a player now, and a few ways to do it.

use super::drill::Drilled;
use crate::army::Deployment;
use crate::battle::Field;
use crate::roster::Choice as Owed;
use crate::turn::assault::{SQUARE, STAND, WILL};
use crate::turn::deploy::{STARTS, first_turn_form};
use crate::turn::fire::FIRE_ALL;
use crate::turn::march::Pace;
use crate::turn::movement::LEAVE;
use crate::turn::{List, Look};
use linstock_core::action::Action;
use linstock_core::contract::Scope;
use linstock_core::form::answers;
use linstock_core::log::Log;
use linstock_core::view::{Choice, Decision, DecisionKind};
use linstock_core::{Point, UnitId, say};
use linstock_field::planner::Goal;

/// Suggestions are made for this many units at a time.
const SUGGESTED: usize = 3;

impl Field {
    pub fn decide(&self, scope: &Scope) -> Option<Decision> {
        let (owed, scenario) = (self.owed(scope.side).ok()?, &self.armies.scenario);
        let either = |field: &str, ways: [&str; 2]| ways.map(|way| answers([(field, way.into())])).into();
        self.looking(|look| {
            let own = |&unit: &UnitId| scope.has(unit, scenario) && self.roster[unit].is_placed();
            let own: List = self.armies.of(scope.side).filter(own).collect();
            match owed {
                Owed::Deploy(_) => Some(self.deployment()),
                Owed::Forward(_) => Some(self.forward(look, &own)),
                Owed::FirstTurn(side) => scope.has(self.armies.host(side).commander, scenario).then(|| {
                    Decision::question(first_turn_form(), &[], None, either(STARTS, ["we", "they"]))
                }),
                Owed::Move => Some(self.moves(look, &own)),
                Owed::Shoot => Some(self.shooting(look, &own)),
                Owed::Assault => Some(self.assaulting(look, &own)),
                Owed::Square(charge) => own.contains(&charge.target).then(|| {
                    let (units, ways) = ([charge.target, charge.attacker], either(WILL, [SQUARE, STAND]));
                    Decision::question(
                        look.square_form(charge),
                        &units,
                        Some("When cavalry charge infantry"),
                        ways,
                    )
                }),
                Owed::Breakthrough(winner) => Some(self.breakthrough(look, winner, own.contains(&winner))),
            }
        })
    }

    fn deployment(&self) -> Decision {
        let prompt = match (self.armies.deployment, self.roster.scouted) {
            (Deployment::Scouted, None) => {
                "Set your army out in the marked ground. The enemy will not see it until both are ready."
            }
            (Deployment::Scouted, Some(side)) if self.owed(side).is_ok() => {
                "You have out-scouted the enemy. Set out your main body; light troops can go forward next."
            }
            (Deployment::Scouted, _) => {
                "You are out-scouted. Set your army out in the marked ground, before the enemy does."
            }
            _ => "Set your army out inside the marked ground.",
        };
        Decision::new(DecisionKind::Deploy, prompt, &[], "Ready")
    }

    fn forward(&self, look: Look, own: &[UnitId]) -> Decision {
        let idle = |&unit: &UnitId| look.is_scout(unit) && !self.roster[unit].lurks;
        let scouts: List = own.iter().copied().filter(idle).collect();
        let prompt = "Send light troops forward to where the enemy cannot see them. Any that go may hide.";
        let mut decision = Decision::new(DecisionKind::Deploy, prompt, &scouts, "Ready");
        let ways = scouts.iter().take(SUGGESTED).flat_map(|&unit| Choice::legal(self.scouting(unit)).take(1));
        decision.suggestions.splice(..0, ways);
        decision
    }

    fn moves(&self, look: Look, own: &[UnitId]) -> Decision {
        let free = |unit: UnitId| {
            self.roster[unit].with.is_none() && !(look.parent(unit).is_some() && look.is_close(unit))
        };
        let idle = |&unit: &UnitId| !self.roster[unit].now.moved && look.may_move(unit).is_ok() && free(unit);
        let waiting: List = own.iter().copied().filter(idle).collect();
        let prompt = match waiting.iter().any(|&unit| !self.armies.is_commander(unit)) {
            true => self.table.either(
                "Change formation first, then move. Those that stand still shoot best.",
                "Move the figures. Enter only changes of formation, and moves at the double.",
            ),
            false if waiting.is_empty() => "Every unit has moved.",
            false => "Now bring up your commanders.",
        };
        let mut decision = Decision::new(DecisionKind::Move, prompt, &waiting, "End movement");
        let ways = waiting.iter().map(|&unit| self.ways_to_move(look, unit)).filter(|ways| !ways.is_empty());
        decision.suggestions.splice(..0, ways.take(SUGGESTED).flatten());
        decision
    }

    /// A march toward a point, if it can make one.
    fn march_on(&self, look: Look, unit: UnitId, at: Point, pace: Pace) -> Option<Action> {
        let map = &look.cleared(self.table.map.as_ref()?, &[unit]);
        let legs = map.plan(unit, Goal { at, facing: None }, &Drilled { look, map, pace }).legs;
        let action = Action::march(unit, legs);
        self.after(self.armies.side(unit), &action, &mut Log::silent()).ok().map(|_| action)
    }

    /// A march on the nearest enemy (or for a commander, to his troops), any way off the table, and a formation.
    fn ways_to_move(&self, look: Look, unit: UnitId) -> Vec<Action> {
        let (Some(map), side) = (&self.table.map, self.armies.side(unit)) else { return Vec::new() };
        let toward: List =
            look.units(if self.armies.is_commander(unit) { side } else { side.enemy() }).collect();
        let nearest = look.ground.nearest(unit, &toward).ok().flatten();
        let march = nearest.and_then(|other| self.march_on(look, unit, map.pose(other).at(), Pace::March));
        let leave = Action::order(LEAVE, unit, None);
        let leaves = look.has_exit(unit) && self.after(side, &leave, &mut Log::silent()).is_ok();
        leaves
            .then_some(leave)
            .into_iter()
            .chain(march)
            .chain(Choice::legal(self.formations(look, unit)).take(2))
            .collect()
    }

    fn shooting(&self, look: Look, own: &[UnitId]) -> Decision {
        let has_shot = |&unit: &UnitId| !look.shots(unit).is_ok_and(|shots| shots.is_empty());
        let firers: List = own.iter().copied().filter(has_shot).collect();
        let prompt =
            if firers.is_empty() { "Your units have no shots." } else { "Pick a unit, then its target." };
        let mut decision = Decision::new(DecisionKind::Order, prompt, &firers, "End shooting");
        if self.table.map.is_none() {
            return decision;
        }
        let ways =
            firers.iter().take(SUGGESTED).flat_map(|&unit| Choice::legal(self.targets(look, unit)).take(2));
        decision.suggestions.splice(..0, ways);
        decision.warning = match firers[..] {
            [] => None,
            [unit] => Some(self.words(say!("{} could still shoot.", unit))),
            _ => Some(format!("{} units could still shoot.", firers.len())),
        };
        // Whether to keep the bayonet ready is for the player to say.
        let plain = |&unit: &UnitId| {
            look.best_shots(unit)
                .is_ok_and(|shots| shots.first().is_some_and(|shot| !self.forgoes_assault(look, unit, shot)))
        };
        let units: Vec<UnitId> = firers.iter().copied().filter(plain).collect();
        if !units.is_empty() {
            let label =
                if units.len() == firers.len() { "Fire all" } else { "Fire all but those that could charge" };
            decision.buttons.insert(
                0,
                Choice::button(label, Action::Order { order: FIRE_ALL.into(), units, target: None }),
            );
        }
        decision
    }

    fn assaulting(&self, look: Look, own: &[UnitId]) -> Decision {
        let has_quarry = |&unit: &UnitId| !look.quarry(unit).is_ok_and(|quarry| quarry.is_empty());
        let ready: List = own.iter().copied().filter(has_quarry).collect();
        let prompt = match ready.is_empty() {
            true => "Your units have nobody to charge.",
            false => self.table.either(
                "Pick a unit, then the enemy to charge; or drag it onto him.",
                "Pick a unit, then the enemy to charge.",
            ),
        };
        let mut decision = Decision::new(DecisionKind::Move, prompt, &ready, "End assaults");
        let ready = ready.iter().filter(|_| self.table.map.is_some()).take(SUGGESTED);
        decision
            .suggestions
            .splice(..0, ready.flat_map(|&unit| Choice::legal(self.assaults(look, unit)).take(2)));
        decision
    }

    fn breakthrough(&self, look: Look, winner: UnitId, own: bool) -> Decision {
        let reach = look.book().assault_breakthrough.reach;
        let words = match look.may_charge(winner) {
            Ok(()) => "{} has won. It may move {}, or charge again.",
            Err(_) => "{} has won, and may move {}.",
        };
        let units = if own { &[winner][..] } else { &[] };
        let mut decision =
            Decision::new(DecisionKind::Move, self.words(say!(words, winner, reach)), units, "Stand fast");
        if let Some(map) = self.table.map.as_ref().filter(|_| own) {
            let ahead = self.march_on(look, winner, map.rect(winner).world(0.0, reach), Pace::Onward);
            decision.suggestions.splice(..0, Choice::legal(self.assaults(look, winner)).take(2).chain(ahead));
        }
        decision
    }
}

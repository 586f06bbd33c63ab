//! What is wanted of a player now, and a few ways to do it.

use super::drill::Drilled;
use crate::battle::Field;
use crate::order::Order;
use crate::procedures::fire::Manner;
use crate::tasks::Choice as Owed;
use crate::turn::changes::Change;
use crate::turn::fire::FIRE_ALL;
use crate::turn::orders::CANCEL;
use crate::turn::{List, Look, WILL};
use linstock_core::action::Action;
use linstock_core::contract::Scope;
use linstock_core::form::{FieldKind, answers};
use linstock_core::log::Log;
use linstock_core::text::counted;
use linstock_core::view::{Choice, Decision, DecisionKind};
use linstock_core::{CommandId, UnitId, say};
use linstock_field::planner::Goal;

/// Suggestions are made for this many pieces at a time.
const SUGGESTED: usize = 3;

/// A unit's first few legal choices.
fn some(choices: Vec<Choice>) -> impl Iterator<Item = Action> {
    Choice::legal(choices).take(2)
}

impl Field {
    pub fn decide(&self, scope: &Scope) -> Option<Decision> {
        let (owed, scenario) = (self.owed(scope.side).ok()?, &self.armies.scenario);
        self.looking(|look| {
            let own: List = self
                .armies
                .of(scope.side)
                .filter(|&unit| scope.has(unit, scenario) && self.roster[unit].is_placed())
                .collect();
            let (mut decision, ways) = match owed {
                Owed::Setup | Owed::Orders => self.ordering(look, scope),
                Owed::Charges => self.charging(look, &own),
                Owed::Moves => self.moving(look, &own),
                Owed::Fire => self.firing(look, &own),
                _ => return self.asking(look, owed, scope),
            };
            decision.suggestions.splice(..0, ways.into_iter().filter(|_| self.table.map.is_some()));
            Some(decision)
        })
    }

    fn asking(&self, look: Look, owed: Owed, scope: &Scope) -> Option<Decision> {
        let (form, unit) = look.form(owed).filter(|asked| scope.has(asked.1, &self.armies.scenario))?;
        let FieldKind::Choice { options } = &form.fields[0].kind else { return None };
        let wills = options.iter().filter(|pick| pick.value != CANCEL || options.len() == 1);
        let ways = wills.map(|pick| answers([(WILL, pick.value.clone().into())])).collect();
        let (other, routine) = match owed {
            Owed::React(charge) if look.bare(unit).is_formed() => {
                (Some(charge.attacker), Some("When a regiment is charged"))
            }
            Owed::React(charge) => (Some(charge.attacker), Some("When guns or skirmishers are charged")),
            Owed::Ground { .. } => (None, Some("When a winner may take the ground")),
            _ => (None, None),
        };
        Some(Decision::question(form, &[unit].into_iter().chain(other).collect::<Vec<_>>(), routine, ways))
    }

    fn ordering(&self, look: Look, scope: &Scope) -> (Decision, Vec<Action>) {
        let open = |command: CommandId| {
            Some((command, look.leader(command)?, *self.givers(look, command, scope).first()?))
        };
        let open: Vec<_> = self.armies.commands_of(scope.side).filter_map(open).collect();
        let generals: List =
            open.iter().map(|it| it.1).filter(|&general| scope.has(general, &self.armies.scenario)).collect();
        let (kind, prompt, done) = match self.roster.turn {
            0 if self.armies.free_deployment && open.is_empty() => {
                (DecisionKind::Deploy, "Set your army out in the marked ground.", "Ready")
            }
            0 if self.armies.free_deployment => (
                DecisionKind::Deploy,
                "Set your army out in the marked ground, and give each brigadier his first order.",
                "Ready",
            ),
            0 if open.is_empty() => {
                (DecisionKind::Order, "Any brigadier may roll the Happy die for his first order.", "Ready")
            }
            0 => (
                DecisionKind::Order,
                "Pick each brigadier and give his first order. The enemy will not see it.",
                "Ready",
            ),
            _ if open.is_empty() => {
                (DecisionKind::Order, "No more orders can be changed this turn.", "End orders")
            }
            _ => (
                DecisionKind::Order,
                "To change a brigade's order, pick its general. The rest keep theirs.",
                "End orders",
            ),
        };
        // An order that costs nothing is suggested only once, so that taking suggestions gets somewhere.
        let fresh = |&&(command, ..): &&(CommandId, UnitId, UnitId)| match self.roster[command].sealed {
            sealed if self.roster.turn == 0 => sealed.order == Some(Order::Engage),
            sealed => sealed.since != self.roster.turn,
        };
        let ways = open.iter().filter(fresh).take(SUGGESTED).flat_map(|&(command, general, giver)| {
            let orders =
                look.orders_open(giver, command).into_iter().filter(|it| it.0 != Order::Retire).take(2);
            orders.map(move |(order, _)| Action::Order {
                order: order.word().into(),
                units: vec![giver],
                target: Some(general),
            })
        });
        (Decision::new(kind, prompt, &generals, done), ways.collect())
    }

    fn charging(&self, look: Look, own: &[UnitId]) -> (Decision, Vec<Action>) {
        let ready: Vec<(UnitId, Vec<Action>)> = own
            .iter()
            .map(|&unit| (unit, some(self.charges(look, unit)).collect::<Vec<_>>()))
            .filter(|it| !it.1.is_empty())
            .collect();
        let prompt = match ready.is_empty() {
            true => "No unit of yours can charge under its order. Pick one to see why.",
            false => "Pick a unit, then the enemy to charge. To charge in waves, pick the front line.",
        };
        let units: List = ready.iter().map(|it| it.0).collect();
        (
            Decision::new(DecisionKind::Move, prompt, &units, "End charges"),
            ready.into_iter().take(SUGGESTED).flat_map(|it| it.1).collect(),
        )
    }

    /// A march toward its order's goal or the nearest enemy, or for a general to his troops.
    fn march_on(&self, look: Look, unit: UnitId) -> Option<Action> {
        let (map, side) = (self.table.map.as_ref()?, self.armies.side(unit));
        let toward: List =
            look.units(if self.armies.arm(unit).is_unit() { side.enemy() } else { side }).collect();
        let nearest = look.ground.nearest(unit, &toward).ok()?.map(|other| map.pose(other).at());
        let at = look.order_of(unit).and_then(Order::goal).or(nearest)?;
        let action =
            Action::march(unit, Drilled::new(look).way_to(map, unit, Goal { at, facing: None }).legs);
        self.after(side, &action, &mut Log::silent()).is_ok().then_some(action)
    }

    fn moving(&self, look: Look, own: &[UnitId]) -> (Decision, Vec<Action>) {
        let idle = |&unit: &UnitId| {
            let piece = &self.roster[unit];
            look.may_move(unit).is_ok()
                && !piece.now.moved
                && !piece.private.stays
                && piece.with.is_none()
                && !piece.is_hidden()
        };
        let waiting: List = own.iter().copied().filter(idle).collect();
        let prompt = match waiting.is_empty() {
            _ if own.iter().any(|&unit| look.marching_tactically(unit).is_some()) => { self.table.either("Drag any unit of the marching brigade, and the rest go with it.", "Enter one move for all the units of the marching brigade.") }
            true => "All your units have moved.",
            false => self.table.either("Drag a unit to where it is to go, and the dice say how far it gets. Those that rest shed disruption points (DPs).", "Enter each move, and the dice say how far it gets. Those that rest shed disruption points (DPs)."),
        };
        let mut decision = Decision::new(DecisionKind::Move, prompt, &waiting, "End moves");
        let laggards: List = self
            .armies
            .brigades(self.roster.active)
            .flat_map(|brigade| look.laggards(brigade))
            .filter(|unit| own.contains(unit))
            .collect();
        decision.warning = match laggards[..] {
            [] => None,
            [unit] => {
                Some(self.words(say!("{} is bound by its order to move, and will move by itself.", unit)))
            }
            _ => Some(format!(
                "{} units are bound by their orders to move, and will move by themselves.",
                laggards.len()
            )),
        };
        let ways = |&unit: &UnitId| {
            self.march_on(look, unit)
                .into_iter()
                .chain(Choice::legal(self.changes(look, unit)).take(1).filter(|it| *it != half(unit)))
                .collect::<Vec<_>>()
        };
        (
            decision,
            waiting.iter().map(ways).filter(|ways| !ways.is_empty()).take(SUGGESTED).flatten().collect(),
        )
    }

    /// Whether a shot would give a hidden unit away, or might burst a gun.
    fn qualm(&self, look: Look, unit: UnitId) -> bool {
        let risky =
            |shot| look.volley(unit, &shot, Manner::Plain).is_ok_and(|volley| volley.may_burst(look.book()));
        self.roster[unit].is_hidden()
            || look.best_shots(unit).is_ok_and(|shots| shots.into_iter().take(1).any(risky))
    }

    fn firing(&self, look: Look, own: &[UnitId]) -> (Decision, Vec<Action>) {
        let firers: List = own
            .iter()
            .copied()
            .filter(|&unit| !look.shots(unit).is_ok_and(|shots| shots.is_empty()))
            .collect();
        let prompt = if firers.is_empty() {
            "None of your units has a shot."
        } else {
            "Pick a unit, then its target. One that holds its fire may rest."
        };
        let mut decision = Decision::new(DecisionKind::Order, prompt, &firers, "End fire");
        let eager: Vec<UnitId> = firers
            .iter()
            .copied()
            .filter(|&unit| self.table.map.is_some() && !self.qualm(look, unit))
            .collect();
        let fresh: Vec<UnitId> = eager.iter().copied().filter(|&unit| look.would_shed(unit) == 0).collect();
        decision.warning =
            (!fresh.is_empty()).then(|| format!("{} could still fire.", counted(fresh.len() as u16, "unit")));
        let all =
            if eager.len() == firers.len() { "Fire all" } else { "Fire all but hidden troops and hot guns" };
        let resting = (fresh.len() < eager.len()).then_some(("Fire all but those who are resting", fresh));
        for (label, units) in resting.into_iter().chain([(all, eager)]).filter(|button| !button.1.is_empty())
        {
            decision.buttons.insert(
                0,
                Choice::button(label, Action::Order { order: FIRE_ALL.into(), units, target: None }),
            );
        }
        (decision, firers.iter().take(SUGGESTED).flat_map(|&unit| some(self.targets(look, unit))).collect())
    }
}

/// It costs nothing and can be said again, so it is never suggested.
fn half(unit: UnitId) -> Action {
    Action::march(unit, vec![Change::Half.leg()])
}

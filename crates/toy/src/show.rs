//! The toy's side of the contract.

use crate::battle::{FULL_STRENGTH, Phase, Skirmish, State, duck_form, mend_form, orders_form};
use crate::rule;
use linstock_core::action::{Action, Intent, Leg};
use linstock_core::contract::{Battle, Counsel, General, Scope, Status};
use linstock_core::dice::Seeded;
use linstock_core::form::{Answers, Form, answers};
use linstock_core::log::Log;
use linstock_core::measure::{Shape, Size};
use linstock_core::plans::{Outlook, Plans};
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Scenario;
use linstock_core::view::*;
use linstock_core::{Asked, Halt, Play, Point, Pose, Problem, Side, UnitId};
use serde::Deserialize;
use serde_json::Value;

fn march(unit: UnitId, inches: f64) -> Action {
    Action::march(unit, vec![Leg::Go { inches, bearing: 0.0 }])
}

fn decision(kind: DecisionKind, prompt: &str, units: Vec<UnitId>, suggestions: Vec<Action>) -> Decision {
    let (form, routine, warning) = (None, None, None);
    Decision { kind, prompt: prompt.into(), units, form, routine, buttons: Vec::new(), warning, suggestions }
}

fn yes_or_no(form: Form, units: Vec<UnitId>) -> Decision {
    let name = form.fields[0].name.clone();
    let both = [true, false].map(|yes| Action::Answer { values: answers([(&name, yes.into())]) });
    let decision = decision(DecisionKind::Form, &form.title, units, both.into());
    Decision { form: Some(form), routine: Some(name), ..decision }
}

impl Skirmish {
    fn is_legal(&self, side: Side, action: &Action) -> bool {
        let outcome =
            self.clone().take_action(side, action, &mut Play::new(&mut Seeded::new(0), &mut Log::silent()));
        !matches!(outcome, Err(Halt::Refused(_)))
    }
}

impl Battle for Skirmish {
    fn fork(&self) -> Box<dyn Battle> {
        Box::new(self.clone())
    }

    fn seen_by(&self, side: Option<Side>) -> Box<dyn Battle> {
        let mut seen = self.clone();
        for (piece, unit) in seen.state.pieces.iter_mut().zip(&self.scenario.units) {
            if piece.hidden && Some(unit.side) != side {
                (piece.pose, piece.strength, piece.acted) = (Pose::default(), 0, false);
            }
        }
        seen.state.bold = Side::BOTH
            .map(|one| (Some(one) == side || self.book.muddle.leaks) && self.state.bold[one.index()]);
        Box::new(seen)
    }

    fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    fn rules(&self) -> &Rulebook {
        &self.rules
    }

    fn status(&self) -> Status {
        self.waiting()
    }

    fn clock(&self) -> Clock {
        let side = if let Phase::Action { side, .. } = self.state.phase { Some(side) } else { None };
        let phase = if side.is_some() { "Action" } else { "Orders" };
        Clock { turn: self.state.turn, turns: self.scenario.turns, side, phase: phase.into(), card: None }
    }

    fn step(&mut self, play: &mut Play) -> Asked<()> {
        self.take_step(play)
    }

    fn act(&mut self, side: Side, action: &Action, play: &mut Play) -> Asked<()> {
        self.take_action(side, action, play)
    }

    fn decision(&self, scope: &Scope) -> Option<Decision> {
        if !matches!(self.waiting(), Status::Waiting(owing) if owing[scope.side.index()]) {
            return None;
        }
        if let Some((_, target)) = self.state.shot {
            return scope.has(target, &self.scenario).then(|| yes_or_no(duck_form(), vec![target]));
        }
        if let Phase::Orders { .. } = self.state.phase {
            return Some(yes_or_no(orders_form(), Vec::new()));
        }
        let units: Vec<UnitId> = self
            .standing()
            .filter(|&unit| scope.has(unit, &self.scenario) && !self.piece(unit).acted)
            .collect();
        let shots = |&unit| self.standing().map(move |target| Action::order("shoot", unit, Some(target)));
        let marches = units.iter().map(|&unit| march(unit, self.book.march.inches));
        let actions = units.iter().flat_map(shots).chain(marches).chain([Action::Done]);
        let suggestions = actions.filter(|action| self.is_legal(scope.side, action)).collect();
        Some(decision(DecisionKind::Move, "March or shoot.", units, suggestions))
    }

    fn view(&self, scope: Option<&Scope>) -> View {
        let movable =
            scope.and_then(|scope| self.decision(scope)).filter(|one| one.kind == DecisionKind::Move);
        let known = |unit: &UnitId| !self.piece(*unit).hidden || self.piece(*unit).strength > 0;
        let cards = UnitId::all(self.state.pieces.len()).filter(known).map(|id| {
            let strength = self.piece(id).strength;
            let presence = if strength > 0 { Presence::Present } else { Presence::Lost };
            let movable = movable.as_ref().is_some_and(|decision| decision.units.contains(&id));
            UnitCard { movable, ..UnitCard::new(&self.scenario, id, presence, strength, FULL_STRENGTH) }
        });
        let bold = self.state.bold.iter().filter(|&&bold| bold);
        View {
            clock: self.clock(),
            phases: vec!["Orders".into(), "Action".into()],
            conditions: bold.map(|_| Remark::new(Tone::Plain, rule::turn, "Somebody is bold")).collect(),
            tokens: self.tokens(),
            units: cards.collect(),
            meters: Vec::new(),
            cards: Vec::new(),
            zones: Vec::new(),
            arrows: Vec::new(),
            standing: Standing { scores: [0.0; 2], objectives: Vec::new(), remarks: Vec::new() },
        }
    }

    fn tokens(&self) -> Vec<Token> {
        let token = |id| {
            let (piece, shape) = (self.piece(id), Shape::single(Size { width: 3.0, depth: 1.5 }));
            let token = Token::new(&self.scenario, id, piece.pose, shape, Symbol::Infantry);
            Token { strength: piece.strength, full_strength: FULL_STRENGTH, hidden: piece.hidden, ..token }
        };
        self.standing().map(token).collect()
    }

    fn markers(&self, _: UnitId) -> Vec<Badge> {
        Vec::new()
    }

    fn adjourn(&mut self, _: &mut Play) -> Asked<()> {
        (self.state.phase, self.state.shot) = (Phase::Over, None);
        Ok(())
    }

    fn survivors(&self, pieces: &[UnitId]) -> Option<Answers> {
        (self.piece(pieces[0]).strength > 0).then(Answers::new)
    }

    fn preview(&self, scope: &Scope, intent: &Intent) -> Preview {
        let action = match intent {
            Intent::Action { action } => action.clone(),
            Intent::Drag(drag) => {
                let pose = self.piece(drag.units[0]).pose;
                march(
                    drag.units[0],
                    (drag.to - pose.at()).dot(pose.ahead()).clamp(0.0, self.book.march.inches),
                )
            }
        };
        let own = action.actors().iter().all(|&unit| scope.has(unit, &self.scenario));
        Preview {
            action: (own && self.is_legal(scope.side, &action)).then_some(action),
            ..Preview::default()
        }
    }

    fn inspect(&self, unit: UnitId, _: Option<UnitId>) -> Inspection {
        Inspection { mend: Some(mend_form(self.piece(unit).strength)), ..Inspection::default() }
    }

    fn snapshot(&self) -> Value {
        serde_json::json!(self.state)
    }

    fn restore(&mut self, snapshot: &Value) -> Result<(), Problem> {
        let count = self.state.pieces.len();
        let fits = |state: &State| {
            state.pieces.len() == count
                && state.shot.is_none_or(|(unit, target)| unit.max(target).index() < count)
        };
        let state = State::deserialize(snapshot).ok().filter(fits);
        self.state = state
            .ok_or_else(|| Problem::new("the snapshot does not fit the scenario", "use another save"))?;
        Ok(())
    }

    fn strength_of(&self, unit: UnitId) -> u32 {
        self.piece(unit).strength.into()
    }

    fn place_of(&self, unit: UnitId) -> Option<Point> {
        Some(self.piece(unit).pose.at())
    }

    fn audit(&self) -> Vec<String> {
        let off = |&unit: &UnitId| !(0.0..=self.scenario.table.depth).contains(&self.piece(unit).pose.at().y);
        self.standing().filter(off).map(|unit| format!("unit {} is off the table", unit.0)).collect()
    }
}

impl Counsel for Skirmish {
    fn advise(&self, scope: &Scope, general: General, _: &Plans) -> Vec<Action> {
        let own = self.standing().find(|&unit| scope.has(unit, &self.scenario));
        match own {
            Some(unit) if self.book.muddle.refused => vec![march(unit, 999.0)],
            Some(unit) if self.book.muddle.endless => {
                vec![Action::Override { unit, to: None, values: answers([]) }]
            }
            _ => {
                let suggestions = self.decision(scope).into_iter().flat_map(|decision| decision.suggestions);
                let moves = |action: &Action| matches!(action, Action::Move { .. });
                suggestions.filter(|action| general != General::Hold || !moves(action)).take(1).collect()
            }
        }
    }

    fn outlook(&self, side: Side) -> Outlook {
        let might = [side, side.enemy()].map(|side| f64::from(self.strength()[side.index()]));
        Outlook { lead: might[0] - might[1], might }
    }
}

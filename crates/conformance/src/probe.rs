//! Tries, on copies of a game, all that a seat is offered and much that it is not.

use crate::mangle::{Mangler, pick};
use crate::referee::{Referee, check_battle};
use crate::{Checked, ensure};
use linstock_core::action::{Action, Intent};
use linstock_core::dice::Seeded;
use linstock_core::log::Log;
use linstock_core::view::{Choice, Decision, View};
use linstock_core::{Halt, Play, UnitId};
use linstock_game::Denial;

const CHOICES: usize = 4;
const DRAGS: usize = 4;
const MANGLED: usize = 6;

impl Referee {
    /// Returns the legal actions that it came upon, for the game to go on by.
    pub fn probe(&mut self, seat: usize, decision: &Decision) -> Result<Vec<Action>, String> {
        self.trying = "a view".to_owned();
        let state = self.game.state(seat);
        for suggestion in &decision.suggestions {
            self.must_accept(seat, suggestion, "suggestion")?;
        }
        if state.dice.is_some() {
            return Ok(Vec::new());
        }
        self.probe_enemy(seat, decision)?;
        let mut found = self.probe_choices(seat, decision, &state.view)?;
        found.extend(self.probe_drags(seat, &state.view)?);

        let models: Vec<Action> = decision.suggestions.iter().chain(&found).cloned().collect();
        for _ in 0..MANGLED {
            let model = pick(&models, &mut self.whim).clone();
            let action = Mangler { scenario: self.game.scenario(), whim: &mut self.whim }.mangle(model);
            self.trying = format!("the preview of {}", serde_json::json!(action));
            let _ = self.game.preview(seat, &Intent::Action { action: action.clone() });
            if self.attempt(seat, &action)?.is_ok() {
                found.push(action);
            }
        }
        Ok(found)
    }

    /// Accepted, an action must leave a sound battle, and an undo must restore it. Refused, it must change nothing.
    fn attempt(&mut self, seat: usize, action: &Action) -> Result<Result<(), Denial>, String> {
        self.trying = serde_json::json!(action).to_string();
        let mut copy = self.game.clone();
        let outcome = copy.act(seat, copy.seq(seat), action);
        if outcome.is_err() {
            ensure!(copy.state_json() == self.game.state_json(), "refusing {} changed the game", self.trying);
            return Ok(outcome);
        }
        ensure!(copy.stalled().is_none(), "after {}: {}", self.trying, copy.stalled().unwrap_or_default());
        check_battle(&copy, self.game.battle().strength())
            .map_err(|fault| format!("after {}, {fault}", self.trying))?;
        if !self.game.awaits_dice() && copy.undo(seat, copy.seq(seat)).is_ok() {
            ensure!(
                copy.battle().snapshot() == self.game.battle().snapshot(),
                "undoing {} left a trace",
                self.trying
            );
        }
        Ok(outcome)
    }

    fn must_accept(&mut self, seat: usize, action: &Action, what: &str) -> Checked {
        self.attempt(seat, action)?
            .map_err(|denial| format!("the {what} {} is refused: {denial}", self.trying))
    }

    /// The battle itself must turn away a side that owes nothing, and name the rule.
    fn probe_enemy(&mut self, seat: usize, decision: &Decision) -> Checked {
        let enemy = self.game.seats()[seat].scope.side.enemy();
        if self.game.seat_views().iter().any(|other| other.side == enemy && other.awaited) {
            return Ok(());
        }
        for action in decision.suggestions.iter().chain([&Action::Done]) {
            self.trying = format!("{} out of turn", serde_json::json!(action));
            let (mut dice, mut log) = (Seeded::new(0), Log::silent());
            let outcome = self.game.battle().fork().act(enemy, action, &mut Play::new(&mut dice, &mut log));
            let by_rule = matches!(&outcome, Err(Halt::Refused(refusal)) if refusal.rule.is_some());
            ensure!(by_rule, "{} gives {outcome:?}, not a refusal with its rule", self.trying);
        }
        Ok(())
    }

    fn probe_choices(
        &mut self,
        seat: usize,
        decision: &Decision,
        view: &View,
    ) -> Result<Vec<Action>, String> {
        let offered: Vec<&Choice> = view.units.iter().flat_map(|unit| &unit.actions).collect();
        let some = (0..CHOICES.min(offered.len())).map(|_| *pick(&offered, &mut self.whim));
        let mut found = Vec::new();
        for choice in some.chain(&decision.buttons).collect::<Vec<_>>() {
            if choice.refusal.is_some() {
                ensure!(
                    self.attempt(seat, &choice.action)?.is_err(),
                    "the disabled `{}` is accepted",
                    choice.label
                );
            } else {
                self.must_accept(seat, &choice.action, "choice")?;
                self.preview(seat, &Intent::Action { action: choice.action.clone() })?;
                found.push(choice.action.clone());
            }
        }
        Ok(found)
    }

    fn probe_drags(&mut self, seat: usize, view: &View) -> Result<Vec<Action>, String> {
        let mut found = Vec::new();
        for _ in 0..DRAGS.min(view.tokens.len()) {
            let drag = Mangler { scenario: self.game.scenario(), whim: &mut self.whim }.drag(view);
            let (unit, other) =
                (drag.units[0], UnitId(self.whim.below(self.game.scenario().units.len()) as u16));
            found.extend(self.preview(seat, &Intent::Drag(drag))?);
            self.trying = format!("inspecting units {} and {}", unit.0, other.0);
            self.game.inspect(seat, unit, Some(other)).map_err(|denial| denial.to_string())?;
        }
        Ok(found)
    }

    fn preview(&mut self, seat: usize, intent: &Intent) -> Result<Option<Action>, String> {
        let asked = format!("the preview of {}", serde_json::json!(intent));
        self.trying.clone_from(&asked);
        let preview = self.game.preview(seat, intent).map_err(|denial| format!("{asked}: {denial}"))?;
        for forecast in &preview.forecasts {
            let total: f64 = forecast.outcomes.iter().map(|outlook| outlook.p).sum();
            ensure!((total - 1.0).abs() < 1e-6, "in {asked}, `{}` adds up to {total}", forecast.title);
        }
        if let Some(action) = &preview.action {
            self.must_accept(seat, action, "action").map_err(|fault| format!("in {asked}, {fault}"))?;
        }
        Ok(preview.action)
    }
}

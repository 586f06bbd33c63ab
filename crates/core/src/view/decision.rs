//! What is wanted of a player, and the ways to do it.

use super::Remark;
use crate::action::Action;
use crate::form::{Answers, Form};
use crate::{RuleId, UnitId};
use serde::Serialize;
use ts_rs::TS;

/// What a seat is asked to do now.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Decision {
    pub kind: DecisionKind,
    pub prompt: String,
    /// Units that have yet to act; for a form, those that it is about.
    pub units: Vec<UnitId>,
    pub form: Option<Form>,
    /// Names a form that comes up again and again, so that it can be given a standing answer.
    pub routine: Option<String>,
    /// Choices for the whole side. The last ends the decision.
    pub buttons: Vec<Choice>,
    /// To be confirmed before the last button is obeyed.
    pub warning: Option<String>,
    /// A few legal actions. Sending any of them again and again gets to the end of the game.
    pub suggestions: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum DecisionKind {
    Deploy,
    Move,
    /// Pick units and give them orders.
    Order,
    Form,
}

/// A button. Pointing at its `target` on the map offers it too.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Choice {
    pub label: String,
    pub action: Action,
    pub target: Option<UnitId>,
    pub rule: Option<String>,
    /// Why it is disabled.
    pub refusal: Option<Remark>,
}

impl Decision {
    /// One that lasts until the player presses a button labelled `done`.
    pub fn new(kind: DecisionKind, prompt: impl Into<String>, units: &[UnitId], done: &str) -> Decision {
        Decision {
            kind,
            prompt: prompt.into(),
            units: units.to_vec(),
            form: None,
            routine: None,
            buttons: vec![Choice::button(done, Action::Done)],
            warning: None,
            suggestions: vec![Action::Done],
        }
    }

    /// A form about these units, with some legal ways to fill it.
    pub fn question(form: Form, units: &[UnitId], routine: Option<&str>, ways: Vec<Answers>) -> Decision {
        Decision {
            kind: DecisionKind::Form,
            prompt: form.title.clone(),
            units: units.to_vec(),
            form: Some(form),
            routine: routine.map(str::to_owned),
            buttons: Vec::new(),
            warning: None,
            suggestions: ways.into_iter().map(|values| Action::Answer { values }).collect(),
        }
    }
}

impl Choice {
    pub fn button(label: impl Into<String>, action: Action) -> Choice {
        Choice { label: label.into(), action, target: None, rule: None, refusal: None }
    }

    /// One of a unit's actions, aimed at whichever enemy the action names.
    pub fn new(label: impl Into<String>, action: Action, rule: RuleId, refusal: Option<Remark>) -> Choice {
        let target = action.names().get(action.actors().len()).copied();
        Choice { label: label.into(), action, target, rule: Some(rule.as_str().to_owned()), refusal }
    }

    /// The actions of those that are enabled.
    pub fn legal(choices: Vec<Choice>) -> impl Iterator<Item = Action> {
        choices.into_iter().filter(|choice| choice.refusal.is_none()).map(|choice| choice.action)
    }
}

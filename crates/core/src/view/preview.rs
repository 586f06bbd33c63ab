//! What a player is told before he commits to anything.

use super::{Remark, Token, Working, Zone};
use crate::action::Action;
use crate::form::Form;
use crate::log::Log;
use crate::odds::Odds;
use crate::scenario::Scenario;
use crate::{Asked, Inches, Pose, Side, Text};
use serde::Serialize;
use ts_rs::TS;

/// What would come of an intent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Preview {
    /// The legal action nearest to the intent, if there is one.
    pub action: Option<Action>,
    /// "Let go to charge Brandon's militia."
    pub prompt: Option<String>,
    pub ghosts: Vec<Ghost>,
    /// Costs and consequences.
    pub remarks: Vec<Remark>,
    /// Why there is no action, or why it falls short of the intent.
    pub refusal: Option<Remark>,
    pub forecasts: Vec<Forecast>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Ghost {
    /// The piece as it would end.
    pub token: Token,
    pub path: Vec<Pose>,
    pub distance: Inches,
    /// Of `allowance`, counting what it had already spent.
    pub spent: Inches,
    pub allowance: Inches,
    /// Degrees turned, clockwise.
    pub turned: f64,
    /// How far it is sure to get, if a die may stop it sooner.
    pub sure: Option<Pose>,
}

/// The odds of something that a player is about to commit to.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Forecast {
    pub title: String,
    pub exact: bool,
    /// They add up to 1.
    pub outcomes: Vec<Outlook>,
    pub factors: Vec<Working>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Outlook {
    pub outcome: String,
    pub p: f64,
    pub favours: Option<Side>,
}

/// What shows when a piece is selected, and perhaps another pointed at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Inspection {
    pub zones: Vec<Zone>,
    /// Whether the one can see, shoot and charge the other, and if not, why.
    pub remarks: Vec<Remark>,
    /// The piece's override form, filled with its present state.
    pub mend: Option<Form>,
}

impl Preview {
    /// What `fill` makes of it, or only the refusal if it comes to one.
    pub fn tried(names: &Scenario, fill: impl FnOnce(&mut Preview) -> Asked<()>) -> Preview {
        let mut preview = Preview::default();
        match fill(&mut preview) {
            Ok(()) => preview,
            Err(halt) => Preview { refusal: Remark::objection(halt, names), ..Preview::default() },
        }
    }

    /// Adds a remark, unless it has been made already.
    pub fn note(&mut self, remark: Remark) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }
}

impl Ghost {
    /// With nothing measured yet.
    pub fn new(token: Token, path: Vec<Pose>) -> Ghost {
        Ghost { token, path, distance: 0.0, spent: 0.0, allowance: 0.0, turned: 0.0, sure: None }
    }
}

impl Forecast {
    /// `read` words an end and says whom it favours. `foretell` logs the factors.
    pub fn new<T>(
        (title, names): (&Text, &Scenario),
        odds: Odds<T>,
        read: impl Fn(T) -> (String, Option<Side>),
        foretell: impl FnOnce(&mut Log),
    ) -> Forecast {
        let mut log = Log::full();
        foretell(&mut log);
        let outlook = |(end, p)| {
            let (words, favours) = read(end);
            let outcome = words.chars().take(1).flat_map(char::to_uppercase).chain(words.chars().skip(1));
            Outlook { outcome: outcome.collect(), p, favours }
        };
        Forecast {
            title: title.words(Some(names)),
            exact: odds.exact,
            outcomes: odds.chances.into_iter().map(outlook).collect(),
            factors: log.working.iter().map(|line| Working::new(line, Some(names))).collect(),
        }
    }
}

//! The two options' numbers, typed.

use linstock_core::rulebook::{Check, Rulebook};

/// A rule set's built-in `rulebook.toml`, with the two options at its end.
pub fn rulebook(text: &str, check: Check) -> Rulebook {
    Rulebook::built_in(&[text, include_str!("../rulebook.toml")].concat(), check)
}

linstock_core::rulebook! {
    pub struct Book {
        hidden_strengths = "fog.opt.hidden-strengths" { on: bool },
        unseen_units = "fog.opt.unseen-units" { on: bool, near: f64, farthest: f64 },
    }
}

#[cfg(not(test))]
impl Book {
    /// Any distances will do.
    fn outside_limits(&self) -> Option<&'static str> {
        None
    }
}

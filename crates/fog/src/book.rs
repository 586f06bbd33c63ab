//! The two options' numbers, typed.

/// Their part of a `rulebook.toml`.
pub const RULES: &str = include_str!("../rulebook.toml");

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

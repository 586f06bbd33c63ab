//! Many battles at once, to weigh a scenario or a rule.
//!
//! Internal to Linstock. A [`Trial`] is run to a [`Study`], which is told as JSON, as words or as a [`report`].

mod alterations;
mod chronicle;
pub mod csv;
mod difference;
mod findings;
mod heat;
mod report;
mod stats;
mod trial;
pub mod words;

pub use alterations::Alteration;
pub use chronicle::Fought;
pub use difference::{Change, Difference};
pub use findings::{Findings, LISTED};
pub use report::report;
pub use stats::Estimate;
pub use trial::{Case, Study, Trial, game_seed};

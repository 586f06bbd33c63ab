//! What every rule set shares, and the contract that it signs. No I/O, clock or threads.
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

pub mod action;
mod aim;
pub mod asker;
mod book;
pub mod chart;
pub mod contract;
pub mod dice;
pub mod entry;
pub mod firefight;
pub mod form;
pub mod ground;
pub mod halt;
pub mod head_count;
pub mod ids;
pub mod log;
pub mod margin;
pub mod measure;
pub mod odds;
pub mod overrule;
pub mod plans;
pub mod play;
pub mod pre_battle;
mod probe;
pub mod problem;
pub mod recruit;
pub mod route;
pub mod rulebook;
pub mod scenario;
mod shape;
mod shelf;
pub mod terms;
pub mod terrain;
pub mod text;
pub mod view;

pub use halt::{Asked, Halt, Refusal};
pub use ids::{CommandId, Name, RuleId, Side, UnitId, Units};
pub use measure::{Degrees, Inches, Point, Pose};
pub use play::Play;
pub use problem::{Problem, Source};
pub use text::Text;

//! The map: real footprints on polygon terrain. It measures and moves, and knows no rule.
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

pub mod charge;
pub mod deploy;
pub mod fire;
pub mod geometry;
pub mod group;
pub mod index;
pub mod land;
pub mod map;
mod measure;
mod outline;
pub mod paths;
pub mod planner;
mod retire;
pub mod sight;
mod table;
mod trail;
mod unled;
mod walker;
pub mod zones;

pub use geometry::Rect;
pub use land::Land;
pub use map::Map;
pub use planner::{Drill, Plan};
pub use table::Table;
pub use walker::after;

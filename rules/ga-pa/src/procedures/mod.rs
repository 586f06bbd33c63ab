//! Every check, volley and combat, as a function from a situation and dice to effects and a working.
//! Nothing here knows of the map or the turn.

pub mod catalogue;
pub mod charge;
pub mod check;
pub mod combat;
pub mod fire;
mod firefight;
pub mod fortune;
pub mod nerve;
pub mod unled;

//! Each rule through real actions on a small table.

mod cases;
mod charges;
mod combat;
mod command;
mod fire;
mod general;
mod house;
mod morale;
mod movement;
mod muster;
mod no_map;
mod origins;
mod pillars;
mod rig;
mod set_up;
mod table;
mod unled;
mod visibility;

//! Each rule through real actions on a small table, a module to a topic.

mod ambush;
mod cases;
mod charges;
mod command;
mod fire;
mod general;
mod house;
mod menagerie;
mod morale;
mod movement;
mod muster;
mod no_map;
mod origins;
mod rig;
mod table;
mod waves;

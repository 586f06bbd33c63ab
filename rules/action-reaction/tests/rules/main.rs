//! Every rule, shown changing play. Expected values come from the rules, never from the program.
//!
//! `case_NN` is a numbered worked case and `rNN` a numbered ruling; `docs/action-reaction.md` lists the rulings.

mod cards;
mod cases;
mod charges;
mod general;
mod guns;
mod house;
mod menagerie;
mod movement;
mod muster;
mod no_map;
mod officers;
mod panic;
mod reactions;
mod rig;
mod sight;
mod skirmishers;
mod table;
mod victory;

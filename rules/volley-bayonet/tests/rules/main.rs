//! Every rule, shown changing play. Expected values come from the rules, never from the program.
//!
//! `case_NN` is a numbered worked case and `rNN` a numbered ruling; `docs/tests.md` says more.

mod cases;
mod changes;
mod charges;
mod command;
mod fire;
mod fog;
mod general;
mod house;
mod melee;
mod menagerie;
mod morale;
mod movement;
mod muster;
mod no_map;
mod rig;
mod sight;
mod skirmishers;
mod table;
mod terrain;
mod victory;

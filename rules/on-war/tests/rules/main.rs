//! Every rule of On War, shown changing play. Expected values come from the rules, never from the program.
//!
//! `case_NN` is one of the 29 worked cases, and `rNN` one of the rulings that `docs/on-war.md` lists.

mod assault;
mod attachments;
mod cases;
mod command;
mod deployment;
mod fire;
mod formations;
mod general;
mod hiding;
mod house;
mod menagerie;
mod morale;
mod movement;
mod muster;
mod no_map;
mod rig;
mod table;
mod victory;

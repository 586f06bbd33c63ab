//! All that never changes in a battle: who is in it, and the rules that it is fought by.

use crate::book::Book;
use crate::cover::Strength;
use crate::order::Order;
use crate::troops::{Arm, Quality, Troops};
use linstock_core::ground::Sight;
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Scenario;
use linstock_core::terrain::FeatureId;
use linstock_core::{CommandId, Degrees, Side, UnitId};
use serde::Deserialize;

#[derive(Debug)]
pub struct Armies {
    pub scenario: Scenario,
    pub rules: Rulebook,
    pub book: Book,
    pub profiles: Vec<Profile>,
    pub commands: Vec<Establishment>,
    pub sides: [Host; 2],
    /// Each redoubt, or section of one, as it begins.
    pub works: Vec<(FeatureId, Strength)>,
    /// The buildings that are not of wood.
    pub stone: Vec<FeatureId>,
    pub free_deployment: bool,
    pub sight: Sight,
}

/// One side's army.
#[derive(Clone, Debug)]
pub struct Host {
    pub pieces: Vec<UnitId>,
    pub cause: Cause,
    pub terms: Terms,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Federal,
    Confederate,
}

/// How a side wins when time is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Terms {
    Points,
    /// By holding any objective, or else on points.
    AnyObjective,
    /// By holding any objective. Otherwise it loses.
    ObjectiveOnly,
}

/// A command, as the scenario gives it.
#[derive(Clone, Debug)]
pub struct Establishment {
    pub leader: UnitId,
    /// Its own pieces, but for generals.
    pub pieces: Vec<UnitId>,
    /// It has units of its own.
    pub is_brigade: bool,
    /// It has commands under it.
    pub is_senior: bool,
    /// If none, the owner chooses.
    pub order: Option<Order>,
}

/// What a piece is, whatever happens to it.
#[derive(Clone, Debug)]
pub struct Profile {
    /// As it begins.
    pub troops: Troops,
    pub quality: Quality,
    pub limbers: bool,
    pub bushwhacks: bool,
    /// An ADC or a second wave, which is not in play until it is called for.
    pub spare: bool,
    /// The piece that its second wave would be.
    pub wave: Option<UnitId>,
}

impl Profile {
    pub fn new(troops: Troops) -> Profile {
        Profile {
            troops,
            quality: Quality::Average,
            limbers: false,
            bushwhacks: false,
            spare: false,
            wave: None,
        }
    }
}

impl Armies {
    pub fn profile(&self, unit: UnitId) -> &Profile {
        &self.profiles[unit.index()]
    }

    pub fn side(&self, unit: UnitId) -> Side {
        self.profile(unit).troops.side
    }

    pub fn arm(&self, unit: UnitId) -> Arm {
        self.profile(unit).troops.arm
    }

    pub fn host(&self, side: Side) -> &Host {
        &self.sides[side.index()]
    }

    pub fn of(&self, side: Side) -> impl Iterator<Item = UnitId> + Clone + '_ {
        self.host(side).pieces.iter().copied()
    }

    pub fn brigade(&self, unit: UnitId) -> CommandId {
        self.scenario.unit(unit).command
    }

    pub fn command(&self, command: CommandId) -> &Establishment {
        &self.commands[command.index()]
    }

    pub fn owner(&self, command: CommandId) -> Side {
        self.scenario.commands[command.index()].side
    }

    pub fn commands_of(&self, side: Side) -> impl Iterator<Item = CommandId> + Clone + '_ {
        (0..self.commands.len() as u16).map(CommandId).filter(move |&command| self.owner(command) == side)
    }

    pub fn brigades(&self, side: Side) -> impl Iterator<Item = CommandId> + Clone + '_ {
        self.commands_of(side).filter(|&command| self.command(command).is_brigade)
    }

    /// Whether a command has others both above and below it, and corps orders are in use.
    pub fn is_division(&self, command: CommandId) -> bool {
        self.book.cmd_corps.on
            && self.command(command).is_senior
            && self.scenario.commands[command.index()].under.is_some()
    }

    pub fn takes_orders(&self, command: CommandId) -> bool {
        self.command(command).is_brigade || self.is_division(command)
    }

    /// The direction of a side's own edge.
    pub fn home(&self, side: Side) -> Degrees {
        self.scenario.sides[side.index()].facing + 180.0
    }
}

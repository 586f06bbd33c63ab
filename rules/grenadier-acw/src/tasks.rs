//! What is to be done next, kept as data so that a game can be saved wherever somebody is asked something.

use crate::army::Armies;
use crate::cover::Cover;
use crate::roster::Roster;
use linstock_core::{CommandId, Degrees, Inches, Side, UnitId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Deployment,
    Orders,
    Compulsory,
    Charges,
    Moves,
    Fire,
    Melee,
    Morale,
    Recovery,
}

impl Phase {
    pub const NAMES: [&str; 9] = [
        "Deployment",
        "Orders",
        "Compulsory moves",
        "Charges",
        "Moves",
        "Fire",
        "Melee",
        "Morale",
        "Recovery",
    ];
    pub const TURN: [Phase; 8] = [
        Phase::Orders,
        Phase::Compulsory,
        Phase::Charges,
        Phase::Moves,
        Phase::Fire,
        Phase::Melee,
        Phase::Morale,
        Phase::Recovery,
    ];
}

/// A charge that has had its first die.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charge {
    pub attacker: UnitId,
    pub target: UnitId,
    pub bearing: Degrees,
    pub flank: bool,
    pub yell: bool,
    /// Those that count for morale.
    pub waves: u8,
    /// How far it has come.
    pub run: Inches,
    /// The target's.
    pub cover: Cover,
    /// Whether the target has a shot at it, and room to counter-charge.
    pub in_arc: bool,
    pub in_front: bool,
    pub evaded: bool,
    pub met: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Task {
    Open,
    Begin,
    Enter(Phase),
    /// A side's part of the phase begins.
    Lead(Side),
    /// Asks for the side's next charge or shot, if any is left.
    Offer,
    Run(UnitId),
    Pursue(UnitId),
    React(Charge),
    Close(Charge),
    /// The wave behind this unit tries to close up.
    Wave(UnitId),
    /// Moves the units that their orders bind, and that were left.
    Comply,
    Melee(UnitId),
    /// `ground` is how far the winner may step forward, if it is kept in hand.
    Chase {
        winner: UnitId,
        fugitive: UnitId,
        ground: Inches,
    },
    /// The next unit that owes a test takes it.
    Nerve,
    Rally(UnitId),
    Brigade(CommandId),
    End,
    Decide(Choice),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Choice {
    /// Positions and first orders.
    Setup,
    Orders,
    /// Which order a general gives. An `angry` one must give some other.
    Compose {
        giver: UnitId,
        command: CommandId,
        angry: bool,
    },
    /// Whether bushwhackers evade after their ambush.
    Slip(UnitId),
    Charges,
    React(Charge),
    Moves,
    Fire,
    Ground {
        winner: UnitId,
        inches: Inches,
    },
}

impl Task {
    /// Whether all that it names is in this battle.
    pub fn fits(&self, armies: &Armies) -> bool {
        let known = |unit: UnitId| unit.index() < armies.profiles.len();
        let sane = |inches: f64| inches.abs() <= linstock_core::measure::TABLE_LIMIT;
        match *self {
            Task::Run(unit)
            | Task::Pursue(unit)
            | Task::Wave(unit)
            | Task::Melee(unit)
            | Task::Rally(unit)
            | Task::Decide(Choice::Slip(unit)) => known(unit),
            Task::React(charge) | Task::Close(charge) | Task::Decide(Choice::React(charge)) => {
                known(charge.attacker) && known(charge.target) && sane(charge.bearing)
            }
            Task::Chase { winner, fugitive, ground } => known(winner) && known(fugitive) && sane(ground),
            Task::Decide(Choice::Ground { winner, inches }) => known(winner) && sane(inches),
            Task::Brigade(command) => command.index() < armies.commands.len(),
            Task::Decide(Choice::Compose { giver, command, .. }) => {
                known(giver) && command.index() < armies.commands.len()
            }
            _ => true,
        }
    }
}

impl Roster {
    /// Puts tasks ahead of the rest, in this order.
    pub fn then(&mut self, tasks: impl IntoIterator<Item = Task>) {
        let rest = self.tasks.len();
        tasks.into_iter().for_each(|task| self.tasks.insert(rest, task));
    }

    pub fn choice(&self) -> Option<Choice> {
        let Task::Decide(choice) = self.tasks.last().filter(|_| self.verdict.is_none())? else { return None };
        Some(*choice)
    }

    /// Which side owes the decision in hand.
    pub fn owing(&self, armies: &Armies) -> Option<Side> {
        Some(match self.choice()? {
            Choice::Slip(unit)
            | Choice::React(Charge { target: unit, .. })
            | Choice::Ground { winner: unit, .. } => armies.side(unit),
            _ => self.active,
        })
    }

    /// The side with the initiative, then the other.
    pub fn in_turn(&self) -> [Side; 2] {
        [self.first, self.first.enemy()]
    }
}

//! All that changes in a battle but positions: markers, memories and orders. A save holds it.

use crate::army::{Armies, Establishment};
use crate::cover::Redoubt;
use crate::order::Order;
use crate::procedures::melee::Impetus;
use crate::tasks::{Choice, Phase, Task};
use crate::troops::{Flight, Formation, Quality, Troops};
use linstock_core::contract::Verdict;
use linstock_core::{CommandId, Pose, Side, UnitId};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    pub turn: u16,
    /// The side with the initiative.
    pub first: Side,
    /// Whose part of the phase it is.
    pub active: Side,
    pub phase: Phase,
    pub pieces: Vec<Piece>,
    pub commands: Vec<Command>,
    /// Who leads each army.
    pub chiefs: [Option<UnitId>; 2],
    /// Oldest first.
    pub contacts: Vec<Contact>,
    /// What is left of each of the armies' `works`.
    pub works: Vec<Option<Redoubt>>,
    pub objectives: Vec<Option<Side>>,
    /// The next is last.
    pub tasks: Vec<Task>,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub whereabouts: Whereabouts,
    pub figures: u8,
    pub began: u8,
    pub dps: u8,
    pub formation: Formation,
    pub prone: bool,
    pub low: bool,
    pub flight: Option<Flight>,
    /// A battery's models in action, a bit for each.
    pub serving: u8,
    /// A wagon's refills.
    pub loads: u8,
    pub quality: Quality,
    /// The unit that a general is attached to.
    pub with: Option<UnitId>,
    /// The wave ahead of it in a brigade charge, and whether it has closed up on that in a melee.
    pub behind: Option<UnitId>,
    pub supports: bool,
    pub pursues: Option<UnitId>,
    pub memory: Memory,
    pub now: Doings,
    pub private: Private,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Whereabouts {
    Present,
    /// In a place that only its own side knows.
    Hidden,
    Awaited,
    /// A spare piece that is not in play.
    Unused,
    Lost,
}

/// What a piece carries from turn to turn. A turn of 0 is never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Memory {
    /// The turns in which it last fired, and last broke.
    pub fired: u16,
    pub fled: u16,
    /// The turn in which it cannot advance.
    pub falters: u16,
    /// The turn in which a general is out of action.
    pub absent: u16,
    /// The turn in which bushwhackers first fired.
    pub sprung: u16,
    /// The turn in which it used the Rebel Yell.
    pub yelled: u16,
    /// It is routing from a Yell.
    pub disgraced: bool,
}

/// What a piece has done or suffered in this turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Doings {
    /// Half moves spent.
    pub halves: u8,
    /// It has had its one march, and `moved` if it has so much as changed formation.
    pub marched: bool,
    pub moved: bool,
    /// Guns have moved limbered, or their crew has lain down.
    pub hauled: bool,
    pub lay: bool,
    pub tactical: bool,
    /// It has charged or pursued.
    pub charged: bool,
    /// It has had its chance to charge.
    pub balked: bool,
    /// The DPs that it owes for works, once the melee is over.
    pub ditch: u8,
    pub fought: bool,
    /// It was in the melee as a wave.
    pub backed: bool,
    pub hit: bool,
    /// It owes a morale test, or has taken it.
    pub shaken: bool,
    pub ambushed: bool,
    pub tested: bool,
}

/// What would tell the enemy of a piece's orders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Private {
    /// Where its brigade's order found it.
    pub anchor: Pose,
    /// The order of bushwhackers whom no other can reach.
    pub kept: Option<Order>,
    // The rest last for a turn.
    /// Bushwhackers may do as they like.
    pub unbidden: bool,
    /// It has made for its order's goal.
    pub closed: bool,
    /// It is to make no more than half a move, or none.
    pub cautious: bool,
    pub stays: bool,
    /// A general has sent his order.
    pub ordered: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Command {
    pub leader: Option<UnitId>,
    /// There is nobody left to lead it.
    pub abandoned: bool,
    pub broken: bool,
    /// The turn in which its Retire order cannot be changed.
    pub locked: u16,
    /// In this turn: one of its units has broken or been lost; one has yelled; it has made a tactical march.
    pub shaken: bool,
    pub yelled: bool,
    pub marched: bool,
    pub sealed: Sealed,
}

/// A command's order, and all else about it that the enemy may not know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sealed {
    /// `None` if it is not known.
    pub order: Option<Order>,
    /// The turn in which it was given.
    pub since: u16,
    /// Its general has rolled the Happy die, and is Very Happy.
    pub rolled: bool,
    pub stubborn: bool,
    // The rest last for a turn.
    pub sent: bool,
    pub tried: bool,
    pub sad: bool,
    /// A unit has been sent to charge under Hold.
    pub sallied: bool,
    /// Its next move is to be a tactical march.
    pub tactical: bool,
}

/// Two units in melee.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contact {
    /// The one that charged, and its target.
    pub units: [UnitId; 2],
    pub impetus: [Impetus; 2],
    pub flank: bool,
    /// The target came out to meet the charge, and so has no cover.
    pub met: bool,
    pub fought: bool,
}

impl Piece {
    pub fn is_present(&self) -> bool {
        self.whereabouts == Whereabouts::Present
    }

    pub fn is_hidden(&self) -> bool {
        self.whereabouts == Whereabouts::Hidden
    }

    pub fn is_lost(&self) -> bool {
        self.whereabouts == Whereabouts::Lost
    }

    /// Whether it has a place on the table, open or secret.
    pub fn is_placed(&self) -> bool {
        self.is_present() || self.is_hidden()
    }
}

impl Armies {
    /// A piece's values, but for whether a general is with it.
    pub fn troops(&self, unit: UnitId, piece: &Piece) -> Troops {
        let &Piece { figures, began, dps, formation, prone, low, flight, .. } = piece;
        let mut troops =
            Troops { figures, began, dps, formation, prone, low, flight, ..self.profile(unit).troops };
        troops.battery.serving = piece.serving;
        troops
    }

    pub fn as_mustered(&self, unit: UnitId) -> Piece {
        let (profile, listed) = (self.profile(unit), self.scenario.unit(unit));
        let Troops { figures, began, formation, prone, .. } = profile.troops;
        Piece {
            whereabouts: match listed.arrives {
                _ if profile.spare => Whereabouts::Unused,
                Some(_) => Whereabouts::Awaited,
                None if profile.bushwhacks => Whereabouts::Hidden,
                None => Whereabouts::Present,
            },
            figures: if profile.spare { 0 } else { figures },
            began,
            dps: 0,
            formation,
            prone,
            low: false,
            flight: None,
            serving: profile.troops.battery.serving,
            loads: self.book.fire_wagon.loads,
            quality: profile.quality,
            with: None,
            behind: None,
            supports: false,
            pursues: None,
            memory: Memory::default(),
            now: Doings::default(),
            private: Private { anchor: listed.pose, ..Private::default() },
        }
    }
}

impl Roster {
    pub fn new(armies: &Armies) -> Roster {
        let pieces: Vec<Piece> =
            UnitId::all(armies.profiles.len()).map(|unit| armies.as_mustered(unit)).collect();
        let command = |given: &Establishment| Command {
            leader: Some(given.leader),
            sealed: Sealed { order: given.order.or(Some(Order::Engage)), ..Sealed::default() },
            ..Command::default()
        };
        let chief = |side| {
            armies
                .commands_of(side)
                .map(|command| armies.command(command).leader)
                .find(|leader| pieces[leader.index()].is_present())
        };
        Roster {
            turn: 0,
            first: Side::FIRST,
            active: Side::FIRST,
            phase: Phase::Deployment,
            commands: armies.commands.iter().map(command).collect(),
            chiefs: Side::BOTH.map(chief),
            pieces,
            contacts: Vec::new(),
            works: armies.works.iter().map(|works| Some(Redoubt::new(&armies.book, works.1))).collect(),
            objectives: armies.scenario.objectives.iter().map(|objective| objective.held_by).collect(),
            tasks: vec![Task::Open],
            verdict: None,
        }
    }

    /// Forgets a side's orders, and all that would give them away.
    pub fn seal(&mut self, armies: &Armies, side: Side) {
        armies.of(side).for_each(|unit| self[unit].private = Private::default());
        armies.commands_of(side).for_each(|command| self[command].sealed = Sealed::default());
        if self.active == side && matches!(self.choice(), Some(Choice::Compose { .. })) {
            self.tasks.pop();
        }
    }

    /// Clears all that lasts for a turn.
    pub fn new_turn(&mut self) {
        self.turn += 1;
        for piece in &mut self.pieces {
            piece.now = Doings { lay: piece.prone, ..Doings::default() };
            piece.private =
                Private { anchor: piece.private.anchor, kept: piece.private.kept, ..Private::default() };
        }
        for command in &mut self.commands {
            let Sealed { order, since, rolled, stubborn, sad, .. } = command.sealed;
            // A mood rolled before the battle is for its first turn.
            let sealed =
                Sealed { order, since, rolled, stubborn, sad: sad && self.turn == 1, ..Sealed::default() };
            *command = Command { shaken: false, yelled: false, marched: false, sealed, ..*command };
        }
    }

    /// What is impossible about it, if anything.
    pub fn misfit(&self, armies: &Armies) -> Option<&'static str> {
        let counts = [self.pieces.len(), self.commands.len(), self.works.len(), self.objectives.len()];
        if counts
            != [
                armies.profiles.len(),
                armies.commands.len(),
                armies.works.len(),
                armies.scenario.objectives.len(),
            ]
        {
            return Some("its units, commands or ground are not the scenario's");
        }
        let known = |unit: UnitId| unit.index() < self.pieces.len();
        let fights = |unit: UnitId| known(unit) && self[unit].is_present() && armies.arm(unit).is_unit();
        let leads = |unit: UnitId| known(unit) && armies.arm(unit).is_general() && !self[unit].is_lost();
        let sound_piece = |unit: UnitId| {
            let (piece, full) = (&self[unit], &armies.profile(unit).troops);
            piece.figures <= piece.began.min(full.figures)
                && (piece.figures == 0)
                    == matches!(piece.whereabouts, Whereabouts::Lost | Whereabouts::Unused)
                && piece.dps <= armies.book.dp_hits.most
                && piece.serving & !full.battery.serving == 0
                && armies.troops(unit, piece).may_be().is_ok()
                && piece.now.halves <= 2
                && piece.with.is_none_or(|host| known(host) && self[host].is_present())
                && piece.behind.is_none_or(fights)
                && piece.pursues.is_none_or(known)
        };
        let opposed = |contact: &Contact| {
            let [one, other] = contact.units;
            fights(one) && fights(other) && armies.side(one) != armies.side(other)
        };
        let mut generals = self.commands.iter().map(|command| command.leader).chain(self.chiefs).flatten();
        let faults = [
            (self.turn > armies.scenario.turns, "its turn is past the last"),
            (self.verdict.is_none() && self.tasks.is_empty(), "it has nothing to do next"),
            (!self.tasks.iter().all(|task| task.fits(armies)), "a task in it cannot be done"),
            (!UnitId::all(self.pieces.len()).all(sound_piece), "a unit in it is in an impossible state"),
            (!self.contacts.iter().all(opposed), "a melee in it is not between two enemies"),
            (!generals.all(leads), "a command in it is led by no general"),
        ];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
    }
}

impl Index<UnitId> for Roster {
    type Output = Piece;

    fn index(&self, unit: UnitId) -> &Piece {
        &self.pieces[unit.index()]
    }
}

impl IndexMut<UnitId> for Roster {
    fn index_mut(&mut self, unit: UnitId) -> &mut Piece {
        &mut self.pieces[unit.index()]
    }
}

impl Index<CommandId> for Roster {
    type Output = Command;

    fn index(&self, command: CommandId) -> &Command {
        &self.commands[command.index()]
    }
}

impl IndexMut<CommandId> for Roster {
    fn index_mut(&mut self, command: CommandId) -> &mut Command {
        &mut self.commands[command.index()]
    }
}

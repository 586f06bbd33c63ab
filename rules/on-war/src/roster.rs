//! All that changes in a battle but positions: markers, memories and what is to be done next. A save holds it.

use crate::army::Armies;
use crate::formation::Formation;
use linstock_core::contract::Verdict;
use linstock_core::{Inches, Side, UnitId};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    pub turn: u16,
    pub first: Side,
    /// Whose turn it is.
    pub active: Side,
    pub phase: Phase,
    /// The side that won the scouting contest.
    pub scouted: Option<Side>,
    pub pieces: Vec<Piece>,
    pub objectives: Vec<Option<Side>>,
    /// The next is last.
    pub tasks: Vec<Task>,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Deployment,
    Starting,
    Movement,
    Shooting,
    Assault,
}

impl Phase {
    pub const NAMES: [&str; 5] = ["Deployment", "Starting", "Movement", "Shooting", "Assault"];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub whereabouts: Whereabouts,
    pub stands: u8,
    pub formation: Formation,
    /// Attached guns that have left their parent.
    pub detached: bool,
    /// It is to stay hidden when its army's deployment is shown.
    pub lurks: bool,
    /// The unit that a commander has joined.
    pub with: Option<UnitId>,
    /// A parent holds this for its attachments too.
    pub morale: Morale,
    /// What it has done in its side's latest turn.
    pub now: Doings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Whereabouts {
    Present,
    /// In a place that only its own side knows.
    Hidden,
    Awaited,
    Departed,
    Lost,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Morale {
    pub pinned: bool,
    pub routing: bool,
    /// Taken in this Shooting step.
    pub hits: u16,
    /// It has lost a stand in this step, and has not yet tested for it.
    pub bled: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Doings {
    /// Of its move.
    pub spent: Inches,
    pub moved: bool,
    pub reformed: bool,
    /// It has been in rough ground or near the enemy, and so cannot double.
    pub checked: bool,
    pub doubled: bool,
    /// It came upon hidden troops, and goes no farther.
    pub halted: bool,
    /// It has just rallied, and turns for nothing.
    pub rallied: bool,
    /// An attachment has changed its place, or is to be left where it is.
    pub posted: bool,
    pub stays: bool,
    pub fired: bool,
    /// At too high a rate to assault afterward.
    pub volleyed: bool,
    pub assaults: u8,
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

/// A charge that has made contact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charge {
    pub attacker: UnitId,
    pub target: UnitId,
    /// It began wholly behind the target's front line.
    pub behind: bool,
    pub tries_square: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Task {
    /// The scouting contest, if there is one, and the order of deployment.
    Open,
    /// Shows these sides' deployments.
    Unseal([bool; 2]),
    FirstTurn,
    Begin,
    Enter(Phase),
    Rally(UnitId),
    EndMovement,
    /// Asks for the step's next shot or assault, if any is left.
    Offer,
    Fight(Charge),
    EndStep,
    Waver(UnitId),
    End,
    Decide(Choice),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Choice {
    /// Which sides have yet to finish.
    Deploy([bool; 2]),
    Forward(Side),
    FirstTurn(Side),
    Move,
    Shoot,
    Assault,
    Square(Charge),
    Breakthrough(UnitId),
}

impl Roster {
    pub fn new(armies: &Armies) -> Roster {
        Roster {
            turn: 0,
            first: Side::FIRST,
            active: Side::FIRST,
            phase: Phase::Deployment,
            scouted: None,
            pieces: UnitId::all(armies.profiles.len()).map(|unit| armies.as_mustered(unit)).collect(),
            objectives: vec![None; armies.scenario.objectives.len()],
            tasks: vec![Task::Open],
            verdict: None,
        }
    }

    /// Puts tasks ahead of the rest, in this order.
    pub fn then(&mut self, tasks: impl IntoIterator<Item = Task>) {
        let rest = self.tasks.len();
        self.tasks.extend(tasks);
        self.tasks[rest..].reverse();
    }

    pub fn choice(&self) -> Option<Choice> {
        match (&self.verdict, self.tasks.last()) {
            (None, Some(&Task::Decide(choice))) => Some(choice),
            _ => None,
        }
    }

    /// Which sides owe the decision in hand.
    pub fn owing(&self, armies: &Armies) -> [bool; 2] {
        let owes = match self.choice() {
            None => return [false; 2],
            Some(Choice::Deploy(owing)) => return owing,
            Some(Choice::Forward(side) | Choice::FirstTurn(side)) => side,
            Some(Choice::Move | Choice::Shoot | Choice::Assault) => self.active,
            Some(Choice::Square(Charge { target: unit, .. }) | Choice::Breakthrough(unit)) => {
                armies.side(unit)
            }
        };
        only(owes)
    }

    /// What is impossible about it, if anything.
    pub fn misfit(&self, armies: &Armies) -> Option<&'static str> {
        if (self.pieces.len(), self.objectives.len())
            != (armies.profiles.len(), armies.scenario.objectives.len())
        {
            return Some("its units or objectives are not the scenario's");
        }
        let known = |unit: UnitId| unit.index() < self.pieces.len();
        let fights = |unit: UnitId| known(unit) && self[unit].is_present() && !armies.is_commander(unit);
        let sound_task = |task: &Task| match *task {
            Task::Rally(unit) | Task::Waver(unit) => known(unit),
            Task::Fight(charge) | Task::Decide(Choice::Square(charge)) => {
                let Charge { attacker, target, .. } = charge;
                fights(attacker) && fights(target) && armies.side(attacker) != armies.side(target)
            }
            Task::Decide(Choice::Breakthrough(unit)) => fights(unit),
            Task::Decide(Choice::Deploy(owing)) => owing != [false; 2],
            _ => true,
        };
        let sound_piece = |unit: UnitId| {
            let (piece, profile) = (&self[unit], armies.profile(unit));
            piece.stands <= profile.troops.stands
                && (piece.stands == 0) == piece.is_lost()
                && piece.formation == piece.formation.with(piece.stands, &armies.book)
                && piece.with.is_none_or(|host| known(host) && self[host].is_placed())
                && piece.now.spent >= 0.0
                && piece.now.assaults <= 2
        };
        let faults = [
            (self.turn > armies.scenario.turns, "its turn is past the last"),
            (self.verdict.is_none() && self.tasks.is_empty(), "it has nothing to do next"),
            (self.verdict.is_none() && !self.tasks.iter().all(sound_task), "a task in it cannot be done"),
            (!UnitId::all(self.pieces.len()).all(sound_piece), "a unit in it is in an impossible state"),
        ];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
    }
}

/// One side and not the other.
pub fn only(side: Side) -> [bool; 2] {
    Side::BOTH.map(|each| each == side)
}

impl Armies {
    pub fn as_mustered(&self, unit: UnitId) -> Piece {
        let troops = &self.profile(unit).troops;
        let arrives = self.scenario.unit(unit).arrives.is_some();
        Piece {
            whereabouts: if arrives { Whereabouts::Awaited } else { Whereabouts::Present },
            stands: troops.stands,
            formation: troops.formation,
            detached: false,
            lurks: false,
            with: None,
            morale: Morale::default(),
            now: Doings::default(),
        }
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

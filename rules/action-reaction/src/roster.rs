//! All that changes in a battle, but for where the pieces stand.

use crate::army::Armies;
use crate::procedures::fire::Lie;
use crate::procedures::nerve::Reaction;
use crate::troops::{Arm, Round, Troops};
use linstock_core::action::{Leg, Move};
use linstock_core::contract::Verdict;
use linstock_core::terrain::Terrains;
use linstock_core::{Inches, Side, UnitId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    pub turn: u16,
    /// The cards of this turn's deck, and those still to be drawn: a bit for each of [`Armies::cards`].
    pub dealt: u32,
    pub deck: u32,
    pub card: Option<u8>,
    pub pieces: Vec<Piece>,
    /// The last is done first.
    pub tasks: Vec<Task>,
    pub charge: Option<Onset>,
    /// Who held each objective when the last turn ended.
    pub held: Vec<Option<Side>>,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub troops: Troops,
    pub whereabouts: Whereabouts,
    /// The brigadier or captain who is with it; or for him, the unit that he is with.
    pub with: Option<UnitId>,
    /// Its senior captain has taken command.
    pub promoted: bool,
    /// Its red marker is for a rally, so it may turn on the spot.
    pub rallied: bool,
    pub now: Doings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Whereabouts {
    Present,
    Awaited,
    /// A crew that is at its guns, and so no piece of its own.
    AtGuns,
    Lost,
}

/// What a piece has done in this turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Doings {
    pub fired: bool,
    /// It has returned fire.
    pub replied: bool,
    /// It has made its retreat move.
    pub ran: bool,
    /// It has just come on, and may choose its formation.
    pub entering: bool,
    /// Its move has begun, and is over.
    pub moved: bool,
    pub halted: bool,
    /// Of its move, with what the dice have taken or given.
    pub spent: Inches,
    /// What it has rolled for already.
    pub climbed: bool,
    pub descended: bool,
    pub rough: Terrains,
}

/// The charge that is under way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Onset {
    pub charger: UnitId,
    pub target: UnitId,
    pub legs: Vec<Leg>,
    /// What the die added.
    pub dash: u8,
    pub downhill: bool,
    /// The target is at a wall or fence.
    pub obstacle: bool,
    /// The target is holding its fire until the charger is close.
    pub awaited: bool,
    /// Fire has stopped the charger.
    pub checked: bool,
}

/// Fire that has been ordered or provoked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    pub firer: UnitId,
    pub target: UnitId,
    pub round: Option<Round>,
    pub lie: Lie,
    pub reacting: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Task {
    Begin,
    Draw,
    /// What a unit does by rule when its card comes: arrive, run, or walk back to its guns.
    Stir(UnitId),
    /// Asks for orders, if the card's units have anything left to do.
    Orders,
    /// One of a group's moves.
    March(Move),
    /// Takes its best shot, if it still has one.
    FireAtWill(UnitId),
    Fire(Shot, Option<Inches>),
    /// It has been hit by this firer's small arms, perhaps given in reaction.
    React {
        unit: UnitId,
        firer: UnitId,
        counter: bool,
    },
    /// Fires in reaction, if it has a shot.
    Reply {
        unit: UnitId,
        at: UnitId,
    },
    Charge,
    Replace(UnitId),
    Rally(UnitId),
    End,
    Decide(Choice),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Choice {
    Deploy(Side),
    /// For the card in play.
    Orders,
    Override(Provoked),
    /// At a real table: the range through smoke.
    Estimate(Shot),
}

/// A regiment has rolled its reaction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Provoked {
    pub unit: UnitId,
    pub by: UnitId,
    pub shown: Reaction,
    /// By a charge, and not by fire.
    pub charged: bool,
    /// It is itself charging.
    pub charging: bool,
    pub prone: bool,
    /// It has a red marker.
    #[serde(default)]
    pub red: bool,
    pub can_fire: bool,
    /// How its return fire would lie, if that is given at once.
    pub lie: Option<Lie>,
}

impl Piece {
    pub fn new(troops: Troops, whereabouts: Whereabouts) -> Piece {
        Piece { troops, whereabouts, with: None, promoted: false, rallied: false, now: Doings::default() }
    }

    pub fn is_present(&self) -> bool {
        self.whereabouts == Whereabouts::Present
    }
}

impl Roster {
    pub fn new(armies: &Armies, deploy: bool) -> Roster {
        let piece = |unit| {
            let troops = armies.profile(unit).start;
            match armies.scenario.unit(unit).arrives {
                _ if troops.arm == Arm::Crew => Piece::new(troops, Whereabouts::AtGuns),
                Some(_) => Piece::new(troops, Whereabouts::Awaited),
                None => Piece::new(troops, Whereabouts::Present),
            }
        };
        let mut roster = Roster {
            turn: 0,
            dealt: 0,
            deck: 0,
            card: None,
            pieces: armies.all().map(piece).collect(),
            tasks: vec![Task::Begin],
            charge: None,
            held: vec![None; armies.scenario.objectives.len()],
            verdict: None,
        };
        if deploy {
            // Whoever is to have the first card sets up last.
            let last = armies.scenario.first.unwrap_or(Side::SECOND);
            roster.then([last.enemy(), last].map(|side| Task::Decide(Choice::Deploy(side))));
        }
        roster
    }

    /// These come next, in this order.
    pub fn then(&mut self, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        self.tasks.extend(tasks.into_iter().rev());
    }

    pub fn choice(&self) -> Option<Choice> {
        if let Some(&Task::Decide(choice)) = self.tasks.last() { Some(choice) } else { None }
    }
}

impl std::ops::Index<UnitId> for Roster {
    type Output = Piece;

    fn index(&self, unit: UnitId) -> &Piece {
        &self.pieces[unit.index()]
    }
}

impl std::ops::IndexMut<UnitId> for Roster {
    fn index_mut(&mut self, unit: UnitId) -> &mut Piece {
        &mut self.pieces[unit.index()]
    }
}

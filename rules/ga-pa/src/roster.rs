//! All that changes in a battle but positions: markers, memories and what is to be done next. A save holds it.

use crate::army::Armies;
use crate::procedures::fire::Lie;
use crate::procedures::fortune::Level;
use crate::troops::{Formation, State, Status};
use linstock_core::contract::Verdict;
use linstock_core::{CommandId, Pose, Side, UnitId, Units};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roster {
    pub turn: u16,
    pub phase: Phase,
    /// Who has the initiative.
    pub first: Side,
    /// Whose part of the phase it is, if it is anybody's.
    pub side: Option<Side>,
    pub level: Level,
    pub poor_weather: bool,
    pub staffs: [Staff; 2],
    pub pieces: Vec<Piece>,
    pub commands: Vec<Spirit>,
    pub objectives: Vec<Option<Side>>,
    /// The commander who is being used.
    pub active: Option<UnitId>,
    /// His latest order, while more of its group may still follow it.
    pub order: Option<Order>,
    /// In the order in which they were made.
    pub contacts: Vec<Contact>,
    /// The next is last.
    pub tasks: Vec<Task>,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    SetUp,
    Visibility,
    Events,
    Initiative,
    Orders,
    Fire,
    Closing,
    Combat,
    Morale,
}

impl Phase {
    pub const NAMES: [&str; 9] = [
        "Set-up",
        "Visibility",
        "Events",
        "Initiative",
        "Orders",
        "Fire",
        "Closing",
        "Close combat",
        "Army morale",
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Staff {
    pub chief: UnitId,
    /// His OE in this turn.
    pub executions: u8,
    pub aides: u8,
    pub broken: bool,
}

/// A command's morale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spirit {
    pub broken: bool,
    /// In this turn one of its units has been lost or has run; or a monarch has fallen.
    pub bled: bool,
    pub bereaved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub whereabouts: Whereabouts,
    pub state: State,
    pub now: Marks,
    pub last: Marks,
    /// Dragoons who have fled on foot.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub horseless: bool,
    /// The unit that a commander has joined, or that guns have chosen to fire on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub with: Option<UnitId>,
    /// A commander's OE used in this turn, and how often an aide has taken his place.
    pub spent: u8,
    pub replaced: u8,
    /// Where it last fired, and in which turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub smoke: Option<(Pose, u16)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Whereabouts {
    Present,
    Awaited,
    Lost,
}

/// Something that a piece has done or suffered in a turn. Saves hold these by number, so add only at the end.
#[derive(Clone, Copy, Debug)]
pub enum Mark {
    /// Its player is placing it.
    Placing,
    /// A unit has had its turn, or a commander has been used.
    Acted,
    InCommand,
    /// An order reached it.
    Controlled,
    /// It has rolled without orders; and came out Free, or Attack.
    Unled,
    Free,
    Attacks,
    Forward,
    Marched,
    Fired,
    FiredOn,
    Fought,
    Reacted,
    /// It has fallen back or failed in a charge, and so cannot close.
    Checked,
    TriedToClose,
    /// It has crossed an obstacle to attack.
    Stormed,
    Pursued,
    Ran,
    Caught,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks(u32);

impl Marks {
    pub fn has(self, mark: Mark) -> bool {
        self.0 & 1 << mark as u32 != 0
    }

    pub fn set(&mut self, mark: Mark) {
        self.0 |= 1 << mark as u32;
    }

    pub fn clear(&mut self, mark: Mark) {
        self.0 &= !(1 << mark as u32);
    }
}

impl Piece {
    pub fn is_present(&self) -> bool {
        self.whereabouts == Whereabouts::Present
    }

    pub fn is_lost(&self) -> bool {
        self.whereabouts == Whereabouts::Lost
    }

    /// On the table, and not fleeing.
    pub fn stands(&self) -> bool {
        self.is_present() && !self.state.is_fleeing()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bidding {
    Hold,
    Advance,
    March,
    Charge,
    Manoeuvre,
}

impl Bidding {
    pub fn words(self) -> &'static str {
        ["Hold", "Advance", "March", "Charge", "Manoeuvre"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub bidding: Bidding,
    pub units: Units,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contact {
    pub by: UnitId,
    pub on: UnitId,
    pub flank: bool,
    /// By a countercharge.
    pub met: bool,
}

/// A volley, as things stood when the Fire phase began.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Salvo {
    pub firer: (UnitId, State),
    pub target: (UnitId, State),
    pub lie: Lie,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Task {
    Open,
    /// One command, or a whole side.
    SetUp(Side, Option<CommandId>),
    Begin,
    Enter(Phase),
    Arrive(Side),
    /// Asks this side, or failing it the other, to use a commander.
    Call(Side),
    Charge {
        unit: UnitId,
        target: UnitId,
        checks: bool,
    },
    /// Ends the decision beneath it, if nothing is left to decide.
    Review,
    Unled(Side),
    Drift(UnitId),
    Rallies(Side),
    Rally(UnitId),
    Offer(Choice),
    Volleys,
    Shoot(Salvo),
    Closing(Side),
    Fight,
    Decide(Choice),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Choice {
    Deploy(Side),
    Command(Side),
    Free(Side),
    React(Contact),
    Aim(Side),
    Close(Side),
}

impl Choice {
    pub fn side(self, armies: &Armies) -> Side {
        match self {
            Choice::React(charge) => armies.side(charge.on),
            Choice::Deploy(side)
            | Choice::Command(side)
            | Choice::Free(side)
            | Choice::Aim(side)
            | Choice::Close(side) => side,
        }
    }
}

impl Roster {
    pub fn new(armies: &Armies) -> Roster {
        let piece = |unit| Piece {
            whereabouts: match armies.scenario.unit(unit).arrives {
                Some(_) => Whereabouts::Awaited,
                None => Whereabouts::Present,
            },
            state: armies.profile(unit).troops.state,
            now: Marks::default(),
            last: Marks::default(),
            horseless: false,
            with: None,
            spent: 0,
            replaced: 0,
            smoke: None,
        };
        let staff = |side| {
            let host = armies.host(side);
            Staff {
                chief: host.commanders[0],
                executions: armies.book.cmd_oe.each,
                aides: host.aides,
                broken: false,
            }
        };
        Roster {
            turn: 0,
            phase: Phase::SetUp,
            first: armies.terms.attacker,
            side: None,
            level: Level::Quiet,
            poor_weather: armies.terms.poor_weather,
            staffs: Side::BOTH.map(staff),
            pieces: UnitId::all(armies.profiles.len()).map(piece).collect(),
            commands: vec![Spirit::default(); armies.commands.len()],
            objectives: armies.scenario.objectives.iter().map(|objective| objective.held_by).collect(),
            active: None,
            order: None,
            contacts: Vec::new(),
            tasks: vec![Task::Open],
            verdict: None,
        }
    }

    /// Puts tasks ahead of the rest, in this order.
    pub fn then(&mut self, tasks: impl IntoIterator<Item = Task>) {
        self.tasks.extend(Vec::from_iter(tasks).into_iter().rev());
    }

    pub fn choice(&self) -> Option<Choice> {
        let Some(&Task::Decide(choice)) = self.tasks.last() else { return None };
        self.verdict.is_none().then_some(choice)
    }

    pub fn staff(&self, side: Side) -> &Staff {
        &self.staffs[side.index()]
    }

    pub fn in_contact(&self, unit: UnitId) -> bool {
        self.contacts.iter().any(|contact| contact.by == unit || contact.on == unit)
    }

    fn suits(&self, armies: &Armies, unit: UnitId, state: State) -> bool {
        let (profile, troops) = (armies.profile(unit), armies.troops(unit, state));
        state.steps <= profile.troops.values.steps
            && (profile.afoot.is_some() || !state.afoot)
            && state.formation.suits(troops.kind).is_ok()
            && (state.status, state.formation) != (Status::Disordered, Formation::Skirmish)
    }

    /// What is impossible about it, if anything.
    pub fn misfit(&self, armies: &Armies) -> Option<&'static str> {
        let counts = [self.pieces.len(), self.commands.len(), self.objectives.len()];
        if counts != [armies.profiles.len(), armies.commands.len(), armies.scenario.objectives.len()] {
            return Some("its units, commands or objectives are not the scenario's");
        }
        let known = |unit: UnitId| unit.index() < self.pieces.len();
        let fights = |unit: UnitId| known(unit) && !armies.is_commander(unit);
        let leads = |unit: UnitId| known(unit) && armies.is_commander(unit);
        let opposed = |one, other| fights(one) && fights(other) && armies.side(one) != armies.side(other);
        let joined = |it: &Contact| opposed(it.by, it.on) && self[it.by].stands() && self[it.on].stands();
        let sound_task = |task: &Task| match *task {
            Task::SetUp(side, Some(command)) => armies.host(side).commands.contains(&command),
            Task::Charge { unit, target, .. } => opposed(unit, target),
            Task::Rally(unit) | Task::Drift(unit) => fights(unit),
            Task::Shoot(Salvo { firer, target, .. }) => {
                opposed(firer.0, target.0)
                    && [firer, target].into_iter().all(|(unit, state)| self.suits(armies, unit, state))
                    && armies.troops(firer.0, firer.1).fp(false).is_ok()
            }
            Task::Decide(Choice::React(charge)) => joined(&charge),
            Task::Offer(choice) => !matches!(choice, Choice::React(_)),
            _ => true,
        };
        let sound_piece = |unit: UnitId| {
            let piece = &self[unit];
            let is_host = |host| armies.side(host) == armies.side(unit) && self[host].is_present();
            self.suits(armies, unit, piece.state)
                && (piece.state.steps == 0) == piece.is_lost()
                && piece.with.is_none_or(|other| fights(other) && (fights(unit) || is_host(other)))
        };
        let sound_staff = |side| leads(self.staff(side).chief) && armies.side(self.staff(side).chief) == side;
        let sound_order = |order: &Order| !order.units.is_empty() && order.units.iter().copied().all(fights);
        let faults = [
            (self.turn > armies.scenario.turns, "its turn is past the last"),
            (self.verdict.is_none() && self.tasks.is_empty(), "it has nothing to do next"),
            (!self.tasks.iter().all(sound_task), "a task in it cannot be done"),
            (!UnitId::all(self.pieces.len()).all(sound_piece), "a unit in it is in an impossible state"),
            (!self.contacts.iter().all(joined), "units in it are in contact that cannot be"),
            (
                !Side::BOTH.into_iter().all(sound_staff) || !self.active.is_none_or(leads),
                "a unit in it gives orders",
            ),
            (!self.order.as_ref().is_none_or(sound_order), "an order in it is for no troops"),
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

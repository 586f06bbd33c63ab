//! What a piece is and the state that it is in: all that a roster or a procedure knows of it.

use crate::book::Book;
use linstock_core::Side;
use linstock_core::measure::{Layout, Shape};
use linstock_core::terrain::Terrains;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arm {
    Regiment,
    /// A lieutenant's one or two guns.
    Section,
    /// A section's men, while they are away from it.
    Crew,
    /// A brigadier, or a battery's captain.
    Leader,
    Skirmisher,
    Sharpshooter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Round {
    Canister,
    Case,
    Shell,
    Shot,
}

impl Round {
    pub const ALL: [Round; 4] = [Round::Canister, Round::Case, Round::Shell, Round::Shot];

    pub fn id(self) -> &'static str {
        ["canister", "case", "shell", "shot"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Canister", "Case", "Shell", "Shot"][self as usize]
    }

    pub fn named(id: &str) -> Option<Round> {
        Round::ALL.into_iter().find(|round| round.id() == id)
    }
}

/// The three markers, mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Recoil {
    Prone,
    Withdraw,
    Retreat,
}

impl Recoil {
    pub fn words(self) -> &'static str {
        ["lies down", "withdraws", "retreats"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gun {
    /// Pieces. With none, the gun is lost or never was.
    pub crew: u8,
    pub hits: u8,
    /// By [`Round`].
    pub rounds: [u8; 4],
    /// The turn of its last round.
    pub fired: Option<u16>,
}

impl Gun {
    pub fn fresh(book: &Book) -> Gun {
        let chest = &book.gun_ammunition;
        let rounds = [chest.canister, chest.case, chest.shell, chest.shot];
        Gun { crew: book.force_crew.pieces.get(), hits: 0, rounds, fired: None }
    }

    pub fn in_smoke(&self, book: &Book, turn: u16) -> bool {
        self.fired.is_some_and(|fired| turn.saturating_sub(fired) <= book.gun_smoke.pause.into())
    }

    /// Too few men are left to fire it again so soon.
    pub fn must_pause(&self, book: &Book, turn: u16) -> bool {
        self.crew <= book.gun_other.short_handed
            && self.fired.is_some_and(|fired| fired == turn.wrapping_sub(1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Troops {
    pub side: Side,
    pub arm: Arm,
    pub muskets: bool,
    pub mounted: bool,
    /// Of infantry; 1 for a single man.
    pub pieces: u8,
    /// Carried toward the next piece; for a single man, his wounds.
    pub hits: u8,
    /// From left to right.
    pub guns: [Gun; 2],
    /// The wounds of each of its own officers who is still with it, senior first.
    pub officers: [Option<u8>; 3],
    /// For guns, limbered.
    pub column: bool,
    pub prone: bool,
    pub panic: bool,
    /// The last result that it obeyed, while that matters.
    pub marker: Option<Recoil>,
    /// The turn in which it took a red marker.
    pub red: Option<u16>,
    /// Guns whose crew is away.
    pub abandoned: bool,
}

impl Troops {
    pub fn man(side: Side, arm: Arm) -> Troops {
        Troops {
            side,
            arm,
            muskets: false,
            mounted: false,
            pieces: 1,
            hits: 0,
            guns: [Gun::default(); 2],
            officers: [None; 3],
            column: false,
            prone: false,
            panic: false,
            marker: None,
            red: None,
            abandoned: false,
        }
    }

    pub fn regiment(side: Side, pieces: u8, officers: u8) -> Troops {
        let officers = [0, 1, 2].map(|nth| (nth < officers).then_some(0));
        Troops { pieces, officers, ..Troops::man(side, Arm::Regiment) }
    }

    pub fn section(book: &Book, side: Side, guns: u8) -> Troops {
        let guns = [0, 1].map(|nth| if nth < guns { Gun::fresh(book) } else { Gun::default() });
        Troops { pieces: 0, guns, officers: [Some(0), None, None], ..Troops::man(side, Arm::Section) }
    }

    pub fn is_regiment(&self) -> bool {
        self.arm == Arm::Regiment
    }

    /// Gunners, at their guns or away from them.
    pub fn is_gunners(&self) -> bool {
        matches!(self.arm, Arm::Section | Arm::Crew)
    }

    pub fn is_marksman(&self) -> bool {
        matches!(self.arm, Arm::Skirmisher | Arm::Sharpshooter)
    }

    pub fn is_one_man(&self) -> bool {
        self.arm == Arm::Leader || self.is_marksman()
    }

    pub fn is_retreating(&self) -> bool {
        self.marker == Some(Recoil::Retreat)
    }

    pub fn is_steady(&self) -> bool {
        !self.panic && !self.is_retreating()
    }

    /// The guns that still have a crew.
    pub fn manned(&self) -> impl Iterator<Item = &Gun> + Clone {
        self.guns.iter().filter(|gun| gun.crew > 0)
    }

    pub fn gun_count(&self) -> u8 {
        self.manned().count() as u8
    }

    /// Pieces of infantry or of crew.
    pub fn strength(&self) -> u8 {
        self.pieces.saturating_add(self.guns[0].crew).saturating_add(self.guns[1].crew)
    }

    /// In pieces.
    pub fn frontage(&self) -> u8 {
        match self.arm {
            _ if self.column => 1,
            Arm::Section => self.gun_count(),
            _ => self.strength(),
        }
    }

    /// The wounds at which a single man falls.
    pub fn can_bear(&self, book: &Book) -> u8 {
        if self.is_marksman() { book.skirmish_fire.wounds } else { book.officer_three_wounds.wounds }.get()
    }

    /// Takes hits, on the gun `nearest` first if it has guns, and gives the pieces that are lost.
    pub fn suffer(&mut self, book: &Book, mut hits: u8, nearest: usize) -> u8 {
        let before = self.strength();
        // Gives back the hits that there was nobody left to take.
        let wear = |pieces: &mut u8, carried: &mut u8, hits: u8, each: u8| {
            let total = u16::from(*carried) + u16::from(hits);
            let lost = (total / u16::from(each)).min(u16::from(*pieces));
            let left = (total - lost * u16::from(each)).min(255) as u8;
            *pieces -= lost as u8;
            *carried = if *pieces > 0 { left } else { 0 };
            left - *carried
        };
        if self.is_gunners() {
            for nth in [nearest % 2, (nearest + 1) % 2] {
                let gun = &mut self.guns[nth];
                hits = wear(&mut gun.crew, &mut gun.hits, hits, book.loss_crew.hits.get());
            }
        } else {
            let each = if self.is_regiment() { book.loss_infantry.hits.get() } else { self.can_bear(book) };
            wear(&mut self.pieces, &mut self.hits, hits, each);
        }
        before - self.strength()
    }

    pub fn shape(&self, book: &Book) -> Shape {
        let (build, pieces) = (&book.force_build, u16::from(self.strength().max(1)));
        match self.arm {
            Arm::Regiment | Arm::Crew => {
                Shape::ranks(build.piece, pieces, if self.column { 1 } else { pieces })
            }
            Arm::Section => {
                let guns = self.gun_count().max(1).into();
                Shape {
                    stand: build.gun,
                    stands: guns,
                    layout: Layout::Ranks { files: guns, gap: build.apart },
                }
            }
            _ => Shape::single(build.figure),
        }
    }

    pub fn barred(&self, book: &Book) -> Terrains {
        let ground = &book.move_terrain;
        let limbered = self.arm == Arm::Section && self.column;
        ground.impassable.or(if limbered { ground.no_limbers } else { Terrains::NONE })
    }
}

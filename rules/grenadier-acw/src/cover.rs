//! What the ground is to these rules: going, cover, and redoubts that wear down.

use crate::book::{Book, Rampart, Shelter};
use linstock_core::terrain::{Terrain, Terrains};
use serde::{Deserialize, Serialize};

pub const IMPASSABLE: Terrains = Terrains::of(&[Terrain::River]);
pub const ROUGH: Terrains = Terrains::of(&[Terrain::Woods, Terrain::Broken]);
pub const OBSTACLES: Terrains =
    Terrains::of(&[Terrain::Fence, Terrain::Wall, Terrain::Stream, Terrain::Trench]);
pub const REDOUBTS: Terrains = Terrains::of(&[Terrain::Fort, Terrain::Works, Terrain::HastyWorks]);
/// The areas that men can hide in.
pub const COVERT: Terrains =
    Terrains::of(&[Terrain::Woods, Terrain::Building, Terrain::Fort, Terrain::Trench]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Strength {
    Weak,
    Solid,
    Strong,
}

impl Strength {
    pub fn words(self) -> &'static str {
        ["Weak", "Solid", "Strong"][self as usize]
    }

    pub fn rampart(self, book: &Book) -> Rampart {
        [book.works_redoubt.weak, book.works_redoubt.solid, book.works_redoubt.strong][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Redoubt {
    pub strength: Strength,
    pub points: u8,
}

impl Redoubt {
    pub fn new(book: &Book, strength: Strength) -> Redoubt {
        Redoubt { strength, points: strength.rampart(book).points.get() }
    }

    /// What is left after losing points. The next kind down starts whole.
    pub fn less(self, book: &Book, points: u8) -> Option<Redoubt> {
        match self.strength {
            _ if points < self.points => Some(Redoubt { points: self.points - points, ..self }),
            Strength::Strong => Some(Redoubt::new(book, Strength::Solid)),
            Strength::Solid => Some(Redoubt::new(book, Strength::Weak)),
            Strength::Weak => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cover {
    None,
    Fence,
    Woods,
    WoodenBuilding,
    Wall,
    StoneBuilding,
    Trench,
    WeakRedoubt,
    SolidRedoubt,
    StrongRedoubt,
}

impl Cover {
    pub const IDS: [&str; 10] = [
        "none",
        "fence",
        "woods",
        "wooden-building",
        "wall",
        "stone-building",
        "trench",
        "weak-redoubt",
        "solid-redoubt",
        "strong-redoubt",
    ];

    pub fn words(self) -> &'static str {
        [
            "In the open",
            "Behind a fence",
            "In woods",
            "In a wooden building",
            "Behind a wall",
            "In a stone building",
            "In a trench",
            "In a Weak redoubt",
            "In a Solid redoubt",
            "In a Strong redoubt",
        ][self as usize]
    }

    pub fn of(strength: Strength) -> Cover {
        [Cover::WeakRedoubt, Cover::SolidRedoubt, Cover::StrongRedoubt][strength as usize]
    }

    pub fn redoubt(self) -> Option<Strength> {
        [Strength::Weak, Strength::Solid, Strength::Strong]
            .into_iter()
            .find(|&strength| Cover::of(strength) == self)
    }

    pub fn is_defensible(self) -> bool {
        matches!(self, Cover::Wall | Cover::WoodenBuilding | Cover::StoneBuilding)
    }

    pub fn shelter(self, book: &Book) -> Shelter {
        let (values, trench) = (&book.ground_cover_values, book.works_trench.cover);
        match self {
            Cover::None => Shelter { usual: 0, shell: 0 },
            Cover::Fence | Cover::Woods => values.light,
            Cover::WoodenBuilding => values.wooden,
            Cover::Wall | Cover::WeakRedoubt => values.wall,
            Cover::StoneBuilding | Cover::SolidRedoubt | Cover::StrongRedoubt => values.stone,
            Cover::Trench => Shelter { usual: trench, shell: trench },
        }
    }
}

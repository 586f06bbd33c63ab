//! What the computer buys. These are our sketches of each army, and bind no player.

use crate::kinds::Code::{self, *};
use crate::kinds::Quality::{self, *};
use crate::kinds::Type::{self, *};
use crate::recipe::Recipe;
use linstock_core::scenario::Coat;

pub struct List {
    pub id: &'static str,
    pub name: &'static str,
    pub adjective: &'static str,
    /// The second is worn against an army in the first.
    pub coats: [Coat; 2],
    pub three_ranks: bool,
    pub troops: &'static [Entry],
}

/// A share of the points in hundredths, and the unit to spend it on.
pub struct Entry(pub u8, Quality, Type, u16, &'static [Code]);

impl List {
    pub fn recipe(&self, &Entry(_, quality, kind, size, codes): &Entry) -> Recipe {
        let (codes, three_ranks) = (codes.iter().copied().collect(), self.three_ranks && kind == Line);
        Recipe { quality, codes, three_ranks, ..Recipe::new(kind, size) }
    }
}

pub static LISTS: [List; 7] = [
    List {
        id: "swedes",
        name: "Swedes",
        adjective: "Swedish",
        coats: [Coat::Blue, Coat::Yellow],
        three_ranks: false,
        troops: &[
            Entry(44, Veteran, Assault, 500, &[Pikes]),
            Entry(8, Elite, Assault, 500, &[Guards, Pikes]),
            Entry(40, Veteran, ShockHorse, 4, &[]),
            Entry(4, Trained, LightHorse, 3, &[]),
            Entry(4, Trained, VeryLightGuns, 4, &[]),
        ],
    },
    List {
        id: "saxons",
        name: "Saxons",
        adjective: "Saxon",
        coats: [Coat::Red, Coat::White],
        three_ranks: false,
        troops: &[
            Entry(44, Trained, Line, 600, &[]),
            Entry(8, Veteran, Line, 600, &[Guards]),
            Entry(28, Trained, Horse, 5, &[]),
            Entry(8, Green, Horse, 4, &[Dragoons]),
            Entry(12, Trained, LightGuns, 4, &[]),
        ],
    },
    List {
        id: "russians",
        name: "Russians",
        adjective: "Russian",
        coats: [Coat::Green, Coat::Red],
        three_ranks: false,
        troops: &[
            Entry(44, Green, Line, 650, &[Pikes]),
            Entry(10, Veteran, Line, 600, &[Guards]),
            Entry(26, Green, Horse, 5, &[Dragoons]),
            Entry(5, Green, SkirmishHorse, 4, &[]),
            Entry(15, Trained, MediumGuns, 4, &[]),
        ],
    },
    List {
        id: "poles",
        name: "Poles",
        adjective: "Polish",
        coats: [Coat::Red, Coat::White],
        three_ranks: false,
        troops: &[
            Entry(20, Green, Line, 500, &[]),
            Entry(26, Veteran, ShockHorse, 4, &[Lances]),
            Entry(36, Trained, EasternHorse, 5, &[]),
            Entry(12, Green, LightHorse, 4, &[]),
            Entry(6, Green, VeryLightGuns, 4, &[]),
        ],
    },
    List {
        id: "ottomans",
        name: "Ottomans",
        adjective: "Ottoman",
        coats: [Coat::Green, Coat::Yellow],
        three_ranks: false,
        troops: &[
            Entry(24, Veteran, LightFoot, 600, &[]),
            Entry(12, Trained, CloseCombat, 500, &[]),
            Entry(8, Rabble, LevyFoot, 700, &[]),
            Entry(36, Trained, EasternHorse, 5, &[]),
            Entry(8, Trained, SkirmishHorse, 4, &[]),
            Entry(12, Green, HeavyGuns, 3, &[]),
        ],
    },
    List {
        id: "british",
        name: "British",
        adjective: "British",
        coats: [Coat::Red, Coat::Blue],
        three_ranks: true,
        troops: &[
            Entry(34, Veteran, Line, 550, &[Hfd]),
            Entry(22, Trained, Line, 550, &[Hfd]),
            Entry(22, Veteran, ShockHorse, 4, &[]),
            Entry(12, Trained, Horse, 4, &[Dragoons]),
            Entry(10, Trained, LightGuns, 4, &[]),
        ],
    },
    List {
        id: "french",
        name: "French",
        adjective: "French",
        coats: [Coat::White, Coat::Blue],
        three_ranks: false,
        troops: &[
            Entry(46, Trained, Line, 600, &[]),
            Entry(8, Elite, Line, 600, &[Guards]),
            Entry(26, Trained, Horse, 5, &[]),
            Entry(8, Trained, Horse, 4, &[Dragoons]),
            Entry(12, Trained, MediumGuns, 4, &[]),
        ],
    },
];

//! The seven kinds of battle, and the terms on which one is fought.

use crate::book::{Book, Occasion};
use linstock_core::{CommandId, Inches, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Engagement {
    Amphibious,
    SiegeRelief,
    Rearguard,
    Attack,
    SetPiece,
    Meeting,
    RiverCrossing,
}

impl Engagement {
    /// In the order of the roll for them, each as files spell it and by its name.
    pub const ALL: [(Engagement, &str, &str); 7] = [
        (Engagement::Amphibious, "amphibious", "amphibious assault"),
        (Engagement::SiegeRelief, "siege-relief", "siege relief"),
        (Engagement::Rearguard, "rearguard", "rearguard action"),
        (Engagement::Attack, "attack", "attack"),
        (Engagement::SetPiece, "set-piece", "set piece battle"),
        (Engagement::Meeting, "meeting", "meeting engagement"),
        (Engagement::RiverCrossing, "river-crossing", "river crossing"),
    ];

    pub fn words(self) -> &'static str {
        Engagement::ALL[self as usize].2
    }

    pub fn occasion(self, book: &Book) -> Occasion {
        let it = &book.pre_set_up;
        [it.amphibious, it.siege_relief, it.rearguard, it.attack, it.set_piece, it.meeting, it.river_crossing]
            [self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Terms {
    /// `None` for a battle with positions of its own, as from history.
    pub engagement: Option<Engagement>,
    pub attacker: Side,
    pub invader: Option<Side>,
    pub year: Option<u16>,
    /// The agreed points, or else the cost of the dearer army.
    pub points: f64,
    pub poor_weather: bool,
    /// The players place their troops.
    pub deploy: bool,
    /// How far the middle of the beach is from the left of the attacker's edge.
    pub beach: Option<Inches>,
    /// The garrison that may sally.
    pub garrison: Option<CommandId>,
}

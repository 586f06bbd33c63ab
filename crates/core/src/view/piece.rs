//! A piece on the table, and its card.

use super::{Choice, Tone};
use crate::measure::{Layout, Shape, Size};
use crate::scenario::Scenario;
use crate::{CommandId, Degrees, Point, Pose, RuleId, Side, UnitId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// All that is needed to draw a piece. A game's history keeps these, so that it can be shown again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Token {
    pub unit: UnitId,
    /// Printed on the stand. Commanders have none, and show their name.
    pub number: Option<u16>,
    pub name: String,
    pub side: Side,
    pub command: CommandId,
    pub pose: Pose,
    pub stand: Size,
    /// Each stand's centre, to the right of and ahead of the pose.
    pub stands: Vec<Point>,
    /// How far each stand is turned from the pose, if they do not all face ahead.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Degrees>>", optional)]
    pub turns: Vec<Degrees>,
    /// The ground that it takes up, centred on the pose, if that is not just the rectangle round its stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub outline: Option<Size>,
    pub symbol: Symbol,
    pub strength: u16,
    pub full_strength: u16,
    /// The seat is not told its strength, and `strength` is only its full one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub strength_unknown: bool,
    pub badges: Vec<Badge>,
    /// The enemy cannot see it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Symbol {
    Infantry,
    InfantryColumn,
    ProneInfantry,
    Skirmishers,
    /// One man.
    Marksman,
    Cavalry,
    CavalryColumn,
    CavalrySkirmishers,
    Guns,
    LimberedGuns,
    /// A crew away from its guns, and the guns that it left.
    Gunners,
    AbandonedGuns,
    Commander,
    Wagon,
}

/// A marker beside a stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Badge {
    /// A letter or two, so that colour is never the only sign.
    pub mark: String,
    pub label: String,
    pub tone: Tone,
    /// Where the rules give a chip or marker a colour of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub colour: Option<Colour>,
    pub rule: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Colour {
    Red,
    White,
    Blue,
    Green,
    Yellow,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct UnitCard {
    pub unit: UnitId,
    pub number: Option<u16>,
    pub name: String,
    pub side: Side,
    pub command: CommandId,
    pub presence: Presence,
    pub strength: u16,
    pub full_strength: u16,
    /// The seat is not told its strength, and `strength` is only its full one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub strength_unknown: bool,
    /// "fast infantry · in command".
    pub summary: String,
    pub facts: Vec<Fact>,
    pub tracks: Vec<Track>,
    /// What the seat could tell it to do in this phase.
    pub actions: Vec<Choice>,
    /// Whether the seat may drag it now.
    pub movable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    Present,
    Awaited,
    /// Somewhere on the field, but the seat does not know where.
    Hidden,
    Lost,
    /// It has marched off the table, as the scenario allows.
    Departed,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Fact {
    pub label: String,
    /// Empty for a trait that a unit has or lacks.
    pub value: String,
    pub rule: String,
}

/// A row of pips, `value` of `limit` filled: rounds left, wounds, hits carried.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Track {
    /// The heading that it is listed under.
    pub group: String,
    pub label: String,
    pub value: u16,
    pub limit: u16,
    pub colour: Option<Colour>,
    pub rule: String,
}

impl Token {
    /// At a strength of one for each stand, and with no badge.
    pub fn new(scenario: &Scenario, unit: UnitId, pose: Pose, shape: Shape, symbol: Symbol) -> Token {
        let (listed, square) = (scenario.unit(unit), matches!(shape.layout, Layout::Square(_)));
        Token {
            unit,
            number: listed.number,
            name: listed.name.clone(),
            side: listed.side,
            command: listed.command,
            pose,
            stand: shape.stand,
            stands: shape.places().map(|(centre, _)| centre).collect(),
            turns: shape.places().filter(|_| square).map(|(_, turn)| turn).collect(),
            outline: square.then(|| shape.outline()),
            symbol,
            strength: shape.stands,
            full_strength: shape.stands,
            strength_unknown: false,
            badges: Vec::new(),
            hidden: false,
        }
    }
}

impl Badge {
    pub fn new(mark: impl Into<String>, label: impl Into<String>, tone: Tone, rule: RuleId) -> Badge {
        Badge { mark: mark.into(), label: label.into(), tone, colour: None, rule: rule.as_str().to_owned() }
    }

    pub fn coloured(self, colour: Colour) -> Badge {
        Badge { colour: Some(colour), ..self }
    }
}

impl UnitCard {
    /// With nothing yet to say or to do.
    pub fn new(scenario: &Scenario, unit: UnitId, presence: Presence, strength: u16, full: u16) -> UnitCard {
        let listed = scenario.unit(unit);
        UnitCard {
            unit,
            number: listed.number,
            name: listed.name.clone(),
            side: listed.side,
            command: listed.command,
            presence,
            strength,
            full_strength: full,
            strength_unknown: false,
            summary: String::new(),
            facts: Vec::new(),
            tracks: Vec::new(),
            actions: Vec::new(),
            movable: false,
        }
    }
}

impl Fact {
    pub fn new(label: impl Into<String>, value: impl Into<String>, rule: RuleId) -> Fact {
        Fact { label: label.into(), value: value.into(), rule: rule.as_str().to_owned() }
    }
}

impl Presence {
    pub fn is_in_play(self) -> bool {
        matches!(self, Presence::Present | Presence::Hidden)
    }
}

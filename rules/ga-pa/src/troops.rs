//! A unit's values at one moment: all that a check, volley or combat needs to know of it.

use crate::book::{Book, Paces, rule};
use crate::kinds::{Arm, Code, Codes, Quality, Type};
use crate::recipe::{ByStep, Values};
use linstock_core::measure::{HAIR, Shape, Size};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::text::Who;
use linstock_core::{Inches, Refusal, RuleId, Side, refuse};
use serde::{Deserialize, Serialize};

pub const IMPASSABLE: Terrains = Terrains::of(&[Terrain::River]);
/// About the front of one of the stands that a battalion is drawn with.
const STAND: Paces = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// In good order, or skirmishing.
    Sound,
    Disordered,
    Fleeing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Formation {
    /// For guns, unlimbered.
    Line,
    Column,
    Skirmish,
    Limbered,
}

impl Formation {
    pub const ALL: [Formation; 4] =
        [Formation::Line, Formation::Column, Formation::Skirmish, Formation::Limbered];

    pub fn id(self) -> &'static str {
        ["line", "column", "skirmish", "limbered"][self as usize]
    }

    /// Column of march, or limbered.
    pub fn travels(self) -> bool {
        matches!(self, Formation::Column | Formation::Limbered)
    }

    /// The one that troops of this type fight in.
    pub fn usual(kind: Type) -> Formation {
        if kind.only_skirmishes() { Formation::Skirmish } else { Formation::Line }
    }

    pub fn suits(self, kind: Type) -> Result<(), Refusal> {
        let skirmishes = kind.only_skirmishes() || matches!(kind, Type::LightFoot | Type::LightHorse);
        let (suits, rule) = match self {
            Formation::Line => (!kind.only_skirmishes(), kind.rule()),
            Formation::Skirmish => (skirmishes, rule::move_formations),
            Formation::Column => (kind.arm() != Arm::Guns, rule::move_formations),
            Formation::Limbered => (kind.arm() == Arm::Guns, rule::move_formations),
        };
        if suits { Ok(()) } else { refuse!(rule, "There is no {} formation for {}", self.id(), kind.words()) }
    }
}

/// What a battle can change about a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub steps: u8,
    pub status: Status,
    /// A fleeing unit keeps the footprint that it ran in.
    pub formation: Formation,
    pub afoot: bool,
}

impl State {
    pub fn is_fleeing(self) -> bool {
        self.status == Status::Fleeing
    }

    pub fn is_disordered(self) -> bool {
        self.status == Status::Disordered
    }

    pub fn is_skirmishing(self) -> bool {
        self.status == Status::Sound && self.formation == Formation::Skirmish
    }

    pub fn is_ordered(self) -> bool {
        self.status == Status::Sound && self.formation != Formation::Skirmish
    }

    pub fn ordered(self) -> State {
        State { status: Status::Sound, ..self }
    }

    /// Skirmishers and fugitives have no order to lose.
    pub fn disordered(self) -> State {
        if self.is_ordered() { State { status: Status::Disordered, ..self } } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cover {
    None,
    Soft,
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Troops {
    pub who: Who,
    pub side: Side,
    /// Dragoons on foot are line infantry.
    pub kind: Type,
    pub quality: Quality,
    pub codes: Codes,
    pub values: Values,
    pub state: State,
    /// A commander has joined it.
    pub led: bool,
}

/// As it is written in an army list.
pub fn fp_words(fp: u8) -> String {
    if fp == 0 { "<1".to_owned() } else { fp.to_string() }
}

pub fn halved(cc: u8) -> u8 {
    (cc / 2).max(1)
}

impl Troops {
    /// The rule whose table gives such troops their values.
    pub fn table(&self) -> RuleId {
        match self.arm() {
            Arm::Foot => rule::data_foot,
            Arm::Guns => rule::data_guns,
            Arm::Horse if self.codes.has(Code::Lances) => rule::data_lancers,
            Arm::Horse if self.kind == Type::EasternHorse => rule::data_eastern,
            Arm::Horse => rule::data_horse,
        }
    }

    pub fn arm(&self) -> Arm {
        self.kind.arm()
    }

    pub fn with(&self, state: State) -> Troops {
        Troops { state, ..*self }
    }

    pub fn is_unlimbered(&self) -> bool {
        self.arm() == Arm::Guns && self.state.formation == Formation::Line
    }

    /// Whether friends pass through it, and it through them, without disorder.
    pub fn is_open(&self) -> bool {
        self.state.is_skirmishing() || self.arm() == Arm::Guns
    }

    fn now(&self, values: ByStep) -> u8 {
        values[usize::from(self.values.steps - self.state.steps.clamp(1, self.values.steps))]
    }

    /// Its FP as it stands, if it can fire. 0 is "less than 1".
    pub fn fp(&self, long: bool) -> Result<u8, Refusal> {
        let listed = match (self.values.long, self.values.fp) {
            (_, None) => return refuse!(rule::unit_values, "{} has nothing to fire with", self.who),
            (Some((fp, _)), _) if long => fp,
            (_, Some(fp)) => self.now(fp),
        };
        match self.state {
            state if state.is_fleeing() => refuse!(rule::fire_target, "{} is fleeing", self.who),
            State { formation: Formation::Column, .. } => {
                refuse!(rule::move_formations, "{} cannot fire from a column", self.who)
            }
            State { formation: Formation::Limbered, .. } => {
                refuse!(rule::move_formations, "{} cannot fire while limbered", self.who)
            }
            state if state.is_ordered() => Ok(listed),
            _ => Ok(listed / 2),
        }
    }

    /// Its CC as it stands, whoever the enemy.
    pub fn cc(&self) -> u8 {
        let loose = matches!(self.state.formation, Formation::Column | Formation::Skirmish);
        let broken_lances = self.codes.has(Code::Lances) && self.state.is_disordered();
        [loose, broken_lances]
            .into_iter()
            .filter(|&half| half)
            .fold(self.now(self.values.cc), |cc, _| halved(cc))
    }

    /// How far it can fire at all.
    pub fn reach(&self) -> Paces {
        self.values.long.map_or(self.values.range, |(_, range)| range)
    }

    /// Whether guns fire at long range.
    pub fn is_long(&self, book: &Book, range: Inches) -> bool {
        self.values.long.is_some() && range > book.inches(self.values.range) + HAIR
    }

    pub fn rate(&self, book: &Book) -> Paces {
        let (rates, formation) = (&book.move_rates, self.state.formation);
        match self.kind {
            kind if formation == Formation::Limbered => {
                let team = if kind == Type::HeavyGuns { rates.heavy_limbered } else { rates.limbered };
                team + if self.codes.has(Code::HorseGuns) { book.code_horse_guns.bonus } else { 0 }
            }
            Type::VeryLightGuns => rates.very_light_by_hand,
            Type::LightGuns => rates.light_by_hand,
            Type::MediumGuns | Type::HeavyGuns => 0,
            Type::LightHorse | Type::SkirmishHorse => rates.light_horse,
            kind if kind.arm() == Arm::Horse => rates.horse,
            kind if kind == Type::CloseCombat || formation == Formation::Skirmish => rates.fast_foot,
            _ => rates.foot,
        }
    }

    /// How many of its moves a march move comes to.
    pub fn marches(&self, book: &Book) -> f64 {
        let times =
            if self.state.formation.travels() { book.move_march.column } else { book.move_march.line };
        let mounted = if self.codes.has(Code::Mounted) { book.code_mounted.bonus } else { 0 };
        match self.is_unlimbered() {
            true => 1.0,
            false => times * (1.0 + f64::from(mounted) / f64::from(self.rate(book).max(1))),
        }
    }

    /// What such ground does for it.
    pub fn cover(&self, book: &Book, ground: Terrains) -> Cover {
        match ground {
            _ if self.arm() == Arm::Horse => Cover::None,
            _ if ground.meets(book.terrain_classes.hard) => Cover::Hard,
            _ if ground.meets(book.terrain_classes.soft) => Cover::Soft,
            _ => Cover::None,
        }
    }

    pub fn shape(&self, book: &Book) -> Shape {
        let Values { frontage, depth, .. } = self.values;
        let stands = match self.arm() {
            Arm::Foot => ((frontage + STAND / 2) / STAND).max(1),
            Arm::Horse => frontage / book.unit_frontage.squadron,
            Arm::Guns => 1,
        };
        let each = book.inches(frontage) / f64::from(stands);
        match self.state.formation {
            Formation::Column => {
                Shape::ranks(Size { width: book.inches(book.move_formations.column), depth: each }, stands, 1)
            }
            _ => Shape::ranks(Size { width: each, depth: book.inches(depth) }, stands, stands),
        }
    }
}

//! The kinds of troops, and a stand's values as a test, volley or melee needs them.

use crate::book::{Book, rule};
use crate::charts::Chart;
use crate::scale::Laws;
use linstock_core::measure::{Shape, Size};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Inches, RuleId, Side};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Nation {
    British,
    Loyalist,
    Hessian,
    Brunswick,
    German,
    American,
    French,
    Native,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    Guards,
    Grenadiers,
    Light,
    Picked,
    Regular,
    Raw,
    Riflemen,
    Militia,
    RawMilitia,
}

impl Grade {
    pub fn is_militia(self) -> bool {
        matches!(self, Grade::Militia | Grade::RawMilitia)
    }
}

/// What a commander led in history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Army,
    Wing,
    Division,
    Brigade,
    LightBrigade,
    CavalryBrigade,
    Regiment,
    Battalion,
    EliteBattalion,
    Cavalry,
    CavalryRegiment,
    Legion,
}

/// Unit, division, corps and army commanders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Rank {
    UC,
    DC,
    CC,
    AC,
}

impl Rank {
    pub const ALL: [Rank; 4] = [Rank::UC, Rank::DC, Rank::CC, Rank::AC];

    pub fn id(self) -> &'static str {
        ["UC", "DC", "CC", "AC"][self as usize]
    }

    pub fn words(self) -> &'static str {
        ["unit commander", "division commander", "corps commander", "army commander"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quality {
    Poor,
    Average,
    Good,
    Superior,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GunClass {
    VeryLight,
    Light,
    Galloper,
    Field,
    Heavy,
    Siege,
}

impl GunClass {
    pub fn words(self) -> &'static str {
        ["very light", "light", "galloper", "field", "heavy", "siege"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Piece {
    Gun,
    Howitzer,
    Mortar,
}

/// What a stand is now. Dismounting or splitting changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arm {
    Infantry,
    Skirmishers,
    Cavalry,
    LightHorse,
    MountedInfantry,
    Guns(GunClass, Piece),
    Commander,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Formation {
    /// For guns, unlimbered.
    Line,
    /// For guns, limbered.
    Column,
    /// In skirmish order.
    Sabot,
    /// Infantry skirmishers off their sabot.
    Bare,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Disorder {
    None,
    Yellow,
    Red,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Troops {
    pub side: Side,
    pub arm: Arm,
    pub formation: Formation,
    pub strength: u8,
    /// Dice follow the strength that a stand began with.
    pub began_with: u8,
    pub morale: i8,
    pub disorder: Disorder,
    pub routed: bool,
    pub stationary: bool,
    pub fast: bool,
    pub rifles: bool,
    pub elites: bool,
    /// It has elites only because it is British.
    pub bayonets: bool,
    pub shock: bool,
    pub medium: bool,
    pub dedicated_guns: bool,
    pub native: bool,
}

impl Troops {
    /// A plain stand in good order.
    pub fn new(side: Side, arm: Arm, strength: u8, morale: i8) -> Troops {
        Troops {
            side,
            arm,
            formation: if arm == Arm::Skirmishers { Formation::Sabot } else { Formation::Line },
            strength,
            began_with: strength,
            morale,
            disorder: Disorder::None,
            routed: false,
            stationary: false,
            fast: true,
            rifles: false,
            elites: false,
            bayonets: false,
            shock: false,
            medium: false,
            dedicated_guns: false,
            native: false,
        }
    }

    pub fn is_mounted(&self) -> bool {
        matches!(self.arm, Arm::Cavalry | Arm::LightHorse | Arm::MountedInfantry)
    }

    pub fn is_gun(&self) -> bool {
        matches!(self.arm, Arm::Guns(..))
    }

    pub fn is_unlimbered(&self) -> bool {
        self.is_gun() && self.formation == Formation::Line
    }

    /// In march column, or limbered.
    pub fn is_marching(&self) -> bool {
        self.formation == Formation::Column
    }

    /// Skirmishers, on foot or mounted.
    pub fn is_skirmishing(&self) -> bool {
        matches!(self.formation, Formation::Sabot | Formation::Bare)
    }

    pub fn is_linear(&self) -> bool {
        (self.arm == Arm::Infantry || self.is_mounted()) && !self.is_skirmishing()
    }

    pub fn is_formed(&self) -> bool {
        self.is_linear() && !self.routed
    }

    /// Whether two such stands disorder each other if one passes through the other.
    pub fn jostles(&self, laws: &Laws) -> bool {
        laws.scale.is_close() && (self.is_formed() || (self.is_gun() && self.is_marching() && !self.routed))
    }

    /// Mounted infantry charges as skirmish cavalry does.
    pub fn charges_as_skirmishers(&self) -> bool {
        self.is_skirmishing() || self.arm == Arm::MountedInfantry
    }

    pub fn is_disordered(&self) -> bool {
        self.disorder != Disorder::None
    }

    pub fn has_elites(&self) -> bool {
        self.elites || self.bayonets
    }

    /// It goes any way, and turns for nothing.
    pub fn is_loose(&self) -> bool {
        self.is_skirmishing() || self.arm == Arm::Commander || self.is_unlimbered()
    }

    /// Its full move, and the rule that gives it.
    pub fn allowance(&self, book: &Book) -> (Inches, RuleId) {
        match self.arm {
            Arm::Infantry | Arm::Skirmishers => {
                (if self.fast { book.inf_speed.fast } else { book.inf_speed.slow }, rule::inf_speed)
            }
            Arm::Cavalry | Arm::LightHorse | Arm::MountedInfantry => (book.cav_class.moves, rule::cav_class),
            Arm::Guns(class, _) if self.is_marching() => (book.art_move.limbered.of(class), rule::art_move),
            Arm::Guns(class, _) => (book.art_move.manhandled.of(class), rule::art_move),
            Arm::Commander => (book.cmd_radius.moves, rule::cmd_radius),
        }
    }

    pub fn chart<'a>(&self, book: &'a Book) -> (&'a Chart, RuleId) {
        match self.arm {
            Arm::Infantry if self.fast => (&book.terrain_infantry.fast, rule::terrain_infantry),
            Arm::Infantry => (&book.terrain_infantry.slow, rule::terrain_infantry),
            Arm::Skirmishers | Arm::Commander => (&book.terrain_infantry.skirmishers, rule::terrain_infantry),
            Arm::Guns(..) => (&book.terrain_artillery.chart, rule::terrain_artillery),
            _ => (&book.terrain_cavalry.chart, rule::terrain_cavalry),
        }
    }

    /// Ground that it can never be in.
    pub fn barred(&self, laws: &Laws) -> Terrains {
        let barred = self.chart(&laws.book).0.barred;
        let keeps_to_streets = laws.scale.is_close() && (self.is_mounted() || self.is_gun());
        if keeps_to_streets { barred.with(Terrain::Town) } else { barred }
    }

    /// The share of its move that a gun takes to limber or unlimber, and the rule that says so.
    pub fn limbering(&self, book: &Book) -> (f64, RuleId) {
        match self.arm {
            Arm::Guns(GunClass::Galloper, _) => (book.move_limber.horse, rule::art_galloper),
            _ => (book.move_limber.foot, rule::move_limber),
        }
    }

    pub fn shape(&self, book: &Book) -> Shape {
        let (bases, sizes) = (&book.stand_bases, &book.stand_sizes);
        let size = match (self.arm, self.formation) {
            (Arm::Commander, _) => book.move_loose.commander,
            (Arm::Guns(..), _) => return Shape::single(sizes.artillery),
            (Arm::Skirmishers, Formation::Bare) => sizes.skirmishers,
            (Arm::Skirmishers, _) => bases.foot_sabot,
            (Arm::Infantry, _) => sizes.infantry,
            (_, Formation::Sabot) => bases.horse_sabot,
            (Arm::MountedInfantry, _) => bases.mounted_infantry,
            _ => bases.cavalry,
        };
        Shape::single(if self.is_marching() { Size { width: size.depth, depth: size.width } } else { size })
    }
}

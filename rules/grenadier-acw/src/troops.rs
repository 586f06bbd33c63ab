//! A piece's values at one moment: all that a volley, a test or a melee needs to know of it.

use crate::book::{Book, Range, rule};
use crate::guns::Battery;
use linstock_core::measure::{Layout, Shape, Size};
use linstock_core::text::Who;
use linstock_core::{Inches, Refusal, RuleId, Side, refuse};
use serde::{Deserialize, Serialize};

/// No unit has more figures, even from history.
pub const MOST_FIGURES: u8 = 60;
const MILLIMETRE: Inches = 1.0 / 25.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arm {
    Infantry,
    Sharpshooters,
    Cavalry,
    FootBattery,
    HorseBattery,
    Sniper,
    Wagon,
    #[serde(skip)]
    Brigadier,
    #[serde(skip)]
    General,
}

impl Arm {
    pub fn is_guns(self) -> bool {
        matches!(self, Arm::FootBattery | Arm::HorseBattery)
    }

    pub fn is_general(self) -> bool {
        matches!(self, Arm::Brigadier | Arm::General)
    }

    /// Whether it takes up ground, and counts in its brigade and for victory.
    pub fn is_unit(self) -> bool {
        !self.is_general() && !matches!(self, Arm::Sniper | Arm::Wagon)
    }

    pub fn words(self) -> &'static str {
        [
            "infantry",
            "sharpshooters",
            "cavalry",
            "foot battery",
            "horse battery",
            "sniper",
            "ammunition wagon",
            "brigadier",
            "general",
        ][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    Veteran,
    Regular,
    Trained,
    Raw,
}

impl Grade {
    pub fn words(self) -> &'static str {
        ["Veteran", "Regular", "Trained", "Raw"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quality {
    Excellent,
    Average,
    Poor,
}

impl Quality {
    pub fn words(self) -> &'static str {
        ["Excellent", "Average", "Poor"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arms {
    RifledMuskets,
    Smoothbores,
    Breechloaders,
    RepeatingRifles,
    Carbines,
    BreechloadingCarbines,
    RepeatingCarbines,
    Pistols,
    Shotguns,
}

impl Arms {
    pub const IDS: [&str; 9] = [
        "rifled-muskets",
        "smoothbores",
        "breechloaders",
        "repeating-rifles",
        "carbines",
        "breechloading-carbines",
        "repeating-carbines",
        "pistols",
        "shotguns",
    ];

    pub fn words(self) -> String {
        Arms::IDS[self as usize].replace('-', " ")
    }

    pub fn range(self, book: &Book) -> (Range, RuleId) {
        match self {
            Arms::Pistols | Arms::Shotguns => (book.fire_pistol.pistol, rule::fire_pistol),
            Arms::Smoothbores => (book.fire_ranges.smoothbore, rule::fire_ranges),
            _ if self.is_carbine() => (book.fire_ranges.carbine, rule::fire_ranges),
            _ => (book.fire_ranges.rifle, rule::fire_ranges),
        }
    }

    pub fn is_carbine(self) -> bool {
        matches!(self, Arms::Carbines | Arms::BreechloadingCarbines | Arms::RepeatingCarbines)
    }

    pub fn repeats(self) -> bool {
        matches!(self, Arms::RepeatingRifles | Arms::RepeatingCarbines)
    }

    /// Breechloaders and shotguns.
    pub fn is_quick(self) -> bool {
        self.repeats() || matches!(self, Arms::Breechloaders | Arms::BreechloadingCarbines | Arms::Shotguns)
    }

    pub fn fires_prone(self) -> bool {
        !matches!(self, Arms::RifledMuskets | Arms::Smoothbores)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mounts {
    Good,
    Average,
    Poor,
}

/// Guns in line are unlimbered, and in column limbered. Cavalry who skirmish are dismounted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Formation {
    Line,
    /// With up to so many bases in a second rank.
    ClosedUp(u8),
    Column,
    Skirmish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flight {
    Retreat,
    Rout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Troops {
    pub who: Who,
    pub side: Side,
    pub arm: Arm,
    pub grade: Grade,
    pub arms: Arms,
    pub revolvers: bool,
    pub lances: bool,
    pub mounts: Mounts,
    /// Figures to a base.
    pub base: u8,
    pub battery: Battery,
    pub figures: u8,
    /// The strength that its losses are counted from.
    pub began: u8,
    pub dps: u8,
    pub formation: Formation,
    pub prone: bool,
    pub low: bool,
    pub flight: Option<Flight>,
    /// A general is attached.
    pub led: bool,
}

impl Troops {
    /// Fresh Regulars, with the usual weapons and formation of their arm.
    pub fn new(who: Who, side: Side, arm: Arm, figures: u8) -> Troops {
        Troops {
            who,
            side,
            arm,
            grade: Grade::Regular,
            arms: if arm == Arm::Cavalry { Arms::Carbines } else { Arms::RifledMuskets },
            revolvers: false,
            lances: false,
            mounts: Mounts::Average,
            base: if arm == Arm::Infantry { 4 } else { 2 },
            battery: Battery::NONE,
            figures,
            began: figures,
            dps: 0,
            formation: match arm {
                Arm::Sharpshooters | Arm::Sniper => Formation::Skirmish,
                Arm::Wagon => Formation::Column,
                _ => Formation::Line,
            },
            prone: false,
            low: false,
            flight: None,
            led: false,
        }
    }

    /// Checks that troops of its arm can be in its formation.
    pub fn may_be(&self) -> Result<(), Refusal> {
        let (rule, why) = match (self.arm, self.formation) {
            (Arm::Infantry | Arm::Cavalry, Formation::ClosedUp(0)) => {
                (rule::form_close_up, "{} has no bases to draw back")
            }
            (Arm::Infantry, Formation::Line | Formation::ClosedUp(_)) => return Ok(()),
            _ if self.prone && !self.is_unlimbered() => {
                (rule::form_prone, "{} cannot be prone: that is for foot in line, and gunners")
            }
            (Arm::Infantry | Arm::Cavalry, _) | (Arm::Sharpshooters | Arm::Sniper, Formation::Skirmish) => {
                return Ok(());
            }
            (Arm::Sharpshooters | Arm::Sniper, _) => (rule::unit_sharpshooters, "{} can only skirmish"),
            (Arm::FootBattery | Arm::HorseBattery, Formation::Line | Formation::Column) => return Ok(()),
            (Arm::Wagon, Formation::Column) | (Arm::Brigadier | Arm::General, Formation::Line) => {
                return Ok(());
            }
            _ => (rule::form_order, "{} has no such formation"),
        };
        refuse!(rule, why, self.who)
    }

    pub fn is_skirmishing(&self) -> bool {
        self.formation == Formation::Skirmish
    }

    pub fn is_mounted(&self) -> bool {
        self.arm == Arm::Cavalry && !self.is_skirmishing()
    }

    pub fn is_dismounted(&self) -> bool {
        self.arm == Arm::Cavalry && self.is_skirmishing()
    }

    pub fn is_order_foot(&self) -> bool {
        self.arm == Arm::Infantry && !self.is_skirmishing()
    }

    /// Order foot or mounted cavalry: those who can charge.
    pub fn is_formed(&self) -> bool {
        self.is_order_foot() || self.is_mounted()
    }

    pub fn is_foot(&self) -> bool {
        self.arm == Arm::Infantry || self.is_skirmishing()
    }

    pub fn is_unlimbered(&self) -> bool {
        self.arm.is_guns() && self.formation == Formation::Line
    }

    pub fn is_limbered(&self) -> bool {
        self.arm.is_guns() && !self.is_unlimbered()
    }

    /// At the limit of DPs.
    pub fn is_spent(&self, book: &Book) -> bool {
        self.dps >= book.dp_hits.most
    }

    /// Too few are left to go on.
    pub fn is_remnant(&self, book: &Book) -> bool {
        u16::from(self.figures) * u16::from(book.morale_flight.remnant.get()) < self.began.into()
    }

    pub fn bases(&self) -> u8 {
        self.figures.div_ceil(self.base).max(1)
    }

    /// The bases in a second rank. It is never the longer.
    pub fn second_rank(&self) -> u8 {
        if let Formation::ClosedUp(bases) = self.formation { bases.min(self.bases() / 2) } else { 0 }
    }

    pub fn is_dense(&self) -> bool {
        2 * self.second_rank() == self.bases()
    }

    /// The figures that hold horses, or stand on the rally base.
    pub fn held_back(&self, book: &Book) -> u8 {
        match (self.arm, self.formation) {
            (Arm::Cavalry, Formation::Skirmish) => self.figures / book.unit_dismounted.holders,
            (Arm::Infantry, Formation::Skirmish) => self.base.min(self.figures),
            _ => 0,
        }
    }

    pub fn disrupt(&mut self, book: &Book, dps: u8) {
        self.dps = self.dps.saturating_add(dps).min(book.dp_hits.most);
    }

    /// Takes hits from fire as DPs while it can, and gives the figures that the rest remove.
    pub fn absorb(&mut self, book: &Book, hits: u8) -> u8 {
        let before = self.dps;
        self.disrupt(book, hits);
        hits - self.dps.saturating_sub(before)
    }

    /// The same, with figures that are killed outright. It cannot lose more than it has.
    pub fn wound(&mut self, book: &Book, hits: u8, kills: u8) -> u8 {
        self.absorb(book, hits).saturating_add(kills).min(self.figures)
    }

    /// Less the guns that have no crew.
    pub fn manned(self, book: &Book) -> Troops {
        Troops { battery: self.battery.manned_by(book, self.figures), ..self }
    }

    /// Less a burst gun, and its crew.
    pub fn burst(self, book: &Book) -> Troops {
        let battery = self.battery.without(|gun| gun.may_burst(book));
        Troops { battery, figures: self.figures.min(battery.crew(book)), ..self }
    }

    /// The DPs that it sheds in a turn of rest.
    pub fn sheds(&self, book: &Book, hit: bool) -> u8 {
        let rates = &book.dp_rates;
        let own = if self.grade == Grade::Trained && hit { 0 } else { rates.sheds.of(self.grade) };
        own.saturating_add(if self.led { rates.general } else { 0 }).min(self.dps)
    }

    pub fn stance(&self) -> &'static str {
        match self.formation {
            _ if self.is_unlimbered() => "unlimbered",
            _ if self.is_limbered() => "limbered",
            _ if self.is_dismounted() => "dismounted",
            Formation::Line => "in line",
            Formation::ClosedUp(_) => "closed up",
            Formation::Column => "in column",
            Formation::Skirmish => "skirmishing",
        }
    }

    /// Horse-holders and a rally base stand as a second rank, behind the centre.
    pub fn shape(&self, book: &Book) -> Shape {
        let (sizes, bases, column) = (&book.base_sizes, self.bases(), self.formation == Formation::Column);
        let abreast = |most: u8, each: u8| if column { most / each } else { bases - self.second_rank() };
        let (size, figures, stands, files) = match self.arm {
            Arm::Infantry => {
                let wide = self.base.div_ceil(2);
                let files = if self.is_skirmishing() {
                    bases - 1
                } else {
                    abreast(book.form_column.foot.get(), wide)
                };
                (sizes.foot, wide, bases, files)
            }
            Arm::Cavalry if self.is_mounted() => {
                (sizes.horse, self.base, bases, abreast(book.form_column.horse.get(), self.base))
            }
            Arm::Cavalry | Arm::Sharpshooters => {
                let holders = self.held_back(book);
                let (front, rear) = ((self.figures - holders).div_ceil(2).max(1), holders.div_ceil(2));
                (sizes.skirmisher, 2, front + rear, front)
            }
            Arm::FootBattery | Arm::HorseBattery => {
                let models = self.battery.serving.count_ones().max(1) as u8;
                (sizes.gun, 1, models, if column { 1 } else { models })
            }
            Arm::Sniper => (sizes.sniper, 1, 1, 1),
            Arm::Wagon => (sizes.wagon, 1, 1, 1),
            Arm::Brigadier => (sizes.brigadier, 1, 1, 1),
            Arm::General => (sizes.general, 1, 1, 1),
        };
        let stand =
            Size { width: size.width * f64::from(figures) * MILLIMETRE, depth: size.depth * MILLIMETRE };
        let gap = if self.arm == Arm::Infantry && self.is_skirmishing() {
            book.form_skirmish.gap * MILLIMETRE
        } else {
            0.0
        };
        Shape {
            stand,
            stands: stands.into(),
            layout: Layout::Ranks { files: files.clamp(1, stands).into(), gap },
        }
    }
}

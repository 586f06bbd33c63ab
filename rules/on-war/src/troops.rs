//! A unit's values at one moment: all that a test, volley or melee needs to know of it.

use crate::book::{Book, Weapon, rule};
use crate::formation::Formation;
use linstock_core::measure::Size;
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::text::Who;
use linstock_core::{Inches, Refusal, RuleId, Side, refuse};
use serde::Deserialize;

/// Ground that nobody can enter.
pub const IMPASSABLE: Terrains = Terrains::of(&[Terrain::River, Terrain::Building]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skill {
    Conscript,
    Trained,
    Veteran,
}

impl Skill {
    pub fn words(self) -> &'static str {
        ["Conscript", "Trained", "Veteran"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Motivation {
    Reluctant,
    Confident,
    Fearless,
}

impl Motivation {
    pub fn words(self) -> &'static str {
        ["Reluctant", "Confident", "Fearless"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foot {
    Light,
    Line,
    Heavy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Horse {
    Light,
    Medium,
    Heavy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gun {
    Light,
    Horse,
    Heavy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rank {
    Adjutant,
    Brigadier,
    Divisional,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Infantry(Foot),
    Cavalry(Horse),
    Guns(Gun),
    Commander(Rank),
}

impl Class {
    /// The classes of troops, as files spell them.
    pub const NAMED: [(&str, Class); 9] = [
        ("line-infantry", Class::Infantry(Foot::Line)),
        ("light-infantry", Class::Infantry(Foot::Light)),
        ("heavy-infantry", Class::Infantry(Foot::Heavy)),
        ("light-cavalry", Class::Cavalry(Horse::Light)),
        ("medium-cavalry", Class::Cavalry(Horse::Medium)),
        ("heavy-cavalry", Class::Cavalry(Horse::Heavy)),
        ("light-guns", Class::Guns(Gun::Light)),
        ("horse-guns", Class::Guns(Gun::Horse)),
        ("heavy-guns", Class::Guns(Gun::Heavy)),
    ];

    pub fn named(id: &str) -> Option<Class> {
        Class::NAMED.into_iter().find(|named| named.0 == id).map(|named| named.1)
    }

    pub fn words(self) -> &'static str {
        match self {
            Class::Infantry(foot) => ["Light infantry", "Line infantry", "Heavy infantry"][foot as usize],
            Class::Cavalry(horse) => ["Light cavalry", "Medium cavalry", "Heavy cavalry"][horse as usize],
            Class::Guns(gun) => ["Light guns", "Horse guns", "Heavy guns"][gun as usize],
            Class::Commander(rank) => ["Adjutant", "Brigadier General", "Divisional General"][rank as usize],
        }
    }

    pub fn is_infantry(self) -> bool {
        matches!(self, Class::Infantry(_))
    }

    pub fn is_cavalry(self) -> bool {
        matches!(self, Class::Cavalry(_))
    }

    pub fn is_guns(self) -> bool {
        matches!(self, Class::Guns(_))
    }

    pub fn is_commander(self) -> bool {
        matches!(self, Class::Commander(_))
    }

    /// Light infantry or light cavalry.
    pub fn is_light(self) -> bool {
        matches!(self, Class::Infantry(Foot::Light) | Class::Cavalry(Horse::Light))
    }

    pub fn stand(self, book: &Book) -> Size {
        match self {
            Class::Infantry(_) | Class::Commander(Rank::Adjutant) => book.base_sizes.medium,
            _ => book.base_sizes.large,
        }
    }

    /// Its full move, and the rule that gives it.
    pub fn rate(self, book: &Book) -> (Inches, RuleId) {
        match self {
            Class::Infantry(_) => (book.move_rates.infantry, rule::move_rates),
            Class::Cavalry(_) => (book.move_rates.cavalry, rule::move_rates),
            Class::Guns(gun) => (book.move_rates.guns.of(gun), rule::move_rates),
            Class::Commander(_) => (book.command_stands.moves, rule::command_stands),
        }
    }

    /// Ground that it enters only by road.
    pub fn closed(self, book: &Book) -> Terrains {
        if self.is_cavalry() || self.is_guns() { book.terrain_going.closed } else { Terrains::NONE }
    }
}

/// What foot and horse shoot with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arms {
    None,
    Muskets,
    Rifles,
}

impl Arms {
    pub fn usual(class: Class) -> Arms {
        let armed = class.is_infantry() || class == Class::Cavalry(Horse::Medium);
        if armed { Arms::Muskets } else { Arms::None }
    }

    pub fn suit(self, class: Class) -> Result<(), Refusal> {
        match self {
            Arms::Rifles if class != Class::Infantry(Foot::Light) => {
                refuse!(rule::fire_weapons, "Only Light infantry have rifles")
            }
            Arms::Muskets if Arms::usual(class) == Arms::None => {
                refuse!(rule::troop_cavalry, "Only infantry and Medium cavalry have muskets")
            }
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Troops {
    pub who: Who,
    pub side: Side,
    pub class: Class,
    pub arms: Arms,
    pub skill: Skill,
    pub motivation: Motivation,
    pub formation: Formation,
    pub stands: u8,
    pub pinned: bool,
    pub routing: bool,
    /// It moved at the double in its latest turn.
    pub doubled: bool,
    /// The army's commander has joined its battalion.
    pub inspired: bool,
}

impl Troops {
    /// Confident and Trained, in one rank, with the usual arms.
    pub fn new(who: Who, side: Side, class: Class, stands: u8) -> Troops {
        Troops {
            who,
            side,
            class,
            arms: Arms::usual(class),
            skill: Skill::Trained,
            motivation: Motivation::Confident,
            formation: Formation::Line { files: stands },
            stands,
            pinned: false,
            routing: false,
            doubled: false,
            inspired: false,
        }
    }

    pub fn is_skirmishing(&self) -> bool {
        self.class.is_infantry() && self.formation.is_loose()
    }

    /// Whether it can pass through friends, and they through it.
    pub fn is_open(&self) -> bool {
        self.formation.is_loose() || self.class.is_guns() || self.class.is_commander()
    }

    /// What it can shoot with, as it is formed.
    pub fn armed(&self, book: &Book) -> Result<Weapon, Refusal> {
        let weapons = &book.fire_weapons;
        match (self.class, self.arms) {
            (Class::Guns(gun), _) => Ok(weapons.guns.of(gun)),
            (_, Arms::None) => refuse!(rule::fire_weapons, "{} has nothing to shoot with", self.who),
            _ if self.formation == Formation::Wedge => {
                refuse!(rule::fire_weapons, "{} cannot shoot from a wedge", self.who)
            }
            (Class::Cavalry(_), _) => Ok(weapons.carbine),
            (_, Arms::Rifles) => Ok(weapons.rifle),
            (_, Arms::Muskets) => Ok(weapons.musket),
        }
    }

    /// How many stands of a column can shoot, and the rule that says so.
    pub fn head(&self, book: &Book) -> Option<(u8, RuleId)> {
        let option = &book.opt_two_companies;
        let head = match option.on {
            true => (option.stands, rule::opt_two_companies),
            false => (book.column_fire.stands, rule::column_fire),
        };
        (self.formation == Formation::Column).then_some(head)
    }

    /// The stands that its formation lets shoot.
    pub fn muskets(&self, book: &Book) -> u8 {
        self.head(book).map_or(self.stands, |(head, _)| head.min(self.stands))
    }

    pub fn canister(&self, book: &Book) -> Option<Weapon> {
        if let Class::Guns(gun) = self.class { Some(book.fire_weapons.canister.of(gun)) } else { None }
    }

    /// Whether troops of this kind, in this state, ever assault.
    pub fn may_assault(&self) -> Result<(), Refusal> {
        let why = match self {
            _ if self.class.is_commander() => {
                return refuse!(rule::command_stands, "Commanders do not fight");
            }
            _ if self.class.is_guns() => "{} cannot assault: guns never do",
            _ if self.routing => "{} cannot assault while it is routing",
            _ if self.pinned => "{} cannot assault while it is pinned",
            _ if self.formation == Formation::Square => "{} cannot assault from a square",
            _ => return Ok(()),
        };
        refuse!(rule::assault_sequence, why, self.who)
    }

    /// Whether it could try to form square when these troops charge it.
    pub fn may_square(&self, book: &Book, against: &Troops) -> bool {
        against.class.is_cavalry()
            && self.class.is_infantry()
            && self.formation != Formation::Square
            && self.stands >= book.form_shapes.least
            && !self.routing
    }
}

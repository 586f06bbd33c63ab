//! Guns, their ammunition, and the models that a battery has left.

use crate::book::{Band, Book, Pattern, rule};
use linstock_core::{Inches, Refusal, refuse};
use serde::Deserialize;

/// No battery has more models, even from history.
pub const MOST_MODELS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gun {
    MountainHowitzer,
    #[serde(rename = "12-pdr-howitzer")]
    Howitzer12,
    #[serde(rename = "6-pdr")]
    SixPounder,
    Napoleon,
    #[serde(rename = "14-pdr-james")]
    James14,
    #[serde(rename = "24-pdr-howitzer")]
    Howitzer24,
    #[serde(rename = "10-pdr-parrott")]
    Parrott10,
    Ordnance,
    Whitworth,
    #[serde(rename = "20-pdr-parrott")]
    Parrott20,
    SiegeRifle,
    #[serde(rename = "30-pdr-parrott")]
    Parrott30,
    #[serde(rename = "48-pdr-james")]
    James48,
    Gatling,
}

impl Gun {
    /// As files spell each, and as a sentence names it.
    pub const NAMES: [(&str, &str); 14] = [
        ("mountain-howitzer", "mountain howitzer"),
        ("12-pdr-howitzer", "12-pdr howitzer"),
        ("6-pdr", "6-pdr"),
        ("napoleon", "Napoleon"),
        ("14-pdr-james", "14-pdr James"),
        ("24-pdr-howitzer", "24-pdr howitzer"),
        ("10-pdr-parrott", "10-pdr Parrott"),
        ("ordnance", "3-inch Ordnance rifle"),
        ("whitworth", "Whitworth"),
        ("20-pdr-parrott", "20-pdr Parrott"),
        ("siege-rifle", "4½-inch siege rifle"),
        ("30-pdr-parrott", "30-pdr Parrott"),
        ("48-pdr-james", "48-pdr James"),
        ("gatling", "Gatling"),
    ];

    pub fn words(self) -> &'static str {
        Gun::NAMES[self as usize].1
    }

    pub fn pattern(self, book: &Book) -> &Pattern {
        &book.gun_types.guns[&self]
    }

    pub fn ranges(self, book: &Book) -> Band {
        let bands = &book.gun_bands;
        [bands.one, bands.two, bands.three, bands.four][usize::from(self.pattern(book).band) - 1]
    }

    pub fn crew(self, book: &Book) -> u8 {
        if self == Gun::Gatling { book.fire_gatling.crew } else { book.gun_fire.crew }.get()
    }

    pub fn may_burst(self, book: &Book) -> bool {
        self.pattern(book).rifled && self.pattern(book).class != Class::Field
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    Field,
    HeavyField,
    Siege,
}

impl Class {
    pub fn words(self) -> &'static str {
        ["Field", "Heavy Field", "Siege"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ammo {
    Canister,
    Shell,
    Shot,
    /// A Gatling's.
    Bullets,
}

impl Ammo {
    pub const ALL: [Ammo; 4] = [Ammo::Canister, Ammo::Shell, Ammo::Shot, Ammo::Bullets];

    pub fn word(self) -> &'static str {
        ["canister", "shell", "shot", "bullets"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Battery {
    listed: [Gun; MOST_MODELS],
    /// A bit for each of those that is still in action.
    pub serving: u8,
    /// The kinds that the order of battle denies it.
    lacks: [bool; 4],
}

impl Battery {
    pub const NONE: Battery = Battery { listed: [Gun::Napoleon; MOST_MODELS], serving: 0, lacks: [false; 4] };

    pub fn checked(guns: &[Gun], stock: Option<&[Ammo]>) -> Result<Battery, Refusal> {
        if !(1..=MOST_MODELS).contains(&guns.len()) {
            return refuse!(rule::unit_battery, "A battery has from 1 to {} models", MOST_MODELS as i32);
        }
        if guns.contains(&Gun::Gatling) && guns.iter().any(|&gun| gun != Gun::Gatling) {
            return refuse!(rule::fire_gatling, "Gatlings do not share a battery with other guns");
        }
        let mut listed = Battery::NONE.listed;
        listed[..guns.len()].copy_from_slice(guns);
        let lacks = Ammo::ALL.map(|ammo| stock.is_some_and(|stock| !stock.contains(&ammo)));
        Ok(Battery { listed, serving: (1 << guns.len()) - 1, lacks })
    }

    pub fn guns(self) -> impl Iterator<Item = Gun> + Clone {
        (0..MOST_MODELS).filter(move |nth| self.serving >> nth & 1 == 1).map(move |nth| self.listed[nth])
    }

    pub fn crew(self, book: &Book) -> u8 {
        self.guns().map(|gun| gun.crew(book)).sum()
    }

    /// That of its heaviest gun.
    pub fn class(self, book: &Book) -> Class {
        self.guns().map(|gun| gun.pattern(book).class).max().unwrap_or(Class::Field)
    }

    pub fn carries(self, book: &Book, gun: Gun, ammo: Ammo) -> bool {
        !self.lacks[ammo as usize] && gun.pattern(book).ammunition.contains(&ammo)
    }

    /// How far one of its guns throws this kind, if it has any.
    pub fn throws(self, book: &Book, gun: Gun, ammo: Ammo) -> Option<Inches> {
        let ranges = self.carries(book, gun, ammo).then(|| gun.ranges(book))?;
        Some(if ammo == Ammo::Canister { ranges.canister } else { ranges.long })
    }

    pub fn reach(self, book: &Book) -> Inches {
        let each = |gun| Ammo::ALL.into_iter().filter_map(move |ammo| self.throws(book, gun, ammo));
        self.guns().flat_map(each).fold(0.0, f64::max)
    }

    /// Less the last listed of the models that `which` picks.
    pub fn without(self, which: impl Fn(Gun) -> bool) -> Battery {
        let last = (0..MOST_MODELS).rfind(|&nth| self.serving >> nth & 1 == 1 && which(self.listed[nth]));
        Battery { serving: self.serving & !last.map_or(0, |nth| 1 << nth), ..self }
    }

    /// The models that so many gunners keep in action.
    pub fn manned_by(mut self, book: &Book, figures: u8) -> Battery {
        while self.serving != 0 && self.without(|_| true).crew(book) >= figures {
            self = self.without(|_| true);
        }
        self
    }
}

//! The words that class a unit: its type, its quality and its codes.

use crate::book::{Battery, Book, rule};
use linstock_core::RuleId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arm {
    Foot,
    Horse,
    Guns,
}

impl Arm {
    /// What the size of its units is counted in, which is also the key for that in a file or a form.
    pub fn heads(self) -> &'static str {
        ["men", "squadrons", "guns"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Line,
    Assault,
    CloseCombat,
    SkirmishFoot,
    LightFoot,
    LevyFoot,
    Horse,
    ShockHorse,
    EasternHorse,
    LightHorse,
    SkirmishHorse,
    LevyHorse,
    VeryLightGuns,
    LightGuns,
    MediumGuns,
    HeavyGuns,
}

impl Type {
    /// Each as files spell it, with the book's letters for it and its rule.
    pub const ALL: [(Type, &str, &str, RuleId); 16] = [
        (Type::Line, "line-infantry", "LI", rule::type_li),
        (Type::Assault, "assault-infantry", "AI", rule::type_ai),
        (Type::CloseCombat, "close-combat-infantry", "CI", rule::type_ci),
        (Type::SkirmishFoot, "skirmish-infantry", "SI", rule::type_si),
        (Type::LightFoot, "light-infantry", "LTI", rule::type_lti),
        (Type::LevyFoot, "levy-infantry", "Levy", rule::type_levy),
        (Type::Horse, "horse", "Horse", rule::type_horse),
        (Type::ShockHorse, "shock-horse", "SH", rule::type_sh),
        (Type::EasternHorse, "eastern-horse", "EH", rule::type_eh),
        (Type::LightHorse, "light-cavalry", "LC", rule::type_lc),
        (Type::SkirmishHorse, "skirmish-cavalry", "SC", rule::type_sc),
        (Type::LevyHorse, "levy-cavalry", "Levy", rule::type_levy),
        (Type::VeryLightGuns, "very-light-guns", "VLA", rule::type_guns),
        (Type::LightGuns, "light-guns", "LA", rule::type_guns),
        (Type::MediumGuns, "medium-guns", "MA", rule::type_guns),
        (Type::HeavyGuns, "heavy-guns", "HA", rule::type_guns),
    ];

    pub fn named(id: &str) -> Option<Type> {
        Type::ALL.into_iter().find(|it| it.1 == id).map(|it| it.0)
    }

    pub fn of_gun(book: &Book, pounds: f64) -> Type {
        let weights = [book.type_guns.light, book.type_guns.medium, book.type_guns.heavy];
        let class = weights.into_iter().filter(|&least| pounds >= least.into()).count();
        Type::ALL[Type::VeryLightGuns as usize + class].0
    }

    pub fn id(self) -> &'static str {
        Type::ALL[self as usize].1
    }

    pub fn words(self) -> String {
        self.id().replace('-', " ")
    }

    pub fn letters(self) -> &'static str {
        Type::ALL[self as usize].2
    }

    pub fn rule(self) -> RuleId {
        Type::ALL[self as usize].3
    }

    pub fn arm(self) -> Arm {
        match self as usize {
            nth if nth < Type::Horse as usize => Arm::Foot,
            nth if nth < Type::VeryLightGuns as usize => Arm::Horse,
            _ => Arm::Guns,
        }
    }

    /// AI, CI and SH.
    pub fn is_shock(self) -> bool {
        matches!(self, Type::Assault | Type::CloseCombat | Type::ShockHorse)
    }

    pub fn is_levy(self) -> bool {
        matches!(self, Type::LevyFoot | Type::LevyHorse)
    }

    /// SI and SC, who never form line.
    pub fn only_skirmishes(self) -> bool {
        matches!(self, Type::SkirmishFoot | Type::SkirmishHorse)
    }

    pub fn battery(self, book: &Book) -> Option<Battery> {
        let guns = &book.data_guns;
        let nth = (self as usize).checked_sub(Type::VeryLightGuns as usize)?;
        Some([guns.very_light, guns.light, guns.medium, guns.heavy][nth])
    }
}

/// Troop quality. As a number it is the row of the quality check, and so is a commander's rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quality {
    Rabble,
    Green,
    Trained,
    Veteran,
    Elite,
    Fanatic,
}

impl Quality {
    pub const ALL: [Quality; 6] = [
        Quality::Rabble,
        Quality::Green,
        Quality::Trained,
        Quality::Veteran,
        Quality::Elite,
        Quality::Fanatic,
    ];

    pub fn id(self) -> &'static str {
        ["rabble", "green", "trained", "veteran", "elite", "fanatic"][self as usize]
    }

    pub fn words(self) -> &'static str {
        ["Rabble", "Green", "Trained", "Veteran", "Elite", "Fanatic"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    Guards,
    Hfd,
    Dragoons,
    Mounted,
    Pikes,
    Lances,
    Mortars,
    HorseGuns,
}

impl Code {
    /// Each as files spell it, with its name and its rule.
    pub const ALL: [(Code, &str, &str, RuleId); 8] = [
        (Code::Guards, "guards", "Guards", rule::code_guards),
        (Code::Hfd, "hfd", "High fire discipline", rule::code_hfd),
        (Code::Dragoons, "dragoons", "Dragoons", rule::code_dragoons),
        (Code::Mounted, "mounted", "Mounted infantry", rule::code_mounted),
        (Code::Pikes, "pikes", "Pikes", rule::code_pike),
        (Code::Lances, "lances", "Heavy lances", rule::code_lance),
        (Code::Mortars, "mortars", "Mortars", rule::code_mortar),
        (Code::HorseGuns, "horse-guns", "Horse artillery", rule::code_horse_guns),
    ];

    pub fn id(self) -> &'static str {
        Code::ALL[self as usize].1
    }

    pub fn words(self) -> &'static str {
        Code::ALL[self as usize].2
    }

    pub fn rule(self) -> RuleId {
        Code::ALL[self as usize].3
    }

    pub fn suits(self, kind: Type) -> bool {
        match self {
            Code::Guards => true,
            Code::Hfd => kind.arm() == Arm::Foot && kind != Type::CloseCombat,
            Code::Dragoons => matches!(kind, Type::Horse | Type::ShockHorse),
            Code::Mounted => kind.arm() == Arm::Foot,
            Code::Pikes => matches!(kind, Type::Line | Type::Assault | Type::LevyFoot),
            Code::Lances => kind == Type::ShockHorse,
            Code::Mortars | Code::HorseGuns => kind.arm() == Arm::Guns,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Codes(u8);

impl Codes {
    pub fn has(self, code: Code) -> bool {
        self.0 & 1 << code as u8 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Code> {
        Code::ALL.into_iter().map(|it| it.0).filter(move |&code| self.has(code))
    }
}

impl FromIterator<Code> for Codes {
    fn from_iter<I: IntoIterator<Item = Code>>(codes: I) -> Codes {
        Codes(codes.into_iter().fold(0, |all, code| all | 1 << code as u8))
    }
}

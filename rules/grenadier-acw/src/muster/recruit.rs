//! From head counts to a scenario's keys.

use crate::book::Book;
use crate::guns::MOST_MODELS;
use crate::troops::MOST_FIGURES;
use linstock_core::form::Answers;
use linstock_core::head_count::{Seasoning, Service};
use linstock_core::recruit::{Post, Recruiter, Recruits, SideWords, keys, named};

/// Each is tried in turn, so the narrower names come first.
const SMALL_ARMS: [(&str, &[&str]); 7] = [
    ("repeating-rifles", &["repeat", "spencer", "henry", "colt"]),
    ("breechloaders", &["breech", "sharps", "burnside"]),
    ("shotguns", &["shotgun"]),
    ("pistols", &["pistol", "revolver"]),
    ("carbines", &["carbine"]),
    ("rifled-muskets", &["rifle", "enfield", "springfield", "lorenz"]),
    ("smoothbores", &["smooth", "musket"]),
];

const GLOSSARY: &[(&str, &str)] = &[
    ("historical", "Real numbers, free of the limits on size"),
    ("redoubts", "The strength of named works, such as Fort Gregg: strong"),
    ("stone", "The names of buildings that are not wooden, such as the mill, the church"),
    ("army", "Federal or Confederate"),
    ("victory", "By points; outright by holding any objective; or in no other way"),
    ("adcs", "The ADCs that its general may send"),
    ("order", "Its first order. With none, its player chooses"),
    ("goal", "For Assault and Move: an objective's or a label's name in quotes, or [x, y]"),
    ("quality", "How able he is"),
    ("type", "The kind of troops"),
    ("men", "The head count"),
    ("figures", "In place of what the head count gives"),
    ("grade", "Regular unless it says otherwise"),
    ("arms", "Rifled muskets for foot and carbines for horse, unless it says otherwise"),
    ("revolvers", "It has them as well, for melee"),
    ("base", "Figures to a base: 4, 6 or 3 for foot, and 1 to 3 for cavalry"),
    ("formation", "How it starts"),
    ("prone", "It starts lying down"),
    ("bushwhackers", "Skirmishers who start hidden, in woods, a building, a fort or a trench"),
    ("wings", "It is two units, side by side"),
    ("lances", "It carries lances"),
    ("mounts", "The state of its horses"),
    ("gun", "The type of all its guns"),
    ("guns", "The number of real guns"),
    ("models", "For a mixed battery, a type for each model, in place of `gun` and `guns`"),
    ("ammunition", "The only kinds that it has"),
    ("limbers", "Its limbers are on the table"),
];

pub struct Depot(pub Book);

fn gun(recruits: &Recruits, assumed: &mut Vec<String>) -> &'static str {
    let makes: [(&str, &[&str]); 9] = [
        ("gatling", &["gatling"]),
        ("napoleon", &["napoleon"]),
        ("whitworth", &["whitworth"]),
        ("mountain-howitzer", &["mountain"]),
        ("howitzer", &["how"]),
        ("parrott", &["parrot"]),
        ("james", &["james"]),
        ("siege-rifle", &["siege", "4.5", "4½"]),
        ("ordnance", &["ordnance", "3-in", "3 in", "3in", "3\"", "3″", "rifle"]),
    ];
    let make = recruits.weapon.as_deref().and_then(|weapon| named(weapon, &makes));
    let over = |least| recruits.pounds.is_some_and(|pounds| pounds >= least);
    match make {
        Some("howitzer") if over(24.0) => "24-pdr-howitzer",
        Some("howitzer") => "12-pdr-howitzer",
        Some("parrott") if over(30.0) => "30-pdr-parrott",
        Some("parrott") if over(20.0) => "20-pdr-parrott",
        Some("parrott") => "10-pdr-parrott",
        Some("james") if over(48.0) => "48-pdr-james",
        Some("james") => "14-pdr-james",
        Some(make) => make,
        None if recruits.pounds == Some(6.0) => "6-pdr",
        None => {
            let (gun, words) = match recruits.pounds {
                Some(..9.0) => ("6-pdr", "6-pounders"),
                Some(..11.0) => ("10-pdr-parrott", "10-pounder Parrotts"),
                Some(18.0..) => ("20-pdr-parrott", "20-pounder Parrotts"),
                _ => ("napoleon", "Napoleons"),
            };
            assumed.push(format!("No type of gun that these rules know is given, so taken as {words}"));
            gun
        }
    }
}

fn arms(recruits: &Recruits, assumed: &mut Vec<String>) -> Option<&'static str> {
    let mounted = !recruits.service.is_foot();
    match recruits.armed(&SMALL_ARMS, assumed) {
        None if recruits.service == Service::MountedInfantry => Some("rifled-muskets"),
        Some("repeating-rifles") if mounted && recruits.service != Service::MountedInfantry => {
            Some("repeating-carbines")
        }
        Some("breechloaders") if mounted => Some("breechloading-carbines"),
        other => other,
    }
}

impl Recruiter for Depot {
    fn setup(&self) -> Answers {
        keys([("historical", true.into())])
    }

    fn glossary(&self) -> &'static [(&'static str, &'static str)] {
        GLOSSARY
    }

    fn side(&self, words: &SideWords, enemy: &Answers, assumed: &mut Vec<String>) -> Answers {
        words.civil_war("federal", enemy, assumed)
    }

    fn leader(&self, _: &Post) -> Option<Answers> {
        Some(Answers::new())
    }

    fn unit(&self, recruits: &Recruits, _: &Answers, assumed: &mut Vec<String>) -> Vec<Answers> {
        let ratio = &self.0.scale_ratio;
        let grade = recruits.quality.and_then(|quality| match quality {
            Seasoning::Militia | Seasoning::Raw => Some("raw"),
            Seasoning::Trained => Some("trained"),
            Seasoning::Regular => None,
            _ => Some("veteran"),
        });
        let kind = match recruits.service {
            Service::Artillery => "foot-battery",
            Service::HorseArtillery => "horse-battery",
            Service::Riflemen => "sharpshooters",
            service if service.is_foot() => "infantry",
            _ => "cavalry",
        };
        let (heads, most, weapon) = match recruits.service.is_artillery() {
            true => (
                "guns",
                MOST_MODELS as u32 * u32::from(ratio.guns.get()),
                ("gun", Some(gun(recruits, assumed))),
            ),
            false => (
                "men",
                u32::from(MOST_FIGURES) * u32::from(ratio.men.get()),
                ("arms", arms(recruits, assumed)),
            ),
        };
        let entry = |count: u32| {
            keys([
                ("type", kind.into()),
                (heads, count.into()),
                ("grade", grade.into()),
                (weapon.0, weapon.1.into()),
            ])
        };
        recruits.shares(most, assumed).map(entry).collect()
    }
}

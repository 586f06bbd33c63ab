//! From head counts to a scenario's keys.

use crate::book::Book;
use linstock_core::form::Answers;
use linstock_core::head_count::{Seasoning, Service};
use linstock_core::recruit::{Post, Recruiter, Recruits, SideWords, keys, named};
use serde_json::Value;

/// Guns of this weight of shot are Heavy (ow.troop.artillery).
const HEAVY: f64 = 9.0;

const GLOSSARY: &[(&str, &str)] = &[
    ("figures", "The size of figure, in millimetres, that the file is drawn for: 15, 18, 25 or 28"),
    ("scouting", "Hold the scouting contest, and deploy by it, with hidden units"),
    ("desert", "The battle is in the desert"),
    ("nation", "Any word. Adjutants command only their own nation"),
    ("obeys", "Nations that obey another's Adjutants, such as portuguese: british"),
    ("double", "Its troops may move at the double, unless this is false"),
    ("exit", "Victory points for each battalion that marches off its own edge"),
    ("adjutants", "An army that names no Adjutant is given some, unless this is false"),
    ("leads", "What the army's commander leads"),
    ("motivation", "Confident unless it says otherwise"),
    ("skill", "Trained unless it says otherwise"),
    ("type", "The kind of troops"),
    ("men", "The head count"),
    ("guns", "The number of real guns"),
    ("stands", "In place of what the head count gives"),
    ("size", "A usual size, in place of a head count"),
    ("arms", "Muskets for foot and Medium cavalry unless it says otherwise"),
    ("formation", "line, two-ranks, line:4, column, square, wedge, loose or loose:0.5"),
    ("scouts", "Troops who scout whatever their class"),
    ("attached-to", "The name of a Line battalion in the same command"),
    ("colonel", "Its Colonel's name"),
];

pub struct Depot(pub Book);

fn foreign(nation: Option<&str>, side: &Answers) -> Value {
    nation.map(str::to_lowercase).filter(|own| side.get("nation").is_none_or(|usual| usual != own)).into()
}

impl Recruiter for Depot {
    fn glossary(&self) -> &'static [(&'static str, &'static str)] {
        GLOSSARY
    }

    fn side(&self, words: &SideWords, _: &Answers, _: &mut Vec<String>) -> Answers {
        keys([("nation", words.nation.map(str::to_lowercase).into())])
    }

    fn leader(&self, post: &Post) -> Option<Answers> {
        let nations = || post.units.iter().map(|unit| unit.nation.as_deref());
        let commonest =
            nations().rev().max_by_key(|nation| nations().filter(|other| other == nation).count());
        (post.is_army || !post.units.is_empty())
            .then(|| keys([("nation", foreign(commonest.flatten(), post.side))]))
    }

    fn unit(&self, recruits: &Recruits, side: &Answers, assumed: &mut Vec<String>) -> Vec<Answers> {
        let weapon = |stem| recruits.weapon.as_deref().and_then(|it| named(it, &[((), &[stem])])).is_some();
        let kind = match recruits.service {
            Service::Infantry => "line-infantry",
            Service::LightInfantry | Service::Riflemen => "light-infantry",
            Service::Grenadiers => "heavy-infantry",
            Service::LightCavalry => "light-cavalry",
            Service::Cavalry | Service::Dragoons | Service::MountedInfantry => "medium-cavalry",
            Service::HeavyCavalry => "heavy-cavalry",
            Service::HorseArtillery => "horse-guns",
            Service::Artillery if weapon("how") || recruits.pounds_or(6.0, assumed) >= HEAVY => "heavy-guns",
            Service::Artillery => "light-guns",
        };
        let (skill, motivation) = match recruits.quality {
            Some(Seasoning::Militia) => (Some("conscript"), Some("reluctant")),
            Some(Seasoning::Raw) => (Some("conscript"), None),
            Some(Seasoning::Veteran) => (Some("veteran"), None),
            Some(Seasoning::Elite | Seasoning::Guards) => (Some("veteran"), Some("fearless")),
            _ => (None, None),
        };
        let build = &self.0.org_build;
        let (heads, each) = match recruits.service {
            service if service.is_artillery() => ("guns", u32::from(self.0.org_stand.guns.get())),
            service if service.is_foot() => ("men", build.foot.get().into()),
            _ => ("men", build.horse.get().into()),
        };
        let rifles = kind == "light-infantry" && (recruits.service == Service::Riflemen || weapon("rifle"));
        let entry = |count: u32| {
            keys([
                ("type", kind.into()),
                (heads, count.into()),
                ("skill", skill.into()),
                ("motivation", motivation.into()),
                ("arms", rifles.then_some("rifles").into()),
                ("nation", foreign(recruits.nation.as_deref(), side)),
            ])
        };
        // The most that still rounds to the most stands.
        recruits.shares(u32::from(build.most) * each + (each - 1) / 2, assumed).map(entry).collect()
    }
}

//! From head counts to a scenario's keys.

use super::ratings::{self, Background};
use crate::book::Book;
use crate::scale::{Laws, Scale};
use crate::troops::{Arm, Grade, GunClass, Nation, Piece};
use linstock_core::form::Answers;
use linstock_core::head_count::{Seasoning, Service};
use linstock_core::recruit::{Post, Recruiter, Recruits, SideWords, keys, named};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const USUAL_SCALE: Scale = Scale::Wing;
const USUAL_YEAR: u16 = 1780;

const NATIONS: [(&str, &[&str]); 8] = [
    ("loyalist", &["loyal", "tory", "tories", "provincial"]),
    ("brunswick", &["brunswick", "braunschweig", "hanau", "waldeck"]),
    ("hessian", &["hess"]),
    ("german", &["german", "ansbach", "anspach", "anhalt"]),
    ("native", &["native", "indian", "iroquois", "mohawk", "seneca", "cherokee"]),
    ("british", &["brit", "crown", "king", "english", "scot", "irish"]),
    ("french", &["french", "france"]),
    ("american", &["americ", "patriot", "continental", "rebel", "congress", "united states", "usa"]),
];

const GLOSSARY: &[(&str, &str)] = &[
    ("scale", "What an inch and a strength point stand for"),
    ("year", "It decides which infantry is fast"),
    ("field", "The battlefield's width and depth in yards, as 1500, 2600, to have a scale recommended"),
    ("night", "Hours of darkness at each end, such as first: 0, last: 1, moon: yes"),
    ("nation", "It decides speed, the size of stands and commanders' ranks"),
    ("forced-march", "The army has come by a forced march"),
    ("exhausts-as-one", "A very weak brigade at division scale"),
    ("level", "What he led in history. The scale's chart turns it into a rank"),
    ("rank", "His rank, in place of the chart's"),
    ("quality", "How able he is"),
    ("type", "The kind of troops"),
    ("grade", "It sets morale, elites and militia disorder"),
    ("men", "The head count"),
    ("guns", "The number of real guns"),
    ("strength", "Each stand's strength points, in place of what the head count gives"),
    ("morale", "In place of the grade's"),
    ("elites", "In place of what the grade gives"),
    ("speed", "In place of what the nation and year give"),
    ("well-drilled", "The better Loyalists and best Hessians, who are fast"),
    ("converged", "A converged battalion, which may have larger stands"),
    ("shock", "Shock troops"),
    ("poorly-trained", "Poorly trained troops"),
    ("medium", "Medium cavalry"),
    ("rifles", "Armed with rifles"),
    ("can-skirmish", "It may split into skirmishers, and form up again"),
    ("dedicated-guns", "Real guns that go with the infantry, at regiment and battalion scales"),
    ("battalion-guns", "French or Hessian infantry's own gun stand, at wing and division scales"),
    ("well-led", "At wing scale, a small or militia battalion that has a unit commander"),
    ("battalion", "A name shared by the parts of one battalion"),
    ("pounds", "The weight of shot"),
    ("galloper", "A light gun drawn by one horse"),
    ("iron", "Iron guns, not brass"),
    ("piece", "Gun, howitzer or mortar"),
    ("stationary", "It starts stationary"),
    ("column", "It starts in march column"),
    ("limbered", "It starts limbered"),
    ("dismounted", "It starts on foot"),
    ("sabot", "It starts on a skirmish sabot"),
    ("gap", "Inches between its stands"),
];

pub struct Depot {
    laws: Laws,
    year: u16,
}

fn read<T: DeserializeOwned>(value: Option<&Value>) -> Option<T> {
    T::deserialize(value?).ok()
}

fn grade(recruits: &Recruits, assumed: &mut Vec<String>) -> Option<&'static str> {
    Some(match (recruits.quality, recruits.service) {
        (_, Service::Riflemen) => "riflemen",
        (Some(Seasoning::Militia), _) => "militia",
        (Some(Seasoning::Raw), _) => "raw",
        (Some(Seasoning::Guards), _) => "guards",
        (_, Service::Grenadiers) => "grenadiers",
        (_, Service::LightInfantry) => "light",
        (Some(Seasoning::Elite), _) => "picked",
        (Some(Seasoning::Veteran), _) => {
            assumed.push("These rules have no grade for veterans, so taken as regulars".to_owned());
            return None;
        }
        _ => return None,
    })
}

impl Depot {
    pub fn new(book: Book, setup: &Answers) -> Depot {
        let laws = Laws::new(book, read(setup.get("scale")).unwrap_or(USUAL_SCALE));
        Depot { laws, year: read(setup.get("year")).unwrap_or(USUAL_YEAR) }
    }

    fn guns(&self, recruits: &Recruits, background: &Background, assumed: &mut Vec<String>) -> Answers {
        let (laws, pounds) = (&self.laws, recruits.pounds_or(6.0, assumed));
        let galloper = recruits.service == Service::HorseArtillery && pounds <= laws.book.art_class.light;
        let pieces: [(&str, &[&str]); 2] = [("howitzer", &["how"]), ("mortar", &["mortar", "coehorn"])];
        let limits = background.limits(laws, Arm::Guns(GunClass::Field, Piece::Gun), false);
        keys([
            ("type", "artillery".into()),
            ("guns", recruits.count.into()),
            (
                "strength",
                nearest(ratings::strength(recruits.count.into(), laws.figures.guns), limits, assumed),
            ),
            ("pounds", json!(pounds)),
            ("galloper", galloper.into()),
            ("piece", recruits.weapon.as_deref().and_then(|weapon| named(weapon, &pieces)).into()),
        ])
    }
}

/// Stands for a strength that the limits cannot share out; null for one that they can.
fn nearest(strength: usize, [least, most]: [u8; 2], assumed: &mut Vec<String>) -> Value {
    let count = strength.div_ceil(most.into());
    if strength / count >= usize::from(least) {
        return Value::Null;
    }
    assumed.push(format!("A stand has at least {least} SP at this scale, so made up to that"));
    json!(vec![least; count])
}

impl Recruiter for Depot {
    fn setup(&self) -> Answers {
        keys([("scale", self.laws.scale.id().into()), ("year", self.year.into())])
    }

    fn glossary(&self) -> &'static [(&'static str, &'static str)] {
        GLOSSARY
    }

    fn side(&self, words: &SideWords, enemy: &Answers, assumed: &mut Vec<String>) -> Answers {
        let known = named(words.name, &NATIONS).or_else(|| named(words.nation?, &NATIONS));
        let nation = known.unwrap_or_else(|| {
            let crown = matches!(read(enemy.get("nation")), None | Some(Nation::American | Nation::French));
            assumed.push(format!("Taken to be {}", if crown { "British" } else { "American" }));
            if crown { "british" } else { "american" }
        });
        let colour = if matches!(nation, "american" | "french") { "blue" } else { "red" };
        keys([("nation", nation.into()), ("colour", colour.into())])
    }

    fn leader(&self, post: &Post) -> Option<Answers> {
        let troops = || post.units.iter().map(|unit| unit.service).filter(|service| !service.is_artillery());
        let level = match () {
            _ if post.is_army => "army",
            _ if post.is_senior => "division",
            _ if troops().next().is_none() => return None,
            _ if troops().all(|service| !service.is_foot()) => "cavalry-brigade",
            _ if troops().all(|it| matches!(it, Service::LightInfantry | Service::Riflemen)) => {
                "light-brigade"
            }
            _ => "brigade",
        };
        Some(keys([("level", level.into())]))
    }

    fn unit(&self, recruits: &Recruits, side: &Answers, assumed: &mut Vec<String>) -> Vec<Answers> {
        let own = recruits.nation.as_deref().and_then(|nation| {
            let known = named(nation, &NATIONS);
            assumed.extend(
                known.is_none().then(|| format!("These rules have no `{nation}`, so of the side's nation")),
            );
            known.map(Value::from)
        });
        let grade = Value::from(grade(recruits, assumed));
        let background = Background {
            year: self.year,
            nation: read(own.as_ref().or(side.get("nation"))).unwrap_or(Nation::British),
            grade: read(Some(&grade)).unwrap_or(Grade::Regular),
            well_drilled: false,
            converged: false,
        };
        let nation = own.filter(|own| Some(own) != side.get("nation"));
        let mut entry = keys([("grade", grade), ("nation", nation.into())]);
        if recruits.service.is_artillery() {
            entry.extend(self.guns(recruits, &background, assumed));
            return vec![entry];
        }
        let strength = ratings::strength(recruits.count.into(), self.laws.figures.men);
        let in_line = background.limits(&self.laws, Arm::Infantry, background.is_fast(false));
        let rifles =
            recruits.weapon.as_deref().and_then(|weapon| named(weapon, &[((), &["rifle"])])).is_some();
        let too_few = strength < in_line[0].into();
        let kind = match recruits.service {
            Service::MountedInfantry if !too_few => "mounted-infantry",
            Service::MountedInfantry => "light-horse",
            service if !service.is_foot() => "cavalry",
            _ if background.nation == Nation::Native => "warriors",
            service if service == Service::Riflemen || rifles => "sharpshooters",
            _ if too_few => {
                assumed.push("Too few for a stand in line at this scale, so made skirmishers".to_owned());
                "skirmishers"
            }
            _ => "infantry",
        };
        let forms_line = matches!(kind, "infantry" | "mounted-infantry");
        entry.extend(keys([
            ("type", kind.into()),
            ("men", recruits.count.into()),
            ("strength", if forms_line { nearest(strength, in_line, assumed) } else { Value::Null }),
            ("medium", (recruits.service == Service::HeavyCavalry).into()),
            ("can-skirmish", (kind == "infantry" && recruits.service == Service::LightInfantry).into()),
        ]));
        vec![entry]
    }
}

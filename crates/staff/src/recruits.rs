//! Fills the gaps in a head count, and keeps account of all that is assumed.

use linstock_core::head_count::{HeadCount, Service};
use linstock_core::recruit::Recruits;

const USUAL_FOOT: u32 = 400;
const USUAL_HORSE: u32 = 200;
const USUAL_GUNS: u32 = 4;
/// More men than this to a gun are not gunners.
const MEN_TO_A_GUN: u32 = 40;
const MOST_NAMED: usize = 6;

/// Each assumption, and of whom it was made.
#[derive(Default)]
pub struct Assumed(Vec<(String, Vec<String>)>);

impl Assumed {
    pub fn of<T>(&mut self, name: &str, work: impl FnOnce(&mut Vec<String>) -> T) -> T {
        let mut said = Vec::new();
        let done = work(&mut said);
        said.into_iter().for_each(|text| self.note(name, text));
        done
    }

    pub fn note(&mut self, name: &str, text: impl Into<String>) {
        let text = text.into();
        match self.0.iter_mut().find(|known| known.0 == text) {
            Some((_, names)) => names.push(name.to_owned()),
            None => self.0.push((text, vec![name.to_owned()])),
        }
    }

    pub fn sentences(self) -> Vec<String> {
        let sentence = |(text, names): (String, Vec<String>)| match names.len().saturating_sub(MOST_NAMED) {
            0 => format!("{text}: {}.", names.join("; ")),
            more => format!("{text}: {}; and {more} more.", names[..MOST_NAMED].join("; ")),
        };
        self.0.into_iter().map(sentence).collect()
    }
}

/// Troops of one arm, under their name.
pub struct Body {
    pub name: String,
    pub recruits: Recruits,
    pub unconfirmed: bool,
}

/// The troops on one line of a list, and any guns that they have with them.
pub fn bodies(count: &HeadCount, assumed: &mut Assumed) -> Vec<Body> {
    let mut note = |text: &str| assumed.note(&count.name, text);
    let service = count.service.unwrap_or_else(|| {
        let gunners = count.guns > 0 && count.men.is_none_or(|men| men / MEN_TO_A_GUN <= count.guns);
        note(if gunners {
            "No type is given, so taken as artillery"
        } else {
            "No type is given, so taken as infantry"
        });
        if gunners { Service::Artillery } else { Service::Infantry }
    });
    let (stated, usual, heads) = match service {
        _ if service.is_artillery() => (Some(count.guns).filter(|&guns| guns > 0), USUAL_GUNS, "guns"),
        _ if service.is_foot() => (count.men, USUAL_FOOT, "men"),
        _ => (count.men, USUAL_HORSE, "men"),
    };
    match stated {
        None => note(&format!("No strength is given, so taken as {usual} {heads} and marked unconfirmed")),
        Some(0) => note("No men, so left out"),
        _ if service.is_artillery() && count.men.is_some() => {
            note("Counted by their guns, so their gunners are not among the men")
        }
        _ => {}
    }
    let own = Recruits {
        service,
        count: stated.unwrap_or(usual),
        quality: count.quality,
        nation: count.nation.clone(),
        weapon: count.weapon.clone(),
        pounds: count.pounds.filter(|pounds| (0.5..=100.0).contains(pounds)),
    };
    let unconfirmed = stated.is_none() || (count.estimate && !service.is_artillery());
    let mut bodies = vec![Body { name: count.name.clone(), recruits: own.clone(), unconfirmed }];
    if count.guns > 0 && !service.is_artillery() {
        note("Its guns are made a unit of their own");
        if own.pounds.is_some() {
            bodies[0].recruits.weapon = None;
        }
        let recruits = Recruits { service: Service::Artillery, count: count.guns, quality: None, ..own };
        bodies.push(Body { name: format!("{} guns", count.name), recruits, unconfirmed: false });
    }
    bodies.retain(|body| body.recruits.count > 0);
    bodies
}

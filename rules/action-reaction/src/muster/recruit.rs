//! From head counts to a scenario's keys.

use super::units::{MOST_GUNS, MOST_PIECES};
use crate::book::Book;
use linstock_core::form::Answers;
use linstock_core::head_count::Seasoning;
use linstock_core::recruit::{Post, Recruiter, Recruits, SideWords, keys};

const GLOSSARY: &[(&str, &str)] = &[
    ("army", "Which suit of cards it has"),
    ("mounted", "A brigadier rides unless this is false"),
    ("men", "A regiment's head count"),
    ("pieces", "In place of what the head count gives"),
    ("officers", "The field officers present"),
    ("weapon", "Rifles unless it says otherwise"),
    ("formation", "How it starts"),
    ("skirmishers", "Men that it sends out in front"),
    ("guns", "A battery's guns. A regiment has none"),
    ("limbered", "It starts limbered"),
    ("sharpshooter", "One man, and not a regiment"),
];

pub struct Depot(pub Book);

impl Recruiter for Depot {
    fn glossary(&self) -> &'static [(&'static str, &'static str)] {
        GLOSSARY
    }

    fn side(&self, words: &SideWords, enemy: &Answers, assumed: &mut Vec<String>) -> Answers {
        words.civil_war("union", enemy, assumed)
    }

    fn leader(&self, post: &Post) -> Option<Answers> {
        (!post.units.is_empty()).then(Answers::new)
    }

    fn unit(&self, recruits: &Recruits, _: &Answers, assumed: &mut Vec<String>) -> Vec<Answers> {
        if recruits.quality.is_some_and(|quality| quality != Seasoning::Regular) {
            assumed.push("These rules rate all troops alike, so quality is not used".to_owned());
        }
        if recruits.service.is_artillery() {
            return recruits
                .shares(MOST_GUNS.into(), assumed)
                .map(|guns| keys([("guns", guns.into())]))
                .collect();
        }
        if !recruits.service.is_foot() {
            assumed.push("These rules have no cavalry, so fielded on foot".to_owned());
        }
        let known: [(Option<&str>, &[&str]); 2] = [
            (None, &["rifle", "enfield", "springfield", "lorenz"]),
            (Some("muskets"), &["smooth", "musket"]),
        ];
        let weapon = recruits.armed(&known, assumed).flatten();
        let most = u32::from(MOST_PIECES) * u32::from(self.0.force_infantry_piece.men.get());
        recruits
            .shares(most, assumed)
            .map(|men| keys([("men", men.into()), ("weapon", weapon.into())]))
            .collect()
    }

    fn keeps_guns_apart(&self) -> bool {
        true
    }
}

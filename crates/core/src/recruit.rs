//! How a rule set turns head counts into the keys of a scenario. What those keys come to is for its `muster`.

use crate::form::Answers;
use crate::head_count::{Seasoning, Service};

pub trait Recruiter {
    /// The `[setup]` of a new scenario.
    fn setup(&self) -> Answers {
        Answers::new()
    }

    /// What each of its own keys means, as `(key, help)` or `("setup.key", help)`.
    fn glossary(&self) -> &'static [(&'static str, &'static str)];

    /// A side's own keys. `words` are its name and its commonest nation; `enemy` is the other side's keys.
    fn side(&self, words: &SideWords, enemy: &Answers, assumed: &mut Vec<String>) -> Answers;

    /// The keys of a command's leader, if he has a figure.
    fn leader(&self, post: &Post) -> Option<Answers>;

    /// The keys of each entry that a unit comes to, on a side with these keys.
    fn unit(&self, recruits: &Recruits, side: &Answers, assumed: &mut Vec<String>) -> Vec<Answers>;

    /// Whether guns must have a command of their own.
    fn keeps_guns_apart(&self) -> bool {
        false
    }

    fn most_in_a_command(&self) -> usize {
        usize::MAX
    }
}

pub struct SideWords<'a> {
    pub name: &'a str,
    pub nation: Option<&'a str>,
}

impl SideWords<'_> {
    /// The keys of a side in the American Civil War, where the rules call the North `north`.
    pub fn civil_war(&self, north: &str, enemy: &Answers, assumed: &mut Vec<String>) -> Answers {
        const SOUTH: &str = "confederate";
        let words = format!("{} {}", self.name, self.nation.unwrap_or_default());
        let known = [
            (SOUTH, &["confed", "rebel", "csa", "c.s.", "northern virginia", "south"][..]),
            (north, &["union", "federal", "usa", "u.s.", "united states", "potomac", "north"]),
        ];
        let free = |army: &&str| enemy.get("army").is_none_or(|theirs| theirs != army);
        let army = named(&words, &known).filter(free).unwrap_or_else(|| {
            let army = Some(north).filter(free).unwrap_or(SOUTH);
            assumed.push(format!("Taken to be the {army} army"));
            army
        });
        crate::form::answers([
            ("army", army.into()),
            ("colour", if army == SOUTH { "grey" } else { "blue" }.into()),
        ])
    }
}

/// What a leader leads.
pub struct Post<'a> {
    pub is_army: bool,
    /// It has commands under it.
    pub is_senior: bool,
    pub units: &'a [Recruits],
    pub side: &'a Answers,
}

/// A head count with its gaps filled, of one arm.
#[derive(Clone, Debug, PartialEq)]
pub struct Recruits {
    pub service: Service,
    /// Men, or for artillery guns; at least 1.
    pub count: u32,
    pub quality: Option<Seasoning>,
    pub nation: Option<String>,
    pub weapon: Option<String>,
    pub pounds: Option<f64>,
}

impl Recruits {
    pub fn pounds_or(&self, usual: f64, assumed: &mut Vec<String>) -> f64 {
        self.pounds.unwrap_or_else(|| {
            assumed.push(format!("No weight of shot is given, so taken as {usual}-pounders"));
            usual
        })
    }

    /// The first of `known` that its weapon is named as. One that these rules lack is reported.
    pub fn armed<T: Copy>(&self, known: &[(T, &[&str])], assumed: &mut Vec<String>) -> Option<T> {
        let weapon = self.weapon.as_deref()?;
        let found = named(weapon, known);
        if found.is_none() {
            assumed.push(format!("These rules have no `{weapon}`, so given the usual weapons"));
        }
        found
    }

    /// Its count, shared evenly among as few units of at most `most` as may be, the larger first.
    pub fn shares(&self, most: u32, assumed: &mut Vec<String>) -> impl Iterator<Item = u32> + use<> {
        let (all, parts) = (self.count, self.count.div_ceil(most.max(1)));
        if parts > 1 {
            let heads = if self.service.is_artillery() { "guns" } else { "men" };
            assumed.push(format!("Over {most} {heads}, so divided into equal units"));
        }
        (0..parts).map(move |nth| all / parts + u32::from(nth < all % parts))
    }
}

/// The first of `known` that has a stem with which some word of the text begins.
pub fn named<T: Copy>(text: &str, known: &[(T, &[&str])]) -> Option<T> {
    let text = text.to_lowercase();
    let begins_a_word =
        |stem: &&str| text.match_indices(*stem).any(|(at, _)| !text[..at].ends_with(char::is_alphanumeric));
    known.iter().find(|(_, stems)| stems.iter().any(begins_a_word)).map(|known| known.0)
}

/// The keys that have a value.
pub fn keys<const N: usize>(pairs: [(&str, serde_json::Value); N]) -> Answers {
    let mut keys = crate::form::answers(pairs);
    keys.retain(|_, value| !value.is_null() && *value != false);
    keys
}

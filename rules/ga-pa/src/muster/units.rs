//! One entry of a scenario's order of battle, as troops or as a commander.

use crate::army::Profile;
use crate::book::{Book, MOST_STEPS};
use crate::kinds::{Arm, Code, Type};
use crate::recipe::{Ratings, Recipe, Values, by_step};
use crate::troops::{Formation, State, Status, Troops};
use linstock_core::entry::Entry;
use linstock_core::text::Who;
use linstock_core::{Problem, Refusal, Side, UnitId};

/// A rating that the file does not give.
const ORDINARY: u8 = 2;
/// The most FP or CC that a file may give.
const MOST: u8 = 99;

fn refused(entry: &Entry, key: &str, refusal: Refusal) -> Problem {
    Problem { cure: format!("change `{key}`"), ..refusal.into() }.at(entry.place_of(key))
}

fn kind(entry: &mut Entry, book: &Book) -> Result<Type, Problem> {
    let id: String = entry.need("type")?;
    if id == "guns" {
        let pounds = entry.within("pounds", 0.5..=100.0)?.ok_or_else(|| entry.missing("pounds"))?;
        return Ok(Type::of_gun(book, pounds));
    }
    let known = Type::ALL.into_iter().map(|it| it.1).chain(["guns"]);
    Type::named(&id).ok_or_else(|| Problem::unknown("type", &id, known).at(entry.place_of("type")))
}

/// Its size, and the key that gave it.
fn size(entry: &mut Entry, book: &Book, recipe: &Recipe) -> Result<(u16, &'static str), Problem> {
    match recipe.kind.arm() {
        Arm::Foot => Ok((entry.get("men")?.unwrap_or(book.unit_size.men), "men")),
        Arm::Guns => Ok((entry.get("guns")?.unwrap_or(book.unit_size.most_guns.into()), "guns")),
        Arm::Horse => match (entry.get("squadrons")?, entry.within("men", 1..=10_000_u16)?) {
            (Some(squadrons), None) => Ok((squadrons, "squadrons")),
            (None, Some(men)) => {
                Ok((((men + recipe.squadron(book) / 2) / recipe.squadron(book)).max(1), "men"))
            }
            (None, None) => Err(entry.missing("squadrons")),
            _ => Err(entry.problem("men", "`squadrons` has given its size already", "keep one of the two")),
        },
    }
}

/// Values that the file takes from an army list, in place of the tables'.
fn listed(entry: &mut Entry, mut values: Values) -> Result<Values, Problem> {
    let (cc, fp) = (entry.get::<Vec<u8>>("cc")?, entry.get::<Vec<u8>>("fp")?);
    if let Some(cc) = cc {
        if !(1..=MOST_STEPS).contains(&cc.len()) || !cc.iter().all(|cc| (1..=MOST).contains(cc)) {
            let cure = format!("give a number from 1 to {MOST} for each of 1 to {MOST_STEPS} steps");
            return Err(entry.problem("cc", "these cannot be a unit's CC (gp.unit.steps)", cure));
        }
        (values.steps, values.cc) = (cc.len() as u8, by_step(&cc));
    }
    if let Some(fp) = fp {
        if ![0, values.steps.into()].contains(&fp.len()) || fp.iter().any(|&fp| fp > MOST) {
            let cure = format!(
                "give {} from 0 to {MOST}, or none",
                linstock_core::text::counted(values.steps, "number")
            );
            return Err(entry.problem("fp", "a unit has one FP for each step (gp.unit.steps)", cure));
        }
        values.fp = (!fp.is_empty()).then(|| by_step(&fp));
    }
    Ok(values)
}

fn profile(recipe: &Recipe, values: Values, unit: UnitId, side: Side) -> Profile {
    let Recipe { kind, quality, codes, .. } = *recipe;
    let state =
        State { steps: values.steps, status: Status::Sound, formation: Formation::usual(kind), afoot: false };
    let troops = Troops { who: Who::Unit(unit), side, kind, quality, codes, values, state, led: false };
    Profile { troops, afoot: None, ratings: None, monarch: false, cost: 0 }
}

pub fn troops(entry: &mut Entry, book: &Book, unit: UnitId, side: Side) -> Result<Profile, Problem> {
    let mut recipe = Recipe::new(kind(entry, book)?, 0);
    recipe.quality = entry.get("quality")?.unwrap_or(recipe.quality);
    recipe.codes = entry.get::<Vec<Code>>("codes")?.unwrap_or_default().into_iter().collect();
    recipe.three_ranks = entry.within("ranks", 3..=4)? == Some(3);
    recipe.eastern = entry.flag("eastern")?;
    let heads;
    (recipe.size, heads) = size(entry, book, &recipe)?;
    let key = match recipe {
        _ if !recipe.sizes(book).contains(&recipe.size) => heads,
        _ if !recipe.codes.iter().all(|code| code.suits(recipe.kind)) => "codes",
        Recipe { eastern: true, .. } => "eastern",
        Recipe { three_ranks: true, .. } => "ranks",
        _ => "codes",
    };
    let values = recipe.values(book).map_err(|why| refused(entry, key, why))?;
    let values = listed(entry, values)?;
    let mut profile = profile(&recipe, values, unit, side);
    (profile.afoot, profile.cost) = (recipe.afoot(book, &values), recipe.cost(book, &values));
    let state = &mut profile.troops.state;
    state.afoot = entry.flag("afoot")?;
    if state.afoot && profile.afoot.is_none() {
        return Err(entry.problem(
            "afoot",
            "only dragoons dismount (gp.code.dragoons)",
            "add `dragoons` to its `codes`",
        ));
    }
    state.formation = entry.get("formation")?.unwrap_or(state.formation);
    state.formation.suits(recipe.kind).map_err(|why| refused(entry, "formation", why))?;
    Ok(profile)
}

pub fn commander(entry: &mut Entry, book: &Book, unit: UnitId, side: Side) -> Result<Profile, Problem> {
    let mut rating = |key| Ok::<_, Problem>(entry.within(key, 1..=4)?.unwrap_or(ORDINARY));
    let ratings = Ratings { leadership: rating("leadership")?, initiative: rating("initiative")? };
    let escort = Recipe::new(Type::Horse, 1);
    let values = Values { steps: 1, ..escort.values(book)? };
    let (monarch, cost) = (entry.flag("monarch")?, ratings.cost(book));
    Ok(Profile { ratings: Some(ratings), monarch, cost, ..profile(&escort, values, unit, side) })
}

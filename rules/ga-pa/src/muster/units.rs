//! One entry of a scenario's order of battle, as troops or as a commander.

use crate::army::Profile;
use crate::book::{Book, MOST_STEPS, Paces, rule};
use crate::kinds::{Arm, Code, Type};
use crate::recipe::{Ratings, Recipe, Values, by_step};
use crate::troops::{Formation, State, Status, Troops};
use linstock_core::entry::Entry;
use linstock_core::text::{Who, counted};
use linstock_core::{Problem, Refusal, Side, UnitId};
use std::ops::RangeInclusive;

/// A rating that the file does not give.
const ORDINARY: u8 = 2;
/// The most FP or CC that a file may give.
const MOST: u8 = 99;
const FRONTAGE: RangeInclusive<Paces> = 25..=600;

fn refused(entry: &Entry, key: &str, refusal: Refusal) -> Problem {
    Problem { cure: format!("change `{key}`"), ..refusal.into() }.at(entry.place_of(key))
}

fn kind(entry: &mut Entry, book: &Book) -> Result<Type, Problem> {
    let known = Type::ALL.into_iter().map(|it| it.1).chain(["guns"]);
    let id = entry.word("type", known.clone())?.ok_or_else(|| entry.missing("type"))?;
    if id == "guns" {
        let pounds = entry.within("pounds", 0.5..=100.0)?.ok_or_else(|| entry.missing("pounds"))?;
        let kind = Type::of_gun(book, pounds);
        entry.note(rule::type_guns, || format!("{pounds}-pounders are {}", kind.words()));
        return Ok(kind);
    }
    Type::named(&id).ok_or_else(|| Problem::unknown("type", &id, known).at(entry.place_of("type")))
}

/// Its size, and the key that gave it.
fn size(entry: &mut Entry, book: &Book, recipe: &Recipe) -> Result<(u16, &'static str), Problem> {
    let heads = recipe.kind.arm().heads();
    let usual = match recipe.kind.arm() {
        Arm::Foot => book.unit_size.men,
        Arm::Guns => book.unit_size.most_guns.into(),
        Arm::Horse => return squadrons(entry, recipe.squadron(book)),
    };
    let size = entry.get(heads)?.unwrap_or(usual);
    entry.tally(heads, size);
    Ok((size, heads))
}

fn squadrons(entry: &mut Entry, each: u16) -> Result<(u16, &'static str), Problem> {
    let (by_hand, men) = (entry.get("squadrons")?, entry.within("men", 1..=10_000_u16)?);
    let due = men.map(|men| ((men + each / 2) / each).max(1));
    if let Some((men, due)) = men.zip(due) {
        let exact = f64::from(men) / f64::from(each);
        entry.note(rule::data_horse, || {
            format!("{men} men ÷ {each} = {exact:.2}, which makes {}", counted(due, "squadron"))
        });
    }
    let size = by_hand.map(|size| (size, "squadrons")).or(due.map(|size| (size, "men")));
    let size = size.ok_or_else(|| entry.missing("squadrons"))?;
    entry.tally("men", men.map_or(f64::from(size.0) * f64::from(each), f64::from));
    Ok(size)
}

/// `due` is what the tables give, and `values` what the file has made of that.
fn explain(entry: &Entry, recipe: &Recipe, due: &Values, values: &Values, cost: u32) {
    let table = match recipe.kind.arm() {
        Arm::Foot => rule::data_foot,
        Arm::Guns => rule::data_guns,
        Arm::Horse if recipe.codes.has(Code::Lances) => rule::data_lancers,
        Arm::Horse if recipe.is_eastern() => rule::data_eastern,
        Arm::Horse => rule::data_horse,
    };
    let words = |values: &Values| {
        let steps =
            |all: &[u8]| all[..values.steps.into()].iter().map(u8::to_string).collect::<Vec<_>>().join("/");
        let fire = values.fp.map_or("no FP".to_owned(), |fp| format!("FP {}", steps(&fp)));
        format!("{}, {fire} and CC {}", counted(values.steps, "step"), steps(&values.cc))
    };
    entry.note(table, || format!("With {} {} it has {}", recipe.size, recipe.kind.arm().heads(), words(due)));
    if values.frontage != due.frontage {
        entry.note(rule::unit_frontage, || format!("Its front is set by hand to {} paces", values.frontage));
    }
    if (Values { frontage: due.frontage, ..*values }) != *due {
        entry.note(rule::unit_steps, || format!("Set by hand to {}", words(values)));
    }
    entry.note(rule::pre_points, || format!("It costs {cost} points"));
    entry.tally("steps", values.steps);
    entry.tally("points", cost);
}

/// Values that the file takes from an army list, in place of the tables'.
fn listed(entry: &mut Entry, arm: Arm, mut values: Values) -> Result<Values, Problem> {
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
            let cure = format!("give {} from 0 to {MOST}, or none", counted(values.steps, "number"));
            return Err(entry.problem("fp", "a unit has one FP for each step (gp.unit.steps)", cure));
        }
        values.fp = (!fp.is_empty()).then(|| by_step(&fp));
    }
    // Cavalry take theirs from their squadrons, so for them the key is an error.
    if arm != Arm::Horse {
        values.frontage = entry.within("frontage", FRONTAGE)?.unwrap_or(values.frontage);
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
    let due = recipe.values(book).map_err(|why| refused(entry, key, why))?;
    let values = listed(entry, recipe.kind.arm(), due)?;
    let mut profile = profile(&recipe, values, unit, side);
    (profile.afoot, profile.cost) = (recipe.afoot(book, &values), recipe.cost(book, &values));
    explain(entry, &recipe, &due, &values, profile.cost);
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
    entry.note(rule::pre_points, || format!("He costs {cost} points"));
    entry.tally("points", cost);
    Ok(Profile { ratings: Some(ratings), monarch, cost, ..profile(&escort, values, unit, side) })
}

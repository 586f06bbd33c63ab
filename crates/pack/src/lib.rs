//! The printed pack: one HTML file with all that a club needs on paper to put a scenario on.
//!
//! Internal to Linstock. It knows rule sets only through their views and their rulebooks.

mod army;
mod briefing;
mod front;
mod labels;
mod map;
mod options;
mod page;
mod reference;
mod roster;
mod stores;
mod yardstick;

pub use map::Blot;
pub use options::{Arm, BaseSize, Bases, PackMeasure, PackOptions, Paper};
pub use page::{ENGRAVINGS, POLICY, Typeface, coat, inks, prose};

use army::Army;
use linstock_core::contract::{About, Battle, Shelf, Staging};
use linstock_core::scenario::{Draft, Scenario};
use linstock_core::view::View;
use linstock_core::{Problem, Side, Source};
use maud::{Markup, html};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
pub struct Pack {
    pub title: String,
    /// The sides whose own pages it holds.
    pub sides: Vec<String>,
    /// How many base labels it holds, spares too.
    pub labels: usize,
    pub html: String,
}

/// What both sides know. The shared pages are made from this alone.
struct Common<'a> {
    scenario: &'a Scenario,
    view: View,
    about: &'a About,
    options: &'a PackOptions,
    /// A bare roster has none.
    has_map: bool,
}

pub fn print(
    shelf: Shelf,
    source: &Source,
    house: &[Source],
    options: &PackOptions,
    typefaces: &[Typeface],
) -> Result<Pack, Problem> {
    options.check()?;
    let draft = Draft::read(source)?;
    let (has_map, changes) = (!draft.is_roster, draft.rules.clone());
    let battle = shelf.stage(draft, house, Staging { no_map: !has_map, ..Staging::default() })?;
    let seen = battle.seen_by(None);
    let scenario = seen.scenario();
    let ruleset = shelf.ruleset(&scenario.ruleset)?;
    let mut without_house = ruleset.rulebook().clone();
    without_house.apply(changes)?;

    let common = Common { scenario, view: seen.view(None), about: ruleset.about(), options, has_map };
    let armies = armies(&*battle, options.side.as_deref())?;
    let body = html! {
        (front::pages(&common, &armies.iter().map(|army| army.side).collect::<Vec<_>>()))
        (reference::sheet(&common, [ruleset.rulebook(), &without_house, seen.rules()]))
        @for army in &armies {
            (briefing::pages(&common, army))
            (labels::sheet(&common, army))
        }
    };
    Ok(Pack {
        title: scenario.title.clone(),
        sides: armies.iter().map(|army| scenario.sides[army.side.index()].name.clone()).collect(),
        labels: armies.iter().map(|army| army.pieces.len() + army.spares.len()).sum(),
        html: page::document(&common, body, typefaces),
    })
}

/// The pack's map with the armies as they begin, for another page that has the [`inks`] and [`ENGRAVINGS`].
pub fn blotted_map(battle: &dyn Battle, about: &About, blots: &[Blot]) -> Markup {
    let (options, tokens) = (PackOptions::default(), battle.tokens());
    let common = Common {
        scenario: battle.scenario(),
        view: battle.view(None),
        about,
        options: &options,
        has_map: true,
    };
    map::blotted(&common, &map::Sight { tokens: tokens.iter().collect(), blots, ..Default::default() })
}

/// Both, or the one that is named.
fn armies(battle: &dyn Battle, wanted: Option<&str>) -> Result<Vec<Army>, Problem> {
    let name = |side: Side| battle.scenario().sides[side.index()].name.as_str();
    let Some(wanted) = wanted.map(str::trim) else {
        return Ok(Side::BOTH.map(|side| Army::of(battle, side)).into());
    };
    let exact = Side::BOTH.into_iter().find(|&side| name(side) == wanted);
    let loose = Side::BOTH.into_iter().find(|&side| name(side).to_lowercase() == wanted.to_lowercase());
    let side = exact.or(loose).ok_or_else(|| Problem::unknown("side", wanted, Side::BOTH.map(name)))?;
    Ok(vec![Army::of(battle, side)])
}

//! What there is to play.

use crate::failure::{Failure, Outcome, blocking};
use crate::guard::Caller;
use crate::hall::Hall;
use crate::library::Library;
use crate::request::{SentAction, SentFiles};
use crate::wire::{CheckRequest, PreBattleReply, PreBattleRequest, RulesetCard, ScenarioCard, Setting};
use axum::Json;
use axum::extract::{Path, State};
use linstock_core::contract::{Battle, Ruleset, Shelf, Staging};
use linstock_core::pre_battle::Sitting;
use linstock_core::rulebook::RuleView;
use std::sync::Arc;

pub async fn rulesets(State(hall): State<Arc<Hall>>) -> Json<Vec<RulesetCard>> {
    let card =
        |it: &&dyn Ruleset| RulesetCard { about: it.about().clone(), pre_battle: it.pre_battle().is_some() };
    Json(hall.library.shelf.0.iter().map(card).collect())
}

pub async fn rules(caller: Caller, Path(id): Path<String>) -> Outcome<Json<Vec<RuleView>>> {
    caller
        .work(move |hall| Ok(Json(hall.library.rulebook(&id, None).map_err(Failure::not_found)?.rules())))
        .await
}

pub async fn pre_battle(
    State(hall): State<Arc<Hall>>,
    Path(id): Path<String>,
    body: SentAction,
) -> Outcome<Json<PreBattleReply>> {
    blocking(move || {
        let conduct = hall.library.shelf.pre_battle(&id).map_err(Failure::not_found)?;
        let PreBattleRequest { seed, humans, answers, draft, finish, house } = body.json()?;
        let (draft, finish) = (draft.unwrap_or_default(), finish.unwrap_or_default());
        let rules = hall.library.rulebook(&id, house)?;
        let stage = conduct(&rules, &Sitting { seed, humans, answers, draft, finish })?;
        let about = hall.library.shelf.ruleset(&id)?.about().clone();
        Ok(Json(PreBattleReply { stage, about, rules: rules.rules() }))
    })
    .await
}

pub async fn scenarios(caller: Caller) -> Outcome<Json<Vec<ScenarioCard>>> {
    let card = |library: &Library, id: &str| {
        let battle = built_in(library, id)?.seen_by(None);
        let scenario = battle.scenario().clone();
        Ok(ScenarioCard {
            id: id.to_owned(),
            units: scenario.troop_count(),
            scenario,
            tokens: battle.tokens(),
        })
    };
    let all = move |library: &Library| library.shelf.scenario_ids().map(|id| card(library, id)).collect();
    caller.work(move |hall| all(&hall.library)).await.map(Json)
}

pub async fn scenario(caller: Caller, Path(id): Path<String>) -> Outcome<Json<Setting>> {
    caller.work(move |hall| setting(hall.library.shelf, &*built_in(&hall.library, &id)?)).await
}

pub async fn check(State(hall): State<Arc<Hall>>, body: SentFiles) -> Outcome<Json<Setting>> {
    blocking(move || {
        let CheckRequest { scenario, house } = body.json()?;
        let (scenario, house) = hall.library.sources(&scenario, house)?;
        setting(hall.library.shelf, &*hall.library.shelf.open(&scenario, &house, Staging::default())?)
    })
    .await
}

fn built_in(library: &Library, id: &str) -> Outcome<Box<dyn Battle>> {
    let source = library.shelf.scenario(id).map_err(Failure::not_found)?;
    let house = library.house_rules(&source, None)?;
    library.shelf.open(&source, &house, Staging::default()).map_err(Failure::internal)
}

pub fn setting(shelf: Shelf, opening: &dyn Battle) -> Outcome<Json<Setting>> {
    let seen = opening.seen_by(None);
    let scenario = seen.scenario().clone();
    let about = shelf.ruleset(&scenario.ruleset)?.about().clone();
    Ok(Json(Setting { scenario, tokens: seen.tokens(), about, rules: seen.rules().rules() }))
}

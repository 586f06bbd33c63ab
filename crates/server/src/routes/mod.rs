//! Every route. `docs/api.md` describes them.

mod editor;
mod games;
mod import;
mod lab;
mod pack;
mod seat;
mod shelf;
mod study;
mod umpire;

use crate::failure::{self, Failure};
use crate::hall::Hall;
use crate::{client, guard};
use axum::routing::{any, delete, get, post};
use axum::{Router, middleware};
use std::sync::Arc;

pub fn all(hall: Arc<Hall>, lan: bool) -> Router {
    let api = Router::new()
        .route("/rulesets", get(shelf::rulesets))
        .route("/rulesets/{id}/rules", get(shelf::rules))
        .route("/rulesets/{id}/pre-battle", post(shelf::pre_battle))
        .route("/rulesets/{id}/handbook", post(study::handbook))
        .route("/rulesets/{id}/odds", post(study::odds))
        .route("/house-rules", get(study::house_sets).post(study::keep))
        .route("/house-rules/{ruleset}/{name}", delete(study::discard))
        .route("/scenarios", get(shelf::scenarios))
        .route("/scenarios/{id}", get(shelf::scenario))
        .route("/check", post(shelf::check))
        .route("/pack", post(pack::print))
        .route("/muster/read", post(import::read))
        .route("/editor/read", post(editor::read))
        .route("/editor/blank", post(editor::blank))
        .route("/editor/proof", post(editor::proof))
        .route("/editor/enlist", post(editor::enlist))
        .route("/editor/convert", post(editor::convert))
        .route("/editor/deploy", post(editor::deploy))
        .route("/editor/ground", post(editor::ground))
        .route("/studies", get(lab::list).post(lab::start))
        .route("/studies/{id}", get(lab::card))
        .route("/studies/{id}/stop", post(lab::stop))
        .route("/studies/{id}/results", get(lab::results))
        .route("/studies/{id}/report", get(lab::report))
        .route("/studies/{id}/csv", get(lab::rows))
        .route("/studies/{id}/replay", post(lab::replay))
        .route("/games", get(games::list).post(games::create))
        .route("/games/import", post(games::import))
        .route("/games/{id}", get(seat::state).delete(games::delete))
        .route("/games/{id}/resume", post(games::resume))
        .route("/games/{id}/save", get(games::export))
        .route("/games/{id}/actions", post(seat::act))
        .route("/games/{id}/setting", get(seat::setting))
        .route("/games/{id}/history", get(seat::history))
        .route("/games/{id}/preview", post(seat::preview))
        .route("/games/{id}/inspect", get(seat::inspect))
        .route("/games/{id}/hint", get(seat::hint))
        .route("/games/{id}/thinking", get(seat::thinking))
        .route("/games/{id}/undo", post(seat::undo))
        .route("/games/{id}/rewind", post(seat::rewind))
        .route("/games/{id}/standing", post(seat::standing))
        .route("/games/{id}/delegate", post(seat::delegate))
        .route("/games/{id}/typed-dice", post(seat::typed_dice))
        .route("/games/{id}/report", get(seat::report))
        .route("/umpire", post(umpire::create))
        .route("/umpire/muster", post(umpire::muster))
        .route("/games/{id}/umpire", get(umpire::desk).post(umpire::enter))
        .route("/games/{id}/umpire/read", post(umpire::read))
        .route("/games/{id}/umpire/earlier", get(umpire::earlier))
        .route("/games/{id}/umpire/survivors", get(umpire::roster));
    let no_route = || any(async || Failure::not_found("There is no such route in /api/v1."));
    Router::new()
        .nest("/api/v1", api)
        .route("/api", no_route())
        .route("/api/", no_route())
        .route("/api/{*rest}", no_route())
        .fallback(get(client::file))
        .with_state(hall)
        .layer(middleware::map_response(failure::as_json))
        .layer(middleware::from_fn_with_state(lan, guard::own_site))
}

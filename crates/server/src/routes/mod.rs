//! Every route. `docs/api.md` describes them.

mod company;
mod editor;
mod games;
mod import;
mod lab;
mod live;
mod pack;
mod seat;
mod server;
mod shelf;
mod study;
mod umpire;

use crate::failure::{self, Failure, Outcome};
use crate::hall::Hall;
use crate::{client, guard};
use axum::routing::{any, delete, get, post};
use axum::{Json, Router, middleware};
use std::sync::Arc;

type Reply<T> = Outcome<Json<T>>;

pub fn all(hall: Arc<Hall>) -> Router {
    let hosts = hosts().route_layer(middleware::from_extractor_with_state::<guard::Host, _>(hall.clone()));
    let no_route = || any(async || Failure::not_found("There is no such route in /api/v1."));
    Router::new()
        .nest("/api/v1", anybodys().merge(hosts).merge(guests()))
        .route("/api", no_route())
        .route("/api/", no_route())
        .route("/api/{*rest}", no_route())
        .fallback(get(client::file))
        .with_state(hall.clone())
        .layer(middleware::map_response(failure::as_json))
        .layer(middleware::from_fn_with_state(hall, guard::own_site))
        .layer(middleware::from_fn(guard::log))
}

fn anybodys() -> Router<Arc<Hall>> {
    Router::new()
        .route("/server", get(server::card))
        .route("/health", get(server::health))
        .route("/rulesets", get(shelf::rulesets))
        .route("/rulesets/{id}/rules", get(shelf::rules))
        .route("/rulesets/{id}/handbook", post(study::handbook))
        .route("/rulesets/{id}/odds", post(study::odds))
        .route("/house-rules", get(study::house_sets))
        .route("/scenarios", get(shelf::scenarios))
        .route("/scenarios/{id}", get(shelf::scenario))
        .route("/studies/{id}", get(lab::card))
        .route("/studies/{id}/results", get(lab::results))
        .route("/studies/{id}/report", get(lab::report))
        .route("/studies/{id}/csv", get(lab::rows))
}

fn hosts() -> Router<Arc<Hall>> {
    Router::new()
        .route("/games", get(games::list))
        .route("/games", post(games::create))
        .route("/games/import", post(games::import))
        .route("/games/{id}", delete(games::delete))
        .route("/games/{id}/resume", post(games::resume))
        .route("/games/{id}/links", post(company::reissue))
        .route("/games/{id}/stand-in", post(company::stand_in))
        .route("/games/{id}/save", get(games::export))
        .route("/umpire", post(umpire::create))
        .route("/umpire/muster", post(umpire::muster))
        .route("/studies", get(lab::list))
        .route("/studies", post(lab::start))
        .route("/studies/{id}/stop", post(lab::stop))
        .route("/studies/{id}/replay", post(lab::replay))
        .route("/house-rules", post(study::keep))
        .route("/house-rules/{ruleset}/{name}", delete(study::discard))
        .route("/rulesets/{id}/pre-battle", post(shelf::pre_battle))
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
}

/// Each needs a token of its game.
fn guests() -> Router<Arc<Hall>> {
    Router::new()
        .route("/games/{id}", get(seat::state))
        .route("/games/{id}/setting", get(seat::setting))
        .route("/games/{id}/history", get(seat::history))
        .route("/games/{id}/inspect", get(seat::inspect))
        .route("/games/{id}/thinking", get(seat::thinking))
        .route("/games/{id}/report", get(seat::report))
        .route("/games/{id}/live", get(live::connect))
        .route("/games/{id}/company", get(company::company))
        .route("/games/{id}/chat", get(company::chat))
        .route("/games/{id}/chat", post(company::say))
        .route("/games/{id}/name", post(company::rename))
        .route("/games/{id}/actions", post(seat::act))
        .route("/games/{id}/preview", post(seat::preview))
        .route("/games/{id}/hint", get(seat::hint))
        .route("/games/{id}/undo", post(seat::undo))
        .route("/games/{id}/rewind", post(seat::rewind))
        .route("/games/{id}/consent", post(seat::consent))
        .route("/games/{id}/standing", post(seat::standing))
        .route("/games/{id}/delegate", post(seat::delegate))
        .route("/games/{id}/typed-dice", post(seat::typed_dice))
        .route("/games/{id}/umpire", get(umpire::desk))
        .route("/games/{id}/umpire", post(umpire::enter))
        .route("/games/{id}/umpire/read", post(umpire::read))
        .route("/games/{id}/umpire/earlier", get(umpire::earlier))
        .route("/games/{id}/umpire/survivors", get(umpire::roster))
}

//! Making games, and managing the stored ones.

use crate::failure::{Failure, Outcome, blocking};
use crate::guard::ThisMachine;
use crate::hall::Hall;
use crate::request::{SentFiles, SentSave};
use crate::wire::{GameListing, NewGame, Seating};
use axum::Json;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use linstock_core::Source;
use linstock_core::contract::Staging;
use linstock_game::{Game, Terms};
use std::sync::Arc;

/// 53 bits, so that any program that reads JSON can read a save's seed.
pub fn drawn_seed() -> Outcome<u64> {
    getrandom::u64().map(|bits| bits >> 11).map_err(Failure::internal)
}

pub async fn create(State(hall): State<Arc<Hall>>, body: SentFiles) -> Outcome<Json<Seating>> {
    blocking(move || {
        let new: NewGame = body.json()?;
        let (scenario, house) = hall.library.sources(&new.scenario, new.house)?;
        let terms = Terms {
            scenario,
            house,
            staging: Staging { free_deployment: new.free_deployment.unwrap_or(false), no_map: false },
            players: new.players,
            seed: new.seed.map_or_else(drawn_seed, Ok)?,
            typed_dice: new.typed_dice.unwrap_or(false),
            hot_seat: new.hot_seat.unwrap_or(false),
        };
        hall.admit(Game::new(hall.library.shelf, terms)?).map(Json)
    })
    .await
}

pub async fn list(_: ThisMachine, State(hall): State<Arc<Hall>>) -> Outcome<Json<Vec<GameListing>>> {
    blocking(move || hall.list().map(Json)).await
}

pub async fn resume(
    _: ThisMachine,
    State(hall): State<Arc<Hall>>,
    Path(id): Path<String>,
) -> Outcome<Json<Seating>> {
    blocking(move || hall.resume(&id).map(Json)).await
}

pub async fn export(
    _: ThisMachine,
    State(hall): State<Arc<Hall>>,
    Path(id): Path<String>,
) -> Outcome<impl IntoResponse> {
    let name = format!("attachment; filename=\"linstock-{id}.json\"");
    let save = blocking(move || hall.export(&id)).await?;
    Ok(([(header::CONTENT_TYPE, "application/json".to_owned()), (header::CONTENT_DISPOSITION, name)], save))
}

pub async fn import(_: ThisMachine, State(hall): State<Arc<Hall>>, body: SentSave) -> Outcome<Json<Seating>> {
    blocking(move || {
        hall.admit(Game::load(hall.library.shelf, &Source::decode("the save", &body.0)?)?).map(Json)
    })
    .await
}

pub async fn delete(
    _: ThisMachine,
    State(hall): State<Arc<Hall>>,
    Path(id): Path<String>,
) -> Outcome<StatusCode> {
    blocking(move || hall.delete(&id).map(|()| StatusCode::NO_CONTENT)).await
}

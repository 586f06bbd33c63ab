//! Making games, and managing the stored ones.

use crate::failure::{Outcome, blocking};
use crate::hall::Hall;
use crate::keys::drawn_seed;
use crate::request::{SentFiles, SentSave};
use crate::wire::{GameListing, NewGame, Seating};
use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use linstock_core::Source;
use linstock_core::contract::Staging;
use linstock_game::{Game, Terms};
use serde::Deserialize;
use std::sync::Arc;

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
            seed_chosen: new.seed.is_some(),
            typed_dice: new.typed_dice.unwrap_or(false),
            hot_seat: new.hot_seat.unwrap_or(false),
        };
        hall.admit(Game::new(hall.library.shelf, terms)?).map(Json)
    })
    .await
}

pub async fn list(State(hall): State<Arc<Hall>>) -> Outcome<Json<Vec<GameListing>>> {
    blocking(move || hall.list().map(Json)).await
}

pub async fn resume(State(hall): State<Arc<Hall>>, Path(id): Path<String>) -> Outcome<Json<Seating>> {
    blocking(move || hall.resume(&id).map(Json)).await
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Exporting {
    secrets: bool,
}

pub async fn export(
    State(hall): State<Arc<Hall>>,
    Path(id): Path<String>,
    Query(Exporting { secrets }): Query<Exporting>,
) -> Outcome<impl IntoResponse> {
    let name = format!("attachment; filename=\"linstock-{id}.json\"");
    let save = blocking(move || hall.export(&id, secrets)).await?;
    Ok(([(header::CONTENT_TYPE, "application/json".to_owned()), (header::CONTENT_DISPOSITION, name)], save))
}

pub async fn import(State(hall): State<Arc<Hall>>, body: SentSave) -> Outcome<Json<Seating>> {
    blocking(move || {
        let mut game = Game::load(hall.library.shelf, &Source::decode("the save", &body.0)?)?;
        // Whoever had the file could read its seed.
        if game.known_seed().is_none() || (game.is_shared() && game.verdict().is_none()) {
            game.reseed(drawn_seed()?);
        }
        hall.admit(game).map(Json)
    })
    .await
}

pub async fn delete(State(hall): State<Arc<Hall>>, Path(id): Path<String>) -> Outcome<StatusCode> {
    blocking(move || hall.delete(&id).map(|()| StatusCode::NO_CONTENT)).await
}

//! What the umpire of a real table can see and do. Either seat's token will serve.

use super::games::drawn_seed;
use super::seat::Reply;
use super::shelf::setting;
use crate::failure::{Outcome, blocking};
use crate::hall::Hall;
use crate::request::{Seated, SentAction, SentFiles};
use crate::wire::{CheckRequest, Muster, NewUmpired, Seating};
use axum::Json;
use axum::extract::{Query, State};
use linstock_core::contract::Staging;
use linstock_game::Game;
use linstock_game::umpire::wire::{Desk, Earlier, Entering, Prompt, Reading};
use linstock_game::umpire::{leave_out, survivors};
use serde::Deserialize;
use std::sync::Arc;

const USUAL_ENTRIES: usize = 40;

pub async fn muster(State(hall): State<Arc<Hall>>, body: SentFiles) -> Reply<Muster> {
    blocking(move || {
        let (request, shelf): (CheckRequest, _) = (body.json()?, hall.library.shelf);
        let (scenario, house) = hall.library.sources(&request.scenario, request.house)?;
        let battle = shelf.open(&scenario, &house, Staging { no_map: true, free_deployment: false })?;
        let roster = survivors(shelf, &*battle, &scenario, &battle.scenario().title)?;
        Ok(Json(Muster { setting: setting(shelf, &*battle)?.0, units: battle.view(None).units, roster }))
    })
    .await
}

pub async fn create(State(hall): State<Arc<Hall>>, body: SentFiles) -> Outcome<Json<Seating>> {
    blocking(move || {
        let (new, shelf): (NewUmpired, _) = (body.json()?, hall.library.shelf);
        let (scenario, house) = hall.library.sources(&new.scenario, new.house)?;
        let scenario = leave_out(shelf, &scenario, &house, &new.absent.unwrap_or_default())?;
        let seed = new.seed.map_or_else(drawn_seed, Ok)?;
        hall.admit(Game::umpired(shelf, scenario, house, seed, new.typed_dice.unwrap_or(true))?).map(Json)
    })
    .await
}

#[derive(Deserialize)]
pub struct Showing {
    entries: Option<usize>,
}

pub async fn desk(seated: Seated, Query(Showing { entries }): Query<Showing>) -> Reply<Desk> {
    seated.read(move |game, _| Ok(game.desk(entries.unwrap_or(USUAL_ENTRIES))?)).await
}

pub async fn enter(
    seated: Seated,
    Query(Showing { entries }): Query<Showing>,
    body: SentAction,
) -> Reply<Desk> {
    blocking(move || {
        let entering: Entering = body.json()?;
        let game = seated.hall.change(&seated.table, |game| game.umpire(&entering))?;
        Ok(Json(game.desk(entries.unwrap_or(USUAL_ENTRIES))?))
    })
    .await
}

pub async fn read(seated: Seated, body: SentAction) -> Reply<Reading> {
    seated.read(move |game, _| Ok(game.read_line(&body.json()?)?)).await
}

pub async fn earlier(seated: Seated, Query(earlier): Query<Earlier>) -> Reply<Prompt> {
    seated.read(move |game, _| Ok(game.earlier_prompt(earlier)?)).await
}

pub async fn roster(seated: Seated) -> Reply<String> {
    let shelf = seated.hall.library.shelf;
    let roster = move |game: &Game, _| {
        game.check_umpired()?;
        Ok(survivors(shelf, game.battle(), game.source(), &format!("After {}", game.scenario().title))?)
    };
    seated.read(roster).await
}

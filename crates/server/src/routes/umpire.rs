//! What the umpire of a real table can see and do, and the players from their phones.

use super::Reply;
use super::shelf::setting;
use crate::failure::{Failure, Outcome, blocking};
use crate::hall::Hall;
use crate::keys::drawn_seed;
use crate::request::{Guest, SentAction, SentFiles};
use crate::wire::{CheckRequest, Muster, NewUmpired, Seating};
use axum::Json;
use axum::extract::{Query, State};
use linstock_core::contract::Staging;
use linstock_game::umpire::wire::{Desk, Earlier, Entering, Prompt, Reading};
use linstock_game::umpire::{leave_out, survivors};
use linstock_game::{Game, Holder, Terms};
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
        let usual = Terms::new(scenario, ["human"; 2], seed);
        let terms = Terms {
            house,
            players: new.players.unwrap_or(usual.players),
            seed_chosen: new.seed.is_some(),
            typed_dice: new.typed_dice.unwrap_or(true),
            ..usual
        };
        hall.admit(Game::umpired(shelf, terms)?).map(Json)
    })
    .await
}

#[derive(Deserialize)]
pub struct Showing {
    entries: Option<usize>,
}

pub async fn desk(guest: Guest, Query(Showing { entries }): Query<Showing>) -> Reply<Desk> {
    guest.read(move |game, holder| Ok(game.desk(holder, entries.unwrap_or(USUAL_ENTRIES))?)).await
}

pub async fn enter(
    guest: Guest,
    Query(Showing { entries }): Query<Showing>,
    body: SentAction,
) -> Reply<Desk> {
    let enter = move |guest: &Guest| {
        let entering: Entering = body.json()?;
        let game = guest.hall.change(&guest.table, |game| game.umpire(guest.holder(), &entering))?;
        Ok(Json(game.desk(guest.holder(), entries.unwrap_or(USUAL_ENTRIES))?))
    };
    guest.work(enter).await
}

pub async fn read(guest: Guest, body: SentAction) -> Reply<Reading> {
    guest.read(move |game, holder| Ok(game.read_line(holder, &body.json()?)?)).await
}

pub async fn earlier(guest: Guest, Query(earlier): Query<Earlier>) -> Reply<Prompt> {
    check_umpire(&guest)?;
    guest.read(move |game, _| Ok(game.earlier_prompt(earlier)?)).await
}

pub async fn roster(guest: Guest) -> Reply<String> {
    check_umpire(&guest)?;
    let shelf = guest.hall.library.shelf;
    let roster = move |game: &Game, _| {
        Ok(survivors(shelf, game.battle(), game.source(), &format!("After {}", game.scenario().title))?)
    };
    guest.read(roster).await
}

fn check_umpire(guest: &Guest) -> Outcome<()> {
    guest.table.game().check_umpired()?;
    (guest.holder() == Holder::Umpire)
        .then_some(())
        .ok_or_else(|| Failure::forbidden("That is for the umpire alone."))
}

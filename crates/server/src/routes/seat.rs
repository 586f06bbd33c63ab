//! What a seat can see and do.

use crate::failure::{Failure, Outcome, blocking};
use crate::request::{Seated, SentAction};
use crate::wire::*;
use axum::Json;
use axum::extract::Query;
use axum::http::StatusCode;
use linstock_core::UnitId;
use linstock_core::contract::General;
use linstock_core::view::{Inspection, Preview};
use linstock_game::wire::{Beats, EndReport, GameState};
use linstock_game::{Denial, Game};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::time::Duration;

/// Under the half minute after which browsers and proxies tend to give up.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

pub type Reply<T> = Outcome<Json<T>>;

impl Seated {
    pub async fn read<T: Send + 'static>(
        self,
        read: impl FnOnce(&Game, usize) -> Outcome<T> + Send + 'static,
    ) -> Reply<T> {
        blocking(move || read(&self.table.game(), self.seat).map(Json)).await
    }

    async fn change<T: DeserializeOwned + 'static>(
        self,
        body: SentAction,
        change: fn(&mut Game, usize, T) -> Result<(), Denial>,
    ) -> Reply<GameState> {
        blocking(move || {
            let request = body.json()?;
            let game = self.hall.change(&self.table, |game| change(game, self.seat, request))?;
            Ok(Json(game.state(self.seat)))
        })
        .await
    }
}

#[derive(Deserialize)]
pub struct Waiting {
    after: Option<u64>,
}

pub async fn state(seated: Seated, Query(Waiting { after }): Query<Waiting>) -> Reply<GameState> {
    if let Some(version) = after {
        let _ = tokio::time::timeout(LONGEST_WAIT, seated.table.changed_from(version)).await;
    }
    seated.read(|game, seat| Ok(game.state(seat))).await
}

pub async fn setting(seated: Seated) -> Reply<Setting> {
    blocking(move || super::shelf::setting(seated.hall.library.shelf, seated.table.game().opening())).await
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Held {
    from: usize,
    cuts: usize,
}

pub async fn history(seated: Seated, Query(held): Query<Held>) -> Reply<Beats> {
    seated.read(move |game, seat| Ok(game.history(seat, held.from, held.cuts))).await
}

pub async fn preview(seated: Seated, body: SentAction) -> Reply<Preview> {
    seated.read(move |game, seat| Ok(game.preview(seat, &body.json()?)?)).await
}

#[derive(Deserialize)]
pub struct Pointing {
    unit: u16,
    other: Option<u16>,
}

pub async fn inspect(seated: Seated, Query(at): Query<Pointing>) -> Reply<Inspection> {
    seated.read(move |game, seat| Ok(game.inspect(seat, UnitId(at.unit), at.other.map(UnitId))?)).await
}

#[derive(Deserialize)]
pub struct Adviser {
    general: Option<General>,
}

pub async fn hint(seated: Seated, Query(Adviser { general }): Query<Adviser>) -> Reply<Hint> {
    let table = seated.table.clone();
    let hint = move |game: &Game, seat| {
        let (actions, intentions) = match general.unwrap_or(General::Veteran) {
            General::Veteran => table.pondering(Some(seat), |progress| game.veterans_hint(seat, progress)),
            General::Regular => (game.hint(seat), Vec::new()),
            _ => {
                return Err(Failure::new(StatusCode::BAD_REQUEST, "Hints come from `veteran` or `regular`."));
            }
        };
        Ok(Hint { previews: game.rehearse(seat, &actions), actions, intentions })
    };
    seated.read(hint).await
}

pub async fn thinking(seated: Seated) -> Json<Thinking> {
    Json(Thinking { share: seated.table.thought_for(seated.seat) })
}

pub async fn report(seated: Seated) -> Reply<EndReport> {
    let early = || Failure::new(StatusCode::CONFLICT, "There is no report until the battle is over.");
    seated.read(move |game, _| game.report().ok_or_else(early)).await
}

pub async fn act(seated: Seated, body: SentAction) -> Reply<GameState> {
    seated.change(body, |game, seat, sent: ActionRequest| game.act(seat, sent.seq, &sent.action)).await
}

pub async fn undo(seated: Seated, body: SentAction) -> Reply<GameState> {
    seated.change(body, |game, seat, sent: UndoRequest| game.undo(seat, sent.seq)).await
}

pub async fn rewind(seated: Seated, body: SentAction) -> Reply<GameState> {
    seated.change(body, |game, seat, sent: RewindRequest| game.rewind(seat, sent.seq, sent.beat)).await
}

pub async fn standing(seated: Seated, body: SentAction) -> Reply<GameState> {
    seated
        .change(body, |game, seat, sent: StandingRequest| game.set_standing(seat, &sent.routine, sent.answer))
        .await
}

pub async fn delegate(seated: Seated, body: SentAction) -> Reply<GameState> {
    seated
        .change(body, |game, seat, sent: DelegateRequest| game.delegate(seat, &sent.commands, sent.general))
        .await
}

pub async fn typed_dice(seated: Seated, body: SentAction) -> Reply<GameState> {
    seated.change(body, |game, seat, sent: TypedDiceRequest| game.set_typed_dice(seat, sent.on)).await
}

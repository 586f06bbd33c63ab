//! What a seat can see and do, and what a spectator can see.

use super::Reply;
use crate::company::note;
use crate::door::closes;
use crate::failure::{Failure, Outcome};
use crate::request::{Guest, Player, SentAction, malformed};
use crate::wire::*;
use axum::Json;
use axum::body::Bytes;
use axum::extract::Query;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use linstock_core::contract::General;
use linstock_core::view::{Inspection, Preview};
use linstock_core::{Side, UnitId};
use linstock_game::wire::{Beats, EndReport};
use linstock_game::{Denial, Game, Holder};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;
use std::time::Duration;

/// Under the half minute after which browsers and proxies tend to give up.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

impl Guest {
    pub async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Game, Holder) -> Outcome<T> + Send + 'static,
    ) -> Reply<T> {
        self.work(move |guest| read(&guest.table.game(), guest.holder()).map(Json)).await
    }

    /// Replies with his `GameState` in the game that `work` comes to.
    async fn state_after(
        &self,
        work: impl FnOnce(&Guest) -> Outcome<Arc<Game>> + Send + 'static,
    ) -> Outcome<Response> {
        let json = self.table.state_json(self.work(work).await?, self.holder()).await?;
        Ok(([(header::CONTENT_TYPE, "application/json")], Bytes::from(json)).into_response())
    }
}

impl Player {
    async fn change<T: DeserializeOwned + 'static>(
        &self,
        body: SentAction,
        change: fn(&mut Game, usize, T) -> Result<(), Denial>,
    ) -> Outcome<Response> {
        let seat = self.seat;
        let change = move |guest: &Guest| {
            let request = body.json()?;
            guest.hall.change(&guest.table, |game| change(game, seat, request))
        };
        self.guest.state_after(change).await
    }
}

#[derive(Deserialize)]
pub struct Waiting {
    after: Option<u64>,
}

pub async fn state(guest: Guest, Query(Waiting { after }): Query<Waiting>) -> Outcome<Response> {
    if let Some(version) = after {
        let mut closing = guest.hall.closing.subscribe();
        tokio::select! {
            () = guest.table.changed_from(guest.holder(), version) => {}
            () = tokio::time::sleep(LONGEST_WAIT) => {}
            () = closes(&mut closing) => {}
        }
    }
    guest.state_after(|guest| Ok(guest.table.game())).await
}

pub async fn setting(guest: Guest) -> Reply<Setting> {
    let shelf = guest.hall.library.shelf;
    let setting = move |game: &Game, holder| {
        let mut setting = super::shelf::setting(shelf, game.opening())?.0;
        for side in Side::BOTH.into_iter().filter(|&side| !game.may_read_briefing(holder, side)) {
            setting.scenario.sides[side.index()].briefing.clear();
        }
        Ok(setting)
    };
    guest.read(setting).await
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Held {
    from: usize,
    cuts: usize,
}

pub async fn history(guest: Guest, Query(held): Query<Held>) -> Reply<Beats> {
    guest.table.game().check_on_map()?;
    guest.read(move |game, holder| Ok(game.history(holder, held.from, held.cuts))).await
}

pub async fn preview(Player { guest, seat }: Player, body: SentAction) -> Reply<Preview> {
    guest.read(move |game, _| Ok(game.preview(seat, &body.json()?)?)).await
}

#[derive(Deserialize)]
pub struct Pointing {
    unit: u16,
    other: Option<u16>,
}

pub async fn inspect(guest: Guest, Query(at): Query<Pointing>) -> Reply<Inspection> {
    guest.read(move |game, holder| Ok(game.inspect(holder, UnitId(at.unit), at.other.map(UnitId))?)).await
}

#[derive(Deserialize)]
pub struct Adviser {
    general: Option<General>,
}

pub async fn hint(Player { guest, seat }: Player, Query(Adviser { general }): Query<Adviser>) -> Reply<Hint> {
    let turn = match general.unwrap_or(General::Veteran) {
        General::Veteran => Some(guest.hall.minds.turn(&guest.table).await),
        General::Regular => None,
        _ => return Err(malformed("Hints come from `veteran` or `regular`.".to_owned())),
    };
    let hint = move |Guest { table, .. }: &Guest| {
        let game = table.game();
        let (actions, intentions) = match turn {
            Some(_turn) => table.pondering(Some(seat), |progress| game.veterans_hint(seat, progress)),
            None => (game.hint(seat), Vec::new()),
        };
        Ok(Json(Hint { previews: game.rehearse(seat, &actions), actions, intentions }))
    };
    guest.work(hint).await
}

pub async fn thinking(guest: Guest) -> Json<Thinking> {
    Json(Thinking { share: guest.table.thought_for(guest.holder().seat()) })
}

pub async fn report(guest: Guest) -> Reply<EndReport> {
    let early = || Failure::new(StatusCode::CONFLICT, "There is no report until the battle is over.");
    guest.read(move |game, _| game.report().ok_or_else(early)).await
}

pub async fn act(player: Player, body: SentAction) -> Outcome<Response> {
    player.change(body, |game, seat, sent: ActionRequest| game.act(seat, sent.seq, &sent.action)).await
}

pub async fn undo(player: Player, body: SentAction) -> Outcome<Response> {
    player.change(body, |game, seat, sent: UndoRequest| game.undo(seat, sent.seq)).await
}

pub async fn rewind(player: Player, body: SentAction) -> Outcome<Response> {
    player.change(body, |game, seat, sent: RewindRequest| game.rewind(seat, sent.seq, sent.beat)).await
}

pub async fn consent(Player { guest, seat }: Player, body: SentAction) -> Outcome<Response> {
    let answer = move |Guest { hall, table, .. }: &Guest| {
        let (ConsentRequest { proposal, agree }, asked) = (body.json()?, table.game().state(seat).proposal);
        let game = hall.change(table, |game| game.consent(seat, proposal, agree))?;
        if let Some(asked) = asked.filter(|_| !agree) {
            let fate = if asked.yours_to_answer { "refused" } else { "withdrawn" };
            let text = format!("The request to rewind is {fate} by {}.", table.title_of(seat.into()));
            // The answer stands even if the note cannot be kept.
            let _ = hall.post(table, note(text));
        }
        Ok(game)
    };
    guest.state_after(answer).await
}

pub async fn standing(player: Player, body: SentAction) -> Outcome<Response> {
    player
        .change(body, |game, seat, sent: StandingRequest| game.set_standing(seat, &sent.routine, sent.answer))
        .await
}

pub async fn delegate(player: Player, body: SentAction) -> Outcome<Response> {
    player
        .change(body, |game, seat, sent: DelegateRequest| game.delegate(seat, &sent.commands, sent.general))
        .await
}

pub async fn typed_dice(player: Player, body: SentAction) -> Outcome<Response> {
    player.change(body, |game, seat, sent: TypedDiceRequest| game.set_typed_dice(seat, sent.on)).await
}

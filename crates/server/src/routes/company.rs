//! Links, names and chat.

use super::Reply;
use crate::failure::{Outcome, blocking};
use crate::guard::Caller;
use crate::hall::Hall;
use crate::request::{Guest, SentAction};
use crate::wire::{Company, Link, LinkRequest, Message, NameRequest, StandInRequest};
use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use std::sync::Arc;

pub async fn reissue(State(hall): State<Arc<Hall>>, Path(id): Path<String>, body: SentAction) -> Reply<Link> {
    blocking(move || {
        let (table, LinkRequest { holder }) = (hall.table(&id)?, body.json()?);
        Ok(Json(Link { token: hall.reissue(&table, holder)? }))
    })
    .await
}

pub async fn stand_in(
    State(hall): State<Arc<Hall>>,
    Path(id): Path<String>,
    body: SentAction,
) -> Outcome<StatusCode> {
    blocking(move || {
        let (table, StandInRequest { seat }) = (hall.table(&id)?, body.json()?);
        hall.stand_in(&table, seat).map(|()| StatusCode::NO_CONTENT)
    })
    .await
}

/// The host may see who has come without holding a link himself.
pub async fn company(caller: Caller, Path(id): Path<String>, guest: Outcome<Guest>) -> Reply<Company> {
    let table = match guest {
        Err(_) if caller.is_host => blocking(move || caller.hall.table(&id)).await?,
        guest => guest?.table,
    };
    Ok(Json(table.company()))
}

pub async fn rename(guest: Guest, body: SentAction) -> Reply<Company> {
    guest.work(move |guest| guest.rename(&body.json::<NameRequest>()?.name)).await?;
    Ok(Json(guest.table.company()))
}

pub async fn chat(guest: Guest) -> Reply<Vec<Message>> {
    let messages = guest.work(|guest| guest.hall.store.messages(&guest.table.id, guest.side())).await?;
    Ok(Json(messages.into_iter().map(|(_, message)| message).collect()))
}

pub async fn say(guest: Guest, body: SentAction) -> Outcome<StatusCode> {
    guest.work(move |guest| guest.say(body.json()?)).await.map(|()| StatusCode::NO_CONTENT)
}

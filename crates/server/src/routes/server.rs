//! The server itself.

use super::Reply;
use crate::failure::{Failure, blocking};
use crate::guard::Caller;
use crate::wire::ServerCard;
use axum::Json;
use axum::http::StatusCode;
use linstock_game::save::PROGRAM;
use serde_json::{Value, json};

pub async fn card(Caller { hall, is_host }: Caller) -> Json<ServerCard> {
    Json(ServerCard { host: is_host, address: hall.reach.addresses.first().cloned(), version: PROGRAM })
}

pub async fn health(Caller { hall, .. }: Caller) -> Reply<Value> {
    let health = blocking(move || hall.store.health()).await;
    health.map_err(|failure| Failure { status: StatusCode::SERVICE_UNAVAILABLE, ..failure })?;
    Ok(Json(json!({"status": "ok", "version": PROGRAM})))
}

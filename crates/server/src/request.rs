//! Reads what a request brings: its body and its token.

use crate::failure::{Failure, Outcome, blocking};
use crate::hall::Hall;
use crate::keys::Key;
use crate::table::Table;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use http_body_util::BodyExt;
use linstock_game::Holder;
use serde::de::DeserializeOwned;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::{Instant, timeout_at};

const MEGABYTE: usize = 1_000_000;

/// A body of at most so many megabytes.
pub struct Sent<const LIMIT: usize>(pub Vec<u8>);

pub type SentAction = Sent<1>;
/// A scenario and a house-rule file, of 10 MB each before they were escaped.
pub type SentFiles = Sent<25>;
pub type SentSave = Sent<{ linstock_game::save::SIZE_LIMIT / MEGABYTE }>;

impl<S: Sync, const LIMIT: usize> FromRequest<S> for Sent<LIMIT> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Outcome<Self> {
        let (mut body, mut bytes, mut length) = (request.into_body(), Vec::new(), 0);
        let deadline = Instant::now() + Duration::from_secs(30 + 6 * LIMIT as u64);
        let late =
            |_| Failure::new(StatusCode::REQUEST_TIMEOUT, "The body took too long to arrive; try again.");
        // Read on a little past the limit: a client that is cut off while sending never sees the reason.
        while length <= (LIMIT + 64) * MEGABYTE
            && let Some(frame) = timeout_at(deadline, body.frame()).await.map_err(late)?
        {
            let frame =
                frame.map_err(|error| malformed(format!("The body did not arrive whole: {error}.")))?;
            let data = frame.into_data().unwrap_or_default();
            length += data.len();
            if length <= LIMIT * MEGABYTE {
                bytes.extend_from_slice(&data);
            }
        }
        if length > LIMIT * MEGABYTE {
            let error = format!("The body is over this route's limit of {LIMIT} MB; send less.");
            return Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, error));
        }
        Ok(Sent(bytes))
    }
}

impl<const LIMIT: usize> Sent<LIMIT> {
    pub fn json<T: DeserializeOwned>(&self) -> Outcome<T> {
        read_json(&self.0)
            .map_err(|error| malformed(format!("The body is not the JSON that this route takes: {error}.")))
    }
}

pub fn read_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let mut reader = serde_json::Deserializer::from_slice(bytes);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| error.to_string())?;
    reader.end().map(|()| value).map_err(|error| error.to_string())
}

pub fn malformed(error: String) -> Failure {
    Failure::new(StatusCode::BAD_REQUEST, error)
}

pub fn bearer(parts: &Parts) -> Option<&str> {
    let (scheme, token) = parts.headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// One who has shown a token of the game in the path.
#[derive(Clone)]
pub struct Guest {
    pub hall: Arc<Hall>,
    pub table: Arc<Table>,
    pub key: Key,
}

impl Guest {
    pub async fn admit(hall: Arc<Hall>, id: String, token: String) -> Outcome<Guest> {
        let table = match hall.laid(&id) {
            Some(table) => table,
            None => {
                let (opener, token) = (hall.clone(), token.clone());
                // The token comes first, so that a stranger cannot have games opened.
                let open = move || match Key::find(&opener.store.keys(&id)?, &token) {
                    Some(_) => opener.table(&id),
                    None => Err(Failure::no_token()),
                };
                blocking(open).await?
            }
        };
        let key = table.key(&token).ok_or_else(Failure::no_token)?;
        table.place(key.holder).allowance.request().await?;
        Ok(Guest { hall, table, key })
    }

    pub fn holder(&self) -> Holder {
        self.key.holder
    }

    /// Works off the async threads, within this link's allowance, and only if it is still good.
    pub async fn work<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Guest) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let guest = self.clone();
        let checked = move || guest.table.check(guest.key).and_then(|()| work(&guest));
        self.table.place(self.holder()).allowance.work(checked).await
    }
}

impl FromRequestParts<Arc<Hall>> for Guest {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Outcome<Guest> {
        let Path(id) = Path::from_request_parts(parts, hall).await.map_err(|_| Failure::no_game())?;
        Guest::admit(hall.clone(), id, bearer(parts).unwrap_or_default().to_owned()).await
    }
}

/// A guest who has a seat in a game on the map.
pub struct Player {
    pub guest: Guest,
    pub seat: usize,
}

impl FromRequestParts<Arc<Hall>> for Player {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Outcome<Player> {
        let guest = Guest::from_request_parts(parts, hall).await?;
        guest.table.game().check_on_map()?;
        let seat = guest.holder().seat().ok_or_else(|| Failure::forbidden("A spectator can only watch."))?;
        Ok(Player { guest, seat })
    }
}

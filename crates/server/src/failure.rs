//! Errors, as `{error, rule}` with a status.

use crate::wire::ApiError;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use linstock_core::Problem;
use linstock_game::Denial;
use rusqlite::ErrorCode;

pub type Outcome<T> = Result<T, Failure>;

#[derive(Clone, Debug)]
pub struct Failure {
    pub status: StatusCode,
    pub body: ApiError,
}

impl Failure {
    pub fn new(status: StatusCode, error: impl ToString) -> Failure {
        Failure { status, body: ApiError { error: error.to_string(), rule: None } }
    }

    pub fn not_found(error: impl ToString) -> Failure {
        Failure::new(StatusCode::NOT_FOUND, error)
    }

    pub fn forbidden(error: impl ToString) -> Failure {
        Failure::new(StatusCode::FORBIDDEN, error)
    }

    pub fn no_token() -> Failure {
        let why =
            "This link is not one of this game's, or the host has replaced it. Ask the host for a new one.";
        Failure::new(StatusCode::UNAUTHORIZED, why)
    }

    pub fn no_game() -> Failure {
        Failure::not_found("There is no such game; it may have been deleted.")
    }

    pub fn internal(error: impl ToString) -> Failure {
        Failure::new(StatusCode::INTERNAL_SERVER_ERROR, error)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure::new(StatusCode::BAD_REQUEST, problem)
    }
}

impl From<Denial> for Failure {
    fn from(denial: Denial) -> Failure {
        let (status, error, rule) = match denial {
            Denial::Malformed(why) => (StatusCode::BAD_REQUEST, why, None),
            Denial::Forbidden(why) => (StatusCode::FORBIDDEN, why, None),
            Denial::Stale(why) => (StatusCode::CONFLICT, why, None),
            Denial::Refused { why, rule } => (StatusCode::UNPROCESSABLE_ENTITY, why, rule),
        };
        Failure { status, body: ApiError { error, rule } }
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Failure {
        if is_unwritable(&error) {
            let why = format!(
                "The host's disk is full or cannot be written ({error}), so that was not done. Nothing is lost: \
                 try again when the host has made room."
            );
            return Failure::new(StatusCode::INSUFFICIENT_STORAGE, why);
        }
        Failure::internal(format!("The database failed ({error}), and nothing has changed."))
    }
}

/// A quota or a limit on a file's size comes as a plain failure to write.
pub fn is_unwritable(error: &rusqlite::Error) -> bool {
    matches!(
        error.sqlite_error_code(),
        Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure | ErrorCode::ReadOnly)
    )
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let again = (self.status == StatusCode::TOO_MANY_REQUESTS).then_some([(header::RETRY_AFTER, "1")]);
        let how = (self.status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.status, again, how, Extension(self.clone()), Json(self.body)).into_response()
    }
}

/// Gives the framework's own errors, such as a wrong method, the same shape as ours.
pub async fn as_json(response: Response) -> Response {
    let status = response.status();
    let is_json = response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/json");
    if is_json || !(status.is_client_error() || status.is_server_error()) {
        return response;
    }
    let said = axum::body::to_bytes(response.into_body(), 4096).await.unwrap_or_default();
    let error =
        if said.is_empty() { status.to_string() } else { String::from_utf8_lossy(&said).into_owned() };
    Failure::new(status, error).into_response()
}

/// Runs work off the async threads. A panic in it fails this request and no other.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Outcome<T> + Send + 'static) -> Outcome<T> {
    let fault = "Linstock has hit a fault of its own, and nothing has changed. Its terminal has the details.";
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(Failure::internal(fault)))
}

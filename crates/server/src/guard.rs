//! Keeps other web sites out, and guests away from what is the host's.

use crate::door::Peer;
use crate::failure::{Failure, Outcome, blocking};
use crate::hall::Hall;
use crate::keys;
use crate::request::bearer;
use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, Version, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::sync::Arc;
use std::time::Instant;

/// Styles may be inline, since the printed pack and the study report are single files. Scripts never may.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; \
    font-src 'self' data:; frame-src 'self' blob:; connect-src 'self' blob:; object-src 'none'; base-uri 'none'; \
    form-action 'self'; frame-ancestors 'self'";

const PROXY_MARKS: [&str; 6] =
    ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

pub async fn own_site(State(hall): State<Arc<Hall>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    let mut response = if !hall.reach.answers_to(host) {
        let why = "Linstock does not answer to this host name. Use the address that it printed; \
                   behind a proxy, start it with --public.";
        Failure::forbidden(why).into_response()
    } else if text(header::ORIGIN).is_some_and(|origin| !hall.reach.is_own_page(origin, host)) {
        let why = "Pages from other sites may not use Linstock. Behind a proxy, start it with --public.";
        Failure::forbidden(why).into_response()
    } else {
        next.run(request).await
    };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::X_FRAME_OPTIONS, HeaderValue::from_static("SAMEORIGIN"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

/// Tokens travel in headers and socket messages, so a path is safe to log.
pub async fn log(request: Request, next: Next) -> Response {
    let (began, method, uri) = (Instant::now(), request.method().clone(), request.uri().clone());
    let peer = request.extensions().get::<Arc<Peer>>().map(|peer| tracing::field::display(peer.address));
    let response = next.run(request).await;
    let (status, ms) = (response.status().as_u16(), began.elapsed().as_millis() as u64);
    match response.extensions().get::<Failure>().filter(|failure| failure.status.is_server_error()) {
        Some(Failure { body, .. }) => {
            tracing::error!(%method, path = uri.path(), status, ms, peer, error = body.error, "request failed")
        }
        None => tracing::debug!(%method, path = uri.path(), status, ms, peer, "request"),
    }
    response
}

/// Proof that a request is the host's.
pub struct Host;

impl FromRequestParts<Arc<Hall>> for Host {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Outcome<Host> {
        let keyless =
            "Only the host may do that. Open the host's link that Linstock printed when it started.";
        match (hall.reach.host_key, bearer(parts)) {
            (Some(key), Some(given)) if keys::hash(given) == key => Ok(Host),
            (Some(_), Some(_)) => Err(Failure::forbidden(keyless)),
            (Some(_), None) => Err(Failure::new(StatusCode::UNAUTHORIZED, keyless)),
            (None, _) if is_direct(parts) => Ok(Host),
            (None, _) => Err(Failure::forbidden(
                "Only the host may do that, and only from the machine that Linstock runs on. \
                 Behind a proxy, start it with --public.",
            )),
        }
    }
}

/// A last defence for one who has put a proxy in front without saying so. nginx speaks HTTP/1.0 unless told.
fn is_direct(parts: &Parts) -> bool {
    parts.extensions.get::<Arc<Peer>>().is_some_and(|peer| peer.address.is_loopback())
        && parts.version != Version::HTTP_10
        && !PROXY_MARKS.iter().any(|name| parts.headers.contains_key(*name))
}

/// Whoever asks for something that needs no token.
pub struct Caller {
    pub hall: Arc<Hall>,
    pub is_host: bool,
}

impl FromRequestParts<Arc<Hall>> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Outcome<Caller> {
        Ok(Caller { is_host: Host::from_request_parts(parts, hall).await.is_ok(), hall: hall.clone() })
    }
}

impl Caller {
    pub async fn work<T: Send + 'static>(
        self,
        work: impl FnOnce(&Hall) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let hall = self.hall.clone();
        if self.is_host {
            return blocking(move || work(&hall)).await;
        }
        self.hall.strangers.request().await?;
        self.hall.strangers.work(move || work(&hall)).await
    }
}

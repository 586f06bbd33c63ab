//! Takes connections, within limits on how many and how slow, and sees them out when the server stops.

use crate::Options;
use crate::hall::lock;
use axum::Router;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use linstock_core::Problem;
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr};
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

/// The year of Cowpens. A port that stays the same keeps the browser's bookmarks and settings good.
const USUAL_PORT: u16 = 1781;
/// From any one other machine. A proxy on this one speaks for many, and has limits of its own.
const MOST_CONNECTIONS: usize = 256;
const MOST_FILES: u64 = 16_384;
/// For a request to begin, or for the next one on the same connection.
const PATIENCE: Duration = Duration::from_secs(75);
const MOST_HEADER_BYTES: usize = 64 * 1024;

type Counts = Arc<Mutex<HashMap<IpAddr, usize>>>;

/// The other end of a connection, which counts against its limit for as long as this is held.
pub struct Peer {
    pub address: IpAddr,
    counts: Counts,
}

impl Peer {
    fn admit(address: IpAddr, counts: &Counts) -> Option<Peer> {
        let mut all = lock(counts);
        let count = all.entry(address).or_default();
        (*count < MOST_CONNECTIONS || address.is_loopback()).then(|| {
            *count += 1;
            Peer { address, counts: counts.clone() }
        })
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        lock(&self.counts).retain(|address, count| {
            *count -= usize::from(*address == self.address);
            *count > 0
        });
    }
}

pub async fn open(options: &Options) -> Result<TcpListener, Problem> {
    // Some systems start a program with room for only 256 connections.
    let _ = rlimit::increase_nofile_limit(MOST_FILES);
    let address = if options.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let port = options.port.unwrap_or(USUAL_PORT);
    match TcpListener::bind((address, port)).await {
        Ok(listener) => Ok(listener),
        // A proxy would go on knocking at the usual one.
        Err(_) if options.port.is_none() && options.public.is_none() => {
            TcpListener::bind((address, 0)).await.map_err(cannot_serve)
        }
        Err(error) => Err(Problem::new(
            match error.kind() {
                ErrorKind::AddrInUse => format!("port {port} is in use"),
                _ => format!("cannot listen on port {port}: {error}"),
            },
            "give another with --port, or --port 0 to take a free one",
        )),
    }
}

pub fn cannot_serve(error: io::Error) -> Problem {
    Problem::new(
        format!("cannot serve: {error}"),
        "check that this machine lets programs listen on the network",
    )
}

/// Resolves once the server is stopping.
pub async fn closes(closing: &mut watch::Receiver<bool>) {
    let _ = closing.wait_for(|closing| *closing).await;
}

pub async fn keep(listener: TcpListener, routes: Router, mut closing: watch::Receiver<bool>) {
    let counts = Counts::default();
    loop {
        let knock = tokio::select! {
            knock = listener.accept() => knock,
            () = closes(&mut closing) => return,
        };
        match knock.map(|(stream, from)| (stream, Peer::admit(from.ip(), &counts))) {
            Ok((stream, Some(peer))) => {
                _ = tokio::spawn(attend(stream, peer, routes.clone(), closing.clone()))
            }
            Ok((_, None)) => tracing::debug!("too many connections from one address"),
            Err(error) => {
                tracing::warn!(%error, "cannot take a connection");
                tokio::time::sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

async fn attend(stream: TcpStream, peer: Peer, routes: Router, mut closing: watch::Receiver<bool>) {
    let _ = stream.set_nodelay(true);
    let (peer, routes) = (Arc::new(peer), TowerToHyperService::new(routes));
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer.clone());
        routes.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_HEADER_BYTES);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    tokio::select! {
        _ = &mut connection => return,
        () = closes(&mut closing) => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_machine_cannot_take_every_connection() {
        let (counts, [greedy, other]) =
            (Counts::default(), [7, 8].map(|last| IpAddr::from([192, 0, 2, last])));
        let mut held: Vec<_> = (0..300).filter_map(|_| Peer::admit(greedy, &counts)).collect();
        assert_eq!(held.len(), MOST_CONNECTIONS);
        assert!(Peer::admit(other, &counts).is_some());
        held.pop();
        assert!(Peer::admit(greedy, &counts).is_some());
    }
}

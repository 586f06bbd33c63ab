//! The table's server: the HTTP API, its sockets, the database and the embedded client.

mod allowance;
mod client;
mod company;
mod door;
mod failure;
mod guard;
mod hall;
mod keys;
mod lab;
mod library;
mod minds;
mod reach;
mod request;
mod routes;
mod store;
mod table;
pub mod wire;

pub use client::typefaces;
pub use store::back_up;

use hall::Hall;
use library::Library;
use linstock_core::contract::Shelf;
use linstock_core::{Problem, Source};
use reach::Reach;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use store::Store;
use tokio::runtime::Runtime;

/// How long requests in hand are given to finish when the server stops.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Options {
    /// `None` for the usual port, or any free one if that is taken.
    pub port: Option<u16>,
    /// The folder that holds the database.
    pub data: PathBuf,
    /// Listen on every network, not only on this machine.
    pub lan: bool,
    /// The address at which a proxy offers it to others.
    pub public: Option<String>,
    /// `None` for one that lasts until the server stops.
    pub host_key: Option<String>,
    /// House-rule files for every new game of their rule sets.
    pub house: Vec<Source>,
}

/// A running server. Dropping it stops it cleanly; whatever it has acknowledged is already on disk.
pub struct Server {
    runtime: Option<Runtime>,
    hall: Arc<Hall>,
    port: u16,
    host_key: Option<String>,
}

impl Server {
    pub fn start(shelf: Shelf, options: &Options) -> Result<Server, Problem> {
        let library = Library::new(shelf, &options.house)?;
        let runtime = Runtime::new().map_err(door::cannot_serve)?;
        let listener = runtime.block_on(door::open(options))?;
        let port = listener.local_addr().map_err(door::cannot_serve)?.port();
        let (reach, host_key) = Reach::new(options, port)?;
        let hall = Arc::new(Hall::new(library, Store::open(&options.data)?, reach));
        runtime.spawn(door::keep(listener, routes::all(hall.clone()), hall.closing.subscribe()));
        let waker = hall.clone();
        runtime.spawn_blocking(move || waker.wake_all());
        tracing::info!(port, lan = options.lan, public = options.public, "started");
        Ok(Server { runtime: Some(runtime), hall, port, host_key })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// Where it is on this machine.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// Where other people find it, the likeliest first.
    pub fn addresses(&self) -> &[String] {
        &self.hall.reach.addresses
    }

    /// `None` if only this machine can reach it, which makes whoever does the host.
    pub fn host_key(&self) -> Option<&str> {
        self.host_key.as_deref()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let Some(runtime) = self.runtime.take() else { return };
        self.hall.closing.send_replace(true);
        // Every connection holds a receiver until it has said goodbye.
        let _ = runtime.block_on(async { tokio::time::timeout(GRACE, self.hall.closing.closed()).await });
        runtime.shutdown_timeout(GRACE);
        self.hall.store.tidy();
        tracing::info!("stopped");
    }
}

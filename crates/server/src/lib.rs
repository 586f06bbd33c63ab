//! The table's server: the HTTP API, the database and the embedded client.

mod client;
mod failure;
mod guard;
mod hall;
mod lab;
mod library;
mod request;
mod routes;
mod store;
pub mod wire;

pub use client::typefaces;

use hall::Hall;
use library::Library;
use linstock_core::contract::Shelf;
use linstock_core::{Problem, Source};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use store::Store;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::task::JoinHandle;

/// The year of Cowpens. A port that stays the same keeps the browser's bookmarks and settings good.
const USUAL_PORT: u16 = 1781;

pub struct Options {
    /// `None` for the usual port, or any free one if that is taken.
    pub port: Option<u16>,
    /// The folder that holds the database.
    pub data: PathBuf,
    /// Listen on every network, not only on this machine.
    pub lan: bool,
    /// House-rule files for every new game of their rule sets.
    pub house: Vec<Source>,
}

/// A running server. Dropping it stops it; whatever it has acknowledged is already on disk.
pub struct Server {
    runtime: Runtime,
    serving: JoinHandle<io::Result<()>>,
    port: u16,
}

impl Server {
    pub fn start(shelf: Shelf, options: &Options) -> Result<Server, Problem> {
        let library = Library::new(shelf, &options.house)?;
        let runtime = Runtime::new().map_err(cannot_serve)?;
        let listener = runtime.block_on(listen(options))?;
        let port = listener.local_addr().map_err(cannot_serve)?.port();
        let hall = Arc::new(Hall::new(library, Store::open(&options.data)?));
        let service =
            routes::all(hall.clone(), options.lan).into_make_service_with_connect_info::<SocketAddr>();
        runtime.spawn_blocking(move || hall.wake_all());
        let serving = runtime.spawn(async { axum::serve(listener, service).await });
        Ok(Server { runtime, serving, port })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// Serves until the process is ended.
    pub fn wait(self) -> Result<(), Problem> {
        self.runtime.block_on(self.serving).unwrap_or_else(|error| Err(error.into())).map_err(cannot_serve)
    }
}

async fn listen(options: &Options) -> Result<TcpListener, Problem> {
    let address = if options.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    match (TcpListener::bind((address, options.port.unwrap_or(USUAL_PORT))).await, options.port) {
        (Ok(listener), _) => Ok(listener),
        (Err(_), None) => TcpListener::bind((address, 0)).await.map_err(cannot_serve),
        (Err(error), Some(port)) => Err(Problem::new(
            match error.kind() {
                ErrorKind::AddrInUse => format!("port {port} is in use"),
                _ => format!("cannot listen on port {port}: {error}"),
            },
            "give another with --port, or leave --port out to take a free one",
        )),
    }
}

fn cannot_serve(error: io::Error) -> Problem {
    Problem::new(
        format!("cannot serve: {error}"),
        "check that this machine lets programs listen on the network",
    )
}

//! Links, names and chat, and what passes over a socket.

use linstock_core::{Point, Side};
use linstock_game::wire::{GameState, Holder};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct LinkRequest {
    pub holder: Holder,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandInRequest {
    pub seat: usize,
}

#[derive(Debug, Serialize, TS)]
pub struct Link {
    pub token: String,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NameRequest {
    pub name: String,
}

/// Who is at a table.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Company {
    pub seats: Vec<Companion>,
    /// How many spectators are connected.
    pub watchers: usize,
    /// Whether the umpire is.
    pub umpire: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Companion {
    pub name: Option<String>,
    pub connected: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Hearers {
    All,
    Side,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Saying {
    pub text: String,
    pub to: Hearers,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Message {
    /// Null for a note by Linstock.
    pub from: Option<Holder>,
    /// The writer's name at the time.
    pub name: Option<String>,
    /// The only side that may read it.
    pub side: Option<Side>,
    pub text: String,
    /// In seconds since 1970.
    pub at: u64,
}

/// What a socket is sent. `hello` comes first, and once.
#[derive(Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Call {
    Hello { token: String },
    Say { text: String, to: Hearers },
    Ping { at: Point, to: Hearers },
}

/// What a socket sends.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum News {
    /// At once, and at each change.
    State {
        state: Box<GameState>,
    },
    /// The same for an umpired game: fetch the desk.
    Desk {
        seq: u64,
        version: u64,
    },
    /// At once, and at each change.
    Company {
        company: Company,
    },
    /// Once: the latest so far.
    Chat {
        messages: Vec<Message>,
    },
    Said {
        message: Message,
    },
    /// `side` is the only one that is shown it.
    Ping {
        from: Holder,
        at: Point,
        side: Option<Side>,
    },
    Error {
        status: u16,
        error: String,
    },
}

//! One game in memory, with those who hold links to it.

use crate::allowance::Allowance;
use crate::failure::{Failure, Outcome, blocking};
use crate::hall::lock;
use crate::keys::Key;
use crate::wire::Message;
use axum::extract::ws::Utf8Bytes;
use linstock_core::{Point, Side};
use linstock_game::{Game, Holder, Progress};
use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};
use std::time::Instant;
use tokio::sync::{broadcast, watch};

/// A socket that falls this far behind is closed, and catches up by connecting again.
const NOTICES_KEPT: usize = 64;

pub struct Table {
    pub id: String,
    pub game: watch::Sender<Arc<Game>>,
    pub notices: broadcast::Sender<Notice>,
    pub keys: Mutex<Vec<Key>>,
    places: HashMap<Holder, Place>,
    pub used: Mutex<Instant>,
    /// Held while anything of this game is written, so that it is told in the order that it was stored.
    pub writing: Mutex<()>,
    /// A game has one general thinking at a time.
    pub thinking: Arc<tokio::sync::Mutex<()>>,
    /// How far `veteran` has got: with a hint for a seat, or under `None` with his own plans.
    pondered: Mutex<HashMap<Option<usize>, f64>>,
}

/// What goes with one holder's link.
#[derive(Default)]
pub struct Place {
    pub allowance: Allowance,
    pub name: Mutex<Option<String>>,
    pub sockets: AtomicUsize,
    /// His state as JSON, with the game's version. It is made once, for a reply and however many sockets.
    latest: tokio::sync::Mutex<Option<(u64, Utf8Bytes)>>,
}

/// What the sockets at a table are told, besides changes to the game.
#[derive(Clone)]
pub enum Notice {
    Company,
    /// With its number in the database.
    Said(i64, Arc<Message>),
    Ping {
        from: Holder,
        at: Point,
        side: Option<Side>,
    },
    /// Some keys are no longer good.
    Revoked,
    /// The game is deleted, or another server has changed it.
    Cleared,
}

impl Table {
    pub fn new(id: &str, game: Game, mut keys: Vec<Key>, names: &[(usize, String)]) -> Table {
        let place = |holder: Holder| {
            let name =
                names.iter().find(|(seat, _)| holder.seat() == Some(*seat)).map(|(_, name)| name.clone());
            (holder, Place { name: name.into(), ..Place::default() })
        };
        let places: HashMap<_, _> = game.holders().into_iter().map(place).collect();
        keys.retain(|key| places.contains_key(&key.holder));
        Table {
            id: id.to_owned(),
            game: watch::Sender::new(Arc::new(game)),
            notices: broadcast::Sender::new(NOTICES_KEPT),
            keys: keys.into(),
            places,
            used: Instant::now().into(),
            writing: Mutex::default(),
            thinking: Arc::default(),
            pondered: Mutex::default(),
        }
    }

    pub fn game(&self) -> Arc<Game> {
        self.game.borrow().clone()
    }

    pub fn key(&self, token: &str) -> Option<Key> {
        Key::find(&lock(&self.keys), token)
    }

    pub fn check(&self, key: Key) -> Outcome<()> {
        lock(&self.keys).contains(&key).then_some(()).ok_or_else(Failure::no_token)
    }

    /// Only for the holder of one of its keys.
    pub fn place(&self, holder: Holder) -> &Place {
        &self.places[&holder]
    }

    /// `None` for a computer's seat, or for the umpire of a game that has none.
    pub fn place_of(&self, holder: Holder) -> Option<&Place> {
        self.places.get(&holder)
    }

    pub async fn state_json(&self, game: Arc<Game>, holder: Holder) -> Outcome<Utf8Bytes> {
        let (version, mut latest) = (game.version(), self.place(holder).latest.lock().await);
        if let Some((_, json)) = latest.as_ref().filter(|(made, _)| *made == version) {
            return Ok(json.clone());
        }
        let write = move || serde_json::to_string(&game.state(holder)).map_err(Failure::internal);
        let mut json = blocking(write).await?;
        // It is kept until the next change.
        json.shrink_to_fit();
        let json = Utf8Bytes::from(json);
        *latest = Some((version, json.clone()));
        Ok(json)
    }

    pub fn announce(&self, notice: Notice) {
        // There may be nobody listening.
        let _ = self.notices.send(notice);
    }

    pub fn pondering<T>(&self, seat: Option<usize>, think: impl FnOnce(Progress) -> T) -> T {
        let thought = think(&|share| _ = lock(&self.pondered).insert(seat, share));
        lock(&self.pondered).remove(&seat);
        thought
    }

    pub fn thought_for(&self, seat: Option<usize>) -> Option<f64> {
        let pondered = lock(&self.pondered);
        pondered.get(&seat).or(pondered.get(&None)).copied()
    }

    pub async fn changed_from(&self, holder: Holder, version: u64) {
        // The sender lives as long as `self`, so this cannot fail.
        let _ = self.game.subscribe().wait_for(|game| game.version_for(holder) != version).await;
    }
}

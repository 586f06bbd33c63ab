//! The games in play. A change is made on a copy, written to disk, and only then shown, so a refusal,
//! a failed write or a panic leaves a game as it was, and readers never wait for a writer.

use crate::failure::{Failure, Outcome, blocking};
use crate::lab::Lab;
use crate::library::Library;
use crate::store::{Change, Key, Store};
use crate::wire::{GameListing, Seating};
use axum::http::StatusCode;
use linstock_core::Source;
use linstock_game::{Advance, Denial, Game, Progress};
use sha2::{Digest, Sha256};
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use tokio::sync::{Semaphore, watch};

/// Past this many, games that nobody is using are left to the database.
const TABLES_KEPT: usize = 256;
/// How many requests to a general share one write.
const ADVICE_PER_WRITE: usize = 8;
const RETRY: Duration = Duration::from_secs(2);

pub struct Hall {
    pub library: Library,
    pub lab: Lab,
    store: Mutex<Store>,
    tables: Mutex<HashMap<String, Arc<Table>>>,
    /// Why games failed to open.
    damage: Mutex<HashMap<String, String>>,
    /// Generals take turns at the processors.
    minds: Semaphore,
}

pub struct Table {
    id: String,
    game: watch::Sender<Arc<Game>>,
    keys: Mutex<Vec<Key>>,
    writing: Mutex<()>,
    thinking: tokio::sync::Mutex<()>,
    /// How far `veteran` has got: with a hint for a seat, or under `None` with his own plans.
    pondered: Mutex<HashMap<Option<usize>, f64>>,
}

impl Table {
    pub fn game(&self) -> Arc<Game> {
        self.game.borrow().clone()
    }

    pub fn seat(&self, token: &str) -> Option<usize> {
        let (given, seats) = (hash(token), self.game().seats().len());
        lock(&self.keys).iter().find(|(hash, seat)| *hash == given && *seat < seats).map(|(_, seat)| *seat)
    }

    pub fn pondering<T>(&self, seat: Option<usize>, think: impl FnOnce(Progress) -> T) -> T {
        let thought = think(&|share| _ = lock(&self.pondered).insert(seat, share));
        lock(&self.pondered).remove(&seat);
        thought
    }

    pub fn thought_for(&self, seat: usize) -> Option<f64> {
        let pondered = lock(&self.pondered);
        pondered.get(&Some(seat)).or(pondered.get(&None)).copied()
    }

    pub async fn changed_from(&self, version: u64) {
        // The sender lives as long as `self`, so this cannot fail.
        let _ = self.game.subscribe().wait_for(|game| game.version() != version).await;
    }
}

/// Every method blocks, and belongs on one of the runtime's blocking threads.
impl Hall {
    pub fn new(library: Library, store: Store) -> Hall {
        let minds = Semaphore::new(std::thread::available_parallelism().map_or(1, usize::from));
        Hall {
            library,
            lab: Lab::default(),
            store: Mutex::new(store),
            tables: Mutex::default(),
            damage: Mutex::default(),
            minds,
        }
    }

    pub fn store(&self) -> MutexGuard<'_, Store> {
        lock(&self.store)
    }

    /// Lets the computer carry on wherever the last server left it thinking.
    pub fn wake_all(self: &Arc<Hall>) {
        let ids = self.store().awaiting_computer().unwrap_or_default();
        for failure in ids.iter().filter_map(|id| self.table(id).err()) {
            warn(&failure.body.error);
        }
    }

    pub fn admit(self: &Arc<Hall>, game: Game) -> Outcome<Seating> {
        let id = random_hex::<8>()?;
        let (seating, keys) = cut_keys(&id, &game)?;
        let built_in = self.library.shelf.scenario_ids().find(|id| **id == *game.source().name);
        let change = Change::new(&game, None);
        self.store().insert(&id, built_in, &game, &change, &keys)?;
        self.lay(&id, game, keys);
        Ok(seating)
    }

    pub fn table(self: &Arc<Hall>, id: &str) -> Outcome<Arc<Table>> {
        if let Some(table) = lock(&self.tables).get(id) {
            return Ok(table.clone());
        }
        let save = Source::new(&format!("stored game {id}"), &self.export(id)?);
        let game = Game::load(self.library.shelf, &save).map_err(|problem| {
            let why =
                format!("This game cannot be opened, but is kept and can be exported: {}.", problem.fault);
            lock(&self.damage).insert(id.to_owned(), why.clone());
            Failure::internal(why)
        })?;
        let keys = self.store().keys(id)?;
        Ok(self.lay(id, game, keys))
    }

    fn lay(self: &Arc<Hall>, id: &str, game: Game, keys: Vec<Key>) -> Arc<Table> {
        let mut tables = lock(&self.tables);
        if tables.len() >= TABLES_KEPT {
            tables.retain(|_, table| Arc::strong_count(table) > 1);
        }
        let table = tables.entry(id.to_owned()).or_insert_with(|| {
            let (game, keys) = (watch::Sender::new(Arc::new(game)), Mutex::new(keys));
            Arc::new(Table {
                id: id.to_owned(),
                game,
                keys,
                writing: Mutex::default(),
                thinking: Default::default(),
                pondered: Mutex::default(),
            })
        });
        self.wake(table);
        table.clone()
    }

    pub fn resume(self: &Arc<Hall>, id: &str) -> Outcome<Seating> {
        let table = self.table(id)?;
        let (seating, keys) = cut_keys(id, &table.game())?;
        self.store().add_keys(id, &keys)?;
        lock(&table.keys).extend(keys);
        Ok(seating)
    }

    /// Straight from the database, so that a damaged game can be taken out and mended.
    pub fn export(&self, id: &str) -> Outcome<String> {
        let parts = self.store().parts(id)?;
        Ok(parts.join())
    }

    pub fn list(&self) -> Outcome<Vec<GameListing>> {
        let mut listings = self.store().list()?;
        for listing in &mut listings {
            if let Some(why) = lock(&self.damage).get(&listing.id) {
                (listing.progress, listing.damage) = (None, Some(why.clone()));
            }
        }
        Ok(listings)
    }

    pub fn delete(&self, id: &str) -> Outcome<()> {
        self.store().delete(id)?;
        lock(&self.tables).remove(id);
        Ok(())
    }

    pub fn change(
        self: &Arc<Hall>,
        table: &Arc<Table>,
        change: impl FnOnce(&mut Game) -> Result<(), Denial>,
    ) -> Outcome<Arc<Game>> {
        let _writing = lock(&table.writing);
        let mut next = Game::clone(&table.game());
        change(&mut next)?;
        let next = self.commit(table, next)?;
        self.wake(table);
        Ok(next)
    }

    /// Only while holding the table's `writing`.
    fn commit(&self, table: &Table, next: Game) -> Outcome<Arc<Game>> {
        let earlier = table.game();
        let change = Change::new(&next, Some(&earlier));
        let written = self.store().update(&table.id, earlier.version(), &change);
        if written.as_ref().is_err_and(|failure| failure.status != StatusCode::INTERNAL_SERVER_ERROR) {
            // The database has moved on without this table.
            lock(&self.tables).remove(&table.id);
        }
        written?;
        let next = Arc::new(next);
        table.game.send_replace(next.clone());
        Ok(next)
    }

    /// Has the computer play in the background for as long as it is awaited.
    fn wake(self: &Arc<Hall>, table: &Arc<Table>) {
        let (hall, table) = (self.clone(), table.clone());
        tokio::spawn(async move {
            let _thinking = table.thinking.lock().await;
            loop {
                let mind = hall.minds.acquire().await;
                let (thinker, at) = (hall.clone(), table.clone());
                let thought = blocking(move || thinker.think(&at)).await;
                drop(mind);
                match thought {
                    Ok(true) => {}
                    Err(failure) if failure.status == StatusCode::INTERNAL_SERVER_ERROR => {
                        warn(&failure.body.error);
                        tokio::time::sleep(RETRY).await;
                    }
                    Ok(false) | Err(_) => return,
                }
            }
        });
    }

    /// Returns whether there may be more to do. No lock is held while a general thinks; if a person
    /// acts meanwhile, the thought is thrown away.
    fn think(&self, table: &Table) -> Outcome<bool> {
        let base = table.game();
        let mut next = Game::clone(&base);
        let played = catch_unwind(AssertUnwindSafe(|| {
            for _ in 0..ADVICE_PER_WRITE {
                match table.pondering(None, |progress| next.advance_watched(progress)) {
                    Advance::Idle => break,
                    Advance::Acted => {}
                    Advance::Slipped(fault) => warn(&format!("game {}: {fault}", table.id)),
                }
            }
        }));
        if played.is_err() {
            next = Game::clone(&base);
            next.stall(
                "The computer has hit a fault in Linstock. Rewind or override to get past it.".to_owned(),
            );
        }
        if next.version() == base.version() {
            return Ok(false);
        }
        let _writing = lock(&table.writing);
        if Arc::ptr_eq(&base, &table.game()) {
            self.commit(table, next)?;
        }
        Ok(true)
    }
}

/// Nothing guarded here is left half changed by a panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn warn(what: &str) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "warning: {}", what.replace(char::is_control, " "));
}

/// A new token for each human seat, or else one for a watcher; and what is stored of them.
fn cut_keys(id: &str, game: &Game) -> Outcome<(Seating, Vec<Key>)> {
    let token = |wanted: bool| wanted.then(random_hex::<24>).transpose();
    let seats = game.seats().iter().map(|seat| token(seat.is_human())).collect::<Outcome<Vec<_>>>()?;
    let watcher = token(seats.iter().all(Option::is_none))?;
    let tokens = seats.iter().enumerate().chain([(0, &watcher)]);
    let keys = tokens.filter_map(|(seat, token)| Some((hash(token.as_ref()?), seat))).collect();
    Ok((Seating { id: id.to_owned(), seats, watcher }, keys))
}

fn hash(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

pub fn random_hex<const BYTES: usize>() -> Outcome<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Failure::internal)?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

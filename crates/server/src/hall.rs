//! The games in play. A change is made on a copy, written to disk, and only then shown, so a refusal,
//! a failed write or a panic leaves a game as it was, and readers never wait for a writer.

use crate::allowance::Allowance;
use crate::failure::{Failure, Outcome};
use crate::keys::{Key, random_hex};
use crate::lab::Lab;
use crate::library::Library;
use crate::minds::Minds;
use crate::reach::Reach;
use crate::store::{Change, Store};
use crate::table::{Notice, Table};
use crate::wire::{GameListing, Progress, Seating};
use linstock_core::Source;
use linstock_game::{Denial, Game, Holder};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tokio::sync::watch;

/// A game that nobody is using is left to the database after this long, or sooner if there are too many.
const TABLE_KEPT: Duration = Duration::from_secs(600);
const MOST_TABLES: usize = 300;

pub struct Hall {
    pub library: Library,
    pub lab: Lab,
    pub store: Store,
    pub reach: Reach,
    pub minds: Minds,
    pub strangers: Allowance,
    /// Becomes true when the server stops.
    pub closing: watch::Sender<bool>,
    tables: Mutex<HashMap<String, Arc<Table>>>,
    /// Why games failed to open.
    damage: Mutex<HashMap<String, String>>,
}

/// Every method but `laid` blocks, and belongs on one of the runtime's blocking threads.
impl Hall {
    pub fn new(library: Library, store: Store, reach: Reach) -> Hall {
        Hall {
            library,
            lab: Lab::default(),
            store,
            reach,
            minds: Minds::default(),
            strangers: Allowance::default(),
            closing: watch::Sender::new(false),
            tables: Mutex::default(),
            damage: Mutex::default(),
        }
    }

    pub fn admit(self: &Arc<Hall>, game: Game) -> Outcome<Seating> {
        let id = random_hex::<8>()?;
        let (seating, keys) = cut_keys(&id, &game, game.holders())?;
        let built_in = self.library.shelf.scenario_ids().find(|id| **id == *game.source().name);
        self.store.insert(&id, built_in, &game, &keys)?;
        tracing::info!(game = id, title = game.scenario().title, "game made");
        self.lay(Table::new(&id, game, keys, &[]));
        Ok(seating)
    }

    /// If it is in memory.
    pub fn laid(&self, id: &str) -> Option<Arc<Table>> {
        lock(&self.tables).get(id).cloned().inspect(|table| *lock(&table.used) = Instant::now())
    }

    pub fn table(self: &Arc<Hall>, id: &str) -> Outcome<Arc<Table>> {
        if let Some(table) = self.laid(id) {
            return Ok(table);
        }
        let save = Source::new(&format!("stored game {id}"), &self.store.parts(id)?.join());
        let game = Game::take_up(self.library.shelf, &save).map_err(|problem| {
            // The fault may quote a secret, so it is for the host's list and log.
            tracing::warn!(game = id, fault = problem.fault, "game cannot be opened");
            let why = "This game cannot be opened, but is kept.";
            lock(&self.damage).insert(id.to_owned(), format!("{why} The reason: {}.", problem.fault));
            Failure::internal(format!("{why} The host's list of games says why."))
        })?;
        Ok(self.lay(Table::new(id, game, self.store.keys(id)?, &self.store.names(id)?)))
    }

    fn lay(self: &Arc<Hall>, table: Table) -> Arc<Table> {
        let mut tables = lock(&self.tables);
        let unused = tables.values().filter(|table| Arc::strong_count(table) == 1);
        let mut unused: Vec<_> = unused.map(|table| (*lock(&table.used), table.id.clone())).collect();
        unused.sort();
        for (used, id) in unused {
            if tables.len() >= MOST_TABLES || used.elapsed() > TABLE_KEPT {
                tables.remove(&id);
            }
        }
        let table = tables.entry(table.id.clone()).or_insert_with(|| Arc::new(table)).clone();
        drop(tables);
        self.wake(&table);
        table
    }

    fn clear(&self, id: &str) {
        lock(&self.tables).remove(id).inspect(|table| table.announce(Notice::Cleared));
    }

    /// More tokens, for a game in which the host has nobody to cheat.
    pub fn resume(self: &Arc<Hall>, id: &str) -> Outcome<Seating> {
        let table = self.table(id)?;
        let (game, _writing) = (table.game(), lock(&table.writing));
        if game.is_shared() {
            let why =
                "Each seat of this game has its own link. Have a lost one replaced, which tells the players.";
            return Err(Failure::forbidden(why));
        }
        let mut holders = game.holders();
        holders.retain(|holder| !game.is_umpired() || holder.seat().is_none());
        let (seating, keys) = cut_keys(id, &game, holders)?;
        self.store.add_keys(id, &keys)?;
        lock(&table.keys).extend(keys);
        Ok(seating)
    }

    /// A game that cannot be opened comes straight from the database, so that it can be mended. Its seed and
    /// secrets cannot be taken out, so it must be known that there is nobody to cheat.
    pub fn export(self: &Arc<Hall>, id: &str, with_secrets: bool) -> Outcome<String> {
        match self.table(id) {
            Ok(table) => Ok(table.game().export(with_secrets)?),
            Err(_) if lock(&self.damage).contains_key(id) => {
                let progress =
                    self.store.list()?.into_iter().find(|it| it.id == id).and_then(|it| it.progress);
                if progress.is_none_or(|it| it.shared && it.result.is_none()) {
                    let why = "A save of this damaged game could show each side's secrets. A backup holds all of it.";
                    return Err(Denial::Stale(why.to_owned()).into());
                }
                Ok(self.store.parts(id)?.join())
            }
            Err(failure) => Err(failure),
        }
    }

    pub fn list(self: &Arc<Hall>) -> Outcome<Vec<GameListing>> {
        let mut listings = self.store.list()?;
        for listing in &mut listings {
            // Opening it settles a doubt either way.
            if listing.damage.is_some()
                && let Ok(table) = self.table(&listing.id)
            {
                (listing.progress, listing.damage) = (Some(Progress::of(&table.game())), None);
            } else if let Some(why) = lock(&self.damage).get(&listing.id) {
                (listing.progress, listing.damage) = (None, Some(why.clone()));
            }
        }
        Ok(listings)
    }

    pub fn delete(&self, id: &str) -> Outcome<()> {
        self.store.delete(id)?;
        tracing::info!(game = id, "game deleted");
        self.clear(id);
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
    pub fn commit(&self, table: &Table, next: Game) -> Outcome<Arc<Game>> {
        let earlier = table.game();
        let written = self.store.update(&table.id, earlier.version(), Change::new(&next, Some(&earlier)));
        if written.as_ref().is_err_and(|failure| failure.status.is_client_error()) {
            // The database has moved on without this table.
            self.clear(&table.id);
        }
        written?;
        let next = Arc::new(next);
        table.game.send_replace(next.clone());
        Ok(next)
    }
}

/// Nothing guarded here is left half changed by a panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cut_keys(id: &str, game: &Game, holders: Vec<Holder>) -> Outcome<(Seating, Vec<Key>)> {
    let cut = holders.into_iter().map(Key::cut).collect::<Outcome<Vec<_>>>()?;
    let token = |holder| cut.iter().find(|(key, _)| key.holder == holder).map(|(_, token)| token.clone());
    let seating = Seating {
        id: id.to_owned(),
        seats: (0..game.seats().len()).map(Holder::Seat).map(token).collect(),
        watcher: token(Holder::Watcher).unwrap_or_default(),
        umpire: token(Holder::Umpire),
    };
    Ok((seating, cut.into_iter().map(|(key, _)| key).collect()))
}

//! The database: each game as the parts of its save, so that an action writes only what it changed.

use crate::failure::{Failure, Outcome};
use crate::wire::{GameListing, HouseSet, Progress};
use axum::http::StatusCode;
use linstock_core::Problem;
use linstock_game::Game;
use linstock_game::save::{FORMAT, PROGRAM, Parts};
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};
use std::path::Path;

const FILE: &str = "games.sqlite";

/// Each takes the database from `user_version` N to N + 1. Add to the end; never change one.
const MIGRATIONS: [&str; 2] = [
    "
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        title TEXT NOT NULL,
        scenario TEXT,
        setup TEXT NOT NULL
    ) STRICT;
    -- Apart from `games`, because SQLite rewrites a whole row and the setup is large.
    CREATE TABLE states (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        format INTEGER NOT NULL,
        program TEXT NOT NULL,
        version INTEGER NOT NULL,
        updated INTEGER NOT NULL,
        awaits_computer INTEGER NOT NULL,
        progress TEXT NOT NULL,
        state TEXT NOT NULL
    ) STRICT;
    CREATE TABLE records (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        nth INTEGER NOT NULL,
        record TEXT NOT NULL,
        PRIMARY KEY (game, nth)
    ) STRICT;
    CREATE TABLE tokens (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        hash BLOB NOT NULL,
        seat INTEGER NOT NULL,
        PRIMARY KEY (game, hash)
    ) STRICT;
",
    "
    CREATE TABLE house_rules (
        ruleset TEXT NOT NULL,
        name TEXT NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (ruleset, name)
    ) STRICT;
",
];

/// A token's SHA-256, and the seat that it is for.
pub type Key = ([u8; 32], usize);

/// What a change writes. It is prepared before the database is locked.
pub struct Change {
    version: i64,
    awaits_computer: bool,
    progress: String,
    state: String,
    kept: usize,
    records: Vec<String>,
}

impl Change {
    pub fn new(game: &Game, earlier: Option<&Game>) -> Change {
        let progress = Progress {
            sides: game.scenario().sides.each_ref().map(|army| army.name.clone()),
            seats: game.seat_views(),
            clock: game.battle().clock(),
            result: game.verdict(),
            umpired: game.is_umpired(),
        };
        let kept = earlier.map_or(0, |earlier| game.records_kept(earlier));
        Change {
            version: game.version().cast_signed(),
            awaits_computer: game.awaits_computer(),
            progress: serde_json::json!(progress).to_string(),
            state: game.state_json(),
            kept,
            records: game.history_json(kept),
        }
    }

    fn write(&self, id: &str, work: &Transaction) -> rusqlite::Result<()> {
        work.prepare_cached("REPLACE INTO states VALUES (?, ?, ?, ?, unixepoch(), ?, ?, ?)")?.execute(
            params![id, FORMAT, PROGRAM, self.version, self.awaits_computer, self.progress, self.state],
        )?;
        work.prepare_cached("DELETE FROM records WHERE game = ? AND nth >= ?")?
            .execute(params![id, self.kept as i64])?;
        let mut insert = work.prepare_cached("INSERT INTO records VALUES (?, ?, ?)")?;
        (self.kept as i64..)
            .zip(&self.records)
            .try_for_each(|(nth, record)| insert.execute(params![id, nth, record]).map(drop))
    }
}

pub struct Store(Connection);

impl Store {
    pub fn open(folder: &Path) -> Result<Store, Problem> {
        std::fs::create_dir_all(folder).map_err(|error| {
            let fault = format!("cannot make the data folder {}: {error}", folder.display());
            Problem::new(fault, "name a folder that you may write to with --data")
        })?;
        let path = folder.join(FILE);
        let unusable = |error: rusqlite::Error| {
            let cure = "restore it from a backup, move it aside, or name another folder with --data";
            Problem::new(format!("cannot open the database {}: {error}", path.display()), cure)
        };
        let mut store = Store(Connection::open(&path).map_err(unusable)?);
        match store.migrate().map_err(unusable)? {
            found if found > MIGRATIONS.len() => Err(Problem::new(
                format!(
                    "{} is a version {found} database, but Linstock {PROGRAM} reads version {}",
                    path.display(),
                    MIGRATIONS.len()
                ),
                "use a newer Linstock, or name another folder with --data",
            )),
            _ => Ok(store),
        }
    }

    /// Returns the version that the database had.
    fn migrate(&mut self) -> rusqlite::Result<usize> {
        self.0.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;",
        )?;
        let work = self.begin()?;
        let found = work.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))?;
        for (migration, version) in MIGRATIONS.iter().zip(1..).skip(found as usize) {
            work.execute_batch(migration)?;
            work.pragma_update(None, "user_version", version)?;
        }
        work.commit().map(|()| found as usize)
    }

    fn begin(&mut self) -> rusqlite::Result<Transaction<'_>> {
        self.0.transaction_with_behavior(TransactionBehavior::Immediate)
    }

    pub fn insert(
        &mut self,
        id: &str,
        built_in: Option<&str>,
        game: &Game,
        change: &Change,
        keys: &[Key],
    ) -> Outcome<()> {
        let work = self.begin()?;
        work.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?)",
            params![id, game.scenario().title, built_in, game.setup_json()],
        )?;
        change.write(id, &work)?;
        write_keys(id, keys, &work)?;
        Ok(work.commit()?)
    }

    /// Refuses if the stored game is not at the version that the change was made from.
    pub fn update(&mut self, id: &str, from: u64, change: &Change) -> Outcome<()> {
        let work = self.begin()?;
        let stored =
            work.query_row("SELECT version FROM states WHERE game = ?", [id], |row| row.get::<_, i64>(0));
        if stored.optional()?.ok_or_else(Failure::no_game)? != from.cast_signed() {
            let why = "Another Linstock with the same data folder has changed this game; look at it again.";
            return Err(Failure::new(StatusCode::CONFLICT, why));
        }
        change.write(id, &work)?;
        Ok(work.commit()?)
    }

    pub fn add_keys(&mut self, id: &str, keys: &[Key]) -> Outcome<()> {
        let work = self.begin()?;
        write_keys(id, keys, &work)?;
        Ok(work.commit()?)
    }

    pub fn keys(&self, id: &str) -> Outcome<Vec<Key>> {
        let mut query = self.0.prepare_cached("SELECT hash, seat FROM tokens WHERE game = ?")?;
        let keys = query.query_map([id], |row| Ok((row.get(0)?, row.get::<_, u32>(1)? as usize)))?;
        Ok(keys.collect::<Result<_, _>>()?)
    }

    pub fn parts(&mut self, id: &str) -> Outcome<Parts> {
        let work = self.0.transaction()?;
        let history = work
            .prepare_cached("SELECT record FROM records WHERE game = ? ORDER BY nth")?
            .query_map([id], |row| row.get(0))?
            .collect::<Result<_, _>>()?;
        let query = "SELECT format, program, setup, state FROM games JOIN states ON game = id WHERE id = ?";
        let parts = work.query_row(query, [id], |row| {
            Ok(Parts {
                format: row.get(0)?,
                program: row.get(1)?,
                setup: row.get(2)?,
                state: row.get(3)?,
                history,
            })
        });
        parts.optional()?.ok_or_else(Failure::no_game)
    }

    pub fn list(&self) -> Outcome<Vec<GameListing>> {
        let mut query = self.0.prepare_cached(
            "SELECT id, title, scenario, updated, progress FROM games JOIN states ON game = id
             ORDER BY updated DESC, states.rowid DESC",
        )?;
        let listings = query.query_map([], |row| {
            let progress = row.get::<_, String>(4).ok().and_then(|text| serde_json::from_str(&text).ok());
            Ok(GameListing {
                id: row.get(0)?,
                title: row.get(1).unwrap_or_default(),
                scenario: row.get(2).unwrap_or_default(),
                updated: row.get::<_, i64>(3)?.unsigned_abs(),
                damage: progress.is_none().then(|| "Its entry in the list is damaged.".to_owned()),
                progress,
            })
        })?;
        Ok(listings.collect::<Result<_, _>>()?)
    }

    pub fn awaiting_computer(&self) -> Outcome<Vec<String>> {
        let mut query = self.0.prepare("SELECT game FROM states WHERE awaits_computer")?;
        Ok(query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    pub fn delete(&self, id: &str) -> Outcome<()> {
        let deleted = self.0.execute("DELETE FROM games WHERE id = ?", [id])?;
        if deleted == 0 { Err(Failure::no_game()) } else { Ok(()) }
    }

    pub fn house_sets(&self) -> Outcome<Vec<HouseSet>> {
        let mut query =
            self.0.prepare("SELECT ruleset, name, text FROM house_rules ORDER BY ruleset, name")?;
        let sets = query.query_map([], |row| {
            Ok(HouseSet { ruleset: row.get(0)?, name: row.get(1)?, text: row.get(2)? })
        })?;
        Ok(sets.collect::<Result<_, _>>()?)
    }

    pub fn keep_house_set(&self, HouseSet { ruleset, name, text }: &HouseSet) -> Outcome<()> {
        Ok(self.0.execute("REPLACE INTO house_rules VALUES (?, ?, ?)", [ruleset, name, text]).map(drop)?)
    }

    pub fn discard_house_set(&self, ruleset: &str, name: &str) -> Outcome<()> {
        let deleted =
            self.0.execute("DELETE FROM house_rules WHERE ruleset = ? AND name = ?", [ruleset, name])?;
        if deleted == 0 { Err(Failure::not_found("There are no house rules of that name.")) } else { Ok(()) }
    }
}

fn write_keys(id: &str, keys: &[Key], work: &Transaction) -> rusqlite::Result<()> {
    let mut insert = work.prepare_cached("INSERT INTO tokens VALUES (?, ?, ?)")?;
    keys.iter().try_for_each(|(hash, seat)| insert.execute(params![id, hash, *seat as i64]).map(drop))
}

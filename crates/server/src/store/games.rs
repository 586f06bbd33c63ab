//! Each game is stored as the parts of its save, so that an action writes only what it changed.

use super::Store;
use super::people::write_keys;
use crate::failure::{Failure, Outcome};
use crate::keys::Key;
use crate::wire::{GameListing, Progress};
use linstock_game::Game;
use linstock_game::save::{FORMAT, PROGRAM, Parts};
use rusqlite::{OptionalExtension, Row, Transaction, params};

/// Stands for a gap in a history, so that the game is found to be damaged there.
const MISSING: &str = "\"a record is missing here\"";

/// What a change writes. It is prepared before the database is locked.
pub struct Change {
    version: i64,
    awaits_computer: bool,
    progress: String,
    state: String,
    kept: usize,
    records: Vec<String>,
}

impl Progress {
    pub fn of(game: &Game) -> Progress {
        Progress {
            sides: game.scenario().sides.each_ref().map(|army| army.name.clone()),
            seats: game.seat_views(),
            clock: game.battle().clock(),
            result: game.verdict(),
            umpired: game.is_umpired(),
            shared: game.is_shared(),
        }
    }
}

impl Change {
    pub fn new(game: &Game, earlier: Option<&Game>) -> Change {
        let kept = earlier.map_or(0, |earlier| game.records_kept(earlier));
        Change {
            version: game.version().cast_signed(),
            awaits_computer: game.awaits_computer(),
            progress: serde_json::json!(Progress::of(game)).to_string(),
            state: game.state_json(),
            kept,
            records: game.history_json(kept),
        }
    }

    pub(super) fn write(&self, id: &str, work: &Transaction) -> rusqlite::Result<()> {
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

/// Whatever is there, so that even a row of damaged bytes can be exported.
fn text(row: &Row, column: usize) -> rusqlite::Result<String> {
    Ok(String::from_utf8_lossy(row.get_ref(column)?.as_bytes().unwrap_or_default()).into_owned())
}

impl Store {
    pub fn insert(&self, id: &str, built_in: Option<&str>, game: &Game, keys: &[Key]) -> Outcome<()> {
        let (setup, change) = (game.setup_json(), Change::new(game, None));
        self.write(|work| {
            work.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?)",
                params![id, game.scenario().title, built_in, setup],
            )?;
            change.write(id, work)?;
            write_keys(id, keys, work)
        })
    }

    pub fn parts(&self, id: &str) -> Outcome<Parts> {
        self.read(|work| {
            let mut query =
                work.prepare_cached("SELECT nth, record FROM records WHERE game = ? ORDER BY nth")?;
            let (mut rows, mut history, mut due) = (query.query([id])?, Vec::new(), 0);
            while let Some(row) = rows.next()? {
                let nth: i64 = row.get(0).unwrap_or(due);
                history.extend((nth != due).then(|| MISSING.to_owned()));
                history.push(text(row, 1)?);
                due = nth.saturating_add(1);
            }
            let query =
                "SELECT format, program, setup, state FROM games LEFT JOIN states ON game = id WHERE id = ?";
            let parts = work.query_row(query, [id], |row| {
                let format = row.get(0).unwrap_or_default();
                Ok(Parts {
                    format,
                    program: text(row, 1)?,
                    setup: text(row, 2)?,
                    state: text(row, 3)?,
                    history,
                })
            });
            parts.optional()?.ok_or_else(Failure::no_game)
        })
    }

    /// `damage` marks those that a glance shows to be in doubt.
    pub fn list(&self) -> Outcome<Vec<GameListing>> {
        self.read(|work| {
            let mut query = work.prepare_cached(
                "SELECT id, title, scenario, updated, progress, format <= ? AND json_valid(state) AND json_valid(setup)
                 FROM games LEFT JOIN states ON game = id ORDER BY updated DESC, states.rowid DESC",
            )?;
            let listings = query.query_map([FORMAT], |row| {
                let progress = serde_json::from_str(&text(row, 4)?).ok();
                let sound = progress.is_some() && row.get(5).unwrap_or(false);
                Ok(GameListing {
                    id: text(row, 0)?,
                    title: text(row, 1)?,
                    scenario: row.get(2).unwrap_or_default(),
                    updated: row.get(3).map_or(0, i64::unsigned_abs),
                    damage: (!sound).then(|| "This game cannot be read.".to_owned()),
                    progress,
                })
            })?;
            Ok(listings.collect::<Result<_, _>>()?)
        })
    }

    pub fn awaiting_computer(&self) -> Outcome<Vec<String>> {
        self.read(|work| {
            let mut query = work.prepare("SELECT game FROM states WHERE awaits_computer")?;
            Ok(query.query_map([], |row| text(row, 0))?.collect::<Result<_, _>>()?)
        })
    }

    pub fn delete(&self, id: &str) -> Outcome<()> {
        self.write(|work| match work.execute("DELETE FROM games WHERE id = ?", [id])? {
            0 => Err(Failure::no_game()),
            _ => Ok(()),
        })
    }
}

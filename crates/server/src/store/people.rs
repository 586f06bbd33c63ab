//! A game's links, its players' names and their chat. A damaged row is passed over: it must not shut the game.

use super::Store;
use crate::failure::{Failure, Outcome};
use crate::keys::Key;
use crate::wire::Message;
use axum::http::StatusCode;
use linstock_core::Side;
use rusqlite::{Row, Transaction, params};
use serde::de::DeserializeOwned;
use serde_json::json;

const MESSAGES_SHOWN: u32 = 500;
const MOST_MESSAGES: i64 = 20_000;

fn parsed<T: DeserializeOwned>(row: &Row, column: usize) -> Option<T> {
    serde_json::from_slice(row.get_ref(column).ok()?.as_bytes().ok()?).ok()
}

fn rows<T>(
    work: &Transaction,
    query: &str,
    given: impl rusqlite::Params,
    read: impl Fn(&Row) -> Option<T>,
) -> Outcome<Vec<T>> {
    let mut query = work.prepare_cached(query)?;
    let found = query.query_map(given, |row| Ok(read(row)))?;
    Ok(found.filter_map(Result::transpose).collect::<Result<_, _>>()?)
}

impl Store {
    pub fn keys(&self, id: &str) -> Outcome<Vec<Key>> {
        self.read(|work| {
            if !work.prepare_cached("SELECT 1 FROM games WHERE id = ?")?.exists([id])? {
                return Err(Failure::no_game());
            }
            let key = |row: &Row| Some(Key { hash: row.get(0).ok()?, holder: parsed(row, 1)? });
            rows(work, "SELECT hash, holder FROM links WHERE game = ?", [id], key)
        })
    }

    pub fn add_keys(&self, id: &str, keys: &[Key]) -> Outcome<()> {
        self.write(|work| write_keys(id, keys, work))
    }

    /// Returns the note's number.
    pub fn replace_keys(&self, id: &str, key: Key, note: &Message) -> Outcome<i64> {
        self.write(|work| {
            work.execute(
                "DELETE FROM links WHERE game = ? AND holder = ?",
                [id, &json!(key.holder).to_string()],
            )?;
            write_keys(id, &[key], work)?;
            write_message(id, note, work)
        })
    }

    pub fn names(&self, id: &str) -> Outcome<Vec<(usize, String)>> {
        let name = |row: &Row| Some((row.get::<_, u32>(0).ok()? as usize, row.get(1).ok()?));
        self.read(|work| rows(work, "SELECT seat, name FROM names WHERE game = ?", [id], name))
    }

    pub fn set_name(&self, id: &str, seat: usize, name: &str) -> Outcome<()> {
        let given = params![id, seat as i64, name];
        self.write(|work| Ok(work.execute("REPLACE INTO names VALUES (?, ?, ?)", given).map(drop)?))
    }

    /// The latest that a side may read, with their numbers, oldest first.
    pub fn messages(&self, id: &str, side: Option<Side>) -> Outcome<Vec<(i64, Message)>> {
        let query = "SELECT nth, message FROM messages WHERE game = ? AND (side IS NULL OR side = ?)
                     ORDER BY nth DESC LIMIT ?";
        let given = params![id, side.map(|side| side.index() as i64), MESSAGES_SHOWN];
        let mut latest =
            self.read(|work| rows(work, query, given, |row| Some((row.get(0).ok()?, parsed(row, 1)?))))?;
        latest.reverse();
        Ok(latest)
    }

    /// Returns its number.
    pub fn add_message(&self, id: &str, message: &Message) -> Outcome<i64> {
        self.write(|work| match write_message(id, message, work)? {
            nth if nth > MOST_MESSAGES => Err(Failure::new(
                StatusCode::UNPROCESSABLE_ENTITY,
                "This game's chat is at its limit of 20,000 messages.",
            )),
            nth => Ok(nth),
        })
    }
}

pub fn write_keys(id: &str, keys: &[Key], work: &Transaction) -> Outcome<()> {
    let mut insert = work.prepare_cached("INSERT INTO links VALUES (?, ?, ?)")?;
    keys.iter().try_for_each(|key| {
        Ok(insert.execute(params![id, key.hash, json!(key.holder).to_string()]).map(drop)?)
    })
}

fn write_message(id: &str, message: &Message, work: &Transaction) -> Outcome<i64> {
    let insert =
        "INSERT INTO messages SELECT ?1, coalesce(max(nth), 0) + 1, ?2, ?3 FROM messages WHERE game = ?1
                  RETURNING nth";
    let given = params![id, message.side.map(|side| side.index() as i64), json!(message).to_string()];
    Ok(work.prepare_cached(insert)?.query_row(given, |row| row.get(0))?)
}

//! Changes to games that come while the disk is busy are written together, so that they wait for one sync and not one each.

use super::{Change, Store};
use crate::failure::{Failure, Outcome};
use crate::hall::lock;
use axum::http::StatusCode;
use rusqlite::{OptionalExtension, Transaction};
use std::sync::mpsc::{Sender, channel};

#[derive(Default)]
pub struct Queue {
    waiting: Vec<Update>,
    /// Some thread is writing, and will hand on to the first who waits.
    busy: bool,
}

struct Update {
    id: String,
    from: u64,
    change: Change,
    tell: Sender<Word>,
}

enum Word {
    YourTurn,
    Done(Outcome<()>),
}

/// The right to write the queue, which is handed on even after a panic.
struct Turn<'a>(&'a Store);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut queue = lock(&self.0.queue);
        queue.busy = queue.waiting.first().is_some_and(|next| next.tell.send(Word::YourTurn).is_ok());
    }
}

impl Store {
    /// Returns once it is on disk. Refuses if the stored game is not at the version that the change was made from.
    pub fn update(&self, id: &str, from: u64, change: Change) -> Outcome<()> {
        let (tell, told) = channel();
        let mut queue = lock(&self.queue);
        if !std::mem::replace(&mut queue.busy, true) {
            let _ = tell.send(Word::YourTurn);
        }
        queue.waiting.push(Update { id: id.to_owned(), from, change, tell });
        drop(queue);
        loop {
            match told.recv().map_err(Failure::internal)? {
                Word::YourTurn => self.write_queue(Turn(self)),
                Word::Done(outcome) => return outcome,
            }
        }
    }

    fn write_queue(&self, _turn: Turn) {
        let updates = std::mem::take(&mut lock(&self.queue).waiting);
        let outcomes = self.write(|work| {
            let write = |update: &Update| match update.check(work) {
                Ok(()) => Ok(Ok(update.change.write(&update.id, work)?)),
                refused => Ok(refused),
            };
            updates.iter().map(write).collect::<Outcome<Vec<_>>>()
        });
        for (nth, update) in updates.iter().enumerate() {
            let outcome =
                outcomes.as_ref().map_or_else(|failure| Err(failure.clone()), |all| all[nth].clone());
            let _ = update.tell.send(Word::Done(outcome));
        }
    }
}

impl Update {
    fn check(&self, work: &Transaction) -> Outcome<()> {
        let mut query = work.prepare_cached("SELECT version FROM states WHERE game = ?")?;
        let stored = query.query_row([&self.id], |row| row.get::<_, i64>(0)).optional()?;
        if stored.ok_or_else(Failure::no_game)? != self.from.cast_signed() {
            let why = "Another Linstock with the same data folder has changed this game; look at it again.";
            return Err(Failure::new(StatusCode::CONFLICT, why));
        }
        Ok(())
    }
}

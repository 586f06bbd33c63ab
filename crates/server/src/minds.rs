//! The computer's thinking, which games take in turns so that none can stall the rest.

use crate::failure::{Outcome, blocking};
use crate::hall::{Hall, lock};
use crate::table::Table;
use linstock_game::{Advance, Game};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::Semaphore;

/// A general's turn at the processors ends after so many orders, or the first to end after so long.
const ADVICE_PER_TURN: usize = 8;
const TURN: Duration = Duration::from_millis(50);
const RETRY: Duration = Duration::from_secs(2);

pub struct Minds(Arc<Semaphore>);

impl Default for Minds {
    /// At least two, since a game can hold only one.
    fn default() -> Minds {
        Minds(Arc::new(Semaphore::new(processors().max(2))))
    }
}

pub fn processors() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Minds {
    /// Waits for a game's turn, which lasts until this is dropped.
    pub async fn turn(&self, table: &Table) -> impl Send + use<> {
        (table.thinking.clone().lock_owned().await, self.0.clone().acquire_owned().await)
    }
}

impl Hall {
    /// Lets the computer carry on wherever the last server left it thinking.
    pub fn wake_all(self: &Arc<Hall>) {
        for id in self.store.awaiting_computer().unwrap_or_default() {
            // One that cannot be opened has been logged.
            let _ = self.table(&id);
        }
    }

    /// Has the computer play in the background for as long as it is awaited.
    pub fn wake(self: &Arc<Hall>, table: &Arc<Table>) {
        if !table.game().awaits_computer() {
            return;
        }
        let (hall, table) = (self.clone(), table.clone());
        tokio::spawn(async move {
            while !*hall.closing.borrow() {
                let turn = hall.minds.turn(&table).await;
                let (thinker, at) = (hall.clone(), table.clone());
                match blocking(move || (thinker.think(&at), drop(turn)).0).await {
                    Ok(true) => {}
                    Err(failure) if failure.status.is_server_error() => {
                        tracing::warn!(
                            game = table.id,
                            error = failure.body.error,
                            "the computer will try again"
                        );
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
        let (base, began) = (table.game(), Instant::now());
        let mut next = Game::clone(&base);
        let played = catch_unwind(AssertUnwindSafe(|| {
            for _ in (0..ADVICE_PER_TURN).take_while(|&nth| nth == 0 || began.elapsed() < TURN) {
                match table.pondering(None, |progress| next.advance_watched(progress)) {
                    Advance::Idle => break,
                    Advance::Acted => {}
                    Advance::Slipped(fault) => tracing::warn!(game = table.id, fault, "a general slipped"),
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

//! The database. `docs/files.md` describes its tables.

mod backup;
mod games;
mod house;
mod people;
mod updates;

pub use backup::back_up;
pub use games::Change;

use crate::failure::{Outcome, is_unwritable};
use crate::hall::lock;
use linstock_core::Problem;
use linstock_game::save::PROGRAM;
use rusqlite::{Connection, Transaction, TransactionBehavior};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

const FILE: &str = "games.sqlite";

/// Each takes the database from `user_version` N to N + 1. Add to the end; never change one.
const MIGRATIONS: [&str; 3] =
    [include_str!("migrations/1.sql"), include_str!("migrations/2.sql"), include_str!("migrations/3.sql")];

pub struct Store {
    /// A connection of its own, so that opening a long game holds up nobody's move.
    reader: Mutex<Connection>,
    writer: Mutex<Connection>,
    queue: Mutex<updates::Queue>,
    /// The last write failed.
    ailing: AtomicBool,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Store, Problem> {
        let mut builder = std::fs::DirBuilder::new();
        // It holds every game's seed and secrets.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder).map_err(|error| {
            let fault = format!("cannot make the data folder {}: {error}", folder.display());
            Problem::new(fault, "name a folder that you may write to with --data")
        })?;
        let path = folder.join(FILE);
        let unusable = |error| unusable(&path, &error);
        let mut writer = Connection::open(&path).map_err(unusable)?;
        check_version(&writer, &path)?;
        migrate(&mut writer).map_err(unusable)?;
        let reader = Connection::open(&path).map_err(unusable)?;
        Ok(Store {
            reader: reader.into(),
            writer: writer.into(),
            queue: Mutex::default(),
            ailing: false.into(),
        })
    }

    /// All of it sees the database at one moment.
    fn read<T>(&self, read: impl FnOnce(&Transaction) -> Outcome<T>) -> Outcome<T> {
        read(&lock(&self.reader).transaction()?)
    }

    /// All of it is on disk when this returns, or else none of it.
    fn write<T>(&self, write: impl FnOnce(&Transaction) -> Outcome<T>) -> Outcome<T> {
        let mut writer = lock(&self.writer);
        let attempt = || -> Outcome<T> {
            let work = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let written = write(&work)?;
            Ok(work.commit().map(|()| written)?)
        };
        let written = attempt();
        self.ailing.store(written.as_ref().is_err_and(|failure| failure.status.is_server_error()), Relaxed);
        written
    }

    /// Whether it can be written. After a failure that is tried again, to see if room has been made.
    pub fn health(&self) -> Outcome<()> {
        match self.ailing.load(Relaxed) {
            true => {
                self.write(|work| Ok(work.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?))
            }
            false => Ok(()),
        }
    }

    /// Leaves everything in the one file. If this fails, the next start finds the rest beside it.
    pub fn tidy(&self) {
        let _ = lock(&self.writer).execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
    }
}

fn version(database: &Connection) -> rusqlite::Result<usize> {
    database.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).map(|found| found as usize)
}

fn check_version(database: &Connection, path: &Path) -> Result<(), Problem> {
    match (version(database).map_err(|error| unusable(path, &error))?, MIGRATIONS.len()) {
        (found, known) if found > known => Err(Problem::new(
            format!(
                "{} is a version {found} database, but Linstock {PROGRAM} reads up to version {known}",
                path.display()
            ),
            "use a newer Linstock, or name another folder with --data",
        )),
        _ => Ok(()),
    }
}

/// In one transaction, so that a failure leaves the database as the older program had it.
fn migrate(database: &mut Connection) -> rusqlite::Result<()> {
    database
        .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")?;
    let work = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (migration, version) in MIGRATIONS.iter().zip(1..).skip(version(&work)?) {
        work.execute_batch(migration)?;
        work.pragma_update(None, "user_version", version)?;
    }
    work.commit()
}

fn unusable(path: &Path, error: &rusqlite::Error) -> Problem {
    let cure = match is_unwritable(error) {
        true => "check that its disk has room and can be written; nothing is lost",
        false => "restore it from a backup, move it aside, or name another folder with --data",
    };
    Problem::new(format!("cannot open the database {}: {error}", path.display()), cure)
}

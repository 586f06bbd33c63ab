//! A copy of the database as it is at one moment, made while a server may be writing to it.

use super::{FILE, check_version, unusable};
use linstock_core::Problem;
use rusqlite::{Connection, OpenFlags};
use std::error::Error;
use std::fs::File;
use std::path::Path;

/// Returns how many games the copy holds.
pub fn back_up(folder: &Path, to: &Path) -> Result<u32, Problem> {
    let path = folder.join(FILE);
    if !path.is_file() {
        let cure = "name the server's folder with --data";
        return Err(Problem::new(format!("there is no database at {}", path.display()), cure));
    }
    if to.symlink_metadata().is_ok() {
        let cure = "name a new file; a backup never replaces anything";
        return Err(Problem::new(format!("{} exists already", to.display()), cure));
    }
    let database = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE);
    let database = database.map_err(|error| unusable(&path, &error))?;
    check_version(&database, &path)?;
    copy(&database, to).map_err(|error| {
        let cure = "check that its folder is there, has room and can be written";
        Problem::new(format!("cannot write the backup {}: {error}", to.display()), cure)
    })
}

/// Under another name until it is whole and checked.
fn copy(database: &Connection, to: &Path) -> Result<u32, Box<dyn Error>> {
    let to = std::path::absolute(to)?;
    let draft = tempfile::NamedTempFile::new_in(to.parent().ok_or("it names no file")?)?.into_temp_path();
    database.execute("VACUUM INTO ?", [draft.to_str().ok_or("its name is not Unicode")?])?;
    let copy = Connection::open(&draft)?;
    let (check, games): (String, u32) = (
        copy.query_row("PRAGMA integrity_check", [], |row| row.get(0))?,
        copy.query_row("SELECT count(*) FROM games", [], |row| row.get(0))?,
    );
    drop(copy);
    if check != "ok" {
        return Err(format!("the copy fails its check ({check})").into());
    }
    File::options().write(true).open(&draft)?.sync_all()?;
    draft.persist_noclobber(to)?;
    Ok(games)
}

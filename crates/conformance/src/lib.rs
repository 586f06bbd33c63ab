//! What every rule set must show, for its own tests to call.
//!
//! The runs are seeded and quick. `docs/tests.md` gives the variables for a long one.

pub mod cases;
mod desk;
mod fog;
pub mod generals;
pub mod house;
mod mangle;
mod odds;
mod origins;
mod probe;
mod referee;
pub mod retell;
pub mod rig;
mod secrets;
pub mod umpire;
mod veteran;
pub mod whims;

pub use fog::fog;
pub use odds::odds;
pub use origins::origins;
pub use secrets::{Twins, secrets};
pub use veteran::veteran;

use linstock_core::Source;
use linstock_core::contract::{General, Shelf};
use linstock_core::log::EventKind;
use linstock_game::{Advance, Game, Terms};
use rayon::prelude::*;
use referee::Referee;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::str::FromStr;
use std::time::Instant;

const QUICK_GAMES: u64 = 6;
/// One game in so many is also played as twins, to see that secrets hold.
const TWINNED: u64 = 4;
const FAULTS_SHOWN: usize = 12;

/// What went wrong, if anything.
type Checked = Result<(), String>;

/// Plays every built-in scenario with random options and players, checking all the way.
///
/// # Panics
/// On any fault, after leaving a save of that game in `saves`.
pub fn games(shelf: Shelf, saves: &Path) {
    let built_in = shelf.scenario_ids().map(|id| shelf.scenario(id).expect("it is listed"));
    games_of(shelf, &built_in.collect::<Vec<_>>(), saves);
}

/// The same for other scenarios.
pub fn games_of(shelf: Shelf, scenarios: &[Source], saves: &Path) {
    let (first, count) =
        (setting("LINSTOCK_FIRST").unwrap_or(0), setting("LINSTOCK_GAMES").unwrap_or(QUICK_GAMES));
    let (minutes, only) =
        (setting("LINSTOCK_MINUTES").unwrap_or(f64::MAX), setting::<String>("LINSTOCK_SCENARIO"));
    let mut faults = Vec::new();
    let wanted: Vec<_> =
        scenarios.iter().filter(|it| only.as_ref().is_none_or(|only| *only == *it.name)).collect();
    assert!(!wanted.is_empty(), "there is no such scenario");
    for source in wanted {
        let start = Instant::now();
        let numbers = (first..first + count).take_while(|_| start.elapsed().as_secs_f64() / 60.0 < minutes);
        let played: Vec<Checked> =
            numbers.par_bridge().map(|number| game(shelf, source, number, saves)).collect();
        let failed = played.iter().filter(|game| game.is_err()).count();
        println!("{}: {} games, {failed} with a fault", source.name, played.len());
        faults.extend(played.into_iter().filter_map(Result::err).take(FAULTS_SHOWN));
    }
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n\n"));
}

fn setting<T: FromStr>(name: &str) -> Option<T> {
    let text = std::env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} cannot be `{text}`; give a number")))
}

fn game(shelf: Shelf, source: &Source, number: u64, saves: &Path) -> Checked {
    let id = &source.name;
    if number % TWINNED == 1 {
        secrets::twin_games(shelf, source, number)
            .map_err(|fault| format!("{id}, twin games {number}: {fault}"))?;
    }
    let mut referee = Referee::new(shelf, source.clone(), number, None)
        .map_err(|fault| format!("{id}, game {number}: {fault}"))?;
    let outcome = catch_unwind(AssertUnwindSafe(|| referee.play()));
    let Err(fault) = outcome.unwrap_or_else(|_| Err(format!("a panic, shown above, on {}", referee.trying)))
    else {
        return Ok(());
    };
    let path = saves.join(format!("{id}-{number}.json"));
    let saved = std::fs::create_dir_all(saves).and_then(|()| std::fs::write(&path, referee.game.save()));
    let clock = referee.game.battle().clock();
    Err(format!(
        "{id}, game {number}, turn {} ({}): {fault}\n  again: LINSTOCK_SCENARIO={id} LINSTOCK_FIRST={number} LINSTOCK_GAMES=1\n  save: {}",
        clock.turn,
        clock.phase,
        saved.map_or_else(|error| error.to_string(), |()| path.display().to_string()),
    ))
}

/// A battle between `regular` generals with every die, to be checked in so that a change shows as a diff.
pub fn golden(shelf: Shelf, id: &str, seed: u64) -> String {
    let terms =
        Terms::new(shelf.scenario(id).expect("a built-in scenario"), [General::Regular.id(); 2], seed);
    let mut game = Game::new(shelf, terms).expect("a built-in scenario opens");
    while game.advance() != Advance::Idle {}
    let mut lines = Vec::new();
    for event in game.story() {
        let indent = if matches!(event.kind, EventKind::Turn | EventKind::Verdict) { "\n" } else { "  " };
        lines.push(format!("{indent}{}", event.text));
        lines.extend(event.working.iter().map(|line| format!("      {line}")));
    }
    lines.join("\n").trim().to_owned()
}

/// `ensure!(test, "what is wrong if not")`.
macro_rules! ensure {
    ($test:expr, $($fault:tt)+) => {
        if $test {
        } else {
            return Err(format!($($fault)+));
        }
    };
}
use ensure;

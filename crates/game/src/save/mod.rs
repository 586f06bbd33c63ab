//! The save file. `docs/files.md` describes the format.

mod format_1;

use crate::denial::Denial;
use crate::game::{Game, Ledger, Setup};
use crate::history::{Deed, Record};
use crate::position::{Position, Round};
use crate::seats::{Seat, Voice};
use crate::wait::Pending;
use linstock_core::contract::Shelf;
use linstock_core::problem::Place;
use linstock_core::{Problem, Source};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::Arc;

/// Raise it with any change that an older program would misread, and keep reading the old ones.
pub const FORMAT: u32 = 2;
pub const PROGRAM: &str = env!("CARGO_PKG_VERSION");
pub const SIZE_LIMIT: usize = 100_000_000;

const CURE: &str = "use another copy of the save, or export the game again";

/// A save in pieces of JSON, so that a store can write only what has changed.
#[derive(Clone, Debug)]
pub struct Parts {
    pub format: u32,
    pub program: String,
    pub setup: String,
    pub state: String,
    pub history: Vec<String>,
}

impl Parts {
    /// The save file, with each record on a line of its own.
    pub fn join(&self) -> String {
        let Parts { format, program, setup, state, history } = self;
        let (program, history) = (json(program), history.join(",\n"));
        let head = format!(
            "\"format\": {format},\n\"program\": {program},\n\"setup\": {setup},\n\"state\": {state}"
        );
        format!("{{\n{head},\n\"history\": [\n{history}\n]\n}}\n")
    }
}

/// Read first, since a newer format may differ in everything else.
#[derive(Deserialize)]
#[serde(expecting = "a Linstock save")]
struct Header {
    format: Option<u64>,
    program: Option<Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<L> {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(rename = "program")]
    _program: String,
    setup: Setup,
    state: State<L>,
    history: Vec<Record>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct State<L = Ledger> {
    ledger: L,
    round: Round,
    pending: Option<Pending>,
    snapshot: Value,
}

/// A save of any format, in today's types.
fn read<L: DeserializeOwned + Into<Ledger>>(source: &Source) -> Result<(Setup, State, Vec<Record>), Problem> {
    let File::<L> { setup, state: State { ledger, round, pending, snapshot }, history, .. } = parse(source)?;
    Ok((setup, State { ledger: ledger.into(), round, pending, snapshot }, history))
}

impl Game {
    /// All of it, seed and secrets included.
    pub fn save(&self) -> String {
        let (setup, state, history) = (self.setup_json(), self.state_json(), self.history_json(0));
        Parts { format: FORMAT, program: PROGRAM.to_owned(), setup, state, history }.join()
    }

    /// A save that a player may be given. Until the end it lacks the seed; and as a game cannot go on without
    /// its secrets, one that has any is given only on request, and only where there is nobody to cheat.
    pub fn export(&self, with_secrets: bool) -> Result<String, Denial> {
        if self.verdict().is_some() {
            return Ok(self.save());
        }
        if (self.is_shared() || !with_secrets) && (self.has_secrets() || self.keeps_secrets()) {
            let cure = match self.is_shared() {
                true => "Export it when it is over, or keep every game in a backup.",
                false => "Export it when it is over, or ask for it secrets and all.",
            };
            return Err(Denial::Stale(format!("A save of this game would show each side's secrets. {cure}")));
        }
        let mut game = self.clone();
        Arc::make_mut(&mut game.setup).seed = None;
        if self.is_shared() {
            game.ledger.chairs.iter_mut().for_each(|chair| chair.standing.clear());
        }
        Ok(game.save())
    }

    pub fn setup_json(&self) -> String {
        json(&self.setup)
    }

    pub fn state_json(&self) -> String {
        json(&State {
            ledger: self.ledger.clone(),
            round: self.now.round.clone(),
            pending: self.wait.as_ref().map(|wait| wait.pending.clone()),
            snapshot: self.now.battle.snapshot(),
        })
    }

    /// The records from this one on.
    pub fn history_json(&self, from: usize) -> Vec<String> {
        self.records.iter().skip(from).map(json).collect()
    }

    /// How many records it still has of the game that it was cloned from.
    pub fn records_kept(&self, earlier: &Game) -> usize {
        self.records
            .iter()
            .zip(&earlier.records)
            .take_while(|(ours, theirs)| Arc::ptr_eq(ours, theirs))
            .count()
    }

    /// Takes a game up from its snapshot. [`divergence`](Game::divergence) says whether its actions still lead there.
    pub fn load(shelf: Shelf, source: &Source) -> Result<Game, Problem> {
        if source.text.len() > SIZE_LIMIT {
            return Err(place(source, 0).problem("the save is over the limit of 100 MB", CURE));
        }
        Game::take_up(shelf, source)
    }

    /// The same with no limit on size, for a game that has grown in play.
    pub fn take_up(shelf: Shelf, source: &Source) -> Result<Game, Problem> {
        let (setup, state, history) = match format_of(source)? {
            1 => read::<format_1::Ledger>(source),
            _ => read::<Ledger>(source),
        }?;
        let damaged = |key: &str, fault: &str| {
            place_of(source, key).problem(format!("the save is damaged: {fault}"), CURE)
        };

        let rules = [Source::new("its rule values", &setup.rules)];
        let battle = shelf
            .open(&setup.scenario, &rules, setup.staging)
            .map_err(|problem| damaged("setup", &format!("its battle cannot be set up ({problem})")))?;
        let mut restored = battle.fork();
        restored.restore(&state.snapshot).map_err(|problem| damaged("snapshot", &problem.fault))?;
        if !Seat::cover(&setup.seats, battle.scenario()) || setup.seats.len() != state.ledger.chairs.len() {
            return Err(damaged("seats", "its seats do not fit its armies"));
        }

        let mut game = Game::mustered(setup, state.ledger, battle);
        game.now = Position::new(restored, state.round);
        if history.first().is_none_or(|first| first.deed != Deed::Opening) {
            return Err(damaged("history", "its history does not begin with the opening"));
        }
        if let Some(nth) = history.iter().position(|record| !game.fits(&record.deed)) {
            return Err(damaged(
                "history",
                &format!("record {nth} names a seat, a unit or a command that the game lacks"),
            ));
        }
        if game.is_umpired() && !game.can_umpire() {
            return Err(damaged("setup", "an umpired game has no map, and no computer seats"));
        }
        if game
            .ledger
            .request
            .as_ref()
            .is_some_and(|it| it.seat >= game.seats().len() || it.point >= history.len())
        {
            return Err(damaged("request", "its request to rewind fits no seat or record"));
        }
        game.records = history.into_iter().map(Arc::new).collect();
        if let Some(pending) = state.pending
            && (!game.fits(&pending.deed) || game.carry_out(pending).is_err())
        {
            return Err(damaged("pending", "the action that it was waiting to finish is not legal"));
        }
        game.run_on();
        game.shown = Some(game.showing());
        Ok(game)
    }

    fn fits(&self, deed: &Deed) -> bool {
        let seated =
            |voice: Voice| self.seats().get(voice.seat).is_some_and(|seat| seat.scope.side == voice.side);
        let sensible = match deed {
            Deed::Act { action, .. } => self.check_sense(action).is_ok(),
            Deed::Plan { plans, intentions, .. } => {
                let commands = self.scenario().commands.len();
                plans.intentions.iter().chain(intentions).all(|it| it.command.index() < commands)
            }
            _ => true,
        };
        sensible && deed.voice().is_none_or(seated)
    }
}

fn format_of(source: &Source) -> Result<u64, Problem> {
    let Header { format, program } = parse(source)?;
    let program = program.as_ref().and_then(Value::as_str).unwrap_or("of an unknown version");
    match format {
        Some(format) if (1..=FORMAT.into()).contains(&format) => Ok(format),
        Some(format) if format > u64::from(FORMAT) => Err(place_of(source, "format").problem(
            format!("this save is in format {format}, from Linstock {program}, but Linstock {PROGRAM} reads up to format {FORMAT}"),
            "open it with a newer Linstock",
        )),
        _ => Err(place(source, 0).problem(
            "this is not a Linstock save: it has no `format` of 1 or more",
            "use a file from `linstock battle --save` or the table's export",
        )),
    }
}

fn parse<T: DeserializeOwned>(source: &Source) -> Result<T, Problem> {
    serde_json::from_str(&source.text).map_err(|error| {
        let before: usize =
            source.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let fault = if error.is_eof() { "the save is cut short" } else { "the save is damaged" };
        place(source, before + error.column().saturating_sub(1)).problem(format!("{fault}: {error}"), CURE)
    })
}

fn place(source: &Source, at: usize) -> Place {
    let at = source.text.floor_char_boundary(at);
    Place { source: source.clone(), span: at..at }
}

fn place_of(source: &Source, key: &str) -> Place {
    place(source, source.text.find(&format!("\"{key}\":")).unwrap_or(0))
}

fn json<T: Serialize>(value: &T) -> String {
    serde_json::to_string(value).expect("saved types have only text for keys")
}

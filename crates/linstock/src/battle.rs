//! `linstock battle` and `linstock replay`: a game told in words.

use crate::SHELF;
use crate::files::{self, Generals, House, Kind, Seed};
use crate::output::{Done, Output, Stop, aside, columns, paragraph, percent};
use clap::Args;
use linstock_core::contract::General;
use linstock_core::log::EventKind;
use linstock_core::view::Dispatch;
use linstock_core::{Problem, Side, Source};
use linstock_game::{Advance, Game, Terms};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Args)]
pub struct Battle {
    /// A built-in scenario's id, or a scenario file
    scenario: PathBuf,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    generals: Generals,
    /// Keep the game in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    house: House,
    #[command(flatten)]
    telling: Telling,
}

#[derive(Args)]
pub struct Replay {
    /// A save, from `linstock battle --save` or the table's export
    file: PathBuf,
    #[command(flatten)]
    telling: Telling,
}

#[derive(Args)]
struct Telling {
    /// Show every die and modifier, with its rule
    #[arg(long)]
    working: bool,
}

#[derive(Serialize)]
struct Summary {
    winner: Option<Side>,
    turns: u16,
    losses: [f64; 2],
    /// Null for a game that is not over.
    reason: Option<String>,
    finished: bool,
    /// Null if it was withheld from an unfinished game.
    seed: Option<u64>,
}

impl Battle {
    pub fn run(self, out: Output) -> Done {
        let scenario = files::scenario(&self.scenario)?;
        let terms = Terms::new(scenario, self.generals.read()?.map(General::id), self.seed.read()?);
        let mut game = Game::new(SHELF, Terms { house: self.house.read()?, ..terms })?;
        loop {
            match game.advance() {
                Advance::Idle => break,
                Advance::Acted => {}
                Advance::Slipped(fault) => aside(&format!("warning: {fault}")),
            }
        }
        if let Some(path) = &self.save {
            std::fs::write(path, game.save()).map_err(|error| {
                let fault = format!("cannot write {}: {error}", path.display());
                Problem::new(fault, "give --save a file in a folder that you may write to")
            })?;
        }
        if let Some(why) = game.stalled() {
            let cure = format!("this is a fault in Linstock; please report it with --seed {}", game.seed());
            return Err(Stop::Fault(Problem::new(why, cure)));
        }
        self.telling.tell(&game, out)
    }
}

impl Replay {
    pub fn run(self, out: Output) -> Done {
        self.telling.tell(&load(&Kind::Save.read(&self.file)?)?.0, out)
    }
}

/// Opens a save, and warns if its actions no longer lead to its snapshot.
pub fn load(source: &Source) -> Result<(Game, Vec<String>), Problem> {
    let game = Game::load(SHELF, source)?;
    let warning = game.divergence().map(|how| {
        let sequel = "The file or the rules have changed since it was saved; it goes on from its snapshot.";
        format!("{} diverges: {how}. {sequel}", source.name)
    });
    warning.iter().for_each(|warning| aside(&format!("warning: {warning}")));
    Ok((game, warning.into_iter().collect()))
}

impl Telling {
    fn tell(&self, game: &Game, out: Output) -> Done {
        let summary = summary(game);
        out.show(&summary, || {
            let story = game.story();
            let events = story.iter().flat_map(|event| self.event(event));
            heading(game).into_iter().chain(events).chain(ending(game, &summary)).collect()
        })
    }

    fn event(&self, event: &Dispatch) -> Vec<String> {
        let mut lines = vec![match (event.kind, &event.rule) {
            (EventKind::Turn | EventKind::Verdict, _) => format!("\n{}", event.text),
            (_, Some(rule)) if self.working => format!("  {}  [{rule}]", event.text),
            _ => format!("  {}", event.text),
        }];
        if self.working {
            lines.extend(event.working.iter().map(|line| format!("      {line}")));
        }
        lines
    }
}

fn summary(game: &Game) -> Summary {
    let seed = game.known_seed();
    let Some(verdict) = game.verdict() else {
        let (start, now) = (game.opening().strength(), game.battle().strength());
        let lost =
            |side: usize| f64::from(start[side].saturating_sub(now[side])) / f64::from(start[side].max(1));
        let turns = game.battle().clock().turn;
        return Summary {
            winner: None,
            turns,
            losses: [0, 1].map(lost),
            reason: None,
            finished: false,
            seed,
        };
    };
    let (winner, turns, losses) = (verdict.winner, verdict.turns, verdict.losses);
    Summary { winner, turns, losses, reason: Some(verdict.reason), finished: true, seed }
}

fn heading(game: &Game) -> [String; 2] {
    let scenario = game.scenario();
    let [first, second] = Side::BOTH.map(|side| {
        let seats = game.seats().iter().filter(|seat| seat.scope.side == side);
        let players: Vec<_> = seats.map(|seat| seat.general.map_or("human", General::id)).collect();
        format!("{} ({})", scenario.sides[side.index()].name, players.join(", "))
    });
    let title = [Some(scenario.title.as_str()), scenario.date.as_deref()].into_iter().flatten();
    let seed = game.known_seed().map(|seed| format!(", seed {seed}")).unwrap_or_default();
    [title.collect::<Vec<_>>().join(", "), format!("{first} against {second}{seed}")]
}

fn ending(game: &Game, summary: &Summary) -> Vec<String> {
    let name = |side: Side| game.scenario().sides[side.index()].name.clone();
    let result = match (summary.finished, summary.winner) {
        (false, _) => format!("The game is unfinished, in turn {}.", summary.turns),
        (true, None) => format!("Result: a draw, in turn {}.", summary.turns),
        (true, Some(side)) => format!("Result: victory for {}, in turn {}.", name(side), summary.turns),
    };
    let report = game.report();
    let sides = Side::BOTH.map(|side| {
        let luck = report.as_ref().map(|report| report.luck[side.index()]).map(|luck| {
            format!(
                "{} of {} rolls succeeded, against {:.1} expected",
                luck.successes, luck.dice, luck.expected
            )
        });
        [
            format!("  {}", name(side)),
            format!("{} lost", percent(summary.losses[side.index()])),
            luck.unwrap_or_default(),
        ]
    });
    [String::new(), paragraph(&result, "")].into_iter().chain(columns(sides)).collect()
}

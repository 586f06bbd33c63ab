//! The umpire's desk, as its line is typed at.
//!
//! Most of it is shown on `drill.toml`. There, muskets reach 8″ and hit on 6; infantry rolls 2 dice, or 4 if it
//! has stood still; and woods save on 4 or more.

mod lines;
mod mending;
mod phones;
mod rosters;
mod typists;

use linstock::SHELF;
use linstock_core::Source;
use linstock_game::umpire::wire::{Earlier, Entering, Reading};
use linstock_game::{Game, Holder, Terms};

#[derive(Clone)]
struct Umpire(Game);

impl Umpire {
    fn of(scenario: Source) -> Umpire {
        Umpire(
            Game::umpired(SHELF, Terms { typed_dice: true, ..Terms::new(scenario, ["human"; 2], 1) })
                .unwrap(),
        )
    }

    /// The British are to move.
    fn drill() -> Umpire {
        Umpire::of(Source::new("drill.toml", include_str!("drill.toml"))).after(&["rest"])
    }

    /// The British have stood still, and are to fire.
    fn firing() -> Umpire {
        Umpire::drill().after(&["done", "rest"])
    }

    fn entering(&self, line: &str, mend: Option<Earlier>) -> Entering {
        Entering { seq: Some(self.0.version()), line: Some(line.to_owned()), mend, ..Entering::default() }
    }

    #[track_caller]
    fn after(mut self, lines: &[&str]) -> Umpire {
        for line in lines {
            let entered = self.0.umpire(Holder::Umpire, &self.entering(line, None));
            assert_eq!(entered, Ok(()), "`{line}` at `{}`", self.asks());
        }
        self
    }

    /// Why a line is refused, which must change nothing.
    #[track_caller]
    fn refusal(&self, line: &str) -> String {
        let mut game = self.0.clone();
        let why = game.umpire(Holder::Umpire, &self.entering(line, None)).expect_err(line).to_string();
        assert_eq!(game.save(), self.0.save());
        why
    }

    fn read(&self, line: &str) -> Reading {
        self.0.read_line(Holder::Umpire, &self.entering(line, None)).unwrap()
    }

    fn asks(&self) -> String {
        self.0.prompt().text
    }

    fn strengths(&self) -> Vec<u16> {
        let units = self.0.battle().view(None).units;
        units.iter().filter(|card| card.number.is_some()).map(|card| card.strength).collect()
    }

    /// Every sentence of the journal.
    fn story(&self) -> String {
        let entries = self.0.desk(Holder::Umpire, usize::MAX).unwrap().entries;
        entries.iter().flat_map(|entry| &entry.events).map(|told| format!("{}\n", told.event.text)).collect()
    }
}

//! How a turn opens: the smoke, the random event and the initiative.

use crate::book::{Book, Paces, rule};
use linstock_core::dice::{Draw, Read};
use linstock_core::odds::{Flow, Procedure};
use linstock_core::text::Who;
use linstock_core::{Asked, Play, RuleId, Side, say};
use serde::{Deserialize, Serialize};

/// The action level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Quiet,
    Light,
    Medium,
    Heavy,
}

impl Level {
    const ALL: [Level; 4] = [Level::Quiet, Level::Light, Level::Medium, Level::Heavy];

    pub fn words(self) -> &'static str {
        ["Quiet", "Light action", "Medium action", "Heavy action"][self as usize]
    }

    pub fn toward(self, other: Level) -> Level {
        Level::ALL[(self as usize).saturating_add_signed(other.cmp(&self) as isize)]
    }

    /// The level that so many units in action, of so many, point to.
    pub fn of(book: &Book, engaged: usize, all: usize) -> Level {
        let reaches = |percent: u8| engaged * 100 >= all * usize::from(percent);
        match engaged {
            0 => Level::Quiet,
            _ if !reaches(book.vis_levels.medium) => Level::Light,
            _ if !reaches(book.vis_levels.heavy) => Level::Medium,
            _ => Level::Heavy,
        }
    }

    pub fn visibility(self, book: &Book, poor: bool) -> (Paces, RuleId) {
        let range = &book.vis_range;
        match self {
            _ if poor => (range.poor[self as usize], rule::vis_range),
            Level::Heavy => (book.vis_heavy.paces, rule::vis_heavy),
            _ => ([range.quiet, range.light, range.medium][self as usize], rule::vis_range),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Happening {
    Poor,
    Clears,
    Thins,
    Thickens,
    Dithers(Side),
    Inspired(Side),
    Rash(Side),
    Panic(Side),
    Nothing,
}

pub fn event(book: &Book, attacker: Side, play: &mut Play) -> Asked<Happening> {
    let it = &book.event_table;
    let roll =
        play.roll(&Draw::d6(2u8, Read::Digits, None), rule::event_table, || say!("Random event, on D66"))?;
    let tops = [it.poor, it.clears, it.thins, it.thickens, it.dithers, it.inspired, it.rash, it.panic];
    let befalls = match tops.into_iter().position(|top| roll.value <= top.into()) {
        Some(nth @ 0..4) => {
            return Ok([Happening::Poor, Happening::Clears, Happening::Thins, Happening::Thickens][nth]);
        }
        Some(nth) => [Happening::Dithers, Happening::Inspired, Happening::Rash, Happening::Panic][nth - 4],
        None => return Ok(Happening::Nothing),
    };
    let purpose = || say!("Whom it befalls: the attacker on 1-3");
    let defender = play.roll(&Draw::d6(1u8, Read::Band(&[3]), None), rule::event_table, purpose)?.value > 0;
    Ok(befalls(if defender { attacker.enemy() } else { attacker }))
}

/// Each side's commander-in-chief, and what he adds.
pub struct Initiative(pub [(Who, u8); 2]);

impl Procedure for Initiative {
    type State = Option<Side>;

    fn start(&self) -> Option<Side> {
        None
    }

    fn stage(&self, winner: &mut Option<Side>, play: &mut Play) -> Asked<Flow> {
        let mut totals = [0; 2];
        play.log.cite(rule::seq_initiative);
        for (side, (chief, adds)) in Side::BOTH.into_iter().zip(self.0) {
            let (die, purpose) =
                (Draw::d6(1u8, Read::Sum, Some(side)), || say!("Initiative for {}, adding {}", chief, adds));
            totals[side.index()] =
                play.test(&die, |face| face > 3, rule::seq_activation, purpose)?.value + i32::from(adds);
        }
        *winner = Side::BOTH.into_iter().find(|side| totals[side.index()] > totals[side.enemy().index()]);
        Ok(if winner.is_some() { Flow::Done } else { Flow::More })
    }
}

//! What troops do when no order reaches them.

use super::check::{Check, Degree};
use crate::book::{Book, PerTemper, Urge, Urges, rule};
use crate::kinds::Type;
use crate::troops::Troops;
use linstock_core::dice::{Draw, Read};
use linstock_core::text::Who;
use linstock_core::{Asked, Play, Side, say};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Plight {
    Clear,
    Distant,
    Near,
    Flanked,
    Shaken,
}

impl Plight {
    fn words(self) -> &'static str {
        [
            "is clear of the enemy",
            "has the enemy at a distance",
            "has the enemy near",
            "is flanked",
            "is shaken",
        ][self as usize]
    }

    pub fn urges(self, book: &Book, kind: Type) -> Urges {
        let by_temper = |urges: PerTemper| match kind {
            _ if kind.is_shock() => urges.bold,
            Type::Line | Type::LightFoot | Type::Horse | Type::EasternHorse => urges.steady,
            _ => urges.wary,
        };
        let table = &book.unc_table;
        match self {
            Plight::Clear => table.clear,
            Plight::Distant => by_temper(table.distant),
            Plight::Near => by_temper(table.near),
            Plight::Flanked => table.flanked,
            Plight::Shaken => table.shaken,
        }
    }
}

impl Urge {
    pub fn words(self) -> &'static str {
        ["Free", "Attack", "Advance", "Repeat", "Face", "Reform", "Hold", "Retire", "Recoil"][self as usize]
    }
}

/// The one roll that a group shares. Each unit has its own number to reach, so luck is judged by the average.
pub fn roll(first: Who, others: usize, side: Side, play: &mut Play) -> Asked<i32> {
    let purpose =
        || say!(if others == 0 { "Without orders: {}" } else { "Without orders: the group of {}" }, first);
    play.log.cite(rule::unc_random);
    Ok(play.test(&Draw::d6(2u8, Read::Sum, Some(side)), |total| total < 7, rule::unc_roll, purpose)?.value)
}

#[derive(Clone, Copy, Debug)]
pub struct Unled {
    pub troops: Troops,
    pub plight: Plight,
    /// It was fired on last turn.
    pub fired_on: bool,
}

impl Unled {
    fn check(&self, book: &Book) -> Check {
        Check::of(book, &self.troops).with(
            self.fired_on,
            rule::unc_roll,
            book.unc_roll.fired_on,
            "Fired on last turn",
        )
    }

    /// What each degree would make it do, and the chance of that.
    pub fn chances(&self, book: &Book) -> impl Iterator<Item = (Urge, f64)> {
        self.plight.urges(book, self.troops.kind).into_iter().zip(self.check(book).chances(book))
    }

    pub fn read(&self, book: &Book, total: i32, play: &mut Play) -> Urge {
        let check = self.check(book);
        let degree: Degree = check.read(book, total);
        let urge = self.plight.urges(book, self.troops.kind)[degree as usize];
        check.show_shifts(play.log);
        [rule::unc_principle, rule::unc_situation, self.troops.kind.rule()]
            .into_iter()
            .for_each(|it| play.log.cite(it));
        play.log.note(rule::unc_table, || {
            say!(
                "{} {}, and has a {}: {}",
                self.troops.who,
                self.plight.words(),
                degree.words(),
                urge.words()
            )
        });
        urge
    }
}

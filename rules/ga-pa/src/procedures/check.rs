//! The quality check, on which nearly everything turns.

use crate::book::{Book, Row, rule};
use crate::kinds::{Code, Quality};
use crate::troops::Troops;
use linstock_core::dice::{Draw, Read};
use linstock_core::log::Log;
use linstock_core::text::Who;
use linstock_core::{Asked, Play, RuleId, Side, Text, say};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Degree {
    Triumph,
    Success,
    Failure,
    Disaster,
}

impl Degree {
    pub const ALL: [Degree; 4] = [Degree::Triumph, Degree::Success, Degree::Failure, Degree::Disaster];

    pub fn passes(self) -> bool {
        self <= Degree::Success
    }

    pub fn words(self) -> &'static str {
        ["decisive success", "success", "failure", "decisive failure"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    who: Who,
    pub side: Side,
    /// The row that it starts from, with Rabble as 0.
    base: u8,
    shifts: SmallVec<[(RuleId, i8, &'static str); 6]>,
    /// A code that has earned one of the shifts. The source names the codes, but their numbers are ours.
    code: Option<Code>,
}

impl Check {
    /// On a commander's rating, or on a quality as a number.
    pub fn on(who: Who, side: Side, base: u8) -> Check {
        Check { who, side, base, shifts: SmallVec::new(), code: None }
    }

    /// A unit's check, with no help from a commander.
    pub fn unaided(book: &Book, troops: &Troops) -> Check {
        let state = troops.state;
        Check::on(troops.who, troops.side, troops.quality as u8)
            .with(state.is_disordered(), rule::status_disordered, book.status_disordered.shift, "Disordered")
            .with(state.is_fleeing(), rule::status_fleeing, book.status_fleeing.shift, "Fleeing")
    }

    pub fn of(book: &Book, troops: &Troops) -> Check {
        Check::unaided(book, troops).with(
            troops.led,
            rule::cmd_risk,
            book.cmd_risk.bonus,
            "Led by a commander",
        )
    }

    pub fn with(mut self, applies: bool, rule: RuleId, by: i8, why: &'static str) -> Check {
        self.shifts.extend((applies && by != 0).then_some((rule, by, why)));
        self
    }

    pub fn with_code(self, applies: bool, code: Code, rule: RuleId, by: i8, why: &'static str) -> Check {
        Check { code: applies.then_some(code), ..self.with(applies, rule, by, why) }
    }

    /// Its place among the book's rows.
    fn row(&self) -> usize {
        let shifts: i32 = self.shifts.iter().map(|shift| i32::from(shift.1)).sum();
        (i32::from(self.base) + shifts + 1).clamp(0, Quality::ALL.len() as i32) as usize
    }

    fn tops(&self, book: &Book) -> Row {
        book.rows()[self.row()]
    }

    pub fn read(&self, book: &Book, total: i32) -> Degree {
        Degree::ALL[self.tops(book).into_iter().filter(|&top| total > top.into()).count()]
    }

    /// The chance of each degree, best first.
    pub fn chances(&self, book: &Book) -> [f64; 4] {
        let mut chances = [0.0; 4];
        for total in 2..=12_i32 {
            chances[self.read(book, total) as usize] += f64::from(6 - (total - 7).abs()) / 36.0;
        }
        chances
    }

    pub fn passing(&self, book: &Book) -> f64 {
        self.chances(book)[..2].iter().sum()
    }

    /// "Veteran row (5, 8, 11)".
    fn terms(&self, book: &Book) -> String {
        let name = self.row().checked_sub(1).map_or("lowest", |row| Quality::ALL[row].words());
        let [triumph, success, failure] = self.tops(book);
        format!(
            "{name} row: pass on {success} or less, decisively on {triumph}; fail decisively over {failure}"
        )
    }

    pub fn show_shifts(&self, log: &mut Log) {
        self.code.into_iter().for_each(|code| log.cite(code.rule()));
        self.shifts.iter().for_each(|&(rule, by, why)| log.modifier(rule, by.into(), || say!(why)));
    }

    fn purpose(&self, book: &Book, what: &'static str) -> Text {
        say!("{} for {}, on the {}", what, self.who, self.terms(book))
    }

    /// The working, with no dice.
    pub fn foretell(&self, book: &Book, rule: RuleId, what: &'static str, log: &mut Log) {
        self.show_shifts(log);
        log.note(rule, || self.purpose(book, what));
    }

    pub fn take(&self, book: &Book, rule: RuleId, what: &'static str, play: &mut Play) -> Asked<Degree> {
        self.show_shifts(play.log);
        let tops = self.tops(book).map(i32::from);
        let draw = Draw::d6(2u8, Read::Band(&tops), Some(self.side));
        let passes = |band| Degree::ALL[band as usize].passes();
        let degree = Degree::ALL[play.test(&draw, passes, rule, || self.purpose(book, what))?.value as usize];
        play.log.note(rule::tq_table, || say!("A {}", degree.words()));
        [rule::tq_check, rule::tq_low, rule::tq_grades].into_iter().for_each(|rule| play.log.cite(rule));
        Ok(degree)
    }
}

//! Tests of skill and motivation.

use super::Score;
use crate::book::{Book, rule};
use crate::troops::{Motivation, Troops};
use linstock_core::dice::{Draw, Read};
use linstock_core::text::Who;
use linstock_core::{Asked, Play, RuleId, Side, say};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    who: Who,
    side: Side,
    base: u8,
    grade: &'static str,
    rule: RuleId,
    /// The army's commander is with the unit.
    inspired: bool,
}

impl Test {
    pub fn skill(book: &Book, troops: &Troops) -> Test {
        let (base, grade) = (book.test_skill.needs.of(troops.skill), troops.skill.words());
        Test { who: troops.who, side: troops.side, base, grade, rule: rule::test_skill, inspired: false }
    }

    pub fn motivation(book: &Book, troops: &Troops) -> Test {
        Test { inspired: troops.inspired, ..Test::on(book, troops.who, troops.side, troops.motivation) }
    }

    /// A motivation test with no second roll.
    pub fn on(book: &Book, who: Who, side: Side, motivation: Motivation) -> Test {
        let (base, grade) = (book.test_motivation.needs.of(motivation), motivation.words());
        Test { who, side, base, grade, rule: rule::test_motivation, inspired: false }
    }

    pub fn chance(&self) -> f64 {
        let fails = 1.0 - Score::new(self.base).chance();
        1.0 - if self.inspired { fails * fails } else { fails }
    }

    /// Whether it passes.
    pub fn take(&self, play: &mut Play) -> Asked<bool> {
        let (name, grades) = match self.rule {
            rule::test_skill => ("Skill", rule::troop_skill),
            _ => ("Motivation", rule::troop_motivation),
        };
        let score = Score::new(self.base);
        play.log.cite(grades);
        score.show(play.log);
        let draw = Draw::d6(1u8, Read::AtLeast(score.needs()), Some(self.side));
        let purpose = || say!("{} test for {}: {} pass on {}+", name, self.who, self.grade, score.needs());
        let passed = play.roll(&draw, self.rule, purpose)?.value > 0;
        if passed || !self.inspired {
            return Ok(passed);
        }
        let again = || say!("The army's commander is with {}: it rolls again", self.who);
        Ok(play.roll(&draw, rule::command_re_roll, again)?.value > 0)
    }
}

/// How much of a battalion is left, counting its attachments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    pub stands: u16,
    pub began: u16,
}

impl Strength {
    /// The fewest stands with which it need not test.
    pub fn steady_at(self, book: &Book) -> u16 {
        (f64::from(self.began) * book.morale_unit.share - 1e-9).ceil() as u16
    }

    pub fn is_low(self, book: &Book) -> bool {
        self.stands < self.steady_at(book)
    }
}

//! One side's strike in a melee.

use super::Score;
use crate::book::{Book, rule, values};
use crate::formation::Formation;
use crate::troops::{Class, Foot, Horse, Troops};
use linstock_core::dice::{Draw, Read};
use linstock_core::log::Log;
use linstock_core::text::counted;
use linstock_core::{Asked, Play, say};

/// How one unit strikes at another.
#[derive(Clone, Debug)]
pub struct Striker {
    troops: Troops,
    /// Attachments that join in.
    helpers: u8,
    skill: u8,
    terms: values::assault_strike,
    at_square: u8,
    /// Its bonus for a wedge, if it would have one against this enemy.
    wedge: Option<i8>,
    /// The fewest stands that make a wedge.
    least: u8,
}

/// What changes from one strike to the next.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub stands: u8,
    /// It is the first of the assault.
    pub first: bool,
    pub at_square: bool,
    pub at_hard_cover: bool,
}

impl Striker {
    pub fn new(book: &Book, troops: &Troops, helpers: u8, enemy: &Troops) -> Striker {
        let wedge = troops.formation == Formation::Wedge && !enemy.class.is_guns();
        Striker {
            troops: *troops,
            helpers,
            skill: book.test_skill.needs.of(troops.skill),
            terms: book.assault_strike.clone(),
            at_square: book.assault_square.needs,
            wedge: wedge.then_some(book.wedge_bonus.hit),
            least: book.form_shapes.least,
        }
    }

    /// Its dice and the score that they need, with the working.
    pub fn reckon(&self, blow: Blow, log: &mut Log) -> (u16, i32) {
        let (troops, terms) = (&self.troops, &self.terms);
        let (stands, baffled) = (blow.stands.min(terms.stands), blow.at_square && troops.class.is_cavalry());
        let heavy = troops.class == Class::Cavalry(Horse::Heavy) && !baffled;
        let each = if heavy { terms.heavy_cavalry } else { 1 };
        log.note(rule::assault_strike, || {
            say!("{} of {}, with {} each", counted(stands, "stand"), troops.who, dice(each.into()))
        });
        if self.helpers > 0 {
            log.note(rule::attach_join_fight, || say!("Joining in: {}", counted(self.helpers, "attachment")));
        }
        let base = if baffled { self.at_square } else { self.skill };
        match baffled {
            true => log.note(rule::assault_square, || say!("Cavalry hit a square on {}+", base)),
            false => log.note(rule::test_skill, || say!("{} troops hit on {}+", troops.skill.words(), base)),
        }
        let wedge = self.wedge.filter(|_| blow.first && blow.stands >= self.least);
        let grenadiers = troops.class == Class::Infantry(Foot::Heavy);
        let score = Score::new(base)
            .with(wedge.is_some(), rule::wedge_bonus, wedge.unwrap_or(0), "In a wedge")
            .with(grenadiers, rule::assault_strike, terms.heavy_infantry, "Heavy infantry")
            .with(troops.is_skirmishing(), rule::assault_strike, terms.weak, "Skirmishers")
            .with(troops.class.is_guns(), rule::assault_strike, terms.weak, "Gunners")
            .with(blow.first && blow.at_hard_cover, rule::assault_strike, terms.cover, "Against hard cover");
        score.show(log);
        (u16::from(stands) * u16::from(each) + u16::from(self.helpers), score.needs())
    }

    /// The hits.
    pub fn strike(&self, blow: Blow, play: &mut Play) -> Asked<u8> {
        let (count, needs) = self.reckon(blow, play.log);
        let draw = Draw::d6(count, Read::AtLeast(needs), Some(self.troops.side));
        let purpose = || say!("Strike by {}, hitting on {}+", self.troops.who, needs);
        Ok(play.roll(&draw, rule::assault_strike, purpose)?.value.min(u8::MAX.into()) as u8)
    }
}

pub fn dice(count: u16) -> String {
    if count == 1 { "1 die".to_owned() } else { format!("{count} dice") }
}

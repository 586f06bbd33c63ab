//! Every test, volley and melee, as a function from a situation and dice to effects and a working.
//! Nothing here knows of the map or the turn.

pub mod catalogue;
pub mod charge;
pub mod engagement;
pub mod fire;
mod firefight;
pub mod melee;
pub mod morale;
pub mod rolls;

use crate::book::{Book, rule};
use crate::troops::{Quality, Troops};
use linstock_core::dice::{Draw, Read};
use linstock_core::log::Log;
pub use linstock_core::text::Who;
use linstock_core::{Asked, Play, RuleId, Side, Text, say};

/// A modifier that carries its reason.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Factor {
    pub rule: RuleId,
    pub by: i32,
    pub why: &'static str,
    /// Another rule that says when it applies. `rule` always gives the number, so that its origin is shown.
    grounds: Option<(RuleId, &'static str)>,
}

impl Factor {
    pub fn new(rule: RuleId, by: impl Into<i32>, why: &'static str) -> Factor {
        Factor { rule, by: by.into(), why, grounds: None }
    }

    pub fn because(self, rule: RuleId, fact: &'static str) -> Factor {
        Factor { grounds: Some((rule, fact)), ..self }
    }

    /// What an attached commander does for his stand's morale, if anything.
    pub fn commander(book: &Book, leads_army: bool, quality: Quality) -> Option<Factor> {
        let option = &book.opt_commander_morale;
        if option.on {
            return Some(Factor::new(
                rule::opt_commander_morale,
                option.bonus.of(quality),
                "Attached commander",
            ));
        }
        leads_army
            .then(|| Factor::new(rule::cmd_ranks, book.cmd_ranks.army, "The army commander is attached"))
    }

    /// The modifiers for a test caused by losses to fire.
    pub fn under_fire(
        book: &Book,
        troops: &Troops,
        hits: u8,
        flank: bool,
    ) -> impl Iterator<Item = Factor> + use<> {
        let option = &book.opt_fire_morale;
        let shaken = Factor::new(
            rule::opt_fire_morale,
            i32::from(option.per_hit) * i32::from(hits),
            "SP lost to fire",
        );
        let raked = Factor::new(rule::morale_modifiers, option.flank, "Flanked")
            .because(rule::opt_fire_morale, "It was shot through its flank");
        [(shaken, !troops.is_skirmishing()), (raked, flank)]
            .into_iter()
            .filter(move |it| it.1 && hits > 0)
            .map(|it| it.0)
    }

    pub fn show(&self, log: &mut Log) {
        self.grounds.iter().for_each(|&(rule, fact)| log.note(rule, || say!(fact)));
        log.modifier(self.rule, self.by, || say!(self.why));
    }
}

/// One reason to roll against hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Save {
    pub rule: RuleId,
    pub why: &'static str,
    pub needs: u8,
}

impl Save {
    pub fn new(book: &Book, rule: RuleId, why: &'static str) -> Save {
        Save { rule, why, needs: book.save_rolls.saves }
    }

    /// The number needed is the base game's, whichever rule grants the save.
    fn give_grounds(&self, log: &mut Log) {
        if self.rule != rule::save_rolls {
            log.note(self.rule, || say!("A save is allowed: {}", self.why));
        }
    }

    fn words(&self) -> Text {
        say!("Save on {}+: {}", self.needs, self.why)
    }

    pub fn foretell(&self, log: &mut Log) {
        self.give_grounds(log);
        log.note(rule::save_rolls, || self.words());
    }

    /// The hits that are left.
    pub fn roll(&self, hits: u8, side: Side, play: &mut Play) -> Asked<u8> {
        let draw = Draw::d6(hits, Read::AtLeast(self.needs.into()), Some(side));
        if hits > 0 {
            self.give_grounds(play.log);
        }
        let saved = play.roll(&draw, rule::save_rolls, || self.words())?;
        Ok(hits - saved.value as u8)
    }

    /// The chance that a hit gets past it.
    pub fn fails(&self) -> f64 {
        1.0 - chance(self.needs)
    }
}

/// The chance of rolling this or more on one die.
pub fn chance(needs: u8) -> f64 {
    (f64::from(7 - needs.clamp(1, 7))) / 6.0
}

//! Tests of a unit's nerve, and of a brigade's.

use super::{Sum, attempt};
use crate::book::{Book, rule};
use crate::cover::Cover;
use crate::troops::{Arm, Flight, Quality, Troops};
use linstock_core::log::Log;
use linstock_core::{Asked, Play, Side, say};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion {
    /// `waves` are those large enough to count.
    Charging {
        waves: u8,
        yell: bool,
    },
    Charged {
        flank: bool,
    },
    /// In the Morale phase.
    Shaken {
        ambushed: bool,
        in_melee: bool,
    },
    /// `disgraced` if it routed from a Yell.
    Rally {
        disgraced: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Test {
    pub troops: Troops,
    pub cover: Cover,
    pub occasion: Occasion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Nerve {
    Passes,
    Falters,
    Breaks(Flight),
}

impl Nerve {
    pub fn of(book: &Book, score: i32) -> Nerve {
        let table = &book.morale_test;
        match score {
            _ if score >= table.pass.into() => Nerve::Passes,
            _ if score >= table.falter.into() => Nerve::Falters,
            _ if score >= table.retreat.into() => Nerve::Breaks(Flight::Retreat),
            _ => Nerve::Breaks(Flight::Rout),
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Nerve::Passes => "passes",
            Nerve::Falters => "falters",
            Nerve::Breaks(Flight::Retreat) => "retreats",
            Nerve::Breaks(Flight::Rout) => "routs",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rally {
    Rallies,
    Runs,
    Disperses,
}

impl Rally {
    pub fn words(self) -> &'static str {
        ["rallies", "does not rally", "disperses"][self as usize]
    }
}

impl Test {
    pub fn modifier(&self, book: &Book, log: &mut Log) -> i32 {
        let (troops, table, occasion) = (&self.troops, &book.morale_test, self.occasion);
        let quarters =
            4 * i32::from(troops.began.saturating_sub(troops.figures)) / i32::from(troops.began.max(1));
        let dps = if troops.arm == Arm::Sniper || matches!(occasion, Occasion::Rally { .. }) {
            0
        } else {
            troops.dps
        };
        let (charged, trench) = (matches!(occasion, Occasion::Charged { .. }), self.cover == Cover::Trench);
        let touched = charged || matches!(occasion, Occasion::Shaken { in_melee: true, .. });
        let mut sum = Sum::new(log);
        sum.grade(book, troops)
            .add(dps, rule::morale_test, table.dp, "Its DPs")
            .add(quarters, rule::morale_test, table.quarter, "Its losses")
            .add(troops.led, rule::morale_test, table.general, "A general is with it")
            .add(self.cover != Cover::None && !trench, rule::morale_test, table.cover, self.cover.words())
            .add(
                trench && troops.is_foot() && !charged,
                rule::works_trench,
                book.works_trench.morale,
                "In a trench",
            )
            .add(troops.prone && !touched, rule::morale_prone, book.morale_prone.prone, "Lying down");
        match occasion {
            Occasion::Charging { waves, yell } => sum
                .add(waves, rule::wave_morale, book.wave_morale.each, "The waves behind it")
                .add(yell, rule::yell_declare, book.yell_declare.morale, "The Rebel Yell"),
            Occasion::Charged { flank } => {
                sum.add(flank, rule::morale_test, table.flank, "Charged in flank or rear")
            }
            Occasion::Shaken { ambushed, .. } => {
                sum.add(ambushed, rule::bush_volley, book.bush_volley.morale, "Ambushed")
            }
            Occasion::Rally { disgraced } => sum
                .add(
                    troops.flight == Some(Flight::Rout),
                    rule::morale_rally,
                    book.morale_rally.routing,
                    "Routing",
                )
                .add(disgraced, rule::yell_fail, book.yell_fail.rally, "Its Yell failed"),
        }
        .total
    }

    pub fn take(&self, book: &Book, play: &mut Play) -> Asked<Nerve> {
        let (modifier, Troops { who, side, .. }) = (self.modifier(book, play.log), self.troops);
        let needs = book.morale_test.pass;
        let purpose = || say!("Morale of {}, passing on {}+", who, needs);
        Ok(Nerve::of(book, attempt((2, modifier), needs, side, rule::morale_test, play, purpose)?))
    }

    pub fn rally(&self, book: &Book, play: &mut Play) -> Asked<Rally> {
        let (modifier, Troops { who, side, .. }, table) =
            (self.modifier(book, play.log), self.troops, &book.morale_rally);
        let purpose = || say!("{} rallies on {}+", who, table.rallies);
        Ok(match attempt((2, modifier), table.rallies, side, rule::morale_rally, play, purpose)? {
            score if score >= table.rallies.into() => Rally::Rallies,
            score if score <= table.disperses.into() => Rally::Disperses,
            _ => Rally::Runs,
        })
    }
}

impl Troops {
    /// Whether prone troops get up in time to meet a charge.
    pub fn rises(&self, book: &Book, play: &mut Play) -> Asked<bool> {
        let (modifier, needs) = (Sum::new(play.log).grade(book, self).total, book.charge_react.rise);
        let purpose = || say!("{} gets up on {}+", self.who, needs);
        play.log.cite(rule::charge_prone);
        Ok(attempt((1, modifier), needs, self.side, rule::charge_react, play, purpose)? >= needs.into())
    }

    /// Whether it goes after a beaten enemy. `yelled` if it charged with the Yell this turn.
    pub fn pursues(&self, book: &Book, yelled: bool, play: &mut Play) -> Asked<bool> {
        let table = &book.melee_pursuit;
        let modifier = Sum::new(play.log)
            .grade(book, self)
            .add(self.is_mounted(), rule::melee_pursuit, table.mounted, "Mounted")
            .add(yelled, rule::yell_pursuit, book.yell_pursuit.pursuit, "The Rebel Yell")
            .total;
        let purpose = || say!("{} is kept in hand on {}+", self.who, table.holds);
        Ok(attempt((1, modifier), table.holds, self.side, rule::melee_pursuit, play, purpose)?
            < table.holds.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BrigadeTest {
    pub side: Side,
    pub quality: Option<Quality>,
    /// Its units that are fleeing or lost.
    pub beaten: u16,
    /// Its left, right and rear.
    pub secure: [bool; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Resolve {
    Holds,
    Retires,
    Broken,
}

impl Resolve {
    pub fn words(self) -> &'static str {
        ["holds", "must retire", "is broken"][self as usize]
    }
}

impl BrigadeTest {
    pub fn take(&self, book: &Book, play: &mut Play) -> Asked<Resolve> {
        let (table, [left, right, rear]) = (&book.morale_brigade, self.secure);
        let modifier = Sum::new(play.log)
            .quality(book, self.quality)
            .add(left && right, rule::morale_secure, book.morale_secure.flanks, "Both flanks secure")
            .add(rear, rule::morale_secure, book.morale_secure.rear, "Its rear secure")
            .add(self.beaten, rule::morale_brigade, table.each, "Its units fleeing or lost")
            .total;
        let purpose = || say!("The brigade holds on {}+", table.holds);
        Ok(match attempt((2, modifier), table.holds, self.side, rule::morale_brigade, play, purpose)? {
            score if score >= table.holds.into() => Resolve::Holds,
            score if score >= table.retires.into() => Resolve::Retires,
            _ => Resolve::Broken,
        })
    }
}

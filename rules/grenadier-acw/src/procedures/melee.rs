//! One round of a melee.

use super::{ABOVE_AVERAGE, Sum, attempt};
use crate::book::{Book, rule};
use crate::cover::Cover;
use crate::troops::{Arm, Arms, Flight, Formation, Mounts, Troops};
use linstock_core::log::Log;
use linstock_core::measure::HAIR;
use linstock_core::{Asked, Inches, Play, say};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Impetus {
    #[default]
    None,
    Charge,
    CounterCharge,
    Pursuit,
}

/// One side of a melee.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Party {
    /// The unit that rolls.
    pub lead: Troops,
    pub impetus: Impetus,
    pub cover: Cover,
    pub uphill: bool,
    pub flanked: bool,
    /// The figures of all its units that touch the enemy.
    pub touching: u16,
    /// What those and any waves count for in causing losses.
    pub weight: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    pub parties: [Party; 2],
    pub first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clash {
    /// Which party, unless they tie.
    pub loser: Option<usize>,
    /// If none, it is only pushed back.
    pub flight: Option<Flight>,
    /// The figures that each loses.
    pub losses: [u8; 2],
}

impl Troops {
    pub fn fighters(&self, book: &Book) -> u16 {
        (self.figures - if self.is_dismounted() { self.held_back(book) } else { 0 }).into()
    }

    /// What it counts for in causing losses.
    pub fn weight(&self, book: &Book, against: &Troops, log: &mut Log) -> u16 {
        let (table, all) = (&book.melee_result, self.is_order_foot() && against.arm == Arm::Cavalry);
        let figures = self.fighters(book) * if self.is_mounted() { table.mounted.into() } else { 1 };
        if all {
            log.cite(rule::melee_all_figures);
        }
        if self.formation == Formation::Column && !all { figures.min(table.column.into()) } else { figures }
    }

    /// What a charge of so many inches is worth to it.
    pub fn impetus(&self, book: &Book, run: Inches) -> Impetus {
        let short = self.is_mounted() && run + HAIR < book.charge_line.run;
        if self.formation == Formation::Line && !short { Impetus::Charge } else { Impetus::None }
    }
}

impl Party {
    /// A unit by itself, standing in the open.
    pub fn alone(book: &Book, lead: Troops, against: &Troops, log: &mut Log) -> Party {
        let (touching, weight) = (lead.fighters(book), lead.weight(book, against, log));
        Party {
            lead,
            impetus: Impetus::None,
            cover: Cover::None,
            uphill: false,
            flanked: false,
            touching,
            weight,
        }
    }
}

impl Round {
    pub fn modifier(&self, book: &Book, nth: usize, log: &mut Log) -> i32 {
        let (party, foe, table) = (&self.parties[nth], &self.parties[1 - nth], &book.melee_score);
        let (troops, impetus) = (&party.lead, if self.first { party.impetus } else { Impetus::None });
        let (mounted, redoubt) = (troops.is_mounted(), party.cover.redoubt());
        let repeats = troops.revolvers
            || troops.arms.repeats()
            || matches!(troops.arms, Arms::Pistols | Arms::Shotguns);
        let steady = foe.lead.is_order_foot() && !foe.flanked && !foe.lead.is_spent(book);
        let double = party.touching >= 2 * foe.touching;
        if impetus != Impetus::None {
            log.cite(rule::charge_line);
        }
        Sum::new(log)
            .grade(book, troops)
            .add(impetus == Impetus::Charge, rule::melee_charge, book.melee_charge.charge, "Charging")
            .add(
                impetus == Impetus::CounterCharge,
                rule::melee_charge,
                book.melee_charge.counter,
                "Counter-charging",
            )
            .add(impetus == Impetus::Pursuit, rule::melee_charge, book.melee_charge.counter, "Pursuing")
            .add(troops.prone && self.first, rule::melee_prone, book.melee_prone.prone, "Caught lying down")
            .add(troops.dps, rule::melee_score, table.dp, "Its DPs")
            .add(troops.led, rule::melee_score, table.general, "A general is with it")
            .add(
                true,
                rule::works_redoubt,
                redoubt.map_or(0, |it| it.rampart(book).melee),
                party.cover.words(),
            )
            .add(
                redoubt.is_none() && (party.uphill || party.cover.is_defensible()),
                rule::melee_score,
                table.ground,
                "It has the better ground",
            )
            .add(repeats, rule::melee_score, table.weapons, "Repeaters, revolvers or shotguns")
            .add(
                mounted && troops.mounts == Mounts::Good,
                rule::melee_score,
                table.good_mounts,
                "Good horses",
            )
            .add(
                mounted && troops.mounts == Mounts::Poor,
                rule::melee_score,
                table.poor_mounts,
                "Poor horses",
            )
            .add(mounted && troops.lances && self.first, rule::melee_score, table.lance, "Lances")
            .add(!troops.is_formed(), rule::melee_score, table.loose, "Skirmishers or gunners")
            .add(party.flanked, rule::melee_score, table.flank, "Struck in flank or rear")
            .add(
                mounted && steady,
                rule::melee_score,
                table.steady_foot,
                "Horse against the front of steady foot",
            )
            .add(
                !double && 2 * party.touching >= 3 * foe.touching,
                rule::melee_score,
                table.more,
                "Three to two",
            )
            .add(double, rule::melee_score, table.double, "Two to one")
            .total
    }

    /// `margin` is the first party's score less the second's.
    pub fn clash(&self, book: &Book, margin: i32) -> Clash {
        let (table, loser) = (&book.melee_result, (margin != 0).then_some(usize::from(margin > 0)));
        let losses = [0, 1].map(|nth| {
            let weight = self.parties[1 - nth].weight;
            let figures = if loser == Some(nth) {
                (weight / u16::from(table.winner.get())).max(1)
            } else {
                weight / u16::from(table.loser.get())
            };
            figures.min(255) as u8
        });
        let flights = [(Flight::Rout, table.rout), (Flight::Retreat, table.retreat)];
        let flight = flights.into_iter().find(|flight| margin != 0 && margin.abs() >= flight.1.into());
        Clash { loser, flight: flight.map(|flight| flight.0), losses }
    }

    pub fn score(&self, book: &Book, nth: usize, play: &mut Play) -> Asked<i32> {
        let (modifier, Troops { who, side, .. }) =
            (self.modifier(book, nth, play.log), self.parties[nth].lead);
        let purpose = || say!("The melee roll of {}", who);
        attempt((2, modifier), modifier + ABOVE_AVERAGE, side, rule::melee_score, play, purpose)
    }

    pub fn fight(&self, book: &Book, play: &mut Play) -> Asked<Clash> {
        let scores = [self.score(book, 0, play)?, self.score(book, 1, play)?];
        play.log.note(rule::melee_result, || say!("The scores are {} and {}", scores[0], scores[1]));
        Ok(self.clash(book, scores[0] - scores[1]))
    }
}

//! Fire against a number: rifles, muskets and canister.

use super::fire::{Hits, Lie, Occasion};
use super::{Factors, Party, Who, dice, die};
use crate::book::{Book, rule};
use crate::troops::{Arm, Round, Troops};
use linstock_core::dice::Read;
use linstock_core::log::Log;
use linstock_core::measure::HAIR;
use linstock_core::odds::{Flow, Procedure};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Asked, Inches, Play, RuleId, Side, Text, say};
use smallvec::SmallVec;
use std::num::NonZeroU8;

/// A die that is taken off the number.
#[derive(Clone, Copy, Debug)]
struct Deduction {
    rule: RuleId,
    sides: NonZeroU8,
    why: &'static str,
}

impl Deduction {
    fn words(&self) -> Text {
        say!("A D{} off the number {}", self.sides.get(), self.why)
    }
}

#[derive(Clone, Debug)]
pub struct Volley<'a> {
    book: &'a Book,
    firer: Who,
    side: Side,
    range: Inches,
    /// The number that the range gives, and by which stick.
    stick: (u8, RuleId),
    /// The dice with a clear view, and those of guns in smoke.
    pools: [u16; 2],
    /// The rule that gives so many dice.
    pool_rule: RuleId,
    factors: Factors,
    deductions: SmallVec<[Deduction; 3]>,
    halved: bool,
}

/// The number that a range gives.
pub fn stick(book: &Book, muskets: bool, range: Inches) -> (u8, RuleId) {
    let (number, band, rule) = match muskets {
        true => (book.fire_musket_stick.number, book.fire_musket_stick.band, rule::fire_musket_stick),
        false => (book.fire_rifle_stick.number, book.fire_rifle_stick.band, rule::fire_rifle_stick),
    };
    let further = ((range - HAIR) / band).floor().max(0.0) as u8;
    (number.saturating_sub(further).max(1), rule)
}

/// The best of these kinds of cover, and its deduction.
pub fn best_cover(book: &Book, cover: Terrains) -> Option<(Terrain, i8)> {
    let chart = &book.fire_deductions;
    let first = |kinds: Terrains, by: i8| cover.and(kinds).iter().next().map(|kind| (kind, by));
    let both = [first(chart.heavy_cover, chart.heavy), first(chart.light_cover, chart.light)];
    both.into_iter().flatten().min_by_key(|&(_, by)| by)
}

fn factors(book: &Book, firer: &Troops, target: &Troops, lie: Lie) -> Factors {
    let (chart, mut factors) = (&book.fire_deductions, Factors::default());
    let useless = if target.mounted { book.command_mounted.exposed } else { Terrains::NONE };
    let cover = lie.cover.iter().filter(|&kind| !useless.has(kind)).collect();
    factors.add(lie.cover.meets(useless), rule::command_mounted, 0, "Low cover does not hide a rider");
    if let Some((kind, by)) = best_cover(book, cover) {
        let why = match kind {
            Terrain::Fence => "The target is behind a fence",
            Terrain::Wall => "The target is behind a wall",
            Terrain::Works => "The target is behind works",
            Terrain::Crops => "The target is in corn",
            Terrain::Woods => "The target is in woods",
            Terrain::Boulders => "The target is among boulders",
            _ => "The target is in cover",
        };
        factors.add(true, rule::fire_deductions, by, why);
    }
    // A man who aims at one officer neither gains nor loses by the order that the rest stand in.
    let (massed, ours) = (!firer.is_marksman() && !target.is_one_man(), rule::fire_deductions);
    let column = target.column && target.is_regiment();
    factors.add(lie.uphill, rule::fire_uphill, book.fire_uphill.modifier, "Firing uphill");
    factors.add(target.prone, ours, chart.target_prone, "The target is lying down");
    factors.add(firer.prone, ours, chart.firer_prone, "The firer is lying down");
    factors.add(massed && target.is_gunners(), ours, chart.crew, "The target is a gun crew");
    factors.add(massed && column, ours, chart.exposed, "The target is in column");
    factors.add(massed && !column && lie.flank, ours, chart.exposed, "From behind the target's front");
    factors.add(
        target.is_marksman(),
        rule::skirmish_detail,
        book.skirmish_detail.modifier,
        "The target is one man",
    );
    factors
}

impl<'a> Volley<'a> {
    pub fn new(book: &'a Book, firer: &Party, target: &Troops, lie: Lie, when: Occasion) -> Volley<'a> {
        let troops = &firer.troops;
        let canister = |smoke: bool| {
            let firing = troops.guns.iter().filter(|gun| gun.serves(book, Round::Canister, when.turn));
            let guns = firing.filter(|gun| gun.in_smoke(book, when.turn) == smoke).count();
            guns as u16 * u16::from(book.gun_dice.canister.get())
        };
        let (pools, pool_rule) = match troops.arm {
            Arm::Section => ([canister(false), canister(true)], rule::gun_dice),
            Arm::Regiment if troops.column => {
                ([book.fire_who.column.get().min(troops.pieces).into(), 0], rule::fire_who)
            }
            Arm::Regiment => ([troops.pieces.into(), 0], rule::fire_dice),
            _ => ([1, 0], rule::skirmish_fire),
        };
        let (halved, leaderless) = (troops.red.is_some(), troops.is_regiment() && firer.officer_count() == 0);
        let hasty = when.reacting && !troops.is_marksman();
        let deductions = [
            (
                hasty,
                rule::fire_reaction_deduction,
                book.fire_reaction_deduction.die,
                "for firing in reaction",
            ),
            (halved, rule::rally_weak_fire, book.rally_weak_fire.die, "for the red marker"),
            (leaderless, rule::command_leaderless, book.command_leaderless.die, "for want of officers"),
        ];
        let deductions = deductions.into_iter().filter(|due| due.0);
        Volley {
            book,
            firer: firer.who,
            side: troops.side,
            range: lie.range,
            stick: stick(book, troops.muskets, lie.range),
            pools,
            pool_rule,
            factors: factors(book, troops, target, lie),
            deductions: deductions.map(|(_, rule, sides, why)| Deduction { rule, sides, why }).collect(),
            halved,
        }
    }

    pub fn is_canister(&self) -> bool {
        self.pool_rule == rule::gun_dice
    }

    fn smoke(&self) -> Deduction {
        Deduction {
            rule: rule::gun_smoke_canister,
            sides: self.book.gun_smoke_canister.die,
            why: "for smoke",
        }
    }

    /// What is left when the deduction dice have taken so much off.
    fn uncapped(&self, off: u16) -> i32 {
        i32::from(self.stick.0) + self.factors.total() - i32::from(off)
    }

    fn number(&self, off: u16) -> i32 {
        self.uncapped(off).min(i32::from(self.book.fire_ten_misses.misses.get()) - 1)
    }

    pub fn mean(&self) -> f64 {
        self.mean_after(0, 0)
    }

    fn mean_after(&self, rolled: usize, off: u16) -> f64 {
        let over = |deduction: Deduction, value: &dyn Fn(u16) -> f64| {
            let sides = deduction.sides.get();
            (1..=sides).map(|face| value(off + u16::from(face))).sum::<f64>() / f64::from(sides)
        };
        if let Some(&deduction) = self.deductions.get(rolled) {
            return over(deduction, &|off| self.mean_after(rolled + 1, off));
        }
        let chance =
            |off| (f64::from(self.number(off)) / f64::from(self.book.fire_dice.die.get())).clamp(0.0, 1.0);
        let with = |smoked_off| {
            let pools = self.pools.into_iter().zip([chance(off), chance(smoked_off)]);
            let hits: f64 = pools.clone().map(|(dice, p)| f64::from(dice) * p).sum();
            // Halving drops the odd hit.
            let odd =
                || (1.0 - pools.map(|(dice, p)| (1.0 - 2.0 * p).powi(dice.into())).product::<f64>()) / 2.0;
            if self.halved { (hits - odd()) / 2.0 } else { hits }
        };
        if self.pools[1] > 0 { over(self.smoke(), &with) } else { with(off) }
    }

    fn show(&self, log: &mut Log) {
        log.note(self.stick.1, || say!("At {} the number is {}", self.range, self.stick.0));
        self.factors.show(log);
        if self.pools[1] > 0 {
            log.note(rule::gun_smoke, || say!("The smoke of the last round has not cleared"));
        }
    }

    pub fn foretell(&self, log: &mut Log) {
        self.show(log);
        for deduction in self.deductions.iter().copied().chain((self.pools[1] > 0).then(|| self.smoke())) {
            log.note(deduction.rule, || deduction.words());
        }
        log.note(self.pool_rule, || say!("Dice: {}", self.pools[0] + self.pools[1]));
        if self.halved {
            log.note(rule::rally_weak_fire, || say!("Its hits are halved"));
        }
    }

    /// No die is rolled to lower a number that already cannot hit.
    fn deduct(&self, deduction: Deduction, off: u16, play: &mut Play) -> Asked<u16> {
        if self.number(off) < 1 {
            return Ok(off);
        }
        Ok(off + u16::from(die(deduction.sides, self.side, deduction.rule, play, || deduction.words())?))
    }

    fn shoot(&self, count: u16, off: u16, play: &mut Play) -> Asked<u8> {
        let number = self.number(off);
        if number < 1 {
            play.log.note(rule::fire_deductions, || say!("The number is under 1: nothing can hit"));
            return Ok(0);
        }
        if number < self.uncapped(off) {
            play.log.note(rule::fire_ten_misses, || say!("The number can be no better than {}", number));
        }
        let draw = dice(count, self.book.fire_dice.die, Read::AtMost(number), self.side);
        let hits =
            play.roll(&draw, self.pool_rule, || say!("Fire of {}: {} or less hits", self.firer, number))?;
        Ok(hits.value.min(255) as u8)
    }
}

impl Procedure for Volley<'_> {
    type State = Hits;

    fn start(&self) -> Hits {
        Hits::default()
    }

    fn stage(&self, state: &mut Hits, play: &mut Play) -> Asked<Flow> {
        if state.stage == 0 {
            self.show(play.log);
        }
        if let Some(&deduction) = self.deductions.get(usize::from(state.stage)) {
            state.carried = self.deduct(deduction, state.carried, play)?;
            state.stage += 1;
            return Ok(Flow::More);
        }
        let [clear, smoked] = self.pools;
        if clear > 0 {
            state.hits = self.shoot(clear, state.carried, play)?;
        }
        if smoked > 0 {
            let off = self.deduct(self.smoke(), state.carried, play)?;
            state.hits += self.shoot(smoked, off, play)?;
        }
        if self.halved && state.hits > 0 {
            play.log.note(rule::rally_weak_fire, || {
                say!("Hits halved from {} to {}", state.hits, state.hits / 2)
            });
            state.hits /= 2;
        }
        Ok(Flow::Done)
    }
}

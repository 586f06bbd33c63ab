//! The fire of skirmishers and snipers, who roll a handful of dice instead of reading the table.

use super::fire::{Manner, Toll, Volley};
use super::scores;
use crate::book::{Book, rule};
use crate::cover::Cover;
use crate::troops::{Arm, Arms};
use linstock_core::dice::{Draw, Read};
use linstock_core::log::Log;
use linstock_core::text::counted;
use linstock_core::{Asked, Play, say};

/// The most that any draw may have.
const MOST_DICE: u16 = 1000;

fn chance(needs: u8) -> f64 {
    (f64::from(7 - i32::from(needs)) / 6.0).clamp(0.0, 1.0)
}

impl Volley {
    pub(super) fn skirmish_dice(&self, book: &Book, log: &mut Log) -> u16 {
        let (firer, classes) = (&self.firer, &book.skirmish_class);
        let held = firer.held_back(book);
        let mut figures = u16::from(firer.figures - held);
        match firer.arm {
            Arm::Cavalry => log.note_strength(rule::unit_dismounted, firer.side, || {
                say!("{} fire, and {} hold the horses", figures, held)
            }),
            Arm::Infantry => log.note_strength(rule::form_skirmish, firer.side, || {
                say!("{} fire, and {} are the rally base", figures, held)
            }),
            _ => log.note_strength(rule::unit_sharpshooters, firer.side, || say!("All {} fire", figures)),
        }
        let pours = firer.pours().filter(|_| self.manner == Manner::Pour);
        if self.lately.ambush {
            figures *= u16::from(book.bush_volley.times);
            log.note_strength(rule::bush_volley, firer.side, || {
                say!("From ambush they count as {}", figures)
            });
        } else if pours == Some(rule::fire_pour) {
            figures *= u16::from(book.fire_pour.times);
            log.note_strength(rule::fire_pour, firer.side, || {
                say!("Pouring on fire, they count as {}", figures)
            });
        }
        let usual: i8 = [0, 1, 1, 2][firer.grade as usize];
        let shift = i8::from(firer.arms == Arms::Smoothbores) - i8::from(firer.arms.is_quick());
        let class = (usual + shift).clamp(0, 2) as usize;
        if shift != 0 {
            log.note(rule::skirmish_weapon, || {
                say!("With {} they are {} class", firer.arms.words(), ["1st", "2nd", "3rd"][class])
            });
        }
        let each = [classes.first, classes.second, classes.third][class].get();
        let mut dice = figures / u16::from(each);
        log.note(rule::skirmish_class, || say!("A die for every {} figures: {}", each, dice));
        if pours == Some(rule::fire_pour_cavalry) {
            dice = (f64::from(dice) * book.fire_pour_cavalry.times) as u16;
            log.note(rule::fire_pour_cavalry, || say!("Pouring on fire makes that {}", dice));
        }
        if firer.low {
            dice /= 2;
            log.note_strength(rule::fire_low_effect, firer.side, || {
                say!("Low on ammunition, they have {}", dice)
            });
        }
        let left =
            dice.saturating_sub(u16::from(firer.dps) * u16::from(book.skirmish_dp.dice)).clamp(1, MOST_DICE);
        if left != dice || firer.dps > 0 {
            log.note(rule::skirmish_dp, || {
                say!("With {}, and never fewer than one die, they roll {}", counted(firer.dps, "DP"), left)
            });
        }
        left
    }

    fn allows_saves(&self, book: &Book) -> bool {
        self.is_long(book) || self.cover() != Cover::None || self.target.prone
    }

    pub(super) fn expected_of_skirmishers(&self, book: &Book) -> f64 {
        if self.firer.arm == Arm::Sniper {
            return if book.sniper_alternative.on { 2.0 * chance(6) } else { chance(book.sniper_fire.hits) };
        }
        let stands =
            if self.allows_saves(book) { chance(book.skirmish_save.saves.saturating_add(1)) } else { 1.0 };
        f64::from(self.skirmish_dice(book, &mut Log::silent())) * chance(book.skirmish_hit.hits) * stands
    }

    pub(super) fn skirmish(&self, book: &Book, play: &mut Play) -> Asked<Toll> {
        let (dice, who, side) = (self.skirmish_dice(book, play.log), self.firer.who, Some(self.firer.side));
        let needs = i32::from(book.skirmish_hit.hits);
        let words = match dice {
            1 => "Fire from {}, hitting on {}: one die, and another that is only for doubles",
            _ => "Fire from {}, hitting on {}: the first two dice, which count for doubles",
        };
        let hit = |pair| pair / 10 >= needs || (dice > 1 && pair % 10 >= needs);
        let pair = play
            .test(&Draw::d6(2u8, Read::Digits, side), hit, rule::skirmish_hit, || say!(words, who, needs))?
            .value;
        let (first, second) = (pair / 10, pair % 10);
        let rest = Draw::d6(dice.saturating_sub(2), Read::AtLeast(needs), side);
        let more = play.roll(&rest, rule::skirmish_hit, || say!("The rest of the fire from {}", who))?.value;
        let mut hits = more + i32::from(first >= needs) + i32::from(dice > 1 && second >= needs);
        if self.allows_saves(book) {
            let saves = book.skirmish_save.saves;
            let draw = Draw::d6(hits as u16, Read::AtMost(saves.into()), Some(self.target.side));
            hits -= play
                .roll(&draw, rule::skirmish_save, || {
                    say!("Saves for {}, on {} or less", self.target.who, saves)
                })?
                .value;
        }
        let double = (first == second).then_some(first);
        if double == Some(6) {
            play.log.note(rule::skirmish_general, || say!("A natural 12: a general is at risk"));
        }
        Ok(Toll {
            hits: hits.min(255) as u8,
            risk: double == Some(6),
            low: self.runs_low(double, play.log),
            ..Toll::default()
        })
    }

    pub(super) fn snipe(&self, book: &Book, play: &mut Play) -> Asked<Toll> {
        let (who, side, marked) = (self.firer.who, self.firer.side, self.target.arm.is_general());
        if book.sniper_alternative.on {
            let draw = Draw::d6(2u8, Read::AtLeast(6), Some(side));
            let sixes = play
                .roll(&draw, rule::sniper_alternative, || say!("Shots by {}, telling on 6", who))?
                .value as u8;
            return Ok(Toll {
                kills: if marked { 0 } else { sixes },
                risk: sixes + u8::from(marked) >= 2,
                ..Toll::default()
            });
        }
        let (needs, rule) = if marked {
            (book.sniper_general.hits, rule::sniper_general)
        } else {
            (book.sniper_fire.hits, rule::sniper_fire)
        };
        let hit = scores(needs, side, rule, play, || say!("A shot by {}, hitting on {}+", who, needs))?;
        Ok(Toll { hits: (hit && !marked).into(), risk: hit && marked, ..Toll::default() })
    }
}

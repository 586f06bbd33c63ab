//! What an assault comes to on average, by arithmetic. A general weighs thousands, and going through every
//! roll of each would take him fifty times as long.

use super::{Assault, Fight, Party, Stage, Upshot};
use linstock_core::dice::binomial;
use linstock_core::log::Log;

/// Some measures of how an assault ends.
pub type Mean = [f64; 8];

fn add(sum: &mut Mean, p: f64, value: &Mean) {
    sum.iter_mut().zip(value).for_each(|(sum, value)| *sum += p * value);
}

fn either(p: f64, passed: &Mean, failed: &Mean) -> Mean {
    std::array::from_fn(|nth| p * passed[nth] + (1.0 - p) * failed[nth])
}

struct Reckoner<'a, F> {
    assault: &'a Assault,
    square: bool,
    value: &'a F,
    /// By the stands left, and who is to strike: the mean from there on.
    known: Vec<Option<[Mean; 2]>>,
}

impl Assault {
    /// The mean of `value` over its endings, given the stands that each side has left and the upshot.
    pub fn expect(&self, value: impl Fn([u8; 2], Upshot) -> Mean) -> Mean {
        let (stands, value) = (self.start.stands, &value);
        let known = vec![None; (usize::from(stands[0]) + 1) * (usize::from(stands[1]) + 1)];
        let from =
            |square, stage| Reckoner { assault: self, square, value, known: known.clone() }.from(stage);
        match self.start.stage {
            Stage::Square => either(
                self.drill.chance(),
                &from(true, self.on_contact(true)),
                &from(false, Stage::Strike(Party::Attacker)),
            ),
            stage => from(self.start.square, stage),
        }
    }
}

impl<F: Fn([u8; 2], Upshot) -> Mean> Reckoner<'_, F> {
    fn from(&mut self, stage: Stage) -> Mean {
        let (assault, stands) = (self.assault, self.assault.start.stands);
        match stage {
            Stage::Over(upshot) => (self.value)(stands, upshot),
            Stage::Nerve => {
                let onward = self.from(assault.under_fire(true));
                either(assault.nerves[0].chance(), &onward, &(self.value)(stands, Upshot::Balks))
            }
            Stage::Fire(_) => self.under_fire(),
            _ => self.melee(stands),
        }
    }

    fn under_fire(&mut self) -> Mean {
        let (assault, [whole, defender], mut mean) =
            (self.assault, self.assault.start.stands, Mean::default());
        let tolls = assault.volleys[usize::from(self.square)].tolls(assault.stops);
        for (lost, [through, stopped]) in (0..=whole).zip(tolls) {
            let stands = [whole - lost, defender];
            let holds = match stands[0] {
                0 => 0.0,
                left if lost > 0 && i32::from(left) < assault.steady => assault.nerves[0].chance(),
                _ => 1.0,
            };
            add(&mut mean, (through + stopped) * (1.0 - holds), &(self.value)(stands, Upshot::ShotDown));
            add(&mut mean, stopped * holds, &(self.value)(stands, Upshot::Stopped));
            if through * holds > 0.0 {
                add(&mut mean, through * holds, &self.melee(stands));
            }
        }
        mean
    }

    fn melee(&mut self, stands: [u8; 2]) -> Mean {
        let (miss, mut mean) = self.strike(stands, Party::Attacker, true);
        add(&mut mean, miss, &self.rounds(stands)[Party::Defender as usize]);
        mean
    }

    /// The chance that a strike misses altogether, and the part of the mean that comes of its hitting.
    fn strike(&mut self, stands: [u8; 2], party: Party, first: bool) -> (f64, Mean) {
        let (assault, struck, mut mean) = (self.assault, party.other() as usize, Mean::default());
        let blow = assault.blow(&Fight { stands, square: self.square, first, ..assault.start }, party);
        let (dice, needs) = assault.strikers[party as usize].reckon(blow, &mut Log::silent());
        let mut miss = 0.0;
        for (roll, p) in binomial(dice, f64::from(7 - needs) / 6.0) {
            let mut left = stands;
            left[struck] = stands[struck].saturating_sub(roll.value.min(u8::MAX.into()) as u8);
            let after = match left[struck] {
                _ if roll.value == 0 => {
                    miss = p;
                    continue;
                }
                0 => (self.value)(left, [Upshot::AttackerDestroyed, Upshot::DefenderDestroyed][struck]),
                _ => {
                    let routs = (self.value)(left, [Upshot::AttackerRouts, Upshot::DefenderRouts][struck]);
                    either(assault.nerves[struck].chance(), &self.rounds(left)[struck], &routs)
                }
            };
            add(&mut mean, p, &after);
        }
        (miss, mean)
    }

    /// When both miss, all is as it was: so each side's mean is a geometric series.
    fn rounds(&mut self, stands: [u8; 2]) -> [Mean; 2] {
        let place =
            usize::from(stands[0]) * (usize::from(self.assault.start.stands[1]) + 1) + usize::from(stands[1]);
        if let Some(known) = self.known[place] {
            return known;
        }
        let strikes = [Party::Attacker, Party::Defender].map(|party| self.strike(stands, party, false));
        let decided = 1.0 - strikes[0].0 * strikes[1].0;
        let means = [0, 1].map(|nth| {
            let ((miss, own), (_, answer)) = (strikes[nth], strikes[1 - nth]);
            std::array::from_fn(|part| (own[part] + miss * answer[part]) / decided)
        });
        *self.known[place].insert(means)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Onset;
    use super::*;
    use crate::formation::Formation;
    use crate::procedures::fire::Support;
    use crate::procedures::test::Strength;
    use crate::troops::{Class, Motivation, Skill, Troops};
    use linstock_core::Side;
    use linstock_core::dice::Seeded;
    use linstock_core::odds::Procedure;
    use linstock_core::terrain::{Terrain, Terrains};
    use linstock_core::text::Who;

    #[test]
    fn the_arithmetic_agrees_with_rolling_every_die() {
        let (book, mut dice) = (crate::Book::of(&crate::RULEBOOK).unwrap(), Seeded::new(1));
        let value = |[own, enemy]: [u8; 2], upshot: Upshot| {
            std::array::from_fn(|nth| f64::from(nth == upshot as usize) * f64::from(1 + own + 10 * enemy))
        };
        for _ in 0..200 {
            let mut troops = |side, classes: usize| {
                let (class, stands) = (Class::NAMED[dice.below(classes)].1, 1 + dice.below(6) as u8);
                let forms = [
                    Formation::Line { files: stands },
                    Formation::Column,
                    Formation::Wedge,
                    Formation::Square,
                ];
                Troops {
                    skill: [Skill::Conscript, Skill::Trained, Skill::Veteran][dice.below(3)],
                    motivation: [Motivation::Reluctant, Motivation::Fearless][dice.below(2)],
                    formation: forms[dice.below(4)].with(stands, &book),
                    pinned: dice.below(2) == 0,
                    inspired: dice.below(4) == 0,
                    ..Troops::new(Who::Part("a unit"), side, class, stands)
                }
            };
            let [attacker, defender, support] =
                [troops(Side::FIRST, 6), troops(Side::SECOND, 9), troops(Side::SECOND, 9)];
            let mut cover = || [Terrains::NONE, Terrains::of(&[Terrain::Village])][dice.below(2)];
            let onset = Onset {
                cover: [cover(), cover()],
                strength: Strength { stands: attacker.stands.into(), began: 6 },
                helpers: [dice.below(2) as u8, dice.below(2) as u8],
                supports: (0..dice.below(2)).map(|_| Support { troops: support, close: true }).collect(),
                behind: dice.below(4) == 0,
                tries_square: defender.may_square(&book, &attacker) && dice.below(2) == 0,
                attacker,
                defender,
            };
            let assault = Assault::new(&book, &onset);
            let odds = assault.odds(|fight| (fight.stands, fight.upshot().unwrap()));
            for (nth, quick) in assault.expect(value).into_iter().enumerate() {
                let slow = odds.mean(|&(stands, upshot)| value(stands, upshot)[nth]);
                assert!((quick - slow).abs() < 1e-8, "{onset:?}");
            }
        }
    }
}

//! Two stands keep their ground and fire in every combat phase, until one is eliminated or fails a morale test.

use super::engagement::{Engaged, Engagement};
use super::fire::{Lie, Mode, Volley};
use super::morale::MoraleTest;
use super::{Factor, Who};
use crate::book::rule;
use crate::scale::Laws;
use crate::troops::Troops;
use linstock_core::firefight::{Duel, Ending, Next};
use linstock_core::measure::HAIR;
use linstock_core::terrain::Terrains;
use linstock_core::{Inches, Refusal, RuleId};

const NAMES: [Who; 2] = [Who::Part("the first"), Who::Part("the second")];

pub struct Exchange {
    laws: Laws,
    stands: [Troops; 2],
    cover: [Terrains; 2],
    volleys: [Option<Volley>; 2],
    /// It is a gun with the enemy at close range.
    close: [bool; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tally {
    /// Whose player turn it is, and how far that has got.
    attacker: u8,
    beat: u8,
    lost: [u8; 2],
    /// Losses that have still to be tested for.
    fresh: [u8; 2],
    failed: [bool; 2],
}

impl Exchange {
    pub fn new(
        laws: Laws,
        stands: [Troops; 2],
        cover: [Terrains; 2],
        range: Inches,
    ) -> Result<Exchange, Refusal> {
        let [first, second] = [0, 1].map(|nth| {
            let lie = Lie { range, flank: false, cover: cover[1 - nth] };
            Volley::new(&laws, NAMES[nth], &stands[nth], &stands[1 - nth], lie, Mode::Fire)
        });
        let volleys = match (first, second) {
            (Err(refusal), Err(_)) => return Err(refusal),
            (first, second) => [first.ok(), second.ok()],
        };
        let close = [0, 1].map(|nth| {
            let reach = stands[nth].weapon(&laws).and_then(|weapon| weapon.close);
            volleys[nth].is_some() && reach.is_some_and(|reach| range <= reach + HAIR)
        });
        Ok(Exchange { laws, stands, cover, volleys, close })
    }

    fn test(&self, nth: usize, defending: bool, hits: u8) -> MoraleTest {
        let (book, troops) = (&self.laws.book, self.stands[nth]);
        let stand = Engaged { cover: self.cover[nth], ..Engaged::new(NAMES[nth], troops, defending) };
        let mut nerve = Engagement::alone(stand).nerve(book, 0);
        nerve.factors.extend(Factor::under_fire(book, &troops, hits, false));
        MoraleTest {
            nerve,
            side: troops.side,
            rule: if hits > 0 { rule::opt_fire_morale } else { rule::morale_roll },
        }
    }

    fn is_gone(&self, tally: &Tally, nth: usize) -> bool {
        tally.lost[nth] >= self.stands[nth].strength
    }
}

impl Duel for Exchange {
    type State = Tally;

    const LOSS: &'static str = "strength point";
    const RULE: RuleId = rule::turn_sequence;

    fn start(&self) -> Tally {
        Tally::default()
    }

    /// In each phase the attacker goes first: tests under the guns, fire, then tests for losses.
    fn step<N: Next<Tally>>(&self, tally: &Tally, next: N) -> N::Out {
        let (attacker, mut tally) = (usize::from(tally.attacker), *tally);
        let shaking = self.laws.book.opt_fire_morale.on && self.laws.scale.is_close();
        while tally.beat < 6 {
            let (phase, defending) = (tally.beat / 2, tally.beat % 2 == 1);
            let (own, other) = (attacker ^ usize::from(defending), attacker ^ usize::from(!defending));
            tally.beat += 1;
            let hits = if phase == 2 { std::mem::take(&mut tally.fresh[own]) } else { 0 };
            let tests = if phase == 0 { self.close[other] } else { hits > 0 && !self.is_gone(&tally, own) };
            match &self.volleys[own] {
                _ if phase < 2 && tally.failed.contains(&true) => break,
                _ if tests => {
                    return next.roll(&self.test(own, defending, hits), |&passed| {
                        let mut after = tally;
                        after.failed[own] = !passed;
                        after
                    });
                }
                Some(volley)
                    if phase == 1 && (!defending || self.close[own] || self.volleys[other].is_some()) =>
                {
                    return next.roll(volley, |end| {
                        let (mut after, hits) =
                            (tally, end.hits.min(self.stands[other].strength - tally.lost[other]));
                        after.lost[other] += hits;
                        after.fresh[other] = if shaking { hits } else { 0 };
                        after
                    });
                }
                _ => {}
            }
        }
        let fate = |nth| match self.is_gone(&tally, nth) {
            true => Some("is eliminated"),
            false => tally.failed[nth].then_some("fails its morale"),
        };
        let onward = Tally { attacker: 1 - tally.attacker, beat: 0, ..tally };
        match Ending::if_any([0, 1].map(fate)) {
            Some(ending) => next.end(ending),
            None if attacker == 0 => next.go(onward),
            None => next.new_turn(onward),
        }
    }

    fn lost(&self, tally: &Tally) -> [u8; 2] {
        tally.lost
    }
}

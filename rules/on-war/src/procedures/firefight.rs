//! Two units keep their ground and shoot in turn, until one is destroyed or gives way.

use super::fire::{Haste, Lie, Volley};
use super::test::{Strength, Test};
use crate::book::{Book, rule};
use crate::troops::Troops;
use linstock_core::firefight::{Duel, Ending, Next};
use linstock_core::odds::Once;
use linstock_core::terrain::Terrains;
use linstock_core::{Inches, Play, Refusal, RuleId, Side};

pub struct Exchange {
    book: Book,
    units: [Troops; 2],
    cover: [Terrains; 2],
    range: Inches,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Beat {
    Rally,
    Shoot,
    /// The target has lost a stand.
    Waver,
    GivenWay,
    Done,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tally {
    /// Whose turn it is.
    own: usize,
    beat: Beat,
    lost: [u8; 2],
    pinned: [bool; 2],
}

impl Exchange {
    pub fn new(
        book: Book,
        units: [Troops; 2],
        cover: [Terrains; 2],
        range: Inches,
    ) -> Result<Exchange, Refusal> {
        let exchange = Exchange { book, units, cover, range };
        let start = exchange.start();
        exchange.volley(&Tally { own: 1, ..start }).or_else(|_| exchange.volley(&start))?;
        Ok(exchange)
    }

    fn troops(&self, tally: &Tally, nth: usize) -> Troops {
        let (began, stands) = (self.units[nth], self.units[nth].stands - tally.lost[nth]);
        Troops {
            stands,
            formation: began.formation.with(stands, &self.book),
            pinned: tally.pinned[nth],
            ..began
        }
    }

    fn volley(&self, tally: &Tally) -> Result<Volley, Refusal> {
        let [firer, target] = [tally.own, 1 - tally.own].map(|nth| self.troops(tally, nth));
        let lie =
            Lie { range: self.range, stands: firer.stands, cover: self.cover[1 - tally.own], through: 0 };
        Volley::shot(&self.book, &firer, &target, lie, Haste::None)
    }
}

impl Duel for Exchange {
    type State = Tally;

    const LOSS: &'static str = "stand";
    const RULE: RuleId = rule::turn_steps;

    fn start(&self) -> Tally {
        Tally { own: 0, beat: Beat::Shoot, lost: [0; 2], pinned: self.units.map(|unit| unit.pinned) }
    }

    fn step<N: Next<Tally>>(&self, &tally: &Tally, next: N) -> N::Out {
        let (book, own, other) = (&self.book, tally.own, 1 - tally.own);
        let (target, at) = (self.troops(&tally, other), |beat| Tally { beat, ..tally });
        let test = |nth| {
            let test = Test::motivation(book, &self.units[nth]);
            Once(move |play: &mut Play| test.take(play))
        };
        let strength = Strength { stands: target.stands.into(), began: self.units[other].stands.into() };
        match tally.beat {
            _ if target.stands == 0 => next.end(Ending::of(Side::BOTH[other], "is destroyed")),
            Beat::GivenWay => next.end(Ending::of(Side::BOTH[other], "gives way")),
            Beat::Rally => next.roll(&test(own), |&passed| {
                let mut after = at(Beat::Shoot);
                after.pinned[own] = passed == Some(false);
                after
            }),
            Beat::Shoot => match self.volley(&tally) {
                Ok(volley) => next.roll(&volley, |toll| {
                    let mut after = at(if toll.lost > 0 { Beat::Waver } else { Beat::Done });
                    after.lost[other] += toll.lost;
                    after.pinned[other] |= toll.hits >= book.fire_pin.hits.into();
                    after
                }),
                Err(_) => next.go(at(Beat::Done)),
            },
            Beat::Waver if strength.is_low(book) => next.roll(&test(other), |&passed| {
                at(if passed == Some(true) { Beat::Done } else { Beat::GivenWay })
            }),
            Beat::Waver | Beat::Done => {
                let onward =
                    Tally { own: other, ..at(if target.pinned { Beat::Rally } else { Beat::Shoot }) };
                if own == 0 { next.go(onward) } else { next.new_turn(onward) }
            }
        }
    }

    fn lost(&self, tally: &Tally) -> [u8; 2] {
        tally.lost
    }
}

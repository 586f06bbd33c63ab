//! Two units keep their ground and fire in every turn, until one is lost, retreats or routs.

use super::command::Initiative;
use super::fire::{Lately, Lie, Manner, Volley};
use super::morale::{Nerve, Occasion, Test};
use crate::book::{Book, rule};
use crate::cover::Cover;
use crate::troops::{Quality, Troops};
use linstock_core::firefight::{Duel, Ending, Next};
use linstock_core::odds::Once;
use linstock_core::{Inches, Play, Refusal, RuleId, Side};

pub struct Exchange {
    book: Book,
    units: [Troops; 2],
    cover: [Cover; 2],
    range: Inches,
}

/// What fire changes about a unit.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Wear {
    figures: u8,
    dps: u8,
    serving: u8,
    low: bool,
    /// It has fired, which matters only to guns that may burst.
    hot: bool,
    /// It could not fire in this turn.
    resting: bool,
    /// It has been hit in this turn, and may yet rest.
    hit: bool,
    /// It owes a test.
    shaken: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Beat {
    Initiative,
    Fire { own: usize, answers: bool },
    Morale,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tally {
    beat: Beat,
    wear: [Wear; 2],
    broken: [Option<Nerve>; 2],
}

impl Wear {
    fn showing(self, troops: &Troops) -> Wear {
        Wear {
            figures: troops.figures,
            dps: troops.dps,
            serving: troops.battery.serving,
            low: troops.low,
            ..self
        }
    }
}

impl Exchange {
    pub fn new(
        book: Book,
        units: [Troops; 2],
        cover: [Cover; 2],
        range: Inches,
    ) -> Result<Exchange, Refusal> {
        let exchange = Exchange { book, units, cover, range };
        let start = exchange.start();
        exchange.volley(&start, 1).or_else(|_| exchange.volley(&start, 0))?;
        Ok(exchange)
    }

    fn troops(&self, tally: &Tally, nth: usize) -> Troops {
        let (Wear { figures, dps, serving, low, .. }, mut troops) = (tally.wear[nth], self.units[nth]);
        troops.battery.serving = serving;
        Troops { figures, dps, low, ..troops }
    }

    fn volley(&self, tally: &Tally, own: usize) -> Result<Volley, Refusal> {
        let [firer, target] = [own, 1 - own].map(|nth| self.troops(tally, nth));
        let lie = Lie { range: self.range, cover: self.cover[1 - own], enfiladed: false };
        let lately = Lately { hot: tally.wear[own].hot, ..Lately::default() };
        Volley { firer, target, lie, manner: Manner::Plain, lately }.checked(&self.book)
    }

    /// `onward` has the beat that follows.
    fn fire<N: Next<Tally>>(&self, own: usize, mut onward: Tally, next: N) -> N::Out {
        let (book, other) = (&self.book, 1 - own);
        let Ok(volley) = self.volley(&onward, own) else {
            onward.wear[own].resting = true;
            return next.go(onward);
        };
        let may_rest = self.volley(&onward, other).is_err();
        next.roll(&Once(|play: &mut Play| volley.roll(book, play)), |toll| {
            let (toll, mut target, mut after) = (toll.unwrap_or_default(), volley.target, onward);
            let lost = target.wound(book, toll.hits, toll.kills);
            let target = Troops { figures: target.figures - lost, ..target }.manned(book);
            let hit = may_rest && (toll.hits > 0 || lost > 0);
            after.wear[other] = Wear { hit, shaken: lost > 0, ..after.wear[other] }.showing(&target);
            let firer = if toll.burst { volley.firer.burst(book).manned(book) } else { volley.firer };
            let hot = firer.battery.guns().any(|gun| gun.may_burst(book));
            after.wear[own] =
                Wear { hot, ..after.wear[own] }.showing(&Troops { low: firer.low || toll.low, ..firer });
            after
        })
    }

    fn next_turn(&self, tally: &Tally) -> Tally {
        let wear = [0, 1].map(|nth| {
            let wear = tally.wear[nth];
            let shed = if wear.resting { self.troops(tally, nth).sheds(&self.book, wear.hit) } else { 0 };
            Wear { dps: wear.dps - shed, resting: false, hit: false, ..wear }
        });
        Tally { beat: Beat::Initiative, wear, ..*tally }
    }
}

impl Duel for Exchange {
    type State = Tally;

    const LOSS: &'static str = "figure";
    const RULE: RuleId = rule::turn_sequence;

    fn start(&self) -> Tally {
        let wear = self.units.map(|unit| Wear::default().showing(&unit));
        Tally { beat: Beat::Initiative, wear, broken: [None; 2] }
    }

    fn step<N: Next<Tally>>(&self, &tally: &Tally, next: N) -> N::Out {
        let (book, at) = (&self.book, |beat| Tally { beat, ..tally });
        let gone = [0, 1].map(|nth| self.troops(&tally, nth).is_remnant(book));
        let owing = (0..2).find(|&nth| tally.wear[nth].shaken && !gone[nth]);
        match (tally.beat, owing) {
            (Beat::Initiative, _) => next
                .roll(&Initiative { book, chiefs: [Some(Quality::Average); 2] }, |winner| {
                    at(Beat::Fire { own: winner.map_or(0, Side::index), answers: false })
                }),
            (Beat::Fire { .. }, _) if gone.contains(&true) => next.go(at(Beat::Morale)),
            (Beat::Fire { own, answers: false }, _) => {
                self.fire(own, at(Beat::Fire { own: 1 - own, answers: true }), next)
            }
            (Beat::Fire { own, .. }, _) => self.fire(own, at(Beat::Morale), next),
            (Beat::Morale, Some(nth)) => {
                let occasion = Occasion::Shaken { ambushed: false, in_melee: false };
                let test = Test { troops: self.troops(&tally, nth), cover: self.cover[nth], occasion };
                next.roll(&Once(|play: &mut Play| test.take(book, play)), |&nerve| {
                    let mut after = tally;
                    after.wear[nth].shaken = false;
                    after.broken[nth] = nerve.filter(|nerve| matches!(nerve, Nerve::Breaks(_)));
                    after
                })
            }
            (Beat::Morale, None) => {
                let fate =
                    |nth: usize| gone[nth].then_some("is lost").or(tally.broken[nth].map(Nerve::words));
                match Ending::if_any([0, 1].map(fate)) {
                    Some(ending) => next.end(ending),
                    None => next.new_turn(self.next_turn(&tally)),
                }
            }
        }
    }

    fn lost(&self, tally: &Tally) -> [u8; 2] {
        [0, 1].map(|nth| self.units[nth].figures - tally.wear[nth].figures)
    }
}

//! Two units on Hold orders fire in every turn, until one is destroyed, falls back or flees.

use super::fire::{Lie, Shock, Volley};
use super::nerve::recovers;
use crate::book::{Book, Paces, rule};
use crate::troops::{Cover, State, Troops};
use linstock_core::firefight::{Duel, Ending, Next};
use linstock_core::odds::Once;
use linstock_core::{Play, Refusal, RuleId, refuse};

pub struct Exchange {
    book: Book,
    units: [Troops; 2],
    cover: [Cover; 2],
    range: Paces,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Beat {
    Hold(usize),
    /// With the firer as he was before either volley.
    Fire(usize, State),
    End,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tally {
    beat: Beat,
    states: [State; 2],
    fates: [Option<&'static str>; 2],
}

impl Exchange {
    pub fn new(book: Book, units: [Troops; 2], cover: [Cover; 2], range: Paces) -> Result<Exchange, Refusal> {
        let exchange = Exchange { book, units, cover, range };
        exchange.volley(1, units[1].state).or_else(|_| exchange.volley(0, units[0].state))?;
        Ok(exchange)
    }

    /// Nothing that leaves the target in the fight makes it easier or harder to hit.
    fn volley(&self, own: usize, state: State) -> Result<Volley, Refusal> {
        let (book, firer) = (&self.book, self.units[own].with(state));
        let long = firer.is_long(book, book.inches(self.range));
        let lie = Lie { long, flank: false, cover: self.cover[1 - own] };
        let volley = Volley::new(book, &firer, &self.units[1 - own], lie)?;
        if self.range > firer.reach() {
            return refuse!(rule::fire_phase, "{} reaches only {} paces", firer.who, firer.reach());
        }
        Ok(volley)
    }
}

impl Duel for Exchange {
    type State = Tally;

    const LOSS: &'static str = "step";
    const RULE: RuleId = rule::seq_turn;

    fn start(&self) -> Tally {
        Tally { beat: Beat::Hold(0), states: self.units.map(|unit| unit.state), fates: [None; 2] }
    }

    fn step<N: Next<Tally>>(&self, &tally: &Tally, next: N) -> N::Out {
        let (book, troops) = (&self.book, |nth: usize| self.units[nth].with(tally.states[nth]));
        match tally.beat {
            Beat::Hold(own) => {
                let holding = |state: State| {
                    let mut states = tally.states;
                    states[own] = state;
                    Tally { beat: [Beat::Hold(1), Beat::Fire(0, states[0])][own], states, ..tally }
                };
                let unit = troops(own);
                if !unit.state.is_disordered() {
                    return next.go(holding(unit.state));
                }
                next.roll(&Once(|play: &mut Play| recovers(book, &unit, play)), |&recovered| {
                    holding(if recovered == Some(true) { unit.state.ordered() } else { unit.state })
                })
            }
            Beat::Fire(own, state) => {
                let onward = Tally { beat: [Beat::Fire(1, tally.states[1]), Beat::End][own], ..tally };
                let (target, Ok(volley)) = (troops(1 - own), self.volley(own, state)) else {
                    return next.go(onward);
                };
                next.roll(&Once(|play: &mut Play| volley.fire(book, &target, play)), |toll| {
                    let (toll, mut after) = (toll.unwrap_or_default(), onward);
                    after.states[1 - own] = toll.on(&target);
                    after.fates[1 - own] = match toll.shock {
                        _ if after.states[1 - own].steps == 0 => Some("is destroyed"),
                        Shock::Stands | Shock::Disordered => None,
                        Shock::FallsBack | Shock::Reels => Some("falls back"),
                        Shock::Flees => Some("flees"),
                    };
                    after
                })
            }
            Beat::End => match Ending::if_any(tally.fates) {
                Some(ending) => next.end(ending),
                None => next.new_turn(Tally { beat: Beat::Hold(0), ..tally }),
            },
        }
    }

    fn lost(&self, tally: &Tally) -> [u8; 2] {
        [0, 1].map(|nth| self.units[nth].state.steps - tally.states[nth].steps)
    }
}

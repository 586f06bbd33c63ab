//! Two regiments fire on their cards, and try to return every volley, until one is gone, panics or gives ground.

use super::fire::{Fire, Lie, Occasion};
use super::losses::{Cause, Losses};
use super::nerve::{Reaction, Will, overrule, reaction};
use super::situations::TURN;
use super::{Party, die};
use crate::book::{Book, rule};
use crate::troops::Troops;
use linstock_core::firefight::{Duel, Ending, Next};
use linstock_core::odds::Once;
use linstock_core::{Play, Refusal, RuleId, Side, refuse, say};
use std::num::NonZeroU8;

const CARDS: NonZeroU8 = NonZeroU8::new(2).unwrap();

pub struct Exchange {
    book: Book,
    parties: [Party; 2],
    /// How each lies to the other's fire.
    lies: [Lie; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Regiment {
    pieces: u8,
    hits: u8,
    officers: [Option<u8>; 3],
    prone: bool,
    fired: bool,
    replied: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Beat {
    Card,
    Fire { by: usize, reacting: bool },
    Suffer { unit: usize, hits: u8 },
    React { unit: usize },
    Over(usize, &'static str),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tally {
    beat: Beat,
    regiments: [Regiment; 2],
}

impl Exchange {
    pub fn new(book: Book, parties: [Party; 2], lies: [Lie; 2]) -> Result<Exchange, Refusal> {
        let exchange = Exchange { book, parties, lies };
        let [first, second] =
            [0, 1].map(|by| exchange.fire(&exchange.start(), by, false).map(|fire| fire.mean()));
        match (first, second) {
            (Err(refusal), Err(_)) => Err(refusal),
            (Ok(hits), _) | (_, Ok(hits)) if hits > 0.0 => Ok(exchange),
            _ => refuse!(rule::fire_deductions, "Neither regiment can hit the other"),
        }
    }

    fn party(&self, tally: &Tally, nth: usize) -> Party {
        let (Regiment { pieces, hits, officers, prone, .. }, began) =
            (tally.regiments[nth], self.parties[nth]);
        Party { troops: Troops { pieces, hits, officers, prone, ..began.troops }, leader: None, ..began }
    }

    fn fire(&self, tally: &Tally, by: usize, reacting: bool) -> Result<Fire<'_>, Refusal> {
        let when = Occasion { round: None, turn: TURN, reacting };
        Fire::new(&self.book, &self.party(tally, by), &self.party(tally, 1 - by), self.lies[1 - by], when)
    }

    fn suffer<N: Next<Tally>>(&self, tally: &Tally, unit: usize, hits: u8, next: N) -> N::Out {
        let losses = Losses::new(&self.book, self.party(tally, unit), hits, Cause::SmallArms, 0);
        let (left, fatal) = (losses.party.troops, self.book.officer_three_wounds.wounds.get());
        next.roll(&losses, |toll| {
            let mut regiments = tally.regiments;
            let wounded =
                |nth: usize| Some(left.officers[nth]? + toll.wounds[nth]).filter(|&wounds| wounds < fatal);
            regiments[unit] = Regiment {
                pieces: left.pieces,
                hits: left.hits,
                officers: [0, 1, 2].map(wounded),
                ..regiments[unit]
            };
            let beat = match toll.panic {
                _ if left.pieces == 0 => Beat::Over(unit, "is destroyed"),
                Some(_) => Beat::Over(unit, "panics"),
                None => Beat::React { unit },
            };
            Tally { beat, regiments }
        })
    }

    fn react<N: Next<Tally>>(&self, tally: &Tally, unit: usize, next: N) -> N::Out {
        let (book, party) = (&self.book, self.party(tally, unit));
        let can_fire = !tally.regiments[unit].replied && self.fire(tally, unit, true).is_ok();
        let roll = Once(|play: &mut Play| {
            let shown = reaction(book, &party, false, can_fire, play)?;
            let wanted = Will::Fire.wants(shown, can_fire, party.troops.red.is_some());
            overrule(book, &party, party.officer_count(), shown, wanted, play)
        });
        next.roll(&roll, |&done| {
            let mut regiments = tally.regiments;
            regiments[unit].prone |= done == Some(Reaction::Prone);
            let beat = match done {
                Some(Reaction::Fire) => Beat::Fire { by: unit, reacting: true },
                Some(Reaction::Withdraw | Reaction::Retreat) => Beat::Over(unit, "gives ground"),
                _ => Beat::Card,
            };
            Tally { beat, regiments }
        })
    }
}

impl Duel for Exchange {
    type State = Tally;

    const LOSS: &'static str = "piece";
    const RULE: RuleId = rule::turn_sequence;
    /// Hits and the wounds of six officers make too many states.
    const WIDE: bool = true;

    fn start(&self) -> Tally {
        let regiment = |party: Party| {
            let Troops { pieces, hits, officers, prone, .. } = party.troops;
            Regiment { pieces, hits, officers, prone, fired: false, replied: false }
        };
        Tally { beat: Beat::Card, regiments: self.parties.map(regiment) }
    }

    fn step<N: Next<Tally>>(&self, tally: &Tally, next: N) -> N::Out {
        let (mut regiments, card) =
            (tally.regiments, |by| Tally { beat: Beat::Fire { by, reacting: false }, ..*tally });
        match (tally.beat, regiments.map(|it| it.fired)) {
            (Beat::Card, [true, true]) => next.new_turn(Tally {
                regiments: regiments.map(|it| Regiment { fired: false, replied: false, ..it }),
                ..*tally
            }),
            (Beat::Card, [false, false]) => {
                let why = || say!("Whose card comes first: 1 for the first regiment's");
                let draw = Once(|play: &mut Play| die(CARDS, Side::FIRST, rule::turn_cards, play, why));
                next.roll(&draw, |&face| card(usize::from(face == Some(2))))
            }
            (Beat::Card, [first, _]) => next.go(card(first.into())),
            (Beat::Fire { by, reacting }, _) => {
                *if reacting { &mut regiments[by].replied } else { &mut regiments[by].fired } = true;
                let after = |hits| Tally {
                    beat: if hits > 0 { Beat::Suffer { unit: 1 - by, hits } } else { Beat::Card },
                    regiments,
                };
                match self.fire(tally, by, reacting) {
                    Ok(fire) => next.roll(&fire, |end| after(end.hits)),
                    Err(_) => next.go(after(0)),
                }
            }
            (Beat::Suffer { unit, hits }, _) => self.suffer(tally, unit, hits, next),
            (Beat::React { unit }, _) => self.react(tally, unit, next),
            (Beat::Over(loser, how), _) => next.end(Ending::of(Side::BOTH[loser], how)),
        }
    }

    fn lost(&self, tally: &Tally) -> [u8; 2] {
        [0, 1].map(|nth| self.parties[nth].troops.pieces - tally.regiments[nth].pieces)
    }
}

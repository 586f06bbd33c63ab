//! What volleys and charges are worth to a general. A charge is reckoned from the rules' own modifiers, but with the
//! fire that it meets taken at its mean, since he weighs hundreds in a turn.

use crate::book::Book;
use crate::procedures::charge::{Onset, Reaction};
use crate::procedures::fire::Volley;
use crate::procedures::morale::{Nerve, Test};
use crate::procedures::totals;
use crate::troops::{Flight, Troops};
use linstock_core::log::Log;
use linstock_general::doctrine::Wager;

/// A victory point, in the shared general's measure.
pub const POINT: f64 = 1.3;
/// A DP, which rest will mend.
pub const DP: f64 = 0.22;
/// As shares of a unit: a retreat, and a rout.
const RETREAT: f64 = 0.4;
const ROUT: f64 = 0.8;
/// How much of a unit's strength it seldom lives to lose.
const SPARE: f64 = 0.45;

impl Troops {
    /// What it counts for in a fight.
    pub fn might(&self) -> f64 {
        let figures = f64::from(self.figures);
        let size = match self.arm.is_guns() {
            true => 1.1 * f64::from(self.battery.serving.count_ones()),
            false if self.is_skirmishing() => figures * 0.1,
            false => figures * if self.arms.repeats() { 0.3 } else { 0.19 },
        };
        size * [1.25, 1.0, 0.88, 0.7][self.grade as usize]
    }

    /// What it is worth to be rid of it.
    fn price(&self, book: &Book) -> f64 {
        POINT * book.victory_end.unit * f64::from(u8::from(self.arm.is_unit())) + self.might()
    }

    fn price_of_figure(&self, book: &Book) -> f64 {
        self.price(book) / (f64::from(self.figures) - SPARE * f64::from(self.began)).max(1.5)
    }

    /// The harm that so many hits do it.
    fn harm(&self, book: &Book, hits: f64) -> f64 {
        // Hits spread about their mean, so some get through before the DPs are used up.
        let dps = (0.85 * hits).min(f64::from(book.dp_hits.most.saturating_sub(self.dps)));
        let harm = DP * dps + self.price_of_figure(book) * (hits - dps);
        if self.flight.is_some() { harm / 2.0 } else { harm }
    }

    fn price_of_flight(&self, book: &Book, flight: Flight) -> f64 {
        self.price(book) * if flight == Flight::Rout { ROUT } else { RETREAT }
    }
}

pub fn volley_worth(book: &Book, volley: &Volley) -> f64 {
    if volley.target.arm.is_general() { DP / 10.0 } else { volley.target.harm(book, volley.expected(book)) }
}

/// The chance that a test is passed, that it is not failed outright, and the cost of the flights.
fn nerve(book: &Book, test: Test) -> (f64, f64, f64) {
    let modifier = test.modifier(book, &mut Log::silent());
    totals().fold((0.0, 0.0, 0.0), |(passes, stays, cost), (total, p)| {
        match Nerve::of(book, total + modifier) {
            Nerve::Passes => (passes + p, stays + p, cost),
            Nerve::Falters => (passes, stays + p, cost),
            Nerve::Breaks(flight) => (passes, stays, cost + p * test.troops.price_of_flight(book, flight)),
        }
    })
}

/// The first round, with whoever is pushed back likelier to lose the next.
fn melee(book: &Book, onset: &Onset, troops: [Troops; 2]) -> [f64; 2] {
    const WAYS: [u8; 11] = [146, 140, 125, 104, 80, 56, 35, 20, 10, 4, 1];
    let (log, mut harms) = (&mut Log::silent(), [DP; 2]);
    let round = onset.round(book, troops, true, log);
    let edge = round.modifier(book, 0, log) - round.modifier(book, 1, log);
    let (each, whole) = (troops.map(|unit| unit.price_of_figure(book)), troops.map(|unit| unit.price(book)));
    for apart in -10..=10_i32 {
        let (clash, p) =
            (round.clash(book, edge + apart), f64::from(WAYS[apart.unsigned_abs() as usize]) / 1296.0);
        for nth in 0..2 {
            let share = match clash.flight {
                _ if clash.loser == Some(nth) && troops[nth].is_unlimbered() => 1.0,
                Some(flight) if clash.loser == Some(nth) => {
                    if flight == Flight::Rout {
                        ROUT
                    } else {
                        RETREAT
                    }
                }
                Some(_) => 0.0,
                None => RETREAT * 0.6,
            };
            harms[nth] += p * (share * whole[nth] + f64::from(clash.losses[nth]) * each[nth]).min(whole[nth]);
        }
    }
    harms
}

/// The chance that both dice and the bonus cover the distance.
fn arrives(book: &Book, onset: &Onset) -> f64 {
    let (Onset { attacker, defender, .. }, die) = (onset, onset.attacker.move_die(book));
    let distance = onset.distance - attacker.charge_bonus(book)
        + match onset.reaction {
            Reaction::Evade => 2.0 * defender.evading(attacker).spread(book)[1],
            Reaction::Counter => -defender.spread(book)[1],
            _ => 0.0,
        };
    let need = distance - 2.0 * attacker.paces(book, 0.0);
    let ways = die
        .faces()
        .flat_map(|first| die.faces().map(move |second| first + second))
        .filter(|&pips| f64::from(pips) >= need);
    ways.count() as f64 / (die.sides() * die.sides()) as f64
}

/// For the charger.
pub fn wager(book: &Book, onset: &Onset) -> Wager {
    let Onset { attacker, mut defender, .. } = *onset;
    let range = (onset.distance - attacker.spread(book)[1]).max(book.move_manoeuvre.berth);
    let hits = onset.fire(book, [attacker, defender], range).map_or(0.0, |volley| volley.expected(book));
    let (upset, reaches) = (hits + attacker.stumbles(book, onset.going), arrives(book, onset));
    let mut wager = Wager { gain: 0.0, loss: attacker.harm(book, upset) };
    defender.prone &= onset.reaction != Reaction::Rise;
    let (_, stands, flees) = match onset.reaction == Reaction::Evade || defender.flight.is_some() {
        true => {
            (0.0, 0.0, defender.price(book) * if defender.flight.is_some() { 1.0 - RETREAT } else { ROUT })
        }
        false => nerve(book, onset.receiving_test(defender)),
    };
    wager.gain += if onset.reaction == Reaction::Evade { 2.0 * DP } else { 0.0 };
    for (hits, p) in [(upset.floor(), 1.0 - upset.fract()), (upset.ceil(), upset.fract())] {
        let mut charger = attacker;
        let lost = charger.absorb(book, hits as u8);
        charger.figures = charger.figures.saturating_sub(lost).max(1);
        let (passes, _, recoils) = nerve(book, onset.closing_test(charger));
        charger.disrupt(book, onset.tolls);
        let closes = passes * reaches;
        let [loss, gain] =
            if stands * closes > 0.0 { melee(book, onset, [charger, defender]) } else { [0.0; 2] };
        let fails = match onset.yell && onset.reaction != Reaction::Evade {
            true => (1.0 - closes) * attacker.price_of_flight(book, Flight::Rout),
            false => recoils + (passes - closes) * DP,
        };
        wager.gain += p * closes * (flees + stands * gain);
        wager.loss += p * (fails + closes * stands * loss);
    }
    wager
}

//! What fire and charges are worth to a general. Exact odds cost too much for so many guesses, so these
//! are estimates.

use crate::book::Book;
use crate::procedures::Party;
use crate::procedures::fire::{Fire, Lie, Occasion};
use crate::procedures::losses::Cause;
use crate::procedures::melee::{Approach, CHARGER, DEFENDER, Melee};
use crate::troops::{Arm, Round, Troops};
use linstock_core::Inches;
use linstock_general::doctrine::Wager;

/// A victory point, in the shared general's measure.
pub const POINT: f64 = 1.0;
/// In points: what each piece is worth for the fighting still to come, and the share of a unit's whole
/// worth that goes with a panic, with a red marker, and with a round of checks on its officers.
const FIGHTING: f64 = 1.2;
const PANIC: f64 = 0.2;
const RED: f64 = 0.04;
const CHECKS: f64 = 0.012;

impl Troops {
    /// What it counts for in a fight.
    pub fn might(&self) -> f64 {
        match self.arm {
            Arm::Regiment => f64::from(self.pieces) * if self.muskets { 0.35 } else { 0.5 },
            Arm::Section => f64::from(self.gun_count()),
            _ => 0.0,
        }
    }

    /// What it is worth to be rid of it.
    fn price(&self, book: &Book) -> f64 {
        let points = &book.victory_points;
        let pieces =
            f64::from(self.strength()) * (points.piece + if self.is_regiment() { FIGHTING } else { 0.0 });
        POINT * if self.is_one_man() { FIGHTING } else { pieces + f64::from(self.gun_count()) * points.gun }
    }

    fn hits_a_piece(&self, book: &Book) -> f64 {
        f64::from(match self.arm {
            Arm::Regiment => book.loss_infantry.hits.get(),
            Arm::Section | Arm::Crew => book.loss_crew.hits.get(),
            _ => self.can_bear(book),
        })
    }

    fn price_a_hit(&self, book: &Book) -> f64 {
        self.price(book) / (f64::from(self.strength().max(1)) * self.hits_a_piece(book))
    }
}

/// The chance that the red die beats so many officers.
pub fn loses_control(book: &Book, officers: u8) -> f64 {
    let sides = f64::from(book.control_roll.die.get());
    let beaten = |lower: u8| (f64::from(lower) / sides).powi(officers.into());
    (0..book.control_roll.die.get()).map(beaten).sum::<f64>() / sides
}

/// What it is worth to have one more officer with a unit that has so many.
pub fn officer_worth(book: &Book, troops: &Troops, officers: u8) -> f64 {
    let tests = if troops.is_steady() { 1.0 } else { 3.0 };
    tests * (loses_control(book, officers) - loses_control(book, officers + 1)) * PANIC * troops.price(book)
}

pub fn fire_worth(book: &Book, fire: &Fire, target: &Party) -> f64 {
    let (hits, troops) = (fire.mean(), &target.troops);
    let harm = hits * troops.price_a_hit(book);
    if troops.is_one_man() || matches!(fire, Fire::Aimed(_)) {
        return harm;
    }
    let any = hits / (hits + 0.7);
    let thinned = (hits / troops.hits_a_piece(book)).min(1.0);
    let tested = if fire.cause() == Cause::Artillery && troops.is_regiment() { any } else { thinned };
    let panics = if troops.is_steady() { tested * loses_control(book, target.officer_count()) } else { 0.0 };
    harm + troops.price(book) * (panics * PANIC + any * CHECKS)
}

/// A charge that is only thought of.
pub struct Venture {
    pub parties: [Party; 2],
    pub gap: Inches,
    pub approach: Approach,
    /// The turn, if the target could fire as the charge closes.
    pub answers: Option<u16>,
}

/// How a charge is likely to go.
pub struct Outlook {
    /// The chances that it gets home, and that it then wins.
    pub home: f64,
    pub wins: f64,
    /// The hits of the target's fire, and those that each side takes if there is a melee.
    fire: f64,
    taken: [f64; 2],
}

impl Venture {
    pub fn outlook(&self, book: &Book) -> Outlook {
        let ([charger, target], distance) = (&self.parties, &book.charge_distance);
        let (faces, sides) = (f64::from(distance.die.get()), f64::from(book.react_d12.die.get()));
        let reaches = |gap: Inches| ((faces + 1.0 - (gap - distance.inches).ceil()) / faces).clamp(0.0, 1.0);
        if !target.troops.is_steady() {
            return Outlook { home: reaches(self.gap), wins: 1.0, fire: 0.0, taken: [0.0; 2] };
        }
        let round = target.troops.is_gunners().then_some(Round::Canister);
        let lie = Lie { range: book.charge_procedure.fire_at.min(self.gap), ..Lie::default() };
        let reply =
            |turn| Fire::new(book, target, charger, lie, Occasion { round, turn, reacting: true }).ok();
        let hits = self.answers.and_then(reply).map_or(0.0, |fire| fire.mean());
        let [falters, wavers] = self.parties.map(|party| loses_control(book, party.officer_count()));
        let (chart, regiment) = (&book.react_faces, target.troops.is_regiment());
        let flinches = 1.0 - f64::from(chart.fire) / sides;
        let fires = if regiment { 1.0 - wavers * (flinches + f64::from(chart.nothing) / sides) } else { 1.0 };
        let thinned =
            ((hits + f64::from(charger.troops.hits)) / charger.troops.hits_a_piece(book) - 0.5) * 2.0;
        let tests = if regiment { thinned.clamp(0.0, 1.0) + flinches } else { 1.0 };
        let checked = if hits > 0.0 { (fires * tests * falters).min(1.0) } else { 0.0 };
        let pools = Melee { book, parties: self.parties, approach: self.approach }.pools();
        let [dealt, taken] = pools.map(|(dice, chance)| dice * chance);
        let spread = pools.iter().map(|(dice, chance)| dice * chance * (1.0 - chance)).sum::<f64>().sqrt();
        // The charger loses a tie, and the curve is close to the normal one.
        let lead = (dealt - taken - 0.5) / spread.max(0.1) * 0.9;
        let wins = 0.5 + 0.5 * lead / (1.0 + lead * lead * 0.9).sqrt().max(lead.abs());
        Outlook { home: reaches(self.gap) * (1.0 - checked), wins, fire: hits * fires, taken: [taken, dealt] }
    }

    pub fn wager(&self, book: &Book) -> Wager {
        let Outlook { home, wins, fire, taken } = self.outlook(book);
        let harm = |who: usize, beaten: f64| {
            let (party, troops) = (&self.parties[who], &self.parties[who].troops);
            let routs = match troops.is_regiment() && troops.is_steady() {
                true => RED + loses_control(book, party.officer_count()) * 2.0 * PANIC,
                false => 1.0,
            };
            home * (taken[who] * troops.price_a_hit(book) + troops.price(book) * (beaten * routs + CHECKS))
        };
        let [own, theirs] = self.parties.map(|party| party.troops);
        Wager {
            gain: (harm(DEFENDER, wins) + home * RED * theirs.price(book)).min(theirs.price(book)),
            loss: harm(CHARGER, 1.0 - wins) + fire * own.price_a_hit(book) + RED * own.price(book),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::procedures::charge::{Charge, Issue, Progress};
    use crate::procedures::nerve::Will;
    use linstock_core::Side;
    use linstock_core::odds::Procedure;
    use linstock_core::text::Who;

    #[test]
    fn the_chances_of_losing_control_are_those_of_case_27() {
        let book = crate::Book::of(&crate::RULEBOOK).unwrap();
        for (officers, chance) in [(0, 1.0), (1, 9.0 / 20.0), (2, 57.0 / 200.0), (3, 81.0 / 400.0)] {
            assert!((loses_control(&book, officers) - chance).abs() < 1e-12);
        }
    }

    #[test]
    fn a_guess_at_a_charge_is_within_15_points_of_its_exact_odds() {
        let book = &crate::Book::of(&crate::RULEBOOK).unwrap();
        let party = |side, pieces| Party {
            who: Who::Part("a regiment"),
            troops: Troops::regiment(side, pieces, 3),
            leader: None,
            promoted: false,
        };
        for (own, enemy, gap, fires) in [
            (8, 8, 6.0, true),
            (8, 4, 9.0, true),
            (4, 8, 3.0, false),
            (6, 6, 13.0, false),
            (10, 3, 11.0, true),
        ] {
            let ([charger, target], approach) =
                ([party(Side::FIRST, own), party(Side::SECOND, enemy)], Approach::default());
            let (lie, when) =
                (Lie { range: 3.0, ..Lie::default() }, Occasion { round: None, turn: 1, reacting: true });
            let reply = fires.then(|| Fire::new(book, &target, &charger, lie, when).unwrap());
            let charge = Charge {
                book,
                charger,
                target,
                rebel: false,
                gap,
                hazards: Vec::new(),
                approach,
                reply,
                will: Will::Fire,
            };
            let exact = charge.odds(Progress::issue).chance(|&issue| issue <= Issue::Wins);
            let guess = Venture { parties: [charger, target], gap, approach, answers: fires.then_some(1) }
                .outlook(book);
            assert!((guess.home * guess.wins - exact).abs() < 0.15, "{own} on {enemy}: {exact}");
        }
    }
}

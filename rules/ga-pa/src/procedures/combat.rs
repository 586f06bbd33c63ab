//! Close combat: all the units that contact links, through as many rounds as it takes.

use super::check::{Check, Degree};
use crate::book::{Book, rule};
use crate::kinds::{Arm, Code};
use crate::troops::{Cover, State, Status, Troops, halved};
use linstock_core::log::Log;
use linstock_core::{Asked, Play, Side, say};
use smallvec::{SmallVec, smallvec};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fighter {
    pub troops: Troops,
    pub stance: Stance,
}

/// What the ground does for a unit in a combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stance {
    pub cover: Cover,
    pub uphill: bool,
    pub difficult: bool,
}

impl Stance {
    pub const OPEN: Stance = Stance { cover: Cover::None, uphill: false, difficult: false };
}

/// One fighter's front has come against another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub by: usize,
    pub on: usize,
    pub flank: bool,
    /// By a countercharge.
    pub met: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Combat {
    pub fighters: SmallVec<[Fighter; 2]>,
    /// In the order in which they were made.
    pub links: SmallVec<[Link; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Issue {
    pub loser: Side,
    /// The fighter who checked for a side that is routed, and not merely beaten.
    pub routed: Option<usize>,
    pub attacker: Side,
    /// It went past the first round, and so disordered everybody.
    pub long: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Wins,
    FallsBack,
    Flees,
    Lost,
}

impl Issue {
    /// What becomes of a fighter, and the state that he is left in.
    pub fn fate(self, nth: usize, troops: &Troops) -> (Fate, State) {
        let state = if self.long { troops.state.disordered() } else { troops.state };
        let steps = state.steps - u8::from(self.routed == Some(nth));
        match troops.arm() {
            Arm::Horse if troops.side != self.loser => (Fate::Wins, state.disordered()),
            _ if troops.side != self.loser => (Fate::Wins, state),
            arm if arm == Arm::Guns || steps == 0 => (Fate::Lost, State { steps: 0, ..state }),
            _ if self.routed.is_none() && state.status == Status::Sound => {
                (Fate::FallsBack, state.disordered())
            }
            _ => (Fate::Flees, State { steps, status: Status::Fleeing, ..state }),
        }
    }
}

impl Combat {
    pub fn pair(by: Fighter, on: Fighter, flank: bool, met: bool) -> Combat {
        Combat { fighters: smallvec![by, on], links: smallvec![Link { by: 0, on: 1, flank, met }] }
    }

    fn troops(&self, nth: usize) -> &Troops {
        &self.fighters[nth].troops
    }

    fn of(&self, side: Side) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.fighters.len()).filter(move |&nth| self.troops(nth).side == side)
    }

    /// A fighter's opponents, each with whether it has them in front, and whether they have it in front.
    fn foes(&self, nth: usize) -> impl Iterator<Item = (&Troops, bool, bool)> {
        self.links.iter().filter_map(move |link| match nth {
            _ if link.by == nth => Some((self.troops(link.on), true, !link.flank)),
            _ if link.on == nth => Some((self.troops(link.by), !link.flank, true)),
            _ => None,
        })
    }

    fn cc(&self, nth: usize) -> u8 {
        let Fighter { troops, stance } = &self.fighters[nth];
        let steady =
            |(foe, _, faces): (&Troops, _, bool)| faces && foe.arm() == Arm::Foot && foe.state.is_ordered();
        let hampered = troops.arm() == Arm::Horse && (stance.difficult || self.foes(nth).any(steady));
        if hampered { halved(troops.cc()) } else { troops.cc() }
    }

    fn total(&self, side: Side) -> u16 {
        self.of(side).map(|nth| u16::from(self.cc(nth))).fold(0, u16::saturating_add)
    }

    /// The first of those with the most CC.
    fn champion(&self, side: Side) -> usize {
        self.of(side).rev().max_by_key(|&nth| (self.cc(nth), self.troops(nth).quality)).unwrap_or(0)
    }

    fn attacker(&self) -> Side {
        let (first, met) = (self.troops(self.links[0].by).side, self.links[0].met);
        if met && self.total(first) < self.total(first.enemy()) { first.enemy() } else { first }
    }

    fn check(&self, book: &Book, side: Side, defends: bool) -> Check {
        let (nth, odds, terms) = (self.champion(side), &book.cc_odds, &book.cc_modifiers);
        let Fighter { troops, stance } = &self.fighters[nth];
        let [own, theirs] = [side, side.enemy()].map(|side| f64::from(self.total(side)));
        let weaker = if theirs >= own * odds.treble { odds.weakest } else { odds.weaker };
        let flanked = self.links.iter().any(|link| link.flank && self.troops(link.on).side == side);
        let met = self.links.iter().any(|link| link.met && (link.by == nth || link.on == nth));
        let came_on =
            |nth: usize| self.links.iter().any(|link| link.by == nth || (link.on == nth && link.met));
        let shock = |&nth: &usize| self.troops(nth).kind.is_shock() && self.troops(nth).state.is_ordered();
        let horse_ahead = self.foes(nth).any(|(foe, ahead, _)| ahead && foe.arm() == Arm::Horse);
        let (ground, why) = match stance.cover {
            Cover::Hard => (terms.hard, "In hard cover"),
            Cover::Soft => (terms.soft, "In soft cover"),
            Cover::None => (if stance.uphill { terms.soft } else { 0 }, "Uphill"),
        };
        let steady = defends && troops.state.is_ordered() && !flanked && !met;
        Check::of(book, troops)
            .with(theirs >= own * odds.better && theirs > own, rule::cc_odds, weaker, "Outmatched")
            .with(
                own >= theirs * odds.double && own > theirs,
                rule::cc_odds,
                odds.stronger,
                "Far the stronger",
            )
            .with(steady, rule::cc_modifiers, terms.steady, "Standing in good order")
            .with(defends, rule::cc_modifiers, ground, why)
            .with(
                self.of(side.enemy()).filter(shock).any(came_on),
                rule::cc_modifiers,
                terms.shock,
                "Facing shock troops",
            )
            .with(flanked, rule::cc_modifiers, terms.flanked, "Struck in flank or rear")
            .with_code(
                troops.codes.has(Code::Pikes) && horse_ahead,
                Code::Pikes,
                rule::cc_modifiers,
                terms.pikes,
                "Pikes against horse",
            )
    }

    fn show(&self, attacker: Side, log: &mut Log) {
        for troops in self.fighters.iter().map(|fighter| &fighter.troops) {
            if troops.codes.has(Code::Lances) && troops.state.is_disordered() {
                log.note(rule::code_lance, || say!("In disorder, the lances of {} count half", troops.who));
            }
        }
        let totals = [attacker, attacker.enemy()].map(|side| self.total(side));
        log.note_strength(rule::cc_odds, None, || say!("CC {} attacks {}", totals[0], totals[1]));
    }

    /// The working of the first round, with no dice.
    pub fn foretell(&self, book: &Book, log: &mut Log) {
        let attacker = self.attacker();
        self.show(attacker, log);
        self.check(book, attacker.enemy(), true).foretell(book, rule::cc_sequence, "Defence", log);
        self.check(book, attacker, false).foretell(book, rule::cc_sequence, "Attack", log);
    }

    /// The loser of a round and whether he is routed, unless it goes on.
    fn round(&self, book: &Book, attacker: Side, last: bool, play: &mut Play) -> Asked<Option<(Side, bool)>> {
        self.show(attacker, play.log);
        let defence =
            self.check(book, attacker.enemy(), true).take(book, rule::cc_sequence, "Defence", play)?;
        if !defence.passes() {
            return Ok(Some((attacker.enemy(), defence == Degree::Disaster)));
        }
        let (firm, daunted) = (defence == Degree::Triumph, book.cc_sequence.daunted);
        let attack =
            self.check(book, attacker, false).with(firm, rule::cc_sequence, daunted, "The defence is firm");
        Ok(match attack.take(book, rule::cc_sequence, "Attack", play)? {
            Degree::Triumph => Some((attacker.enemy(), true)),
            Degree::Success if !last => None,
            degree => Some((attacker, degree == Degree::Disaster)),
        })
    }

    pub fn fight(&self, book: &Book, play: &mut Play) -> Asked<Issue> {
        let (attacker, mut now, mut round) = (self.attacker(), self.clone(), 1);
        loop {
            if let Some((loser, routed)) =
                now.round(book, attacker, round == book.cc_sequence.rounds.get(), play)?
            {
                return Ok(Issue {
                    loser,
                    routed: routed.then(|| now.champion(loser)),
                    attacker,
                    long: round > 1,
                });
            }
            round += 1;
            play.log.note(rule::cc_sequence, || say!("All are disordered, and fight round {}", round));
            now.fighters.iter_mut().for_each(|it| it.troops.state = it.troops.state.disordered());
        }
    }
}

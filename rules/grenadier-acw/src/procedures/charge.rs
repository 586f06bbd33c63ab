//! A whole charge by one unit, with the target's answer given beforehand: the chain that a player wants the odds of.
//! In a battle the same rolls are made one at a time, on the table.

use super::fire::{Lately, Lie, Manner, Volley};
use super::melee::{Impetus, Party, Round};
use super::morale::{Nerve, Occasion, Test};
use super::pace::Going;
use crate::book::{Book, rule};
use crate::cover::Cover;
use crate::troops::{Flight, Formation, Troops};
use linstock_core::log::Log;
use linstock_core::odds::{Flow, Procedure};
use linstock_core::{Asked, Inches, Play, Refusal, refuse, say};
use std::borrow::Borrow;

/// Distances are kept in whole parts of an inch, so that equal states merge.
const PARTS: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    Stand,
    Fire,
    Pour,
    Rise,
    Counter,
    Evade,
}

impl Reaction {
    pub const ALL: [Reaction; 6] =
        [Reaction::Fire, Reaction::Pour, Reaction::Rise, Reaction::Counter, Reaction::Evade, Reaction::Stand];

    pub fn word(self) -> &'static str {
        ["stand", "fire", "pour", "rise", "counter-charge", "evade"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Stand", "Fire", "Pour on fire", "Try to get up", "Counter-charge", "Evade"][self as usize]
    }

    pub fn named(word: &str) -> Option<Reaction> {
        Reaction::ALL.into_iter().find(|it| it.word() == word)
    }

    pub fn manner(self) -> Option<Manner> {
        match self {
            Reaction::Fire => Some(Manner::Plain),
            Reaction::Pour => Some(Manner::Pour),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Onset {
    pub attacker: Troops,
    pub defender: Troops,
    /// With whatever the ground adds.
    pub distance: Inches,
    pub going: Going,
    /// From fences and friends on the way.
    pub tolls: u8,
    pub cover: Cover,
    /// Whether each is on the higher ground.
    pub uphill: [bool; 2],
    pub flank: bool,
    pub yell: bool,
    /// The waves that count for morale, and the weight of them all, who are taken to arrive.
    pub waves: (u8, u16),
    pub reaction: Reaction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Upshot {
    Wins(Flight),
    Scatters(Flight),
    Locked,
    Evaded,
    Short,
    Halts,
    Recoils(Flight),
    Beaten(Flight),
}

impl Upshot {
    pub fn wins(self) -> bool {
        matches!(self, Upshot::Wins(_) | Upshot::Scatters(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    FirstDie,
    Reaction,
    Test,
    SecondDie,
    Receive,
    Roll { first: bool },
    Answer { first: bool, score: i32 },
    Over(Upshot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    stage: Stage,
    /// Between the two, in [`PARTS`].
    gap: i32,
    /// The charger's, and the target's.
    figures: [u8; 2],
    dps: [u8; 2],
    prone: bool,
}

impl Progress {
    pub fn upshot(&self) -> Upshot {
        if let Stage::Over(upshot) = self.stage { upshot } else { Upshot::Halts }
    }
}

pub struct Attack<B> {
    pub book: B,
    pub onset: Onset,
    /// Any melee is fought to its end, as if nothing else interfered. Otherwise it has one round.
    pub to_the_end: bool,
}

impl Onset {
    pub fn closing_test(&self, attacker: Troops) -> Test {
        Test {
            troops: attacker,
            cover: Cover::None,
            occasion: Occasion::Charging { waves: self.waves.0, yell: self.yell },
        }
    }

    pub fn receiving_test(&self, defender: Troops) -> Test {
        Test { troops: defender, cover: self.cover, occasion: Occasion::Charged { flank: self.flank } }
    }

    /// The target's fire, if that is its answer and it can reach.
    pub fn fire(&self, book: &Book, [target, firer]: [Troops; 2], range: Inches) -> Option<Volley> {
        let lie = Lie { range, cover: Cover::None, enfiladed: false };
        Volley { firer, target, lie, manner: self.reaction.manner()?, lately: Lately::default() }
            .checked(book)
            .ok()
    }

    pub fn round(&self, book: &Book, [attacker, defender]: [Troops; 2], first: bool, log: &mut Log) -> Round {
        let (charger, target) =
            (Party::alone(book, attacker, &defender, log), Party::alone(book, defender, &attacker, log));
        let meets = self.reaction == Reaction::Counter;
        let parties = [
            Party {
                impetus: attacker.impetus(book, self.distance),
                uphill: self.uphill[0],
                weight: charger.weight + self.waves.1,
                ..charger
            },
            Party {
                impetus: if meets { defender.counter_impetus() } else { Impetus::None },
                cover: if meets { Cover::None } else { self.cover },
                uphill: self.uphill[1],
                flanked: self.flank,
                ..target
            },
        ];
        Round { parties, first }
    }
}

impl Troops {
    pub fn may_charge(&self, book: &Book) -> Result<(), Refusal> {
        let why = match self.flight {
            Some(_) => "{} is fleeing",
            None if !self.is_formed() => "{} cannot charge: only formed foot and mounted cavalry do",
            None if self.prone => "{} must be on its feet to charge",
            None if self.is_spent(book) => "{} has too many DPs to charge",
            None => return Ok(()),
        };
        refuse!(rule::charge_steps, why, self.who)
    }

    /// Checks a reaction, as far as the two units and the ground decide it.
    pub fn may_react(
        &self,
        book: &Book,
        reaction: Reaction,
        charger: &Troops,
        flank: bool,
        cover: Cover,
    ) -> Result<(), Refusal> {
        let (rule, why) = match reaction {
            Reaction::Evade if self.is_skirmishing() || self.is_limbered() => return Ok(()),
            Reaction::Evade => (rule::charge_react, "{} cannot evade"),
            _ if self.is_skirmishing() && cover == Cover::None => {
                (rule::charge_skirmishers, "In the open, {} must evade")
            }
            Reaction::Rise if !self.prone => (rule::charge_prone, "{} is not lying down"),
            Reaction::Stand | Reaction::Rise => return Ok(()),
            _ if flank => (rule::charge_react, "{} is not facing the charge"),
            Reaction::Pour if self.pours().is_none() || self.low => {
                (rule::fire_pour, "{} cannot pour on fire")
            }
            Reaction::Fire | Reaction::Pour => return self.may_fire(),
            Reaction::Counter if self.is_mounted() && self.is_spent(book) => {
                (rule::charge_counter, "{} has too many DPs to counter-charge")
            }
            Reaction::Counter if self.is_order_foot() && charger.is_mounted() => {
                (rule::charge_react, "{} cannot counter-charge horse")
            }
            Reaction::Counter => return self.may_charge(book),
        };
        refuse!(rule, why, self.who)
    }

    /// Whether, as a wave, it is large enough to steady the one that leads.
    pub fn backs(&self, book: &Book, leader: &Troops) -> bool {
        let short = if leader.is_mounted() {
            book.wave_morale.cavalry
        } else {
            book.wave_morale.foot.saturating_mul(leader.base)
        };
        self.figures.saturating_add(short) >= leader.figures
    }

    pub fn counter_impetus(&self) -> Impetus {
        if self.formation == Formation::Line { Impetus::CounterCharge } else { Impetus::None }
    }

    /// As it runs from this charger: dismounted cavalry ride away from foot.
    pub fn evading(&self, charger: &Troops) -> Troops {
        let rides = self.is_dismounted() && !charger.is_mounted();
        Troops { formation: if rides { Formation::Line } else { self.formation }, ..*self }
    }
}

impl<B: Borrow<Book>> Attack<B> {
    /// A Yell that does not get there is a rout.
    fn fails(&self, upshot: Upshot, log: &mut Log) -> Stage {
        if self.onset.yell {
            log.note(rule::yell_fail, || say!("The Yell has failed, and it routs"));
        }
        Stage::Over(if self.onset.yell { Upshot::Recoils(Flight::Rout) } else { upshot })
    }

    fn react(&self, troops: &mut [Troops; 2], gap: &mut Inches, play: &mut Play) -> Asked<Stage> {
        let (book, onset, [attacker, defender]) = (self.book.borrow(), &self.onset, *troops);
        match onset.reaction {
            Reaction::Stand => {}
            Reaction::Rise => troops[1].prone = !defender.rises(book, play)?,
            Reaction::Counter => {
                let stride = defender.stride(book, 1, play)?;
                troops[1].disrupt(book, stride.dps(book, &defender, Going::default(), play.log));
                *gap = (*gap - stride.inches).max(book.move_manoeuvre.berth.min(*gap));
            }
            Reaction::Evade => *gap += defender.evading(&attacker).stride(book, 2, play)?.inches,
            Reaction::Fire | Reaction::Pour => {
                let toll = onset
                    .fire(book, *troops, *gap)
                    .map(|volley| volley.roll(book, play))
                    .transpose()?
                    .unwrap_or_default();
                let lost = troops[0].absorb(book, toll.hits).saturating_add(toll.kills);
                troops[0].figures = attacker.figures.saturating_sub(lost);
            }
        }
        Ok(if troops[0].is_remnant(book) { Stage::Over(Upshot::Recoils(Flight::Rout)) } else { Stage::Test })
    }

    fn settle(&self, troops: &mut [Troops; 2], round: &Round, margin: i32) -> Stage {
        let (book, clash) = (self.book.borrow(), round.clash(self.book.borrow(), margin));
        for (unit, lost) in troops.iter_mut().zip(clash.losses) {
            (unit.figures, unit.prone) = (unit.figures.saturating_sub(lost), false);
            unit.disrupt(book, book.melee_result.dps);
        }
        if let Some(strength) = round.parties[1].cover.redoubt().filter(|_| round.first) {
            troops[0].disrupt(book, strength.rampart(book).dps);
        }
        let finished = |nth: usize| {
            troops[nth].is_remnant(book) || (clash.loser == Some(nth) && troops[nth].is_unlimbered())
        };
        let beaten = clash
            .loser
            .zip(clash.flight)
            .or([0, 1].into_iter().find(|&nth| finished(nth)).zip(Some(Flight::Rout)));
        match beaten {
            Some((0, flight)) => Stage::Over(Upshot::Beaten(flight)),
            Some((_, flight)) => Stage::Over(Upshot::Wins(flight)),
            None if self.to_the_end => Stage::Roll { first: false },
            None => Stage::Over(Upshot::Locked),
        }
    }
}

impl<B: Borrow<Book>> Procedure for Attack<B> {
    type State = Progress;

    fn start(&self) -> Progress {
        let Onset { attacker, defender, distance, .. } = self.onset;
        let (figures, dps) = ([attacker.figures, defender.figures], [attacker.dps, defender.dps]);
        Progress {
            stage: Stage::FirstDie,
            gap: (distance * PARTS).round() as i32,
            figures,
            dps,
            prone: defender.prone,
        }
    }

    fn stage(&self, now: &mut Progress, play: &mut Play) -> Asked<Flow> {
        let (book, onset) = (self.book.borrow(), &self.onset);
        let mut troops = [onset.attacker, Troops { prone: now.prone, ..onset.defender }];
        for (nth, unit) in troops.iter_mut().enumerate() {
            (unit.figures, unit.dps) = (now.figures[nth], now.dps[nth]);
        }
        let ([attacker, defender], mut gap) = (troops, f64::from(now.gap) / PARTS);
        let stage = match now.stage {
            Stage::FirstDie => {
                let stride = attacker.stride(book, 1, play)?;
                troops[0].disrupt(book, stride.dps(book, &attacker, onset.going, play.log));
                gap = (gap - stride.inches).max(book.move_manoeuvre.berth.min(gap));
                Stage::Reaction
            }
            Stage::Reaction => self.react(&mut troops, &mut gap, play)?,
            Stage::Test => match onset.closing_test(attacker).take(book, play)? {
                Nerve::Passes => Stage::SecondDie,
                Nerve::Falters => self.fails(Upshot::Halts, play.log),
                Nerve::Breaks(flight) => self.fails(Upshot::Recoils(flight), play.log),
            },
            Stage::SecondDie => {
                let stride = attacker.dash(book, 1, play)?;
                troops[0].disrupt(
                    book,
                    stride.dps(book, &attacker, onset.going, play.log).saturating_add(onset.tolls),
                );
                match (std::mem::take(&mut gap) <= stride.inches, onset.reaction == Reaction::Evade) {
                    (true, runs) if runs || defender.flight.is_some() => {
                        Stage::Over(Upshot::Scatters(Flight::Rout))
                    }
                    (true, _) => Stage::Receive,
                    (false, true) => Stage::Over(Upshot::Evaded),
                    (false, false) => self.fails(Upshot::Short, play.log),
                }
            }
            Stage::Receive => match onset.receiving_test(defender).take(book, play)? {
                Nerve::Breaks(flight) => Stage::Over(Upshot::Scatters(flight)),
                nerve => {
                    troops[1].disrupt(book, u8::from(nerve == Nerve::Falters) * book.morale_test.dps);
                    Stage::Roll { first: true }
                }
            },
            Stage::Roll { first } => Stage::Answer {
                first,
                score: onset.round(book, troops, first, play.log).score(book, 0, play)?,
            },
            Stage::Answer { first, score } => {
                let round = onset.round(book, troops, first, &mut Log::silent());
                let margin = score - round.score(book, 1, play)?;
                self.settle(&mut troops, &round, margin)
            }
            over @ Stage::Over(_) => over,
        };
        let (figures, dps) = (troops.map(|unit| unit.figures), troops.map(|unit| unit.dps));
        *now = Progress { stage, gap: (gap * PARTS).round() as i32, figures, dps, prone: troops[1].prone };
        Ok(if matches!(stage, Stage::Over(_)) { Flow::Done } else { Flow::More })
    }
}

//! A charge from its declaration to the end of the melee, under stated standing answers.

use super::fire::Fire;
use super::going::Hazard;
use super::losses::{Losses, Toll};
use super::melee::{Approach, DEFENDER, Melee};
use super::nerve::{Reaction, Will, overrule, reaction};
use super::{Party, die};
use crate::book::{Book, rule};
use linstock_core::log::Log;
use linstock_core::measure::HAIR;
use linstock_core::odds::{Flow, Procedure};
use linstock_core::{Asked, Inches, Play, say};

/// The inches that the die adds to a charge.
pub fn dash(book: &Book, charger: &Party, play: &mut Play) -> Asked<u8> {
    let purpose = || say!("The charge goes {} and this many more", book.charge_distance.inches);
    die(book.charge_distance.die, charger.troops.side, rule::charge_distance, play, purpose)
}

/// Whether Confederates raise the Yell.
pub fn yell(book: &Book, charger: &Party, play: &mut Play) -> Asked<bool> {
    Ok(die(book.charge_yell.die, charger.troops.side, rule::charge_yell, play, || {
        say!("The Rebel Yell, if even")
    })? % 2
        == 0)
}

#[derive(Clone, Debug)]
pub struct Charge<'a> {
    pub book: &'a Book,
    pub charger: Party,
    pub target: Party,
    pub rebel: bool,
    /// The inches to be covered, and the ground on the way.
    pub gap: Inches,
    pub hazards: Vec<Hazard>,
    pub approach: Approach,
    /// The fire that the target could give as the charger closes.
    pub reply: Option<Fire<'a>>,
    /// What the target's officers try for. The charger's always try to press on.
    pub will: Will,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Issue {
    /// It catches a unit in panic or retreat.
    Overruns,
    Wins,
    /// The target gives ground, and is not caught.
    Evaded,
    Short,
    /// Fire stops it.
    Checked,
    /// Or both are wiped out.
    Loses,
}

impl std::fmt::Display for Issue {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let words = [
            "sweeps the enemy away",
            "wins the melee",
            "is evaded",
            "falls short",
            "is stopped by fire",
            "loses the melee",
        ];
        out.write_str(words[*self as usize])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Declared,
    Heard {
        dash: u8,
        yell: bool,
    },
    /// `spare` is the inches over the basic charge, after so many of the hazards.
    Running {
        answer: Reaction,
        spare: i16,
        passed: u8,
    },
    UnderFire {
        hits: u8,
        toll: Toll,
    },
    Wavering {
        hits: u8,
        officers: u8,
    },
    Home {
        hits: u8,
        prone: bool,
    },
    Over(Issue),
}

impl Progress {
    pub fn issue(&self) -> Issue {
        if let Progress::Over(issue) = self { *issue } else { Issue::Short }
    }
}

impl Charge<'_> {
    fn reacts(&self) -> bool {
        self.target.troops.is_regiment() && self.target.troops.is_steady()
    }

    fn answer(&self, yell: bool, play: &mut Play) -> Asked<Reaction> {
        let can_fire = self.reply.is_some();
        if !self.reacts() {
            return Ok(if can_fire { Reaction::Fire } else { Reaction::Nothing });
        }
        let shown = reaction(self.book, &self.target, yell, can_fire, play)?;
        overrule(
            self.book,
            &self.target,
            self.target.officer_count(),
            shown,
            self.will.wants(shown, can_fire, self.target.troops.red.is_some()),
            play,
        )
    }

    /// A target that gives ground is taken to go straight away from the charger.
    fn arrive(&self, answer: Reaction, spare: i16, play: &mut Play) -> Asked<Progress> {
        let given = match answer {
            Reaction::Withdraw => self.book.result_withdraw.inches,
            Reaction::Retreat => self.book.result_retreat.inches,
            _ => 0.0,
        };
        let (reach, needed) = (self.book.charge_distance.inches + f64::from(spare), self.gap + given);
        play.log.note(rule::charge_procedure, || {
            say!("It can go {}, and has {} to cover", reach.max(0.0), needed)
        });
        if reach + HAIR < needed {
            play.log.note(rule::charge_short, || say!("It takes a red marker"));
            return Ok(Progress::Over(if given > 0.0 { Issue::Evaded } else { Issue::Short }));
        }
        Ok(match (&self.reply, answer) {
            _ if answer == Reaction::Retreat || !self.target.troops.is_steady() => {
                play.log.note(rule::melee_fight, || say!("Troops in panic or retreat do not fight"));
                Progress::Over(Issue::Overruns)
            }
            (Some(reply), Reaction::Fire) => {
                Progress::UnderFire { hits: reply.run(play)?.hits, toll: Toll::default() }
            }
            _ => {
                let prone = answer == Reaction::Prone || (self.target.troops.prone && given == 0.0);
                Progress::Home { hits: 0, prone }
            }
        })
    }

    fn under_fire(&self, hits: u8, mut toll: Toll, play: &mut Play) -> Asked<Progress> {
        let home = Progress::Home { hits, prone: self.target.troops.prone };
        let Some(reply) = self.reply.as_ref().filter(|_| hits > 0) else { return Ok(home) };
        let losses = Losses::new(self.book, self.charger, hits, reply.cause(), 0);
        Ok(match losses.stage(&mut toll, play)? {
            Flow::More => {
                // Only the number who fall bears on the charge.
                toll.wounds = [0; 4];
                Progress::UnderFire { hits, toll }
            }
            _ if toll.panic.is_some() || losses.party.troops.pieces == 0 => Progress::Over(Issue::Checked),
            _ if self.target.troops.is_regiment() => {
                Progress::Wavering { hits, officers: losses.officers_left(&toll) }
            }
            _ => home,
        })
    }

    fn melee(&self, hits: u8, prone: bool) -> Melee<'_> {
        let mut parties = [self.charger, self.target];
        parties[0].troops.suffer(self.book, hits, 0);
        parties[DEFENDER].troops.prone = prone;
        Melee { book: self.book, parties, approach: self.approach }
    }

    pub fn foretell(&self, log: &mut Log) {
        let distance = &self.book.charge_distance;
        log.note(rule::charge_distance, || {
            say!("It has {} to cover, and goes {} and a D{}", self.gap, distance.inches, distance.die.get())
        });
        self.hazards.iter().for_each(|hazard| log.note(hazard.die(self.book).1, || hazard.words(self.book)));
        if !self.target.troops.is_steady() {
            return log.note(rule::melee_fight, || say!("Troops in panic or retreat do not fight"));
        }
        if self.rebel && self.reacts() {
            log.note(rule::charge_yell, || say!("It may raise the Rebel Yell"));
        }
        let answer = match &self.reply {
            Some(_) => "These odds suppose that {} tries to fire as the charge closes",
            None => "{} cannot fire at the charge; these odds suppose that it tries to stand",
        };
        log.note(rule::charge_procedure, || say!(answer, self.target.who));
        self.melee(0, self.target.troops.prone).foretell(log);
    }
}

impl Procedure for Charge<'_> {
    type State = Progress;

    fn start(&self) -> Progress {
        Progress::Declared
    }

    fn stage(&self, state: &mut Progress, play: &mut Play) -> Asked<Flow> {
        let (book, charger) = (self.book, &self.charger);
        *state = match *state {
            Progress::Declared => {
                let dash = dash(book, charger, play)?;
                Progress::Heard { dash, yell: self.rebel && self.reacts() && yell(book, charger, play)? }
            }
            Progress::Heard { dash, yell } => {
                Progress::Running { answer: self.answer(yell, play)?, spare: dash.into(), passed: 0 }
            }
            Progress::Running { answer, spare, passed } => match self.hazards.get(usize::from(passed)) {
                Some(hazard) if passed < u8::MAX => {
                    let spare = spare.saturating_sub(hazard.roll(book, charger.troops.side, play)? as i16);
                    Progress::Running { answer, spare, passed: passed + 1 }
                }
                _ => self.arrive(answer, spare, play)?,
            },
            Progress::UnderFire { hits, toll } => self.under_fire(hits, toll, play)?,
            Progress::Wavering { hits, officers } => {
                let shown = reaction(book, charger, false, false, play)?;
                match overrule(book, charger, officers, shown, Reaction::Nothing, play)? {
                    Reaction::Nothing => Progress::Home { hits, prone: self.target.troops.prone },
                    _ => Progress::Over(Issue::Checked),
                }
            }
            Progress::Home { hits, prone } => {
                let melee = self.melee(hits, prone);
                Progress::Over(if melee.loser(melee.blows(play)?) == Some(DEFENDER) {
                    Issue::Wins
                } else {
                    Issue::Loses
                })
            }
            over @ Progress::Over(_) => over,
        };
        Ok(if matches!(state, Progress::Over(_)) { Flow::Done } else { Flow::More })
    }
}

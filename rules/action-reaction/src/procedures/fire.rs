//! One unit's fire at another, of whatever kind, and when it is forbidden.

use super::aimed::Aimed;
use super::salvo::Salvo;
use super::volley::Volley;
use super::{Party, losses::Cause};
use crate::book::{Book, rule};
use crate::troops::{Arm, Gun, Round, Troops};
use linstock_core::log::Log;
use linstock_core::measure::HAIR;
use linstock_core::odds::{Flow, Procedure};
use linstock_core::terrain::Terrains;
use linstock_core::{Asked, Inches, Play, Refusal, RuleId, refuse};
use serde::{Deserialize, Serialize};

/// How the target lies to the firer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lie {
    pub range: Inches,
    /// From behind the line of its front.
    pub flank: bool,
    pub cover: Terrains,
    pub uphill: bool,
}

/// What is fired, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occasion {
    /// `None` for small arms.
    pub round: Option<Round>,
    pub turn: u16,
    pub reacting: bool,
}

#[derive(Clone, Debug)]
pub enum Fire<'a> {
    /// Small arms or canister.
    Volley(Volley<'a>),
    /// Case, shell or shot.
    Salvo(Salvo<'a>),
    /// One man's shot, whose hits are wounds.
    Aimed(Aimed<'a>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hits {
    pub(super) stage: u8,
    /// What one stage leaves for the next.
    pub(super) carried: u16,
    pub hits: u8,
}

impl Troops {
    pub fn reach(&self, book: &Book, round: Option<Round>) -> (Inches, RuleId) {
        match round {
            None if self.muskets => (book.fire_musket_stick.reach, rule::fire_musket_stick),
            None => (book.fire_rifle_stick.reach, rule::fire_rifle_stick),
            Some(Round::Canister) => (book.gun_canister_range.reach, rule::gun_canister_range),
            Some(Round::Case) => (book.gun_case_range.reach, rule::gun_case_range),
            Some(Round::Shell) => (book.gun_other.shell_reach, rule::gun_other),
            Some(Round::Shot) => (book.gun_other.shot_reach, rule::gun_other),
        }
    }
}

impl Gun {
    pub fn serves(&self, book: &Book, round: Round, turn: u16) -> bool {
        self.crew > 0 && self.rounds[round as usize] > 0 && !self.must_pause(book, turn)
    }
}

impl Party {
    /// Whether it is in a state to fire so, at anything.
    pub fn ready(&self, book: &Book, when: Occasion) -> Result<(), Refusal> {
        let (who, troops) = (self.who, &self.troops);
        match (troops.arm, when.round) {
            _ if troops.panic => refuse!(rule::panic_helpless, "{} is in panic, and cannot fire", who),
            _ if troops.is_retreating() => {
                refuse!(rule::result_detail, "{} is retreating, and cannot fire", who)
            }
            (Arm::Leader | Arm::Crew, _) => refuse!(rule::fire_who, "{} has nothing to fire with", who),
            _ if troops.abandoned => refuse!(rule::panic_faces, "{} has been left by its crew", who),
            _ if troops.red.is_some() && !when.reacting => {
                refuse!(rule::rally_halted, "{} has a red marker, and may only return fire", who)
            }
            (Arm::Section, _) if troops.column => refuse!(rule::gun_other, "{} must unlimber to fire", who),
            (Arm::Section, None) => {
                refuse!(rule::gun_ammunition, "Choose canister, case, shell or shot for {}", who)
            }
            (Arm::Section, Some(round)) if troops.manned().all(|gun| gun.rounds[round as usize] == 0) => {
                refuse!(rule::gun_ammunition, "{} has no {} left", who, round.id())
            }
            (Arm::Section, Some(round))
                if !troops.guns.iter().any(|gun| gun.serves(book, round, when.turn)) =>
            {
                refuse!(rule::gun_other, "{} is too short of men to fire two turns running", who)
            }
            (Arm::Section, _) | (_, None) => Ok(()),
            (_, Some(round)) => refuse!(rule::gun_ammunition, "Only guns fire {}", round.id()),
        }
    }

    /// Whether such fire is ever aimed at such a target.
    pub fn may_aim_at(&self, target: &Party, round: Option<Round>) -> Result<(), Refusal> {
        let (mark, marksman) = (&target.troops, self.troops.is_marksman());
        match () {
            _ if mark.abandoned => refuse!(rule::loss_order, "There is nobody at {} to fire at", target.who),
            _ if round == Some(Round::Canister) && !mark.is_regiment() => {
                refuse!(rule::gun_canister_target, "Canister is for regiments, and {} is not one", target.who)
            }
            _ if mark.arm == Arm::Leader && !marksman => {
                refuse!(
                    rule::skirmish_fire,
                    "Only a skirmisher or a sharpshooter can pick out {}",
                    target.who
                )
            }
            _ if marksman && !mark.is_one_man() && mark.officers == [None; 3] => {
                refuse!(rule::skirmish_detail, "{} has no officer of its own left to aim at", target.who)
            }
            _ => Ok(()),
        }
    }
}

impl<'a> Fire<'a> {
    pub fn new(
        book: &'a Book,
        firer: &Party,
        target: &Party,
        lie: Lie,
        when: Occasion,
    ) -> Result<Fire<'a>, Refusal> {
        firer.ready(book, when)?;
        firer.may_aim_at(target, when.round)?;
        let (reach, rule) = firer.troops.reach(book, when.round);
        if lie.range > reach + HAIR {
            let weapon =
                when.round.map_or(if firer.troops.muskets { "a musket" } else { "a rifle" }, Round::id);
            return refuse!(rule, "The range is {}, and {} carries {}", lie.range, weapon, reach);
        }
        Ok(match when.round {
            _ if firer.troops.is_marksman() => {
                Fire::Aimed(Aimed::new(book, firer, &target.troops, lie, when))
            }
            None | Some(Round::Canister) => Fire::Volley(Volley::new(book, firer, &target.troops, lie, when)),
            Some(round) => Fire::Salvo(Salvo::new(book, firer, &target.troops, lie, round, when.turn)),
        })
    }

    /// The hits to be expected, without listing the odds. Close, but not exact, where guns' hits are halved.
    pub fn mean(&self) -> f64 {
        match self {
            Fire::Volley(volley) => volley.mean(),
            Fire::Salvo(salvo) => salvo.mean(),
            Fire::Aimed(aimed) => aimed.mean(),
        }
    }

    pub fn cause(&self) -> Cause {
        match self {
            Fire::Volley(volley) if volley.is_canister() => Cause::Artillery,
            Fire::Salvo(_) => Cause::Artillery,
            _ => Cause::SmallArms,
        }
    }

    /// Everything that bears on it, with the dice that are still to be rolled.
    pub fn foretell(&self, log: &mut Log) {
        match self {
            Fire::Volley(volley) => volley.foretell(log),
            Fire::Salvo(salvo) => salvo.foretell(log),
            Fire::Aimed(aimed) => aimed.foretell(log),
        }
    }
}

impl Procedure for Fire<'_> {
    type State = Hits;

    fn start(&self) -> Hits {
        Hits::default()
    }

    fn stage(&self, state: &mut Hits, play: &mut Play) -> Asked<Flow> {
        match self {
            Fire::Volley(volley) => volley.stage(state, play),
            Fire::Salvo(salvo) => salvo.stage(state, play),
            Fire::Aimed(aimed) => aimed.stage(state, play),
        }
    }
}

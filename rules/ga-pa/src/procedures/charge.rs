//! Coming to blows: the checks to charge and to close, the target's answer, and the odds of the whole affair.

use super::check::{Check, Degree};
use super::combat::{Combat, Fate, Fighter};
use super::fire::{Lie, Shock, Toll, Volley};
use crate::book::{Book, rule};
use crate::kinds::{Arm, Type};
use crate::troops::{Formation, State, Status, Troops};
use linstock_core::log::Log;
use linstock_core::odds::{Flow, Procedure};
use linstock_core::{Asked, Play, Refusal, RuleId, refuse};
use serde::{Deserialize, Serialize};

/// How a unit comes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Onset {
    Charge,
    /// A charge that needs no check.
    Impulse,
    Close,
}

/// What a charged unit means to do, if it passes its check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wish {
    Stand,
    Countercharge,
    Evade,
}

impl Wish {
    pub fn id(self) -> &'static str {
        ["stand", "countercharge", "evade"][self as usize]
    }

    /// Those that these troops have, the usual one first.
    pub fn open_to(target: &Troops, flank: bool) -> &'static [Wish] {
        let meets = target.arm() == Arm::Horse && !flank && target.state.formation == Formation::Line;
        match target.kind {
            _ if target.state.is_skirmishing() => &[Wish::Evade],
            Type::LightHorse if meets => &[Wish::Evade, Wish::Countercharge, Wish::Stand],
            Type::LightHorse => &[Wish::Evade, Wish::Stand],
            Type::ShockHorse if meets => &[Wish::Countercharge],
            _ if meets => &[Wish::Stand, Wish::Countercharge],
            _ => &[Wish::Stand],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reaction {
    Fires,
    Countercharges,
    Evades,
    Stands,
    Wavers,
    Flees,
}

impl Reaction {
    /// `loaded` if the target has its volley still to give.
    pub fn roll(
        book: &Book,
        target: &Troops,
        wish: Wish,
        flank: bool,
        loaded: bool,
        play: &mut Play,
    ) -> Asked<Reaction> {
        let degree = Check::of(book, target).take(book, rule::charge_reaction, "Reaction", play)?;
        Ok(match (wish, degree) {
            (Wish::Evade, Degree::Disaster) => Reaction::Flees,
            (Wish::Evade, _) => Reaction::Evades,
            (_, Degree::Disaster) => Reaction::Wavers,
            _ if flank || !degree.passes() => Reaction::Stands,
            (Wish::Countercharge, _) => Reaction::Countercharges,
            _ if loaded && target.fp(false).is_ok() => Reaction::Fires,
            _ => Reaction::Stands,
        })
    }

    pub fn words(self) -> &'static str {
        ["stands and fires", "countercharges", "evades", "stands", "stands in disorder", "flees"]
            [self as usize]
    }
}

impl Onset {
    pub fn rule(self) -> RuleId {
        if self == Onset::Close { rule::close_check } else { rule::charge_check }
    }

    /// Whether troops of this type, in this formation, ever come on so.
    pub fn suits(self, troops: &Troops) -> Result<(), Refusal> {
        let (who, verb) = (troops.who, if self == Onset::Close { "close" } else { "charge" });
        match troops.arm() {
            Arm::Guns => refuse!(self.rule(), "{} cannot {}: guns never do", who, verb),
            Arm::Foot if self != Onset::Close && troops.kind != Type::CloseCombat => {
                refuse!(rule::type_ci, "{} cannot charge: it must come near, and close after the fire", who)
            }
            _ if troops.state.is_fleeing() => refuse!(rule::status_fleeing, "{} is fleeing", who),
            _ if troops.state.formation.travels() => {
                refuse!(self.rule(), "{} cannot {} in column", who, verb)
            }
            _ => Ok(()),
        }
    }

    pub fn allowed(self, troops: &Troops, target: &Troops) -> Result<(), Refusal> {
        self.suits(troops)?;
        if troops.kind == Type::SkirmishHorse && !target.state.is_fleeing() {
            return refuse!(rule::type_sc, "{} will attack none but the fleeing", troops.who);
        }
        Ok(())
    }

    fn check(
        self,
        book: &Book,
        troops: &Troops,
        target: &Troops,
        flank: bool,
    ) -> Option<(Check, &'static str)> {
        let (kind, front) = (troops.kind, target.state.is_ordered() && !flank);
        let (shock, loath, by, what) = match self {
            Onset::Impulse => return None,
            Onset::Charge => {
                (book.charge_check.shock, kind == Type::LightHorse, book.charge_check.light, "Charge")
            }
            Onset::Close => {
                let loath = matches!(kind, Type::Line | Type::LightHorse) || kind.is_levy();
                (book.close_check.shock, loath, book.close_check.loath, "Closing")
            }
        };
        let check = Check::of(book, troops).with(kind.is_shock(), self.rule(), shock, "Shock troops").with(
            loath && front,
            self.rule(),
            by,
            "Loath to face a steady front",
        );
        Some((check, what))
    }

    pub fn dare(
        self,
        book: &Book,
        troops: &Troops,
        target: &Troops,
        flank: bool,
        play: &mut Play,
    ) -> Asked<Degree> {
        let Some((check, what)) = self.check(book, troops, target, flank) else { return Ok(Degree::Success) };
        play.log.cite(troops.kind.rule());
        check.take(book, self.rule(), what, play)
    }
}

/// Whether a volley stops the charge that it is fired at.
pub fn stops(toll: Toll) -> bool {
    toll.step || toll.shock != Shock::Stands
}

/// One unit against one, from the first check to the end of the combat.
#[derive(Clone, Copy, Debug)]
pub struct Affair<'a> {
    pub book: &'a Book,
    pub onset: Onset,
    pub attacker: Fighter,
    pub target: Fighter,
    pub flank: bool,
    /// `None` if the target takes no reaction check.
    pub wish: Option<Wish>,
    pub loaded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Upshot {
    /// Fugitives are caught.
    CutsDown,
    Destroys,
    PutsToFlight,
    DrivesBack,
    Evaded,
    Balks,
    Stopped,
    ThrownBack,
    Flees,
    Destroyed,
}

impl Upshot {
    pub fn words(self) -> &'static str {
        match self {
            Upshot::CutsDown => "the fugitives are caught",
            Upshot::Destroys => "the enemy is destroyed",
            Upshot::PutsToFlight => "the enemy flees",
            Upshot::DrivesBack => "the enemy falls back",
            Upshot::Evaded => "the enemy evades",
            Upshot::Balks => "it does not go in",
            Upshot::Stopped => "stopped by fire",
            Upshot::ThrownBack => "beaten, and falls back",
            Upshot::Flees => "beaten, and flees",
            Upshot::Destroyed => "beaten, and destroyed",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Dare,
    React,
    Fire,
    Fight { met: bool },
    Over(Upshot),
}

/// How far it has got, and the states of the attacker and his target.
pub type Progress = (Stage, [State; 2]);

impl Affair<'_> {
    fn combat(&self, [own, theirs]: [State; 2], met: bool) -> Combat {
        let as_now = |fighter: Fighter, state| Fighter { troops: fighter.troops.with(state), ..fighter };
        Combat::pair(as_now(self.attacker, own), as_now(self.target, theirs), self.flank, met)
    }

    pub fn foretell(&self, log: &mut Log) {
        let (troops, target) = (&self.attacker.troops, &self.target.troops);
        if let Some((check, what)) = self.onset.check(self.book, troops, target, self.flank) {
            check.foretell(self.book, self.onset.rule(), what, log);
        }
        if !target.state.is_fleeing() && self.wish != Some(Wish::Evade) {
            self.combat(self.start().1, self.wish == Some(Wish::Countercharge)).foretell(self.book, log);
        }
    }

    fn fight(&self, states: &mut [State; 2], met: bool, play: &mut Play) -> Asked<Upshot> {
        if states[1].is_fleeing() {
            states[1].steps -= 1;
            return Ok(Upshot::CutsDown);
        }
        let combat = self.combat(*states, met);
        let issue = combat.fight(self.book, play)?;
        let fates = [0, 1].map(|nth| issue.fate(nth, &combat.fighters[nth].troops));
        *states = fates.map(|(_, state)| state);
        Ok(match fates.map(|(fate, _)| fate) {
            [Fate::Wins, Fate::Lost] => Upshot::Destroys,
            [Fate::Wins, Fate::Flees] => Upshot::PutsToFlight,
            [Fate::Wins, _] => Upshot::DrivesBack,
            [Fate::FallsBack, _] => Upshot::ThrownBack,
            [Fate::Flees, _] => Upshot::Flees,
            [Fate::Lost, _] => Upshot::Destroyed,
        })
    }
}

impl Procedure for Affair<'_> {
    type State = Progress;

    fn start(&self) -> Progress {
        (Stage::Dare, [self.attacker.troops.state, self.target.troops.state])
    }

    fn stage(&self, (stage, states): &mut Progress, play: &mut Play) -> Asked<Flow> {
        let (book, troops, target) = (self.book, &self.attacker.troops, &self.target.troops);
        let fight = Stage::Fight { met: false };
        *stage = match (*stage, self.wish) {
            (Stage::Dare, _) => match self.onset.dare(book, troops, target, self.flank, play)? {
                Degree::Failure => Stage::Over(Upshot::Balks),
                Degree::Disaster => {
                    states[0] = states[0].disordered();
                    Stage::Over(Upshot::Balks)
                }
                _ => Stage::React,
            },
            (Stage::React, None) => fight,
            (Stage::React, Some(wish)) => {
                match Reaction::roll(book, target, wish, self.flank, self.loaded, play)? {
                    Reaction::Fires => Stage::Fire,
                    Reaction::Countercharges => Stage::Fight { met: true },
                    Reaction::Evades => Stage::Over(Upshot::Evaded),
                    Reaction::Stands => fight,
                    Reaction::Wavers => {
                        states[1] = states[1].disordered();
                        fight
                    }
                    Reaction::Flees => {
                        states[1].status = Status::Fleeing;
                        Stage::Over(Upshot::PutsToFlight)
                    }
                }
            }
            (Stage::Fire, _) => {
                play.log.cite(rule::charge_stand_fire);
                let toll = Volley::new(book, target, troops, Lie::POINT_BLANK)?.fire(book, troops, play)?;
                states[0] = toll.on(troops);
                if stops(toll) { Stage::Over(Upshot::Stopped) } else { fight }
            }
            (Stage::Fight { met }, _) => Stage::Over(self.fight(states, met, play)?),
            (over @ Stage::Over(_), _) => over,
        };
        Ok(if matches!(stage, Stage::Over(_)) { Flow::Done } else { Flow::More })
    }
}

/// How an affair that is over came out.
pub fn upshot((stage, _): &Progress) -> Upshot {
    if let Stage::Over(upshot) = stage { *upshot } else { Upshot::Balks }
}

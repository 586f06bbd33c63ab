//! An assault from the charge to its end: the square, the cavalry's nerve, defensive fire and the melee.

pub mod expect;

use super::fire::{Support, Toll, Volley};
use super::strike::{Blow, Striker, dice};
use super::test::{Strength, Test};
use crate::book::{Book, rule};
use crate::formation::Formation;
use crate::troops::Troops;
use linstock_core::log::Log;
use linstock_core::odds::{Flow, Procedure};
use linstock_core::terrain::Terrains;
use linstock_core::{Asked, Play, say};
use smallvec::SmallVec;

/// Everything that bears on an assault.
#[derive(Clone, Debug)]
pub struct Onset {
    pub attacker: Troops,
    pub defender: Troops,
    /// The attacker's battalion.
    pub strength: Strength,
    /// The attachments that join each side's strikes.
    pub helpers: [u8; 2],
    pub supports: SmallVec<[Support; 2]>,
    /// What each side stands in or behind.
    pub cover: [Terrains; 2],
    /// The charge began wholly behind the defender's front line.
    pub behind: bool,
    pub tries_square: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Party {
    Attacker,
    Defender,
}

impl Party {
    pub fn other(self) -> Party {
        if self == Party::Attacker { Party::Defender } else { Party::Attacker }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Upshot {
    /// The target was routing already.
    Overrun,
    DefenderDestroyed,
    DefenderRouts,
    /// Cavalry would not face a square.
    Balks,
    Stopped,
    /// Defensive fire destroyed the attacker, or broke what was left of it.
    ShotDown,
    AttackerRouts,
    AttackerDestroyed,
}

impl Upshot {
    pub fn winner(self) -> Option<Party> {
        match self {
            Upshot::Overrun | Upshot::DefenderDestroyed | Upshot::DefenderRouts => Some(Party::Attacker),
            Upshot::AttackerRouts | Upshot::AttackerDestroyed => Some(Party::Defender),
            Upshot::Balks | Upshot::Stopped | Upshot::ShotDown => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Square,
    Nerve,
    Fire(Toll),
    /// The attacker is below half after defensive fire, which may also have stopped it.
    Waver {
        stopped: bool,
    },
    Strike(Party),
    /// It has just lost a stand.
    Counter(Party),
    Over(Upshot),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fight {
    pub stage: Stage,
    /// The attacker's, then the defender's.
    pub stands: [u8; 2],
    pub square: bool,
    /// The hits of the defensive fire, for one stage after it.
    pub hits: u16,
    first: bool,
}

impl Fight {
    pub fn upshot(&self) -> Option<Upshot> {
        if let Stage::Over(upshot) = self.stage { Some(upshot) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Assault {
    start: Fight,
    cavalry: bool,
    behind: bool,
    hard: bool,
    drill: Test,
    nerves: [Test; 2],
    /// As the defender stands, and from a square.
    volleys: [Volley; 2],
    strikers: [Striker; 2],
    stops: u16,
    /// The fewest stands that make a square, and the fewest with which the attacker need not test.
    least: u8,
    steady: i32,
}

impl Assault {
    pub fn new(book: &Book, onset: &Onset) -> Assault {
        let Onset { attacker, defender, strength, helpers, cover, .. } = onset;
        let squared = Troops { formation: Formation::Square, ..*defender };
        let fire = |defender| Volley::defensive(book, defender, &onset.supports, attacker, cover[0]);
        let square = defender.formation == Formation::Square;
        let others = i32::from(strength.stands) - i32::from(attacker.stands);
        let stands = [attacker.stands, defender.stands];
        let mut assault = Assault {
            start: Fight { stage: Stage::Square, stands, square, hits: 0, first: true },
            cavalry: attacker.class.is_cavalry(),
            behind: onset.behind,
            hard: cover[1].meets(book.terrain_sight.hard),
            drill: Test::skill(book, defender),
            nerves: [attacker, defender].map(|troops| Test::motivation(book, troops)),
            volleys: [fire(defender), fire(&squared)],
            strikers: [
                Striker::new(book, attacker, helpers[0], defender),
                Striker::new(book, defender, helpers[1], attacker),
            ],
            stops: book.assault_defensive_fire.stops.into(),
            least: book.form_shapes.least,
            steady: i32::from(strength.steady_at(book)) - others,
        };
        if defender.routing {
            assault.start.stage = Stage::Over(Upshot::Overrun);
        } else if !onset.tries_square {
            assault.start.stage = assault.on_contact(square);
        }
        assault
    }

    /// The melee alone, as if the charge had come through untouched.
    pub fn melee(mut self) -> Assault {
        self.start.stage = Stage::Strike(Party::Attacker);
        self
    }

    fn on_contact(&self, square: bool) -> Stage {
        if square && self.cavalry { Stage::Nerve } else { self.under_fire(square) }
    }

    fn under_fire(&self, square: bool) -> Stage {
        let silent = (self.behind && !square) || self.volleys[usize::from(square)].pools.is_empty();
        if silent { Stage::Strike(Party::Attacker) } else { Stage::Fire(Toll::default()) }
    }

    fn blow(&self, fight: &Fight, party: Party) -> Blow {
        let at_square = party == Party::Attacker && fight.square && fight.stands[1] >= self.least;
        Blow { stands: fight.stands[party as usize], first: fight.first, at_square, at_hard_cover: self.hard }
    }

    fn after_fire(stopped: bool) -> Stage {
        if stopped { Stage::Over(Upshot::Stopped) } else { Stage::Strike(Party::Attacker) }
    }

    fn fire(&self, fight: &mut Fight, mut toll: Toll, play: &mut Play) -> Asked<Stage> {
        if self.volleys[usize::from(fight.square)].stage(&mut toll, play)? == Flow::More {
            return Ok(Stage::Fire(toll));
        }
        (fight.stands[0], fight.hits) = (fight.stands[0] - toll.lost, toll.hits);
        play.log.note(rule::assault_defensive_fire, || say!("{} hits stop a charge", self.stops));
        let stopped = toll.hits >= self.stops;
        Ok(match fight.stands[0] {
            0 => Stage::Over(Upshot::ShotDown),
            left if toll.lost > 0 && i32::from(left) < self.steady => Stage::Waver { stopped },
            _ => Assault::after_fire(stopped),
        })
    }

    fn strike(&self, fight: &mut Fight, party: Party, play: &mut Play) -> Asked<Stage> {
        if fight.first && self.behind && !fight.square {
            play.log.note(rule::assault_defensive_fire, || say!("No fire meets a charge from behind"));
        }
        let hits = self.strikers[party as usize].strike(self.blow(fight, party), play)?;
        let (struck, left) = (party.other(), fight.stands[party.other() as usize].saturating_sub(hits));
        (fight.stands[struck as usize], fight.first) = (left, false);
        Ok(match (hits, left) {
            (0, _) => Stage::Strike(struck),
            (_, 0) => Stage::Over([Upshot::AttackerDestroyed, Upshot::DefenderDestroyed][struck as usize]),
            _ => Stage::Counter(struck),
        })
    }

    /// What the attacker faces if the defender stays as it is, with no dice.
    pub fn foretell(&self, log: &mut Log) {
        let fight = &self.start;
        match fight.stage {
            Stage::Over(_) => return log.note(rule::assault_sequence, || say!("Routers are simply removed")),
            Stage::Square => log.note(rule::square_form, || say!("The defender tries to form square")),
            Stage::Nerve => {
                log.note(rule::square_cavalry_check, || say!("Cavalry must test to face a square"))
            }
            _ => {}
        }
        let square = fight.square || fight.stage == Stage::Square;
        match self.under_fire(square) {
            Stage::Fire(_) => self.volleys[usize::from(square)].foretell(log),
            _ => log.note(rule::assault_defensive_fire, || say!("There is no defensive fire")),
        }
        let (count, needs) = self.strikers[0].reckon(self.blow(fight, Party::Attacker), log);
        log.note(rule::assault_strike, || say!("The first strike is up to {}, at {}+", dice(count), needs));
    }
}

impl Procedure for Assault {
    type State = Fight;

    fn start(&self) -> Fight {
        self.start
    }

    fn stage(&self, fight: &mut Fight, play: &mut Play) -> Asked<Flow> {
        fight.hits = 0;
        fight.stage = match fight.stage {
            Stage::Square => {
                play.log.note(rule::square_form, || say!("A square takes a skill test"));
                fight.square = self.drill.take(play)?;
                if fight.square { self.on_contact(true) } else { Stage::Strike(Party::Attacker) }
            }
            Stage::Nerve => {
                play.log.note(rule::square_cavalry_check, || say!("Cavalry must test to face a square"));
                if self.nerves[0].take(play)? { self.under_fire(true) } else { Stage::Over(Upshot::Balks) }
            }
            Stage::Fire(toll) => self.fire(fight, toll, play)?,
            Stage::Waver { stopped } => {
                play.log.note(rule::morale_unit, || say!("The attacker is badly weakened"));
                let holds = self.nerves[0].take(play)?;
                if holds { Assault::after_fire(stopped) } else { Stage::Over(Upshot::ShotDown) }
            }
            Stage::Strike(party) => self.strike(fight, party, play)?,
            Stage::Counter(party) => {
                play.log.note(rule::assault_counter, || say!("After a loss, it takes a test to strike back"));
                let routs = Stage::Over([Upshot::AttackerRouts, Upshot::DefenderRouts][party as usize]);
                if self.nerves[party as usize].take(play)? { Stage::Strike(party) } else { routs }
            }
            Stage::Over(upshot) => {
                play.log.note(rule::assault_sequence, || say!("Routers are simply removed"));
                Stage::Over(upshot)
            }
        };
        Ok(if fight.upshot().is_some() { Flow::Done } else { Flow::More })
    }
}

//! The turn. It asks the [`Ground`] whatever needs a table, so it runs as well at a real one as on the map.

use crate::battle::{Armies, Company, Roster};
use crate::book::rule;
use crate::volley::Volley;
use linstock_core::action::Action;
use linstock_core::contract::Verdict;
use linstock_core::dice::{Draw, Read};
use linstock_core::ground::{Aim, FireArc, Ground, Miss};
use linstock_core::log::{Event, EventKind};
use linstock_core::{Asked, Play, Refusal, Side, UnitId, refuse, say};

pub const FIRE: &str = "fire";

/// The battle, for asking questions of.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub armies: &'a Armies,
    pub roster: &'a Roster,
    pub ground: &'a dyn Ground,
}

/// The battle, for applying the rules to.
pub struct Referee<'a, 'p> {
    pub armies: &'a Armies,
    pub roster: &'a mut Roster,
    pub ground: &'a mut dyn Ground,
    pub play: &'a mut Play<'p>,
}

impl<'a> Look<'a> {
    pub fn company(self, unit: UnitId) -> Company {
        self.roster.companies[unit.index()]
    }

    pub fn side(self, unit: UnitId) -> Side {
        self.armies.scenario.unit(unit).side
    }

    pub fn present(self, side: Side) -> impl Iterator<Item = UnitId> + use<'a> {
        UnitId::all(self.armies.full.len())
            .filter(move |&unit| self.side(unit) == side && self.company(unit).is_present())
    }

    /// The share of its strength that each side has lost.
    pub fn losses(self) -> [f64; 2] {
        Side::BOTH.map(|side| {
            let own = UnitId::all(self.armies.full.len()).filter(|&unit| self.side(unit) == side);
            let full: f64 = own.clone().map(|unit| f64::from(self.armies.full[unit.index()])).sum();
            (full - own.map(|unit| f64::from(self.company(unit).strength)).sum::<f64>()) / full.max(1.0)
        })
    }

    pub fn owes(self, side: Side) -> Result<(), Refusal> {
        match self.roster {
            Roster { verdict: None, turn: 1.., active, .. } if *active == side => Ok(()),
            _ => refuse!(rule::turn, "It is not for {} to act now", side),
        }
    }

    pub fn may_act(self, unit: UnitId) -> Result<(), Refusal> {
        self.owes(self.side(unit))?;
        match self.company(unit) {
            company if !company.is_present() => refuse!(rule::turn, "{} is not on the table", unit),
            Company { acted: true, .. } => refuse!(rule::turn, "{} has had its turn", unit),
            _ => Ok(()),
        }
    }

    pub fn aim(self) -> Aim<'a> {
        let fire = &self.armies.book.fire;
        Aim::new(fire.range, FireArc::Corners(fire.arc), &self.armies.sight, &[])
    }

    /// The volley that one company could give another, or why it cannot.
    pub fn volley(self, unit: UnitId, target: UnitId) -> Asked<Volley> {
        if self.side(target) == self.side(unit) || !self.company(target).is_present() {
            return refuse!(rule::fire, "{} is no target", target);
        }
        let missed = |miss: Miss| Refusal::new(rule::fire, miss.why(target, self.aim().range));
        let shot = self.ground.shot(unit, target, &self.aim())?.map_err(missed)?;
        Ok(Volley::new(self.side(unit), self.company(unit).strength, &shot))
    }
}

impl Referee<'_, '_> {
    pub fn look(&self) -> Look<'_> {
        Look { armies: self.armies, roster: self.roster, ground: self.ground }
    }

    pub fn begin(&mut self) -> Asked<()> {
        self.roster.first = match self.armies.scenario.first {
            Some(side) => side,
            None => {
                let lot = Draw::d6(1_u16, Read::Band(&[3]), None);
                Side::BOTH[self.play.roll(&lot, rule::turn, || say!("for the first move"))?.value as usize]
            }
        };
        self.hand_to(self.roster.first);
        Ok(())
    }

    fn hand_to(&mut self, side: Side) {
        if side == self.roster.first && self.roster.turn == self.armies.scenario.turns {
            return self.judge("Time is up");
        }
        self.roster.turn += u16::from(side == self.roster.first);
        self.roster.active = side;
        self.roster.companies.iter_mut().for_each(|company| company.acted = false);
        self.ground.begin_moves();
        let text = || say!("Turn {}: {}", self.roster.turn, side);
        self.play.log.tell(rule::turn, || Event::new(EventKind::Turn, text()));
    }

    pub fn obey(&mut self, side: Side, action: &Action) -> Asked<()> {
        self.look().owes(side)?;
        for unit in action.actors() {
            self.look().may_act(unit)?;
            self.roster.companies[unit.index()].acted = true;
        }
        match action {
            Action::Move { moves } if !moves.is_empty() => {
                moves.iter().try_for_each(|one| self.march(one.unit, &one.legs))
            }
            Action::Order { order, units, target: Some(target) } if order == FIRE && units.len() == 1 => {
                self.fire(units[0], *target)
            }
            Action::Done => {
                self.hand_to(side.enemy());
                Ok(())
            }
            _ => refuse!(rule::turn, "A company can only march, or fire at an enemy"),
        }
    }

    fn fire(&mut self, unit: UnitId, target: UnitId) -> Asked<()> {
        let hits = self.look().volley(unit, target)?.roll(&self.armies.book, self.play)?;
        let text = || say!("{} fires at {}: {}", unit, target, hits.to_string());
        self.play.log.tell(rule::fire, || Event::new(EventKind::Fire, text()));
        let strength = &mut self.roster.companies[target.index()].strength;
        *strength = strength.saturating_sub(hits.0);
        if *strength == 0 {
            self.ground.remove(target);
            self.play.log.effect(rule::fire, || say!("{} is no more", target));
        }
        if self.look().losses().contains(&1.0) {
            self.judge("One side has nobody left");
        }
        Ok(())
    }

    pub fn judge(&mut self, reason: &'static str) {
        let losses = self.look().losses();
        let winner = Side::BOTH.into_iter().find(|side| losses[side.index()] < losses[side.enemy().index()]);
        let (turns, rule) = (self.roster.turn, rule::victory.as_str().to_owned());
        self.roster.verdict = Some(Verdict { winner, turns, losses, reason: format!("{reason}."), rule });
        self.play.log.tell(rule::victory, || Event::new(EventKind::Verdict, say!(reason)));
    }
}

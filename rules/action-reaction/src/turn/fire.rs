//! Giving fire, from the order to the dice.

use super::{Look, Referee, allowed};
use crate::book::rule;
use crate::procedures::fire::Fire;
use crate::procedures::losses::Cause;
use crate::procedures::salvo::{Salvo, shelter, sheltered};
use crate::roster::{Choice, Shot, Task};
use crate::troops::{Arm, Round};
use linstock_core::form::{Answers, Field, Form};
use linstock_core::ground::Fall;
use linstock_core::log::EventKind;
use linstock_core::measure::TABLE_LIMIT;
use linstock_core::odds::Procedure;
use linstock_core::text::counted;
use linstock_core::{Asked, Inches, Refusal, Text, UnitId, say};
use smallvec::SmallVec;

/// The orders. A gun's is the name of its round.
pub const FIRE: &str = "fire";
pub const FIRE_ALL: &str = "fire-all";

const ESTIMATE: &str = "estimate";

/// Where each round that missed fell, beyond the target or short of it.
type Misses = SmallVec<[Inches; 2]>;

impl Look<'_> {
    /// The shot that an order comes to.
    pub fn ordered_shot(self, order: &str, units: &[UnitId], target: Option<UnitId>) -> Asked<Shot> {
        let round = Round::named(order);
        let (&[unit], Some(target), true) = (units, target, round.is_some() || order == FIRE) else {
            let why = "An order is `fire`, `canister`, `case`, `shell` or `shot` for one unit and a target, or `fire-all` for units and none";
            return Err(Refusal::malformed(why).into());
        };
        self.may_fire(unit, round)?;
        self.shot(unit, target, round, false)
    }

    pub fn estimate_form(self, shot: Shot) -> Form {
        let title = say!("{} is firing through smoke at {}.", shot.firer, shot.target);
        let field = Field::inches(
            ESTIMATE,
            "The range that you guessed before measuring, or 0 to roll",
            0.0,
            TABLE_LIMIT,
        );
        Form {
            rule: Some(rule::gun_fall.as_str().to_owned()),
            ..Form::new(title.words(Some(&self.armies.scenario)), vec![field])
        }
    }
}

impl Referee<'_, '_> {
    pub(super) fn order_fire(&mut self, order: &str, units: &[UnitId], target: Option<UnitId>) -> Asked<()> {
        let look = self.look();
        if order != FIRE_ALL || units.is_empty() || target.is_some() {
            let shot = look.ordered_shot(order, units, target)?;
            self.meanwhile([]);
            self.present(shot);
            return Ok(());
        }
        for &unit in units {
            let loads = look.loads(unit);
            let ready = loads.iter().copied().find(|&round| look.may_fire(unit, round).is_ok());
            look.may_fire(unit, ready.or(loads.last().copied()).flatten())?;
        }
        self.meanwhile(units.iter().copied().map(Task::FireAtWill));
        Ok(())
    }

    pub(super) fn fire_at_will(&mut self, unit: UnitId) -> Asked<()> {
        self.look().best_shot(unit)?.into_iter().for_each(|shot| self.present(shot));
        Ok(())
    }

    /// Commits a unit to a shot on its own card.
    fn present(&mut self, shot: Shot) {
        let smoke =
            matches!(self.look().fire_of(shot), Ok(Fire::Salvo(salvo)) if salvo.smoke.contains(&true));
        self.close_moves();
        self.roster[shot.firer].now.fired = true;
        let (_, reach) = self.look().troops(shot.firer).reach(self.look().book, shot.round);
        let mass = (shot.round == Some(Round::Canister)).then_some(rule::gun_canister_target);
        for rule in
            [rule::turn_one_action, rule::sight_line].into_iter().chain(shot.round.map(|_| reach)).chain(mass)
        {
            self.play.log.cite(rule);
        }
        let guessed = smoke && !self.ground.measures();
        self.roster.then([if guessed {
            Task::Decide(Choice::Estimate(shot))
        } else {
            Task::Fire(shot, None)
        }]);
    }

    pub(super) fn answer_estimate(&mut self, shot: Shot, values: &Answers) -> Asked<()> {
        let given = self
            .look()
            .estimate_form(shot)
            .fill(values)
            .map_err(|problem| Refusal::malformed(problem.to_string()))?;
        self.roster.then([Task::Fire(shot, Some(given.number(ESTIMATE)).filter(|&guess| guess > 0.0))]);
        Ok(())
    }

    /// Fires back, if it has not yet in this turn and has a line.
    pub(super) fn reply(&mut self, unit: UnitId, at: UnitId) -> Asked<()> {
        let piece = &self.roster[unit];
        if piece.is_present() && !piece.now.replied {
            let round = piece.troops.is_gunners().then_some(Round::Canister);
            if let Ok(shot) = allowed(self.look().shot(unit, at, round, true))? {
                return self.fire(shot, None);
            }
        }
        Ok(())
    }

    pub(super) fn fire(&mut self, shot: Shot, estimate: Option<Inches>) -> Asked<()> {
        let Shot { firer, target, .. } = shot;
        let look = self.look();
        let when = look.occasion(shot.round, shot.reacting);
        let (from, at) = (look.party(firer), look.party(target));
        let mut fire = Fire::new(self.book, &from, &at, shot.lie, when)?;
        self.spend(shot);
        let (hits, misses) = match &mut fire {
            Fire::Salvo(salvo) => {
                salvo.estimate = estimate;
                self.salvo(salvo)?
            }
            fire => (fire.run(self.play)?.hits, Misses::new()),
        };
        match &fire {
            Fire::Aimed(_) => self.pick_off(shot, hits)?,
            _ => {
                let harm = self.roll_harm(target, hits, fire.cause(), firer)?;
                let rule = match shot.round {
                    _ if shot.reacting && shot.round.is_none() => rule::react_faces,
                    Some(_) => rule::gun_ammunition,
                    None => rule::fire_dice,
                };
                self.tell(EventKind::Fire, rule, || told(shot, hits));
                self.suffer(target, &harm)?;
            }
        }
        if let Fire::Salvo(salvo) = &fire {
            self.strays(shot, salvo, &misses)?;
        }
        match at.troops.arm {
            Arm::Skirmisher | Arm::Sharpshooter => {
                self.roster.then([Task::Reply { unit: target, at: firer }])
            }
            Arm::Regiment if hits > 0 && from.troops.is_regiment() => {
                self.roster.then([Task::React { unit: target, firer, counter: shot.reacting }])
            }
            _ => {}
        }
        Ok(())
    }

    fn spend(&mut self, shot: Shot) {
        let (book, turn) = (self.book, self.roster.turn);
        let piece = &mut self.roster[shot.firer];
        piece.now.replied |= shot.reacting;
        let Some(round) = shot.round else { return };
        for gun in piece.troops.guns.iter_mut().filter(|gun| gun.serves(book, round, turn)) {
            gun.rounds[round as usize] -= 1;
            gun.fired = Some(turn);
        }
    }

    fn salvo(&mut self, salvo: &Salvo) -> Asked<(u8, Misses)> {
        let (mut hits, mut misses) = (0, Misses::new());
        for &smoke in &salvo.smoke {
            match salvo.fall(smoke, self.play)? {
                error if salvo.strikes(error) => hits += salvo.score(self.play)?,
                error => misses.push(error),
            }
        }
        Ok((salvo.total(hits, self.play.log), misses))
    }

    /// Rounds that missed strike whoever is where they fall.
    fn strays(&mut self, Shot { firer, target, .. }: Shot, salvo: &Salvo, misses: &[Inches]) -> Asked<()> {
        if misses.is_empty() {
            return Ok(());
        }
        let mut others = self.look().all_those(|troops| !troops.is_one_man() && !troops.abandoned);
        others.retain(|unit| ![firer, target].contains(unit));
        let falls = misses.iter().map(|&error| Fall { firer, target, error, blast: salvo.blast() });
        let struck: SmallVec<[Option<UnitId>; 2]> =
            falls.map(|fall| self.ground.struck(&fall, &others)).collect::<Asked<_>>()?;
        for (nth, unit) in struck.iter().enumerate().filter_map(|(nth, unit)| Some((nth, (*unit)?))) {
            if struck[..nth].contains(&Some(unit)) || !self.roster[unit].is_present() {
                continue;
            }
            let rounds = struck.iter().filter(|&&other| other == Some(unit));
            let hits = rounds.map(|_| salvo.score(self.play)).sum::<Asked<u8>>()?;
            let cover = self.ground.footing(unit, firer)?.cover;
            let hits = sheltered(hits, shelter(self.book, &self.roster[unit].troops, cover), self.play.log);
            let harm = self.roll_harm(unit, hits, Cause::Artillery, firer)?;
            self.tell(EventKind::Fire, rule::gun_fall, || {
                say!("Stray {} from {} falls on {}: {}", salvo.round.id(), firer, unit, counted(hits, "hit"))
            });
            self.suffer(unit, &harm)?;
        }
        Ok(())
    }
}

fn told(Shot { firer, target, round, lie, reacting }: Shot, hits: u8) -> Text {
    let hits = counted(hits, "hit");
    match round {
        Some(round) => say!("{} fires {} at {}, {} off: {}", firer, round.id(), target, lie.range, hits),
        None if reacting => say!("{} fires back at {}, {} off: {}", firer, target, lie.range, hits),
        None => say!("{} fires at {}, {} off: {}", firer, target, lie.range, hits),
    }
}

//! The morale phase, and the tests that fire can cause.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::procedures::engagement::{Engaged, Engagement, Touch};
use crate::procedures::fire::Mode;
use crate::procedures::morale::{Failure, MoraleTest};
use crate::procedures::{Factor, Who};
use crate::roster::{Aimed, Choice, Contact, Task};
use crate::troops::{Arm, Formation};
use linstock_core::ground::Aim;
use linstock_core::log::{Event, EventKind};
use linstock_core::terrain::Terrains;
use linstock_core::{Asked, RuleId, UnitId, Units, say};

impl Look<'_> {
    /// The enemy stands that a gun obliges to test.
    pub fn threats_of(&self, gun: UnitId) -> Asked<Vec<Aimed>> {
        let ready = self.troops(gun).ready(&self.armies.laws, Who::Unit(gun), Mode::Fire).ok();
        let Some(close) = ready.and_then(|weapon| weapon.close).filter(|_| !self.roster.in_contact(gun))
        else {
            return Ok(Vec::new());
        };
        let (blockers, mut enemies) = (self.blockers(gun, Mode::Fire), self.enemies(gun));
        enemies.retain(|enemy| !self.roster[*enemy].routed);
        let shots = self.ground.shots(gun, &enemies, &Aim { range: close, ..self.aim(gun, &blockers) })?;
        Ok(shots
            .into_iter()
            .take(self.book().morale_roll.per_gun.into())
            .map(|shot| Aimed { firer: gun, target: shot.target, mode: Mode::Fire, lie: shot.into() })
            .collect())
    }

    fn threats_to(&self, unit: UnitId) -> impl Iterator<Item = &Aimed> {
        self.roster
            .threats
            .iter()
            .filter(move |threat| threat.target == unit && self.roster[threat.firer].is_present())
    }

    /// The enemies that a stand must test for, and would run from: those in contact, or else the guns.
    fn causes(&self, unit: UnitId) -> Units {
        let foes: Units = self.roster.foes(unit).collect();
        if foes.is_empty() { self.threats_to(unit).map(|threat| threat.firer).collect() } else { foes }
    }

    /// The stands that share a test with this one, itself first.
    pub fn united(&self, unit: UnitId) -> Asked<Units> {
        let mut mates = if self.armies.laws.scale.is_close() && !self.troops(unit).is_skirmishing() {
            self.battalion(unit)
        } else {
            List::new()
        };
        mates.retain(|mate| !self.roster[*mate].now.tested && !self.troops(*mate).is_skirmishing());
        self.ground.linked(unit, &mates)
    }

    /// These stands, each as it lies against the enemies that it faces, and the contacts among them.
    pub fn engagement(&self, units: &[UnitId]) -> Asked<Engagement> {
        let mut engagement = Engagement::default();
        let place = |unit: UnitId| units.iter().position(|&other| other == unit);
        for &unit in units {
            let defending = self.armies.side(unit) != self.roster.attacker;
            let mut stand = Engaged::new(Who::Unit(unit), self.troops(unit), defending);
            stand.inspired = self.inspiration(unit)?;
            stand.odd_dice = self.roster[unit].now.odd_dice.and_then(place);
            if defending {
                self.dig_in(unit, units, &mut stand)?;
            }
            engagement.stands.push(stand);
        }
        for &Contact { charger, target, flank, unseen } in &self.roster.contacts {
            if let (Some(from), Some(at)) = (place(charger), place(target)) {
                let cover = self.ground.footing(target, charger)?.cover;
                engagement.touches.push(Touch { charger: from, target: at, flank, unseen, cover });
            }
        }
        Ok(engagement)
    }

    /// What the ground does for a defender. It must serve against every enemy to count.
    fn dig_in(&self, unit: UnitId, with: &[UnitId], stand: &mut Engaged) -> Asked<()> {
        let faced = |&unit: &UnitId| {
            let mut causes = self.causes(unit);
            causes.extend(self.roster[unit].now.shot_by.filter(|_| causes.is_empty()));
            Some(causes).filter(|causes| !causes.is_empty())
        };
        // A stand that only shares its battalion's test faces the same enemy.
        let friends = with.iter().filter(|&&other| self.armies.side(other) == stand.troops.side);
        let causes = [&unit].into_iter().chain(friends).find_map(faced).unwrap_or_default();
        let mut cover: Option<Terrains> = None;
        stand.higher = !causes.is_empty();
        for cause in causes {
            let footing = self.ground.footing(unit, cause)?;
            cover = Some(cover.map_or(footing.cover, |cover| cover.and(footing.cover)));
            stand.higher &= footing.higher;
        }
        stand.cover = cover.unwrap_or_default();
        stand.raked = self.threats_to(unit).any(|threat| threat.lie.flank || stand.troops.is_marching());
        let on_foot = matches!(stand.troops.arm, Arm::Infantry | Arm::Skirmishers);
        if on_foot && self.roster.foes(unit).any(|foe| self.troops(foe).is_mounted()) {
            stand.flanks_secure = self.flanks_secure(unit)?;
        }
        Ok(())
    }

    pub fn flanks_secure(&self, unit: UnitId) -> Asked<bool> {
        let firm = |&friend: &UnitId| {
            self.troops(friend).is_formed() || (self.troops(friend).is_gun() && !self.roster[friend].routed)
        };
        let friends: List = self.stands(self.armies.side(unit)).filter(firm).collect();
        let book = self.book();
        self.ground.flanks_rest(
            unit,
            book.morale_secure.reach,
            &friends,
            book.terrain_cavalry.chart.difficult,
        )
    }

    /// The one test of these stands. `shaken` adds to a stand's modifiers.
    fn test_of(&self, stands: &[UnitId], rule: RuleId, shaken: bool) -> Asked<Option<MoraleTest>> {
        let mut units = Units::from_slice(stands);
        for foe in stands.iter().flat_map(|&stand| self.roster.foes(stand)) {
            units.extend((!units.contains(&foe)).then_some(foe));
        }
        let engagement = self.engagement(&units)?;
        let nerves = stands.iter().enumerate().map(|(nth, &unit)| {
            let (troops, now, mut nerve) =
                (self.troops(unit), self.roster[unit].now, engagement.nerve(self.book(), nth));
            nerve.factors.extend(Factor::under_fire(
                self.book(),
                &troops,
                if shaken { now.shot } else { 0 },
                now.shot_in_flank,
            ));
            (troops, nerve)
        });
        Ok(MoraleTest::united(self.book(), nerves, rule))
    }
}

impl Referee<'_, '_> {
    pub(super) fn morale_phase(&mut self) -> Asked<()> {
        self.roster.threats = self.look().all_threats()?;
        self.roster.then([Task::NextTest]);
        Ok(())
    }

    pub(super) fn next_test(&mut self) -> Asked<()> {
        let look = self.look();
        let owes = |&unit: &UnitId| {
            !look.roster[unit].now.tested && !look.roster[unit].routed && !look.causes(unit).is_empty()
        };
        let next = look.all_stands().find(owes);
        self.roster.then(next.into_iter().flat_map(|unit| [Task::Test(unit), Task::NextTest]));
        Ok(())
    }

    pub(super) fn test(&mut self, unit: UnitId) -> Asked<()> {
        let look = self.look();
        let causes = look.causes(unit);
        let Some(&cause) = causes.first().filter(|_| !look.roster[unit].now.tested) else { return Ok(()) };
        let (rule, why, when) =
            match look.roster.contacts.iter().find(|contact| contact.foe_of(unit).is_some()) {
                Some(contact) if contact.charger == unit => {
                    (rule::charge_test, "Charging {}", "as it charges")
                }
                Some(_) => (rule::morale_roll, "Charged by {}", "against the charge"),
                None => (rule::morale_roll, "Within close range of {}", "under the guns"),
            };
        self.play.log.note(rule::morale_when, || say!(why, cause));
        self.take_test(unit, &causes, rule, when)
    }

    pub(super) fn fire_test(&mut self, unit: UnitId) -> Asked<()> {
        let stand = self.roster[unit];
        if !stand.is_present() || stand.routed || stand.now.tested || stand.now.shot == 0 {
            return Ok(());
        }
        self.take_test(unit, stand.now.shot_by.as_slice(), rule::opt_fire_morale, "for its losses")
    }

    fn take_test(&mut self, unit: UnitId, causes: &[UnitId], rule: RuleId, when: &'static str) -> Asked<()> {
        let (stands, shaken) = (self.look().united(unit)?, rule == rule::opt_fire_morale);
        let test = self.look().test_of(&stands, rule, shaken)?;
        for &mate in &stands[1..] {
            self.play.log.note(rule::morale_united, || say!("{} shares the test", mate));
        }
        stands.iter().for_each(|&stand| self.roster[stand].now.tested = true);
        if self.armies.profile(unit).militia {
            self.play.log.cite(rule::inf_militia);
        }
        let passed = test.map_or(Ok(true), |test| test.take(self.play))?;
        self.play.log.tell(None, || {
            let text = say!("{} {} its morale test {}", unit, if passed { "passes" } else { "fails" }, when);
            Event { rule: Some(rule.into()), ..Event::new(EventKind::Test, text) }
        });
        if !passed {
            stands.into_iter().try_for_each(|stand| self.fail(stand, causes))?;
        }
        Ok(())
    }

    /// `shared` is what to run from for a stand that has no cause of its own.
    fn fail(&mut self, unit: UnitId, shared: &[UnitId]) -> Asked<()> {
        let (look, contacts) = (self.look(), self.roster.contacts.clone());
        let own = look.causes(unit);
        let causes = if own.is_empty() { shared } else { &own };
        let charging = contacts.iter().any(|contact| contact.charger == unit);
        match Failure::of(self.book(), &look.troops(unit), charging) {
            Failure::Disordered => self.disorder(unit, rule::morale_failure),
            Failure::Halts => {
                let path = self.withdraw(unit, causes, self.roster[unit].now.inches / 2.0, false)?.path;
                self.roster[unit].formation = Formation::Sabot;
                self.tell_move(rule::opt_native, unit, path, || say!("{} halts halfway, and scatters", unit));
                self.scatter(unit);
                self.part_company()?;
            }
            Failure::Routs | Failure::Eliminated => {
                self.rout(unit, causes, rule::morale_failure)?;
                for contact in contacts.iter().filter(|contact| contact.target == unit) {
                    self.offer_pursuit(contact, true, false);
                }
            }
        }
        Ok(())
    }

    /// Asks a charger whose enemies have all gone what it will do.
    pub(super) fn offer_pursuit(&mut self, contact: &Contact, broken: bool, turn: bool) {
        let (look, unit) = (self.look(), contact.charger);
        let asked =
            |task: &Task| matches!(task, Task::Decide(Choice::Pursue { unit: other, .. }) if *other == unit);
        if !look.roster[unit].is_present()
            || look.roster[unit].routed
            || look.roster.in_contact(unit)
            || look.roster.tasks.iter().any(asked)
        {
            return;
        }
        let (troops, depth) = (look.troops(unit), |unit| look.troops(unit).shape(look.book()).stand.depth);
        let inches = look.ground.room_ahead(
            unit,
            (depth(unit) + depth(contact.target)) / 2.0,
            troops.barred(&self.armies.laws),
        );
        let ride = broken
            && troops.is_mounted()
            && !look.roster[unit].now.rode_on
            && look.inches_left(unit) > inches;
        if inches > 0.0 || ride || turn {
            self.roster.then([Task::Decide(Choice::Pursue { unit, inches, ride, turn })]);
        }
    }
}

impl Look<'_> {
    pub fn all_threats(&self) -> Asked<Vec<Aimed>> {
        let guns: List = self.all_stands().filter(|&unit| self.troops(unit).is_unlimbered()).collect();
        let guns =
            self.ground.sift(say!("Which of these guns have an enemy before them at close range?"), &guns)?;
        Ok(guns.into_iter().map(|gun| self.threats_of(gun)).collect::<Asked<Vec<_>>>()?.concat())
    }
}

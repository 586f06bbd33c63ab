//! What befalls a stand in any phase: losses, disorder, retreat and rout.

use super::{List, Referee};
use crate::book::rule;
use crate::procedures::{Who, rolls};
use crate::roster::Whereabouts;
use linstock_core::action::Leg;
use linstock_core::ground::{Crowded, Retired, Retirement};
use linstock_core::log::{Event, EventKind};
use linstock_core::measure::signed;
use linstock_core::route::Step;
use linstock_core::{Asked, Inches, Pose, RuleId, Text, UnitId, say};

impl Referee<'_, '_> {
    pub fn tell_move(&mut self, rule: RuleId, unit: UnitId, path: Vec<Pose>, text: impl FnOnce() -> Text) {
        self.play.log.tell(rule, || Event::new(EventKind::Move, text()).along(unit, path));
    }

    pub fn set_beside(&mut self, unit: UnitId, host: UnitId) -> Option<Vec<Pose>> {
        let troops = self.look().troops(unit);
        self.ground.set_beside(unit, troops.shape(self.book()), host, troops.barred(&self.armies.laws))
    }

    pub fn disorder(&mut self, unit: UnitId, rule: RuleId) {
        if self.roster[unit].shake() {
            self.play.log.effect(rule, || say!("{} is disordered", unit));
        }
    }

    fn attached_to(&self, unit: UnitId) -> List {
        self.look()
            .commanders(self.armies.side(unit))
            .filter(|&commander| self.roster[commander].attached == Some(unit))
            .collect()
    }

    /// Parts a stand from its enemies, and from commanders who do not go with it.
    pub fn disengage(&mut self, unit: UnitId) {
        self.roster.contacts.retain(|contact| contact.foe_of(unit).is_none());
        self.attached_to(unit).into_iter().for_each(|commander| self.roster[commander].attached = None);
    }

    /// After anything has moved: a commander who no longer touches his stand is no longer with it.
    pub fn part_company(&mut self) -> Asked<()> {
        if !self.ground.measures() {
            return Ok(());
        }
        for commander in UnitId::all(self.roster.stands.len()) {
            if let Some(host) = self.roster[commander].attached
                && self.ground.touching(commander, &[host])?.is_empty()
            {
                self.roster[commander].attached = None;
            }
        }
        Ok(())
    }

    fn mark_off(&mut self, unit: UnitId, lost: u8) {
        self.roster[unit].strength -= lost;
        if let Some(brigade) = self.armies.profile(unit).brigade {
            let wear = &mut self.roster.brigades[brigade];
            wear.lost = wear.lost.saturating_add(lost.into());
        }
    }

    pub fn lose(&mut self, unit: UnitId, lost: u8, rule: RuleId) -> Asked<()> {
        let strength = self.roster[unit].strength;
        if lost == 0 || !self.roster[unit].is_present() {
            return Ok(());
        }
        if lost >= strength {
            self.eliminate(unit, rule, || say!("{} loses its last {} SP, and is eliminated", unit, strength));
            return Ok(());
        }
        self.mark_off(unit, lost);
        let left = strength - lost;
        self.play.log.tally(
            rule,
            self.armies.side(unit),
            || say!("{} loses {} SP, and has {} left", unit, lost, left),
            || [say!("{} loses {} SP", unit, lost), say!("{} has {} SP left", unit, left)],
        );
        for commander in self.attached_to(unit) {
            if rolls::falls(self.book(), Who::Unit(commander), self.armies.side(unit), lost, self.play)? {
                self.fall(commander);
            } else {
                self.play.log.tell(None, || Event::new(EventKind::Test, say!("{} is unhurt", commander)));
            }
        }
        Ok(())
    }

    pub fn eliminate(&mut self, unit: UnitId, rule: RuleId, text: impl FnOnce() -> Text) {
        self.play.log.effect(rule, text);
        self.attached_to(unit).into_iter().for_each(|commander| self.fall(commander));
        self.mark_off(unit, self.roster[unit].strength);
        self.lift(unit, Whereabouts::Lost);
        if self.armies.profile(unit).leader.is_some() && !self.look().led_by(unit).is_empty() {
            self.play.log.effect(rule::cmd_unit_loss, || say!("The unit commander is lost with {}", unit));
        }
    }

    /// Takes a piece off the table.
    pub fn lift(&mut self, unit: UnitId, whereabouts: Whereabouts) {
        self.disengage(unit);
        let stand = &mut self.roster[unit];
        (stand.whereabouts, stand.strength, stand.attached) = (whereabouts, 0, None);
        self.ground.remove(unit);
    }

    fn fall(&mut self, commander: UnitId) {
        self.lift(commander, Whereabouts::Lost);
        self.roster[commander].returns = Some(self.book().cmd_risk.replaced_after);
        self.play.log.effect(rule::cmd_risk, || say!("{} falls", commander));
    }

    /// Moves a stand away from others as far as it can go.
    pub fn withdraw(
        &mut self,
        unit: UnitId,
        from: &[UnitId],
        inches: Inches,
        fleeing: bool,
    ) -> Asked<Retired> {
        let barred = self.look().troops(unit).barred(&self.armies.laws);
        self.disengage(unit);
        self.roster[unit].stationary = false;
        let bogs = self.roster.marshes.iter().filter(|marsh| barred.has(marsh.1));
        let impassable: Vec<_> = bogs.map(|marsh| marsh.0).collect();
        let retired = self
            .ground
            .retire(unit, &Retirement { from, inches, barred, impassable: &impassable, fleeing })?;
        self.part_company().map(|()| retired)
    }

    /// A forced move, which destroys a stand that cannot make it.
    pub fn retreat(&mut self, unit: UnitId, from: &[UnitId], inches: Inches, rule: RuleId) -> Asked<()> {
        if self.look().troops(unit).is_unlimbered() {
            self.eliminate(unit, rule::morale_retreat, || {
                say!("{} cannot get its guns away, and is eliminated", unit)
            });
            return Ok(());
        }
        let (fleeing, start) = (self.roster[unit].routed, self.ground.pose(unit));
        let Retired { path, stopped } = self.withdraw(unit, from, inches, fleeing)?;
        self.tell_move(rule, unit, path, || {
            say!(if fleeing { "{} runs {}" } else { "{} falls back {}" }, unit, inches)
        });
        let Some(stopped) = stopped else { return self.jostle(unit, start) };
        self.eliminate(unit, rule::morale_retreat, || match stopped {
            Crowded::By(enemy) => say!("{} runs into {}, and is eliminated", unit, enemy),
            Crowded::On(kind) => say!("{} is trapped against the {}, and is eliminated", unit, kind.words()),
            Crowded::OffTable => say!("{} leaves the field, and is eliminated", unit),
        });
        Ok(())
    }

    /// Disorders a stand that has fallen back from `start`, and the formed friends that it went through.
    fn jostle(&mut self, unit: UnitId, start: Pose) -> Asked<()> {
        let (look, laws) = (self.look(), &self.armies.laws);
        let troops = look.troops(unit);
        let mut formed: List = look.stands(troops.side).collect();
        formed.retain(|&mut friend| friend != unit && look.troops(friend).jostles(laws));
        if !troops.jostles(laws) || formed.is_empty() {
            return Ok(());
        }
        // The way back to where it was goes through the same friends.
        let retraced = || {
            let end = look.ground.pose(unit);
            let way = start.at() - end.at();
            let leg = Leg::Go { inches: way.length(), bearing: signed(way.bearing() - end.facing()) };
            let route = look.ground.survey(unit, &[leg], &mut |_| troops.shape(&laws.book))?;
            let passed = |&friend: &UnitId| route.waypoints.iter().any(|it| it.step == Step::Pass { friend });
            Ok(formed.iter().copied().filter(passed).collect())
        };
        let question = say!("Which of these did {} go right through?", unit);
        for friend in look.ground.picks(question, &formed, &retraced)? {
            self.play
                .log
                .effect(rule::move_interpenetration, || say!("{} falls back through {}", unit, friend));
            self.disorder(friend, rule::move_interpenetration);
            self.disorder(unit, rule::move_interpenetration);
        }
        Ok(())
    }

    pub fn rout(&mut self, unit: UnitId, from: &[UnitId], rule: RuleId) -> Asked<()> {
        let troops = self.look().troops(unit);
        self.play.log.effect(rule, || say!("{} routs", unit));
        self.roster[unit].routed = true;
        if !troops.is_unlimbered() {
            self.lose(unit, self.book().morale_failure.rout_loss, rule::morale_failure)?;
        }
        if !self.roster[unit].is_present() {
            return Ok(());
        }
        self.retreat(unit, from, troops.allowance(self.book()).0, rule::morale_retreat)
    }
}

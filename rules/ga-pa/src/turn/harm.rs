//! What befalls troops: disorder, lost steps, falling back, flight, and the rally that may end it.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::kinds::Arm;
use crate::procedures::check::Degree;
use crate::procedures::fire::{Shock, Toll};
use crate::procedures::nerve;
use crate::roster::{Mark, Task, Whereabouts};
use crate::troops::{Formation, IMPASSABLE, State, Status};
use linstock_core::ground::{Crowded, Facing, Flight, Retired, Retirement};
use linstock_core::log::EventKind;
use linstock_core::{Asked, Inches, RuleId, Side, Text, UnitId, say};

impl Look<'_> {
    /// Whether a steady friend is near a fugitive, and nearer than it is to this enemy.
    fn is_sheltered(&self, unit: UnitId, enemy: UnitId) -> Asked<bool> {
        let steady: List =
            self.units(self.armies.side(unit)).filter(|&it| self.roster[it].state.is_ordered()).collect();
        let mut rivals =
            self.ground.near(unit, self.book().inches(self.book().rally_check.reach), &steady)?;
        rivals.insert(0, unit);
        Ok(self.ground.nearest(enemy, &rivals)? != Some(unit))
    }
}

impl Referee<'_, '_> {
    pub(super) fn disorder(&mut self, unit: UnitId, rule: RuleId, text: impl FnOnce() -> Text) {
        let piece = &mut self.roster[unit];
        if piece.is_present() && piece.state.is_ordered() {
            piece.state = piece.state.disordered();
            self.play.log.effect(rule, text);
        }
    }

    fn shake_command(&mut self, unit: UnitId) {
        self.roster.commands[self.armies.command(unit).index()].bled |= !self.armies.is_commander(unit);
        self.roster.contacts.retain(|contact| contact.by != unit && contact.on != unit);
    }

    /// Takes a piece off the table.
    pub fn lift(&mut self, unit: UnitId) {
        for leader in self.look().escorts(unit).collect::<List>() {
            self.roster[leader].with = None;
        }
        let piece = &mut self.roster[unit];
        (piece.whereabouts, piece.state.steps, piece.with) = (Whereabouts::Lost, 0, None);
        self.ground.remove(unit);
        self.shake_command(unit);
    }

    pub(super) fn lose(&mut self, unit: UnitId, rule: RuleId, words: &'static str) -> Asked<()> {
        self.play.log.effect(rule, || say!(words, unit));
        self.risk_escorts(unit)?;
        self.lift(unit);
        Ok(())
    }

    pub(super) fn lose_step(&mut self, unit: UnitId, rule: RuleId) -> Asked<()> {
        self.play.log.cite(rule::unit_steps);
        if self.roster[unit].state.steps == 1 {
            return self.lose(unit, rule, "{} has lost its last step");
        }
        self.roster[unit].state.steps -= 1;
        self.play.log.effect(rule, || say!("{} loses a step", unit));
        self.risk_escorts(unit)
    }

    pub(super) fn suffer(&mut self, unit: UnitId, toll: Toll, cause: Option<UnitId>) -> Asked<()> {
        if toll.step {
            self.lose_step(unit, rule::fire_check)?;
        }
        if matches!(toll.shock, Shock::Disordered | Shock::Reels) {
            self.roster[unit].state = self.roster[unit].state.disordered();
        }
        match toll.shock {
            Shock::FallsBack | Shock::Reels if self.roster[unit].stands() => self.fall_back(unit, &[]),
            // A mob has no rear, so it goes away from the fire.
            Shock::FallsBack => self.fall_back(unit, cause.as_slice()),
            Shock::Flees => self.flee(unit, cause),
            _ => Ok(()),
        }
    }

    /// Logs a forced move, and sees to those who were in its way.
    fn make_way(&mut self, unit: UnitId, retired: &Retired, rule: RuleId, words: &'static str) -> Asked<()> {
        let (look, side) = (self.look(), self.armies.side(unit));
        let others: List =
            look.standing(side).chain(look.commanders(side.enemy())).filter(|&it| it != unit).collect();
        let passed = self.ground.passed(unit, &retired.path, &others)?;
        if retired.path.first() != retired.path.last() || !self.ground.measures() {
            self.moved(rule, unit, retired.path.clone(), || say!(words, unit));
        }
        for other in passed {
            if self.armies.is_commander(other) { self.escape(other)? } else { self.pass_through(unit, other) }
        }
        Ok(())
    }

    fn go_back(&mut self, unit: UnitId, from: &[UnitId], inches: Inches) -> Asked<Retired> {
        let fleeing = self.roster[unit].state.is_fleeing();
        let retired = self
            .ground
            .retire(unit, &Retirement { from, inches, barred: IMPASSABLE, impassable: &[], fleeing });
        self.roster[unit].now.clear(Mark::Forward);
        retired
    }

    /// A move to the rear that stops at whatever is in the way.
    pub(super) fn give_ground(
        &mut self,
        unit: UnitId,
        from: &[UnitId],
        inches: Inches,
        rule: RuleId,
        words: &'static str,
    ) -> Asked<()> {
        let retired = self.go_back(unit, from, inches)?;
        self.make_way(unit, &retired, rule, words)
    }

    /// Ends a move that whatever is in the way is fatal to.
    fn be_driven(&mut self, unit: UnitId, retired: Retired, words: &'static str) -> Asked<()> {
        self.make_way(unit, &retired, rule::flee_move, words)?;
        let words = match retired.stopped {
            None => return Ok(()),
            Some(Crowded::OffTable) => "{} leaves the field",
            Some(Crowded::By(_)) => "{} is cut off, and is lost",
            Some(Crowded::On(_)) => "{} is driven into the river",
        };
        self.play.log.effect(rule::flee_move, || say!(words, unit));
        self.lift(unit);
        Ok(())
    }

    /// Straight back, unless it has enemies to get away `from`.
    pub(super) fn fall_back(&mut self, unit: UnitId, from: &[UnitId]) -> Asked<()> {
        let (terms, horse) = (&self.book().flee_move, self.look().troops(unit).arm() == Arm::Horse);
        self.mark(unit, Mark::Checked);
        let retired =
            self.go_back(unit, from, self.book().inches(if horse { terms.horse } else { terms.foot }))?;
        self.be_driven(unit, retired, "{} falls back")
    }

    fn flight(&self, unit: UnitId) -> Inches {
        self.full_move(unit) + self.book().inches(self.book().flee_move.extra)
    }

    pub(super) fn flee(&mut self, unit: UnitId, cause: Option<UnitId>) -> Asked<()> {
        if !self.roster[unit].is_present() {
            return Ok(());
        } else if self.look().troops(unit).is_unlimbered() {
            return self.lose(unit, rule::flee_move, "The gunners of {} run, and leave their guns");
        }
        if self.roster[unit].stands() {
            self.mark(unit, Mark::Ran);
            self.shake_command(unit);
            self.risk_escorts(unit)?;
        }
        let piece = &mut self.roster[unit];
        if piece.state.afoot && !std::mem::replace(&mut piece.horseless, true) {
            self.play.log.cite(rule::code_dragoons_flee);
        }
        piece.state.status = Status::Fleeing;
        let retired = self.go_back(unit, cause.as_slice(), self.flight(unit))?;
        self.be_driven(unit, retired, "{} flees")
    }

    pub(super) fn rallies(&mut self, side: Side) {
        let running =
            |&unit: &UnitId| self.roster[unit].state.is_fleeing() && !self.look().has(unit, Mark::Ran);
        let tasks: Vec<Task> = self.look().units(side).filter(running).map(Task::Rally).collect();
        self.roster.then(tasks);
    }

    pub(super) fn rally(&mut self, unit: UnitId) -> Asked<()> {
        let (look, troops) = (self.look(), self.look().troops(unit));
        if !self.roster[unit].is_present() || !troops.state.is_fleeing() {
            return Ok(());
        } else if !look.is_broken(unit) {
            let enemy = self.ground.nearest(unit, &look.enemies(unit))?;
            let sheltered = enemy.map_or(Ok(false), |enemy| look.is_sheltered(unit, enemy))?;
            let degree = nerve::rally(self.book(), &troops, sheltered, self.play)?;
            let words = if degree.passes() { "{} rallies" } else { "{} does not rally" };
            self.tell(EventKind::Test, rule::rally_check, || say!(words, unit));
            match degree {
                Degree::Triumph | Degree::Success => {
                    self.re_form(unit, enemy);
                    return Ok(());
                }
                Degree::Failure => {}
                Degree::Disaster => self.lose_step(unit, rule::rally_check)?,
            }
        }
        if !self.roster[unit].is_present() {
            return Ok(());
        }
        let flight =
            Flight { toward: self.armies.home(troops.side), inches: self.flight(unit), barred: IMPASSABLE };
        let retired = self.ground.flee(unit, &flight)?;
        self.be_driven(unit, retired, "{} flees on")
    }

    fn re_form(&mut self, unit: UnitId, enemy: Option<UnitId>) {
        let (troops, from) = (self.look().troops(unit), self.ground.pose(unit));
        let formation =
            if troops.arm() == Arm::Guns { Formation::Limbered } else { Formation::usual(troops.kind) };
        let mut state = State { status: Status::Sound, formation, ..troops.state };
        match self.ground.room_near(unit, from, self.armies.shape(unit, state), IMPASSABLE) {
            Some(pose) => self.ground.place(unit, pose, self.armies.shape(unit, state)),
            None => state.formation = troops.state.formation,
        }
        self.roster[unit].state = state.disordered();
        self.mark(unit, Mark::Acted);
        let about = Facing::TurnBy(self.armies.home(troops.side) + 180.0 - from.facing());
        self.ground.face(unit, enemy.map_or(about, Facing::Toward), IMPASSABLE);
        self.moved(rule::rally_check, unit, vec![from, self.ground.pose(unit)], || {
            say!("{} turns to face the enemy", unit)
        });
    }
}

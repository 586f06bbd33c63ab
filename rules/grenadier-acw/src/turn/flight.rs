//! Retreats, routs and pursuits.

use super::march::{Gait, Limit};
use super::{List, Referee};
use crate::book::rule;
use crate::cover::IMPASSABLE;
use crate::guns::Class;
use crate::procedures::melee::Impetus;
use crate::roster::Contact;
use crate::tasks::{Choice, Task};
use crate::troops::{Arm, Flight, Formation, Grade, Troops};
use linstock_core::ground::{self, Crowded, Facing, Retired, Retirement};
use linstock_core::terrain::Terrain;
use linstock_core::{Asked, Inches, UnitId, say};

impl Referee<'_, '_> {
    /// Every fugitive runs before any pursuer follows, and the first wave of pursuers before the next.
    pub(super) fn compulsory_moves(&mut self) -> Asked<()> {
        let look = self.look();
        let pieces = look.roster.in_turn().into_iter().flat_map(|side| look.pieces(side));
        let runs = pieces.clone().filter(|&unit| look.roster[unit].flight.is_some()).map(Task::Run);
        let mut pursuers: List = pieces.clone().filter(|&unit| look.roster[unit].pursues.is_some()).collect();
        let lag = |unit: UnitId| {
            look.roster[unit]
                .pursues
                .map_or(0.0, |quarry| look.ground.pose(unit).at().distance(look.ground.pose(quarry).at()))
        };
        pursuers.sort_by(|&a, &b| lag(a).total_cmp(&lag(b)));
        let pursuers = look
            .ground
            .ranked(say!("These will pursue. Which are nearest their quarry, in order?"), &pursuers)?;
        let sprung = |&unit: &UnitId| {
            look.roster.turn > 1
                && look.roster[unit].memory.sprung + 1 == look.roster.turn
                && look.able(unit).is_ok()
        };
        let slips = pieces.filter(sprung).map(|unit| Task::Decide(Choice::Slip(unit)));
        let tasks: Vec<Task> = runs.chain(slips).chain(pursuers.into_iter().map(Task::Pursue)).collect();
        self.roster.then(tasks);
        Ok(())
    }

    /// Straight away from an enemy, and then round whatever bars that way.
    pub(super) fn get_away(
        &mut self,
        unit: UnitId,
        from: UnitId,
        inches: Inches,
        fleeing: bool,
    ) -> Asked<Retired> {
        let order = Retirement { from: &[from], inches, barred: IMPASSABLE, impassable: &[], fleeing };
        let (start, mut went) = (self.ground.pose(unit), self.ground.retire(unit, &order)?);
        if matches!(went.stopped, Some(Crowded::By(_) | Crowded::On(_))) {
            let (here, enemy) = (self.ground.pose(unit).at(), self.ground.pose(from).at());
            let rest = ground::Flight {
                toward: (here - enemy).bearing(),
                inches: inches - here.distance(start.at()),
                barred: IMPASSABLE,
            };
            let round = self.ground.flee(unit, &rest)?;
            went = Retired { path: [went.path, round.path].concat(), stopped: round.stopped };
            if !fleeing {
                went.path.extend(self.ground.face(
                    unit,
                    Facing::TurnBy(start.facing() - self.ground.pose(unit).facing()),
                    IMPASSABLE,
                ));
            }
        }
        Ok(went)
    }

    /// Whether foot in a trench have enemy foot near enough to charge.
    fn is_trapped(&self, unit: UnitId) -> Asked<bool> {
        let (look, troops) = (self.look(), self.look().bare(unit));
        let trenches = self.armies.scenario.terrain.iter().any(|feature| feature.kind == Terrain::Trench);
        let foot: List = look
            .enemies(unit)
            .into_iter()
            .filter(|&enemy| look.armies.arm(enemy) == Arm::Infantry && look.roster[enemy].flight.is_none())
            .collect();
        let Some(&enemy) = foot.first().filter(|_| trenches && troops.is_foot() && troops.arm.is_unit())
        else {
            return Ok(false);
        };
        if !self.ground.footing(unit, enemy)?.cover.has(Terrain::Trench) {
            return Ok(false);
        }
        // Raw troops roll a longer die.
        let (raw, drilled): (List, List) =
            foot.into_iter().partition(|&enemy| look.bare(enemy).grade == Grade::Raw);
        for among in [drilled, raw].iter().filter(|among| !among.is_empty()) {
            let reach =
                Troops { formation: Formation::Line, ..look.bare(among[0]) }.charge_reach(self.book());
            if !self.ground.near(unit, reach, among)?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Has the friends who see a unit break test in the Morale phase.
    fn spread_alarm(&mut self, unit: UnitId, flight: Flight) -> Asked<()> {
        let (look, troops) = (self.look(), self.look().bare(unit));
        let tests = |&friend: &UnitId| {
            friend != unit
                && look.roster[friend].flight.is_none()
                && (look.armies.arm(friend).is_unit() || look.armies.arm(friend) == Arm::Sniper)
        };
        let friends: List =
            look.pieces(troops.side).filter(|friend| troops.arm.is_unit() && tests(friend)).collect();
        for friend in self.ground.near(unit, self.book().morale_test.reach, &friends)? {
            let other = self.look().bare(friend);
            if troops.is_skirmishing()
                && flight == Flight::Retreat
                && (other.is_order_foot() || other.arm == Arm::Cavalry)
            {
                self.play.log.cite(rule::morale_skirmishers);
            } else {
                self.roster[friend].now.shaken = true;
            }
        }
        Ok(())
    }

    pub(super) fn put_to_flight(&mut self, unit: UnitId, flight: Flight) -> Asked<()> {
        let (troops, book) = (self.look().bare(unit), self.book());
        if self.is_trapped(unit)? {
            self.destroy(unit, rule::works_surrender, "{} surrenders in the trench");
            return Ok(());
        }
        self.spread_alarm(unit, flight)?;
        if troops.is_unlimbered() && (flight == Flight::Rout || troops.battery.class(book) == Class::Siege) {
            self.destroy(unit, rule::morale_flight, "{} abandons its guns");
            return Ok(());
        }
        let foe = self
            .roster
            .contacts
            .iter()
            .find(|it| it.units.contains(&unit))
            .map(|it| it.units[usize::from(it.units[0] == unit)]);
        self.disengage(unit);
        self.roster[self.armies.brigade(unit)].shaken |= troops.arm.is_unit();
        (self.roster[unit].flight, self.roster[unit].prone, self.roster[unit].memory.fled) =
            (Some(flight), false, self.roster.turn);
        if troops.is_unlimbered() {
            self.force_form(unit, Formation::Column);
        }
        self.disrupt(unit, if flight == Flight::Rout { book.dp_hits.most } else { book.morale_flight.dps });
        self.lose(unit, u8::from(flight == Flight::Rout) * book.morale_flight.figures);
        match foe {
            _ if !self.roster[unit].is_present() => Ok(()),
            Some(foe) => self.run(unit, Some(foe)),
            None => self.run(unit, self.ground.nearest(unit, &self.look().enemies(unit))?),
        }
    }

    pub(super) fn run_on(&mut self, unit: UnitId) -> Asked<()> {
        self.run(unit, None)
    }

    /// Away from an enemy, or else toward its own edge.
    fn run(&mut self, unit: UnitId, from: Option<UnitId>) -> Asked<()> {
        let (troops, terms) = (self.look().bare(unit), &self.book().morale_flight);
        let Some(flight) = troops.flight else { return Ok(()) };
        let inches = troops
            .stride(self.book(), if flight == Flight::Rout { terms.rout } else { terms.retreat }, self.play)?
            .inches;
        let Retired { path, stopped } = match from {
            Some(enemy) => self.get_away(unit, enemy, inches, true)?,
            None => self.ground.flee(
                unit,
                &ground::Flight { toward: self.armies.home(troops.side), inches, barred: IMPASSABLE },
            )?,
        };
        self.roster[unit].now.moved = true;
        self.tell_move(rule::morale_flight, unit, path, || {
            say!(if flight == Flight::Rout { "{} routs {}" } else { "{} retreats {}" }, unit, inches)
        });
        match stopped {
            Some(Crowded::OffTable) => self.destroy(unit, rule::morale_flight, "{} leaves the field"),
            Some(_) => self.destroy(unit, rule::morale_flight, "{} finds no way out, and is lost"),
            None => self.bring_along(unit),
        }
        Ok(())
    }

    /// A unit that is caught running does not fight.
    pub(super) fn catch(&mut self, catcher: UnitId, unit: UnitId) -> Asked<()> {
        if self.roster[unit].flight == Some(Flight::Rout) {
            self.destroy(unit, rule::melee_pursuit, "{} is caught routing, and is lost");
            return Ok(());
        }
        self.play.log.effect(rule::melee_pursuit, || say!("{} catches {}", catcher, unit));
        self.put_to_flight(unit, Flight::Rout)
    }

    pub(super) fn pursue(&mut self, unit: UnitId) -> Asked<()> {
        let fugitive = self.roster[unit]
            .pursues
            .take()
            .filter(|&it| self.roster[it].is_present() && self.look().able(unit).is_ok());
        let Some(mut target) = fugitive else { return Ok(()) };
        let troops = self.look().bare(unit);
        let mut stride = troops.stride(self.book(), 2, self.play)?;
        let mut route = self.look().line_at(unit, target, None)?;
        let tried = self.look().price(unit, &route, Gait::Charge, Limit::of(stride.inches))?;
        if let Some(inches) = tried.clear {
            // It does not trample the wave ahead.
            stride.inches = stride.inches.min(inches);
        } else if let Some(enemy) = tried.blocked {
            (target, route) = (enemy, self.look().line_at(unit, enemy, None)?);
        }
        let flank = self.roster[target].flight.is_none() && self.ground.behind(unit, target)?;
        (self.roster[unit].now.charged, self.roster[unit].now.moved) = (true, true);
        let march = self.rush(unit, target, &route, &stride, rule::melee_pursuit)?;
        match march.contacts.contains(&target) {
            true if self.roster[target].flight.is_some() => return self.catch(unit, target),
            true => self.engage(
                Contact {
                    units: [unit, target],
                    impetus: [Impetus::Pursuit, Impetus::None],
                    flank,
                    met: false,
                    fought: false,
                },
                &march.contacts,
            ),
            false => {}
        }
        Ok(())
    }
}

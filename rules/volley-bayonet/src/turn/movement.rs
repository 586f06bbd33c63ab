//! The movement phase: carrying moves out, and what follows from them.

use super::changes::{Change, HALF};
use super::march::{March, Pace, Toll};
use super::{List, Look, Referee};
use crate::book::rule;
use crate::procedures::{Who, rolls};
use crate::roster::{Choice, Contact, Control, Doings, Task, Whereabouts};
use crate::troops::{Arm, Disorder, Formation, Troops};
use linstock_core::action::{Leg, Move};
use linstock_core::ground::Crowded;
use linstock_core::route::Route;
use linstock_core::{Asked, Halt, Inches, Refusal, RuleId, UnitId, refuse, say};

const MOST_LEGS: usize = 200;
/// How far short of an obstacle a stand halts when its move is cut.
const CLEARANCE: Inches = 0.25;

impl Look<'_> {
    pub fn may_move(&self, unit: UnitId) -> Result<(), Refusal> {
        match &self.roster[unit] {
            stand if stand.routed => {
                refuse!(rule::move_basic, "{} has routed, and stays put until it is rallied", unit)
            }
            _ if self.roster.in_contact(unit) => {
                refuse!(rule::charge_contact, "{} has charged, and its move is over", unit)
            }
            stand if stand.now.halted => {
                refuse!(rule::move_basic, "{} has finished its move: stands move one at a time", unit)
            }
            _ => Ok(()),
        }
    }

    pub fn may_charge(&self, unit: UnitId, troops: &Troops) -> Result<(), Refusal> {
        troops.may_charge(Who::Unit(unit))?;
        if self.is_exhausted(unit) {
            return refuse!(
                rule::exhaust_level,
                "{} belongs to an exhausted command, and cannot charge",
                unit
            );
        }
        Ok(())
    }

    pub(super) fn may_target(&self, unit: UnitId, target: UnitId) -> Result<(), Refusal> {
        if self.armies.side(target) == self.armies.side(unit) || !self.roster[target].is_present() {
            return refuse!(rule::charge_contact, "{} is not an enemy on the table", target);
        }
        if self.armies.is_commander(target) {
            return refuse!(rule::cmd_risk, "Commanders cannot be charged");
        }
        Ok(())
    }

    /// The pace of one of several stands that move together.
    pub fn pace(&self, unit: UnitId, group: &[UnitId]) -> Pace {
        let block = self.roster[unit].block;
        let links = |&other: &UnitId| {
            self.roster[other].block == block && self.roster[other].control == Control::Commanded
        };
        Pace::Ordered { with_block: block.is_some() && group.iter().any(links) }
    }

    /// Surveys and prices a move. One that ends with no room is cut at its start.
    pub fn attempt(&self, unit: UnitId, legs: &[Leg], pace: Pace) -> Asked<(Route, March)> {
        if legs.len() > MOST_LEGS || !legs.iter().all(Leg::is_sane) {
            return Err(Refusal::malformed(
                "A move has at most 200 legs, of 0 to 1,200 inches and up to 360 degrees",
            )
            .into());
        }
        legs.iter().filter_map(Leg::target).try_for_each(|target| self.may_target(unit, target))?;
        let mut stand = self.roster[unit];
        let route = self.ground.survey(unit, legs, &mut |to| {
            // A change that is refused here is refused again, with its reason, when it is priced.
            let _ = Change::named(to).map(|change| self.change(unit, &mut stand, change));
            self.armies.troops(unit, &stand).shape(self.book())
        })?;
        let mut march = self.march(unit, &route, pace)?;
        let room = self.ground.room(
            unit,
            route.end(),
            march.troops.shape(self.book()),
            march.troops.barred(&self.armies.laws),
        );
        let still = route.end() == route.start
            && march.troops.shape(self.book()) == self.troops(unit).shape(self.book());
        if let (None, Err(crowded), false) = (&march.cut, room, still) {
            march.cut =
                Some(linstock_field::planner::Cut { gone: march.inches, why: self.crowded(unit, crowded) });
        }
        Ok((route, march))
    }

    pub fn crowded(&self, unit: UnitId, crowded: Crowded) -> Refusal {
        let rule = if let Crowded::On(_) = crowded {
            self.troops(unit).chart(self.book()).1
        } else {
            rule::move_basic
        };
        Refusal::new(rule, crowded.why(unit))
    }

    /// The inches that a stand could still march in the open.
    pub fn inches_left(&self, unit: UnitId) -> Inches {
        let now = &self.roster[unit].now;
        (1.0 - now.paid - now.marched).max(0.0) * self.troops(unit).allowance(self.book()).0
    }
}

impl Referee<'_, '_> {
    pub(super) fn movement_phase(&mut self) -> Asked<()> {
        self.ground.begin_moves();
        self.roster.then([Task::EndMovement]);
        if self.look().pieces(self.roster.attacker).any(|unit| !self.roster[unit].routed) {
            self.roster.then([Task::Decide(Choice::Move)]);
        }
        Ok(())
    }

    /// Before the battle a stand takes any formation, for nothing.
    pub(super) fn arrange(&mut self, Move { unit, legs }: &Move) -> Asked<()> {
        for leg in legs {
            let allowed = matches!(leg, Leg::Change { to } if Change::named(to) != Some(Change::Hurry));
            if !allowed {
                return refuse!(
                    rule::turn_sequence,
                    "Stands are placed, not marched, while the armies deploy"
                );
            }
            self.make_move(*unit, std::slice::from_ref(leg), Pace::Free, false)?;
            self.armies
                .profile(*unit)
                .family
                .clone()
                .for_each(|member| self.roster[UnitId(member)].now = Doings::default());
        }
        Ok(())
    }

    pub(super) fn make_moves(&mut self, moves: &[Move]) -> Asked<()> {
        let group: List = moves.iter().map(|one| one.unit).collect();
        if moves.is_empty() || moves.iter().any(|one| one.legs.is_empty()) {
            return Err(
                Refusal::malformed("A move needs at least one unit, and each unit at least one leg").into()
            );
        }
        // Whoever was moving before is done, unless only commanders are riding about.
        if group.iter().any(|&unit| !self.armies.is_commander(unit)) {
            for unit in self.look().stands(self.roster.attacker).collect::<List>() {
                let now = &mut self.roster[unit].now;
                now.halted |= now.moved && !group.contains(&unit);
            }
        }
        let marshes = self.roster.marshes.len();
        for Move { unit, legs } in moves {
            self.look().own(*unit, self.roster.attacker)?;
            self.look().may_move(*unit)?;
            // Once a die has been seen, the action can no longer be refused.
            let committed = self.roster.marshes.len() > marshes;
            self.make_move(*unit, legs, self.look().pace(*unit, &group), committed)?;
        }
        Ok(())
    }

    /// If `committed`, or once a marsh has been rolled for, the stand goes as far as it can instead of being refused.
    pub fn make_move(&mut self, unit: UnitId, legs: &[Leg], pace: Pace, mut committed: bool) -> Asked<()> {
        let mut legs = legs.to_vec();
        while !legs.is_empty() {
            let (route, march) = self.look().attempt(unit, &legs, pace)?;
            match (march.cut.clone(), march.marsh) {
                (Some(cut), _) if !committed => return Err(cut.why.into()),
                (Some(cut), _) => legs = Leg::shortened(&legs, cut.gone - CLEARANCE),
                (None, Some((marsh, _))) => {
                    let like = rolls::marsh(self.book(), self.armies.side(unit), self.play)?;
                    self.roster.marshes.push((marsh, like));
                    self.play.log.effect(rule::terrain_marsh, || {
                        say!("{} finds that the marsh is like {}", unit, like.words())
                    });
                    committed = true;
                }
                (None, None) => return self.arrive(unit, &route, &march, pace),
            }
        }
        Ok(())
    }

    /// Writes a legal move into the roster and onto the ground.
    fn arrive(&mut self, unit: UnitId, route: &Route, march: &March, pace: Pace) -> Asked<()> {
        self.roster[unit] = march.stand;
        self.roster[unit].now.ordered = true;
        march.gathered.iter().for_each(|&other| self.lift(other, Whereabouts::Spare));
        self.ground.place(unit, route.end(), march.troops.shape(self.book()));
        self.tell_march(unit, route, march, pace);
        for &(toll, rule) in &march.tolls {
            match toll {
                Toll::Through(friend) => self.disorder(friend, rule),
                Toll::Disordered(why) => {
                    self.play.log.effect(rule, || say!("{} is disordered: {}", unit, why))
                }
                Toll::GunsLost => self.play.log.effect(rule, || say!("{} loses its dedicated guns", unit)),
                _ => {}
            }
        }
        self.scatter(unit);
        for &commander in &march.overrun {
            let (own, all) = (self.look().led_by(commander), self.look().enemies(unit));
            let Some(host) = self.ground.nearest(commander, if own.is_empty() { &all } else { &own })? else {
                continue;
            };
            if let Some(path) = self.set_beside(commander, host) {
                self.roster[commander].attached = Some(host);
                self.tell_move(rule::cmd_risk, commander, path, || say!("{} escapes to {}", commander, host));
            }
        }
        self.part_company()?;
        self.strike(unit, &march.contacts)
    }

    fn tell_march(&mut self, unit: UnitId, route: &Route, march: &March, pace: Pace) {
        let log = &mut *self.play.log;
        for &(toll, rule) in &march.tolls {
            if let Toll::Changed(change) = toll {
                log.effect(rule, || say!(change.told(), unit));
            }
        }
        if march.inches == 0.0 && march.turned == 0.0 && march.contacts.is_empty() {
            return;
        }
        let (allowance, speed) = march.troops.allowance(&self.armies.laws.book);
        log.note(speed, || say!("A full move is {}", allowance));
        log.cite(rule::scale_fixed);
        if march.turned != 0.0 && !march.troops.is_loose() {
            log.cite(rule::move_pivot);
        }
        if matches!(march.troops.arm, Arm::Infantry | Arm::Skirmishers) {
            log.cite(self.armies.profile(unit).speed_rule);
        }
        for &(toll, rule) in march
            .tolls
            .iter()
            .filter(|toll| matches!(toll.0, Toll::Double(_) | Toll::Half(_) | Toll::FreeTurn | Toll::Road))
        {
            log.note(rule, || toll.words());
        }
        let inches = march.inches;
        let (rule, text): (RuleId, _) = match march.contacts.first() {
            Some(Contact { target, flank: true, .. }) => {
                (rule::charge_contact, say!("{} charges the flank of {} from {}", unit, *target, inches))
            }
            Some(Contact { target, .. }) => {
                (rule::charge_contact, say!("{} charges {} from {}", unit, *target, inches))
            }
            None if pace == Pace::Onward => (rule::charge_breakthrough, say!("{} rides on {}", unit, inches)),
            None if pace == Pace::Free => (rule::melee_result, say!("{} takes the ground", unit)),
            None if inches == 0.0 => {
                (rule::move_facing, say!("{} turns {}°", unit, march.turned.abs().round() as i32))
            }
            None => (
                if march.troops.is_loose() { rule::move_loose } else { rule::move_basic },
                say!("{} moves {}", unit, inches),
            ),
        };
        self.tell_move(rule, unit, route.path(usize::MAX), || text);
    }

    pub(super) fn end_movement(&mut self) -> Asked<()> {
        let side = self.roster.attacker;
        let stands: List = self.look().stands(side).filter(|&unit| !self.roster[unit].routed).collect();
        let idle: List = stands.iter().copied().filter(|&unit| !self.roster[unit].now.ordered).collect();
        for unit in self.ground.moved(&idle)? {
            let stand = &mut self.roster[unit];
            (stand.now.moved, stand.now.marched, stand.now.off_road, stand.stationary) =
                (true, 1.0, true, false);
            if stand.control == Control::Out {
                self.disorder(unit, rule::cmd_out);
            }
        }
        for unit in stands {
            self.settle(unit)?;
        }
        self.attach(side)
    }

    /// What a stand does with the part of its move that it did not use.
    fn settle(&mut self, unit: UnitId) -> Asked<()> {
        let (look, stand, troops) = (self.look(), self.roster[unit], self.look().troops(unit));
        let commanded = !look.strays(&stand, Pace::Ordered { with_block: !stand.now.moved });
        let steady = (troops.arm == Arm::Infantry || troops.is_gun()) && stand.formation == Formation::Line;
        if stand.now.massed && stand.formation == Formation::Line && !self.roster.in_contact(unit) {
            self.roster[unit].formation = Formation::Sabot;
            self.play.log.effect(rule::opt_native, || say!("{} has not charged, and scatters again", unit));
            self.scatter(unit);
        } else if stand.disorder == Disorder::Yellow && commanded && look.spent(&stand) <= HALF + 1e-4 {
            match look.may_recover(unit, &stand) {
                Ok(()) => {
                    self.roster[unit].disorder = Disorder::None;
                    self.play.log.effect(rule::move_recover, || say!(Change::Recover.told(), unit));
                }
                Err(Halt::Refused(_)) => {}
                Err(question) => return Err(question),
            }
        } else if steady
            && commanded
            && !stand.stationary
            && !stand.now.moved
            && stand.now.paid == 0.0
            && !look.is_exhausted(unit)
        {
            self.roster[unit].stationary = true;
            self.play.log.effect(rule::move_stationary, || say!("{} is stationary", unit));
        }
        Ok(())
    }
}

//! The combat phase: who may fire at whom, exchanges of fire, and their effects.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::procedures::Who;
use crate::procedures::fire::{Harm, Hits, Mode, Volley};
use crate::roster::{Aimed, Choice, Hit, Task};
use crate::troops::Disorder;
use linstock_core::action::Action;
use linstock_core::ground::{Aim, FireArc, Miss, Unseen};
use linstock_core::log::{Event, EventKind};
use linstock_core::odds::Procedure;
use linstock_core::{Asked, Halt, Inches, Problem, Refusal, UnitId, refuse, say};

pub const FIRE_ALL: &str = "fire-all";
pub const MELEE: &str = "melee";
/// Targets whose ranges differ by less than this are equally near.
const AS_NEAR: f64 = 0.05;

impl<'a> Look<'a> {
    /// The stands that this one cannot fire through.
    pub fn blockers(&self, firer: UnitId, mode: Mode) -> List {
        let screened = self.armies.laws.scale.is_close() && !self.armies.profile(firer).troops.is_gun();
        let blocks =
            |&unit: &UnitId| !self.roster[unit].routed && (screened || !self.roster[unit].is_skirmishing());
        if mode == Mode::High { List::new() } else { self.all_stands().filter(blocks).collect() }
    }

    pub fn aim(&self, firer: UnitId, blockers: &'a [UnitId]) -> Aim<'a> {
        let range = self.troops(firer).weapon(&self.armies.laws).map_or(0.0, |weapon| weapon.long);
        Aim::new(range, FireArc::Corners(self.book().fire_line.arc), self.sight(), blockers)
    }

    fn in_melee(&self, unit: UnitId) -> bool {
        self.roster[unit].now.fought || self.roster.in_contact(unit)
    }

    /// Whether a stand is free to fire in this way, at anything.
    pub fn may_fire(&self, firer: UnitId, mode: Mode) -> Result<(), Refusal> {
        self.troops(firer).ready(&self.armies.laws, Who::Unit(firer), mode)?;
        match () {
            _ if self.in_melee(firer) => {
                refuse!(rule::fire_line, "{} is in a melee this turn, and cannot fire", firer)
            }
            _ if self.roster[firer].now.fired => refuse!(rule::fire_line, "{} has already fired", firer),
            _ => Ok(()),
        }
    }

    /// Every shot that a stand may take of its own accord.
    pub fn shots(&self, firer: UnitId) -> Asked<Vec<Aimed>> {
        self.shots_within(firer, f64::MAX)
    }

    fn shots_within(&self, firer: UnitId, reach: Inches) -> Asked<Vec<Aimed>> {
        let (troops, mut aimed) = (self.troops(firer), Vec::new());
        for mode in Mode::ALL.into_iter().filter(|&mode| troops.can_fire(&self.armies.laws, mode)) {
            if self.roster[firer].now.fired || self.may_fire(firer, mode).is_err() {
                continue;
            }
            if mode == Mode::Harass {
                aimed.extend_from_within(..);
                let half = aimed.len() / 2;
                aimed[half..].iter_mut().for_each(|shot: &mut Aimed| shot.mode = mode);
                continue;
            }
            let mut targets = self.enemies(firer);
            targets.retain(|target| !self.in_melee(*target));
            let blockers = self.blockers(firer, mode);
            let aim = self.aim(firer, &blockers);
            let shots = self.ground.shots(firer, &targets, &Aim { range: aim.range.min(reach), ..aim })?;
            let farthest = shots
                .first()
                .filter(|_| !troops.is_gun())
                .map_or(f64::MAX, |nearest| nearest.range + AS_NEAR);
            let allowed = shots.into_iter().filter(|shot| shot.range <= farthest);
            aimed.extend(allowed.map(|shot| Aimed { firer, target: shot.target, mode, lie: shot.into() }));
        }
        Ok(aimed)
    }

    /// One shot, whether or not its target is the nearest, or why there is none.
    pub fn line_to(&self, firer: UnitId, target: UnitId, mode: Mode) -> Asked<Aimed> {
        self.may_fire(firer, mode)?;
        match () {
            _ if self.armies.side(target) == self.armies.side(firer) || !self.roster[target].is_present() => {
                return refuse!(rule::fire_who, "{} is not an enemy on the table", target);
            }
            _ if self.armies.is_commander(target) => {
                return refuse!(rule::cmd_risk, "Commanders are never targets");
            }
            _ if self.in_melee(target) => {
                return refuse!(
                    rule::fire_line,
                    "{} is in a melee this turn, and cannot be fired at",
                    target
                );
            }
            _ => {}
        }
        let blockers = self.blockers(firer, mode);
        let aim = self.aim(firer, &blockers);
        match self.ground.shot(firer, target, &aim)? {
            Ok(shot) => Ok(Aimed { firer, target, mode, lie: shot.into() }),
            Err(Miss::Range(range)) => {
                let rule = self
                    .troops(firer)
                    .weapon(&self.armies.laws)
                    .map_or(rule::fire_ranges, |weapon| weapon.rule);
                refuse!(rule, "{} is {} away, and {} reaches {}", target, range, firer, aim.range)
            }
            Err(Miss::Arc) => refuse!(rule::fire_line, "{} is outside the arc of {}", target, firer),
            Err(Miss::Unseen(why)) => Err(self.unseen(target, why).into()),
            Err(Miss::Blocked(screen)) if self.roster[screen].is_skirmishing() => {
                refuse!(rule::fire_skirmish_screen, "{} screens {} from musketry", screen, target)
            }
            Err(Miss::Blocked(other)) => refuse!(rule::fire_line, "{} is in the line of fire", other),
            Err(Miss::NoLine) => refuse!(rule::fire_line, "{} has no line of fire to {}", firer, target),
        }
    }

    pub fn unseen(&self, target: UnitId, why: Unseen) -> Refusal {
        match why {
            Unseen::TooFar => Refusal::new(
                rule::opt_night,
                say!("{} cannot be seen: at night sight is {}", target, self.sight().limit),
            ),
            Unseen::Behind(kind) => {
                Refusal::new(rule::sight_lines, say!("{} cannot be seen for the {}", target, kind.words()))
            }
        }
    }

    /// A shot that the attacker orders.
    pub fn ordered_shot(&self, firer: UnitId, target: UnitId, mode: Mode) -> Asked<Aimed> {
        let shot = self.line_to(firer, target, mode)?;
        // At a real table the players can see which enemy is nearest.
        if self.troops(firer).is_gun() || !self.ground.measures() {
            return Ok(shot);
        }
        let (mut others, blockers) = (self.enemies(firer), self.blockers(firer, mode));
        others.retain(|other| *other != target && !self.in_melee(*other));
        let nearer = Aim {
            range: shot.lie.range - AS_NEAR - linstock_core::measure::HAIR,
            ..self.aim(firer, &blockers)
        };
        match self.ground.shots(firer, &others, &nearer)?.first() {
            Some(nearest) => {
                refuse!(rule::fire_who, "{} must fire at the nearest enemy, {}", firer, nearest.target)
            }
            None => Ok(shot),
        }
    }

    pub fn volley(&self, shot: &Aimed) -> Result<Volley, Refusal> {
        let (firer, target) = (self.troops(shot.firer), self.troops(shot.target));
        Volley::new(&self.armies.laws, Who::Unit(shot.firer), &firer, &target, shot.lie, shot.mode)
    }

    /// A defending gun's shots at close range, which it may take unprovoked.
    pub fn close_shots(&self, gun: UnitId) -> Asked<Vec<Aimed>> {
        let close = self.troops(gun).weapon(&self.armies.laws).and_then(|weapon| weapon.close);
        close.map_or(Ok(Vec::new()), |close| self.shots_within(gun, close))
    }

    /// Each defender that may answer a shot, with its choice of shots.
    pub fn replies(&self, shot: &Aimed) -> Asked<Vec<(UnitId, Vec<Aimed>)>> {
        let (mut back, target) = (self.close_shots(shot.target)?, shot.target);
        for mode in
            Mode::ALL.into_iter().filter(|&mode| self.troops(target).can_fire(&self.armies.laws, mode))
        {
            match self.line_to(target, shot.firer, mode) {
                Ok(reply) if !back.contains(&reply) => back.push(reply),
                Ok(_) | Err(Halt::Refused(_)) => {}
                Err(question) => return Err(question),
            }
        }
        let mut replies = vec![(target, back)];
        if self.armies.laws.scale.is_close() {
            for &mate in &self.ground.linked(target, &self.battalion(target))?[1..] {
                replies.push((mate, self.shots(mate)?));
            }
        }
        replies.retain(|(_, shots)| !shots.is_empty());
        Ok(replies)
    }
}

impl Referee<'_, '_> {
    pub(super) fn combat_phase(&mut self) -> Asked<()> {
        self.roster.then([Task::NextCombat]);
        Ok(())
    }

    pub(super) fn next_combat(&mut self) -> Asked<()> {
        let look = self.look();
        // At a real table only the players know whether anything is in range, so they are offered the phase.
        let may_shoot = |unit| match look.ground.measures() {
            true => look.shots(unit).is_ok_and(|shots| !shots.is_empty()),
            false => Mode::ALL.into_iter().any(|mode| look.may_fire(unit, mode).is_ok()),
        };
        let more = !look.roster.contacts.is_empty() || look.stands(look.roster.attacker).any(may_shoot);
        self.roster.then([if more { Task::Decide(Choice::Combat) } else { Task::EndCombat }]);
        Ok(())
    }

    /// Takes the attacker's order for the next combat.
    pub(super) fn give_battle(&mut self, action: &Action) -> Asked<()> {
        self.roster.tasks.pop();
        let Action::Order { order, units, target } = action else {
            self.roster.then([Task::EndCombat]);
            return Ok(());
        };
        self.roster.then([Task::NextCombat]);
        let mode = Mode::ALL.into_iter().find(|mode| mode.id() == order);
        match (&**order, mode, &units[..], *target) {
            (_, Some(mode), &[firer], Some(target)) => {
                self.open_fire(self.look().ordered_shot(firer, target, mode)?)
            }
            (MELEE, _, &[unit], _) if !self.roster.in_contact(unit) => {
                refuse!(rule::melee_dice, "{} is not in contact", unit)
            }
            (MELEE, _, &[unit], _) => self.engage(unit),
            (FIRE_ALL, _, [_, ..], None) => {
                self.roster.then(units.iter().copied().map(Task::Shoot));
                Ok(())
            }
            (MELEE | FIRE_ALL, ..) | (_, Some(_), ..) => Err(Refusal::malformed(
                "Fire takes one unit and a target, a melee one unit, and fire-all some units",
            )
            .into()),
            _ => {
                let known = Mode::ALL.map(Mode::id).into_iter().chain([MELEE, FIRE_ALL]);
                Err(Refusal::malformed(Problem::unknown("order", order, known).to_string()).into())
            }
        }
    }

    pub(super) fn shoot(&mut self, unit: UnitId) -> Asked<()> {
        let look = self.look();
        if !look.roster[unit].is_present() {
            return Ok(());
        }
        if self.armies.side(unit) == self.roster.attacker {
            return look.best_shot(&look.shots(unit)?).map_or(Ok(()), |shot| self.open_fire(shot));
        }
        let shots = look.close_shots(unit)?;
        self.roster.then([Task::Exchange]);
        self.take_aim(unit, shots);
        Ok(())
    }

    fn open_fire(&mut self, shot: Aimed) -> Asked<()> {
        let replies = self.look().replies(&shot)?;
        self.roster.exchange.push(shot);
        self.roster.then([Task::Exchange]);
        for (unit, shots) in replies {
            if unit != shot.target {
                self.play.log.cite(rule::fire_return);
            }
            self.take_aim(unit, shots);
        }
        Ok(())
    }

    /// A defender's owner is asked only when there is a choice to make.
    fn take_aim(&mut self, unit: UnitId, shots: Vec<Aimed>) {
        let alike = |shot: &Aimed| {
            shot.mode == shots[0].mode
                && (shot.target == shots[0].target || !self.look().troops(unit).is_gun())
        };
        if shots.iter().all(alike) {
            self.roster.exchange.extend(shots.first());
        } else {
            self.roster.then([Task::Decide(Choice::Reply { unit, shots })]);
        }
    }

    /// Rolls every volley of the exchange before any takes effect.
    pub(super) fn exchange(&mut self) -> Asked<()> {
        let mut effects = Vec::new();
        for shot in std::mem::take(&mut self.roster.exchange) {
            let Aimed { firer, target, mode, lie } = shot;
            let Ok(volley) = self.look().volley(&shot) else { continue };
            if self.armies.laws.scale.is_close()
                && self.roster[target].is_skirmishing()
                && !self.look().troops(firer).is_gun()
            {
                self.play.log.cite(rule::fire_skirmish_screen);
            }
            let Hits { scored, hits, .. } = volley.run(self.play)?;
            self.roster[firer].now.fired = true;
            let verb = match mode {
                Mode::Harass => "harasses",
                Mode::High => "fires high at",
                Mode::Fire if self.armies.side(firer) == self.roster.attacker => "fires on",
                Mode::Fire => "answers, firing on",
            };
            self.play.log.cite(rule::fire_line);
            self.play.log.cite(rule::sight_lines);
            self.play.log.tell(rule::fire_who, || {
                let effect = match (scored, scored - hits) {
                    (0, _) => ", to no effect".to_owned(),
                    (1, 0) => ": 1 hit".to_owned(),
                    (1, _) => ": 1 hit, saved".to_owned(),
                    (_, 0) => format!(": {scored} hits"),
                    (_, saved) => format!(": {scored} hits, {saved} saved"),
                };
                let text = say!("{} {} {} at {}{}", firer, verb, target, lie.range, effect);
                Event::new(EventKind::Fire, text)
            });
            let (hit, troops) = (Hit { shot, hits }, self.look().troops(target));
            let may_dodge = troops.is_mounted() && !troops.routed;
            effects.extend((hits > 0).then_some(if may_dodge {
                Task::Decide(Choice::FallBack(hit))
            } else {
                Task::Hit(hit)
            }));
        }
        self.roster.then(effects);
        Ok(())
    }

    pub(super) fn hit(&mut self, Hit { shot, hits }: Hit) -> Asked<()> {
        let (unit, troops) = (shot.target, self.look().troops(shot.target));
        if !self.roster[unit].is_present() || hits == 0 {
            return Ok(());
        }
        if shot.mode != Mode::Harass {
            let now = &mut self.roster[unit].now;
            (now.shot, now.shot_by) = (now.shot.saturating_add(hits), Some(shot.firer));
            now.shot_in_flank |= shot.lie.flank || troops.is_marching();
            return self.lose(unit, hits, rule::fire_dice);
        }
        match troops.suffers(self.book(), shot.mode, hits) {
            Harm::None if troops.disorder == Disorder::Yellow => {
                self.play.log.effect(rule::opt_skirmish_fire, || say!("{} is disordered already", unit));
            }
            Harm::None => {}
            Harm::Disordered => self.disorder(unit, rule::opt_skirmish_fire),
            _ => self.rout(unit, &[shot.firer], rule::opt_skirmish_fire)?,
        }
        Ok(())
    }

    /// Fights what melees are left, lets the defender's guns fire, and then takes the tests for fire.
    pub(super) fn end_combat(&mut self) -> Asked<()> {
        let look = self.look();
        if let Some(contact) = look.roster.contacts.first() {
            self.roster.then([Task::Engage(contact.charger), Task::EndCombat]);
            return Ok(());
        }
        let guns = look
            .stands(look.roster.attacker.enemy())
            .filter(|&unit| look.troops(unit).is_unlimbered() && !look.roster[unit].now.fired);
        let question = say!("Which of these guns have a shot at close range, and so may fire now?");
        let mut tasks: Vec<Task> =
            look.ground.sift(question, &guns.collect::<List>())?.into_iter().map(Task::Shoot).collect();
        if self.book().opt_fire_morale.on && self.armies.laws.scale.is_close() {
            tasks.extend(look.all_stands().map(Task::FireTest));
        }
        self.roster.threats.clear();
        self.roster.stands.iter_mut().for_each(|stand| stand.now.tested = false);
        self.roster.then(tasks);
        Ok(())
    }
}

//! The Charges phase: who may charge whom, and the charge from its first die to contact.

use super::march::{Gait, Limit, March, length};
use super::movement::{check_sense, parts};
use super::waves::{SPLIT, WAVE, WAVES};
use super::{Look, Referee};
use crate::army::Cause;
use crate::book::rule;
use crate::cover::Cover;
use crate::order::Order;
use crate::procedures::command::Daring;
use crate::procedures::melee::Impetus;
use crate::procedures::morale::{Nerve, Occasion, Test};
use crate::procedures::pace::Stride;
use crate::roster::Contact;
use crate::tasks::{Charge, Task};
use crate::troops::{Flight, Quality};
use linstock_core::action::{Leg, Move};
use linstock_core::ground::FireArc;
use linstock_core::measure::{TABLE_LIMIT, signed};
use linstock_core::route::{Route, Step};
use linstock_core::{Asked, Degrees, Point, Refusal, RuleId, UnitId, Units, refuse, say};

pub const YELL: &str = "yell";

/// What a unit's orders say to a charge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leave {
    Given,
    /// An Excellent brigadier sends it in under Hold.
    Sally,
    Roll(Daring),
}

/// A charge, as its action declares it.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub unit: UnitId,
    pub target: UnitId,
    pub bearing: Degrees,
    pub yell: bool,
    pub split: bool,
    /// From front to rear, not counting one that is to be split off.
    pub waves: Units,
}

impl Declaration {
    pub fn plain(unit: UnitId, target: UnitId, bearing: Degrees) -> Declaration {
        Declaration { unit, target, bearing, yell: false, split: false, waves: Units::new() }
    }

    pub fn read(moves: &[Move]) -> Result<Declaration, Refusal> {
        check_sense(moves)?;
        let ([before, march, after], waves) = (parts(&moves[0].legs), &moves[1..]);
        let (yell, split) = (before.contains(&Leg::change(YELL)), before.contains(&Leg::change(SPLIT)));
        let plain = after.is_empty() && before.len() == usize::from(yell) + usize::from(split);
        match *march {
            [Leg::Charge { target, bearing }]
                if plain && waves.iter().all(|wave| wave.legs == [Leg::change(WAVE)]) =>
            {
                let waves = waves.iter().map(|wave| wave.unit).collect();
                Ok(Declaration { unit: moves[0].unit, target, bearing: signed(bearing), yell, split, waves })
            }
            _ => refuse!(
                rule::charge_steps,
                "In this phase one unit at a time charges, straight at its target and with any waves behind it"
            ),
        }
    }

    pub fn moves(&self) -> Vec<Move> {
        let words = [(self.yell, YELL), (self.split, SPLIT)]
            .into_iter()
            .filter(|word| word.0)
            .map(|word| Leg::change(word.1));
        let lead = Move {
            unit: self.unit,
            legs: words.chain([Leg::Charge { target: self.target, bearing: self.bearing }]).collect(),
        };
        [lead]
            .into_iter()
            .chain(self.waves.iter().map(|&unit| Move { unit, legs: vec![Leg::change(WAVE)] }))
            .collect()
    }
}

fn is_astray(route: &Route) -> bool {
    route.waypoints.iter().any(|point| matches!(point.step, Step::Astray { .. }))
}

impl Look<'_> {
    /// Checks that it could charge something, its orders apart.
    pub fn may_charge(&self, unit: UnitId) -> Result<(), Refusal> {
        self.able(unit)?;
        self.bare(unit).may_charge(self.book())?;
        match self.roster[unit].now {
            _ if self.falters(unit) => {
                refuse!(rule::morale_test, "{} faltered, and cannot advance this turn", unit)
            }
            now if now.balked || now.charged || now.moved => {
                refuse!(rule::charge_steps, "{} has had its chance to charge this turn", unit)
            }
            _ => Ok(()),
        }
    }

    /// Checks that an enemy is in sight and within the reach of its best dice.
    pub fn may_reach(&self, unit: UnitId, target: UnitId) -> Asked<()> {
        let enemy = self.armies.side(target) != self.armies.side(unit) && self.roster[target].is_present();
        if !enemy || !self.armies.arm(target).is_unit() {
            return refuse!(rule::charge_steps, "{} is not an enemy unit in sight", target);
        }
        if !self.ground.measures() {
            return Ok(());
        }
        let reach = self.bare(unit).charge_reach(self.book());
        let blockers = self.blockers_within(unit, reach, &[target]);
        let line = self.ground.shot(unit, target, &self.aim(reach, FireArc::AllRound, &blockers))?;
        Ok(line.map(drop).map_err(|miss| self.missed(miss, target, (reach, rule::charge_steps)))?)
    }

    /// The enemies that it could charge, orders apart, with the bearing of each. It needs a map.
    pub fn quarry(&self, unit: UnitId) -> impl Iterator<Item = (UnitId, Degrees)> {
        let reach = self.may_charge(unit).map(|()| self.bare(unit).charge_reach(self.book()));
        let near = reach.ok().filter(|_| self.ground.measures()).and_then(|reach| {
            self.ground.near(unit, reach, &self.about(unit, reach, self.armies.side(unit).enemy())).ok()
        });
        near.into_iter().flatten().filter_map(move |target| Some((target, self.way_in(unit, target).ok()?)))
    }

    pub fn has_quarry(&self, unit: UnitId) -> bool {
        self.quarry(unit).next().is_some()
    }

    /// The bearings worth trying: at the enemy's middle, straight ahead, and at each of his corners.
    fn bearings(&self, unit: UnitId, target: UnitId) -> impl Iterator<Item = Degrees> {
        let (own, enemy, most) = (self.rect(unit), self.rect(target), self.bare(unit).veer(self.book()).0);
        let toward = move |mark: Point| {
            (signed((mark - own.front()).bearing() - own.ahead.bearing()).clamp(-most, most) * 100.0).trunc()
                / 100.0
        };
        [toward(enemy.centre), 0.0].into_iter().chain(enemy.corners().map(toward))
    }

    /// The bearing of the best legal way into contact: one that passes through no friend, if there is such a one.
    pub fn way_in(&self, unit: UnitId, target: UnitId) -> Asked<Degrees> {
        self.may_reach(unit, target)?;
        let (mut best, mut excuse) = (None, None);
        for bearing in self.bearings(unit, target) {
            match self.run_up(&Declaration::plain(unit, target, bearing)) {
                Ok((_, march)) if march.passed.is_empty() => return Ok(bearing),
                Ok(_) => best = best.or(Some(bearing)),
                Err(halt) => excuse = excuse.or(Some(halt)),
            }
        }
        best.ok_or_else(|| excuse.unwrap_or_else(|| Refusal::malformed("There is no way in").into()))
    }

    /// The whole way to contact, refused if the best dice could not make it.
    pub fn run_up(&self, &Declaration { unit, target, bearing, .. }: &Declaration) -> Asked<(Route, March)> {
        let (troops, book) = (self.bare(unit), self.book());
        let (most, rule) = troops.veer(book);
        if bearing.abs() > most {
            return refuse!(rule, "{} can veer only {}° in a charge", unit, most.to_string());
        }
        let route = self.survey(unit, &[Leg::Charge { target, bearing }])?;
        let mut march = self.price(unit, &route, Gait::Charge, Limit::of(troops.charge_reach(book)))?;
        march.cut.take().map_or(Ok((route, march)), |cut| Err(cut.why.into()))
    }

    /// The way at an enemy who may have moved: into contact if there is one, and otherwise straight on.
    pub(super) fn line_at(&self, unit: UnitId, target: UnitId, bearing: Option<Degrees>) -> Asked<Route> {
        if !self.ground.measures() {
            return self.survey(unit, &[Leg::Charge { target, bearing: 0.0 }]);
        }
        let mut first = None;
        for bearing in bearing.into_iter().chain(self.bearings(unit, target)) {
            let route = self.survey(unit, &[Leg::Charge { target, bearing }])?;
            if !is_astray(&route) {
                return Ok(route);
            }
            first.get_or_insert(bearing);
        }
        let inches = self.rect(unit).gap(&self.rect(target)).min(TABLE_LIMIT);
        self.survey(unit, &[Leg::Go { inches, bearing: first.unwrap_or(0.0) }])
    }

    pub fn leave(&self, unit: UnitId, target: UnitId, in_waves: bool) -> Asked<Leave> {
        let (brigade, troops) = (self.armies.brigade(unit), self.bare(unit));
        let Some(order) = self.order_of(unit) else { return Ok(Leave::Given) };
        let quality = self.leader(brigade).and_then(|general| self.quality(general));
        let (rule, why) = match (order, self.strayed_from(unit)?) {
            (Order::Assault(_), None) => return Ok(Leave::Given),
            (Order::Assault(_), Some(_)) => {
                return Ok(Leave::Roll(Daring::Stray { cavalry: troops.is_mounted() }));
            }
            (Order::Engage | Order::Hold, Some(_)) => {
                (rule::cmd_outside, "{} is beyond its brigadier's radius, and has no Assault order")
            }
            (Order::Engage, None) if self.bare(target).is_skirmishing() => return Ok(Leave::Given),
            (Order::Engage, None) => (rule::cmd_orders, "Under Engage, {} may charge only skirmishers"),
            (Order::Hold, None) if in_waves || self.roster[brigade].sealed.sallied => {
                (rule::charge_hold, "Under Hold, only one unit may be sent in from the brigade of {}")
            }
            (Order::Hold, None) if quality == Some(Quality::Excellent) => return Ok(Leave::Sally),
            (Order::Hold, None) if quality == Some(Quality::Average) => {
                return Ok(Leave::Roll(Daring::Sally));
            }
            (Order::Hold, None) => {
                (rule::charge_hold, "Under Hold, {} needs a better brigadier to send it in")
            }
            _ => (rule::cmd_orders, "The order of {} allows no charge"),
        };
        refuse!(rule, why, unit)
    }

    pub fn may_yell(&self, unit: UnitId) -> Result<(), Refusal> {
        let why = match self.armies.host(self.armies.side(unit)).cause {
            cause if cause != Cause::Confederate || !self.bare(unit).is_order_foot() => {
                "{} is not Confederate foot"
            }
            _ if self.roster[unit].memory.yelled > 0 => "{} has used its Yell",
            _ if self.roster[self.armies.brigade(unit)].yelled => {
                "Another unit in the brigade of {} has yelled this turn"
            }
            _ => return Ok(()),
        };
        refuse!(rule::yell_declare, why, unit)
    }

    /// A declaration, with any waves that it leaves to be named.
    fn with_waves(&self, moves: &[Move]) -> Asked<Declaration> {
        let [Move { unit, legs }] = moves else { return Ok(Declaration::read(moves)?) };
        let plain: Vec<Leg> = legs.iter().filter(|&leg| *leg != Leg::change(WAVES)).cloned().collect();
        let mut declared = Declaration::read(&[Move { unit: *unit, legs: plain }])?;
        if legs.contains(&Leg::change(WAVES)) {
            let question = say!("Which follow {} as waves, from front to rear?", *unit);
            declared.waves =
                self.ground.picks(question, &self.could_follow(*unit), &|| Ok(self.file_behind(*unit)))?;
        }
        Ok(declared)
    }

    /// Checks all of a declaration but the way in.
    pub fn may_declare(&self, declared: &Declaration) -> Asked<Leave> {
        let Declaration { unit, target, yell, split, ref waves, .. } = *declared;
        self.may_charge(unit)?;
        self.may_reach(unit, target)?;
        if yell {
            self.may_yell(unit)?;
        }
        if split || !waves.is_empty() {
            self.may_charge_in_waves(declared)?;
        }
        self.leave(unit, target, split || !waves.is_empty())
    }
}

impl Referee<'_, '_> {
    pub(super) fn declare(&mut self, moves: &[Move]) -> Asked<()> {
        let declared = self.look().with_waves(moves)?;
        let Declaration { unit, target, bearing, yell, .. } = declared;
        let (leave, brigade, book) =
            (self.look().may_declare(&declared)?, self.armies.brigade(unit), self.book());
        let waves = self.form_waves(&declared)?;
        let ((route, _), flank) = (self.look().run_up(&declared)?, self.ground.behind(unit, target)?);
        self.roster[unit].now.balked = true;
        if !self.obtain(unit, leave)? {
            self.instead([Task::Offer]);
            return Ok(());
        }
        if yell {
            (self.roster[unit].memory.yelled, self.roster[brigade].yelled) = (self.roster.turn, true);
        }
        (self.roster[unit].now.charged, self.roster[unit].now.moved) = (true, true);
        self.play.log.cite(self.look().bare(unit).veer(book).1);
        let stride = self.look().bare(unit).stride(book, 1, self.play)?;
        let words = if yell {
            "{} charges {} with the Rebel Yell: {} on the first die"
        } else {
            "{} charges {}: {} on the first die"
        };
        let limit = Limit { cost: stride.inches, inches: length(&route) - book.move_manoeuvre.berth };
        let run = self
            .travel(unit, &route, (Gait::Charge, limit), &stride, rule::charge_steps, |inches| {
                say!(words, unit, target, inches)
            })?
            .inches;
        let charge = Charge {
            attacker: unit,
            target,
            bearing,
            flank,
            yell,
            waves,
            run,
            cover: Cover::None,
            in_arc: false,
            in_front: false,
            evaded: false,
            met: false,
        };
        self.instead([Task::React(charge), Task::Offer]);
        Ok(())
    }

    /// Whether a unit gets leave to charge. To need it tells the enemy its order.
    fn obtain(&mut self, unit: UnitId, leave: Leave) -> Asked<bool> {
        let (given, rule) = match leave {
            Leave::Given => return Ok(true),
            Leave::Sally => (true, rule::charge_hold),
            Leave::Roll(daring) => {
                (daring.roll(self.book(), self.armies.side(unit), self.play)?, daring.terms(self.book()).1)
            }
        };
        self.roster[self.armies.brigade(unit)].sealed.sallied |= rule == rule::charge_hold;
        self.play.log.discovery(rule, || say!(if given { "{} goes in" } else { "{} does not go in" }, unit));
        Ok(given)
    }

    /// The test to close, the second die, and the target's test.
    pub(super) fn close(&mut self, charge: Charge) -> Asked<()> {
        let (Charge { attacker: unit, target, yell, .. }, book) = (charge, self.book());
        if !self.roster[unit].is_present() || !self.roster[target].is_present() {
            return Ok(());
        }
        let troops = self.look().troops(unit);
        let nerve =
            Test { troops, cover: Cover::None, occasion: Occasion::Charging { waves: charge.waves, yell } }
                .take(book, self.play)?;
        self.tell_test(rule::charge_steps, || {
            say!(
                "{} tests to close, and {}",
                unit,
                if nerve == Nerve::Falters { "halts" } else { nerve.words() }
            )
        });
        match nerve {
            Nerve::Passes => {}
            _ if yell && !charge.evaded => return self.yell_fails(unit),
            Nerve::Falters => return Ok(()),
            Nerve::Breaks(flight) => return self.put_to_flight(unit, flight),
        }
        let (route, stride) =
            (self.look().line_at(unit, target, Some(charge.bearing))?, troops.dash(book, 1, self.play)?);
        let march = self.rush(unit, target, &route, &stride, rule::charge_steps)?;
        if !march.contacts.contains(&target) {
            self.disrupt(unit, book.charge_steps.short);
            self.play.log.effect(rule::charge_steps, || say!("{} falls short, and is disrupted", unit));
            let escaped = charge.evaded || self.roster[target].flight.is_some();
            return if yell && !escaped { self.yell_fails(unit) } else { Ok(()) };
        }
        if charge.evaded || self.roster[target].flight.is_some() {
            return self.catch(unit, target);
        }
        let (defender, cover) =
            (self.look().troops(target), if charge.met { Cover::None } else { charge.cover });
        if defender.is_skirmishing() {
            self.play.log.cite(rule::charge_skirmishers);
        }
        let nerve = Test { troops: defender, cover, occasion: Occasion::Charged { flank: charge.flank } }
            .take(book, self.play)?;
        self.tell_test(rule::charge_steps, || say!("{} tests to stand, and {}", target, nerve.words()));
        match nerve {
            Nerve::Breaks(flight) => {
                let ground = self.look().ground_held(target);
                self.roster.then([Task::Chase { winner: unit, fugitive: target, ground }]);
                self.owe_ditch(unit, cover);
                return self.put_to_flight(target, flight);
            }
            nerve => self.disrupt(target, u8::from(nerve == Nerve::Falters) * book.morale_test.dps),
        }
        let impetus = [
            troops.impetus(book, charge.run + march.inches),
            if charge.met { defender.counter_impetus() } else { Impetus::None },
        ];
        self.engage(
            Contact { units: [unit, target], impetus, flank: charge.flank, met: charge.met, fought: false },
            &march.contacts,
        );
        self.owe_ditch(unit, cover);
        self.roster.then([Task::Wave(unit)]);
        Ok(())
    }

    /// The last run of a charge or a pursuit.
    pub(super) fn rush(
        &mut self,
        unit: UnitId,
        target: UnitId,
        route: &Route,
        stride: &Stride,
        rule: RuleId,
    ) -> Asked<March> {
        let limit = Limit::of(stride.inches);
        let reaches = self.look().price(unit, route, Gait::Charge, limit)?.contacts.contains(&target);
        let told = |inches| {
            say!(
                if reaches { "{} goes {} and reaches {}" } else { "{} goes {} toward {}" },
                unit,
                inches,
                target
            )
        };
        self.travel(unit, route, (Gait::Charge, limit), stride, rule, told)
    }

    /// Begins a melee, which takes in any other steady enemy that the attacker's front touches.
    pub(super) fn engage(&mut self, contact: Contact, touched: &[UnitId]) {
        let [unit, target] = contact.units;
        let others = touched.iter().filter(|&&other| {
            other != target
                && self.look().enemies(unit).contains(&other)
                && self.roster[other].flight.is_none()
        });
        let others: Vec<Contact> = others
            .map(|&other| Contact {
                units: [unit, other],
                impetus: [contact.impetus[0], Impetus::None],
                met: false,
                ..contact
            })
            .collect();
        self.roster.contacts.extend([contact].into_iter().chain(others));
    }

    fn owe_ditch(&mut self, unit: UnitId, cover: Cover) {
        let dps = cover.redoubt().map_or(0, |strength| strength.rampart(self.book()).dps);
        self.roster[unit].now.ditch = self.roster[unit].now.ditch.max(dps);
    }

    fn yell_fails(&mut self, unit: UnitId) -> Asked<()> {
        self.play.log.effect(rule::yell_fail, || say!("The Yell of {} has failed", unit));
        self.roster[unit].memory.disgraced = true;
        self.put_to_flight(unit, Flight::Rout)
    }
}

//! Getting into contact: charges and their targets' answers, and closing after the fire.

use super::march::{Gait, MARGIN, March};
use super::{Gaze, List, Look, Referee};
use crate::book::rule;
use crate::kinds::Type;
use crate::procedures::charge::{Onset, Reaction, Wish, stops};
use crate::procedures::check::Degree;
use crate::procedures::fire::{Lie, Volley};
use crate::roster::{Choice, Contact, Mark, Task};
use crate::troops::IMPASSABLE;
use linstock_core::action::Action;
use linstock_core::form::{Answers, Field, Form};
use linstock_core::log::EventKind;
use linstock_core::{Asked, Halt, Refusal, Side, UnitId, refuse, say};

/// With no target, each unit closes on its nearest.
pub const CLOSE: &str = "close";
pub const WISH: &str = "wish";

impl Look<'_> {
    /// The best way into an enemy: the straightest that goes through no friend, if there is one.
    pub fn way_in(&self, unit: UnitId, target: UnitId, gait: Gait) -> Asked<Result<March, Refusal>> {
        let mut best = refuse!(rule::charge_check, "{} has no way in at {}", unit, target);
        for (nth, leg) in
            self.ground.ways_in(unit, target, self.book().move_formations.arc).into_iter().enumerate()
        {
            let mut march = self.survey(unit, &[leg], gait)?;
            let crowded = || self.ground.room(unit, march.end(), self.shape(unit), IMPASSABLE).err();
            let crowded = || crowded().map(|crowded| Refusal::new(rule::move_through, crowded.why(unit)));
            match march.cut.clone().map(|cut| cut.why).or_else(crowded) {
                Some(why) if best.is_err() && (nth == 0 || why.rule != Some(rule::charge_check)) => {
                    best = Err(why)
                }
                Some(_) => {}
                None => {
                    march.passed.retain(|friend| self.jostles(unit, *friend));
                    if march.passed.is_empty() {
                        return Ok(Ok(march));
                    }
                    best = best.or(Ok(march));
                }
            }
        }
        Ok(best)
    }

    /// At a real table the way itself is asked about when the unit goes in.
    fn has_way_in(&self, unit: UnitId, target: UnitId, gait: Gait) -> Asked<bool> {
        let question = say!("Has {} a clear way into contact with {}?", unit, target);
        self.ground.holds(question, true, &|| Ok(self.way_in(unit, target, gait)?.is_ok()))
    }

    pub fn may_charge(&self, unit: UnitId, target: UnitId) -> Asked<()> {
        self.may_attack(unit, target, rule::charge_check)?;
        let troops = self.troops(unit);
        Onset::Charge.allowed(&troops, &self.troops(target))?;
        if troops.kind.is_levy() && self.has(unit, Mark::Unled) {
            return refuse!(rule::type_levy, "{} will not charge without orders", unit);
        }
        self.bears_on(unit, target, troops.rate(self.book()), rule::charge_check)?;
        if self.ground.measures() {
            self.way_in(unit, target, Gait::Charge)??;
        }
        Ok(())
    }

    /// Whether an attack from where a unit stands would fall on the flank or rear.
    pub fn flanks(&self, unit: UnitId, target: UnitId) -> Asked<bool> {
        Ok(self.roster[target].stands() && self.ground.behind(unit, target)?)
    }

    /// What the target of a charge may mean to do: nothing, if it takes no check.
    pub fn wishes(&self, target: UnitId, flank: bool) -> &'static [Wish] {
        let reacts = self.roster[target].stands()
            && !self.has(target, Mark::Reacted)
            && !self.roster.in_contact(target);
        if reacts { Wish::open_to(&self.troops(target), flank) } else { &[] }
    }

    pub fn reaction_form(&self, charge: Contact) -> Form {
        let label = |&wish: &Wish| match wish {
            Wish::Stand if self.may_fire(charge.on).is_ok() && !charge.flank => (wish.id(), "Stand and fire"),
            Wish::Stand => (wish.id(), "Stand"),
            Wish::Countercharge => (wish.id(), "Countercharge"),
            Wish::Evade => (wish.id(), "Evade"),
        };
        let wishes = Wish::open_to(&self.troops(charge.on), charge.flank);
        let title = say!("{} is charged by {}. What will it try to do?", charge.on, charge.by);
        let fields = vec![Field::choice(WISH, "It will", wishes.iter().map(label))];
        Form {
            rule: Some(rule::charge_reaction.as_str().into()),
            ..Form::new(title.words(Some(&self.armies.scenario)), fields)
        }
    }

    /// Checks that a unit is in a state to close, if it has anybody to close on.
    pub fn may_close(&self, unit: UnitId) -> Result<(), Refusal> {
        let troops = self.troops(unit);
        Onset::Close.suits(&troops)?;
        let has = |mark| self.has(unit, mark);
        let (rule, why) = match () {
            _ if self.is_broken(unit) => (rule::army_command, "The command of {} is broken"),
            _ if self.roster.in_contact(unit) => (rule::close_check, "{} is in contact already"),
            _ if has(Mark::TriedToClose) => (rule::close_check, "{} has tried already"),
            _ if has(Mark::Checked) => (rule::close_check, "{} has fallen back or failed in a charge"),
            _ if has(Mark::Controlled) => return Ok(()),
            _ if troops.kind.is_levy() => (rule::type_levy, "{} will not close without orders"),
            _ if has(Mark::Free) || has(Mark::Attacks) => return Ok(()),
            _ => (rule::unc_actions, "{} has had no orders, and is not minded to attack"),
        };
        refuse!(rule, why, unit)
    }

    /// The nearest enemy that a unit could close on.
    pub fn quarry(&self, unit: UnitId) -> Asked<Option<UnitId>> {
        let (mut enemies, scouts) = (self.enemies(unit), self.troops(unit).kind == Type::SkirmishHorse);
        enemies.retain(|enemy| !scouts || !self.roster[*enemy].stands());
        while let Some(shot) = self.sighted(unit, Gaze::Ahead, self.book().close_check.reach, &enemies)? {
            if self.has_way_in(unit, shot.target, Gait::Close)? {
                return Ok(Some(shot.target));
            }
            enemies.retain(|enemy| *enemy != shot.target);
        }
        Ok(None)
    }

    /// At a real table, whether it might.
    pub fn could_close(&self, unit: UnitId) -> bool {
        self.may_close(unit).is_ok() && self.quarry(unit) != Ok(None)
    }

    pub fn may_close_on(&self, unit: UnitId, target: UnitId) -> Asked<()> {
        self.may_attack(unit, target, rule::close_check)?;
        self.may_close(unit)?;
        Onset::Close.allowed(&self.troops(unit), &self.troops(target))?;
        self.bears_on(unit, target, self.book().close_check.reach, rule::close_check)?;
        if self.ground.measures() {
            self.way_in(unit, target, Gait::Close)??;
        }
        Ok(())
    }
}

impl Look<'_> {
    /// Whether a unit that is bent on attacking can charge.
    pub(super) fn would_charge(&self, unit: UnitId, target: UnitId) -> Asked<bool> {
        match self.may_charge(unit, target) {
            Err(Halt::Refused(_)) => Ok(false),
            Ok(()) if !self.ground.measures() => self.has_way_in(unit, target, Gait::Charge),
            other => other.map(|()| true),
        }
    }
}

impl Referee<'_, '_> {
    /// Takes the check to charge or close. True if the unit goes.
    fn dares(&mut self, onset: Onset, Contact { by: unit, on: target, flank, .. }: Contact) -> Asked<bool> {
        let (troops, enemy) = (self.look().troops(unit), self.look().troops(target));
        let degree = onset.dare(self.book(), &troops, &enemy, flank, self.play)?;
        let words = match (onset == Onset::Close, degree.passes()) {
            (true, true) => "{} goes in at {}",
            (true, false) => "{} will not close with {}",
            (false, true) => "{} charges {}",
            (false, false) => "{} will not charge {}",
        };
        self.tell(EventKind::Test, onset.rule(), || say!(words, unit, target));
        if !degree.passes() {
            self.mark(unit, Mark::Checked);
        }
        if degree == Degree::Disaster {
            self.disorder(unit, onset.rule(), || say!("{} falls into disorder", unit));
        }
        Ok(degree.passes())
    }

    pub(super) fn charge(&mut self, unit: UnitId, target: UnitId, checks: bool) -> Asked<()> {
        let look = self.look();
        if !self.roster[unit].stands() || self.roster.in_contact(unit) {
            return Ok(());
        }
        // Those who went before it may have driven its enemy off, or taken its room.
        if !self.roster[target].is_present() || !look.has_way_in(unit, target, Gait::Charge)? {
            self.play.log.effect(rule::charge_check, || say!("{} can no longer get at {}", unit, target));
            return Ok(());
        }
        let charge = Contact { by: unit, on: target, flank: look.flanks(unit, target)?, met: false };
        if !self.dares(if checks { Onset::Charge } else { Onset::Impulse }, charge)? {
            return Ok(());
        }
        match *self.look().wishes(target, charge.flank) {
            [] => self.ride_home(charge),
            [wish] => self.receive(charge, wish),
            _ => {
                self.roster.then([Task::Decide(Choice::React(charge))]);
                Ok(())
            }
        }
    }

    pub(super) fn answer_charge(&mut self, charge: Contact, values: &Answers) -> Asked<()> {
        let given = self.look().reaction_form(charge).fill(values);
        let wish = given
            .map_err(|problem| Refusal::malformed(problem.to_string()))?
            .get(WISH)
            .unwrap_or(Wish::Stand);
        self.roster.tasks.pop();
        self.receive(charge, wish)
    }

    fn receive(&mut self, mut charge: Contact, wish: Wish) -> Asked<()> {
        let Contact { by: unit, on: target, flank, .. } = charge;
        let (troops, loaded) = (self.look().troops(target), self.look().may_fire(target).is_ok());
        let reaction = Reaction::roll(self.book(), &troops, wish, flank, loaded, self.play)?;
        self.mark(target, Mark::Reacted);
        self.tell(EventKind::Test, rule::charge_reaction, || say!("{} {}", target, reaction.words()));
        match reaction {
            Reaction::Stands => {}
            Reaction::Wavers => self.roster[target].state = troops.state.disordered(),
            Reaction::Flees => self.flee(target, Some(unit))?,
            Reaction::Evades => {
                self.mark(target, Mark::Acted);
                self.give_ground(
                    target,
                    &[unit],
                    self.full_move(target),
                    rule::charge_reaction,
                    "{} gets away",
                )?;
            }
            Reaction::Countercharges => {
                self.mark(target, Mark::Acted);
                let way = self.look().way_in(unit, target, Gait::Charge)?;
                let half = way.map_or(0.0, |march| march.spent * self.full_move(unit) / 2.0);
                self.press(target, (None, half, 0.0), rule::charge_reaction, || {
                    say!("{} rides to meet {}", target, unit)
                })?;
                charge.met = true;
            }
            Reaction::Fires if self.stand_and_fire(unit, target)? => return Ok(()),
            Reaction::Fires => {}
        }
        self.ride_home(charge)
    }

    /// True if the volley stops the charge.
    fn stand_and_fire(&mut self, unit: UnitId, firer: UnitId) -> Asked<bool> {
        let (book, troops) = (self.book(), self.look().troops(unit));
        let volley = Volley::new(book, &self.look().troops(firer), &troops, Lie::POINT_BLANK)?;
        let toll = self.give_fire(firer, unit, &volley, rule::charge_stand_fire)?;
        if stops(toll) {
            self.mark(unit, Mark::Checked);
            let way = (Some(firer), self.full_move(unit), book.inches(book.charge_reaction.short) - MARGIN);
            self.press(unit, way, rule::charge_reaction, || say!("{} is brought up short", unit))?;
            self.suffer(unit, toll, Some(firer))?;
        }
        Ok(stops(toll))
    }

    fn ride_home(&mut self, charge: Contact) -> Asked<()> {
        let (unit, present) = (charge.by, self.roster[charge.on].is_present());
        if present && let Ok(march) = self.look().way_in(unit, charge.on, Gait::Charge)? {
            return self.strike(Onset::Charge, charge, march);
        }
        let way = (present.then_some(charge.on), self.full_move(unit), self.berth());
        self.press(unit, way, rule::charge_reaction, || say!("{} rides out its charge", unit))
    }

    fn strike(&mut self, onset: Onset, contact: Contact, mut march: March) -> Asked<()> {
        let Contact { by: unit, on: target, .. } = contact;
        let mut contacts = vec![contact];
        for on in std::mem::take(&mut march.struck)
            .into_iter()
            .filter(|&it| it != target && !self.armies.is_commander(it))
        {
            contacts.push(Contact { by: unit, on, flank: self.look().flanks(unit, on)?, met: false });
        }
        self.ground.place(unit, march.end(), self.look().shape(unit));
        let words = if contact.flank { "{} falls on the flank of {}" } else { "{} reaches {}" };
        self.arrive_by(unit, march, onset.rule(), || say!(words, unit, target))?;
        contacts.retain(|contact| self.roster[contact.on].stands());
        self.roster.contacts.extend(contacts);
        if !self.roster[target].stands() && !self.look().has(target, Mark::Caught) {
            self.mark(target, Mark::Caught);
            self.play.log.effect(rule::flee_move, || say!("{} is cut down as it runs", target));
            self.lose_step(target, rule::flee_move)?;
            self.flee(target, Some(unit))?;
        }
        Ok(())
    }

    /// Those who are bent on attacking go in first.
    pub(super) fn closing(&mut self, side: Side) -> Asked<()> {
        let eager: List =
            self.look().units(side).filter(|&unit| self.look().has(unit, Mark::Attacks)).collect();
        self.close_all(&eager)?;
        self.roster.then([Task::Offer(Choice::Close(side))]);
        Ok(())
    }

    fn close_all(&mut self, units: &[UnitId]) -> Asked<()> {
        for &unit in units {
            if self.look().may_close(unit).is_ok()
                && let Some(target) = self.look().quarry(unit)?
            {
                self.close(unit, target)?;
            }
        }
        Ok(())
    }

    fn close(&mut self, unit: UnitId, target: UnitId) -> Asked<()> {
        self.mark(unit, Mark::TriedToClose);
        self.play.log.cite(rule::close_phase);
        let contact = Contact { by: unit, on: target, flank: self.look().flanks(unit, target)?, met: false };
        if self.dares(Onset::Close, contact)?
            && let Ok(march) = self.look().way_in(unit, target, Gait::Close)?
        {
            self.strike(Onset::Close, contact, march)?;
        }
        Ok(())
    }

    pub(super) fn order_to_close(&mut self, action: &Action) -> Asked<()> {
        let look = self.look();
        match action {
            Action::Order { order, units, target } if order == CLOSE => match (&units[..], *target) {
                (&[unit], Some(target)) => {
                    look.may_close_on(unit, target).and_then(|()| self.close(unit, target))
                }
                ([_, ..], None) => {
                    for &unit in units {
                        // At a real table each is asked about in its turn, since those before it may take its room.
                        let has_nobody =
                            || Ok::<_, Halt>(look.ground.measures() && look.quarry(unit)?.is_none());
                        if self.armies.is_commander(unit) || look.may_close(unit).map(|()| has_nobody())?? {
                            return refuse!(rule::close_check, "{} has nobody to close on", unit);
                        }
                    }
                    self.close_all(units)
                }
                _ => {
                    Err(Refusal::malformed("Name one unit and its target, or several units and none").into())
                }
            },
            _ => refuse!(rule::close_phase, "This is the Closing phase: units may only close with the enemy"),
        }
    }
}

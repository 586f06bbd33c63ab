//! The first three phases: visibility, the random event and the initiative.

use super::{List, Referee};
use crate::book::rule;
use crate::kinds::Arm;
use crate::procedures::fire::{Toll, shock};
use crate::procedures::fortune::{Happening, Initiative, Level, event};
use crate::roster::{Mark, Marks};
use crate::troops::Cover;
use linstock_core::log::EventKind;
use linstock_core::odds::Procedure;
use linstock_core::text::Who;
use linstock_core::{Asked, RuleId, Side, Text, UnitId, say};

impl Referee<'_, '_> {
    fn tell_visibility(&mut self, rule: RuleId, kind: EventKind, why: &'static str) {
        let (level, reach) = (self.roster.level, self.look().visibility());
        self.play.log.cite(level.visibility(self.book(), self.roster.poor_weather).1);
        self.tell(kind, rule, || say!("{}. {}: one can see {}", why, level.words(), reach));
    }

    pub(super) fn visibility_phase(&mut self) {
        let engaged = |marks: Marks| marks.has(Mark::Fired) || marks.has(Mark::Fought);
        let all = self.look().all_units();
        let (engaged, all) =
            (all.clone().filter(|&unit| engaged(self.roster[unit].last)).count(), all.count());
        let before = self.roster.level;
        self.roster.level = before.toward(Level::of(self.book(), engaged, all));
        if self.roster.level != before {
            let count = || say!("{} of the {} units fired or fought last turn", engaged as i32, all as i32);
            self.play.log.note(rule::vis_levels, count);
            let why = if self.roster.level > before { "The smoke thickens" } else { "The smoke thins" };
            self.play.log.cite(rule::vis_phase);
            self.tell_visibility(rule::vis_levels, EventKind::Effect, why);
        }
    }

    fn tell_event(&mut self, text: impl FnOnce() -> Text) {
        self.tell(EventKind::Test, rule::event_table, text);
    }

    /// The unit that an event befalls.
    fn foremost(&mut self, side: Side) -> Asked<Option<UnitId>> {
        let look = self.look();
        let own: List = look.standing(side).filter(|&unit| look.troops(unit).arm() != Arm::Guns).collect();
        let unit = self.ground.foremost(&own, &look.units(side.enemy()).collect::<List>())?;
        if unit.is_none() {
            self.tell_event(|| say!("{} have no troops for it to befall", side));
        }
        Ok(unit)
    }

    pub(super) fn events_phase(&mut self) -> Asked<()> {
        let book = self.book();
        if !book.event_phase.on {
            return Ok(());
        }
        self.play.log.cite(rule::event_phase);
        match event(book, self.armies.terms.attacker, self.play)? {
            Happening::Nothing => self.tell_event(|| say!("Nothing unforeseen happens")),
            weather @ (Happening::Poor | Happening::Clears) => {
                self.roster.poor_weather = weather == Happening::Poor;
                let why =
                    if self.roster.poor_weather { "The weather is poor" } else { "The weather is fair" };
                self.tell_visibility(rule::event_table, EventKind::Test, why);
            }
            wind @ (Happening::Thins | Happening::Thickens) => {
                let lifts = wind == Happening::Thins;
                self.roster.level = self.roster.level.toward(if lifts { Level::Quiet } else { Level::Heavy });
                let why = if lifts { "A wind gets up" } else { "The air hangs still" };
                self.tell_visibility(rule::event_table, EventKind::Test, why);
            }
            mood @ (Happening::Dithers(side) | Happening::Inspired(side)) => {
                let (staff, dithers) =
                    (&mut self.roster.staffs[side.index()], mood == Happening::Dithers(side));
                staff.executions = if dithers { book.event_table.fewer } else { book.event_table.more };
                let (chief, left) = (staff.chief, staff.executions);
                self.tell_event(|| {
                    say!("{} {}, and has {} OE", chief, if dithers { "dithers" } else { "is inspired" }, left)
                });
            }
            Happening::Rash(side) => {
                let Some(unit) = self.foremost(side)? else { return Ok(()) };
                self.mark(unit, Mark::Attacks);
                self.tell_event(|| say!("{} will attack, whatever its orders", unit));
            }
            Happening::Panic(side) => {
                let Some(unit) = self.foremost(side)? else { return Ok(()) };
                let troops = self.look().troops(unit);
                let toll = Toll { step: false, shock: shock(book, &troops, 0, Cover::None, self.play)? };
                self.tell_event(|| say!("An alarm runs through {}: {}", unit, toll.words(&troops)));
                self.suffer(unit, toll, None)?;
            }
        }
        Ok(())
    }

    pub(super) fn initiative_phase(&mut self) -> Asked<()> {
        let chiefs = self.roster.staffs.map(|staff| {
            let lost = self.roster[staff.chief].is_lost();
            (Who::Unit(staff.chief), if lost { 0 } else { self.look().ratings(staff.chief).initiative })
        });
        let first = match self.armies.scenario.first.filter(|_| self.roster.turn == 1) {
            Some(side) => side,
            None => Initiative(chiefs).run(self.play)?.unwrap_or(Side::FIRST),
        };
        self.roster.first = first;
        self.tell(EventKind::Test, rule::seq_activation, || say!("{} have the initiative", first));
        Ok(())
    }
}

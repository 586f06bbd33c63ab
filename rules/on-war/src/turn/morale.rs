//! Losses, routs and rallies.

use super::{List, Referee};
use crate::book::rule;
use crate::formation::Formation;
use crate::procedures::test::Test;
use crate::roster::{Morale, Task, Whereabouts};
use crate::troops::IMPASSABLE;
use linstock_core::ground::{Crowded, Flight};
use linstock_core::log::EventKind;
use linstock_core::{Asked, RuleId, UnitId, Units, say};

impl Referee<'_, '_> {
    /// Takes a piece off the table, and gives the commanders who were with it.
    pub(crate) fn lift(&mut self, unit: UnitId, whereabouts: Whereabouts) -> Units {
        let commanders: Units = self.look().joined(unit).collect();
        commanders.iter().for_each(|&commander| self.roster[commander].with = None);
        let (book, piece) = (self.book(), &mut self.roster[unit]);
        (piece.whereabouts, piece.with, piece.morale) = (whereabouts, None, Morale::default());
        if whereabouts == Whereabouts::Lost {
            (piece.stands, piece.formation) = (0, piece.formation.with(0, book));
        }
        self.ground.remove(unit);
        commanders
    }

    /// Removes a piece, and with a parent its attachments.
    pub(crate) fn destroy(&mut self, unit: UnitId, rule: RuleId, words: &'static str) -> Asked<()> {
        let (head, attachments) = (self.look().head(unit), self.look().attachments(unit).collect::<Units>());
        self.roster[head].morale.bled = true;
        let mut commanders = self.lift(unit, Whereabouts::Lost);
        self.play.log.effect(rule, || say!(words, unit));
        for piece in attachments {
            commanders.extend(self.lift(piece, Whereabouts::Lost));
            self.play.log.effect(rule::morale_unit, || say!("{} is lost with its battalion", piece));
        }
        commanders.into_iter().try_for_each(|commander| self.panic(commander, "{} is swept away in the rout"))
    }

    pub(super) fn lose(&mut self, unit: UnitId, stands: u8, rule: RuleId) -> Asked<()> {
        let (head, piece) = (self.look().head(unit), self.roster[unit]);
        match piece.stands.saturating_sub(stands) {
            _ if stands == 0 => {}
            0 => self.destroy(unit, rule, "{} is destroyed")?,
            left => {
                self.roster[head].morale.bled = true;
                self.reshape(unit, left, piece.formation);
                if matches!(piece.formation, Formation::Square | Formation::Wedge)
                    && self.roster[unit].formation != piece.formation
                {
                    let words = || {
                        say!(
                            "{} has too few stands for a {}, and is now a line",
                            unit,
                            piece.formation.words(left)
                        )
                    };
                    self.play.log.effect(rule::form_shapes, words);
                }
            }
        }
        Ok(())
    }

    /// A unit breaks in a melee.
    pub(super) fn rout(&mut self, unit: UnitId) -> Asked<()> {
        if self.look().troops(unit).class.is_guns() {
            return self.destroy(unit, rule::assault_counter, "{} is abandoned");
        }
        if self.look().parent(unit).is_some() {
            return self.destroy(unit, rule::assault_counter, "{} is scattered");
        }
        (self.roster[unit].morale.routing, self.roster[unit].morale.pinned) = (true, false);
        if self.roster[unit].formation == Formation::Square {
            self.reshape(unit, self.roster[unit].stands, Formation::Column);
        }
        let look = self.look();
        let pieces: Units = [unit].into_iter().chain(look.attachments(unit)).collect();
        let commanders: Units = pieces.iter().flat_map(|&piece| look.joined(piece)).collect();
        commanders.iter().for_each(|&commander| self.roster[commander].with = None);
        for piece in pieces {
            match self.look().troops(piece).class.is_guns() {
                true if self.roster[piece].is_present() => {
                    self.destroy(piece, rule::assault_counter, "{} is abandoned")?
                }
                _ => self.run(piece)?,
            }
        }
        commanders.into_iter().try_for_each(|commander| self.panic(commander, "{} is swept away in the rout"))
    }

    fn panic(&mut self, commander: UnitId, words: &'static str) -> Asked<()> {
        (self.roster[commander].morale.routing, self.roster[commander].with) = (true, None);
        self.play.log.effect(rule::command_stands, || say!(words, commander));
        self.run(commander)
    }

    /// Enemy troops have touched a commander who was alone.
    pub(super) fn overrun(&mut self, commander: UnitId) -> Asked<()> {
        match self.roster[commander].is_present() {
            true => self.panic(commander, "{} is caught alone, and routs"),
            false => Ok(()),
        }
    }

    /// A router's move.
    pub(super) fn run(&mut self, unit: UnitId) -> Asked<()> {
        if !self.roster[unit].is_present() {
            return Ok(());
        }
        let (troops, book) = (self.look().troops(unit), self.book());
        let (toward, inches) = (self.armies.outlook(troops.side).home, troops.class.rate(book).0);
        let fled = self.ground.flee(unit, &Flight { toward, inches, barred: IMPASSABLE })?;
        self.roster[unit].now.moved = true;
        if fled.stopped == Some(Crowded::OffTable) {
            self.tell(EventKind::Move, rule::morale_rout, unit, fled.path, || {
                say!("{} runs for the rear", unit)
            });
            return self.destroy(unit, rule::morale_rout, "{} has fled the field");
        }
        let words =
            if fled.stopped.is_some() { "{} runs, but cannot get far" } else { "{} runs {} for the rear" };
        self.tell(EventKind::Move, rule::morale_rout, unit, fled.path, || say!(words, unit, inches));
        Ok(())
    }

    fn steady(&mut self, unit: UnitId) -> Asked<bool> {
        if self.look().attachments(unit).next().is_some() {
            self.play.log.note(rule::attach_tests, || say!("One test serves {} and its attachments", unit));
        }
        Test::motivation(self.book(), &self.look().troops(unit)).take(self.play)
    }

    pub(super) fn rally(&mut self, unit: UnitId) -> Asked<()> {
        if self.roster[unit].morale.pinned {
            let passed = self.steady(unit)?;
            self.roster[unit].morale.pinned = !passed;
            let words = if passed { "{} is no longer pinned" } else { "{} stays pinned" };
            self.tell_test(rule::fire_pin, || say!(words, unit));
        }
        if !self.roster[unit].morale.routing {
            return Ok(());
        }
        let clear = self.book().morale_rout.clear;
        if let Some(&enemy) = self.ground.near(unit, clear, &self.look().enemies(unit))?.first() {
            self.play.log.effect(rule::morale_rout, || say!("{} cannot rally with {} so near", unit, enemy));
            return Ok(());
        }
        let passed = self.steady(unit)?;
        self.tell_test(rule::morale_rout, || {
            say!(if passed { "{} rallies" } else { "{} fails to rally" }, unit)
        });
        if passed {
            self.re_form(unit);
        }
        Ok(())
    }

    /// Stands a rallied battalion in line, facing the enemy's edge.
    fn re_form(&mut self, unit: UnitId) {
        self.roster[unit].morale.routing = false;
        let (train, mut piece) = (self.pick_up(unit, &[]), self.roster[unit]);
        (piece.formation, piece.now.rallied) = (Formation::Line { files: piece.stands }, true);
        let facing = self.armies.outlook(self.armies.side(unit)).home + 180.0;
        let pose = self.ground.pose(unit);
        self.recast(unit, piece, pose.turned(facing - pose.facing()));
        self.set_down(train);
    }

    /// Every battalion that this step has left below half must test.
    pub(super) fn end_step(&mut self) -> Asked<()> {
        let look = self.look();
        let low = |&unit: &UnitId| look.roster[unit].morale.bled && look.strength(unit).is_low(look.book());
        let sides = [self.roster.active.enemy(), self.roster.active];
        let wavering: List = sides.into_iter().flat_map(|side| look.units(side)).filter(low).collect();
        self.roster.pieces.iter_mut().for_each(|piece| (piece.morale.bled, piece.morale.hits) = (false, 0));
        self.roster.then(wavering.into_iter().map(Task::Waver));
        Ok(())
    }

    pub(super) fn waver(&mut self, unit: UnitId) -> Asked<()> {
        if !self.roster[unit].is_present() {
            return Ok(());
        }
        let strength = self.look().strength(unit);
        self.play.log.note_strength(rule::morale_unit, self.armies.side(unit), || {
            say!("{} has {} of its {} stands", unit, strength.stands, strength.began)
        });
        let passed = self.steady(unit)?;
        self.outlast(unit, passed)?;
        self.search()
    }

    /// What follows from the test of a battalion below half.
    pub(super) fn outlast(&mut self, head: UnitId, passed: bool) -> Asked<()> {
        let words =
            if passed { "{} is badly weakened, but holds" } else { "{} is badly weakened, and gives way" };
        self.tell_test(rule::morale_unit, || say!(words, head));
        if passed { Ok(()) } else { self.destroy(head, rule::morale_unit, "{} is removed") }
    }
}

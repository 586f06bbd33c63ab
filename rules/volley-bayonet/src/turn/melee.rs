//! Fighting a melee out, and what becomes of the losers.

use super::{Look, Referee};
use crate::book::rule;
use crate::procedures::melee::{Melee, Winner};
use crate::roster::{Choice, Contact, Task};
use crate::troops::Troops;
use linstock_core::log::{Event, EventKind};
use linstock_core::odds::Procedure;
use linstock_core::{Asked, UnitId, Units, say};

impl Look<'_> {
    /// All the stands that contacts join to this one, itself first.
    pub fn melee_of(&self, unit: UnitId) -> Units {
        let (mut units, mut next) = (Units::from_slice(&[unit]), 0);
        while let Some(&stand) = units.get(next) {
            for foe in self.roster.foes(stand) {
                units.extend((!units.contains(&foe)).then_some(foe));
            }
            next += 1;
        }
        units
    }
}

impl Referee<'_, '_> {
    pub(super) fn engage(&mut self, unit: UnitId) -> Asked<()> {
        let (look, mut tasks) = (self.look(), Vec::new());
        let units = look.melee_of(unit);
        if units.len() > 2 {
            let engagement = look.engagement(&units)?;
            for (nth, &stand) in units.iter().enumerate() {
                let odd = !usize::from(engagement.pool(&self.armies.laws, nth).dice)
                    .is_multiple_of(engagement.foes(nth).count());
                tasks.extend(odd.then_some(Task::Decide(Choice::OddDice(stand))));
            }
        }
        tasks.push(Task::Melee(unit));
        self.roster.then(tasks);
        Ok(())
    }

    pub(super) fn melee(&mut self, unit: UnitId) -> Asked<()> {
        let (laws, units) = (&self.armies.laws, self.look().melee_of(unit));
        let contacts: Vec<Contact> =
            self.roster.contacts.iter().filter(|contact| units.contains(&contact.charger)).copied().collect();
        let Some(&Contact { charger, target, .. }) = contacts.first() else { return Ok(()) };
        let engagement = self.look().engagement(&units)?;
        let fought = Melee::new(laws, &engagement).run(self.play)?;
        self.play.log.tell(rule::melee_winner, || {
            let pattern = match fought.winner {
                Some(Winner::Chargers) => "{} wins the melee with {}{}",
                Some(Winner::ChargersPushThrough) => "{} drives off {}{}",
                Some(Winner::Defenders) => "{} is beaten off by {}{}",
                _ => "{} and {} destroy each other{}",
            };
            let others = if units.len() > 2 {
                format!(", in a fight of {} stands", units.len())
            } else {
                String::new()
            };
            Event::new(EventKind::Melee, say!(pattern, charger, target, others))
        });
        for (&stand, &lost) in units.iter().zip(&fought.losses) {
            self.roster[stand].now.fought = true;
            self.lose(stand, lost, rule::melee_dice)?;
        }
        self.roster.contacts.retain(|contact| !units.contains(&contact.charger));

        let defenders_won = fought.winner == Some(Winner::Defenders);
        for (nth, &stand) in units.iter().enumerate() {
            if engagement.stands[nth].defending != defenders_won && self.roster[stand].is_present() {
                let foes: Units = contacts.iter().filter_map(|contact| contact.foe_of(stand)).collect();
                self.give_way(
                    stand,
                    engagement.stands[nth].troops,
                    &foes,
                    engagement.gives_ground(laws, nth),
                )?;
            }
        }
        for contact in contacts.iter().rev().filter(|_| !defenders_won) {
            self.offer_pursuit(contact, false, fought.winner == Some(Winner::ChargersPushThrough));
        }
        Ok(())
    }

    /// `troops` is the stand as it fought, so that a fellow loser who falls back through it does not rout it.
    fn give_way(&mut self, unit: UnitId, troops: Troops, foes: &[UnitId], in_order: bool) -> Asked<()> {
        let book = self.book();
        let allowance = troops.allowance(book).0;
        if in_order {
            return self.retreat(
                unit,
                foes,
                allowance * book.opt_skirmish_melee.retreat,
                rule::opt_skirmish_melee,
            );
        }
        if troops.is_disordered() {
            return self.rout(unit, foes, rule::melee_result);
        }
        self.retreat(unit, foes, allowance * book.melee_result.retreat, rule::melee_result)?;
        if self.roster[unit].is_present() {
            self.disorder(unit, rule::melee_result);
        }
        Ok(())
    }
}

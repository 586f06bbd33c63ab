//! The Close Combat phase: each knot of units in contact fights, and the winners follow up.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::kinds::Arm;
use crate::procedures::combat::{Combat, Fate, Fighter, Issue, Link, Stance};
use crate::procedures::nerve;
use crate::roster::{Contact, Mark, Task};
use linstock_core::log::EventKind;
use linstock_core::terrain::Terrains;
use linstock_core::{Asked, Inches, UnitId, Units, say};

impl Look<'_> {
    /// A unit as it would fight. `against` is whoever attacks it, if anybody does.
    pub fn fighter(&self, unit: UnitId, against: Option<UnitId>) -> Asked<Fighter> {
        let (book, troops) = (self.book(), self.troops(unit));
        let footing = against.map(|enemy| self.ground.footing(unit, enemy)).transpose()?.unwrap_or_default();
        let under: Terrains = match troops.arm() {
            Arm::Horse => self.ground.standing_in(unit)?.iter().map(|patch| patch.kind).collect(),
            _ => Terrains::NONE,
        };
        let difficult = under.meets(book.terrain_classes.difficult);
        Ok(Fighter {
            troops,
            stance: Stance { cover: troops.cover(book, footing.cover), uphill: footing.higher, difficult },
        })
    }

    /// The units of the next combat: the first that the side with the initiative began, if there is one.
    fn knot(&self) -> Option<Units> {
        let contacts = &self.roster.contacts;
        let first =
            contacts.iter().find(|it| self.armies.side(it.by) == self.roster.first).or(contacts.first())?;
        let mut units = Units::from_slice(&[first.by, first.on]);
        while let Some(link) = contacts.iter().find(|it| units.contains(&it.by) != units.contains(&it.on)) {
            units.push(if units.contains(&link.by) { link.on } else { link.by });
        }
        Some(units)
    }
}

impl Referee<'_, '_> {
    pub(super) fn fight(&mut self) -> Asked<()> {
        let Some(units) = self.look().knot() else { return Ok(()) };
        let contacts: Vec<Contact> =
            self.roster.contacts.extract_if(.., |it| units.contains(&it.by)).collect();
        let (look, place) = (self.look(), |unit| units.iter().position(|&it| it == unit).unwrap_or(0));
        let fighter = |&unit| look.fighter(unit, contacts.iter().find(|it| it.on == unit).map(|it| it.by));
        let link = |it: &Contact| Link { by: place(it.by), on: place(it.on), flank: it.flank, met: it.met };
        let combat = Combat {
            fighters: units.iter().map(fighter).collect::<Asked<_>>()?,
            links: contacts.iter().map(link).collect(),
        };
        self.play.log.cite(rule::cc_phase);
        let issue = combat.fight(self.book(), self.play)?;
        let lead =
            |side| units.iter().copied().find(|&unit| self.armies.side(unit) == side).unwrap_or(units[0]);
        let words = if issue.routed.is_some() { "{} routs {}" } else { "{} beats {}" };
        let (winner, loser) = (lead(issue.loser.enemy()), lead(issue.loser));
        self.tell(EventKind::Melee, rule::cc_outcome, || say!(words, winner, loser));
        self.settle_combat(&units, &contacts, &combat, issue)?;
        self.roster.then([Task::Fight]);
        Ok(())
    }

    fn settle_combat(
        &mut self,
        units: &[UnitId],
        contacts: &[Contact],
        combat: &Combat,
        issue: Issue,
    ) -> Asked<()> {
        let foes = |unit: UnitId| -> Units {
            let other =
                |it: &Contact| [(it.by, it.on), (it.on, it.by)].into_iter().find(|pair| pair.0 == unit);
            contacts.iter().filter_map(other).map(|pair| pair.1).collect()
        };
        let (mut winners, mut fled) = (Vec::new(), List::new());
        for (nth, &unit) in units.iter().enumerate() {
            self.mark(unit, Mark::Fought);
            let (fate, state) = issue.fate(nth, &combat.fighters[nth].troops);
            if fate == Fate::Wins {
                winners.push((unit, self.storms(unit, foes(unit)[0], contacts)?));
                if state.is_disordered() {
                    self.disorder(unit, rule::cc_outcome, || say!("{} is disordered by the fight", unit));
                }
            }
        }
        for (nth, &unit) in units.iter().enumerate() {
            let (fate, state) = issue.fate(nth, &combat.fighters[nth].troops);
            match fate {
                Fate::Wins => {}
                Fate::Lost => self.lose(unit, rule::cc_outcome, "{} is destroyed")?,
                Fate::FallsBack => {
                    self.roster[unit].state = state;
                    let flankers = contacts.iter().filter(|it| it.on == unit && it.flank).map(|it| it.by);
                    self.fall_back(unit, &flankers.collect::<Units>())?;
                }
                Fate::Flees => {
                    if issue.routed == Some(nth) {
                        self.lose_step(unit, rule::cc_outcome)?;
                    }
                    self.flee(unit, Some(foes(unit)[0]))?;
                    fled.push(unit);
                }
            }
        }
        for (unit, stormed) in winners {
            if stormed {
                self.disorder(unit, rule::terrain_classes, || say!("{} is disordered by the obstacle", unit));
            }
            let (foes, depth) = (foes(unit), |foe| self.look().shape(foe).outline().depth);
            let ground = (self.armies.side(unit) == issue.attacker).then(|| depth(foes[0]));
            self.follow_up(unit, foes.into_iter().find(|foe| fled.contains(foe)), ground)?;
        }
        Ok(())
    }

    /// Whether a unit attacked across an obstacle, or one that its enemy lined.
    fn storms(&self, unit: UnitId, foe: UnitId, contacts: &[Contact]) -> Asked<bool> {
        let lined = || Ok(self.ground.footing(foe, unit)?.cover.meets(self.book().terrain_classes.obstacles));
        match self.look().has(unit, Mark::Stormed) {
            false if contacts.iter().any(|it| it.by == unit && it.on == foe) => lined(),
            stormed => Ok(stormed),
        }
    }

    /// `ground` is how far it steps forward, if it attacked.
    fn follow_up(&mut self, unit: UnitId, fugitive: Option<UnitId>, ground: Option<Inches>) -> Asked<()> {
        let troops = self.look().troops(unit);
        if fugitive.is_some() && troops.arm() == Arm::Horse {
            let pursues = nerve::pursues(self.book(), &troops, self.play)?;
            let words = if pursues { "{} is out of hand" } else { "{} is held in hand" };
            self.tell(EventKind::Test, rule::cc_pursuit, || say!(words, unit));
            if pursues {
                self.mark(unit, Mark::Pursued);
                let way =
                    (fugitive.filter(|&it| self.roster[it].is_present()), self.full_move(unit), self.berth());
                return self.press(unit, way, rule::cc_pursuit, || say!("{} pursues", unit));
            }
        }
        let Some(inches) = ground.filter(|_| troops.arm() != Arm::Guns) else { return Ok(()) };
        self.press(unit, (None, inches, 0.0), rule::cc_outcome, || say!("{} takes the ground", unit))
    }
}

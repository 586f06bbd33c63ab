//! Taking hits: pieces come off, officers fall, and the rest may panic.

use super::Referee;
use crate::book::rule;
use crate::procedures::losses::{Cause, Losses, Toll};
use crate::procedures::nerve::panic_test;
use crate::procedures::{LEADER, aimed};
use crate::roster::{Shot, Whereabouts};
use crate::troops::{Arm, Troops};
use linstock_core::log::EventKind;
use linstock_core::text::{Who, counted};
use linstock_core::{Asked, RuleId, UnitId, say};

/// Hits whose dice have all been rolled, but for the panic test.
pub struct Harm<'a> {
    pub losses: Losses<'a>,
    pub toll: Toll,
}

impl<'a> Referee<'a, '_> {
    pub(super) fn roll_harm(
        &mut self,
        unit: UnitId,
        hits: u8,
        cause: Cause,
        from: UnitId,
    ) -> Asked<Harm<'a>> {
        let party = self.look().party(unit);
        let troops = &party.troops;
        let nearest = match hits > 0 && troops.arm == Arm::Section && troops.gun_count() > 1 {
            true => self.ground.nearest_stand(unit, from)?,
            false => None,
        };
        // Given the choice, an owner spreads the hits.
        let fresher = usize::from(troops.guns[1].hits < troops.guns[0].hits);
        let losses =
            Losses::new(self.book, party, hits, cause, nearest.map_or(fresher, |nth| usize::from(nth > 0)));
        Ok(Harm { toll: losses.officers(self.play)?, losses })
    }

    pub(super) fn suffer(&mut self, unit: UnitId, Harm { losses, toll }: &Harm) -> Asked<()> {
        let (before, after) = (self.roster[unit].troops, losses.party.troops);
        if before == after && toll.wounds == [0; 4] && losses.test.is_none() {
            return Ok(());
        }
        self.play.log.cite(rule::loss_order);
        self.roster[unit].troops = after;
        let (lost, left) = (losses.lost, after.strength());
        match after.arm {
            Arm::Regiment if lost > 0 && left > 0 => self.play.log.tally(
                rule::loss_infantry,
                after.side,
                || say!("{} loses {}, and has {} left", unit, counted(lost, "piece"), left),
                || [say!("{} loses {}", unit, counted(lost, "piece")), say!("{} has {} left", unit, left)],
            ),
            Arm::Section | Arm::Crew if lost > 0 && left > 0 => {
                let pattern = if after.gun_count() < before.gun_count() {
                    "{} loses {} of crew, and with them a gun"
                } else {
                    "{} loses {} of crew"
                };
                self.play.log.effect(rule::loss_crew, || say!(pattern, unit, counted(lost, "piece")))
            }
            _ => {}
        }
        for (nth, &wounds) in toll.wounds.iter().enumerate().filter(|&(_, &wounds)| wounds > 0) {
            self.wound(unit, nth, wounds);
        }
        if left == 0 {
            let (rule, pattern) = match after.arm {
                Arm::Regiment => (rule::loss_infantry, "{} is destroyed"),
                Arm::Section | Arm::Crew => {
                    (rule::loss_crew, "{} has lost its last gunners, and so its guns")
                }
                _ => (rule::skirmish_fire, "{} falls"),
            };
            self.destroy(unit, rule, pattern);
            return Ok(());
        }
        self.show_losses(unit, lost > 0)?;
        let Some(why) = losses.test else { return Ok(()) };
        let party = self.look().party(unit);
        match panic_test(self.book, &party, party.officer_count(), why, self.play)? {
            Some(result) => self.panic(unit, result, rule::panic_test),
            None => {
                let pattern = if after.is_steady() { "{} keeps its nerve" } else { "{} is no worse for it" };
                self.tell(EventKind::Test, rule::panic_test, || say!(pattern, unit));
                Ok(())
            }
        }
    }

    /// Fits its footprint, and that of any guns that it has left behind, to what remains of it.
    pub fn show_losses(&mut self, unit: UnitId, shrunk: bool) -> Asked<()> {
        let troops = self.roster[unit].troops;
        let guns = self.armies.profile(unit).partner.filter(|_| troops.arm == Arm::Crew);
        guns.iter().for_each(|&guns| self.roster[guns].troops.guns = troops.guns);
        if !shrunk {
            return Ok(());
        }
        for piece in guns.into_iter().chain([unit]) {
            self.ground.place(piece, self.ground.pose(piece), self.roster[piece].troops.shape(self.book));
        }
        self.keep_company(unit)
    }

    /// Wounds one of the officers who are with a unit.
    fn wound(&mut self, unit: UnitId, nth: usize, wounds: u8) {
        if let Some(leader) = self.roster[unit].with.filter(|_| nth == LEADER) {
            return self.wound_man(leader, wounds);
        }
        let (who, limit) =
            (self.look().party(unit).officer(nth), self.book.officer_three_wounds.wounds.get());
        let Some(officer) = self.roster[unit].troops.officers.get_mut(nth) else { return };
        *officer = officer.map(|had| had.saturating_add(wounds)).filter(|&all| all < limit);
        let officer = *officer;
        let title =
            || if let Who::Part(title) = who { title.replacen("the", "The", 1) } else { String::new() };
        match officer {
            Some(all) => {
                let all = || counted(all, "wound");
                self.play.log.tally(
                    rule::marker_chips,
                    self.armies.side(unit),
                    || say!("{} of {} is hit, and has {}", title(), unit, all()),
                    || {
                        [
                            say!("{} of {} is hit", title(), unit),
                            say!("{} of {} has {}", title(), unit, all()),
                        ]
                    },
                )
            }
            None => {
                self.play.log.effect(rule::officer_three_wounds, || say!("{} of {} falls", title(), unit))
            }
        }
    }

    fn wound_man(&mut self, man: UnitId, wounds: u8) {
        let troops = &mut self.roster[man].troops;
        let rule = if troops.is_marksman() { rule::skirmish_fire } else { rule::officer_three_wounds };
        if troops.suffer(self.book, wounds, 0) > 0 {
            return self.destroy(man, rule, "{} falls");
        }
        let all = troops.hits;
        self.play.log.tally(
            rule::marker_chips,
            self.armies.side(man),
            || say!("{} is hit, and has {}", man, counted(all, "wound")),
            || [say!("{} is hit", man), say!("{} has {}", man, counted(all, "wound"))],
        );
    }

    /// What a marksman's shot does.
    pub(super) fn pick_off(
        &mut self,
        Shot { firer, target, lie, reacting, .. }: Shot,
        wounds: u8,
    ) -> Asked<()> {
        let party = self.look().party(target);
        let officer = aimed::mark(&party.troops);
        let verb = if reacting { "fires back at" } else { "aims at" };
        self.tell(EventKind::Fire, rule::skirmish_fire, || {
            let result = counted(wounds, "wound");
            match officer {
                Some(nth) => say!(
                    "{} {} {} of {}, {} off: {}",
                    firer,
                    verb,
                    party.officer(nth),
                    target,
                    lie.range,
                    result
                ),
                None => say!("{} {} {}, {} off: {}", firer, verb, target, lie.range, result),
            }
        });
        match officer {
            _ if wounds == 0 => {}
            Some(nth) => self.wound(target, nth, wounds),
            None => self.wound_man(target, wounds),
        }
        Ok(())
    }

    /// Removes a unit with all its pieces. `pattern` has a place for its name.
    pub(super) fn destroy(&mut self, unit: UnitId, rule: RuleId, pattern: &'static str) {
        self.write_off(unit);
        self.play.log.effect(rule, || say!(pattern, unit));
    }

    pub fn write_off(&mut self, unit: UnitId) {
        for piece in [unit].into_iter().chain(self.armies.profile(unit).partner) {
            let troops: &mut Troops = &mut self.roster[piece].troops;
            (troops.pieces, troops.guns[0].crew, troops.guns[1].crew) = (0, 0, 0);
        }
        self.lift(unit);
    }

    /// Takes a unit off the table for good. Guns and their crew go together.
    pub(super) fn lift(&mut self, unit: UnitId) {
        for piece in [unit].into_iter().chain(self.armies.profile(unit).partner) {
            self.part(piece);
            self.ground.remove(piece);
            let piece = &mut self.roster[piece];
            piece.whereabouts =
                if piece.troops.arm == Arm::Crew { Whereabouts::AtGuns } else { Whereabouts::Lost };
            piece.troops.abandoned = false;
        }
    }
}

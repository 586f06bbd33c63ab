//! The command phase: arrivals, successors, and who is in command.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::procedures::Factor;
use crate::roster::{Control, Whereabouts};
use crate::troops::{Quality, Rank};
use linstock_core::{Asked, Inches, RuleId, Side, UnitId, say};

impl Look<'_> {
    pub fn quality(&self, commander: UnitId) -> Quality {
        let leader =
            self.armies.profile(commander).leader.as_ref().filter(|_| !self.roster[commander].successor);
        leader.map_or(Quality::Average, |leader| leader.quality)
    }

    pub fn rank(&self, unit: UnitId) -> Option<Rank> {
        self.armies.profile(unit).leader.as_ref().map(|leader| leader.rank)
    }

    /// How far a commander, or a stand with a UC, reaches.
    pub fn radius(&self, leader: UnitId) -> Option<(Inches, RuleId)> {
        let (book, quality) = (self.book(), &self.book().opt_command_quality);
        Some(match self.rank(leader)? {
            Rank::UC => (book.cmd_unit.radius, rule::cmd_unit),
            _ if quality.on => (quality.radius.of(self.quality(leader)), rule::opt_command_quality),
            _ => (book.cmd_radius.radius, rule::cmd_radius),
        })
    }

    /// His stands that are on the table.
    pub fn led_by(&self, leader: UnitId) -> List {
        let leads = self.armies.profile(leader).leader.iter().flat_map(|leader| &leader.leads);
        leads.copied().filter(|&unit| self.roster[unit].is_present()).collect()
    }

    /// The unrouted stands of a stand's battalion, itself among them.
    pub fn battalion(&self, unit: UnitId) -> List {
        let battalion = self.armies.profile(unit).battalion;
        let mates = self
            .stands(self.armies.side(unit))
            .filter(|&other| self.armies.profile(other).battalion == battalion);
        mates.filter(|&other| other == unit || !self.roster[other].routed).collect()
    }

    /// What the best commander with a stand adds to its morale.
    pub fn inspiration(&self, unit: UnitId) -> Asked<Option<Factor>> {
        let mut best: Option<Factor> = None;
        for commander in self.pieces(self.armies.side(unit)).filter(|&piece| self.rank(piece).is_some()) {
            // A UC who shares a stand is always with it.
            let with = if self.armies.is_commander(commander) {
                self.roster[commander].attached
            } else {
                Some(commander)
            };
            let Some(host) = with else { continue };
            let mate = self.book().opt_commander_morale.on
                && self.armies.profile(host).battalion == self.armies.profile(unit).battalion;
            if host == unit || (mate && self.is_united(host)?) {
                let factor = Factor::commander(
                    self.book(),
                    self.rank(commander) == Some(Rank::AC),
                    self.quality(commander),
                );
                best = best.into_iter().chain(factor).max_by_key(|factor| factor.by);
            }
        }
        Ok(best)
    }

    /// Whether touching stands link all of a stand's battalion.
    fn is_united(&self, unit: UnitId) -> Asked<bool> {
        let battalion = self.battalion(unit);
        Ok(self.ground.linked(unit, &battalion)?.len() == battalion.len())
    }
}

impl Referee<'_, '_> {
    pub(super) fn command_phase(&mut self) -> Asked<()> {
        let side = self.roster.attacker;
        self.bring_on(side);
        self.replace_commanders(side);
        self.judge_command(side)
    }

    fn bring_on(&mut self, side: Side) {
        for unit in self.armies.scenario.due(side, self.roster.turn) {
            let troops = self.look().troops(unit);
            let awaited = self.roster[unit].whereabouts == Whereabouts::Awaited;
            if awaited
                && self.ground.arrive(unit, troops.shape(self.book()), troops.barred(&self.armies.laws))
            {
                self.roster[unit].whereabouts = Whereabouts::Present;
                self.play.log.effect(rule::turn_sequence, || say!("{} arrives", unit));
            }
        }
    }

    fn replace_commanders(&mut self, side: Side) {
        for commander in self.armies.of(side) {
            let Some(wait) = self.roster[commander].returns else { continue };
            self.roster[commander].returns = Some(wait.saturating_sub(1));
            let host = self.look().led_by(commander).into_iter().min_by_key(|&unit| self.roster[unit].routed);
            if wait <= 1 && host.is_some_and(|host| self.set_beside(commander, host).is_some()) {
                let stand = &mut self.roster[commander];
                (stand.whereabouts, stand.returns, stand.successor) = (Whereabouts::Present, None, true);
                self.play.log.effect(rule::cmd_risk, || say!("A successor takes over from {}", commander));
            }
        }
    }

    fn judge_command(&mut self, side: Side) -> Asked<()> {
        let look = self.look();
        let stands: List = look.stands(side).filter(|&unit| !look.roster[unit].routed).collect();
        let (mut commanded, mut out) = (List::new(), stands.clone());
        let mut cited = Vec::new();
        for leader in look.pieces(side) {
            let Some((radius, rule)) = look.radius(leader) else { continue };
            let theirs: List = look
                .led_by(leader)
                .into_iter()
                .filter(|&unit| unit != leader && out.contains(&unit))
                .collect();
            let mut reached = look.ground.led(leader, radius, &theirs)?;
            reached.extend(out.contains(&leader).then_some(leader));
            cited.extend((!reached.is_empty()).then_some(rule));
            out.retain(|unit| !reached.contains(unit));
            commanded.extend(reached);
        }

        let (mut blocks, mut traced) = (Vec::<(UnitId, UnitId)>::new(), List::new());
        for &unit in &out {
            if !traced.contains(&unit) {
                let block = look.ground.linked(unit, &stands)?;
                traced.extend_from_slice(&block);
                let led = block.iter().any(|other| commanded.contains(other));
                blocks.extend(block.into_iter().filter(|_| led).map(|other| (other, unit)));
            }
        }
        let block = |unit: UnitId| blocks.iter().find(|block| block.0 == unit).map(|block| block.1);

        // Skirmishers take their lead from stands in command by the rules above, never from each other.
        let anchors: List = stands
            .iter()
            .copied()
            .filter(|&unit| commanded.contains(&unit) || block(unit).is_some())
            .collect();
        for &unit in out.iter().filter(|&&unit| look.troops(unit).is_skirmishing()) {
            let own_uc =
                |&leader: &UnitId| look.rank(leader) == Some(Rank::UC) && look.led_by(leader).contains(&unit);
            let guides: List = anchors
                .iter()
                .copied()
                .filter(|&other| other != unit)
                .chain(look.pieces(side).filter(own_uc))
                .collect();
            if !look.ground.led(unit, look.book().cmd_skirmishers.radius, &guides)?.is_empty() {
                commanded.push(unit);
                cited.push(rule::cmd_skirmishers);
            }
        }

        cited.into_iter().for_each(|rule| self.play.log.cite(rule));
        for unit in stands {
            let stand = &mut self.roster[unit];
            stand.block = block(unit);
            stand.control = match stand.block {
                _ if commanded.contains(&unit) => Control::Commanded,
                Some(_) => Control::Linked,
                None => Control::Out,
            };
            if stand.control == Control::Out {
                self.play.log.effect(rule::cmd_out, || say!("{} is out of command", unit));
            }
        }
        Ok(())
    }

    /// Notes which stand each of a side's commanders is with: for choice, one that is fighting.
    pub fn attach(&mut self, side: Side) -> Asked<()> {
        let stands: List = self.look().stands(side).collect();
        let commanders: List = self.look().commanders(side).collect();
        let busy = self.ground.sift(say!("Which of these commanders touch a stand?"), &commanders)?;
        for commander in commanders {
            let touching =
                self.ground.touching(commander, if busy.contains(&commander) { &stands } else { &[] })?;
            let need = |unit: &UnitId| (!self.roster.in_contact(*unit), !self.roster[*unit].routed);
            self.roster[commander].attached = touching.into_iter().min_by_key(need);
        }
        Ok(())
    }
}

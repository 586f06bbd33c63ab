//! Command zones, and commanders who are with a unit.

use super::{List, Look, Referee};
use crate::book::rule;
use linstock_core::ground::TOUCH;
use linstock_core::{Asked, Inches, Side, UnitId, refuse, say};

impl Look<'_> {
    /// How near to it a commander must be. Guns need none.
    pub fn command_reach(&self, unit: UnitId) -> Option<Inches> {
        let troops = self.troops(unit);
        let needs = !troops.class.is_guns() && !troops.class.is_commander();
        needs.then(|| self.book().command_zone.reach.of(troops.skill))
    }

    pub fn obeys(&self, unit: UnitId, commander: UnitId) -> bool {
        let men = self.armies.profile(unit);
        commander == self.armies.host(men.troops.side).commander
            || men.nation == self.armies.profile(commander).nation
            || self.is_lent(unit, commander)
    }

    /// Whether the scenario has put a unit under the officers of this commander's nation.
    pub fn is_lent(&self, unit: UnitId, commander: UnitId) -> bool {
        self.armies.profile(unit).obeys.as_ref() == Some(&self.armies.profile(commander).nation)
    }

    /// A side's commanders on the table.
    pub fn commanders(&self, side: Side) -> List {
        let placed = |&unit: &UnitId| self.armies.is_commander(unit) && self.roster[unit].is_placed();
        self.armies.of(side).filter(placed).collect()
    }

    /// The commander who has a unit in his zone, if it needs one; or the reason that it cannot charge.
    pub fn commanded(&self, unit: UnitId) -> Asked<Option<UnitId>> {
        let Some(reach) = self.command_reach(unit) else { return Ok(None) };
        let near = self.ground.led(unit, reach, &self.commanders(self.armies.side(unit)))?;
        let mut obeyed = near.iter().copied().filter(|&commander| self.obeys(unit, commander));
        let steady = obeyed.clone().find(|&commander| !self.roster[commander].morale.routing);
        match (steady, obeyed.next(), near.first()) {
            (Some(commander), ..) => Ok(Some(commander)),
            (_, Some(routing), _) => {
                refuse!(rule::command_rout, "{} is out of command while {} is routing", unit, routing)
            }
            (.., Some(&foreign)) => {
                refuse!(
                    rule::command_nationality,
                    "{} takes no orders from {}, of another nation",
                    unit,
                    foreign
                )
            }
            _ => refuse!(
                rule::command_no_charge,
                "{} has no commander within {}, and cannot charge",
                unit,
                reach
            ),
        }
    }

    /// The commanders who have joined a piece.
    pub fn joined(self, unit: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        self.armies.of(self.armies.side(unit)).filter(move |&other| self.roster[other].with == Some(unit))
    }
}

impl Referee<'_, '_> {
    /// Joins a commander to a unit that he touches, keeping to the same one while he can.
    fn join(&mut self, commander: UnitId) -> Asked<()> {
        let (look, piece) = (self.look(), self.roster[commander]);
        let steady = |unit: UnitId| !look.roster[look.head(unit)].morale.routing;
        let fit = |&unit: &UnitId| {
            look.roster[unit].whereabouts == piece.whereabouts
                && !look.armies.is_commander(unit)
                && steady(unit)
        };
        let with = match piece.with.filter(fit) {
            _ if !steady(commander) => None,
            Some(host) if look.ground.measures() && !look.ground.touching(commander, &[host])?.is_empty() => {
                Some(host)
            }
            _ => {
                let side = look.armies.side(commander);
                let mut hosts =
                    look.ground.around(commander, TOUCH).unwrap_or_else(|| look.armies.of(side).collect());
                hosts.retain(|unit| look.armies.side(*unit) == side && fit(unit));
                look.ground.touching(commander, &hosts)?.first().copied()
            }
        };
        self.roster[commander].with = with;
        Ok(())
    }

    /// At a real table the players say whom each commander is with, as his side's movement ends. The side that
    /// moves second is asked once before that, since it may be shot at first.
    pub(super) fn ask_after_commanders(&mut self) -> Asked<()> {
        let (look, side) = (self.look(), self.roster.active);
        let mut commanders = look.commanders(side);
        if self.roster.turn == 1 && side == self.roster.first {
            commanders.extend(look.commanders(side.enemy()));
        }
        let busy = look.ground.sift(say!("Which of these commanders touch a unit?"), &commanders)?;
        commanders.into_iter().filter(|it| !busy.contains(it)).for_each(|it| self.roster[it].with = None);
        busy.into_iter().try_for_each(|commander| self.join(commander))
    }

    /// On a map, anything that moves may part a commander from his unit or bring him one.
    pub fn mind_commanders(&mut self) {
        let map = self.ground.measures();
        for unit in
            UnitId::all(self.roster.pieces.len()).filter(|&unit| map && self.armies.is_commander(unit))
        {
            // A map has no question to halt with.
            if !self.roster[unit].is_placed() || self.join(unit).is_err() {
                self.roster[unit].with = None;
            }
        }
    }
}

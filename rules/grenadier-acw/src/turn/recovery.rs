//! The end of a turn: resting units shed DPs and refill their pouches.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::troops::{Arm, Grade};
use linstock_core::text::counted;
use linstock_core::{Asked, UnitId, say};

impl Look<'_> {
    /// Whether it has so far neither moved, fired nor fought.
    pub fn is_resting(&self, unit: UnitId) -> bool {
        let piece = &self.roster[unit];
        self.able(unit).is_ok()
            && !piece.now.moved
            && !piece.now.fought
            && piece.memory.fired != self.roster.turn
    }

    /// The DPs that it would shed if the turn ended now.
    pub fn would_shed(&self, unit: UnitId) -> u8 {
        if self.roster[unit].dps == 0 || !self.is_resting(unit) {
            return 0;
        }
        self.troops(unit).sheds(self.book(), self.roster[unit].now.hit)
    }

    /// A wagon that could refill it where it stands.
    pub fn wagon_for(&self, unit: UnitId) -> Asked<Option<UnitId>> {
        let laden = |&wagon: &UnitId| self.armies.arm(wagon) == Arm::Wagon && self.roster[wagon].loads > 0;
        let wagons: List = self.pieces(self.armies.side(unit)).filter(laden).collect();
        Ok(self.ground.near(unit, self.book().fire_low_effect.reach, &wagons)?.first().copied())
    }
}

impl Referee<'_, '_> {
    pub(super) fn recover(&mut self) -> Asked<()> {
        let look = self.look();
        let resting: List = look
            .roster
            .in_turn()
            .into_iter()
            .flat_map(|side| look.pieces(side))
            .filter(|&unit| look.is_resting(unit))
            .collect();
        for unit in resting {
            let (shed, troops) = (self.look().would_shed(unit), self.look().troops(unit));
            if troops.dps > 0 && troops.grade == Grade::Raw {
                self.play.log.cite(rule::dp_raw);
            }
            if shed > 0 {
                self.roster[unit].dps -= shed;
                self.play.log.note(rule::dp_rates, || {
                    say!(
                        if troops.led { "{}, at rest, with a general" } else { "{}, at rest" },
                        troops.grade.words()
                    )
                });
                self.play.log.cite(rule::dp_recover);
                self.play.log.effect(rule::dp_rates, || say!("{} sheds {}", unit, counted(shed, "DP")));
            }
            if troops.low
                && let Some(wagon) = self.look().wagon_for(unit)?
            {
                (self.roster[unit].low, self.roster[wagon].loads) = (false, self.roster[wagon].loads - 1);
                self.play.log.effect(rule::fire_wagon, || say!("{} refills from {}", unit, wagon));
            }
        }
        self.reform_waves()
    }
}

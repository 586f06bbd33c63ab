//! When a regiment lies down, and when it closes up to pass a gap.

use super::marches::Marches;
use crate::order::Order;
use crate::troops::{Arm, Formation, Troops};
use crate::turn::changes::Change;
use linstock_core::contract::General;
use linstock_core::ground::Crowded;
use linstock_core::terrain::Terrains;
use linstock_core::{Inches, UnitId};
use linstock_field::Rect;
use linstock_general::Doctrine;

/// Men who cannot load lying down are up before the enemy is within so far of their range.
const WARNING: Inches = 7.0;
/// A gap is worth closing up for if it is so near ahead.
const AHEAD: Inches = 3.0;

impl Marches<'_> {
    /// The change that a regiment of foot should spend this turn on, if any. `halts` if it is not to march anyway.
    pub(super) fn posture_for(&self, unit: UnitId, halts: bool) -> Option<Change> {
        let (troops, regular) = (self.look().bare(unit), self.general == General::Regular);
        let in_line = regular && troops.arm == Arm::Infantry && troops.formation == Formation::Line;
        match troops.formation {
            _ if troops.prone => (!(in_line && self.is_better_prone(unit, &troops, halts))
                && (regular || troops.may_fire().is_err()))
            .then_some(Change::Prone(false)),
            _ if in_line && self.is_better_prone(unit, &troops, halts) => Some(Change::Prone(true)),
            Formation::ClosedUp(_) if regular && troops.arm == Arm::Infantry => {
                let line = Change::Form(Formation::Line);
                self.has_way(unit, &line.apply(&troops)).then_some(line)
            }
            _ if in_line && !halts => self.must_close_up(unit, &troops).then_some(Change::CloseUp),
            _ => None,
        }
    }

    /// Under fire it is, if it can load there or has nothing to fire at.
    fn is_better_prone(&self, unit: UnitId, troops: &Troops, halts: bool) -> bool {
        let (look, own) = (self.look(), self.piece(unit));
        let loads = Change::Prone(true).apply(troops).may_fire().is_ok();
        if !(halts || loads) || self.is_garrison(unit) {
            return false;
        }
        let standing = own.at_rest();
        let (mut under_fire, mut nearest) = (false, f64::MAX);
        for enemy in look.enemies(unit) {
            let gap = own.rect.gap(self.map().rect(enemy));
            if gap <= look.bare(enemy).reach(look.book()) {
                under_fire = under_fire || self.fire(&self.piece(enemy).stance(), &standing) > 0.0;
            }
            nearest = if look.bare(enemy).is_formed() { nearest.min(gap) } else { nearest };
        }
        let fires =
            || look.shots(unit).is_ok_and(|shots| shots.first().is_some_and(|it| it.range <= own.best_range));
        under_fire
            && nearest > self.habits().wary_within
            && if loads { halts || fires() } else { nearest > own.range + WARNING }
    }

    /// Whether there is room for these troops where the unit is, and a little way on.
    fn has_way(&self, unit: UnitId, troops: &Troops) -> bool {
        let rect = Rect::new(self.look().pose_as(unit, troops), troops.shape(self.look().book()).outline());
        let fits = |ahead| self.map().fits(unit, &rect.at(rect.world(0.0, ahead)), Terrains::NONE).is_ok();
        [0.0, AHEAD / 2.0, AHEAD].into_iter().all(fits)
    }

    /// An attack is held up, with no shot, behind a gap between friends that half its front would pass.
    fn must_close_up(&self, unit: UnitId, troops: &Troops) -> bool {
        let (look, closed) = (self.look(), Change::CloseUp.apply(troops));
        let stopped = |hand: f64| {
            let rect = self.map().rect(unit);
            let wing = Rect {
                centre: rect.world(hand * rect.half_width * 0.8, AHEAD / 2.0),
                half_width: rect.half_width / 5.0,
                ..*rect
            };
            matches!(self.map().fits(unit, &wing, Terrains::NONE), Err(Crowded::By(other)) if look.armies.side(other) == troops.side)
        };
        matches!(look.order_of(unit), Some(Order::Assault(_)))
            && closed.may_be().is_ok()
            && stopped(-1.0)
            && stopped(1.0)
            && self.has_way(unit, &closed)
            && look.shots(unit).is_ok_and(|shots| shots.is_empty())
    }
}

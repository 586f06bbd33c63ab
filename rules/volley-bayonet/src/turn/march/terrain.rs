//! What the terrain charts charge for each area, stream and contour on the way.

use super::{Marcher, Toll};
use crate::book::rule;
use crate::charts::Going;
use crate::troops::Arm;
use linstock_core::route::{Patch, Patches};
use linstock_core::terrain::Terrain;
use linstock_core::{Asked, RuleId, refuse};

impl Marcher<'_> {
    /// A column on a road takes no notice of the ground.
    pub(super) fn rides_road(&self, on_road: bool) -> bool {
        on_road && self.march.troops.is_marching()
    }

    pub(super) fn going(&mut self, patch: Patch) -> (Going, RuleId) {
        let known = self.look.known(patch);
        if known.is_none() {
            self.march.marsh.get_or_insert((patch.feature, self.step));
        }
        let (chart, rule) = self.march.troops.chart(self.look.book());
        (
            chart.of(known.unwrap_or(Terrain::Broken)),
            if patch.kind == Terrain::Marsh { rule::terrain_marsh } else { rule },
        )
    }

    fn suffer(&mut self, kind: Terrain, going: Going, rule: RuleId) -> Asked<()> {
        if going.barred {
            return refuse!(rule, "{} cannot enter the {}", self.unit, kind.words());
        }
        if going.half {
            let what = match kind {
                Terrain::Ford => "a ford",
                Terrain::Bridge => "a bridge",
                Terrain::Stream => "a stream",
                Terrain::MarshyStream => "a marshy stream",
                other => other.words(),
            };
            self.pay_half(what, rule)?;
        }
        if going.disorders {
            self.shake(kind.words(), rule);
        }
        if going.loses_guns && std::mem::take(&mut self.march.stand.dedicated_guns) {
            self.note(Toll::GunsLost, rule);
        }
        Ok(())
    }

    pub(super) fn enter(&mut self, patch: Patch, on_road: bool) -> Asked<()> {
        let (troops, laws) = (self.march.troops, &self.look.armies.laws);
        if patch.kind == Terrain::Town && laws.scale.is_close() {
            if troops.barred(laws).has(Terrain::Town) {
                return refuse!(rule::terrain_streets, "Cavalry and guns keep to the streets");
            }
            if troops.arm != Arm::Commander && self.within.iter().any(|from| from.kind == Terrain::Town) {
                return refuse!(
                    rule::terrain_streets,
                    "{} must come out into the street to reach another block",
                    self.unit
                );
            }
        } else if self.rides_road(on_road) || (patch.kind == Terrain::Town && on_road) {
            return Ok(());
        }
        let (going, rule) = self.going(patch);
        self.suffer(patch.kind, going, rule)
    }

    /// At the closer scales, troops who would be disordered by entering a town block are so by leaving it too.
    pub(super) fn leave_block(&mut self, now_within: &Patches) {
        let in_town = |within: &Patches| within.iter().any(|patch| patch.kind == Terrain::Town);
        if self.look.armies.laws.scale.is_close()
            && in_town(&self.within)
            && !in_town(now_within)
            && self.march.troops.chart(self.look.book()).0.of(Terrain::Town).disorders
        {
            self.shake("coming out into the street", rule::terrain_streets);
        }
    }

    pub(super) fn cross(&mut self, kind: Terrain, by: Option<Terrain>, on_road: bool) -> Asked<()> {
        let (chart, rule) = self.march.troops.chart(self.look.book());
        let water = matches!(kind, Terrain::River | Terrain::Stream | Terrain::MarshyStream);
        match by.filter(|_| water).unwrap_or(kind) {
            Terrain::Bridge if self.march.troops.is_marching() => Ok(()),
            Terrain::Bridge if self.march.stand.now.hurrying => {
                self.shake("hurrying over a bridge", rule);
                Ok(())
            }
            // A road that is drawn over a river still needs its bridge or ford.
            kind if self.rides_road(on_road) && kind != Terrain::River => Ok(()),
            kind => self.suffer(kind, chart.of(kind), rule),
        }
    }

    pub(super) fn contour(&mut self, up: bool, on_road: bool) -> Asked<()> {
        let (chart, rule) = self.march.troops.chart(self.look.book());
        if self.rides_road(on_road) {
            return Ok(());
        }
        let crossed = &mut self.march.stand.now.contours;
        *crossed = crossed.saturating_add(1);
        let (pays, what) = if self.march.troops.is_gun() {
            (up, "hauling guns uphill")
        } else {
            (*crossed > 1, "a second contour")
        };
        if pays && chart.of(Terrain::Hill).half { self.pay_half(what, rule) } else { Ok(()) }
    }
}

//! Which pieces the enemy can see, and where he last saw the rest.

use crate::Fogbound;
use crate::book::values::unseen_units;
use linstock_core::ground::Sight;
use linstock_core::measure::HAIR;
use linstock_core::{Inches, Pose, Side, UnitId};
use linstock_field::{Land, Map, Rect};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sighting {
    #[default]
    Unseen,
    /// Only by troops in hiding, so its own side does not know it.
    Spied,
    Seen,
}

/// What the enemy knows of one piece. A save holds it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trace {
    pub sighting: Sighting,
    /// The turn in which it last gave itself away.
    pub exposed: Option<u16>,
    pub last_seen: Option<Pose>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Watch(pub Vec<Trace>);

/// How far, and through what, pieces can see just now.
pub struct Eyes<'a> {
    land: &'a Land,
    sight: Sight,
    near: Inches,
}

impl<'a> Eyes<'a> {
    pub fn new(map: &'a Map, sight: Sight, terms: &unseen_units) -> Eyes<'a> {
        Eyes {
            land: map.land(),
            sight: Sight { limit: sight.limit.min(terms.farthest), ..sight },
            near: terms.near,
        }
    }

    /// Sight is mutual, so that learning that one is seen tells nothing of an enemy who is not.
    pub fn meet(&self, one: &Rect, other: &Rect) -> bool {
        let apart = one.centre.distance(other.centre) - one.radius() - other.radius();
        let sees = |from, to| self.land.spots(from, to, &self.sight).is_ok();
        one.gap_within(other, self.near + HAIR).is_some()
            || (apart <= self.sight.limit && (sees(one, other) || sees(other, one)))
    }
}

/// On the table, and not hidden by the rule set's own rules.
pub fn is_out(map: &Map, unit: UnitId) -> bool {
    map.has(unit) && !map.is_hidden(unit)
}

pub fn side_of(battle: &impl Fogbound, unit: UnitId) -> Side {
    battle.scenario().unit(unit).side
}

impl Watch {
    pub fn of(&self, unit: UnitId) -> &Trace {
        &self.0[unit.index()]
    }

    pub fn units(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        UnitId::all(self.0.len())
    }

    /// Whether it is on the table without the enemy's knowing where.
    pub fn hides(&self, map: &Map, unit: UnitId) -> bool {
        map.has(unit) && self.of(unit).sighting == Sighting::Unseen
    }

    /// The pieces that the fog keeps from a side, or with `None` from either.
    pub fn kept_from(&self, battle: &impl Fogbound, side: Option<Side>) -> Vec<UnitId> {
        let Some(map) = &battle.table().map else { return Vec::new() };
        let kept = |&unit: &UnitId| match side {
            Some(side) => side_of(battle, unit) != side && self.of(unit).sighting == Sighting::Unseen,
            None => self.of(unit).sighting != Sighting::Seen,
        };
        self.units().filter(|&unit| is_out(map, unit)).filter(kept).collect()
    }

    pub fn expose(&mut self, unit: UnitId, turn: u16) {
        self.0[unit.index()].exposed = Some(turn);
    }

    /// Brings every sighting up to date. Given the map as it was earlier in the same phase, a piece that has not
    /// stirred since stays in view, so that no order of a side's is spoilt by its own last move.
    pub fn look(&mut self, battle: &impl Fogbound, terms: &unseen_units, earlier: Option<&Map>) {
        let Some(map) = &battle.table().map else { return };
        let (eyes, turn) = (Eyes::new(map, battle.sight(), terms), battle.clock().turn);
        let state = |map: &Map, unit| (map.pose(unit), map.shape(unit), map.has(unit), map.is_hidden(unit));
        let stirred = |unit| earlier.is_none_or(|earlier| state(earlier, unit) != state(map, unit));
        let all = Side::BOTH.map(|side| {
            self.units().filter(|&unit| map.has(unit) && side_of(battle, unit) == side).collect::<Vec<_>>()
        });
        let movers = [0, 1].map(|nth| all[nth].iter().copied().filter(|&it| stirred(it)).collect::<Vec<_>>());
        for (unit, trace) in self.units().zip(&mut self.0) {
            let enemy = side_of(battle, unit).enemy().index();
            let (mut sighting, watchers) = match () {
                _ if !is_out(map, unit) => (Sighting::Unseen, &[][..]),
                _ if trace.exposed == Some(turn) => (Sighting::Seen, &[][..]),
                _ if stirred(unit) => (Sighting::Unseen, &all[enemy][..]),
                _ => (trace.sighting, &movers[enemy][..]),
            };
            for &watcher in watchers {
                let best = if map.is_hidden(watcher) { Sighting::Spied } else { Sighting::Seen };
                if best > sighting && eyes.meet(map.rect(watcher), map.rect(unit)) {
                    sighting = best;
                }
            }
            trace.sighting = sighting;
            if sighting != Sighting::Unseen {
                trace.last_seen = Some(map.pose(unit));
            }
        }
    }
}

//! States that the rules should have made impossible, for the conformance suite to look for.

use crate::battle::Field;
use crate::roster::Phase;
use crate::troops::IMPASSABLE;
use crate::turn::Look;
use linstock_core::UnitId;
use linstock_core::ground::TOUCH;
use linstock_field::Map;

impl Field {
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::from_iter(self.roster.misfit(&self.armies).map(str::to_owned));
        let mut blame =
            |unit, fault: &str| faults.push(format!("{} {fault}", self.armies.scenario.unit(unit).name));
        for unit in UnitId::all(self.roster.pieces.len()) {
            let placing =
                self.table.map.as_ref().and_then(|map| self.looking(|look| misplaced(look, map, unit)));
            placing
                .or(self.looking(|look| disordered(look, unit)))
                .into_iter()
                .for_each(|fault| blame(unit, fault));
        }
        for (unit, clash) in self.table.map.iter().flat_map(Map::clashes) {
            blame(unit, &format!("is misplaced: {clash:?}"));
        }
        faults
    }
}

fn disordered(look: Look, unit: UnitId) -> Option<&'static str> {
    let (piece, troops) = (&look.roster[unit], look.troops(unit));
    let faults = [
        (troops.routing && troops.class.is_guns(), "is artillery, and routing"),
        (troops.routing && troops.pinned, "is both pinned and routing"),
        (troops.routing && piece.with.is_some(), "is routing, and still with a unit"),
        (look.parent(unit).is_some_and(|parent| look.roster[parent].is_lost()), "has outlived its parent"),
        (
            piece.is_hidden() && look.roster.phase != Phase::Deployment && !troops.class.is_light(),
            "cannot hide",
        ),
    ];
    faults.into_iter().find(|fault| fault.0 && piece.is_placed()).map(|fault| fault.1)
}

fn misplaced(look: Look, map: &Map, unit: UnitId) -> Option<&'static str> {
    let piece = &look.roster[unit];
    if map.has(unit) != piece.is_placed() || (map.has(unit) && map.is_hidden(unit) != piece.is_hidden()) {
        return Some("is not on the map as it is on the roster");
    }
    let apart = |host| map.rect(unit).gap(map.rect(host)) > 2.0 * TOUCH;
    let faults = [
        (map.shape(unit) != look.shape(unit), "is not drawn in its formation"),
        (
            map.land().under(map.rect(unit), IMPASSABLE).is_some() && !look.armies.is_commander(unit),
            "is on barred ground",
        ),
        (piece.with.is_some_and(apart), "is with a unit that he does not touch"),
    ];
    faults.into_iter().find(|fault| fault.0 && piece.is_placed()).map(|fault| fault.1)
}

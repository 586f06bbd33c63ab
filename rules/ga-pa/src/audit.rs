//! States that the rules should have made impossible, for the conformance suite to look for.

use crate::battle::Field;
use crate::roster::Phase;
use crate::troops::IMPASSABLE;
use crate::turn::Look;
use linstock_core::UnitId;
use linstock_field::Map;

impl Field {
    pub fn faults(&self) -> Vec<String> {
        let name = |unit| &self.armies.scenario.unit(unit).name;
        let (map, mut faults) =
            (self.table.map.as_ref(), Vec::from_iter(self.roster.misfit(&self.armies).map(String::from)));
        self.looking(|look| {
            let fault = |unit| impossible(look, map, unit).map(|fault| format!("{} {fault}", name(unit)));
            faults.extend(UnitId::all(self.roster.pieces.len()).filter_map(fault));
        });
        let clashes = map.into_iter().flat_map(Map::clashes);
        faults.extend(clashes.map(|(unit, clash)| format!("{} is misplaced: {clash:?}", name(unit))));
        faults
    }
}

fn impossible(look: Look, map: Option<&Map>, unit: UnitId) -> Option<&'static str> {
    let (piece, phase) = (&look.roster[unit], look.roster.phase);
    if map.is_some_and(|map| map.has(unit) != piece.is_present()) {
        return Some("is not on the map as it is on the roster");
    }
    let faults = [
        (map.is_some_and(|map| map.shape(unit) != look.shape(unit)), "is not drawn in its formation"),
        (map.is_some_and(|map| map.land().under(map.rect(unit), IMPASSABLE).is_some()), "is in the river"),
        (piece.state.is_fleeing() && look.troops(unit).is_unlimbered(), "is fleeing, and unlimbered"),
        (piece.horseless && !piece.state.afoot, "is riding horses that it has lost"),
        (
            look.roster.in_contact(unit) && !(Phase::Orders..=Phase::Combat).contains(&phase),
            "is still in contact",
        ),
    ];
    faults.into_iter().find(|fault| fault.0 && piece.is_present()).map(|fault| fault.1)
}

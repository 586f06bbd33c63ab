//! States that the rules should have made impossible, for the conformance suite to look for.

use crate::battle::Field;
use crate::turn::Look;
use linstock_core::UnitId;
use linstock_field::Map;

impl Field {
    pub fn faults(&self) -> Vec<String> {
        let (map, name) = (self.table.map.as_ref(), |unit| &self.armies.scenario.unit(unit).name);
        let clashes = map
            .into_iter()
            .flat_map(Map::clashes)
            .map(|(unit, clash)| format!("{} is misplaced: {clash:?}", name(unit)));
        let fault =
            |unit| Some(format!("{} {}", name(unit), self.looking(|look| impossible(look, map, unit))?));
        let pieces = UnitId::all(self.roster.pieces.len()).filter_map(fault);
        self.roster.misfit(&self.armies).map(str::to_owned).into_iter().chain(clashes).chain(pieces).collect()
    }
}

fn impossible(look: Look, map: Option<&Map>, unit: UnitId) -> Option<&'static str> {
    let (piece, troops, book) = (&look.roster[unit], look.bare(unit), look.book());
    if map.is_some_and(|map| map.has(unit) != piece.is_placed() || map.is_hidden(unit) != piece.is_hidden()) {
        return Some("is not on the map as it is on the roster");
    }
    let faults = [
        (map.is_some_and(|map| map.shape(unit) != look.shape(unit)), "is not drawn in its formation"),
        (troops.is_remnant(book), "should have been lost"),
        (troops.battery.manned_by(book, troops.figures) != troops.battery, "has a gun with no crew"),
        (troops.flight.is_some() && look.in_melee(unit), "is both fleeing and in a melee"),
        (troops.flight.is_some() && (troops.prone || troops.is_unlimbered()), "is fleeing, but cannot move"),
        (piece.supports && !look.is_in_contact(look.first_wave(unit)), "supports a melee that is over"),
        (piece.is_hidden() && piece.memory.fired > 0, "has fired, and is still hidden"),
    ];
    faults.into_iter().find(|fault| fault.0 && piece.is_placed()).map(|fault| fault.1)
}

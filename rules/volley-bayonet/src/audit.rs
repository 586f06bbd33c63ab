//! States that the rules should have made impossible, for the conformance suite to look for.

use crate::battle::Field;
use crate::troops::{Arm, Disorder, Formation};
use linstock_core::UnitId;
use linstock_core::ground::TOUCH;
use linstock_core::measure::HAIR;

impl Field {
    pub fn faults(&self) -> Vec<String> {
        let name = |unit: UnitId| &self.armies.scenario.unit(unit).name;
        let mut faults: Vec<String> =
            self.roster.misfit(&self.armies).map(str::to_owned).into_iter().collect();
        for contact in self.roster.contacts.iter().filter(|it| !self.touch(it.charger, it.target)) {
            let (charger, target) = (name(contact.charger), name(contact.target));
            faults.push(format!("{charger} is in contact with {target}, but does not touch it"));
        }
        for unit in UnitId::all(self.roster.stands.len()) {
            faults.extend(self.fault_of(unit).map(|fault| format!("{} {fault}", name(unit))));
        }
        let clashes = self.table.map.iter().flat_map(|map| map.clashes());
        faults.extend(clashes.map(|(unit, clash)| format!("{} is misplaced: {clash:?}", name(unit))));
        faults
    }

    fn touch(&self, one: UnitId, other: UnitId) -> bool {
        let near = self
            .table
            .map
            .as_ref()
            .is_none_or(|map| map.rect(one).gap(map.rect(other)) <= TOUCH + 5.0 * HAIR);
        near && self.roster[one].is_present() && self.roster[other].is_present()
    }

    fn fault_of(&self, unit: UnitId) -> Option<&'static str> {
        let (stand, map) = (&self.roster[unit], self.table.map.as_ref());
        let troops = self.armies.troops(unit, stand);
        let steady = troops.formation == Formation::Line && (troops.arm == Arm::Infantry || troops.is_gun());
        let barred = troops.barred(&self.armies.laws);
        Some(match () {
            _ if map.is_some_and(|map| map.has(unit) != stand.is_present()) => {
                "is on only one of the map and the roster"
            }
            _ if !stand.is_present() => return None,
            _ if stand.stationary && (!steady || stand.routed || stand.disorder == Disorder::Yellow) => {
                "is stationary, and cannot be"
            }
            _ if stand.attached.is_some_and(|host| !self.touch(unit, host)) => {
                "is attached to a stand that he does not touch"
            }
            _ if map.is_some_and(|map| map.land().under(map.rect(unit), barred).is_some()) => {
                "stands on prohibited ground"
            }
            _ => return None,
        })
    }
}

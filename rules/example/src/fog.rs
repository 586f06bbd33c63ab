//! What there is to forget, when strengths are hidden or units unseen.

use crate::battle::{Company, Field};
use linstock_core::ground::Sight;
use linstock_core::measure::Shape;
use linstock_core::{RuleId, Side, UnitId, Units};
use linstock_field::Table;
use linstock_fog::Fogbound;

impl Fogbound for Field {
    const COUNTS: &[RuleId] = &[];
    const COMMAND: &[RuleId] = &[];

    fn table(&self) -> &Table {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    fn sight(&self) -> Sight {
        self.armies.sight.clone()
    }

    fn at_issue(&self) -> Units {
        Units::new()
    }

    fn forget_losses(&mut self, side: Side) {
        for unit in self.looking(|look| Vec::from_iter(look.present(side))) {
            self.roster.companies[unit.index()].strength = self.armies.full[unit.index()];
        }
    }

    fn forget(&mut self, unit: UnitId) -> Shape {
        let company = &mut self.roster.companies[unit.index()];
        *company = Company { acted: false, awaited: true, ..*company };
        crate::muster::shape()
    }

    fn suppose(&mut self, unit: UnitId) {
        self.roster.companies[unit.index()].awaited = false;
    }
}

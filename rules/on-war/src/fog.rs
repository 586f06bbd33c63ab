//! What there is to forget, when strengths are hidden or units unseen.

use crate::battle::Field;
use crate::book::rule;
use crate::roster::{Choice, Piece, Whereabouts};
use linstock_core::ground::Sight;
use linstock_core::measure::Shape;
use linstock_core::{RuleId, Side, UnitId, Units};
use linstock_field::Table;
use linstock_fog::Fogbound;

impl Fogbound for Field {
    const COUNTS: &[RuleId] = &[rule::org_stand];
    const COMMAND: &[RuleId] = &[rule::command_no_charge];

    fn table(&self) -> &Table {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    fn sight(&self) -> Sight {
        self.armies.sight.clone()
    }

    fn known_to(&self, side: Option<Side>) -> Field {
        self.as_seen_by(side)
    }

    fn at_issue(&self) -> Units {
        let Some(Choice::Square(charge)) = self.roster.choice() else { return Units::new() };
        Units::from_slice(&[charge.attacker, charge.target])
    }

    /// Stands can be counted on the table.
    fn forget_losses(&mut self, side: Side) {
        self.armies.of(side).for_each(|unit| self.roster[unit].morale.hits = 0);
    }

    fn forget(&mut self, unit: UnitId) -> Shape {
        let (mustered, stands) = (self.armies.as_mustered(unit), self.roster[unit].stands);
        let (formation, detached) =
            (mustered.formation.with(stands, &self.armies.book), self.roster[unit].detached);
        self.roster[unit] =
            Piece { whereabouts: Whereabouts::Awaited, stands, formation, detached, ..mustered };
        for piece in &mut self.roster.pieces {
            piece.with.take_if(|host| *host == unit);
        }
        self.armies.shape(unit, &self.roster[unit])
    }

    fn suppose(&mut self, unit: UnitId) {
        self.roster[unit].whereabouts = Whereabouts::Present;
    }
}

//! What there is to forget, when strengths are hidden or units unseen.

use crate::battle::Field;
use crate::book::rule;
use crate::roster::{Choice, Marks, Piece, Whereabouts};
use crate::troops::State;
use linstock_core::ground::Sight;
use linstock_core::measure::Shape;
use linstock_core::{RuleId, Side, UnitId, Units};
use linstock_field::Table;
use linstock_fog::Fogbound;

impl Fogbound for Field {
    const COUNTS: &[RuleId] = &[];
    const COMMAND: &[RuleId] = &[rule::cmd_sight];

    fn table(&self) -> &Table {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    fn sight(&self) -> Sight {
        Sight { limit: self.looking(|look| look.visibility()), ..self.armies.sight.clone() }
    }

    fn at_issue(&self) -> Units {
        let Some(Choice::React(charge)) = self.roster.choice() else { return Units::new() };
        Units::from_slice(&[charge.by, charge.on])
    }

    fn forget_losses(&mut self, side: Side) {
        for &unit in &self.armies.host(side).units {
            if !self.roster[unit].is_lost() {
                self.roster[unit].state.steps = self.armies.profile(unit).troops.state.steps;
            }
        }
    }

    fn forget(&mut self, unit: UnitId) -> Shape {
        let (was, fresh) = (self.roster[unit], Marks::default());
        let state = State { steps: was.state.steps, ..self.armies.profile(unit).troops.state };
        self.roster[unit] = Piece {
            whereabouts: Whereabouts::Awaited,
            state,
            now: fresh,
            last: fresh,
            with: None,
            spent: 0,
            ..was
        };
        for piece in &mut self.roster.pieces {
            piece.with.take_if(|other| *other == unit);
        }
        self.armies.shape(unit, state)
    }

    fn suppose(&mut self, unit: UnitId) {
        self.roster[unit].whereabouts = Whereabouts::Present;
    }
}

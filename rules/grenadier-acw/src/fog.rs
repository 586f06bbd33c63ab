//! What there is to forget, when strengths are hidden or units unseen.

use crate::battle::Field;
use crate::book::rule;
use crate::roster::{Piece, Whereabouts};
use crate::tasks::Choice;
use crate::troops::Troops;
use linstock_core::ground::Sight;
use linstock_core::measure::Shape;
use linstock_core::{RuleId, Side, UnitId, Units};
use linstock_field::Table;
use linstock_fog::Fogbound;

impl Fogbound for Field {
    const COUNTS: &[RuleId] = &[rule::scale_ratio, rule::unit_dismounted];
    const COMMAND: &[RuleId] = &[rule::cmd_outside];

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
        let Some(Choice::React(charge)) = self.roster.choice() else { return Units::new() };
        Units::from_slice(&[charge.attacker, charge.target])
    }

    /// Each unit is given the most figures that would stand on the same bases.
    fn forget_losses(&mut self, side: Side) {
        let (armies, book) = (&*self.armies, &self.armies.book);
        for unit in armies.of(side) {
            let piece = &mut self.roster[unit];
            (piece.low, piece.loads) = (false, book.fire_wagon.loads);
            if piece.figures > 0 {
                let troops = armies.troops(unit, piece);
                let fits = |&figures: &u8| Troops { figures, ..troops }.shape(book) == troops.shape(book);
                piece.figures = (piece.figures..=piece.began).rfind(fits).unwrap_or(piece.figures);
            }
        }
    }

    fn forget(&mut self, unit: UnitId) -> Shape {
        let Piece { figures, began, serving, quality, .. } = self.roster[unit];
        let (whereabouts, mustered) = (Whereabouts::Awaited, self.armies.as_mustered(unit));
        self.roster[unit] = Piece { whereabouts, figures, began, serving, quality, ..mustered };
        for link in
            self.roster.pieces.iter_mut().flat_map(|it| [&mut it.with, &mut it.behind, &mut it.pursues])
        {
            link.take_if(|other| *other == unit);
        }
        self.armies.troops(unit, &self.roster[unit]).shape(&self.armies.book)
    }

    fn suppose(&mut self, unit: UnitId) {
        self.roster[unit].whereabouts = Whereabouts::Present;
    }
}

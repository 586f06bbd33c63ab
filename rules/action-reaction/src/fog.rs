//! What there is to forget, when strengths are hidden or units unseen.

use crate::battle::Field;
use crate::book::rule;
use crate::roster::{Choice, Piece, Whereabouts};
use crate::troops::{Arm, Gun, Troops};
use linstock_core::ground::Sight;
use linstock_core::measure::Shape;
use linstock_core::{RuleId, Side, UnitId, Units};
use linstock_field::Table;
use linstock_fog::Fogbound;

impl Fogbound for Field {
    const COUNTS: &[RuleId] = &[rule::force_infantry_piece, rule::force_crew];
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
        let Some(Choice::Override(provoked)) = self.roster.choice() else { return Units::new() };
        Units::from_slice(&[provoked.unit, provoked.by])
    }

    /// Pieces of infantry, and of a crew that is away from its guns, can be counted on the table.
    fn forget_losses(&mut self, side: Side) {
        for unit in self.armies.of(side) {
            let (start, piece) = (&self.armies.profile(unit).start, &mut self.roster[unit]);
            let (troops, lost) = (&mut piece.troops, piece.whereabouts == Whereabouts::Lost);
            troops.hits = 0;
            troops.officers = troops.officers.map(|officer| officer.map(|_| 0));
            for (gun, fresh) in troops.guns.iter_mut().zip(start.guns) {
                let manned = troops.arm == Arm::Section && gun.crew > 0 && !lost;
                *gun = Gun { crew: if manned { fresh.crew } else { gun.crew }, fired: gun.fired, ..fresh };
            }
        }
    }

    fn forget(&mut self, unit: UnitId) -> Shape {
        let (Troops { pieces, guns, .. }, start) =
            (self.roster[unit].troops, self.armies.profile(unit).start);
        let guns = [0, 1].map(|nth| Gun { crew: guns[nth].crew, ..start.guns[nth] });
        self.roster[unit] = Piece::new(Troops { pieces, guns, ..start }, Whereabouts::Awaited);
        for piece in &mut self.roster.pieces {
            piece.with.take_if(|other| *other == unit);
        }
        self.roster[unit].troops.shape(&self.armies.book)
    }

    fn suppose(&mut self, unit: UnitId) {
        self.roster[unit].whereabouts = Whereabouts::Present;
    }
}

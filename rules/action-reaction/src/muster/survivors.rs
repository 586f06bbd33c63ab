//! What is left of a unit, in a scenario's keys.

use crate::battle::Field;
use crate::roster::Whereabouts;
use crate::troops::Arm;
use linstock_core::UnitId;
use linstock_core::form::{Answers, answers};

impl Field {
    pub fn muster_out(&self, pieces: &[UnitId]) -> Option<Answers> {
        let left = |arm: Arm| {
            let pieces = pieces.iter().map(|&unit| &self.roster[unit]);
            pieces
                .filter(move |it| it.troops.arm == arm && it.whereabouts != Whereabouts::Lost)
                .map(|it| it.troops)
        };
        let arm = self.roster[pieces[0]].troops.arm;
        let troops = left(arm).next()?;
        Some(match arm {
            Arm::Regiment => {
                let men =
                    u32::from(troops.pieces) * u32::from(self.armies.book.force_infantry_piece.men.get());
                // Somebody steps up before the next battle.
                let officers = troops.officers.iter().flatten().count().max(1);
                let skirmishers = Some(left(Arm::Skirmisher).count()).filter(|&count| count > 0);
                answers([
                    ("men", men.into()),
                    ("pieces", serde_json::Value::Null),
                    ("officers", officers.into()),
                    ("skirmishers", skirmishers.into()),
                ])
            }
            Arm::Section => {
                answers([("guns", left(arm).map(|section| section.gun_count()).sum::<u8>().into())])
            }
            _ => Answers::new(),
        })
    }
}

//! The computer generals. One general serves every rule set, in three layers: a [`Plan`] for each
//! command, a post in line for each of its units, then the best legal move toward that post. A rule set
//! supplies a [`Doctrine`]: what its troops are for, what fire and charges are worth, and its own orders.
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

mod baselines;
mod body;
mod charges;
pub mod doctrine;
pub mod fire;
mod leaders;
mod line;
mod memo;
mod plans;
mod posts;
mod postures;
mod regular;
mod staff;
mod tactics;
mod trial;
mod weigh;

pub use doctrine::Doctrine;
pub use memo::Memo;
pub use plans::{Plan, zeal};
pub use trial::{Trial, blind};

use doctrine::Stance;
use linstock_core::contract::General;
use linstock_core::{Inches, Side, UnitId};
use staff::Staff;

/// Gives the doctrine a side's moves for one turn.
pub fn manoeuvre(doctrine: &mut dyn Doctrine, side: Side, general: General) {
    let mut staff = Staff::new(doctrine, side);
    match general {
        _ if staff.foes.is_empty() && staff.stakes.objectives.is_empty() => {}
        General::Hold => staff.stand_to(),
        General::Rush => staff.rush(),
        General::Regular | General::Random => staff.fight(),
    }
}

/// Whether a victor should step forward so far onto the ground that it has won.
pub fn follows_up(doctrine: &mut dyn Doctrine, side: Side, unit: UnitId, inches: Inches) -> bool {
    let staff = Staff::new(doctrine, side);
    staff.piece(unit).is_some_and(|piece| {
        let ahead = piece.rect.at(piece.rect.world(0.0, inches));
        let merit =
            |rect| staff.ground(&piece, &rect) - staff.peril(&Stance { rect, ..piece.stance() }, None);
        merit(ahead) >= merit(piece.rect)
    })
}

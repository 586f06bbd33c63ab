//! The computer generals. One general serves every rule set, in three layers: a [`Plan`] for each
//! command, a post in line for each of its units, then the best legal move toward that post. A rule set
//! supplies a [`Doctrine`]: what its troops are for, what fire and charges are worth, and its own orders.
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

mod baselines;
mod bidden;
mod body;
mod charges;
mod crowd;
pub mod doctrine;
pub mod fire;
mod host;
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

pub use crowd::{CROWD, by_parts};
pub use doctrine::Doctrine;
pub use memo::Memo;
pub use plans::{Plan, zeal};
pub use trial::{Trial, blind};

use doctrine::Stance;
use linstock_core::contract::General;
use linstock_core::plans::{Intention, Outlook};
use linstock_core::{Inches, Side, UnitId};
use staff::Staff;

/// Gives the doctrine a side's moves for one turn.
pub fn manoeuvre(doctrine: &mut dyn Doctrine, side: Side, general: General) {
    let mut staff = Staff::new(doctrine, side);
    match general {
        _ if staff.foes.is_empty() && staff.stakes.objectives.is_empty() => {}
        General::Hold => staff.stand_to(),
        General::Rush => staff.rush(),
        General::Regular | General::Veteran | General::Random => staff.fight(),
    }
}

/// What `regular` would have each of a side's commands do now. At a real table he has no doctrine, and no plans.
pub fn intentions(doctrine: Option<impl Doctrine>, side: Side) -> Vec<Intention> {
    doctrine.map(|mut doctrine| Staff::new(&mut doctrine, side).intentions()).unwrap_or_default()
}

pub fn outlook(doctrine: Option<impl Doctrine>, side: Side) -> Outlook {
    let Some(mut doctrine) = doctrine else { return Outlook::default() };
    let Staff { stakes, own, foes, .. } = Staff::new(&mut doctrine, side);
    // A side's lead is reckoned from what it needs to win, so a draw is midway between the two.
    let lead = (stakes.lead - doctrine.stakes(side.enemy()).lead) / 2.0;
    Outlook { lead, might: [plans::might(&own), plans::might(&foes)] }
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

//! What there is to forget, when strengths are hidden or units unseen.

use crate::battle::Field;
use crate::roster::{Choice, Stand, Whereabouts};
use crate::troops::Arm;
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
        self.looking(|look| look.sight().clone())
    }

    fn at_issue(&self) -> Units {
        let shots = match self.roster.choice() {
            Some(Choice::Reply { shots, .. }) => &shots[..],
            Some(Choice::FallBack(hit)) => std::slice::from_ref(&hit.shot),
            _ => &[],
        };
        shots.iter().flat_map(|shot| [shot.firer, shot.target]).collect()
    }

    /// A stand of skirmishers has 1 SP, and the first formed stand of a unit is given all the rest.
    fn forget_losses(&mut self, side: Side) {
        let (armies, roster) = (&*self.armies, &mut self.roster);
        for unit in armies.of(side) {
            let profile = armies.profile(unit);
            let kin = profile.family.clone().map(UnitId).filter(|&it| roster[it].strength > 0);
            let formed = kin.clone().find(|&it| armies.troops(it, &roster[it]).arm != Arm::Skirmishers);
            let rest = profile.troops.began_with.saturating_sub(kin.count() as u8);
            let stand = &mut roster[unit];
            stand.strength = stand.strength.min(1) + if formed == Some(unit) { rest } else { 0 };
            stand.now.shot = 0;
        }
        let brigades = roster.brigades.iter_mut().zip(&armies.brigades);
        brigades.filter(|(_, brigade)| brigade.side == side).for_each(|(wear, _)| wear.lost = 0);
    }

    fn forget(&mut self, unit: UnitId) -> Shape {
        let (start, strength) = (self.armies.profile(unit).start, self.roster[unit].strength);
        self.roster[unit] = Stand { whereabouts: Whereabouts::Awaited, strength, attached: None, ..start };
        for stand in &mut self.roster.stands {
            stand.attached.take_if(|host| *host == unit);
        }
        self.armies.troops(unit, &self.roster[unit]).shape(&self.armies.laws.book)
    }

    fn suppose(&mut self, unit: UnitId) {
        self.roster[unit].whereabouts = Whereabouts::Present;
    }
}

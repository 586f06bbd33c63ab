//! Says who may be told of each event.

use crate::Fogbound;
use crate::watch::side_of;
use linstock_core::log::{Event, EventKind, Line};
use linstock_core::{Side, UnitId, Units};

fn named(event: &Event) -> impl Iterator<Item = UnitId> + '_ {
    event.text.units().chain(event.trail.as_ref().map(|trail| trail.unit))
}

fn of_one_side(battle: &impl Fogbound, units: &[UnitId]) -> bool {
    units.iter().all(|&unit| side_of(battle, unit) == side_of(battle, units[0]))
}

/// The pieces that an event gives away: any that fire or fight, or have to do with an enemy.
pub fn gives_away(battle: &impl Fogbound, event: &Event) -> Units {
    let units: Units = named(event).collect();
    let fights = matches!(event.kind, EventKind::Fire | EventKind::Melee) || !of_one_side(battle, &units);
    if fights && event.secret.is_none() { units } else { Units::new() }
}

/// Keeps an event from the enemy if it is about a piece that was out of his sight at its start or its end.
pub fn veil(battle: &impl Fogbound, event: &mut Event, unseen: impl Fn(UnitId) -> bool) {
    if event.secret.is_some() || matches!(event.kind, EventKind::Turn | EventKind::Verdict) {
        return;
    }
    if !gives_away(battle, event).is_empty() {
        event.trail.take_if(|trail| unseen(trail.unit));
        return;
    }
    // A roll between the two sides, as for the initiative, is everybody's business.
    let mut cited: Units = event.working.iter().flat_map(|line| line.text.units()).collect();
    if !of_one_side(battle, &cited) {
        cited.clear();
    }
    let about = named(event).chain(cited).find(|&unit| unseen(unit));
    event.secret = about.map(|unit| side_of(battle, unit));
}

/// An event without what tells a side's strength, and then that, for the side alone.
pub fn discreetly(battle: &impl Fogbound, mut event: Event) -> impl Iterator<Item = Event> {
    if event.kind == EventKind::Override {
        event.secret = event.text.units().next().map(|unit| side_of(battle, unit));
    }
    let asides = Side::BOTH.map(|side| {
        let lines = event.working.extract_if(.., |line| line.secret == Some(side));
        let mut lines = lines.map(|line| Line { secret: None, ..line });
        let Line { rule, text, .. } = lines.next()?;
        let aside =
            Event { rule: Some(rule), working: lines.collect(), ..Event::new(EventKind::Effect, text) };
        Some(aside.known_only_to(side))
    });
    [event].into_iter().chain(asides.into_iter().flatten())
}

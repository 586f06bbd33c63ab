//! Orders that run into unseen pieces. They are cut short, and never refused.

use crate::Fogbound;
use crate::battle::Fogged;
use crate::book::rule;
use linstock_core::action::{Action, Leg, Move};
use linstock_core::dice::{Kindest, Typed};
use linstock_core::log::Log;
use linstock_core::measure::HAIR;
use linstock_core::route::Step;
use linstock_core::{Asked, Halt, Inches, Play, Refusal, Side, UnitId, Units, refuse};
use linstock_field::{Map, Rect, after};

/// How finely a move is cut.
const PACE: Inches = 0.25;

/// What comes of an order that its side had no reason to doubt.
pub struct Outcome {
    /// As much of it as can be done.
    pub action: Option<Action>,
    /// The pieces that prevent the rest.
    pub found: Units,
}

/// Tries an action on a copy. Whether one is legal never hangs on its dice.
pub fn try_out(battle: &mut impl Fogbound, side: Side, action: &Action) -> Asked<()> {
    match battle.act(side, action, &mut Play::new(&mut Kindest, &mut Log::silent())) {
        refused @ Err(Halt::Refused(_)) => refused,
        _ => Ok(()),
    }
}

fn needs_dice(battle: &impl Fogbound, side: Side, action: &Action) -> bool {
    let outcome = battle.clone().act(side, action, &mut Play::new(&mut Typed::default(), &mut Log::silent()));
    matches!(outcome, Err(Halt::Dice(_)))
}

/// The length of the longest of some moves.
fn length(map: &Map, moves: &[Move]) -> Inches {
    let inches = |step: Step| if let Step::Stretch { inches, .. } = step { inches } else { 0.0 };
    let of =
        |one: &Move| map.trace(one.unit, &one.legs).waypoints.into_iter().map(|it| inches(it.step)).sum();
    moves.iter().map(of).fold(0.0, f64::max)
}

/// A group halts together.
fn cut(moves: &[Move], inches: Inches) -> Action {
    let short = |one: &Move| Move { unit: one.unit, legs: Leg::shortened(&one.legs, inches) };
    Action::Move { moves: moves.iter().map(short).collect() }
}

/// Every distance at which moves could be cut short, from the least.
fn paces(map: &Map, moves: &[Move]) -> impl DoubleEndedIterator<Item = Inches> + use<> {
    (1..(length(map, moves) / PACE).ceil() as u32).map(|pace| f64::from(pace) * PACE)
}

impl<B: Fogbound> Fogged<B> {
    /// Refuses an order only for what its side knows.
    pub fn weigh(&self, side: Side, action: &Action) -> Asked<Outcome> {
        let (Some(map), false) = (&self.battle.table().map, matches!(action, Action::Override { .. })) else {
            return Ok(Outcome { action: Some(action.clone()), found: Units::new() });
        };
        let mut seen = self.copy_for(Some(side));
        seen.check_sight(&action.names())?;
        try_out(&mut seen.battle, side, action)?;

        let unseen = seen.veil.map(|veil| veil.unseen).unwrap_or_default();
        let (action, mut found) = self.halted(map, action, &unseen).unwrap_or((action.clone(), Units::new()));
        // A die may stop it sooner, and then there is nothing to find.
        if !found.is_empty() && needs_dice(&self.battle, side, &action) {
            found.clear();
        }
        let allows = |action: &Action| try_out(&mut self.battle.clone(), side, action).is_ok();
        if unseen.is_empty() || allows(&action) {
            return Ok(Outcome { action: Some(action), found });
        }
        let found = Units::from_iter(self.culprit(map, side, &action, unseen));
        let shorter = match &action {
            Action::Move { moves } => paces(map, moves).rev().map(|inches| cut(moves, inches)).find(allows),
            _ => None,
        };
        // With nobody to blame, the rules must say why not.
        Ok(Outcome { action: shorter.or(found.is_empty().then_some(action)), found })
    }

    /// Refuses to have anything to do with a piece that this copy has forgotten.
    pub fn check_sight(&self, units: &[UnitId]) -> Result<(), Refusal> {
        match units.iter().find(|&&unit| self.has_forgotten(unit)) {
            Some(&unit) => refuse!(rule::unseen_units, "{} is not in sight", unit),
            None => Ok(()),
        }
    }

    /// A march as far as where it first comes near unseen pieces, and those. A charge presses on if it can.
    fn halted(&self, map: &Map, action: &Action, unseen: &[UnitId]) -> Option<(Action, Units)> {
        let Action::Move { moves } = action else { return None };
        if unseen.is_empty() || moves.iter().flat_map(|one| &one.legs).any(|leg| leg.target().is_some()) {
            return None;
        }
        let near = self.terms.book.unseen_units.near + HAIR;
        paces(map, moves).find_map(|inches| {
            let met = |one: &Move| {
                let (size, legs) = (map.shape(one.unit).outline(), Leg::shortened(&one.legs, inches));
                let end = legs.iter().fold(map.pose(one.unit), |pose, leg| after(pose, size, leg));
                let rect = Rect::new(end, size);
                unseen.iter().copied().filter(move |&other| rect.gap_within(map.rect(other), near).is_some())
            };
            let found: Units = moves.iter().flat_map(met).collect();
            (!found.is_empty()).then(|| (cut(moves, inches), found))
        })
    }

    /// Puts the unseen pieces back one by one, nearest first, until there is one that prevents the action.
    fn culprit(&self, map: &Map, side: Side, action: &Action, mut unseen: Vec<UnitId>) -> Option<UnitId> {
        let actors = action.actors();
        let gap = |&unit: &UnitId| {
            actors.iter().map(|&it| map.rect(it).gap(map.rect(unit))).fold(f64::MAX, f64::min)
        };
        unseen.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        let prevents = |&nth: &usize| {
            let mut known = self.without(Some(side), &unseen[nth + 1..]);
            try_out(&mut known, side, action).is_err()
        };
        (0..unseen.len()).find(prevents).map(|nth| unseen[nth])
    }
}

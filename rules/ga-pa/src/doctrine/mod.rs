//! How a general fights under these rules. Orders go to groups and are few, so he weighs each against what the
//! troops would do if left alone, and has no use for the shared general's plan for every unit.

mod answers;
mod commanders;
mod horse;
mod marches;
mod schemes;
mod worth;

pub use worth::Wagers;

use crate::battle::Field;
use crate::roster::Choice;
use crate::turn::Look;
use linstock_core::action::Action;
use linstock_core::contract::{General, Scope};
use linstock_core::{Inches, Point, Side, UnitId};
use linstock_field::{Map, Rect};
use linstock_general::blind;

/// He attacks until he is this many times as far ahead as it takes to win.
const SAFE_LEAD: f64 = 1.5;
/// How much harm to the enemy counts for after that: he has a won battle to lose.
const CAREFUL: f64 = 0.3;
/// How much harm to the enemy counts for while he attacks, and what that gains by the last turn.
const EAGER: f64 = 1.15;
const DESPERATE: f64 = 1.0;

/// The battle as one player's general sees it.
struct Staff<'a> {
    field: &'a Field,
    look: Look<'a>,
    map: &'a Map,
    scope: &'a Scope,
    side: Side,
    general: General,
    /// The enemy's units that are not fleeing.
    foes: Vec<(UnitId, Rect)>,
    /// More than 1 if he has to attack.
    zeal: f64,
    /// He would win if the battle ended now.
    leading: bool,
}

impl<'a> Staff<'a> {
    fn new(field: &'a Field, scope: &'a Scope, general: General) -> Option<Staff<'a>> {
        let (map, side) = (field.table.map.as_ref()?, scope.side);
        let look = Look { armies: &field.armies, roster: &field.roster, ground: map };
        let foes = look.standing(side.enemy()).map(|foe| (foe, *map.rect(foe))).collect();
        let (scores, margin) = (look.scores(), look.armies.terms.points * look.book().post_score.marginal);
        let (lead, left) = (
            scores[side.index()] - scores[side.enemy().index()],
            look.armies.scenario.turns - look.roster.turn + 1,
        );
        let zeal = match lead {
            _ if lead >= SAFE_LEAD * margin || (lead >= margin && left <= 2) => CAREFUL,
            _ if lead >= margin => EAGER,
            _ => EAGER + DESPERATE / f64::from(left),
        };
        Some(Staff { field, look, map, scope, side, general, foes, zeal, leading: lead >= margin })
    }

    fn leads(&self, unit: UnitId) -> bool {
        self.scope.has(unit, &self.field.armies.scenario)
    }

    fn inches(&self, paces: u16) -> Inches {
        self.look.book().inches(paces)
    }

    fn at(&self, unit: UnitId) -> Point {
        self.map.rect(unit).centre
    }

    /// The enemy nearest to a piece, and the gap between them.
    fn nearest_foe(&self, unit: UnitId) -> Option<(UnitId, Inches)> {
        let rect = self.map.rect(unit);
        let rough = |foe: &Rect| (foe.centre - rect.centre).length() - foe.half_width;
        let least = self
            .foes
            .iter()
            .map(|(_, foe)| (foe.centre - rect.centre).dot(foe.centre - rect.centre))
            .reduce(f64::min)?
            .sqrt();
        let near = self.foes.iter().filter(|(_, foe)| rough(foe) <= least);
        near.map(|(foe, theirs)| (*foe, rect.gap(theirs))).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

pub fn advise(field: &Field, scope: &Scope, general: General) -> Vec<Action> {
    let Ok(choice) = field.owed(scope.side) else { return Vec::new() };
    let Some(staff) = Staff::new(field, scope, general) else { return blind(field, scope) };
    match choice {
        Choice::Deploy(_) => vec![Action::Done],
        Choice::Command(_) => staff.command(),
        Choice::Free(_) => vec![staff.free_move().unwrap_or(Action::Done)],
        Choice::React(charge) => vec![staff.receive(charge)],
        Choice::Aim(_) => staff.lay_guns(),
        Choice::Close(_) => vec![staff.close().unwrap_or(Action::Done)],
    }
}

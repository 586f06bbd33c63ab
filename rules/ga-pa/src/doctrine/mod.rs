//! How a general fights under these rules. Orders go to groups and are few, so he weighs each against what the
//! troops would do if left alone, and has no use for the shared general's plan for every unit.

mod answers;
mod bidden;
mod commanders;
mod habits;
mod horse;
mod marches;
mod schemes;
mod worth;

pub use worth::Wagers;

use crate::battle::Field;
use crate::roster::Choice;
use crate::turn::Look;
use linstock_core::action::Action;
use linstock_core::contract::{Counsel, General, Scope};
use linstock_core::plans::{Intention, Outlook, Plans, School};
use linstock_core::{Inches, Point, Side, UnitId};
use linstock_field::{Map, Rect};
use linstock_general::{CROWD, blind};
use std::cell::OnceCell;

/// He attacks until he is this many times as far ahead as it takes to win. `veteran` keeps on to the last turns.
const SAFE_LEAD: f64 = 1.5;
/// How much harm to the enemy counts for after that: he has a won battle to lose.
const CAREFUL: f64 = 0.3;
/// How much harm to the enemy counts for while he attacks, and what that gains by the last turn.
const EAGER: f64 = 1.15;
const DESPERATE: f64 = 1.0;
/// In paces: a great army looks this near for its enemy first.
const AT_HAND: u16 = 700;

/// The battle as one player's general sees it.
struct Staff<'a> {
    field: &'a Field,
    look: Look<'a>,
    map: &'a Map,
    scope: &'a Scope,
    side: Side,
    general: General,
    plans: &'a Plans,
    /// The enemy's units that are not fleeing.
    foes: Vec<(UnitId, Rect)>,
    /// More than 1 if he has to attack.
    zeal: f64,
    /// He would win if the battle ended now.
    leading: bool,
    /// For each piece, the enemy nearest to it; and whether his foot have yet to come up.
    nearest: Vec<OnceCell<Option<(UnitId, Inches)>>>,
    foot_to_come: OnceCell<bool>,
}

impl<'a> Staff<'a> {
    fn new(field: &'a Field, scope: &'a Scope, general: General, plans: &'a Plans) -> Option<Staff<'a>> {
        let (map, side) = (field.table.map.as_ref()?, scope.side);
        let look = Look { armies: &field.armies, roster: &field.roster, ground: map };
        let foes = look.standing(side.enemy()).map(|foe| (foe, *map.rect(foe))).collect();
        let (scores, margin) = (look.scores(), look.armies.terms.points * look.book().post_score.marginal);
        let (lead, left) = (
            scores[side.index()] - scores[side.enemy().index()],
            look.armies.scenario.turns - look.roster.turn + 1,
        );
        let zeal = match lead {
            _ if (lead >= SAFE_LEAD * margin && !plans.seasoned) || (lead >= margin && left <= 2) => CAREFUL,
            _ if lead >= margin => EAGER,
            _ => EAGER + DESPERATE / f64::from(left),
        };
        let (zeal, nearest) =
            (plans.zeal().unwrap_or(zeal), vec![OnceCell::new(); look.armies.scenario.units.len()]);
        let leading = plans.zeal().map_or(lead >= margin, |zeal| zeal < 1.0);
        Some(Staff {
            field,
            look,
            map,
            scope,
            side,
            general,
            plans,
            foes,
            zeal,
            leading,
            nearest,
            foot_to_come: OnceCell::new(),
        })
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
        *self.nearest[unit.index()].get_or_init(|| self.look_for_foe(unit))
    }

    fn look_for_foe(&self, unit: UnitId) -> Option<(UnitId, Inches)> {
        let (rect, reach) = (self.map.rect(unit), self.inches(AT_HAND));
        let about = (self.foes.len() > CROWD).then(|| self.look.ground.around(unit, reach)).flatten();
        let foe = |id: UnitId| Some(&self.foes[self.foes.binary_search_by_key(&id, |foe| foe.0).ok()?]);
        let at_hand = about.map(|about| about.into_iter().filter_map(foe).collect::<Vec<_>>());
        let found =
            at_hand.and_then(|foes| nearest(rect, foes.iter().copied())).filter(|&(_, gap)| gap <= reach);
        found.or_else(|| nearest(rect, self.foes.iter()))
    }
}

fn nearest<'a>(
    to: &Rect,
    foes: impl Iterator<Item = &'a (UnitId, Rect)> + Clone,
) -> Option<(UnitId, Inches)> {
    let squared = foes.clone().map(|(_, foe)| (foe.centre - to.centre).dot(foe.centre - to.centre));
    let least = squared.reduce(f64::min)?.sqrt();
    let about = |foe: &Rect| (foe.centre.x - to.centre.x).abs() <= least + foe.half_width + 1.0;
    let near = foes.filter(|(_, foe)| about(foe) && foe.centre.distance(to.centre) - foe.half_width <= least);
    near.map(|(foe, theirs)| (*foe, to.gap(theirs))).min_by(|a, b| a.1.total_cmp(&b.1))
}

impl Counsel for Field {
    fn advise(&self, scope: &Scope, general: General, plans: &Plans) -> Vec<Action> {
        let Ok(choice) = self.owed(scope.side) else { return Vec::new() };
        let Some(staff) = Staff::new(self, scope, general, plans) else { return blind(self, scope) };
        match choice {
            Choice::Deploy(_) => vec![Action::Done],
            Choice::Command(_) => staff.command(),
            Choice::Free(_) => vec![staff.free_move().unwrap_or(Action::Done)],
            Choice::React(charge) => vec![staff.receive(charge)],
            Choice::Aim(_) => staff.lay_guns(),
            Choice::Close(_) => vec![staff.close().unwrap_or(Action::Done)],
        }
    }

    fn intentions(&self, scope: &Scope, plans: &Plans) -> Vec<Intention> {
        Staff::new(self, scope, General::Regular, plans).map(|staff| staff.intentions()).unwrap_or_default()
    }

    fn outlook(&self, side: Side) -> Outlook {
        self.looking(|look| {
            let (sides, scores) = ([side, side.enemy()], look.scores());
            let worth = |unit: UnitId| f64::from(look.armies.profile(unit).cost) - look.forfeit(unit);
            let might = |side| look.standing(side).filter(|&unit| !look.is_broken(unit)).map(worth).sum();
            Outlook { lead: scores[side.index()] - scores[side.enemy().index()], might: sides.map(might) }
        })
    }

    fn school(&self) -> School {
        School { foresight: 160, opening: None, wary: true }
    }
}

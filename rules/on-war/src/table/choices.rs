//! What one unit can be told to do, each with the reason if it cannot.

use crate::battle::Field;
use crate::book::rule;
use crate::formation::{Asking, Formation};
use crate::roster::Choice as Owed;
use crate::turn::Look;
use crate::turn::attachments::Post;
use crate::turn::changes::Change;
use crate::turn::deploy::{HIDE, REVEAL};
use crate::turn::fire::{FIRE, FIRE_LIGHT};
use crate::turn::movement::{LEAVE, STAY};
use linstock_core::action::{Action, Leg};
use linstock_core::log::Log;
use linstock_core::view::{Choice, Remark};
use linstock_core::{RuleId, UnitId, say};

impl Field {
    /// A choice that is disabled if the rules would refuse it.
    fn tried(&self, label: impl Into<String>, unit: UnitId, action: Action, rule: RuleId) -> Choice {
        let halt = self.after(self.armies.side(unit), &action, &mut Log::silent()).err();
        Choice::new(label, action, rule, halt.and_then(|halt| Remark::objection(halt, &self.armies.scenario)))
    }

    fn order(&self, label: &str, order: &'static str, unit: UnitId, rule: RuleId) -> Choice {
        self.tried(label, unit, Action::order(order, unit, None), rule)
    }

    pub(super) fn choices(&self, look: Look, unit: UnitId, owed: Owed) -> Vec<Choice> {
        let hidden = self.roster[unit].is_hidden();
        match owed {
            _ if self.armies.is_commander(unit) => Vec::new(),
            Owed::Deploy(_) => [self.formations(look, unit), self.posts(look, unit)].concat(),
            Owed::Forward(_) if look.is_scout(unit) => {
                [self.scouting(unit), self.formations(look, unit)].concat()
            }
            Owed::Move if hidden => vec![self.order("Come out of hiding", REVEAL, unit, rule::deploy_hidden)],
            Owed::Move => {
                let apart = look.parent(unit).is_some() && !look.is_leashed(unit);
                let stay = apart.then(|| self.order("Stay behind", STAY, unit, rule::attach_separate));
                let leave = look
                    .has_exit(unit)
                    .then(|| self.order("March off the table", LEAVE, unit, rule::victory_points));
                leave
                    .into_iter()
                    .chain(self.formations(look, unit))
                    .chain(self.posts(look, unit))
                    .chain(stay)
                    .collect()
            }
            Owed::Shoot if !hidden => self.targets(look, unit),
            Owed::Assault if !hidden => self.assaults(look, unit),
            Owed::Breakthrough(winner) if winner == unit => self.assaults(look, unit),
            _ => Vec::new(),
        }
    }

    pub(super) fn scouting(&self, unit: UnitId) -> Vec<Choice> {
        let forward = self
            .covert(unit, true)
            .map(|action| Choice::new("Go forward, out of sight", action, rule::deploy_forward, None));
        let (label, order) = if self.roster[unit].lurks { ("Do not hide", REVEAL) } else { ("Hide", HIDE) };
        [self.order(label, order, unit, rule::deploy_hidden)].into_iter().chain(forward).collect()
    }

    pub(super) fn formations(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let (troops, book) = (look.troops(unit), look.book());
        let wide = book.line_bonus.files;
        let askings = [
            (Asking::Line(None), "Form line".to_owned()),
            (Asking::TwoRanks, "Form two ranks".to_owned()),
            (Asking::Line(Some(wide)), format!("Form two ranks, {wide} wide")),
            (Asking::Column, "Form column".to_owned()),
            (Asking::Square, "Form square".to_owned()),
            (Asking::Wedge, "Form wedge".to_owned()),
            (Asking::Loose(None), "Loose order, wide gaps".to_owned()),
            (Asking::Loose(Some(troops.gaps(book) / 4.0)), "Loose order, narrow gaps".to_owned()),
        ];
        let mut seen = vec![troops.formation];
        let offer = |(asking, label): (Asking, String)| {
            // Too few stands for a square or a wedge is worth a player's knowing.
            let rule = match asking.formation(book, &troops) {
                Ok(formation) if seen.contains(&formation) => return None,
                Ok(formation) => {
                    seen.push(formation);
                    Formation::rule(formation)
                }
                Err(_) if matches!(asking, Asking::Square | Asking::Wedge) && asking.suits(troops.class) => {
                    rule::form_shapes
                }
                Err(_) => return None,
            };
            Some(self.tried(label, unit, Action::march(unit, vec![Change::Form(asking).leg()]), rule))
        };
        askings.into_iter().filter_map(offer).collect()
    }

    fn posts(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let offer = |post: Post| {
            let action = Action::march(unit, vec![Change::Post(post).leg()]);
            self.tried(format!("Take post {}", post.words()), unit, action, rule::attach_place)
        };
        Post::ALL.into_iter().filter(|_| look.parent(unit).is_some()).map(offer).collect()
    }

    /// Shows why not, at the nearest enemy, without offering that enemy to the pointer.
    fn why_not(&self, look: Look, unit: UnitId, choice: impl Fn(UnitId) -> Choice) -> Vec<Choice> {
        let nearest = look.ground.nearest(unit, &look.enemies(unit)).ok().flatten().map(choice);
        nearest
            .filter(|choice| choice.refusal.is_some())
            .map(|choice| Choice { target: None, ..choice })
            .into_iter()
            .collect()
    }

    pub(super) fn targets(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let full = |target| {
            let action = Action::order(FIRE, unit, Some(target));
            self.tried(self.words(say!("Fire on {}", target)), unit, action, rule::fire_weapons)
        };
        let light = |target| {
            let label = self.words(say!("Fire lightly, so as to charge, on {}", target));
            self.tried(label, unit, Action::order(FIRE_LIGHT, unit, Some(target)), rule::fire_moved)
        };
        if look.troops(unit).armed(look.book()).is_err() {
            return Vec::new();
        }
        match look.best_shots(unit) {
            Ok(shots) if shots.is_empty() => self.why_not(look, unit, full),
            Ok(shots) => {
                let lights = shots
                    .iter()
                    .filter(|shot| self.forgoes_assault(look, unit, shot))
                    .map(|shot| light(shot.target));
                shots.iter().map(|shot| full(shot.target)).chain(lights).collect()
            }
            // At a real table the players say what it can see.
            Err(_) => {
                let lights =
                    look.enemies(unit).into_iter().filter(|_| look.may_charge(unit).is_ok()).map(light);
                look.enemies(unit).into_iter().map(full).chain(lights).collect()
            }
        }
    }

    /// Whether taking this shot at its full rate would cost it an assault that it could make.
    pub fn forgoes_assault(&self, look: Look, unit: UnitId, shot: &linstock_core::ground::Shot) -> bool {
        look.volley(unit, shot, false).is_ok_and(|volley| volley.is_deliberate(look.book()))
            && look.quarry(unit).is_ok_and(|quarry| !quarry.is_empty())
    }

    pub(super) fn assaults(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let charge = |target: UnitId| {
            let (label, straight) =
                (self.words(say!("Charge {}", target)), vec![Leg::Charge { target, bearing: 0.0 }]);
            let planned =
                self.table.map.as_ref().and_then(|map| look.plan_assault(map, unit, target, None).ok());
            self.tried(label, unit, Action::march(unit, planned.unwrap_or(straight)), rule::assault_sequence)
        };
        match look.quarry(unit) {
            _ if look.troops(unit).class.is_guns() => Vec::new(),
            Ok(quarry) if quarry.is_empty() => self.why_not(look, unit, charge),
            Ok(quarry) => quarry.into_iter().map(charge).collect(),
            Err(_) => look.enemies(unit).into_iter().map(charge).collect(),
        }
    }
}

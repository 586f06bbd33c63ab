//! What shows when a piece is selected, and why it can or cannot get at an enemy.

use super::drill::Drilled;
use crate::battle::Field;
use crate::book::rule;
use crate::formation::Formation;
use crate::roster::{Choice, Doings};
use crate::troops::Skill;
use crate::turn::Look;
use crate::turn::march::Pace;
use linstock_core::ground::{Aim, FireArc, Ground};
use linstock_core::text::inches;
use linstock_core::view::{Inspection, Remark, Tone, Zone, ZoneKind};
use linstock_core::{Asked, Inches, Point, RuleId, Text, UnitId, say};
use linstock_field::{Map, zones};

impl Field {
    pub fn examine(&self, unit: UnitId, other: Option<UnitId>) -> Inspection {
        let known = |unit: UnitId| unit.index() < self.roster.pieces.len();
        if !known(unit) || self.is_veiled(unit) {
            return Inspection::default();
        }
        let mut inspection = Inspection { mend: Some(self.mend_form(unit)), ..Inspection::default() };
        // Out of its own turn, a piece is shown as it would begin its next.
        let (mut field, side) = (self.clone(), self.armies.side(unit));
        let pace = match self.roster.choice() {
            Some(Choice::Breakthrough(winner)) if winner == unit => Some(("Breakthrough", Pace::Onward)),
            _ if self.roster.turn == 0 => None,
            _ if side != self.roster.active => {
                self.armies.of(side).for_each(|piece| field.roster[piece].now = Doings::default());
                field.table.map.iter_mut().for_each(Ground::begin_moves);
                Some(("Next move", Pace::March))
            }
            choice => (choice == Some(Choice::Move)).then_some(("Move", Pace::March)),
        };
        let Some(map) = field.table.map.as_ref().filter(|map| map.has(unit)) else { return inspection };
        field.looking(|look| {
            inspection.zones =
                [reach(look, map, unit, pace), ranges(look, map, unit), command(look, map, unit)].concat();
            let enemy =
                other.filter(|&other| known(other) && map.has(other) && self.armies.side(other) != side);
            inspection.remarks =
                enemy.map(|enemy| field.verdicts(look, map, unit, enemy)).unwrap_or_default();
        });
        inspection
    }

    fn verdicts(&self, look: Look, map: &Map, unit: UnitId, enemy: UnitId) -> Vec<Remark> {
        let verdict = |no: &str, rule: RuleId, outcome: Asked<Text>| match outcome {
            Ok(text) => Some(self.remark(Tone::Good, rule, text)),
            Err(halt) => self.objection(halt).map(|why| Remark { text: format!("{no}{}", why.text), ..why }),
        };
        let all_round = Aim::new(f64::INFINITY, FireArc::AllRound, &self.armies.sight, &[]);
        let seen = match map.shot_between((unit, map.rect(unit)), (enemy, map.rect(enemy)), &all_round) {
            Ok(line) => Ok(say!("{} away, with no ground in between", line.range)),
            Err(miss) => Err(look.missed(miss, enemy, 0.0, rule::terrain_sight).into()),
        };
        let shot = look.shot(unit, enemy).map(|shot| say!("Can be fired on, at {}", shot.range));
        let charge = look.plan_assault(map, unit, enemy, None).and_then(|_| {
            let behind =
                look.ground.behind(unit, enemy)? && self.roster[enemy].formation != Formation::Square;
            Ok(say!(if behind { "Can be charged from behind, and could not fire" } else { "Can be charged" }))
        });
        let mut remarks = vec![verdict("", rule::terrain_sight, seen)];
        if !self.armies.is_commander(unit) {
            remarks.push(verdict("No shot: ", rule::fire_weapons, shot));
            remarks.push(verdict("No charge: ", rule::assault_sequence, charge));
        }
        remarks.into_iter().flatten().collect()
    }
}

fn zone(kind: ZoneKind, label: &str, reach: Inches, outline: Vec<Point>) -> Zone {
    Zone { kind, label: format!("{label} {}", inches(reach)), outline }
}

fn reach(look: Look, map: &Map, unit: UnitId, pace: Option<(&str, Pace)>) -> Vec<Zone> {
    // While the armies deploy, its shade would be taken for the ground that the enemy cannot see.
    let sight = (look.roster.turn > 0).then(|| Zone {
        kind: ZoneKind::Sight,
        label: "Sight".to_owned(),
        outline: map.horizon(unit, &look.armies.sight),
    });
    let reach = pace.filter(|_| look.may_move(unit).is_ok()).and_then(|(label, pace)| {
        let left = if pace == Pace::Onward {
            look.book().assault_breakthrough.reach
        } else {
            look.inches_left(unit)
        };
        let map = &look.cleared(map, &[unit]);
        (left > 0.05)
            .then(|| zone(ZoneKind::Reach, label, left, map.reach(unit, left, &Drilled { look, map, pace })))
    });
    sight.into_iter().chain(reach).collect()
}

fn ranges(look: Look, map: &Map, unit: UnitId) -> Vec<Zone> {
    let (troops, book, rect) = (look.troops(unit), look.book(), map.rect(unit));
    let Some(weapon) = troops.armed(book).ok().filter(|_| !troops.routing) else { return Vec::new() };
    let fan = |range: Inches| {
        if troops.formation == Formation::Square {
            return zones::around(rect, range);
        }
        // Each wing's stand has its own arc and range.
        let ([left, right, ..], arc) = (rect.corners(), book.fire_weapons.arc);
        let rim = |corner: Point, from: f64| {
            (0..=8).map(move |ray| corner + rect.ahead.turned(from + arc * f64::from(ray) / 8.0) * range)
        };
        [right, left].into_iter().chain(rim(left, -arc)).chain(rim(right, 0.0)).collect()
    };
    let short = weapon.range * book.fire_to_hit.short;
    let (label, close) =
        troops.canister(book).map_or(("Short range", short), |canister| ("Canister", canister.range));
    vec![
        zone(ZoneKind::Range, "Range", weapon.range, fan(weapon.range)),
        zone(ZoneKind::CloseRange, label, close, fan(close)),
    ]
}

/// A commander's zone for each grade of his troops, or for a unit that of the nearest whom it obeys.
fn command(look: Look, map: &Map, unit: UnitId) -> Vec<Zone> {
    let (side, reach) = (look.armies.side(unit), &look.book().command_zone.reach);
    let round = |commander, label: &str, reach| {
        zone(ZoneKind::Command, label, reach, zones::around(map.rect(commander), reach))
    };
    if look.armies.is_commander(unit) {
        let has = |&skill: &Skill| {
            look.armies
                .of(side)
                .any(|men| look.command_reach(men).is_some() && look.troops(men).skill == skill)
        };
        let grades = [Skill::Conscript, Skill::Trained, Skill::Veteran].into_iter().filter(has);
        return grades.map(|skill| round(unit, skill.words(), reach.of(skill))).collect();
    }
    let mut commanders = look.commanders(side);
    commanders.retain(|commander| look.obeys(unit, *commander) && !look.roster[*commander].morale.routing);
    let nearest = map.nearest(unit, &commanders).ok().flatten();
    nearest
        .zip(look.command_reach(unit))
        .map(|(commander, reach)| round(commander, "Command", reach))
        .into_iter()
        .collect()
}

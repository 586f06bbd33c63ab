//! What shows when a piece is selected, and why it can or cannot get at an enemy.

use super::drill::Drilled;
use crate::battle::Field;
use crate::book::{Paces, rule};
use crate::kinds::Arm;
use crate::roster::{Marks, Phase};
use crate::turn::march::Gait;
use crate::turn::{Gaze, Look};
use linstock_core::ground::{Miss, Sight};
use linstock_core::text::inches;
use linstock_core::view::{Inspection, Remark, Tone, Zone, ZoneKind};
use linstock_core::{Asked, Inches, Point, Refusal, RuleId, Text, UnitId, say};
use linstock_field::{Map, Rect, zones};

impl Field {
    pub fn examine(&self, unit: UnitId, other: Option<UnitId>) -> Inspection {
        let known = |unit: UnitId| unit.index() < self.roster.pieces.len();
        let mut inspection =
            Inspection { mend: known(unit).then(|| self.mend_form(unit)), ..Inspection::default() };
        let Some(map) = self.table.map.as_ref().filter(|map| known(unit) && map.has(unit)) else {
            return inspection;
        };
        // It is shown as it would be with its turn still to come.
        let mut roster = self.roster.clone();
        roster[unit].now = Marks::default();
        let look = Look { armies: &self.armies, roster: &roster, ground: map };
        inspection.zones =
            [reach(look, map, unit), ranges(look, map, unit), command(look, map, unit)].concat();
        let enemy = other.filter(|&other| {
            known(other) && map.has(other) && self.armies.side(other) != self.armies.side(unit)
        });
        inspection.remarks = enemy.map(|enemy| self.verdicts(look, unit, enemy)).unwrap_or_default();
        inspection
    }

    fn verdicts(&self, look: Look, unit: UnitId, enemy: UnitId) -> Vec<Remark> {
        let verdict = |no: &str, rule: RuleId, outcome: Asked<Text>| match outcome {
            Ok(text) => Some(self.remark(Tone::Good, rule, text)),
            Err(halt) => self.objection(halt).map(|why| Remark { text: format!("{no}{}", why.text), ..why }),
        };
        let seen = look
            .aiming(unit, Gaze::Around, Paces::MAX, |aim| look.ground.shot(unit, enemy, aim))
            .and_then(|line| match line {
                Ok(line) => Ok(say!("In sight, {} away", line.range)),
                Err(Miss::Range(apart)) => Err(Refusal::new(
                    rule::vis_range,
                    say!("{} away, and one can see only {}", apart, look.visibility()),
                )
                .into()),
                Err(miss) => Err(Refusal::new(rule::vis_sight, miss.why(enemy, 0.0)).into()),
            });
        let mut remarks = vec![verdict("", rule::vis_sight, seen)];
        if !self.armies.is_commander(unit) && !self.armies.is_commander(enemy) {
            remarks.push(verdict(
                "No shot: ",
                rule::fire_target,
                look.shot(unit, enemy).map(|shot| say!("Can be fired on, at {}", shot.range)),
            ));
            let how = |()| {
                Ok(say!(if look.flanks(unit, enemy)? {
                    "Can be charged in the flank"
                } else {
                    "Can be charged"
                }))
            };
            let charges = look.troops(unit).arm() != Arm::Guns;
            remarks.extend(charges.then(|| {
                verdict("No charge: ", rule::charge_check, look.may_charge(unit, enemy).and_then(how))
            }));
        }
        remarks.into_iter().flatten().collect()
    }
}

fn zone(kind: ZoneKind, label: &str, reach: Inches, outline: Vec<Point>) -> Zone {
    Zone { kind, label: format!("{label} {}", inches(reach)), outline }
}

fn reach(look: Look, map: &Map, unit: UnitId) -> Vec<Zone> {
    let (book, limit) = (look.book(), look.visibility());
    let rate = book.inches(if look.armies.is_commander(unit) {
        book.cmd_actions.ride
    } else {
        look.troops(unit).rate(book)
    });
    let horizon = map.horizon(unit, &Sight { limit, ..look.armies.sight.clone() });
    let moves = look.roster[unit].stands() && rate > 0.0;
    let reach = moves.then(|| {
        zone(ZoneKind::Reach, "Move", rate, map.reach(unit, rate, &Drilled { look, gait: Gait::Walk }))
    });
    let zones = [zone(ZoneKind::Sight, "Sight", limit, horizon)].into_iter().chain(reach);
    zones.filter(|_| look.roster.phase != Phase::SetUp).collect()
}

fn ranges(look: Look, map: &Map, unit: UnitId) -> Vec<Zone> {
    let (troops, book, rect) = (look.troops(unit), look.book(), map.rect(unit));
    let fan = |kind, label, paces| {
        let (range, arc) = (book.inches(paces), book.move_formations.arc);
        // Each half of the arc is that of a point at a front corner.
        let [left, right] = [-1.0, 1.0].map(|hand| {
            let corner = Rect { centre: rect.world(hand * rect.half_width, 0.0), half_width: 0.0, ..*rect };
            let rim = zones::arc_of_fire(&corner, arc, range).into_iter().skip(2);
            rim.filter(move |&at| hand * corner.local(at).x > -1e-6).collect::<Vec<_>>()
        });
        let [port, starboard, ..] = rect.corners();
        zone(kind, label, range, [vec![starboard, port], left, right].concat())
    };
    match (troops.fp(false).is_ok() && !look.armies.is_commander(unit), troops.values.long) {
        (false, _) => Vec::new(),
        (true, None) => vec![fan(ZoneKind::Range, "Range", troops.values.range)],
        (true, Some((_, long))) => vec![
            fan(ZoneKind::Range, "Long range", long),
            fan(ZoneKind::CloseRange, "Short range", troops.values.range),
        ],
    }
}

/// How far the orders of a commander carry; or for a unit, those of its general.
fn command(look: Look, map: &Map, unit: UnitId) -> Vec<Zone> {
    let general = if look.armies.is_commander(unit) { Some(unit) } else { look.armies.corps(unit).general };
    let reach = look.book().inches(look.book().cmd_actions.reach).min(look.visibility());
    let round = |general| zone(ZoneKind::Command, "Orders", reach, zones::around(map.rect(general), reach));
    general.filter(|&general| map.has(general)).map(round).into_iter().collect()
}

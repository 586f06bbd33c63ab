//! What shows when a piece is selected, and why it can or cannot get at an enemy.

use super::drill::Drilled;
use crate::battle::Field;
use crate::book::rule;
use crate::order::Order;
use crate::procedures::fire::Manner;
use crate::roster::Doings;
use crate::tasks::Phase;
use crate::troops::Arm;
use crate::turn::Look;
use linstock_core::ground::FireArc;
use linstock_core::text::inches;
use linstock_core::view::{Inspection, Remark, Tone, Zone, ZoneKind};
use linstock_core::{Asked, Inches, Point, RuleId, Text, UnitId, say};
use linstock_field::{Map, Rect, zones};

fn zone(kind: ZoneKind, label: &str, reach: Inches, outline: Vec<Point>) -> Zone {
    Zone { kind, label: format!("{label} {}", inches(reach)), outline }
}

impl Field {
    pub fn examine(&self, unit: UnitId, other: Option<UnitId>) -> Inspection {
        if self.known().all(|known| known != unit) || self.is_veiled(unit) {
            return Inspection::default();
        }
        let mut inspection = Inspection { mend: Some(self.mend_form(unit)), ..Inspection::default() };
        // Once its move is past, a piece is shown as it would begin its next.
        let (mut field, side) = (self.clone(), self.armies.side(unit));
        let moving = self.roster.phase == Phase::Moves && self.roster.active == side;
        if !moving && !matches!(self.roster.phase, Phase::Fire | Phase::Charges) {
            field.roster[unit].now = Doings::default();
        }
        let Some(map) = field.table.map.as_ref().filter(|map| map.has(unit)) else { return inspection };
        field.looking(|look| {
            let sight = Zone {
                kind: ZoneKind::Sight,
                label: "Sight".to_owned(),
                outline: map.horizon(unit, &self.armies.sight),
            };
            inspection.zones = [
                vec![sight],
                reach(look, map, unit),
                ranges(look, map.rect(unit), unit),
                command(look, map, unit),
            ]
            .concat();
            let enemy = other.filter(|&other| {
                other.index() < self.roster.pieces.len()
                    && self.roster[other].is_present()
                    && self.armies.side(other) != side
            });
            inspection.remarks = enemy.map(|enemy| field.verdicts(look, unit, enemy)).unwrap_or_default();
        });
        inspection
    }

    fn verdicts(&self, look: Look, unit: UnitId, enemy: UnitId) -> Vec<Remark> {
        let sight = || {
            let line = look.ground.shot(
                unit,
                enemy,
                &look.aim(f64::INFINITY, FireArc::AllRound, &look.blockers()),
            )?;
            Ok(say!(
                "In sight, {} away",
                line.map_err(|miss| look.missed(miss, enemy, (0.0, rule::ground_sight)))?.range
            ))
        };
        let shot = || {
            let volley = look.volley(unit, &look.shot(unit, enemy)?, Manner::Plain)?;
            Ok(say!(
                "Can be fired on, for {} hits on average. {}",
                format!("{:.1}", volley.expected(look.book())),
                volley.cover().words()
            ))
        };
        let charge = || {
            look.may_charge(unit)?;
            look.way_in(unit, enemy)?;
            look.leave(unit, enemy, false)?;
            Ok(say!(if look.ground.behind(unit, enemy)? {
                "Can be charged in flank or rear"
            } else {
                "Can be charged"
            }))
        };
        let arm = self.armies.arm(unit);
        let mut answers: Vec<(&str, RuleId, Asked<Text>)> = vec![("", rule::ground_sight, sight())];
        answers
            .extend((arm.is_unit() || arm == Arm::Sniper).then(|| ("No shot: ", rule::fire_targets, shot())));
        answers.extend(
            matches!(arm, Arm::Infantry | Arm::Cavalry)
                .then(|| ("No charge: ", rule::charge_steps, charge())),
        );
        let remark = |(no, rule, answer)| match answer {
            Ok(text) => Some(self.remark(Tone::Good, rule, text)),
            Err(halt) => self.objection(halt).map(|why| Remark { text: format!("{no}{}", why.text), ..why }),
        };
        answers.into_iter().filter_map(remark).collect()
    }
}

/// Where its best dice could take it. In the Charges phase, how far it could charge.
fn reach(look: Look, map: &Map, unit: UnitId) -> Vec<Zone> {
    let (troops, book, phase) = (look.bare(unit), look.book(), look.roster.phase);
    if phase == Phase::Charges && look.may_charge(unit).is_ok() {
        let most = troops.charge_reach(book);
        return vec![zone(
            ZoneKind::Reach,
            "Charge, at most",
            most,
            fan(map.rect(unit), troops.veer(book).0, most),
        )];
    }
    let most = look
        .survey(unit, &[])
        .ok()
        .and_then(|route| look.allowance(unit, &route, 0).ok())
        .map_or(0.0, |allowance| allowance.most);
    let shown = most > 0.0 && phase != Phase::Fire && look.may_march(unit).is_ok();
    Vec::from_iter(
        shown.then(|| {
            zone(ZoneKind::Reach, "Move, at most", most, map.reach(unit, most, &Drilled::new(look)))
        }),
    )
}

/// The ground within reach of a front, and so many degrees outward from its corners.
fn fan(rect: &Rect, arc: f64, reach: Inches) -> Vec<Point> {
    let ([left, right, ..], rays) = (rect.corners(), (0..=10).map(|ray| arc * f64::from(ray) / 10.0));
    let rim = rays.clone().rev().map(|angle| (left, -angle)).chain(rays.map(|angle| (right, angle)));
    [right, left]
        .into_iter()
        .chain(rim.map(|(corner, angle)| corner + rect.ahead.turned(angle) * reach))
        .collect()
}

fn ranges(look: Look, rect: &Rect, unit: UnitId) -> Vec<Zone> {
    let (troops, book) = (look.bare(unit), look.book());
    let (Ok(()), FireArc::Stands(arc, _)) = (troops.may_fire(), look.arc(&troops)) else { return Vec::new() };
    let guns = troops.battery.guns().map(|gun| gun.ranges(book).effective).reduce(f64::max);
    let bands = [
        (ZoneKind::Range, "Range", troops.reach(book)),
        (ZoneKind::CloseRange, "Effective", guns.unwrap_or(troops.arms.range(book).0.effective)),
    ];
    bands.map(|(kind, label, reach)| zone(kind, label, reach, fan(rect, arc, reach))).into()
}

/// A general's radius or, for a unit, its brigadier's and the ground that Hold keeps it to.
fn command(look: Look, map: &Map, unit: UnitId) -> Vec<Zone> {
    let general =
        if look.armies.arm(unit).is_general() { Some(unit) } else { look.leader(look.armies.brigade(unit)) };
    let radius = general.map(|general| {
        zone(
            ZoneKind::Command,
            "Radius",
            look.radius(general),
            zones::around(map.rect(general), look.radius(general)),
        )
    });
    let (anchor, leash) = (look.roster[unit].private.anchor.at(), look.book().cmd_orders.hold);
    let spot = Rect { centre: anchor, half_width: 0.0, half_depth: 0.0, ..*map.rect(unit) };
    let held = look.order_of(unit) == Some(Order::Hold) && look.roster.turn > 0;
    radius
        .into_iter()
        .chain(held.then(|| zone(ZoneKind::Command, "Hold", leash, zones::around(&spot, leash))))
        .collect()
}

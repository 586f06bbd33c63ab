//! What shows when a piece is selected, and why it can or cannot get at an enemy.

use super::drill::Drilled;
use crate::battle::Field;
use crate::book::rule;
use crate::procedures::fire::Mode;
use crate::roster::{Choice, Control, Doings};
use crate::turn::Look;
use linstock_core::ground::Ground;
use linstock_core::text::inches;
use linstock_core::view::{Inspection, Remark, Tone, Zone, ZoneKind};
use linstock_core::{Inches, Point, UnitId, say};
use linstock_field::{Map, zones};

impl Field {
    pub fn examine(&self, unit: UnitId, other: Option<UnitId>) -> Inspection {
        if self.armies.scenario.knows(&[unit]).is_err() {
            return Inspection::default();
        }
        let mut inspection = Inspection { mend: Some(self.mend_form(unit)), ..Inspection::default() };
        let field = self.as_it_would_move(unit);
        let Some(map) = field.table.map.as_ref().filter(|map| map.has(unit)) else { return inspection };
        let hostile = |&other: &UnitId| {
            self.armies.scenario.knows(&[other]).is_ok()
                && map.has(other)
                && self.armies.side(other) != self.armies.side(unit)
        };
        field.looking(|look| {
            inspection.zones = zones(look, map, unit, self.reach_label(unit));
            inspection.remarks =
                other.filter(hostile).map(|other| field.verdicts(look, map, unit, other)).unwrap_or_default();
        });
        inspection
    }

    /// An enemy's reach is a threat. A friend's matters only while it can be used.
    fn reach_label(&self, unit: UnitId) -> Option<&'static str> {
        match self.roster.choice() {
            Some(Choice::Deploy(_)) => None,
            _ if self.roster.attacker != self.armies.side(unit) => Some("Next move"),
            choice => (choice == Some(&Choice::Move)).then_some("Move"),
        }
    }

    /// Outside its own movement phase, a piece is shown as it would begin its next.
    fn as_it_would_move(&self, unit: UnitId) -> Field {
        let mut field = self.clone();
        let own_turn = self.roster.attacker == self.armies.side(unit);
        if !own_turn || self.roster.choice() != Some(&Choice::Move) {
            let (stand, done) = (&mut field.roster[unit], self.roster[unit].now);
            stand.now = Doings { fired: done.fired && own_turn, fought: done.fought, ..Doings::default() };
            stand.control = Control::Commanded;
            field.table.map.iter_mut().for_each(Ground::begin_moves);
        }
        field
    }

    fn verdicts(&self, look: Look, map: &Map, unit: UnitId, enemy: UnitId) -> Vec<Remark> {
        let gap = map.rect(unit).gap(map.rect(enemy));
        let seen = match map.land().spots(map.rect(unit), map.rect(enemy), look.sight()) {
            Ok(()) => self.remark(Tone::Good, rule::sight_lines, &say!("In sight, {} away", gap)),
            Err(why) => self.refusal(&look.unseen(enemy, why)),
        };
        if self.armies.is_commander(unit) {
            return vec![seen];
        }
        if self.armies.is_commander(enemy) {
            return vec![
                seen,
                self.remark(Tone::Bad, rule::cmd_risk, &say!("Commanders cannot be shot at or charged")),
            ];
        }
        let modes = Mode::ALL.into_iter().filter(|&mode| look.troops(unit).can_fire(&self.armies.laws, mode));
        let mut tries: Vec<_> =
            modes.chain([Mode::Fire]).map(|mode| look.ordered_shot(unit, enemy, mode)).collect();
        let shot = match tries.swap_remove(tries.iter().position(Result::is_ok).unwrap_or(0)) {
            Ok(shot) => Some(self.remark(
                Tone::Good,
                rule::fire_line,
                &say!("Can be fired on, at {}", shot.lie.range),
            )),
            Err(halt) => {
                self.objection(halt).map(|why| Remark { text: format!("No shot: {}", why.text), ..why })
            }
        };
        let able = look.may_move(unit).and_then(|()| look.may_charge(unit, &look.troops(unit)));
        let charge = able.and_then(|()| {
            map.plan_charge(unit, enemy, None, &Drilled { look, group: &[] })
                .map_err(|short| look.excuse(unit, short))
        });
        let charge = match charge.map_err(|why| self.refusal(&why)) {
            Ok(_) if map.rect(enemy).has_behind_front(map.began(unit).centre) => {
                self.remark(Tone::Good, rule::charge_contact, &say!("Can be charged, in flank"))
            }
            Ok(_) => self.remark(Tone::Good, rule::charge_contact, &say!("Can be charged, in front")),
            Err(why) => Remark { text: format!("No charge: {}", why.text), ..why },
        };
        [seen].into_iter().chain(shot).chain([charge]).collect()
    }
}

fn zones(look: Look, map: &Map, unit: UnitId, reach_label: Option<&str>) -> Vec<Zone> {
    let (rect, troops, laws) = (map.rect(unit), look.troops(unit), &look.armies.laws);
    let zone = |kind, label: &str, reach: Inches, outline: Vec<Point>| Zone {
        kind,
        label: format!("{label} {}", inches(reach)),
        outline,
    };
    let mut all = Vec::new();
    if !look.armies.is_commander(unit) {
        all.push(Zone {
            kind: ZoneKind::Sight,
            label: "Sight".to_owned(),
            outline: map.horizon(unit, look.sight()),
        });
    }
    let left = look.inches_left(unit);
    if let Some(label) = reach_label.filter(|_| look.may_move(unit).is_ok() && left > 0.05) {
        let most = left * if troops.is_marching() { laws.book.move_column.road } else { 1.0 } + rect.radius();
        all.push(zone(ZoneKind::Reach, label, left, map.reach(unit, most, &Drilled { look, group: &[] })));
    }
    if let Some(weapon) = troops.weapon(laws).filter(|_| !troops.routed && !troops.is_marching()) {
        let fan =
            |range: Inches| zones::arc_of_fire(rect, laws.book.fire_line.arc, range.min(look.sight().limit));
        all.push(zone(ZoneKind::Range, "Range", weapon.long, fan(weapon.long)));
        all.extend(weapon.close.map(|close| zone(ZoneKind::CloseRange, "Close range", close, fan(close))));
    }
    // His own reach, or that of the nearest commander whom it obeys.
    let superiors: Vec<UnitId> =
        look.commanders(troops.side).filter(|&leader| look.led_by(leader).contains(&unit)).collect();
    let leader = look.rank(unit).map(|_| unit).or(map.nearest(unit, &superiors).ok().flatten());
    if let Some((leader, (radius, _))) = leader.and_then(|leader| Some((leader, look.radius(leader)?))) {
        all.push(zone(ZoneKind::Command, "Command", radius, zones::around(map.rect(leader), radius)));
    }
    all
}

//! What shows when a piece is selected, and why it can or cannot get at an enemy.

use super::drill::{Drilled, Gait};
use crate::battle::Field;
use crate::book::rule;
use crate::roster::Doings;
use crate::troops::Round;
use crate::turn::Look;
use linstock_core::ground::Ground;
use linstock_core::text::inches;
use linstock_core::view::{Inspection, Remark, Tone, Zone, ZoneKind};
use linstock_core::{Asked, Inches, Point, UnitId, say};
use linstock_field::{Map, Rect, zones};

impl Field {
    pub fn examine(&self, unit: UnitId, other: Option<UnitId>) -> Inspection {
        let known = |unit: &UnitId| self.armies.scenario.knows(&[*unit]).is_ok();
        let mut inspection = Inspection {
            mend: Some(unit).filter(known).map(|unit| self.mend_form(unit)),
            ..Inspection::default()
        };
        if !known(&unit) || !self.roster[unit].is_present() {
            return inspection;
        }
        // Off its own card, a piece is shown as it would begin its next.
        let (mut field, card) = (self.clone(), self.armies.profile(unit).card);
        let its_card = field.roster.card.replace(card) == Some(card);
        if !its_card {
            field.roster[unit].now = Doings::default();
            field.table.map.iter_mut().for_each(Ground::begin_moves);
        }
        let Some(map) = &field.table.map else { return inspection };
        field.looking(|look| {
            inspection.zones = zones(look, map, unit, if its_card { "Move" } else { "Next move" });
            let enemy =
                other.filter(known).filter(|&other| look.hostile(unit, other, rule::sight_line).is_ok());
            inspection.remarks =
                enemy.map(|enemy| field.verdicts(look, map, unit, enemy)).unwrap_or_default();
        });
        inspection
    }

    fn verdicts(&self, look: Look, map: &Map, unit: UnitId, enemy: UnitId) -> Vec<Remark> {
        let either = |what: &str, tried: Asked<Remark>| match tried {
            Ok(remark) => Some(remark),
            failed => {
                self.objection(failed).map(|why| Remark { text: format!("No {what}: {}", why.text), ..why })
            }
        };
        let shots = look.loads(unit).iter().map(|&round| {
            let shot = look
                .may_fire(unit, round)
                .map_err(Into::into)
                .and_then(|()| look.shot(unit, enemy, round, false));
            let hits =
                shot.and_then(|shot| Ok((shot.lie.range, format!("{:.1}", look.fire_of(shot)?.mean()))));
            let text = hits.map(|(range, hits)| {
                say!("{} at {}: about {} hits", round.map_or("Fire", Round::label), range, hits)
            });
            either(
                round.map_or("shot", Round::id),
                text.map(|text| self.remark(Tone::Good, rule::sight_line, &text)),
            )
        });
        let charge = look.troops(unit).is_regiment().then(|| {
            let gap = map.rect(unit).gap(map.rect(enemy));
            let good =
                |_| self.remark(Tone::Good, rule::charge_procedure, &say!("Can be charged, {} away", gap));
            either("charge", look.plan_charge(map, unit, enemy, None).map(good))
        });
        let mut remarks: Vec<Remark> = shots.chain(charge).flatten().collect();
        // One reason that serves for every kind of round is given once.
        remarks.dedup_by(|a, b| {
            a.tone == Tone::Bad
                && a.text.split_once(':').map(|it| it.1) == b.text.split_once(':').map(|it| it.1)
        });
        remarks
    }
}

fn zones(look: Look, map: &Map, unit: UnitId, move_label: &str) -> Vec<Zone> {
    let (book, troops, rect) = (look.book, look.troops(unit), map.rect(unit));
    let zone = |kind, label: &str, reach: Inches, outline| Zone {
        kind,
        label: format!("{label} {}", inches(reach)),
        outline,
    };
    let mut all = Vec::new();
    let left = look.inches_left(unit);
    if look.may_move(unit).is_ok() && troops.red.is_none() && !troops.prone && look.roster.turn > 0 {
        let most = left + f64::from(book.move_downhill.die.get());
        // A column goes where it turns to go; a line may also step sideways.
        let gait = if troops.column { Gait::Forward } else { Gait::Sidestep };
        all.push(zone(ZoneKind::Reach, move_label, left, map.reach(unit, most, &Drilled { look, gait })));
    }
    let fan = |reach: Inches| -> Vec<Point> {
        match troops.is_one_man() {
            true => zones::around(rect, reach),
            false => zones::arc_of_fire(&Rect { half_width: 0.0, ..*rect }, book.sight_line.arc, reach),
        }
    };
    let ready = look
        .loads(unit)
        .iter()
        .filter(|&&round| look.party(unit).ready(book, look.occasion(round, true)).is_ok());
    if let Some(reach) = ready.map(|&round| troops.reach(book, round).0).reduce(f64::max) {
        all.push(Zone {
            kind: ZoneKind::Sight,
            label: "Sight".to_owned(),
            outline: map.horizon(unit, &look.armies.sight),
        });
        all.push(zone(ZoneKind::Range, "Range", reach, fan(reach)));
        let close = match () {
            _ if troops.is_gunners() => Some(("Canister", book.gun_canister_range.reach)),
            _ => look.may_charge(unit).ok().map(|()| ("Charge", book.charge_procedure.reach)),
        };
        all.extend(close.map(|(label, reach)| zone(ZoneKind::CloseRange, label, reach, fan(reach))));
    }
    all
}

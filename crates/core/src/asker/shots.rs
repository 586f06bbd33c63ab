//! What a person is asked about a line of fire.

use super::{Asker, is_area};
use crate::form::{Field, Filled, answers};
use crate::ground::{Aim, FireArc, Miss, Shot};
use crate::measure::TABLE_LIMIT;
use crate::{Asked, UnitId, Units, say};
use std::cmp::Ordering;

pub(super) const RANGE: &str = "range";

impl Asker<'_> {
    pub(super) fn cover_field(&self) -> Field {
        let shelters = self.kinds(|kind| is_area(kind) || kind.is_breastwork());
        Field::several("cover", "In or behind", shelters.into_iter().map(|kind| (kind.id(), kind.words())))
    }

    /// The last distance that was given between two pieces, either way round.
    pub(super) fn apart(&self, one: UnitId, other: UnitId) -> Option<f64> {
        let known = [[other, one], [one, other]]
            .into_iter()
            .find_map(|pair| self.knows(RANGE, &Units::from_slice(&pair)));
        known?.get(RANGE)?.as_f64()
    }

    pub(super) fn note_range(&self, from: UnitId, to: UnitId, range: f64) {
        self.learn(RANGE.to_owned(), Units::from_slice(&[from, to]), answers([(RANGE, range.into())]));
    }

    fn shot_fields(&self, aim: &Aim) -> Vec<Field> {
        let mut fields = vec![
            Field::inches(RANGE, "Range", aim.range.min(TABLE_LIMIT), TABLE_LIMIT),
            self.cover_field(),
            Field::word("rise", "The target's ground", &["level", "higher", "lower"]),
            Field::flag("flank", "From behind its front line", false),
        ];
        if let FireArc::Stands(_, shape) = aim.arc
            && shape.stands > 1
        {
            let all = shape.stands.into();
            fields.push(Field::whole("stands", "Stands that bear", all, 1, all));
        }
        if !aim.screens.is_empty() {
            fields.push(Field::whole("through", "Stands firing through skirmishers", 0, 0, 99));
        }
        fields.into_iter().map(Field::lasting).collect()
    }

    pub(super) fn line(&self, firer: UnitId, target: UnitId, aim: &Aim) -> Asked<Result<Shot, Miss>> {
        let mut fields = self.shot_fields(aim);
        // A reply goes back along the line that has just been measured.
        let measured = self.knows(RANGE, &Units::from_slice(&[target, firer]));
        if let Some(range) = measured.as_ref().and_then(|known| known.get(RANGE)) {
            fields[0] = Field { lasting: false, ..fields[0].clone().or(range.clone()) };
        }
        fields.push(Field::flag("blocked", "Out of arc, or no clear line", false).lasting());
        let filled = self.ask(say!("What shot has {} at {}?", firer, target), fields)?;
        if filled.flag("blocked") {
            return Ok(Err(Miss::NoLine));
        }
        if measured.is_none() {
            self.note_range(firer, target, filled.number(RANGE));
        }
        Ok(shot(target, &filled, aim))
    }

    pub(super) fn lines(&self, firer: UnitId, among: &[UnitId], aim: &Aim) -> Asked<Vec<Shot>> {
        if among.is_empty() {
            return Ok(Vec::new());
        }
        let fields = [vec![Field::unit("target", "Target", among)], self.shot_fields(aim)].concat();
        let rows = vec![Field::rows("shots", "Targets", fields).lasting()];
        let filled = self.ask(say!("What clear shots has {} within {}?", firer, aim.range), rows)?;
        let rows = filled.rows("shots");
        let shots = rows.iter().filter_map(|row| Some(in_reach(row.get("target")?, row, aim)));
        let mut shots = shots.collect::<Asked<Vec<Shot>>>()?;
        shots.sort_by(|a, b| a.range.total_cmp(&b.range));
        Ok(shots)
    }

    pub(super) fn nearest_line(&self, unit: UnitId, among: &[UnitId], aim: &Aim) -> Asked<Option<Shot>> {
        if among.is_empty() {
            return Ok(None);
        }
        let pattern = match aim.arc {
            FireArc::AllRound | FireArc::Centre => "Which is the nearest of these that {} can see within {}?",
            _ => "Which is the nearest of these that {} can see in its arc within {}?",
        };
        let which = vec![Field::unit_or_none("target", "Nearest", among).lasting()];
        let filled = self.ask(say!(pattern, unit, aim.range), [which, self.shot_fields(aim)].concat())?;
        filled.get("target").map(|target| in_reach(target, &filled, aim)).transpose()
    }
}

fn shot(target: UnitId, filled: &Filled, aim: &Aim) -> Result<Shot, Miss> {
    let range = filled.number(RANGE);
    let rise = match filled.word("rise") {
        "higher" => Ordering::Greater,
        "lower" => Ordering::Less,
        _ => Ordering::Equal,
    };
    let (stands, cover) = (filled.get("stands").unwrap_or(1), filled.get("cover").unwrap_or_default());
    let through = stands.min(filled.get("through").unwrap_or(0));
    let shot = Shot { target, range, flank: filled.flag("flank"), cover, rise, stands, through };
    if range > aim.range + crate::measure::HAIR { Err(Miss::Range(range)) } else { Ok(shot) }
}

/// A target that is named as within range, and is not, is a slip.
fn in_reach(target: UnitId, filled: &Filled, aim: &Aim) -> Asked<Shot> {
    shot(target, filled, aim)
        .map_err(|miss| crate::Refusal { rule: None, why: miss.why(target, aim.range) }.into())
}

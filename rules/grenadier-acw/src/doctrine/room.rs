//! Marches tried again on lesser dice, so that nobody is sent where there may be no room.

use super::marches::SHUFFLE;
use crate::battle::Field;
use crate::turn::movement::parts;
use linstock_core::action::{Leg, Move};
use linstock_core::dice::{Dice, Draw, Faces, Lack, Roll};
use linstock_core::log::Log;
use linstock_core::{Play, UnitId};

/// Every die shows the same side, counted from its lowest.
struct Alike(usize);

const WORST: Alike = Alike(0);
const BEST: Alike = Alike(usize::MAX);
/// The worst dice, and middling ones, which may leave a unit on top of a friend that it meant to pass.
const LESSER: [Alike; 3] = [WORST, Alike(2), Alike(3)];

impl Dice for Alike {
    fn roll(&mut self, draw: &Draw, faces: &mut Faces) -> Result<Roll, Lack> {
        faces.extend((0..draw.count).map(|_| draw.die.face(self.0.min(draw.die.sides() - 1))));
        Ok(draw.read(faces))
    }
}

fn tried(mut dice: Alike, field: &Field, unit: UnitId, legs: &[Leg]) -> Option<Field> {
    let mut after = field.clone();
    let made = after
        .refereeing(&mut Play::new(&mut dice, &mut Log::silent()), |referee| referee.make_move(unit, legs));
    made.is_ok().then_some(after)
}

fn gets_on(from: &Field, to: &Field, unit: UnitId) -> bool {
    let [from, to] = [from, to].map(|field| field.looking(|look| look.rect(unit).front()));
    from.distance(to) >= SHUFFLE
}

fn is_march(field: &Field, unit: UnitId, legs: &[Leg]) -> bool {
    field.armies.arm(unit).is_unit() && !parts(legs)[1].is_empty()
}

/// Whether a march that the `best` dice carry through friends would be left where it began by lesser ones.
pub fn may_be_baulked(from: &Field, best: &Field, unit: UnitId, legs: &[Leg]) -> bool {
    is_march(from, unit, legs)
        && gets_on(from, best, unit)
        && LESSER
            .into_iter()
            .filter_map(|dice| tried(dice, from, unit, legs))
            .any(|to| !gets_on(from, &to, unit))
}

/// Leaves out the marches that count on good dice for those ahead. They are planned again when those have gone.
pub fn sure_of_room(mut start: Field, mut moves: Vec<Move>) -> Vec<Move> {
    let (mut field, planned, mut first) = (start.clone(), moves.len(), true);
    moves.retain(|Move { unit, legs }| {
        let after = tried(WORST, &field, *unit, legs);
        let sure = std::mem::take(&mut first)
            || !is_march(&field, *unit, legs)
            || after.as_ref().is_some_and(|after| gets_on(&field, after, *unit));
        if let Some(after) = after.filter(|_| sure) {
            field = after;
        }
        sure
    });
    if moves.len() < planned {
        // The rest were planned as if those had gone, and must still be legal with them standing.
        moves.retain(|Move { unit, legs }| {
            tried(BEST, &start, *unit, legs).map(|after| start = after).is_some()
        });
    }
    moves
}

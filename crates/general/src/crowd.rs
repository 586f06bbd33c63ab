//! An army too large to think about all at once after every order.

use linstock_core::UnitId;

/// With more pieces than this, a general looks no farther than he must.
pub const CROWD: usize = 64;
const PART: usize = 12;

/// Chooses among all of a small army's units. Those of a crowd are seen to a part at a time, going on from the
/// last that has `acted`.
pub fn by_parts<T>(
    units: impl Iterator<Item = UnitId>,
    acted: impl Fn(UnitId) -> bool,
    mut choose: impl FnMut(&[UnitId]) -> Option<T>,
) -> Option<T> {
    let units: smallvec::SmallVec<[UnitId; CROWD]> = units.collect();
    if units.len() <= CROWD {
        return choose(&units);
    }
    let (behind, ahead) =
        units.split_at(units.iter().rposition(|&unit| acted(unit)).unwrap_or(0) / PART * PART);
    ahead.chunks(PART).chain(behind.chunks(PART)).find_map(choose)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_of_a_crowd_is_offered_once_from_the_part_that_last_acted() {
        let mut offered = Vec::new();
        let none = by_parts(
            UnitId::all(100),
            |unit| [3, 40].contains(&unit.0),
            |part| {
                offered.extend(part.iter().map(|unit| unit.0));
                None::<()>
            },
        );
        assert_eq!((none, offered), (None, (36..100).chain(0..36).collect()));
    }
}

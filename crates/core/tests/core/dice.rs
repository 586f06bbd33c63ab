use crate::every_throw;
use linstock_core::dice::{Dice, Die, Draw, Faces, Lack, Read, Roll, Seeded, Typed};
use std::collections::BTreeMap;

/// The slow, obvious reading.
fn plainly(read: Read, throw: &[u8]) -> i32 {
    let pips: Vec<i32> = throw.iter().map(|&face| face.into()).collect();
    let count = |test: &dyn Fn(i32) -> bool| pips.iter().filter(|&&pip| test(pip)).count() as i32;
    let sum: i32 = pips.iter().sum();
    match read {
        Read::AtLeast(number) => count(&|pip| pip >= number),
        Read::AtMost(number) => count(&|pip| pip <= number),
        Read::Sum => sum,
        Read::Digits => pips.iter().map(i32::to_string).collect::<String>().parse().unwrap(),
        Read::Band(tops) => tops.iter().position(|&top| sum <= top).unwrap_or(tops.len()) as i32,
        Read::BestAgainstLast => {
            let (last, others) = pips.split_last().unwrap();
            others.iter().any(|other| other >= last).into()
        }
        Read::Matching { less_one } => {
            let sets = (0..10).map(|face| count(&|pip| pip == face)).filter(|&size| size > 1);
            sets.map(|size| size - i32::from(less_one)).sum()
        }
    }
}

#[test]
fn every_reading_and_its_spread_agree_with_brute_force() {
    let reads = [
        Read::AtLeast(5),
        Read::AtLeast(7),
        Read::AtMost(2),
        Read::Sum,
        Read::Digits,
        Read::Band(&[4, 9, 15]),
        Read::BestAgainstLast,
        Read::Matching { less_one: false },
        Read::Matching { less_one: true },
    ];
    for (read, die) in
        reads.into_iter().flat_map(|read| [(read, Die::Sides(6)), (read, Die::Marked(&[2, 3, 3, 4, 4, 5]))])
    {
        for (count, doubles) in (1..=5).flat_map(|count| [(count, false), (count, true)]) {
            let draw = Draw { count, die, read, doubles, side: None };
            let throws = every_throw(&die.faces().collect::<Vec<_>>(), count);
            let mut expected = BTreeMap::new();
            for throw in &throws {
                let roll = Roll {
                    value: plainly(read, throw),
                    doubles: doubles && count > 1 && throw[0] == throw[1],
                };
                assert_eq!(draw.read(throw), roll, "{draw:?} on {throw:?}");
                *expected.entry(roll).or_insert(0.0) += 1.0 / throws.len() as f64;
            }
            let spread = draw.spread();
            assert_eq!(spread.len(), expected.len(), "{draw:?}");
            assert!(spread.iter().all(|(roll, p)| (p - expected[roll]).abs() < 1e-12), "{draw:?}");
        }
    }
}

fn throw(dice: &mut dyn Dice, count: u16) -> Result<Vec<u8>, Lack> {
    let mut faces = Faces::new();
    dice.roll(&Draw::d6(count, Read::Sum, None), &mut faces).map(|_| faces.to_vec())
}

#[test]
fn seeded_dice_are_fair_and_resume_where_they_left_off() {
    let mut dice = Seeded::new(7);
    let faces = throw(&mut dice, 6000).unwrap();
    for face in 1..=6 {
        assert!((880..1120).contains(&faces.iter().filter(|&&one| one == face).count()));
    }
    let mut resumed = Seeded::resume(7, dice.position());
    assert_eq!(throw(&mut resumed, 50), throw(&mut dice, 50));
    assert_ne!(throw(&mut Seeded::aside(7, 0), 50).unwrap(), faces[..50]);
}

#[test]
fn typed_dice_say_what_is_missing_wrong_or_left_over() {
    let mut typed = Typed::new([6, 2, 5]);
    assert_eq!((throw(&mut typed, 2), typed.surplus()), (Ok(vec![6, 2]), &[5][..]));
    assert_eq!(throw(&mut typed, 3), Err(Lack::Missing(2)));
    assert_eq!(throw(&mut Typed::new([1, 7]), 2), Err(Lack::Wrong(1, 7)));
}

#[test]
fn dice_that_are_read_against_each_other_are_marked() {
    let told = |read, faces: &[u8]| Draw::d6(faces.len() as u16, read, None).telling(faces);
    assert_eq!(told(Read::Matching { less_one: true }, &[2, 5, 2, 6]), [true, false, true, false]);
    assert_eq!(told(Read::BestAgainstLast, &[3, 4, 6, 4]), [false, true, true, false]);
    assert_eq!(told(Read::Sum, &[3, 3]), [false; 0]);
}

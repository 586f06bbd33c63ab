//! Groups, and the ways that troops take by themselves.

use crate::{MOVER, map, pose};
use linstock_core::UnitId;
use linstock_core::action::Leg;
use linstock_core::ground::{Aim, Dressing, FireArc, Ground, Heading, Sight};

#[test]
fn a_group_is_a_chain_of_neighbours_that_face_much_the_same_way() {
    let (beside, behind) = (pose(23.4, 20.0, 0.0), pose(23.4, 15.0, 20.0));
    let (apart, askew) = (pose(16.0, 20.0, 0.0), pose(23.4, 10.0, 40.0));
    let map = map("", &[pose(20.0, 20.0, 0.0), behind, beside, apart, askew], &[]);
    let all: Vec<_> = UnitId::all(5).collect();
    let group =
        |most| map.group(MOVER, &all, &Dressing { angle: 15.0, beside: 0.5, behind: 4.0, most }).unwrap();
    assert_eq!([group(8).to_vec(), group(2).to_vec()], [vec![MOVER, all[2], all[1]], vec![MOVER, all[2]]]);
}

#[test]
fn an_advance_halts_short_of_its_enemy_or_at_a_friend() {
    let gone = |friends: &[_]| {
        let toward = Some(UnitId(friends.len() as u16));
        let map = map("", friends, &[pose(21.0, 30.0, 180.0)]);
        match map.head_for(MOVER, &Heading { toward, wheel: 45.0, inches: 9.0, short: 2.0 })[..] {
            [Leg::Go { inches, .. }] => (inches * 10.0).round() / 10.0,
            ref other => panic!("{other:?}"),
        }
    };
    let mover = pose(20.0, 20.0, 0.0);
    assert_eq!([gone(&[mover, pose(23.0, 20.0, 0.0)]), gone(&[mover, pose(22.0, 25.0, 0.0)])], [6.5, 3.5]);
}

#[test]
fn the_nearest_enemy_in_sight_is_not_one_that_is_masked() {
    let map = map(
        "",
        &[pose(20.0, 20.0, 0.0), pose(20.0, 22.0, 0.0)],
        &[pose(20.0, 28.0, 0.0), pose(40.0, 20.0, 0.0)],
    );
    let (all, sight) = (UnitId::all(4).collect::<Vec<_>>(), Sight::CLEAR);
    let seen = |blockers| map.sighted(MOVER, &all[2..], &Aim::new(30.0, FireArc::Centre, &sight, blockers));
    assert_eq!([seen(&[]), seen(&all)].map(|shot| shot.unwrap().unwrap().target), [all[2], all[3]]);
}

use crate::{MOVER, belt, line, map, pose};
use linstock_core::UnitId;
use linstock_core::ground::{Aim, Fall, FireArc, Ground, Miss, Shot, Sight, Unseen};
use linstock_core::measure::{Shape, Size};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_field::Map;
use std::cmp::Ordering;

static CLEAR: Sight = Sight::CLEAR;
const SMALL: Size = Size { width: 2.0, depth: 1.0 };

fn shot(map: &Map, target: u16, range: f64, arc: FireArc) -> Result<Shot, Miss> {
    map.shot(MOVER, UnitId(target), &Aim::new(range, arc, &CLEAR, &[])).unwrap()
}

#[test]
fn an_arc_from_the_middle_is_narrower_than_one_from_the_corners() {
    // The target's best corner is 5 inches ahead of the muzzle and 6 aside.
    let map = map("", &[pose(30.0, 9.25, 0.0)], &[pose(37.5, 14.25, 180.0)]);
    assert!(shot(&map, 1, 20.0, FireArc::Corners(45.0)).is_ok());
    assert_eq!(shot(&map, 1, 20.0, FireArc::Middle(45.0)), Err(Miss::Arc));
}

#[test]
fn all_round_fire_goes_to_the_rear_and_is_measured_between_nearest_points() {
    let map = map("", &[pose(30.0, 20.0, 0.0)], &[pose(32.0, 14.5, 0.0)]);
    assert_eq!(shot(&map, 1, 4.0, FireArc::AllRound).map(|shot| shot.range), Ok(4.0));
    assert_eq!(shot(&map, 1, 3.9, FireArc::AllRound), Err(Miss::Range(4.0)));
}

#[test]
fn each_stand_has_its_own_arc_and_one_behind_shares_it() {
    // The front runs from x = 24 to 36. The target, from 33 to 36, is 3 to 4.5 inches ahead of it.
    let mut map = map("", &[pose(30.0, 10.0, 0.0)], &[pose(34.5, 14.25, 180.0)]);
    let one_rank = Shape::ranks(SMALL, 6, 6);
    map.put(MOVER, pose(30.0, 10.0, 0.0), one_rank);
    let bear = |map: &Map, range, shape| {
        shot(map, 1, range, FireArc::Stands(45.0, shape)).map(|it| (it.stands, it.range))
    };
    assert_eq!(bear(&map, 8.0, one_rank), Ok((4, 3.0)));
    assert_eq!(bear(&map, 3.0, one_rank), Ok((2, 3.0)));
    let two_ranks = Shape::ranks(SMALL, 8, 4);
    map.put(MOVER, pose(30.0, 9.5, 0.0), two_ranks);
    assert_eq!(bear(&map, 8.0, two_ranks), Ok((6, 3.0)));
}

#[test]
fn a_screen_is_fired_through_and_counted() {
    let map = map("", &[pose(30.0, 10.0, 0.0), pose(30.0, 13.0, 0.0)], &[pose(30.0, 17.0, 180.0)]);
    let aim = Aim::new(9.0, FireArc::Middle(45.0), &CLEAR, &[UnitId(1)]);
    assert_eq!(map.shot(MOVER, UnitId(2), &aim), Ok(Err(Miss::Blocked(UnitId(1)))));
    let aim = Aim { blockers: &[], screens: &[UnitId(1)], ..aim };
    assert_eq!(map.shot(MOVER, UnitId(2), &aim).unwrap().map(|shot| shot.through), Ok(1));
}

#[test]
fn from_a_hill_troops_and_crops_may_be_seen_over_but_not_woods() {
    let screens = vec![(Terrains::of(&[Terrain::Crops, Terrain::Woods]), 3.0)];
    let sight =
        Sight { screens, over_troops: true, over_ground: Terrains::of(&[Terrain::Crops]), ..Sight::CLEAR };
    let look = |terrain: String| {
        let map = map(&terrain, &[pose(30.0, 5.0, 0.0), pose(30.0, 25.0, 0.0)], &[pose(30.0, 30.0, 180.0)]);
        let shot = map.shot(MOVER, UnitId(2), &Aim::new(40.0, FireArc::Middle(45.0), &sight, &[UnitId(1)]));
        shot.unwrap().map(|shot| shot.rise)
    };
    let hill = belt("hill", 0.0, 8.0);
    assert_eq!(look(String::new()), Err(Miss::Blocked(UnitId(1))));
    assert_eq!(look(hill.clone() + &belt("crops", 12.0, 20.0)), Ok(Ordering::Less));
    assert_eq!(look(hill + &belt("woods", 12.0, 20.0)), Err(Miss::Unseen(Unseen::Behind(Terrain::Woods))));
}

#[test]
fn a_wall_covers_only_those_close_behind_it() {
    let cover = |y| {
        let map = map(&line("wall", y), &[pose(30.0, 10.0, 0.0)], &[pose(30.0, 20.75, 180.0)]);
        shot(&map, 1, 20.0, FireArc::Middle(45.0)).unwrap().cover.has(Terrain::Wall)
    };
    assert_eq!([18.9, 19.1, 22.0].map(cover), [false, true, false]);
}

#[test]
fn a_stray_round_strikes_the_first_piece_in_its_blast() {
    let map = map(
        "",
        &[pose(30.0, 5.0, 0.0), pose(30.0, 24.75, 0.0)],
        &[pose(30.0, 30.75, 180.0), pose(30.0, 36.75, 180.0)],
    );
    let struck = |error, blast| {
        map.struck(&Fall { firer: MOVER, target: UnitId(2), error, blast }, &[UnitId(1), UnitId(3)]).unwrap()
    };
    assert_eq!([struck(-5.0, 0.0), struck(-3.0, 0.0)], [Some(UnitId(1)), None]);
    assert_eq!([struck(2.0, 4.0), struck(2.0, 3.9)], [Some(UnitId(3)), None]);
}

#[test]
fn the_nearest_stand_is_counted_from_the_left() {
    let nearest = |x| {
        let mut map = map("", &[pose(30.0, 10.0, 0.0)], &[pose(x, 20.0, 180.0)]);
        map.put(MOVER, pose(30.0, 10.0, 0.0), Shape::ranks(SMALL, 2, 2));
        map.nearest_stand(MOVER, UnitId(1)).unwrap()
    };
    assert_eq!([25.0, 30.0, 35.0].map(nearest), [Some(0), None, Some(1)]);
}

//! Lines of sight and of fire.

use crate::{MOVER, STAND, belt, map, pose, seeded};
use linstock_core::ground::{Aim, FireArc, Ground, Miss, Sight, Unseen};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Point, UnitId};
use linstock_field::Rect;
use linstock_field::fire::nearest_in_arc;
use proptest::prelude::*;

fn sight() -> Sight {
    let screens = vec![(Terrains::of(&[Terrain::Woods]), 2.0)];
    Sight { limit: 40.0, opaque: Terrains::of(&[Terrain::Town]), edge: 1.0, screens, ..Sight::CLEAR }
}

#[test]
fn what_blocks_is_named() {
    let look = |terrain: String, y| {
        map(&terrain, &[pose(5.0, 5.0, 0.0)], &[]).land().sees(
            Point::new(30.0, 10.0),
            Point::new(30.0, y),
            0,
            &sight(),
        )
    };
    assert_eq!(look(String::new(), 50.1), Err(Unseen::TooFar));
    assert_eq!(look(belt("hill", 20.0, 21.0), 30.0), Err(Unseen::Behind(Terrain::Hill)));
    assert_eq!(look(belt("town", 20.0, 21.0), 30.0), Err(Unseen::Behind(Terrain::Town)));
    assert_eq!(look(belt("woods", 20.0, 22.1), 30.0), Err(Unseen::Behind(Terrain::Woods)));
    // Woods drawn over each other count once.
    assert_eq!(look(belt("woods", 20.0, 21.5) + &belt("woods", 20.5, 22.0), 30.0), Ok(()));
}

#[test]
fn a_stand_is_spotted_by_a_corner_but_fired_on_only_at_its_nearest_point() {
    let house = "{ kind = 'town', at = [30, 20], size = [0.5, 1] }";
    let map = map(house, &[pose(30.0, 10.0, 0.0)], &[pose(30.0, 30.0, 180.0)]);
    let clear = sight();
    let aim = Aim::new(30.0, FireArc::Corners(45.0), &clear, &[]);
    assert_eq!(map.saw(MOVER, UnitId(1), &sight()), Ok(true));
    assert_eq!(map.shot(MOVER, UnitId(1), &aim), Ok(Err(Miss::Unseen(Unseen::Behind(Terrain::Town)))));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn if_one_point_sees_another_it_is_seen_by_it(ends in [0.0..60.0, 0.0..60.0, 0.0..60.0, 0.0..60.0]) {
        let terrain = "{ kind = 'hill', at = [20, 20], size = [14, 9], facing = 30 }, \
            { kind = 'town', at = [40, 25], size = [6, 4] }, { kind = 'woods', at = [30, 42], size = [30, 1.5], facing = 10 }";
        let (map, a, b) = (map(terrain, &[pose(5.0, 5.0, 0.0)], &[]), Point::new(ends[0], ends[1]), Point::new(ends[2], ends[3]));
        let sees = |from, to| map.land().sees(from, to, 0, &sight()).is_ok();
        prop_assert_eq!(sees(a, b), sees(b, a));
    }

    #[test]
    fn the_mark_is_the_nearest_point_in_arc_of_a_fine_grid(x in -9.0..9.0, y in -3.0..9.0, facing in 0.0..360.0) {
        let (firer, target) = (Rect::new(pose(0.0, -0.75, 0.0), STAND), Rect::new(pose(x, y, facing), STAND));
        prop_assume!(!firer.overlaps(&target));
        let in_arc = |point: &Point, margin: f64| point.y > margin && point.x.abs() - 1.5 < point.y - margin;
        let grid = (-30..=30).flat_map(|x| (-15..=15).map(move |y| target.world(f64::from(x) / 20.0, f64::from(y) / 20.0)));
        let nearest = grid.filter(|point| in_arc(point, 0.01)).map(Point::length).fold(f64::INFINITY, f64::min);
        match nearest_in_arc(&firer, &target, 45.0) {
            Some(mark) => prop_assert!(in_arc(&mark, -0.01) && target.distance(mark) < 1e-9 && mark.length() <= nearest + 1e-9),
            None => prop_assert!(nearest.is_infinite()),
        }
    }
}

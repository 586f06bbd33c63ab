use crate::{MOVER, STAND, belt, map, pose};
use linstock_core::action::Leg;
use linstock_core::ground::{Aim, FireArc, Ground, Search, Sight};
use linstock_core::measure::Shape;
use linstock_core::route::Step;
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Side, UnitId};
use linstock_field::Map;

const AMBUSH: UnitId = UnitId(1);

fn ambush(terrain: &str, y: f64) -> Map {
    let mut map = map(terrain, &[pose(30.0, 10.0, 0.0)], &[pose(5.0, 55.0, 180.0)]);
    map.put(AMBUSH, pose(30.0, y, 180.0), Shape::single(STAND));
    map.hide(AMBUSH);
    map
}

#[test]
fn a_hidden_piece_is_in_nobodys_way_and_makes_room_when_revealed() {
    let mut map = ambush("", 20.0);
    let route = map.trace(MOVER, &[Leg::Go { inches: 10.0, bearing: 0.0 }]);
    assert!(route.waypoints.iter().all(|point| matches!(point.step, Step::Stretch { .. })));
    map.place(MOVER, route.end(), Shape::single(STAND));
    assert_eq!(map.clashes().count(), 0);
    map.reveal(AMBUSH, Terrains::NONE);
    assert_eq!((map.clashes().count(), map.pose(AMBUSH)), (0, pose(30.0, 21.5, 180.0)));
}

#[test]
fn only_its_own_side_knows_where_it_is() {
    let spots = |y, side| ambush("", y).seen_by(side).spots();
    assert_eq!(spots(20.0, Some(Side::FIRST)), spots(40.0, Some(Side::FIRST)));
    assert_eq!(spots(20.0, None), spots(40.0, None));
    assert_eq!(spots(20.0, Some(Side::SECOND)), ambush("", 20.0).spots());
}

#[test]
fn it_is_found_by_coming_near_or_into_sight() {
    let sight = Sight { screens: vec![(Terrains::of(&[Terrain::Woods]), 2.0)], ..Sight::CLEAR };
    let found = |terrain: String, to| {
        let (path, aim) =
            ([pose(30.0, 10.0, 0.0), pose(30.0, to, 0.0)], Aim::new(99.0, FireArc::AllRound, &sight, &[]));
        let search = Search { unit: MOVER, shape: Shape::single(STAND), path: &path, reach: 4.0, aim };
        ambush(&terrain, 30.0).discovers(&search, &[AMBUSH]).unwrap().map(|it| it.path.last().unwrap().at().y)
    };
    assert_eq!(found(belt("woods", 12.0, 40.0), 24.0), None);
    assert_eq!(found(belt("woods", 12.0, 40.0), 28.0), Some(24.5));
    // Its front is then two inches from the far edge of the trees.
    assert_eq!(found(belt("woods", 12.0, 18.0), 28.0), Some(15.25));
}

//! Keeping away from the enemy, moves cut short, and flight.

use crate::{MOVER, STAND, belt, map, pose, seeded};
use linstock_core::action::Leg;
use linstock_core::ground::{Crowded, Flight, Ground};
use linstock_core::measure::Shape;
use linstock_core::route::Step;
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Point, UnitId};
use linstock_field::{Map, Rect};
use proptest::prelude::*;

/// Where the mover is when it comes within a berth.
fn nears(map: &Map, leg: Leg) -> Option<Point> {
    let route = map.trace(MOVER, &[leg]);
    route.waypoints.iter().find(|point| matches!(point.step, Step::Near { .. })).map(|point| point.pose.at())
}

#[test]
fn a_route_says_where_it_comes_within_a_berth() {
    let map = map("", &[pose(30.0, 10.0, 0.0)], &[pose(30.0, 20.0, 180.0)]).with_berths(&[2.0]);
    assert_eq!(nears(&map, Leg::Go { inches: 6.5, bearing: 0.0 }), None);
    assert_eq!(nears(&map, Leg::Go { inches: 6.6, bearing: 0.0 }), Some(Point::new(30.0, 16.5)));
}

#[test]
fn inside_a_berth_a_piece_may_go_along_or_away_but_no_nearer() {
    let map = map("", &[pose(30.0, 17.5, 0.0)], &[pose(30.0, 20.0, 180.0)]).with_berths(&[2.0]);
    let closes = |bearing| nears(&map, Leg::Go { inches: 0.5, bearing }).is_some();
    assert_eq!([0.0, 80.0, 90.0, 180.0].map(closes), [true, true, false, false]);
    assert!(nears(&map, Leg::Pivot { degrees: 20.0 }).is_some());
    assert_eq!(nears(&map, Leg::About), None);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_berth_is_met_where_small_steps_meet_it(x in -8.0..8.0, y in 5.0..14.0, facing in 0.0..360.0, bearing in -60.0..60.0) {
        let (mover, other) = (Rect::new(pose(0.0, 0.0, 0.0), STAND), Rect::new(pose(x, y, facing), STAND));
        let (way, steps) = (Point::toward(bearing), (0..=1000).map(|nth| f64::from(nth) / 100.0));
        let gap = |gone: f64| mover.at(way * gone).gap(&other);
        match mover.nears(way, 10.0, &other, 2.0) {
            Some(gone) => prop_assert!((gap(gone) - 2.0).abs() < 0.005 && steps.filter(|&it| it < gone).all(|it| gap(it) > 1.995)),
            None => prop_assert!(steps.map(gap).all(|gap| gap > 1.97)),
        }
    }
}

#[test]
fn a_move_cut_short_stops_where_there_is_room() {
    let halt = |inches| {
        let mut map = map("", &[pose(30.0, 10.0, 0.0), pose(30.0, 16.0, 0.0)], &[]);
        let route = map.trace(MOVER, &[Leg::Go { inches: 4.0, bearing: 0.0 }]);
        let mut path = route.cut(0, inches);
        path.push(pose(30.0, 10.0 + inches, 0.0));
        map.halt(MOVER, path, Shape::single(STAND), Terrains::NONE);
        (route.cut(0, inches).last().unwrap().at().y, map.pose(MOVER).at().y)
    };
    assert_eq!([3.0, 6.0, 8.0].map(halt), [(13.0, 13.0), (14.0, 14.5), (14.0, 18.0)]);
}

fn flee(map: &mut Map) -> Option<Crowded> {
    let flight = Flight { toward: 180.0, inches: 9.0, barred: Terrains::of(&[Terrain::Building]) };
    map.flee(MOVER, &flight).unwrap().stopped
}

#[test]
fn a_flight_goes_toward_the_edge_and_off_it() {
    let mut map = map("", &[pose(30.0, 15.0, 40.0)], &[]);
    assert_eq!((flee(&mut map), map.pose(MOVER)), (None, pose(30.0, 6.0, 180.0)));
    assert_eq!(flee(&mut map), Some(Crowded::OffTable));
}

#[test]
fn a_flight_goes_round_an_enemy_and_is_stopped_when_there_is_no_way() {
    let mut open = map("", &[pose(30.0, 30.0, 0.0)], &[pose(30.0, 24.0, 0.0)]);
    assert_eq!(flee(&mut open), None);
    assert!((open.pose(MOVER).at().distance(Point::new(30.0, 30.0)) - 9.0).abs() < 0.01);
    assert!(open.pose(MOVER).at().y < 24.0 && open.rect(MOVER).gap(open.rect(UnitId(1))) > 0.0);

    let flanks = [pose(25.0, 30.0, 90.0), pose(35.0, 30.0, 270.0)];
    assert!(flee(&mut map(&belt("building", 27.0, 29.0), &[pose(30.0, 30.0, 0.0)], &flanks)).is_some());
}

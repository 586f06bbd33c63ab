//! Lines of fire, range and cover, as the map measures them.

use crate::rig::*;

const BLIND: &str = "ar.sight.line";

fn line(setup: Setup) -> &'static str {
    setup.begin().try_fire("Maine", "Texas")
}

/// Maine's number against Texas, from what a die of each face from 2 to 9 does.
fn number(setup: Setup) -> u16 {
    let mut table = setup.begin();
    table.volley("Maine", "Texas", "2 3 4 5 6 7 8 9; 1 1 1; 1").tracks("Texas", "Toward the next piece")[0]
        + 1
}

#[test]
fn the_arc_and_the_range_are_taken_from_the_middle_of_the_front() {
    let aside = |x: f64| field().blue("Maine", 60, 40, "men = 400").grey("Texas", x, 46, "men = 50");
    // The far corner of its base is 6″ ahead.
    assert_eq!([line(aside(66.4)), line(aside(66.6))], ["legal", BLIND]);
    // Its nearest corner is 4″ aside and 5″ ahead, so 6.4″ off, though it is only 5″ from Maine's end.
    assert_eq!([number(aside(64.5)), number(aside(60.0))], [7, 8]);
    assert_eq!([line(duel(27)), line(duel(27.1))], ["legal", "ar.fire.rifle-stick"]);
}

#[test]
fn crests_buildings_and_deep_cover_block_the_line() {
    assert_eq!(line(duel(12).belt("hill", 44, 46)), BLIND);
    assert_eq!(line(duel(12).terrain("building", "at = [60, 46]\nsize = [3, 3]")), BLIND);
    for kind in ["woods", "crops"] {
        assert_eq!([46.9, 47.1].map(|to| line(duel(12).belt(kind, 44, to))), ["legal", BLIND]);
    }
}

#[test]
fn a_regiment_blocks_the_line_until_it_lies_down() {
    let mut table = duel(12).blue("Ohio", 60, 44, "men = 200").begin();
    assert_eq!(table.try_fire("Maine", "Texas"), BLIND);
    assert_eq!(table.march("Ohio", &[change("prone")]).try_fire("Maine", "Texas"), "legal");
}

#[test]
fn higher_ground_sees_over_regiments_and_corn_but_not_woods() {
    let high = || duel(12).belt("hill", 30, 41);
    assert_eq!(line(high().blue("Ohio", 60, 44, "men = 200")), "legal");
    assert_eq!(line(high().belt("crops", 44, 50)), "legal");
    assert_eq!(line(high().belt("woods", 44, 50)), BLIND);
}

#[test]
fn cover_and_slope_lower_the_number() {
    // ar.fire.deductions ar.fire.uphill. The front of Texas is at y = 48.5.
    assert_eq!(number(duel(8)), 7);
    assert_eq!(number(duel(8).line("wall", 48)), 5);
    assert_eq!(number(duel(8).line("wall", 47)), 7, "too far in front");
    assert_eq!(number(duel(8).line("wall", 50)), 7, "behind it");
    assert_eq!(number(duel(8).line("fence", 41)), 7, "the firer's own");
    assert_eq!(number(duel(8).line("wall", 48).belt("woods", 47, 55)), 5, "only the best cover");
    assert_eq!(number(duel(8).belt("hill", 45, 60)), 6);
    assert_eq!(number(duel(8).belt("hill", 30, 45)), 7);
}

#[test]
fn fire_from_behind_is_better() {
    assert_eq!(
        number(field().blue("Maine", 60, 40, "men = 400").grey("Texas", 60, 49, "men = 400, facing = 0")),
        8
    );
}

#[test]
fn the_contours_of_the_historical_hills_lie_one_upon_another() {
    for (id, top, contours) in [("little-round-top", [8.0, 34.0], 4), ("brawners-farm", [26.0, 28.0], 5)] {
        let draft = linstock_core::scenario::Draft::read(&SHELF.scenario(id).unwrap()).unwrap();
        assert_eq!(
            linstock_field::Land::new(&draft.scenario).level(linstock_core::Point::new(top[0], top[1])),
            contours,
            "{id}"
        );
    }
}

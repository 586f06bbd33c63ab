//! Ordered moves, and the ground's dice.

use crate::rig::*;
use linstock_core::action::{Hand, Leg};

fn alone(keys: &str) -> Setup {
    field().blue("Maine", 60, 40, keys)
}

#[test]
fn each_formation_has_its_rate() {
    assert_eq!(alone("men = 400").begin().reach("Maine"), (9.0, "ar.move.rates"));
    assert_eq!(alone("men = 400, formation = 'column'").begin().reach("Maine").0, 12.0);
    for (keys, inches) in [("guns = 2, limbered = true", 12.0), ("guns = 2", 2.0)] {
        assert_eq!(field().battery(BLUE, "Guns", 60, 40, keys).on("K♠").reach("Guns").0, inches);
    }
}

#[test]
fn inches_to_the_side_or_rear_count_double() {
    let table = alone("men = 400").begin();
    for (bearing, most) in [(45.0, 9.0), (90.0, 4.5), (180.0, 4.5)] {
        let tries = [most, most + 0.1].map(|inches| table.try_march("Maine", &[slant(inches, bearing)]));
        assert_eq!(tries, ["legal", "ar.move.rates"], "{bearing}");
    }
}

#[test]
fn a_wheel_is_measured_at_the_outer_end() {
    // Eight inches of front sweep 4.19″ in 30°.
    let mut table = alone("men = 400").begin();
    assert_eq!(table.march("Maine", &[Leg::Wheel { degrees: 30.0, on: Hand::Right }]).reach("Maine").0, 4.75);
}

#[test]
fn changes_cost_three_inches_and_limbering_six() {
    let after = |keys, leg| alone(keys).begin().march("Maine", &[leg]).reach("Maine").0;
    assert_eq!(after("men = 400", change("column")), 9.0);
    assert_eq!(after("men = 400, formation = 'column'", change("line")), 6.0);
    assert_eq!(after("men = 400", Leg::About), 6.0);
    let mut guns = field().battery(BLUE, "Guns", 60, 40, "guns = 2").on("K♠");
    assert_eq!(guns.march("Guns", &[change("limber")]).reach("Guns").0, 6.0);
    let unlimber = |table: &Table, inches: f64| table.try_march("Guns", &[go(inches), change("unlimber")]);
    guns.again("K♠");
    assert_eq!([unlimber(&guns, 6.0), unlimber(&guns, 6.5)], ["legal", "ar.move.rates"]);
}

#[test]
fn troops_lying_down_must_get_up_to_move() {
    let mut table = alone("men = 400").begin();
    assert_eq!(table.try_march("Maine", &[go(6.5), change("prone")]), "ar.move.rates");
    table.march("Maine", &[go(6), change("prone")]).again("A♠");
    assert_eq!((&*table.state("Maine"), table.reach("Maine")), ("8 prone", (0.0, "ar.move.rates")));
    assert_eq!(table.march("Maine", &[change("stand")]).reach("Maine").0, 6.0);
}

#[test]
fn case_14_slopes_and_fences_are_rolled_for_as_they_are_met() {
    // ar.move.uphill ar.move.downhill ar.move.obstacle
    let end =
        |setup: Setup, inches: u8, die| setup.begin().walk("Maine", &[go(inches)], die).place("Maine")[1];
    assert_eq!(end(alone("men = 400").belt("hill", 42, 80), 8, "2"), 47.0);
    assert_eq!(end(alone("men = 400").belt("hill", 20, 42), 11, "1"), 50.0);
    assert_eq!(end(alone("men = 400").line("fence", 42), 8, "1"), 48.0);
    assert_eq!(end(alone("men = 400").line("wall", 42), 8, "2"), 47.0);
    assert_eq!(end(alone("men = 400").line("wall", 50), 9, ""), 49.0);
}

#[test]
fn rough_ground_and_slopes_are_rolled_once_a_move_and_fences_every_time() {
    // ar.move.terrain
    let end =
        |setup: Setup, inches: u8, dice| setup.begin().walk("Maine", &[go(inches)], dice).place("Maine")[1];
    for kind in ["woods", "boulders"] {
        assert_eq!(end(alone("men = 400").belt(kind, 41, 42).belt(kind, 44, 45), 8, "2"), 47.0);
    }
    assert_eq!(end(alone("men = 400").line("stream", 42), 8, "2"), 47.0);
    assert_eq!(end(alone("men = 400").belt("hill", 42, 80).belt("hill", 44, 70), 8, "2"), 47.0);
    assert_eq!(end(alone("men = 400").line("fence", 42).line("fence", 44), 7, "2; 2"), 45.0);
    assert_eq!(end(alone("men = 400").belt("crops", 41, 60), 9, ""), 49.0);
}

#[test]
fn buildings_bar_everybody_and_woods_bar_limbers() {
    let house = alone("men = 400").terrain("building", "at = [60, 46]\nsize = [3, 3]");
    assert_eq!(house.begin().try_march("Maine", &[go(9)]), "ar.move.terrain");
    let guns = |keys| field().belt("woods", 41.2, 50).battery(BLUE, "Guns", 60, 40, keys).on("K♠");
    assert_eq!(guns("guns = 2, limbered = true").try_march("Guns", &[go(1)]), "ar.move.terrain");
    assert_eq!(guns("guns = 2").try_march("Guns", &[go(1)]), "legal");
}

#[test]
fn friends_are_passed_through_and_the_enemy_is_given_an_inch() {
    let table = alone("men = 400").blue("Ohio", 60, 44, "men = 400").begin();
    assert_eq!([4, 6].map(|inches| table.try_march("Maine", &[go(inches)])), ["ar.move.terrain", "legal"]);
    assert_eq!(duel(5).begin().reach("Maine"), (4.0, "ar.move.terrain"));
}

#[test]
fn a_group_moves_together_and_each_rolls_for_itself() {
    let mut table = alone("men = 400").blue("Ohio", 70, 40, "men = 400").line("fence", 42).begin();
    table.act(table.together(&["Maine", "Ohio"], &[go(8)]), &[1, 2]);
    assert_eq!([table.place("Maine"), table.place("Ohio")], [[60.0, 48.0], [70.0, 47.0]]);
}

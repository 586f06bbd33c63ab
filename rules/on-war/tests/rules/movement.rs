//! The turn, rates, the double, rough ground, groups and larger figures.

use crate::rig::*;

fn reach(trial: Trial, troops: &str) -> (f64, &'static str) {
    trial.red("Unit", 50, 50, troops).begin().reach("Unit")
}

#[test]
fn each_side_takes_a_whole_turn_of_steps_in_order() {
    let mut table = facing(LINE, LINE, 54).begin();
    assert_eq!([table.try_fire("Foot", "Foe"), table.try_charge("Foot", "Foe")], ["ow.turn.steps"; 2]);
    assert_eq!(table.try_march("Foe", &[slant(1, 180)]), "ow.turn.steps");
    let steps = [(); 6].map(|()| table.done(&[]).when());
    let expected =
        ["1 Red Shooting", "1 Red Assault", "1 Blue Movement", "1 Blue Shooting", "1 Blue Assault"];
    assert_eq!((&steps[..5], &*steps[5]), (&expected.map(String::from)[..], "2 Red Movement"));
    assert_eq!(table.done(&[]).try_march("Foot", &[slant(1, 180)]), "ow.turn.steps");
}

#[test]
fn r08_horse_and_guns_have_their_rates_and_never_double() {
    for (troops, inches) in
        [(HORSE, 10.0), (WEDGE, 10.0), (GUNS, 4.0), ("horse-guns", 8.0), ("heavy-guns", 2.0)]
    {
        assert_eq!(reach(trial(), troops), (inches, "ow.move.rates"), "{troops}");
    }
    assert_eq!(reach(trial(), SQUARE), (2.0, "ow.move.manner"));
    assert_eq!(trial().begin().reach("Red chief"), (10.0, "ow.command.stands"));
}

#[test]
fn case_11_only_a_column_doubles() {
    assert_eq!(reach(trial(), COLUMN), (12.0, "ow.move.double"));
    assert_eq!(reach(trial(), LINE), (6.0, "ow.column.double"));
    assert_eq!(reach(trial().side(Side::FIRST, "double = false"), COLUMN), (6.0, "ow.move.rates"));
}

#[test]
fn the_double_keeps_out_of_rough_ground_and_eight_inches_from_the_enemy() {
    assert_eq!(reach(trial().blue("Foe", 50, 69.1, LINE), COLUMN), (9.0, "ow.move.double"));
    assert_eq!(reach(trial().belt("woods", 59.5, 70.0), COLUMN), (8.0, "ow.move.double"));
    assert_eq!(reach(trial().blue("Behind", 50, 42, LINE), COLUMN), (6.0, "ow.move.double"));
}

#[test]
fn a_unit_that_doubled_cannot_shoot_and_draws_twice_the_dice_until_its_next_turn() {
    let rifles = "light-infantry, arms = 'rifles', formation = 'column'";
    let mut table = facing(rifles, GUNS, 73.75).red("Guns", 60, 60, GUNS).begin();
    table.march("Foot", &[go(6)]);
    assert_eq!(table.state("Foot"), "6");
    table.march("Foot", &[go(6)]).done(&[]);
    assert_eq!((&*table.state("Foot"), table.try_fire("Foot", "Foe")), ("6 at the double", "ow.move.double"));
    // ow.move.double-risk
    assert_eq!(table.until("1 Blue Shooting").volley("Foe", "Foot"), [(8, 4)]);
    assert_eq!(table.until("2 Blue Shooting").volley("Foe", "Foot"), [(4, 4)]);
}

#[test]
fn a_unit_goes_any_way_but_no_stand_outruns_its_move() {
    let table = trial().red("Unit", 50, 50, LINE).begin();
    assert_eq!([90, 180, -135].map(|bearing| table.try_march("Unit", &[slant(6, bearing)])), ["legal"; 3]);
    // The end stands are 5″ from the centre, so they go 5″ in a turn of 60° and 7″ in one of 90°.
    assert_eq!(
        [60, 90].map(|degrees| table.try_march("Unit", &[pivot(degrees)])),
        ["legal", "ow.move.manner"]
    );
}

#[test]
fn troops_keep_two_inches_from_the_enemy_except_to_draw_away() {
    assert_eq!(reach(trial().blue("Foe", 50, 56, LINE), LINE), (3.0, "ow.move.manner"));
    let close = facing(LINE, LINE, 52).begin();
    assert_eq!([0, 180].map(|way| close.try_march("Foot", &[slant(0.5, way)])), ["ow.move.manner", "legal"]);
}

#[test]
fn friends_are_passed_only_if_one_is_loose_or_guns() {
    let through = |unit: &str, friend: &str| {
        trial().red("Unit", 50, 50, unit).red("Friend", 50, 52.5, friend).begin().try_march("Unit", &[go(5)])
    };
    assert_eq!(through(LINE, LINE), "ow.move.manner");
    assert_eq!([through(LINE, SKIRMISHERS), through(SKIRMISHERS, LINE), through(LINE, GUNS)], ["legal"; 3]);
}

#[test]
fn rough_ground_counts_double_except_for_skirmishers() {
    // ow.terrain.going: two inches in the open leave four, which buy two more.
    for kind in ["woods", "village", "steep"] {
        let rough = || trial().belt(kind, 52.5, 70.0);
        assert_eq!([reach(rough(), LINE).0, reach(rough(), SKIRMISHERS).0], [4.0, 6.0], "{kind}");
    }
    let crossing = |kind| reach(trial().across(kind, 52.0), LINE).0;
    assert_eq!(["wall", "hedge", "stream"].map(crossing), [4.0, 4.0, 5.0]);
}

#[test]
fn horse_and_guns_enter_woods_by_road_and_nobody_swims() {
    let woods = || trial().belt("woods", 52.25, 70.0);
    let road = || woods().ground("road", &[[50.0, -1.0], [50.0, 121.0]]);
    assert_eq!([reach(woods(), HORSE), reach(woods(), GUNS)], [(1.0, "ow.terrain.going"); 2]);
    assert_eq!([reach(road(), HORSE).0, reach(road(), GUNS).0], [10.0, 4.0]);
    let table = trial().across("river", 53.0).red("Unit", 50, 50, LINE).begin();
    assert_eq!(table.try_march("Unit", &[go(6)]), "ow.terrain.going");
}

#[test]
fn a_group_moves_whole_or_not_at_all() {
    let mut table = trial().red("Foot", 40, 50, LINE).red("Guns", 50, 50, GUNS).begin();
    assert_eq!(table.verdict_on(&table.together(&["Foot", "Guns"], &[go(5)])), "ow.move.rates");
    assert_eq!(table.verdict_on(&table.together(&["Foot", "Foot"], &[go(1)])), "malformed");
    table.act(table.together(&["Foot", "Guns"], &[go(4)]), &[]);
    assert_eq!([table.place("Foot"), table.place("Guns")], [[40.0, 54.0], [50.0, 54.0]]);
}

#[test]
fn a_late_unit_comes_on_in_its_turn_and_may_move() {
    let mut table = trial().red("Late", 20, 1, "line-infantry, arrives = 2").begin();
    assert_eq!(table.state("Late"), "gone");
    assert_eq!(table.until("2 Red Movement").reach("Late").0, 6.0);
}

#[test]
fn larger_figures_double_the_table_the_stands_and_every_distance() {
    let mut table = facing(LINE, LINE, 58).with("ow.scale.figures").begin();
    assert_eq!((table.battle.scenario().table.width, table.footprint("Foot")), (240.0, [24.0, 2.0]));
    assert_eq!((table.place("Foot"), table.gap("Foot", "Foe")), ([100.0, 100.0], 14.0));
    // It may come no nearer than 4″.
    assert_eq!(table.reach("Foot"), (10.0, "ow.move.manner"));
    assert_eq!(table.reach("Red guards").0, 20.0);
    assert_eq!(table.clone().done(&[]).volley("Foot", "Foe"), [(12, 5)]);
    table.march("Foot", &[go(6)]).done(&[]);
    assert_eq!(table.volley("Foot", "Foe"), [(6, 4)]);
    assert_eq!(table.done(&[]).try_charge("Foot", "Foe"), "legal");
}

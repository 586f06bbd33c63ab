//! Marching, turning, passing friends, recovering and standing still.

use crate::rig::*;
use linstock_core::action::{Action, Hand, Leg, Placing};
use linstock_core::{Point, Pose, Side};

fn foot(scale: &'static str) -> Table {
    at(scale).red("Foot", 50, 50, "infantry 3").begin()
}

fn wheel(degrees: f64, on: Hand) -> Leg {
    Leg::Wheel { degrees, on }
}

#[test]
fn a_turn_is_two_player_turns_and_the_scenario_says_who_starts() {
    let mut table = at("wing").top("turns = 9\nfirst = 'Blue'").red("Foot", 50, 50, "infantry 3").begin();
    assert_eq!(table.view().phases, ["Command", "Movement", "Rally", "Morale", "Combat", "Exhaustion"]);
    assert_eq!(table.when(), "1 Blue Movement");
    assert_eq!(table.try_march("Foot", &[go(1)]), "vb.turn.sequence");
    assert_eq!(table.pass().when(), "1 Red Movement");
    let fire = Action::order("fire", table.id("Foot"), Some(table.id("Guard 118")));
    assert_eq!(table.verdict_on(&fire), "vb.turn.sequence");
    assert_eq!(table.pass().when(), "2 Blue Movement");
}

#[test]
fn the_first_move_may_go_by_lot() {
    let setup = at("wing").top("turns = 9");
    assert_eq!([3, 4].map(|die| setup.begin_with(&[die]).when()), ["1 Red Movement", "1 Blue Movement"]);
}

#[test]
fn with_free_deployment_each_side_sets_out_inside_its_own_ground() {
    let setup =
        at("wing").free_deployment().side(Side::FIRST, "deployment = [[0, 0], [120, 0], [120, 60], [0, 60]]");
    let mut table = setup.red("Guns", 50, 50, "artillery 1, pounds = 6").begin();
    let unit = table.id("Guns");
    let post = |y| Action::Deploy { places: vec![Placing { unit, to: Pose::new(Point::new(20.0, y), 0.0) }] };
    assert_eq!(table.when(), "0 Blue Deployment");
    table.done(&[]);
    assert_eq!(table.verdict_on(&post(61.0)), "vb.turn.sequence");
    table.act(post(30.0), &[]).march("Guns", &[change("limber")]).done(&[]);
    assert_eq!((table.place("Guns"), table.reach("Guns").0), ([20.0, 30.0], 12.0));
}

#[test]
fn ranges_stretch_with_the_scale_and_moves_do_not() {
    let rules = ["vb.scale.regiment", "vb.scale.battalion", "vb.scale.wing", "vb.scale.division"];
    for ((scale, rule), (musket, yards)) in
        SCALES.into_iter().zip(rules).zip([(2, 100.0), (4, 50.0), (8, 25.0), (16, 12.5)])
    {
        let setup = at(scale).real_radius().red_leader("DC", 50, 42.5, "rank = 'DC'");
        let mut table = setup.red("Foot", 50, 50, "infantry 3").red("Horse", 50, 34.9, "cavalry 1").begin();
        assert!(table.cited(rule));
        assert_eq!(table.battle.scenario().measure.yards_per_inch, Some(yards));
        assert_eq!(table.fact("Foot", "Range").unwrap(), format!("{musket}″"));
        assert_eq!(table.states(["Foot", "Horse"]), ["3", "1 out of command"]);
        assert_eq!(table.reach("Foot").0, 16.0);
        assert!(table.march("Foot", &[go(16)]).cited("vb.scale.fixed"));
    }
}

#[test]
fn r25_all_horse_moves_24_inches() {
    for troops in ["cavalry 2", "cavalry 2, medium = true", "light-horse 2", "mounted-infantry 2"] {
        assert_eq!(at("wing").red("Horse", 50, 50, troops).begin().reach("Horse"), (24.0, "vb.cav.class"));
    }
}

#[test]
fn a_stand_goes_ahead_or_obliquely_and_keeps_its_facing() {
    let mut table = foot("wing");
    for bearing in [46, -46, 90, 180] {
        assert_eq!(table.try_march("Foot", &[slant(2, bearing)]), "vb.move.basic");
    }
    table.march("Foot", &[slant(8.0_f64.sqrt(), -45), go(3)]);
    assert_eq!((table.place("Foot"), table.facing("Foot")), ([48.0, 55.0], 0.0));
}

#[test]
fn a_stand_cannot_leave_the_table_or_stop_on_a_friend() {
    let table =
        at("battalion").red("Foot", 50, 110, "infantry 3").red("Friend", 50, 114, "infantry 3").begin();
    assert_eq!(table.reach("Foot"), (9.25, "vb.move.basic"));
    assert_eq!(table.try_march("Foot", &[go(4)]), "vb.move.basic");
}

#[test]
fn stands_move_one_at_a_time() {
    let mut table = at("wing").red("First", 50, 50, "infantry 3").red("Second", 60, 50, "infantry 3").begin();
    assert_eq!(table.march("First", &[go(4)]).reach("First").0, 12.0);
    assert_eq!(table.march("Second", &[go(4)]).reach("First"), (0.0, "vb.move.basic"));
}

#[test]
fn one_turn_is_free_and_each_other_costs_half() {
    let mut table = foot("battalion");
    assert_eq!(table.march("Foot", &[pivot(135)]).reach("Foot").0, 16.0);
    assert_eq!(table.march("Foot", &[go(2), pivot(-135)]).reach("Foot").0, 6.0);
    assert_eq!(table.try_march("Foot", &[go(2), pivot(10)]), "vb.move.facing");
}

#[test]
fn a_stand_in_order_may_take_disorder_for_a_turn_instead() {
    let mut table = foot("battalion");
    table.march("Foot", &[change("hurry"), pivot(90), go(2), pivot(-90)]);
    assert!(table.cited("vb.move.facing"));
    assert_eq!((table.state("Foot"), table.reach("Foot").0), ("3 yellow".into(), 14.0));
    assert_eq!(table.march("Foot", &[go(2), pivot(90)]).reach("Foot").0, 4.0);
}

#[test]
fn militia_and_the_poorly_trained_have_no_free_turn() {
    for (troops, left) in [("infantry 3, grade = 'militia'", 6.0), ("infantry 3, poorly-trained = true", 8.0)]
    {
        let mut table = at("battalion").red("Foot", 50, 50, troops).begin();
        assert_eq!(table.march("Foot", &[pivot(30)]).reach("Foot").0, left);
    }
}

#[test]
fn the_larger_scales_turn_on_the_centre_and_the_closer_on_a_front_corner() {
    for scale in ["regiment", "battalion"] {
        assert_eq!(foot(scale).try_march("Foot", &[wheel(90.0, Hand::Right)]), "vb.move.pivot");
        assert_eq!(foot(scale).march("Foot", &[pivot(90)]).place("Foot"), [50.0, 50.0]);
    }
    for scale in ["wing", "division"] {
        assert_eq!(foot(scale).try_march("Foot", &[pivot(90)]), "vb.move.pivot");
        // The front right corner stays at (51.5, 50.75).
        let token = foot(scale).march("Foot", &[wheel(90.0, Hand::Right)]).token("Foot").unwrap();
        assert_eq!(token.pose, Pose::new(Point::new(50.75, 52.25), 90.0));
        let token = foot(scale).march("Foot", &[Leg::About]).token("Foot").unwrap();
        assert_eq!(token.pose, Pose::new(Point::new(50.0, 50.0), 180.0));
    }
}

#[test]
fn skirmishers_commanders_and_manhandled_guns_go_any_way() {
    let setup = at("wing").red_leader("DC", 30, 50, "rank = 'DC'").red("Light", 50, 50, "skirmishers 1");
    let mut table = setup.red("Guns", 70, 50, "artillery 1, pounds = 3").begin();
    for (name, inches) in [("DC", 24.0), ("Light", 16.0), ("Guns", 4.0)] {
        let [x, y] = table.place(name);
        table.march(
            name,
            &[pivot(90), slant(inches / 2.0, 90), pivot(-90), slant(inches / 2.0, 180), pivot(5)],
        );
        assert!(table.cited("vb.move.loose"));
        assert_eq!((table.place(name), table.reach(name).0), ([x, y - inches], 0.0));
    }
}

fn pass_through(scale: &'static str, mover: &str, friend: &str) -> [String; 2] {
    let mut table = at(scale).red("Mover", 50, 46, mover).red("Friend", 50, 50, friend).begin();
    table.march("Mover", &[go(10)]);
    let states = table.states(["Mover", "Friend"]);
    assert_eq!(table.cited("vb.move.interpenetration"), states.iter().any(|state| state.contains("yellow")));
    states
}

#[test]
fn case_11_continentals_pass_through_militia() {
    let militia = "infantry 3, grade = 'militia'";
    assert_eq!(pass_through("wing", "infantry 3, nation = 'american'", militia), ["3 yellow", "3 red"]);
    assert_eq!(pass_through("battalion", "infantry 3, nation = 'american'", militia), ["3", "3 red"]);
}

#[test]
fn only_formed_stands_and_limbered_guns_disorder_each_other() {
    assert_eq!(
        pass_through("division", "cavalry 2", "infantry 3, stationary = true"),
        ["2 yellow", "3 yellow"]
    );
    assert_eq!(
        pass_through("wing", "artillery 1, pounds = 6, limbered = true", "infantry 3"),
        ["1 yellow", "3 yellow"]
    );
    assert_eq!(pass_through("wing", "infantry 3", "artillery 1, pounds = 6"), ["3", "1"]);
    assert_eq!(pass_through("wing", "infantry 3", "skirmishers 1"), ["3", "1"]);
    assert_eq!(pass_through("wing", "skirmishers 1", "infantry 3"), ["1", "3"]);
}

#[test]
fn brushing_past_a_friend_or_clipping_its_corner_is_not_passing_through() {
    let setup = at("wing").red("Mover", 50, 46, "infantry 3");
    assert_eq!(
        setup.clone().red("Friend", 53, 50, "infantry 3").begin().march("Mover", &[go(10)]).state("Mover"),
        "3"
    );
    let mut table = setup.red("Friend", 50.5, 50, "infantry 3").begin();
    assert_eq!(table.march("Mover", &[slant(12, 45)]).state("Mover"), "3");
}

/// The charger takes the only hit, and falls back 8″.
#[test]
fn a_stand_that_falls_back_through_a_formed_friend_disorders_it() {
    let friend = |scale, x: u8, troops| {
        let setup = at(scale).red("Charger", 50, 50, "infantry 3, morale = 6").red("Friend", x, 48, troops);
        let mut table = setup.blue("Target", 50, 53, "infantry 3, morale = 6").begin();
        table.charge("Charger", "Target").done(&[]).fight("Charger", &[1, 1, 1, 1, 6, 1, 1, 1]);
        assert_eq!((table.place("Charger"), table.state("Charger")), ([50.0, 43.5], "2 yellow".into()));
        table.state("Friend")
    };
    let still = "infantry 3";
    assert_eq!(friend("wing", 51, still), "3 yellow");
    assert_eq!([friend("wing", 53, still), friend("battalion", 51, still)], ["3 stationary"; 2]);
    assert_eq!(friend("wing", 51, "infantry 3, grade = 'militia'"), "3 red stationary");
    assert_eq!(friend("wing", 51, "skirmishers 1"), "1");
}

#[test]
fn r11_movement_never_routs() {
    let mut table = at("wing")
        .belt("town", 52, 53)
        .red("Mover", 50, 46, "infantry 3")
        .red("Friend", 50, 50, "infantry 3")
        .begin();
    assert_eq!(table.make("Mover", "yellow").march("Mover", &[go(10)]).state("Mover"), "3 yellow");
}

#[test]
fn yellow_is_shed_for_half_a_move_at_the_start_or_the_end() {
    let mut table = foot("wing");
    table.make("Foot", "yellow");
    let mut first = table.clone();
    assert!(first.march("Foot", &[change("recover")]).cited("vb.move.recover"));
    assert_eq!((first.state("Foot"), first.reach("Foot").0), ("3".into(), 8.0));
    assert_eq!(table.clone().march("Foot", &[go(8)]).pass().state("Foot"), "3");
    assert_eq!(table.clone().march("Foot", &[go(8.1)]).pass().state("Foot"), "3 yellow");
    assert_eq!(table.march("Foot", &[go(2)]).march("Foot", &[change("recover")]).reach("Foot").0, 0.0);
}

#[test]
fn infantry_and_unlimbered_guns_that_spend_nothing_become_stationary() {
    for (troops, state) in [
        ("infantry 2", "2 stationary"),
        ("artillery 2, pounds = 6", "2 stationary"),
        ("artillery 2, pounds = 6, limbered = true", "2"),
        ("infantry 2, column = true", "2"),
        ("cavalry 2", "2"),
        ("skirmishers 1", "1"),
    ] {
        let mut table = at("wing").red("Unit", 50, 50, troops).begin();
        assert_eq!(table.pass().state("Unit"), state, "{troops}");
        assert_eq!(table.cited("vb.move.stationary"), state.contains("stationary"));
    }
    assert_eq!(foot("wing").make("Foot", "yellow").pass().state("Foot"), "3", "recovering is spending");
}

#[test]
fn moving_or_turning_ends_stationary() {
    for leg in [go(0.5), Leg::About] {
        let mut table = at("wing").red("Foot", 50, 50, "infantry 3, stationary = true").begin();
        assert_eq!(table.march("Foot", &[leg]).pass().state("Foot"), "3");
    }
}

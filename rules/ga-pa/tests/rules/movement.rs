//! Rates, marches, formations and ground.

use crate::rig::*;
use linstock_core::action::{Hand, Leg};

fn wheel(degrees: f64) -> Leg {
    Leg::Wheel { degrees, on: Hand::Right }
}

/// gp.move.rates, gp.move.one-rate.
#[test]
fn near_the_enemy_each_type_has_one_rate() {
    for (keys, inches) in [
        (LINE, 3.0),
        ("close-combat-infantry", 4.0),
        ("skirmish-infantry", 4.0),
        (HORSE, 6.0),
        ("light-cavalry, squadrons = 4", 8.0),
        (WAGON, 3.0),
        ("heavy-guns, formation = 'limbered'", 2.0),
        ("light-guns, formation = 'limbered', codes = ['horse-guns']", 4.0),
    ] {
        let table = trial().red("Foot", 50, 50, keys).blue("Foe", 56, 50, WAGON).begin();
        assert_eq!(table.reach("Foot"), (inches, "gp.move.march"), "{keys}");
    }
}

/// gp.code.mounted, gp.code.horse-guns; R19.
#[test]
fn case_14_a_march_is_twice_the_rate_or_thrice_in_column() {
    let column = "line-infantry, formation = 'column'";
    let mounted = format!("{column}, codes = ['mounted']");
    assert_eq!([LINE, column, &mounted].map(|keys| alone(keys).begin().reach("Foot").0), [6.0, 9.0, 12.0]);
    assert_eq!(facing(LINE, WAGON, 63.75).begin().reach("Foot"), (5.0, "gp.move.march"));
    assert_eq!(facing(LINE, WAGON, 53.75).begin().reach("Foot"), (2.5, "gp.move.rates"));
}

/// gp.cmd.orders, gp.move.formations.
#[test]
fn anything_but_going_forward_is_a_hard_order_and_slow() {
    let table = facing(LINE, WAGON, 57).begin();
    let shifts = |legs: &[Leg]| {
        table
            .clone()
            .advance(&["Foot"], legs, &BEST)
            .events()
            .next()
            .unwrap()
            .working
            .iter()
            .filter_map(|it| it.modifier)
            .sum::<i32>()
    };
    assert_eq!([shifts(&[wheel(45.0)]), shifts(&[slant(3, 25)])], [2, 2]);
    assert_eq!(
        [
            shifts(&[wheel(46.0)]),
            shifts(&[slant(1.5, 180)]),
            shifts(&[Leg::About]),
            shifts(&[change("column")])
        ],
        [0; 4]
    );
    for (legs, verdict) in [
        (vec![slant(1.75, 90)], "gp.move.rates"),
        (vec![Leg::About, go(1.5)], "legal"),
        (vec![change("column"), go(1.75)], "gp.move.rates"),
        (vec![wheel(45.0), go(0.6)], "legal"),
        (vec![wheel(45.0), go(0.7)], "gp.move.march"),
        (vec![change("skirmish")], "gp.move.formations"),
    ] {
        assert_eq!(table.try_march("Foot", &legs), verdict, "{legs:?}");
    }
}

/// gp.type.lti, gp.status.skirmishing; R8.
#[test]
fn case_11_only_light_troops_both_skirmish_and_form_line() {
    assert_eq!(alone("skirmish-infantry").begin().try_march("Foot", &[change("line")]), "gp.type.si");
    let mut table = alone("light-infantry, formation = 'skirmish'").begin();
    assert_eq!(table.fact("Foot", "CC").unwrap(), "6/4, now 3");
    assert_eq!(table.advance(&["Foot"], &[change("line")], &BEST).marks("Foot"), "");
    table.overrule("Foot", "fresh", true).overrule("Foot", "status", "disordered");
    assert_eq!(table.try_march("Foot", &[change("skirmish")]), "gp.status.skirmishing");
}

/// gp.terrain.classes.
#[test]
fn ground_slows_and_disorders_by_its_class() {
    let cross = |kind, ys: &[f64], keys| {
        let mut table = trial().red("Foot", 50, 50, keys).blue("Foe", 56, 50, WAGON).across(kind, ys).begin();
        let inches = table.reach("Foot").0;
        (inches, table.advance(&["Foot"], &[go(inches)], &BEST).marks("Foot") == "D")
    };
    let all = [40.0, 60.0];
    assert_eq!([cross("broken", &all, LINE), cross("broken", &all, HORSE)], [(1.5, false), (3.0, true)]);
    assert_eq!(
        [cross("woods", &[49.7, 60.0], LINE), cross("woods", &[49.7, 60.0], "skirmish-infantry")],
        [(1.5, true), (2.0, false)]
    );
    assert_eq!([cross("stream", &[51.0], LINE), cross("river", &[51.5], LINE)], [(2.0, true), (1.25, false)]);
    let road = "[[terrain]]\nkind = 'road'\npoints = [[50, 0], [50, 100]]";
    let wood = |keys| alone(keys).across("woods", &[51.5, 70.0]);
    assert_eq!(wood(WAGON).begin().reach("Foot").1, "gp.terrain.classes");
    assert_eq!(wood(WAGON).with(road).begin().advance(&["Foot"], &[go(9)], &BEST).marks("Foot"), "");
}

/// gp.move.through.
#[test]
fn passing_through_friends_disorders_both_unless_one_is_open() {
    for (keys, marks) in [(LINE, "D"), ("skirmish-infantry", ""), ("light-guns", "")] {
        let mut table = alone(LINE).red("Friend", 50, 51.5, keys).begin();
        assert_eq!(table.try_march("Foot", &[go(1.5)]), "gp.move.through");
        table.advance(&["Foot"], &[go(3)], &BEST);
        assert_eq!([table.marks("Foot"), table.marks("Friend")], [marks; 2]);
    }
    let mut table = alone(LINE).red("Friend", 50, 51.5, LINE).begin();
    assert_eq!(table.advance(&["Foot", "Friend"], &[go(3)], &BEST).marks("Friend"), "");
}

/// gp.code.dragoons, gp.code.dragoons-flee; R18.
#[test]
fn case_13_dragoons_who_flee_on_foot_never_mount_again() {
    let dragoons = "horse, squadrons = 4, codes = ['dragoons']";
    let mut table = alone(dragoons).begin();
    assert_eq!(table.advance(&["Foot"], &[change("dismount")], &BEST).fact("Foot", "Type").unwrap(), "LI");
    let trial = facing(&format!("{dragoons}, afoot = true"), "heavy-guns", 70).red("Rest", 10, 10, WAGON);
    let mut table = trial.red("More", 20, 10, WAGON).red("Most", 30, 10, WAGON).turns(3).begin();
    assert_eq!(table.try_march("Foot", &[change("mount")]), "legal");
    // They hold in disorder, and run from the guns. Next turn they rally, and the guns miss.
    table.overrule("Foot", "status", "disordered").end_orders(&[totals(&[9, 2, 12]), vec![6, 1]].concat());
    table.end_orders(&[totals(&[2, 12]), vec![6, 1]].concat());
    assert_eq!([table.marks("Foot"), table.fact("Foot", "Type").unwrap()], ["D", "LI"]);
    assert_eq!(table.try_march("Foot", &[change("mount")]), "gp.code.dragoons-flee");
}

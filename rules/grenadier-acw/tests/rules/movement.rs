//! Diced moves, manoeuvres, ground, tactical marches and recovery.

use crate::rig::*;
use linstock_core::action::{Hand, Leg};

fn alone(troops: &str) -> Trial {
    facing(troops, FOOT, 50)
}

fn moving(trial: Trial) -> Table {
    trial.at("1 Blue Moves")
}

/// bg.move.dice, bg.dp.moving
#[test]
fn a_move_goes_as_far_as_its_dice_and_rolls_no_more_than_it_needs() {
    let table = moving(alone(FOOT));
    assert_eq!(table.reach("Foot"), (10.0, "bg.move.dice"));
    for (inches, dice, y, state) in
        [(9, &[2, 4][..], 56.0, "16 D1"), (5, &[5, 5], 55.0, "16"), (2, &[2], 52.0, "16 D1")]
    {
        let mut table = table.clone();
        table.go("Foot", &[go(inches)], dice);
        assert_eq!((table.place("Foot")[1], &*table.state("Foot")), (y, state));
        assert_eq!(table.try_march("Foot", &[go(1)]), "bg.move.dice");
    }
    assert_eq!(table.clone().go("Foot", &[change("half"), go(5)], &[4]).place("Foot"), [50.0, 54.0]);
}

/// bg.move.manoeuvre, bg.form.prone, bg.form.close-up
#[test]
fn each_manoeuvre_takes_half_a_move() {
    let table = moving(alone(FOOT));
    for (leg, reach) in
        [(change("column"), 6.0), (change("close-up"), 5.0), (Leg::About, 5.0), (change("prone"), 0.0)]
    {
        assert_eq!(table.clone().march("Foot", &[leg]).reach("Foot").0, reach);
    }
    assert_eq!([5, 6].map(|inches| table.try_march("Foot", &[slant(inches, 90)])), ["legal", "bg.move.dice"]);
    assert_eq!(table.try_march("Foot", &[go(6), change("column")]), "bg.move.dice");
    // A quarter circle of 6.3″ is 9.9″, so a roll of 5 takes it half way round.
    let wheel = Leg::Wheel { degrees: 90.0, on: Hand::Right };
    assert_eq!(table.clone().go("Foot", &[wheel], &[2, 3]).facing("Foot").round(), 45.0);
    assert_eq!(moving(facing(FOOT, FOOT, 5)).reach("Foot"), (4.0, "bg.move.manoeuvre"));
}

/// bg.form.close-up. Of eight bases, four make the ranks equal.
#[test]
fn a_player_chooses_how_many_bases_to_draw_back() {
    let table = moving(alone("'infantry', figures = 32, grade = 'trained'"));
    for (label, bases) in [("Draw back one", 1), ("Draw back two", 2), ("Draw back three", 3)] {
        let leg = Leg::Change { to: format!("close-up:{bases}").into() };
        assert_eq!(table.choice("Foot", label), Action::march(table.id("Foot"), vec![leg]));
    }
    assert_eq!(table.choice("Foot", "Close up"), Action::march(table.id("Foot"), vec![change("close-up")]));
}

/// bg.base.limber, bg.move.manoeuvre
#[test]
fn passing_through_formed_friends_or_limbers_disrupts_both() {
    for (mover, friend, states) in [
        (FOOT, FOOT, ["16 D1", "16 D1"]),
        (SHARPS, FOOT, ["12", "16"]),
        (SHARPS, "'horse-battery', gun = 'napoleon', guns = 4", ["12 D1", "8 D1"]),
        (FOOT, GUNS, ["16", "8"]),
    ] {
        let mut table = moving(alone(mover).blue("Friend", 50, 54, friend));
        table.go("Foot", &[go(8)], &[4, 4]);
        assert_eq!([table.state("Foot"), table.state("Friend")], states);
    }
}

/// bg.ground.move, bg.works.redoubt
#[test]
fn the_ground_slows_and_disrupts() {
    for (kind, y, state) in [
        ("fence", 57.0, "16 D1"),
        ("stream", 57.0, "16 D1"),
        ("hasty-works", 58.0, "16 D1"),
        ("works", 58.0, "16 D2"),
    ] {
        let mut table = moving(alone(FOOT).across(kind, 53.0));
        table.go("Foot", &[go(9)], &[4, 4]);
        assert_eq!((table.place("Foot")[1], &*table.state("Foot")), (y, state), "{kind}");
    }
    assert_eq!(
        moving(alone(FOOT).area("woods", 45.0, 70.0)).go("Foot", &[go(9)], &[3, 4]).state("Foot"),
        "16 D1"
    );
    assert_eq!(moving(alone(HORSE).area("woods", 45.0, 70.0)).reach("Foot").0, 9.0);
    assert_eq!(moving(alone(FOOT).across("river", 53.0)).try_march("Foot", &[go(8)]), "bg.ground.move");
    let house = |troops| alone(troops).area("building", 54.0, 58.0);
    assert_eq!(
        [FOOT, HORSE].map(|troops| moving(house(troops)).try_march("Foot", &[go(6)])),
        ["legal", "bg.ground.move"]
    );
    assert_eq!(
        moving(house(FOOT).blue("Friend", 57, 56, FOOT)).try_march("Foot", &[go(6)]),
        "bg.ground.move"
    );
}

/// bg.gun.mobility
#[test]
fn only_field_guns_are_pushed_and_siege_guns_never_move() {
    let (heavy, siege) =
        ("'foot-battery', gun = '20-pdr-parrott', guns = 2", "'foot-battery', gun = 'siege-rifle', guns = 2");
    assert_eq!(moving(alone(GUNS)).reach("Foot").0, 2.5);
    assert_eq!(moving(alone(heavy)).reach("Foot"), (0.0, "bg.gun.mobility"));
    assert_eq!(moving(alone(siege)).try_march("Foot", &[change("limber")]), "bg.gun.mobility");
    assert_eq!(moving(alone(siege)).march("Foot", &[Leg::Pivot { degrees: 70.0 }]).facing("Foot"), 70.0);
    let wooded = moving(alone(&format!("{heavy}, formation = 'limbered'")).area("woods", 45.0, 55.0));
    assert_eq!(wooded.try_march("Foot", &[change("unlimber")]), "bg.gun.mobility");
}

/// bg.move.tactical, bg.move.tactical-limits
#[test]
fn a_brigade_in_column_makes_a_tactical_march_all_together() {
    let column = |first: &str, gap: u8, order: &str| {
        let brigade = trial()
            .command("Ames", "at = [44, 50]", order)
            .blue("Foot", 50, 50, first)
            .blue("Rear", 50, 45, COLUMN);
        moving(brigade.grey("Foe", 50, 53 + gap, FOOT))
    };
    let north = "order = 'move'\ngoal = [50, 110]";
    for (table, rule) in [
        (column(FOOT, 50, north), "bg.move.tactical"),
        (column(COLUMN, 15, north), "bg.move.tactical-limits"),
        (column(COLUMN, 50, "order = 'engage'"), "bg.move.tactical-limits"),
    ] {
        assert_eq!(table.verdict_on(&table.bid("tactical-march", "Ames")), rule);
    }
    let mut table = column(COLUMN, 50, north);
    table.act(table.bid("tactical-march", "Ames"), &[]);
    assert_eq!(table.try_march("Foot", &[go(18)]), "bg.move.tactical");
    assert_eq!(table.verdict_on(&table.together(&["Foot", "Rear"], &[go(19)])), "bg.move.tactical");
    let Action::Move { mut moves } = table.together(&["Foot", "Rear"], &[go(18)]) else { unreachable!() };
    moves[1].legs = vec![go(17)];
    table.act(Action::Move { moves }, &[2, 3]);
    assert_eq!([table.place("Foot"), table.place("Rear")], [[50.0, 67.0], [50.0, 62.0]]);
    assert_eq!([table.state("Foot"), table.state("Rear")], ["16 D1", "16"]);
}

/// bg.dp.recover, bg.dp.rates, bg.dp.raw
#[test]
fn a_unit_that_rests_sheds_dps_by_its_grade() {
    for (grade, led, left) in [
        ("veteran", false, 1),
        ("regular", false, 2),
        ("trained", false, 2),
        ("raw", false, 3),
        ("raw", true, 2),
        ("regular", true, 1),
    ] {
        let army = alone(&format!("{FOOT}, grade = '{grade}'"));
        let mut table = moving(if led { army.chief(Side::FIRST, "at = [50, 48.2]") } else { army });
        table.overrule("Foot", "dps", 3);
        assert_eq!(table.clone().pass(&BLUE_FIRST).state("Foot"), format!("16 D{left}"), "{grade}");
        assert_eq!(table.march("Foot", &[change("prone")]).pass(&BLUE_FIRST).state("Foot"), "16 D3");
    }
    let mut table = facing(FOOT, "'infantry', figures = 16, grade = 'trained'", 6).at("1 Blue Fire");
    assert_eq!(table.fire("Foot", "Foe", &[2, 3]).pass(&BLUE_FIRST).state("Foe"), "16 D1");
}

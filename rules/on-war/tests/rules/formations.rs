//! The five formations: who takes them, when, and the ground that they cover.

use crate::rig::*;

fn alone(troops: &str) -> Table {
    trial().red("Unit", 50, 50, troops).begin()
}

#[test]
fn case_10_r04_r09_each_class_has_its_own_of_the_five_formations() {
    let open = |kind: &str| {
        let table = alone(&format!("{kind}, stands = 4"));
        let allowed = |to: &&'static str| match table.try_march("Unit", &[change(to)]) {
            "legal" => true,
            rule => {
                assert_eq!(rule, "ow.form.allowed");
                false
            }
        };
        ["two-ranks", "column", "square", "wedge", "loose"].into_iter().filter(allowed).collect::<Vec<_>>()
    };
    assert_eq!(open("light-infantry"), ["two-ranks", "column", "square", "loose"]);
    for foot in ["line-infantry", "heavy-infantry"] {
        assert_eq!(open(foot), ["two-ranks", "column", "square"]);
    }
    for horse in ["light-cavalry", "medium-cavalry", "heavy-cavalry"] {
        assert_eq!(open(horse), ["two-ranks", "wedge", "loose"]);
    }
    for guns in ["light-guns", "horse-guns", "heavy-guns"] {
        assert_eq!(open(guns), ["two-ranks"]);
    }
}

#[test]
fn each_formation_is_drawn_stand_by_stand_behind_the_old_front() {
    // ow.column.shape, ow.line.shape, ow.form.shapes
    for (kind, to, size, ranks) in [
        ("light-infantry", "column", [4.0, 3.0], &[2, 2, 2][..]),
        ("light-infantry", "two-ranks", [6.0, 2.0], &[3, 3]),
        ("light-infantry", "line:4", [8.0, 2.0], &[4, 2]),
        ("light-infantry", "loose", [22.0, 1.0], &[6]),
        ("light-infantry", "square", [4.0, 4.0], &[2, 2, 2]),
        ("heavy-cavalry", "wedge", [6.0, 7.5], &[1, 2, 3]),
        ("heavy-cavalry", "loose", [32.0, 2.5], &[6]),
    ] {
        let mut table = alone(&format!("{kind}, stands = 6"));
        let front =
            |table: &Table| table.token("Unit").unwrap().pose.at().y + table.footprint("Unit")[1] / 2.0;
        let before = front(&table);
        table.march("Unit", &[change(to)]);
        assert_eq!(
            (table.footprint("Unit"), front(&table), table.place("Unit")[0]),
            (size, before, 50.0),
            "{to}"
        );
        let mut depths: Vec<i32> =
            table.token("Unit").unwrap().stands.iter().map(|at| (at.y * -10.0).round() as i32).collect();
        depths.sort();
        assert_eq!(depths.chunk_by(i32::eq).map(<[i32]>::len).collect::<Vec<_>>(), ranks, "{to}");
    }
}

#[test]
fn r06_a_line_is_declared_and_has_two_ranks_at_most() {
    let table = alone(LINE);
    assert_eq!(table.try_march("Unit", &[change("line:1")]), "ow.line.shape");
    assert_eq!(table.try_march("Unit", &[change("line:2")]), "ow.form.shapes");
    // Four stands cover the same ground either way, but only the column is easy to hit.
    let score = |formation: &str| {
        let foe = format!("line-infantry, stands = 4, formation = '{formation}'");
        facing(COMPANY, &foe, 54.5).at("1 Red Shooting").volley("Foot", "Foe")
    };
    assert_eq!([score("line:2"), score("column")], [[(4, 5)], [(4, 4)]]);
}

#[test]
fn case_18_r09_loose_stands_leave_gaps_of_two_inches_on_foot_and_four_mounted() {
    assert_eq!(alone("light-infantry").try_march("Unit", &[change("loose:3")]), "ow.loose.gaps");
    assert_eq!(alone(HORSE).march("Unit", &[change("loose:3")]).footprint("Unit"), [12.0, 2.5]);
    assert_eq!(alone(HORSE).try_march("Unit", &[change("loose:4.5")]), "ow.loose.gaps");
}

#[test]
fn case_12_a_change_of_formation_is_a_move_but_no_assault() {
    let mut table = facing(COLUMN, LINE, 55).begin();
    table.march("Foot", &[change("line")]).done(&[]);
    assert_eq!(table.volley("Foot", "Foe"), [(6, 4)]);
    table.fire("Foot", "Foe", &[1; 6]);
    assert!(table.cited("ow.fire.moved"));
    assert_eq!(table.try_charge("Foot", "Foe"), "legal");
}

#[test]
fn a_formation_is_changed_once_as_the_move_begins_and_costs_half_of_it() {
    let mut table = alone(COLUMN);
    assert_eq!(table.try_march("Unit", &[go(1), change("line")]), "ow.form.change");
    assert_eq!(table.clone().march("Unit", &[go(1)]).try_march("Unit", &[change("line")]), "ow.form.change");
    table.march("Unit", &[change("line")]);
    assert_eq!(table.try_march("Unit", &[change("square")]), "ow.form.change");
    assert_eq!(table.reach("Unit"), (3.0, "ow.move.manner"));
}

#[test]
fn a_new_formation_needs_room() {
    let table = trial().red("Unit", 50, 50, COLUMN).red("Next", 55, 50, COLUMN).begin();
    assert_eq!(table.try_march("Unit", &[change("line")]), "ow.form.shapes");
    assert_eq!(table.try_march("Unit", &[change("two-ranks")]), "legal");
}

#[test]
fn losses_come_from_the_rear_and_a_square_or_wedge_needs_three_stands() {
    assert_eq!(alone(COMPANY).try_march("Unit", &[change("square")]), "ow.form.shapes");
    assert_eq!(alone("light-cavalry, stands = 2").try_march("Unit", &[change("wedge")]), "ow.form.shapes");
    for (foe, y, left, size) in [
        ("line-infantry, formation = 'line:4'", 54.5, "5", [8.0, 2.0]),
        ("line-infantry, stands = 3, formation = 'square'", 55.5, "2", [4.0, 1.0]),
        (WEDGE, 56.0, "2", [4.0, 2.5]),
    ] {
        let mut table = facing(COMPANY, foe, y).at("1 Red Shooting");
        table.fire("Foot", "Foe", &[6, 1, 1, 1, 1]);
        assert_eq!(
            (&*table.state("Foe"), table.footprint("Foe"), table.gap("Foot", "Foe")),
            (left, size, 3.0)
        );
    }
}

#[test]
fn case_21_r16_enemy_cavalry_at_two_inches_holds_a_square() {
    let leave = |trial: Trial| trial.begin().try_march("Foot", &[change("line")]);
    assert_eq!(leave(facing(SQUARE, HORSE, 55.25)), "ow.square.locked");
    assert_eq!(leave(facing(SQUARE, HORSE, 55.75)), "legal");
    assert_eq!(leave(facing(SQUARE, LINE, 54.5)), "legal");
    assert_eq!(leave(trial().red("Foot", 50, 50, SQUARE).red("Friends", 50, 54, HORSE)), "legal");
}

#[test]
fn a_commander_takes_his_units_formation_and_goes_with_it() {
    let mut table = trial().red("Unit", 50, 50, COLUMN).chief(Side::FIRST, [50.0, 47.25], "").begin();
    assert_eq!(table.try_march("Red chief", &[change("square")]), "ow.form.commanders");
    assert!(table.is_in("Red chief", "column"));
    table.march("Unit", &[go(12)]);
    assert_eq!(table.gap("Unit", "Red chief"), 0.0);
    assert!(table.until("2 Red Movement").march("Unit", &[change("line")]).is_in("Red chief", "line"));
}

//! The Assault step on a table. `tests/cases/assault.toml` has each modifier of the melee.

use crate::rig::*;

const ASSAULT: &str = "1 Red Assault";

/// A squadron far off can charge, so that there is an Assault step to try one in.
fn ready(trial: Trial) -> Table {
    trial.red("Others", 110, 10, HORSE).blue("Mark", 110, 14, HORSE).begin()
}

fn try_charge(trial: Trial) -> &'static str {
    ready(trial).until(ASSAULT).try_charge("Foot", "Foe")
}

#[test]
fn a_charge_reaches_four_inches_at_an_enemy_in_sight_and_arc() {
    assert_eq!([55.0, 55.1].map(|y| try_charge(facing(LINE, LINE, y))), ["legal", "ow.assault.reach"]);
    assert_eq!(try_charge(facing(LINE, LINE, 46)), "ow.assault.sequence");
    assert_eq!(try_charge(facing(LINE, LINE, 55).belt("woods", 51.0, 54.0)), "ow.terrain.sight");
}

#[test]
fn guns_squares_the_pinned_and_those_who_fired_a_full_volley_cannot_assault() {
    assert_eq!([GUNS, SQUARE].map(|foot| try_charge(facing(foot, LINE, 55))), ["ow.assault.sequence"; 2]);
    let mut table = ready(facing(LINE, LINE, 54));
    let after = |table: &mut Table| table.until(ASSAULT).try_charge("Foot", "Foe");
    assert_eq!(after(table.clone().overrule("Foot", "pinned", true)), "ow.assault.sequence");
    table.done(&[]);
    assert_eq!(after(table.clone().fire("Foot", "Foe", &[1; 12])), "ow.assault.sequence");
    assert_eq!(after(table.order("fire-light", "Foot", "Foe", &[1; 6])), "legal");
}

#[test]
fn five_hits_of_defensive_fire_throw_a_column_back_pinned() {
    let mut table = facing(COLUMN, LINE, 55).at(ASSAULT);
    table.assault("Foot", "Foe", &runs(&[(5, 3), (7, 2), (5, 3)]));
    assert_eq!((&*table.state("Foot"), table.gap("Foot", "Foe")), ("6 pinned", 2.0));
    assert!(table.cited("ow.assault.defensive-fire"));
}

#[test]
fn the_two_strike_in_turn_until_one_fails_its_test() {
    let fire = runs(&[(4, 3), (8, 2), (4, 3)]);
    // The line loses a stand and passes, then misses. So the column strikes again untested, and the line fails.
    let melee = [4, 1, 1, 1, 4, 3, 3, 3, 3, 4, 4, 1, 1, 3];
    let mut table = facing(COLUMN, LINE, 55).at(ASSAULT);
    table.assault("Foot", "Foe", &[&fire[..], &melee].concat());
    assert_eq!([table.state("Foot"), table.state("Foe")], ["6", "3 routing"]);
    assert!(table.cited("ow.assault.strike") && table.cited("ow.assault.counter"));
}

#[test]
fn r07_defensive_fire_has_the_lines_bonus_and_ignores_arc_and_movement() {
    let mut table = trial().red("Foot", 54, 49, COLUMN).blue("Foe", 50, 55, LINE).blue_first().begin();
    table.march("Foe", &[go(1)]);
    assert_eq!(table.until(ASSAULT).defence("Foot", "Foe"), [(12, 3)]);
    assert_eq!(table.overrule("Foe", "pinned", true).defence("Foot", "Foe"), [(6, 3)]);
    let against = |foot, foe, y| facing(foot, foe, y).at(ASSAULT).defence("Foot", "Foe");
    assert_eq!(against(HORSE, LINE, 54), [(6, 4)]);
    assert_eq!(against(LINE, SQUARE, 55), [(12, 5)]);
    assert_eq!(against(LINE, "light-guns, stands = 4", 55), [(16, 5)]);
    assert_eq!(against(LINE, "medium-cavalry, stands = 4", 55), [(4, 5)]);
}

#[test]
fn no_fire_meets_a_charge_from_behind_unless_at_a_square() {
    let behind =
        |foe: &str| facing(LINE, &format!("{foe}, facing = 0"), 55).at(ASSAULT).defence("Foot", "Foe");
    assert_eq!((behind(LINE), behind(SQUARE)), (vec![], vec![(12, 5)]));
}

#[test]
fn case_19_horse_that_will_not_face_a_square_halt_two_inches_off_and_hold_it() {
    let mut table = facing(HORSE, LINE, 54.75).at(ASSAULT);
    table.charge("Foot", "Foe");
    assert_eq!((table.side(), table.decision().routine.is_some()), (Side::SECOND, true));
    table.fill("will", "square", &[4, 3]);
    assert!(table.cited("ow.square.form") && table.cited("ow.square.cavalry-check"));
    assert!(table.is_in("Foe", "square"));
    assert_eq!(
        ([table.state("Foot"), table.state("Foe")], table.gap("Foot", "Foe")),
        (["3", "6"].map(String::from), 2.0)
    );
    assert_eq!(table.try_march("Foe", &[change("line")]), "ow.square.locked");
}

#[test]
fn a_square_forms_where_the_charge_strikes() {
    let mut table =
        trial().red("Horse", 54, 50, "light-cavalry, stands = 1").blue("Foe", 50, 54.5, LINE).at(ASSAULT);
    table.charge("Horse", "Foe").fill("will", "square", &[4, 3]);
    assert_eq!(table.place("Foe"), [54.0, 56.0]);
}

#[test]
fn case_20_a_wedge_rides_down_a_line_caught_forming_square() {
    let mut table = facing(WEDGE, LINE, 56).at(ASSAULT);
    table.charge("Foot", "Foe").fill("will", "square", &[3, 2, 3, 5, 2]);
    assert_eq!((&*table.state("Foe"), table.place("Foe")), ("4 routing", [50.0, 62.0]));
    assert!(table.cited("ow.wedge.bonus"));
}

#[test]
fn r17_a_wedge_must_be_formed_in_the_movement_step() {
    let table = facing(HORSE, LINE, 54).at(ASSAULT);
    assert_eq!(table.try_march("Foot", &[change("wedge"), table.onto("Foe")]), "ow.assault.reach");
}

#[test]
fn routers_are_ridden_down_and_a_winner_assaults_twice_but_not_three_times() {
    let mut table =
        facing(HORSE, LINE, 53).blue("Second", 50, 56, LINE).blue("Third", 50, 59, LINE).at(ASSAULT);
    for unit in ["Foe", "Second", "Third"] {
        table.overrule(unit, "routing", true);
    }
    table.charge("Foot", "Foe").charge("Foot", "Second");
    assert_eq!([table.state("Foe"), table.state("Second")], ["gone"; 2]);
    assert_eq!(table.try_charge("Foot", "Third"), "ow.assault.breakthrough");
    assert_eq!(
        [4.0, 4.1].map(|far| table.try_march("Foot", &[slant(far, 180)])),
        ["legal", "ow.assault.breakthrough"]
    );
}

#[test]
fn a_defender_who_wins_may_move_but_not_assault() {
    let mut table = facing(HORSE, HORSE, 55).red("Next", 57, 49, HORSE).at(ASSAULT);
    table.assault("Foot", "Foe", &[1, 1, 1, 4, 1, 1, 3]);
    assert_eq!((&*table.state("Foot"), table.side()), ("2 routing", Side::SECOND));
    assert_eq!(table.try_charge("Foe", "Next"), "ow.assault.breakthrough");
    assert_eq!(table.march("Foe", &[slant(4, 180)]).place("Foe"), [50.0, 59.0]);
}

#[test]
fn guns_that_rout_are_lost() {
    let mut table = facing(HORSE, "light-guns, facing = 0", 55).at(ASSAULT);
    assert_eq!(table.assault("Foot", "Foe", &[4, 1, 1, 3]).state("Foe"), "gone");
}

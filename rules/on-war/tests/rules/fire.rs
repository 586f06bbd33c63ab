//! The Shooting step on a table. `tests/cases/fire.toml` has each weapon, modifier and save.

use crate::rig::*;
use linstock_core::action::Action;

const SHOOTING: &str = "1 Red Shooting";

fn volley(trial: Trial) -> Vec<(u8, u8)> {
    trial.at(SHOOTING).volley("Foot", "Foe")
}

/// A battery far off has a shot, so that there is a Shooting step to try one in.
fn try_fire(trial: Trial) -> &'static str {
    trial.red("Battery", 110, 10, GUNS).blue("Mark", 110, 17, LINE).at(SHOOTING).try_fire("Foot", "Foe")
}

#[test]
fn case_13_r01_a_lines_volley_hits_on_four_takes_two_stands_and_pins() {
    let mut table = facing(LINE, LINE, 54).at(SHOOTING);
    // The last die is its failure to rally, as its own turn begins.
    table.fire("Foot", "Foe", &[1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 6, 1, 2, 3, 4, 6, 1]);
    assert_eq!(table.state("Foe"), "4 pinned");
    assert!(["ow.line.bonus", "ow.fire.saves", "ow.fire.pin"].into_iter().all(|rule| table.cited(rule)));
}

#[test]
fn case_14_both_ranks_of_a_line_fire_but_the_bonus_takes_a_front_of_four() {
    assert_eq!(volley(facing("line-infantry, formation = 'two-ranks'", LINE, 54.5)), [(12, 5)]);
    assert_eq!(volley(facing("line-infantry, formation = 'line:4'", LINE, 54.5)), [(12, 4)]);
}

#[test]
fn case_15_r05_a_column_fires_with_one_company_or_by_option_two() {
    let column = || facing("line-infantry, formation = 'column', colonel = 'Smith'", LINE, 55);
    assert_eq!(volley(column()), [(4, 5)]);
    assert_eq!(volley(column().with("ow.opt.two-companies")), [(8, 5)]);
    let mut table = column().at(SHOOTING);
    assert!(table.fire("Foot", "Foe", &[2, 4, 5, 6, 3, 3]).story().contains("2 hits"));
    assert!(table.cited("ow.column.fire"));
}

#[test]
fn case_16_columns_and_squares_are_easy_to_hit() {
    // ow.column.target, ow.square.target
    let veterans = "line-infantry, formation = 'square', skill = 'veteran'";
    let scores =
        [(COLUMN, 55.0), (SQUARE, 55.5), (veterans, 58.5)].map(|(foe, y)| volley(facing(LINE, foe, y)));
    assert_eq!(scores, [[(12, 3)], [(12, 2)], [(12, 4)]]);
}

#[test]
fn case_17_r10_only_their_own_infantry_fires_through_skirmishers() {
    // ow.loose.fire-through
    let screened = |foot, y| {
        trial().red("Foot", 50, y, foot).red("Screen", 50, 51, SKIRMISHERS).blue("Foe", 50, 54, LINE)
    };
    let mut table = screened(LINE, 50.0).at(SHOOTING);
    assert_eq!(table.volley("Foot", "Foe"), [(12, 5)]);
    table.until("1 Blue Shooting");
    assert_eq!(
        [table.try_fire("Foe", "Foot"), table.try_fire("Foe", "Screen")],
        ["ow.loose.screen", "legal"]
    );
    assert_eq!(try_fire(screened(GUNS, 49.25)), "ow.loose.screen");
}

#[test]
fn each_stand_needs_the_target_in_its_own_range_and_arc() {
    assert_eq!([59.0, 59.1].map(|y| try_fire(facing(LINE, LINE, y))), ["legal", "ow.fire.weapons"]);
    // A stand 3″ ahead of the right wing is in the arc of those within 4″ of it, sideways.
    let wing = trial().red("Foot", 50, 50, LINE).blue("Foe", 55.5, 54, "line-infantry, stands = 1");
    assert_eq!(volley(wing), [(6, 4)]);
    assert_eq!(try_fire(facing(LINE, LINE, 46)), "ow.fire.weapons");
    assert_eq!(volley(facing(SQUARE, LINE, 44.5)), [(6, 5)]);
}

#[test]
fn a_unit_shoots_once_and_never_at_a_commander() {
    let mut table =
        facing(LINE, LINE, 54).chief(Side::SECOND, [50.0, 52.0], "").red("Next", 63, 50, LINE).at(SHOOTING);
    assert_eq!(table.try_fire("Foot", "Blue chief"), "ow.command.stands");
    assert_eq!(table.fire("Foot", "Foe", &[1; 12]).try_fire("Foot", "Foe"), "ow.fire.weapons");
}

#[test]
fn hills_buildings_woods_and_troops_block_sight() {
    let open = || facing(GUNS, LINE, 66);
    assert_eq!(try_fire(open().belt("woods", 55.0, 57.0)), "legal");
    for blocked in [
        open().belt("woods", 55.0, 57.5),
        open().belt("hill", 55.0, 57.0),
        open().belt("building", 55.0, 56.0),
        open().red("Friend", 50, 56, LINE),
        open().blue("Other", 50, 56, LINE),
    ] {
        assert_eq!(try_fire(blocked), "ow.terrain.sight");
    }
    assert_eq!(try_fire(open().red("Friend", 50, 56, LINE).belt("hill", 45.0, 53.0)), "legal");
}

#[test]
fn cover_conceals_and_a_wall_gives_a_second_save() {
    let lines = || facing(LINE, LINE, 54);
    for covered in [
        lines().belt("woods", 53.0, 60.0),
        lines().belt("village", 53.0, 60.0),
        lines().across("hedge", 53.2),
    ] {
        assert_eq!(volley(covered), [(12, 5)]);
    }
    let mut table = lines().across("wall", 53.2).at(SHOOTING);
    table.fire("Foot", "Foe", &runs(&[(2, 5), (10, 4), (2, 2), (1, 3), (1, 2)]));
    assert_eq!(table.state("Foe"), "5");
}

#[test]
fn hits_add_up_to_a_pin_within_one_step_only() {
    let two = trial().red("A", 47, 50, COMPANY).red("B", 53, 50, COMPANY).blue("Foe", 50, 54, LINE);
    let mut table = two.at(SHOOTING);
    table.fire("A", "Foe", &[6; 8]);
    let (one_more, no_rally) = ([6, 1, 1, 1, 6], [1]);
    assert_eq!(table.clone().fire("B", "Foe", &[&one_more[..], &no_rally].concat()).state("Foe"), "6 pinned");
    assert_eq!(table.until("2 Red Shooting").fire("B", "Foe", &one_more).state("Foe"), "6");
}

#[test]
fn the_pinned_shoot_weakly_and_cannot_advance_until_they_pass_a_test() {
    let mut table = facing(LINE, LINE, 56).at(SHOOTING);
    let pins = runs(&[(5, 6), (7, 1), (5, 6)]);
    assert_eq!(table.clone().fire("Foot", "Foe", &[&pins[..], &[4]].concat()).state("Foe"), "6");
    table.fire("Foot", "Foe", &[&pins[..], &[3]].concat());
    assert_eq!([0, 180].map(|way| table.try_march("Foe", &[slant(1, way)])), ["ow.fire.pin", "legal"]);
    assert_eq!(table.done(&[]).volley("Foe", "Foot"), [(6, 5)]);
}

#[test]
fn fire_all_gives_each_unit_its_most_hurtful_shot() {
    let army = trial().red("A", 50, 50, COMPANY).red("B", 80, 50, COMPANY).blue("Foe", 80, 57, LINE);
    let mut table = army.blue("Near", 47, 56, COMPANY).blue("Square", 53, 58.5, SQUARE).at(SHOOTING);
    let button = table.decision().buttons.remove(0);
    assert_eq!(button.label, "Fire all");
    table.act(button.action, &[1; 8]);
    assert!(table.story().contains("A fires on Square") && table.story().contains("B fires on Foe"));
    assert_eq!(table.when(), "1 Blue Movement");
}

#[test]
fn fire_all_spares_a_unit_that_could_charge() {
    let table = facing(LINE, LINE, 54).red("Guns", 60, 45, GUNS).blue("Far", 64, 60, LINE).at(SHOOTING);
    let spared = Action::Order { order: "fire-all".into(), units: vec![table.id("Guns")], target: None };
    assert_eq!(table.decision().buttons[0].action, spared);
}

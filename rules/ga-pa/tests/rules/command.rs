//! Commanders, their OE, groups, and who goes when.

use crate::rig::*;

/// A general so far from his chief, with one battalion, in weather that lets him see 6″.
fn wing(apart: f64) -> Trial {
    let trial = trial().leader(0, "Chief", [50.0 - apart - 0.8, 48.0], "leadership = 4").leader(
        0,
        "General",
        [50.0, 48.0],
        "",
    );
    trial.red("Foot", 50, 50, LINE).blue("Foe", 95, 90, WAGON).with("[rules.'gp.vis.range']\nquiet = 300")
}

/// gp.cmd.oe, gp.cmd.in-command, gp.cmd.ratings.
#[test]
fn case_17_a_general_out_of_sight_rolls_to_get_into_command() {
    assert_eq!(wing(6.0).begin().marks("General"), "");
    let mut table = wing(7.0).begin();
    assert_eq!((table.marks("General"), table.try_march("Foot", &[go(1)])), ("C".into(), "gp.cmd.sight"));
    let regain = table.word("regain", &["General"], None);
    assert_eq!(table.act(regain.clone(), &totals(&[8])).marks("General"), "C3");
    assert_eq!(table.act(regain.clone(), &totals(&[7])).marks("General"), "2");
    assert_eq!([table.try_march("Foot", &[go(1)]), table.verdict_on(&regain)], ["legal", "gp.cmd.regain"]);
}

/// gp.cmd.regain, gp.cmd.aide.
#[test]
fn he_may_also_ride_into_sight_or_be_sent_word_or_an_aide() {
    let table = wing(7.0).side_key(0, "aides = 1").begin();
    assert_eq!(table.clone().march("General", &[slant(1, 270)]).marks("General"), "3");
    assert_eq!(table.clone().order("recall", "Chief", "General", &totals(&[9])).marks("General"), "");
    let (aide, mut table) = (table.word("aide", &[], Some("General")), table);
    assert_eq!(table.act(aide.clone(), &[]).marks("General"), "");
    assert_eq!(table.verdict_on(&aide), "gp.cmd.aide");
}

/// gp.cmd.actions, gp.seq.activation, gp.seq.orders-phase, gp.unit.pieces.
#[test]
fn a_failed_order_may_be_tried_again_until_the_oe_are_gone_and_then_the_enemy_goes() {
    let mut table = wing(2.0).begin();
    assert_eq!(
        [table.reach("General"), (0.0, table.try_march("General", &[change("column")]))],
        [(8.0, "gp.cmd.actions"), (0.0, "gp.unit.pieces")]
    );
    for _ in 0..3 {
        assert_eq!(table.advance(&["Foot"], &[go(3)], &totals(&[10])).place("Foot"), [50.0, 50.0]);
    }
    assert_eq!(table.try_march("Chief", &[go(1)]), "gp.seq.activation");
    assert_eq!(table.advance(&["Foot"], &[go(3)], &totals(&[9])).when(), "1 Blue Orders");
    assert_eq!(table.done(&[]).when(), "1 Red Orders");
    assert_eq!(
        ["Foot", "General", "Chief"].map(|it| table.try_march(it, &[go(1)])),
        ["gp.seq.activation", "gp.seq.activation", "legal"]
    );
}

#[test]
fn an_order_needs_one_unit_near_and_in_sight_and_only_the_chief_orders_all() {
    let mut table = wing(2.0)
        .red("Far", 59, 50, LINE)
        .leader(0, "Other", [20.0, 20.0], "")
        .red("His", 44, 50, LINE)
        .begin();
    assert_eq!(["Far", "His"].map(|it| table.try_march(it, &[go(1)])), ["gp.cmd.actions", "legal"]);
    table.act(table.word("activate", &["General"], None), &[]);
    assert_eq!(table.try_march("His", &[go(1)]), "gp.cmd.ratings");
    let masked = alone(LINE).red("Front", 50, 53, LINE).begin();
    assert_eq!(
        [
            masked.try_march("Front", &[go(1)]),
            masked.verdict_on(&masked.together(&["Front", "Foot"], &[go(1)]))
        ],
        ["gp.cmd.actions", "legal"]
    );
}

/// gp.cmd.group.
#[test]
fn a_group_is_of_one_arm_in_line_or_in_file() {
    let pair = |x: f64, y: f64, keys| {
        let table = alone(LINE).red("Other", x, y, keys).begin();
        table.verdict_on(&table.together(&["Foot", "Other"], &[go(1)])) == "legal"
    };
    assert_eq!(
        [pair(53.5, 50.0, LINE), pair(53.6, 50.0, LINE), pair(50.0, 54.5, LINE), pair(50.0, 54.6, LINE)],
        [true, false, true, false]
    );
    assert_eq!(
        [
            pair(54.0, 50.0, HORSE),
            pair(50.0, 53.0, "line-infantry, facing = 30"),
            pair(50.0, 53.0, "line-infantry, facing = 31")
        ],
        [false, true, false]
    );
    let names = ["Foot", "B", "C", "D", "E", "F", "G", "H", "I"];
    let table =
        (1..9).fold(alone(LINE), |trial, nth| trial.red(names[nth as usize], 50 + 3 * nth, 50, LINE)).begin();
    assert_eq!(
        [8, 9].map(|count| table.verdict_on(&table.together(&names[..count], &[go(1)]))),
        ["legal", "gp.cmd.group"]
    );
}

#[test]
fn the_rest_of_a_group_may_follow_an_order_for_nothing_but_not_with_a_harder_one() {
    let mut table = alone(LINE).red("Next", 53, 50, LINE).red("Last", 56, 50, LINE).begin();
    table.advance(&["Foot"], &[go(3)], &BEST).advance(&["Next"], &[go(2)], &[]);
    assert_eq!(table.marks("Chief"), "3");
    assert_eq!(table.advance(&["Last"], &[change("column")], &BEST).marks("Chief"), "2");
}

/// gp.status.kinds.
#[test]
fn a_hold_order_gives_each_disordered_unit_a_check() {
    let mut table = alone(LINE).red("Next", 53, 50, LINE).begin();
    table.overrule("Foot", "status", "disordered").overrule("Next", "status", "disordered");
    table.hold(&["Foot", "Next"], &totals(&[2, 6, 7]));
    assert_eq!([table.marks("Foot"), table.marks("Next")], ["", "D"]);
}

/// gp.cmd.risk, gp.cmd.attached.
#[test]
fn a_commander_goes_with_his_unit_may_fall_with_it_and_is_succeeded() {
    let trial = facing(LINE, "light-guns", 56).leader(0, "Dull", [40.0, 40.0], "leadership = 1").leader(
        0,
        "Able",
        [42.0, 40.0],
        "leadership = 3",
    );
    let mut table = trial.red("Rest", 10, 10, WAGON).turns(2).begin();
    table.march("Chief", &[go(1.35)]).advance(&["Foot"], &[go(2)], &BEST);
    assert_eq!(table.place("Chief"), [50.0, 51.4]);
    // The guns take a step, the battalion stands, the chief falls, and Red win the initiative.
    table.end_orders(&[&totals(&[2, 2])[..], &[1], &[6, 1]].concat());
    assert!(table.token("Chief").is_none() && table.told("Able takes over the army"));
    assert_eq!(table.view().standing.scores, [0.0, 8.0 + 12.0]);
}

#[test]
fn an_aide_replaces_a_lost_general_at_the_lowest_ratings() {
    let mut table = wing(2.0).side_key(0, "aides = 1").begin();
    let replace = table.overrule("General", "steps", 0).decision().buttons.remove(0).action;
    assert_eq!(table.act(replace, &[]).fact("General", "Leadership").unwrap(), "1");
    assert_eq!(
        (table.try_march("General", &[slant(1, 180)]), table.view().standing.scores[1]),
        ("legal", 12.0)
    );
}

#[test]
fn a_lone_commander_who_is_ridden_over_escapes_to_his_troops() {
    let mut table = trial()
        .red("Foot", 50, 50, HORSE)
        .leader(1, "Enemy", [50.0, 53.0], "")
        .blue("Foe", 70, 70, WAGON)
        .begin();
    assert!(table.advance(&["Foot"], &[go(5)], &BEST).card("Enemy").summary.ends_with("with Foe"));
}

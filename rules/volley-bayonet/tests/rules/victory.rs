//! Exhaustion, collapse, objectives and the verdict.

use crate::rig::*;
use linstock_core::Side;

const DC: &str = "rank = 'DC'";

/// Each of Red's commands that can tire, and the loss that exhausts it.
fn limits(setup: Setup) -> Vec<(String, u16)> {
    let own = setup.begin().view().meters.into_iter().filter(|meter| meter.side == Side::FIRST);
    own.map(|meter| (meter.label, meter.limit)).collect()
}

#[test]
fn the_exhaustion_level_depends_on_what_most_of_a_command_is() {
    let limit = |some: &str, rest: &str| {
        limits(
            at("battalion").red_leader("DC", 50, 40, DC).red("Some", 30, 50, some).red("Rest", 70, 50, rest),
        )[0]
        .1
    };
    assert_eq!(limit("infantry 4+4", "infantry 3"), 6);
    assert_eq!(limit("infantry 4+4+3, grade = 'militia'", "infantry 3+3+3"), 8);
    assert_eq!(limit("infantry 4+4+2, grade = 'militia'", "infantry 4+4+2"), 10);
    assert_eq!(limit("infantry 4+4+3, morale = 6", "infantry 3+3+3"), 12);
    assert_eq!(limit("infantry 4+4+2, morale = 6", "infantry 4+4+2"), 10);
}

/// vb.scale.regiment, vb.scale.battalion, vb.scale.wing and vb.scale.division
#[test]
fn who_tires_together_depends_on_the_scale() {
    let army = |scale, keys| {
        let setup =
            at(scale).red("Unattached", 10, 50, "infantry 2").red_leader("Lone", 30, 40, "rank = 'UC'");
        let setup = setup.red("Detachment", 30, 50, "infantry 2").red_leader("Brigadier", 50, 40, DC);
        let junior = "[[sides.commands]]\nname = 'Major'\nunder = 'Brigadier'\nleader = { name = 'Major', rank = 'UC', at = [70, 40] }";
        let setup = setup.command(Side::FIRST, keys).command(
            Side::FIRST,
            "units = [{ name = 'First', type = 'infantry', strength = [3], at = [50, 50] }]",
        );
        limits(setup.command(Side::FIRST, junior).red("Second", 70, 50, "infantry 3"))
    };
    let whole = [("Lone".to_owned(), 1), ("Brigadier".to_owned(), 3)];
    for scale in ["regiment", "battalion", "wing"] {
        assert_eq!(army(scale, ""), whole);
    }
    let apart = [("Unattached", 1), ("Lone", 1), ("Brigadier", 2), ("Major", 2)];
    assert_eq!(army("division", ""), apart.map(|(name, limit)| (name.to_owned(), limit)));
    assert_eq!(army("division", "exhausts-as-one = true")[1..], whole);
}

/// vb.cmd.senior
#[test]
fn a_lone_brigade_tires_though_its_brigadier_is_raised_to_cc() {
    let setup = at("wing").chief(Side::FIRST, "level = 'brigade'");
    let setup = setup.red("Left", 30, 50, "infantry 3+3").red("Right", 70, 50, "infantry 4");
    assert!(setup.begin().card("Red chief").summary.contains("(CC)"));
    assert_eq!(limits(setup), [("Red army".to_owned(), 5)]);
}

/// vb.cmd.chart-division
#[test]
fn at_division_scale_a_legions_foot_and_horse_each_have_a_dc_and_tire_apart() {
    let legion = |scale| {
        let setup = at(scale).real_radius().red_leader("Lee", 50, 40, "level = 'legion'");
        // The horse is 7″ from Lee, and 5½″ from the DC on his right.
        setup.red("Foot", 40, 50, "infantry 4+4").red("Horse", 59.25, 40, "cavalry 2")
    };
    let [foot, horse] = ["Lee foot", "Lee horse"];
    assert_eq!(limits(legion("division")), [(foot.to_owned(), 4), (horse.to_owned(), 1)]);
    let table = legion("division").begin();
    for (element, x) in [(foot, 48.5), (horse, 51.5)] {
        let name = format!("Commander of {element}");
        assert!(table.card(&name).summary.contains("(DC)"));
        assert_eq!(table.place(&name), [x, 40.0]);
    }
    assert!(table.card("Horse").summary.contains("in command"));
    assert_eq!(limits(legion("wing")), [("Lee".to_owned(), 5)]);
}

/// Blue's brigade of 13 SP is one short of exhaustion, and Red is ready to fire at its front stand.
fn worn(setup: Setup) -> Table {
    let setup = setup.red("Foot", 50, 50, "infantry 3").blue("Reserve", 20, 100, "infantry 4+4+4+4+4");
    let setup = setup.blue_leader("DC", 50, 70, DC).blue("Front", 50, 55, "infantry 4, column = true");
    let setup =
        setup.blue("Steady", 60, 55, "infantry 3, stationary = true").blue("Shaken", 70, 55, "infantry 3");
    let mut table = setup.blue("Router", 80, 55, "infantry 3").begin();
    table.make("Front", 3).make("Steady", 1).make("Shaken", 2).make("Shaken", "yellow");
    table.make("Router", 1).make("Router", "routed").done(&[]);
    table
}

#[test]
fn an_exhausted_command_loses_its_stationary_markers_and_may_not_charge_or_regain_them() {
    assert_eq!(worn(at("battalion")).fire("Foot", "Front", &[1; 4]).state("Steady"), "1 stationary");
    let mut table = worn(at("battalion"));
    assert_eq!(table.fire("Foot", "Front", &[6, 1, 1, 1, 5]).state("Steady"), "1 exhausted");
    assert!(table.cited("vb.exhaust.phase") && table.cited("vb.exhaust.level"));
    table.march("Front", &[change("line")]);
    assert_eq!(table.try_charge("Front", "Foot"), "vb.exhaust.level");
    assert_eq!(table.pass().state("Steady"), "1 exhausted");
}

#[test]
fn a_collapse_eliminates_routers_routs_the_disordered_and_turns_the_rest_red_once_only() {
    let mut table = worn(at("battalion"));
    assert!(table.fire("Foot", "Front", &[6, 1, 1, 1, 6]).cited("vb.exhaust.collapse"));
    assert_eq!(
        table.states(["Router", "Shaken", "Steady"]),
        ["gone", "1 routed exhausted", "1 red exhausted"]
    );
    assert_eq!(
        table.pass().done(&[]).fire("Foot", "Front", &[6, 1, 1, 1]).state("Steady"),
        "1 red exhausted"
    );
}

#[test]
fn case_21_a_forced_march_makes_collapse_likelier() {
    for (on, marched, state) in
        [(true, true, "1 red exhausted"), (false, true, "1 exhausted"), (true, false, "1 exhausted")]
    {
        let setup = at("battalion")
            .switch("vb.opt.forced-march", on)
            .side(Side::SECOND, &format!("forced-march = {marched}"));
        assert_eq!(worn(setup).fire("Foot", "Front", &[6, 6, 1, 1, 4]).state("Steady"), state);
    }
}

#[test]
fn an_exhausted_command_tests_in_both_players_turns() {
    let mut table =
        worn(at("battalion").with("vb.opt.forced-march").side(Side::SECOND, "forced-march = true"));
    table.fire("Foot", "Front", &[6, 1, 1, 1, 1]);
    assert_eq!(table.done(&[6]).state("Steady"), "1 red exhausted");
}

fn winner(table: &mut Table) -> Option<Option<usize>> {
    table.pass().pass().verdict().map(|verdict| verdict.winner.map(Side::index))
}

#[test]
fn an_army_breaks_when_a_full_turn_ends_with_over_half_of_it_exhausted() {
    let after_losses = |reserve: &str| {
        let setup = at("battalion").blue("Reserve", 20, 100, reserve).blue_leader("DC", 50, 70, DC);
        let mut table = setup.blue("Front", 50, 60, "infantry 4").begin();
        assert_eq!(table.make("Front", 2).clone().pass().verdict(), None);
        winner(&mut table)
    };
    assert_eq!(after_losses("infantry 3"), Some(Some(0)));
    assert_eq!(after_losses("infantry 4"), None);
    assert_eq!(after_losses("infantry 4+3, grade = 'militia'"), Some(Some(0)), "militia count half");
}

#[test]
fn if_both_armies_break_it_is_a_draw() {
    let setup = at("battalion").red_leader("A", 50, 10, DC).red("Red", 50, 20, "infantry 4");
    let mut table = setup.blue_leader("B", 50, 70, DC).blue("Blue", 50, 60, "infantry 4").begin();
    assert_eq!(winner(table.make("Red", 2).make("Blue", 1)), Some(None));
}

fn last_turn() -> Setup {
    let setup = at("battalion").top("turns = 1\nfirst = 'Red'").red("Foot", 50, 40, "infantry 4");
    setup.blue("Militia", 20, 100, "infantry 4, grade = 'militia'")
}

#[test]
fn after_the_last_turn_each_enemy_point_lost_scores_one_and_militia_half() {
    for (militia, expected) in [(3, Some(1)), (2, None), (1, Some(0))] {
        let mut table = last_turn().begin();
        assert_eq!(winner(table.make("Foot", 3).make("Militia", militia)), Some(expected));
        let verdict = table.verdict().unwrap();
        assert_eq!((&*verdict.rule, verdict.turns), ("vb.victory.end", 1));
        assert_eq!(verdict.losses, [0.25, f64::from(4 - militia) / 4.0]);
        assert_eq!(table.try_march("Foot", &[go(1)]), "vb.victory.end");
    }
}

fn objective(keys: &str) -> Setup {
    last_turn().toml(&format!("[[objectives]]\nname = 'the mill'\nat = [50, 50]\n{keys}"))
}

#[test]
fn an_objective_passes_to_the_only_side_with_an_unrouted_stand_within_three_inches() {
    let scores = |setup: Setup, inches: f64, routed: Option<&str>| {
        let mut table = setup.begin();
        table.march("Foot", &[go(inches)]);
        routed.into_iter().for_each(|name| _ = table.make(name, "routed"));
        table.pass().view().standing.scores
    };
    let (held, guarded) =
        (objective("held-by = 'Blue'"), objective("held-by = 'Blue'").blue("Guard", 50, 53, "cavalry 1"));
    assert_eq!(scores(held.clone(), 6.25, None), [3.0, 0.0]);
    assert_eq!(scores(held.clone(), 6.15, None), [0.0, 3.0]);
    assert_eq!(scores(held, 6.25, Some("Foot")), [0.0, 3.0]);
    assert_eq!(scores(guarded.clone(), 6.25, None), [0.0, 3.0]);
    assert_eq!(scores(guarded, 6.25, Some("Guard")), [3.0, 0.0]);
}

#[test]
fn a_scenario_may_set_uneven_terms() {
    let scores = |keys| objective(keys).begin().view().standing.scores;
    assert_eq!(scores("held-by = 'Blue'\npoints = 7"), [0.0, 7.0]);
    assert_eq!(scores("held-by = 'Blue'\ncounts-for = 'Red'"), [0.0, 0.0]);
    let level = objective("held-by = 'Blue'").side(Side::FIRST, "bonus = 3");
    assert_eq!(winner(&mut level.begin()), Some(None));
    assert_eq!(winner(&mut level.side(Side::SECOND, "wins-ties = true").begin()), Some(Some(1)));
}

//! Rallies, the morale of commands and armies, and victory.

use crate::rig::*;

/// So many batteries that take no part, each of 12 points.
fn with_wagons(trial: Trial, count: i32) -> Trial {
    (0..count).fold(trial, |trial, nth| trial.red(&format!("Wagon {nth}"), 10 + 2 * nth, 10, WAGON))
}

/// gp.rally.check, gp.status.fleeing.
#[test]
fn a_fugitive_rallies_more_easily_behind_a_friend_and_otherwise_runs_for_home() {
    let rally = |y: f64| {
        let mut table = with_wagons(facing(LINE, WAGON, 80), 3).red("Friend", 50, y, WAGON).begin();
        assert_eq!(
            table.overrule("Foot", "status", "fleeing").try_march("Foot", &[go(1)]),
            "gp.status.fleeing"
        );
        (table.end_orders(&totals(&[8])).marks("Foot"), table.place("Foot")[1])
    };
    assert_eq!([rally(56.0), rally(57.0)], [("D".into(), 50.0), ("R".into(), 45.0)]);
}

/// gp.army.command, gp.army.phase, gp.type.si; R9.
#[test]
fn case_25_skirmishers_count_only_once_they_are_lost() {
    let mut table = with_wagons(alone(LINE), 5)
        .red("Scouts", 70, 50, "skirmish-infantry")
        .red("More", 80, 30, "skirmish-infantry")
        .turns(2)
        .begin();
    let loss = |table: &Table| {
        table.view().meters.into_iter().find(|meter| meter.label == "Chief's").map(|it| (it.value, it.limit))
    };
    table.overrule("Foot", "status", "fleeing").overrule("Scouts", "status", "fleeing");
    assert_eq!(loss(table.end_orders(&[totals(&[9, 8, 8]), vec![6, 1]].concat())), Some((1, 2)));
    assert!(table.overrule("Scouts", "steps", 0).end_orders(&totals(&[9, 8, 7])).told("Chief's holds"));
    assert_eq!(loss(&table), Some((2, 2)));
}

/// gp.code.guards, gp.army.break.
#[test]
fn a_broken_command_retires_and_counts_in_full_toward_breaking_the_army() {
    let army = |others| {
        let trial =
            with_wagons(trial().blue("Foe", 95, 90, WAGON), others).leader(0, "General", [50.0, 48.0], "");
        let trial = trial
            .red("Foot", 50, 50, LINE)
            .red("Guards", 60, 50, "line-infantry, codes = ['guards']")
            .red("Guns", 70, 50, WAGON);
        let mut table = trial.turns(2).begin();
        table.overrule("Guards", "steps", 0);
        table
    };
    let verdict = army(4).end_orders(&totals(&[9, 7])).verdict().unwrap();
    assert_eq!((verdict.turns, verdict.winner.map(|side| side.index())), (1, Some(1)));
    let mut table = army(5);
    assert_eq!(
        table.end_orders(&[totals(&[9, 7]), vec![6, 1]].concat()).try_march("Foot", &[go(1)]),
        "gp.army.command"
    );
    assert_eq!(table.end_orders(&[]).place("Foot"), [50.0, 48.5]);
}

#[test]
fn every_command_checks_when_a_monarch_falls() {
    let trial = trial().leader(0, "King", [50.0, 48.0], "monarch = true").red("Foot", 50, 50, LINE).blue(
        "Foe",
        50,
        54,
        "light-guns",
    );
    let mut table = with_wagons(trial.leader(0, "General", [10.0, 5.0], ""), 1).begin();
    table.march("King", &[go(1.35)]).end_orders(&[&totals(&[9, 2, 2])[..], &[1], &totals(&[7, 7])].concat());
    assert!(table.told("King's holds") && table.told("General's holds"));
}

/// gp.post.victory, gp.post.score, gp.terrain.key, gp.seq.parts.
#[test]
fn the_lead_as_a_share_of_the_points_gives_the_size_of_the_victory() {
    let reason = |keys: usize| {
        let trial = alone(WAGON).with("[setup]\npoints = 200").across("village", &[51.4, 58.0]);
        let trial = (0..keys).fold(trial, |trial, _| trial.with("[[objectives]]\nname = 'A'\nat = [20, 55]"));
        trial
            .with("[[objectives]]\nname = 'Far'\nat = [50, 48]")
            .begin()
            .end_orders(&[])
            .verdict()
            .unwrap()
            .reason
    };
    assert_eq!(reason(0), "Time is up: the battle is drawn, 0 to 0");
    for (keys, size) in [
        (1, "marginal victory, 20"),
        (2, "marginal victory, 40"),
        (3, "clear victory, 60"),
        (5, "decisive victory, 100"),
    ] {
        assert_eq!(reason(keys), format!("Time is up: Red win a {size} to 0"));
    }
}

/// gp.post.pursuit, gp.post.chase.
#[test]
fn in_a_campaign_the_winners_horse_take_steps_from_fugitives_first() {
    let trial = facing(HORSE, WAGON, 90)
        .blue("Runner", 20, 70, LINE)
        .blue("Rest", 80, 90, WAGON)
        .side_key(0, "bonus = 100");
    let end = |trial: Trial, chase: &[u8]| {
        let mut table = trial.begin();
        table.overrule("Runner", "status", "fleeing").end_orders(&totals(&[&[9, 8], chase].concat()));
        [table.steps("Runner"), table.steps("Foe")]
    };
    assert_eq!(
        [end(trial.clone(), &[]), end(trial.with("[rules.'gp.post.pursuit']\non = true"), &[4])],
        [[2, 1], [0, 1]]
    );
}

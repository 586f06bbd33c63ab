//! Who may fire on whom, and what follows from it on the table.

use crate::rig::*;

fn firing(trial: Trial) -> Table {
    trial.at("1 Blue Fire")
}

/// bg.fire.targets
#[test]
fn small_arms_take_the_nearest_in_arc_and_guns_any() {
    let two = |firer| {
        firing(
            facing(firer, FOOT, 12)
                .grey("Near", 56.5, 60, "'infantry', figures = 8")
                .grey("Aside", 64, 54, FOOT),
        )
    };
    assert_eq!(
        ["Foe", "Near", "Aside"].map(|target| two(FOOT).try_fire("Foot", target)),
        ["bg.fire.targets", "legal", "bg.fire.targets"]
    );
    assert_eq!(two(GUNS).try_fire("Foot", "Foe"), "legal");
    assert_eq!(two(SHARPS).try_fire("Foot", "Aside"), "legal");
    assert_eq!(two(FOOT).try_fire("Foot", "Grey chief"), "bg.sniper.general");
}

/// bg.ground.sight
#[test]
fn woods_hills_buildings_and_troops_block_fire() {
    let guns = || facing(GUNS, FOOT, 20).blue("Spare", 20, 50, FOOT).grey("Mark", 20, 56, FOOT);
    let screen = |y| guns().blue("Friend", 50, y, FOOT);
    for (trial, verdict) in [
        (guns().area("woods", 58.0, 61.0), "legal"),
        (guns().area("woods", 58.0, 61.5), "bg.ground.sight"),
        (guns().area("hill", 58.0, 60.0), "bg.ground.sight"),
        (guns().area("building", 58.0, 60.0), "bg.ground.sight"),
        (screen(60), "bg.ground.sight"),
        (screen(60).area("hill", 45.0, 52.0), "legal"),
        (screen(54).area("hill", 45.0, 52.0), "bg.ground.sight"),
    ] {
        assert_eq!(firing(trial).try_fire("Foot", "Foe"), verdict);
    }
}

/// bg.fire.hits, bg.ground.cover-values
#[test]
fn the_map_gives_cover_and_enfilade() {
    let modifiers = |trial: Trial| -> Vec<i32> {
        firing(trial.blue("Spare", 20, 50, FOOT).grey("Mark", 20, 56, FOOT))
            .fire("Foot", "Foe", &[1, 2])
            .events()
            .flat_map(|event| event.working)
            .filter_map(|line| line.modifier)
            .collect()
    };
    let house = || facing(FOOT, FOOT, 6).area("building", 56.5, 60.0);
    assert_eq!(modifiers(facing(FOOT, &format!("{FOOT}, facing = 100"), 8)), [1]);
    assert_eq!(modifiers(facing(FOOT, FOOT, 6).across("wall", 56.5)), [-2]);
    assert_eq!([modifiers(house()), modifiers(house().setup("stone = ['It']"))], [[-2], [-3]]);
    assert_eq!(modifiers(house().setup("stone = 'It'")), [-3]);
}

/// bg.fire.wagon, bg.fire.low-effect
#[test]
fn a_wagon_refills_twice_and_is_lost_if_the_enemy_reach_it() {
    let mut table = facing(FOOT, FOOT, 40).blue("Wagon", 50, 46, "'wagon'").rolling(&[]);
    assert_eq!(
        [(); 3].map(|()| table.overrule("Foot", "low", true).pass(&BLUE_FIRST).state("Foot")),
        ["16", "16", "16 L"]
    );
    assert_eq!(
        facing(FOOT, "'wagon'", 4).at("1 Blue Moves").go("Foot", &[go(6)], &[4, 4]).state("Foe"),
        "gone"
    );
}

/// bg.gun.fire, bg.fire.from-prone
#[test]
fn guns_are_silent_after_moving_limbered_or_lying_down() {
    let verdict = |guns: &str, legs: &[_], dice: &[u8]| {
        let mut table =
            facing(guns, FOOT, 20).blue("Spare", 20, 50, FOOT).grey("Mark", 20, 56, FOOT).at("1 Blue Moves");
        table.go("Foot", legs, dice).to("1 Blue Fire").try_fire("Foot", "Foe")
    };
    let limbered = &format!("{GUNS}, formation = 'limbered'");
    assert_eq!(verdict(limbered, &[change("unlimber")], &[]), "legal");
    assert_eq!(verdict(limbered, &[go(3), change("unlimber")], &[3]), "bg.gun.fire");
    assert_eq!(verdict(&format!("{GUNS}, prone = true"), &[change("rise")], &[]), "bg.fire.from-prone");
}

/// bg.gun.fire, bg.gun.burst
#[test]
fn a_model_goes_with_its_crew_or_by_bursting() {
    let mut table = firing(facing("'infantry', figures = 24", GUNS, 6));
    table.overrule("Foe", "dps", 3).fire("Foot", "Foe", &[5, 6]);
    assert_eq!((table.state("Foe"), table.token("Foe").unwrap().stands.len()), ("4 D3".into(), 1));
    let mut table = firing(facing("'foot-battery', gun = '20-pdr-parrott', guns = 4", FOOT, 30));
    table.fire("Foot", "Foe", &[2, 2, 6, 6, 1, 1]).to("2 Blue Fire").fire("Foot", "Foe", &[2, 2, 6, 6, 1, 1]);
    assert_eq!((table.state("Foot"), table.token("Foot").unwrap().stands.len()), ("4".into(), 1));
}

/// bg.works.batter, bg.works.reduce
#[test]
fn r17_shot_levels_a_section_of_works_and_its_cover_goes() {
    let works = facing(GUNS, FOOT, 19)
        .across("hasty-works", 69.5)
        .table("[rules.'bg.works.redoubt']\nweak = { points = 2 }");
    let mut table = firing(works);
    assert_eq!(table.battle.scenario().terrain.len(), 4);
    assert!(!table.clone().order("shell", "Foot", "Foe", &[1, 2, 6, 6, 1, 1]).cited("bg.works.batter"));
    assert_eq!(table.view().zones, []);
    table.order("shot", "Foot", "Foe", &[1, 2, 6, 6, 6, 1, 1]);
    let [ruin] = &table.view().zones[..] else { panic!("one section is rubbed out") };
    assert!(ruin.label == "Levelled" && ruin.outline.iter().all(|at| (at.y - 69.5).abs() < 1.5));
    assert_eq!(
        table.view().meters.iter().filter(|meter| meter.note.as_deref() == Some("levelled")).count(),
        1
    );
    assert!(
        !table
            .to("2 Blue Fire")
            .order("shot", "Foot", "Foe", &[1, 2, 6, 6, 1, 1])
            .cited("bg.ground.cover-values")
    );
}

/// bg.sniper.status, bg.sniper.fire, bg.sniper.general
#[test]
fn case_11_r19_a_sniper_picks_his_man_and_is_no_unit() {
    let sniping = facing("'sniper'", FOOT, 15)
        .area("trench", 65.5, 67.5)
        .grey("Near", 60, 56, FOOT)
        .chief(Side::SECOND, "at = [42, 60]");
    let table = firing(sniping);
    assert_eq!(table.clone().fire("Foot", "Foe", &[5]).state("Foe"), "16 D1");
    assert_eq!(table.clone().fire("Foot", "Grey chief", &[6, 6, 5]).state("Grey chief"), "gone");
    let table = firing(facing(FOOT, FOOT, 10).grey("Sniper", 50, 55, "'sniper'"));
    assert_eq!([table.try_fire("Foot", "Foe"), table.try_fire("Foot", "Sniper")], ["legal"; 2]);
}

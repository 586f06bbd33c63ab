//! Scenario files: strengths, limits, bases and faults.

use crate::rig::*;
use linstock_core::contract::Staging;

fn fault(troops: &str) -> String {
    facing(troops, FOOT, 30).fault()
}

#[test]
fn case_1_r20_an_invented_unit_keeps_to_its_limits() {
    assert_eq!(fault("'infantry', figures = 24, grade = 'veteran'"), "");
    assert_eq!(fault("'infantry', figures = 32, grade = 'trained'"), "");
    assert_eq!(fault("'infantry', figures = 6, base = 3"), "");
    assert_eq!(fault("'foot-battery', gun = 'napoleon', guns = 6"), "");
    for (troops, rule) in [
        ("'infantry', figures = 25, grade = 'veteran'", "bg.unit.infantry"),
        ("'infantry', figures = 7", "bg.unit.infantry"),
        ("'infantry', figures = 33, grade = 'raw'", "bg.unit.infantry"),
        ("'cavalry', figures = 17", "bg.unit.cavalry"),
        ("'sharpshooters', figures = 17", "bg.unit.sharpshooters"),
        ("'foot-battery', gun = 'napoleon', guns = 8", "bg.unit.battery"),
        ("'horse-battery', gun = 'napoleon', guns = 4, limbers = false", "bg.base.limber"),
        ("'foot-battery', gun = 'whitworth', guns = 4, ammunition = ['shell']", "bg.gun.types"),
        ("'foot-battery', gun = 'siege-rifle', guns = 4, formation = 'limbered'", "bg.gun.mobility"),
        ("'foot-battery', models = ['gatling', 'napoleon']", "bg.fire.gatling"),
        ("'sharpshooters', figures = 8, formation = 'line'", "bg.unit.sharpshooters"),
        ("'cavalry', figures = 8, prone = true", "bg.form.prone"),
        ("'sharpshooters', figures = 8, grade = 'trained', bushwhackers = true", "bg.bush.place"),
        ("'sharpshooters', figures = 8, bushwhackers = true", "bg.bush.place"),
        ("'infantry', figures = 16, lances = true", "unknown key `lances`"),
    ] {
        assert!(
            fault(troops).contains(rule) && fault(troops).contains("line "),
            "{troops}: {}",
            fault(troops)
        );
    }
    assert!(
        facing(FOOT, "'foot-battery', gun = 'napoleon', guns = 6", 30).fault().contains("bg.unit.battery")
    );
    assert!(
        facing("'sniper'", FOOT, 30).blue("Another", 9, 9, "'sniper'").fault().contains("bg.sniper.status")
    );
    assert!(
        facing(FOOT, FOOT, 30).setup("redoubts = { Nowhere = 'weak' }").fault().contains("unknown feature")
    );
}

/// bg.scale.ratio, bg.scale.ground, bg.unit.cavalry
#[test]
fn r24_real_numbers_come_to_the_nearest_figure_and_have_no_limits() {
    let armies = facing("'infantry', men = 690, grade = 'veteran'", "'cavalry', men = 470, wings = true", 30);
    let table = armies.setup("historical = true").rolling(&[]);
    assert_eq!(
        ["Foot", "Foe, left wing", "Foe, right wing"].map(|name| table.state(name)),
        ["35", "12", "12"]
    );
    assert_eq!(table.battle.scenario().measure.yards_per_inch, Some(25.0));
}

/// bg.base.sizes, bg.form.order, bg.form.line, bg.form.column, bg.form.skirmish, bg.unit.dismounted
#[test]
fn r7_bases_stand_as_the_formations_say() {
    // A base's width in millimetres, the gap to the next, and the bases in the front rank and in all.
    for (troops, wanted) in [
        (FOOT, [40, 0, 4, 4]),
        ("'infantry', figures = 18, base = 6", [60, 0, 3, 3]),
        (COLUMN, [40, 0, 2, 4]),
        ("'infantry', figures = 16, formation = 'skirmish'", [40, 40, 3, 4]),
        ("'cavalry', figures = 16, formation = 'dismounted'", [44, 0, 6, 8]),
        (GUNS, [50, 0, 2, 2]),
    ] {
        let token = facing(troops, FOOT, 30).rolling(&[]).token("Foot").unwrap();
        let (mm, front) = (
            |inches: f64| (inches * 25.4).round() as usize,
            token.stands.iter().filter(|at| at.y == token.stands[0].y).count(),
        );
        let gap = token.stands[1].x - token.stands[0].x - token.stand.width;
        assert_eq!([mm(token.stand.width), mm(gap), front, token.stands.len()], wanted, "{troops}");
    }
}

#[test]
fn the_built_in_battles_have_their_strengths() {
    for (id, figures) in
        [("hoovers-gap", [100, 72]), ("fort-gregg", [23, 294]), ("mcphersons-ridge", [272, 185])]
    {
        assert_eq!(
            SHELF.open(&SHELF.scenario(id).unwrap(), &[], Staging::default()).unwrap().strength(),
            figures,
            "{id}"
        );
    }
}

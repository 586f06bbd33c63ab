//! From a scenario's entries to values, frontages and points.

use crate::rig::*;

/// Steps, FP, CC and frontage.
fn values(keys: &str) -> String {
    let table = alone(keys).begin();
    let fact = |label| table.fact("Foot", label).unwrap();
    format!("{}; {}; {}; {}", table.steps("Foot"), fact("FP"), fact("CC"), fact("Frontage"))
}

fn fault(trial: Trial) -> String {
    trial.open().err().expect("it is refused").to_string()
}

const LANCERS: &str = "shock-horse, codes = ['lances'], squadrons";

/// gp.data.lancers, gp.data.eastern, gp.unit.frontage, gp.scale.paces; R2, R3, R16.
#[test]
fn case_01_the_printed_tables_are_used_as_printed() {
    assert_eq!(values(&format!("{LANCERS} = 5")), "2; none; 18/12; 5″");
    assert_eq!(values(&format!("{LANCERS} = 10")), "3; none; 35/24/18; 10″");
    assert_eq!(values("eastern-horse, squadrons = 9"), "3; 4/2/2 within 1″; 27/18/14; 9″");
    assert_eq!(values("levy-cavalry, eastern = true, men = 90"), "1; <1 within 1″; 3; 1″");
    assert_eq!(values("eastern-horse, men = 540"), "2; 2/2 within 1″; 18/12; 6″");
    assert!(fault(alone(&format!("{LANCERS} = 12"))).contains("gp.data.lancers"));
    let small = alone(HORSE).with("[rules.'gp.scale.paces']\nper-inch = 100").begin();
    assert_eq!(
        [small.fact("Foot", "Frontage"), small.fact("Foot", "Move")],
        ["2″", "3″"].map(|it| Some(it.to_owned()))
    );
}

/// gp.unit.steps, gp.code.lance, gp.status.disordered; R5, R20.
#[test]
fn cases_02_04_05_06_steps_and_disorder_change_the_values() {
    let now =
        |table: &Table| ["FP", "CC", "Frontage"].map(|label| table.fact("Foot", label).unwrap()).join("; ");
    let mut table = alone("eastern-horse, squadrons = 12").begin();
    assert_eq!(now(table.overrule("Foot", "steps", 2)), "5/4/3/2, now 3 within 1″; 36/27/24/18, now 24; 12″");
    let mut table = alone(&format!("{LANCERS} = 7")).begin();
    assert_eq!(now(table.overrule("Foot", "status", "disordered")), "none; 25/16, now 12; 7″");
    assert_eq!(now(table.overrule("Foot", "steps", 1)), "none; 25/16, now 8; 7″");
    for (keys, then) in [
        ("eastern-horse, squadrons = 7", "3/2, now 1 within 1″; 21/14; 7″"),
        ("line-infantry, men = 500", "5/3, now 2 within 2″; 5/3; 2.5″"),
        ("eastern-horse, squadrons = 2", "1, now <1 within 1″; 6; 2″"),
        ("eastern-horse, squadrons = 1", "<1 within 1″; 3; 1″"),
    ] {
        assert_eq!(now(alone(keys).begin().overrule("Foot", "status", "disordered")), then);
    }
}

/// gp.data.building, gp.data.foot, gp.data.ranks, gp.data.horse, gp.data.reduced, gp.pre.points.
#[test]
fn cases_08_26_the_house_tables_round_halves_up() {
    assert_eq!(values(LINE), "2; 6/4 within 2″; 6/4; 3″");
    assert_eq!(values("line-infantry, men = 750, ranks = 3"), "3; 9/6/5 within 2″; 8/5/4; 4.5″");
    assert_eq!(values("close-combat-infantry, men = 300"), "1; none; 5; 1.5″");
    assert_eq!(values("levy-infantry"), "2; 3/2 within 2″; 3/2; 3″");
    assert_eq!(values(HORSE), "2; 2/1 within 1″; 8/5; 4″");
    assert_eq!(values(SHOCK), "2; none; 12/8; 4″");
    assert_eq!(
        values("horse, squadrons = 4, codes = ['dragoons'], afoot = true"),
        "2; 3/2 within 2″; 3/2; 1.5″"
    );
    assert_eq!(values("line-infantry, cc = [9, 7, 2], fp = [1, 0, 0]"), "3; 1/<1/<1 within 2″; 9/7/2; 3″");
    let pikes = "assault-infantry, quality = 'veteran', codes = ['pikes']";
    assert_eq!(values(pikes), "2; 4/3 within 2″; 8/5; 3″");
    let table = alone(pikes).begin();
    assert_eq!(["Foot", "Chief"].map(|name| table.fact(name, "Points").unwrap()), ["24", "12"]);
}

/// gp.unit.frontage, at 50 paces to the inch.
#[test]
fn foot_and_guns_may_take_their_frontage_from_an_army_list() {
    assert_eq!(values("line-infantry, frontage = 200"), "2; 6/4 within 2″; 6/4; 4″");
    assert_eq!(alone("light-guns, frontage = 75").begin().fact("Foot", "Frontage").unwrap(), "1.5″");
    // Centres 3.25″ apart leave room for two fronts of 3″, but not for one of 3″ and one of 4″.
    let beside =
        |keys| trial().red("Left", 20, 10, LINE).red("Right", 23.25, 10, keys).blue("Foe", 50, 90, LINE);
    assert!(beside(LINE).open().is_ok());
    assert!(fault(beside("line-infantry, frontage = 200")).contains("overlaps"));
    for keys in ["horse, squadrons = 4, frontage = 200", "line-infantry, frontage = 0"] {
        assert!(fault(alone(keys)).contains("frontage"), "{keys}");
    }
}

/// gp.type.guns, gp.type.guns-move, gp.data.guns; R11.
#[test]
fn case_09_guns_are_classed_by_weight_and_only_the_light_move_by_hand() {
    for (pounds, class, by_hand) in
        [(3.0, "VLA", 2.0), (3.5, "VLA", 2.0), (6.0, "LA", 1.0), (7.0, "MA", 0.0), (13.0, "HA", 0.0)]
    {
        let table = alone(&format!("guns, pounds = {pounds}")).begin();
        assert_eq!((table.fact("Foot", "Type").unwrap(), table.reach("Foot").0), (class.to_owned(), by_hand));
    }
    let heavy = alone("heavy-guns, guns = 3").begin();
    assert_eq!(
        [heavy.try_march("Foot", &[go(0.25)]), heavy.try_march("Foot", &[pivot(40)])],
        ["gp.type.guns-move", "legal"]
    );
    assert_eq!(["FP", "Long FP"].map(|it| heavy.fact("Foot", it).unwrap()), ["6 within 6″", "3 within 32″"]);
}

#[test]
fn impossible_units_are_refused_with_their_rule() {
    for (keys, why) in [
        ("light-guns, guns = 5", "gp.unit.size"),
        ("line-infantry, men = 20", "gp.unit.size"),
        ("horse, squadrons = 4, codes = ['pikes']", "gp.code.pike"),
        ("horse, squadrons = 4, ranks = 3", "gp.data.ranks"),
        ("horse, squadrons = 4, afoot = true", "gp.code.dragoons"),
        ("horse", "`squadrons` is missing"),
        ("skirmish-infantry, formation = 'line'", "gp.type.si"),
        ("line-infantry, fp = [1]", "one FP for each step"),
        ("pikemen", "unknown type"),
    ] {
        assert!(fault(alone(keys)).contains(why), "{keys}: {}", fault(alone(keys)));
    }
    let crowd = (0..16).fold(alone(LINE), |trial, nth| trial.red("More", 5 + 4 * nth, 10, LINE));
    assert!(fault(crowd).contains("gp.pre.generals"));
    assert!(fault(alone(LINE).across("swamp", &[1.0, 2.0])).contains("no rule for `swamp`"));
    assert!(fault(alone(LINE).with("[rules.'gp.tq.table']\ngreen = [9, 6, 3]")).contains("rising numbers"));
}

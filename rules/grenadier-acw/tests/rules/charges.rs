//! Charges, reactions, melees and pursuits.

use crate::rig::*;
use linstock_core::action::Leg;

fn charging(trial: Trial) -> Table {
    trial.assaulting().at("1 Blue Charges")
}

/// A second die that arrives, with both tests passed.
const CLOSES: [u8; 5] = [6, 6, 4, 6, 6];

/// bg.charge.steps, bg.charge.dice, bg.melee.result
#[test]
fn a_charge_goes_in_by_halves_and_is_fought_after_the_fire() {
    let mut table = charging(facing(FOOT, FOOT, 7));
    assert_eq!(table.rush("Foot", "Foe", &[3]).place("Foot"), [50.0, 53.0]);
    assert_eq!(table.wills(), ["fire", "counter-charge", "stand"]);
    table.will("fire", &[2, 3, 6, 6, 4, 6, 6]);
    assert_eq!(
        (table.place("Foot"), table.state("Foot"), table.state("Foe")),
        ([50.0, 57.0], "16 D1 X".into(), "16 X".into())
    );
    // 7 + 1 + 3 - 1 against 8 + 1.
    table.pass(&[3, 4, 4, 4, 6, 6, 1, 1]);
    assert_eq!(
        (table.place("Foot"), table.state("Foot"), table.state("Foe")),
        ([50.0, 59.0], "15 D2 X".into(), "14 D1 X".into())
    );
    assert_eq!(table.to("2 Blue Moves").try_march("Foot", &[slant(2, 180)]), "bg.melee.score");
}

/// bg.charge.steps, bg.charge.angle
#[test]
fn a_charge_stops_short_and_keeps_to_its_front() {
    let mut table = charging(facing(FOOT, FOOT, 12));
    assert_eq!(
        table.try_march("Foot", &[Leg::Charge { target: table.id("Foe"), bearing: 23.0 }]),
        "bg.charge.angle"
    );
    table.rush("Foot", "Foe", &[3]).will("stand", &[6, 6, 3]);
    assert_eq!((table.place("Foot"), table.state("Foot")), ([50.0, 59.0], "16 D1".into()));
    assert_eq!(charging(facing(FOOT, FOOT, 3)).rush("Foot", "Foe", &[5]).place("Foot"), [50.0, 52.0]);
}

/// bg.cmd.orders, bg.charge.hold, bg.charge.initiative
#[test]
fn orders_say_who_may_charge() {
    assert_eq!(
        [FOOT, SHARPS].map(|foe| facing(FOOT, foe, 7).at("1 Blue Charges").try_charge("Foot", "Foe")),
        ["bg.cmd.orders", "legal"]
    );
    let holding = |quality: &str| {
        let two = facing(FOOT, FOOT, 7)
            .blue("Other", 70, 50, FOOT)
            .grey("Mark", 70, 58, FOOT)
            .ordered(Side::FIRST, "order = 'hold'");
        two.chief(Side::FIRST, &format!("at = [9, 9], quality = '{quality}'")).at("1 Blue Charges")
    };
    assert_eq!(holding("poor").try_charge("Foot", "Foe"), "bg.charge.hold");
    assert_eq!(
        holding("excellent").rush("Foot", "Foe", &[3]).will("stand", &CLOSES).try_charge("Other", "Mark"),
        "bg.charge.hold"
    );
    let moved = |mut table: Table, dice: &[u8]| table.rush("Foot", "Foe", dice).place("Foot")[1] > 50.0;
    assert_eq!([moved(holding("average"), &[4]), moved(holding("average"), &[5, 3])], [false, true]);
    let stray = charging(facing(FOOT, FOOT, 7).real_radius());
    assert_eq!([moved(stray.clone(), &[4]), moved(stray, &[5, 3])], [false, true]);
}

/// bg.charge.react, bg.charge.counter, bg.charge.prone, bg.charge.skirmishers
#[test]
fn r18_each_target_has_its_own_reactions() {
    let wills = |trial: Trial| {
        charging(trial.ordered(Side::SECOND, "order = 'hold'")).rush("Foot", "Foe", &[3]).wills()
    };
    assert_eq!(wills(facing(FOOT, FOOT, 7)), ["fire", "stand"]);
    assert_eq!(wills(facing(FOOT, HORSE, 7)), ["fire", "counter-charge", "stand"]);
    assert_eq!(wills(facing(FOOT, &format!("{FOOT}, prone = true"), 7)), ["rise", "stand"]);
    assert_eq!(wills(facing(FOOT, SHARPS, 7).across("wall", 57.8)), ["fire", "evade", "stand"]);
    let mut table = charging(facing(FOOT, FOOT, 7));
    table.rush("Foot", "Foe", &[3]).will("counter-charge", &[5, 6, 6, 4, 6, 6]);
    assert_eq!([table.place("Foot"), table.place("Foe")], [[50.0, 54.0], [50.0, 55.6]]);
}

/// bg.charge.react, bg.evade.cavalry
#[test]
fn skirmishers_evade_and_dismounted_cavalry_ride_away() {
    assert_eq!(
        charging(facing(FOOT, SHARPS, 7)).rush("Foot", "Foe", &[3, 4, 4, 6, 6, 3]).state("Foe"),
        "12 D1"
    );
    assert_eq!(
        charging(facing(FOOT, SHARPS, 3)).rush("Foot", "Foe", &[3, 2, 2, 6, 6, 5, 3, 3, 3]).state("Foe"),
        "11 D3 RR"
    );
    let troopers = || facing(FOOT, "'cavalry', figures = 8, formation = 'dismounted'", 7);
    let mut table = charging(troopers());
    table.rush("Foot", "Foe", &[3, 2, 4, 6, 6, 3]);
    assert_eq!(
        (table.state("Foe"), table.facing("Foe"), table.place("Foe")[1].round()),
        ("8 D2".into(), 180.0, 73.0)
    );
    assert!(table.card("Foe").summary.contains("in line"));
}

/// bg.evade.cavalry, bg.ground.move. Mounted, their centre is at 58.8 and their rear at 59.8, and a die adds 4″.
#[test]
fn cavalry_who_evade_are_slowed_and_disrupted_by_the_ground() {
    let troopers = || facing(FOOT, "'cavalry', figures = 8, formation = 'dismounted'", 7);
    let after = |trial: Trial, dice: &[u8]| {
        let mut table = charging(trial);
        table.rush("Foot", "Foe", &[&[3], dice, &[6, 6, 3]].concat());
        (table.state("Foe"), table.place("Foe")[1].round())
    };
    assert_eq!(after(troopers(), &[3, 4]), ("8 D1".into(), 74.0));
    assert_eq!(after(troopers().across("fence", 62.0), &[3, 4]), ("8 D2".into(), 73.0));
    // Past the first 4¼″ each inch costs two, and in the trees they are safe after half a move.
    let woods = || troopers().area("woods", 64.0, 70.0);
    assert_eq!([4, 3].map(|die| after(woods(), &[die])), [("8 D1".into(), 65.0), ("8 D2".into(), 64.0)]);
}

/// bg.yell.declare, bg.yell.fail
#[test]
fn r8_one_confederate_unit_yells_and_routs_if_it_fails() {
    let two = facing(FOOT, FOOT, 7)
        .blue("Mark", 70, 50, FOOT)
        .grey("Other", 70, 58, FOOT)
        .ordered(Side::SECOND, ASSAULT);
    let mut table = charging(two);
    assert_eq!(table.try_march("Foot", &[change("yell"), table.onto("Foe")]), "bg.yell.declare");
    table.done(&[]);
    table.act(table.choice("Foe", "Rebel Yell"), &[3]).will("stand", &[1, 1, 3, 3, 3]);
    assert_eq!(table.state("Foe"), "15 D3 RR");
    assert_eq!(table.try_march("Other", &[change("yell"), table.onto("Mark")]), "bg.yell.declare");
}

/// bg.melee.pursuit
#[test]
fn a_winner_takes_the_ground_or_pursues() {
    let mut table = charging(facing(FOOT, FOOT, 7));
    table.rush("Foot", "Foe", &[3]).will("stand", &CLOSES);
    let mut held = table.clone();
    held.pass(&[3, 4, 3, 4, 2, 2, 2]).will("take", &BLUE_FIRST);
    assert_eq!((held.place("Foot"), held.state("Foe")), ([50.0, 58.8], "14 D2 R".into()));
    // The enemy retreats 4″ and then 4″ more, and is caught by a move of 10″.
    table.pass(&[3, 4, 3, 4, 2, 2, 1, 6, 6, 1, 1]).pass(&[2, 2, 5, 5, 3, 3, 3]);
    assert_eq!((table.place("Foot"), table.state("Foe")), ([50.0, 65.0], "13 D3 RR".into()));
}

/// bg.works.redoubt, bg.melee.result
#[test]
fn r17_the_dps_for_works_come_after_the_melee_and_beaten_guns_are_taken() {
    let mut table =
        charging(facing(FOOT, FOOT, 7).area("fort", 57.7, 63.0).setup("redoubts = { It = 'strong' }"));
    assert_eq!(table.rush("Foot", "Foe", &[3]).will("stand", &CLOSES).state("Foot"), "16 X");
    assert_eq!(table.pass(&[3, 4, 3, 4, 6, 6, 1, 1]).state("Foot"), "15 D3 X");
    let mut table = charging(facing(FOOT, GUNS, 7));
    assert_eq!(
        table.rush("Foot", "Foe", &[3]).will("stand", &CLOSES).pass(&[1, 1, 4, 4]).state("Foe"),
        "gone"
    );
}

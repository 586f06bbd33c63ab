//! Orders, what they bind, and the generals who give them.

use crate::rig::*;

/// Ames's brigade of two regiments, under a chief who has his guards to lead.
fn brigade(order: &str) -> Trial {
    let army = trial()
        .command("Ames", "at = [54, 46]", order)
        .blue("Foot", 50, 50, FOOT)
        .blue("Other", 58, 50, FOOT);
    army.grey("Foe", 50, 90, FOOT)
}

const HOLD: &str = "order = 'hold'";

/// bg.turn.sequence
#[test]
fn the_winner_of_the_initiative_goes_first_in_each_phase() {
    let mut table = facing(FOOT, FOOT, 6).rolling(&[]);
    table.pass(&[1, 1, 6, 6]);
    let mut order = vec![table.when()];
    order.extend((0..7).map(|_| table.done(&[]).when()));
    assert_eq!(
        order,
        ["Orders", "Charges", "Moves", "Fire"]
            .map(|phase| [format!("2 Grey {phase}"), format!("2 Blue {phase}")])
            .concat()
    );
}

/// bg.cmd.brigade-order, bg.cmd.change
#[test]
fn a_senior_sends_one_order_and_a_brigadier_may_try_his_own() {
    let table = brigade(HOLD).rolling(&[]);
    assert_eq!(table.clone().order("engage", "Blue chief", "Ames", &[3, 4]).order_of("Ames"), "Engage");
    let mut failed = table.clone();
    assert_eq!(failed.order("engage", "Blue chief", "Ames", &[3, 3]).order_of("Ames"), "Hold");
    assert_eq!(
        [failed.try_order("engage", "Blue chief", "Ames"), failed.try_order("engage", "Ames", "Ames")],
        ["bg.cmd.change"; 2]
    );
    let table = brigade("order = 'engage'").rolling(&[]);
    assert_eq!(
        [[4, 5], [4, 4], [2, 2]]
            .map(|dice| table.clone().order("retire", "Ames", "Ames", &dice).order_of("Ames")),
        ["Retire", "Engage", "Hold"]
    );
    assert_eq!(
        table.clone().order("move:10,10", "Blue chief", "Blue chief", &[]).order_of("Blue chief"),
        "Move to [10, 10]"
    );
    assert_eq!(table.try_order("move:10,500", "Ames", "Ames"), "malformed");
}

/// bg.cmd.orders
#[test]
fn each_order_limits_a_move() {
    let [hold, north, retire, assault] =
        [HOLD, "order = 'move'\ngoal = [50, 100]", "order = 'retire'", "order = 'assault'\ngoal = [50, 100]"]
            .map(|order| brigade(order).at("1 Blue Moves"));
    assert_eq!(hold.reach("Foot"), (6.0, "bg.cmd.orders"));
    assert_eq!(
        [&north, &retire].map(|table| [go(4), slant(4, 180)].map(|leg| table.try_march("Foot", &[leg]))),
        [["legal", "bg.cmd.orders"], ["bg.cmd.orders", "legal"]]
    );
    assert_eq!(
        assault.clone().go("Foot", &[slant(1, 180)], &[3]).try_march("Other", &[slant(1, 180)]),
        "bg.cmd.orders"
    );
    let near =
        facing(FOOT, FOOT, 12).ordered(Side::FIRST, "order = 'move'\ngoal = [50, 100]").at("1 Blue Moves");
    assert_eq!(near.reach("Foot"), (4.0, "bg.cmd.orders"));
}

/// bg.cmd.orders
#[test]
fn units_that_are_bound_to_move_and_are_left_move_by_themselves() {
    let mut table = brigade("order = 'assault'\ngoal = [58, 100]").at("1 Blue Moves");
    assert!(table.decision().warning.unwrap().starts_with("Other is bound"));
    table.done(&[3, 4]);
    assert_eq!([table.place("Foot"), table.place("Other")], [[50.0, 50.0], [58.0, 57.0]]);
    let mut table = brigade("order = 'retire'").at("1 Blue Moves");
    table.done(&[4; 4]);
    assert_eq!([table.place("Foot"), table.place("Other")], [[50.0, 46.0], [58.0, 46.0]]);
}

/// bg.cmd.radius, bg.cmd.outside
#[test]
fn r5_a_unit_beyond_the_radius_moves_only_toward_its_brigadier() {
    for (quality, y, verdict) in [
        ("average", 36.5, "legal"),
        ("excellent", 36.0, "bg.cmd.outside"),
        ("poor", 40.0, "bg.cmd.outside"),
        ("poor", 40.5, "legal"),
    ] {
        let table = facing(FOOT, FOOT, 40)
            .real_radius()
            .chief(Side::FIRST, &format!("at = [50, {y}], quality = '{quality}'"))
            .at("1 Blue Moves");
        assert_eq!(
            [go(4), slant(2, 180)].map(|leg| table.try_march("Foot", &[leg])),
            [verdict, "legal"],
            "{quality}"
        );
    }
}

/// bg.cmd.corps
#[test]
fn r22_a_corps_order_takes_two_turns() {
    let division = trial().with("bg.cmd.corps").command("Hale", "at = [70, 40]", HOLD);
    let mut table = division
        .command("Ames", "at = [54, 46]", "under = \"Hale's\"\norder = 'hold'")
        .blue("Foot", 50, 50, FOOT)
        .rolling(&[]);
    assert_eq!(
        [table.try_order("engage", "Blue chief", "Ames"), table.try_order("engage", "Hale", "Ames")],
        ["bg.cmd.corps"; 2]
    );
    assert_eq!(
        table.order("engage", "Blue chief", "Hale", &[6, 6]).try_order("engage", "Hale", "Ames"),
        "bg.cmd.corps"
    );
    assert_eq!(table.pass(&BLUE_FIRST).try_order("retire", "Hale", "Ames"), "bg.cmd.corps");
    assert_eq!(table.order("engage", "Hale", "Ames", &[6, 6]).order_of("Ames"), "Engage");
}

/// bg.cmd.happy, bg.cmd.generals
#[test]
fn r6_the_happy_die() {
    let table = brigade(HOLD).with("bg.cmd.happy").chief(Side::FIRST, "at = [54, 43.8]").rolling(&[]);
    let rolled = |face| table.clone().act(table.bid("happy", "Ames"), &[face]).clone();
    assert_eq!(rolled(3).verdict_on(&table.bid("happy", "Ames")), "bg.cmd.happy");
    assert_eq!(table.clone().to("1 Blue Orders").verdict_on(&table.bid("happy", "Ames")), "bg.cmd.happy");
    assert_eq!(
        rolled(5).to("1 Blue Orders").order("engage", "Ames", "Ames", &[4, 4]).order_of("Ames"),
        "Engage"
    );
    let mut angry = rolled(6);
    assert!(!angry.wills().contains(&"hold".to_owned()) && angry.verdict_on(&Action::Done) != "legal");
    assert_eq!(angry.will("retire", &[]).order_of("Ames"), "Retire");
    // Only his dismissal will shift a Very Happy man.
    let mut happy = rolled(1);
    assert_eq!(happy.to("1 Blue Orders").try_order("engage", "Blue chief", "Ames"), "bg.cmd.happy");
    happy.order("dismiss", "Blue chief", "Ames", &[]).pass(&[6, 6, 1, 1, 4]);
    assert_eq!(happy.order("engage", "Blue chief", "ADC 1", &[6, 6]).order_of("ADC 1"), "Engage");
}

/// bg.cmd.generals
#[test]
fn a_general_rides_with_a_unit_and_gets_out_of_the_enemys_way() {
    let mut table = facing(FOOT, FOOT, 30)
        .chief(Side::FIRST, "at = [50, 48.2]")
        .chief(Side::SECOND, "at = [50, 55]")
        .at("1 Blue Moves");
    table.go("Foot", &[go(8)], &[4, 4]);
    assert_eq!([table.place("Blue chief"), table.place("Grey chief")], [[50.0, 56.2], [50.0, 83.3]]);
    assert_eq!(table.reach("Blue chief"), (18.0, "bg.cmd.generals"));
}

/// bg.cmd.adc, bg.cmd.succession, bg.cmd.generals
#[test]
fn a_lost_commander_is_succeeded_and_posts_are_filled_while_adcs_last() {
    let army =
        brigade("order = 'engage'").command("Burke", "at = [20, 20]", HOLD).blue("Third", 20, 25, FOOT);
    let mut table = army.unguarded(Side::FIRST).side(Side::FIRST, "adcs = 1").rolling(&[]);
    table.overrule("Blue chief", "figures", 0).pass(&[6, 6, 1, 1, 2, 5, 6]);
    assert!(table.fact("Burke", "Commands the army").is_some());
    assert!(table.card("ADC 1").summary.starts_with("Excellent brigadier · leads Burke's"));
    table.overrule("Ames", "figures", 0).pass(&BLUE_FIRST);
    assert_eq!(table.fact("Foot", "Order").unwrap(), "Hold");
}

/// bg.cmd.risk
#[test]
fn a_general_who_is_hit_is_out_of_action_for_the_next_turn() {
    let mut table = facing(FOOT, FOOT, 6).chief(Side::SECOND, "at = [50, 63]").at("1 Blue Fire");
    table.fire("Foot", "Foe", &[6, 6, 4, 4]).pass(&[6, 6, 6, 6, 1, 1]);
    assert_eq!(
        (table.state("Grey chief"), table.done(&[]).when()),
        ("0 E O".into(), "2 Blue Charges".into())
    );
}

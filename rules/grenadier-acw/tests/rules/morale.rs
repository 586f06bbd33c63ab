//! Units' and brigades' morale, flight, and the end of the battle.

use crate::rig::*;

/// Grey's `Foe` is shot at, so that it has 3 DPs, has lost a figure and must test.
fn bled(trial: Trial) -> Table {
    trial.at("1 Blue Fire").overrule("Foe", "dps", 3).fire("Foot", "Foe", &[2, 3]).clone()
}

/// bg.morale.test
#[test]
fn a_unit_that_falters_cannot_advance_next_turn() {
    let mut table = bled(facing(FOOT, FOOT, 6));
    table.pass(&[3, 3, 6, 6, 1, 1]).to("2 Grey Moves");
    assert_eq!([go(2), slant(2, 180)].map(|leg| table.try_march("Foe", &[leg])), ["bg.morale.test", "legal"]);
}

/// bg.morale.flight, bg.morale.rally, bg.morale.test
#[test]
fn a_unit_retreats_shakes_its_neighbour_and_rallies() {
    let mut table = bled(facing(FOOT, FOOT, 6).grey("Friend", 60, 60, FOOT));
    table.pass(&[2, 3, 4, 4, 6, 6, 6, 6, 1, 1]);
    assert_eq!(
        (table.place("Foe"), table.state("Foe"), table.modifiers("Friend")),
        ([50.0, 65.6], "15 D3 R".into(), Some(vec![1]))
    );
    table.pass(&[3, 3]).pass(&[2, 3, 6, 6, 1, 1]);
    assert_eq!(
        (table.place("Foe"), table.facing("Foe"), table.fact("Foe", "If it rests, sheds").is_some()),
        ([50.0, 71.6], 180.0, true)
    );
}

/// bg.morale.flight
#[test]
fn routed_guns_a_remnant_and_troops_who_leave_the_table_are_lost() {
    let mut guns = facing(FOOT, GUNS, 6).at("1 Blue Fire");
    assert_eq!(
        guns.overrule("Foe", "dps", 3).fire("Foot", "Foe", &[3, 4]).pass(&[1, 2, 6, 6, 1, 1]).state("Foe"),
        "gone"
    );
    let mut few = facing(FOOT, FOOT, 6).at("1 Blue Fire");
    assert_eq!(
        few.overrule("Foe", "figures", 6)
            .overrule("Foe", "dps", 3)
            .fire("Foot", "Foe", &[2, 3, 6, 6, 1, 1])
            .state("Foe"),
        "gone"
    );
    let edge = trial().blue("Foot", 50, 108, FOOT).grey("Foe", 50, 115, FOOT);
    assert_eq!(bled(edge).pass(&[2, 3, 4, 4, 6, 6, 1, 1]).state("Foe"), "gone");
}

/// bg.morale.skirmishers
#[test]
fn formed_troops_ignore_skirmishers_who_retreat() {
    let mut table = facing(FOOT, SHARPS, 6).grey("Friend", 61, 60, FOOT).at("1 Blue Fire");
    table.overrule("Foe", "dps", 3).fire("Foot", "Foe", &[3, 4]).pass(&[2, 3, 4, 4, 6, 6, 1, 1]);
    assert_eq!((table.state("Foe"), table.modifiers("Friend")), ("11 D3 R".into(), None));
}

/// bg.works.surrender, bg.works.trench
#[test]
fn case_21_r16_foot_in_a_trench_surrender_if_enemy_foot_are_within_13_inches() {
    for (gap, dice, state) in
        [(12.5, &[1, 2, 6, 6, 1, 1][..], "gone"), (13.5, &[1, 2, 4, 4, 6, 6, 1, 1], "15 D3 R")]
    {
        let mut table = facing(FOOT, FOOT, gap).area("trench", 50.5 + gap, 52.6 + gap).at("1 Blue Fire");
        assert_eq!(
            table.overrule("Foe", "dps", 3).fire("Foot", "Foe", &[5, 6]).pass(dice).state("Foe"),
            state
        );
    }
}

/// bg.morale.brigade, bg.morale.secure, bg.morale.support
#[test]
fn a_brigade_with_half_its_units_beaten_tests_and_its_neighbours_help() {
    let tested = |order: &str, dice: &[u8]| {
        let ames = trial()
            .command("Ames", "at = [40, 40]", "order = 'hold'")
            .blue("Foot", 50, 50, FOOT)
            .blue("Other", 20, 50, FOOT);
        let burke = ames.command("Burke", "at = [9, 9]", order).blue(
            "Rear",
            20,
            45,
            &format!("{GUNS}, formation = 'limbered'"),
        );
        let mut table = burke.grey("Foe", 50, 57, FOOT).at("1 Grey Fire");
        table
            .overrule("Foot", "figures", 6)
            .overrule("Foot", "dps", 3)
            .fire("Foe", "Foot", &[&[2, 3], dice, &BLUE_FIRST].concat())
            .clone()
    };
    assert_eq!(tested("order = 'hold'", &[3, 4]).order_of("Ames"), "Hold");
    let unsupported = tested("order = 'retire'", &[3, 4]);
    assert_eq!(
        (unsupported.order_of("Ames"), unsupported.try_order("hold", "Blue chief", "Ames")),
        ("Retire".into(), "bg.morale.brigade")
    );
    assert_eq!(["Other", "Ames"].map(|name| tested("order = 'hold'", &[1, 2]).state(name)), ["gone"; 2]);
}

/// bg.morale.brigade
#[test]
fn a_brigade_that_breaks_keeps_its_general_and_the_units_that_have_yet_to_come() {
    let ames = trial().command("Ames", "at = [40, 40]", "order = 'hold'");
    let ames = ames.blue("Foot", 50, 50, FOOT).blue("Other", 20, 50, FOOT);
    let late = ames.blue("Late", 30, 5, &format!("{FOOT}, arrives = 2"));
    let mut table = late.grey("Foe", 50, 57, FOOT).at("1 Grey Fire");
    table.overrule("Foot", "figures", 6).overrule("Foot", "dps", 3);
    table.fire("Foe", "Foot", &[&[2, 3, 1, 2], &BLUE_FIRST[..]].concat()).to("2 Blue Moves");
    assert_eq!(["Foot", "Other", "Late"].map(|name| table.state(name)), ["gone", "gone", "16"]);
    assert_eq!(table.order_of("Ames"), "Hold");
}

/// bg.victory.end
#[test]
fn the_battle_is_won_by_breaking_the_enemy_or_by_a_lead_of_two() {
    let winner = |trial: Trial, lost: &[&str]| {
        let mut table = trial.turns(1).rolling(&[]);
        lost.iter().for_each(|unit| _ = table.overrule(unit, "figures", 0));
        table.pass(&[]).verdict().unwrap().winner
    };
    let apart = || facing(FOOT, FOOT, 40);
    let hill = || apart().table("[[objectives]]\nname = 'the hill'\nat = [50, 53.5]");
    assert_eq!(
        [winner(apart(), &["Foe"]), winner(apart(), &["Foe", "Grey guard 110"])],
        [None, Some(Side::FIRST)]
    );
    assert_eq!(winner(hill(), &[]), Some(Side::FIRST));
    assert_eq!(winner(hill().unguarded(Side::FIRST), &["Foot"]), Some(Side::SECOND));
    let terms = |terms: &str| hill().side(Side::FIRST, &format!("victory = '{terms}'"));
    assert_eq!(winner(terms("any-objective"), &["Blue guard 110", "Blue guard 115"]), Some(Side::FIRST));
    assert_eq!(winner(terms("objective-only"), &["Foot", "Foe", "Grey guard 110"]), Some(Side::SECOND));
}

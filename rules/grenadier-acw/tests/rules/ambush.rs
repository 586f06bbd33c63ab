//! Bushwhackers.

use crate::rig::*;
use linstock_core::view::Presence;

const HIDDEN: &str = "'sharpshooters', figures = 9, grade = 'veteran', bushwhackers = true";

fn wood(gap: u8) -> Trial {
    facing(HIDDEN, FOOT, gap).area("woods", 48.0, 51.0)
}

/// bg.bush.place
#[test]
fn they_are_unseen_until_they_move_or_are_walked_into() {
    let mut table = wood(6).rolling(&[1]);
    let seen = |table: &Table| {
        table
            .battle
            .seen_by(Some(Side::SECOND))
            .view(None)
            .units
            .into_iter()
            .find(|card| card.name == "Foot")
            .unwrap()
            .presence
    };
    assert_eq!(seen(&table), Presence::Hidden);
    assert_eq!(seen(table.clone().to("1 Blue Moves").go("Foot", &[go(1)], &[3])), Presence::Present);
    table.to("1 Grey Moves").go("Foe", &[go(10)], &[5, 5]);
    assert_eq!((seen(&table), table.place("Foe")[1].round()), (Presence::Present, 52.0));
}

/// bg.bush.volley, bg.bush.evade
#[test]
fn case_13_their_first_fire_shakes_the_target_and_then_they_may_slip_away() {
    let mut table = wood(6).rolling(&[1]);
    table.to("1 Blue Fire").fire("Foot", "Foe", &[1, 2, 3, 4, 5, 5]).pass(&[6, 6, 6, 6, 1, 1, 1]);
    assert_eq!(table.modifiers("Foe"), Some(vec![1, -1]));
    table.done(&[]).done(&[]);
    assert_eq!(table.clone().will("evade", &[3, 3, 2, 2]).place("Foot"), [50.0, 42.0]);
    assert_eq!(table.clone().will("evade", &[3, 3, 1, 2]).state("Foot"), "gone");
    table.will("stay", &[]).to("2 Blue Fire").fire("Foot", "Foe", &[1, 2, 3]);
    assert!(!table.cited("bg.bush.volley"));
}

/// bg.bush.orders
#[test]
fn r23_far_from_their_brigadier_they_get_no_orders_and_act_on_a_roll() {
    let far = wood(40).real_radius().ordered(Side::FIRST, "order = 'hold'");
    let verdicts = [4, 5].map(|face| {
        let mut table = far.rolling(&[face]);
        table.order("engage", "Blue chief", "Blue chief", &[]).to("1 Blue Moves");
        [go(8), slant(8, 135)].map(|leg| table.try_march("Foot", &[leg]))
    });
    assert_eq!(verdicts, [["bg.cmd.outside", "bg.cmd.orders"], ["legal"; 2]]);
}

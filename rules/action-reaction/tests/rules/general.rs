//! The `regular` general serves his guns as a gunner would.

use crate::rig::*;
use linstock_core::action::Action;

const MISS: &str = "1 2 3 4 5";

/// Blue's gun on its card, so far from the front of Texas.
fn gun(range: impl Into<f64>) -> Table {
    let texas = field().grey("Texas", 60, 41.5 + range.into(), "men = 400");
    texas.battery(BLUE, "Guns", 60, 40, "guns = 1").on("K♠")
}

/// The round that he orders the gun to fire, if any.
fn round(table: &Table) -> Option<String> {
    table.advised().into_iter().find_map(|action| match action {
        Action::Order { order, target: Some(_), .. } => Some(order.to_string()),
        _ => None,
    })
}

#[test]
fn he_fires_canister_close_in_and_a_longer_round_beyond_it() {
    assert_eq!(round(&gun(6)).as_deref(), Some("canister"));
    assert!(round(&gun(40)).is_some_and(|round| round != "canister"));
}

#[test]
fn with_no_canister_left_he_fires_what_he_has() {
    assert!(round(gun(6).overrule("Guns", "gun-1-canister", 0)).is_some_and(|round| round != "canister"));
}

#[test]
fn he_waits_a_turn_for_the_smoke_to_clear() {
    let mut table = gun(40);
    table.shoot("shell", "Guns", "Texas", MISS).again("K♠");
    assert_eq!((round(&table), &*table.state("Guns")), (None, "2 smoke"));
    assert!(round(table.again("K♠")).is_some());
}

#[test]
fn he_does_not_wait_with_the_enemy_on_top_of_the_gun() {
    let mut table = gun(6);
    table.shoot("canister", "Guns", "Texas", "10x9").again("K♠");
    assert_eq!(round(&table).as_deref(), Some("canister"));
}

//! The deck, and what a unit may do on its card.

use crate::rig::*;
use linstock_core::view::CardState::{InDeck, InPlay, Played};

fn faces(table: &Table) -> Vec<String> {
    table.view().cards.into_iter().map(|card| card.face).collect()
}

#[test]
fn r01_each_body_of_troops_has_its_card() {
    // ar.turn.cards
    let mut setup = duel(30).blue("Berdan", 90, 20, "sharpshooter = true");
    for nth in 2..=4 {
        setup = setup.command(BLUE, &format!("Brigade {nth}")).blue(
            &format!("Ohio {nth}"),
            nth * 10,
            20,
            "men = 100",
        );
    }
    let setup =
        setup.blue("Iowa", 70, 20, "men = 100, skirmishers = 1").battery(GREY, "Guns", 90, 100, "guns = 2");
    assert_eq!(faces(&setup.begin()), ["A♠", "2♠", "3♠", "4♠", "A♥", "K♥"]);
    assert_eq!(faces(&setup.with_skirmishers().begin()), ["A♠", "2♠", "3♠", "4♠", "J♠", "Q♠", "A♥", "K♥"]);
}

#[test]
fn a_turn_is_one_pass_through_the_deck_in_any_order() {
    // ar.turn.sequence
    let setup = duel(30).battery(GREY, "Guns", 90, 100, "guns = 2").top("turns = 9");
    let mut table = Table::begin(setup.open(), &[3]);
    assert_eq!(table.moment(), "1 K♥");
    assert_eq!(table.done(&[2]).moment(), "1 A♥");
    assert_eq!(
        table.view().cards.iter().map(|card| card.state).collect::<Vec<_>>(),
        [InDeck, InPlay, Played]
    );
    assert_eq!(table.done(&[]).moment(), "1 A♠");
    assert_eq!(table.done(&[1]).moment(), "2 A♠");
}

#[test]
fn only_the_units_of_the_card_act() {
    let table = duel(8).command(BLUE, "Second").blue("Ohio", 30, 40, "men = 100").begin();
    let tries = ["Maine", "Ohio", "Texas"].map(|unit| table.try_march(unit, &[go(1)]));
    assert_eq!(tries, ["legal", "ar.turn.cards", "ar.turn.cards"]);
}

#[test]
fn a_regiment_moves_or_fires_or_charges() {
    let mut moved = duel(8).begin();
    let mut fired = moved.clone();
    moved.march("Maine", &[go(1)]);
    assert_eq!(
        [moved.try_fire("Maine", "Texas"), moved.try_charge("Maine", "Texas")],
        ["ar.turn.one-action"; 2]
    );
    fired.volley("Maine", "Texas", "10x8");
    assert_eq!(
        [fired.try_fire("Maine", "Texas"), fired.try_march("Maine", &[go(1)])],
        ["ar.turn.one-action"; 2]
    );
    assert_eq!(fired.again("A♠").try_fire("Maine", "Texas"), "legal");
}

#[test]
fn guns_move_or_fire() {
    let mut table = duel(20).battery(BLUE, "Guns", 70, 40, "guns = 2").on("K♠");
    table.march("Guns", &[go(1)]);
    assert_eq!(table.try_order("shell", "Guns", "Texas"), "ar.turn.one-action");
}

#[test]
fn a_move_may_be_made_in_parts_until_somebody_fires() {
    let mut table = duel(8).blue("Ohio", 30, 40, "men = 100").begin();
    table.march("Ohio", &[go(4)]);
    assert_eq!(table.reach("Ohio").0, 5.0);
    assert_eq!(table.volley("Maine", "Texas", "10x8").try_march("Ohio", &[go(1)]), "ar.turn.one-action");
}

#[test]
fn coming_on_is_a_move_and_brings_the_card_into_the_deck() {
    let setup = field().grey("Texas", 60, 20, "men = 400").command(BLUE, "Late");
    let mut table = setup.blue("Ohio", 60, 0.5, "men = 100, arrives = 2").begin();
    assert_eq!((faces(&table).len(), &*table.state("Ohio")), (2, "gone"));
    assert_eq!(table.until("2♠").moment(), "2 2♠");
    assert_eq!(table.try_fire("Ohio", "Texas"), "ar.turn.one-action");
    // Its front, an inch onto the table, has used an inch or less of its nine.
    assert!((8.0..9.0).contains(&table.reach("Ohio").0));
    assert_eq!(table.try_march("Ohio", &[go(0.01), change("column"), go(11)]), "ar.move.rates");
}

#[test]
fn a_card_with_nothing_left_to_do_passes_by_itself() {
    let mut table = duel(8).no_reserves().begin();
    assert_eq!(table.volley("Maine", "Texas", "10x8").moment(), "1 A♥");
}

//! Orders, situations and dice.

use crate::{SHELF, Umpire};
use linstock_core::Source;
use linstock_game::umpire::wire::Entering;
use linstock_game::{Game, Holder};

#[test]
fn a_volley_is_one_line_and_its_dice() {
    let umpire = Umpire::firing().after(&["1 fires 12 7 woods"]);
    assert_eq!(umpire.asks(), "What shot has Delaware line at 33rd Foot?");
    assert_eq!(umpire.read("").says.unwrap(), "range 7″");
    let umpire = umpire.after(&[""]);
    assert_eq!((umpire.0.prompt().count, umpire.asks().starts_with("Fire of 33rd Foot")), (4, true));
    let umpire = umpire.after(&["6 6 1 2", "3 5", "61"]);
    assert_eq!(umpire.strengths(), [3, 4, 2, 3]);
    assert!(umpire.story().contains("33rd Foot fires on Delaware line at 7″: 2 hits, 1 saved"));
}

#[test]
fn an_order_may_be_spelled_in_many_ways() {
    let umpire = Umpire::firing();
    for line in [
        "1 f 12 7 woo",
        "  1 FIRE AT 12, 7\" in the woods ",
        "33rd fires on delaware range=7 woods",
        "1 fires 12 woods 7",
    ] {
        assert_eq!(
            umpire.read(line).says.as_deref(),
            Some("33rd Foot: fire Delaware line · range 7″ · woods"),
            "{line}"
        );
    }
    let moving = Umpire::drill();
    assert_eq!(moving.read("1 moves 3 oblique left").says.unwrap(), "33rd Foot: move 3″ oblique left");
    assert_eq!(moving.refusal("1 f"), "Give the target's number.");
    let in_centimetres = Entering { per_inch: Some(2.54), ..umpire.entering("1 f 12 12.7", None) };
    assert!(umpire.0.read_line(Holder::Umpire, &in_centimetres).unwrap().says.unwrap().ends_with("range 5″"));
}

#[test]
fn completion_offers_units_then_orders_then_targets_then_ground() {
    let umpire = Umpire::firing();
    let offered = |line| umpire.read(line).completions.into_iter().map(|it| it.line).collect::<Vec<_>>();
    assert_eq!(offered(""), ["1 ", "2 ", "L1 "]);
    assert_eq!(offered("1 "), ["1 fire ", "1 set "]);
    assert_eq!(offered("1 fire "), ["1 fire 11 ", "1 fire 12 "]);
    assert_eq!(offered("1 fire del"), ["1 fire 12 "]);
    assert_eq!(offered("1 fire 12 7 woo"), ["1 fire 12 7 woods "]);
}

#[test]
fn a_slip_is_explained_and_changes_nothing() {
    let umpire = Umpire::firing();
    assert_eq!(umpire.refusal("1 fires 12 9"), "Delaware line is 9″ away, and 33rd Foot reaches 8″");
    assert_eq!(umpire.refusal("7 fires 12"), "There is no unit 7.");
    assert_eq!(umpire.refusal("1 fires"), "Give the target's number.");
    assert!(umpire.refusal("1 fires 12 7 wo").starts_with("`wo` could be `woods` or `works`."));
    assert!(
        umpire.refusal("1 sings").starts_with("`sings` is no order for 33rd Foot now. Try `fire` or `set`")
    );
    assert!(umpire.refusal("1 moves 6").starts_with("This is the combat phase"));
    assert_eq!(umpire.refusal("11 fires 1"), "It is not for Americans to act now");

    let rolling = umpire.after(&["1 fires 11 7", ""]);
    assert_eq!(rolling.refusal("6 7 1 2"), "This die cannot show 7: its faces are 1 to 6.");
    assert_eq!(rolling.refusal("66125"), "This roll is 4 dice, not 5.");
    assert!(rolling.refusal("rest").starts_with("`rest` is not a die."));
    let after = rolling.after(&["6 6 1 2", "1 1"]);
    assert_eq!(after.refusal("2 fires 11 7"), "Unit 11, Maryland line, has been removed from play.");
}

#[test]
fn a_unit_keeps_its_target_and_situation_for_the_next_turn() {
    let volley = Umpire::firing().after(&["1 fires 12 7 woods", "", "1111", "11"]);
    let next_turn = volley.after(&["done", "rest", "done", "rest", "done", "rest", "done", "rest"]);
    assert_eq!(next_turn.read("1 f 12 5").says.unwrap(), "33rd Foot: fire Delaware line · range 5″ · woods");
    assert_eq!(next_turn.read("1 f 12 5 open").says.unwrap(), "33rd Foot: fire Delaware line · range 5″");
    let again = next_turn.after(&["1 f"]);
    assert!(again.0.prompt().remembered);
    assert_eq!(again.read("").says.unwrap(), "range 7″ · woods");
}

#[test]
fn typed_and_rolled_dice_mix_within_one_roll() {
    let umpire = Umpire::firing().after(&["1 fires 12 7", "", "6 6 6"]);
    assert_eq!(umpire.0.prompt().count, 1);
    let umpire = umpire.after(&["", "1 1"]);
    let dice: Vec<u8> =
        umpire.0.story().into_iter().flat_map(|it| it.working).flat_map(|it| it.dice).collect();
    assert_eq!((&dice[..3], dice.len()), (&[6, 6, 6][..], 6));
    assert_eq!(umpire.strengths()[3], u16::from(dice[3] != 6));

    let unasked = Umpire::firing().after(&["auto", "1 fires 12 7", ""]);
    assert!(unasked.story().contains("33rd Foot fires on Delaware line at 7″"));
}

#[test]
fn the_bookkeeping_asks_who_moved_and_says_which_markers_to_place() {
    let umpire = Umpire::drill().after(&["done"]);
    assert_eq!(umpire.asks(), "Which of these moved or turned?");
    let entries = umpire.after(&["all but 1", "none"]).0.desk(Holder::Umpire, 9).unwrap().entries;
    let markers: Vec<_> =
        entries.iter().flat_map(|it| &it.markers).map(|it| (it.unit, &*it.marker.label, it.placed)).collect();
    assert_eq!(markers, [(Umpire::drill().0.prompt().units[0], "stationary", true)]);
}

#[test]
fn ground_is_priced_from_where_it_begins() {
    // Fast infantry has 16″, and pays double in forest.
    let umpire = Umpire::drill();
    assert!(umpire.refusal("1 moves 9 forest").contains("each inch of forest costs two"));
    assert!(umpire.refusal("1 moves 12 forest at 2 for 5").contains("33rd Foot moves 16″"));
    assert!(umpire.clone().after(&["1 moves 12 forest at 2 for 4"]).story().contains("33rd Foot moves 12″"));
    let both = umpire.after(&["1-2 wheel 30 left move 6", "", "through 1"]);
    assert!(both.story().contains("23rd Foot is disordered: passing through friends"));
}

#[test]
fn any_value_is_overruled_and_the_journal_says_so() {
    let umpire = Umpire::firing().after(&["12 set strength 1 yellow"]);
    assert_eq!(umpire.strengths(), [4, 4, 2, 1]);
    assert!(umpire.story().contains("Override for Delaware line: strength 1, disorder yellow"));
    assert_eq!(umpire.after(&["11 set 0", "11 set 2"]).strengths(), [4, 4, 2, 1]);
}

#[test]
fn a_game_saved_in_the_middle_of_a_roll_goes_on_from_it() {
    let umpire = Umpire::firing().after(&["1 fires 12 7 woods", "", "6 6"]);
    let loaded = Umpire(Game::load(SHELF, &Source::new("the save", &umpire.0.save())).unwrap());
    assert_eq!(loaded.0.desk(Holder::Umpire, 99), umpire.0.desk(Holder::Umpire, 99));
    assert_eq!(loaded.after(&["1 2", "3 5", "6 1"]).strengths(), [3, 4, 2, 3]);
}

#[test]
fn the_game_stops_for_a_verdict_at_any_prompt_and_can_go_on() {
    let rolling = Umpire::firing().after(&["1 fires 12 7", "", "6 6 1 1", "1 1", "2 fires 11 3", "", "6 1"]);
    let stopped = rolling.clone().after(&["stop"]);
    assert_eq!(stopped.0.report().unwrap().verdict.reason, "Time is up: British win on points, 2 to 0");
    assert_eq!(stopped.after(&["undo"]).0.prompt(), rolling.0.prompt());
}

/// Takes every answer as shown, and passes, until the prompt has these words.
fn reach(id: &str, words: &str) -> Umpire {
    let mut umpire = Umpire::of(crate::SHELF.scenario(id).unwrap()).after(&["auto"]);
    for _ in 0..200 {
        let (prompt, clock) = (umpire.0.prompt(), umpire.0.battle().clock());
        if prompt.form.is_none() && format!("{:?} {}", clock.side, clock.phase).contains(words) {
            return umpire;
        }
        umpire = umpire.after(&[if prompt.form.is_some() { "" } else { "done" }]);
    }
    panic!("{id} never comes to {words}");
}

#[test]
fn a_charge_and_its_distance_are_one_line_though_other_questions_come_first() {
    for (id, phase, line) in [
        ("maida", "Side(1)) Assault", "15 charges 3 4"),
        ("hoovers-gap", "Side(1)) Charge", "11 charges 1 4"),
    ] {
        let umpire = reach(id, phase);
        let says = umpire.read(line).says.unwrap_or_else(|| panic!("{id}: {:?}", umpire.read(line).problem));
        assert!(says.contains("distance to the target 4″"), "{id}: {says}");
    }
}

#[test]
fn nobody_is_marked_out_of_command_on_a_guess() {
    let umpire = Umpire::of(crate::SHELF.scenario("maida").unwrap()).after(&["auto"]);
    let labels = umpire.0.desk(Holder::Umpire, 0).unwrap().labels;
    assert!(labels.iter().all(|label| label.markers.is_empty()));
}

#[test]
fn undo_takes_back_an_order_with_the_situation_on_its_line() {
    assert_eq!(Umpire::firing().after(&["1 fires 11 7", "undo"]).asks(), Umpire::firing().asks());
}

#[test]
fn the_words_that_follow_a_range_are_offered_before_any_space() {
    let lines: Vec<String> =
        Umpire::firing().read("1 fires 11 7").completions.into_iter().map(|it| it.line).collect();
    assert!(lines.contains(&"1 fires 11 7 woods ".to_owned()), "{lines:?}");
}

//! The option of skirmishers and sharpshooters.

use crate::rig::*;

const MAN: &str = "Maine skirmisher";
const FOE: &str = "Texas skirmisher";

/// Each has a skirmisher 2″ before its front.
fn screened(y: u8) -> Setup {
    let keys = "men = 400, skirmishers = 1";
    field().blue("Maine", 60, 40, keys).grey("Texas", 60, y, keys).with_skirmishers()
}

#[test]
fn without_the_option_there_are_none() {
    let table = field().blue("Maine", 60, 40, "men = 400, skirmishers = 2").blue(
        "Berdan",
        70,
        40,
        "sharpshooter = true",
    );
    assert_eq!(
        [table.begin(), table.with_skirmishers().begin()].map(|table| table.view().units.len()),
        [3, 6]
    );
}

#[test]
fn r18_a_skirmisher_goes_19_inches_over_any_ground() {
    let mut table = screened(100).line("wall", 45).belt("woods", 47, 50).belt("hill", 52, 70).on("J♠");
    assert_eq!(table.reach(MAN), (19.0, "ar.skirmish.act"));
    assert_eq!(table.march(MAN, &[go(18)]).place(MAN), [60.0, 60.5]);
}

#[test]
fn he_moves_and_fires_in_either_order() {
    let mut table = screened(60).on("J♠");
    assert_eq!(table.clone().march(MAN, &[go(2)]).try_fire(MAN, "Texas"), "legal");
    table.volley(MAN, "Texas", "10");
    assert_eq!((table.reach(MAN).0 > 0.0, table.try_fire(MAN, "Texas")), (true, "ar.turn.one-action"));
}

#[test]
fn he_picks_off_the_worst_hurt_officer_and_provokes_no_reaction() {
    // ar.skirmish.fire
    let mut table = screened(60).on("J♠");
    table.overrule("Texas", "officer-3-wounds", 1).volley(MAN, "Texas", "4; 2");
    assert_eq!(
        (table.fact("Texas", "Officers").unwrap(), table.state("Texas"), table.asks()),
        ("2".into(), "8".into(), None)
    );
}

#[test]
fn a_sharpshooter_needs_no_hit_and_can_single_out_a_brigadier() {
    let setup = duel(40).blue("Berdan", 80, 40, "sharpshooter = true").leader(GREY, "Hood", 80, 66);
    let mut table = setup.with_skirmishers().on("Q♠");
    assert_eq!(table.try_fire("Berdan", "Texas"), "ar.fire.rifle-stick");
    assert_eq!(table.volley("Berdan", "Hood", "3").state("Hood"), "gone");
}

#[test]
fn one_who_survives_fires_back_once_and_falls_at_four_wounds() {
    // ar.skirmish.detail. They are 4.2″ apart, so the number is 8 less 2.
    let mut table = screened(50).on("J♠");
    table.volley(MAN, FOE, "6 3; 6 1; 7");
    assert_eq!([table.tracks(MAN, "Wounds"), table.tracks(FOE, "Wounds")], [[1], [3]]);
    assert_eq!(table.again("J♠").volley(MAN, FOE, "6 1").state(FOE), "gone");
}

#[test]
fn each_hit_of_a_volley_is_a_wound_and_he_takes_no_test() {
    // At 6.6″ the number is 7 less 2. He answers, and misses.
    let mut table = screened(50).begin();
    assert_eq!(table.volley("Maine", FOE, "5x3 6x5; 10").tracks(FOE, "Wounds"), [3]);
}

#[test]
fn he_blocks_nothing_charges_nothing_and_gives_way() {
    let mut table = screened(50).begin();
    assert_eq!(
        [table.try_fire("Maine", "Texas"), table.try_charge("Maine", FOE)],
        ["legal", "ar.charge.procedure"]
    );
    assert!(table.march("Maine", &[go(6)]).cited("ar.skirmish.detail"));
    assert_eq!(table.place(FOE), [60.0, 56.5]);
    assert_eq!(table.until("J♠").try_charge(MAN, "Texas"), "ar.charge.procedure");
}

#[test]
fn case_04_r14_canister_is_not_for_one_man() {
    let table = screened(54).battery(BLUE, "Gun", 66, 42, "guns = 1").on("K♠");
    assert_eq!(
        [FOE, "Texas"].map(|at| table.try_order("canister", "Gun", at)),
        ["ar.gun.canister-target", "legal"]
    );
}

//! Ammunition, smoke, stray rounds and crews.

use crate::rig::*;
use linstock_core::view::Colour::{Green, Red};

const MISS: &str = "1 2 3 4 5";
const CREW: &str = "Crew of Guns";

/// Blue's guns, so far from the front of Texas.
fn battery(keys: &str, range: impl Into<f64>) -> Setup {
    field().grey("Texas", 60, 41.5 + range.into(), "men = 400").battery(BLUE, "Guns", 60, 40, keys)
}

/// Texas has cost the gun a piece of crew, and the rest have rolled this on the green die and panicked.
fn silenced(green: u8) -> Table {
    let mut table = battery("guns = 1", 5).on("A♥");
    table.volley("Texas", "Guns", &format!("1x5 10x3; 1; {green}; 1 2"));
    table
}

#[test]
fn case_02_a_gun_has_four_rounds_of_canister() {
    let mut table = battery("guns = 1", 14).on("K♠");
    for dice in ["10x9", "1; 10x9", "1; 10x9", "1; 10x9"] {
        table.shoot("canister", "Guns", "Texas", dice).again("K♠");
    }
    assert_eq!(table.try_order("canister", "Guns", "Texas"), "ar.gun.ammunition");
    assert_eq!(
        ["Canister", "Case", "Shell", "Shot"].map(|round| table.tracks("Guns", round)[0]),
        [0, 4, 8, 16]
    );
}

#[test]
fn each_gun_counts_its_own_rounds_and_their_hits_are_one_volley() {
    let mut table = battery("guns = 2", 40).on("K♠");
    table.shoot("shell", "Guns", "Texas", "1 1 2 3 4; 5 5 5 6 7; 1 1 1; 1; 9 1 1 1");
    assert_eq!((&*table.state("Texas"), table.tracks("Guns", "Shell")), ("8+5", vec![7, 7]));
    table.again("K♠").again("K♠").overrule("Guns", "gun-1-shell", 0);
    assert_eq!(table.shoot("shell", "Guns", "Texas", MISS).tracks("Guns", "Shell"), [0, 6]);
}

#[test]
fn case_07_r16_one_idle_turn_clears_the_smoke() {
    let mut table = battery("guns = 1", 40).on("K♠");
    assert_eq!(table.shoot("shell", "Guns", "Texas", MISS).again("K♠").state("Guns"), "2 smoke");
    assert!(!table.again("K♠").shoot("shell", "Guns", "Texas", MISS).cited("ar.gun.smoke"));
    assert!(table.again("K♠").shoot("shell", "Guns", "Texas", "3; 1 2 3 4 5").cited("ar.gun.smoke"));
}

#[test]
fn a_round_that_misses_strikes_whoever_is_there() {
    // ar.gun.fall ar.gun.blast. The front of Texas is at y = 81, and the others' 5″ beyond and 3″ short.
    let lines = field().blue("Ohio", 60, 77.5, "men = 100").grey("Georgia", 60, 86.5, "men = 100");
    let setup = lines
        .grey("Texas", 60, 81.5, "men = 400")
        .belt("hill", 30, 42)
        .battery(BLUE, "Guns", 60, 40, "guns = 1");
    let fired = |round, dice: &str| {
        let mut table = setup.on("K♠");
        table.overrule("Guns", "gun-1-smoke", true).shoot(round, "Guns", "Texas", dice);
        ["Ohio", "Texas", "Georgia"].map(|unit| table.state(unit))
    };
    let hits = "1 1 2 3 4; 1 1 1; 1; 9 1 1 1";
    assert_eq!(fired("shell", &format!("5 2; {hits}")), ["2", "8", "2+2"]);
    assert_eq!(fired("shell", &format!("1 6; {hits}")), ["2+2", "8", "2"]);
    assert_eq!(fired("shot", "5 2"), ["2", "8", "2"]);
    assert_eq!(fired("shot", &format!("5 6; {hits}")), ["2", "8", "2+1"]);
}

#[test]
fn limbered_guns_cannot_fire_nor_a_short_crew_twice_running() {
    assert_eq!(
        battery("guns = 1, limbered = true", 40).on("K♠").try_order("shot", "Guns", "Texas"),
        "ar.gun.other"
    );
    let mut table = battery("guns = 1", 40).on("K♠");
    table.overrule("Guns", "gun-1-crew", 1).shoot("shot", "Guns", "Texas", MISS);
    assert_eq!(table.again("K♠").try_order("shot", "Guns", "Texas"), "ar.gun.other");
    assert_eq!(table.again("K♠").try_order("shot", "Guns", "Texas"), "legal");
}

#[test]
fn case_23_r02_five_hits_take_a_piece_of_crew() {
    // ar.loss.crew ar.marker.chips
    let mut table = battery("guns = 1", 5).on("A♥");
    table.volley("Texas", "Guns", "1x4 10x4; 1");
    assert_eq!((table.chips("Guns"), table.asks()), (vec![("Gun's crew: 4 hits".into(), Green)], None));
    assert!(table.again("A♥").volley("Texas", "Guns", "1x2 10x6; 1; 6; 5 5").cited("ar.panic.crew-lost"));
    assert_eq!((&*table.state("Guns"), table.chips("Guns")), ("1", vec![("Gun's crew: 1 hit".into(), Red)]));
}

#[test]
fn hits_go_to_the_nearer_gun_which_is_lost_with_its_crew() {
    // ar.loss.order
    let mut table =
        field().grey("Texas", 62, 46, "men = 400").battery(BLUE, "Guns", 60, 40, "guns = 2").on("A♥");
    assert_eq!(table.volley("Texas", "Guns", "1x4 10x4; 1").tracks("Guns", "Hits"), [0, 4]);
    table.again("A♥").volley("Texas", "Guns", "1x7 10; 1; 6; 5 5");
    assert_eq!((table.tracks("Guns", "Hits"), table.view().standing.scores), (vec![1], [0.0, 4.0]));
}

#[test]
fn a_section_fights_on_without_its_lieutenant() {
    // ar.command.replace-detail
    let mut table = battery("guns = 1", 14).on("K♠");
    table.overrule("Guns", "officer-1-wounds", 3).again("K♠");
    assert_eq!((table.fact("Guns", "Officers").unwrap(), table.reach("Guns").0), ("0".into(), 2.0));
    assert_eq!(table.shoot("canister", "Guns", "Texas", "5 6x8; 1 1 1; 1; 9 1 1 1").state("Texas"), "8+1");
}

#[test]
fn gunners_run_without_their_guns_and_walk_back_once_rallied() {
    // ar.panic.faces
    let mut table = silenced(5);
    assert_eq!([table.state("Guns"), table.state(CREW)], ["0 abandoned", "1 panic retreat"]);
    table.next("1 2").until("A♥").next("5 5");
    let fled = table.place(CREW)[1];
    assert!((fled - 22.0).abs() <= 2.0, "{fled}");
    assert_eq!(table.until("K♠").place(CREW)[1], fled, "it has a red marker");
    assert!((table.again("K♠").place(CREW)[1] - fled - 9.0).abs() < 0.3);
    assert_eq!([table.again("K♠").state("Guns"), table.state(CREW)], ["1", "gone"]);
    assert_eq!(table.again("K♠").try_order("canister", "Guns", "Texas"), "legal");
}

#[test]
fn gunners_who_lie_down_stay_with_their_guns() {
    let mut table = silenced(1);
    assert_eq!(table.state("Guns"), "1 panic prone");
    assert_eq!(table.next("5 5").state("Guns"), "1 red");
}

#[test]
fn a_regiment_takes_the_guns_that_it_reaches() {
    let mut table = silenced(5);
    table.next("1 2").until("A♥").march("Texas", &[go(4.5)]);
    assert_eq!((&*table.state("Guns"), table.view().standing.scores), ("gone", [0.0, 3.0]));
}

//! The scouting contest, the three ways to deploy, and the first turn.

use crate::rig::*;
use linstock_core::view::ZoneKind;

/// Red has three scouting points to none.
pub fn ahead() -> Trial {
    scouting().red("Hussars", 20, 4, HORSE).red("Foot", 40, 5.5, LINE).blue("Foe", 40, 43, LINE)
}

/// Plays to where Red may go forward.
pub fn forward(trial: Trial) -> Table {
    trial.begin().done(&[]).done(&[]).clone()
}

/// Whether a side can see a piece.
pub fn sees(table: &Table, side: Side, name: &str) -> bool {
    table.battle.seen_by(Some(side)).tokens().iter().any(|token| token.name == name)
}

fn try_place(table: &Table, unit: &str, x: f64, y: f64) -> &'static str {
    table.verdict_on(&table.placing(unit, x, y))
}

fn lights(stands: u8) -> String {
    format!("light-infantry, stands = {stands}")
}

#[test]
fn case_05_r18_nine_points_out_scout_six_but_not_seven() {
    // ow.scout.points, ow.scout.win
    let red = scouting().red("Horse", 20, 4, "light-cavalry, stands = 6").red("Lights", 40, 4, &lights(3));
    let contest = |stands| red.clone().blue("Foe", 30, 44, &lights(stands)).begin().story();
    assert!(contest(6).contains("Red out-scout Blue by 9 to 6"));
    assert!(contest(7).contains("Neither side out-scouts, at 9 to 7"));
}

#[test]
fn case_06_r18_camels_score_three_in_the_desert_only_and_zulus_one() {
    let red = scouting().red("Camels", 16, 4, "medium-cavalry, stands = 2, scouts = 'camels'");
    let red =
        red.red("Light", 22, 4, "light-cavalry, stands = 1").red("Heavy", 30, 4, "heavy-cavalry, stands = 4");
    assert!(red.clone().setup("desert = true").begin().story().contains("by 7 to 0"));
    assert!(red.clone().begin().story().contains("by 1 to 0"));
    assert!(
        red.blue("Impi", 30, 44, "line-infantry, scouts = 'zulus'").begin().story().contains("by 6 to 1")
    );
}

#[test]
fn case_07_the_zone_is_six_inches_deep_and_stops_twelve_from_each_end() {
    let table = scouting().red("Foot", 40, 3, LINE).begin();
    assert_eq!(try_place(&table, "Foot", 19.0, 5.5), "legal");
    assert_eq!(
        [(16.0, 5.5), (55.0, 5.5), (19.0, 5.6)].map(|(x, y)| try_place(&table, "Foot", x, y)),
        ["ow.deploy.zone"; 3]
    );
    let zone = table.view().zones.into_iter().find(|zone| zone.kind == ZoneKind::Deployment).unwrap();
    let corners: Vec<[f64; 2]> = zone.outline.iter().map(|at| [at.x, at.y]).collect();
    assert_eq!(corners, [[12.0, 0.0], [60.0, 0.0], [60.0, 6.0], [12.0, 6.0]]);
}

#[test]
fn the_out_scouted_side_shows_its_whole_army_first() {
    let mut table = ahead().begin();
    assert!(table.side() == Side::SECOND && table.cited("ow.deploy.order"));
    assert!(!sees(&table, Side::FIRST, "Foe"));
    table.done(&[]);
    assert!(sees(&table, Side::FIRST, "Foe") && !sees(&table, Side::SECOND, "Foot"));
    assert!(sees(table.done(&[]).done(&[]), Side::SECOND, "Foot"));
}

#[test]
fn case_08_unseen_light_troops_go_up_to_thirty_inches_from_their_edge() {
    let screened = || ahead().belt("woods", 32.0, 36.0);
    let table = forward(screened());
    assert_eq!([28.75, 29.75].map(|y| try_place(&table, "Hussars", 20.0, y)), ["legal", "ow.deploy.forward"]);
    assert_eq!(try_place(&forward(ahead()), "Hussars", 20.0, 18.75), "ow.deploy.forward");
    assert_eq!(try_place(screened().begin().done(&[]), "Foot", 40.0, 19.5), "ow.deploy.forward");
}

#[test]
fn forward_troops_keep_out_of_the_enemys_zone() {
    let far = ahead().table("[rules.'ow.deploy.forward']\nreach = 40.0");
    let table = forward(far.ground("hill", &[[26.0, 20.0], [30.0, 20.0], [30.0, 60.0], [26.0, 60.0]]));
    assert_eq!([40.75, 41.0].map(|y| try_place(&table, "Hussars", 20.0, y)), ["legal", "ow.deploy.forward"]);
}

#[test]
fn forward_troops_are_placed_after_all_the_rest() {
    let mut table = ahead().belt("woods", 32.0, 36.0).begin();
    assert_eq!(try_place(table.done(&[]), "Hussars", 20.0, 20.0), "ow.deploy.forward-last");
    assert_eq!(try_place(table.done(&[]), "Foot", 35.0, 3.0), "ow.deploy.forward-last");
}

#[test]
fn a_commander_does_not_go_forward_with_his_light_troops() {
    let mut table = forward(ahead().belt("woods", 32.0, 36.0).adjutant(Side::FIRST, [20.0, 2.25], ""));
    let post = table.place("Red Adjutant");
    assert_eq!(table.deploy("Hussars", 20, 20).place("Red Adjutant"), post);
}

#[test]
fn case_09_at_four_to_three_both_deploy_in_secret_and_nobody_goes_forward() {
    let army = scouting().red("Lights", 30, 4, &lights(4)).blue("Foe", 30, 44, &lights(3));
    let mut table = army.belt("woods", 32.0, 36.0).begin();
    assert_eq!(try_place(&table, "Lights", 30.0, 20.0), "ow.deploy.equal");
    table.deploy("Lights", 20, 5).march("Lights", &[change("column")]).done(&[]);
    assert!(!sees(&table, Side::SECOND, "Lights") && !sees(&table, Side::FIRST, "Foe"));
    table.done(&[]);
    assert!(sees(&table, Side::SECOND, "Lights") && sees(&table, Side::FIRST, "Foe"));
    // A formation taken before the battle costs nothing.
    assert_eq!(table.reach("Lights").0, 12.0);
}

#[test]
fn the_better_scouts_choose_who_starts_and_otherwise_the_higher_die() {
    // ow.turn.first
    let mut table = forward(ahead().terms("turns = 9"));
    table.done(&[]);
    assert_eq!(table.clone().fill("starts", "we", &[]).when(), "1 Red Movement");
    assert_eq!(table.fill("starts", "they", &[]).when(), "1 Blue Movement");
    let lot = trial().terms("turns = 9");
    assert_eq!(
        [lot.rolling(&[4, 3]).when(), lot.rolling(&[2, 2, 1, 6]).when()],
        ["1 Red Movement", "1 Blue Movement"]
    );
}

#[test]
fn a_historical_battle_is_rearranged_second_side_first_and_twelve_inches_apart() {
    let zone = "adjutants = false\ndeployment = [[0, 55], [120, 55], [120, 120], [0, 120]]";
    let mut table = facing(LINE, LINE, 80).side(Side::SECOND, zone).staged(true, false).begin();
    let tries = [(50.0, 63.0), (50.0, 62.0), (100.0, 50.0)].map(|(x, y)| try_place(&table, "Foe", x, y));
    assert_eq!(tries, ["legal", "ow.deploy.free", "ow.deploy.free"]);
    assert_eq!(table.done(&[]).side(), Side::FIRST);
}

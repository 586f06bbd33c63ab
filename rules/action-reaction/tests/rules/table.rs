//! What a player is shown and offered.

use crate::rig::*;
use linstock_core::action::{Action, Drag, Intent};
use linstock_core::contract::{Scope, Staging};
use linstock_core::view::{Colour, Preview, ZoneKind};
use linstock_core::{Point, Side};

fn preview(table: &Table, intent: Intent) -> Preview {
    table.battle.preview(&Scope::whole(table.side()), &intent)
}

fn drag(table: &Table, units: &[&str], [x, y]: [f64; 2]) -> Preview {
    let units = units.iter().map(|unit| table.id(unit)).collect();
    preview(table, Intent::Drag(Drag { units, to: Point { x, y }, facing: None, onto: None, exact: false }))
}

#[test]
fn a_gun_shows_its_rounds_in_their_colours_and_its_smoke() {
    let mut table = duel(40).battery(BLUE, "Guns", 70, 40, "guns = 2").on("K♠");
    let rounds = table.card("Guns").tracks.into_iter().filter(|track| track.rule == "ar.gun.ammunition");
    let rounds: Vec<_> = rounds.map(|track| (track.value, track.colour.unwrap())).collect();
    assert_eq!(
        rounds,
        [(4, Colour::Red), (4, Colour::Green), (8, Colour::Blue), (16, Colour::Yellow)].repeat(2)
    );
    let smoke = |table: &Table| table.view().zones.iter().filter(|zone| zone.kind == ZoneKind::Smoke).count();
    assert_eq!(smoke(&table), 0);
    assert_eq!(smoke(table.shoot("shot", "Guns", "Texas", "1 2 3 4 5; 1 2 3 4 5")), 2);
}

#[test]
fn a_section_is_offered_each_round_that_would_reach() {
    let table = duel(40).battery(BLUE, "Guns", 70, 40, "guns = 2").on("K♠");
    let cards = table.battle.view(Some(&Scope::whole(Side::FIRST))).units;
    let card = cards.into_iter().find(|card| card.name == "Guns").unwrap();
    let offers = card.actions.into_iter().filter(|choice| choice.target == Some(table.id("Texas")));
    let labels: Vec<_> = offers.map(|choice| choice.label).collect();
    assert_eq!(labels, ["Fire case at Texas", "Fire shell at Texas", "Fire shot at Texas"]);
}

#[test]
fn a_round_tells_its_hits_its_smoke_and_what_is_left() {
    let mut table = duel(40).battery(BLUE, "Guns", 70, 40, "guns = 2").on("K♠");
    let told = |table: &Table| {
        let action = Action::order("shell", table.id("Guns"), Some(table.id("Texas")));
        preview(table, Intent::Action { action }).remarks.remove(0).text
    };
    // Twice 3439/2000, and then five ninths of that.
    assert_eq!(told(&table), "About 3.4 hits; 8 rounds of shell left a gun");
    table.shoot("shell", "Guns", "Texas", "1 2 3 4 5; 1 2 3 4 5").again("K♠");
    assert_eq!(told(&table), "About 1.9 hits, through smoke; 7 rounds of shell left a gun");
}

#[test]
fn panic_is_yellow_and_a_halt_is_red() {
    // ar.marker.states
    let mut table = duel(8).begin();
    table.shake("Texas", "withdraw").overrule("Maine", "red", true);
    let colour = |unit| table.token(unit).unwrap().badges[0].colour;
    assert_eq!([colour("Texas"), colour("Maine")], [Some(Colour::Yellow), Some(Colour::Red)]);
}

#[test]
fn a_volley_and_an_override_show_their_odds_first() {
    let mut table = duel(8).begin();
    let action = Action::order("fire", table.id("Maine"), Some(table.id("Texas")));
    let volley = &preview(&table, Intent::Action { action }).forecasts[0];
    assert!(volley.exact && (volley.outcomes[0].p - 0.3_f64.powi(8)).abs() < 1e-12);
    table.volley("Maine", "Texas", "1 10x7; 1 1 1; 12");
    let action = table.decision().suggestions[0].clone();
    let odds = &preview(&table, Intent::Action { action }).forecasts[0].outcomes;
    assert!(odds[1].outcome == "It retreats" && (odds[1].p - 81.0 / 400.0).abs() < 1e-12);
}

#[test]
fn a_drag_shows_how_far_it_is_sure_to_get() {
    let table = duel(30).line("fence", 42).begin();
    let ghost = &drag(&table, &["Maine"], [60.0, 60.0]).ghosts[0];
    let ends = [ghost.token.pose, ghost.sure.unwrap()].map(|pose| (pose.at().y * 10.0).round());
    assert_eq!(ends, [480.0, 470.0]);
}

#[test]
fn a_brigade_is_dragged_as_one_and_a_drop_on_the_enemy_is_a_charge() {
    let mut table = duel(12).blue("Ohio", 70, 40, "men = 400").begin();
    let charge = drag(&table, &["Maine"], [60.0, 53.0]);
    assert_eq!(
        (charge.action.unwrap().names(), charge.forecasts.len()),
        (vec![table.id("Maine"), table.id("Texas")], 1)
    );
    table.act(drag(&table, &["Maine", "Ohio"], [60.0, 45.0]).action.unwrap(), &[]);
    assert_eq!([table.place("Maine"), table.place("Ohio")], [[60.0, 45.0], [70.0, 45.0]]);
}

#[test]
fn an_ally_is_not_asked_about_another_brigades_card() {
    let table = duel(8).command(BLUE, "Second").blue("Ohio", 30, 40, "men = 100").begin();
    let asked = |unit| {
        let commands = Some(vec![table.card(unit).command]);
        table.battle.decision(&Scope { side: Side::FIRST, commands }).is_some()
    };
    assert_eq!([asked("Maine"), asked("Ohio")], [true, false]);
}

#[test]
fn in_free_deployment_a_formation_costs_nothing() {
    let setup = duel(30).staged(Staging { free_deployment: true, no_map: false });
    let mut table = Table::begin(setup.open(), &[]);
    table.done(&[]).march("Maine", &[change("column")]);
    assert_eq!(table.try_march("Maine", &[go(1)]), "ar.turn.sequence");
    assert_eq!(table.done(&[]).reach("Maine").0, 12.0);
}

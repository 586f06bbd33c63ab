//! The two options that every rule set has. A stand of infantry is 3″ wide and 1.5″ deep.

use crate::rig::*;
use linstock_conformance::rig::options;
use linstock_core::action::{Action, Intent};
use linstock_core::contract::{Scope, Staging, Status};
use linstock_core::dice::Typed;
use linstock_core::log::Log;
use linstock_core::view::{Meter, Presence, Token};
use linstock_core::{Play, Side};
use linstock_volley_bayonet::RULESET;

const STRENGTHS: &str = "fog.opt.hidden-strengths";
const UNSEEN: &str = "fog.opt.unseen-units";
const FOOT: &str = "infantry 3, morale = 9";
const RED: Option<Side> = Some(Side::FIRST);
const BLUE: Option<Side> = Some(Side::SECOND);

fn seen(table: &Table, side: Option<Side>, name: &str) -> Option<Token> {
    table.battle.seen_by(side).tokens().into_iter().find(|token| token.unit == table.id(name))
}

/// Each event of an action, with who alone is told and whether it has a trail.
fn told(table: &Table, action: &Action, dice: &[u8]) -> Vec<(String, Option<Side>, bool)> {
    let (mut battle, mut dice, mut log) = (table.battle.fork(), Typed::new(dice), Log::full());
    let mut play = Play::new(&mut dice, &mut log);
    battle.act(table.side(), action, &mut play).unwrap();
    while battle.status() == Status::Running {
        battle.step(&mut play).unwrap();
    }
    let names = Some(battle.scenario());
    log.events.iter().map(|event| (event.text.words(names), event.secret, event.trail.is_some())).collect()
}

/// Red's Foot has its front on y = 50.75, in open country.
fn murk(numbers: &str) -> Setup {
    at("regiment").with(UNSEEN).toml(&format!("[rules.'{UNSEEN}']\n{numbers}")).red("Foot", 50, 50, FOOT)
}

#[test]
fn sight_carries_through_2_inches_of_woods_and_no_more() {
    let wood = |y| murk("").belt("woods", 60, 70).blue("Foe", 50, y, FOOT).begin();
    let (edge, deep) = (wood(62.5), wood(63.0));
    assert!(seen(&edge, RED, "Foe").is_some() && seen(&edge, None, "Foe").is_some());
    assert_eq!([RED, None].map(|side| seen(&deep, side, "Foe")), [None, None]);
    assert!(seen(&deep, BLUE, "Foe").unwrap().hidden, "its own side knows that it is out of sight");
    let cards = deep.battle.seen_by(RED).view(None).units;
    assert_eq!(cards.iter().find(|card| card.name == "Foe").unwrap().presence, Presence::Hidden);
    assert_eq!(deep.try_charge("Foot", "Foe"), UNSEEN);
}

#[test]
fn a_march_into_or_past_an_unseen_piece_stops_2_inches_from_it() {
    // Dead ahead there are 8.5″ between them. The other is 1″ to the side, so 2″ off after 4.8″.
    for (x, y, stop) in [(50, 60, 56.5), (54, 58, 55.0)] {
        let mut table = murk("farthest = 0.0").blue("Foe", x, y, FOOT).begin();
        assert_eq!(seen(&table, RED, "Foe"), None);
        table.march("Foot", &[go(12)]);
        assert_eq!(table.place("Foot"), [50.0, stop]);
        assert!(seen(&table, RED, "Foe").is_some() && table.story().contains("Foe comes into view"));
    }
}

#[test]
fn a_move_that_an_unseen_piece_prevents_is_cut_short_and_only_a_known_fault_is_refused() {
    let mut table = murk("farthest = 0.0\nnear = 0.0").blue("Foe", 50, 60, FOOT).begin();
    let clear = murk("farthest = 0.0\nnear = 0.0").blue("Foe", 90, 60, FOOT).begin();
    assert_ne!(clear.try_march("Foot", &[go(40)]), "legal");
    assert_eq!(table.try_march("Foot", &[go(40)]), clear.try_march("Foot", &[go(40)]));
    // Only a charge may touch an enemy, so it stops a quarter inch short of the 8.5″.
    table.march("Foot", &[go(12)]);
    assert_eq!(table.token("Foot").unwrap().pose.at().y, 58.25);
    assert!(seen(&table, RED, "Foe").is_some());
}

#[test]
fn a_move_is_told_to_the_enemy_only_if_he_sees_both_its_ends() {
    // The Foe is 8.5″ or 12.5″ ahead, or 8.5″ behind, and sight is 10″.
    for (foe, inches, secret) in [(60, 2, None), (40, 3, RED), (64, 4, RED), (64, 1, RED)] {
        let table = murk("farthest = 10.0").blue("Foe", 50, foe, FOOT).begin();
        let events = told(&table, &Action::march(table.id("Foot"), vec![go(inches)]), &[]);
        let trails: Vec<_> = events.iter().filter(|it| it.2).map(|it| it.1).collect();
        assert_eq!(trails, [secret], "{events:?}");
    }
}

#[test]
fn guns_that_fire_are_seen_until_the_turn_ends() {
    // Red's Foot is near enough to see the Foe, and the Gun is not.
    let setup =
        murk("farthest = 5.0").red("Gun", 56, 46, "artillery 1, pounds = 12").blue("Foe", 56, 54, FOOT);
    let mut table = setup.begin();
    table.done(&[]);
    assert_eq!(seen(&table, BLUE, "Gun"), None);
    table.fire("Gun", "Foe", &[1, 1]);
    assert!(seen(&table, BLUE, "Gun").is_some());
    while table.battle.clock().turn == 1 {
        assert!(seen(&table, BLUE, "Gun").is_some());
        table.done(&[]);
    }
    assert_eq!(seen(&table, BLUE, "Gun"), None);
}

/// In Red's combat phase, with a gun that has a shot at the Foe.
fn cannonade(hidden: bool, strength: u8) -> Table {
    let setup = at("regiment").switch(STRENGTHS, hidden).red("Gun", 50, 46, "artillery 1, pounds = 12");
    let mut table = setup.blue("Foe", 50, 54, FOOT).begin();
    if strength < 3 {
        table.make("Foe", strength);
    }
    table.done(&[]);
    table
}

#[test]
fn the_enemy_is_shown_and_reckoned_at_full_strength() {
    let table = cannonade(true, 1);
    let strength = |side| seen(&table, side, "Foe").map(|token| (token.strength, token.strength_unknown));
    assert_eq!([RED, None, BLUE].map(strength), [(3, true), (3, true), (1, false)].map(Some));
    let view = table.battle.seen_by(RED).view(None);
    assert_eq!(view.standing.scores, [0.0, 0.0]);

    let preview = |table: &Table| {
        let action = Action::order("fire", table.id("Gun"), Some(table.id("Foe")));
        table.battle.seen_by(RED).preview(&Scope::whole(Side::FIRST), &Intent::Action { action })
    };
    assert_eq!(preview(&table).forecasts, preview(&cannonade(false, 3)).forecasts);
    assert_ne!(preview(&table).forecasts, preview(&cannonade(false, 1)).forecasts);
    assert!(preview(&table).remarks.iter().any(|remark| remark.rule.as_deref() == Some(STRENGTHS)));
}

#[test]
fn both_are_told_of_a_loss_and_only_its_owner_of_what_is_left() {
    let table = cannonade(true, 3);
    let events = told(&table, &Action::order("fire", table.id("Gun"), Some(table.id("Foe"))), &[6, 1]);
    let counts: Vec<_> =
        events.iter().filter(|it| it.0.starts_with("Foe")).map(|it| (&*it.0, it.1)).collect();
    assert_eq!(counts[..2], [("Foe loses 1 SP", None), ("Foe has 2 SP left", BLUE)]);
}

#[test]
fn at_a_real_table_strengths_are_hidden_and_every_unit_is_known() {
    let (scenario, staging) =
        (SHELF.scenario("cowpens").unwrap(), Staging { no_map: true, ..Staging::default() });
    let battle = SHELF.open(&scenario, &[options(&RULESET, &[STRENGTHS, UNSEEN])], staging).unwrap();
    let cards = battle.seen_by(RED).view(None).units;
    assert!(cards.iter().all(|card| card.presence != Presence::Hidden));
    for card in cards.iter().filter(|card| card.full_strength > 0) {
        assert_eq!(card.strength_unknown, card.side == Side::SECOND, "{}", card.name);
    }
    let blue = |meters: Vec<Meter>| meters.iter().any(|meter| meter.side == Side::SECOND);
    assert_eq!(
        [RED, None, BLUE].map(|side| blue(battle.seen_by(side).view(None).meters)),
        [false, false, true]
    );
    assert!(battle.view(None).units.iter().all(|card| !card.strength_unknown), "the umpire knows all");
}

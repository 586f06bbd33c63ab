//! Games of the toy rule set, which has sealed orders, a card, secret events and a hidden unit.

mod computer;
mod dice;
mod rewinds;
mod saves;
mod seats;
mod secrets;
mod undo;

use linstock_core::action::{Action, Leg};
use linstock_core::form::answers;
use linstock_core::{Side, Source, UnitId};
use linstock_game::{Advance, Denial, Game, Holder, Terms};
use linstock_toy::SHELF;
use serde_json::Value;

const GUARDS: UnitId = UnitId(0);
const RED_LINE: UnitId = UnitId(1);
const BLUE_LINE: UnitId = UnitId(2);
const AMBUSH: UnitId = UnitId(3);

fn terms(players: Value) -> Terms {
    let players = serde_json::from_value(players).unwrap();
    Terms { players, ..Terms::new(SHELF.scenario("nursery").unwrap(), ["human"; 2], 1) }
}

fn open(terms: Terms) -> Game {
    Game::new(SHELF, terms).unwrap()
}

/// A game in the Reds' first action phase, with the first seed whose card gives them that.
fn reds_to_act(terms: Terms) -> Game {
    let games = (0..50).map(|seed| {
        let mut game = open(Terms { seed, ..terms.clone() });
        while game.battle().clock().side.is_none() {
            match (0..game.seats().len()).find(|&seat| game.decision(seat).is_some()) {
                Some(seat) => act(&mut game, seat, answer("bold", false)).unwrap(),
                None => assert_eq!(game.advance(), Advance::Acted),
            }
        }
        game
    });
    games.into_iter().find(|game| game.battle().clock().side == Some(Side::FIRST)).unwrap()
}

fn act(game: &mut Game, seat: usize, action: Action) -> Result<(), Denial> {
    game.act(seat, game.seq(seat), &action)
}

fn undo(game: &mut Game, seat: usize) -> Result<(), Denial> {
    game.undo(seat, game.seq(seat))
}

fn march(unit: UnitId, inches: f64) -> Action {
    Action::march(unit, vec![Leg::Go { inches, bearing: 0.0 }])
}

fn shoot(unit: UnitId, target: UnitId) -> Action {
    Action::order("shoot", unit, Some(target))
}

fn answer(key: &str, value: impl Into<Value>) -> Action {
    Action::Answer { values: answers([(key, value.into())]) }
}

fn let_computer_play(game: &mut Game) {
    while game.awaits_computer() {
        assert_eq!(game.advance(), Advance::Acted);
    }
}

/// Every human takes the first suggestion.
fn finish(game: &mut Game) {
    let_computer_play(game);
    while game.verdict().is_none() {
        let (seat, decision) =
            (0..game.seats().len()).find_map(|seat| Some((seat, game.decision(seat)?))).unwrap();
        act(game, seat, decision.suggestions[0].clone()).unwrap();
        let_computer_play(game);
    }
}

fn reloaded(game: &Game) -> Game {
    Game::load(SHELF, &Source::new("game.json", &game.save())).unwrap()
}

fn house(changes: &str) -> Vec<Source> {
    vec![Source::new("house.toml", &format!("ruleset = 'toy'\n{changes}"))]
}

fn told(game: &Game, seat: impl Into<Holder>) -> String {
    let events = game.history(seat, 0, 0).beats.into_iter().flat_map(|beat| beat.events);
    events.map(|event| event.text + "\n").collect()
}

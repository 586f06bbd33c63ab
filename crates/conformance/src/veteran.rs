//! What `veteran` must show in every rule set, however well he plays.

use linstock_bout::fight;
use linstock_bout::veteran::think;
use linstock_core::contract::{General, Scope, Shelf};
use linstock_core::log::{EventKind, Log};
use linstock_core::plans::Plans;
use linstock_core::{Side, Source};
use linstock_game::{Advance, Game, Terms};

const SEED: u64 = 3;

/// He leads the second side of a scenario, through a save and to the verdict. His plans come of what he knows,
/// are told to his side alone until the end, and give the battle that a study would have counted.
pub fn veteran(shelf: Shelf, id: &str) {
    let mut game =
        Game::new(shelf, Terms::new(shelf.scenario(id).unwrap(), ["regular", "veteran"], SEED)).unwrap();
    let generals = [General::Regular, General::Veteran];
    let counted = fight(game.opening().fork().as_mut(), generals, SEED, &mut Log::silent()).unwrap();
    let plans_told = |game: &Game, seat| {
        let events = game.history(seat, 0, 0).beats.into_iter().flat_map(|beat| beat.events);
        events.filter(|event| event.kind == EventKind::Plan).count()
    };
    while game.state(1).intentions.is_empty() {
        assert_eq!(game.advance(), Advance::Acted);
    }
    assert!(game.state(0).intentions.is_empty());
    assert_eq!([0, 1].map(|seat| plans_told(&game, seat)), [0, game.state(1).intentions.len()]);
    let [told_all, told_his_own] = [game.battle(), &*game.battle().seen_by(Some(Side::SECOND))]
        .map(|battle| think(battle, &Scope::whole(Side::SECOND), &Plans::default(), SEED, &|_| ()));
    assert_eq!(told_all, told_his_own);

    game = Game::load(shelf, &Source::new("the save", &game.save())).unwrap();
    while game.verdict().is_none() {
        assert_eq!(game.advance(), Advance::Acted);
    }
    assert_eq!((game.verdict(), game.divergence()), (Some(counted), None));
    assert_eq!(plans_told(&game, 0), plans_told(&game, 1));
}

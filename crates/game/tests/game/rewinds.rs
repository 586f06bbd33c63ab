//! Rewinding among friends.

use crate::*;
use serde_json::json;

/// Two Red allies and a Blue, after a Red volley. With the table as it was before that.
fn after_a_volley(blues: &str) -> (Game, Value) {
    let mut game =
        reds_to_act(terms(json!([[{"player": "human", "commands": [0]}, {"player": "human"}], blues])));
    let before = game.battle().snapshot();
    act(&mut game, 0, shoot(GUARDS, BLUE_LINE)).unwrap();
    if game.decision(2).is_some() {
        act(&mut game, 2, answer("duck", true)).unwrap();
    }
    let_computer_play(&mut game);
    (game, before)
}

fn ask(game: &mut Game, seat: usize) -> u64 {
    game.rewind(seat, game.seq(seat), None).unwrap();
    game.state(seat).proposal.unwrap().id
}

#[test]
fn it_waits_for_the_other_sides_consent_and_is_logged() {
    let (mut game, before) = after_a_volley("human");
    let after = game.battle().snapshot();
    let asked = ask(&mut game, 0);
    assert_eq!(game.battle().snapshot(), after);
    assert_eq!(
        [0, 1, 2].map(|seat| game.state(seat).proposal.unwrap().yours_to_answer),
        [false, false, true]
    );
    for own_side in [0, 1] {
        assert!(matches!(game.consent(own_side, asked, true), Err(Denial::Forbidden(_))));
    }

    let (mut game, allys_seq) = (reloaded(&game), game.seq(1));
    game.consent(2, asked, true).unwrap();
    assert_eq!((game.battle().snapshot(), game.state(0).proposal), (before, None));
    assert!(matches!(game.act(1, allys_seq, &march(RED_LINE, 1.0)), Err(Denial::Stale(_))));
    assert!(
        told(&game, Holder::Watcher)
            .contains("at the request of Reds (Red left) and with the consent of Blues")
    );

    finish(&mut game);
    assert_eq!((game.report().unwrap().rewinds, game.divergence()), (1, None));
    assert!(game.rewind(0, game.seq(0), None).unwrap_err().to_string().contains("over"));
}

#[test]
fn a_request_can_be_refused_or_withdrawn_and_consent_to_one_is_not_consent_to_the_next() {
    let (mut game, _) = after_a_volley("human");
    let after = game.battle().snapshot();
    for answerer in [2, 0] {
        let asked = ask(&mut game, 0);
        game.consent(answerer, asked, false).unwrap();
        assert_eq!(game.state(2).proposal, None);
    }
    let (first, _second) = (ask(&mut game, 0), ask(&mut game, 0));
    assert!(matches!(game.consent(2, first, true), Err(Denial::Stale(_))));
    assert!(game.rewind(2, game.seq(2), None).unwrap_err().to_string().contains("Another request"));
    assert_eq!(game.battle().snapshot(), after);
}

#[test]
fn the_computer_always_consents() {
    let (mut game, before) = after_a_volley("hold");
    game.rewind(0, game.seq(0), None).unwrap();
    assert_eq!(game.battle().snapshot(), before);
    assert!(told(&game, 1).contains("at the request of Reds (Red left);"));
}

use crate::*;
use serde_json::json;

#[test]
fn sealed_answers_do_not_collide_and_stay_secret_until_the_end() {
    let mut game = open(terms(json!(["human", "human"])));
    let blue = game.state(1);
    act(&mut game, 0, answer("bold", true)).unwrap();
    let after = game.state(1);
    assert_eq!((after.seq, after.beats, &after.view), (blue.seq, blue.beats, &blue.view));
    assert!(game.state(0).can_undo);

    game.act(1, blue.seq, &answer("bold", false)).unwrap();
    assert!(told(&game, 0).contains("Reds resolve to be bold") && !told(&game, 1).contains("Reds resolve"));
    let held = game.history(1, 0, 0);

    finish(&mut game);
    assert!(told(&game, 1).contains("Reds resolve to be bold"));
    assert_eq!(game.history(1, held.beats.len(), held.cuts).from, 0, "the history is to be fetched afresh");
}

#[test]
fn a_hidden_unit_is_in_nothing_that_its_enemy_is_shown() {
    let mut game = reds_to_act(terms(json!(["human", "human"])));
    act(&mut game, 0, Action::Done).unwrap();
    let before = game.state(0).beats;
    act(&mut game, 1, march(AMBUSH, 1.0)).unwrap();
    let shown = |seat| json!([game.state(seat), game.history(seat, 0, 0), game.hint(seat)]).to_string();
    assert!(!shown(0).contains("ambush") && shown(1).contains("Blue ambush marches 1″"));
    assert_eq!(game.state(0).beats, before);
}

#[test]
fn finding_a_hidden_unit_shows_it_and_cannot_be_undone() {
    let mut game = reds_to_act(terms(json!(["human", "human"])));
    act(&mut game, 0, march(RED_LINE, 4.0)).unwrap();
    let moved = |seat| -> Vec<_> {
        game.history(seat, 0, 0).beats.pop().unwrap().tokens.iter().map(|one| one.unit).collect()
    };
    assert_eq!(moved(0), [RED_LINE, AMBUSH]);
    assert!(told(&game, 0).contains("Blue ambush is seen"));
    assert!(undo(&mut game, 0).is_err());
}

#[test]
fn no_count_moves_for_what_is_done_and_undone_unseen() {
    let mut game = reds_to_act(terms(json!(["human", "human"])));
    act(&mut game, 0, Action::Done).unwrap();
    act(&mut game, 1, march(BLUE_LINE, 1.0)).unwrap();
    let outside = |game: &Game| [Holder::Seat(0), Holder::Watcher].map(|holder| game.state(holder));
    let (before, own) = (outside(&game), game.state(1).version);
    act(&mut game, 1, march(AMBUSH, 1.0)).unwrap();
    assert_eq!(outside(&game), before);
    game = reloaded(&game);
    undo(&mut game, 1).unwrap();
    game.set_standing(1, "duck", Some(linstock_game::wire::StandingAnswer::General)).unwrap();
    assert_eq!((outside(&game), game.state(1).version), (before.clone(), own + 3));

    undo(&mut game, 1).unwrap();
    for (now, was) in outside(&game).iter().zip(&before) {
        assert_eq!((now.version, now.cuts, now.beats), (was.version + 1, was.cuts + 1, was.beats - 1));
    }
}

#[test]
fn a_spectator_sees_only_what_both_sides_do_until_the_end() {
    let mut game = open(terms(json!(["human", "human"])));
    act(&mut game, 0, answer("bold", true)).unwrap();
    act(&mut game, 1, answer("bold", true)).unwrap();
    let shown = json!([game.state(Holder::Watcher), game.history(Holder::Watcher, 0, 0)]).to_string();
    assert!(shown.contains("Red guards") && !shown.contains("ambush") && !shown.contains("resolve"));
    assert!(game.state(Holder::Watcher).decision.is_none());
    assert!(game.inspect(Holder::Watcher, GUARDS, None).unwrap().mend.is_none());

    finish(&mut game);
    let story = told(&game, Holder::Watcher);
    assert!(story.contains("Reds resolve") && story.contains("Blues resolve"));
}

#[test]
fn an_export_has_no_seed_and_no_secret_until_the_end() {
    let seeded = |players| Terms { seed: 987_654_321, ..terms(players) };
    let (mut shared, solo) =
        (open(seeded(json!(["human", "human"]))), open(seeded(json!(["human", "hold"]))));
    assert!(shared.export(true).unwrap_err().to_string().contains("secrets"));
    assert!(solo.export(false).is_err());

    let save = solo.export(true).unwrap();
    let mut copy = Game::load(SHELF, &Source::new("game.json", &save)).unwrap();
    assert!(!save.contains("987654321") && copy.known_seed().is_none());
    copy.reseed(5);
    finish(&mut copy);
    assert_eq!(copy.divergence(), None);

    finish(&mut shared);
    assert!(shared.export(false).unwrap().contains("987654321"));
}

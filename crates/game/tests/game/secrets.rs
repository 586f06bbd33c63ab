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

use crate::*;
use linstock_core::CommandId;
use linstock_core::contract::General;
use linstock_game::wire::StandingAnswer;
use serde_json::json;

fn allies() -> Terms {
    terms(json!([[{"player": "human", "commands": ["Red left"]}, {"player": "human"}], "hold"]))
}

#[test]
fn a_refusal_names_its_rule_and_changes_nothing() {
    let mut game = reds_to_act(terms(json!(["human", "human"])));
    let before = game.save();
    let by_rule = |why: &str, rule: &str| Err(Denial::Refused { why: why.into(), rule: Some(rule.into()) });
    assert_eq!(act(&mut game, 0, march(GUARDS, 9.0)), by_rule("Red guards cannot go so far", "toy.march"));
    assert_eq!(act(&mut game, 1, Action::Done), by_rule("It is not the turn of Blues", "toy.turn"));
    assert!(matches!(act(&mut game, 0, march(BLUE_LINE, 1.0)), Err(Denial::Forbidden(_))));
    assert!(matches!(act(&mut game, 0, shoot(GUARDS, UnitId(4))), Err(Denial::Malformed(_))));
    assert!(matches!(act(&mut game, 0, march(GUARDS, f64::NAN)), Err(Denial::Malformed(_))));
    assert!(matches!(game.act(0, game.seq(0) + 1, &Action::Done), Err(Denial::Stale(_))));
    assert_eq!(game.save(), before);
}

#[test]
fn allies_act_at_once_and_both_must_end_the_phase() {
    let mut game = reds_to_act(allies());
    let seqs = [game.seq(0), game.seq(1)];
    assert!(matches!(act(&mut game, 0, march(RED_LINE, 1.0)), Err(Denial::Forbidden(_))));
    game.act(0, seqs[0], &march(GUARDS, 1.0)).unwrap();
    assert!(matches!(game.act(0, seqs[0], &Action::Done), Err(Denial::Stale(_))));
    act(&mut game, 0, Action::Done).unwrap();

    let state = game.state(0);
    assert_eq!(state.seats.iter().map(|seat| seat.awaited).collect::<Vec<_>>(), [false, true, false]);
    assert!(state.decision.is_none() && state.view.units.iter().all(|unit| !unit.movable));
    let mut game = reloaded(&game);
    game.act(1, seqs[1], &Action::Done).unwrap();
    assert_eq!(game.battle().clock().side, Some(Side::SECOND));
}

#[test]
fn a_form_goes_to_the_seat_of_the_unit_that_it_is_about() {
    let mut game = reds_to_act(allies());
    act(&mut game, 0, Action::Done).unwrap();
    act(&mut game, 1, Action::Done).unwrap();
    let_computer_play(&mut game);
    assert_eq!(game.decision(0).unwrap().units, [GUARDS]);
    assert!(act(&mut game, 1, answer("duck", true)).is_err());
    act(&mut game, 0, answer("duck", true)).unwrap();
}

#[test]
fn bad_players_are_explained() {
    let human = |commands| json!({"player": "human", "commands": commands});
    for (players, expected) in [
        (json!(["human"]), "`players` has 1 entries"),
        (json!(["human", "reglar"]), "did you mean `regular`?"),
        (json!([[], "human"]), "nobody leads `Red left`"),
        (json!([[human(json!([0]))], "human"]), "nobody leads `Red right`"),
        (json!([[human(json!([0, 1])), human(json!([1]))], "human"]), "`Red right` is given out twice"),
        (json!([[human(json!([0, 1])), {"player": "rush"}], "human"]), "has no commands"),
        (json!([[human(json!(["Blue army"]))], "human"]), "unknown command of this side `Blue army`"),
    ] {
        let problem = Game::new(SHELF, terms(players)).err().unwrap().to_string();
        assert!(problem.contains(expected), "{problem}");
    }
}

#[test]
fn a_deputy_acts_first_and_can_be_dismissed() {
    let mut game = reds_to_act(terms(json!(["human", "hold"])));
    assert!(matches!(game.delegate(0, &[CommandId(2)], Some(General::Rush)), Err(Denial::Forbidden(_))));
    game.delegate(0, &[CommandId(1)], Some(General::Rush)).unwrap();
    assert!(game.decision(0).is_none());
    let_computer_play(&mut game);
    assert!(told(&game, 0).contains("Red line marches 4″"));
    assert_eq!(game.decision(0).unwrap().units, [GUARDS]);
    assert!(matches!(act(&mut game, 0, march(RED_LINE, 1.0)), Err(Denial::Forbidden(_))));

    game.delegate(0, &[CommandId(1)], None).unwrap();
    assert!(game.state(0).delegated.is_empty());
    game.delegate(0, &[CommandId(0), CommandId(1)], Some(General::Regular)).unwrap();
    let_computer_play(&mut game);
    assert!(game.verdict().is_some());
}

#[test]
fn standing_answers_settle_routine_forms_unless_they_are_refused() {
    let fixed = |key, value: bool| Some(StandingAnswer::Values { values: answers([(key, value.into())]) });
    let mut game = reds_to_act(terms(json!(["human", "human"])));
    for (standing, asked, saves) in [
        (fixed("duck", false), false, false),
        (Some(StandingAnswer::General), false, true),
        (fixed("dive", true), true, false),
        (None, true, false),
    ] {
        let mut game = Game::clone(&game);
        game.set_standing(1, "duck", standing).unwrap();
        act(&mut game, 0, shoot(GUARDS, BLUE_LINE)).unwrap();
        assert_eq!(game.decision(1).is_some(), asked);
        let answer = format!("{{\"duck\":{saves}}}");
        assert_eq!(
            game.save().lines().any(|line| line.contains("\"by_hand\":false") && line.contains(&answer)),
            !asked
        );
    }
    act(&mut game, 0, shoot(GUARDS, BLUE_LINE)).unwrap();
    assert!(
        game.set_standing(1, "duck", fixed("dive", true))
            .unwrap_err()
            .to_string()
            .contains("unknown key `dive`")
    );
    game.set_standing(1, "duck", fixed("duck", true)).unwrap();
    assert!(game.decision(1).is_none());
}

#[test]
fn only_somebody_playing_alone_may_override_and_it_is_logged() {
    let mend = Action::Override { unit: BLUE_LINE, to: None, values: answers([("strength", 1.into())]) };
    let mut apart = reds_to_act(terms(json!(["human", "human"])));
    assert!(matches!(act(&mut apart, 0, mend.clone()), Err(Denial::Forbidden(_))));
    assert!(matches!(apart.set_typed_dice(0, true), Err(Denial::Forbidden(_))));
    assert!(apart.inspect(0, GUARDS, None).unwrap().mend.is_none());

    for terms in
        [terms(json!(["human", "hold"])), Terms { hot_seat: true, ..terms(json!(["human", "human"])) }]
    {
        let mut game = reds_to_act(terms);
        act(&mut game, 0, mend.clone()).unwrap();
        assert_eq!(game.battle().strength(), [6, 4]);
        assert!(told(&game, 1).contains("The rules are set aside for Blue line"));
        finish(&mut game);
        assert_eq!((game.report().unwrap().overrides, game.divergence()), (1, None));
    }
}

#[test]
fn a_player_who_is_away_has_every_reaction_answered_but_his_own_turn_waits() {
    let mut game = reds_to_act(terms(json!(["human", "human"])));
    act(&mut game, 0, shoot(GUARDS, BLUE_LINE)).unwrap();
    game.set_standing(1, "*", Some(StandingAnswer::General)).unwrap();
    assert!(game.decision(0).is_some());

    act(&mut game, 0, Action::Done).unwrap();
    assert_eq!(game.decision(1).unwrap().form, None);
}

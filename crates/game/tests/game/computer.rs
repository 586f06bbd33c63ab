use crate::*;
use linstock_bout::fight;
use linstock_core::contract::General;
use linstock_core::log::Log;
use linstock_core::view::Dispatch;
use serde_json::json;

#[test]
fn two_computer_seats_fight_the_same_battle_as_a_bout() {
    for seed in 0..20 {
        let mut game = open(Terms { seed, ..terms(json!(["random", "regular"])) });
        let (mut battle, mut log) = (game.opening().fork(), Log::full());
        let verdict = fight(battle.as_mut(), [General::Random, General::Regular], seed, &mut log).unwrap();
        let_computer_play(&mut game);
        assert_eq!(game.verdict(), Some(verdict));
        assert_eq!(
            game.story(),
            log.events.iter().map(|event| Dispatch::new(event, game.scenario())).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_faulty_general_cannot_hang_a_game() {
    for (fault, complaint) in [("refused", "That cannot be done now"), ("endless", "never ends the phase")] {
        let house = house(&format!("['toy.muddle']\n{fault} = true"));
        let mut game = open(Terms { house, ..terms(json!(["regular", "regular"])) });
        let advances: Vec<_> =
            std::iter::repeat_with(|| game.advance()).take_while(|one| *one != Advance::Idle).collect();
        assert!(advances.iter().any(|one| matches!(one, Advance::Slipped(why) if why.contains(complaint))));
        assert!(game.verdict().is_some());
    }
}

#[test]
fn a_hint_is_legal_and_nobody_may_act_for_a_general() {
    let mut game = reds_to_act(terms(json!(["human", "regular"])));
    assert_eq!(game.hint(0), [shoot(GUARDS, BLUE_LINE)]);
    act(&mut game, 0, shoot(GUARDS, BLUE_LINE)).unwrap();
    assert!(game.hint(0).is_empty());
    assert!(matches!(act(&mut game, 1, answer("duck", false)), Err(Denial::Forbidden(_))));
}

use crate::*;
use linstock_game::save::{PROGRAM, SIZE_LIMIT};
use serde_json::json;

fn under_way() -> Game {
    let mut game = reds_to_act(Terms {
        house: house("['toy.march']\ninches = 5"),
        ..terms(json!(["human", "regular"]))
    });
    act(&mut game, 0, march(GUARDS, 5.0)).unwrap();
    act(&mut game, 0, Action::Done).unwrap();
    let_computer_play(&mut game);
    game
}

fn load(text: &str) -> Result<Game, String> {
    Game::load(SHELF, &Source::new("game.json", text)).map_err(|problem| problem.to_string())
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_does() {
    let mut game = under_way();
    let mut loaded = reloaded(&game);
    assert_eq!(loaded.state(0), game.state(0));
    finish(&mut game);
    finish(&mut loaded);
    assert_eq!(loaded.save(), game.save());
}

#[test]
fn a_save_whose_rules_have_been_corrected_warns_and_goes_on_from_its_snapshot() {
    let game = under_way();
    let mut loaded = load(&game.save().replace("inches = 5.0", "inches = 4.0")).unwrap();
    assert!(
        loaded
            .divergence()
            .unwrap()
            .contains("by turn 1 (Action), an action is refused (Red guards cannot go so far)")
    );
    assert_eq!(loaded.battle().tokens(), game.battle().tokens());
    assert!(loaded.rewind(0, loaded.seq(0), None).unwrap_err().to_string().contains("cannot go back"));
    finish(&mut loaded);
}

#[test]
fn a_newer_format_is_refused_naming_both_versions() {
    let problem = load(r#"{"format": 3, "program": "9.1.0", "all": "different"}"#).err().unwrap();
    let expected = format!(
        "format 3, from Linstock 9.1.0, but Linstock {PROGRAM} reads up to format 2; open it with a newer"
    );
    assert!(problem.contains(&expected), "{problem}");
}

#[test]
fn damage_is_named_with_its_line() {
    let save = under_way().save();
    for (text, expected) in [
        (String::new(), "line 1: the save is cut short"),
        ("{}".to_owned(), "line 1: this is not a Linstock save"),
        (save[..save.find("\"history\"").unwrap()].to_owned(), "line 6: the save is cut short"),
        (save.replace("\"seed\":", "\"sede\":"), "line 4: the save is damaged: unknown field `sede`"),
        (
            save.replace("turns = 3", "turns = 0"),
            "line 4: the save is damaged: its battle cannot be set up (nursery, line 3",
        ),
        (
            save.replace("\"commands\":null", "\"commands\":[7]"),
            "line 4: the save is damaged: its seats do not fit",
        ),
        (
            save.replace("\"pieces\":", "\"peaces\":"),
            "line 5: the save is damaged: the snapshot does not fit",
        ),
        (save.replace("\"seat\":1", "\"seat\":8"), "names a seat, a unit or a command that the game lacks"),
        (" ".repeat(SIZE_LIMIT + 1), "over the limit of 100 MB"),
    ] {
        let problem = load(&text).err().unwrap();
        assert!(problem.starts_with("game.json, ") && problem.contains(expected), "{problem}");
    }
}

#[test]
fn no_wrong_number_in_a_save_causes_a_panic() {
    let save = under_way().save();
    let (mut opened, mut refused) = (0, 0);
    for (at, _) in save.match_indices(|letter: char| letter.is_ascii_digit()) {
        for number in ["9", "60000"] {
            let Ok(mut game) = load(&format!("{}{number}{}", &save[..at], &save[at + 1..])) else {
                refused += 1;
                continue;
            };
            opened += 1;
            let _ = (game.divergence(), game.state(0), game.history(0, 0, 0), game.story());
            let _ = (game.rewind(0, game.seq(0), None), game.advance());
        }
    }
    assert!(opened > 100 && refused > 50, "{opened} opened, {refused} refused");
}

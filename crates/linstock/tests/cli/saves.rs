//! The saves in `tests/saves/` were written by earlier versions, and are never to be made again: whatever
//! becomes of the rules and the generals, they must still open, be told and be played to the end.

use crate::Desk;
use linstock::SHELF;
use linstock_core::Source;
use linstock_game::save::FORMAT;
use linstock_game::{Advance, Game};

const FORMAT_1: &str = include_str!("../saves/format-1.json");

/// Humans take the hint.
fn play_out(save: &str) -> Game {
    let mut game =
        Game::load(SHELF, &Source::new("save", save)).unwrap_or_else(|problem| panic!("{problem}"));
    assert_eq!(game.verdict(), None);
    while game.verdict().is_none() {
        if game.advance() == Advance::Idle {
            let seat =
                (0..game.seats().len()).find(|&seat| game.decision(seat).is_some()).expect("a decision");
            for action in game.hint(seat) {
                game.act(seat, game.seq(seat), &action).unwrap();
            }
        }
    }
    game
}

#[test]
fn every_old_save_opens_is_told_and_goes_on() {
    let desk = Desk::new();
    let files: Vec<_> =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves")).unwrap().collect();
    let has =
        |format| files.iter().flatten().any(|file| file.file_name() == *format!("format-{format}.json"));
    assert!((1..=FORMAT).all(has), "add a save in the new format");
    for file in files {
        let save = std::fs::read_to_string(file.unwrap().path()).unwrap();
        assert_eq!(desk.write("old.json", &save).json("check old.json")["kind"], "save");
        assert_eq!(desk.json("replay old.json")["finished"], false);
        let so_far = desk.words("replay old.json");

        desk.write("ended.json", play_out(&save).save());
        assert_eq!(desk.json("replay ended.json")["finished"], true);
        let (past, _) = so_far.split_once("\nThe game is unfinished").unwrap();
        let whole = desk.words("replay ended.json");
        if save.contains("\"secret\":") {
            // What was secret is told too, once the game is over.
            let mut lines = whole.lines();
            for line in past.trim_end().lines() {
                assert!(lines.any(|told| told == line), "`{line}` is no longer told");
            }
        } else {
            assert!(whole.starts_with(past.trim_end()));
        }
    }
}

#[test]
fn a_save_whose_actions_are_no_longer_legal_is_told_as_it_was_and_goes_on() {
    let desk = Desk::new();
    let changed = FORMAT_1.replacen("fast = 16.0", "fast = 1.0", 1);
    desk.write("old.json", FORMAT_1).write("changed.json", &changed);
    let [story, warning] = desk.run("replay changed.json", 0);
    assert!(warning.contains("diverges"));
    assert_eq!(story, desk.words("replay old.json"));
    assert!(play_out(&changed).verdict().is_some());
}

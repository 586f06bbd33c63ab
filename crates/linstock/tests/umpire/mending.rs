//! Mending an entry several back.

use crate::Umpire;
use linstock_game::Holder;
use linstock_game::umpire::wire::Earlier;

impl Umpire {
    /// Puts a line in place of the first entry that the journal shows as this.
    #[track_caller]
    fn mended(mut self, said: &str, line: &str) -> Umpire {
        let find = |entry: &linstock_game::umpire::wire::JournalEntry| {
            Some(Earlier { entry: entry.entry, part: entry.parts.iter().position(|part| part.said == said)? })
        };
        let earlier =
            self.0.desk(Holder::Umpire, usize::MAX).unwrap().entries.iter().find_map(find).expect(said);
        self.0.umpire(Holder::Umpire, &self.entering(line, Some(earlier))).unwrap();
        self
    }

    fn backlog(&self) -> usize {
        self.0.desk(Holder::Umpire, 0).unwrap().backlog
    }
}

/// Each regiment takes 1 SP from the Maryland line, which has 2 and answers the first. Then the Americans begin their turn.
fn two_volleys() -> Umpire {
    let umpire = Umpire::firing().after(&["1 fires 11 7", "", "6 1 2 3", "6 3", "2 fires 11 5", "6 5 5 5"]);
    let umpire = umpire.after(&["rest"]);
    assert_eq!(umpire.strengths(), [3, 4, 0, 4]);
    umpire
}

#[test]
fn a_mended_die_keeps_all_the_later_ones() {
    let umpire = two_volleys().mended("6 1 2 3", "5 1 2 3");
    // Nobody has said where the stand is that now survives.
    assert_eq!(umpire.asks(), "Which of these are within 6″ of Smallwood?");
    let umpire = umpire.after(&["rest"]);
    assert_eq!((umpire.strengths(), umpire.backlog()), (vec![3, 4, 1, 4], 0));
    assert_eq!(umpire.0.prompt().text, two_volleys().asks());
    assert!(umpire.story().contains("6 1 2 3 is now “5 1 2 3”"));
    assert!(
        !umpire.story().contains("No longer fits") && !umpire.story().contains("No longer needed: “Fire of"),
        "{}",
        umpire.story()
    );
}

#[test]
fn later_entries_that_no_longer_fit_are_named_with_their_dice() {
    let umpire = two_volleys().mended("6 1 2 3", "6 6 2 3");
    assert_eq!((umpire.strengths(), umpire.backlog()), (vec![3, 4, 0, 4], 0));
    let story = umpire.story();
    assert!(
        story.contains(
            "No longer fits: “23rd Foot: fire Maryland line”. Maryland line is not an enemy on the table"
        ),
        "{story}"
    );
    assert!(story.lines().any(|line| line.starts_with("No longer needed: “Fire of 23rd Foot") && line.ends_with("6 5 5 5")));
    assert_eq!(umpire.asks(), Umpire::firing().asks(), "the 23rd has yet to fire");
}

#[test]
fn a_mended_situation_asks_only_for_the_dice_that_it_adds() {
    let umpire = two_volleys().mended("range 7″", "woods");
    assert!(umpire.asks().starts_with("Save on 4+") && umpire.backlog() > 0);
    let umpire = umpire.after(&["4", "rest"]);
    assert_eq!((umpire.strengths(), umpire.backlog()), (vec![3, 4, 1, 4], 0));
}

#[test]
fn a_mended_target_keeps_the_dice_and_asks_the_new_situation() {
    let umpire = two_volleys().mended("33rd Foot: fire Maryland line", "1 fires 12 6");
    // Each target now answers, so there are two new replies to measure and to roll.
    let umpire = umpire.after(&["", "6 1", "", "1 1", "rest"]);
    assert_eq!((umpire.strengths(), umpire.backlog()), (vec![3, 4, 1, 3], 0));
}

#[test]
fn a_forgotten_move_leaves_dice_to_spare() {
    let umpire = two_volleys().mended("none", "none");
    assert_eq!(umpire.strengths(), [3, 4, 0, 4]);
    let moved = Umpire::drill().after(&["done", "2", "", "1 fires 12 7", "", "1 2 6 6", "1 1"]);
    assert_eq!(moved.strengths()[3], 2);
    let moved = moved.mended("23rd Foot", "1 2");
    assert_eq!(moved.strengths()[3], 4);
    assert!(
        moved
            .story()
            .lines()
            .any(|line| line.starts_with("No longer needed: the last of") && line.ends_with("6 6"))
    );
}

#[test]
fn an_order_is_struck_out_and_no_correction_hides_another() {
    let umpire = two_volleys().mended("6 3", "1 3").mended("33rd Foot: fire Maryland line", "strike");
    // The reply now goes to the 23rd.
    let umpire = umpire.after(&["", "1 1"]);
    assert_eq!(umpire.strengths(), [4, 4, 1, 4]);
    let story = umpire.story();
    assert!(
        story.contains("6 3 is now “1 3”") && story.contains("Struck out: “33rd Foot: fire Maryland line”")
    );
}

#[test]
fn undo_goes_back_one_prompt_at_a_time() {
    let aiming = Umpire::firing().after(&["1 fires 12 7"]);
    let rolling = aiming.clone().after(&[""]);
    let back = rolling.clone().after(&["6 6 6 1", "undo"]);
    assert_eq!((back.0.prompt(), back.strengths()), (rolling.0.prompt(), vec![4, 4, 2, 4]));
    assert_eq!(back.after(&["undo"]).0.prompt(), aiming.0.prompt());
}

#[test]
fn waiting_entries_can_be_discarded_and_are_written_down() {
    let umpire = two_volleys().mended("range 7″", "woods").after(&["discard", "4"]);
    assert!(umpire.asks().starts_with("Fire of Maryland line"));
    assert!(umpire.story().contains("Discarded: “23rd Foot: fire Maryland line”"));
}

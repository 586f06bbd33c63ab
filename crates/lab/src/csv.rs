//! A row for each battle. There is no text in it, so the rows of several runs can simply be joined.

use crate::Fought;
use std::fmt::Write;

pub fn heading(comparing: bool) -> String {
    let columns = |of: &str| format!(",{of}winner,{of}turns,{of}first_lost,{of}second_lost");
    format!("game,seed{}{}\n", columns(""), if comparing { columns("variant_") } else { String::new() })
}

/// The same battle in each case.
pub fn row(cases: &[Fought]) -> String {
    let mut row = format!("{},{}", cases[0].game, cases[0].seed);
    for Fought { winner, turns, losses: [first, second], .. } in cases {
        let winner = winner.map_or(String::new(), |side| side.index().to_string());
        let _ = write!(row, ",{winner},{turns},{first:.4},{second:.4}");
    }
    row + "\n"
}

mod dice;
mod forms;
mod house_rules;
mod odds;
mod scenarios;
mod shapes;
mod sources;

use linstock_core::Problem;

/// Checks that a problem's message, with its place and cure, holds these words.
#[track_caller]
fn assert_says<T>(outcome: Result<T, Problem>, words: &str) {
    let message =
        outcome.err().unwrap_or_else(|| panic!("no problem, where `{words}` was expected")).to_string();
    assert!(message.contains(words), "`{message}` lacks `{words}`");
}

/// Every way that so many dice can fall.
fn every_throw(faces: &[u8], count: u16) -> Vec<Vec<u8>> {
    (0..count).fold(vec![Vec::new()], |throws, _| {
        throws
            .iter()
            .flat_map(|throw| faces.iter().map(move |&face| [&throw[..], &[face]].concat()))
            .collect()
    })
}

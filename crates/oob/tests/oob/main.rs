//! The reader, from a file's bytes to its units.

mod books;
mod limits;
mod lists;
mod mends;
mod numbers;
mod properties;
mod samples;
mod tables;
mod workbooks;

use linstock_oob::{Concern, Mends, OrderOfBattle};

#[track_caller]
fn read(name: &str, file: impl AsRef<[u8]>) -> OrderOfBattle {
    linstock_oob::read(name, file.as_ref(), &Mends::default()).unwrap()
}

#[track_caller]
fn refused(name: &str, file: impl AsRef<[u8]>, says: &str) {
    let problem =
        linstock_oob::read(name, file.as_ref(), &Mends::default()).map(|_| "it is read").unwrap_err();
    assert!(problem.to_string().contains(says), "{problem}");
}

/// Each unit as "side > command > name: men + guns".
fn roll(order: &OrderOfBattle) -> Vec<String> {
    let line = |unit: linstock_core::head_count::HeadCount| {
        let path = [vec![unit.side], unit.above, vec![unit.command, unit.name]].concat().join(" > ");
        let men = unit.men.map_or("?".to_owned(), |men| men.to_string());
        if unit.guns > 0 { format!("{path}: {men} + {}", unit.guns) } else { format!("{path}: {men}") }
    };
    order.head_counts().into_iter().map(line).collect()
}

/// All that is said but the assumptions.
fn doubts(order: &OrderOfBattle) -> Vec<String> {
    order
        .warnings
        .iter()
        .filter(|warning| warning.concern != Concern::Assumed)
        .map(ToString::to_string)
        .collect()
}

/// It reads as these units, with nothing in doubt.
#[track_caller]
fn reads_as(name: &str, file: impl AsRef<[u8]>, units: &[&str]) -> OrderOfBattle {
    let order = read(name, file);
    assert_eq!(roll(&order), units);
    assert_eq!(doubts(&order), [""; 0]);
    order
}

#[track_caller]
fn warns(order: &OrderOfBattle, line: u32, says: &str) {
    let said = |warning: &linstock_oob::Caveat| warning.lines.contains(&line) && warning.text.contains(says);
    assert!(order.warnings.iter().any(said), "line {line} lacks `{says}`: {:#?}", order.warnings);
}

fn skipped(order: &OrderOfBattle) -> Vec<u32> {
    order.skipped.iter().map(|skipped| skipped.line).collect()
}

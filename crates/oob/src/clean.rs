//! Writes units as a plain CSV file, which reads back the same.

use crate::{phrase, words};
use linstock_core::head_count::HeadCount;
use serde::Serialize;

/// A spreadsheet would run it as a formula, or the reader would take it for something other than a name.
fn needs_guard(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', ','])
        || words::is_total(text)
        || words::is_ditto(text)
        || (words::is_nothing(text) && !text.is_empty())
        || phrase::unmarked(text) != text
}

/// An apostrophe in front is how spreadsheets mark text.
fn guarded(text: &str) -> String {
    if needs_guard(text.trim_start_matches('\'')) { format!("'{text}") } else { text.to_owned() }
}

pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest.trim_start_matches('\''))).unwrap_or(text)
}

/// One row for each unit, in UTF-8 with the mark by which Excel knows it.
pub fn csv(units: &[HeadCount]) -> String {
    let levels = units.iter().map(|unit| unit.above.len()).max().unwrap_or(0);
    let led = units.iter().any(|unit| !unit.seniors.is_empty());
    let with_leader = |name: String, leader: String| [name].into_iter().chain(led.then_some(leader));
    let mut header: Vec<String> = with_leader("side".to_owned(), "general".to_owned()).collect();
    header.extend(
        (1..=levels).flat_map(|level| with_leader(format!("command {level}"), format!("leader {level}"))),
    );
    header.extend(
        "command leader unit type men guns quality nation weapon pounds".split(' ').map(str::to_owned),
    );
    // A blank would be filled from above.
    let level = |name: &String| if name.is_empty() { "-".to_owned() } else { guarded(name) };
    let text = |text: &Option<String>| text.as_deref().map(guarded).unwrap_or_default();
    let row = |unit: &HeadCount| {
        let above = (0..levels).map(|nth| unit.above.get(nth).cloned().unwrap_or_default());
        let senior = |name: String| with_leader(level(&name), text(&unit.seniors.get(&name).cloned()));
        let mut row: Vec<String> = [unit.side.clone()].into_iter().chain(above).flat_map(senior).collect();
        let men = unit.men.map(|men| if unit.estimate { format!("c. {men}") } else { men.to_string() });
        row.extend([level(&unit.command), text(&unit.leader), guarded(&unit.name), word(unit.service)]);
        row.extend([men.unwrap_or_default(), unit.guns.to_string(), word(unit.quality), text(&unit.nation)]);
        row.extend([text(&unit.weapon), unit.pounds.map(|pounds| pounds.to_string()).unwrap_or_default()]);
        row
    };
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    for record in [header].into_iter().chain(units.iter().map(row)) {
        writer.write_record(record).expect("every row is as long as the header");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("only text was written")
}

/// A type or a quality as people write it.
pub fn word(choice: Option<impl Serialize>) -> String {
    serde_json::json!(choice).as_str().unwrap_or_default().replace('-', " ")
}

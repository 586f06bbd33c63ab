//! Gathers what was assumed, doubted and skipped.

use crate::{Caveat, Concern, SkippedLine};
use std::collections::{BTreeMap, BTreeSet};

pub type Remark = (Concern, String);

pub fn doubt(text: impl Into<String>) -> Remark {
    (Concern::Doubt, text.into())
}

pub fn assumed(text: impl Into<String>) -> Remark {
    (Concern::Assumed, text.into())
}

/// A user's words within ours.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let start: String = text.trim().chars().take(LONGEST).collect();
    let more = if start.len() < text.trim().len() { "…" } else { "" };
    format!("“{}{more}”", start.replace(char::is_control, " "))
}

/// With commas between the thousands.
pub fn figure(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", figure(number / 1000), number % 1000),
    }
}

#[derive(Default)]
pub struct Notes {
    /// The same remark is made once, with all its lines.
    remarks: BTreeMap<Remark, BTreeSet<u32>>,
    skipped: BTreeMap<u32, String>,
}

impl Notes {
    pub fn at(&mut self, line: u32, remark: Remark) {
        self.remarks.entry(remark).or_default().insert(line);
    }

    pub fn of_file(&mut self, remark: Remark) {
        self.remarks.entry(remark).or_default();
    }

    pub fn skip(&mut self, line: u32, why: impl Into<String>) {
        self.skipped.insert(line, why.into());
    }

    pub fn finish(self) -> (Vec<Caveat>, Vec<SkippedLine>) {
        let caveat = |((concern, text), lines)| Caveat { concern, text, lines: Vec::from_iter(lines) };
        let mut caveats: Vec<Caveat> = self.remarks.into_iter().map(caveat).collect();
        caveats.sort_by_key(|caveat| (caveat.concern, caveat.lines.first().copied()));
        (caveats, self.skipped.into_iter().map(|(line, why)| SkippedLine { line, why }).collect())
    }
}

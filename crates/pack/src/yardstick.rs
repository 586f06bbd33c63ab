//! Distances, in the club's measure.

use crate::{BaseSize, PackMeasure};
use linstock_core::{Inches, Point};

pub const MM_PER_INCH: f64 = 25.4;

/// To one decimal place at most.
pub fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}

impl PackMeasure {
    pub(crate) fn per_inch(self) -> f64 {
        if self == PackMeasure::Cm { MM_PER_INCH / 10.0 } else { 1.0 }
    }

    pub(crate) fn mark(self) -> &'static str {
        if self == PackMeasure::Cm { "\u{a0}cm" } else { "″" }
    }

    pub(crate) fn name(self) -> &'static str {
        if self == PackMeasure::Cm { "centimetres" } else { "inches" }
    }

    /// To the nearest whole one, which is as near as terrain can be laid.
    pub(crate) fn rough(self, length: Inches) -> String {
        format!("{}{}", (length * self.per_inch()).round().max(1.0), self.mark())
    }

    pub(crate) fn place(self, at: Point) -> String {
        let steps = if self == PackMeasure::Cm { 1.0 } else { 2.0 };
        let along = |inches: Inches| (inches * self.per_inch() * steps).round() / steps + 0.0;
        format!("{}, {}", along(at.x), along(at.y))
    }

    /// Rewrites every `7.9″`, `1½″` and `4-6″` in a sentence.
    pub(crate) fn said(self, text: &str) -> String {
        if self == PackMeasure::Inches {
            return text.to_owned();
        }
        let converted = |inches: Inches| tenths(inches * self.per_inch());
        let sentence = text.split_inclusive('″').map(|part| {
            let Some((before, to)) = part.strip_suffix('″').and_then(last_number) else {
                return part.to_owned();
            };
            let start = match before.strip_suffix(['-', '–']).and_then(last_number) {
                Some((before, from)) => format!("{before}{}–", converted(from)),
                None => before.to_owned(),
            };
            format!("{start}{}{}", converted(to), self.mark())
        });
        sentence.collect()
    }
}

/// The number that a text ends with, and what comes before it.
fn last_number(text: &str) -> Option<(&str, f64)> {
    let figures = &text[text.trim_end_matches(|it: char| it.is_ascii_digit() || ".½".contains(it)).len()..];
    let figures = figures.trim_start_matches('.');
    Some((&text[..text.len() - figures.len()], figures.replace('½', ".5").parse().ok()?))
}

impl BaseSize {
    /// In inches only where the club uses them and the base is made to a round part of one.
    pub(crate) fn words(self, measure: PackMeasure) -> String {
        let parts = [self.width, self.depth].map(|mm| mm / MM_PER_INCH * 20.0);
        if measure == PackMeasure::Inches && parts.iter().all(|it| (it - it.round()).abs() < 0.001) {
            let [width, depth] = parts.map(|it| it.round() / 20.0);
            return format!("{width}″ × {depth}″");
        }
        format!("{} × {}\u{a0}mm", tenths(self.width), tenths(self.depth))
    }
}

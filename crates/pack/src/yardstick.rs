//! Distances, in the club's measure.

use crate::{BaseSize, PackMeasure};
use linstock_core::scenario::Measure;
use linstock_core::{Inches, Point};

pub const MM_PER_INCH: f64 = 25.4;

/// To one decimal place at most.
fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}

/// What an inch stands for: in the game's own measure if it has one, or else in yards.
pub fn ground_scale(scale: &Measure) -> Option<(f64, &str)> {
    let own = scale.own.as_ref().map(|own| (own.per_inch, own.name.as_str()));
    own.or(scale.yards_per_inch.map(|yards| (yards, "yards")))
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

    /// "1″ is 25 yards".
    pub(crate) fn on_the_ground(self, scale: &Measure) -> Option<String> {
        let (per_inch, name) = ground_scale(scale)?;
        Some(format!("1{} is {} {name}", self.mark(), tenths(per_inch / self.per_inch())))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_writing_inches_becomes_centimetres() {
        let said = PackMeasure::Cm.said("Roll 2. Go 10″, 1½″ or ½″, from 4-6″ (7.5″). A lone ″ stays.");
        assert_eq!(
            said.replace('\u{a0}', " "),
            "Roll 2. Go 25.4 cm, 3.8 cm or 1.3 cm, from 10.2–15.2 cm (19.1 cm). A lone ″ stays."
        );
    }
}

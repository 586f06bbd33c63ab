//! Base labels at true size, and a ruler to prove that they are.

use crate::army::{Army, Piece};
use crate::page::{coat, ems, heading, shortened};
use crate::yardstick::MM_PER_INCH;
use crate::{BaseSize, Common, stores};
use maud::{Markup, html};

/// Sizes of type for a name, in millimetres: from 9 points down to 4.
const TYPE: [f64; 8] = [3.2, 2.9, 2.6, 2.3, 2.0, 1.8, 1.6, 1.4];
const LEADING: f64 = 1.12;
/// The command's name goes under the unit's in this size, if both have room.
const SMALL: f64 = 1.8;
/// The border and the space inside it, on both sides together.
const PADDING: f64 = 1.4;
/// A label narrower than this has its number above its name.
const NARROW: f64 = 20.0;

pub fn sheet(common: &Common, army: &Army) -> Markup {
    let scenario = common.scenario;
    let size = |piece: &Piece| common.options.label(piece.base(common.options));
    let command = |piece: &Piece| scenario.commands[piece.card.command.index()].name.as_str();
    let (leaders, troops): (Vec<&Piece>, Vec<&Piece>) =
        army.pieces.iter().partition(|piece| piece.card.number.is_none());
    html! {
        section id={ "labels-" (army.side.index()) } class={ "sheet own " (coat(scenario, army.side)) } {
            (heading("Figures and base labels: not for the enemy", &scenario.sides[army.side.index()].name))
            (stores::figures(common, army))
            h3 { "Base labels" }
            p.caption {
                "One for each unit, as wide as one of its bases and numbered as on the screen. "
                "Check the ruler before you cut: if it is short, print again at 100%."
            }
            (ruler())
            .labels {
                @for piece in troops.iter().chain(&leaders) {
                    (label(size(piece), piece.card.number, &piece.card.name, command(piece)))
                }
                @if !army.spares.is_empty() { h4 { "Spares, for pieces that may come into play during the battle" } }
                @for (unit, like) in &army.spares {
                    @let like = &army.pieces[*like];
                    (label(size(like), unit.number, &unit.name, command(like)))
                }
            }
        }
    }
}

fn label(size: BaseSize, number: Option<u16>, name: &str, command: &str) -> Markup {
    let (mut width, mut depth) = (size.width - PADDING, size.depth - PADDING * 0.75);
    let (number, narrow) = (number.map(|number| number.to_string()), size.width < NARROW);
    let mut figures = 0.0;
    if let Some(number) = &number {
        let room = if narrow { width } else { size.width * 0.3 };
        figures = (room / ems(number)).min(if narrow { depth * 0.38 } else { depth * 0.55 }).min(6.0);
        if narrow {
            depth -= figures * LEADING;
        } else {
            width -= figures * ems(number) + 1.6;
        }
    }
    let roomy = fitted(name, width, depth - SMALL * LEADING).filter(|(size, _)| *size > SMALL);
    let command = (roomy.is_some() && ems(command) * SMALL <= width).then_some(command);
    let (letters, lines) =
        roomy.filter(|_| command.is_some()).unwrap_or_else(|| squeezed(name, width, depth));
    html! {
        .label.narrow[narrow] style=(format!("width:{:.2}mm;height:{:.2}mm", size.width, size.depth)) {
            @if let Some(number) = number { b style=(format!("font-size:{figures:.2}mm")) { (number) } }
            div style=(format!("font-size:{letters}mm")) {
                @for line in lines { span { (line) } }
                @if let Some(command) = command { small { (command) } }
            }
        }
    }
}

/// The whole name if it can be done, and otherwise its start and its end, which often tells two units apart.
fn squeezed(name: &str, width: f64, depth: f64) -> (f64, Vec<String>) {
    let letters: Vec<char> = name.chars().collect();
    let cut = |keep: usize| {
        let end: String = letters[letters.len() - keep / 4..].iter().collect();
        shortened(name, keep - keep / 4) + &end
    };
    let shorter = (2..letters.len().min(120)).rev().map(cut);
    let mut names = std::iter::once(name.to_owned()).chain(shorter);
    names.find_map(|name| fitted(&name, width, depth)).unwrap_or((TYPE[0], Vec::new()))
}

/// The largest type in which a name fits, and its lines. Words are broken only if no size will do otherwise.
fn fitted(name: &str, width: f64, depth: f64) -> Option<(f64, Vec<String>)> {
    let unbroken = TYPE.into_iter().filter(|size| words(name).all(|(_, word)| ems(word) * size <= width));
    unbroken
        .chain([TYPE[TYPE.len() - 1]])
        .map(|size| (size, wrapped(name, width / size)))
        .find(|(size, lines)| lines.len() as f64 * size * LEADING <= depth)
}

/// The parts between which a line may break, each with what joins it to the one before.
fn words(name: &str) -> impl Iterator<Item = (&str, &str)> {
    let parts = name.split_whitespace().flat_map(|word| word.split_inclusive('-').enumerate());
    parts.map(|(nth, part)| (if nth == 0 { " " } else { "" }, part))
}

/// Lines of so many ems.
fn wrapped(name: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (space, word) in words(name) {
        if let Some(line) = lines.last_mut().filter(|line| ems(line) + ems(space) + ems(word) <= room) {
            *line = format!("{line}{space}{word}");
            continue;
        }
        let mut line = String::new();
        for letter in word.chars() {
            if !line.is_empty() && ems(&format!("{line}{letter}")) > room {
                lines.push(std::mem::take(&mut line));
            }
            line.push(letter);
        }
        lines.push(line);
    }
    lines
}

/// Centimetres above the line and inches below. One unit of the drawing is a millimetre.
fn ruler() -> Markup {
    let mm = (0..=150).map(|mm| {
        format!(
            "M{mm} 6v-{}",
            if mm % 10 == 0 {
                3.0
            } else if mm % 5 == 0 {
                2.0
            } else {
                1.2
            }
        )
    });
    let eighths = (0..=48).map(|nth| {
        let long = if nth % 8 == 0 {
            3.0
        } else if nth % 4 == 0 {
            2.0
        } else {
            1.2
        };
        format!("M{:.3} 6v{long}", f64::from(nth) * MM_PER_INCH / 8.0)
    });
    html! {
        svg.ruler width="170mm" height="12mm" viewBox="-2 0 170 12" role="img" aria-label="A ruler" {
            path d={ "M0 6H" (6.0 * MM_PER_INCH) (mm.chain(eighths).collect::<String>()) } {}
            @for cm in 0..=15 { text x=(cm * 10) y="2.4" { (cm) } }
            @for inch in 0..=6 { text x=(format!("{:.1}", f64::from(inch) * MM_PER_INCH)) y="11.5" { (inch) } }
            text x="160" y="2.4" { "cm" }
            text x="160" y="11.5" { "inches" }
        }
    }
}

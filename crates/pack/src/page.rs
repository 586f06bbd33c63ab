//! The file round the pages, and the small things that every page uses.

use crate::{Common, Paper};
use base64::prelude::{BASE64_STANDARD, Engine};
use linstock_core::Side;
use linstock_core::scenario::{Coat, Scenario};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use std::borrow::Cow;

/// More boxes than this are quicker to write as a number than to tick.
const MOST_BOXES: u16 = 80;
/// As much of a name as the margin has room for.
const MARGIN_LETTERS: usize = 44;
/// In millimetres.
pub const HEADING_DEPTH: f64 = 22.0;
/// What every map on a page draws with.
pub const ENGRAVINGS: PreEscaped<&str> = PreEscaped(include_str!("map/engravings.svg"));
pub const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; font-src data:";

/// A WOFF2 font to carry in the file. Without any, the pack is set in the reader's own.
pub struct Typeface {
    /// `Fell` for headings, or `Inter` for the rest.
    pub family: &'static str,
    /// The rest of its `@font-face` rule.
    pub descriptors: &'static str,
    pub woff2: Cow<'static, [u8]>,
}

pub fn document(common: &Common, body: Markup, typefaces: &[Typeface]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=820";
                title { (common.scenario.title) }
                style { (PreEscaped(margins(common))) }
                style { (PreEscaped(include_str!("pack.css"))) }
                (inks(typefaces))
            }
            body {
                p.advice {
                    "Print on one side of the paper, at 100% (“actual size”). "
                    "Each side’s own pages are for it alone."
                }
                @if common.has_map { (ENGRAVINGS) }
                (body)
            }
        }
    };
    page.into_string()
}

/// The styles of the map and the sides, and the fonts.
pub fn inks(typefaces: &[Typeface]) -> Markup {
    let fonts = typefaces.iter().map(|Typeface { family, descriptors, woff2 }| {
        let coded = BASE64_STANDARD.encode(woff2);
        format!("@font-face {{ font-family: {family}; {descriptors} src: url(data:font/woff2;base64,{coded}); }}\n")
    });
    html! {
        style { (PreEscaped(include_str!("coats.css"))) (PreEscaped(include_str!("map/map.css"))) }
        style { (PreEscaped(fonts.collect::<String>())) }
    }
}

/// The foot of every page says whose it is, so that loose sheets can be handed out safely.
fn margins(common: &Common) -> String {
    let paper = if common.options.paper == Paper::A4 { "A4" } else { "letter" };
    let title = css_text(&common.scenario.title);
    let mut css = format!("@page {{ size: {paper}; @bottom-left {{ content: \"{title}\"; }} }}\n");
    // In Chromium a later rule for every page would outweigh those for named pages.
    css += "@page { @bottom-center { content: \"For both sides\"; } }\n";
    for (nth, army) in common.scenario.sides.iter().enumerate() {
        let name = css_text(&army.name);
        css += &format!("@page side-{nth} {{ @bottom-center {{ content: \"{name} only\"; }} }}\n");
    }
    css
}

/// With every letter escaped, a user's words cannot end the string or the style sheet.
fn css_text(text: &str) -> String {
    shortened(text, MARGIN_LETTERS).chars().map(|letter| format!("\\{:06x} ", letter as u32)).collect()
}

pub fn shortened(text: &str, letters: usize) -> String {
    if text.chars().count() <= letters {
        return text.to_owned();
    }
    text.chars().take(letters.saturating_sub(1)).collect::<String>().trim_end().to_owned() + "…"
}

/// The classes that give a side its colour, and its tone in black and white.
pub fn coat(scenario: &Scenario, side: Side) -> String {
    let colour = match scenario.sides[side.index()].colour {
        Coat::Red => "red",
        Coat::Blue => "blue",
        Coat::Grey => "grey",
        Coat::Green => "green",
        Coat::White => "white",
        Coat::Yellow => "yellow",
    };
    format!("coat-{colour} side-{}", side.index())
}

/// About how many millimetres of the page some prose takes.
pub fn prose_depth(text: &str) -> f64 {
    text.split("\n\n")
        .filter(|it| !it.trim().is_empty())
        .map(|it| 4.7 * it.chars().count().div_ceil(108) as f64 + 1.6)
        .sum()
}

/// "4–7, 9".
pub fn runs(mut numbers: Vec<u16>) -> String {
    numbers.sort_unstable();
    let run = |run: &[u16]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(run).collect::<Vec<_>>().join(", ")
}

pub fn heading(over: &str, title: &str) -> Markup {
    html! { header { p.over { (over) } h2 { (title) } } }
}

/// Text whose paragraphs are parted by blank lines.
pub fn prose(text: &str) -> Markup {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    html! {
        @for paragraph in lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()) {
            p { (paragraph.join(" ")) }
        }
    }
}

/// Boxes to tick, in fives. The first `ticked` are gone already.
pub fn boxes(count: u16, ticked: u16) -> Markup {
    html! {
        @if count > MOST_BOXES {
            span.blank {} " of " (count)
        } @else {
            span.boxes {
                @for first in (0..count).step_by(5) {
                    span { @for nth in first..count.min(first + 5) { i.ticked[nth < ticked] {} } }
                }
            }
        }
    }
}

pub fn capital(words: &str) -> String {
    words.chars().take(1).flat_map(char::to_uppercase).chain(words.chars().skip(1)).collect()
}

/// How many ems a line of the plain type takes, erring on the long side.
pub fn ems(text: &str) -> f64 {
    let width = |letter: char| match letter {
        'i' | 'l' | 'j' | 'I' | ' ' | '.' | ',' | '\'' | '’' => 0.3,
        'f' | 't' | 'r' | '(' | ')' => 0.41,
        'm' | 'w' | 'M' => 0.93,
        'a'..='z' => 0.62,
        '0'..='9' => 0.68,
        'W' | 'Æ' | 'Œ' | 'æ' | 'œ' | '@' | '%' => 1.05,
        'A'..='Z' | '\0'..='\u{17f}' => 0.76,
        _ => 1.05,
    };
    text.chars().map(width).sum()
}

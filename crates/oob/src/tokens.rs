//! Cuts text into numbers, words and marks.

use crate::words::{fold, is_accent};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// With whether its thousands are parted by a point or a space, which could mean something else.
    Number(f64, bool),
    /// Folded. An ordinal such as "16th" is a word.
    Word(String),
    Mark(char),
}

const SMALL_NUMBERS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// Each with its place in the text.
pub fn tokens(text: &str) -> Vec<(Token, Range<usize>)> {
    let (mut all, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let (token, length) = match first {
            '0'..='9' => number(rest),
            '×' => (Token::Word("x".into()), first.len_utf8()),
            _ if first.is_alphabetic() => {
                let word = fold(&rest[..letters(rest)]);
                let small = SMALL_NUMBERS.iter().position(|name| *name == word);
                (small.map_or(Token::Word(word), |nth| Token::Number(nth as f64 + 1.0, false)), letters(rest))
            }
            '–' | '—' | '−' | '‑' => (Token::Mark('-'), first.len_utf8()),
            _ => (Token::Mark(first), first.len_utf8()),
        };
        if !first.is_whitespace() {
            all.push((token, at..at + length));
        }
        at += length;
    }
    all
}

fn letters(text: &str) -> usize {
    text.find(|letter: char| !letter.is_alphabetic() && !is_accent(letter)).unwrap_or(text.len())
}

pub fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn number(text: &str) -> (Token, usize) {
    let mut end = digits(text);
    let suffix = end + letters(&text[end..]);
    if let "st" | "nd" | "rd" | "th" | "d" | "e" | "er" | "re" | "ere" | "eme" | "º" =
        &*fold(&text[end..suffix])
    {
        return (Token::Word(fold(&text[..suffix])), suffix);
    }
    let mut plain = text[..end].to_owned();
    let group = text[end..].chars().next().filter(|mark| ",.'’ \u{a0}\u{202f}\u{2009}".contains(*mark));
    let group = group.filter(|_| end <= 3 && !text.starts_with('0'));
    let mut unsure = false;
    while let Some(rest) =
        group.and_then(|mark| text[end..].strip_prefix(mark)).filter(|rest| digits(rest) == 3)
    {
        plain.push_str(&rest[..3]);
        end = text.len() - rest.len() + 3;
        unsure = matches!(group, Some('.' | ' '));
    }
    if let Some(rest) = text[end..].strip_prefix(['.', ',']).filter(|rest| digits(rest) > 0) {
        plain = format!("{plain}.{}", &rest[..digits(rest)]);
        end += 1 + digits(rest);
    }
    let value: f64 = plain.parse().unwrap_or(f64::INFINITY);
    match &text[end..end + letters(&text[end..])] {
        "k" | "K" => (Token::Number((value * 1000.0).round(), false), end + 1),
        _ => (Token::Number(value, unsure), end),
    }
}

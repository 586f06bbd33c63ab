//! All that reaches the terminal goes through here, where users' text loses its control codes.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use linstock_core::Problem;
use linstock_core::problem::Place;
use serde::Serialize;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

const WIDTH: usize = 100;
const BAD_INPUT: u8 = 2;
/// As a shell reports a program that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

pub type Done = Result<(), Stop>;

pub enum Stop {
    BadInput(Problem),
    /// Not the user's doing.
    Fault(Problem),
    /// Whoever was reading has had enough.
    PipeClosed,
    /// The results so far have been given.
    Interrupted,
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Stop {
        Stop::BadInput(problem)
    }
}

impl Stop {
    pub fn report(self) -> ExitCode {
        let (problem, code) = match self {
            Stop::BadInput(problem) => (problem, ExitCode::from(BAD_INPUT)),
            Stop::Fault(problem) => (problem, ExitCode::FAILURE),
            Stop::PipeClosed => return ExitCode::SUCCESS,
            Stop::Interrupted => return ExitCode::from(INTERRUPTED),
        };
        let _ = writeln!(anstream::stderr(), "{}", annotated(&problem));
        code
    }
}

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints the value, or the lines that put it into words.
    pub fn show(self, value: &impl Serialize, words: impl FnOnce() -> Vec<String>) -> Done {
        if !self.json {
            return print(&words().join("\n"));
        }
        let json = serde_json::to_string(value).expect("replies have only text for keys");
        let escape =
            |letter| if is_code(letter) { format!("\\u{:04x}", letter as u32) } else { letter.into() };
        print(&json.chars().map(escape).collect::<String>())
    }

    /// Prints a file for the user to keep. As JSON, that is one string.
    pub fn file(self, text: &str) -> Done {
        self.show(&text, || vec![text.trim_end().to_owned()])
    }
}

fn print(text: &str) -> Done {
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{}", plain(text)).and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Stop::PipeClosed,
        _ => Stop::Fault(Problem::new(format!("cannot write the output: {error}"), "check where it is sent")),
    })
}

/// Progress and warnings.
pub fn aside(text: &str) {
    let _ = writeln!(io::stderr(), "{}", plain(text));
}

/// Prints clap's help, version or complaint.
pub fn usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        let _ = error.print();
        return ExitCode::SUCCESS;
    }
    aside(error.to_string().trim_end());
    ExitCode::from(BAD_INPUT)
}

/// A character that a terminal would obey, or that reorders the text round it.
fn is_code(letter: char) -> bool {
    (letter.is_control() && !matches!(letter, '\n' | '\t'))
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn plain(text: &str) -> String {
    text.replace(is_code, "\u{fffd}")
}

fn annotated(problem: &Problem) -> String {
    let at = problem.place.as_ref().map(|place| format!("{}, line {}: ", place.source.name, place.line()));
    let (title, cure) = (plain(&(at.unwrap_or_default() + &problem.fault)), plain(&problem.cure));
    let excerpt = problem.place.as_ref().map(|place| (place.line(), excerpt(place)));
    let snippet =
        excerpt.iter().filter(|(_, (text, _))| !text.trim().is_empty()).map(|(line, (text, span))| {
            Snippet::source(text).line_start(*line).annotation(AnnotationKind::Primary.span(span.clone()))
        });
    let report = Level::ERROR.primary_title(&title).elements(snippet).element(Level::HELP.message(&cure));
    Renderer::styled().render(&[report])
}

/// The part of a place's first line that fits on a screen, and the place within that.
fn excerpt(place: &Place) -> (String, std::ops::Range<usize>) {
    let text = &*place.source.text;
    let edge = |at| text.floor_char_boundary(at);
    let start = edge(place.span.start);
    let from = text[..start].rfind('\n').map_or(0, |at| at + 1).max(edge(start.saturating_sub(WIDTH / 2)));
    let to = text[start..].find('\n').map_or(text.len(), |at| start + at).min(edge(from + WIDTH));
    let length = |end| plain(&text[from..end]).len();
    (plain(&text[from..to]), length(start)..length(edge(place.span.end).clamp(start, to)))
}

pub fn paragraph(text: &str, indent: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent))
}

/// Lines up rows of cells.
pub fn columns<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> Vec<String> {
    let rows: Vec<_> = rows.into_iter().collect();
    let widths: [usize; N] =
        std::array::from_fn(|nth| rows.iter().map(|row| row[nth].chars().count()).max().unwrap_or(0));
    let line =
        |row: &[String; N]| row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
    rows.iter().map(line).map(|line: String| line.trim_end().to_owned()).collect()
}

pub fn percent(share: f64) -> String {
    match share * 100.0 {
        tiny if tiny > 0.0 && tiny < 0.05 => " <0.1%".to_owned(),
        nearly if (99.95..100.0 - 1e-9).contains(&nearly) => ">99.9%".to_owned(),
        other => format!("{other:5.1}%"),
    }
}

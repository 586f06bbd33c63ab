//! A study as one HTML file, which needs nothing else and runs no script.

mod armies;
mod comparison;
mod results;
mod rules;

use crate::words::{battles, caveat, headline};
use crate::{Findings, Study, Trial};
use linstock_core::Problem;
use linstock_core::contract::{About, Battle};
use linstock_pack::{ENGRAVINGS, POLICY, Typeface, inks};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// One case of a study.
struct Subject<'a> {
    /// As mustered.
    battle: &'a dyn Battle,
    about: &'a About,
    findings: &'a Findings,
    /// The arguments that give its files to `linstock battle`.
    files: String,
}

pub fn report(trial: &Trial, study: &Study, typefaces: &[Typeface]) -> Result<String, Problem> {
    let (opened, mut subjects) = (trial.open()?, Vec::new());
    for ((battle, findings), case) in opened.iter().zip(study.findings()).zip(trial.cases()) {
        let about = trial.shelf.ruleset(&battle.scenario().ruleset)?.about();
        let house: String =
            case.house.iter().map(|file| format!(" --house {}", argument(&file.name))).collect();
        let files = argument(&case.scenario.name) + &house;
        subjects.push(Subject { battle: &**battle, about, findings, files });
    }
    let Subject { about, findings, .. } = subjects[0];
    let kind = if subjects.len() > 1 { "Comparison" } else { "Play-test" };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (findings.title) ": " (kind.to_lowercase()) }
                (inks(typefaces))
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                (ENGRAVINGS)
                main {
                    header {
                        p.over { (kind) " · " (about.title) }
                        h1 { (findings.title) }
                        p.headline { (headline(study)) }
                        p.faint { (particulars(findings, subjects.len() > 1)) " " (caveat(findings)) }
                    }
                    @match study {
                        _ if findings.games == 0 => {}
                        Study::Simulation(_) => (whole(&subjects[0])),
                        Study::Comparison { difference, .. } => {
                            (comparison::sections(&subjects[0], &subjects[1], difference))
                            details.case { summary { "In full: without the change" } (whole(&subjects[0])) }
                            details.case { summary { "In full: with the change" } (whole(&subjects[1])) }
                        }
                    }
                }
            }
        }
    };
    Ok(page.into_string())
}

fn particulars(findings: &Findings, paired: bool) -> String {
    let Findings { games, seed, first_game, interrupted, .. } = *findings;
    let each = if paired { " each way, on the same dice" } else { "" };
    let first = if first_game > 0 { format!(", starting at number {first_game}") } else { String::new() };
    let stopped = if interrupted { " The study was stopped early." } else { "" };
    format!("{}{each}, from seed {seed}{first}.{stopped}", battles(games))
}

fn whole(subject: &Subject) -> Markup {
    html! {
        (results::wins(subject))
        (results::history(subject))
        (results::lengths(subject))
        (armies::maps(subject))
        (armies::idle(subject))
        (armies::losses(subject))
        (rules::in_play(subject))
        (results::replays(subject))
    }
}

/// As a shell would need it.
fn argument(name: &str) -> String {
    let plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_./".contains(letter));
    if plain { name.to_owned() } else { format!("'{}'", name.replace('\'', "'\\''")) }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// A bar filled to a share of its length.
fn bar(share: f64) -> Markup {
    html! { span.bar aria-hidden="true" { i style=(format!("width:{:.1}%", share * 100.0)) {} } }
}

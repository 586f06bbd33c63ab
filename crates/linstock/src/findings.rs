//! A study in words.

use crate::output::{columns, paragraph, percent};
use linstock_lab::words::{IDLE, battles, caveat, changes, headline, history, measures, resets};
use linstock_lab::{Alteration, Difference, Findings, Study};

pub fn lines(study: &Study) -> Vec<String> {
    let findings = study.findings()[0];
    let stopped = if findings.interrupted { ", and then interrupted" } else { "" };
    let mut lines = vec![
        format!("{}: {}{stopped}, seed {}\n", findings.title, battles(findings.games), findings.seed),
        paragraph(&headline(study), ""),
    ];
    match study {
        _ if findings.games == 0 => return lines,
        Study::Simulation(findings) => lines.extend(simulation(findings)),
        Study::Comparison { baseline, variant, difference } => {
            lines.extend(comparison(baseline, variant, difference))
        }
    }
    lines.extend([String::new(), paragraph(&caveat(findings), "")]);
    lines
}

fn simulation(findings: &Findings) -> Vec<String> {
    let rows = measures(findings).map(|(name, measure, estimate)| {
        [format!("  {name}"), format!("{:>6}", measure.value(estimate.value)), measure.interval(estimate)]
    });
    let mut lines: Vec<String> = history(findings).map(|it| paragraph(&it, "")).into_iter().collect();
    lines.push(String::new());
    lines.extend(columns([["", "", "95% interval"].map(String::from)].into_iter().chain(rows)));
    let idle = findings.commands.iter().filter(|command| command.idle > IDLE);
    let idle = columns(idle.map(|command| [format!("  {}", command.name), percent(command.idle)]));
    if !idle.is_empty() {
        lines.push("\nCommands that sat idle in most battles".to_owned());
        lines.extend(idle);
    }
    let (used, unused) = (findings.rules_used.len(), findings.rules_unused.len());
    lines.push(format!(
        "\n{used} rules came into play and {unused} did not. --report FILE names them, with maps and losses by unit."
    ));
    lines
}

fn comparison(baseline: &Findings, variant: &Findings, difference: &Difference) -> Vec<String> {
    let rows = measures(baseline).into_iter().zip(measures(variant)).zip(changes(difference));
    let rows = rows.map(|(((name, measure, without), (_, _, with)), change)| {
        let [without, with] = [without, with].map(|estimate| format!("{:>7}", measure.value(estimate.value)));
        let verdict = if change.clear { "clear" } else { "no clear difference" };
        [format!("  {name}"), without, with, measure.change(change), verdict.to_owned()]
    });
    let heading = ["", "Without", "   With", "Change (95% interval)", ""].map(String::from);
    let mut lines = vec![String::new()];
    lines.extend(columns([heading].into_iter().chain(rows)));
    lines.push(
        if difference.alterations.is_empty() { "\nNothing was changed." } else { "\nWhat was changed" }
            .to_owned(),
    );
    for Alteration { rule, text, .. } in &difference.alterations {
        lines.push(paragraph(&rule.as_ref().map_or(text.clone(), |rule| format!("{rule}  {text}")), "  "));
    }
    lines.extend(resets(difference).map(|warning| format!("\n{}", paragraph(&warning, ""))));
    lines
}

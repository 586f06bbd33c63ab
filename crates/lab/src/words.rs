//! A study's conclusions, for the terminal and the report alike.

use crate::{Change, Difference, Estimate, Findings, Study};
use linstock_core::contract::General;

/// A command that takes no part in more than this share of battles is worth a designer's notice.
pub const IDLE: f64 = 0.5;
/// A wider interval than this for a side's share says nothing of fairness.
const VAGUE: f64 = 0.25;
/// The real winner should take at least this share of battles.
const UNLIKE_HISTORY: f64 = 0.25;

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Share,
    Turns,
}

impl Measure {
    fn number(self, value: f64) -> f64 {
        // Never minus nothing.
        (value * if self == Measure::Share { 1000.0 } else { 10.0 }).round() / 10.0 + 0.0
    }

    /// "56.2%", or "7.4".
    pub fn value(self, value: f64) -> String {
        format!("{:.1}{}", self.number(value), if self == Measure::Share { "%" } else { "" })
    }

    pub fn interval(self, estimate: Estimate) -> String {
        format!("{} to {}", self.value(estimate.low), self.value(estimate.high))
    }

    /// "+4.2 points (-0.8 to +9.1)".
    pub fn change(self, change: Change) -> String {
        let [value, low, high] = [change.by.value, change.by.low, change.by.high].map(|it| self.number(it));
        let unit = if self == Measure::Share { "points" } else { "turns" };
        format!("{value:+.1} {unit} ({low:+.1} to {high:+.1})")
    }
}

/// What is measured of every study.
pub fn measures(findings: &Findings) -> [(String, Measure, Estimate); 6] {
    let Findings { sides, win_rates, draw_rate, turns, losses, .. } = findings;
    [
        (format!("Wins for the {}", sides[0]), Measure::Share, win_rates[0]),
        (format!("Wins for the {}", sides[1]), Measure::Share, win_rates[1]),
        ("Drawn".to_owned(), Measure::Share, *draw_rate),
        ("Turns".to_owned(), Measure::Turns, *turns),
        (format!("Losses of the {}", sides[0]), Measure::Share, losses[0]),
        (format!("Losses of the {}", sides[1]), Measure::Share, losses[1]),
    ]
}

/// In the order of the [`measures`].
pub fn changes(difference: &Difference) -> [Change; 6] {
    let &Difference { wins, draws, turns, losses, .. } = difference;
    [wins[0], wins[1], draws, turns, losses[0], losses[1]]
}

pub fn battles(count: u64) -> String {
    format!("{count} battle{}", if count == 1 { "" } else { "s" })
}

/// The answer in a sentence.
pub fn headline(study: &Study) -> String {
    match study {
        _ if study.findings()[0].games == 0 => "No battle was finished.".to_owned(),
        Study::Simulation(findings) => balance(findings),
        Study::Comparison { baseline, difference, .. } => shift(baseline, difference),
    }
}

fn balance(Findings { sides, wins, games, .. }: &Findings) -> String {
    let (ahead, decided) = (usize::from(wins[1] > wins[0]), wins[0] + wins[1]);
    let (name, share) = (&sides[ahead], Estimate::share(wins[ahead], decided));
    let count = format!(
        "in {}, the {name} won {} and the {} {}",
        battles(*games),
        wins[ahead],
        sides[1 - ahead],
        wins[1 - ahead]
    );
    match share.low {
        _ if decided == 0 => "Every battle was drawn.".to_owned(),
        low if low > 0.75 => format!("It heavily favours the {name}: {count}."),
        low if low > 0.5 => format!("It favours the {name}: {count}."),
        _ if share.high - share.low > VAGUE => format!("Too few battles to say whom it favours: {count}."),
        _ => format!("Neither side has a clear advantage: {count}."),
    }
}

fn shift(baseline: &Findings, difference: &Difference) -> String {
    let (balance, sides) = (difference.balance, &baseline.sides);
    if difference.identical == baseline.games {
        return "No clear difference: every battle ended exactly as it did without the change.".to_owned();
    }
    let favoured = usize::from(balance.by.value < 0.0);
    let Estimate { value, low, high } = balance.by;
    let by = if favoured == 0 { balance.by } else { Estimate { value: -value, low: -high, high: -low } };
    let by = Measure::Share.change(Change { by, ..balance });
    let losses = difference.losses.iter().any(|change| change.clear);
    let though = if losses { " The losses do differ." } else { "" };
    match balance.clear {
        true => format!(
            "The change helps the {}: {by} in their percentage of wins, with a draw as half a win.",
            sides[favoured]
        ),
        false => format!("No clear difference in who wins: {by} for the {}.{though}", sides[favoured]),
    }
}

/// A warning, if the variant undoes numbers that the baseline had set.
pub fn resets(difference: &Difference) -> Option<String> {
    let mut rules: Vec<&str> =
        difference.alterations.iter().filter(|it| it.resets).filter_map(|it| it.rule.as_deref()).collect();
    rules.dedup();
    (!rules.is_empty()).then(|| {
        format!(
            "The change puts Linstock's own numbers back in {}, where the baseline has others. If that is not meant, \
             keep only the rules that you changed in the house-rule file.",
            rules.join(", ")
        )
    })
}

/// Who played, and what that is worth.
pub fn caveat(Findings { sides, generals, .. }: &Findings) -> String {
    let led = [0, 1].map(|side| format!("the {} by {}", sides[side], generals[side].id()));
    let weak = generals.iter().any(|general| !matches!(general, General::Regular | General::Veteran));
    let further = match () {
        _ if weak => " Only regular and veteran try to play well.",
        _ if generals[0] != generals[1] => " They are not equally good, which tilts the result.",
        _ => "",
    };
    format!(
        "Both sides were led by computer generals: {}, and {}. Their skill limits the finding: people may find \
         plans that they miss.{further}",
        led[0], led[1]
    )
}

/// How the real battle ended, if the scenario records it.
pub fn history(findings: &Findings) -> Option<String> {
    let Findings { sides, win_rates, draw_rate, .. } = findings;
    let real = findings.history.filter(|_| findings.games > 0)?;
    let (result, rate) = match real.winner.map(|side| side.index()) {
        Some(side) => (format!("a victory for the {}", sides[side]), win_rates[side]),
        None => ("drawn".to_owned(), *draw_rate),
    };
    let seldom = if rate.high < UNLIKE_HISTORY { "only " } else { "" };
    Some(match rate.value * 100.0 {
        0.0 => format!("The real battle was {result}, and none of these was."),
        rare if rare < 1.0 => format!("The real battle was {result}, as hardly any of these were."),
        share => format!("The real battle was {result}, as {seldom}{share:.0}% of these were."),
    })
}

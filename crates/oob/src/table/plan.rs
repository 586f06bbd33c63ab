//! What the columns under one row of headings are taken to hold.

use crate::columns;
use crate::notes::{Notes, assumed, doubt, quoted};
use crate::page::{Page, Row};
use crate::words::{self, tidy, words};
use crate::{ColumnMend, Holds, SourceColumn};
use linstock_core::Problem;

pub struct Plan {
    pub holds: Vec<Holds>,
    pub headings: Vec<String>,
    /// How many cells a sound row has.
    pub width: usize,
    /// The columns of a side or a higher command that are followed by one of its leaders.
    pub led: Vec<usize>,
}

impl Plan {
    pub fn new(
        page: &Page,
        header: Option<&Row>,
        rows: &[&Row],
        told: &[(usize, Holds)],
        notes: &mut Notes,
    ) -> Plan {
        let widest = rows.iter().copied().chain(header).map(|row| row.cells.len()).max().unwrap_or(0);
        let widest = told.iter().fold(widest, |widest, (column, _)| widest.max(column + 1));
        let mut named = header.and_then(columns::header).unwrap_or_default();
        named.resize(widest, None);
        let headings =
            (0..widest).map(|column| header.map_or(String::new(), |row| tidy(row.cell(column)))).collect();
        let holds = named.iter().map(|holds| holds.unwrap_or(Holds::Nothing)).collect();
        let mut plan = Plan { holds, headings, width: usual_width(header, rows), led: Vec::new() };
        for &(column, holds) in told {
            let several = matches!(holds, Holds::Command | Holds::Name);
            let others =
                plan.all(holds).into_iter().filter(|other| !several && !told.contains(&(*other, holds)));
            others.for_each(|other| plan.holds[other] = Holds::Nothing);
            (plan.holds[column], named[column]) = (holds, Some(holds));
        }
        let is_told = |column: &usize| told.iter().any(|(own, _)| own == column);
        let line = header.or(rows.first().copied()).map_or(1, |row| row.line);
        let title = |plan: &Plan, column: usize| match plan.headings[column].as_str() {
            "" => format!("column {}", page.letter(column)),
            heading => format!("column {} ({})", page.letter(column), quoted(heading)),
        };

        if plan.one(Holds::Name).is_none()
            && let Some(lowest) = plan.commands().pop().filter(|last| !is_told(last))
            && !(0..widest).any(|column| {
                named[column].is_none()
                    && rows
                        .iter()
                        .any(|row| words::is_unit(row.cell(column)) && !columns::is_count(row.cell(column)))
            })
        {
            plan.holds[lowest] = Holds::Name;
            notes.at(line, assumed(format!("{} names the units", title(&plan, lowest))));
        }
        let open: Vec<usize> = (0..widest).filter(|&column| named[column].is_none()).collect();
        columns::guess(&mut plan.holds, &open, rows, header.is_some());
        let guessed = open.iter().filter(|&&column| plan.holds[column] != Holds::Nothing);
        let guessed: Vec<String> = guessed
            .map(|&column| format!("{} as {}", title(&plan, column), noun(plan.holds[column])))
            .collect();
        if !guessed.is_empty() {
            notes.at(line, doubt(format!("with no heading that it knows, it reads {}", guessed.join(", "))));
        }
        for column in plan.rivals(is_told) {
            let holds = std::mem::replace(&mut plan.holds[column], Holds::Nothing);
            let over = column
                .checked_sub(1)
                .filter(|&over| matches!(plan.holds[over], Holds::Side | Holds::Command));
            match over.filter(|_| holds == Holds::Leader) {
                Some(over) => plan.led.push(over),
                None => notes.at(
                    line,
                    doubt(format!("{} could also be {}, but is not read", title(&plan, column), noun(holds))),
                ),
            }
            named[column] = None;
        }
        for column in (0..plan.width.min(widest)).filter(|column| {
            plan.holds[*column] == Holds::Nothing && !is_told(column) && !plan.is_senior(*column)
        }) {
            if rows.iter().any(|row| !row.cell(column).trim().is_empty() && row.filled().count() > 1)
                && (open.contains(&column) || named[column].is_some())
            {
                notes.at(line, assumed(format!("{} is not read", title(&plan, column))));
            }
        }
        plan
    }

    /// The columns that lose to a better one for the same thing.
    fn rivals(&self, is_told: impl Fn(&usize) -> bool) -> Vec<usize> {
        let part = |column: usize| matches!(&words(&self.headings[column])[..], [word] if matches!(word.as_str(), "battalion" | "bn" | "company" | "squadron" | "battery"));
        let loses = |&column: &usize| match self.holds[column] {
            Holds::Command | Holds::Nothing => false,
            Holds::Name if is_told(&column) || part(column) => false,
            // The last leader is the lowest.
            Holds::Leader => self.all(Holds::Leader).last() != Some(&column),
            holds => {
                let others =
                    self.all(holds).into_iter().filter(|&other| holds != Holds::Name || !part(other));
                others.min_by_key(|other| (!is_told(other), columns::weakness(&self.headings[*other])))
                    != Some(column)
            }
        };
        (0..self.holds.len()).filter(loses).collect()
    }

    fn is_senior(&self, column: usize) -> bool {
        self.led.iter().any(|over| over + 1 == column)
    }

    pub fn all(&self, holds: Holds) -> Vec<usize> {
        (0..self.holds.len()).filter(|&column| self.holds[column] == holds).collect()
    }

    pub fn one(&self, holds: Holds) -> Option<usize> {
        self.holds.iter().position(|own| *own == holds)
    }

    /// The highest first.
    pub fn commands(&self) -> Vec<usize> {
        let mut commands = self.all(Holds::Command);
        if commands.iter().all(|&column| words::level(&self.headings[column]).is_some()) {
            commands.sort_by_key(|&column| words::level(&self.headings[column]));
        }
        commands
    }

    pub fn shown(&self, page: &Page, rows: &[&Row]) -> Vec<SourceColumn> {
        let show = |(column, holds): (usize, &Holds)| {
            let example = rows.iter().map(|row| row.cell(column)).find(|cell| !cell.trim().is_empty());
            let example = tidy(example.unwrap_or("")).chars().take(60).collect();
            SourceColumn {
                letter: page.letter(column),
                heading: self.headings[column].clone(),
                example,
                holds: if self.is_senior(column) { Holds::Leader } else { *holds },
            }
        };
        self.holds.iter().enumerate().map(show).collect()
    }
}

/// The user's word on columns, by their places in a row.
pub fn told(page: &Page, mends: &[ColumnMend]) -> Result<Vec<(usize, Holds)>, Problem> {
    let widest = page.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let letters: Vec<String> = (0..widest).map(|column| page.letter(column)).collect();
    let mut told = std::collections::BTreeMap::new();
    for ColumnMend { letter, holds } in mends {
        let column = letters.iter().position(|own| own.eq_ignore_ascii_case(letter));
        told.insert(
            column.ok_or_else(|| Problem::unknown("column", letter, letters.iter().map(String::as_str)))?,
            *holds,
        );
    }
    Ok(told.into_iter().collect())
}

fn usual_width(header: Option<&Row>, rows: &[&Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1).collect();
    widths.sort_unstable();
    let Some(header) = header else {
        return widths.get(widths.len().saturating_sub(1) / 2).copied().unwrap_or(1);
    };
    // Every row may end with a separator that the headings lack.
    let trailing = rows.iter().all(|row| {
        row.cells.last().is_some_and(|last| last.is_empty()) && row.cells.len() > header.cells.len()
    });
    header.cells.len() + usize::from(trailing)
}

fn noun(holds: Holds) -> &'static str {
    match holds {
        Holds::Side => "the side",
        Holds::Command => "the command",
        Holds::Leader => "the leader",
        Holds::Name => "the name",
        Holds::Men => "the men",
        Holds::Guns => "the guns",
        Holds::Type => "the type",
        Holds::Quality => "the quality",
        Holds::Nation => "the nation",
        Holds::Weapon => "the weapon",
        Holds::Pounds => "the weight of shot",
        Holds::Nothing => "nothing",
    }
}

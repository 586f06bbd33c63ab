//! Which column is which: by its heading, or else by what it holds.

use crate::count::{Bare, Count};
use crate::limits::TEXT_LIMIT;
use crate::page::{Row, SAMPLE};
use crate::words::{self, NATIONS, Words, words};
use crate::{Holds, kind};
use std::collections::BTreeSet;

/// In "Brigade commander" or "Unit type", the word that comes first here decides.
static HEADINGS: [(Holds, Words); 12] = [
    (
        Holds::Nothing,
        Words::new(
            "notes note remarks comments comment source sources ref id figures figs stands bases points pts cost killed \
         wounded missing casualties losses lost per ratio scale date officers ncos horses painted sick",
        ),
    ),
    (
        Holds::Leader,
        Words::new(
            "leader commander commanders commanding general officer cdr co led colonel chef kommandeur befehlshaber",
        ),
    ),
    (Holds::Pounds, Words::new("pounds pdr pounder weight")),
    (Holds::Weapon, Words::new("weapon weapons armament arms armed calibre caliber equipment waffe")),
    (
        Holds::Men,
        Words::new(
            "men strength strengths str effectives effectif effectifs hommes mann starke styrka manpower soldiers \
         headcount head file pfd engaged present hombres efectivos sterkte",
        ),
    ),
    (
        Holds::Guns,
        Words::new("guns gun cannon cannons canons pieces geschutze kanonen kanoner tubes canones"),
    ),
    (
        Holds::Quality,
        Words::new("quality class grade morale rating experience training qualite qualitat klasse calidad"),
    ),
    (
        Holds::Type,
        Words::new(
            "type arm branch kind service category role typ arme gattung waffengattung truppengattung tipo",
        ),
    ),
    (
        Holds::Nation,
        Words::new("nation nationality country nationalite nationalitat land pays origin contingent"),
    ),
    (
        Holds::Side,
        Words::new("side army force faction belligerent allegiance camp seite armee partei sida bando team"),
    ),
    (
        Holds::Command,
        Words::new(
            "command brigade bde division div corps korps wing column formation group parent commandement kommando \
         verband brigad brigada",
        ),
    ),
    (
        Holds::Name,
        Words::new(
            "unit units name regiment regiments regt battalion bn battery squadron company designation title einheit \
         unite nom namn enhet forband unidad nombre",
        ),
    ),
];
/// These head the men only if nothing better does.
static SIZES: Words = Words::new("total size number numbers count troops qty anzahl antal");
static FILLERS: Words = Words::new("of no nr the and or others approx est troop rank in by with all s");

/// What a heading names, and whether all its words are known.
fn heading(text: &str) -> Option<(Holds, bool)> {
    if text.len() > 60 || text.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let words = words(text.split('(').next().filter(|start| !start.is_empty()).unwrap_or(text));
    let has = |holds| HEADINGS.iter().any(|(own, list)| *own == holds && list.any(&words));
    let known = |word: &String| {
        HEADINGS.iter().any(|(_, list)| list.has(word))
            || SIZES.has(word)
            || FILLERS.has(word)
            || word.parse::<u8>().is_ok()
    };
    let holds = match HEADINGS.iter().find(|(_, list)| list.any(&words)) {
        _ if words == ["artillery"] => return Some((Holds::Guns, false)),
        _ if words == ["officers", "and", "men"] || words == ["all", "ranks"] => {
            return Some((Holds::Men, true));
        }
        Some((Holds::Guns, _)) if has(Holds::Type) => Holds::Weapon,
        Some((Holds::Name, _)) if words.iter().any(|word| word == "size") => Holds::Men,
        Some((Holds::Name, _)) if words.iter().any(|word| word == "no" || SIZES.has(word)) => Holds::Nothing,
        Some((holds, _)) => *holds,
        None if SIZES.any(&words) => Holds::Men,
        None => return None,
    };
    Some((holds, words.iter().all(known)))
}

/// What each cell names, if this is a row of headings.
pub fn header(row: &Row) -> Option<Vec<Option<Holds>>> {
    let is_number =
        |cell: &str| cell.starts_with(|first: char| first.is_ascii_digit()) && cell.parse::<f64>().is_ok();
    if row.filled().count() < 2 || row.filled().any(|(_, cell)| is_number(cell)) {
        return None;
    }
    let named: Vec<_> = row.cells.iter().map(|cell| heading(cell.trim_matches([' ', '*', '#']))).collect();
    let useful: Vec<_> = named.iter().flatten().filter(|(holds, _)| *holds != Holds::Nothing).collect();
    let sure = useful.iter().filter(|(_, sure)| *sure).count();
    let counts = row.filled().any(|(_, cell)| is_count(cell));
    let enough = sure >= 2 || (sure == 1 && named.iter().flatten().count() == row.filled().count());
    let of_units = useful.iter().any(|(holds, _)| matches!(holds, Holds::Name | Holds::Men | Holds::Guns));
    (enough && of_units && !counts).then(|| named.iter().map(|named| named.map(|(holds, _)| holds)).collect())
}

/// A second row of headings, such as "Men" and "Guns" under "Strength".
pub fn is_subheader(row: &Row) -> bool {
    let sure = |cell| heading(cell).is_some_and(|(holds, sure)| sure && holds != Holds::Name);
    row.filled().count() > 1 && row.filled().all(|(_, cell)| sure(cell))
}

/// Lower is better, among columns that could hold the same thing.
pub fn weakness(heading: &str) -> u8 {
    let words = words(heading);
    let named = HEADINGS.iter().any(|(_, list)| list.any(&words));
    u8::from(!named) * 2 + u8::from(words.iter().any(|word| word == "title" || word == "designation"))
}

pub fn is_count(cell: &str) -> bool {
    cell.len() <= 40
        && cell.contains(|letter: char| letter.is_ascii_digit())
        && Count::read(cell, Bare::Men).is_plain()
}

/// A column's cells near the top, without blanks and dittos.
struct Sample<'a>(Vec<&'a str>);

impl<'a> Sample<'a> {
    fn of(rows: &[&'a Row], column: usize) -> Sample<'a> {
        let cells = rows.iter().take(SAMPLE).map(|row| row.cell(column).trim());
        Sample(
            cells
                .filter(|cell| cell.len() <= TEXT_LIMIT && !words::is_nothing(cell) && !words::is_ditto(cell))
                .collect(),
        )
    }

    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        self.0.iter().filter(|cell| test(cell)).count() * 4 >= self.0.len().max(1) * 3
    }

    fn variety(&self) -> usize {
        self.0.iter().collect::<BTreeSet<_>>().len()
    }

    fn numbers(&self) -> Vec<u32> {
        self.0.iter().filter_map(|cell| Count::read(cell, Bare::Men).men).collect()
    }
}

/// Says what the `open` columns hold, from their cells. With headings, only a missing name or strength
/// is looked for.
pub fn guess(holds: &mut [Holds], open: &[usize], rows: &[&Row], headed: bool) {
    let rows: Vec<&Row> = rows.iter().copied().filter(|row| row.filled().count() > 1).take(SAMPLE).collect();
    let samples = open.iter().map(|&column| (column, Sample::of(&rows, column)));
    let (mut numeric, mut wordy): (Vec<_>, Vec<_>) =
        samples.filter(|(_, sample)| !sample.0.is_empty()).partition(|(_, sample)| sample.mostly(is_count));
    numeric.retain(|(_, sample)| {
        let numbers = sample.numbers();
        numbers.len() < 3 || !numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
    });
    let middling = |sample: &Sample| {
        let mut numbers = sample.numbers();
        numbers.sort_unstable();
        numbers.get(numbers.len() / 2).copied().unwrap_or(0)
    };
    if !holds.contains(&Holds::Men)
        && let Some((column, _)) = numeric.iter().rev().max_by_key(|(_, sample)| middling(sample))
    {
        holds[*column] = Holds::Men;
    }
    if !headed {
        let sparse =
            |sample: &Sample| sample.numbers().iter().filter(|&&many| many > 0).count() * 3 <= rows.len() * 2;
        let guns = numeric.iter().find(|(column, sample)| {
            holds[*column] != Holds::Men && middling(sample) <= 24 && sparse(sample)
        });
        guns.into_iter().for_each(|(column, _)| holds[*column] = Holds::Guns);
    }
    let described = |sample: &Sample| sample.mostly(kind::is_description);
    let name = wordy.iter().rev().max_by_key(|(_, sample)| {
        let units = sample.0.iter().filter(|cell| words::is_unit(cell)).count();
        (!sample.mostly(|cell| words::officer(cell).is_some()), sample.variety() + units, !described(sample))
    });
    let Some(name) = name.map(|(column, _)| *column).filter(|_| !holds.contains(&Holds::Name)) else {
        return;
    };
    holds[name] = Holds::Name;
    wordy.retain(|(column, _)| *column != name && !headed);
    for (column, sample) in wordy.iter().rev() {
        let all =
            |test: &dyn Fn(&[String]) -> bool| described(sample) && sample.mostly(|cell| test(&words(cell)));
        let free = |one| !holds.contains(&one);
        holds[*column] = match () {
            () if free(Holds::Leader) && sample.mostly(|cell| words::officer(cell).is_some()) => {
                Holds::Leader
            }
            () if free(Holds::Type) && all(&|words| kind::service(words).is_some()) => Holds::Type,
            () if free(Holds::Quality)
                && all(&|words| words.iter().any(|word| kind::quality(word).is_some())) =>
            {
                Holds::Quality
            }
            () if *column > name && free(Holds::Nation) && all(&|words| NATIONS.any(words)) => Holds::Nation,
            () if free(Holds::Side) && sample.mostly(words::is_side) => Holds::Side,
            () if *column < name || sample.mostly(words::is_formation) => Holds::Command,
            () => Holds::Nothing,
        };
    }
}

//! The words of a line, and how each is matched with something that could be meant.

use linstock_core::UnitId;
use linstock_core::scenario::Scenario;

/// Fewer letters than this are never taken for the start of a name.
const SHORTEST_NAME: usize = 3;
const MOST_LISTED: usize = 8;
/// Words that a sentence needs and the rules do not.
const FILLERS: [&str; 9] = ["at", "on", "in", "into", "the", "and", "to", "is", "behind"];

/// What is wrong with a line.
pub type Slip = String;

/// A word that can be typed.
#[derive(Clone, Debug)]
pub struct Term<T> {
    pub word: String,
    pub label: String,
    /// The piece that it names, if it does.
    pub unit: Option<UnitId>,
    /// A number or a target must follow it.
    pub more: bool,
    pub means: T,
}

impl<T> Term<T> {
    pub fn new(word: impl Into<String>, label: impl Into<String>, means: T) -> Term<T> {
        Term { word: word.into(), label: label.into(), unit: None, more: false, means }
    }

    pub fn wanting_more(self) -> Term<T> {
        Term { more: true, ..self }
    }

    pub fn bare(&self) -> Term<()> {
        Term {
            word: self.word.clone(),
            label: self.label.clone(),
            unit: self.unit,
            more: self.more,
            means: (),
        }
    }

    fn label_has(&self, test: impl Fn(&str) -> bool) -> bool {
        self.label.to_lowercase().split(|letter: char| !letter.is_alphanumeric() && letter != '\'').any(test)
    }

    pub fn begins(&self, word: &str) -> bool {
        self.unit.is_none() && self.word.starts_with(word)
    }

    fn is_labelled(&self, word: &str) -> bool {
        (self.unit.is_none() || word.chars().count() >= SHORTEST_NAME)
            && self.label_has(|own| own.starts_with(word))
    }

    /// Whether a word that is half typed could become this.
    pub fn completes(&self, start: &str) -> bool {
        self.word.to_lowercase().starts_with(start) || (!is_number(start) && self.is_labelled(start))
    }
}

/// What is left to read of a line.
#[derive(Clone)]
pub struct Words {
    words: Vec<String>,
    next: usize,
    per_inch: f64,
}

impl Words {
    pub fn new(line: &str, per_inch: f64) -> Words {
        let line = line.to_lowercase().replace('=', " ").replace('’', "'");
        // An order's word may hold a place, as `assault:30,44` does.
        let spaced =
            |word: &str| if word.contains(':') { word.to_owned() } else { word.replace([',', ';'], " , ") };
        let spaced = line.split_whitespace().map(spaced).collect::<Vec<_>>().join(" ");
        Words { words: spaced.split_whitespace().map(str::to_owned).collect(), next: 0, per_inch }
    }

    pub fn peek(&self) -> Option<&str> {
        self.words.get(self.next).map(String::as_str)
    }

    pub fn rest(&self) -> &[String] {
        &self.words[self.next..]
    }

    pub fn skip(&mut self) {
        self.next += 1;
    }

    /// Takes the next word if it is one of these.
    pub fn take(&mut self, wanted: &[&str]) -> bool {
        let found = self.peek().is_some_and(|word| wanted.contains(&word));
        self.next += usize::from(found);
        found
    }

    pub fn take_filler(&mut self) -> bool {
        self.take(&FILLERS)
    }

    pub fn number(&mut self) -> Option<f64> {
        let number = number(self.peek()?)?;
        self.skip();
        Some(number)
    }

    /// A distance in the umpire's own measure, unless it is marked as inches.
    pub fn inches(&mut self) -> Option<f64> {
        let per_inch = if self.peek()?.ends_with(['"', '″']) { 1.0 } else { self.per_inch };
        self.number().map(|distance| distance / per_inch)
    }

    /// Takes the words that name one of these: its own word, the start of that, or words of its label.
    pub fn pick<'t, T>(&mut self, terms: &'t [Term<T>]) -> Result<Option<&'t Term<T>>, Slip> {
        let Some(typed) = self.peek().map(str::to_owned) else { return Ok(None) };
        // "fires", "harasses".
        let forms = [Some(&*typed), typed.strip_suffix('s'), typed.strip_suffix("es")];
        let forms = || forms.into_iter().flatten().filter(|form| form.len() > 2 || *form == typed);
        let exact = forms().find_map(|form| terms.iter().find(|term| term.word.eq_ignore_ascii_case(form)));
        let tests: [fn(&Term<T>, &str) -> bool; 2] = [Term::begins, Term::is_labelled];
        let near = tests.into_iter().filter(|_| !is_number(&typed)).find_map(|test| {
            let found = |form| terms.iter().filter(|term| test(term, form)).collect::<Vec<_>>();
            forms().map(found).find(|found| !found.is_empty())
        });
        let Some(mut found) = exact.map(|term| vec![term]).or(near) else { return Ok(None) };
        self.skip();
        found.dedup_by(|a, b| a.word == b.word);
        while let Some(next) = self.peek().filter(|_| exact.is_none()) {
            // A name may run to several words, but a number after a whole one is something else.
            let goes_on = |term: &&Term<T>| match found.len() {
                1 => !is_number(next) && term.label_has(|own| own == next),
                _ => term.label_has(|own| own == next || (!is_number(next) && own.starts_with(next))),
            };
            let fewer: Vec<_> = found.iter().copied().filter(goes_on).collect();
            if fewer.is_empty() {
                break;
            }
            found = fewer;
            self.skip();
        }
        // "f" is "fire", though there is a "fire-light".
        let root = found.iter().find(|root| {
            found.iter().all(|term| term.word == root.word || term.begins(&format!("{}-", root.word)))
        });
        match root {
            Some(term) => Ok(Some(term)),
            None => Err(format!("`{typed}` could be {}. Type more of it.", listed(found))),
        }
    }
}

fn number(word: &str) -> Option<f64> {
    let digits = word.trim_end_matches(['"', '″', '°']).replace('½', ".5");
    digits.parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn is_number(word: &str) -> bool {
    number(word).is_some()
}

pub fn listed<'t, T: 't>(terms: impl IntoIterator<Item = &'t Term<T>>) -> String {
    let name = |term: &Term<T>| match term.unit {
        Some(_) => format!("{} ({})", term.word, term.label),
        None => format!("`{}`", term.word),
    };
    let mut names: Vec<String> = terms.into_iter().map(name).collect();
    names.dedup();
    match names.len() {
        0 => "nothing".to_owned(),
        1 => names.remove(0),
        count if count > MOST_LISTED => {
            format!("{} and {} more", names[..MOST_LISTED].join(", "), count - MOST_LISTED)
        }
        count => format!("{} or {}", names[..count - 1].join(", "), names[count - 1]),
    }
}

/// What each piece is called on the line.
pub struct Tags<'a> {
    pub scenario: &'a Scenario,
    tags: Vec<String>,
}

impl<'a> Tags<'a> {
    pub fn new(scenario: &'a Scenario) -> Tags<'a> {
        let mut leaders = 1..;
        let tag = |number: Option<u16>| {
            number.map_or_else(|| format!("L{}", leaders.next().unwrap_or(0)), |it| it.to_string())
        };
        Tags { scenario, tags: scenario.units.iter().map(|unit| unit.number).map(tag).collect() }
    }

    pub fn of(&self, unit: UnitId) -> &str {
        self.tags.get(unit.index()).map_or("?", String::as_str)
    }

    pub fn name(&self, unit: UnitId) -> &str {
        self.scenario.units.get(unit.index()).map_or("someone", |unit| &unit.name)
    }

    pub fn term<T>(&self, unit: UnitId, means: T) -> Term<T> {
        Term { unit: Some(unit), ..Term::new(self.of(unit), self.name(unit), means) }
    }

    /// The pieces that a word stands for: "12", "l2" or "12-15". `None` if it is no such word.
    pub fn read(&self, word: &str) -> Option<Result<Vec<UnitId>, Slip>> {
        let digits = |word: &str| word.parse::<u16>().is_ok();
        let find = |tag: &str| {
            let unit = self.tags.iter().position(|own| own.eq_ignore_ascii_case(tag));
            unit.map(|unit| UnitId(unit as u16))
                .ok_or_else(|| format!("There is no unit {}.", tag.to_uppercase()))
        };
        let Some((first, last)) = word.split_once(['-', '–']).filter(|ends| digits(ends.0) && digits(ends.1))
        else {
            return digits(word.strip_prefix('l').unwrap_or(word)).then(|| Ok(vec![find(word)?]));
        };
        let run = || {
            let [first, last] = [find(first)?, find(last)?].map(|unit| self.scenario.unit(unit).number);
            let numbers = first.min(last)..=first.max(last);
            let mut units: Vec<UnitId> = UnitId::all(self.tags.len())
                .filter(|&unit| numbers.contains(&self.scenario.unit(unit).number))
                .collect();
            units.sort_by_key(|&unit| self.scenario.unit(unit).number);
            Ok(units)
        };
        Some(run())
    }
}

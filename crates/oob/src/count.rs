//! Loose numbers of men and guns: "c. 250", "180-220", "12 officers and 249 men", "2 x 3-pdr".

use crate::notes::{Remark, assumed, doubt, figure, quoted};
use crate::tokens::{Token, tokens};
use crate::words::Words;
use std::ops::Range;

static HEDGES: Words = Words::new(
    "c ca circa about abt approx approximately around roughly some est estimate estimated over under nearly almost \
     perhaps maybe probably say least most up env environ etwa ish odd",
);
static FILLERS: Words =
    Words::new("and with of at to plus x strength total all rank file r f ranks in s present");
static MEN: Words = Words::new(
    "men man rank r all other ors sabres sabers muskets bayonets rifles troopers effectives strong soldiers troops \
     gunners crew privates enlisted hommes mann hombres infantry cavalry foot horse pfd",
);
static GUNS: Words = Words::new("gun guns cannon cannons canons piece pieces tubes geschutze kanonen");
static GUN_KINDS: Words = Words::new(
    "howitzer howitzers how napoleon napoleons parrott parrotts ordnance whitworth whitworths mortar mortars gatling \
     gatlings licorne licornes grasshopper grasshoppers",
);
static POUNDS: Words =
    Words::new("pdr pdrs pr prs pounder pounders lb lbs lber lbr pound pfd pfund pfunder livres");
static BORES: Words = Words::new("in inch inches mm cm");
static NOT_MEN: Words = Words::new(
    "officer officers off battalion battalions bn bns btn btns squadron squadrons sqn sqns sqdns company companies \
     coy coys cos regiments batteries figures figs fig stands stand bases sp pts points horses wagons killed wounded \
     missing casualties sick",
);

const MOST: f64 = 10_000_000.0;

/// What a number with no noun counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Bare {
    Men,
    Guns,
}

#[derive(Default)]
pub struct Count {
    pub men: Option<u32>,
    pub guns: Option<u32>,
    pub estimate: bool,
    pub weapon: Option<String>,
    pub pounds: Option<f64>,
    /// Some number has a noun.
    pub named: bool,
    /// The words that are no part of a count, folded.
    pub rest: Vec<String>,
    pub remarks: Vec<Remark>,
}

impl Count {
    pub fn read(text: &str, bare: Bare) -> Count {
        let mut scan = Scan { text, tokens: tokens(text), ..Scan::default() };
        while scan.at < scan.tokens.len() {
            scan.step();
        }
        scan.finish(bare)
    }

    pub fn counts(&self) -> bool {
        self.men.is_some() || self.guns.is_some()
    }

    /// A count, and nothing else.
    pub fn is_plain(&self) -> bool {
        self.counts() && self.rest.is_empty()
    }
}

#[derive(Default)]
struct Scan<'a> {
    text: &'a str,
    tokens: Vec<(Token, Range<usize>)>,
    at: usize,
    count: Count,
    men: Vec<f64>,
    bare: Vec<f64>,
    /// How many of each kind, its name and its weight of shot.
    guns: Vec<(Option<f64>, Option<String>, Option<f64>)>,
}

impl Scan<'_> {
    fn token(&self, at: usize) -> Option<&Token> {
        self.tokens.get(at).map(|(token, _)| token)
    }

    fn number(&self, at: usize) -> Option<f64> {
        if let Token::Number(value, _) = self.token(at)? { Some(*value) } else { None }
    }

    fn word(&self, at: usize) -> &str {
        if let Some(Token::Word(word)) = self.token(at) { word } else { "" }
    }

    fn mark(&self, at: usize, marks: &str) -> bool {
        matches!(self.token(at), Some(Token::Mark(mark)) if marks.contains(*mark))
    }

    /// A kind of gun that starts here, such as "12-pdr Napoleons": where it ends, and its weight.
    fn gun(&self, from: usize) -> Option<(usize, Option<f64>)> {
        let from = from + usize::from(matches!(self.word(from), "light" | "heavy" | "brass" | "iron"));
        let unit = from + 1 + usize::from(self.mark(from + 1, "-"));
        let (mut end, pounds) = match self.number(from) {
            Some(pounds) if pounds <= 100.0 && (POUNDS.has(self.word(unit)) || self.mark(unit, "#")) => {
                (unit + 1, Some(pounds))
            }
            Some(bore) if bore < 16.0 && (BORES.has(self.word(unit)) || self.mark(unit, "\"”″")) => {
                (unit + 1, None)
            }
            None if GUN_KINDS.has(self.word(from)) => (from + 1, None),
            _ => return None,
        };
        let goes_on =
            |word| GUN_KINDS.has(word) || matches!(word, "rifle" | "rifles" | "smoothbore" | "smoothbores");
        while goes_on(self.word(end)) || (self.mark(end, ".") && goes_on(self.word(end + 1))) {
            end += 1;
        }
        Some((end, pounds))
    }

    fn take_guns(&mut self, mut many: Option<f64>, from: usize) -> bool {
        let Some((end, pounds)) = self.gun(from) else { return false };
        let kind = self.text[self.tokens[from].1.start..self.tokens[end - 1].1.end].to_owned();
        self.at = end + usize::from(GUNS.has(self.word(end)));
        if many.is_none() && self.word(self.at) == "x" {
            many = self.number(self.at + 1);
            self.at += 2;
        }
        self.guns.push((many, Some(kind), pounds));
        true
    }

    fn step(&mut self) {
        let here = self.at;
        if self.take_guns(None, here) {
            return;
        }
        self.at += 1;
        match self.tokens[here].0.clone() {
            Token::Number(value, unsure) => self.take_number(here, value, unsure),
            Token::Word(word) if HEDGES.has(&word) => self.count.estimate = true,
            Token::Word(word) if FILLERS.has(&word) || word == "men" || GUNS.has(&word) => {}
            Token::Word(word) => self.count.rest.push(word),
            Token::Mark('~' | '≈' | '?' | '<' | '>' | '±') => self.count.estimate = true,
            Token::Mark('+') => self.count.estimate |= self.number(self.at).is_none(),
            Token::Mark('%' | '#') => self.count.rest.push(self.text[self.tokens[here].1.clone()].to_owned()),
            Token::Mark(_) => {}
        }
    }

    fn take_number(&mut self, here: usize, mut value: f64, unsure: bool) {
        let (text, next) = (quoted(self.text), here + 1);
        if unsure {
            let remark = assumed("a point or a space before three digits marks the thousands");
            self.count.remarks.push(remark);
        }
        let joined = self.word(next) == "x" || self.mark(next, "-*");
        if self.take_guns(Some(value), next + usize::from(joined)) {
            return;
        }
        if here == 1 && self.mark(0, "-") {
            value = -value;
        }
        let ranged = self.mark(next, "-") || matches!(self.word(next), "to" | "or");
        match self.number(next + 1) {
            Some(top) if ranged && value < top && top <= value * 4.0 => {
                value = ((value + top) / 2.0).round();
                self.count.remarks.push(assumed(format!("{text} is read as its middle, {value}")));
                (self.count.estimate, self.at) = (true, next + 2);
            }
            Some(each) if self.word(next) == "x" => {
                value *= each;
                self.count.remarks.push(doubt(format!("{text} is read as one unit of {value}")));
                self.at = next + 2;
            }
            _ => {}
        }
        self.at += usize::from(self.mark(self.at, "-") && !self.word(self.at + 1).is_empty());
        self.count.estimate |= self.mark(self.at, "?");
        let noun = self.at + usize::from(self.mark(self.at, "?"));
        let with_men = self.word(noun + 1) == "and" && self.word(noun + 2) == "men";
        match self.word(noun) {
            word if GUNS.has(word) => self.guns.push((Some(value), None, None)),
            word if MEN.has(word) || with_men => self.men.push(value),
            word if NOT_MEN.has(word) => {
                if word.starts_with("off") {
                    self.count.remarks.push(assumed("officers who are counted apart are left out"));
                } else if self.word(noun + 1) == "of" && self.number(noun + 2).is_some() {
                    self.count
                        .remarks
                        .push(doubt(format!("in {text}, the men may be those of each, but are read as all")));
                }
            }
            _ => return self.bare.push(value),
        }
        // An arm is a type as well as a noun.
        if !matches!(self.word(noun), "infantry" | "cavalry" | "foot" | "horse") {
            self.at = noun + 1;
        }
    }

    fn finish(mut self, bare: Bare) -> Count {
        let text = quoted(self.text);
        let numbered = |guns: &[(Option<f64>, _, _)]| guns.iter().any(|(many, ..)| many.is_some());
        self.count.named = !self.men.is_empty() || numbered(&self.guns);
        let added = self.tokens.iter().any(|(token, _)| *token == Token::Mark('+'));
        if bare == Bare::Guns && !numbered(&self.guns) && (added || self.bare.len() == 1) {
            self.guns.extend(self.bare.drain(..).map(|many| (Some(many), None, None)));
        } else if bare == Bare::Men && (self.men.is_empty() || added) {
            if !self.bare.is_empty() && !self.guns.is_empty() && !numbered(&self.guns) {
                self.count
                    .remarks
                    .push(doubt(format!("the number in {text} is read as men, but may be guns")));
            }
            self.men.append(&mut self.bare);
        }
        if !self.bare.is_empty() {
            self.count.remarks.push(doubt(format!("{text} has a number that is not understood")));
        }
        let men = match self.men[..] {
            [_, _, ..] if added => {
                self.count.remarks.push(assumed(format!("the numbers in {text} are added together")));
                Some(self.men.iter().sum())
            }
            [_, _, ..] => {
                let most = self.men.iter().copied().fold(0.0, f64::max);
                let remark =
                    format!("{text} has several numbers; the men are taken to be {}", figure(most as u64));
                self.count.remarks.push(doubt(remark));
                Some(most)
            }
            _ => self.men.first().copied(),
        };
        self.count.men = self.whole(men, "men");
        let guns = self.all_guns();
        self.count.guns = self.whole(guns, "guns");
        self.count
    }

    fn all_guns(&mut self) -> Option<f64> {
        let sum = |named: bool| {
            let kinds = self.guns.iter().filter(|(_, kind, _)| kind.is_some() == named);
            kinds.filter_map(|(many, ..)| *many).reduce(|sum, many| sum + many)
        };
        let mut kinds = self.guns.iter().filter_map(|(_, kind, _)| kind.as_deref());
        let not_guns = kinds.all(|kind| kind.contains("how") || kind.contains("mortar"))
            && !self.text.contains(['(', ':']);
        let all = match (sum(false), sum(true)) {
            (Some(plain), Some(named)) if plain == named && not_guns => {
                let remark =
                    format!("the guns in {} are added together, but may be the same ones", quoted(self.text));
                self.count.remarks.push(doubt(remark));
                Some(plain + named)
            }
            // "6 guns (4 x 6-pdr, 2 howitzers)" says the same thing twice.
            (Some(plain), Some(named)) if plain == named => Some(plain),
            (Some(plain), Some(named)) => {
                self.count
                    .remarks
                    .push(assumed(format!("the guns in {} are added together", quoted(self.text))));
                Some(plain + named)
            }
            (plain, named) => plain.or(named),
        };
        let kinds: Vec<_> = self.guns.iter().filter(|(_, kind, _)| kind.is_some()).collect();
        if let Some((_, kind, pounds)) =
            kinds.iter().rev().max_by_key(|(many, ..)| many.unwrap_or(0.0) as u32)
        {
            (self.count.weapon, self.count.pounds) = (kind.clone(), *pounds);
        }
        if kinds.len() > 1 {
            self.count.remarks.push(assumed("a mixed battery takes the kind of gun that it has most of"));
        }
        all
    }

    fn whole(&mut self, number: Option<f64>, what: &str) -> Option<u32> {
        let sound = number?.fract() == 0.0 && (0.0..=MOST).contains(&number?);
        if !sound {
            self.count.remarks.push(doubt(format!("{} cannot be a number of {what}", quoted(self.text))));
        }
        sound.then_some(number? as u32)
    }
}

//! One typed line: "7th Foot (c. 170) infantry, veteran", or "1st Brigade: Col. Webster".

use crate::count::{Bare, Count};
use crate::item::{Item, Sort};
use crate::kind;
use crate::notes::{assumed, doubt, quoted};
use crate::tokens::digits;
use crate::words::{self, Words, tidy, words};

/// A number after one of these is part of the name.
static NUMBERED: Words = Words::new("no nr n num number ir kr dr hr of");
/// So is a small one after these.
static OFTEN_NUMBERED: Words =
    Words::new("regiment regt battalion bn battery company squadron unit brigade division");
static SQUADRONS: Words = Words::new("squadrons sqn sqns sqdn sqdns escadrons eskadronen");
/// How many words a count and a description may run to, where nothing parts them from the name.
const LONGEST_TAIL: usize = 10;

/// What lies between two marks of punctuation.
struct Part<'a> {
    start: usize,
    text: &'a str,
    /// The mark before it.
    after: char,
    bracketed: bool,
    count: Count,
}

impl Part<'_> {
    /// A count with other words, such as "250 Tories".
    fn is_loose_count(&self) -> bool {
        let leads = self.text.starts_with(|first: char| first.is_ascii_digit() || first == '~');
        let described = self.count.rest.iter().all(|word| kind::is_known(word));
        self.count.counts() && (self.count.named || described || (leads && self.bracketed))
    }

    fn is_detail(&self) -> bool {
        kind::is_description(self.text) || words::officer(self.text).is_some()
    }
}

fn parts(text: &str) -> Vec<Part<'_>> {
    let (mut all, mut start, mut after, mut open) = (Vec::new(), 0, ' ', 0_usize);
    for (at, mark) in text.char_indices().chain([(text.len(), '\n')]) {
        let (before, rest) = (&text[start..at], text.get(at + mark.len_utf8()..).unwrap_or(""));
        let follows_digit = before.ends_with(|last: char| last.is_ascii_digit());
        let parts = match mark {
            '(' | ')' | '[' | ']' | '{' | '}' | ';' | ':' | '=' | '|' | '\t' | '…' | '\n' => true,
            ',' => !(follows_digit && (digits(rest) == 3 || rest.starts_with('0'))),
            '.' => rest.starts_with('.') || (after == '.' && before.is_empty()),
            '-' | '–' | '—' if digits(rest.trim_start()) == 0 => mark == '—' || before.ends_with(' '),
            '-' | '–' | '—' => {
                let spaced_range = || {
                    before.len() < 30
                        && before.trim_end().ends_with(|last: char| last.is_ascii_digit())
                        && Count::read(before, Bare::Men).is_plain()
                };
                let is_minus = before.is_empty() && open > 0;
                !(follows_digit || is_minus || spaced_range())
            }
            _ => false,
        };
        if parts {
            let own = before.trim();
            if !own.is_empty() {
                let count = Count::read(own, Bare::Men);
                all.push(Part { start, text: own, after, bracketed: open > 0, count });
            }
            open =
                (open + usize::from("([{".contains(mark))).saturating_sub(usize::from(")]}".contains(mark)));
            (start, after) = ((at + mark.len_utf8()).min(text.len()), mark);
        }
    }
    all
}

/// The text before a part, without the punctuation that led to it.
fn name_before(text: &str, end: usize) -> String {
    let name =
        text[..end].trim_end_matches([' ', '\t', '(', '[', '{', ',', ';', ':', '=', '|', '…', '-', '–', '—']);
    let name = tidy(if name.ends_with("..") { name.trim_end_matches(['.', ' ']) } else { name });
    let unclosed = name.matches('(').count() > name.matches(')').count();
    if unclosed { name + ")" } else { name }
}

/// A line as one unit. Whether it is really a heading or a total is for the caller to say.
pub fn item(text: &str) -> Item {
    let (parts, mut item) = (parts(text), Item::default());
    let find = |test: &dyn Fn(&Part) -> bool| parts.iter().skip(1).position(test).map(|nth| nth + 1);
    let plain = find(&|part| part.count.is_plain() || (part.count.named && part.bracketed));
    // A loose count is part of the name only if the men are plainly given after it.
    let has_men = |from: &usize| parts[*from..].iter().any(|part| part.count.men.is_some());
    let counted = plain.filter(has_men).or_else(|| find(&|part| part.is_loose_count()));
    let mut first = counted.unwrap_or(parts.len());
    while first > 1 && parts[first - 1].is_detail() {
        first -= 1;
    }
    // In "20th Foot 624 (arrives turn 3)" the brackets are a note, and no part of the name.
    let noted = parts.iter().rposition(|part| !part.bracketed).map_or(parts.len(), |last| last + 1);
    if let Some(note) = parts.get(noted).filter(|_| counted.is_none()) {
        let mut bare = Item::default();
        bare.head.name = name_before(text, note.start);
        part_name_from_count(&mut bare, false);
        first = if bare.counts() { first.min(noted) } else { first };
    }
    item.in_squadrons = SQUADRONS.any(&words(text));
    item.head.name = name_before(text, parts.get(first).map_or(text.len(), |part| part.start));
    if counted.is_none() || parts[first..].iter().all(|part| part.count.men.is_none()) {
        part_name_from_count(&mut item, counted.is_none());
    }
    let mut unknown = Vec::new();
    let is_guns = |part: &Part| part.count.is_plain() && part.count.men.is_none();
    let kinds: Vec<&Part> = parts.iter().skip(first).filter(|part| is_guns(part)).collect();
    let is_mixed = kinds.len() > 1;
    if is_mixed {
        let mark = |part: &Part| if part.after == '(' || part.after == ':' { " (" } else { ", " };
        let rest: String = kinds[1..].iter().map(|part| format!("{}{}", mark(part), part.text)).collect();
        item.take_count(Count::read(&format!("{}{rest}", kinds[0].text), Bare::Men));
    }
    for part in parts.into_iter().skip(first).filter(|part| !(is_mixed && is_guns(part))) {
        if part.count.is_plain() || part.is_loose_count() {
            let rest = part.count.rest.join(" ");
            unknown
                .extend(Some(part.text).filter(|_| !part.count.rest.iter().all(|word| kind::is_known(word))));
            item.describe(if rest.is_empty() { "" } else { part.text });
            item.take_count(part.count);
        } else if kind::is_description(part.text) && part.count.weapon.is_none() {
            item.describe(part.text);
        } else if let Some(officer) = words::officer(part.text) {
            item.head.leader.get_or_insert(officer);
        } else if part.count.rest.is_empty() {
            item.head.estimate |= part.count.estimate && item.head.men.is_some();
            item.take_count(part.count);
        } else {
            unknown.push(part.text);
        }
    }
    if !unknown.is_empty() {
        item.remarks.push(doubt(format!("{} is not understood", quoted(&unknown.join(", ")))));
    }
    item
}

/// Finds a count that only a space parts from the name: "7th Foot 167", or "200 Legion infantry".
fn part_name_from_count(item: &mut Item, may_lead: bool) {
    let name = item.head.name.clone();
    let whole = Count::read(&name, Bare::Men);
    if whole.is_plain() && may_lead && !words::is_total(&name) && !name.contains('/') {
        // Guns are a name in themselves; a bare number has none.
        item.head.name = if whole.guns.is_some() { name } else { String::new() };
        return item.take_count(whole);
    }
    let gaps: Vec<usize> = name.match_indices(' ').map(|(at, _)| at).collect();
    for &gap in &gaps[gaps.len().saturating_sub(LONGEST_TAIL)..] {
        let (front, tail) = (&name[..gap], &name[gap + 1..]);
        let (count, first) = (Count::read(tail, Bare::Men), tail.split(' ').next().unwrap_or(""));
        let opening = Count::read(first, Bare::Men);
        let opens = first.starts_with(|first: char| first.is_ascii_digit()) || opening.estimate;
        let last = words(front).pop().unwrap_or_default();
        let numbered = NUMBERED.has(&last)
            || (OFTEN_NUMBERED.has(&last) && count.men < Some(100) && count.rest.is_empty());
        let described = count.rest.iter().all(|word| kind::is_known(word));
        let calibre = opening.weapon.is_some() && opening.guns.is_none();
        let in_brackets = front.matches('(').count() > front.matches(')').count();
        if opens
            && (count.named || !in_brackets)
            && !calibre
            && opening.rest.is_empty()
            && count.counts()
            && described
            && (count.named || !numbered)
        {
            if !count.named && !count.estimate {
                item.remarks.push(assumed("a number after a name is its men"));
            }
            item.head.name = name_before(front, front.len());
            item.describe(if count.rest.is_empty() { "" } else { tail });
            return item.take_count(count);
        }
    }
    for &gap in gaps.iter().take(4).rev().filter(|_| may_lead) {
        let (front, rest) = (&name[..gap], &name[gap + 1..]);
        let count = Count::read(front, Bare::Men);
        if count.is_plain()
            && !front.contains('/')
            && !front.ends_with('.')
            && front.contains(char::is_numeric)
        {
            item.remarks.push(match count.men {
                Some(..100) if !count.named => {
                    doubt(format!("{} is read as its men, but may be its number", quoted(front)))
                }
                _ => assumed("a number before a name is its strength"),
            });
            item.head.name = rest.strip_prefix("the ").unwrap_or(rest).to_owned();
            return item.take_count(count);
        }
    }
}

/// A line as a heading and its units, where it runs on: "Reserve: 71st Foot (249), 17th Dragoons (50)".
pub fn items(text: &str) -> Vec<Item> {
    let parts = parts(text);
    let last_count = parts.iter().rposition(|part| part.count.is_plain()).unwrap_or(0);
    let (mut starts, mut counted) = (vec![0], false);
    for part in &parts[..last_count] {
        let is_name =
            !part.bracketed && !part.count.rest.is_empty() && !part.is_detail() && !part.count.named;
        if counted && is_name && matches!(part.after, ',' | ';' | ')') {
            starts.push(part.start);
            counted = false;
        }
        counted |= part.count.is_plain();
    }
    let heading = parts.get(1).filter(|part| {
        let names_unit = !part.is_detail() && !part.count.counts() && !words::is_total(parts[0].text);
        let heads = starts.len() > 1 || (words::is_formation(parts[0].text) && words::is_unit(part.text));
        part.after == ':' && last_count > 1 && names_unit && heads
    });
    let mut all = Vec::new();
    if let Some(part) = heading {
        starts[0] = part.start;
        all.push(Item { sort: Sort::Heading, ..item(&text[..part.start]) });
    }
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    for (&start, end) in starts.iter().zip(ends) {
        let own = text[start..end].trim();
        let own = if start > 0 { own.strip_prefix("and ").unwrap_or(own) } else { own };
        all.push(Item { depth: usize::from(heading.is_some()), ..item(own) });
    }
    all
}

/// Text without footnote marks, or the markup of Markdown and wikis.
pub fn unmarked(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, inside)) = rest.split_once('[') {
        let closed = inside.split_once(']');
        let link = closed.and_then(|(link, after)| link.strip_prefix('[').zip(after.strip_prefix(']')));
        plain.push_str(before);
        rest = match (link, closed) {
            (Some((link, after)), _) => {
                plain.push_str(link.rsplit('|').next().unwrap_or(link));
                after
            }
            (_, Some((words, after))) if after.starts_with("(http") => {
                plain.push_str(words);
                after.split_once(')').map_or("", |(_, after)| after)
            }
            // "[1]" is a footnote, but "Foot [44]" is a strength.
            (_, Some((note, after))) if is_footnote(note, before.ends_with(' ')) => after,
            _ => {
                plain.push('[');
                inside
            }
        };
    }
    (plain + rest).replace("**", "").replace("'''", "")
}

fn is_footnote(note: &str, spaced: bool) -> bool {
    let numbered = digits(note) == note.len() && note.len() <= 3 && !spaced;
    numbered || note.len() == 1 || note == "edit" || note == "citation needed" || note.starts_with("note ")
}

//! What a name or a line seems to be, from its words.

use std::collections::HashSet;
use std::sync::OnceLock;

/// A vocabulary, in lower case and without accents.
pub struct Words(&'static str, OnceLock<HashSet<&'static str>>);

impl Words {
    pub const fn new(list: &'static str) -> Words {
        Words(list, OnceLock::new())
    }

    pub fn has(&self, word: &str) -> bool {
        self.1.get_or_init(|| self.0.split_whitespace().collect()).contains(word)
    }

    pub fn any(&self, words: &[String]) -> bool {
        words.iter().any(|word| self.has(word))
    }
}

pub static NATIONS: Words = Words::new(
    "allied allies american americans anglo austria austrian austrians baden bavaria bavarian bavarians belgian \
     britain british brunswick brunswicker canadian confederacy confederate confederates continental crown cs csa \
     danes danish denmark dutch england english federal federals france franco french german germans hanover \
     hanoverian hanoverians hessian hessians hungarian imperial imperialist imperialists irish italian jacobite \
     jacobites kgl loyalist loyalists mexican mexicans nassau neapolitan ottoman ottomans patriot patriots \
     piedmontese poland poles polish portugal portuguese prussia prussian prussians rebel rebels russia russian \
     russians savoy saxon saxons saxony scots scottish sicilian spain spanish sweden swedes swedish swiss texian \
     turkish turks union us usa westphalian wurttemberg",
);
static ARMIES: Words = Words::new("army armies armee armeen ejercito forces");
static SIDE_FILLERS: Words = Words::new("the and army forces force troops side");
static FORMATIONS: Words = Words::new(
    "brigade brigades bde brigada division div corps korps wing column command reserve reserves vanguard van \
     rearguard centre center flank flugel treffen aile colonne kolonne avantgarde garrison",
);
static UNITS: Words = Words::new(
    "regiment regt rgt battalion battalions bn btn bataillon battery bty batterie company companies coy co squadron \
     squadrons sqn troop section detachment foot fusiliers highlanders dragoons hussars volunteers ir pdr pdrs",
);
static RANKS: Words = Words::new(
    "general gen genl generalmajor generalleutnant gm gl gdi gdk fml fzm fm mg bg ltg lg gdb gdd brigadier brig \
     colonel col ltc oberst overste major maj captain capt cpt lieutenant lieut marshal marechal feldmarschall \
     majgen briggen ltgen ltcol",
);
static BEFORE_RANKS: Words = Words::new("lt field bvt brevet");
static LEADS: Words = Words::new("commander commanding commanded cinc cdr leader led under");
static TOTALS: Words = Words::new(
    "total totals subtotal subtotals sum summa summe gesamt insgesamt zwischensumme totaal totalt totale totaux \
     aggregate altogether",
);
static TOTAL_FILLERS: Words = Words::new(
    "sub sous grand in all for of the strength men guns roughly about approx approximately overall",
);
static TITLES: Words = Words::new(
    "battle bataille schlacht oob orbat scenario source sources note notes references exported printed http https \
     copyright january february april june july september october november december",
);

/// Lower case, without accents.
pub fn fold(word: &str) -> String {
    let plain = |letter| match letter {
        'à'..='å' => 'a',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ò'..='ö' | 'ø' => 'o',
        'ù'..='ü' => 'u',
        'ç' => 'c',
        'ñ' => 'n',
        other => other,
    };
    word.chars().flat_map(char::to_lowercase).filter(|&letter| !is_accent(letter)).map(plain).collect()
}

pub fn is_accent(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}')
}

pub fn words(text: &str) -> Vec<String> {
    let parts = text.split(|letter: char| !letter.is_alphanumeric() && !is_accent(letter));
    parts.filter(|part| !part.is_empty()).map(fold).collect()
}

/// One space between words, and nothing unseen.
pub fn tidy(text: &str) -> String {
    let seen = text.replace(['\u{200b}', '\u{feff}', '\u{ad}', '\u{200e}', '\u{200f}'], "");
    let parts = seen.split(|letter: char| letter.is_whitespace() || letter.is_control());
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn is_side(name: &str) -> bool {
    let words = words(name);
    let nation = NATIONS.any(&words) && words.iter().all(|word| NATIONS.has(word) || SIDE_FILLERS.has(word));
    let service = words.iter().any(|word| matches!(word.as_str(), "artillery" | "cavalry" | "troops"));
    nation || (ARMIES.any(&words) && !FORMATIONS.any(&words) && !UNITS.any(&words) && !service)
}

/// The nation in a side's name: "British" in "The British Army".
pub fn nation_of(side: &str) -> Option<String> {
    let mut named = side.split(' ').filter(|word| !SIDE_FILLERS.has(&fold(word)));
    let (first, second) = (named.next()?, named.next());
    let word = fold(first);
    (second.is_none() && NATIONS.has(&word) && !word.starts_with("allie")).then(|| first.to_owned())
}

/// A brigade, a wing or the like.
pub fn is_formation(name: &str) -> bool {
    let words = words(name);
    let placed = words.windows(2).any(|pair| match (pair[0].as_str(), pair[1].as_str()) {
        ("main" | "first" | "second" | "third" | "front" | "rear", "line" | "body") => true,
        (first, second) => matches!(first, "advance" | "advanced" | "rear") && second == "guard",
    });
    let placed = placed || matches!(&words[..], [word] if matches!(word.as_str(), "left" | "right" | "rear"));
    (placed || FORMATIONS.any(&words)) && !UNITS.any(&words)
}

pub fn is_unit(name: &str) -> bool {
    UNITS.any(&words(name)) || (name.starts_with(|first: char| first.is_ascii_digit()) && !is_formation(name))
}

/// How far down the chain of command a name is, where its words say.
pub fn level(name: &str) -> Option<u8> {
    let of = |word: &String| match word.as_str() {
        "corps" | "korps" => Some(1),
        "division" | "div" => Some(2),
        "brigade" | "bde" | "brigada" => Some(3),
        _ => None,
    };
    if is_side(name) { Some(0) } else { words(name).iter().find_map(of) }
}

/// The officer in "Lt Col Tarleton", "Commander: Tarleton" or "led by Tarleton".
pub fn officer(text: &str) -> Option<String> {
    let words = words(text);
    let (first, second) = (words.first()?, words.get(1)?);
    if LEADS.has(first) {
        let name = match text.split_once(':') {
            Some((_, name)) => name,
            None if second == "by" => text.splitn(3, ' ').nth(2)?,
            None => text.split_once(' ')?.1,
        };
        return Some(tidy(name.trim_start_matches(['-', '–', ' ']))).filter(|name| !name.is_empty());
    }
    let ranked = RANKS.has(first) || (BEFORE_RANKS.has(first) && RANKS.has(second));
    // "Colonel Lee's Legion" is no officer, but "Général de division Friant" is.
    let owns = text.contains("'s ") || text.contains("’s ");
    let troops = UNITS.any(&words) || (FORMATIONS.any(&words) && second != "de");
    (ranked && !owns && !troops).then(|| tidy(text))
}

/// A name that begins or ends with a word for a total.
pub fn is_total(name: &str) -> bool {
    let words = words(name);
    let mut telling = words.iter().filter(|word| !TOTAL_FILLERS.has(word));
    let ends = [telling.next(), telling.next_back()];
    ends.into_iter().flatten().any(|word| TOTALS.has(word)) || words == ["in", "all"]
}

/// What a total says that it is of: "main line", or nothing.
pub fn total_of(name: &str) -> String {
    let mut words = words(name);
    words.retain(|word| !TOTALS.has(word) && !TOTAL_FILLERS.has(word));
    words.join(" ")
}

pub fn is_title(text: &str) -> bool {
    let words = words(text);
    let year = |word: &String| word.parse().is_ok_and(|year: u32| (1600..2100).contains(&year));
    let placed = text.contains(" at ") && side_in_title(text).is_some();
    TITLES.any(&words) || words.iter().any(year) || placed || words.len() > 14
}

/// The side in a title such as "British Army at Cowpens, 1781" or "Union order of battle".
pub fn side_in_title(title: &str) -> Option<String> {
    let parts: Vec<&str> =
        title.split([' ', ',', ':']).skip_while(|word| fold(word) == "the").take(2).collect();
    let [nation, next] = parts[..] else { return None };
    match fold(next).as_str() {
        _ if !NATIONS.has(&fold(nation)) => None,
        "army" | "forces" => Some(parts.join(" ")),
        "order" | "oob" | "at" => Some(nation.to_owned()),
        _ => None,
    }
}

pub fn is_ditto(text: &str) -> bool {
    let mark = text.trim_matches(['-', '–', '—', ' ', '.']);
    matches!(mark, "\"" | "\"\"" | "''" | "〃" | "”" | "“" | "„" | "»" | "″" | "’’" | ",," | "^" | "↑")
        || (mark.len() <= 13
            && matches!(
                &*fold(mark),
                "do" | "ditto" | "dito" | "idem" | "id" | "same" | "as above" | "same as above"
            ))
}

/// A cell that says there is nothing, or that nothing is known.
pub fn is_nothing(text: &str) -> bool {
    text.chars().all(|mark| matches!(mark, '-' | '–' | '—' | '?' | '.' | ' '))
        || (text.len() <= 9
            && matches!(
                &*fold(text),
                "n/a" | "na" | "none" | "nil" | "unknown" | "not known" | "tbc" | "null"
            ))
}

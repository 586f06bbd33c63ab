//! Seeded, so that a failure comes again. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer run.

use crate::books::{ods, ods_rows, xlsx, xlsx_cells};
use crate::samples::SAMPLES;
use crate::workbooks::TABLE;
use linstock_core::head_count::{HeadCount, Seasoning, Service};
use linstock_oob::{Mends, SourceLine};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const SCRAPS: [&str; 48] = [
    "\n",
    "\n",
    "\n  ",
    "\n- ",
    "\t",
    ",",
    ";",
    "|",
    "\"",
    "(",
    ")",
    "[",
    "]",
    "[[",
    ":",
    " ",
    "  ",
    "-",
    "–",
    ".",
    "..",
    "#",
    "=",
    "*",
    "'",
    "x",
    "0",
    "2",
    "167",
    "1,100",
    "4294967296",
    "-pdr",
    " guns",
    " men",
    "c. ",
    "Total",
    "Brigade",
    "British",
    "Col ",
    "Unit",
    "Men",
    "do.",
    "é",
    "İ",
    "\u{a0}",
    "<",
    "/>",
    "&",
];

fn config() -> ProptestConfig {
    let given = ProptestConfig::default();
    let rng_seed = if given.rng_seed == RngSeed::Random { RngSeed::Fixed(1781) } else { given.rng_seed };
    ProptestConfig { rng_seed, failure_persistence: None, ..given }
}

fn scraps(most: usize) -> impl Strategy<Value = String> {
    vec(select(&SCRAPS[..]), 0..most).prop_map(|scraps| scraps.concat())
}

/// Where to cut, how much, and what to put there.
fn edits() -> impl Strategy<Value = Vec<(Index, usize, String)>> {
    vec((any::<Index>(), 0..8_usize, scraps(4)), 1..8)
}

fn edited(bytes: &[u8], edits: &[(Index, usize, String)]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for (at, cut, scrap) in edits {
        let at = at.index(bytes.len() + 1);
        bytes.splice(at..(at + cut).min(bytes.len()), scrap.bytes());
    }
    bytes
}

/// It is refused with a cure, or every unit has a name and a line that is shown and not skipped.
fn is_sound(bytes: &[u8], mends: &Mends) {
    let order = match linstock_oob::read("a.csv", bytes, mends) {
        Ok(order) => order,
        Err(problem) => {
            return assert!(!problem.cure.is_empty() && !problem.fault.contains("cannot be parsed"));
        }
    };
    for listed in &order.units {
        assert!(!listed.unit.name.is_empty() && !listed.unit.name.contains(char::is_control), "{listed:?}");
        assert!(order.lines.iter().any(|line| line.line == listed.line));
    }
}

fn unit() -> impl Strategy<Value = HeadCount> {
    let name = || "[=+@'-]?[A-Za-zÅé<>\",;|0-9]{1,8}( [a-z0-9(),]{1,6})?|Total|do\\.|1st Brigade|\\?";
    let service =
        select(&[Service::Infantry, Service::LightCavalry, Service::MountedInfantry, Service::Riflemen][..]);
    let quality = option::of(select(&[Seasoning::Militia, Seasoning::Trained, Seasoning::Guards][..]));
    let names = (name(), name(), vec(name(), 0..3), name(), name());
    (names, option::of((1..9000_u32, any::<bool>())), 0..9_u32, service, quality).prop_map(
        |((side, command, above, name, nation), men, guns, service, quality)| HeadCount {
            side,
            command,
            above,
            name,
            men: men.map(|(men, _)| men),
            estimate: men.is_some_and(|(_, estimate)| estimate),
            guns,
            service: Some(service),
            quality,
            nation: Some(nation),
            ..HeadCount::default()
        },
    )
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_text_is_read_or_refused(text in scraps(60), bytes in vec(any::<u8>(), 0..100)) {
        is_sound(text.as_bytes(), &Mends::default());
        is_sound(format!("side,command,unit,men,guns\n{text}").as_bytes(), &Mends::default());
        is_sound(format!("unit\tbrigade\n{text}").as_bytes(), &Mends::default());
        is_sound(&bytes, &Mends::default());
    }

    #[test]
    fn so_is_a_damaged_or_mended_sample(nth in 0..6_usize, edits in edits(), line in 1..12_u32, text in scraps(12)) {
        is_sound(&edited(SAMPLES[nth].1, &edits), &Mends::default());
        is_sound(SAMPLES[nth].1, &Mends { lines: vec![SourceLine { line, text }], ..Mends::default() });
    }

    #[test]
    fn so_is_a_workbook_damaged_within(edits in edits()) {
        let damaged = |xml: String| String::from_utf8_lossy(&edited(xml.as_bytes(), &edits)).into_owned();
        let merged = xlsx_cells(TABLE) + r#"<mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#;
        is_sound(&xlsx(&[("Units", &damaged(merged))], &[]), &Mends::default());
        is_sound(&ods(&damaged(ods_rows(TABLE))), &Mends::default());
    }

    #[test]
    fn the_clean_file_reads_back_the_same_and_holds_no_formula(units in vec(unit(), 1..6)) {
        let file = linstock_oob::csv(&units);
        let order = crate::read("a.csv", &file);
// No reading leaves two spellings of one command, or a name such as "2nd do." that could be spelt out.
        let respelt = |text: &str| text.contains("is the same as") || text.contains("ditto in a name");
        prop_assume!(!order.warnings.iter().any(|warning| respelt(&warning.text)));
prop_assert_eq!(order.head_counts(), units, "{}", file);
        for record in csv::Reader::from_reader(file.as_bytes()).records() {
            prop_assert!(record.unwrap().iter().all(|cell| cell == "-" || !cell.starts_with(['=', '+', '-', '@'])));
        }
    }

    /// Whatever a slip does to a sample, the men stay the same, or the reader has something new to say.
    #[test]
    fn no_stray_mark_changes_the_men_in_silence(nth in select(&[0, 2, 5][..]), at in any::<Index>(), mark in select(&SCRAPS[..19])) {
        let (name, bytes) = SAMPLES[nth];
        // Within a number, a mark may make another sound one, such as "6-9".
        let place = at.index(bytes.len() + 1);
        prop_assume!(!bytes.get(place.saturating_sub(1)..=place).is_some_and(|pair| pair.iter().all(u8::is_ascii_digit)));
        let slipped = crate::read(name, edited(bytes, &[(at, 0, mark.to_owned())]));
        let men: u32 = slipped.units.iter().filter_map(|listed| listed.unit.men).sum();
        prop_assert!(men == 1079 || !crate::doubts(&slipped).is_empty(), "{:?}", slipped.lines);
    }
}

//! The British at Cowpens, in six files and in other spellings of them.

use crate::books::{ods, ods_rows, xlsx, xlsx_cells};
use crate::{doubts, read, skipped, warns};
use linstock_core::head_count::{HeadCount, Seasoning::*, Service::*};
use linstock_oob::OrderOfBattle;

macro_rules! samples {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("../samples/", $name)) as &[u8])),*] };
}

pub const SAMPLES: [(&str, &[u8]); 6] = samples!(
    "cowpens-1-clean.csv",
    "cowpens-2-semicolon.csv",
    "cowpens-3-headers.tsv",
    "cowpens-4-loose-numbers.csv",
    "cowpens-5-workbook.xlsx",
    "cowpens-6-indented.txt"
);

fn text(nth: usize) -> &'static str {
    str::from_utf8(SAMPLES[nth - 1].1).unwrap()
}

#[track_caller]
fn is_cowpens(order: &OrderOfBattle) {
    let (light, main, prince) =
        ("Light Infantry", "Main Line", "Prince of Wales's American Regiment, light company");
    let force = [
        (light, "16th Foot detachment", LightInfantry, 44, 0, Veteran, "British"),
        (light, "71st Foot light companies", LightInfantry, 69, 0, Elite, "British"),
        (light, prince, LightInfantry, 28, 0, Regular, "Loyalist"),
        (main, "British Legion Infantry", Infantry, 200, 0, Regular, "Loyalist"),
        (main, "7th Royal Fusiliers", Infantry, 167, 0, Regular, "British"),
        (main, "Royal Artillery 3-pdrs", Artillery, 22, 2, Regular, "British"),
        ("Reserve", "1/71st Highlanders", Infantry, 249, 0, Veteran, "British"),
        ("Cavalry", "17th Light Dragoons", Cavalry, 50, 0, Elite, "British"),
        ("Cavalry", "British Legion Dragoons", Cavalry, 250, 0, Regular, "Loyalist"),
    ];
    let force = force.map(|(command, name, service, men, guns, quality, nation)| HeadCount {
        side: "British".into(),
        command: command.into(),
        name: name.into(),
        men: Some(men),
        guns,
        service: Some(service),
        quality: Some(quality),
        nation: Some(nation.into()),
        pounds: (guns > 0).then_some(3.0),
        ..HeadCount::default()
    });
    let read =
        order.head_counts().into_iter().map(|unit| HeadCount { estimate: false, weapon: None, ..unit });
    assert_eq!(read.len(), force.len(), "{order:?}");
    read.zip(force).for_each(|(read, unit)| assert_eq!(read, unit, "{:?}", order.lines));
}

#[test]
fn all_six_read_alike_and_only_the_rounded_total_is_questioned() {
    for (name, bytes) in SAMPLES {
        let order = read(name, bytes);
        is_cowpens(&order);
        let rounded = ["line 11: the stated total is 1,100 men, but the units add up to 1,079"];
        assert_eq!(doubts(&order), if name.contains("loose") { &rounded[..] } else { &[] }, "{name}");
        is_cowpens(&read("pasted", bytes));
        is_cowpens(&read("clean.csv", linstock_oob::csv(&order.head_counts())));
    }
}

#[test]
fn lines_are_numbered_as_an_editor_shows_them() {
    let order = read("a.csv", text(2));
    assert_eq!(Vec::from_iter(order.units.iter().map(|unit| unit.line)), [4, 5, 6, 8, 9, 10, 12, 14, 15]);
    assert_eq!(skipped(&order), [1, 3, 17]);
    warns(&read("a.tsv", text(3)), 3, "a blank side or command is the one above");
    warns(&read("a.txt", text(6)), 5, "no nation is given");
}

#[test]
fn hedged_numbers_are_marked_as_estimates() {
    let estimates: Vec<bool> =
        read("a.csv", text(4)).units.iter().map(|listed| listed.unit.estimate).collect();
    assert_eq!(estimates, [true, false, true, false, false, true, false, false, true]);
}

#[test]
fn any_encoding_and_line_end() {
    for nth in [1, 2, 3, 4, 6] {
        let plain = text(nth).trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for mark in ["\u{feff}", ""] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                is_cowpens(&read(
                    "a",
                    format!("{mark}{plain}").encode_utf16().flat_map(order).collect::<Vec<_>>(),
                ));
            }
        }
        is_cowpens(&read("a", plain.replace('\n', "\r")));
        is_cowpens(&read("a", encoding_rs::WINDOWS_1252.encode(&plain).0));
    }
}

#[test]
fn accents_survive_windows_1252() {
    for name in ["Årnfelt", "Jäger", "Légère", "Caçadores", "Wales’s", "Småland", "Würzburg", "Cataluña"]
    {
        let order = read("a.csv", encoding_rs::WINDOWS_1252.encode(&format!("unit;men\n{name};200\n")).0);
        assert_eq!(order.units[0].unit.name, name);
        assert!(order.warnings.iter().any(|warning| warning.text.contains("windows-1252")));
    }
}

#[test]
fn the_table_in_other_shapes() {
    let bars = text(3).replace('\t', "|");
    let framed: String = bars.lines().map(|line| format!("| {line} |\n")).collect();
    let cornered: String = bars.lines().map(|line| format!("||{line}\n")).collect();
    let reversed = bars.lines().map(|line| line.rsplit('|').collect::<Vec<_>>().join(";") + "\n");
    is_cowpens(&read("a.md", framed.replacen('\n', "\n|:--|--|--|--:|--|--|--|--|\n", 1)));
    is_cowpens(&read("a.csv", reversed.collect::<String>()));
    is_cowpens(&read("a.csv", format!("sep=;\n\n{}", cornered.replace('|', ";"))));
    is_cowpens(&read("a.csv", text(1).replace('"', "")));
    is_cowpens(&read("a.csv", text(1).replace(",", ", ").replace(",  ", ", ")));
    is_cowpens(&read("a.csv", text(1).split_once('\n').unwrap().1));
    is_cowpens(&read("a.tsv", text(3).replace("\n\t\t", "\n\"\t\"\t").replace("\n\t", "\ndo.\t")));
    is_cowpens(&read("a.xlsx", xlsx(&[("Units", &xlsx_cells(&format!("\n\n{cornered}")))], &[])));
    is_cowpens(&read("a.ods", ods(&ods_rows(&format!("\n\n{cornered}")))));
}

#[test]
fn the_list_in_other_shapes() {
    let (command, unit) = ("\n    ", "\n        ");
    for (for_command, for_unit) in [
        ("\n\t", "\n\t\t"),
        ("\n ", "\n  "),
        ("\n- ", "\n  - "),
        ("\n* ", "\n** "),
        ("\n•\t", "\no\t"),
        ("\n## ", "\n1. "),
        ("\n1) ", "\na) "),
        ("\n", "\n- "),
        ("\n", "\n  "),
        ("\n", "\n"),
        ("\n\u{a0}\u{a0}", "\n\u{a0}\u{a0}\u{a0}\u{a0}"),
    ] {
        let list = text(6).replace(unit, "\0").replace(command, for_command).replace('\0', for_unit);
        let list =
            if for_command.contains('#') { list.replace("\nBritish\n", "\n# British\n") } else { list };

        let order = read("a.txt", list);
        is_cowpens(&order);
        assert_eq!(doubts(&order), [""; 0]);
    }
    is_cowpens(&read("a.txt", text(6).replace("    Reserve", "     Reserve").replace("  7th", "   7th")));
    for (open, close) in [(": ", ","), (" – ", ";"), (" [", "]"), (", ", ","), ("\t", "\t"), (" ", " ")] {
        is_cowpens(&read("a.txt", text(6).replace(" (", open).replace(')', close)));
    }
    let staircase = text(6).replace("    ", "|");
    is_cowpens(&read("a.xlsx", xlsx(&[("Units", &xlsx_cells(&staircase))], &[])));
}

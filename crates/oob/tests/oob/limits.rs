use crate::books::{ods, ods_rows, xlsx, xlsx_cells};
use crate::workbooks::{TABLE, UNITS};
use crate::{read, refused, roll, warns};

#[test]
fn two_thousand_units_and_no_more() {
    let table =
        |units| (0..units).fold("Unit|Men\n".to_owned(), |table, nth| table + &format!("{nth}th Foot|500\n"));
    let list = |units| (0..units).map(|nth| format!("{nth}th Foot (500)\n")).collect::<String>();
    assert_eq!(read("a", table(2000)).units.len(), 2000);
    assert_eq!(read("a", list(2000)).units.len(), 2000);
    refused("a", table(2001), "limit of 2,000 units at line 2002");
    refused("a", list(2001), "limit of 2,000 units at line 2001");
    refused("a", list(100_000), "limit of 2,000 units");
    refused("a", format!("{}\n", "word ".repeat(190)).repeat(3000), "limit of 2,000 units");
}

#[test]
fn text_too_big_too_wide_or_too_deep() {
    refused("a", vec![b' '; 10_000_001], "10 MB");
    refused(
        "a",
        format!("unit,men\n{}7th,1\n{}", "7th,1\n".repeat(200), "x,".repeat(300)),
        "200 columns at line 203",
    );
    refused(
        "a",
        (0..70).map(|depth| format!("{}Wing\n", "  ".repeat(depth))).collect::<String>(),
        "64 levels",
    );
    let order = read("a", format!("unit,men\n{},167", "é".repeat(5000)));
    assert_eq!(order.units[0].unit.name.chars().count(), 200);
    warns(&order, 2, "200 letters");
}

#[test]
fn an_archive_that_unpacks_too_far_whatever_it_declares() {
    let mut bomb = xlsx(&[("Units", &xlsx_cells(TABLE))], &[("filler", &vec![0; 100_000_001])]);
    refused("a.xlsx", &bomb, "100 MB unpacked");
    while let Some(at) = bomb.windows(4).position(|size| size == 100_000_001_u32.to_le_bytes()) {
        bomb[at..at + 4].copy_from_slice(&1000_u32.to_le_bytes());
    }
    let fault = linstock_oob::read("a.xlsx", &bomb, &Default::default()).unwrap_err().fault;
    assert!(fault.contains("100 MB unpacked") || fault.contains("damaged"), "{fault}");
    refused("a.xlsx", xlsx(&[], &[("xl/styles.xml", "<xf/>".repeat(500_001).as_bytes())]), "500,000 tags");
}

#[test]
fn an_ods_that_repeats_itself_without_end() {
    let rows = ods_rows("7th Foot|167");
    let down =
        rows.replace("<table:table-row", r#"<table:table-row table:number-rows-repeated="4000000000""#);
    let across =
        rows.replace("<table:table-cell", r#"<table:table-cell table:number-columns-repeated="16384""#);
    refused("a.ods", ods(&down), "2,000 units");
    refused("a.ods", ods(&across), "200 columns");
}

#[test]
fn a_sheet_that_is_too_big_spoils_no_other() {
    let book = xlsx(&[("Returns", &xlsx_cells(&"1\n".repeat(10_001))), ("Units", &xlsx_cells(TABLE))], &[]);
    assert_eq!(roll(&read("a.xlsx", book)), UNITS);
}

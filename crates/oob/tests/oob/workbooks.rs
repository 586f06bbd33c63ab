use crate::books::{ods, ods_rows, xlsx, xlsx_cells, zipped};
use crate::{read, reads_as, refused, skipped, warns};
use linstock_core::head_count::Seasoning;

pub const TABLE: &str = "Side|Command|Unit|Men|Quality\nBritish|Van|7th Foot|167|veteran\n||71st Foot|249|";
pub const UNITS: [&str; 2] = ["British > Van > 7th Foot: 167", "British > Van > 71st Foot: 249"];

#[test]
fn the_table_is_found_on_a_later_sheet() {
    let book = xlsx(&[("Notes", &xlsx_cells("Drawn up for club night")), ("Units", &xlsx_cells(TABLE))], &[]);
    let order = reads_as("a.xlsx", book, &UNITS);
    assert_eq!((order.sheet.unwrap(), order.sheets), ("Units".into(), vec!["Notes".into(), "Units".into()]));
}

#[test]
fn a_second_sheet_of_units_is_a_doubt() {
    let order = read("a.xlsx", xlsx(&[("Ours", &xlsx_cells(TABLE)), ("Theirs", &xlsx_cells(TABLE))], &[]));
    assert_eq!(crate::doubts(&order), ["only the sheet “Ours” is read, but “Theirs” may hold units too"]);
}

#[test]
fn merged_words_belong_to_each_row_but_a_merged_number_to_one() {
    let merges = r#"<mergeCells><mergeCell ref="B2:B3"/><mergeCell ref="E2:E3"/><mergeCell ref="D2:D3"/></mergeCells>"#;
    let table = TABLE.replace("249", "");
    let spanned = ods_rows(&table)
        .replace("><text:p>vet", r#" table:number-rows-spanned="2"><text:p>vet"#)
        .replace(r#""167""#, r#""167" table:number-rows-spanned="2""#);
    for book in [xlsx(&[("Units", &(xlsx_cells(&table) + merges))], &[]), ods(&spanned)] {
        let order = read("a", book);
        assert_eq!((order.units[1].unit.quality, order.units[1].unit.men), (Some(Seasoning::Veteran), None));
        warns(&order, 3, "no men");
    }
}

#[test]
fn headings_in_two_rows() {
    let table = "Side|Command|Unit|Strength|\n|||Men|Guns\nBritish|Van|RA|22|2";
    reads_as("a.xlsx", xlsx(&[("Units", &xlsx_cells(table))], &[]), &["British > Van > RA: 22 + 2"]);
}

#[test]
fn a_fraction_in_a_cell_is_not_taken_for_thousands() {
    let order = read("a.xlsx", xlsx(&[("Units", &xlsx_cells("Unit|Men\n7th Foot|1.125"))], &[]));
    assert_eq!(order.units[0].unit.men, None);
    warns(&order, 2, "cannot be a number of men");
}

#[test]
fn a_stray_cell_in_the_far_corner_is_only_a_skipped_line() {
    let stray = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    let order = read("a.xlsx", xlsx(&[("Units", &xlsx_cells(TABLE).replace("</sheetData>", stray))], &[]));
    assert_eq!((order.units.len(), skipped(&order)), (2, vec![1, 1_048_576]));
    assert_eq!(order.columns.last().unwrap().letter, "XFD");
}

#[test]
fn the_padding_and_comments_of_an_ods_are_passed_over() {
    let padding = r#"<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>"#;
    let commented =
        "<office:annotation><text:p>check</text:p></office:annotation>\n  <text:p>7th<text:s/>F&#111;ot";
    let order = reads_as(
        "a.ods",
        ods(&(padding.to_owned() + &ods_rows(TABLE).replace("<text:p>7th Foot", commented))),
        &UNITS,
    );
    assert_eq!(order.units[0].line, 1_048_002);
}

#[test]
fn other_files_are_refused_with_a_cure() {
    let book = xlsx(&[("Units", &xlsx_cells(TABLE))], &[]);
    refused("a.xlsx", &book[..book.len() / 2], "a.xlsx: the workbook is damaged");
    refused("a.docx", zipped(&[("word/document.xml", b"<w/>")]), "not an xlsx or ods");
    refused("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as xlsx");
    refused("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor a workbook");
    refused("a.xlsx", xlsx(&[("Units", "<sheetData/>")], &[]), "nothing in it");
}

use crate::books::{xlsx, xlsx_cells};
use crate::samples::SAMPLES;
use crate::workbooks::{TABLE, UNITS};
use crate::{read, roll};
use linstock_oob::{ColumnMend, Holds, Layout, Mends, SourceLine};

fn mended(file: impl AsRef<[u8]>, mends: Mends) -> Vec<String> {
    roll(&linstock_oob::read("a", file.as_ref(), &mends).unwrap())
}

fn line(line: u32, text: &str) -> Mends {
    Mends { lines: vec![SourceLine { line, text: text.into() }], ..Mends::default() }
}

#[test]
fn lines_given_back_unchanged_change_nothing() {
    for (name, bytes) in SAMPLES {
        let first = read(name, bytes);
        let mends = Mends { lines: first.lines.clone(), ..Mends::default() };
        assert_eq!(linstock_oob::read(name, bytes, &mends).unwrap(), first);
    }
}

#[test]
fn a_line_is_mended_or_struck_out() {
    let table = TABLE.replace('|', ",");
    let book = xlsx(&[("Units", &xlsx_cells(TABLE))], &[]);
    for file in [table.as_bytes(), &book] {
        assert_eq!(
            mended(file, line(3, "| Rear | A \\| B, C | 50")),
            [UNITS[0], "British > Rear > A | B, C: 50"]
        );
        assert_eq!(mended(file, line(3, "")), UNITS[..1]);
    }
    assert_eq!(mended(table, line(3, ",,Legion,50,"))[1], "British > Van > Legion: 50");
    assert_eq!(mended("British\n  Van\n    7th Foot (l67)", line(3, "    7th Foot (167)")), UNITS[..1]);
}

#[test]
fn a_column_a_sheet_or_a_layout_is_put_right() {
    let columns = vec![ColumnMend { letter: "D".into(), holds: Holds::Men }];
    let book = xlsx(&[("A", &xlsx_cells("|Unit|Men|Fit\n|7th|200|167")), ("B", &xlsx_cells(TABLE))], &[]);
    assert_eq!(
        mended(&book, Mends { sheet: Some("A".into()), columns, ..Mends::default() }),
        [" >  > 7th: 167"]
    );
    assert_eq!(mended(&book, Mends { sheet: Some("B".into()), ..Mends::default() }), UNITS);
    let as_list = Mends { layout: Some(Layout::List), ..Mends::default() };
    assert_eq!(mended("71st, light company, 69", as_list), [" >  > 71st, light company: 69"]);
}

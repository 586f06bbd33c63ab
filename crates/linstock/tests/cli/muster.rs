use crate::{Desk, each};
use serde_json::json;

const LOOSE: &[u8] = include_bytes!("../../../oob/tests/samples/cowpens-4-loose-numbers.csv");
const WORKBOOK: &[u8] = include_bytes!("../../../oob/tests/samples/cowpens-5-workbook.xlsx");

#[test]
fn the_words_give_the_reading_its_totals_and_what_was_skipped() {
    let words = Desk::new().write("a.csv", LOOSE).words("muster a.csv");
    for said in [
        "British: 4 commands, 9 units, 1,079 men, 2 guns",
        "Main Line: 389 men",
        "c. 250 men",
        "line 11: the stated total is 1,100 men, but the units add up to 1,079",
        "line 11, a total, which differs: TOTAL (roughly)",
    ] {
        assert!(words.contains(said), "`{said}` is not in:\n{words}");
    }
}

#[test]
fn json_gives_each_unit_and_the_warnings_as_strings() {
    let read = Desk::new().write("a.csv", LOOSE).json("muster a.csv");
    let men: Vec<_> = each(&read["units"]).map(|unit| unit["men"].as_u64().unwrap()).collect();
    assert_eq!(men, [44, 69, 28, 200, 167, 22, 249, 50, 250]);
    let guns = &read["units"][5];
    let said = ["side", "command", "name", "guns"].map(|key| guns[key].clone());
    assert_eq!(said, [json!("British"), json!("Main Line"), json!("Royal Artillery 3-pdrs"), json!(2)]);
    assert!(read["warnings"][0].as_str().unwrap().contains("1,100"));
}

#[test]
fn the_clean_file_reads_back_the_same_and_holds_no_formula() {
    let desk = Desk::new();
    desk.write("a.csv", "side,command,unit,men\n@Reds,<script>,=1+1,c. 200\n,,Årnfelt,300\n");
    let read = desk.json("muster a.csv -o clean.csv");
    assert_eq!(read["units"][0]["name"], "=1+1");
    assert!(desk.read("clean.csv").contains("\n'@Reds,<script>,,'=1+1,,c. 200,"));
    assert_eq!(desk.json("muster clean.csv")["units"], read["units"]);
    desk.refuses("muster a.csv -o ./a.csv", &["the file being read"]);
    desk.refuses("muster a.csv -o a.xlsx", &["end it with .csv"]);
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let desk = Desk::new();
    desk.write("a.txt", "Battle of \u{1b}[2J\nReds\n  7th \u{1b}[31m\u{202e}Foot (167) \u{1b}]0;x\u{7}\n");
    for line in ["muster a.txt", "muster a.txt --json"] {
        let said = desk.run(line, 0).concat();
        assert!(said.contains("167") && !said.contains(['\u{1b}', '\u{7}', '\u{202e}']), "{said:?}");
    }
}

#[test]
fn a_wrong_guess_can_be_put_right() {
    let desk = Desk::new();
    desk.write("a.csv", "unit,men,fit\n7th Foot,200,167\n").write("a.xlsx", WORKBOOK);
    assert_eq!(desk.json("muster a.csv")["units"][0]["men"], 200);
    assert_eq!(desk.json("muster a.csv --column C=men")["units"][0]["men"], 167);
    desk.refuses("muster a.csv --column Z=men", &["unknown column `Z`", "A, B, C"]);
    desk.refuses("muster a.csv --column C=horses", &["horses", "`men`"]);
    desk.refuses("muster a.xlsx --sheet Americans", &["unknown sheet `Americans`"]);
}

#[test]
fn a_file_with_no_units_is_refused() {
    let desk = Desk::new();
    desk.write("empty.csv", "").write("bare.csv", "unit,men\n").write("a.pdf", "%PDF-1.7");
    desk.refuses("muster nowhere.csv", &["cannot read nowhere.csv"]);
    desk.refuses("muster empty.csv", &["empty.csv: there is nothing in it"]);
    desk.refuses("muster bare.csv", &["bare.csv has no units"]);
    desk.refuses("muster a.pdf", &["a PDF", "paste"]);
    desk.write("big.csv", vec![b'a'; 10_000_001]).refuses("muster big.csv", &["10 MB"]);
}

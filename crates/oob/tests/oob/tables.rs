use crate::{doubts, read, reads_as, roll, skipped, warns};

const TWO: [&str; 2] = ["British > Van > 7th Foot: 167", "British > Van > 71st Foot: 249"];

#[test]
fn other_names_for_the_columns() {
    for header in [
        "Force;Formation;Unit name;No. of men",
        "SIDE;COMMAND;BATTALION;STRENGTH (approx.)",
        "Seite;Verband;Einheit;Stärke",
        "Armée;Brigade;Unité;Effectif",
        "side_name;brigade_name;unit_name;head_count",
    ] {
        reads_as("a.csv", format!("{header}\nBritish;Van;7th Foot;167\nBritish;Van;71st Foot;249"), &TWO);
    }
}

#[test]
fn columns_that_are_not_the_men_are_passed_over_by_name() {
    let table = "#,Side,Command,Unit,Figures,Officers,Men,Killed\n1,British,Van,7th Foot,8,9,167,3\n2,,,71st Foot,12,14,249,5";
    warns(&reads_as("a.csv", table, &TWO), 1, "column E (“Figures”) is not read");
}

#[test]
fn two_columns_for_one_thing_are_a_doubt() {
    let order = read("a.csv", "Unit,Total,Men\n7th Foot,176,167");
    assert_eq!(order.units[0].unit.men, Some(167));
    warns(&order, 1, "column B (“Total”) could also be the men");
    warns(
        &read("a.csv", "Unit,Men,,Unit,Men\n7th Foot,167,,Militia,300"),
        1,
        "column D (“Unit”) could also be the name",
    );
}

#[test]
fn with_no_headings_the_guess_is_named() {
    let order =
        read("a.csv", "1,British,Van,7th Foot,167\n2,British,Van,71st Foot,249\n3,British,Van,Legion,200");
    assert_eq!(roll(&order)[..2], TWO);
    warns(&order, 1, "column D as the name, column E as the men");
}

#[test]
fn a_markdown_page_with_a_table_for_each_side() {
    let page = "\
# Cowpens

## British

| Command | Unit | Men | Guns |
|:--|:--|--:|--:|
| **Main Line** | 7th Fusiliers | 167 | |
| | Royal Artillery | 22 | 2 x 3-pdr |
| | *Subtotal* | 189 | 2 |

## Americans

| Command | Unit | Men | Guns |
|---|---|---|---|
| Howard | Marylanders | 180-220 | |
| \" | Delaware | 1.100 | |";
    reads_as(
        "a.md",
        page,
        &[
            "British > Main Line > 7th Fusiliers: 167",
            "British > Main Line > Royal Artillery: 22 + 2",
            "Americans > Howard > Marylanders: 200",
            "Americans > Howard > Delaware: 1100",
        ],
    );
}

#[test]
fn commands_as_heading_rows() {
    let table = "Unit,Men\nBritish,\nVan,\n7th Foot,167\n71st Foot,249\nSubtotal,416\nAmericans,\nPickens,\nMilitia,300\nTotal,716";
    let order = reads_as("a.csv", table, &[TWO[0], TWO[1], "Americans > Pickens > Militia: 300"]);
    assert_eq!(skipped(&order), [1, 6, 10]);
    reads_as("a.csv", "Side,Command,Unit,Men\nBritish,,,\n,Van,,416\n,,7th Foot,167\n,,71st Foot,249", &TWO);
}

#[test]
fn a_command_with_its_strength_is_not_counted_twice() {
    let table = "\
British
Unit                 Type        Men   Guns
-------------------  ---------  ----   ----
Main Line                        189
  7th Fusiliers      infantry    167
  Royal Artillery    artillery    22      2
Cavalry                          300
  17th Lt Dragoons   cavalry      50
  Legion             cavalry     250";
    reads_as(
        "a.txt",
        table,
        &[
            "British > Main Line > 7th Fusiliers: 167",
            "British > Main Line > Royal Artillery: 22 + 2",
            "British > Cavalry > 17th Lt Dragoons: 50",
            "British > Cavalry > Legion: 250",
        ],
    );
    for last in [",,Van,416", ",,,416", ",Van total,,416", "Total,,,416", ",Van,Sub-total,416"] {
        reads_as(
            "a.csv",
            format!("side,command,unit,men\nBritish,Van,7th Foot,167\n,,71st Foot,249\n{last}"),
            &TWO,
        );
    }
}

#[test]
fn a_subtotal_that_differs_is_reported_against_its_own_command() {
    let table = "side,command,unit,men,guns\nBritish,Van,7th,167,\n,,RA,22,2\n,,Total,190,2\n,Rear,71st,249,\n,,Total,249,\n,,Grand total,438,3";
    assert_eq!(
        doubts(&read("a.csv", table)),
        [
            "line 4: the stated total is 190 men, but the units of “Van” add up to 189",
            "line 7: the stated total is 3 guns, but the units add up to 2",
        ]
    );
}

#[test]
fn levels_of_command_leaders_and_careless_commas() {
    let table = "\
Side,Division,Brigade,Commander,Regiment,Men,Guns
Union,1st,1st,Meredith,19th Indiana,1,308,0
,,,,Prince's, light company,28,0
,,2nd,Cutler,7th Indiana,434,
,,\",\",2nd do.,\",
Confederate,Heth,Archer,Archer,\"1st Tennessee,281,0
,,,,7th Tennessee,249,0
,,,,,530,";
    let order = reads_as(
        "a.csv",
        table,
        &[
            "Union > 1st > 1st > 19th Indiana: 1308",
            "Union > 1st > 1st > Prince's, light company: 28",
            "Union > 1st > 2nd > 7th Indiana: 434",
            "Union > 1st > 2nd > 2nd Indiana: 434",
            "Confederate > Heth > Archer > \"1st Tennessee: 281",
            "Confederate > Heth > Archer > 7th Tennessee: 249",
        ],
    );
    let leaders: Vec<_> = order.head_counts().into_iter().map(|unit| unit.leader.unwrap()).collect();
    assert_eq!(leaders, ["Meredith", "Meredith", "Cutler", "Cutler", "Archer", "Archer"]);
    warns(&order, 2, "“1,308” is one cell");
}

#[test]
fn a_colonel_to_each_regiment_leads_no_command() {
    let order = reads_as(
        "a.csv",
        "side,brigade,unit,commander,men\nBritish,Van,7th Foot,Newmarsh,167\n,,71st Foot,McArthur,249",
        &TWO,
    );
    assert!(order.units.iter().all(|listed| listed.unit.leader.is_none()));
    warns(&order, 2, "left out");
}

#[test]
fn brigades_are_the_units_if_nothing_lower_is_named() {
    reads_as("a.csv", "Army,Corps,Brigade,Men\nFrench,I,Quiot,2000", &["French > I > Quiot: 2000"]);
    let table = "Army,Brigade,Regiment,Battalion,Men\nFrench,Quiot,54e,1st,480\n,,,2nd,482";
    reads_as("a.csv", table, &["French > Quiot > 54e, 1st: 480", "French > Quiot > 54e, 2nd: 482"]);
}

#[test]
fn units_listed_within_one_cell() {
    reads_as(
        "a.tsv",
        "Army\tBrigade\tRegiments and Others\nBritish\tVan\t\"7th Foot (167)\n71st Foot (249)\"",
        &TWO,
    );
}

#[test]
fn a_command_is_the_same_in_capitals() {
    let table = "side,command,unit,men\nBritish,Van,7th Foot,167\nBRITISH,van.,71st Foot,249";
    warns(&reads_as("a.csv", table, &TWO), 3, "“van.” is the same as “Van”");
}

#[test]
fn a_row_that_has_lost_its_blanks_or_its_units_is_a_doubt() {
    let order =
        read("a.tsv", "side\tcommand\tunit\tmen\nBritish\tVan\t7th Foot\t167\n71st Foot\t249\n\tRear\t\t");
    assert_eq!(roll(&order), TWO);
    warns(&order, 3, "short of cells");
    warns(&order, 4, "“Rear” has no units");
    let order = read("a.csv", "side,command,unit,men,guns\nBritish,Artillery,,22,2\n,,,22,2");
    assert_eq!(roll(&order), ["British > Artillery > Artillery: 22 + 2"]);
    warns(&order, 2, "it has no name");
}

#[test]
fn unknown_types_and_qualities_are_named() {
    let order = read("a.csv", "unit,type,class,men\nLegion,camelry,B+,200\nLegion,infantry,,200");
    warns(&order, 2, "“camelry” is not a known type");
    warns(&order, 2, "“B+” is not a known quality");
    warns(&order, 3, "more than once");
}

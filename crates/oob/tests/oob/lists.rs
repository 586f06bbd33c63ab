use crate::{doubts, read, reads_as, roll, skipped, warns};
use linstock_core::head_count::Service;

#[test]
fn a_wiki_page_with_officers_links_and_footnotes() {
    let page = "\
== Union order of battle ==
=== I Corps ===
MG John F. Reynolds
* 1st Division: BG James S. Wadsworth
** 1st Brigade (Iron Brigade): BG Solomon Meredith[3]
*** [[19th Indiana Infantry Regiment|19th Indiana]]: Col Samuel J. Williams (308)
*** 24th Michigan: Col Henry A. Morrow (496)
** 2nd Brigade – BG Lysander Cutler
*** 7th Indiana – 434 men
*** 76th New York - 375
* Artillery Brigade: Col Charles S. Wainwright
** Battery B, 4th United States (6 Napoleons, 123 men)
** Maine Light, 2nd Battery (B): Capt James A. Hall (six 3-inch rifles)";
    let order = reads_as(
        "a.txt",
        page,
        &[
            "Union > I Corps > 1st Division > 1st Brigade (Iron Brigade) > 19th Indiana: 308",
            "Union > I Corps > 1st Division > 1st Brigade (Iron Brigade) > 24th Michigan: 496",
            "Union > I Corps > 1st Division > 2nd Brigade > 7th Indiana: 434",
            "Union > I Corps > 1st Division > 2nd Brigade > 76th New York: 375",
            "Union > I Corps > Artillery Brigade > Battery B, 4th United States: 123 + 6",
            "Union > I Corps > Artillery Brigade > Maine Light, 2nd Battery (B): ? + 6",
        ],
    );
    let leaders = [0, 2].map(|nth| order.units[nth].unit.leader.as_deref());
    assert_eq!(leaders, [Some("BG Solomon Meredith"), Some("BG Lysander Cutler")]);
    assert_eq!(order.units[5].unit.weapon.as_deref(), Some("3-inch rifles"));
}

#[test]
fn an_archive_list_with_battalions_and_officers_before_the_men() {
    let list = "\
French Army at Maida
4 July 1806
Commanding General: Général de division Reynier
Brigade: Général de brigade Compère
  1st Légère Regiment (2)(1,810)
  42nd Line Regiment (2)(1,046)
Brigade: Général de brigade Peyri
  1/1st Swiss Regiment (30/630)
  Polish-Italian Legion (2 bns, 937 men)
Cavalry: Général de brigade Franceschi
  9th Chasseur à Cheval Regiment (4 sqns)(328)
  Horse Battery (4-6pdrs & 2-5.7\" howitzers)(112)
Source: Oman, Studies in the Napoleonic Wars, 1929";
    let order = read("a.txt", list);
    assert_eq!(
        roll(&order),
        [
            "French Army > Brigade Compère > 1st Légère Regiment: 1810",
            "French Army > Brigade Compère > 42nd Line Regiment: 1046",
            "French Army > Brigade Peyri > 1/1st Swiss Regiment: 630",
            "French Army > Brigade Peyri > Polish-Italian Legion (2 bns): 937",
            "French Army > Cavalry > 9th Chasseur à Cheval Regiment (4 sqns): 328",
            "French Army > Cavalry > Horse Battery: 112 + 6",
        ]
    );
    let kinds = [0, 4, 5].map(|nth| order.units[nth].unit.service.unwrap());
    assert_eq!(kinds, [Service::LightInfantry, Service::LightCavalry, Service::HorseArtillery]);
    warns(&order, 5, "counts battalions");
    warns(&order, 8, "several numbers");
    assert_eq!(skipped(&order), [2, 13]);
}

#[test]
fn two_sides_with_no_indents_or_brackets() {
    let list = "\
Reds
Light Infantry
16th Foot detachment 44
71st Foot light companies ..... 69
Main Line
200 British Legion Infantry
7th Royal Fusiliers, infantry, veteran, 167
2 x 3-pdr

Blues
First Line
Infantry Regiment No. 12 - 1 100
IR 7: c. 500
Reserve: 71st Foot (249), 17th Dragoons (50 sabres) and Legion (250)
Grand total 2,629";
    reads_as(
        "a.txt",
        list,
        &[
            "Reds > Light Infantry > 16th Foot detachment: 44",
            "Reds > Light Infantry > 71st Foot light companies: 69",
            "Reds > Main Line > British Legion Infantry: 200",
            "Reds > Main Line > 7th Royal Fusiliers: 167",
            "Reds > Main Line > 2 x 3-pdr: ? + 2",
            "Blues > First Line > Infantry Regiment No. 12: 1100",
            "Blues > First Line > IR 7: 500",
            "Blues > Reserve > 71st Foot: 249",
            "Blues > Reserve > 17th Dragoons: 50",
            "Blues > Reserve > Legion: 250",
        ],
    );
}

#[test]
fn with_no_indents_the_words_give_the_levels() {
    let list = "Union\n1st Division\n1st Brigade\n2nd Maine (300)\n2nd Brigade\n3rd Maine (310)\n\
                2nd Division\n1st Brigade\n4th Maine (320)\nConfederate\nArcher's Brigade\n7th Tennessee (249)";
    reads_as(
        "a.txt",
        list,
        &[
            "Union > 1st Division > 1st Brigade > 2nd Maine: 300",
            "Union > 1st Division > 2nd Brigade > 3rd Maine: 310",
            "Union > 2nd Division > 1st Brigade > 4th Maine: 320",
            "Confederate > Archer's Brigade > 7th Tennessee: 249",
        ],
    );
}

#[test]
fn with_no_numbers_only_the_words_make_a_heading() {
    let order = read("a.txt", "Americans\n1st Brigade\nMarylanders\nDelawares\n2nd Brigade\nVirginians");
    assert_eq!(
        roll(&order),
        [
            "Americans > 1st Brigade > Marylanders: ?",
            "Americans > 1st Brigade > Delawares: ?",
            "Americans > 2nd Brigade > Virginians: ?"
        ]
    );
    warns(&read("a.txt", "Americans\nPickens\nMilitia (300)"), 2, "a heading, not a unit");
}

#[test]
fn a_number_on_a_heading_is_a_total() {
    let list = "British (1,800)\n  Lights (113)\n    16th (44)\n    71st (69)\n  1st Brigade (1,700 men)\n    7th (1,667)";
    let order = read("a.txt", list);
    assert_eq!(
        roll(&order),
        ["British > Lights > 16th: 44", "British > Lights > 71st: 69", "British > 1st Brigade > 7th: 1667"]
    );
    assert_eq!(
        doubts(&order),
        [
            "line 1: the stated total is 1,800 men, but the units of “British” add up to 1,780",
            "line 5: the stated total is 1,700 men, but the units of “1st Brigade” add up to 1,667",
        ]
    );
}

#[test]
fn brigades_with_nothing_under_them_are_units() {
    let list = "French\n  I Corps\n    1st Brigade (2,000)\n    2nd Brigade (1750)";
    reads_as(
        "a.txt",
        list,
        &["French > I Corps > 1st Brigade: 2000", "French > I Corps > 2nd Brigade: 1750"],
    );
}

#[test]
fn a_number_in_a_name_is_not_its_men() {
    for name in
        ["Regiment No. 12", "IR 54", "Infanterie-Regiment Nr. 7", "Battery 2", "1/71st", "2/95 Rifles"]
    {
        let order = read("a.txt", format!("Prussians\n  Van\n    {name}\n    {name} (500)"));
        assert_eq!(
            roll(&order),
            [format!("Prussians > Van > {name}: ?"), format!("Prussians > Van > {name}: 500")]
        );
        warns(&order, 3, "no men or guns");
    }
    warns(&read("a.txt", "British\n  Van\n    7 Fusiliers"), 3, "may be its number");
}

#[test]
fn what_is_not_understood_is_named() {
    let order = read("a.txt", "Cowpens\n\nBritish\n  Van\n    7th Foot (167) plucky\n  Rear\n");
    assert_eq!(roll(&order), ["British > Van > 7th Foot: 167"]);
    warns(&order, 5, "“plucky” is not understood");
    warns(&order, 6, "“Rear” has no units");
    assert_eq!(skipped(&order), [1, 6]);
    warns(&read("a.txt", "7th Foot (167)"), 1, "no side");
    let order = read("a.txt", "British\n  Van\n    Royal Artillery (22 matrosses, 2 guns)");
    assert_eq!(roll(&order), ["British > Van > Royal Artillery: 22 + 2"]);
    warns(&order, 3, "“22 matrosses” is not understood");
}

#[test]
fn the_kinds_of_gun_in_a_mixed_battery_are_added() {
    let list = "Union\n  Reserve\n    A Battery (76 men, 2 Napoleons, 2 12-pdr howitzers)\n    \
        B Battery (100 men, 6 x 8-pdr, 2 howitzers)\n    C Battery, 6 guns (4 Napoleons, 2 Parrotts)\n";
    let units = ["A Battery: 76 + 4", "B Battery: 100 + 8", "C Battery: ? + 6"]
        .map(|unit| format!("Union > Reserve > {unit}"));
    reads_as("guns.txt", list, &units.each_ref().map(String::as_str));
    let unsure = read("guns.txt", "Union\n  Reserve\n    D Battery, 2 guns, 2 howitzers\n");
    assert_eq!(roll(&unsure), ["Union > Reserve > D Battery: ? + 4"]);
    warns(&unsure, 3, "may be the same ones");
}

#[test]
fn a_number_in_a_note_is_not_the_strength() {
    let order = read(
        "notes.txt",
        "British\n  Kempt's Brigade\n    20th Foot 624 (arrives turn 3)\n    35th Foot (raised 1701)\n    58th Foot 576 (lost 12)\n",
    );
    let men: Vec<_> = order.head_counts().into_iter().map(|unit| unit.men).collect();
    assert_eq!(men, [Some(624), None, Some(576)]);
    warns(&order, 3, "“arrives turn 3” is not understood");
    warns(&order, 4, "no men or guns");
}

#[test]
fn the_generals_of_higher_commands_are_kept_in_a_list_a_table_and_a_clean_file() {
    let list = "French\n  I Corps: Marshal Victor\n    1st Brigade: Gen Barrois\n      9e Léger (600)\n      1er Dragons, 3 sqns, 400\n";
    let table = "Side,Corps,Corps commander,Brigade,Brigade commander,Unit,Men\n\
        French,I Corps,Marshal Victor,1st Brigade,Gen Barrois,9e Léger,600\n,,,,,1er Dragons,400\n";
    let clean = linstock_oob::csv(&read("list.txt", list).head_counts());
    for (name, file) in [("list.txt", list), ("table.csv", table), ("clean.csv", &clean)] {
        for unit in read(name, file).head_counts() {
            assert_eq!(unit.seniors, [("I Corps".to_owned(), "Marshal Victor".to_owned())].into(), "{name}");
            assert_eq!(unit.leader.as_deref(), Some("Gen Barrois"), "{name}");
        }
    }
}

#[test]
fn a_unit_of_squadrons_is_cavalry() {
    let order = read("horse.txt", "Swedes\n  Right wing\n    Livregementet, 4 sqns, 500\n");
    assert_eq!(order.units[0].unit.service, Some(linstock_core::head_count::Service::Cavalry));
}

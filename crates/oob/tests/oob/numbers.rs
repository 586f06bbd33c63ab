use crate::{doubts, read, warns};
use linstock_core::head_count::HeadCount;
use linstock_oob::OrderOfBattle;

fn row(men: &str, guns: &str) -> (HeadCount, OrderOfBattle) {
    let order = read("a.tsv", format!("side\tcommand\tunit\tmen\tguns\nReds\tVan\tLegion\t{men}\t{guns}\n"));
    (order.units[0].unit.clone(), order)
}

#[test]
fn men_as_people_write_them() {
    let exact = [
        "1100",
        "1,100",
        "1.100",
        "1 100",
        "1\u{a0}100",
        "1'100",
        "1100.0",
        "1.100,00",
        "1,100.00",
        "1100 men",
    ];
    let more =
        ["1.1k", "1000+100", "40 officers and 1,100 men", "1100[2]", "1100*", "1100 R&F", "1100 all ranks"];
    let loose = [
        "c. 1100",
        "c.1100",
        "ca 1,100",
        "~1100",
        "1100?",
        "1100+",
        "1000-1200",
        "1,000 – 1,200",
        "1000 to 1200",
    ];
    for text in exact.iter().chain(&more).chain(&loose) {
        let (unit, order) = row(text, "");
        assert_eq!(
            (unit.men, unit.estimate, doubts(&order)),
            (Some(1100), loose.contains(text), vec![]),
            "{text}"
        );
        let typed = read("a.txt", format!("Reds\n  Van\n    Legion ({text})"));
        assert_eq!(typed.units[0].unit, unit, "{text}");
    }
    warns(&row("1.100", "").1, 2, "thousands");
    warns(&row("180-220", "").1, 2, "its middle, 200");
}

#[test]
fn what_is_no_number_of_men_is_doubted_and_left_out() {
    for text in [
        "-50",
        "1.5",
        "1,1",
        "many",
        "24 figures",
        "2 bns",
        "#DIV/0!",
        "=B2*2",
        "2024-02-03",
        "3-Feb",
        "99999999999",
        "",
    ] {
        let (unit, order) = row(text, "");
        assert_eq!(unit.men, None, "{text}");
        warns(&order, 2, "no men or guns");
    }
}

#[test]
fn several_numbers_are_doubted() {
    for (text, men) in [
        ("12/249", 249),
        ("300 (250)", 300),
        ("2 x 250", 500),
        ("3-pdr 22", 22),
        ("3 companies of 60", 60),
        ("220-180", 220),
        ("250 at dawn", 250),
    ] {
        let (unit, order) = row(text, "");
        assert_eq!((unit.men, doubts(&order).len()), (Some(men), 1), "{text}");
    }
}

#[test]
fn guns_as_people_write_them() {
    for (text, guns, pounds) in [
        ("2", 2, None),
        ("two guns", 2, None),
        ("2 x 3-pdr", 2, Some(3.0)),
        ("2x3pdr", 2, Some(3.0)),
        ("2 × 3 pounders", 2, Some(3.0)),
        ("3-pdr x 2", 2, Some(3.0)),
        ("2 (3-pdr)", 2, Some(3.0)),
        ("2-3pdrs", 2, Some(3.0)),
        ("6 12-pdr Napoleons", 6, Some(12.0)),
        ("4 x 3-inch rifles", 4, None),
        ("2 howitzers, 4 x 6-pdr", 6, Some(6.0)),
        ("6 guns (4 x 6lb, 2 x 5.5\" howitzers)", 6, Some(6.0)),
        ("-", 0, None),
    ] {
        let (unit, order) = row("100", text);
        assert_eq!(
            (unit.men, unit.guns, unit.pounds, doubts(&order)),
            (Some(100), guns, pounds, vec![]),
            "{text}"
        );
    }
    assert_eq!(row("100", "6 12-pdr Napoleons").0.weapon.unwrap(), "12-pdr Napoleons");
}

#[test]
fn a_calibre_is_not_a_count() {
    let (unit, order) = row("22", "3-pdr");
    assert_eq!((unit.guns, unit.pounds), (0, Some(3.0)));
    warns(&order, 2, "not a number of guns");
    let (unit, _) = row("4 guns", "");
    assert_eq!((unit.men, unit.guns), (None, 4));
}

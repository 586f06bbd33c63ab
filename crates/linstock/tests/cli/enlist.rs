//! `muster --ruleset`.

use crate::{Desk, each, find};

const BRITISH: &str = "Side,Command,Unit,Type,Men\nBritish,Main line,7th Foot,infantry,167\n";
const AMERICANS: &str = "Side,Command,Unit,Type,Men\nAmericans,Howard,Maryland line,infantry,180\n";

#[test]
fn two_lists_become_a_scenario_that_is_fought() {
    let desk = Desk::new();
    desk.write("british.csv", BRITISH).write("americans.csv", AMERICANS);
    let said = desk.words("muster british.csv --ruleset volley-bayonet -o half.toml");
    assert!(
        said.contains("167 men ÷ 40") && said.contains("makes 4 SP") && said.contains("To be mustered"),
        "{said}"
    );
    desk.words("check half.toml");
    desk.words("muster americans.csv --into half.toml -o whole.toml");
    let whole = desk.read("whole.toml");
    assert!(
        whole.contains("Maryland line")
            && whole.contains("name = \"Americans\"")
            && !whole.contains("To be mustered")
    );
    assert!(desk.json("battle whole.toml --seed 1")["turns"].as_u64() >= Some(1));
}

#[test]
fn the_field_chooses_the_scale_unless_one_is_given() {
    let desk = Desk::new();
    let line = "muster british.csv --ruleset volley-bayonet --table 108x72 --setup field=[1300,800]";
    let stands = |line: &str| each(&find(&desk.json(line)["mustered"], "name", "7th Foot")["pieces"]).count();
    desk.write("british.csv", BRITISH);
    // 167 men are 8 SP at division scale, and 4 at wing scale.
    assert_eq!([stands(line), stands(&format!("{line} --setup scale=wing"))], [2, 1]);
}

#[test]
fn a_wrong_option_is_refused_with_its_cure() {
    let desk = Desk::new();
    desk.write("british.csv", BRITISH);
    desk.refuses("muster british.csv --ruleset volley-bayonet --setup scale=wnig", &["`wing`"]);
    desk.refuses("muster british.csv --ruleset on-war --table 2x2", &["from 6 to 1200"]);
    desk.refuses("muster british.csv --ruleset onwar", &["`on-war`"]);
    desk.refuses("muster british.csv -o british.toml", &["--ruleset"]);
}

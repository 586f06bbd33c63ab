use crate::assert_says;
use linstock_core::rulebook::{Origin, Rulebook};
use linstock_core::{Problem, Source};
use std::collections::BTreeMap;

type Cover = BTreeMap<String, i8>;

linstock_core::rulebook! {
    pub struct Book {
        fire = "xx.fire" { range: f64, dice: u8, cover: Cover, bands: [u8; 2] },
        night = "xx.opt.night" { on: bool },
        order = "xx.order",
    }
}

const RULEBOOK: &str = r#"
ruleset = "xx"
"xx.fire" = { title = "Fire", origin = "source", text = "{dice} dice to {range}″, {+cover.wall} at a wall, in bands {bands}.", bands = [1, 4], range = 6.0, dice = 2, cover = { wall = 2, hedge = 1 } }
"xx.opt.night" = { title = "Night", origin = "base", text = "It is dark.", on = false }
"xx.order" = { title = "Order", origin = "house", text = "Take turns." }
"#;

fn apply(file: &str) -> Result<Rulebook, Problem> {
    let mut rules =
        Rulebook::parse(&Source::new("rulebook.toml", RULEBOOK), |rules| Book::checked(rules).map(drop))?;
    rules.apply_file(&Source::new("house.toml", file)).map(|()| rules)
}

fn house(changes: &str) -> Result<Rulebook, Problem> {
    apply(&format!("ruleset = 'xx'\n{changes}"))
}

#[test]
fn changed_numbers_are_used_shown_and_marked_as_the_users() {
    let rules = house("['xx.fire']\nrange = 8\ncover.wall = 3\n['xx.opt.night']\non = true").unwrap();
    let Book { fire, night, order: values::order {} } = Book::checked(&rules).unwrap();
    assert_eq!(
        (fire.range, fire.dice, fire.cover["wall"], fire.cover["hedge"], night.on),
        (8.0, 2, 3, 1, true)
    );
    assert_eq!(fire.bands, [1, 4]);
    let views = rules.rules();
    assert_eq!(views[0].text, "2 dice to 8″, +3 at a wall, in bands 1, 4.");
    assert_eq!(
        views.iter().map(|rule| rule.origin).collect::<Vec<_>>(),
        [Origin::User, Origin::Base, Origin::House]
    );
    assert!(rules.ids().eq(Book::IDS.iter().copied()));
    assert_eq!(apply(&rules.export()).unwrap().rules(), views);
}

#[test]
fn a_faulty_file_is_told_its_line_and_cure() {
    assert_says(
        apply("ruleset = 'yy'"),
        "house.toml, line 1: these house rules are for `yy`; use a file for `xx`",
    );
    assert_says(apply(""), "`ruleset` is missing");
    for (changes, words) in [
        ("['xx.fier']", "line 2: unknown rule `xx.fier`; did you mean `xx.fire`?"),
        ("[xx.fire]\ndice = 1", "line 2: unknown rule `xx`; put the whole id in quotes"),
        ("'xx.opt.night' = true", "line 2: `xx.opt.night` must be a table"),
        ("['xx.fire']\ndie = 1", "line 3: unknown key `die`; did you mean `dice`?"),
        ("['xx.fire']\ncover.wal = 1", "line 3: unknown key `wal`; did you mean `wall`?"),
        (
            "['xx.fire'.cover]\nhedge = 2\nwall = 'x'",
            "line 4: `cover.wall` cannot be \"x\"; give a value like 2",
        ),
        ("['xx.fire']\nbands = [1]", "line 3: `bands` cannot have a list of 1; give a list of 2"),
        ("['xx.fire']\nbands = [1, 2, 3]", "line 3: `bands` cannot have a list of 3; give fewer entries"),
        ("['xx.fire']\ndice = '3'", "line 3: `dice` cannot be \"3\"; give a value like 2"),
        ("['xx.fire']\ndice = 300", "give a whole number from 0 to 255"),
        ("['xx.fire']\ncover.wall = -21", "line 3: `cover.wall` cannot be as large as 21; give 20 at most"),
        ("['xx.fire']\nrange = -1", "line 3: `range` cannot be -1; give a number from 0 to 1200"),
        ("['xx.fire']\nrange = nan", "line 3: `range` cannot be NaN"),
        ("['xx.order']\non = true", "xx.order has no numbers or switch to change"),
    ] {
        assert_says(house(changes), words);
    }
}

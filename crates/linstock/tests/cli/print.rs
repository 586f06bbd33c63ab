//! `linstock print`. What the pages look like on paper is for `web/tests/pack.test.ts`.

use crate::{Desk, QUICK_MARCH, each, example};

const RULESETS: [&str; 5] = ["volley-bayonet", "action-reaction", "grenadier-acw", "on-war", "ga-pa"];

struct Printed(String);

impl Desk {
    #[track_caller]
    fn pack(&self, line: &str) -> Printed {
        self.words(&format!("print {line} -o pack.html"));
        Printed(self.read("pack.html"))
    }
}

impl Printed {
    #[track_caller]
    fn section(&self, id: &str) -> &str {
        let mut sections = self.0.split("<section ").skip(1);
        sections.find(|it| it[..it.find('>').unwrap()].contains(&format!("id=\"{id}\""))).expect(id)
    }

    fn text(&self, id: &str) -> String {
        text(self.section(id))
    }

    /// Each label's markup.
    fn labels(&self, side: usize) -> Vec<&str> {
        let parts = self.section(&format!("labels-{side}")).split("<div class=\"label").skip(1);
        parts.filter(|it| !it.starts_with('s')).map(|it| it.split("</div>").next().unwrap()).collect()
    }

    /// The markup of a unit's lines of the roster.
    #[track_caller]
    fn row(&self, side: usize, name: &str) -> &str {
        let mut rows = self.section(&format!("side-{side}")).split("<tr class=\"unit").skip(1);
        let row = rows.find(|row| row.contains(&format!("<b>{name}</b>"))).expect(name);
        row.split("</tbody>").next().unwrap()
    }

    /// The markup of a rule on the quick reference.
    fn rule(&self, id: &str) -> Option<&str> {
        self.section("reference").split(&format!("data-rule=\"{id}\"")).nth(1)?.split("</div>").next()
    }
}

/// As it is read, with one space for every tag. The markup may begin inside a tag.
fn text(markup: &str) -> String {
    let words =
        markup.split('<').filter_map(|part| part.split_once('>')).flat_map(|it| it.1.split_whitespace());
    words
        .collect::<Vec<_>>()
        .join(" ")
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&amp;", "&")
}

fn boxes(markup: &str) -> usize {
    markup.matches("</i>").count()
}

#[track_caller]
fn assert_says(text: &str, words: &[&str]) {
    for words in words {
        assert!(text.contains(words), "`{words}` is not in: {text}");
    }
}

#[track_caller]
fn changed(file: &str, from: &str, to: &str) -> String {
    assert!(file.contains(from), "the file lacks `{from}`");
    file.replacen(from, to, 1)
}

#[test]
fn every_rule_set_has_a_whole_pack_that_fetches_nothing() {
    let desk = Desk::new();
    let (scenarios, rulesets) = (desk.json("scenarios"), desk.json("rules"));
    for ruleset in RULESETS {
        let id = format!("{ruleset}-equal");
        let (pack, listed) = (desk.pack(&id), crate::find(&scenarios, "id", &id));
        assert_says(&pack.text("front"), &[listed["title"].as_str().unwrap(), "Victory", "Terrain needed"]);
        let credit = crate::find(&rulesets, "id", ruleset)["credit"].as_str().unwrap();
        assert_says(&pack.text("reference"), &[credit, "Moves and ranges"]);
        for side in 0..2 {
            assert_says(&pack.text(&format!("side-{side}")), &["Roster", "Break points", "Turn track"]);
            assert_says(&pack.text(&format!("labels-{side}")), &["Figures needed"]);
        }
        let numbered =
            (0..2).flat_map(|side| pack.labels(side)).filter(|label| label.contains("<b ")).count();
        assert!(numbered as u64 >= listed["units"].as_u64().unwrap(), "{id} has {numbered} labels");

        // Each rule on the sheet bears its own origin, and an option is there just when it is on.
        for rule in each(&desk.json(&format!("rules {ruleset}"))) {
            let printed = pack.rule(rule["id"].as_str().unwrap());
            let origin = format!("origin {}", rule["origin"].as_str().unwrap());
            assert!(printed.is_none_or(|it| it.contains(&origin) || it.contains("origin user")), "{rule}");
            assert!(rule["on"] != true || printed.is_some(), "{rule}");
        }
        assert!(pack.0.contains("data:font/woff2"));
        assert_eq!(pack.0.matches("url(").count(), pack.0.matches("url(data:").count());
        assert_eq!(pack.0.matches("href=").count(), pack.0.matches("href=\"#").count());
        assert!(!pack.0.contains("<script") && !pack.0.contains("src=\""));
    }
}

#[test]
fn a_small_battle_is_printed_as_its_file_and_its_rules_have_it() {
    let desk = Desk::new();
    let said = desk.json("print ford.toml -o pack.html");
    assert_eq!(said["file"], "pack.html");
    assert_eq!(said["sides"], serde_json::json!(["British", "Americans"]));
    let pack = Printed(desk.read("pack.html"));
    // The creek is 20.2 and 28.1 inches long, and a table of four feet has squares of six inches.
    assert_says(
        &pack.text("front"),
        &["48″ × 48″", "1″ is 25 yards", "Mill Creek, 48″ (A4–H4)", "the ford , in E5"],
    );
    assert_says(&pack.text("reference"), &["Command Movement Rally Morale Combat Exhaustion"]);
    // At wing scale 240 men are 6 SP, in two stands of 3; muskets reach four times 2″.
    for (number, name) in [(1, "33rd Foot A"), (2, "33rd Foot B")] {
        let row = pack.row(0, name);
        assert!(text(row).starts_with(&format!("{number} {name}")));
        assert_says(&text(row), &["16″ 8″"]);
        assert_eq!(boxes(row), 3);
        let label = pack.labels(0)[number - 1];
        assert!(
            label.contains("width:76.20mm;height:10.00mm")
                && text(label).starts_with(&format!("{number} {name}"))
        );
    }
    assert!(text(pack.labels(1)[0]).starts_with("11 Hill's militia"));
    assert_says(&pack.text("labels-0"), &["Foot 2 2 3″ × 1.5″", "Leaders 1 1"]);
    assert!(pack.rule("vb.opt.fire-morale").is_none());
}

#[test]
fn ammunition_wounds_and_break_points_have_their_boxes() {
    let desk = Desk::new();
    let rules = desk.json("rules action-reaction");
    let rounds = &crate::find(&rules, "id", "ar.gun.ammunition")["values"];
    let pack = desk.pack("cornfield");
    let tracks = pack.row(0, "Battery B (left)").split("<span class=\"track\">");
    let canister: Vec<u64> =
        tracks.filter(|it| it.starts_with("Canister")).map(|it| boxes(it) as u64).collect();
    assert_eq!(canister, [rounds["canister"].as_u64().unwrap(); 2], "{rounds}");

    // The Iron Brigade is late, and will test when three of its five regiments are beaten.
    let pack = desk.pack("mcphersons-ridge");
    assert_says(&pack.text("side-0"), &["Iron Brigade (to come) 3"]);
    assert_says(&text(pack.row(0, "2nd Wisconsin")), &["turn 7", "Ammunition: Low", "DPs"]);
    assert_says(&pack.text("labels-0"), &["Spares", "second wave", "ADC 3"]);
}

#[test]
fn twins_that_differ_in_a_secret_differ_only_on_its_owners_pages() {
    let desk = Desk::new();
    let (equal, ridge) = ["grenadier-acw-equal", "mcphersons-ridge"]
        .map(|id| desk.words(&format!("scenarios --export {id}")))
        .into();
    let briefed =
        changed(&example(), "nation = \"british\"", "nation = \"british\"\nbriefing = \"Go left.\"");
    let late = changed(&example(), "men = 240,", "men = 240, arrives = 2,");
    let secrets = [
        (&briefed, "Go left.", "Go right."),
        (&late, "arrives = 2, at = [24, 8]", "arrives = 3, at = [10, 2]"),
        (&equal, "bushwhackers = true, at = [6, 18]", "bushwhackers = true, at = [7, 18]"),
        (
            &equal,
            "\"Ohio Rifle Company\", type = \"sharpshooters\", figures = 9",
            "\"Jessie Scouts\", type = \"sharpshooters\", figures = 6",
        ),
        (&ridge, "order = \"hold\"", "order = \"retire\""),
    ];
    for (file, one, other) in secrets {
        desk.write("one.toml", file).write("other.toml", changed(file, one, other));
        let [first, second] = ["one.toml", "other.toml"].map(|file| desk.pack(file));
        assert!(first.section("side-0") != second.section("side-0"), "its owner is not told of `{other}`");
        for id in ["front", "reference", "side-1", "labels-1"] {
            assert!(first.section(id) == second.section(id), "{id} betrays `{other}`");
        }
    }
    let [first, second] =
        ["one.toml", "other.toml"].map(|file| desk.pack(&format!("{file} --side confederates")).0);
    assert!(first == second);
}

#[test]
fn a_side_finds_its_hidden_troops_and_the_enemy_does_not() {
    let desk = Desk::new();
    let pack = desk.pack("grenadier-acw-equal --side Union");
    assert_says(&text(pack.row(0, "Ohio Rifle Company")), &["hidden", "6, 18"]);
    assert_eq!(pack.0.matches("class=\"hidden\"").count(), 1);
    assert!(!pack.0.contains("Georgia Rifle Company") && !pack.0.contains("id=\"side-1\""));
}

#[test]
fn the_sheet_shows_who_changed_which_rule() {
    let desk = Desk::new();
    desk.write("ford.toml", example() + "\n[rules.\"vb.opt.fire-morale\"]\non = true\n");
    desk.write("club.toml", format!("{QUICK_MARCH}\n['vb.terrain.infantry']\nfast = {{ stream = 'x2' }}\n"));
    let pack = desk.pack("ford.toml --house club.toml");
    let speed = pack.rule("vb.inf.speed").unwrap();
    assert!(speed.contains("origin user"));
    assert_says(&text(speed), &["moves 20″ (usually 16″)"]);
    assert_says(&text(pack.row(0, "33rd Foot A")), &["20″"]);
    assert!(pack.rule("vb.terrain.infantry").unwrap().contains("<td class=\"changed\">x2</td>"));
    assert!(!pack.rule("vb.opt.fire-morale").unwrap().contains("origin user"));
    let title =
        |id| crate::find(&desk.json("rules volley-bayonet"), "id", id)["title"].as_str().unwrap().to_owned();
    let scenarios = format!("The scenario changes: {} (on).", title("vb.opt.fire-morale"));
    assert_says(
        &pack.text("reference"),
        &[&scenarios, "Your house rules change: Infantry moves; Terrain for infantry."],
    );
}

#[test]
fn centimetres_leave_no_inch_behind() {
    let desk = Desk::new();
    for ruleset in RULESETS {
        let pack = text(&desk.pack(&format!("{ruleset}-equal --measure cm")).0);
        let left = pack.find('″').map(|at| &pack[pack.floor_char_boundary(at - 40)..at]);
        assert_eq!(left, None, "{ruleset}");
    }
    let pack = desk.pack("ford.toml --measure cm --paper letter");
    assert_says(&pack.text("front"), &["122 cm × 122 cm", "1 cm is 9.8 yards"]);
    assert_says(&text(pack.row(0, "33rd Foot A")), &["40.6 cm 20.3 cm"]);
    assert!(pack.0.contains("size: letter"));
}

#[test]
fn labels_are_made_for_the_clubs_own_bases() {
    let pack = Desk::new().pack("ford.toml --base foot=40x20 --base leaders=25x12.5 --label-depth 15");
    let labels = pack.labels(0);
    assert!(labels[0].contains("width:40.00mm;height:15.00mm"));
    assert!(labels[2].contains("width:25.00mm;height:12.50mm") && text(labels[2]).starts_with("Webster"));
    assert_says(&pack.text("labels-0"), &["Foot 2 2 40 × 20 mm"]);
}

#[test]
fn a_bare_roster_has_a_pack_without_maps() {
    let manual = include_str!("../../../../docs/scenarios.md");
    let roster = manual.split("```toml").nth(2).and_then(|rest| rest.split("```").next()).unwrap();
    let desk = Desk::new();
    let pack = desk.write("night.toml", roster).pack("night.toml");
    assert!(!pack.0.contains("class=\"map\""));
    assert_says(&pack.text("front"), &["Club night", "the ford"]);
    assert_eq!((boxes(pack.row(0, "33rd Foot A")), pack.labels(0).len()), (3, 3));
}

#[test]
fn names_stay_text() {
    let desk = Desk::new();
    for name in ["<script>", "=1+1", "Årnfelt", "</style>&\\\"; }"] {
        let mut file = example();
        for old in [
            "A brush at the ford",
            "Mill Creek",
            "the ford",
            "British",
            "Webster's brigade",
            "Sumter",
            "33rd Foot",
        ] {
            file = file.replace(&format!("\"{old}\""), &format!("'{name}'"));
        }
        let pack = desk.write("odd.toml", file).pack("odd.toml");
        assert!(!pack.0.contains("<script"));
        assert_eq!(pack.0.matches("<style>").count(), pack.0.matches("</style>").count());
        let lettering =
            pack.section("front").split("class=\"lettering\"").nth(1).unwrap().split("</g>").next().unwrap();
        assert_eq!(text(lettering).matches(name).count(), 2, "the creek and the leader");
        assert_says(&pack.text("side-0"), &[&format!("1 {name} A")]);
        assert!(text(pack.labels(0)[0]).starts_with(&format!("1 {name} A")));
    }
}

#[test]
fn bad_options_are_refused_with_a_cure() {
    let desk = Desk::new();
    for (options, says) in [
        ("--paper a3", ["paper `a3`", "a4, letter"]),
        ("--measure paces", ["measure `paces`", "inches, cm"]),
        ("--side French", ["side `French`", "British, Americans"]),
        ("--base foot", ["--base cannot be `foot`", "foot=40x20"]),
        ("--base hose=40x20", ["arm `hose`", "`horse`"]),
        ("--base foot=1.5x20", ["1.5 mm wide", "from 5 to 180 millimetres"]),
        ("--base foot=40xNaN", ["NaN mm deep", "from 5 to 180"]),
        ("--label-depth -3", ["-3 mm deep", "from 5 to 180"]),
    ] {
        desk.refuses(&format!("print ford.toml -o pack.html {options}"), &says);
    }
    desk.refuses("print cowpen -o pack.html", &["`cowpens`"]);
    desk.refuses("print ford.toml -o nowhere/pack.html", &["cannot write", "another path"]);
    desk.refuses("print ford.toml -o ford.toml", &["ends in .html"]);
    assert_eq!(desk.read("ford.toml"), example());
    assert!(!desk.0.path().join("pack.html").exists());
}

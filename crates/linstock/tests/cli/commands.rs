//! Each command with sound input, and the fields of its JSON.

use crate::{Desk, QUICK_MARCH, RULESET, each, example, find};
use serde_json::{Value, json};

#[test]
fn help_and_version() {
    let desk = Desk::new();
    let help = desk.words("--help");
    for command in ["serve", "rules", "scenarios", "check", "battle", "replay", "resolve", "odds", "simulate"]
    {
        assert!(help.contains(command) && desk.words(&format!("{command} --help")).contains("--json"));
    }
    assert!(desk.words("--version").contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn rules_lists_the_rule_sets_and_each_rule_with_its_origin() {
    let desk = Desk::new();
    assert!(find(&desk.json("rules"), "id", RULESET)["credit"].as_str().unwrap().contains("Glasco"));
    let rules = desk.json("rules volley-bayonet");
    assert!(each(&rules).all(|rule| rule["text"].is_string() && rule["advice"].is_boolean()));
    for (id, origin) in [("vb.inf.speed", "source"), ("vb.move.basic", "base"), ("vb.fire.dice", "house")] {
        assert_eq!(find(&rules, "id", id)["origin"], origin);
    }
    assert!(desk.words("rules volley-bayonet").contains("vb.inf.speed  Infantry moves (source; 1.3)"));
}

#[test]
fn rules_prints_the_charts_that_a_text_leaves_out() {
    let words = Desk::new().words("rules grenadier-acw");
    let guns = words.split("\n\n").find(|rule| rule.starts_with("bg.gun.types")).unwrap();
    assert!(guns.contains("gatling: "), "{guns}");
}

#[test]
fn a_house_rule_shows_as_the_users_own_and_later_files_win() {
    let desk = Desk::new();
    desk.write("quick.toml", QUICK_MARCH).write("slower.toml", QUICK_MARCH.replace("20.0", "18"));
    let rules = desk.json("rules volley-bayonet --house quick.toml --house slower.toml");
    let speed = find(&rules, "id", "vb.inf.speed");
    assert_eq!(speed["origin"], "user");
    assert!(speed["text"].as_str().unwrap().contains("18″"));
}

#[test]
fn exported_rules_are_a_house_rule_file_that_changes_nothing_until_edited() {
    let desk = Desk::new();
    let exported = desk.words("rules volley-bayonet --export");
    desk.write("same.toml", &exported).write("edited.toml", exported.replace("fast = 16.0", "fast = 20.0"));
    assert_eq!(desk.json("rules volley-bayonet --house same.toml"), desk.json("rules volley-bayonet"));
    let finding = desk.json("check edited.toml");
    assert_eq!(finding["kind"], "house-rule file");
    assert!(finding["summary"].as_str().unwrap().ends_with("changes vb.inf.speed"));
}

#[test]
fn every_built_in_scenario_is_listed_and_exports_as_a_sound_file() {
    let desk = Desk::new();
    let all = desk.json("scenarios");
    for id in ["waxhaws", "cowpens", "guilford", "brandywine", "volley-bayonet-equal"] {
        let listed = find(&all, "id", id);
        assert_eq!(listed["ruleset"], RULESET);
        desk.write("copy.toml", desk.words(&format!("scenarios --export {id}")));
        let expected = format!("{}, with {} units", listed["title"].as_str().unwrap(), listed["units"]);
        assert!(desk.words("check copy.toml").contains(&expected));
    }
}

#[test]
fn the_example_in_the_manual_checks_however_an_editor_saves_it() {
    let desk = Desk::new();
    // 240 men are 6 SP and 300 are 8, which make two stands each.
    let finding = json!({ "kind": "scenario", "summary": "A brush at the ford, with 4 units and 6 turns", "warnings": [] });
    let windows = format!("\u{feff}{}", example().replace('\n', "\r\n"));
    desk.write("windows.toml", &windows);
    desk.write("wide.toml", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for name in ["ford.toml", "windows.toml", "wide.toml"] {
        assert_eq!(desk.json(&format!("check {name}")), finding);
    }
}

#[test]
fn a_battle_is_told_saved_and_retold_the_same() {
    let desk = Desk::new();
    let result = desk.json("battle waxhaws --seed 7 --save game.json");
    assert!([json!(0), json!(1), Value::Null].contains(&result["winner"]));
    assert!(result["turns"].as_u64().unwrap() >= 1);
    let losses: [f64; 2] = serde_json::from_value(result["losses"].clone()).unwrap();
    assert!(losses.iter().all(|share| (0.0..=1.0).contains(share)) && losses != [0.0; 2]);
    assert_eq!(desk.json("replay game.json"), result);
    assert_eq!(desk.json("check game.json")["warnings"], json!([]));

    let story = desk.words("battle waxhaws --seed 7 --working");
    assert!(story.contains("Turn 1") && story.contains("Result:") && story.contains("[vb."));
    assert_eq!(desk.words("replay game.json --working"), story);
}

#[test]
fn a_drawn_seed_is_shown_and_fights_the_same_battle_again() {
    let desk = Desk::new();
    let seed = &desk.json("battle ford.toml --generals random,rush --save first.json")["seed"];
    let story = desk.words(&format!("battle ford.toml --generals random,rush --seed {seed}"));
    assert!(story.contains(&format!("British (random) against Americans (rush), seed {seed}")));
    assert_eq!(desk.words("replay first.json"), story);
}

#[test]
fn house_rules_change_a_battle_and_stay_with_its_save() {
    let desk = Desk::new();
    desk.write("quick.toml", QUICK_MARCH);
    let story = desk.words(
        "battle ford.toml --seed 1 --generals rush,hold --working --house quick.toml --save game.json",
    );
    assert!(story.contains("A full move is 20″"));
    assert_eq!(desk.words("replay game.json --working"), story);
}

#[test]
fn resolve_takes_typed_dice_and_shows_its_working() {
    let volley =
        Desk::new().json("resolve volley-bayonet fire firer-stationary=true cover=woods --dice 6,2,6,5,4,1");
    assert_eq!((&volley["outcome"], &volley["dice"]), (&json!("loses 1 SP"), &json!([6, 2, 6, 5, 4, 1])));
    assert_eq!(find(&volley["working"], "rule", "vb.save.cover")["text"], "A save is allowed: woods");
    assert_eq!(find(&volley["working"], "rule", "vb.save.rolls")["dice"], json!([4, 1]));
}

#[test]
fn every_procedure_runs_on_its_defaults_and_resolve_agrees_with_odds() {
    let desk = Desk::new();
    for listed in each(&desk.json("odds volley-bayonet")) {
        let name = listed["procedure"].as_str().unwrap();
        let mut spelt_out = format!("odds volley-bayonet {name}");
        for key in each(&listed["keys"]) {
            assert!(each(&key["values"]).next().is_some());
            spelt_out += &format!(" {}={}", key["name"], key["default"]).replace('"', "");
        }
        let odds = desk.json(&format!("odds volley-bayonet {name}"));
        assert_eq!((&odds["exact"], &desk.json(&spelt_out)), (&json!(true), &odds));
        let total: f64 = each(&odds["outcomes"]).map(|outcome| outcome["p"].as_f64().unwrap()).sum();
        assert!((total - 1.0).abs() < 1e-9, "{name}");

        let rolled = desk.json(&format!("resolve volley-bayonet {name} --seed 3"));
        assert!(each(&odds["outcomes"]).any(|outcome| outcome["outcome"] == rolled["outcome"]), "{name}");
        let dice = rolled["dice"].to_string().replace(['[', ']'], "");
        let typed = desk.json(&format!("resolve volley-bayonet {name} --dice={dice}"));
        assert_eq!((&typed["outcome"], &typed["working"]), (&rolled["outcome"], &rolled["working"]));
    }
}

#[test]
fn house_rules_change_the_odds_and_a_roll() {
    let desk = Desk::new();
    desk.write("deadly.toml", "ruleset = 'volley-bayonet'\n['vb.fire.ranges']\nmuskets-hit = 4");
    let misses = |house| {
        let odds = desk.json(&format!("odds volley-bayonet fire {house}"));
        find(&odds["outcomes"], "outcome", "no effect")["p"].as_f64().unwrap()
    };
    assert!((misses("") - 25.0 / 36.0).abs() < 1e-12 && (misses("--house deadly.toml") - 0.25).abs() < 1e-12);
    assert!(desk.words("odds volley-bayonet fire").contains("69.4%"));
    assert!(
        desk.words("resolve volley-bayonet fire --dice 4,5 --house deadly.toml")
            .contains("Outcome: loses 2 SP")
    );
}

#[test]
fn a_d10_may_be_typed_as_the_0_that_it_shows_but_a_d6_may_not() {
    let desk = Desk::new();
    let volley = desk.json("resolve action-reaction fire firer-pieces=2 --dice 0,1");
    assert_eq!([&volley["dice"], &volley["outcome"]], [&json!([10, 1]), &json!("1 hit")]);
    desk.refuses("resolve volley-bayonet fire --dice 0,1", &["die 1 cannot show 0"]);
}

#[test]
fn a_generated_scenario_is_sound_and_follows_from_its_seed() {
    let (desk, line) =
        (Desk::new(), "generate ga-pa points=600 kind=river-crossing second=russians --seed 1");
    let file = desk.words(line);
    assert_eq!(file, desk.words(line));
    assert!(
        desk.write("river.toml", file)
            .words("check river.toml")
            .contains("Swedes and Russians: river crossing")
    );
    desk.refuses("generate ga-pa points=50", &["from 200 to 2000"]);
    desk.refuses("generate on-war", &["no pre-battle sequence"]);
}

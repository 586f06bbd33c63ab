use crate::*;
use serde_json::json;

#[test]
fn simulate_counts_results_and_rules_whatever_the_threads() {
    let desk = Desk::new();
    let trial = "simulate ford.toml --games 12 --seed 5 --generals rush,hold";
    let counts = desk.json(&format!("{trial} --threads 1"));
    let results = each(&counts["wins"]).chain([&counts["draws"]]).map(|count| count.as_u64().unwrap());
    assert_eq!((&counts["games"], results.sum::<u64>()), (&json!(12), 12));
    assert_eq!(counts["rules_used"]["vb.scale.wing"], 12);
    assert_eq!(desk.json(&format!("{trial} --threads 3")), counts);

    desk.write("off.toml", "ruleset = 'volley-bayonet'\n['vb.opt.british-bayonet']\non = false");
    let bayonets = |counts: &Value| counts["rules_used"].get("vb.opt.british-bayonet").is_some();
    assert!(bayonets(&counts) && !bayonets(&desk.json(&format!("{trial} --house off.toml"))));
    assert!(desk.words(trial).contains("12 battles, seed 5"));
}

#[test]
fn a_split_study_joins_into_the_whole_and_each_row_is_a_battle_to_be_told() {
    let desk = Desk::new();
    for (file, games) in [("all", "6"), ("early", "2"), ("late", "4 --first-game 2")] {
        desk.words(&format!("simulate ford.toml --seed 5 --csv {file}.csv --games {games}"));
    }
    let (all, late) = (desk.read("all.csv"), desk.read("late.csv"));
    assert_eq!(desk.read("early.csv") + late.split_once('\n').unwrap().1, all);
    for row in all.lines().skip(1) {
        let cells: Vec<&str> = row.split(',').collect();
        let told = desk.json(&format!("battle ford.toml --seed {}", cells[1]));
        let again = [told["winner"].to_string().replace("null", ""), told["turns"].to_string()];
        assert_eq!(again, cells[2..4]);
    }
}

#[test]
fn a_report_is_one_file_with_the_history_beside_it() {
    let desk = Desk::new();
    desk.words("simulate waxhaws --games 10 --seed 1 --report study.html");
    let page = desk.read("study.html");
    for part in [
        "Who wins",
        "The real battle was a victory for the British",
        "Where the losses fall",
        "class=\"blot",
        "skill limits",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("<script") && !page.contains("src=\"") && !page.contains("<link"));
}

#[test]
fn compare_gives_each_case_as_simulate_would() {
    let desk = Desk::new();
    desk.write("quick.toml", QUICK_MARCH).write("same.toml", "ruleset = 'volley-bayonet'");
    let trial = "ford.toml --games 8 --seed 5";
    let compared = desk.json(&format!("compare {trial} --house quick.toml"));
    assert_eq!(compared["baseline"], desk.json(&format!("simulate {trial}")));
    assert_eq!(compared["variant"], desk.json(&format!("simulate {trial} --house quick.toml")));
    for same in ["--house same.toml", "--variant ford.toml", "--variant ford.toml --shared-house quick.toml"]
    {
        assert!(desk.words(&format!("compare {trial} {same}")).contains("No clear difference: every battle"));
    }
}

#[test]
fn a_study_is_refused_before_any_battle_is_fought_in_vain() {
    let desk = Desk::new();
    desk.refuses("compare ford.toml --games 9", &["--house", "--variant"]);
    desk.refuses(
        "simulate ford.toml --games 999999999 --report nowhere/study.html",
        &["cannot write nowhere"],
    );
    desk.refuses("simulate ford.toml --games 9 --csv ford.toml", &["already one of this study's files"]);
    desk.refuses("simulate ford.toml --games 9 --csv out --report ./out", &["a file of its own"]);
    assert_eq!(desk.read("ford.toml"), example());
    desk.write("won.toml", example().replacen("turns =", "outcome = { winner = 'frist' }\nturns =", 1));
    desk.refuses("simulate won.toml --games 9", &["won.toml, line", "`first`"]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_gives_the_results_so_far() {
    let desk = Desk::new();
    desk.write("rows.csv", "");
    let mut command = desk.command("simulate ford.toml --games 999999999 --csv rows.csv --json");
    let child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    while desk.read("rows.csv").lines().count() < 3 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let ended = child.wait_with_output().unwrap();
    let results: Value = serde_json::from_slice(&ended.stdout).unwrap();
    assert_eq!((ended.status.code(), &results["interrupted"]), (Some(130), &json!(true)));
    assert_eq!(results["games"], desk.read("rows.csv").lines().count() - 1);
}

#[test]
fn a_unit_of_several_stands_has_one_row_under_its_own_name() {
    let units = &Desk::new().json("simulate cowpens --games 1")["units"];
    assert_eq!(each(units).filter(|unit| unit["name"].as_str().unwrap().starts_with("71st")).count(), 1);
    assert_eq!(find(units, "name", "71st Highlanders")["command"], "Tarleton's foot");
}

#[test]
fn compare_says_what_was_changed_and_warns_of_a_scenarios_number_that_is_undone() {
    let desk = Desk::new();
    desk.write("all.toml", desk.words("rules action-reaction --export"));
    let told = desk.words("compare little-round-top --house all.toml --games 1");
    assert!(
        told.contains("ar.sight.line  screen: 9") && told.contains("numbers back in ar.sight.line"),
        "{told}"
    );

    let waxhaws = desk.words("scenarios --export waxhaws");
    desk.write("short.toml", waxhaws.replace("turns = 4", "turns = 1"));
    let difference = &desk.json("compare waxhaws --variant short.toml --games 1")["difference"];
    assert_eq!(difference["alterations"], json!([{"rule": null, "text": "Turns: 4 → 1", "resets": false}]));
    desk.refuses("compare waxhaws --variant hoovers-gap --games 1", &["same sides", "`British` first"]);
}

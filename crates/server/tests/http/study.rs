//! Rules, odds and named house rules, away from any game.

use crate::Host;
use serde_json::{Value, json};

const SHARP: &str = "ruleset = 'toy'\n['toy.fire']\nhit = 2";

#[test]
fn the_handbook_shows_a_change_and_writes_only_that_to_its_file() {
    let book = Host::new()
        .call("POST /rulesets/toy/handbook", json!({"house": {"toy.fire": {"hit": 2, "range": 14}}}))
        .ok();
    let fire = book["rules"].as_array().unwrap().iter().find(|rule| rule["id"] == "toy.fire").unwrap();
    assert_eq!([&fire["origin"], &fire["defaults"]["hit"]], [&json!("user"), &json!(5)]);
    assert!(fire["text"].as_str().unwrap().contains("to hit on 2"));
    let file = book["file"].as_str().unwrap();
    let lines: Vec<&str> = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert_eq!(lines, ["ruleset = \"toy\"", "[\"toy.fire\"]", "hit = 2"]);
}

#[test]
fn odds_obey_house_rules_and_one_impossible_situation_spoils_no_other() {
    let host = Host::new();
    let situations = json!([{"dice": 1, "duck": false}, {"dice": 21}]);
    let odds = host
        .call(
            "POST /rulesets/toy/odds",
            json!({"procedure": "volley", "situations": situations, "house": SHARP}),
        )
        .ok();
    assert!((odds[0]["chances"]["outcomes"][1]["p"].as_f64().unwrap() - 5.0 / 6.0).abs() < 1e-12);
    assert!(odds[1]["chances"].is_null() && odds[1]["refusal"].as_str().unwrap().contains("from 1 to 20"));
    host.call("POST /rulesets/toy/odds", json!({"procedure": "voley", "situations": []}))
        .fails(400, "`volley`");
    let many = json!({"procedure": "volley", "situations": vec![json!({}); 41]});
    host.call("POST /rulesets/toy/odds", many).fails(400, "limit of 40");
}

#[test]
fn a_named_set_outlives_a_restart_and_an_unsound_one_replaces_nothing() {
    let (host, set) = (Host::new(), json!({"ruleset": "toy", "name": "Friday / sharp", "text": SHARP}));
    let with = |key: &str, value: &str| {
        let mut other = set.clone();
        other[key] = value.into();
        other
    };
    host.call("POST /house-rules", set.clone()).ok();
    host.call("POST /house-rules", with("text", &SHARP.replace("hit", "hti"))).fails(400, "line 3");
    host.call("POST /house-rules", with("name", " ")).fails(400, "usable name");
    let proxied = [("x-forwarded-for", "192.0.2.1")];
    host.raw("POST /api/v1/house-rules", &proxied, set.to_string().as_bytes()).fails(403, "machine");
    let host = host.restart();
    assert_eq!(host.get("/house-rules"), json!([set]));
    assert_eq!(host.call("DELETE /house-rules/toy/Friday%20%2F%20sharp", Value::Null).status, 204);
    assert_eq!(host.get("/house-rules"), json!([]));
}

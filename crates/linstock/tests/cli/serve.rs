//! `linstock serve`, as far as the server's own tests do not reach: its options, its log and its end.

use crate::served::{Bot, SERVE, Served};
use crate::{Desk, QUICK_MARCH};
use serde_json::{Value, json};
use std::process::Command;

#[test]
fn it_serves_on_loopback_with_house_rules() {
    let desk = Desk::new();
    let served = Served::start(desk.write("quick.toml", QUICK_MARCH), "--house quick.toml");
    assert!(served.client.url.starts_with("http://127.0.0.1:") && served.banner["host_link"].is_null());
    let game = served.client.json(
        "/games",
        "",
        Some(&json!({"scenario": "cowpens", "players": ["human", "human"]})),
    );
    let path = format!("/games/{}", game["id"].as_str().unwrap());
    let state = served.client.json(&path, game["seats"][0].as_str().unwrap(), None);
    assert!(state["view"].to_string().contains("\"value\":\"20″\""));
}

#[test]
fn on_a_network_even_this_machine_needs_the_hosts_link() {
    let desk = Desk::new();
    let served = Served::start(&desk, "--lan");
    let (_, key) = served.banner["host_link"].as_str().unwrap().split_once("/#host=").unwrap();
    assert_eq!(served.client.ask("/games", "guess", None).unwrap().0, 403);
    assert_eq!((served.client.json("/games", key, None), key.len()), (json!([]), 48));
    assert_eq!(served.client.json("/server", "", None)["address"], served.banner["address"]);
}

#[cfg(unix)]
#[test]
fn it_logs_lines_of_json_without_tokens_and_stops_cleanly_when_asked() {
    let desk = Desk::new();
    let log = std::fs::File::create(desk.0.path().join("log")).unwrap();
    let mut served = Served::of(desk.command(&format!("{SERVE} --log requests")).stderr(log));
    let game = served.client.json(
        "/games",
        "",
        Some(&json!({"scenario": "waxhaws", "players": ["human", "human"]})),
    );
    let mut bot = Bot::join(&game["id"], &game["seats"]);
    bot.step(&served.client).unwrap();
    assert_eq!(served.client.json("/health", "", None)["status"], "ok");

    Command::new("sh").args(["-c", &format!("kill -TERM {}", served.program.id())]).status().unwrap();
    assert_eq!(served.program.wait().unwrap().code(), Some(0));
    assert_eq!(std::fs::read_dir(desk.0.path().join("games")).unwrap().count(), 1, "all is in the one file");
    assert_eq!(bot.stored(&desk.database("games/games.sqlite")), bot.acknowledged);

    let log = desk.read("log");
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&lines[0]["message"], &lines[lines.len() - 1]["message"]], ["started", "stopped"]);
    assert!(
        lines
            .iter()
            .any(|line| line["path"] == format!("/api/v1/games/{}/actions", bot.id) && line["status"] == 200)
    );
    assert!(!log.contains(game["seats"][0].as_str().unwrap()));
}

#[test]
fn the_manuals_bot_plays_a_battle_to_its_end() {
    let (desk, manual) = (Desk::new(), include_str!("../../../../docs/api.md"));
    let bot = manual.split("```python").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let served = Served::start(&desk, "");
    let played =
        Command::new("python3").args(["-c", bot, &served.client.url]).env("no_proxy", "*").output().unwrap();
    assert!(played.status.success(), "{}", String::from_utf8_lossy(&played.stderr));
    let result = &served.client.json("/games", "", None)[0]["progress"]["result"];
    assert_eq!(String::from_utf8(played.stdout).unwrap().trim(), result["reason"].as_str().unwrap());
}

#[test]
fn it_refuses_a_port_in_use_or_a_broken_house_rule_file() {
    let desk = Desk::new();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    desk.refuses(&format!("serve --no-open --data games --port {port}"), &[&port.to_string(), "--port"]);
    desk.write("house.toml", QUICK_MARCH.replace("fast", "fats"));
    desk.refuses(
        "serve --no-open --data games --port 0 --house house.toml",
        &["house.toml, line 4", "`fast`"],
    );
}

use crate::*;

const REFUSE_WRITES: &str =
    "CREATE TRIGGER full BEFORE INSERT ON records BEGIN SELECT raise(FAIL, 'disk full'); END";

#[test]
fn a_game_is_the_same_after_a_restart_undo_included() {
    let host = Host::new();
    let seat = host.solo();
    host.act(&seat, march(0, 1.0)).ok();
    let moved = host.act(&seat, march(1, 1.0)).ok();
    host.seated(&seat, "POST /undo", json!({"seq": moved["seq"]})).ok();
    let look = |host: &Host| (host.state(&seat), host.seated(&seat, "GET /history", Value::Null).ok());
    let before = look(&host);

    let host = host.restart();
    assert_eq!(look(&host), before);
    let undone = host.seated(&seat, "POST /undo", json!({"seq": before.0["seq"]})).ok();
    assert_eq!(undone["view"]["tokens"][0]["pose"]["y"], 6.0);
}

#[test]
fn the_computer_carries_on_after_a_restart() {
    let host = Host::new();
    let seat = host.solo();
    // The database takes the player's action, but none of the computer's.
    let only_by_hand = REFUSE_WRITES.replace("BEGIN", "WHEN new.record LIKE '%\"by_hand\":false%' BEGIN");
    host.database().execute_batch(&only_by_hand).unwrap();
    assert_eq!(host.act(&seat, json!({"type": "done"})).ok()["seats"][1]["awaited"], true);

    let (database, Host { server, data }) = (host.database(), host);
    drop(server);
    database.execute_batch("DROP TRIGGER full").unwrap();
    assert_eq!(Host::on(data).finish(&seat)["result"]["turns"], 3);
}

#[test]
fn a_failed_write_changes_nothing() {
    let host = Host::new();
    let seat = host.solo();
    let before = host.state(&seat);
    host.database().execute_batch(REFUSE_WRITES).unwrap();
    host.act(&seat, march(0, 1.0)).fails(500, "disk full");
    assert_eq!(host.state(&seat), before);

    let host = host.restart();
    assert_eq!(host.state(&seat), before);
    host.database().execute_batch("DROP TRIGGER full").unwrap();
    host.act(&seat, march(0, 1.0)).ok();
}

#[test]
fn an_action_writes_only_its_own_record_and_no_token_is_stored() {
    let host = Host::new();
    let seat = host.solo();
    let database = host.database();
    let count = "CREATE TABLE writes (nth); CREATE TRIGGER counted AFTER INSERT ON records BEGIN INSERT INTO writes VALUES (new.nth); END";
    database.execute_batch(count).unwrap();
    host.act(&seat, march(0, 1.0)).ok();
    assert_eq!(database.query_row("SELECT count(*) FROM writes", [], |row| row.get::<_, u32>(0)), Ok(1));
    for file in std::fs::read_dir(host.data.path()).unwrap() {
        assert!(
            !String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).contains(&seat.token)
        );
    }
}

#[test]
fn games_are_resumed_exported_imported_and_deleted() {
    let host = Host::new();
    let seat = host.solo();
    let resumed = &seats(&host.call(&format!("POST /games/{}/resume", seat.id), Value::Null).ok())[0];
    assert_ne!(resumed.token, seat.token);
    assert_eq!(host.state(resumed), host.state(&seat));

    host.call(&format!("GET /games/{}/save", seat.id), Value::Null).fails(409, "secrets");
    let save = host.call(&format!("GET /games/{}/save?secrets=true", seat.id), Value::Null).text;
    assert!(!save.contains("\"seed\":"));
    let from_notepad: Vec<u8> =
        format!("\u{feff}{}", save.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let copy = &seats(&host.raw("POST /api/v1/games/import", &[], &from_notepad).ok())[0];
    assert_eq!(host.state(copy)["view"], host.state(&seat)["view"]);
    host.finish(copy);

    assert_eq!(host.call(&format!("DELETE /games/{}", seat.id), Value::Null).status, 204);
    host.seated(&seat, "GET ", Value::Null).fails(404, "no such game");
    let listed = host.restart().get("/games");
    assert_eq!(
        (listed.as_array().unwrap().len(), &listed[0]["id"], &listed[0]["scenario"]),
        (1, &json!(copy.id), &json!("nursery"))
    );
}

#[test]
fn a_damaged_game_is_kept_and_leaves_the_others_usable() {
    let host = Host::new();
    let (damaged, sound) = (host.solo(), host.solo());
    host.database().execute("UPDATE states SET state = '{\"torn' WHERE game = ?", [&damaged.id]).unwrap();

    let host = host.restart();
    host.seated(&damaged, "GET ", Value::Null).fails(500, "is kept");
    host.finish(&sound);
    let listed = host.get("/games");
    assert!(listed[0]["damage"].is_null() && listed[1]["damage"].as_str().unwrap().contains("damaged"));
    assert!(host.call(&format!("GET /games/{}/save", damaged.id), Value::Null).text.contains("{\"torn"));
}

#[test]
fn a_torn_game_among_friends_is_listed_as_such_at_once_and_its_secrets_are_not_exported() {
    let host = Host::new();
    let [red, ..] = host.friends();
    host.database().execute("UPDATE states SET state = '{\"torn' WHERE game = ?", [&red.id]).unwrap();
    let host = host.restart();
    assert!(host.get("/games")[0]["damage"].as_str().unwrap().contains("is kept"));
    host.call(&format!("GET /games/{}/save?secrets=true", red.id), Value::Null).fails(409, "secrets");
}

#[test]
fn a_sound_game_with_a_torn_entry_in_the_list_is_listed_as_it_stands() {
    let host = Host::new();
    let seat = host.solo();
    let before = host.get("/games");
    host.database().execute("UPDATE states SET progress = 'x' WHERE game = ?", [&seat.id]).unwrap();
    assert_eq!(host.restart().get("/games"), before);
}

#[test]
fn a_panic_in_a_rule_set_fails_one_request_and_loses_nothing() {
    let host = Host::new();
    let brittle = host
        .create(json!({"players": ["human", "hold"], "house": {"toy.muddle": {"panics": true}}}))
        .remove(0);
    host.act(&brittle, orders()).ok();
    let before = host.turn(&brittle);
    host.act(&brittle, json!({"type": "order", "order": "shoot", "units": [0], "target": 2})).ok();

    // The volley is rolled when the computer decides to duck.
    let mut state = host.state(&brittle);
    while state["stalled"].is_null() {
        state = host.seated(&brittle, &format!("GET ?after={}", state["version"]), Value::Null).ok();
    }
    assert_eq!(
        host.seated(&brittle, "POST /rewind", json!({"seq": state["seq"]})).ok()["view"],
        before["view"]
    );

    host.act(&brittle, json!({"type": "done"})).ok();
    let asked = host.turn(&brittle);
    host.act(&brittle, orders()).fails(500, "a fault of its own");
    assert_eq!(host.state(&brittle), asked);
    host.finish(&host.solo());
}

#[test]
fn two_servers_on_one_folder_cannot_overwrite_each_other() {
    let host = Host::new();
    let seat = host.solo();
    let second =
        Host { server: Server::start(SHELF, &options(&host.data)).unwrap(), data: TempDir::new().unwrap() };
    second.act(&seat, march(0, 1.0)).ok();
    host.act(&seat, march(1, 1.0)).fails(409, "Another Linstock");
    assert_eq!(host.state(&seat), second.state(&seat));
}

#[test]
fn a_newer_or_ruined_database_is_refused_and_left_alone() {
    let host = Host::new();
    host.database().execute_batch("PRAGMA user_version = 40").unwrap();
    let Host { server, data } = host;
    drop(server);
    let complaint = || Server::start(SHELF, &options(&data)).err().unwrap().to_string();
    assert!(
        complaint().contains("is a version 40 database, but Linstock")
            && complaint().contains("reads up to version 3")
    );

    let (path, junk) = (data.path().join("games.sqlite"), "not a database".repeat(100));
    std::fs::write(&path, &junk).unwrap();
    assert!(complaint().contains("games.sqlite") && complaint().contains("move it aside"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), junk);
}

#[test]
fn damage_of_any_kind_to_one_game_leaves_the_list_and_the_others_usable() {
    for damage in [
        "UPDATE records SET record = CAST(x'fffe' AS TEXT) WHERE game = ?",
        "UPDATE games SET setup = '', title = CAST(x'ff' AS TEXT) WHERE id = ?",
        "UPDATE states SET format = 99 WHERE game = ?",
        "DELETE FROM states WHERE game = ?",
        "DELETE FROM records WHERE game = ?",
        "DELETE FROM records WHERE game = ? AND nth = 1",
    ] {
        let host = Host::new();
        let (damaged, sound) = (host.solo(), host.solo());
        host.database().execute(damage, [&damaged.id]).unwrap();
        let host = host.restart();
        host.seated(&damaged, "GET ", Value::Null).fails(500, "is kept");
        host.act(&sound, march(0, 1.0)).ok();
        let listed = host.get("/games");
        let damaged_ones = listed.as_array().unwrap().iter().filter(|game| game["damage"].is_string());
        assert_eq!(
            damaged_ones.map(|game| &game["id"]).collect::<Vec<_>>(),
            [&json!(damaged.id)],
            "{damage}"
        );
        assert_eq!(host.call(&format!("DELETE /games/{}", damaged.id), Value::Null).status, 204);
    }
}

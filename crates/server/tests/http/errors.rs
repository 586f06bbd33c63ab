use crate::*;

#[test]
fn a_bad_action_has_its_own_status_and_changes_nothing() {
    let host = Host::new();
    let seat = host.solo();
    let before = host.state(&seat);
    assert_eq!(host.act(&seat, march(0, 9.0)).fails(422, "cannot go so far"), "toy.march");
    host.act(&seat, march(2, 1.0)).fails(403, "not yours");
    host.act(&seat, march(99, 1.0)).fails(400, "no unit 99");
    host.act(&seat, json!({"type": "dance"})).fails(400, "action.type: unknown variant `dance`");
    host.act(&seat, json!({"type": "answer", "values": {"x": "y".repeat(2_000_000)}}))
        .fails(413, "limit of 1 MB");
    host.seated(&seat, "POST /actions", json!({"seq": 0, "action": march(0, 1.0)})).fails(409, "seq is");
    host.seated(&seat, "POST /preview", json!({"type": "drag", "units": [], "to": [1, 1]}))
        .fails(400, "at least one");
    host.seated(&seat, "GET /inspect?unit=99", Value::Null).fails(400, "no unit 99");
    host.seated(&seat, "GET ?after=soon", Value::Null).fails(400, "after");
    assert_eq!(host.state(&seat), before);
}

#[test]
fn a_bad_game_is_explained_and_not_made() {
    let host = Host::new();
    let path = host.data.path().join("mine.toml");
    let text = SHELF.scenario("nursery").unwrap().text;
    std::fs::write(&path, &*text).unwrap();
    for (key, value, words) in [
        ("scenario", json!("nursry"), "did you mean `nursery`?"),
        ("scenario", json!(path), "unknown scenario"),
        ("scenario", json!(text.replace("turns", "turn")), "the scenario, line 3: unknown key `turn`"),
        ("players", json!(["human"]), "each of the two sides"),
        ("players", json!(["human", 7]), "players[1]"),
        ("house", json!({"toy.fier": {"hit": 1}}), "did you mean `toy.fire`?"),
        ("house", json!({"toy.fire": {"hit": null}}), "a value that no rule has"),
        ("house", json!(7), "not a set of house rules"),
        ("seed", json!(-1), "seed"),
        ("sede", json!(1), "unknown field `sede`"),
    ] {
        let mut terms = json!({"scenario": "nursery", "players": ["human", "hold"]});
        terms[key] = value;
        host.call("POST /games", terms).fails(400, words);
    }
    for body in ["", "{\"scenario\":", "\u{ff}", &format!("{{\"house\":{}", "[".repeat(10_000))] {
        host.raw("POST /api/v1/games", &[], body.as_bytes()).fails(400, "line 1");
    }
    host.call("POST /games/import", json!({"format": 7})).fails(400, "format 7");
    assert_eq!(host.get("/games"), json!([]));
}

#[test]
fn unknown_routes_and_methods_are_errors_in_json() {
    let host = Host::new();
    for route in ["GET /api", "GET /api/v1", "GET /api/v2/games", "POST /api/v1/nothing"] {
        host.raw(route, &[], b"").fails(404, "no such route");
    }
    host.call("GET /scenarios/attic", Value::Null).fails(404, "unknown scenario");
    host.call("GET /rulesets/chess/rules", Value::Null).fails(404, "unknown rule set");
    host.call("POST /rulesets/toy/pre-battle", json!({})).fails(404, "no pre-battle sequence");
    host.call("DELETE /scenarios", Value::Null).fails(405, "Method Not Allowed");
}

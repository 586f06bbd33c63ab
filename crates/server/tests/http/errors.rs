use crate::*;

const SEAT_ROUTES: [&str; 13] = [
    "GET ",
    "POST /actions",
    "GET /setting",
    "GET /history",
    "POST /preview",
    "GET /inspect?unit=0",
    "GET /hint",
    "POST /undo",
    "POST /rewind",
    "POST /standing",
    "POST /delegate",
    "POST /typed-dice",
    "GET /report",
];

#[test]
fn every_seat_route_wants_a_token_of_its_own_game() {
    let host = Host::new();
    let (seat, other) = (host.solo(), host.solo());
    for route in SEAT_ROUTES {
        for token in ["", &other.token] {
            host.seated(&Seat { token: token.to_owned(), ..seat.clone() }, route, json!({}))
                .fails(401, "Bearer");
        }
        host.seated(&Seat { id: "gone".to_owned(), ..seat.clone() }, route, json!({}))
            .fails(404, "no such game");
    }
}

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

#[test]
fn other_sites_are_turned_away() {
    let host = Host::new();
    let list = |header, value: &str| host.raw("GET /api/v1/games", &[(header, value)], b"");
    list("host", "example.com").fails(403, "host name");
    for origin in ["https://example.com", "null", "http://127.0.0.1:1"] {
        list("origin", origin).fails(403, "other sites");
    }
    list("origin", &host.server.url()).ok();
    list("host", "localhost:8080").ok();
}

#[test]
fn stored_games_are_not_managed_through_a_proxy() {
    let host = Host::new();
    let id = host.solo().id;
    for route in ["GET ", "POST /import", "POST /ID/resume", "GET /ID/save", "DELETE /ID"] {
        let route = route.replacen(' ', " /api/v1/games", 1).replace("ID", &id);
        host.raw(&route, &[("x-forwarded-for", "192.0.2.7")], b"").fails(403, "only from the machine");
    }
}

#[test]
fn a_port_in_use_is_named() {
    let host = Host::new();
    let port = host.server.port();
    let problem = Server::start(SHELF, &Options { port: Some(port), ..options(&host.data) }).err().unwrap();
    assert!(problem.to_string().starts_with(&format!("port {port} is in use; give another with --port")));
}

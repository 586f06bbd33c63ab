//! Every route and socket message, tried by everybody who should not be able to use it.

use crate::socket::Socket;
use crate::*;
use std::collections::BTreeSet;

const ANYBODYS: [&str; 13] = [
    "GET /server",
    "GET /health",
    "GET /rulesets",
    "GET /rulesets/{id}/rules",
    "POST /rulesets/{id}/handbook",
    "POST /rulesets/{id}/odds",
    "GET /house-rules",
    "GET /scenarios",
    "GET /scenarios/{id}",
    "GET /studies/{id}",
    "GET /studies/{id}/results",
    "GET /studies/{id}/report",
    "GET /studies/{id}/csv",
];

const HOSTS: [&str; 27] = [
    "GET /games",
    "POST /games",
    "POST /games/import",
    "POST /games/{id}/resume",
    "POST /games/{id}/links",
    "POST /games/{id}/stand-in",
    "GET /games/{id}/save",
    "POST /umpire",
    "POST /umpire/muster",
    "GET /studies",
    "POST /studies",
    "POST /studies/{id}/stop",
    "POST /studies/{id}/replay",
    "POST /house-rules",
    "DELETE /house-rules/{ruleset}/{name}",
    "POST /rulesets/{id}/pre-battle",
    "POST /check",
    "POST /pack",
    "POST /muster/read",
    "POST /editor/read",
    "POST /editor/blank",
    "POST /editor/proof",
    "POST /editor/enlist",
    "POST /editor/convert",
    "POST /editor/deploy",
    "POST /editor/ground",
    "DELETE /games/{id}",
];

/// A route of a game, with what the Reds might send it. Then the status that a spectator and the Blue player get for
/// that on the map, and the same at a real table. `SEQ` is the sender's own.
const GUESTS: [(&str, &str, [u16; 4]); 24] = [
    ("GET ", "", [200, 200, 200, 200]),
    ("GET /setting", "", [200, 200, 200, 200]),
    ("GET /history", "", [200, 200, 403, 403]),
    ("GET /inspect?unit=0&other=3", "", [200, 200, 200, 200]),
    ("GET /thinking", "", [200, 200, 200, 200]),
    ("GET /report", "", [409, 409, 409, 409]),
    ("GET /company", "", [200, 200, 200, 200]),
    ("GET /chat", "", [200, 200, 200, 200]),
    ("POST /chat", r#"{"text": "Hello", "to": "side"}"#, [403, 204, 403, 204]),
    ("POST /name", r#"{"name": "Morgan"}"#, [403, 200, 403, 200]),
    ("POST /actions", r#"{"seq": SEQ, "action": {"type": "done"}}"#, [403, 422, 403, 403]),
    ("POST /preview", r#"{"type": "drag", "units": [0], "to": [6, 4]}"#, [403, 200, 403, 403]),
    ("GET /hint", "", [403, 200, 403, 403]),
    ("POST /undo", r#"{"seq": SEQ}"#, [403, 422, 403, 403]),
    ("POST /rewind", r#"{"seq": SEQ}"#, [403, 422, 403, 403]),
    ("POST /consent", r#"{"proposal": 9, "agree": true}"#, [403, 409, 403, 403]),
    ("POST /standing", r#"{"routine": "duck", "answer": null}"#, [403, 200, 403, 403]),
    ("POST /delegate", r#"{"commands": [0], "general": "rush"}"#, [403, 403, 403, 403]),
    ("POST /typed-dice", r#"{"on": true}"#, [403, 403, 403, 403]),
    ("GET /umpire", "", [403, 403, 200, 200]),
    ("POST /umpire", r#"{"seq": SEQ, "line": "stop"}"#, [403, 403, 403, 403]),
    ("POST /umpire/read", r#"{"line": "", "mend": {"entry": 1, "part": 0}}"#, [403, 403, 403, 403]),
    ("GET /umpire/earlier?entry=1&part=0", "", [403, 403, 403, 403]),
    ("GET /umpire/survivors", "", [403, 403, 403, 403]),
];

/// The Reds have sealed bold orders, and said so among themselves.
const REDS_SECRETS: [&str; 3] = ["Reds resolve", "Go left", "\"seed\""];

#[test]
fn these_lists_hold_every_route() {
    let source = include_str!("../../src/routes/mod.rs");
    let routed = source.split_once("fn anybodys").unwrap().1.split(".route(\"").skip(1).map(|call| {
        let (path, rest) = call.split_once("\", ").unwrap();
        assert_eq!(rest.lines().next().unwrap().matches('(').count(), 1, "one method to a line: {path}");
        format!("{} {path}", rest.split('(').next().unwrap().to_uppercase())
    });
    let guests = GUESTS.iter().map(|(route, ..)| *route).chain(["GET /live"]);
    let guests = guests.map(|route| route.split('?').next().unwrap().replacen(' ', " /games/{id}", 1));
    let listed: BTreeSet<_> = ANYBODYS.into_iter().chain(HOSTS).map(str::to_owned).chain(guests).collect();
    assert_eq!(routed.collect::<BTreeSet<_>>(), listed);

    let manual = include_str!("../../../../docs/api.md");
    for route in listed {
        let (method, path) = route.split_once(' ').unwrap();
        let short = format!("{method} {}", path.trim_start_matches("/games/{id}"));
        assert!(
            [&route, &short].iter().any(|it| manual.contains(&format!("`{it}"))),
            "docs/api.md lacks {route}"
        );
    }
}

#[test]
fn only_the_hosts_key_opens_the_hosts_routes_though_every_request_is_local() {
    let host = Host::public();
    let ([red, _, blue, watcher], stranger) = (host.friends(), host.solo());
    let tokens = [None, Some(&*watcher.token), Some(&*blue.token), Some(&*red.token), Some(&*stranger.token)];
    for route in HOSTS.map(|route| route.replace("{id}", &red.id).replace(['{', '}'], "")) {
        for token in tokens {
            host.bearing(token, &route, json!({}))
                .fails(if token.is_some() { 403 } else { 401 }, "Only the host");
        }
        assert!(!host.call(&route, json!({})).text.contains("Only the host"), "{route}");
    }
    for (route, token) in ANYBODYS.into_iter().flat_map(|route| tokens.map(|token| (route, token))) {
        let reply = host.bearing(token, &route.replace("{id}", "toy"), json!({}));
        assert!([200, 400, 404].contains(&reply.status) && !reply.text.contains(&stranger.id), "{route}");
    }
}

/// A Red, a Blue and a spectator, on the map and then at a real table. The Reds have a secret in each.
fn tables(host: &Host) -> [[Seat; 3]; 2] {
    let [red, _, blue, watcher] = host.friends();
    host.seated(&red, "POST /rewind", json!({"seq": host.state(&red)["seq"]})).ok();
    let seating = host.call("POST /umpire", json!({"scenario": "nursery"})).ok();
    let [real_red, real_blue]: [Seat; 2] = seats(&seating).try_into().ok().unwrap();
    host.seated(&real_red, "POST /umpire", json!({"seq": host.state(&real_red)["seq"], "line": "bold"})).ok();
    for red in [&red, &real_red] {
        assert_eq!(host.seated(red, "POST /chat", json!({"text": "Go left", "to": "side"})).status, 204);
    }
    [[red, blue, watcher], [real_red, real_blue, holder(&seating, "watcher")]]
}

#[test]
fn a_games_routes_shut_out_strangers_and_give_a_spectator_or_the_enemy_nothing_of_the_reds() {
    let host = Host::public();
    let stranger = host.solo();
    for (nth, [red, blue, watcher]) in tables(&host).into_iter().enumerate() {
        let reds = || ["seq", "view", "decision", "proposal"].map(|key| host.state(&red)[key].clone());
        let before = reds();
        for (route, body, statuses) in GUESTS {
            let body = |seat: &Seat| {
                serde_json::from_str(&body.replace("SEQ", &host.state(seat)["seq"].to_string()))
                    .unwrap_or_default()
            };
            let path = route.replacen(' ', &format!(" /games/{}", red.id), 1);
            // The host has no seat by being the host.
            let host_key = host.server.host_key().filter(|_| route != "GET /company");
            for token in [None, Some(""), Some(&*stranger.token), host_key] {
                host.bearing(token, &path, body(&red)).fails(401, "not one of this game's");
            }
            host.seated(&Seat { id: "gone".to_owned(), ..red.clone() }, route, body(&red))
                .fails(404, "no such game");

            for (seat, status) in [&watcher, &blue].into_iter().zip(&statuses[2 * nth..]) {
                let reply = host.seated(seat, route, body(seat));
                assert_eq!(reply.status, *status, "{route}, table {nth}: {}", reply.text);
                assert!(
                    REDS_SECRETS.iter().all(|secret| !reply.text.contains(secret)),
                    "{route}: {}",
                    reply.text
                );
                assert!(
                    seat.token == blue.token || !reply.text.contains("ambush"),
                    "{route}: {}",
                    reply.text
                );
            }
            assert_eq!(reds(), before, "{route}");
        }
    }
}

#[test]
fn socket_messages_shut_out_strangers_and_a_spectator_can_only_listen() {
    let host = Host::public();
    let stranger = host.solo();
    let calls = [
        json!({"type": "say", "text": "Boo", "to": "side"}),
        json!({"type": "ping", "at": [1, 1], "to": "side"}),
    ];
    for [red, blue, watcher] in tables(&host) {
        let mut reds = Socket::seated(&host, &red);
        let tokens = ["", &stranger.token, host.server.host_key().unwrap()];
        for first in
            calls.clone().into_iter().chain(tokens.map(|token| json!({"type": "hello", "token": token})))
        {
            let mut socket = Socket::open(&host, &red.id);
            socket.send(first);
            assert_eq!([socket.any()["status"].take(), socket.any()["code"].take()], [401, 4401]);
        }
        for (seat, answers) in [(&watcher, ["error"; 2]), (&blue, ["said", "ping"])] {
            let mut socket = Socket::hello(&host, seat);
            let arrival = json!([socket.any(), socket.any(), socket.any()]).to_string();
            assert!(
                arrival.contains("\"chat\"") && REDS_SECRETS.iter().all(|secret| !arrival.contains(secret))
            );
            for (call, answer) in calls.iter().zip(answers) {
                socket.send(call.clone());
                let news = socket.next("error|said|ping");
                assert!(news["type"] == answer && (answer != "error" || news["status"] == 403), "{news}");
            }
        }
        reds.send(json!({"type": "say", "text": "All quiet", "to": "all"}));
        assert_eq!(reds.next("said|ping")["message"]["text"], "All quiet");
    }
}

#[test]
fn another_sites_page_cannot_open_a_socket() {
    let host = Host::new();
    let route = format!("GET /api/v1/games/{}/live", host.solo().id);
    host.raw(&route, &[("origin", "https://example.com")], b"").fails(403, "other sites");
}

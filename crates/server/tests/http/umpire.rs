//! An umpired game.

use crate::{Host, Seat, seats};
use serde_json::{Value, json};

fn umpired(host: &Host) -> Seat {
    seats(&host.call("POST /umpire", json!({"scenario": "nursery"})).ok()).remove(0)
}

fn desk(host: &Host, seat: &Seat) -> Value {
    host.seated(seat, "GET /umpire", Value::Null).ok()
}

#[test]
fn an_entry_is_made_once_and_outlives_the_server() {
    let host = Host::new();
    let seat = umpired(&host);
    let before = desk(&host, &seat);
    let entry = json!({"seq": before["seq"], "line": ""});
    assert!(host.seated(&seat, "POST /umpire/read", entry.clone()).ok()["says"].is_string());
    assert_eq!(desk(&host, &seat), before);

    let after = host.seated(&seat, "POST /umpire", entry.clone()).ok();
    assert_ne!(after["entries"], before["entries"]);
    host.seated(&seat, "POST /umpire", entry).fails(409, "moved on");
    assert_eq!(desk(&host.restart(), &seat), after);
}

#[test]
fn only_its_umpire_is_let_in_and_a_game_on_the_map_has_none() {
    let host = Host::new();
    let (seat, player) = (umpired(&host), host.solo());
    let stranger = Seat { token: player.token.clone(), ..seat };
    for route in [
        "GET /umpire",
        "POST /umpire",
        "POST /umpire/read",
        "GET /umpire/survivors",
        "GET /umpire/earlier?entry=0&part=0",
    ] {
        assert_eq!(host.seated(&stranger, route, json!({})).status, 401, "{route}");
        host.seated(&player, route, json!({})).fails(403, "has no umpire");
    }
}

#[test]
fn a_command_that_is_not_there_cannot_be_left_out() {
    let reply = Host::new().call("POST /umpire", json!({"scenario": "nursery", "absent": [99]}));
    reply.fails(400, "there is no command 99");
}

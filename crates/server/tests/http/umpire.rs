//! An umpired game.

use crate::{Host, Seat, holder};
use serde_json::{Value, json};

fn umpired(host: &Host) -> Seat {
    holder(&host.call("POST /umpire", json!({"scenario": "nursery"})).ok(), "umpire")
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
fn a_command_that_is_not_there_cannot_be_left_out() {
    let reply = Host::new().call("POST /umpire", json!({"scenario": "nursery", "absent": [99]}));
    reply.fails(400, "there is no command 99");
}

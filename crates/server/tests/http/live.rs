//! Sockets, chat and links.

use crate::socket::Socket;
use crate::*;

fn say(text: &str, to: &str) -> Value {
    json!({"type": "say", "text": text, "to": to})
}

#[test]
fn everybody_is_sent_a_move_at_once_as_he_may_see_it() {
    let host = Host::new();
    let friends = host.friends();
    let mut sockets = friends.each_ref().map(|seat| Socket::seated(&host, seat));
    host.act(&friends[0], march(0, 1.0)).ok();
    for (socket, seat) in sockets.iter_mut().zip(&friends) {
        assert_eq!(socket.next("state")["state"], host.state(seat));
    }
}

#[test]
fn a_secret_move_sends_the_enemy_nothing_at_all() {
    let host = Host::new();
    let [left, right, blue, watcher] = host.friends();
    for seat in [&left, &right] {
        host.act(seat, json!({"type": "done"})).ok();
    }
    host.act(&blue, march(2, 1.0)).ok();
    let mut outside =
        [&left, &watcher].map(|seat| (Socket::seated(&host, seat), host.state(seat)["version"].clone()));
    host.act(&blue, march(3, 1.0)).ok();
    host.act(&blue, json!({"type": "done"})).ok();
    for (socket, version) in &mut outside {
        let state = socket.next("state")["state"].take();
        assert_eq!(state["version"], version.as_u64().unwrap() + 1);
        assert!(state["view"]["clock"]["turn"] == 2 && !state.to_string().contains("ambush"));
    }
}

#[test]
fn the_company_shows_who_comes_and_goes_and_names_outlive_the_server() {
    let host = Host::new();
    let [left, _, blue, watcher] = host.friends();
    let mut socket = Socket::seated(&host, &left);
    let mut company = || socket.next("company")["company"].take();
    let enemy = Socket::seated(&host, &blue);
    assert_eq!(company()["seats"][2], json!({"name": null, "connected": true}));
    host.seated(&blue, "POST /name", json!({"name": " Ban\nTarleton "})).ok();
    assert_eq!(company()["seats"][2]["name"], "Ban Tarleton");
    let _spectator = Socket::seated(&host, &watcher);
    assert_eq!(company()["watchers"], 1);
    drop(enemy);
    assert_eq!(company()["seats"][2]["connected"], false);
    host.seated(&blue, "POST /name", json!({"name": "x".repeat(41)})).fails(400, "1 to 40 letters");

    let host = host.restart();
    assert_eq!(socket.next("closed")["code"], 1012);
    assert_eq!(host.seated(&left, "GET /company", Value::Null).ok()["seats"][2]["name"], "Ban Tarleton");
}

#[test]
fn what_is_said_or_pointed_at_to_a_side_reaches_that_side_alone() {
    let host = Host::new();
    let friends = host.friends();
    let mut sockets = friends.each_ref().map(|seat| Socket::seated(&host, seat));
    let ping = json!({"type": "ping", "at": [3.0, 4.0], "to": "side"});
    [say("Go left", "side"), ping, say("Good luck", "all")]
        .into_iter()
        .for_each(|call| sockets[0].send(call));
    for (socket, is_red) in sockets.iter_mut().zip([true, true, false, false]) {
        if is_red {
            assert_eq!(socket.next("said|ping")["message"]["text"], "Go left");
            let pointed = json!({"type": "ping", "from": 0, "at": [3.0, 4.0], "side": 0});
            assert_eq!(socket.next("said|ping"), pointed);
        }
        assert_eq!(socket.next("said|ping")["message"]["text"], "Good luck");
    }

    drop(sockets);
    let host = host.restart();
    for (seat, count) in friends.iter().zip([2, 2, 1, 1]) {
        let kept = host.seated(seat, "GET /chat", Value::Null).ok();
        assert_eq!(kept.as_array().unwrap().len(), count);
        assert_eq!(Socket::hello(&host, seat).next("chat")["messages"], kept);
    }
}

#[test]
fn a_bad_message_is_explained_and_only_a_huge_one_closes_the_socket() {
    let host = Host::new();
    let mut socket = Socket::seated(&host, &host.solo());
    for (call, words) in [
        (json!({"type": "dance"}), "unknown variant `dance`"),
        (say("  ", "all"), "1 to 500 letters"),
        (say(&"é".repeat(501), "all"), "that has 501"),
        (json!({"type": "ping", "at": [25, 1], "to": "all"}), "off the table"),
        (json!({"type": "hello", "token": ""}), "has had its"),
    ] {
        socket.send(call);
        let news = socket.next("error");
        assert!(news["status"] == 400 && news["error"].as_str().unwrap().contains(words), "{news}");
    }
    socket.send(say(&"x".repeat(9000), "all"));
    assert_eq!(socket.next("closed")["code"], 4413);
}

#[test]
fn a_replaced_link_is_dead_at_once_and_for_good_and_everybody_is_told() {
    let host = Host::new();
    let [left, _, blue, _] = host.friends();
    let [mut bystander, mut finder] = [&left, &blue].map(|seat| Socket::seated(&host, seat));
    let (route, before) = (format!("POST /games/{}/links", blue.id), host.state(&blue));
    let link = host.call(&route, json!({"holder": 2})).ok();
    assert_eq!(finder.next("closed")["code"], 4401);
    assert_eq!(bystander.next("said")["message"]["text"], "The host has replaced the link of Blues.");
    host.call(&route, json!({"holder": "umpire"})).fails(400, "no such holder");
    host.call(&format!("POST /games/{}/resume", blue.id), Value::Null).fails(403, "its own link");

    drop((bystander, finder));
    let host = host.restart();
    host.seated(&blue, "GET ", Value::Null).fails(401, "replaced");
    assert_eq!(host.state(&Seat { token: link["token"].as_str().unwrap().to_owned(), ..blue }), before);
}

#[test]
fn a_deleted_game_closes_its_sockets() {
    let host = Host::new();
    let seat = host.solo();
    let mut socket = Socket::seated(&host, &seat);
    host.call(&format!("DELETE /games/{}", seat.id), Value::Null);
    assert_eq!(socket.next("closed")["code"], 4404);
}

#[test]
fn a_refused_rewind_is_noted_in_the_chat() {
    let host = Host::new();
    let [left, _, blue, watcher] = host.friends();
    let asked = host.seated(&left, "POST /rewind", json!({"seq": host.state(&left)["seq"]})).ok();
    host.seated(&blue, "POST /consent", json!({"proposal": asked["proposal"]["id"], "agree": false})).ok();
    let chat = host.seated(&watcher, "GET /chat", Value::Null).ok();
    assert_eq!(chat[0]["text"], "The request to rewind is refused by Blues.");
}

#[test]
fn the_host_can_put_a_general_in_for_an_absent_ally_who_can_take_his_troops_back() {
    let host = Host::new();
    let [left, right, blue, _] = host.friends();
    let stand_in =
        |seat: usize| host.call(&format!("POST /games/{}/stand-in", left.id), json!({"seat": seat}));
    let _here = Socket::seated(&host, &right);
    stand_in(1).fails(409, "is here");
    stand_in(9).fails(400, "no such player");

    host.act(&right, json!({"type": "done"})).ok();
    assert!(host.state(&blue)["decision"].is_null());
    assert_eq!(stand_in(0).status, 204);
    assert!(host.turn(&blue)["decision"].is_object());
    assert!(
        host.seated(&blue, "GET /chat", Value::Null).text.contains("put a general in for Reds (Red left)")
    );
    assert_eq!(host.state(&left)["delegated"][0]["general"], "regular");
    let back = host.seated(&left, "POST /delegate", json!({"commands": [0], "general": null})).ok();
    assert_eq!(back["delegated"], json!([]));
}

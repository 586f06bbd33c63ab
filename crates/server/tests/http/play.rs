use crate::*;
use linstock_core::Source;

#[test]
fn a_bot_plays_to_the_end_on_suggestions() {
    let host = Host::new();
    let seating =
        host.call("POST /games", json!({"scenario": "nursery", "players": ["regular", "human"]})).ok();
    assert!(seating["seats"][0].is_null() && seating["seats"][1].as_str().unwrap().len() >= 32);
    let seat = &seats(&seating)[0];
    host.seated(seat, "GET /report", Value::Null).fails(409, "until the battle is over");

    let end = host.finish(seat);
    let report = host.seated(seat, "GET /report", Value::Null).ok();
    assert_eq!((&report["verdict"], &end["result"]["turns"]), (&end["result"], &json!(3)));
    let history = host.seated(seat, "GET /history", Value::Null).ok();
    assert_eq!(history["beats"].as_array().unwrap().len(), end["beats"]);
    assert_eq!(host.get("/games")[0]["progress"]["result"], end["result"]);
}

#[test]
fn the_shelf_is_listed_without_its_secrets() {
    let host = Host::new();
    assert_eq!(host.get("/rulesets")[0]["id"], "toy");
    assert_eq!(host.get("/rulesets/toy/rules"), host.get("/scenarios/nursery")["rules"]);
    let card = &host.get("/scenarios")[0];
    assert_eq!((&card["id"], &card["units"]), (&json!("nursery"), &json!(4)));
    assert!(card["tokens"].as_array().unwrap().len() == 3 && !card.to_string().contains("ambush"));
}

#[test]
fn house_rules_apply_in_order_from_the_host_as_text_or_as_an_object() {
    let data = TempDir::new().unwrap();
    let house = vec![Source::new("club.toml", "ruleset = 'toy'\n['toy.fire']\nhit = 3\ndice = 9")];
    let host = Host { server: Server::start(SHELF, &Options { house, ..options(&data) }).unwrap(), data };
    let fire = |rules: &Value| {
        rules.as_array().unwrap().iter().find(|rule| rule["id"] == "toy.fire").unwrap()["values"].clone()
    };
    assert_eq!(fire(&host.get("/rulesets/toy/rules"))["dice"], 9);

    let text = SHELF.scenario("nursery").unwrap().text.replace("nursery floor", "landing");
    let house =
        json!(["ruleset = 'toy'\n['toy.fire']\ndice = 4\nsave = 2", {"toy.fire": {"save": 6, "range": 20}}]);
    let checked = host.call("POST /check", json!({"scenario": text, "house": house})).ok();
    assert_eq!(fire(&checked["rules"]), json!({"range": 20.0, "dice": 4, "hit": 3, "save": 6}));

    let seating =
        host.call("POST /games", json!({"scenario": text, "house": house, "players": ["human", "hold"]}));
    let host = host.restart();
    assert_eq!(host.seated(&seats(&seating.ok())[0], "GET /setting", Value::Null).ok(), checked);
    assert_eq!(
        (&host.get("/games")[0]["title"], &host.get("/games")[0]["scenario"]),
        (&json!("The landing"), &Value::Null)
    );
}

#[test]
fn a_seat_previews_inspects_is_hinted_undoes_and_rewinds() {
    let host = Host::new();
    let seat = host.solo();
    let start = host.state(&seat);
    let preview =
        host.seated(&seat, "POST /preview", json!({"type": "drag", "units": [0], "to": [6, 20]})).ok();
    assert_eq!(preview["action"]["moves"][0]["legs"][0]["inches"], 4.0);
    assert_eq!(host.seated(&seat, "GET /inspect?unit=0&other=2", Value::Null).ok()["mend"]["title"], "Mend");
    let hint = host.seated(&seat, "GET /hint", Value::Null).ok();
    assert_eq!(hint["previews"][0]["action"], hint["actions"][0]);
    assert_eq!(host.state(&seat), start);

    let moved = host.act(&seat, preview["action"].clone()).ok();
    let undone = host.seated(&seat, "POST /undo", json!({"seq": moved["seq"]})).ok();
    assert_eq!(undone["view"], start["view"]);
    let news = host.seated(&seat, &format!("GET /history?from={}&cuts=0", moved["beats"]), Value::Null).ok();
    assert_eq!(news, json!({"from": start["beats"], "cuts": 1, "beats": []}));

    host.act(&seat, hint["actions"][0].clone()).ok();
    let seq = json!({"seq": host.turn(&seat)["seq"]});
    host.seated(&seat, "POST /undo", seq.clone()).fails(422, "nothing to undo");
    assert_eq!(host.seated(&seat, "POST /rewind", seq).ok()["view"], start["view"]);
}

#[test]
fn a_seat_types_dice_leaves_standing_answers_and_hands_over_its_commands() {
    let host = Host::new();
    let seat = host.solo();
    assert_eq!(host.seated(&seat, "POST /typed-dice", json!({"on": true})).ok()["typed_dice"], true);
    host.act(&seat, json!({"type": "order", "order": "shoot", "units": [0], "target": 2})).ok();
    let asked = host.turn(&seat);
    assert_eq!(asked["dice"]["count"], 2);

    let host = host.restart();
    assert_eq!(host.state(&seat), asked);
    let dice = |faces: [u8; 2]| json!({"type": "answer", "values": {"dice": faces}});
    assert_eq!(host.act(&seat, dice([7, 1])).fails(422, "Die 1 cannot show 7; give 1 to 6"), "toy.fire");
    assert!(host.act(&seat, dice([2, 1])).ok()["dice"].is_null());

    let standing = json!({"routine": "duck", "answer": {"type": "general"}});
    assert_eq!(
        host.seated(&seat, "POST /standing", standing).ok()["standing"],
        json!({"duck": {"type": "general"}})
    );
    host.seated(&seat, "POST /typed-dice", json!({"on": false})).ok();
    host.seated(&seat, "POST /delegate", json!({"commands": [0, 1], "general": "regular"})).ok();
    assert_eq!(host.turn(&seat)["result"]["turns"], 3);
}

#[test]
fn a_waiting_request_is_answered_by_the_other_seats_action() {
    let host = Host::new();
    let seats = host.create(json!({"players": ["human", "human"]}));
    let route = format!("GET ?after={}", host.state(&seats[1])["version"]);
    std::thread::scope(|scope| {
        let waiter = scope.spawn(|| host.seated(&seats[1], &route, Value::Null).ok());
        host.act(&seats[0], orders()).ok();
        assert_eq!(waiter.join().unwrap()["seats"][0]["awaited"], false);
    });
}

#[test]
fn clients_racing_on_one_seq_make_one_move() {
    let host = Host::new();
    let seat = host.solo();
    let seq = host.state(&seat)["seq"].clone();
    let send =
        |unit| host.seated(&seat, "POST /actions", json!({"seq": seq, "action": march(unit, 1.0)})).status;
    let mut statuses = std::thread::scope(|scope| {
        [0, 1, 0, 1].map(|unit| scope.spawn(move || send(unit))).map(|one| one.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409]);
}

#[test]
fn allies_acting_at_once_on_their_own_commands_both_succeed() {
    let host = Host::new();
    for _ in 0..10 {
        let [left, right, ..] = host.friends();
        let (start, host) = (&std::sync::Barrier::new(2), &host);
        let send = |seat: &Seat, unit| {
            let order = json!({"seq": host.state(seat)["seq"], "action": march(unit, 1.0)});
            start.wait();
            host.seated(seat, "POST /actions", order).ok();
        };
        std::thread::scope(|scope| {
            scope.spawn(|| send(&left, 0));
            send(&right, 1);
        });
        let tokens = &host.state(&left)["view"]["tokens"];
        assert_eq!([&tokens[0]["pose"]["y"], &tokens[1]["pose"]["y"]], [7.0; 2]);
    }
}

#[test]
fn a_sides_briefing_is_its_own_until_the_end() {
    let host = Host::new();
    let text =
        SHELF.scenario("nursery").unwrap().text.replace("\"Blues\"", "\"Blues\"\nbriefing = 'Lie in wait.'");
    let seating = host.call("POST /games", json!({"scenario": text, "players": ["human", "human"]})).ok();
    let [red, blue]: [Seat; 2] = seats(&seating).try_into().ok().unwrap();
    let reads = |seat| host.seated(seat, "GET /setting", Value::Null).text.contains("Lie in wait.");
    assert_eq!([&red, &blue, &holder(&seating, "watcher")].map(reads), [false, true, false]);
}

#[test]
fn any_other_path_is_the_client() {
    let host = Host::new();
    let page = host.raw("GET /", &[], b"");
    assert_eq!((page.status, page.kind.as_str()), (200, "text/html"));
    assert_eq!(host.raw("GET /game/123", &[], b"").text, page.text);
    let script = page.text.split('"').find(|part| part.ends_with(".js")).unwrap();
    assert!(host.raw(&format!("GET {script}"), &[], b"").kind.contains("javascript"));
    assert_eq!(host.raw("GET /assets/stale.js", &[], b"").status, 404);
}

use crate::*;

impl Host {
    /// Starts a study of the nursery, and gives its path.
    fn study(&self, mut terms: Value) -> String {
        (terms["scenario"], terms["seed"]) = (json!("nursery"), json!(SEED));
        format!("/studies/{}", self.call("POST /studies", terms).ok()["id"].as_str().unwrap())
    }

    fn results(&self, study: &str) -> Value {
        while self.get(study)["headline"].is_null() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        self.get(&format!("{study}/results"))
    }
}

#[test]
fn any_battle_of_a_study_opens_as_a_game_that_can_only_be_watched() {
    let host = Host::new();
    let study = host.study(json!({"games": 8, "variant": {"house": {"toy.opt.marksmen": {"on": true}}}}));
    let results = host.results(&study);
    assert_eq!(results["findings"]["variant"]["games"], 8);
    for (case, game) in [0, 1].into_iter().flat_map(|case| (0..8).map(move |game| (case, game))) {
        let seating =
            host.call(&format!("POST {study}/replay"), json!({"game": game, "variant": case == 1})).ok();
        assert_eq!(seating["seats"], json!([null, null]));
        let watcher = holder(&seating, "watcher");
        let result = &host.state(&watcher)["result"];
        for key in ["winner", "turns", "losses"] {
            assert_eq!(result[key], results["battles"][case][game][key]);
        }
        host.seated(&watcher, "POST /typed-dice", json!({"on": false})).fails(403, "only watch");
        host.seated(&watcher, "POST /delegate", json!({"commands": [0], "general": "hold"}))
            .fails(403, "only watch");
    }
    assert_eq!(host.call(&format!("GET {study}/csv"), Value::Null).text.lines().count(), 9);
    assert!(host.call(&format!("GET {study}/report"), Value::Null).text.contains("toy.opt.marksmen"));
    assert_eq!(host.get("/studies")[0]["done"], 8);
    host.call(&format!("POST {study}/replay"), json!({"game": 8})).fails(404, "no battle 8");
}

#[test]
fn a_bad_study_is_refused() {
    let host = Host::new();
    for (terms, words) in [
        (json!({"scenario": "nursery", "games": 0}), "1 to 10,000"),
        (json!({"scenario": "nursery", "games": 9, "threads": 0}), "1 to 256"),
        (json!({"scenario": "nursry", "games": 9}), "nursery"),
        (
            json!({"scenario": "nursery", "games": 9, "variant": {"house": {"toy.fire": {"rnage": 3}}}}),
            "range",
        ),
    ] {
        host.call("POST /studies", terms).fails(400, words);
    }
    host.call("GET /studies/none", Value::Null).fails(404, "no such study");
}

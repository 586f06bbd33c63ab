use crate::Host;
use serde_json::json;

#[test]
fn a_pack_is_printed_with_the_clubs_options() {
    let host = Host::new();
    let whole = host.call("POST /pack", json!({"scenario": "nursery"})).ok();
    let [first, second] = [0, 1].map(|side| whole["sides"][side].as_str().unwrap());
    let bases = json!({"foot": {"width": 33, "depth": 8}});
    let asked = json!({"scenario": "nursery", "paper": "letter", "side": second, "bases": bases});
    let one = host.call("POST /pack", asked).ok();
    assert_eq!(one["sides"], json!([second]), "and not {first}");
    let html = one["html"].as_str().unwrap();
    assert!(html.contains("size: letter") && html.contains("width:33.00mm;height:8.00mm"));
}

#[test]
fn a_bad_option_is_named() {
    let host = Host::new();
    host.call("POST /pack", json!({"scenario": "nursery", "paper": "a3"})).fails(400, "paper");
    host.call("POST /pack", json!({"scenario": "nursery", "label_depth": 1})).fails(400, "from 5 to 180");
}

use crate::{Host, Reply};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

const WORKBOOK: &[u8] = include_bytes!("../../../oob/tests/samples/cowpens-5-workbook.xlsx");

fn read(host: &Host, body: Value) -> Reply {
    host.call("POST /muster/read", body)
}

fn men(read: &Value) -> Vec<u64> {
    read["units"].as_array().unwrap().iter().map(|listed| listed["unit"]["men"].as_u64().unwrap()).collect()
}

#[test]
fn a_workbook_is_read_and_a_row_of_it_mended() {
    let (host, base64) = (Host::new(), BASE64_STANDARD.encode(WORKBOOK));
    let first = read(&host, json!({"name": "a.xlsx", "base64": base64})).ok();
    assert_eq!(men(&first), [44, 69, 28, 200, 167, 22, 249, 50, 250]);
    let row = first["lines"].as_array().unwrap().iter().find(|line| line["line"] == 4).unwrap();
    let mends = json!({"lines": [{"line": 4, "text": row["text"].as_str().unwrap().replace("44", "144")}]});
    let mended = read(&host, json!({"name": "a.xlsx", "base64": base64, "mends": mends})).ok();
    assert_eq!(men(&mended), [144, 69, 28, 200, 167, 22, 249, 50, 250]);
}

#[test]
fn pasted_text_is_read_with_its_doubts() {
    let said =
        read(&Host::new(), json!({"text": "British\n  Reserve\n    71st Foot (249)\nTotal: 250"})).ok();
    assert_eq!(
        (&said["units"][0]["line"], &said["units"][0]["unit"]["command"]),
        (&json!(3), &json!("Reserve"))
    );
    assert_eq!(
        (&said["warnings"][0]["concern"], &said["warnings"][0]["lines"]),
        (&json!("total"), &json!([4]))
    );
}

#[test]
fn a_bad_request_is_told_what_is_wrong() {
    let host = Host::new();
    for (body, says) in [
        (json!({}), "send one of them"),
        (json!({"text": "a", "base64": "YQ=="}), "send one of them"),
        (json!({"base64": "not base64!"}), "cannot be decoded"),
        (
            json!({"name": "a.xlsx", "base64": BASE64_STANDARD.encode(&WORKBOOK[..500])}),
            "a.xlsx: the workbook is damaged",
        ),
        (json!({"text": "7th Foot (167)", "mends": {"lines": [{"line": 9, "text": ""}]}}), "no line 9"),
        (json!({"text": "7th Foot (167)", "mends": {"rows": []}}), "mends.rows"),
        (json!({"text": "a".repeat(10_000_001)}), "10 MB"),
    ] {
        let reply = read(&host, body);
        assert!(reply.status == 400 && reply.text.contains(says), "{reply:?}");
    }
}

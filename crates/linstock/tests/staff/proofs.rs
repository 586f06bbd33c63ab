//! What the editor is told of a scenario.

use crate::*;

fn faults(doc: &Doc) -> Vec<(Value, String)> {
    staff().proof(doc).faults.into_iter().map(|flaw| (json!(flaw.path), flaw.fault)).collect()
}

#[test]
fn every_built_in_scenario_is_written_out_unchanged_in_meaning_and_has_help_for_every_key() {
    for id in SHELF.scenario_ids() {
        let (doc, own) =
            (built_in(id), SHELF.open(&SHELF.scenario(id).unwrap(), &[], Staging::default()).unwrap());
        let (again, proof) = (open(&doc), staff().proof(&doc));
        assert_eq!(again.scenario(), own.scenario(), "{id}");
        assert_eq!((again.snapshot(), again.view(None)), (own.snapshot(), own.view(None)), "{id}");
        assert_eq!(again.rules().export(), own.rules().export(), "{id}");
        assert_eq!(proof.faults, [], "{id}");
        assert!(proof.tokens.len() >= own.scenario().troop_count(), "{id}");
        for key in proof.forms.iter().flatten() {
            assert_ne!(key.help, "", "{id}: {}", key.name);
        }
    }
}

#[test]
fn a_blank_table_is_drawn_and_lacks_only_its_troops() {
    for ruleset in rulesets() {
        let doc = staff().blank(ruleset).unwrap();
        let lack = |side: usize| (json!(["sides", side]), "this side has no troops".to_owned());
        assert_eq!(faults(&doc), [lack(0), lack(1)], "{ruleset}");
        let proof = staff().proof(&doc);
        assert!(proof.scenario.is_some() && proof.tokens.is_empty(), "{ruleset}");
        assert_eq!(total(&proof, 0, "men"), 0.0);
    }
}

#[test]
fn several_faults_are_found_at_once_each_with_its_line_and_the_rest_is_drawn() {
    let mut doc = enlisted("on-war", &armies());
    let taken = entry(&mut doc, "<script>")["at"].clone();
    entry(&mut doc, "=1+1")["at"] = taken;
    entry(&mut doc, "Guns")["skill"] = "vetran".into();
    doc.0["terrain"] = json!([{ "kind": "woods", "points": [[1, 1], [2, 2]] }]);
    let proof = staff().proof(&doc);
    let unit = |nth: usize| json!(["sides", 0, "commands", 1, "units", nth]);
    let paths: Vec<Value> = proof.faults.iter().map(|flaw| json!(flaw.path)).collect();
    assert_eq!(
        paths,
        [json!(["terrain", 0, "points"]), json!(["sides", 0, "commands", 1, "units", 2, "skill"]), unit(1)]
    );
    assert!(
        proof.faults[1].cure.contains("`veteran`") && proof.faults[2].fault.contains("overlaps <script>")
    );
    assert!(proof.file.lines().nth(proof.faults[1].line.unwrap() - 1).unwrap().contains("vetran"));
    assert_eq!(proof.tokens.len(), staff().proof(&enlisted("on-war", &armies())).tokens.len());
}

#[test]
fn a_key_is_offered_with_the_values_that_its_rule_set_reads() {
    let doc = enlisted("grenadier-acw", &armies());
    let proof = staff().proof(&doc);
    let kind = |name: &str, key: &str| {
        let table = proof.tables.iter().find(|table| doc.name(&table.path) == name).unwrap();
        json!(proof.forms[table.form].iter().find(|known| known.name == key).map(|known| &known.kind))
    };
    assert_eq!(kind("Dragoons", "mounts")["options"].as_array().unwrap().len(), 3);
    assert_eq!(kind("<script>", "mounts"), Value::Null);
    assert_eq!(
        kind("<script>", "figures"),
        json!({ "type": "number", "min": 1.0, "max": 60.0, "whole": true })
    );
    assert_eq!(kind("Guns", "ammunition")["type"], "words");
}

/// Every place in a tree, as a JSON pointer.
fn places(value: &Value, at: String, all: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(table) => table.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(nth, child)| (nth.to_string(), child)).collect()
        }
        _ => Vec::new(),
    };
    children.into_iter().for_each(|(step, child)| places(child, format!("{at}/{step}"), all));
    all.push(at);
}

#[test]
fn whatever_is_done_to_a_scenario_its_proof_finds_a_fault_just_when_it_cannot_be_played() {
    let junk = [
        json!(null),
        json!(-1),
        json!(1e300),
        json!("a \"\n\u{7f}"),
        json!([]),
        json!({}),
        json!([[{}], 2]),
        json!(true),
    ];
    let mut dice = linstock_core::dice::Seeded::new(6);
    for ruleset in rulesets() {
        let (sound, mut all) = (
            staff().ground(&enlisted(ruleset, &armies()), 1, linstock_staff::wire::Density::Open).unwrap(),
            Vec::new(),
        );
        places(&sound.0, String::new(), &mut all);
        all.retain(|place| !place.contains("/points/"));
        for _ in 0..25 {
            let (mut doc, place) = (sound.clone(), &all[dice.below(all.len())]);
            *doc.0.pointer_mut(place).unwrap() = junk[dice.below(junk.len())].clone();
            let proof = staff().proof(&doc);
            let opens = SHELF.open(&Source::new("made", &proof.file), &[], Staging::default()).is_ok();
            assert_eq!(proof.faults.is_empty(), opens, "{ruleset} {place}: {:?}", proof.faults);
            drop((
                staff().deploy(&doc, None),
                staff().enlist(&doc, &armies()[..1], None),
                staff().convert(&doc, "on-war", staff()),
            ));
        }
    }
}

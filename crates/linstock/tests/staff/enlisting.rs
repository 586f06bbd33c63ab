//! Men into units.

use crate::*;
use linstock_bout::fight;
use linstock_core::Side;
use linstock_core::contract::General;
use linstock_core::dice::Seeded;
use linstock_core::log::Log;

#[test]
fn one_force_is_mustered_for_every_rule_set_and_fights() {
    for ruleset in rulesets() {
        let doc = enlisted(ruleset, &armies());
        let (proof, mut battle) = (staff().proof(&doc), open(&doc));
        assert_eq!([total(&proof, 1, "men"), total(&proof, 1, "guns")], [939.0, 4.0], "{ruleset}");
        assert!(battle.scenario().units.iter().any(|unit| unit.name.starts_with("<script>")));
        let verdict = fight(&mut *battle, [General::Rush; 2], 1, &mut Log::silent()).unwrap();
        assert!(verdict.losses != [0.0; 2], "{ruleset}: the armies never met");
    }
}

#[test]
fn each_rule_set_counts_heads_its_own_way_and_any_count_can_be_set_by_hand() {
    // 449 men, at 40 to the point, 50 to the piece, 20 to the figure and 100 to the stand; over 350 make two steps.
    let cases = [
        ("volley-bayonet", "449 men ÷ 40", "strength points", 11.0, "strength", json!([2, 2]), 4.0),
        ("action-reaction", "449 men ÷ 50", "pieces of infantry", 9.0, "pieces", json!(7), 7.0),
        ("grenadier-acw", "449 men ÷ 20", "figures", 22.0, "figures", json!(24), 24.0),
        ("on-war", "449 men ÷ 100", "stands", 4.0, "stands", json!(6), 6.0),
        ("ga-pa", "With 449 men it has 2 steps, FP 4/", "steps", 2.0, "cc", json!([5]), 1.0),
    ];
    for (ruleset, working, label, due, key, value, by_hand) in cases {
        let mut doc = enlisted(ruleset, &[armies()[0].clone(), armies()[4].clone()]);
        assert!(made(&doc, "<script>").1.contains(working), "{}", made(&doc, "<script>").1);
        assert_eq!(total(&staff().proof(&doc), 0, label), due, "{ruleset}");
        entry(&mut doc, "<script>")[key] = value;
        let proof = staff().proof(&doc);
        assert_eq!(
            (total(&proof, 0, label), total(&proof, 0, "men"), &proof.faults[..]),
            (by_hand, 449.0, &[][..])
        );
        assert!(made(&doc, "<script>").1.contains("by hand"), "{ruleset}");
    }
}

#[test]
fn stands_and_ranks_follow_the_scale() {
    let at = |scale: &str| {
        let mut doc = staff().blank("volley-bayonet").unwrap();
        doc.0["setup"]["scale"] = scale.into();
        staff().enlist(&doc, &armies(), None).unwrap()
    };
    // 449 men are 11 SP at 40 to the point, and 22 at 20; a stand has 4 at most.
    assert_eq!(made(&at("wing").doc, "<script>").0, [4, 4, 3]);
    assert_eq!(made(&at("division").doc, "<script>").0, [4, 4, 4, 4, 3, 3]);
    assert!(made(&at("wing").doc, "Årnfelt").1.contains("At wing scale the chart makes him DC"));
    // At 200 to the point, 250 men are 1 SP, which cannot stand in line.
    let large = at("regiment");
    assert_eq!(made(&large.doc, "=1+1").0, [1]);
    assert!(large.assumed.iter().any(|it| it.contains("made skirmishers: =1+1")), "{:?}", large.assumed);
}

#[test]
fn the_scale_is_recommended_from_the_field_and_the_table() {
    let advised = |field: Value| {
        let mut doc = enlisted("volley-bayonet", &armies());
        (doc.0["table"], doc.0["setup"]["field"]) = (json!({ "width": 108, "depth": 72 }), field);
        staff().proof(&doc).advice.first().map(|counsel| json!(counsel.setup))
    };
    // Nine feet by six is 6 by 4 miles at regiment scale, and 1½ by 1 at wing scale, which it has already.
    assert_eq!(advised(json!([10_000, 7000])), Some(json!({ "scale": "regiment" })));
    assert_eq!(advised(json!([1700, 2600])), None);
    assert_eq!(advised(json!([800, 1300])), Some(json!({ "scale": "division" })));
    assert_eq!(advised(json!([20_000, 7000])), Some(json!({})));
}

#[test]
fn what_is_assumed_is_said() {
    let list = counts(json!([
        { "side": "Confederates", "command": "Law", "name": "Nameless" },
        { "side": "Confederates", "command": "Law", "name": "With guns", "men": 3500, "guns": 2, "type": "infantry" },
    ]));
    let mut enlisted = staff().enlist(&staff().blank("action-reaction").unwrap(), &list, None).unwrap();
    let said = enlisted.assumed.join("\n");
    for words in [
        "taken as infantry: Nameless",
        "400 men and marked unconfirmed",
        "Over 3000 men",
        "unit of their own",
    ] {
        assert!(said.contains(words), "{words} is not in {said}");
    }
    assert_eq!([0, 1].map(|nth| enlisted.doc.0["sides"][nth]["army"].clone()), ["confederate", "union"]);
    assert_eq!(entry(&mut enlisted.doc, "With guns (2)")["men"], 1750);
}

#[test]
fn a_third_side_and_too_many_units_are_refused() {
    let (blank, mut list) = (staff().blank("on-war").unwrap(), armies());
    list[7].side = "Bystanders".into();
    assert!(staff().enlist(&blank, &list, None).unwrap_err().fault.contains("neither side, North or South"));
    let horde = vec![HeadCount { men: Some(900_000), ..armies()[0].clone() }; 3];
    assert!(staff().enlist(&blank, &horde, None).unwrap_err().fault.contains("2,000 units"));
}

#[test]
fn reinforcements_join_a_built_in_scenario_and_move_nobody() {
    for id in ["cowpens", "cornfield", "maida", "hoovers-gap", "fraustadt"] {
        let (before, newcomer) =
            (built_in(id), HeadCount { name: "Newcomers".into(), ..armies()[0].clone() });
        let after = staff().enlist(&before, &[newcomer], Some(Side::SECOND)).unwrap().doc;
        let places = |doc| open(doc).parade().into_iter().map(|it| (it.name, it.pose)).collect::<Vec<_>>();
        let (old, new) = (places(&before), places(&after));
        assert!(
            old.iter().all(|piece| new.contains(piece)) && new.iter().any(|it| it.0.starts_with("Newcomers")),
            "{id}"
        );
    }
}

#[test]
fn a_battle_is_carried_to_another_rule_set_with_its_men_and_guns() {
    for (id, ruleset) in [
        ("cornfield", "grenadier-acw"),
        ("mcphersons-ridge", "action-reaction"),
        ("cowpens", "on-war"),
        ("maida", "ga-pa"),
        ("barrosa", "volley-bayonet"),
    ] {
        let (old, new) = (built_in(id), staff().convert(&built_in(id), ruleset, staff()).unwrap());
        assert_eq!(open(&new.doc).scenario().ruleset, ruleset);
        if !new.assumed.iter().any(|it| it.contains("made up to that")) {
            let heads = |doc| ["men", "guns"].map(|label| total(&staff().proof(doc), 0, label));
            assert_eq!(heads(&new.doc), heads(&old), "{id}");
        }
    }
}

#[test]
fn whatever_the_list_the_scenario_can_be_played() {
    let kinds = "infantry light-infantry grenadiers riflemen cavalry light-cavalry heavy-cavalry dragoons mounted-infantry artillery horse-artillery";
    let lists = [
        kinds,
        "militia raw trained regular veteran elite guards",
        "British Hessian French Swedish Native Ruritanian",
        "rifles muskets Spencer Napoleon howitzer Parrott pikes",
    ];
    for seed in 0..6 {
        let mut dice = Seeded::new(seed);
        let mut unit = |nth: usize| {
            let [kind, quality, nation, weapon] = lists.map(|list| {
                let words: Vec<&str> = list.split(' ').collect();
                words.get(dice.below(words.len() + 1)).copied()
            });
            let (men, guns) = ([1, 30, 180, 650, 1400][dice.below(5)], [0, 0, 0, 1, 5, 14][dice.below(6)]);
            let above = &["Corps", "Division"][..dice.below(3)];
            json!({
                "side": (["Us", "Them"][nth % 2]), "above": above, "command": format!("Brigade {}", dice.below(2)),
                "name": format!("Unit {nth}"), "men": men, "guns": guns, "pounds": ([1, 3, 6, 12, 24][dice.below(5)]),
                "type": kind, "quality": quality, "nation": nation, "weapon": weapon,
            })
        };
        let list = counts((0..24).map(&mut unit).collect());
        rulesets().for_each(|ruleset| drop(open(&enlisted(ruleset, &list))));
    }
}

#[test]
fn every_general_keeps_his_name_and_stands_with_his_army() {
    let seniors = [("North", "The king"), ("Division", "Ruffin")]
        .map(|(post, name)| (post.to_owned(), name.to_owned()));
    let mut list = armies();
    list[0] = HeadCount { above: vec!["Division".into()], seniors: seniors.into(), ..list[0].clone() };
    let doc = enlisted("volley-bayonet", &list);
    let leaders: Vec<&Value> =
        doc.0["sides"][0]["commands"].as_array().unwrap().iter().map(|it| &it["leader"]).collect();
    assert_eq!([0, 1, 2].map(|nth| leaders[nth]["name"].clone()), ["The king", "Ruffin", "Årnfelt"]);
    assert!(leaders.iter().filter_map(|leader| leader["at"][1].as_f64()).all(|y| y < 12.0), "{leaders:?}");
}

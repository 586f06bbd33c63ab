//! Ground from a seed, and armies drawn up on it.

use crate::*;
use linstock_core::Side;
use linstock_staff::wire::Density;

#[test]
fn ground_from_any_seed_can_be_played_and_so_can_the_armies_drawn_up_on_it() {
    for ruleset in rulesets() {
        let doc = enlisted(ruleset, &armies());
        for (seed, density) in
            (0..12).zip([Density::Open, Density::Mixed, Density::Close].into_iter().cycle())
        {
            let landscaped = staff().ground(&doc, seed, density).unwrap();
            assert!(open(&landscaped).scenario().terrain.len() > 3, "{ruleset}, seed {seed}");
            open(&staff().deploy(&landscaped, None).unwrap());
        }
    }
}

#[test]
fn a_seed_gives_the_same_ground_and_close_country_has_more() {
    let blank = staff().blank("on-war").unwrap();
    let ground = |seed, density| {
        staff().ground(&blank, seed, density).unwrap().0["terrain"].as_array().unwrap().clone()
    };
    assert_eq!(ground(7, Density::Mixed), ground(7, Density::Mixed));
    assert_ne!(ground(7, Density::Mixed), ground(8, Density::Mixed));
    assert!(ground(7, Density::Close).len() > ground(7, Density::Open).len());
}

#[test]
fn each_army_stands_in_its_own_half_and_faces_the_other() {
    for ruleset in rulesets() {
        let battle = open(&enlisted(ruleset, &armies()));
        for token in battle.parade() {
            let near = token.pose.at().y < battle.scenario().table.depth / 2.0;
            assert_eq!(
                (near, token.pose.facing()),
                if token.side == Side::FIRST { (true, 0.0) } else { (false, 180.0) }
            );
        }
    }
}

#[test]
fn a_bare_table_grows_to_hold_a_large_army() {
    let many = (0..60)
        .map(|nth| HeadCount { command: format!("Brigade {}", nth / 6), ..armies()[nth % 2 * 4].clone() });
    let made =
        staff().enlist(&staff().blank("volley-bayonet").unwrap(), &many.collect::<Vec<_>>(), None).unwrap();
    assert!(open(&made.doc).scenario().table.width > 72.0);
    assert!(made.assumed.iter().any(|it| it.contains("The table is enlarged")));
}

//! Whose rule is cited, and how luck is counted.

use crate::rig::SHELF;
use linstock_conformance::cases::procedure;
use linstock_core::dice::Typed;
use linstock_core::log::{Line, Log};
use linstock_core::view::Working;
use linstock_core::{Play, Side};
use linstock_ga_pa::RULESET;

fn working(name: &str, keys: &str, dice: &[u8]) -> Vec<Line> {
    let (procedure, mut log) = (procedure(&RULESET, name, keys, &[""; 0]).unwrap(), Log::full());
    procedure.resolve(&mut Play::new(&mut Typed::new(dice), &mut log)).unwrap();
    log.working
}

/// The sample has no dice table, so none of these rolls a die.
#[test]
fn battles_cite_the_author_only_for_what_he_decides() {
    let authors = "gp.seq.turn gp.pre.strategic gp.pre.scenarios gp.status.disordered gp.status.fleeing \
        gp.code.dragoons gp.code.lance gp.data.eastern gp.data.lancers gp.cmd.sight gp.cmd.regain gp.cmd.aide";
    let authors = Vec::from_iter(authors.split_whitespace());
    linstock_conformance::origins(SHELF, &["ga-pa-equal", "fraustadt", "kliszow"], &authors);
}

#[test]
fn the_whole_working_of_a_volley_is_ours_though_the_source_names_fire_discipline() {
    let lines = working("fire", "firer-code=hfd", &[1, 1, 1, 1]);
    assert_eq!(lines.iter().filter(|line| line.text.pattern == "High fire discipline").count(), 1);
    for line in lines {
        assert!(["gp.data.foot", "gp.fire.check", "gp.fire.shock", "gp.tq.table"].contains(&&*line.rule));
    }
}

/// Trained troops pass on 7 or less, which is 21 throws in 36.
#[test]
fn a_check_counts_once_toward_luck_and_marks_neither_die() {
    for (dice, passes) in [([3, 4], true), ([4, 4], false)] {
        let line = &working("check", "", &dice)[0];
        let luck = line.luck.as_ref().unwrap();
        assert_eq!((luck.side, &luck.scored[..]), (Some(Side::FIRST), &[passes][..]));
        assert!((luck.chance - 21.0 / 36.0).abs() < 1e-9 && Working::new(line, None).scored.is_empty());
    }
}

//! Whose rule is cited, and how luck is counted.

use crate::rig::SHELF;
use linstock_conformance::cases::procedure;
use linstock_core::Play;
use linstock_core::contract::Ruleset;
use linstock_core::dice::Typed;
use linstock_core::log::Log;
use linstock_grenadier_acw::RULESET;

#[test]
fn battles_cite_the_source_only_for_what_it_decides() {
    let authors = "bg.base.limber bg.unit.waves bg.unit.sharpshooters bg.unit.dismounted \
        bg.form.line bg.form.column bg.form.skirmish bg.form.prone bg.form.close-up \
        bg.cmd.brigade-order bg.cmd.adc bg.cmd.succession bg.move.tactical \
        bg.fire.ranges bg.fire.weapon-mods bg.fire.at-prone bg.fire.roll bg.fire.double-six bg.fire.low-ammo \
        bg.fire.wagon bg.fire.pour bg.fire.pour-cavalry bg.fire.gatling \
        bg.skirmish.hit bg.skirmish.class bg.skirmish.weapon bg.skirmish.dp bg.skirmish.general \
        bg.sniper.fire bg.sniper.general bg.bush.place bg.bush.volley bg.bush.orders \
        bg.gun.types bg.gun.burst bg.gun.mixed \
        bg.works.redoubt bg.works.batter bg.works.reduce bg.works.trench bg.works.surrender \
        bg.charge.line bg.charge.initiative bg.charge.hold bg.evade.cavalry \
        bg.wave.declare bg.wave.morale bg.wave.arrive bg.wave.bounce bg.yell.declare bg.yell.fail bg.yell.pursuit \
        bg.melee.charge bg.melee.prone bg.morale.prone bg.morale.secure bg.morale.support";
    let scenarios = Vec::from_iter(SHELF.scenario_ids());
    linstock_conformance::origins(SHELF, &scenarios, &Vec::from_iter(authors.split_whitespace()));
}

/// The source gives none of these.
#[test]
fn what_we_have_added_to_a_rule_of_the_source_is_said_to_be_ours() {
    for (rule, ours) in [
        ("bg.base.sizes", "40 by 80"),
        ("bg.cmd.corps", "Hold"),
        ("bg.cmd.happy", "Angry 6"),
        ("bg.gun.types", "Gatling"),
        ("bg.skirmish.general", "first two"),
        ("bg.wave.bounce", "4+"),
        ("bg.wave.declare", "8″"),
    ] {
        let text = RULESET.rulebook().rule(rule).unwrap().text;
        let sentence = text.split(". ").find(|sentence| sentence.contains(ours)).expect(rule).to_lowercase();
        let mut words = sentence.split(|letter: char| !letter.is_alphabetic());
        assert!(words.any(|word| ["we", "our", "ours"].contains(&word)), "{rule}: {sentence}");
    }
}

/// Regulars with 2 DPs need 7 for morale, which is 21 throws in 36. Fire has no number, and 15 throws beat a 7.
#[test]
fn a_throw_of_2d6_is_lucky_if_it_passes_or_else_if_it_beats_the_average() {
    for (name, keys, dice, lucky, throws) in [
        ("morale", "unit-dps=2", [3, 4], true, 21.0),
        ("morale", "unit-dps=2", [2, 4], false, 21.0),
        ("fire", "", [3, 5], true, 15.0),
        ("fire", "", [3, 4], false, 15.0),
    ] {
        let (procedure, mut log) = (procedure(&RULESET, name, keys, &[""; 0]).unwrap(), Log::full());
        procedure.resolve(&mut Play::new(&mut Typed::new(dice), &mut log)).unwrap();
        let luck = log.working.into_iter().find_map(|line| line.luck).unwrap();
        assert!(luck.scored == [lucky] && (luck.chance - throws / 36.0).abs() < 1e-9, "{name}: {luck:?}");
    }
}

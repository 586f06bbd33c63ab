//! Brigade charges.

use crate::rig::*;

fn three_deep(foe: &str, gaps: [f64; 2]) -> Table {
    let lines = facing(FOOT, foe, 7).blue("Second", 50, 48.425 - gaps[0], FOOT).blue(
        "Third",
        50,
        46.85 - gaps[0] - gaps[1],
        FOOT,
    );
    let mut table = lines.assaulting().at("1 Blue Charges");
    table.act(table.choice("Foot", "Charge in 3 waves"), &[3]);
    table
}

/// bg.wave.declare
#[test]
fn waves_are_lines_one_behind_another_within_the_radius() {
    let verdict = |trial: Trial| {
        let table = trial.assaulting().at("1 Blue Charges");
        let Action::Move { mut moves } = table.together(&["Foot", "Second"], &[change("wave")]) else {
            unreachable!()
        };
        moves[0].legs = vec![table.onto("Foe")];
        table.verdict_on(&Action::Move { moves })
    };
    let second = |x, troops| facing(FOOT, FOOT, 7).blue("Second", x, 46, troops);
    assert_eq!(verdict(second(50, FOOT)), "legal");
    let far = second(50, FOOT).real_radius().chief(Side::FIRST, "at = [46, 62.5]");
    assert_eq!([second(58, FOOT), second(50, COLUMN), far].map(verdict), ["bg.wave.declare"; 3]);
}

/// bg.wave.morale, bg.wave.arrive, bg.wave.result
#[test]
fn r20_waves_steady_the_leader_add_to_its_blows_and_share_its_fate() {
    let mut table = three_deep(FOOT, [1.0, 6.0]);
    // 3 + 1 + 2 passes. The second wave has 8″ to go, and the third 14″.
    table.will("stand", &[1, 2, 4, 6, 6, 3, 3, 3, 3]);
    assert_eq!([table.state("Second"), table.state("Third")], ["16 X W", "16 W"]);
    let mut beaten = table.clone();
    beaten.pass(&[1, 1, 4, 4, 3, 3, 3, 3, 6]);
    assert_eq!([beaten.state("Foot"), beaten.state("Second")], ["14 D2 R", "16 D2 R"]);
    // Pushed back, the enemy loses one for each 6 of 32 figures. The third wave comes up next turn.
    table.pass(&[3, 3, 4, 4, 6, 6, 1, 1]).to("2 Blue Charges");
    assert_eq!(table.state("Foe"), "11 D1 X");
    assert_eq!(table.act(table.bid("join", "Third"), &[3, 3]).state("Third"), "16 X W");
}

/// bg.wave.bounce
#[test]
fn case_23_artillery_hits_carry_through_to_the_second_wave_alone() {
    let mut table = three_deep(GUNS, [1.0, 1.0]);
    table.will("fire", &[4, 6, 4, 2, 3]);
    assert_eq!(["Foot", "Second", "Third"].map(|wave| table.state(wave)), ["16 D3", "16 D2 W", "16 W"]);
}

/// bg.unit.waves
#[test]
fn case_1_a_regiment_of_24_divides_for_a_charge_and_is_whole_after_it() {
    let regiment = |figures| {
        facing(&format!("'infantry', figures = {figures}, grade = 'veteran'"), FOOT, 7)
            .assaulting()
            .at("1 Blue Charges")
    };
    let mut table = regiment(24);
    assert_eq!(regiment(23).try_march("Foot", &[change("split"), table.onto("Foe")]), "bg.unit.waves");
    table.act(table.choice("Foot", "Divide"), &[3]);
    assert_eq!([table.card("Foot").full_strength, table.card("Foot, second wave").full_strength], [12, 12]);
    table.will("stand", &[1, 1]).pass(&BLUE_FIRST);
    assert_eq!([table.state("Foot"), table.state("Foot, second wave")], ["24", "gone"]);
}

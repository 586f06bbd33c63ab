//! In whole battles, smoke builds and command decays.

use crate::rig::SHELF;
use linstock_bout::fight;
use linstock_core::contract::{General, Staging};
use linstock_core::log::{EventKind, Log};
use linstock_core::text::Arg;

/// Whether a battle reached heavy action; and in its first third and its last, the share of units without orders.
fn course(log: &Log, turns: u16) -> (bool, [f64; 2]) {
    let (mut turn, mut counts) = (0, [[0.0; 2]; 3]);
    for event in &log.events {
        turn += u16::from(event.kind == EventKind::Turn);
        if let (true, [_, Arg::Number(orderless), Arg::Number(all)]) =
            (event.text.pattern.ends_with("no orders"), &event.text.args[..])
        {
            let third = &mut counts[usize::from((turn - 1) * 3 / turns)];
            *third = [third[0] + f64::from(*orderless), third[1] + f64::from(*all)];
        }
    }
    let heavy = log.events.iter().any(|event| event.text.words(None).contains("Heavy action"));
    (heavy, [0, 2].map(|third| counts[third][0] / counts[third][1]))
}

#[test]
fn most_battles_of_every_size_reach_heavy_smoke_and_ever_more_units_go_without_orders() {
    for (id, games) in [("ga-pa-equal", 20), ("fraustadt", 10), ("kliszow", 6), ("blenheim", 3)] {
        let start = SHELF.open(&SHELF.scenario(id).unwrap(), &[], Staging::default()).unwrap();
        let one = |seed| {
            let mut log = Log::full();
            let verdict = fight(start.fork().as_mut(), [General::Regular; 2], seed, &mut log).unwrap();
            assert!(verdict.losses[0] + verdict.losses[1] >= 0.1, "{id}: {verdict:?}");
            course(&log, verdict.turns)
        };
        let courses: Vec<_> = (0..games).map(one).collect();
        let smoky = courses.iter().filter(|course| course.0).count() as u64;
        let [early, late] =
            [0, 1].map(|third| courses.iter().map(|course| course.1[third]).sum::<f64>() / games as f64);
        println!("{id}: heavy action in {smoky} of {games}; without orders {early:.2}, then {late:.2}");
        assert!(2 * smoky > games && late > early + 0.05, "{id}");
    }
}

//! The figures in `docs/performance.md`.

use divan::Bencher;
use linstock_bout::fight;
use linstock_conformance::cases::reckoner;
use linstock_conformance::generals::campaign;
use linstock_core::action::{Action, Drag, Intent};
use linstock_core::contract::{Battle, General, Scope, Shelf, Staging, Status};
use linstock_core::dice::Seeded;
use linstock_core::log::Log;
use linstock_core::{Play, Point, Pose, Side};
use linstock_volley_bayonet::RULESET;

static SHELF: Shelf = Shelf(&[&RULESET]);

fn main() {
    divan::main();
}

fn open(id: &str) -> Box<dyn Battle> {
    SHELF.open(&SHELF.scenario(id).unwrap(), &[], Staging::default()).unwrap()
}

#[divan::bench(args = ["cowpens", "waxhaws", "guilford", "brandywine", "volley-bayonet-equal"], sample_count = 200, sample_size = 1)]
fn battle(bencher: Bencher, id: &str) {
    bencher.bench_local(campaign(SHELF, id));
}

/// The same, reading the scenario and working out every charge afresh each time.
#[divan::bench(sample_count = 50, sample_size = 1)]
fn first_battle_of_cowpens(bencher: Bencher) {
    let mut seed = 0;
    bencher.bench_local(|| {
        seed += 1;
        fight(open("cowpens").as_mut(), [General::Regular; 2], seed, &mut Log::silent()).unwrap()
    });
}

/// A drag in the first British movement phase at Brandywine.
#[divan::bench(args = ["march", "ford", "charge", "brigade", "army"])]
fn preview(bencher: Bencher, kind: &str) {
    let (mut battle, mut dice, mut log) = (open("brandywine"), Seeded::new(1), Log::silent());
    while battle.status() == Status::Running {
        battle.step(&mut Play::new(&mut dice, &mut log)).unwrap();
    }
    let tokens = battle.tokens();
    let named = |start: &'static str| tokens.iter().filter(move |token| token.name.starts_with(start));
    let one = |name| vec![named(name).next().unwrap().unit];
    let line = named("Stephen's Virginians").min_by_key(|token| token.pose.at().x as i32).unwrap();
    let (units, to, onto) = match kind {
        "march" => (one("British Grenadiers"), Point::new(20.0, 64.0), None),
        "ford" => (one("Grant's foot"), Point::new(33.0, 14.0), None),
        "charge" => {
            // The armies begin a little more than a move apart.
            let (unit, to) = (one("Light Infantry A")[0], Some(Pose::new(Point::new(38.0, 70.0), 180.0)));
            let nearer = Action::Override { unit, to, values: Default::default() };
            battle.act(Side::FIRST, &nearer, &mut Play::new(&mut dice, &mut log)).unwrap();
            (vec![unit], line.pose.at(), Some(line.unit))
        }
        "brigade" => (named("Grant").map(|token| token.unit).collect(), Point::new(33.0, 14.0), None),
        _ => {
            let army: Vec<_> = tokens.iter().filter(|token| token.side == Side::FIRST).collect();
            (army.iter().map(|token| token.unit).collect(), army[0].pose.at() + Point::new(2.0, -8.0), None)
        }
    };
    let (scope, intent) =
        (Scope::whole(Side::FIRST), Intent::Drag(Drag { units, to, facing: None, onto, exact: false }));
    let preview = || battle.seen_by(Some(Side::FIRST)).preview(&scope, &intent);
    assert!(preview().action.is_some(), "{kind}: {:?}", preview().refusal);
    bencher.bench_local(preview);
}

#[divan::bench(args = [
    "firefight first-strength=4 second-strength=4",
    "fire firer-stationary=true firer-dedicated-guns=true firer-disorder=yellow target-strength=5 cover=woods",
    "morale stand-disorder=yellow cover=works",
    "melee charger-strength=5 charger-disorder=yellow defender-strength=5 defender-stationary=true cover=works",
    "charge charger-strength=5 defender-strength=5 defender-stationary=true cover=works",
], sample_count = 200, sample_size = 1)]
fn odds(bencher: Bencher, situation: &str) {
    bencher.bench_local(reckoner(SHELF.0[0], SHELF.0[0].rulebook(), situation));
}

//! The map, with no rule set.

mod fire;
mod forced;
mod geometry;
mod hidden;
mod planner;
mod sight;
mod unled;
mod walker;

use linstock_core::measure::{Shape, Size};
use linstock_core::scenario::{Draft, Part, Unit};
use linstock_core::{Point, Pose, Source, UnitId};
use linstock_field::Map;

const STAND: Size = Size { width: 3.0, depth: 1.5 };
/// The first of the first side's pieces.
const MOVER: UnitId = UnitId(0);

fn pose(x: f64, y: f64, facing: f64) -> Pose {
    Pose::new(Point::new(x, y), facing)
}

/// A table 60 inches square with this `terrain`, in TOML, and these stands: friends first, then enemies.
fn map(terrain: &str, friends: &[Pose], enemies: &[Pose]) -> Map {
    let side = |name: &str, poses: &[Pose]| {
        let unit = |pose: &Pose| {
            format!("{{ name = 'A', at = [{}, {}], facing = {} }},", pose.at().x, pose.at().y, pose.facing())
        };
        let units: String = poses.iter().map(unit).collect();
        format!("[[sides]]\nname = '{name}'\ncommands = [{{ name = 'All', units = [{units}] }}]\n")
    };
    let far = [pose(58.0, 59.0, 180.0)];
    let file = format!(
        "title = 'A'\nruleset = 'none'\nturns = 1\ntable = {{ width = 60, depth = 60 }}\nterrain = [{terrain}]\n{}{}",
        side("Red", friends),
        side("Blue", if enemies.is_empty() { &far } else { enemies }),
    );
    let Draft { mut scenario, units, .. } =
        Draft::read(&Source::new("map", &file)).unwrap_or_else(|fault| panic!("{fault}"));
    scenario.units.extend(units.into_iter().map(|unit| Unit {
        name: unit.name,
        number: None,
        side: unit.side,
        command: unit.command,
        part: Part::Troops,
        listing: 0,
        pose: unit.pose,
        arrives: None,
        unconfirmed: false,
    }));
    let mut map = Map::new(&scenario, |_| Shape::single(STAND));
    for unit in UnitId::all(scenario.units.len()) {
        map.put(unit, scenario.unit(unit).pose, Shape::single(STAND));
    }
    map
}

/// Ground right across the table, from one `y` to another.
fn belt(kind: &str, from: f64, to: f64) -> String {
    format!("{{ kind = '{kind}', points = [[-1, {from}], [61, {from}], [61, {to}], [-1, {to}]] }},")
}

fn line(kind: &str, y: f64) -> String {
    format!("{{ kind = '{kind}', points = [[-1, {y}], [61, {y}]] }},")
}

/// The same cases on every run, so that a failure can be repeated.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1781);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

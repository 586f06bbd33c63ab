//! One battle made many times as large.

use linstock_core::Source;
use toml::{Table, Value};

/// The keys whose values are names, which each copy must have its own of.
const NAMES: [&str; 3] = ["name", "under", "attached-to"];

/// Copies of a scenario's ground and commands along one table, each army under its one chief.
pub fn side_by_side(source: &Source, copies: u16) -> Source {
    let mut file: Table = source.text.parse().unwrap();
    let width = number(&file["table"]["width"]);
    file["table"]["width"] = (width * f64::from(copies)).into();
    let repeat = |things: &[Value], chief: Option<&Value>| -> Vec<Value> {
        let copy =
            |nth: u16| things.iter().map(move |thing| moved(thing, nth, width * f64::from(nth), chief));
        (0..copies).flat_map(copy).collect()
    };
    for key in ["terrain", "objectives", "labels"] {
        if let Some(Value::Array(things)) = file.get_mut(key) {
            *things = repeat(things, None);
        }
    }
    for side in file["sides"].as_array_mut().unwrap() {
        side.as_table_mut().unwrap().remove("deployment");
        let commands = side["commands"].as_array_mut().unwrap();
        for units in commands.iter_mut().filter_map(|command| command.get_mut("units")?.as_array_mut()) {
            units.retain(|unit| !is_rationed(unit));
        }
        if commands[0].get("units").is_some() && commands.iter().all(|command| command.get("under").is_none())
        {
            *commands = repeat(commands, None);
            continue;
        }
        let mut chief = commands.remove(0);
        chief.as_table_mut().unwrap().remove("units");
        chief["leader"] = moved(&chief["leader"], 0, width * f64::from(copies / 2), None);
        *commands = [vec![chief.clone()], repeat(commands, Some(&chief["name"]))].concat();
    }
    Source::new(&source.name, &file.to_string())
}

/// An army may have only one or two.
fn is_rationed(unit: &Value) -> bool {
    let is_sniper = unit.get("type").and_then(Value::as_str) == Some("sniper");
    is_sniper || unit.get("sharpshooter").is_some() || unit.get("bushwhackers").is_some()
}

fn number(value: &Value) -> f64 {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).unwrap()
}

fn moved(thing: &Value, copy: u16, by: f64, chief: Option<&Value>) -> Value {
    let point = |at: &Value| Value::Array(vec![(number(&at[0]) + by).into(), at[1].clone()]);
    let key = |(key, value): (&String, &Value)| match (key.as_str(), value) {
        ("at", _) => (key.clone(), point(value)),
        ("points", Value::Array(points)) => (key.clone(), Value::Array(points.iter().map(point).collect())),
        (word, Value::String(name)) if NAMES.contains(&word) && Some(value) != chief => {
            (key.clone(), format!("{name} {copy}").into())
        }
        _ => (key.clone(), moved(value, copy, by, chief)),
    };
    match thing {
        Value::Table(table) => Value::Table(table.iter().map(key).collect()),
        Value::Array(things) => {
            Value::Array(things.iter().map(|thing| moved(thing, copy, by, chief)).collect())
        }
        other => other.clone(),
    }
}

//! The scenario file, as a person would lay it out. Every name in it is ours, so none needs escaping.

use super::array::array;
use super::ground::CAMP;
use super::plan::{Command, Plan, Unit, facing};
use super::situation::with_article;
use super::{capital, ordinal};
use crate::book::Book;
use crate::recipe::{Ratings, Recipe};
use crate::terms::Engagement;
use linstock_core::scenario::Scenario;
use linstock_core::terrain::{Feature, Figure};
use linstock_core::{Point, Problem, Side};
use serde_json::json;

pub fn scenario(book: &Book, plan: &Plan) -> Result<String, Problem> {
    let table = plan.scenario(book);
    let mut parts = vec![heading(plan, &table)];
    parts.extend(plan.terrain.iter().map(feature));
    parts.extend(
        plan.labels.iter().map(|it| format!("[[labels]]\ntext = \"{}\"\nat = {}", it.text, place(it.at))),
    );
    parts.extend(
        plan.keys.iter().map(|it| format!("[[objectives]]\nname = \"{}\"\nat = {}", it.name, place(it.at))),
    );
    for side in Side::BOTH {
        let (army, places) = (plan.army(side), array(book, plan, side)?);
        let (name, whose, colour) =
            (army.list.name, army.list.adjective, json!(table.sides[side.index()].colour));
        let (briefing, aides) = (briefing(plan, side), army.aides);
        parts.push(format!(
            "[[sides]]\nname = \"{name}\"\ncolour = {colour}\naides = {aides}\nbriefing = \"{briefing}\""
        ));
        let chief = leader(&format!("{whose} Commander-in-Chief"), army.chief, places.chief);
        parts.push(format!("[[sides.commands]]\nname = \"{whose} army\"\n{chief}"));
        for (command, (at, places)) in army.commands.iter().zip(places.commands) {
            let general = leader(&format!("{whose} {}", command.title()), command.general, at);
            let units = command.units.iter().zip(places).map(|(&nth, at)| unit(&army.units[nth], at));
            let units: String = units.map(|unit| format!("  {unit},\n")).collect();
            let head = command_keys(command, side);
            parts.push(format!(
                "[[sides.commands]]\n{head}\nunder = \"{whose} army\"\n{general}\nunits = [\n{units}]"
            ));
        }
    }
    Ok(parts.join("\n\n") + "\n")
}

fn heading(plan: &Plan, table: &Scenario) -> String {
    let (attacker, invader, kind) = (plan.name(plan.attacker), plan.name(plan.invader), plan.engagement);
    let summary = capital(&format!("{} of {} points a side.", with_article(kind.words()), plan.points));
    let (weather, invaded) =
        (if plan.poor_weather { "poor" } else { "fair" }, plan.name(plan.invader.enemy()));
    let mut lines = vec![
        format!("title = \"{}\"\nruleset = \"{}\"\ndate = \"{}\"", table.title, table.ruleset, plan.year),
        format!("summary = \"{summary}\""),
        format!("briefing = \"The {invader} have invaded the lands of the {invaded}. The {attacker} attack, in {weather} weather.\""),
        "notes = \"An imaginary battle, made by the pre-battle sequence. Its points and tables are house rules.\"".into(),
        format!("turns = {}\ntable = {{ width = {}, depth = {} }}", table.turns, plan.table.width, plan.table.depth),
        format!("\n[setup]\ntype = \"{}\"\nyear = {}\npoints = {}", Engagement::ALL[kind as usize].1, plan.year, plan.points),
        format!("attacker = \"{attacker}\"\ninvader = \"{invader}\"\nweather = \"{weather}\"\ndeploy = true"),
    ];
    lines.extend((kind == Engagement::SiegeRelief).then(|| format!("camp = \"{CAMP}\"")));
    lines.join("\n")
}

fn briefing(plan: &Plan, side: Side) -> &'static str {
    let both = match plan.engagement {
        Engagement::Amphibious => [
            "You land one command a turn, in disorder. Win room for the rest, then the key features.",
            "He lands piecemeal and in disorder. Strike before his horse and guns are ashore.",
        ],
        Engagement::SiegeRelief => [
            "Break through to the besiegers' camp. The garrison will sally behind them when it can.",
            "Hold off the relieving army, and guard your camp against a sally.",
        ],
        Engagement::Rearguard => [
            "Only a rearguard is before you, and time is short. Break it.",
            "You are the weaker. You score for lasting unbroken to the end.",
        ],
        Engagement::Attack => [
            "He is the weaker, but holds the key features. Take them, or break him.",
            "You are the weaker, but hold the key features. Keep them.",
        ],
        Engagement::SetPiece => ["Take the key features, or break his army."; 2],
        Engagement::Meeting => {
            ["Both armies are on the march. Reach the key features first, and form line in time."; 2]
        }
        Engagement::RiverCrossing => [
            "Force the bridge and the fords. Troops who wade are disordered.",
            "You are the weaker. Hold the bridge and the fords, and catch him half across.",
        ],
    };
    both[usize::from(side != plan.attacker)]
}

fn place(at: Point) -> String {
    let [x, y] = [at.x, at.y].map(|inches| (inches * 1000.0).round() / 1000.0 + 0.0);
    format!("[{x}, {y}]")
}

fn feature(feature: &Feature) -> String {
    let (kind, width) = (feature.kind.id(), feature.width);
    let points = feature.points.iter().map(|&at| place(at)).collect::<Vec<_>>().join(", ");
    let figure = match feature.figure {
        Figure::Area => format!("points = [{points}]"),
        Figure::Line => format!("points = [{points}]\nwidth = {width}"),
        Figure::Crossing => format!("at = {points}\nwidth = {width}"),
    };
    format!("[[terrain]]\nkind = \"{kind}\"\n{figure}")
}

fn command_keys(command: &Command, side: Side) -> String {
    match command.garrison {
        true => format!("name = \"Garrison\"\nsally = true\nfacing = {}", facing(side.enemy())),
        false => format!("name = \"{} command\"", ordinal(command.number)),
    }
}

fn leader(name: &str, Ratings { leadership, initiative }: Ratings, at: Point) -> String {
    format!(
        "leader = {{ name = \"{name}\", leadership = {leadership}, initiative = {initiative}, at = {} }}",
        place(at)
    )
}

fn unit(unit: &Unit, at: Point) -> String {
    let Recipe { kind, quality, codes, size, three_ranks, eastern } = unit.recipe;
    let heads = kind.arm().heads();
    let codes: Vec<&str> = codes.iter().map(|code| code.id()).collect();
    let keys = [
        Some(format!("name = \"{}\", type = \"{}\", quality = \"{}\"", unit.name, kind.id(), quality.id())),
        Some(format!("{heads} = {size}")),
        (!codes.is_empty()).then(|| format!("codes = {codes:?}")),
        three_ranks.then(|| "ranks = 3".into()),
        eastern.then(|| "eastern = true".into()),
        Some(format!("at = {}", place(at))),
    ];
    format!("{{ {} }}", keys.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

//! What a scenario says of its redoubts and buildings.

use crate::book::Book;
use crate::cover::{REDOUBTS, Strength};
use linstock_core::scenario::Draft;
use linstock_core::terrain::{Feature, FeatureId, Figure, Terrain};
use linstock_core::{Inches, Point, Problem};
use std::collections::BTreeMap;

const FEATURE_LIMIT: usize = 2000;

/// Refuses a name that is not that of such a feature.
fn check_name(draft: &Draft, key: &str, name: &str, kind: impl Fn(Terrain) -> bool) -> Result<(), Problem> {
    let features = draft.scenario.terrain.iter().filter(|feature| kind(feature.kind));
    let names = features.filter_map(|feature| feature.name.as_deref());
    match names.clone().any(|known| known == name) {
        true => Ok(()),
        false => Err(Problem::unknown("feature", name, names).at(draft.setup.place_of(key))),
    }
}

/// A line, cut into equal parts of no more than so many inches.
fn sections(line: &[Point], most: Inches) -> Vec<Vec<Point>> {
    let length: Inches = line.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let each = length / (length / most - 1e-9).ceil();
    let (mut parts, mut part, mut left) = (Vec::new(), vec![line[0]], each);
    for pair in line.windows(2) {
        let mut from = pair[0];
        while from.distance(pair[1]) > left + 1e-6 && parts.len() <= FEATURE_LIMIT {
            from = from + (pair[1] - from).unit() * left;
            part.push(from);
            parts.push(std::mem::replace(&mut part, vec![from]));
            left = each;
        }
        left -= from.distance(pair[1]);
        part.push(pair[1]);
    }
    parts.push(part);
    parts
}

/// Every redoubt, with each long line of works made into a feature for each section.
pub fn redoubts(draft: &mut Draft, book: &Book) -> Result<Vec<(FeatureId, Strength)>, Problem> {
    let given: BTreeMap<String, Strength> = draft.setup.get("redoubts")?.unwrap_or_default();
    given.keys().try_for_each(|name| check_name(draft, "redoubts", name, |kind| REDOUBTS.has(kind)))?;
    let (mut terrain, mut works) = (Vec::new(), Vec::new());
    for feature in std::mem::take(&mut draft.scenario.terrain) {
        let usual = if feature.kind == Terrain::HastyWorks { Strength::Weak } else { Strength::Solid };
        let strength = feature.name.as_ref().and_then(|name| given.get(name)).copied().unwrap_or(usual);
        let parts = match REDOUBTS.has(feature.kind) && feature.figure == Figure::Line {
            true => sections(&feature.points, book.works_reduce.length),
            false => vec![feature.points.clone()],
        };
        let middle = parts.len() / 2;
        for (nth, points) in parts.into_iter().enumerate() {
            works.extend(REDOUBTS.has(feature.kind).then_some((terrain.len() as FeatureId, strength)));
            let Feature { kind, figure, width, .. } = feature;
            terrain.push(Feature {
                kind,
                figure,
                width,
                points,
                name: feature.name.clone().filter(|_| nth == middle),
            });
        }
        if terrain.len() > FEATURE_LIMIT {
            let fault = "in sections, the works pass the limit of 2,000 features";
            return Err(draft.file.problem("terrain", fault, "draw shorter works"));
        }
    }
    draft.scenario.terrain = terrain;
    Ok(works)
}

#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "a name, or a list of names")]
enum Names {
    One(String),
    Many(Vec<String>),
}

pub fn stone(draft: &mut Draft) -> Result<Vec<FeatureId>, Problem> {
    let given = match draft.setup.get("stone")? {
        Some(Names::One(name)) => vec![name],
        Some(Names::Many(names)) => names,
        None => Vec::new(),
    };
    given.iter().try_for_each(|name| check_name(draft, "stone", name, |kind| kind == Terrain::Building))?;
    let named = |feature: &Feature| feature.name.as_ref().is_some_and(|name| given.contains(name));
    Ok((0..).zip(&draft.scenario.terrain).filter(|(_, feature)| named(feature)).map(|(id, _)| id).collect())
}

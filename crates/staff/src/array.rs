//! The order of battle: each command in line with its leader behind, horse on the wings, in as many lines as it takes.

use crate::doc::{Path, Role, read, role};
use crate::wire::Doc;
use linstock_core::measure::Size;
use linstock_core::scenario::Scenario;
use linstock_core::view::{Symbol, Token};
use linstock_core::{Inches, Point};
use linstock_field::Rect;
use linstock_field::geometry::Bounds;

pub const BETWEEN_UNITS: Inches = 0.5;
pub const BETWEEN_COMMANDS: Inches = 2.0;

/// All the pieces of one leader or unit.
#[derive(Clone)]
pub struct Block {
    pub path: Path,
    pub size: Size,
    /// Its middle, to the right of and ahead of its `at`.
    pub middle: Point,
    is_horse: bool,
    pub is_late: bool,
}

pub fn outline(token: &Token) -> Rect {
    let spread = Bounds::of(token.stands.iter().copied());
    let size = Size {
        width: spread.max.x - spread.min.x + token.stand.width,
        depth: spread.max.y - spread.min.y + token.stand.depth,
    };
    Rect::new(token.pose, token.outline.unwrap_or(size))
}

impl Block {
    pub fn new(doc: &Doc, scenario: &Scenario, path: &Path, tokens: &[Token]) -> Block {
        let (first, symbol) = (tokens[0].pose, tokens[0].symbol);
        let at = read(&doc.at(path)["at"]).filter(|_| tokens.len() > 1).unwrap_or(first.at());
        let corners = tokens.iter().flat_map(|token| outline(token).corners());
        let Bounds { min, max } = Bounds::of(corners.map(|corner| (corner - at).turned(-first.facing())));
        Block {
            path: path.clone(),
            size: Size { width: max.x - min.x, depth: max.y - min.y },
            middle: (min + max) * 0.5,
            is_horse: matches!(symbol, Symbol::Cavalry | Symbol::CavalryColumn | Symbol::CavalrySkirmishers),
            is_late: scenario.unit(tokens[0].unit).arrives.is_some(),
        }
    }
}

/// Units side by side, and their leader.
#[derive(Default)]
struct Line {
    units: Vec<Block>,
    leader: Option<Block>,
}

impl Line {
    fn width(&self) -> Inches {
        let units: Inches = self.units.iter().map(|unit| unit.size.width + BETWEEN_UNITS).sum();
        (units - BETWEEN_UNITS).max(self.leader.as_ref().map_or(0.0, |leader| leader.size.width))
    }

    fn troops_depth(&self) -> Inches {
        self.units.iter().map(|unit| unit.size.depth + BETWEEN_UNITS).fold(0.0, f64::max)
    }

    fn depth(&self) -> Inches {
        self.troops_depth() + self.leader.as_ref().map_or(0.0, |leader| leader.size.depth + BETWEEN_UNITS)
    }
}

/// Where each block's middle goes, to the right of and ahead of the middle of the first line's front; and the depth.
pub fn array(blocks: &[Block], width: Inches) -> (Vec<(Block, Point)>, Inches) {
    let mut lines: Vec<Line> = Vec::new();
    for command in blocks.chunk_by(|a, b| a.path[..4] == b.path[..4]) {
        let (leader, units): (Vec<_>, Vec<_>) =
            command.iter().cloned().partition(|it| role(&it.path) == Some(Role::Leader));
        let mut line = Line { units: Vec::new(), leader: leader.into_iter().next() };
        for unit in units {
            if !line.units.is_empty() && line.width() + BETWEEN_UNITS + unit.size.width > width {
                lines.push(std::mem::take(&mut line));
            }
            line.units.push(unit);
        }
        lines.push(line);
    }
    // Generals with no troops of their own go to the rear.
    lines.sort_by_key(|line| line.units.is_empty());
    let span =
        |row: &[Line]| row.iter().map(|line| line.width() + BETWEEN_COMMANDS).sum::<f64>() - BETWEEN_COMMANDS;
    let mut rows: Vec<Vec<Line>> = Vec::new();
    for line in lines {
        let suits = |row: &&mut Vec<Line>| {
            row[0].units.is_empty() == line.units.is_empty()
                && span(row) + BETWEEN_COMMANDS + line.width() <= width
        };
        match rows.iter_mut().find(suits) {
            Some(row) => row.push(line),
            None => rows.push(vec![line]),
        }
    }
    let (mut places, mut back) = (Vec::new(), 0.0);
    for row in rows {
        let (mut left, depth) = (-span(&row) / 2.0, row.iter().map(Line::depth).fold(0.0, f64::max));
        let (mut horse, foot): (Vec<_>, Vec<_>) =
            row.into_iter().partition(|line| line.units.iter().all(|it| it.is_horse));
        let right_wing = horse.split_off(horse.len() / 2);
        for line in horse.into_iter().chain(foot).chain(right_wing) {
            let (across, behind, mut next) = (line.width(), back + line.troops_depth(), left);
            for unit in line.units {
                let middle = Point::new(next + unit.size.width / 2.0, -back - unit.size.depth / 2.0);
                next += unit.size.width + BETWEEN_UNITS;
                places.push((unit, middle));
            }
            places.extend(
                line.leader
                    .map(|it| (it.clone(), Point::new(left + across / 2.0, -behind - it.size.depth / 2.0))),
            );
            left += across + BETWEEN_COMMANDS;
        }
        back += depth;
    }
    (places, back)
}

//! What a person says lies along a move, and the route that it comes to.

use super::Asker;
use crate::action::{Hand, Leg};
use crate::form::{Field, FieldKind, Filled};
use crate::measure::TABLE_LIMIT;
use crate::route::{Patch, Route, Step, Waypoint};
use crate::terrain::{Figure, Terrain};
use crate::{Asked, Degrees, Inches, Pose, Text, UnitId, say};
use std::collections::VecDeque;
use std::ops::Range;

/// What is met on a move, by inches marched from its start.
#[derive(Default)]
struct Way {
    marks: VecDeque<(Inches, Step)>,
    areas: Vec<(Range<Inches>, Patch)>,
    roads: Vec<Range<Inches>>,
    gone: Inches,
    steps: Vec<Step>,
}

impl Asker<'_> {
    pub(super) fn route(&self, unit: UnitId, legs: &[Leg]) -> Asked<Route> {
        if legs.iter().all(|leg| matches!(leg, Leg::Change { .. } | Leg::About)) {
            return Ok(Way::default().along(legs, None));
        }
        let Some(target) = legs.iter().find_map(Leg::target) else {
            let length = legs.iter().map(|leg| if let Leg::Go { inches, .. } = leg { *inches } else { 0.0 });
            let filled =
                self.ask(say!("What lies in the way of {}?", unit), self.way_fields(unit, length.sum()))?;
            return Ok(self.read_way(unit, &filled).along(legs, None));
        };
        let flank = || Field::flag("flank", "It began behind that enemy's front line", false);
        let mut others = self.others(unit);
        others.retain(|&other| other != target && !self.is_friend(other, unit));
        let ends = [
            ("strikes", "meets the target"),
            ("misses", "passes it by"),
            ("no-room", "has no room beside it"),
        ];
        let question = say!("What lies in the way of {} as it goes at {}?", unit, target);
        // Put again in the same step, it must be the same question.
        let title = question.words(Some(self.scenario));
        let earlier =
            self.asked.borrow().iter().find(|form| form.title == title).map(|form| form.fields[0].clone());
        let distance = || {
            Field::inches(
                "inches",
                "Distance to the target",
                self.apart(unit, target).unwrap_or(0.0),
                TABLE_LIMIT,
            )
        };
        let mut fields = vec![earlier.unwrap_or_else(distance), flank()];
        fields.extend(self.way_fields(unit, TABLE_LIMIT));
        fields.push(Field::choice("end", "If it goes far enough, it", ends));
        let also = vec![Field::unit("unit", "Enemy", &others), flank()];
        fields.extend((!others.is_empty()).then(|| Field::rows("also", "Also touches", also)));
        let filled = self.ask(question, fields)?;
        self.note_range(unit, target, filled.number("inches"));
        Ok(self.read_way(unit, &filled).along(legs, Some(&filled)))
    }

    /// A move that the rules call for, and the players make.
    pub(super) fn errand(&self, unit: UnitId, errand: Text, most: Inches) -> Asked<Route> {
        let degrees = |name, label| {
            Field::new(
                name,
                label,
                0,
                FieldKind::Number { min: -180.0, max: 180.0, whole: false, inches: false },
            )
        };
        let mut fields = vec![Field::inches("inches", "Distance", most.clamp(0.0, TABLE_LIMIT), TABLE_LIMIT)];
        fields.extend(self.way_fields(unit, TABLE_LIMIT));
        fields.push(degrees("wheel", "Degrees wheeled first, to the right"));
        fields.push(Field::flag("about", "It faces about first", false));
        fields.push(degrees("bearing", "Degrees off its front"));
        let what = errand.words(Some(self.scenario));
        let filled = self.ask(say!("{}. How far can it go, and what lies in the way?", what), fields)?;
        let degrees = filled.number("wheel");
        let legs = [
            filled.flag("about").then_some(Leg::About),
            (degrees != 0.0)
                .then_some(Leg::Wheel { degrees, on: if degrees > 0.0 { Hand::Right } else { Hand::Left } }),
            Some(Leg::Go { inches: filled.number("inches"), bearing: filled.number("bearing") }),
        ];
        Ok(self.read_way(unit, &filled).along(&legs.into_iter().flatten().collect::<Vec<_>>(), None))
    }

    fn others(&self, unit: UnitId) -> Vec<UnitId> {
        UnitId::all(self.scenario.units.len()).filter(|&other| other != unit).collect()
    }

    fn is_friend(&self, one: UnitId, other: UnitId) -> bool {
        self.scenario.unit(one).side == self.scenario.unit(other).side
    }

    fn way_fields(&self, unit: UnitId, length: Inches) -> Vec<Field> {
        let areas = self.patches().into_iter().map(|(word, label, _)| (word, label));
        let lines = self
            .kinds(|kind| kind.figure() != Figure::Area)
            .into_iter()
            .map(|kind| (kind.id(), kind.words()));
        let lines = lines.chain([
            ("uphill", "a contour up"),
            ("downhill", "a contour down"),
            ("edge", "the table's edge"),
        ]);
        let at = || Field::inches("at", "Met after", 0.0, length);
        let ground = vec![
            Field::choice(
                "what",
                "Ground",
                areas.chain(lines.map(|(word, label)| (word.into(), label.into()))),
            ),
            at(),
            Field::inches("for", "Lasting, if not to the end", 0.0, TABLE_LIMIT),
            Field::flag("already", "It was in it already", false),
        ];
        let pieces = vec![
            Field::unit("unit", "Piece", &self.others(unit)),
            at(),
            Field::inches("within", "Or only comes within", 0.0, TABLE_LIMIT),
        ];
        vec![Field::rows("ground", "Ground", ground), Field::rows("through", "Through or into", pieces)]
    }

    fn read_way(&self, unit: UnitId, filled: &Filled) -> Way {
        let (rows, mut way) = (filled.rows("ground"), Way::default());
        let span = |row: &Filled| match (row.number("at"), row.number("for")) {
            (at, 0.0) => at..f64::MAX,
            (at, length) => at..at + length,
        };
        way.roads = rows.iter().filter(|row| row.word("what") == Terrain::Road.id()).map(span).collect();
        for row in &rows {
            let (at, word) = (row.number("at"), row.word("what"));
            let (on_road, patch) = (way.on_road(at), self.patch(word));
            way.areas.extend(patch.map(|patch| (span(row), patch)));
            let step = match (patch, row.get::<Terrain>("what")) {
                (Some(patch), _) if !row.flag("already") => Step::Enter { patch, on_road },
                (Some(_), _) | (_, Some(Terrain::Road)) => continue,
                (_, Some(by @ (Terrain::Ford | Terrain::Bridge))) => {
                    Step::Cross { kind: Terrain::River, by: Some(by), on_road }
                }
                (_, Some(kind)) => Step::Cross { kind, by: None, on_road },
                _ if word == "edge" => Step::Edge,
                _ => Step::Contour { up: word == "uphill", on_road },
            };
            way.marks.push_back((at, step));
        }
        for row in filled.rows("through") {
            way.marks.extend(row.get("unit").map(|other| {
                let step = match row.number("within") {
                    _ if self.is_friend(other, unit) => Step::Pass { friend: other },
                    0.0 => Step::Meet { enemy: other },
                    berth => Step::Near { enemy: other, berth },
                };
                (row.number("at"), step)
            }));
        }
        way.marks.make_contiguous().sort_by(|a, b| a.0.total_cmp(&b.0));
        way
    }
}

impl Way {
    fn on_road(&self, at: Inches) -> bool {
        self.roads.iter().any(|road| (road.start..=road.end).contains(&at))
    }

    /// `charge` is what was said of the move's charge, if it has one.
    fn along(mut self, legs: &[Leg], charge: Option<&Filled>) -> Route {
        for leg in legs {
            match (leg, charge) {
                (&Leg::Go { inches, bearing }, _) => self.go(inches, bearing),
                (&Leg::Wheel { degrees, on }, _) => self.turn(degrees, Some(on)),
                (&Leg::Pivot { degrees }, _) => self.turn(degrees, None),
                (Leg::About, _) => self.turn(180.0, None),
                (Leg::Change { to }, _) => self.steps.push(Step::Change { to: to.clone() }),
                (&Leg::Charge { target, bearing }, Some(said)) => {
                    self.go(said.number("inches"), bearing);
                    self.strike(target, said);
                }
                (Leg::Charge { .. }, None) => {}
            }
        }
        let waypoints = self.steps.into_iter().map(|step| Waypoint { step, pose: Pose::default() }).collect();
        Route { start: Pose::default(), waypoints }
    }

    /// Takes whatever is met where the piece now is.
    fn meet(&mut self) {
        while let Some((_, step)) = self.marks.pop_front_if(|mark| mark.0 <= self.gone + 1e-9) {
            self.steps.push(step);
        }
    }

    fn turn(&mut self, degrees: Degrees, on: Option<Hand>) {
        self.meet();
        self.steps.push(Step::Turn { degrees, on, on_road: self.on_road(self.gone) });
    }

    fn go(&mut self, inches: Inches, bearing: Degrees) {
        let end = self.gone + inches;
        self.meet();
        while self.gone < end - 1e-9 {
            let spans = self.areas.iter().map(|area| &area.0).chain(&self.roads);
            let changes =
                spans.flat_map(|span| [span.start, span.end]).chain(self.marks.front().map(|mark| mark.0));
            let next = changes.filter(|&at| at > self.gone + 1e-9).fold(end, f64::min);
            let middle = (self.gone + next) / 2.0;
            let within =
                self.areas.iter().filter(|area| area.0.contains(&middle)).map(|area| area.1).collect();
            self.steps.push(Step::Stretch {
                inches: next - self.gone,
                bearing,
                within,
                on_road: self.on_road(middle),
            });
            self.gone = next;
            self.meet();
        }
    }

    fn strike(&mut self, target: UnitId, said: &Filled) {
        if said.word("end") != "strikes" {
            return self.steps.push(Step::Astray { target, no_room: said.word("end") == "no-room" });
        }
        self.steps.push(Step::Contact { enemy: target, flank: said.flag("flank") });
        let also = said.rows("also");
        self.steps.extend(
            also.iter()
                .filter_map(|row| Some(Step::Contact { enemy: row.get("unit")?, flank: row.flag("flank") })),
        );
    }
}

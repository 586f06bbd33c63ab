//! Actions as a careless bot might send them: nearly right, or nonsense.

use linstock_core::action::{Action, Drag, Hand, Leg, Move, Placing};
use linstock_core::dice::Seeded;
use linstock_core::scenario::Scenario;
use linstock_core::view::View;
use linstock_core::{Point, Pose, UnitId};
use serde_json::json;

pub fn pick<'a, T>(items: &'a [T], whim: &mut Seeded) -> &'a T {
    &items[whim.below(items.len())]
}

pub struct Mangler<'a> {
    pub scenario: &'a Scenario,
    pub whim: &'a mut Seeded,
}

impl Mangler<'_> {
    /// Any drag at all, on a table that is not empty.
    pub fn drag(&mut self, view: &View) -> Drag {
        let (whim, all) = (&mut *self.whim, self.scenario.units.len());
        let movable: Vec<UnitId> =
            view.units.iter().filter(|unit| unit.movable).map(|unit| unit.unit).collect();
        // Mostly pieces that may move, but any id at all must be safe to ask about.
        let unit = if movable.is_empty() || whim.below(6) == 0 {
            UnitId(whim.below(all) as u16)
        } else {
            *pick(&movable, whim)
        };
        let from = view.tokens.iter().find(|token| token.unit == unit).unwrap_or(&view.tokens[0]);
        let fellows = view.tokens.iter().filter(|token| token.command == from.command && token.unit != unit);
        let group = if whim.below(3) == 0 { 4 } else { 0 };
        let units = [unit].into_iter().chain(fellows.map(|token| token.unit).take(group)).collect();
        let onto = (whim.below(3) == 0).then(|| pick(&view.tokens, whim));
        let astray = from.pose.at() + Point::toward(whim.below(360) as f64) * (whim.below(200) as f64 / 10.0);
        let (facing, exact) = ((whim.below(3) == 0).then(|| whim.below(360) as f64), whim.below(4) == 0);
        let to = onto.map_or(astray, |token| token.pose.at());
        Drag { units, to, facing, onto: onto.map(|token| token.unit), exact }
    }

    pub fn mangle(&mut self, mut action: Action) -> Action {
        let actor = action.actors().first().copied().unwrap_or_else(|| self.unit());
        match (self.whim.below(7), &mut action) {
            (0, _) => return Action::march(actor, (0..self.whim.below(4)).map(|_| self.leg()).collect()),
            (1, _) => return self.stray(actor),
            (2, Action::Move { moves }) => moves.extend(moves.clone()),
            (3, Action::Move { moves }) => moves.iter_mut().for_each(|one| one.unit = self.unit()),
            (_, Action::Move { moves }) => {
                for one in moves {
                    let at = self.whim.below(one.legs.len() + 1);
                    one.legs.insert(at, self.leg());
                }
            }
            (2, Action::Order { units, .. }) => units.extend(units.clone()),
            (3, Action::Order { units, .. }) => {
                *units = (0..self.whim.below(3)).map(|_| self.unit()).collect()
            }
            (4, Action::Order { target, .. }) => *target = None,
            (_, Action::Order { target, .. }) => *target = Some(self.unit()),
            (2, Action::Deploy { places }) => places.extend(places.clone()),
            (_, Action::Deploy { places }) => places.iter_mut().for_each(|placing| placing.to = self.pose()),
            (_, Action::Answer { values }) => {
                let unit = self.unit();
                let odd = [
                    json!(null),
                    json!(-1),
                    json!(1e300),
                    json!("x"),
                    json!(true),
                    json!(unit),
                    json!([unit]),
                ];
                values.values_mut().for_each(|value| *value = pick(&odd, self.whim).clone());
            }
            (_, Action::Done | Action::Override { .. }) => return self.stray(actor),
        }
        action
    }

    fn stray(&mut self, actor: UnitId) -> Action {
        match self.whim.below(6) {
            0 => Action::Move { moves: Vec::new() },
            1 => Action::Deploy { places: Vec::new() },
            2 => Action::Deploy { places: vec![Placing { unit: actor, to: self.pose() }] },
            3 => Action::order("dance", actor, None),
            4 => Action::Answer { values: [("nonsense".to_owned(), json!(1))].into() },
            _ => Action::Move { moves: vec![Move { unit: actor, legs: vec![self.leg(); 40] }] },
        }
    }

    /// Now and then one that the scenario lacks.
    fn unit(&mut self) -> UnitId {
        UnitId(self.whim.below(self.scenario.units.len() + 1) as u16)
    }

    fn pose(&mut self) -> Pose {
        let table = self.scenario.table;
        let mut along = |length: f64| self.whim.below(length as usize + 8) as f64 - 4.0;
        Pose::new(Point::new(along(table.width), along(table.depth)), self.angle())
    }

    fn angle(&mut self) -> f64 {
        let any = self.whim.below(360) as f64 - 180.0;
        *pick(&[0.0, 0.0, 45.0, -90.0, 180.0, 360.0, 1e-9, 1e9, any, any], self.whim)
    }

    fn leg(&mut self) -> Leg {
        let any = self.whim.below(160) as f64 / 10.0;
        match self.whim.below(8) {
            0 => Leg::About,
            1 => Leg::Pivot { degrees: self.angle() },
            2 => Leg::Wheel { degrees: self.angle(), on: *pick(&Hand::BOTH, self.whim) },
            3 => Leg::Charge { target: self.unit(), bearing: self.angle() },
            4 => Leg::change("teapot"),
            _ => Leg::Go {
                inches: *pick(&[0.0, 1e-9, -1.0, 1200.0, any, any, any], self.whim),
                bearing: self.angle(),
            },
        }
    }
}

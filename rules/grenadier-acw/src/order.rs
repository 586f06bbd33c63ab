//! A brigade's order, and the words that give one.

use linstock_core::scenario::Scenario;
use linstock_core::{Inches, Point, Refusal};
use serde::{Deserialize, Serialize};

/// A goal this near to an objective or a label goes by its name.
const NAMED: Inches = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    Assault(Point),
    Engage,
    Hold,
    Move(Point),
    Retire,
}

impl Order {
    /// Reads "hold" or "move:24,30.5". `None` if it is no order at all.
    pub fn named(word: &str, scenario: &Scenario) -> Option<Result<Order, Refusal>> {
        let (kind, place) = word.split_once(':').unwrap_or((word, ""));
        let order = match (kind, place) {
            ("engage", "") => return Some(Ok(Order::Engage)),
            ("hold", "") => return Some(Ok(Order::Hold)),
            ("retire", "") => return Some(Ok(Order::Retire)),
            ("assault", _) => Order::Assault,
            ("move", _) => Order::Move,
            _ => return None,
        };
        let along = |text: &str, side: Inches| {
            let inches = text.trim().parse().ok().filter(|inches| (0.0..=side + 0.05).contains(inches))?;
            Some((inches * 10.0_f64).round() / 10.0)
        };
        let table = scenario.table;
        let goal = place
            .split_once(',')
            .and_then(|(x, y)| Some(Point::new(along(x, table.width)?, along(y, table.depth)?)));
        Some(goal.map(order).ok_or_else(|| {
            Refusal::malformed(format!("This order needs a place on the table, as in {kind}:12,30"))
        }))
    }

    /// As [`named`](Order::named) reads it.
    pub fn word(self) -> String {
        let kind = self.title().to_lowercase();
        self.goal().map_or(kind.clone(), |goal| format!("{kind}:{:.1},{:.1}", goal.x, goal.y))
    }

    pub fn title(self) -> &'static str {
        match self {
            Order::Assault(_) => "Assault",
            Order::Engage => "Engage",
            Order::Hold => "Hold",
            Order::Move(_) => "Move",
            Order::Retire => "Retire",
        }
    }

    pub fn goal(self) -> Option<Point> {
        if let Order::Assault(goal) | Order::Move(goal) = self { Some(goal) } else { None }
    }

    /// "Assault the ridge".
    pub fn words(self, scenario: &Scenario) -> String {
        let Some(goal) = self.goal() else { return self.title().to_owned() };
        let named = places(scenario).find(|place| place.1.distance(goal) <= NAMED);
        let place =
            named.map_or_else(|| format!("[{:.0}, {:.0}]", goal.x, goal.y), |place| place.0.to_owned());
        format!("{} {place}", if let Order::Move(_) = self { "Move to" } else { "Assault" })
    }
}

/// The places that a scenario names.
pub fn places(scenario: &Scenario) -> impl Iterator<Item = (&str, Point)> {
    let objectives = scenario.objectives.iter().map(|objective| (objective.name.as_str(), objective.at));
    objectives.chain(scenario.labels.iter().map(|label| (label.text.as_str(), label.at)))
}

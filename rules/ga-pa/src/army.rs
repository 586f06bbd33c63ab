//! All that never changes in a battle: who is in it, and the rules that it is fought by.

use crate::book::{Book, Paces};
use crate::doctrine::Wagers;
use crate::kinds::{Quality, Type};
use crate::recipe::{Ratings, Values};
use crate::terms::{Engagement, Terms};
use crate::troops::{State, Troops};
use linstock_core::ground::Sight;
use linstock_core::measure::{Shape, Size};
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::Scenario;
use linstock_core::terrain::FeatureId;
use linstock_core::{CommandId, Degrees, Inches, Point, Side, UnitId};
use linstock_field::deploy;

#[derive(Debug)]
pub struct Armies {
    pub scenario: Scenario,
    pub rules: Rulebook,
    pub book: Book,
    pub terms: Terms,
    pub profiles: Vec<Profile>,
    pub sides: [Host; 2],
    pub commands: Vec<Corps>,
    /// For each objective, the area that it stands for.
    pub keys: Vec<Option<FeatureId>>,
    pub sight: Sight,
    pub wagers: Wagers,
}

/// One side's army.
#[derive(Clone, Debug, Default)]
pub struct Host {
    pub units: Vec<UnitId>,
    /// The commander-in-chief first.
    pub commanders: Vec<UnitId>,
    /// Those that have troops, in order of march.
    pub commands: Vec<CommandId>,
    pub aides: u8,
}

/// A command.
#[derive(Clone, Debug)]
pub struct Corps {
    pub general: Option<UnitId>,
    pub units: Vec<UnitId>,
    /// What most of its units are.
    pub quality: Quality,
}

/// What a piece is, whatever happens to it.
#[derive(Clone, Debug)]
pub struct Profile {
    /// As it begins, but in the saddle. A commander's mean nothing but his side.
    pub troops: Troops,
    /// The values of dragoons on foot.
    pub afoot: Option<Values>,
    pub ratings: Option<Ratings>,
    pub monarch: bool,
    pub cost: u32,
}

impl Armies {
    pub fn profile(&self, unit: UnitId) -> &Profile {
        &self.profiles[unit.index()]
    }

    pub fn side(&self, unit: UnitId) -> Side {
        self.profile(unit).troops.side
    }

    pub fn host(&self, side: Side) -> &Host {
        &self.sides[side.index()]
    }

    pub fn command(&self, unit: UnitId) -> CommandId {
        self.scenario.unit(unit).command
    }

    pub fn corps(&self, unit: UnitId) -> &Corps {
        &self.commands[self.command(unit).index()]
    }

    pub fn is_commander(&self, unit: UnitId) -> bool {
        self.profile(unit).ratings.is_some()
    }

    pub fn troops(&self, unit: UnitId, state: State) -> Troops {
        let Profile { troops, afoot, .. } = self.profile(unit);
        match afoot.filter(|_| state.afoot) {
            Some(values) => Troops { kind: Type::Line, values, state, ..*troops },
            None => troops.with(state),
        }
    }

    pub fn shape(&self, unit: UnitId, state: State) -> Shape {
        let side = self.book.inches(self.book.cmd_actions.stand);
        match self.is_commander(unit) {
            true => Shape::single(Size { width: side, depth: side }),
            false => self.troops(unit, state).shape(&self.book),
        }
    }

    /// The direction of a side's own edge.
    pub fn home(&self, side: Side) -> Degrees {
        self.scenario.sides[side.index()].facing + 180.0
    }

    /// The length of a side's own edge.
    pub fn edge(&self, side: Side) -> Inches {
        let table = self.scenario.table;
        if Point::toward(self.home(side)).x.abs() < 0.5 { table.width } else { table.depth }
    }

    /// The ground along a side's edge, between two distances from its left.
    fn strip(&self, side: Side, depth: Paces, [from, to]: [Inches; 2]) -> Vec<Point> {
        let (table, way) = (self.scenario.table, Point::toward(self.home(side)));
        let (middle, ahead) =
            (Point::new(table.width, table.depth) * 0.5, -Point::new(way.x.round(), way.y.round()));
        let across = 2.0 * middle.dot(ahead).abs();
        let left = middle - ahead * (across / 2.0) - ahead.right() * (self.edge(side) / 2.0);
        let depth = self.book.inches(depth).min(across);
        [(from, 0.0), (to, 0.0), (to, depth), (from, depth)]
            .map(|(x, y)| left + ahead.right() * x + ahead * y)
            .into()
    }

    pub fn lands(&self, side: Side) -> bool {
        self.terms.engagement == Some(Engagement::Amphibious) && side == self.terms.attacker
    }

    /// Whether the kind of battle has a side come on a command at a time.
    pub fn marches_on(&self, side: Side) -> bool {
        self.lands(side) || self.terms.engagement == Some(Engagement::Meeting)
    }

    /// Where a side's pieces may be placed.
    pub fn zone(&self, side: Side) -> Vec<Point> {
        let (terms, whole) = (&self.book.pre_set_up, [0.0, self.edge(side)]);
        match self.terms.engagement {
            None => deploy::zone(&self.scenario, side),
            Some(_) if self.lands(side) => {
                let (middle, half) =
                    (self.terms.beach.unwrap_or(whole[1] / 2.0), self.book.inches(terms.beach) / 2.0);
                self.strip(side, terms.entry, [(middle - half).max(0.0), (middle + half).min(whole[1])])
            }
            Some(_) if self.marches_on(side) => self.strip(side, terms.entry, whole),
            Some(_) if side == self.terms.attacker => self.strip(side, terms.depth, whole),
            Some(engagement) => self.strip(side, engagement.occasion(&self.book).depth, whole),
        }
    }

    /// What a key feature is worth, unless the scenario says.
    pub fn key_points(&self) -> f64 {
        self.terms.points * self.book.post_score.key
    }
}

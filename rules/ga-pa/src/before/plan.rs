//! The battle as far as it has been settled. The first side has the bottom edge.

use super::lists::{LISTS, List};
use super::{capital, ordinal};
use crate::book::{Book, Paces};
use crate::kinds::Arm;
use crate::recipe::{Ratings, Recipe, Values};
use crate::terms::Engagement;
use linstock_core::measure::Size;
use linstock_core::scenario::{self, Label, Measure, Objective, OwnMeasure, Scenario};
use linstock_core::terrain::{Feature, Terrains};
use linstock_core::{Degrees, Inches, Point, Side};
use linstock_field::geometry::Bounds;

pub struct Plan {
    pub points: u32,
    pub year: u16,
    pub armies: [Army; 2],
    /// The kind of battle, if the players chose it.
    pub agreed: Option<Engagement>,
    pub engagement: Engagement,
    pub invader: Side,
    pub attacker: Side,
    pub poor_weather: bool,
    pub table: Size,
    pub terrain: Vec<Feature>,
    pub labels: Vec<Label>,
    pub keys: Vec<Objective>,
}

pub struct Army {
    pub list: &'static List,
    pub chief: Ratings,
    /// In order of march.
    pub commands: Vec<Command>,
    pub units: Vec<Unit>,
    pub aides: u32,
}

#[derive(Clone)]
pub struct Command {
    /// Its general's, in the order that they were rolled for.
    pub number: usize,
    pub general: Ratings,
    /// Places in the army's list of units.
    pub units: Vec<usize>,
    pub garrison: bool,
}

pub struct Unit {
    pub name: String,
    pub recipe: Recipe,
    pub values: Values,
    pub cost: u32,
}

pub fn facing(side: Side) -> Degrees {
    180.0 * side.index() as f64
}

pub fn outline(zone: Bounds) -> Vec<Point> {
    vec![zone.min, Point::new(zone.max.x, zone.min.y), zone.max, Point::new(zone.min.x, zone.max.y)]
}

impl Plan {
    pub fn new(book: &Book) -> Plan {
        let ground = &book.pre_terrain;
        let chief = Ratings { leadership: 1, initiative: 1 };
        let army = |list| Army { list, chief, commands: Vec::new(), units: Vec::new(), aides: 0 };
        Plan {
            points: 0,
            year: 0,
            armies: [army(&LISTS[0]), army(&LISTS[1])],
            agreed: None,
            engagement: Engagement::SetPiece,
            invader: Side::FIRST,
            attacker: Side::FIRST,
            poor_weather: false,
            table: Size { width: book.inches(ground.width), depth: book.inches(ground.depth) },
            terrain: Vec::new(),
            labels: Vec::new(),
            keys: Vec::new(),
        }
    }

    pub fn army(&self, side: Side) -> &Army {
        &self.armies[side.index()]
    }

    pub fn name(&self, side: Side) -> &'static str {
        self.army(side).list.name
    }

    /// A place, by its distance across the table and in from a side's own edge.
    pub fn inward(&self, side: Side, x: Inches, y: Inches) -> Point {
        Point::new(x, if side == Side::FIRST { y } else { self.table.depth - y })
    }

    /// How far from its edge a side may stand.
    pub fn reach(&self, book: &Book, side: Side) -> Paces {
        if side == self.attacker { book.pre_set_up.depth } else { self.engagement.occasion(book).depth }
    }

    pub fn zone(&self, book: &Book, side: Side) -> Bounds {
        let depth = book.inches(self.reach(book, side)).min(self.table.depth);
        Bounds::of([self.inward(side, 0.0, 0.0), self.inward(side, self.table.width, depth)])
    }

    pub fn title(&self) -> String {
        let [first, second] = Side::BOTH.map(|side| self.name(side));
        format!("{first} and {second}: {}", self.engagement.words())
    }

    /// The table without the armies.
    pub fn scenario(&self, book: &Book) -> Scenario {
        let army = |side: Side| {
            let (own, other) = (self.army(side).list, self.army(side.enemy()).list);
            scenario::Army {
                name: own.name.into(),
                colour: own.coats[usize::from(side == Side::SECOND && own.coats[0] == other.coats[0])],
                briefing: String::new(),
                facing: facing(side),
                deployment: Vec::new(),
                bonus: 0.0,
                wins_ties: false,
                unused_numbers: Default::default(),
            }
        };
        let paces = OwnMeasure { name: "paces".into(), per_inch: book.scale_paces.per_inch };
        Scenario {
            title: self.title(),
            date: Some(self.year.to_string()),
            ruleset: "ga-pa".into(),
            summary: String::new(),
            briefing: String::new(),
            history: None,
            outcome: None,
            notes: None,
            sources: Vec::new(),
            table: self.table,
            measure: Measure { own: Some(paces), ..Measure::default() },
            turns: self.engagement.occasion(book).turns,
            first: None,
            terrain: self.terrain.clone(),
            kinds: Terrains::ALL,
            labels: self.labels.clone(),
            objectives: self.keys.clone(),
            sides: Side::BOTH.map(army),
            commands: Vec::new(),
            units: Vec::new(),
        }
    }
}

impl Army {
    pub fn commanders_cost(&self, book: &Book) -> u32 {
        let paid = self.commands.iter().filter(|command| !command.garrison);
        self.chief.cost(book) + paid.map(|command| command.general.cost(book)).sum::<u32>()
    }

    pub fn cost_of(&self, units: &[usize]) -> u32 {
        units.iter().map(|&unit| self.units[unit].cost).sum()
    }

    /// The units that are in a command, in order of march.
    pub fn fielded(&self) -> Vec<usize> {
        self.commands.iter().flat_map(|command| command.units.clone()).collect()
    }

    pub fn cost(&self, book: &Book) -> u32 {
        self.commanders_cost(book) + self.cost_of(&self.fielded())
    }

    /// Takes units out of their commands. A general with none left goes too.
    pub fn withdraw(&mut self, units: &[usize]) {
        self.commands.iter_mut().for_each(|command| command.units.retain(|unit| !units.contains(unit)));
        self.commands.retain(|command| !command.units.is_empty());
    }

    pub fn is_horse(&self, command: &Command) -> bool {
        let horse = command.units.iter().filter(|&&unit| self.units[unit].recipe.kind.arm() == Arm::Horse);
        horse.count() * 2 > command.units.len()
    }
}

impl Command {
    /// "2nd General".
    pub fn title(&self) -> String {
        if self.garrison { "Governor".into() } else { format!("{} General", ordinal(self.number)) }
    }
}

impl Unit {
    /// "Veteran assault infantry, 600 men, pikes".
    pub fn words(&self) -> String {
        let Recipe { kind, quality, codes, size, .. } = self.recipe;
        let heads = kind.arm().heads();
        let codes: String = codes.iter().map(|code| format!(", {}", code.words().to_lowercase())).collect();
        capital(&format!("{} {}, {size} {heads}{codes}", quality.id(), kind.words()))
    }
}

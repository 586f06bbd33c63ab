//! A small table for trying a rule through real actions.
//!
//! Blue is Federal, faces up the table and has the first initiative. Grey is Confederate, and faces down. Each has one
//! brigade on Engage, led by its commander, whose radius covers the table unless a test says otherwise. Two limbered
//! batteries in a corner keep a brigade from testing when one unit breaks. A line of 16 is 6.3″ by 1.6″.

pub use linstock_conformance::rig::{Table, change, go, slant};
pub use linstock_core::Side;
pub use linstock_core::action::Action;

use linstock_conformance::rig::options;
use linstock_core::action::{Intent, Leg};
use linstock_core::contract::{Battle, Scope, Shelf, Staging, Status};
use linstock_core::dice::Typed;
use linstock_core::log::Log;
use linstock_core::view::Preview;
use linstock_core::{Play, Problem, Source};
use linstock_grenadier_acw::RULESET;

pub static SHELF: Shelf = Shelf(&[&RULESET]);

pub const FOOT: &str = "'infantry', figures = 16";
pub const COLUMN: &str = "'infantry', figures = 16, formation = 'column'";
pub const SHARPS: &str = "'sharpshooters', figures = 12";
pub const HORSE: &str = "'cavalry', figures = 8";
pub const GUNS: &str = "'foot-battery', gun = 'napoleon', guns = 4";
pub const ASSAULT: &str = "order = 'assault'\ngoal = [50, 50]";
/// The dice by which Blue wins the initiative.
pub const BLUE_FIRST: [u8; 4] = [6, 6, 1, 1];

#[derive(Clone)]
struct Army {
    keys: String,
    order: String,
    chief: String,
    guards: bool,
    units: String,
}

/// A scenario in the writing. Arguments called `keys` are the file's own TOML.
#[derive(Clone)]
pub struct Trial {
    terms: String,
    setup: String,
    tables: String,
    armies: [Army; 2],
    on: Vec<&'static str>,
    real_radius: bool,
    staging: Staging,
}

pub fn trial() -> Trial {
    let army = |cause: &str, y: u8| Army {
        keys: format!("army = '{cause}'"),
        order: "order = 'engage'".into(),
        chief: format!("at = [100, {y}]"),
        guards: true,
        units: String::new(),
    };
    Trial {
        terms: "turns = 9\nfirst = 'Blue'".into(),
        setup: String::new(),
        tables: String::new(),
        armies: [army("federal", 5), army("confederate", 115)],
        on: Vec::new(),
        real_radius: false,
        staging: Staging::default(),
    }
}

/// Blue's `Foot` at [50, 50], and Grey's `Foe` so far before it, if both are as deep as a line.
pub fn facing(foot: &str, foe: &str, gap: impl Into<f64>) -> Trial {
    trial().blue("Foot", 50, 50, foot).grey("Foe", 50, 51.575 + gap.into(), foe)
}

impl Trial {
    fn enlist(mut self, side: usize, name: &str, at: [f64; 2], troops: &str) -> Trial {
        self.armies[side].units += &format!("{{ name = '{name}', at = {at:?}, type = {troops} }},\n");
        self
    }

    /// `troops` is a type in quotes, and then any keys.
    pub fn blue(self, name: &str, x: impl Into<f64>, y: impl Into<f64>, troops: &str) -> Trial {
        self.enlist(0, name, [x.into(), y.into()], troops)
    }

    pub fn grey(self, name: &str, x: impl Into<f64>, y: impl Into<f64>, troops: &str) -> Trial {
        self.enlist(1, name, [x.into(), y.into()], troops)
    }

    /// Begins a command called "NAME's", which Blue's next units join.
    pub fn command(mut self, name: &str, leader: &str, keys: &str) -> Trial {
        let under = if keys.contains("under") { "" } else { "under = 'Blue army'" };
        self.armies[0].units += &format!(
            "]\n[[sides.commands]]\nname = \"{name}'s\"\n{under}\n{keys}\n\
             leader = {{ name = '{name}', {leader} }}\nunits = ["
        );
        self
    }

    pub fn ordered(mut self, side: Side, keys: &str) -> Trial {
        self.armies[side.index()].order = keys.into();
        self
    }

    pub fn assaulting(self) -> Trial {
        self.ordered(Side::FIRST, ASSAULT)
    }

    pub fn chief(mut self, side: Side, keys: &str) -> Trial {
        self.armies[side.index()].chief = keys.into();
        self
    }

    pub fn side(mut self, side: Side, keys: &str) -> Trial {
        self.armies[side.index()].keys += &format!("\n{keys}");
        self
    }

    pub fn unguarded(mut self, side: Side) -> Trial {
        self.armies[side.index()].guards = false;
        self
    }

    pub fn turns(self, turns: u8) -> Trial {
        Trial { terms: format!("turns = {turns}\nfirst = 'Blue'"), ..self }
    }

    pub fn setup(self, keys: &str) -> Trial {
        Trial { setup: keys.into(), ..self }
    }

    pub fn table(self, keys: &str) -> Trial {
        Trial { tables: format!("{}\n{keys}", self.tables), ..self }
    }

    /// An area of 20″ across, from one value of `y` to another.
    pub fn area(self, kind: &str, from: f64, to: f64) -> Trial {
        self.table(&format!(
            "[[terrain]]\nkind = '{kind}'\nname = 'It'\nat = [50, {}]\nsize = [20, {}]",
            (from + to) / 2.0,
            to - from
        ))
    }

    /// A line of 20″ across.
    pub fn across(self, kind: &str, y: f64) -> Trial {
        self.table(&format!("[[terrain]]\nkind = '{kind}'\nname = 'It'\npoints = [[41, {y}], [61, {y}]]"))
    }

    pub fn with(mut self, option: &'static str) -> Trial {
        self.on.push(option);
        self
    }

    pub fn real_radius(self) -> Trial {
        Trial { real_radius: true, ..self }
    }

    pub fn staged(self, staging: Staging) -> Trial {
        Trial { staging, ..self }
    }

    pub fn open(&self) -> Result<Box<dyn Battle>, Problem> {
        let Trial { terms, setup, tables, .. } = self;
        let mut file = format!(
            "title = 'A trial'\nruleset = 'grenadier-acw'\ntable = {{ width = 120, depth = 120 }}\n\
             {terms}\n[setup]\n{setup}\n{tables}\n"
        );
        if !self.real_radius {
            file += "[rules.'bg.cmd.radius']\nreach = { excellent = 200.0, average = 200.0, poor = 200.0 }\n";
        }
        for ((name, y), Army { keys, order, chief, guards, units }) in
            [("Blue", 5), ("Grey", 115)].into_iter().zip(&self.armies)
        {
            let guard = |x| {
                format!(
                    "{{ name = '{name} guard {x}', at = [{x}, {y}], type = {GUNS}, formation = 'limbered' }},\n"
                )
            };
            let guards = if *guards { guard(110) + &guard(115) } else { String::new() };
            file += &format!(
                "[[sides]]\nname = '{name}'\n{keys}\n[[sides.commands]]\nname = '{name} army'\n{order}\n\
                 leader = {{ name = '{name} chief', {chief} }}\nunits = [{guards}{units}]\n"
            );
        }
        SHELF.open(&Source::new("trial.toml", &file), &[options(&RULESET, &self.on)], self.staging)
    }

    /// Why the scenario is refused, or nothing.
    pub fn fault(&self) -> String {
        self.open().err().map(|problem| problem.to_string()).unwrap_or_default()
    }

    #[track_caller]
    pub fn rolling(&self, dice: &[u8]) -> Table {
        Table::begin(self.open().map_err(|problem| problem.to_string()).unwrap(), dice)
    }

    /// Plays on, with nothing done, to a decision such as "1 Blue Fire".
    #[track_caller]
    pub fn at(&self, when: &str) -> Table {
        self.rolling(&[]).to(when).clone()
    }
}

/// This game's own orders and markers.
pub trait Playing {
    /// Ends each decision with nothing done, as far as this one.
    fn to(&mut self, when: &str) -> &mut Table;
    /// Ends each decision with nothing done until dice are wanted, and rolls these.
    fn pass(&mut self, dice: &[u8]) -> &mut Table;
    fn go(&mut self, unit: &str, legs: &[Leg], dice: &[u8]) -> &mut Table;
    /// Charges straight ahead, and rolls whatever comes before the next decision.
    fn rush(&mut self, unit: &str, target: &str, dice: &[u8]) -> &mut Table;
    fn will(&mut self, will: &str, dice: &[u8]) -> &mut Table;
    /// The answers that the question in hand offers.
    fn wills(&self) -> Vec<String>;
    /// An order that has no target.
    fn bid(&self, order: &'static str, unit: &str) -> Action;
    /// The enabled choice on a unit's card whose label begins so.
    fn choice(&self, unit: &str, label: &str) -> Action;
    fn foresee(&self, intent: Intent) -> Preview;
    /// Its figures and markers, as "14 D3 R", or "gone".
    fn state(&self, name: &str) -> String;
    fn order_of(&self, general: &str) -> String;
}

impl Playing for Table {
    #[track_caller]
    fn to(&mut self, when: &str) -> &mut Table {
        for _ in 0..8 {
            if self.when() == when {
                return self;
            }
            self.done(&[]);
        }
        panic!("there was no {when}")
    }

    #[track_caller]
    fn pass(&mut self, dice: &[u8]) -> &mut Table {
        let needs_none = |table: &Table| {
            let (mut battle, mut none, mut log) = (table.battle.fork(), Typed::default(), Log::silent());
            let play = &mut Play::new(&mut none, &mut log);
            let mut sound = battle.act(table.side(), &Action::Done, play).is_ok();
            while sound && battle.status() == Status::Running {
                sound = battle.step(play).is_ok();
            }
            sound && !matches!(battle.status(), Status::Over(_))
        };
        while needs_none(self) {
            self.done(&[]);
        }
        self.done(dice)
    }

    #[track_caller]
    fn go(&mut self, unit: &str, legs: &[Leg], dice: &[u8]) -> &mut Table {
        self.act(Action::march(self.id(unit), legs.to_vec()), dice)
    }

    #[track_caller]
    fn rush(&mut self, unit: &str, target: &str, dice: &[u8]) -> &mut Table {
        self.go(unit, &[self.onto(target)], dice)
    }

    #[track_caller]
    fn will(&mut self, will: &str, dice: &[u8]) -> &mut Table {
        self.fill("will", will, dice)
    }

    fn wills(&self) -> Vec<String> {
        let will = |way| {
            if let Action::Answer { values } = way {
                values["will"].as_str().map(str::to_owned)
            } else {
                None
            }
        };
        self.decision().suggestions.into_iter().filter_map(will).collect()
    }

    fn bid(&self, order: &'static str, unit: &str) -> Action {
        Action::order(order, self.id(unit), None)
    }

    #[track_caller]
    fn choice(&self, unit: &str, label: &str) -> Action {
        let cards = self.battle.view(Some(&Scope::whole(self.side()))).units;
        let choices = cards.into_iter().find(|card| card.name == unit).unwrap().actions;
        let found = choices.iter().find(|choice| choice.label.starts_with(label) && choice.refusal.is_none());
        found.unwrap_or_else(|| panic!("no {label} among {choices:#?}")).action.clone()
    }

    fn foresee(&self, intent: Intent) -> Preview {
        self.battle.seen_by(Some(self.side())).preview(&Scope::whole(self.side()), &intent)
    }

    fn state(&self, name: &str) -> String {
        let Some(token) = self.token(name) else { return "gone".to_owned() };
        token.badges.iter().fold(token.strength.to_string(), |words, badge| words + " " + &badge.mark)
    }

    fn order_of(&self, general: &str) -> String {
        self.fact(general, "Order").unwrap_or_default()
    }
}

//! A small table for trying a rule through real actions.
//!
//! Unless a test says otherwise, it is 1777, every option is off and everybody is in command. Red is British,
//! faces up the table and moves first; Blue is American and faces down. The table is 120 inches square.

pub use linstock_conformance::rig::{Table, change, go, pivot, slant};

use linstock_conformance::rig::options;
use linstock_core::action::Action;
use linstock_core::contract::{Battle, Shelf, Staging};
use linstock_core::{Problem, Side, Source};
use linstock_volley_bayonet::RULESET;
use serde_json::Value;

pub static SHELF: Shelf = Shelf(&[&RULESET]);

pub const SCALES: [&str; 4] = ["regiment", "battalion", "wing", "division"];

/// A scenario in the writing. Arguments called `keys` are the file's own TOML.
#[derive(Clone, Default)]
pub struct Setup {
    scale: &'static str,
    top: String,
    setup: String,
    tables: String,
    sides: [Army; 2],
    options: Vec<&'static str>,
    real_radius: bool,
    staging: Staging,
}

#[derive(Clone, Default)]
struct Army {
    keys: String,
    /// Each command's keys and units. The first leads the side, and units join the last.
    commands: Vec<(String, Vec<String>)>,
}

pub fn at(scale: &'static str) -> Setup {
    let army = |name, nation, y| Army {
        keys: format!("name = '{name}'\nnation = '{nation}'\n"),
        commands: vec![(
            format!("name = '{name} army'\nleader = {{ name = '{name} chief', rank = 'CC', at = [2, {y}] }}"),
            Vec::new(),
        )],
    };
    Setup {
        scale,
        top: "turns = 9\nfirst = 'Red'".to_owned(),
        setup: "year = 1777".to_owned(),
        sides: [army("Red", "british", 2), army("Blue", "american", 118)],
        ..Setup::default()
    }
}

impl Setup {
    /// `troops` is a type, its stands' strengths if they are given that way, and any keys:
    /// `"infantry 3+2, morale = 4"`.
    fn unit(mut self, side: usize, name: &str, x: f64, y: f64, troops: &str) -> Setup {
        let (kind, keys) = troops.split_at(troops.find(',').unwrap_or(troops.len()));
        let kind = match kind.split_once(' ') {
            Some((kind, strength)) => format!("'{kind}', strength = [{}]", strength.replace('+', ", ")),
            None => format!("'{kind}'"),
        };
        let units = &mut self.sides[side].commands.last_mut().unwrap().1;
        units.push(format!("{{ name = '{name}', at = [{x}, {y}], type = {kind}{keys} }}"));
        self
    }

    pub fn red(self, name: &str, x: impl Into<f64>, y: impl Into<f64>, troops: &str) -> Setup {
        self.unit(0, name, x.into(), y.into(), troops)
    }

    pub fn blue(self, name: &str, x: impl Into<f64>, y: impl Into<f64>, troops: &str) -> Setup {
        self.unit(1, name, x.into(), y.into(), troops)
    }

    fn leader(mut self, side: usize, name: &str, x: f64, y: f64, keys: &str) -> Setup {
        let under = ["Red army", "Blue army"][side];
        let leader = format!("leader = {{ name = '{name}', at = [{x}, {y}], {keys} }}");
        self.sides[side].commands.push((format!("name = '{name}'\nunder = '{under}'\n{leader}"), Vec::new()));
        self
    }

    /// Begins a command, which the side's next units join.
    pub fn red_leader(self, name: &str, x: impl Into<f64>, y: impl Into<f64>, keys: &str) -> Setup {
        self.leader(0, name, x.into(), y.into(), keys)
    }

    pub fn blue_leader(self, name: &str, x: impl Into<f64>, y: impl Into<f64>, keys: &str) -> Setup {
        self.leader(1, name, x.into(), y.into(), keys)
    }

    /// A rectangle of ground, by its left, bottom, right and top.
    pub fn area(self, kind: &str, [left, bottom, right, top]: [f64; 4]) -> Setup {
        let corners = [[left, bottom], [right, bottom], [right, top], [left, top]];
        self.toml(&format!("[[terrain]]\nkind = '{kind}'\npoints = {corners:?}"))
    }

    /// Ground right across the table, from one `y` to another.
    pub fn belt(self, kind: &str, from: impl Into<f64>, to: impl Into<f64>) -> Setup {
        self.area(kind, [-1.0, from.into(), 121.0, to.into()])
    }

    /// Water or works right across the table.
    pub fn line(self, kind: &str, y: impl Into<f64>) -> Setup {
        let y = y.into();
        self.toml(&format!("[[terrain]]\nkind = '{kind}'\npoints = [[-1, {y}], [121, {y}]]"))
    }

    /// A road straight up the table.
    pub fn road(self, x: u8) -> Setup {
        self.toml(&format!("[[terrain]]\nkind = 'road'\npoints = [[{x}, -1], [{x}, 121]]"))
    }

    pub fn crossing(self, kind: &str, x: u8, y: u8) -> Setup {
        self.toml(&format!("[[terrain]]\nkind = '{kind}'\nat = [{x}, {y}]"))
    }

    /// Any whole tables of the file.
    pub fn toml(mut self, tables: &str) -> Setup {
        self.tables += &format!("{tables}\n");
        self
    }

    /// In place of `turns = 9` and `first = 'Red'`.
    pub fn top(self, keys: &str) -> Setup {
        Setup { top: keys.to_owned(), ..self }
    }

    /// In place of `year = 1777`.
    pub fn setup(self, keys: &str) -> Setup {
        Setup { setup: keys.to_owned(), ..self }
    }

    pub fn side(mut self, side: Side, keys: &str) -> Setup {
        self.sides[side.index()].keys += &format!("{keys}\n");
        self
    }

    /// Adds to the keys of the side's latest command.
    pub fn command(mut self, side: Side, keys: &str) -> Setup {
        self.sides[side.index()].commands.last_mut().unwrap().0 += &format!("\n{keys}");
        self
    }

    /// In place of the `rank = 'CC'` of the side's leader.
    pub fn chief(mut self, side: Side, keys: &str) -> Setup {
        let first = &mut self.sides[side.index()].commands[0].0;
        *first = first.replace("rank = 'CC'", keys);
        self
    }

    pub fn with(self, option: &'static str) -> Setup {
        self.switch(option, true)
    }

    pub fn switch(mut self, option: &'static str, on: bool) -> Setup {
        self.options.extend(on.then_some(option));
        self
    }

    /// Commanders reach only as far as the rules say.
    pub fn real_radius(self) -> Setup {
        Setup { real_radius: true, ..self }
    }

    pub fn free_deployment(self) -> Setup {
        Setup { staging: Staging { free_deployment: true, no_map: false }, ..self }
    }

    fn open(&self) -> Result<Box<dyn Battle>, Problem> {
        let Setup { scale, top, setup, tables, .. } = self;
        let mut file = format!(
            "title = 'A trial'\nruleset = 'volley-bayonet'\ntable = {{ width = 120, depth = 120 }}\n{top}\n\
             [setup]\nscale = '{scale}'\n{setup}\n{tables}"
        );
        if !self.real_radius {
            file += "[rules.'vb.cmd.radius']\nradius = 200.0\n";
        }
        for (army, y) in self.sides.iter().zip([2, 118]) {
            file += &format!("[[sides]]\n{}", army.keys);
            for (keys, units) in &army.commands {
                file += &format!("[[sides.commands]]\n{keys}\nunits = [{}]\n", units.join(",\n"));
            }
            // Every side needs troops.
            if army.commands.iter().all(|command| command.1.is_empty()) {
                let guard =
                    format!("{{ name = 'Guard {y}', type = 'cavalry', strength = [1], at = [6, {y}] }}");
                file += &format!("[[sides.commands]]\nname = 'Camp'\nunits = [{guard}]\n");
            }
        }
        SHELF.open(&Source::new("trial.toml", &file), &[options(&RULESET, &self.options)], self.staging)
    }

    /// Why the scenario is refused.
    pub fn fault(&self) -> String {
        self.open().err().expect("the scenario should be refused").to_string()
    }

    /// Plays as far as the first decision.
    pub fn begin(&self) -> Table {
        self.begin_with(&[])
    }

    pub fn begin_with(&self, dice: &[u8]) -> Table {
        Table::begin(self.open().unwrap_or_else(|problem| panic!("{problem}")), dice)
    }
}

/// This game's own orders and markers.
pub trait Playing {
    fn fight(&mut self, unit: &str, dice: &[u8]) -> &mut Table;

    fn answer(&mut self, will: &str, dice: &[u8]) -> &mut Table;

    /// Ends the player turn with nothing more done.
    fn pass(&mut self) -> &mut Table;

    /// Puts a stand into a state by an override: "yellow", "red", "routed", or its strength.
    fn make(&mut self, unit: &str, state: impl Into<Value>) -> &mut Table;

    /// Its strength and markers, as "3 yellow", or "gone".
    fn state(&self, name: &str) -> String;

    fn states<const N: usize>(&self, names: [&str; N]) -> [String; N] {
        names.map(|name| self.state(name))
    }
}

impl Playing for Table {
    #[track_caller]
    fn fight(&mut self, unit: &str, dice: &[u8]) -> &mut Table {
        self.act(Action::order("melee", self.id(unit), None), dice)
    }

    #[track_caller]
    fn answer(&mut self, will: &str, dice: &[u8]) -> &mut Table {
        self.fill("will", will, dice)
    }

    #[track_caller]
    fn pass(&mut self) -> &mut Table {
        self.done(&[]);
        if self.battle.clock().phase == "Combat" { self.done(&[]) } else { self }
    }

    #[track_caller]
    fn make(&mut self, unit: &str, state: impl Into<Value>) -> &mut Table {
        match state.into() {
            state if state == "routed" => self.overrule(unit, "routed", true),
            state if state.is_string() => self.overrule(unit, "disorder", state),
            strength => self.overrule(unit, "strength", strength),
        }
    }

    fn state(&self, name: &str) -> String {
        let Some(token) = self.token(name) else { return "gone".to_owned() };
        let marks = token.badges.iter().map(|badge| match &*badge.mark {
            "D" => " yellow".to_owned(),
            "P" => " red".to_owned(),
            _ => format!(" {}", badge.label),
        });
        token.strength.to_string() + &marks.collect::<String>()
    }
}

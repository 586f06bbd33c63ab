//! Sets a small table: 100 inches square, with no events, one turn, and Red to begin it.
//!
//! A battalion is 3″ by ½″, and four squadrons are 4″ by 1″. Each side's chief starts 2″ behind its first unit.

use linstock_core::action::Action;
use linstock_core::contract::{Battle, Shelf, Staging, Status};
use linstock_core::dice::Typed;
use linstock_core::log::Log;
use linstock_core::{Play, Problem, Source};

pub use linstock_conformance::rig::{Table, change, go, pivot, slant};

pub static SHELF: Shelf = Shelf(&[&linstock_ga_pa::RULESET]);

pub const LINE: &str = "line-infantry";
pub const HORSE: &str = "horse, squadrons = 4";
pub const SHOCK: &str = "shock-horse, squadrons = 4";
/// Takes no part, and rolls no dice.
pub const WAGON: &str = "light-guns, formation = 'limbered'";

/// Dice for a check: the best, the worst, and one on which Trained troops without orders hold.
pub const BEST: [u8; 2] = [1, 1];
pub const WORST: [u8; 2] = [6, 6];
pub const IDLE: [u8; 2] = [4, 5];

/// Two dice for each total.
pub fn totals(totals: &[u8]) -> Vec<u8> {
    totals.iter().flat_map(|total| [total / 2, total - total / 2]).collect()
}

#[derive(Clone, Default)]
struct Army {
    keys: String,
    /// Each command's keys, and its units.
    commands: Vec<(String, String)>,
}

#[derive(Clone)]
pub struct Trial {
    turns: u16,
    more: String,
    armies: [Army; 2],
    no_map: bool,
}

pub fn trial() -> Trial {
    Trial { turns: 1, more: String::new(), armies: Default::default(), no_map: false }
}

/// "Foot" at [50, 50], and "Foe" facing it at [50, y].
pub fn facing(red: &str, blue: &str, y: impl Into<f64>) -> Trial {
    trial().red("Foot", 50, 50, red).blue("Foe", 50, y, blue)
}

/// "Foot" at [50, 50], with the enemy far off.
pub fn alone(red: &str) -> Trial {
    trial().red("Foot", 50, 50, red).blue("Foe", 95, 90, WAGON)
}

impl Trial {
    /// Begins a command, which the side's next units join. The first is the chief's.
    pub fn leader(mut self, side: usize, name: &str, [x, y]: [f64; 2], keys: &str) -> Trial {
        let leader = format!("name = \"{name}'s\"\nleader = {{ name = '{name}', at = [{x}, {y}], {keys} }}");
        self.armies[side].commands.push((leader.replace(",  }", " }"), String::new()));
        self
    }

    /// A key of the side's latest command.
    pub fn command_key(mut self, side: usize, key: &str) -> Trial {
        self.armies[side].commands.last_mut().unwrap().0 += &format!("\n{key}");
        self
    }

    fn unit(mut self, side: usize, name: &str, [x, y]: [f64; 2], keys: &str) -> Trial {
        if self.armies[side].commands.is_empty() {
            self = self.leader(side, ["Chief", "Enemy"][side], [x, y + [-2.0, 2.0][side]], "");
        }
        let (kind, keys) =
            keys.split_once(',').map_or((keys, String::new()), |(kind, keys)| (kind, format!(",{keys}")));
        self.armies[side].commands.last_mut().unwrap().1 +=
            &format!("{{ name = '{name}', at = [{x}, {y}], type = '{kind}'{keys} }},");
        self
    }

    /// `keys` are its type, and then any others.
    pub fn red(self, name: &str, x: impl Into<f64>, y: impl Into<f64>, keys: &str) -> Trial {
        self.unit(0, name, [x.into(), y.into()], keys)
    }

    pub fn blue(self, name: &str, x: impl Into<f64>, y: impl Into<f64>, keys: &str) -> Trial {
        self.unit(1, name, [x.into(), y.into()], keys)
    }

    pub fn side_key(mut self, side: usize, key: &str) -> Trial {
        self.armies[side].keys += key;
        self
    }

    /// Any tables of a scenario file.
    pub fn with(mut self, toml: &str) -> Trial {
        self.more += &format!("{toml}\n");
        self
    }

    /// Ground right across the table: an area between two `y`, or a line along one.
    pub fn across(self, kind: &str, ys: &[f64]) -> Trial {
        let points = match *ys {
            [from, to] => format!("[[-1, {from}], [101, {from}], [101, {to}], [-1, {to}]]"),
            _ => format!("[[-1, {0}], [101, {0}]]", ys[0]),
        };
        self.with(&format!("[[terrain]]\nkind = '{kind}'\npoints = {points}"))
    }

    pub fn turns(self, turns: u16) -> Trial {
        Trial { turns, ..self }
    }

    pub fn no_map(self) -> Trial {
        Trial { no_map: true, ..self }
    }

    pub fn source(&self) -> Source {
        let mut file =
            format!("title = 'A trial'\nruleset = 'ga-pa'\nturns = {}\nfirst = 'Red'\n", self.turns);
        file += &format!("table = {{ width = 100, depth = 100 }}\n{}", self.more);
        if !file.contains("gp.event.phase") {
            file += "[rules.'gp.event.phase']\non = false\n";
        }
        for (name, army) in ["Red", "Blue"].into_iter().zip(&self.armies) {
            file += &format!("[[sides]]\nname = '{name}'\n{}\n", army.keys);
            army.commands.iter().for_each(|(keys, units)| {
                file += &format!("[[sides.commands]]\n{keys}\nunits = [{units}]\n")
            });
        }
        Source::new("trial", &file)
    }

    pub fn open(&self) -> Result<Box<dyn Battle>, Problem> {
        SHELF.open(&self.source(), &[], Staging { no_map: self.no_map, ..Staging::default() })
    }

    #[track_caller]
    pub fn begin_with(&self, dice: &[u8]) -> Table {
        Table::begin(self.open().unwrap_or_else(|problem| panic!("{problem}")), dice)
    }

    #[track_caller]
    pub fn begin(&self) -> Table {
        self.begin_with(&[])
    }
}

/// What is particular to this game.
pub trait Plays {
    fn advance(&mut self, units: &[&str], legs: &[linstock_core::action::Leg], dice: &[u8]) -> &mut Self;
    fn word(&self, order: &'static str, units: &[&str], target: Option<&str>) -> Action;
    fn hold(&mut self, units: &[&str], dice: &[u8]) -> &mut Self;
    fn attack(&mut self, unit: &str, target: &str, dice: &[u8]) -> &mut Self;
    /// No more commanders do anything. The dice are those that follow, up to the next decision.
    fn end_orders(&mut self, dice: &[u8]) -> &mut Self;
    /// Its badges, as one word.
    fn marks(&self, name: &str) -> String;
    fn steps(&self, name: &str) -> u16;
    fn told(&self, words: &str) -> bool;
}

impl Plays for Table {
    #[track_caller]
    fn advance(&mut self, units: &[&str], legs: &[linstock_core::action::Leg], dice: &[u8]) -> &mut Table {
        self.act(self.together(units, legs), dice)
    }

    fn word(&self, order: &'static str, units: &[&str], target: Option<&str>) -> Action {
        let units = units.iter().map(|unit| self.id(unit)).collect();
        Action::Order { order: order.into(), units, target: target.map(|target| self.id(target)) }
    }

    #[track_caller]
    fn hold(&mut self, units: &[&str], dice: &[u8]) -> &mut Table {
        self.act(self.word("hold", units, None), dice)
    }

    #[track_caller]
    fn attack(&mut self, unit: &str, target: &str, dice: &[u8]) -> &mut Table {
        self.advance(&[unit], &[self.onto(target)], dice)
    }

    #[track_caller]
    fn end_orders(&mut self, dice: &[u8]) -> &mut Table {
        loop {
            let (mut next, mut none, mut log) = (self.battle.fork(), Typed::default(), Log::full());
            let mut play = Play::new(&mut none, &mut log);
            next.act(self.side(), &Action::Done, &mut play).unwrap();
            while next.status() == Status::Running && next.step(&mut play).is_ok() {}
            if log.events.iter().any(|event| event.text.pattern.ends_with("no orders")) {
                return self.done(dice);
            }
            self.done(&[]);
        }
    }

    fn marks(&self, name: &str) -> String {
        self.token(name).expect("it is on the table").badges.into_iter().map(|badge| badge.mark).collect()
    }

    fn steps(&self, name: &str) -> u16 {
        self.card(name).strength
    }

    fn told(&self, words: &str) -> bool {
        self.story().contains(words)
    }
}

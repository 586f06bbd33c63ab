//! A small table for trying a rule through real actions.
//!
//! Red faces up the table and moves first, and Blue faces down. Unless a test says otherwise the table is 120
//! inches square and everybody is in command. Each side has a chief and a squadron of guards at its own edge.
//! A line of foot is 12″ by 1″, a column 4″ by 3″, a wedge 4″ by 5″, and horse and guns are 2½″ deep.

pub use linstock_conformance::rig::{Table, change, go, pivot, slant};
pub use linstock_core::Side;

use linstock_conformance::rig::options;
use linstock_core::action::{Action, Intent, Placing};
use linstock_core::contract::{Battle, Scope, Shelf, Staging};
use linstock_core::measure::Size;
use linstock_core::view::{Preview, Token};
use linstock_core::{Point, Pose, Problem, Source};
use linstock_field::Rect;
use linstock_on_war::RULESET;

pub static SHELF: Shelf = Shelf(&[&RULESET]);

pub const LINE: &str = "line-infantry";
pub const COLUMN: &str = "line-infantry, formation = 'column'";
pub const SQUARE: &str = "line-infantry, formation = 'square'";
pub const COMPANY: &str = "line-infantry, size = 'company'";
pub const SKIRMISHERS: &str = "light-infantry, formation = 'loose:0.5'";
pub const HORSE: &str = "light-cavalry, stands = 3";
pub const WEDGE: &str = "light-cavalry, stands = 3, formation = 'wedge'";
pub const GUNS: &str = "light-guns";

const NAMES: [&str; 2] = ["Red", "Blue"];

/// A scenario in the writing. Arguments called `keys` are the file's own TOML.
#[derive(Clone, Default)]
pub struct Trial {
    size: [f64; 2],
    terms: String,
    setup: String,
    tables: String,
    sides: [String; 2],
    chiefs: [Option<String>; 2],
    /// Each side's units. An Adjutant closes the list, and opens his own command's.
    armies: [String; 2],
    on: Vec<&'static str>,
    real_zones: bool,
    staging: Staging,
}

pub fn trial() -> Trial {
    Trial {
        size: [120.0; 2],
        terms: "turns = 9\nfirst = 'Red'".to_owned(),
        sides: [(); 2].map(|()| "adjutants = false".to_owned()),
        ..Trial::default()
    }
}

/// The usual table, 72″ by 48″, with a scouting contest.
pub fn scouting() -> Trial {
    Trial { size: [72.0, 48.0], ..trial().setup("scouting = true") }
}

/// Red's `Foot` and Blue's `Foe`, face to face at x = 50. `Foot` is centred on y = 50.
pub fn facing(foot: &str, foe: &str, y: impl Into<f64>) -> Trial {
    trial().red("Foot", 50, 50, foot).blue("Foe", 50, y, foe)
}

impl Trial {
    /// `troops` is a type, and then any keys.
    fn enlist(mut self, side: Side, name: &str, at: [f64; 2], troops: &str) -> Trial {
        let (kind, keys) =
            troops.split_once(',').map_or((troops, String::new()), |it| (it.0, format!(",{}", it.1)));
        self.armies[side.index()] += &format!("{{ name = '{name}', at = {at:?}, type = '{kind}'{keys} }},\n");
        self
    }

    pub fn red(self, name: &str, x: impl Into<f64>, y: impl Into<f64>, troops: &str) -> Trial {
        self.enlist(Side::FIRST, name, [x.into(), y.into()], troops)
    }

    pub fn blue(self, name: &str, x: impl Into<f64>, y: impl Into<f64>, troops: &str) -> Trial {
        self.enlist(Side::SECOND, name, [x.into(), y.into()], troops)
    }

    /// Begins a command, which the side's next units join.
    pub fn adjutant(mut self, side: Side, at: [f64; 2], keys: &str) -> Trial {
        let army = NAMES[side.index()];
        self.armies[side.index()] += &format!(
            "]\n[[sides.commands]]\nname = '{army} wing'\nunder = '{army} army'\n\
             leader = {{ name = '{army} Adjutant', at = {at:?}, {keys} }}\nunits = ["
        );
        self
    }

    /// The army's commander, who is 2″ by 2½″.
    pub fn chief(mut self, side: Side, at: [f64; 2], keys: &str) -> Trial {
        self.chiefs[side.index()] = Some(format!("at = {at:?}, {keys}"));
        self
    }

    /// In place of `adjutants = false`.
    pub fn side(mut self, side: Side, keys: &str) -> Trial {
        self.sides[side.index()] = keys.to_owned();
        self
    }

    /// In place of `turns = 9` and `first = 'Red'`.
    pub fn terms(self, keys: &str) -> Trial {
        Trial { terms: keys.to_owned(), ..self }
    }

    pub fn blue_first(self) -> Trial {
        self.terms("turns = 9\nfirst = 'Blue'")
    }

    pub fn setup(self, keys: &str) -> Trial {
        Trial { setup: format!("{}\n{keys}", self.setup), ..self }
    }

    pub fn table(self, table: &str) -> Trial {
        Trial { tables: format!("{}\n{table}", self.tables), ..self }
    }

    pub fn ground(self, kind: &str, points: &[[f64; 2]]) -> Trial {
        self.table(&format!("[[terrain]]\nkind = '{kind}'\npoints = {points:?}"))
    }

    /// An area right across the table, between two values of `y`.
    pub fn belt(self, kind: &str, from: f64, to: f64) -> Trial {
        let far = self.size[0] + 1.0;
        self.ground(kind, &[[-1.0, from], [far, from], [far, to], [-1.0, to]])
    }

    /// A wall, hedge or water right across the table.
    pub fn across(self, kind: &str, y: f64) -> Trial {
        let far = self.size[0] + 1.0;
        self.ground(kind, &[[-1.0, y], [far, y]])
    }

    /// A line of a house-rule file.
    pub fn house(mut self, line: &str) -> Trial {
        self.tables += &format!("[rules]\n{line}\n");
        self
    }

    pub fn with(mut self, option: &'static str) -> Trial {
        self.on.push(option);
        self
    }

    /// Commanders reach only as far as the rules say.
    pub fn real_zones(self) -> Trial {
        Trial { real_zones: true, ..self }
    }

    pub fn staged(self, free_deployment: bool, no_map: bool) -> Trial {
        Trial { staging: Staging { free_deployment, no_map }, ..self }
    }

    pub fn open(&self) -> Result<Box<dyn Battle>, Problem> {
        let Trial { size: [width, depth], terms, setup, tables, .. } = self;
        let mut file = format!(
            "title = 'A trial'\nruleset = 'on-war'\ntable = {{ width = {width}, depth = {depth} }}\n{terms}\n\
             [setup]{setup}\n{tables}\n"
        );
        if !self.real_zones {
            file += "[rules.'ow.command.zone']\nreach = { conscript = 200.0, trained = 200.0, veteran = 200.0 }\n";
        }
        for (nth, (name, y)) in NAMES.into_iter().zip([3.0, depth - 3.0]).enumerate() {
            let chief = self.chiefs[nth].clone().unwrap_or(format!("at = [58, {y}]"));
            file += &format!(
                "[[sides]]\nname = '{name}'\n{}\n[[sides.commands]]\nname = '{name} army'\n\
                 leader = {{ name = '{name} chief', {chief} }}\n\
                 units = [{{ name = '{name} guards', type = 'heavy-cavalry', stands = 1, at = [53, {y}] }},\n{}]\n",
                self.sides[nth], self.armies[nth]
            );
        }
        SHELF.open(&Source::new("trial.toml", &file), &[options(&RULESET, &self.on)], self.staging)
    }

    /// Why the scenario is refused.
    #[track_caller]
    pub fn fault(&self) -> String {
        self.open().err().expect("it should be refused").to_string()
    }

    #[track_caller]
    pub fn rolling(&self, dice: &[u8]) -> Table {
        Table::begin(self.open().unwrap_or_else(|problem| panic!("{problem}")), dice)
    }

    /// Plays as far as the first decision.
    #[track_caller]
    pub fn begin(&self) -> Table {
        self.rolling(&[])
    }

    /// Plays on, with nothing done, to a step such as "1 Red Shooting".
    #[track_caller]
    pub fn at(&self, when: &str) -> Table {
        self.begin().until(when).clone()
    }
}

/// Dice in runs: `runs(&[(5, 6), (7, 1)])` is five sixes and then seven ones.
pub fn runs(runs: &[(usize, u8)]) -> Vec<u8> {
    runs.iter().flat_map(|&(count, face)| vec![face; count]).collect()
}

fn outline(token: &Token) -> Size {
    let span = |along: fn(&Point) -> f64| 2.0 * token.stands.iter().map(along).fold(0.0, f64::max);
    let width = span(|at| at.x.abs()) + token.stand.width;
    token.outline.unwrap_or(Size { width, depth: span(|at| at.y.abs()) + token.stand.depth })
}

/// The pools that a forecast promises: how many dice, and the score to hit.
fn pools(preview: Preview) -> Vec<(u8, u8)> {
    let forecast = preview.forecasts.last().unwrap_or_else(|| panic!("refused: {:?}", preview.refusal));
    let lines = forecast.factors.iter().filter_map(|line| line.text.split_once(" dice hit on "));
    lines.map(|(dice, score)| (dice.parse().unwrap(), score[..1].parse().unwrap())).collect()
}

/// This game's own orders and markers.
pub trait Playing {
    /// Ends each step with nothing done, as far as this one.
    fn until(&mut self, when: &str) -> &mut Table;

    fn assault(&mut self, unit: &str, target: &str, dice: &[u8]) -> &mut Table;

    /// An order that has no target.
    fn bid(&self, order: &'static str, unit: &str) -> Action;

    /// Deploys a piece here, facing as it does.
    fn placing(&self, unit: &str, x: impl Into<f64>, y: impl Into<f64>) -> Action;

    fn deploy(&mut self, unit: &str, x: impl Into<f64>, y: impl Into<f64>) -> &mut Table;

    fn tell(&mut self, order: &'static str, unit: &str) -> &mut Table;

    fn foresee(&self, intent: Intent) -> Preview;

    /// The dice that a shot would roll, and the score to hit, for each pool.
    fn volley(&self, unit: &str, target: &str) -> Vec<(u8, u8)>;

    /// The same for the fire that a charge would meet from a target that stays as it is.
    fn defence(&self, unit: &str, target: &str) -> Vec<(u8, u8)>;

    /// Its stands and markers, as "4 pinned", or "gone".
    fn state(&self, name: &str) -> String;

    fn is_in(&self, name: &str, formation: &str) -> bool;

    /// Its width and depth.
    fn footprint(&self, name: &str) -> [f64; 2];

    /// To a tenth of an inch.
    fn gap(&self, one: &str, other: &str) -> f64;
}

impl Playing for Table {
    #[track_caller]
    fn until(&mut self, when: &str) -> &mut Table {
        while self.when() != when {
            assert!(self.verdict().is_none(), "there was no {when}");
            self.done(&[]);
        }
        self
    }

    #[track_caller]
    fn assault(&mut self, unit: &str, target: &str, dice: &[u8]) -> &mut Table {
        self.act(Action::march(self.id(unit), vec![self.onto(target)]), dice)
    }

    fn bid(&self, order: &'static str, unit: &str) -> Action {
        Action::order(order, self.id(unit), None)
    }

    fn placing(&self, unit: &str, x: impl Into<f64>, y: impl Into<f64>) -> Action {
        let to = Pose::new(Point::new(x.into(), y.into()), self.facing(unit));
        Action::Deploy { places: vec![Placing { unit: self.id(unit), to }] }
    }

    #[track_caller]
    fn deploy(&mut self, unit: &str, x: impl Into<f64>, y: impl Into<f64>) -> &mut Table {
        self.act(self.placing(unit, x, y), &[])
    }

    #[track_caller]
    fn tell(&mut self, order: &'static str, unit: &str) -> &mut Table {
        self.act(self.bid(order, unit), &[])
    }

    fn foresee(&self, intent: Intent) -> Preview {
        self.battle.seen_by(Some(self.side())).preview(&Scope::whole(self.side()), &intent)
    }

    fn volley(&self, unit: &str, target: &str) -> Vec<(u8, u8)> {
        pools(
            self.foresee(Intent::Action {
                action: Action::order("fire", self.id(unit), Some(self.id(target))),
            }),
        )
    }

    fn defence(&self, unit: &str, target: &str) -> Vec<(u8, u8)> {
        pools(self.foresee(Intent::Action { action: Action::march(self.id(unit), vec![self.onto(target)]) }))
    }

    fn state(&self, name: &str) -> String {
        self.token(name).map_or("gone".to_owned(), |token| {
            token
                .badges
                .iter()
                .fold(token.strength.to_string(), |words, badge| format!("{words} {}", badge.label))
        })
    }

    fn is_in(&self, name: &str, formation: &str) -> bool {
        self.card(name).summary.contains(&format!("in {formation}"))
    }

    fn footprint(&self, name: &str) -> [f64; 2] {
        let Size { width, depth } = outline(&self.token(name).unwrap());
        [width, depth]
    }

    fn gap(&self, one: &str, other: &str) -> f64 {
        let [one, other] = [one, other].map(|name| self.token(name).unwrap());
        (Rect::new(one.pose, outline(&one)).gap(&Rect::new(other.pose, outline(&other))) * 10.0).round()
            / 10.0
    }
}

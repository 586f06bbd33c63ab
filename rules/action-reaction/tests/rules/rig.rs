//! A small table for trying a rule through real actions.
//!
//! Blue is the Union, faces up the table and has the first card; Grey faces down. The table is 120 inches square.
//! Each side has a large reserve in a corner, so that its ace waits for the test and its army does not break.

pub use linstock_conformance::rig::{Table, change, go, pivot, slant};

use linstock_action_reaction::RULESET;
use linstock_conformance::rig::options;
use linstock_core::action::{Action, Leg};
use linstock_core::contract::{Battle, Shelf, Staging};
use linstock_core::dice::Typed;
use linstock_core::log::Log;
use linstock_core::view::{CardState, Colour};
use linstock_core::{Play, Problem, Source};

pub static SHELF: Shelf = Shelf(&[&RULESET]);

pub const BLUE: usize = 0;
pub const GREY: usize = 1;
const NAMES: [&str; 2] = ["Blue", "Grey"];

/// Faces from words, in which a semicolon parts the rolls and `10x7` is seven tens.
pub fn dice(words: &str) -> Vec<u8> {
    let faces = words.split([' ', ';']).filter(|word| !word.is_empty()).flat_map(|word| {
        let (face, times) = word.split_once('x').unwrap_or((word, "1"));
        std::iter::repeat_n(face.parse().unwrap(), times.parse().unwrap())
    });
    faces.collect()
}

/// A scenario in the writing. Arguments called `keys` are the file's own TOML.
#[derive(Clone)]
pub struct Setup {
    top: String,
    tables: String,
    /// Each side's commands, as keys and units. Units join the last.
    armies: [Vec<(String, Vec<String>)>; 2],
    reserves: bool,
    skirmishers: bool,
    staging: Staging,
}

pub fn field() -> Setup {
    Setup {
        top: "turns = 9\nfirst = 'Blue'".to_owned(),
        tables: String::new(),
        armies: NAMES.map(|name| vec![(format!("name = '{name} brigade'"), Vec::new())]),
        reserves: true,
        skirmishers: false,
        staging: Staging::default(),
    }
}

/// Eight pieces of Maine, whose front is at y = 40.5, so far from eight of Texas.
pub fn duel(gap: impl Into<f64>) -> Setup {
    field().blue("Maine", 60, 40, "men = 400").grey("Texas", 60, 41.0 + gap.into(), "men = 400")
}

impl Setup {
    fn unit(mut self, side: usize, name: &str, [x, y]: [f64; 2], keys: &str) -> Setup {
        let units = &mut self.armies[side].last_mut().unwrap().1;
        units.push(format!("{{ name = '{name}', at = [{x}, {y}], {keys} }}"));
        self
    }

    pub fn blue(self, name: &str, x: impl Into<f64>, y: impl Into<f64>, keys: &str) -> Setup {
        self.unit(BLUE, name, [x.into(), y.into()], keys)
    }

    pub fn grey(self, name: &str, x: impl Into<f64>, y: impl Into<f64>, keys: &str) -> Setup {
        self.unit(GREY, name, [x.into(), y.into()], keys)
    }

    /// Begins a command, which the side's next units join.
    pub fn command(mut self, side: usize, name: &str) -> Setup {
        self.armies[side].push((format!("name = '{name}'"), Vec::new()));
        self
    }

    /// Gives the side's latest command its brigadier or captain.
    pub fn leader(mut self, side: usize, name: &str, x: impl Into<f64>, y: impl Into<f64>) -> Setup {
        let leader = format!("\nleader = {{ name = '{name}', at = [{}, {}] }}", x.into(), y.into());
        self.armies[side].last_mut().unwrap().0 += &leader;
        self
    }

    /// A battery whose captain is far off, and keeps the king waiting.
    pub fn battery(self, side: usize, name: &str, x: impl Into<f64>, y: impl Into<f64>, keys: &str) -> Setup {
        let led = self.command(side, "Battery").leader(side, &format!("{name} captain"), 118, [2, 118][side]);
        led.unit(side, name, [x.into(), y.into()], keys)
    }

    /// Ground right across the table, from one `y` to another.
    pub fn belt(self, kind: &str, from: impl Into<f64>, to: impl Into<f64>) -> Setup {
        let (from, to) = (from.into(), to.into());
        self.terrain(kind, &format!("points = [[-1, {from}], [121, {from}], [121, {to}], [-1, {to}]]"))
    }

    /// A wall, fence or stream right across the table.
    pub fn line(self, kind: &str, y: impl Into<f64>) -> Setup {
        self.terrain(kind, &format!("points = [[-1, {0}], [121, {0}]]", y.into()))
    }

    pub fn terrain(self, kind: &str, keys: &str) -> Setup {
        self.toml(&format!("[[terrain]]\nkind = '{kind}'\n{keys}"))
    }

    /// Any whole tables of the file.
    pub fn toml(mut self, tables: &str) -> Setup {
        self.tables += &format!("{tables}\n");
        self
    }

    /// In place of `turns = 9` and `first = 'Blue'`.
    pub fn top(self, keys: &str) -> Setup {
        Setup { top: keys.to_owned(), ..self }
    }

    pub fn no_reserves(self) -> Setup {
        Setup { reserves: false, ..self }
    }

    pub fn with_skirmishers(self) -> Setup {
        Setup { skirmishers: true, ..self }
    }

    pub fn staged(self, staging: Staging) -> Setup {
        Setup { staging, ..self }
    }

    pub fn file(&self) -> String {
        let Setup { top, tables, .. } = self;
        let mut file = format!(
            "title = 'A trial'\nruleset = 'action-reaction'\ntable = {{ width = 120, depth = 120 }}\n{top}\n{tables}"
        );
        for (side, (army, y)) in [("union", 1), ("confederate", 119)].into_iter().enumerate() {
            let name = NAMES[side];
            file += &format!("[[sides]]\nname = '{name}'\narmy = '{army}'\n");
            for (nth, (keys, units)) in self.armies[side].iter().enumerate() {
                let reserve = format!("{{ name = '{name} reserve', men = 1000, at = [11, {y}] }}");
                let units: Vec<_> =
                    units.iter().cloned().chain((nth == 0 && self.reserves).then_some(reserve)).collect();
                file += &format!("[[sides.commands]]\n{keys}\nunits = [{}]\n", units.join(",\n"));
            }
        }
        file
    }

    pub fn open_as(&self, file: &str) -> Result<Box<dyn Battle>, Problem> {
        let on = Vec::from_iter(self.skirmishers.then_some("ar.skirmish.act"));
        SHELF.open(&Source::new("trial.toml", file), &[options(&RULESET, &on)], self.staging)
    }

    pub fn open(&self) -> Box<dyn Battle> {
        self.open_as(&self.file()).unwrap_or_else(|problem| panic!("{problem}"))
    }

    /// Plays as far as Blue's ace.
    pub fn begin(&self) -> Table {
        let battle = self.open();
        let (mut trial, mut none, mut log) = (battle.fork(), Typed::default(), Log::silent());
        let mut play = Play::new(&mut none, &mut log);
        let draws = trial.step(&mut play).is_ok() && trial.step(&mut play).is_err();
        Table::begin(battle, if draws { &[1] } else { &[] })
    }

    /// Plays as far as this card.
    pub fn on(&self, card: &str) -> Table {
        let mut table = self.begin();
        table.until(card);
        table
    }
}

/// This game's own orders and markers. Cards come in the order of the pack, Blue's first.
pub trait Playing {
    /// Ends the card, with these dice for whatever comes before the next is drawn.
    fn next(&mut self, dice: &str) -> &mut Table;

    /// Ends cards until this one is in play.
    fn until(&mut self, card: &str) -> &mut Table;

    /// Ends cards until this one comes again.
    fn again(&mut self, card: &str) -> &mut Table {
        self.next("").until(card)
    }

    fn shoot(&mut self, order: &'static str, unit: &str, target: &str, dice: &str) -> &mut Table;

    fn volley(&mut self, unit: &str, target: &str, dice: &str) -> &mut Table {
        self.shoot("fire", unit, target, dice)
    }

    fn walk(&mut self, unit: &str, legs: &[Leg], dice: &str) -> &mut Table;

    fn rush(&mut self, unit: &str, target: &str, dice: &str) -> &mut Table;

    /// Answers a reaction.
    fn will(&mut self, will: &str, dice: &str) -> &mut Table;

    /// Puts a unit into panic, with this marker, by an override.
    fn shake(&mut self, unit: &str, marker: &str) -> &mut Table;

    /// The turn and the card in play, as "1 A♠".
    fn moment(&self) -> String;

    /// Its pieces, any hits carried, and its markers, as "7+2 panic retreat"; or "gone".
    fn state(&self, name: &str) -> String;

    fn chips(&self, name: &str) -> Vec<(String, Colour)>;

    /// The values on its card under this label, one for each gun.
    fn tracks(&self, name: &str, label: &str) -> Vec<u16>;

    /// The heading of the standing answer, if a reaction is asked for.
    fn asks(&self) -> Option<String>;
}

impl Playing for Table {
    #[track_caller]
    fn next(&mut self, words: &str) -> &mut Table {
        let left = self.view().cards.iter().filter(|card| card.state == CardState::InDeck).count();
        self.done(&[dice(words), if left == 1 { Vec::new() } else { vec![1] }].concat())
    }

    #[track_caller]
    fn until(&mut self, card: &str) -> &mut Table {
        while self.battle.clock().card.as_deref() != Some(card) {
            self.next("");
        }
        self
    }

    #[track_caller]
    fn shoot(&mut self, order: &'static str, unit: &str, target: &str, words: &str) -> &mut Table {
        self.order(order, unit, target, &dice(words))
    }

    #[track_caller]
    fn walk(&mut self, unit: &str, legs: &[Leg], words: &str) -> &mut Table {
        self.act(Action::march(self.id(unit), legs.to_vec()), &dice(words))
    }

    #[track_caller]
    fn rush(&mut self, unit: &str, target: &str, words: &str) -> &mut Table {
        self.walk(unit, &[self.onto(target)], words)
    }

    #[track_caller]
    fn will(&mut self, will: &str, words: &str) -> &mut Table {
        self.fill("will", will, &dice(words))
    }

    #[track_caller]
    fn shake(&mut self, unit: &str, marker: &str) -> &mut Table {
        self.overrule(unit, "marker", marker).overrule(unit, "panic", true)
    }

    fn moment(&self) -> String {
        let clock = self.battle.clock();
        format!("{} {}", clock.turn, clock.card.unwrap_or_default())
    }

    fn state(&self, name: &str) -> String {
        let Some(token) = self.token(name) else { return "gone".to_owned() };
        let carried = token.badges.iter().filter(|badge| badge.rule == "ar.loss.infantry");
        let carried = carried.map(|badge| format!("+{}", badge.mark));
        let markers = token.badges.iter().filter(|badge| badge.mark.parse::<u8>().is_err());
        let words = markers.map(|badge| match &*badge.mark {
            "H" => " red".to_owned(),
            "S" => " smoke".to_owned(),
            "A" => " abandoned".to_owned(),
            _ => format!(" {}", badge.label.to_lowercase()),
        });
        token.strength.to_string() + &carried.chain(words).collect::<String>()
    }

    fn chips(&self, name: &str) -> Vec<(String, Colour)> {
        let chips =
            self.token(name).unwrap().badges.into_iter().filter(|badge| badge.rule == "ar.marker.chips");
        chips.map(|badge| (badge.label, badge.colour.unwrap())).collect()
    }

    fn tracks(&self, name: &str, label: &str) -> Vec<u16> {
        self.card(name).tracks.iter().filter(|track| track.label == label).map(|track| track.value).collect()
    }

    fn asks(&self) -> Option<String> {
        self.decision().routine
    }
}

//! For trying a rule through real actions, with dice that the test gives. Units go by their names.

use linstock_bout::{advice, attempt};
use linstock_core::action::{Action, Leg, Move};
use linstock_core::contract::{Battle, General, Ruleset, Scope, Status, Verdict};
use linstock_core::dice::{Seeded, Typed};
use linstock_core::form::answers;
use linstock_core::log::{EventKind, Log};
use linstock_core::view::{Decision, Dispatch, Token, UnitCard, View};
use linstock_core::{Asked, Halt, Play, Side, Source, UnitId};
use serde_json::Value;

/// A house-rule file with just these options on.
pub fn options(ruleset: &dyn Ruleset, on: &[impl AsRef<str>]) -> Source {
    let mut file = format!("ruleset = '{}'\n", ruleset.about().id);
    let all: Vec<_> = ruleset.rulebook().rules().into_iter().filter(|rule| rule.on.is_some()).collect();
    for id in on.iter().map(AsRef::as_ref) {
        assert!(all.iter().any(|option| option.id == id), "{id} is not an option");
    }
    for option in all {
        file += &format!("['{}']\non = {}\n", option.id, on.iter().any(|id| id.as_ref() == option.id));
    }
    Source::new("options", &file)
}

pub struct Table {
    pub battle: Box<dyn Battle>,
    /// Since the last action.
    log: Log,
}

impl Clone for Table {
    fn clone(&self) -> Table {
        Table { battle: self.battle.fork(), log: self.log.clone() }
    }
}

pub fn go(inches: impl Into<f64>) -> Leg {
    Leg::Go { inches: inches.into(), bearing: 0.0 }
}

pub fn slant(inches: impl Into<f64>, bearing: impl Into<f64>) -> Leg {
    Leg::Go { inches: inches.into(), bearing: bearing.into() }
}

pub fn pivot(degrees: impl Into<f64>) -> Leg {
    Leg::Pivot { degrees: degrees.into() }
}

pub fn change(to: &'static str) -> Leg {
    Leg::change(to)
}

/// What the players do. Each call plays on to the next decision, and must use exactly the dice given.
impl Table {
    #[track_caller]
    pub fn begin(battle: Box<dyn Battle>, dice: &[u8]) -> Table {
        let mut table = Table { battle, log: Log::full() };
        let outcome = table.play(None, dice);
        table.expect(outcome);
        table
    }

    fn play(&mut self, action: Option<&Action>, dice: &[u8]) -> Asked<()> {
        let (mut typed, side) = (Typed::new(dice), self.side());
        self.log = Log::full();
        let mut play = Play::new(&mut typed, &mut self.log);
        if let Some(action) = action {
            attempt(&mut self.battle, &mut play, |battle, play| battle.act(side, action, play))?;
        }
        while self.battle.status() == Status::Running {
            self.battle.step(&mut play)?;
        }
        assert!(typed.surplus().is_empty(), "{:?} were not rolled:\n{}", typed.surplus(), self.story());
        assert_eq!(self.battle.audit(), [""; 0]);
        Ok(())
    }

    #[track_caller]
    pub fn act(&mut self, action: Action, dice: &[u8]) -> &mut Table {
        let outcome = self.play(Some(&action), dice);
        self.expect(outcome)
    }

    #[track_caller]
    fn expect(&mut self, outcome: Asked<()>) -> &mut Table {
        let words = |text: &linstock_core::Text, table: &Table| text.words(Some(table.battle.scenario()));
        match outcome {
            Ok(()) => self,
            Err(Halt::Refused(why)) => panic!("refused: {} ({:?})", words(&why.why, self), why.rule),
            Err(Halt::Dice(dice)) => panic!("no dice for: {}\n{}", words(&dice.purpose, self), self.story()),
            Err(Halt::Question(form)) => panic!("the map should answer: {}", form.title),
        }
    }

    /// The rule that forbids an action, or "legal".
    pub fn verdict_on(&self, action: &Action) -> &'static str {
        let (mut dice, mut log) = (Typed::default(), Log::silent());
        match self.battle.fork().act(self.side(), action, &mut Play::new(&mut dice, &mut log)) {
            Err(Halt::Refused(why)) => why.rule.map_or("malformed", |rule| rule.as_str()),
            _ => "legal",
        }
    }

    #[track_caller]
    pub fn march(&mut self, unit: &str, legs: &[Leg]) -> &mut Table {
        self.act(Action::march(self.id(unit), legs.to_vec()), &[])
    }

    pub fn try_march(&self, unit: &str, legs: &[Leg]) -> &'static str {
        self.verdict_on(&Action::march(self.id(unit), legs.to_vec()))
    }

    pub fn together(&self, units: &[&str], legs: &[Leg]) -> Action {
        Action::Move {
            moves: units.iter().map(|unit| Move { unit: self.id(unit), legs: legs.to_vec() }).collect(),
        }
    }

    /// The last leg of a charge straight ahead.
    pub fn onto(&self, target: &str) -> Leg {
        Leg::Charge { target: self.id(target), bearing: 0.0 }
    }

    #[track_caller]
    pub fn charge(&mut self, unit: &str, target: &str) -> &mut Table {
        self.march(unit, &[self.onto(target)])
    }

    pub fn try_charge(&self, unit: &str, target: &str) -> &'static str {
        self.try_march(unit, &[self.onto(target)])
    }

    #[track_caller]
    pub fn order(&mut self, order: &'static str, unit: &str, target: &str, dice: &[u8]) -> &mut Table {
        self.act(Action::order(order, self.id(unit), Some(self.id(target))), dice)
    }

    #[track_caller]
    pub fn fire(&mut self, unit: &str, target: &str, dice: &[u8]) -> &mut Table {
        self.order("fire", unit, target, dice)
    }

    pub fn try_order(&self, order: &'static str, unit: &str, target: &str) -> &'static str {
        self.verdict_on(&Action::order(order, self.id(unit), Some(self.id(target))))
    }

    pub fn try_fire(&self, unit: &str, target: &str) -> &'static str {
        self.try_order("fire", unit, target)
    }

    /// Answers a form, leaving its other fields as they are.
    #[track_caller]
    pub fn fill(&mut self, field: &str, value: impl Into<Value>, dice: &[u8]) -> &mut Table {
        self.act(Action::Answer { values: answers([(field, value.into())]) }, dice)
    }

    /// Ends the phase.
    #[track_caller]
    pub fn done(&mut self, dice: &[u8]) -> &mut Table {
        self.act(Action::Done, dice)
    }

    /// Sets one field of a piece's override form.
    #[track_caller]
    pub fn overrule(&mut self, unit: &str, field: &str, value: impl Into<Value>) -> &mut Table {
        self.act(
            Action::Override { unit: self.id(unit), to: None, values: answers([(field, value.into())]) },
            &[],
        )
    }
}

/// What the `regular` general does.
impl Table {
    /// His next orders for the side that owes a decision.
    pub fn advised(&self) -> Vec<Action> {
        advice(self.battle.as_ref(), &Scope::whole(self.side()), General::Regular, 0, 0)
    }

    /// Carries them out, short of ending the phase. They must need no dice.
    #[track_caller]
    pub fn led(&mut self) -> &mut Table {
        for action in self.advised().into_iter().filter(|action| *action != Action::Done) {
            self.act(action, &[]);
        }
        self
    }

    /// He leads the first side against `enemy`, on seeded dice, until a decision at which `stop` holds, or the end.
    pub fn led_until(&mut self, enemy: General, stop: impl Fn(&Table) -> bool) -> &mut Table {
        let mut dice = Seeded::new(1);
        self.log = Log::full();
        loop {
            let (side, status) = (self.side(), self.battle.status());
            if matches!(status, Status::Over(_)) || (status != Status::Running && stop(self)) {
                return self;
            }
            let mut play = Play::new(&mut dice, &mut self.log);
            if status == Status::Running {
                self.battle.step(&mut play).unwrap();
                continue;
            }
            let general = if side == Side::FIRST { General::Regular } else { enemy };
            for action in advice(self.battle.as_ref(), &Scope::whole(side), general, 0, 0) {
                let found = play.log.discoveries;
                self.battle.act(side, &action, &mut play).unwrap();
                if play.log.discoveries > found {
                    break;
                }
            }
        }
    }
}

/// What the players see.
impl Table {
    #[track_caller]
    pub fn id(&self, name: &str) -> UnitId {
        let units = &self.battle.scenario().units;
        let nth = units.iter().position(|unit| unit.name == name);
        UnitId(nth.unwrap_or_else(|| panic!("there is no {name}")) as u16)
    }

    /// Who owes a decision.
    pub fn side(&self) -> Side {
        if self.battle.status() == Status::Waiting([false, true]) { Side::SECOND } else { Side::FIRST }
    }

    /// "1 Red Movement".
    pub fn when(&self) -> String {
        let clock = self.battle.clock();
        format!(
            "{} {} {}",
            clock.turn,
            self.battle.scenario().sides[clock.side.map_or(0, Side::index)].name,
            clock.phase
        )
    }

    pub fn decision(&self) -> Decision {
        self.battle.decision(&Scope::whole(self.side())).expect("somebody owes a decision")
    }

    pub fn view(&self) -> View {
        self.battle.view(None)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        if let Status::Over(verdict) = self.battle.status() { Some(verdict) } else { None }
    }

    pub fn token(&self, name: &str) -> Option<Token> {
        self.battle.tokens().into_iter().find(|token| token.unit == self.id(name))
    }

    pub fn card(&self, name: &str) -> UnitCard {
        self.view().units.into_iter().find(|card| card.unit == self.id(name)).expect("it has a card")
    }

    /// A line of its card.
    pub fn fact(&self, name: &str, label: &str) -> Option<String> {
        self.card(name).facts.into_iter().find(|fact| fact.label == label).map(|fact| fact.value)
    }

    /// Its centre, to a tenth of an inch.
    #[track_caller]
    pub fn place(&self, name: &str) -> [f64; 2] {
        let at = self.token(name).expect("it is on the table").pose.at();
        [at.x, at.y].map(|inches| (inches * 10.0).round() / 10.0)
    }

    pub fn facing(&self, name: &str) -> f64 {
        self.token(name).expect("it is on the table").pose.facing()
    }

    /// The farthest that it may march straight ahead, in whole quarter inches, and the rule against more.
    pub fn reach(&self, unit: &str) -> (f64, &'static str) {
        let tries = (1..=220).map(|quarters| f64::from(quarters) / 4.0);
        let most = tries.rev().find(|&inches| self.try_march(unit, &[go(inches)]) == "legal").unwrap_or(0.0);
        (most, self.try_march(unit, &[go(most + 0.25)]))
    }

    /// Whether a rule has taken effect since the last action began.
    pub fn cited(&self, rule: &str) -> bool {
        self.log.rules_used.contains_key(rule)
    }

    /// What has happened since the last action began.
    pub fn events(&self) -> impl Iterator<Item = Dispatch> {
        self.log.events.iter().map(|event| Dispatch::new(event, self.battle.scenario()))
    }

    /// The modifiers on a unit's first test since the last action began; `None` if it took none.
    pub fn modifiers(&self, name: &str) -> Option<Vec<i32>> {
        let its = |event: &Dispatch| event.kind == EventKind::Test && event.units == [self.id(name)];
        Some(self.events().find(its)?.working.iter().filter_map(|line| line.modifier).collect())
    }

    pub fn story(&self) -> String {
        let tell = |event: Dispatch| {
            event.working.iter().map(|line| format!("    {line}\n")).collect::<String>() + &event.text + "\n"
        };
        self.events().map(tell).collect()
    }
}

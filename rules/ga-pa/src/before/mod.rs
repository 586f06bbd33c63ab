//! The pre-battle sequence. It ends by writing an ordinary scenario, whose set-up is played on the table.

mod advantages;
mod array;
mod commands;
mod force;
mod ground;
mod lists;
mod plan;
mod situation;
mod write;

use crate::book::{Book, rule};
use crate::terms::Engagement;
use linstock_core::form::{Field, Form};
use linstock_core::pre_battle::{Host, Pause, Question, Review, Sitting, Stage};
use linstock_core::rulebook::Rulebook;
use linstock_core::{Problem, Side};
use lists::LISTS;
use plan::Plan;

const STEPS: [&str; 8] =
    ["Terms", "Commanders", "Troops", "Commands", "Situation", "Ground", "Advantages", "Set up"];

#[derive(Clone, Copy)]
enum Step {
    Terms,
    Commanders,
    Troops,
    Commands,
    Situation,
    Ground,
    Advantages,
    SetUp,
}

/// The sizes of army that the table has room for.
const FEWEST_POINTS: i32 = 200;
const MOST_POINTS: i32 = 2000;
const ROLLED: &str = "rolled";

type Went = Result<(), Pause>;

struct Council<'a> {
    book: &'a Book,
    host: Host<'a>,
    plan: Plan,
}

pub fn conduct(rules: &Rulebook, sitting: &Sitting) -> Result<Stage, Problem> {
    let book = Book::checked(rules).map_err(|fault| Problem::new(fault, "mend the house rules"))?;
    let mut council = Council { book: &book, host: Host::new(sitting), plan: Plan::new(&book) };
    let reached = council.sit();
    council.host.close(&STEPS, council.plan.scenario(&book), reached)
}

impl Council<'_> {
    fn sit(&mut self) -> Result<String, Pause> {
        self.at(Step::Terms, Side::FIRST).terms()?;
        for side in Side::BOTH {
            self.at(Step::Commanders, side).commanders(side)?;
            self.at(Step::Troops, side).troops(side)?;
            self.at(Step::Commands, side).commands(side)?;
        }
        self.at(Step::Situation, Side::FIRST).situation();
        let (invader, attacker) = (self.plan.invader, self.plan.attacker);
        self.at(Step::Ground, Side::FIRST).fixed_ground();
        for side in [invader.enemy(), invader] {
            self.at(Step::Ground, side).features(side)?;
        }
        for side in [invader.enemy(), invader] {
            self.at(Step::Ground, side).key_feature(side)?;
        }
        for side in [attacker.enemy(), attacker] {
            self.at(Step::Advantages, side).advantages(side)?;
        }
        self.at(Step::SetUp, attacker.enemy()).reduce()?;
        self.at(Step::SetUp, attacker).garrison()?;
        write::scenario(self.book, &self.plan).map_err(Pause::Fault)
    }

    fn at(&mut self, step: Step, side: Side) -> &mut Self {
        self.host.open(step as usize, side);
        self
    }

    fn terms(&mut self) -> Went {
        let army = |name, label| Field::choice(name, label, LISTS.iter().map(|list| (list.id, list.name)));
        let kinds = Engagement::ALL.map(|(_, id, words)| (id, capital(words)));
        let fields = vec![
            army("first", "First army"),
            army("second", "Second army").or(LISTS[1].id),
            Field::whole("points", "Points a side", 400, FEWEST_POINTS, MOST_POINTS),
            Field::whole("year", "Year", 1706, 1700, 1739),
            Field::choice(
                "kind",
                "Kind of battle",
                [(ROLLED, "Roll for it".into())].into_iter().chain(kinds),
            ),
        ];
        let prompt = "Agree on the armies and their size: 300 points make a very small battle. The book's army \
                      lists are not in our copy, so a nation only names an army and suggests what to buy.";
        let forms = vec![Form::new("", fields)];
        let question = Question::new(None, rule::pre_force, "The terms", prompt.into(), forms);
        let plan = &mut self.plan;
        self.host.ask(question, |answer| {
            for (army, key) in plan.armies.iter_mut().zip(["first", "second"]) {
                army.list = LISTS.iter().find(|list| list.id == answer.word(key)).unwrap_or(army.list);
            }
            (plan.points, plan.year) = (answer.number("points") as u32, answer.number("year") as u16);
            plan.agreed = answer.get("kind");
            let mut review = Review::default();
            if answer.word("first") == answer.word("second") {
                review.fault(rule::pre_force, "Choose two different armies".into());
            }
            review
        })?;
        let [first, second] = plan.armies.each_ref().map(|army| army.list.name);
        let terms =
            format!("The {first} meet the {second} in {}, with {} points a side", plan.year, plan.points);
        self.host.tell(rule::seq_pre_battle, terms);
        Ok(())
    }
}

fn capital(words: &str) -> String {
    let (first, rest) = words.split_at(words.chars().next().map_or(0, char::len_utf8));
    first.to_uppercase() + rest
}

/// "1st", "12th", "23rd".
fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

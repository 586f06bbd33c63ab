//! Making a battle by a rule set's own sequence: buying armies, rolling the situation, laying the ground.
//!
//! It keeps no state. The sequence is run from its start each time, on a seed and the answers so far, until it
//! needs another answer or has written a scenario.

use crate::dice::{Draw, Seeded};
use crate::form::{Answers, Filled, Form};
use crate::log::Log;
use crate::rulebook::Rulebook;
use crate::scenario::Scenario;
use crate::view::{Dispatch, Remark, Tone};
use crate::{Play, Point, Problem, RuleId, Side, say};
use serde::Serialize;
use std::collections::BTreeMap;
use ts_rs::TS;

pub type PreBattle = fn(&Rulebook, &Sitting) -> Result<Stage, Problem>;

/// All that the players have said.
#[derive(Clone, Debug, Default)]
pub struct Sitting {
    pub seed: u64,
    /// The computer answers for the other sides.
    pub humans: [bool; 2],
    /// One for each question put so far.
    pub answers: Vec<Answers>,
    /// A possible answer to the next, to be reviewed and drawn.
    pub draft: Answers,
    /// The computer answers whatever is left.
    pub finish: bool,
}

/// How far the sequence has got.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Stage {
    pub steps: Vec<&'static str>,
    pub step: usize,
    pub told: Vec<Dispatch>,
    /// How many of those came before the last answer.
    pub old: usize,
    pub question: Option<Question>,
    /// The finished scenario file, once there is no question.
    pub file: Option<String>,
    /// The table so far, with the draft on it.
    pub scenario: Scenario,
}

/// Its forms share one set of answers. Their defaults are what the computer would do.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Question {
    /// Whose it is; null if it is for both to agree.
    pub side: Option<Side>,
    pub title: String,
    pub prompt: String,
    pub rule: String,
    pub forms: Vec<Form>,
    /// Where any points may lie.
    pub zone: Vec<Point>,
    pub review: Review,
}

/// What an answer comes to.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Review {
    pub purse: Option<Purse>,
    /// By a field's name, a line for it, or for each of its rows.
    pub notes: BTreeMap<String, Vec<String>>,
    /// Why it cannot be accepted.
    pub faults: Vec<Remark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Purse {
    pub spent: u32,
    pub of: u32,
}

impl Question {
    pub fn new(side: Option<Side>, rule: RuleId, title: &str, prompt: String, forms: Vec<Form>) -> Question {
        let (title, rule) = (title.to_owned(), rule.as_str().to_owned());
        Question { side, title, prompt, rule, forms, zone: Vec::new(), review: Review::default() }
    }

    fn fill(&self, answers: &Answers) -> Result<Filled, Problem> {
        Form::new("", self.forms.iter().flat_map(|form| form.fields.clone()).collect()).fill(answers)
    }
}

impl Review {
    pub fn fault(&mut self, rule: RuleId, text: String) {
        self.faults.push(Remark::new(Tone::Bad, rule, text));
    }

    pub fn note(&mut self, field: &str, text: String) {
        self.notes.entry(field.to_owned()).or_default().push(text);
    }
}

/// Why the sequence stopped short.
pub enum Pause {
    Asking(Box<Question>),
    Fault(Problem),
}

/// Puts the questions, rolls the dice and keeps the story.
pub struct Host<'a> {
    sitting: &'a Sitting,
    given: usize,
    old: usize,
    step: usize,
    dice: Seeded,
    /// For the computer's choices.
    pub whim: Seeded,
    pub log: Log,
}

impl<'a> Host<'a> {
    pub fn new(sitting: &'a Sitting) -> Host<'a> {
        let dice = Seeded::new(sitting.seed);
        Host { sitting, given: 0, old: 0, step: 0, whim: dice.clone(), dice, log: Log::full() }
    }

    /// Each side's part in a step has dice of its own, so that changing one answer rolls nothing else again.
    pub fn open(&mut self, step: usize, side: Side) {
        let stream = (step * 2 + side.index()) as u64 * 2;
        self.step = step;
        [self.dice, self.whim] = [stream, stream + 1].map(|stream| Seeded::aside(self.sitting.seed, stream));
    }

    pub fn roll(&mut self, draw: &Draw, rule: RuleId, purpose: &str) -> i32 {
        let roll =
            Play::new(&mut self.dice, &mut self.log).roll(draw, rule, || say!("{}", purpose.to_owned()));
        roll.expect("seeded dice never run out").value
    }

    pub fn tell(&mut self, rule: RuleId, sentence: String) {
        self.log.effect(rule, || say!("{}", sentence));
    }

    /// Has `take` act on the answer. If that is still to come, it acts on the draft, and the sequence pauses.
    pub fn ask(&mut self, question: Question, take: impl FnOnce(&Filled) -> Review) -> Result<(), Pause> {
        let Sitting { humans, answers, draft, finish, .. } = self.sitting;
        let human = question.side.is_none_or(|side| humans[side.index()]);
        let answer = answers.get(self.given).filter(|_| human);
        if human && answer.is_none() && !finish {
            let review = question.fill(draft).map(|filled| take(&filled)).unwrap_or_else(|problem| {
                let fault = Remark { text: problem.to_string(), rule: None, tone: Tone::Bad };
                Review { faults: vec![fault], ..Review::default() }
            });
            return Err(Pause::Asking(Box::new(Question { review, ..question })));
        }
        let (whose, cure) = match answer {
            Some(_) => {
                (self.given, self.old) = (self.given + 1, self.log.events.len());
                (format!("answer {}", self.given), "change that answer")
            }
            None => ("the computer's answer".to_owned(), "change the terms or the house rules"),
        };
        let refused = |fault: &str, cure: &str| {
            Pause::Fault(Problem::new(format!("{whose} ({}): {fault}", question.title), cure))
        };
        let filled = question.fill(answer.unwrap_or(&Answers::new()));
        let filled = filled.map_err(|problem| refused(&problem.fault, &problem.cure))?;
        match take(&filled).faults.first() {
            Some(Remark { text, rule, .. }) => {
                Err(refused(&format!("{text} [{}]", rule.as_deref().unwrap_or_default()), cure))
            }
            None => Ok(()),
        }
    }

    /// The stage that has been reached: a pause, or the scenario file.
    pub fn close(
        self,
        steps: &[&'static str],
        scenario: Scenario,
        reached: Result<String, Pause>,
    ) -> Result<Stage, Problem> {
        let (question, file) = match reached {
            Err(Pause::Fault(problem)) => return Err(problem),
            Err(Pause::Asking(question)) => (Some(*question), None),
            Ok(_) if self.given < self.sitting.answers.len() => {
                let fault = format!("answer {} is to no question", self.given + 1);
                return Err(Problem::new(fault, "leave out the other answers"));
            }
            Ok(file) => (None, Some(file)),
        };
        let told = self.log.events.iter().map(|event| Dispatch::new(event, &scenario)).collect();
        Ok(Stage { steps: steps.to_vec(), step: self.step, told, old: self.old, question, file, scenario })
    }
}

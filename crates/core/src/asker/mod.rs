//! The ground of a real table: every question becomes a form for a person, and the figures are his to move.

mod ground;
mod shots;
mod way;

use crate::form::{Answers, Field, Filled, Form};
use crate::route::Patch;
use crate::scenario::Scenario;
use crate::terrain::{Figure, Terrain};
use crate::{Asked, Halt, Refusal, Text, UnitId, Units};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

/// An answer that holds until one of the pieces that it is about moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Known {
    question: String,
    about: Units,
    answers: Answers,
}

pub struct Asker<'a> {
    scenario: &'a Scenario,
    answers: &'a [Answers],
    /// The questions answered so far, so that none is put twice.
    asked: RefCell<Vec<Form>>,
    known: RefCell<Vec<Known>>,
}

impl<'a> Asker<'a> {
    /// `known` is what the last asker of this battle gave [`into_known`](Asker::into_known).
    pub fn new(scenario: &'a Scenario, answers: &'a [Answers], known: Vec<Known>) -> Asker<'a> {
        Asker { scenario, answers, asked: RefCell::default(), known: RefCell::new(known) }
    }

    pub fn into_known(self) -> Vec<Known> {
        self.known.into_inner()
    }

    /// Asks only if the pieces have moved since it was last answered, in this step or an earlier one.
    fn recall(&self, about: Units, question: Text, fields: Vec<Field>) -> Asked<Filled> {
        let form = self.form(&question, fields.into_iter().map(Field::lasting).collect());
        if let Some(Ok(filled)) = self.knows(&form.title, &about).map(|answers| form.fill(&answers)) {
            return Ok(filled);
        }
        let question = form.title.clone();
        let filled = self.put(form)?;
        self.learn(question, about, filled.clone().into());
        Ok(filled)
    }

    fn knows(&self, question: &str, about: &Units) -> Option<Answers> {
        let known = self.known.borrow();
        known.iter().find(|it| it.question == question && it.about == *about).map(|it| it.answers.clone())
    }

    fn learn(&self, question: String, about: Units, answers: Answers) {
        let mut known = self.known.borrow_mut();
        known.retain(|it| it.question != question || it.about != about);
        known.push(Known { question, about, answers });
    }

    /// A range is only ever offered as a guess, and stays a better one than the weapon's reach.
    fn forget(&mut self, moved: UnitId) {
        self.known.get_mut().retain(|known| known.question == shots::RANGE || !known.about.contains(&moved));
    }

    fn form(&self, question: &Text, fields: Vec<Field>) -> Form {
        Form::new(question.words(Some(self.scenario)), fields)
    }

    fn ask(&self, question: Text, fields: Vec<Field>) -> Asked<Filled> {
        self.put(self.form(&question, fields))
    }

    fn put(&self, form: Form) -> Asked<Filled> {
        let mut asked = self.asked.borrow_mut();
        let nth = asked.iter().position(|earlier| *earlier == form).unwrap_or(asked.len());
        let Some(answers) = self.answers.get(nth) else { return Err(Halt::Question(Box::new(form))) };
        let filled = form.fill(answers).map_err(|problem| Refusal::malformed(problem.to_string()))?;
        if nth == asked.len() {
            asked.push(form);
        }
        Ok(filled)
    }

    fn whether(&self, question: Text, usually: bool) -> Asked<bool> {
        Ok(self.ask(question, vec![Field::flag("yes", "Yes", usually).lasting()])?.flag("yes"))
    }

    /// About where pieces stand, so that last time's answer is a fair guess.
    fn which(&self, question: Text, among: &[UnitId]) -> Asked<Units> {
        self.some_of(question, among, Field::lasting)
    }

    fn some_of(&self, question: Text, among: &[UnitId], adapt: impl Fn(Field) -> Field) -> Asked<Units> {
        if among.is_empty() {
            return Ok(Units::new());
        }
        Ok(self.ask(question, vec![adapt(Field::units("units", "Which", among))])?.units("units"))
    }

    /// The kinds of ground that the rules know, those that the scenario has first.
    fn kinds(&self, wanted: impl Fn(Terrain) -> bool) -> Vec<Terrain> {
        let mut kinds: Vec<Terrain> = self.scenario.kinds.iter().filter(|&kind| wanted(kind)).collect();
        kinds.sort_by_key(|&kind| self.scenario.terrain.iter().all(|feature| feature.kind != kind));
        kinds
    }

    /// The areas that a person can name, with a word and a label for each. Only marshes differ among themselves.
    fn patches(&self) -> Vec<(String, String, Patch)> {
        let mut patches = Vec::new();
        for kind in self.kinds(is_area) {
            let mut listed = (0..).zip(&self.scenario.terrain).filter(|(_, feature)| feature.kind == kind);
            let first = Patch { kind, feature: listed.next().map_or(u16::MAX, |(id, _)| id) };
            patches.push((kind.id().to_owned(), kind.words().to_owned(), first));
            for ((feature, marsh), nth) in listed.filter(|_| kind == Terrain::Marsh).zip(2..) {
                let label = marsh.name.clone().unwrap_or_else(|| format!("marsh {nth}"));
                patches.push((format!("marsh-{nth}"), label, Patch { kind, feature }));
            }
        }
        patches
    }

    fn patch(&self, word: &str) -> Option<Patch> {
        self.patches().into_iter().find(|patch| patch.0 == word).map(|patch| patch.2)
    }
}

/// The word by which a person names an area.
pub fn word_for(scenario: &Scenario, patch: Patch) -> String {
    let named = Asker::new(scenario, &[], Vec::new()).patches().into_iter().find(|known| known.2 == patch);
    named.map_or_else(|| patch.kind.id().to_owned(), |known| known.0)
}

fn is_area(kind: Terrain) -> bool {
    kind.figure() == Figure::Area && kind != Terrain::Hill
}

//! What happened on the map between two decisions, kept so that a witness can be asked about it.

use linstock_core::action::Leg;
use linstock_core::dice::{Dice, Draw, Faces, Lack, Roll, Seeded, Typed};
use linstock_core::form::Answers;
use linstock_core::ground::Ground;
use linstock_core::route::{Route, Step};
use linstock_core::{Inches, Pose, UnitId};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

/// A question that the map answered, a piece that moved or a roll.
#[derive(Clone)]
pub struct Note {
    key: String,
    /// How many rolls had been made.
    rolls: usize,
    /// The table afterward.
    table: Rc<dyn Ground>,
    value: Rc<dyn Any>,
}

/// How far the umpire's game has got.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    note: usize,
    pub rolls: usize,
}

#[derive(Default)]
pub struct Tape {
    notes: RefCell<Vec<Note>>,
    pub rolls: RefCell<Vec<Faces>>,
    pub progress: Cell<Progress>,
    /// The witness's answers to the questions that the last run raised, by their titles.
    pub replies: RefCell<BTreeMap<String, Answers>>,
    /// What the umpire was told, to explain a difference by.
    pub told: RefCell<Vec<String>>,
}

#[derive(Clone, Copy)]
pub struct Short {
    pub inches: Inches,
    /// No die is rolled between the question and the move.
    pub at_once: bool,
}

pub type Survey = (Vec<Leg>, Route);

impl Tape {
    /// `table` is given whenever it may have changed.
    pub fn note(&self, key: String, value: impl Any, table: Option<Box<dyn Ground>>) {
        let mut notes = self.notes.borrow_mut();
        let Some(table) = table.map(Rc::from).or_else(|| Some(notes.last()?.table.clone())) else { return };
        notes.push(Note { key, rolls: self.rolls.borrow().len(), table, value: Rc::new(value) });
    }

    /// The notes that were made with as many rolls behind them as the umpire's game has, with their places.
    fn current(&self) -> Vec<(usize, Note)> {
        let rolls = self.progress.get().rolls;
        self.notes.borrow().iter().cloned().enumerate().filter(|(_, note)| note.rolls == rolls).collect()
    }

    fn reach(&self, note: usize) {
        self.progress.update(|progress| Progress { note: progress.note.max(note), ..progress });
    }

    /// The map's answer to the same question: the next time that it was put, or else the last.
    pub fn recall<T: Clone + 'static>(&self, key: &str) -> Option<T> {
        let (mut notes, now) = (self.current(), self.progress.get().note);
        notes.retain(|(_, note)| note.key == key);
        let (nth, note) = notes.iter().find(|(nth, _)| *nth >= now).or(notes.last())?;
        self.reach(*nth);
        note.value.downcast_ref().cloned()
    }

    /// The same for something that is done, and so is not to be found twice.
    pub fn follow<T: Clone + 'static>(&self, key: &str) -> Option<T> {
        let now = self.progress.get().note;
        let (nth, note) = self.current().into_iter().find(|(nth, note)| *nth > now && note.key == key)?;
        self.reach(nth);
        note.value.downcast_ref().cloned()
    }

    /// Where a piece stopped, if it next halts for want of room.
    pub fn fell_short(&self, unit: UnitId) -> Option<Short> {
        let (notes, key) = (self.notes.borrow(), format!("halt {unit:?}"));
        let halt = notes[self.progress.get().note..].iter().find(|note| note.key == key)?;
        let inches = (*halt.value.downcast_ref::<Option<Inches>>()?)?;
        Some(Short { inches, at_once: halt.rolls == self.progress.get().rolls })
    }

    pub fn table(&self) -> Rc<dyn Ground> {
        self.notes.borrow()[self.progress.get().note].table.clone()
    }

    /// The way that a unit went. On the map the rules may try several, and the players see only the one taken.
    pub fn route(&self, unit: UnitId, legs: &[Leg]) -> Option<Route> {
        let (notes, now, target) =
            (self.current(), self.progress.get().note, legs.iter().find_map(Leg::target));
        let (surveyed, moved) = (format!("survey {unit:?}"), format!("move {unit:?}"));
        let start = notes.iter().position(|(nth, note)| *nth >= now && note.key == surveyed);
        let start = start.or_else(|| notes.iter().position(|(_, note)| note.key == surveyed))?;
        let end = notes[start..]
            .iter()
            .position(|(_, note)| note.key == moved)
            .map_or(notes.len(), |nth| start + nth);
        let tried = notes[start..end].iter().filter(|(_, note)| note.key == surveyed);
        let tried: Vec<&Survey> = tried.filter_map(|(_, note)| note.value.downcast_ref()).collect();
        let ended: Option<&Pose> = notes.get(end).and_then(|(_, note)| note.value.downcast_ref());

        let alike = || tried.iter().filter(|survey| survey.0.iter().find_map(Leg::target) == target);
        let strikes =
            |route: &Route| route.waypoints.iter().any(|point| matches!(point.step, Step::Contact { .. }));
        let squeezes = |route: &Route| {
            route.waypoints.iter().any(|it| matches!(it.step, Step::Astray { no_room: true, .. }))
        };
        let arrives = |route: &Route| target.is_none() || strikes(route) || squeezes(route);
        let taken = alike().find(|survey| Some(&survey.1.end()) == ended && arrives(&survey.1));
        let chosen = match target {
            None => alike().find(|survey| survey.0 == legs).or(taken).or(alike().next()),
            // One that has no way in goes straight on.
            Some(_) => (taken.or(alike().find(|survey| strikes(&survey.1))))
                .or(tried.iter().find(|survey| matches!(survey.0.last(), Some(Leg::Go { .. }))))
                .or(alike().next()),
        };
        let mut route = chosen?.1.clone();
        // Some rules let a unit in though it cannot square up. One that did not go found no way at all.
        if Some(&route.end()) != ended {
            for point in &mut route.waypoints {
                if let Step::Astray { no_room, .. } = &mut point.step {
                    *no_room = false;
                }
            }
        }
        Some(route)
    }
}

/// The dice of the game on the map.
pub struct Noted<'a>(pub &'a mut Seeded, pub &'a Tape);

impl Dice for Noted<'_> {
    fn roll(&mut self, draw: &Draw, faces: &mut Faces) -> Result<Roll, Lack> {
        let roll = self.0.roll(draw, faces)?;
        self.1.rolls.borrow_mut().push(faces.clone());
        self.1.note("roll".to_owned(), (), None);
        Ok(roll)
    }
}

/// The same dice again, which must be asked for in the same handfuls.
pub struct Again<'a>(pub &'a Tape);

impl Dice for Again<'_> {
    fn roll(&mut self, draw: &Draw, faces: &mut Faces) -> Result<Roll, Lack> {
        let (tape, rolls) = (self.0, self.0.rolls.borrow());
        let rolled =
            rolls.get(tape.progress.get().rolls).filter(|rolled| rolled.len() == usize::from(draw.count));
        let roll = Typed::new(rolled.ok_or(Lack::Missing(draw.count))?.to_vec()).roll(draw, faces)?;
        tape.progress.update(|progress| Progress { rolls: progress.rolls + 1, ..progress });
        tape.recall::<()>("roll");
        Ok(roll)
    }
}

//! Has a rule set read a scenario again and again, working round each fault, so that all of them are found and the
//! rest can be drawn.

use crate::Staff;
use crate::doc::{Path, Role, role};
use crate::makeshift::{self, Makeshift};
use crate::wire::{Doc, Flaw};
use linstock_core::contract::{Battle, Staging};
use linstock_core::entry::Entry;
use linstock_core::margin::{Jottings, Margin, Step};
use linstock_core::scenario::{Draft, Part};
use linstock_core::view::Token;
use linstock_core::{Problem, Source};
use serde_json::json;
use std::collections::BTreeMap;

const NAME: &str = "the scenario";
/// How many bytes are read in all before the search for more faults is given up, and the bounds on the readings.
const PATIENCE: usize = 3_000_000;
const READINGS: (usize, usize) = (6, 80);

/// A scenario as its rule set read it.
pub struct Mustering {
    pub battle: Box<dyn Battle>,
    /// The leader or unit that each `listing` is; none for a stand-in.
    listings: Vec<Option<Path>>,
    pub pages: BTreeMap<Path, Jottings>,
}

impl Mustering {
    /// The pieces that each leader and unit came to.
    pub fn pieces(&self) -> BTreeMap<Path, Vec<Token>> {
        let mut pieces: BTreeMap<Path, Vec<Token>> = BTreeMap::new();
        for token in self.battle.parade() {
            let unit = self.battle.scenario().unit(token.unit);
            if let (Some(Some(path)), false) =
                (self.listings.get(usize::from(unit.listing)), unit.part == Part::Spare)
            {
                pieces.entry(path.clone()).or_default().push(token);
            }
        }
        pieces
    }
}

pub struct Trial<'a> {
    staff: Staff<'a>,
    /// With what is at fault taken out or stood in for.
    pub doc: Doc,
    pub faults: Vec<Flaw>,
    readings: usize,
}

impl<'a> Trial<'a> {
    pub fn new(staff: Staff<'a>, doc: &Doc) -> Trial<'a> {
        let mut doc = doc.clone();
        doc.fill(&[], [("setup".to_owned(), json!({}))].into());
        let readings = (PATIENCE / doc.file().len()).clamp(READINGS.0, READINGS.1);
        Trial { staff, doc, faults: Vec::new(), readings }
    }

    fn read(&self, no_map: bool) -> Result<Mustering, Flaw> {
        let (written, margin) = (self.doc.written(), Margin::kept());
        let flaw = |Problem { fault, cure, place }| match place {
            Some(place) if &*place.source.name == NAME => {
                Flaw { path: written.path_at(place.span.start), fault, cure, line: None }
            }
            _ => Flaw { path: Vec::new(), fault, cure, line: None },
        };
        let draft = Entry::parse_noting(&Source::new(NAME, &written.text), &margin)
            .and_then(Draft::of)
            .map_err(flaw)?;
        let listings = draft.units.iter().map(|unit| {
            (unit.name != makeshift::STAND_IN).then(|| written.path_at(unit.entry.place.span.start))
        });
        let listings = listings.collect();
        // The keys asked for so far are those of every rule set.
        margin.take();
        let battle =
            self.staff.shelf.stage(draft, self.staff.house, Staging { no_map, free_deployment: false });
        let pages = margin.take().into_iter().map(|(start, page)| (written.path_at(start), page));
        let pages = pages.filter(|(path, _)| self.doc.name(path) != makeshift::STAND_IN).collect();
        Ok(Mustering { battle: battle.map_err(flaw)?, listings, pages })
    }

    /// One that may follow from the way round an earlier fault is not reported.
    fn report(&mut self, flaw: &Flaw) {
        let stands_in =
            (0..=flaw.path.len()).any(|depth| self.doc.name(&flaw.path[..depth]) == makeshift::STAND_IN);
        if !stands_in && self.faults.iter().all(|earlier| !earlier.path.starts_with(&flaw.path)) {
            self.faults.push(flaw.clone());
        }
    }

    fn muster_within(&mut self, readings: usize, reporting: bool) -> Option<Mustering> {
        for _ in 0..readings {
            let flaw = match self.read(true) {
                Ok(mustering) => return Some(mustering),
                Err(flaw) => flaw,
            };
            if reporting {
                self.report(&flaw);
            }
            if !(Makeshift { staff: self.staff, doc: &mut self.doc }).get_round(&flaw.path) {
                break;
            }
        }
        None
    }

    /// The armies with no regard to where they stand; or, if they have too many faults, the ground alone.
    pub fn muster(&mut self) -> Option<Mustering> {
        self.muster_within(self.readings, true).or_else(|| {
            self.doc.items(&[], "sides").iter().for_each(|side| self.doc.set(side, "commands", json!([])));
            self.muster_within(READINGS.0, false)
        })
    }

    /// After [`muster`](Trial::muster), finds the pieces that cannot stand where they are. Gives the battle if none.
    pub fn lay_out(&mut self) -> Option<Mustering> {
        let mut sound = true;
        for _ in 0..self.readings {
            let flaw = match self.read(false) {
                Ok(mustering) => return sound.then_some(mustering),
                Err(flaw) => flaw,
            };
            let at = flaw.path.strip_suffix(&[Step::Key("at".to_owned())]).unwrap_or(&flaw.path);
            let is_piece = matches!(role(at), Some(Role::Leader | Role::Unit));
            if sound || is_piece {
                self.report(&flaw);
            }
            // One that comes late takes no room.
            let turns = self.doc.0["turns"].clone();
            if !is_piece || !self.doc.fill(at, [("arrives".to_owned(), turns)].into()) {
                break;
            }
            sound = false;
        }
        None
    }

    /// The armies of a scenario that is to be worked on, or the fault that prevents it.
    pub fn needed(staff: Staff, doc: &Doc) -> Result<(Mustering, Vec<Flaw>), Problem> {
        let mut trial = Trial::new(staff, doc);
        match (trial.muster(), doc.table()) {
            (Some(mustering), Some(_)) => Ok((mustering, trial.faults)),
            _ => Err(trial.faults.pop().map_or_else(
                || Problem::new("this scenario has no table", "give its width and depth"),
                |flaw| Problem::new(flaw.fault, flaw.cure),
            )),
        }
    }
}

//! The plans that `veteran` makes for his own commands, or suggests for a player's.

use crate::game::Game;
use crate::history::{Deed, Record};
use crate::seats::Voice;
use linstock_bout::veteran::{think, turn_to_plan};
use linstock_core::Side;
use linstock_core::contract::{General, Scope};
use linstock_core::log::{Event, EventKind};
use linstock_core::plans::{Intention, Plans};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Is told the share of a general's thinking that is done.
pub type Progress<'a> = &'a dyn Fn(f64);

/// The latest thinking about each scope, with its turn. A game shares it with its copies, so that the work is
/// done once, however many hints are asked and however often an ally interrupts.
#[derive(Clone, Default)]
pub(crate) struct Thoughts(Arc<Mutex<Vec<(Scope, u16, Plans)>>>);

impl Thoughts {
    fn all(&self) -> MutexGuard<'_, Vec<(Scope, u16, Plans)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn about(&self, scope: &Scope) -> (u16, Plans) {
        let found = self.all().iter().find(|(known, ..)| known == scope).cloned();
        found.map(|(_, turn, plans)| (turn, plans)).unwrap_or_default()
    }

    fn keep(&self, scope: Scope, turn: u16, plans: &Plans) {
        let mut all = self.all();
        all.retain(|(known, ..)| *known != scope);
        all.push((scope, turn, plans.clone()));
    }
}

impl Game {
    /// A general's latest plans: their turn, and what they came to for each command.
    fn on_record(&self, of: Voice) -> Option<(u16, &Plans, &[Intention])> {
        self.records.iter().rev().find_map(|record| match &record.deed {
            Deed::Plan { voice, plans, intentions } if *voice == of => {
                Some((record.clock.turn, plans, intentions.as_slice()))
            }
            _ => None,
        })
    }

    pub(crate) fn plans_of(&self, voice: Voice) -> Plans {
        self.on_record(voice).map(|(_, plans, _)| plans.clone()).unwrap_or_default()
    }

    fn thought(&self, scope: Scope, turn: u16, last: &Plans, progress: Progress) -> Plans {
        let (made, plans) = self.thoughts.about(&scope);
        if made == turn {
            return plans;
        }
        let plans = think(self.battle(), &scope, last, self.seed(), progress);
        self.thoughts.keep(scope, turn, &plans);
        plans
    }

    /// What he would plan for a player's commands.
    pub(crate) fn counsel(&self, scope: &Scope, progress: Progress) -> Plans {
        let (_, last) = self.thoughts.about(scope);
        match turn_to_plan(self.battle(), scope.side) {
            Some(turn) => self.thought(scope.clone(), turn, &last, progress),
            None => last,
        }
    }

    /// What plans come to for each command of a scope.
    pub(crate) fn intended(&self, scope: &Scope, plans: &Plans) -> Vec<Intention> {
        let mut intentions = self.seen_by(scope.side).intentions(scope, plans);
        intentions.retain(|it| scope.leads(it.command));
        intentions
    }

    /// Has him make this turn's plans if he has yet to, and tells his side of those that are new.
    pub(crate) fn make_plans(&mut self, voice: Voice, progress: Progress) {
        let (made, told) = self.on_record(voice).map_or((0, &[][..]), |(turn, _, told)| (turn, told));
        let Some(turn) = turn_to_plan(self.battle(), voice.side).filter(|&turn| turn != made) else { return };
        let plans = self.thought(self.scope(voice), turn, &self.plans_of(voice), progress);
        let intentions = self.intended(&self.scope(voice), &plans);
        let tell =
            |it: &Intention| Event::new(EventKind::Plan, it.words(self.scenario())).known_only_to(voice.side);
        let events = intentions.iter().filter(|it| !told.contains(it)).map(tell).collect();
        let record = Record::new(Deed::Plan { voice, plans, intentions }, self.battle().clock());
        self.records.push(Arc::new(Record { events, ..record }));
    }

    /// What a side's veterans mean the commands that they now lead to do.
    pub(crate) fn intentions(&self, side: Side) -> Vec<Intention> {
        let veterans =
            self.voices(side).into_iter().filter(|&voice| self.general(voice) == Some(General::Veteran));
        let own = |voice| {
            let (led, told) = (self.scope(voice).commands, self.on_record(voice).map_or(&[][..], |it| it.2));
            told.iter().filter(move |it| led.as_ref().is_none_or(|led| led.contains(&it.command))).copied()
        };
        veterans.flat_map(own).collect()
    }
}

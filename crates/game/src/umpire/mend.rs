//! Mending an earlier entry. The game goes back to it, and each later entry is offered again when its prompt comes.

use super::entry::{Wanted, command};
use super::recall::refitted;
use super::said::{Said, among, spaced};
use super::wire::{Earlier, Entering};
use crate::denial::Denial;
use crate::game::Game;
use crate::history::{Deed, Record};
use crate::position::{Cup, Position, STEP_LIMIT};
use crate::wait::Ask;
use crate::wire::Holder;
use linstock_core::action::Action;
use linstock_core::log::{Event, EventKind};
use linstock_core::say;
use linstock_core::view::Clock;
use std::sync::Arc;

pub struct Reopened {
    pub old: Said,
    later: Vec<Said>,
    /// No correction can hide an earlier one.
    notes: Vec<Arc<Record>>,
}

impl Game {
    /// The position before so many records.
    pub(crate) fn retrace(&self, point: usize) -> Result<Position, String> {
        let mark = self.marks.iter().rev().find(|mark| mark.point <= point);
        let (from, mut now) = mark.map_or_else(|| (0, self.start.clone()), |it| (it.point, it.position()));
        for record in &self.records[from..point] {
            now = match now.after(&record.deed, &mut Cup::holding(&record.dice), &record.answers) {
                Ok((next, again)) if again.dice == record.dice => next,
                _ => return Err(format!("on replay, an entry of turn {} does not fit", record.clock.turn)),
            };
        }
        Ok(now)
    }

    pub(super) fn said_in(&self, entry: usize) -> &[Said] {
        match (self.records.get(entry), &self.wait) {
            (Some(record), _) => &record.said,
            (None, Some(wait)) if entry == self.records.len() => &wait.pending.said,
            _ => &[],
        }
    }

    /// Goes back to the prompt that something was entered at.
    pub(super) fn reopen(&mut self, Earlier { entry, part }: Earlier) -> Result<Reopened, Denial> {
        let old = self.said_in(entry).get(part).cloned();
        let old =
            old.ok_or_else(|| Denial::refused("There is no such entry; choose one from the journal."))?;
        let mut said: Vec<Said> =
            (entry..=self.records.len()).flat_map(|nth| self.said_in(nth)).cloned().collect();
        said.append(&mut self.ledger.backlog);
        // What a stop cut short comes before it.
        let later = said.split_off(part + 1).into_iter().flat_map(|said| match said {
            Said::Stop { unfinished } => [unfinished, vec![Said::Stop { unfinished: Vec::new() }]].concat(),
            other => vec![other],
        });
        let notes = self.go_back(entry)?.into_iter().filter(|record| record.deed == Deed::Rewind).collect();
        self.run_on();
        said.into_iter().take(part).try_for_each(|said| self.say(said))?;
        let later = match &old {
            Said::Stop { unfinished } => unfinished.clone(),
            _ => later.collect(),
        };
        Ok(Reopened { old, later, notes })
    }

    pub(super) fn mend(&mut self, earlier: Earlier, entering: &Entering) -> Result<(), Denial> {
        let Reopened { old, mut later, notes } = self.reopen(earlier)?;
        let (note, loose) = if command(entering).as_deref() == Some("strike") {
            (format!("Struck out: {}", old.words()), false)
        } else {
            let new = self.take(Holder::Umpire, entering, Some(&old))?;
            // A situation that was typed with the order takes the place of the old one.
            let answers =
                later.iter().take(new.len() - 1).take_while(|said| matches!(said, Said::Answer { .. }));
            later.drain(..answers.count());
            let now: Vec<String> = new.iter().map(|said| said.part().said).collect();
            (format!("Mended: {} is now “{}”", old.words(), now.join(" · ")), old.is_order())
        };
        self.ledger.backlog = later;
        let dropped = self.take_backlog(loose);
        self.records.extend(notes);
        self.note([vec![note], dropped].concat());
        self.catch_up(loose);
        Ok(())
    }

    /// Goes back to before the last thing that the umpire entered himself.
    pub(super) fn take_back(&mut self) -> Result<(), Denial> {
        let asked = self.ledger.chairs[0].typed_dice;
        let own = |said: &Said| match said {
            Said::Dice { rolled, .. } => asked || !rolled,
            Said::Answer { with_order, .. } => !with_order,
            _ => true,
        };
        let last = |entry| Some(Earlier { entry, part: self.said_in(entry).iter().rposition(own)? });
        let earlier = (0..=self.records.len()).rev().find_map(last);
        let (earlier, waiting) = (
            earlier.ok_or_else(|| Denial::refused("Nothing has been entered yet."))?,
            std::mem::take(&mut self.ledger.backlog),
        );
        let Reopened { old, later, notes } = self.reopen(earlier)?;
        if matches!(old, Said::Stop { .. }) {
            later.into_iter().try_for_each(|said| self.say(said))?;
        }
        self.records.extend(notes);
        self.ledger.backlog = waiting;
        self.note(vec![format!("Taken back: {}", old.words())]);
        Ok(())
    }

    pub(super) fn discard(&mut self) -> Result<(), Denial> {
        let waiting = std::mem::take(&mut self.ledger.backlog);
        if waiting.is_empty() {
            return Err(Denial::refused("No entries are waiting."));
        }
        self.note(waiting.iter().map(|said| format!("Discarded: {}", said.words())).collect());
        Ok(())
    }

    fn note(&mut self, notes: Vec<String>) {
        if !notes.is_empty() {
            let events =
                notes.into_iter().map(|note| Event::new(EventKind::Override, say!("{}", note))).collect();
            self.records
                .push(Arc::new(Record { events, ..Record::new(Deed::Rewind, self.battle().clock()) }));
        }
    }

    /// Goes on for as long as no person is needed. With `loose`, dice are kept though their order has new units.
    pub(super) fn catch_up(&mut self, loose: bool) {
        let mut dropped = self.take_backlog(loose);
        for _ in 0..STEP_LIMIT {
            if self.ledger.chairs[0].typed_dice || !self.awaits_dice() || self.roll(None).is_err() {
                break;
            }
            dropped.extend(self.take_backlog(false));
        }
        self.note(dropped);
    }

    /// Takes what fits of the waiting entries, and says what never will.
    fn take_backlog(&mut self, mut loose: bool) -> Vec<String> {
        let (mut backlog, mut dropped) = (std::mem::take(&mut self.ledger.backlog), Vec::new());
        let unneeded = |said: Said| format!("No longer needed: {}", said.words());
        let misfit =
            |said: &Said, why: &dyn std::fmt::Display| format!("No longer fits: {}. {why}", said.words());
        while !backlog.is_empty() {
            let passage = backlog.iter().position(Said::is_order).unwrap_or(backlog.len());
            if let Some((nth, said, spare)) = self.awaited(&backlog[..passage], loose) {
                let (old, order) = (backlog.remove(nth), self.said_in(self.records.len()).first().cloned());
                dropped.extend(spare);
                match (self.say(said), order.filter(|_| self.is_ordering())) {
                    (Ok(()), _) => {}
                    (Err(why), None) => dropped.push(misfit(&old, &why)),
                    (Err(why), Some(order)) => {
                        dropped.push(misfit(&order, &why));
                        self.wait = None;
                    }
                }
                continue;
            }
            match self.fate(&backlog[passage..]) {
                Fate::Waits => break,
                Fate::Passed if passage == backlog.len() => dropped.extend(backlog.drain(..).map(unneeded)),
                Fate::Passed => match backlog.remove(passage) {
                    Said::Order { action: Action::Done, .. } => {}
                    order => dropped.push(misfit(&order, &"Its moment does not come.")),
                },
                Fate::Due => {
                    dropped.extend(backlog.drain(..passage).map(unneeded));
                    let order = backlog.remove(0);
                    dropped.extend(self.say(order.clone()).err().map(|why| misfit(&order, &why)));
                    loose = false;
                }
            }
        }
        self.ledger.backlog = backlog;
        dropped
    }

    /// Which of these answers the prompt: its place, as it is to be said now, and any dice that it has to spare.
    fn awaited(&self, passage: &[Said], loose: bool) -> Option<(usize, Said, Option<String>)> {
        let wait = self.wait.as_ref()?;
        match &wait.ask {
            Ask::Question(form) => passage.iter().enumerate().find_map(|(nth, said)| {
                let Said::Answer { question, among: offered, values, words, with_order } = said else {
                    return None;
                };
                let same = *question == form.title && among(form).iter().all(|unit| offered.contains(unit));
                let values = refitted(form, values).filter(|_| same)?;
                Some((
                    nth,
                    Said::Answer {
                        question: question.clone(),
                        among: among(form),
                        values,
                        words: words.clone(),
                        with_order: *with_order,
                    },
                    None,
                ))
            }),
            Ask::Dice(wanted) => {
                let roll = self.roll_of(wait, wanted);
                let find = |fits: &dyn Fn(&super::said::Roll) -> bool| {
                    passage.iter().enumerate().find_map(|(nth, said)| match said {
                        Said::Dice { roll, faces, rolled } if fits(roll) => Some((nth, faces, *rolled)),
                        _ => None,
                    })
                };
                let (nth, faces, rolled) =
                    find(&|old| old.is_same(&roll)).or_else(|| find(&|old| loose && old.is_like(&roll)))?;
                let (faces, spare) = faces.split_at(faces.len().min(wanted.count.into()));
                let spare = (!spare.is_empty())
                    .then(|| format!("No longer needed: the last of “{}” {}", roll.purpose, spaced(spare)));
                Some((nth, Said::Dice { roll, faces: faces.to_vec(), rolled }, spare))
            }
        }
    }

    /// What is to become of the order that these begin with, when nothing before it fits the prompt.
    fn fate(&self, later: &[Said]) -> Fate {
        let now = self.battle().clock();
        let mut orders = later.iter().filter(|said| said.is_order());
        let answers =
            |title: &str, said: &Said| matches!(said, Said::Order { form: Some(form), .. } if form == title);
        let is_choice = |said: &&Said| matches!(said, Said::Order { form: Some(_), .. });
        match (self.wanted(), orders.next()) {
            (Wanted::Nothing, _) | (Wanted::Orders(..), None) => Fate::Passed,
            (_, None) => Fate::Waits,
            (Wanted::Orders(..), Some(Said::Stop { .. })) => Fate::Due,
            (_, Some(Said::Order { clock, .. })) if self.is_past(clock) => Fate::Passed,
            (Wanted::Choice(.., form), Some(first)) if answers(&form.title, first) => Fate::Due,
            (Wanted::Choice(.., form), Some(first))
                if is_choice(&first)
                    && orders.clone().take_while(is_choice).any(|it| answers(&form.title, it)) =>
            {
                Fate::Passed
            }
            (Wanted::Orders(..), Some(Said::Order { clock, form, action, .. })) => {
                let next_is_due = matches!(orders.next(), Some(Said::Order { clock, .. }) if *clock == now);
                match (*clock == now, form) {
                    (true, None) => Fate::Due,
                    (true, Some(_)) => Fate::Passed,
                    (false, _)
                        if next_is_due
                            && (form.is_some() || *action == Action::Done)
                            && clock.phase == now.phase =>
                    {
                        Fate::Passed
                    }
                    (false, _) => Fate::Waits,
                }
            }
            _ => Fate::Waits,
        }
    }

    /// The sides may take turns within a phase, so only another phase or card is surely over.
    fn is_past(&self, clock: &Clock) -> bool {
        let now = self.battle().clock();
        let mut this_turn = self.records.iter().rev().take_while(|record| record.clock.turn >= clock.turn);
        clock.turn < now.turn
            || (Clock { side: now.side, ..clock.clone() } != now
                && this_turn.any(|record| record.clock == *clock))
    }
}

enum Fate {
    Due,
    /// The umpire has something new to answer first.
    Waits,
    Passed,
}

//! What the umpire is shown, and the players' phones.

use super::entry::Wanted;
use super::orders::spell;
use super::said::{Said, spaced};
use super::wire::{Desk, Earlier, JournalEntry, Marking, Prompt, PromptKind, Telling, UnitLabel};
use super::words::Tags;
use crate::denial::Denial;
use crate::game::Game;
use crate::history::Deed;
use crate::wire::Holder;
use linstock_core::contract::Battle;
use linstock_core::log::{Event, EventKind};
use linstock_core::view::{Badge, Clock, Dispatch, Tone, Working};
use linstock_core::{UnitId, say};
use std::borrow::Cow;

/// The markers that a deed has put down and taken up. Plain ones are for the roster alone, and may be secret.
pub fn markings(before: &dyn Battle, after: &dyn Battle) -> Vec<Marking> {
    let mut markings = Vec::new();
    for unit in UnitId::all(after.scenario().units.len()) {
        let [was, is] = [before, after].map(|battle| battle.markers(unit));
        let mut note = |these: &[Badge], not: &[Badge], placed| {
            let changed = these.iter().filter(|marker| marker.tone != Tone::Plain && !not.contains(marker));
            markings.extend(changed.map(|marker| Marking { unit, marker: marker.clone(), placed }));
        };
        note(&was, &is, false);
        note(&is, &was, true);
    }
    if !markings.is_empty() {
        let cards = after.view(None).units;
        markings.retain(|marking| {
            cards.iter().any(|card| card.unit == marking.unit && card.presence.is_in_play())
        });
    }
    markings
}

/// An entry of the journal, before it is put into words.
struct Page<'a> {
    entry: usize,
    clock: &'a Clock,
    said: Cow<'a, [Said]>,
    events: Cow<'a, [Event]>,
    markers: Cow<'a, [Marking]>,
}

impl Game {
    /// With so many of the latest entries.
    pub fn desk(&self, holder: Holder, entries: usize) -> Result<Desk, Denial> {
        self.check_umpired()?;
        let (battle, tags) = (self.known_to(holder), Tags::new(self.scenario()));
        let view = battle.view(None);
        let label = |unit| UnitLabel { tag: tags.of(unit).to_owned(), markers: battle.markers(unit) };
        let mut pages = self.journal(&view.clock);
        if holder != Holder::Umpire && self.verdict().is_none() {
            self.censor(&mut pages, holder);
        }
        pages.retain(|page| page.said.len() + page.events.len() + page.markers.len() > 0);
        let earlier = pages.len().saturating_sub(entries);
        Ok(Desk {
            seq: self.desk_seq(holder),
            version: self.version_for(holder),
            holder,
            seats: self.seat_views(),
            labels: view.units.iter().map(|card| label(card.unit)).collect(),
            prompt: self.prompt_for(holder, None),
            entries: pages[earlier..].iter().map(|page| self.entry(page)).collect(),
            earlier,
            backlog: self.ledger.backlog.len(),
            typed_dice: self.ledger.chairs[0].typed_dice,
            result: self.verdict(),
            stalled: self.stalled.clone(),
            view,
        })
    }

    fn journal<'a>(&'a self, now: &'a Clock) -> Vec<Page<'a>> {
        let done = self.records.iter().map(|it| (&it.clock, &it.said, &it.events, &it.markers[..]));
        let pending = self.wait.iter().map(|wait| (now, &wait.pending.said, &wait.log.events, &[][..]));
        let page =
            |(entry, (clock, said, events, markers)): (usize, (_, &'a Vec<_>, &'a Vec<_>, &'a [_]))| Page {
                entry,
                clock,
                said: said.into(),
                events: events.into(),
                markers: markers.into(),
            };
        done.chain(pending).enumerate().map(page).collect()
    }

    /// Leaves a player what his own side entered, and what the rules told him.
    fn censor(&self, pages: &mut [Page], holder: Holder) {
        let side = self.side_of(holder);
        let (reader, unknown) = (self.reader(side), self.unknown_to(side));
        let secretive = self.has_secrets() || self.keeps_secrets();
        for page in pages {
            let own_order =
                matches!(page.said.first(), Some(Said::Order { side: by, .. }) if Some(*by) == side);
            page.said.to_mut().retain(|said| match said {
                Said::Order { .. } => own_order,
                Said::Answer { with_order, among, .. } => {
                    own_order && *with_order && !among.iter().any(|unit| unknown.contains(unit))
                }
                Said::Dice { roll, .. } => side.is_some() && roll.side == side,
                Said::Stop { .. } => true,
            });
            page.markers.to_mut().retain(|marking| !unknown.contains(&marking.unit));
            page.events.to_mut().retain(|event| reader.may_know(event));
            // A note of a mend quotes the entry.
            if secretive && self.records.get(page.entry).is_some_and(|record| record.deed == Deed::Rewind) {
                page.events =
                    vec![Event::new(EventKind::Override, say!("An entry is mended or taken back"))].into();
            }
        }
    }

    fn entry(&self, Page { entry, clock, said, events, markers }: &Page) -> JournalEntry {
        let tell = |event| Telling { event: Dispatch::new(event, self.scenario()), only: event.secret };
        let (parts, events) = (said.iter().map(Said::part).collect(), events.iter().map(tell).collect());
        JournalEntry { entry: *entry, clock: Clock::clone(clock), parts, events, markers: markers.to_vec() }
    }

    /// The prompt that something was entered at, with that for its answer.
    pub fn earlier_prompt(&self, earlier: Earlier) -> Result<Prompt, Denial> {
        self.check_umpired()?;
        let mut game = self.clone();
        let old = game.reopen(earlier)?.old;
        Ok(game.prompt_for(Holder::Umpire, Some(&old)))
    }

    pub fn prompt(&self) -> Prompt {
        self.prompt_for(Holder::Umpire, None)
    }

    fn prompt_for(&self, holder: Holder, old: Option<&Said>) -> Prompt {
        let (names, tags) = (self.scenario(), Tags::new(self.scenario()));
        let plain = |kind, text| Prompt {
            kind,
            text,
            side: None,
            rule: None,
            units: Vec::new(),
            buttons: Vec::new(),
            form: None,
            remembered: false,
            count: 0,
            faces: Vec::new(),
            working: Vec::new(),
            line: match old {
                Some(Said::Dice { faces, .. }) => spaced(faces),
                Some(Said::Order { form: None, action, .. }) => {
                    spell(action, &|unit| tags.of(unit).to_owned(), " ")
                }
                _ => String::new(),
            },
        };
        match self.wanted_of(holder) {
            Wanted::Elsewhere(text) => plain(PromptKind::Waiting, text),
            Wanted::Orders(side, decision) => Prompt {
                side: Some(side),
                units: decision.units,
                buttons: decision.buttons,
                ..plain(PromptKind::Orders, decision.prompt)
            },
            Wanted::Choice(side, decision, form) => Prompt {
                side: Some(side),
                units: decision.units,
                rule: form.rule.clone(),
                form: Some(self.shown(&form, old)),
                ..plain(PromptKind::Question, form.title)
            },
            Wanted::Question(form) => {
                let shown = self.shown(&form, old);
                Prompt {
                    remembered: old.is_none() && shown != form,
                    form: Some(shown),
                    ..plain(PromptKind::Question, form.title)
                }
            }
            Wanted::Dice(wanted) => Prompt {
                side: wanted.side,
                rule: Some(wanted.rule.as_str().to_owned()),
                units: wanted.purpose.units().collect(),
                count: wanted.count,
                faces: wanted.faces.clone(),
                working: self
                    .wait
                    .iter()
                    .flat_map(|wait| &wait.log.working)
                    .map(|line| Working::new(line, Some(names)))
                    .collect(),
                ..plain(PromptKind::Dice, wanted.purpose.words(Some(names)))
            },
            Wanted::Nothing => {
                plain(PromptKind::Over, self.verdict().map(|verdict| verdict.reason).unwrap_or_default())
            }
        }
    }
}

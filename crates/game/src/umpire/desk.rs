//! What the umpire is shown.

use super::entry::Wanted;
use super::orders::spell;
use super::said::{Said, spaced};
use super::wire::{Desk, Earlier, JournalEntry, Marking, Prompt, PromptKind, Telling, UnitLabel};
use super::words::Tags;
use crate::denial::Denial;
use crate::game::Game;
use linstock_core::UnitId;
use linstock_core::contract::Battle;
use linstock_core::log::Event;
use linstock_core::view::{Badge, Clock, Dispatch, Tone, Working};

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

impl Game {
    /// With so many of the latest entries.
    pub fn desk(&self, entries: usize) -> Result<Desk, Denial> {
        self.check_umpired()?;
        let (view, tags) = (self.battle().view(None), Tags::new(self.scenario()));
        let label = |unit| UnitLabel { tag: tags.of(unit).to_owned(), markers: self.battle().markers(unit) };
        let done = self.records.iter().map(|it| (&it.clock, &it.said[..], &it.events[..], &it.markers[..]));
        let pending =
            self.wait.iter().map(|wait| (&view.clock, &wait.pending.said[..], &wait.log.events[..], &[][..]));
        let told = done.chain(pending).enumerate().filter(|(_, it)| it.1.len() + it.2.len() + it.3.len() > 0);
        let earlier = told.clone().count().saturating_sub(entries);
        Ok(Desk {
            seq: self.version(),
            labels: view.units.iter().map(|card| label(card.unit)).collect(),
            prompt: self.prompt(),
            entries: told
                .skip(earlier)
                .map(|(nth, (clock, said, events, markers))| self.entry(nth, clock, said, events, markers))
                .collect(),
            earlier,
            backlog: self.ledger.backlog.len(),
            typed_dice: self.ledger.chairs[0].typed_dice,
            result: self.verdict(),
            stalled: self.stalled.clone(),
            view,
        })
    }

    fn entry(
        &self,
        entry: usize,
        clock: &Clock,
        said: &[Said],
        events: &[Event],
        markers: &[Marking],
    ) -> JournalEntry {
        let tell = |event| Telling { event: Dispatch::new(event, self.scenario()), only: event.secret };
        let (parts, events) = (said.iter().map(Said::part).collect(), events.iter().map(tell).collect());
        JournalEntry { entry, clock: clock.clone(), parts, events, markers: markers.to_vec() }
    }

    /// The prompt that something was entered at, with that for its answer.
    pub fn earlier_prompt(&self, earlier: Earlier) -> Result<Prompt, Denial> {
        self.check_umpired()?;
        let mut game = self.clone();
        let old = game.reopen(earlier)?.old;
        Ok(game.prompt_for(Some(&old)))
    }

    pub fn prompt(&self) -> Prompt {
        self.prompt_for(None)
    }

    fn prompt_for(&self, old: Option<&Said>) -> Prompt {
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
        match self.wanted() {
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

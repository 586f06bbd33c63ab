//! A game looked back on: its story, losses and luck.

use crate::game::Game;
use crate::history::Deed;
use crate::wire::{EndReport, SideLuck, UnitLoss};
use linstock_core::action::Action;
use linstock_core::scenario::Part;
use linstock_core::view::Dispatch;

impl Game {
    /// `None` until the game is over, when there are no more secrets.
    pub fn report(&self) -> Option<EndReport> {
        let verdict = self.verdict()?;
        let cards = self.battle().view(None).units.into_iter();
        let troops = cards.filter(|card| self.scenario().unit(card.unit).part != Part::Leader);
        let losses = troops.map(|card| UnitLoss {
            unit: card.unit,
            name: card.name,
            side: card.side,
            command: card.command,
            presence: card.presence,
            full_strength: card.full_strength,
            strength: card.strength,
        });
        let count = |test: fn(&Deed) -> bool| self.records.iter().filter(|record| test(&record.deed)).count();
        Some(EndReport {
            verdict,
            losses: losses.collect(),
            luck: self.luck(),
            overrides: count(|deed| matches!(deed, Deed::Act { action: Action::Override { .. }, .. })),
            rewinds: count(|deed| *deed == Deed::Rewind),
            seed: self.known_seed().map(|seed| seed.to_string()).unwrap_or_default(),
        })
    }

    /// Every event in order. Until the game is over, the secret ones are left out.
    pub fn story(&self) -> Vec<Dispatch> {
        let over = self.verdict().is_some();
        let events = self.records.iter().flat_map(|record| &record.events);
        let known = events.filter(|event| over || event.secret.is_none());
        known.map(|event| Dispatch::new(event, self.scenario())).collect()
    }

    fn luck(&self) -> [SideLuck; 2] {
        let mut sides = [(SideLuck::default(), 0.0); 2];
        let lines = self.records.iter().flat_map(|record| &record.events).flat_map(|event| &event.working);
        for luck in lines.filter_map(|line| line.luck.as_ref()) {
            let Some((total, variance)) = luck.side.map(|side| &mut sides[side.index()]) else { continue };
            for &scored in &luck.scored {
                total.dice += 1;
                total.successes += u32::from(scored);
                total.expected += luck.chance;
                *variance += luck.chance * (1.0 - luck.chance);
            }
        }
        sides.map(|(total, variance)| SideLuck { deviation: f64::sqrt(variance), ..total })
    }
}

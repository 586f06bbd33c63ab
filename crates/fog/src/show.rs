//! What a side's copy of the battle shows: never a guess as if it were known.

use crate::Fogbound;
use crate::battle::Fogged;
use crate::book::rule;
use crate::watch::side_of;
use linstock_core::action::Intent;
use linstock_core::contract::Scope;
use linstock_core::scenario::Part;
use linstock_core::view::{Badge, Inspection, Presence, Preview, Remark, Token, Tone, UnitCard, View};
use linstock_core::{RuleId, Side, UnitId};

const SCORES: &str = "Scores leave out those of the enemy's losses that cannot be seen";
const ODDS: &str = "These odds take the enemy's bases to be at full strength";

fn is_among(rules: &[RuleId], rule: &str) -> bool {
    rules.iter().any(|it| it.as_str() == rule)
}

impl<B: Fogbound> Fogged<B> {
    /// Whether this copy is for somebody who is not of that side.
    fn is_foreign(&self, side: Side) -> bool {
        self.veil.as_ref().is_some_and(|veil| veil.side != Some(side))
    }

    fn hides_strength(&self, side: Side) -> bool {
        self.terms.book.hidden_strengths.on && self.is_foreign(side)
    }

    pub fn badges(&self, unit: UnitId, mut badges: Vec<Badge>) -> Vec<Badge> {
        let side = side_of(&self.battle, unit);
        let (counts, command) = (self.hides_strength(side), self.watch.is_some() && self.is_foreign(side));
        badges.retain(|badge| {
            let left_off = (counts && is_among(B::COUNTS, &badge.rule))
                || (command && is_among(B::COMMAND, &badge.rule));
            !left_off && !self.has_forgotten(unit)
        });
        badges
    }

    pub fn token(&self, token: Token) -> Token {
        let unknown = self.hides_strength(token.side) && token.full_strength > 0;
        Token {
            strength: if unknown { token.full_strength } else { token.strength },
            strength_unknown: unknown,
            hidden: token.hidden || self.veil.as_ref().is_some_and(|veil| veil.lurking.contains(&token.unit)),
            badges: self.badges(token.unit, token.badges),
            ..token
        }
    }

    /// `None` for an unseen piece that has split from another.
    fn card(&self, mut card: UnitCard) -> Option<UnitCard> {
        let scenario = self.battle.scenario();
        if self.has_forgotten(card.unit) {
            let full = self.terms.full_strengths[card.unit.index()];
            let blank = UnitCard::new(scenario, card.unit, Presence::Hidden, full, full);
            let card = UnitCard { summary: "not in sight".to_owned(), strength_unknown: full > 0, ..blank };
            return (scenario.unit(card.unit).part != Part::Spare).then_some(card);
        }
        if self.hides_strength(card.side) && card.presence != Presence::Lost {
            (card.strength, card.strength_unknown) = (card.full_strength, card.full_strength > 0);
            card.facts.retain(|fact| !is_among(B::COUNTS, &fact.rule));
            card.tracks.clear();
        }
        Some(card)
    }

    pub fn show(&self, scope: Option<&Scope>) -> View {
        let mut view = self.battle.view(scope);
        view.tokens = view.tokens.into_iter().map(|token| self.token(token)).collect();
        view.units = view.units.into_iter().filter_map(|card| self.card(card)).collect();
        view.meters.retain(|meter| !self.is_foreign(meter.side));
        if self.veil.is_some() {
            let book = &self.terms.book;
            let options = [
                (book.hidden_strengths.on, rule::hidden_strengths, "The enemy's strengths are hidden"),
                (book.unseen_units.on, rule::unseen_units, "Only enemies in sight are shown"),
            ];
            let on = options.into_iter().filter(|option| option.0);
            view.conditions.extend(on.clone().map(|(_, rule, text)| Remark::new(Tone::Plain, rule, text)));
            view.standing
                .remarks
                .extend(on.take(1).map(|(_, rule, _)| Remark::new(Tone::Plain, rule, SCORES)));
        }
        view
    }

    pub fn foresee(&self, scope: &Scope, intent: &Intent) -> Preview {
        if let Err(refusal) = self.check_sight(&intent.names()) {
            let refusal = Some(Remark::refusal(&refusal, self.battle.scenario()));
            return Preview { refusal, ..Preview::default() };
        }
        let mut preview = self.battle.preview(scope, intent);
        if self.hides_strength(scope.side.enemy()) && !preview.forecasts.is_empty() {
            preview.note(Remark::new(Tone::Warning, rule::hidden_strengths, ODDS));
        }
        preview
    }

    pub fn examine(&self, unit: UnitId, other: Option<UnitId>) -> Inspection {
        let Err(refusal) = self.check_sight(&[unit, other.unwrap_or(unit)]) else {
            return self.battle.inspect(unit, other);
        };
        let alone =
            if self.has_forgotten(unit) { Inspection::default() } else { self.battle.inspect(unit, None) };
        Inspection { remarks: vec![Remark::refusal(&refusal, self.battle.scenario())], ..alone }
    }
}

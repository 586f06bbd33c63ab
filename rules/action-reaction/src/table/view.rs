//! The whole table at a glance: the deck, the smoke, and how near each army is to breaking.

use crate::battle::{Field, PHASES};
use crate::book::rule;
use crate::roster::Choice;
use crate::troops::Arm;
use crate::turn::Look;
use linstock_core::contract::{Battle, Scope};
use linstock_core::terms::points;
use linstock_core::view::{Card, CardState, Meter, Remark, Standing, Tone, View, Zone, ZoneKind};
use linstock_core::{Point, Side, say};
use linstock_field::deploy;

impl Field {
    pub fn show(&self, scope: Option<&Scope>) -> View {
        let mut zones = self.smoke();
        if let Some(Choice::Deploy(side)) = self.roster.choice() {
            let label = self.words(&say!("{} deploy here", side));
            zones.push(Zone {
                kind: ZoneKind::Deployment,
                label,
                outline: deploy::zone(&self.armies.scenario, side),
            });
        }
        self.looking(|look| View {
            clock: self.clock(),
            phases: PHASES[usize::from(self.roster.turn > 0)..].iter().map(ToString::to_string).collect(),
            conditions: Vec::new(),
            tokens: self.tokens(),
            units: self.armies.all().filter_map(|unit| self.card(look, unit, scope)).collect(),
            meters: Side::BOTH.into_iter().filter_map(|side| self.meter(look, side)).collect(),
            cards: self.deck(),
            zones,
            arrows: Vec::new(),
            standing: self.standing(look),
        })
    }

    fn deck(&self) -> Vec<Card> {
        let roster = &self.roster;
        let dealt = (0..).zip(&self.armies.cards).filter(|(nth, _)| roster.dealt >> nth & 1 == 1);
        let state = |nth: u8| match roster.deck >> nth & 1 {
            _ if roster.card == Some(nth) => CardState::InPlay,
            0 => CardState::Played,
            _ => CardState::InDeck,
        };
        dealt
            .map(|(nth, card)| Card {
                face: card.face.clone(),
                label: card.label.clone(),
                side: Some(card.side),
                state: state(nth),
            })
            .collect()
    }

    /// A puff before the muzzle of each gun that would have to fire through it.
    fn smoke(&self) -> Vec<Zone> {
        let Some(map) = &self.table.map else { return Vec::new() };
        let mut zones = Vec::new();
        for unit in
            self.armies.all().filter(|&unit| map.has(unit) && self.roster[unit].troops.arm == Arm::Section)
        {
            let (rect, shape) = (map.rect(unit), map.shape(unit));
            let guns = self.roster[unit].troops.manned().zip(shape.places());
            for (_, (place, _)) in guns.filter(|(gun, _)| gun.in_smoke(&self.armies.book, self.roster.turn)) {
                let size = shape.stand.width;
                let rim = |nth: u8| {
                    let way = Point::toward(f64::from(nth) * 22.5)
                        * size
                        * if nth.is_multiple_of(2) { 1.0 } else { 0.85 };
                    rect.world(place.x + way.x, rect.half_depth + (size + way.y) * 1.2)
                };
                zones.push(Zone {
                    kind: ZoneKind::Smoke,
                    label: format!("Smoke of {}", self.name(unit)),
                    outline: (0..16).map(rim).collect(),
                });
            }
        }
        zones
    }

    fn meter(&self, look: Look, side: Side) -> Option<Meter> {
        let tally = Some(look.tally(side)).filter(|tally| tally.breaks_at > 0)?;
        let small = |pieces: u32| pieces.min(u16::MAX.into()) as u16;
        Some(Meter {
            group: "Infantry lost or in panic".to_owned(),
            label: self.words(&say!("{}", side)),
            side,
            value: small(tally.shaken),
            limit: small(tally.breaks_at),
            note: tally
                .is_broken()
                .then(|| if self.roster.verdict.is_some() { "broken" } else { "breaking" }.to_owned()),
            rule: rule::victory_break.as_str().to_owned(),
        })
    }

    fn standing(&self, look: Look) -> Standing {
        let (scenario, worth) = (&self.armies.scenario, &look.book.victory_points);
        let held = look.holders().unwrap_or_else(|_| self.roster.held.clone());
        let scores = look.scores(&held);
        let headline = match (&self.roster.verdict, look.ahead(scores)) {
            (Some(verdict), _) => {
                Remark { text: verdict.reason.clone(), rule: Some(verdict.rule.clone()), tone: Tone::Plain }
            }
            (None, Some(side)) => {
                self.remark(Tone::Plain, rule::victory_points, &say!("As things stand, {} would win", side))
            }
            (None, None) => {
                Remark::new(Tone::Plain, rule::victory_points, "As things stand, it would be a draw")
            }
        };
        let pattern = "After turn {}, a lead of {} wins: {} for each enemy piece, {} for each gun, and objectives with a steady regiment within {}";
        let scoring = say!(
            pattern,
            scenario.turns,
            points(worth.lead),
            points(worth.piece),
            points(worth.gun),
            worth.reach
        );
        let breaking = say!(
            "An army loses at once if it ends a turn with {}% of its infantry lost or in panic",
            look.book.victory_break.percent.get()
        );
        let terms = [scoring]
            .into_iter()
            .chain(scenario.stakes(&held, worth.objective))
            .map(|text| (rule::victory_points, text));
        let terms = terms
            .chain([(rule::victory_break, breaking)])
            .map(|(rule, text)| self.remark(Tone::Plain, rule, &text));
        Standing { scores, remarks: [headline].into_iter().chain(terms).collect(), objectives: held }
    }
}

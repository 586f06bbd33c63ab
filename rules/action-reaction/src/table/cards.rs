//! Each unit's card: what it is, its officers, its hits and its ammunition.

use super::tokens::{chip, gun_name, title};
use crate::battle::Field;
use crate::book::rule;
use crate::roster::{Choice, Whereabouts};
use crate::troops::{Arm, Round};
use crate::turn::Look;
use linstock_core::contract::Scope;
use linstock_core::text::{counted, inches};
use linstock_core::view::{Colour, Fact, Presence, Track, UnitCard};
use linstock_core::{RuleId, UnitId};

fn track(group: &str, label: &str, (value, limit): (u8, u8), colour: Option<Colour>, rule: RuleId) -> Track {
    let (group, label, rule) = (group.to_owned(), label.to_owned(), rule.as_str().to_owned());
    Track { group, label, value: value.into(), limit: limit.into(), colour, rule }
}

impl Field {
    /// `None` for a crew that is at its guns.
    pub(super) fn card(&self, look: Look, unit: UnitId, scope: Option<&Scope>) -> Option<UnitCard> {
        let (piece, scenario) = (&self.roster[unit], &self.armies.scenario);
        let presence = match piece.whereabouts {
            Whereabouts::Present => Presence::Present,
            Whereabouts::Awaited => Presence::Awaited,
            Whereabouts::Lost => Presence::Lost,
            Whereabouts::AtGuns => return None,
        };
        let strength =
            if presence == Presence::Lost || piece.troops.abandoned { 0 } else { piece.troops.strength() };
        let mut card = UnitCard::new(
            scenario,
            unit,
            presence,
            strength.into(),
            self.armies.profile(unit).start.strength().into(),
        );
        card.summary = self.summary(unit);
        if presence != Presence::Lost {
            (card.facts, card.tracks) = (self.facts(look, unit), self.tracks(look, unit));
        }
        let owed = scope
            .filter(|scope| piece.is_present() && scope.has(unit, scenario))
            .and_then(|scope| self.owed(scope.side).ok());
        match owed {
            Some(Choice::Deploy(_)) => (card.movable, card.actions) = (true, self.changes(unit)),
            Some(Choice::Orders) if self.roster.card == Some(self.armies.profile(unit).card) => {
                (card.movable, card.actions) = (look.may_move(unit).is_ok(), self.choices(look, unit))
            }
            _ => {}
        }
        Some(card)
    }

    fn summary(&self, unit: UnitId) -> String {
        let (piece, troops) = (&self.roster[unit], &self.roster[unit].troops);
        let kind = match troops.arm {
            Arm::Regiment if troops.column => "regiment in column".to_owned(),
            Arm::Regiment => "regiment in line".to_owned(),
            Arm::Section if piece.whereabouts == Whereabouts::Lost => "guns".to_owned(),
            Arm::Section => {
                counted(troops.gun_count(), "gun") + if troops.column { ", limbered" } else { "" }
            }
            Arm::Crew => "gunners away from their guns".to_owned(),
            Arm::Leader => (if troops.mounted { "mounted officer" } else { "officer on foot" }).to_owned(),
            Arm::Skirmisher => "skirmisher".to_owned(),
            Arm::Sharpshooter => "sharpshooter".to_owned(),
        };
        let states = match (piece.whereabouts, self.armies.scenario.unit(unit).arrives) {
            (Whereabouts::Lost, _) => vec!["lost".to_owned()],
            (Whereabouts::Awaited, Some(turn)) => vec![format!("arrives in turn {turn}")],
            _ => self
                .states(unit)
                .iter()
                .filter_map(|badge| badge.label.split(':').next().map(str::to_lowercase))
                .collect(),
        };
        [vec![kind], states].concat().join(" · ")
    }

    fn facts(&self, look: Look, unit: UnitId) -> Vec<Fact> {
        let (book, piece, party) = (look.book, &self.roster[unit], look.party(unit));
        let (troops, (pace, pace_rule)) = (&piece.troops, piece.troops.pace(book));
        let face = &self.armies.cards[usize::from(self.armies.profile(unit).card)].face;
        let mut facts =
            vec![Fact::new("Card", face, rule::turn_cards), Fact::new("Move", inches(pace), pace_rule)];
        let men = |each: u16| (u32::from(troops.strength()) * u32::from(each)).to_string();
        match troops.arm {
            Arm::Regiment => facts.push(Fact::new(
                "Men",
                men(book.force_infantry_piece.men.get()),
                rule::force_infantry_piece,
            )),
            Arm::Section | Arm::Crew if !troops.abandoned => {
                facts.push(Fact::new("Men", men(book.force_crew.men.into()), rule::force_crew))
            }
            _ => {}
        }
        for &round in look.loads(unit) {
            let (reach, rule) = troops.reach(book, round);
            let arms = if troops.muskets { "Muskets" } else { "Rifles" };
            facts.push(Fact::new(round.map_or(arms, Round::label), inches(reach), rule));
        }
        if !troops.is_one_man() && !troops.abandoned {
            let control = format!("{:.0}%", 100.0 * super::forecast::control_chance(book, &party));
            facts.push(Fact::new(
                "Officers",
                party.officer_count().to_string(),
                if troops.is_regiment() { rule::force_field_officers } else { rule::force_gun_officers },
            ));
            facts.push(Fact::new("Control", control, rule::control_roll));
        }
        facts.extend(piece.with.map(|other| Fact::new("With", self.name(other), rule::command_brigadier)));
        facts.extend(
            piece.now.replied.then(|| Fact::new("Has returned fire this turn", "", rule::react_faces)),
        );
        facts.extend(
            self.armies
                .scenario
                .unit(unit)
                .unconfirmed
                .then(|| Fact::new("Strength unconfirmed", "", rule::force_build)),
        );
        facts
    }

    fn tracks(&self, look: Look, unit: UnitId) -> Vec<Track> {
        let (book, party, start) = (look.book, look.party(unit), &self.armies.profile(unit).start);
        let (troops, falls) = (&party.troops, book.officer_three_wounds.wounds.get());
        let mut tracks = Vec::new();
        if troops.is_one_man() {
            return vec![track(
                "Hits",
                "Wounds",
                (troops.hits, troops.can_bear(book)),
                chip(troops.hits),
                rule::marker_chips,
            )];
        }
        if troops.is_regiment() {
            tracks.push(track(
                "Hits",
                "Toward the next piece",
                (troops.hits, book.loss_infantry.hits.get()),
                None,
                rule::loss_infantry,
            ));
        }
        for nth in (0..3).filter(|&nth| start.officers[nth].is_some() && !troops.abandoned) {
            let (rank, wounds) = (title(party.officer(nth)), troops.officers[nth]);
            let label = if wounds.is_some() { rank } else { format!("{rank} (fallen)") };
            tracks.push(track(
                "Officers' wounds",
                &label,
                (wounds.unwrap_or(falls), falls),
                wounds.and_then(chip),
                rule::officer_three_wounds,
            ));
        }
        for (nth, gun) in troops.guns.iter().enumerate().filter(|(_, gun)| gun.crew > 0) {
            let (name, full) = (gun_name(start, nth), &start.guns[nth]);
            if !troops.abandoned {
                tracks.push(track(name, "Crew", (gun.crew, full.crew), None, rule::force_crew));
                tracks.push(track(
                    name,
                    "Hits",
                    (gun.hits, book.loss_crew.hits.get()),
                    chip(gun.hits),
                    rule::loss_crew,
                ));
            }
            let colours = [Colour::Red, Colour::Green, Colour::Blue, Colour::Yellow];
            for (round, colour) in Round::ALL.into_iter().zip(colours).filter(|_| troops.arm == Arm::Section)
            {
                let rounds = (gun.rounds[round as usize], full.rounds[round as usize]);
                tracks.push(track(name, round.label(), rounds, Some(colour), rule::gun_ammunition));
            }
        }
        tracks
    }
}

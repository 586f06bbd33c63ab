//! Pieces as they are drawn, with their chips and markers.

use crate::battle::Field;
use crate::book::rule;
use crate::troops::{Arm, Recoil, Troops};
use linstock_core::UnitId;
use linstock_core::text::{Who, counted};
use linstock_core::view::{Badge, Colour, Symbol, Token, Tone};

/// The poker chip for so many hits.
pub fn chip(hits: u8) -> Option<Colour> {
    let colours = [Colour::Red, Colour::White, Colour::Blue, Colour::Green];
    hits.checked_sub(1).map(|nth| colours[usize::from(nth).min(colours.len() - 1)])
}

/// "Colonel" for "the colonel".
pub fn title(officer: Who) -> String {
    let Who::Part(words) = officer else { return String::new() };
    let rank = words.trim_start_matches("the ");
    rank[..1].to_uppercase() + &rank[1..]
}

/// "Left gun", or just "Gun" if the section began with one.
pub fn gun_name(start: &Troops, nth: usize) -> &'static str {
    if start.gun_count() > 1 { ["Left gun", "Right gun"][nth] } else { "Gun" }
}

impl Field {
    pub fn token(&self, unit: UnitId) -> Option<Token> {
        let map = self.table.map.as_ref().filter(|map| map.has(unit))?;
        let troops = &self.roster[unit].troops;
        let symbol = match troops.arm {
            Arm::Regiment if troops.prone => Symbol::ProneInfantry,
            Arm::Regiment if troops.column => Symbol::InfantryColumn,
            Arm::Regiment => Symbol::Infantry,
            Arm::Section if troops.abandoned => Symbol::AbandonedGuns,
            Arm::Section if troops.column => Symbol::LimberedGuns,
            Arm::Section => Symbol::Guns,
            Arm::Crew => Symbol::Gunners,
            Arm::Leader => Symbol::Commander,
            Arm::Skirmisher | Arm::Sharpshooter => Symbol::Marksman,
        };
        Some(Token {
            strength: if troops.abandoned { 0 } else { troops.strength().into() },
            full_strength: self.armies.profile(unit).start.strength().into(),
            badges: self.badges(unit),
            ..Token::new(&self.armies.scenario, unit, map.pose(unit), map.shape(unit), symbol)
        })
    }

    pub fn badges(&self, unit: UnitId) -> Vec<Badge> {
        [self.states(unit), self.chips(unit)].concat()
    }

    pub(super) fn states(&self, unit: UnitId) -> Vec<Badge> {
        let (piece, troops) = (&self.roster[unit], &self.roster[unit].troops);
        let smoke = troops.arm == Arm::Section
            && troops.manned().any(|gun| gun.in_smoke(&self.armies.book, self.roster.turn));
        let leaderless = troops.is_regiment() && troops.officers == [None; 3] && piece.with.is_none();
        let red = if piece.rallied {
            "Rallied: it stays put, and only returns fire"
        } else {
            "Disorganised: it stays put, and only returns fire"
        };
        let withdrew = troops.marker == Some(Recoil::Withdraw);
        let all = [
            (troops.panic, "!", "Panic", Tone::Bad, rule::panic_helpless, Some(Colour::Yellow)),
            (troops.is_retreating(), "R", "Retreat", Tone::Bad, rule::marker_states, None),
            (withdrew, "W", "Withdraw", Tone::Warning, rule::marker_states, None),
            (troops.prone, "P", "Prone", Tone::Plain, rule::marker_states, None),
            (troops.red.is_some(), "H", red, Tone::Warning, rule::rally_halted, Some(Colour::Red)),
            (leaderless, "X", "No officers", Tone::Bad, rule::command_leaderless, None),
            (troops.abandoned, "A", "Left by its crew", Tone::Bad, rule::panic_faces, None),
            (smoke, "S", "In its own smoke", Tone::Warning, rule::gun_smoke, None),
        ];
        let shown = all.into_iter().filter(|marker| marker.0);
        shown
            .map(|(_, mark, label, tone, rule, colour)| Badge {
                colour,
                ..Badge::new(mark, label, tone, rule)
            })
            .collect()
    }

    fn chips(&self, unit: UnitId) -> Vec<Badge> {
        let (party, start) = (self.looking(|look| look.party(unit)), &self.armies.profile(unit).start);
        let troops = &party.troops;
        let badge = |whose: &dyn Fn() -> String, hits: u8, thing: &str| {
            let colour = chip(hits)?;
            let label = format!("{}: {}", whose(), counted(hits, thing));
            Some(Badge::new(hits.to_string(), label, Tone::Warning, rule::marker_chips).coloured(colour))
        };
        if troops.is_one_man() {
            return badge(&|| self.name(unit).to_owned(), troops.hits, "wound").into_iter().collect();
        }
        let officers =
            (0..3).filter_map(|nth| badge(&|| title(party.officer(nth)), troops.officers[nth]?, "wound"));
        let crews = (0..2).filter(|_| !troops.abandoned);
        // Infantry's odd hits have no chip, and so no colour.
        let carried = (troops.hits > 0).then(|| {
            let label = format!("{} toward the next piece", counted(troops.hits, "hit"));
            Badge::new(troops.hits.to_string(), label, Tone::Plain, rule::loss_infantry)
        });
        carried
            .into_iter()
            .chain(officers)
            .chain(crews.filter_map(|nth| {
                badge(&|| format!("{}'s crew", gun_name(start, nth)), troops.guns[nth].hits, "hit")
            }))
            .collect()
    }
}

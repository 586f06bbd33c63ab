//! One side, as it knows itself. A side's own pages are made from this and from what both know.

use crate::yardstick::MM_PER_INCH;
use crate::{Arm, BaseSize, PackOptions};
use linstock_core::contract::{Battle, Scope};
use linstock_core::measure::Size;
use linstock_core::scenario::Unit;
use linstock_core::text::counted;
use linstock_core::view::{Arrow, Meter, Symbol, Token, UnitCard};
use linstock_core::{Side, UnitId};
use std::collections::BTreeMap;

pub struct Army {
    pub side: Side,
    /// Leaders first, and then by number.
    pub pieces: Vec<Piece>,
    /// Kept for when a unit splits or a general falls, each with the piece that it is based like.
    pub spares: Vec<(Unit, usize)>,
    /// The enemy that it can see.
    pub foes: Vec<Token>,
    pub meters: Vec<Meter>,

    /// Its own orders.
    pub arrows: Vec<Arrow>,
}

pub struct Piece {
    pub card: UnitCard,
    pub token: Token,
    pub arrives: Option<u16>,
}

impl Army {
    pub fn of(battle: &dyn Battle, side: Side) -> Army {
        let (seen, scenario) = (battle.seen_by(Some(side)), battle.scenario());
        let view = seen.view(Some(&Scope::whole(side)));
        // The parade keeps no secrets, so only the side's own pieces are taken from it.
        let own = battle.parade().into_iter().filter(|token| token.side == side);
        let mut tokens: BTreeMap<UnitId, Token> = own.map(|token| (token.unit, token)).collect();
        let pieces = view.units.into_iter().filter_map(|card| {
            Some(Piece { token: tokens.remove(&card.unit)?, arrives: scenario.unit(card.unit).arrives, card })
        });
        let mut pieces: Vec<Piece> = pieces.collect();
        pieces.sort_by_key(|piece| piece.card.number);

        let by_id: BTreeMap<UnitId, u16> =
            pieces.iter().map(|piece| (piece.card.unit, scenario.unit(piece.card.unit).listing)).collect();
        let firsts = pieces.iter().enumerate().rev().map(|(nth, piece)| (by_id[&piece.card.unit], nth));
        let firsts: BTreeMap<u16, usize> = firsts.collect();
        let spares = UnitId::all(scenario.units.len())
            .filter(|unit| scenario.unit(*unit).side == side && !by_id.contains_key(unit))
            .map(|unit| scenario.unit(unit))
            .filter_map(|unit| Some((unit.clone(), *firsts.get(&unit.listing)?)));
        Army {
            side,
            spares: spares.collect(),
            pieces,
            foes: view.tokens.into_iter().filter(|token| token.side != side).collect(),
            meters: view.meters.into_iter().filter(|meter| meter.side == side).collect(),

            arrows: view.arrows.into_iter().filter(|arrow| arrow.side == side).collect(),
        }
    }
}

/// What a unit is, without how it stands: "fast infantry".
pub fn kind(card: &UnitCard) -> &str {
    card.summary.split(" · ").next().unwrap_or_default()
}

impl Piece {
    pub fn arm(&self) -> Arm {
        Arm::of(self.token.symbol)
    }

    /// The size of each of its bases: the club's, or else the rules'.
    pub fn base(&self, options: &PackOptions) -> BaseSize {
        let Size { width, depth } = self.token.stand;
        // A lone stand may march sideways on, but its label goes along its fighting front.
        let sideways = match self.token.symbol {
            Symbol::LimberedGuns => width > depth,
            Symbol::InfantryColumn | Symbol::CavalryColumn => self.token.stands.len() == 1 && depth > width,
            _ => false,
        };
        let (width, depth) = if sideways { (depth, width) } else { (width, depth) };
        let usual = BaseSize { width: width * MM_PER_INCH, depth: depth * MM_PER_INCH };
        options.bases.get(&self.arm()).copied().unwrap_or(usual)
    }

    /// Whether its card gives its strength in figures, as only some rules do.
    pub fn counts_figures(&self) -> bool {
        let figures = counted(self.card.full_strength, "figure");
        self.card.facts.iter().any(|fact| fact.value.starts_with(&figures))
    }
}

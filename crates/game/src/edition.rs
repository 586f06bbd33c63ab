//! How each side numbers the game. A count that rose with the enemy's secret doings would give them away.

use crate::game::Game;
use crate::seats::Chair;
use crate::wire::{Holder, SeatView};
use linstock_core::Side;
use linstock_core::contract::Battle;
use linstock_core::plans::Intention;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Each side, and the spectators, who belong to neither.
const AUDIENCES: [Option<Side>; 3] = [Some(Side::FIRST), Some(Side::SECOND), None];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Edition {
    pub version: u64,
    /// For each time that beats were dropped, how many were kept.
    pub cuts: Vec<usize>,
}

/// What each audience could see when the game was last numbered.
pub(crate) struct Shown {
    battle: Arc<dyn Battle>,
    gists: [Gist; 3],
}

/// All that an audience is shown, apart from the battle.
#[derive(PartialEq)]
struct Gist {
    beats: usize,
    cuts: usize,
    seats: Vec<SeatView>,
    request: Option<u64>,
    stalled: bool,
    /// With whether each can undo.
    chairs: Vec<(Chair, bool)>,
    intentions: Vec<Intention>,
}

impl Game {
    /// Rises with every change that a holder may know of.
    pub fn version_for(&self, holder: Holder) -> u64 {
        if holder == Holder::Umpire { self.version() } else { self.edition(self.side_of(holder)).version }
    }

    pub(crate) fn edition(&self, side: Option<Side>) -> &Edition {
        &self.ledger.editions[side.map_or(2, Side::index)]
    }

    pub(crate) fn beat_counts(&self) -> [usize; 3] {
        AUDIENCES.map(|side| self.beat_count(side))
    }

    /// Tells those who had more beats than they have now.
    pub(crate) fn cut_from(&mut self, had: [usize; 3]) {
        for (nth, kept) in self.beat_counts().into_iter().enumerate() {
            self.ledger.editions[nth].cuts.extend((kept < had[nth]).then_some(kept));
        }
    }

    /// Has everybody fetch the history afresh, when its secrets are laid open or shut again.
    pub(crate) fn cut_all(&mut self) {
        self.ledger.editions.iter_mut().for_each(|edition| edition.cuts.push(0));
    }

    pub(crate) fn renumber(&mut self) {
        let now = self.showing();
        // At a real table everybody can see that the enemy is typing.
        let before = self.shown.replace(now.clone()).filter(|_| !self.is_umpired());
        self.ledger.version = self.ledger.version.wrapping_add(1);
        for (nth, side) in AUDIENCES.into_iter().enumerate() {
            if before
                .as_ref()
                .is_none_or(|before| before.gists[nth] != now.gists[nth] || now.differs(before, side))
            {
                let version = &mut self.ledger.editions[nth].version;
                *version = version.wrapping_add(1);
            }
        }
    }

    pub(crate) fn showing(&self) -> Arc<Shown> {
        let seats = self.seat_views();
        let chair = |seat: usize| (self.ledger.chairs[seat].clone(), self.undo_point(seat).is_some());
        let gists = AUDIENCES.map(|side| Gist {
            beats: self.beat_count(side),
            cuts: self.edition(side).cuts.len(),
            seats: seats.clone(),
            request: self.ledger.request.as_ref().map(|request| request.id),
            stalled: self.stalled.is_some(),
            chairs: side.into_iter().flat_map(|side| self.seats_of(side)).map(chair).collect(),
            intentions: side.map(|side| self.intentions(side)).unwrap_or_default(),
        });
        Arc::new(Shown { battle: self.now.battle.clone(), gists })
    }
}

impl Shown {
    fn differs(&self, other: &Shown, side: Option<Side>) -> bool {
        let seen = |shown: &Shown| shown.battle.seen_by(side).snapshot();
        !Arc::ptr_eq(&self.battle, &other.battle) && seen(self) != seen(other)
    }
}

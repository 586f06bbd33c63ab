//! Two simple generals to measure the others by.

use crate::doctrine::{Piece, Posture, Role};
use crate::staff::{Staff, facing};
use linstock_core::UnitId;

impl Staff<'_> {
    fn unordered(&self) -> Vec<UnitId> {
        self.troops().filter(|piece| piece.free).map(|piece| piece.unit).collect()
    }

    /// `hold` does no more than get his troops ready to fire.
    pub fn stand_to(&mut self) {
        for unit in self.unordered() {
            self.adopt(unit, Posture::Fighting);
            self.doctrine.stay(unit);
        }
    }

    /// `rush` sends everything at the nearest enemy, front rank first, with the leaders following.
    pub fn rush(&mut self) {
        let mut units = self.unordered();
        let distance = |piece: Piece| Some(self.nearest_threat(piece.at())?.rect.distance(piece.at()) as i64);
        units.sort_by_cached_key(|&unit| self.piece(unit).and_then(distance));
        for unit in units {
            let Some(piece) = self.piece(unit).filter(|_| self.doctrine.listens()) else { continue };
            let Some(&foe) = self.nearest_threat(piece.at()).or(self.foes.first()) else { continue };
            if piece.role == Role::Guns {
                self.rush_guns(&piece, &foe);
                continue;
            }
            self.adopt(unit, Posture::Fighting);
            let charge = self.doctrine.approach(self.doctrine.map(), unit, foe.unit, None);
            if !charge.is_some_and(|plan| self.send_in(unit, plan.legs)) {
                self.close_on(&piece, &foe, piece.speed * 100.0);
            }
        }
        self.post_leaders();
    }

    fn rush_guns(&mut self, gun: &Piece, foe: &Piece) {
        let beyond = foe.rect.distance(gun.at()) - gun.range;
        match gun.posture {
            Posture::Fighting if self.best_shot(gun, &gun.at_rest()) > 0.0 => self.doctrine.stay(gun.unit),
            Posture::Marching if beyond <= gun.speed * 0.4 => {
                self.close_on(gun, foe, gun.speed * 0.45);
                self.adopt(gun.unit, Posture::Fighting);
            }
            _ => {
                if beyond > gun.speed {
                    self.adopt(gun.unit, Posture::Marching);
                }
                self.close_on(gun, foe, gun.march_speed);
            }
        }
    }

    /// Marches at an enemy, at most so far, until well within range.
    fn close_on(&mut self, piece: &Piece, foe: &Piece, most: f64) {
        let gap = foe.rect.distance(piece.at()) - piece.rect.half_depth - piece.best_range / 2.0 - 0.5;
        let at = piece.at() + (foe.at() - piece.at()).unit() * gap.clamp(0.0, most);
        if !self.march(piece.unit, self.way_round(piece, facing(at, foe.at())).legs) {
            self.doctrine.stay(piece.unit);
        }
    }
}

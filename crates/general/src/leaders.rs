//! Leaders move last: to keep their troops in command, and to rally them.

use crate::crowd::CROWD;
use crate::doctrine::{Piece, Role};
use crate::staff::{Staff, least, middle};
use linstock_core::{Inches, Point, UnitId};
use linstock_field::Rect;
use linstock_field::planner::Goal;

/// A leader keeps this far from a stand that he does not mean to join.
const CLEAR: Inches = 0.5;
/// What it is worth to have a stand in command next turn.
const IN_HAND: f64 = 0.25;

impl Staff<'_> {
    /// Juniors go first, so that their seniors can look after whoever is left out.
    pub fn post_leaders(&mut self) {
        if !self.doctrine.listens() {
            return;
        }
        self.look_again();
        let leaders = self.own.iter().filter(|piece| piece.role == Role::Leader && piece.free);
        let mut leaders: Vec<UnitId> = leaders.map(|leader| leader.unit).collect();
        leaders.sort_by_key(|&leader| self.doctrine.reach(leader).map_or(0, |(_, led)| led.len()));
        for nth in 0..leaders.len() {
            let Some(leader) = self.piece(leaders[nth]) else { continue };
            let plan = self.ride(&leader, &leaders[nth..]);
            self.march(leader.unit, plan.map(|plan| plan.legs).unwrap_or_default());
        }
    }

    fn ride(&self, leader: &Piece, yet_to_move: &[UnitId]) -> Option<linstock_field::Plan> {
        let (radius, led) = self.doctrine.reach(leader.unit)?;
        let mut his: Vec<&Piece> =
            led.iter().filter_map(|&unit| self.own.find(unit)).filter(|it| it.fights()).collect();
        his.sort_by_key(|stand| stand.unit);
        // The chief of a crowd goes by a sample of it.
        let his: Vec<&Piece> = his.iter().copied().step_by(his.len().div_ceil(CROWD).max(1)).collect();
        // A commander may share a stand with his troops.
        let posted = self.own.iter().filter(|it| !yet_to_move.contains(&it.unit));
        let posted: Vec<_> = posted.filter_map(|it| Some((it, self.doctrine.reach(it.unit)?))).collect();
        // Whether a stand will have orders from some leader who has taken his place.
        let in_hand = |stand: &Piece| {
            posted.iter().any(|(leader, (radius, led))| {
                leader.rect.gap_within(&stand.rect, *radius).is_some() && led.contains(&stand.unit)
            })
        };
        let worth = |stand: &Piece| match in_hand(stand) {
            true => 0.02,
            false => IN_HAND * self.zeal * (0.5 + stand.might / 6.0),
        };
        let worths: Vec<f64> = his.iter().map(|stand| worth(stand)).collect();
        let commands = |rect: &Rect| -> f64 {
            let reached = |(stand, _): &(&&Piece, &f64)| rect.gap_within(&stand.rect, radius).is_some();
            his.iter().zip(&worths).filter(reached).map(|(_, worth)| worth).sum()
        };
        let map = self.doctrine.map();
        let stands = |at, reach| self.own.near(at, reach).filter(|stand| stand.role != Role::Leader);
        let joining = stands(leader.at(), leader.speed)
            .filter(|stand| stand.rect.distance(leader.at()) < leader.speed)
            .map(|stand| (self.doctrine.presence(leader.unit, stand.unit), stand));
        let joining = joining.filter(|(gain, stand)| *gain > 0.0 && !self.attended(stand, yet_to_move));
        let join = least(joining.map(|(gain, stand)| (gain + commands(&stand.rect), stand)), |it| -it.0);

        let behind =
            |stand: &&Piece| stand.rect.world(0.0, -(stand.rect.half_depth + leader.rect.radius() + CLEAR));
        let heart = middle(his.iter().zip(&worths).map(|(stand, &worth)| (behind(stand), worth)));
        let between = his.windows(2).map(|pair| (behind(&pair[0]) + behind(&pair[1])) * 0.5);
        let spots = [leader.at()].into_iter().chain(heart).chain(his.iter().map(behind)).chain(between);
        let barred = self.doctrine.manner(leader.unit).barred;
        let merit = |&at: &Point| {
            let rect = leader.rect.at(at);
            let touches = stands(at, rect.radius() + CLEAR)
                .any(|stand| rect.gap_within(&stand.rect, CLEAR / 2.0).is_some());
            let no_room = at != leader.at() && map.fits(leader.unit, &rect, barred).is_err();
            commands(&rect) - 0.002 * heart.map_or(0.0, |heart| heart.distance(at))
                + if at == leader.at() { 0.015 } else { 0.0 }
                - if no_room {
                    10.0
                } else if touches {
                    0.15
                } else {
                    0.0
                }
        };
        let (merit, at) = least(spots.map(|at| (merit(&at), at)), |spot| -spot.0)?;
        match join {
            Some((gain, stand)) if gain > merit => {
                let there = leader.rect.gap(&stand.rect) <= linstock_core::ground::TOUCH;
                (!there).then(|| map.plan_join(leader.unit, stand.unit, self.doctrine))
            }
            _ => (at != leader.at()).then(|| self.way_to(leader.unit, Goal { at, facing: None })),
        }
    }

    /// Whether a leader who has taken his place is already doing that stand some good.
    fn attended(&self, stand: &Piece, yet_to_move: &[UnitId]) -> bool {
        self.own.near(stand.at(), stand.rect.radius() + CLEAR).any(|other| {
            other.role == Role::Leader
                && !yet_to_move.contains(&other.unit)
                && other.rect.gap_within(&stand.rect, linstock_core::ground::TOUCH).is_some()
                && self.doctrine.presence(other.unit, stand.unit) > 0.0
        })
    }
}

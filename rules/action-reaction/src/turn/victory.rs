//! Broken armies, and points.

use super::{Look, Referee};
use crate::book::rule;
use crate::roster::Whereabouts;
use crate::troops::Arm;
use linstock_core::contract::Verdict;
use linstock_core::log::EventKind;
use linstock_core::terms::points;
use linstock_core::{Asked, RuleId, Side, Text, say};

/// One side's pieces of infantry and crew.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub began: u32,
    pub left: u32,
    pub removed: u32,
    pub guns_lost: u32,
    /// Infantry that is removed or in panic, and how much of that breaks the army.
    pub shaken: u32,
    pub breaks_at: u32,
}

impl Tally {
    pub fn is_broken(&self) -> bool {
        self.breaks_at > 0 && self.shaken >= self.breaks_at
    }
}

impl Look<'_> {
    pub fn tally(self, side: Side) -> Tally {
        let (mut tally, mut infantry) = (Tally::default(), 0);
        for unit in
            self.armies.of(side).filter(|&unit| matches!(self.troops(unit).arm, Arm::Regiment | Arm::Section))
        {
            let (now, start) = (self.troops(unit), &self.armies.profile(unit).start);
            // Gunners whose guns are taken leave the field, but are no score to the enemy.
            let kept = u32::from(self.roster[unit].whereabouts != Whereabouts::Lost);
            tally.began += u32::from(start.strength());
            tally.left += u32::from(now.strength()) * kept;
            tally.removed += u32::from(start.strength() - now.strength());
            tally.guns_lost += u32::from(start.gun_count()) - u32::from(now.gun_count()) * kept;
            tally.shaken += u32::from(start.pieces - if now.panic { 0 } else { now.pieces });
            infantry += u32::from(start.pieces);
        }
        tally.breaks_at = (infantry * u32::from(self.book.victory_break.percent.get())).div_ceil(100);
        tally
    }

    /// Who holds each objective as things stand.
    pub fn holders(self) -> Asked<Vec<Option<Side>>> {
        let steady = self.all_those(|troops| troops.is_regiment() && troops.is_steady());
        self.armies.scenario.occupiers((&steady, self.book.victory_points.reach), self.ground)
    }

    pub fn scores(self, held: &[Option<Side>]) -> [f64; 2] {
        let worth = &self.book.victory_points;
        let ground = self.armies.scenario.ground_points(held, worth.objective);
        Side::BOTH.map(|side| {
            let enemy = self.tally(side.enemy());
            ground[side.index()]
                + f64::from(enemy.removed) * worth.piece
                + f64::from(enemy.guns_lost) * worth.gun
        })
    }

    /// Who would win on these scores.
    pub fn ahead(self, scores: [f64; 2]) -> Option<Side> {
        let clear = (scores[0] - scores[1]).abs() >= self.book.victory_points.lead - 1e-9;
        self.armies.scenario.leader(if clear { scores } else { [0.0; 2] })
    }
}

impl Referee<'_, '_> {
    /// `stopped` if the players have no more time.
    pub fn judge(&mut self, stopped: bool) -> Asked<()> {
        let look = self.look();
        let tallies = Side::BOTH.map(|side| look.tally(side));
        let (winner, rule, reason) = match tallies.map(|tally| tally.is_broken()) {
            [true, true] => (None, rule::victory_break, say!("Both armies break, and neither wins")),
            [false, false] if look.roster.turn < look.armies.scenario.turns && !stopped => return Ok(()),
            [false, false] => {
                self.roster.held = look.holders()?;
                self.on_points()
            }
            [first, _] => {
                let broken = if first { Side::FIRST } else { Side::SECOND };
                let shaken = tallies[broken.index()].shaken as i32;
                let pattern = "{} win: {} break, with {} pieces of infantry lost or in panic";
                (Some(broken.enemy()), rule::victory_break, say!(pattern, broken.enemy(), broken, shaken))
            }
        };
        self.roster.tasks.clear();
        self.roster.verdict = Some(Verdict {
            winner,
            turns: self.roster.turn,
            losses: tallies.map(|tally| 1.0 - f64::from(tally.left) / f64::from(tally.began.max(1))),
            reason: reason.words(Some(&self.armies.scenario)),
            rule: rule.as_str().to_owned(),
        });
        self.tell(EventKind::Verdict, rule, || reason);
        Ok(())
    }

    fn on_points(&self) -> (Option<Side>, RuleId, Text) {
        let scores = self.look().scores(&self.roster.held);
        let winner = self.look().ahead(scores);
        let first = winner.unwrap_or(Side::FIRST);
        let [own, theirs] = [first, first.enemy()].map(|side| points(scores[side.index()]));
        let reason = match winner {
            Some(side) => say!("{} win on points, {} to {}", side, own, theirs),
            None => say!(
                "A draw, at {} points to {}: it takes a lead of {} to win",
                own,
                theirs,
                points(self.book.victory_points.lead)
            ),
        };
        (winner, rule::victory_points, reason)
    }
}

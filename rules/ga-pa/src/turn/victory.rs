//! After the battle: the score, the size of the victory, and the chase.

use super::{List, Look, Referee};
use crate::book::rule;
use crate::kinds::Arm;
use crate::procedures::nerve;
use crate::terms::Engagement;
use linstock_core::contract::Verdict;
use linstock_core::log::EventKind;
use linstock_core::terms::points;
use linstock_core::text::counted;
use linstock_core::{Asked, Side, UnitId, say};

impl Look<'_> {
    pub fn steps(&self, side: Side) -> u32 {
        self.armies.host(side).units.iter().map(|&unit| u32::from(self.roster[unit].state.steps)).sum()
    }

    /// What the enemy scores for a piece as it stands.
    pub fn forfeit(&self, unit: UnitId) -> f64 {
        let (profile, piece) = (self.armies.profile(unit), &self.roster[unit]);
        let hurt = piece.state.is_fleeing() || piece.state.steps < profile.troops.values.steps;
        match f64::from(profile.cost) {
            cost if piece.replaced > 0 => {
                let aides = u32::from(piece.replaced - 1) + u32::from(piece.is_lost());
                cost + f64::from(aides * self.ratings(unit).cost(self.book()))
            }
            cost if piece.is_lost() => cost,
            cost if hurt => cost * self.book().post_score.hurt,
            _ => 0.0,
        }
    }

    pub fn scores(&self) -> [f64; 2] {
        let (book, terms) = (self.book(), &self.armies.terms);
        let ground = self.armies.scenario.ground_points(&self.roster.objectives, self.armies.key_points());
        Side::BOTH.map(|side| {
            let enemy = self.armies.host(side.enemy());
            let harm: f64 = enemy.units.iter().chain(&enemy.commanders).map(|&unit| self.forfeit(unit)).sum();
            let rearguard = terms.engagement == Some(Engagement::Rearguard) && side != terms.attacker;
            let bonuses = [
                (self.roster.staff(side.enemy()).broken, book.post_score.broken),
                (rearguard && !self.roster.staff(side).broken, book.pre_set_up.rearguard_bonus),
            ];
            ground[side.index()]
                + harm
                + terms.points * bonuses.iter().filter(|it| it.0).map(|it| it.1).sum::<f64>()
        })
    }

    /// Who would win if the battle ended now, and how great a victory.
    pub fn victor(&self) -> Option<(Side, &'static str)> {
        let (scores, terms) = (self.scores(), &self.book().post_score);
        let leads = |side: Side, share: f64| {
            let lead = scores[side.index()] - scores[side.enemy().index()];
            lead > 0.0 && lead >= self.armies.terms.points * share - 1e-9
        };
        let either = |test: &dyn Fn(Side) -> bool| Side::BOTH.into_iter().find(|&side| test(side));
        let side = either(&|side| self.roster.staff(side.enemy()).broken && !self.roster.staff(side).broken)
            .or(either(&|side| leads(side, terms.marginal)))
            .or(either(&|side| self.armies.scenario.sides[side.index()].wins_ties))?;
        let sizes = [(terms.decisive, "decisive"), (terms.clear, "clear")];
        Some((side, sizes.into_iter().find(|size| leads(side, size.0)).map_or("marginal", |size| size.1)))
    }
}

impl Referee<'_, '_> {
    fn chase(&mut self, winner: Side) -> Asked<()> {
        let look = self.look();
        let horse = |side| look.standing(side).filter(move |&unit| look.troops(unit).arm() == Arm::Horse);
        let spared = horse(winner.enemy()).filter(|&unit| self.roster[unit].state.is_ordered()).count();
        let mut taken = 0;
        for troops in horse(winner).map(|unit| look.troops(unit)).collect::<Vec<_>>() {
            taken += usize::from(nerve::chase(self.book(), &troops, self.play)?);
        }
        self.play
            .log
            .note(rule::post_chase, || say!("The loser's cavalry save {}", counted(spared as u16, "step")));
        let steps = taken.saturating_sub(spared).min(self.look().steps(winner.enemy()) as usize);
        self.play.log.cite(rule::post_pursuit);
        self.tell(EventKind::Test, rule::post_chase, || {
            say!("The chase costs {} {}", winner.enemy(), counted(steps as u16, "step"))
        });
        let mut quarry: List = self.look().units(winner.enemy()).collect();
        quarry.sort_by_key(|&unit| (self.roster[unit].stands(), self.armies.profile(unit).cost));
        let losses = quarry
            .into_iter()
            .flat_map(|unit| std::iter::repeat_n(unit, self.roster[unit].state.steps.into()));
        for unit in losses.take(steps).collect::<List>() {
            self.roster[unit].state.steps -= 1;
            if self.roster[unit].state.steps == 0 {
                self.lift(unit);
            }
        }
        Ok(())
    }

    pub(super) fn give_verdict(&mut self) -> Asked<()> {
        let (victor, scores) = (self.look().victor(), self.look().scores());
        let why = match self.roster.staffs.map(|staff| staff.broken) {
            [true, true] => "Both armies break",
            [false, false] => "Time is up",
            _ => "An army breaks",
        };
        let score = |side: Side| points(scores[side.index()]);
        let reason = match victor {
            Some((side, size)) => {
                say!("{}: {} win a {} victory, {} to {}", why, side, size, score(side), score(side.enemy()))
            }
            None => say!("{}: the battle is drawn, {} to {}", why, score(Side::FIRST), score(Side::SECOND)),
        };
        let (winner, reason) = (victor.map(|victor| victor.0), reason.words(Some(&self.armies.scenario)));
        if let Some(winner) = winner.filter(|_| self.book().post_pursuit.on) {
            self.chase(winner)?;
        }
        let full = |&unit: &UnitId| u32::from(self.armies.profile(unit).troops.values.steps);
        let began = |side| self.armies.host(side).units.iter().map(full).sum::<u32>();
        let losses = Side::BOTH.map(|side| 1.0 - f64::from(self.look().steps(side)) / f64::from(began(side)));
        self.play.log.cite(rule::post_victory);
        self.tell(EventKind::Verdict, rule::post_score, || say!("{}", reason.clone()));
        let (turns, rule) = (self.roster.turn, rule::post_score.as_str().to_owned());
        self.roster.verdict = Some(Verdict { winner, turns, losses, reason, rule });
        Ok(())
    }
}

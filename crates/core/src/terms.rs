//! A scenario's terms, which work alike under every rule set: the first move, arrivals and objectives.

use crate::dice::{Draw, Read};
use crate::ground::Ground;
use crate::scenario::Scenario;
use crate::text::Arg;
use crate::{Asked, Inches, Play, RuleId, Side, Text, UnitId, say};

impl Scenario {
    /// Who moves first, drawing lots if the scenario does not say.
    pub fn first_mover(&self, rule: RuleId, play: &mut Play) -> Asked<Side> {
        if let Some(side) = self.first {
            return Ok(side);
        }
        let purpose = || say!("Lots: {} go first on 1-3, {} on 4-6", Side::FIRST, Side::SECOND);
        let side =
            Side::BOTH[play.roll(&Draw::d6(1u8, Read::Band(&[3]), None), rule, purpose)?.value as usize];
        play.log.effect(rule, || say!("{} have the first move", side));
        Ok(side)
    }

    /// A side's late units whose turn has come.
    pub fn due(&self, side: Side, turn: u16) -> impl Iterator<Item = UnitId> + '_ {
        UnitId::all(self.units.len()).filter(move |&unit| {
            self.unit(unit).side == side && self.unit(unit).arrives.is_some_and(|arrives| arrives <= turn)
        })
    }

    /// Each side's bonus, plus its objectives at `usual` points unless they have their own worth.
    pub fn ground_points(&self, held: &[Option<Side>], usual: f64) -> [f64; 2] {
        Side::BOTH.map(|side| {
            let own = self.objectives.iter().zip(held).filter(|(_, holder)| **holder == Some(side));
            self.sides[side.index()].bonus
                + own.map(|(objective, _)| objective.worth(side, usual)).sum::<f64>()
        })
    }

    /// Who would win on these scores.
    pub fn leader(&self, scores: [f64; 2]) -> Option<Side> {
        let leads = |side: &Side| scores[side.index()] > scores[side.enemy().index()] + 1e-9;
        Side::BOTH
            .into_iter()
            .find(leads)
            .or(Side::BOTH.into_iter().find(|side| self.sides[side.index()].wins_ties))
    }

    /// What each objective is worth and who holds it, and any start that a side is given.
    pub fn stakes(&self, held: &[Option<Side>], usual: f64) -> Vec<Text> {
        let mut texts = Vec::new();
        for (objective, holder) in self.objectives.iter().zip(held) {
            let (name, worth) = (objective.name.clone(), points(objective.points.unwrap_or(usual)));
            let holder = holder.map_or("nobody".into(), Arg::from);
            texts.push(match objective.counts_for {
                Some(side) => say!("Held by {}: {}, worth {} to {} only", holder, name, worth, side),
                None => say!("Held by {}: {}, worth {}", holder, name, worth),
            });
        }
        for (side, army) in Side::BOTH.into_iter().zip(&self.sides) {
            texts.extend(
                (army.bonus > 0.0).then(|| say!("{} start with {} points", side, points(army.bonus))),
            );
            texts.extend(army.wins_ties.then(|| say!("{} win if the scores are level", side)));
        }
        texts
    }

    /// For each objective, the side that alone has troops within reach of it now.
    pub fn occupiers(
        &self,
        (troops, reach): (&[UnitId], Inches),
        ground: &dyn Ground,
    ) -> Asked<Vec<Option<Side>>> {
        let occupier = |nth| {
            let near = ground.near_objective(nth, reach, troops)?;
            let side = near.first().map(|&unit| self.unit(unit).side);
            Ok(side.filter(|&side| near.iter().all(|&unit| self.unit(unit).side == side)))
        };
        (0..self.objectives.len()).map(occupier).collect()
    }

    /// Passes each objective to a side that alone has troops within reach of it.
    pub fn contest_objectives(
        &self,
        held: &mut [Option<Side>],
        contenders: (&[UnitId], Inches),
        ground: &dyn Ground,
        rule: RuleId,
        play: &mut Play,
    ) -> Asked<()> {
        for (nth, occupier) in self.occupiers(contenders, ground)?.into_iter().enumerate() {
            if let Some(side) = occupier.filter(|_| held[nth] != occupier) {
                held[nth] = occupier;
                play.log.effect(rule, || say!("{} take {}", side, self.objectives[nth].name.clone()));
            }
        }
        Ok(())
    }
}

impl crate::scenario::Objective {
    pub fn worth(&self, to: Side, usual: f64) -> f64 {
        if self.counts_for.is_none_or(|side| side == to) { self.points.unwrap_or(usual) } else { 0.0 }
    }
}

pub fn points(score: f64) -> String {
    ((score * 100.0).round() / 100.0 + 0.0).to_string()
}

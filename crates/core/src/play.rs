//! What the rules are lent while they run: dice, a log, and a person's answers about a real table.

use crate::dice::{Dice, Draw, Faces, Lack, Roll};
use crate::form::Answers;
use crate::ground::Onlooker;
use crate::halt::DiceWanted;
use crate::log::{Line, Log, Luck};
use crate::{Asked, Halt, RuleId, Text};

pub struct Play<'a> {
    pub dice: &'a mut dyn Dice,
    pub log: &'a mut Log,
    pub told: Told<'a>,
}

/// What the ground is lent in its turn.
#[derive(Clone, Copy, Default)]
pub struct Told<'a> {
    /// Replies to the [`Halt::Question`]s that earlier runs of this action or step raised, in order.
    pub answers: &'a [Answers],
    pub onlooker: Option<&'a dyn Onlooker>,
}

impl<'a> Play<'a> {
    pub fn new(dice: &'a mut dyn Dice, log: &'a mut Log) -> Play<'a> {
        Play { dice, log, told: Told::default() }
    }

    pub fn answered(dice: &'a mut dyn Dice, log: &'a mut Log, answers: &'a [Answers]) -> Play<'a> {
        Play { dice, log, told: Told { answers, onlooker: None } }
    }

    /// Rolls, and adds the dice to the working. No dice at all read as nothing.
    pub fn roll(&mut self, draw: &Draw, rule: RuleId, purpose: impl Fn() -> Text) -> Asked<Roll> {
        if draw.count == 0 {
            return Ok(Roll::default());
        }
        let mut dice = Faces::new();
        let roll = self.dice.roll(draw, &mut dice).map_err(|lack| {
            let (count, wrong) = match lack {
                Lack::Missing(count) => (count, None),
                Lack::Wrong(place, face) => (draw.count - dice.len() as u16, Some((place, face))),
            };
            let faces = draw.die.faces().collect();
            Halt::Dice(Box::new(DiceWanted {
                count,
                faces,
                purpose: purpose(),
                rule,
                side: draw.side,
                wrong,
            }))
        })?;
        self.log.line(rule, || {
            let scored = dice.iter().filter_map(|&face| draw.scores(face)).collect();
            let luck = draw.chance().map(|chance| Luck { side: draw.side, scored, chance });
            let sides = Some(draw.die.sides() as u8).filter(|&sides| sides != 6);
            Line { told: draw.telling(&dice), dice, sides, luck, ..Line::new(rule, purpose()) }
        });
        Ok(roll)
    }

    /// Rolls dice that are read together. The throw counts once toward its owner's luck: for him, if it is `good`.
    pub fn test(
        &mut self,
        draw: &Draw,
        good: impl Fn(i32) -> bool,
        rule: RuleId,
        purpose: impl Fn() -> Text,
    ) -> Asked<Roll> {
        let lines = self.log.working.len();
        let roll = self.roll(draw, rule, purpose)?;
        if let Some(line) = self.log.working.get_mut(lines) {
            let chance = draw.spread().iter().filter(|(roll, _)| good(roll.value)).map(|it| it.1).sum();
            line.luck = Some(Luck { side: draw.side, scored: vec![good(roll.value)], chance });
        }
        Ok(roll)
    }
}

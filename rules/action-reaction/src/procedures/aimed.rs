//! A skirmisher's or a sharpshooter's shot at one man.

use super::fire::{Hits, Lie, Occasion};
use super::volley::Volley;
use super::{Party, die};
use crate::book::{Book, rule};
use crate::troops::{Arm, Troops};
use linstock_core::log::Log;
use linstock_core::odds::{Flow, Procedure};
use linstock_core::{Asked, Play, Side, Text, say};

#[derive(Clone, Debug)]
pub struct Aimed<'a> {
    book: &'a Book,
    side: Side,
    /// The roll to hit, which a sharpshooter is spared.
    aim: Option<Volley<'a>>,
}

/// Which of a unit's own officers a marksman picks: the worst hurt, and of those the senior.
pub fn mark(target: &Troops) -> Option<usize> {
    (0..target.officers.len())
        .rev()
        .filter(|&nth| target.officers[nth].is_some())
        .max_by_key(|&nth| target.officers[nth])
}

impl<'a> Aimed<'a> {
    pub fn new(book: &'a Book, firer: &Party, target: &Troops, lie: Lie, when: Occasion) -> Aimed<'a> {
        let aim = (firer.troops.arm == Arm::Skirmisher).then(|| Volley::new(book, firer, target, lie, when));
        Aimed { book, side: firer.troops.side, aim }
    }

    fn words(&self) -> Text {
        say!("Wounds: as many as the die shows up to {}, and above that none", self.book.skirmish_fire.most)
    }

    pub fn mean(&self) -> f64 {
        let (sides, most) = (self.book.skirmish_fire.die.get(), self.book.skirmish_fire.most);
        let wounds = (1..=most.min(sides)).map(f64::from).sum::<f64>() / f64::from(sides);
        wounds * self.aim.as_ref().map_or(1.0, Volley::mean)
    }

    pub fn foretell(&self, log: &mut Log) {
        self.aim.iter().for_each(|aim| aim.foretell(log));
        log.note(rule::skirmish_fire, || self.words());
    }

    pub fn stage(&self, state: &mut Hits, play: &mut Play) -> Asked<Flow> {
        if self.aim.as_ref().map_or(Ok(1), |aim| aim.run(play).map(|shot| shot.hits))? > 0 {
            let wounds = &self.book.skirmish_fire;
            let face = die(wounds.die, self.side, rule::skirmish_fire, play, || self.words())?;
            state.hits = if face <= wounds.most { face } else { 0 };
        }
        Ok(Flow::Done)
    }
}

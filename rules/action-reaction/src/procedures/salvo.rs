//! Case, shell and shot: a round from each gun, scored by matching dice.

use super::fire::{Hits, Lie};
use super::{Party, Who, dice, die};
use crate::book::{Book, rule};
use crate::troops::{Round, Troops};
use linstock_core::dice::Read;
use linstock_core::log::Log;
use linstock_core::odds::Flow;
use linstock_core::terrain::Terrains;
use linstock_core::{Asked, Inches, Play, RuleId, Side, say};
use smallvec::SmallVec;

#[derive(Clone, Debug)]
pub struct Salvo<'a> {
    book: &'a Book,
    firer: Who,
    side: Side,
    range: Inches,
    pub round: Round,
    /// For each gun that fires, whether it is in smoke.
    pub smoke: SmallVec<[bool; 2]>,
    /// A player's guess at the range, which stands for the scatter dice.
    pub estimate: Option<Inches>,
    /// Why the target takes only half the hits.
    shelter: Option<&'static str>,
}

/// Why such a target takes only half the hits, if it does.
pub fn shelter(book: &Book, target: &Troops, cover: Terrains) -> Option<&'static str> {
    match () {
        _ if target.is_gunners() => Some("a gun crew"),
        _ if cover.meets(book.fire_deductions.heavy_cover) => Some("solid cover"),
        _ => None,
    }
}

pub fn sheltered(hits: u8, shelter: Option<&'static str>, log: &mut Log) -> u8 {
    let Some(why) = shelter.filter(|_| hits > 0) else { return hits };
    log.note(rule::gun_other, || say!("Against {}, hits are halved from {} to {}", why, hits, hits / 2));
    hits / 2
}

impl<'a> Salvo<'a> {
    pub fn new(
        book: &'a Book,
        firer: &Party,
        target: &Troops,
        lie: Lie,
        round: Round,
        turn: u16,
    ) -> Salvo<'a> {
        let firing = firer.troops.guns.iter().filter(|gun| gun.serves(book, round, turn));
        Salvo {
            book,
            firer: firer.who,
            side: firer.troops.side,
            range: lie.range,
            round,
            smoke: firing.map(|gun| gun.in_smoke(book, turn)).collect(),
            estimate: None,
            shelter: shelter(book, target, lie.cover),
        }
    }

    fn pool(&self) -> (u8, RuleId) {
        match self.round {
            Round::Case => (self.book.gun_dice.case.get(), rule::gun_dice),
            Round::Shell => (self.book.gun_dice.shell.get(), rule::gun_dice),
            _ => (self.book.gun_other.shot_dice.get(), rule::gun_other),
        }
    }

    /// How far on from its fall a round does harm.
    pub fn blast(&self) -> Inches {
        if self.round == Round::Shot { 0.0 } else { self.book.gun_blast.reach }
    }

    /// Whether a round that falls so far beyond the target strikes it.
    pub fn strikes(&self, error: Inches) -> bool {
        (-self.blast()..=0.0).contains(&error)
    }

    /// How far beyond the target a gun's round falls; short if negative.
    pub fn fall(&self, smoke: bool, play: &mut Play) -> Asked<Inches> {
        if !smoke {
            return Ok(0.0);
        }
        let fall = &self.book.gun_fall;
        play.log.note(rule::gun_smoke, || say!("The smoke of the last round has not cleared"));
        play.log.note(rule::gun_smoke_estimate, || say!("The gunners must guess the range"));
        let error = if let Some(estimate) = self.estimate {
            play.log.note(rule::gun_fall, || say!("The guess is {}, and the range {}", estimate, self.range));
            Some(estimate - self.range).filter(|error| error.abs() >= fall.leeway).unwrap_or(0.0)
        } else {
            let tops = [fall.short.into(), fall.on_target.into()];
            let purpose =
                || say!("Scatter: short up to {}, true up to {}, then long", fall.short, fall.on_target);
            match play.roll(&dice(1, fall.die, Read::Band(&tops), self.side), rule::gun_fall, purpose)?.value
            {
                1 => 0.0,
                band => {
                    let purpose = || say!(if band == 0 { "Inches short" } else { "Inches long" });
                    f64::from(band - 1)
                        * f64::from(die(fall.error, self.side, rule::gun_scatter, play, purpose)?)
                }
            }
        };
        if !self.strikes(error) {
            play.log.note(rule::gun_fall, || say!("The round misses by {}", error.abs()));
        } else if error < 0.0 {
            play.log.note(rule::gun_blast, || {
                say!("It bursts {} short, and its fragments carry {}", -error, self.blast())
            });
        }
        Ok(error)
    }

    fn scoring(&self) -> (RuleId, &'static str) {
        match self.round {
            Round::Shot => (rule::gun_shot_hits, "each set of like dice hits once fewer than its size"),
            _ => (rule::gun_explosive_hits, "every die that has a match hits"),
        }
    }

    /// The hits of one round on whatever it strikes.
    pub fn score(&self, play: &mut Play) -> Asked<u8> {
        let ((count, gives), (rule, how)) = (self.pool(), self.scoring());
        play.log.cite(gives);
        let read = Read::Matching { less_one: self.round == Round::Shot };
        let draw = dice(count.into(), self.book.fire_dice.die, read, self.side);
        Ok(play
            .roll(&draw, rule, || say!("A round of {} from {}: {}", self.round.id(), self.firer, how))?
            .value as u8)
    }

    /// The section's hits on its target, once every round is scored.
    pub fn total(&self, hits: u8, log: &mut Log) -> u8 {
        sheltered(hits, self.shelter, log)
    }

    pub fn mean(&self) -> f64 {
        let (count, sides) = (self.pool().0, f64::from(self.book.fire_dice.die.get()));
        let unmatched = |others: u8| (1.0 - 1.0 / sides).powi(others.into());
        let hits = match self.round {
            Round::Shot => f64::from(count) - sides * (1.0 - unmatched(count)),
            _ => f64::from(count) * (1.0 - unmatched(count - 1)),
        };
        let fall = &self.book.gun_fall;
        let share = |top: u8| (f64::from(top) / f64::from(fall.die.get())).min(1.0);
        let carries = (self.blast().floor() / f64::from(fall.error.get())).min(1.0);
        let through_smoke = share(fall.on_target) - share(fall.short) * (1.0 - carries);
        let rounds: f64 = self.smoke.iter().map(|&smoke| if smoke { through_smoke } else { 1.0 }).sum();
        rounds * hits * if self.shelter.is_some() { 0.5 } else { 1.0 }
    }

    pub fn foretell(&self, log: &mut Log) {
        let (count, rule) = self.pool();
        log.note(rule, || {
            say!("Rounds of {}: {}, at {} dice each", self.round.id(), self.smoke.len() as u8, count)
        });
        log.note(self.scoring().0, || say!("At any range, {}", self.scoring().1));
        if self.smoke.contains(&true) {
            log.note(rule::gun_smoke_estimate, || {
                say!("Through smoke a round may fall short or long, and on others")
            });
        }
        if let Some(why) = self.shelter {
            log.note(rule::gun_other, || say!("Against {}, hits are halved", why));
        }
    }

    /// Each gun takes two stages: where its round falls, then what it does.
    pub fn stage(&self, state: &mut Hits, play: &mut Play) -> Asked<Flow> {
        let Some(&smoke) = self.smoke.get(usize::from(state.stage / 2)) else {
            state.hits = self.total(state.hits, play.log);
            return Ok(Flow::Done);
        };
        if state.stage.is_multiple_of(2) {
            state.carried = self.strikes(self.fall(smoke, play)?).into();
        } else if std::mem::take(&mut state.carried) == 1 {
            state.hits += self.score(play)?;
        }
        state.stage += 1;
        Ok(Flow::More)
    }
}

//! Hand to hand.

use super::losses::{Cause, Losses, Toll};
use super::nerve::control;
use super::{Factors, Party, dice};
use crate::book::{Book, rule};
use crate::troops::Troops;
use linstock_core::dice::Read;
use linstock_core::log::Log;
use linstock_core::odds::{Flow, Procedure};
use linstock_core::{Asked, Play, say};

pub const CHARGER: usize = 0;
pub const DEFENDER: usize = 1;

/// How the charge came in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Approach {
    pub flank: bool,
    pub downhill: bool,
    /// The defender is at a wall or fence.
    pub obstacle: bool,
}

#[derive(Clone, Debug)]
pub struct Melee<'a> {
    pub book: &'a Book,
    /// The charger, then a steady defender.
    pub parties: [Party; 2],
    pub approach: Approach,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fought {
    stage: u8,
    /// What the loser took. Once he is known, nothing else bears on the end.
    hits: u8,
    toll: Toll,
    /// Or `None` if both are wiped out.
    pub loser: Option<usize>,
    pub fate: Fate,
}

/// What becomes of the beaten.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    #[default]
    Withdraws,
    Routs,
    LosesGuns,
    WipedOut,
}

impl Fate {
    pub fn words(self) -> &'static str {
        ["withdraws", "retreats in panic", "loses its guns", "is wiped out"][self as usize]
    }
}

impl<'a> Melee<'a> {
    fn pool(&self, who: usize) -> (u8, Factors) {
        let (fight, mut factors) = (&self.book.melee_fight, Factors::default());
        let (own, enemy) = (&self.parties[who].troops, &self.parties[1 - who].troops);
        let mut add = |applies, by, why| factors.add(applies, rule::melee_fight, by, why);
        add(who == CHARGER && self.approach.flank, fight.flank, "The charge began behind the target's front");
        add(who == CHARGER && self.approach.downhill, fight.downhill, "The charge is downhill");
        add(who == CHARGER && self.approach.obstacle, fight.obstacle, "The charge is at a wall or fence");
        add(own.prone, fight.prone, "The defender is lying down");
        (own.strength().min(enemy.frontage().saturating_add(fight.overlap)), factors)
    }

    fn number(&self, factors: &Factors) -> i32 {
        let best = i32::from(self.book.fire_ten_misses.misses.get()) - 1;
        (i32::from(self.book.melee_fight.number) + factors.total()).min(best)
    }

    /// Each side's dice, and the chance that one of them hits.
    pub fn pools(&self) -> [(f64, f64); 2] {
        let sides = f64::from(self.book.fire_dice.die.get());
        [CHARGER, DEFENDER].map(|who| {
            let (dice, factors) = self.pool(who);
            (dice.into(), (f64::from(self.number(&factors)) / sides).max(0.0))
        })
    }

    pub fn foretell(&self, log: &mut Log) {
        for who in [CHARGER, DEFENDER] {
            let (count, factors) = self.pool(who);
            factors.show(log);
            let number = self.number(&factors);
            log.note(rule::melee_fight, || {
                say!("Melee dice for {}: {}, hitting on {} or less", self.parties[who].who, count, number)
            });
        }
    }

    /// The hits that each side takes.
    pub fn blows(&self, play: &mut Play) -> Asked<[u8; 2]> {
        let mut taken = [0; 2];
        for who in [CHARGER, DEFENDER] {
            let ((count, factors), party) = (self.pool(who), &self.parties[who]);
            factors.show(play.log);
            let number = self.number(&factors);
            let draw = dice(count.into(), self.book.fire_dice.die, Read::AtMost(number), party.troops.side);
            let purpose = || say!("Melee dice for {}: {} or less hits", party.who, number);
            taken[1 - who] = play.roll(&draw, rule::melee_fight, purpose)?.value as u8;
        }
        Ok(taken)
    }

    /// Who is beaten; `None` if both are wiped out.
    pub fn loser(&self, taken: [u8; 2]) -> Option<usize> {
        let wiped_out = |who: usize| {
            let mut troops: Troops = self.parties[who].troops;
            troops.suffer(self.book, taken[who], 0);
            troops.strength() == 0
        };
        match (wiped_out(CHARGER), wiped_out(DEFENDER)) {
            (true, true) => None,
            (false, gone) if gone || taken[DEFENDER] > taken[CHARGER] => Some(DEFENDER),
            _ => Some(CHARGER),
        }
    }

    pub fn losses(&self, who: usize, hits: u8, nearest_gun: usize) -> Losses<'a> {
        Losses::new(self.book, self.parties[who], hits, Cause::Melee, nearest_gun)
    }
}

/// Rolls for a beaten unit's control, if that could matter.
pub fn fate(losses: &Losses, book: &Book, toll: &Toll, play: &mut Play) -> Asked<Fate> {
    Ok(match &losses.party {
        party if party.troops.strength() == 0 => Fate::WipedOut,
        party if party.troops.is_gunners() => Fate::LosesGuns,
        party if control(book, party, losses.officers_left(toll), play)? => Fate::Withdraws,
        _ => Fate::Routs,
    })
}

/// The blows and the loser's fate. The winner's officers are left to the `casualties` procedure.
impl Procedure for Melee<'_> {
    type State = Fought;

    fn start(&self) -> Fought {
        Fought::default()
    }

    fn stage(&self, state: &mut Fought, play: &mut Play) -> Asked<Flow> {
        if state.stage == 0 {
            let taken = self.blows(play)?;
            let loser = self.loser(taken);
            *state = Fought { stage: 1, loser, hits: loser.map_or(0, |who| taken[who]), ..Fought::default() };
            return Ok(if loser.is_some() { Flow::More } else { Flow::Done });
        }
        let losses = self.losses(state.loser.unwrap_or(CHARGER), state.hits, 0);
        if losses.stage(&mut state.toll, play)? == Flow::More {
            state.toll.wounds = [0; 4];
            return Ok(Flow::More);
        }
        state.fate = fate(&losses, self.book, &state.toll, play)?;
        Ok(Flow::Done)
    }
}

//! What a charge is worth, from its exact odds.

use super::worth::Fate;
use crate::battle::Field;
use crate::procedures::charge::{Charge, Charged};
use crate::procedures::engagement::{Engaged, Engagement, Touch};
use crate::procedures::melee::Winner;
use crate::scale::Laws;
use crate::troops::Arm;
use crate::turn::Look;

use linstock_core::terrain::Terrains;
use linstock_core::{Side, UnitId};
use linstock_general::Memo;
use linstock_general::doctrine::Wager;

/// The odds of a larger fight take too long to work out, and it is seldom a good one.
const MOST_STANDS: usize = 3;

/// The harm that each stand of an engagement may expect, in SP.
type Harms = [f64; MOST_STANDS];

/// All that bears on an engagement's odds: a word for each stand, then one for each contact.
type Key = [(u64, Terrains); 2 * MOST_STANDS];

fn key(engagement: &Engagement) -> Key {
    let pack = |bytes: [u8; 4], flags: &[bool], cover: Terrains| {
        let flags = flags.iter().fold(0, |word, &flag| word << 1 | u64::from(flag));
        (u64::from(u32::from_le_bytes(bytes)) << 32 | flags, cover)
    };
    let stand = |it: &Engaged| {
        let troops = &it.troops;
        let arm = match troops.arm {
            Arm::Infantry => 0,
            Arm::Skirmishers | Arm::Commander => 1,
            Arm::Cavalry => 2,
            Arm::LightHorse => 3,
            Arm::MountedInfantry => 4,
            Arm::Guns(..) => 5,
        };
        let size = if arm < 2 { 0 } else { troops.began_with };
        // A commander adds to every use of a stand's morale here, as a higher grade would.
        let morale = i32::from(troops.morale) + it.inspired.map_or(0, |factor| factor.by);
        let flags = [
            troops.is_disordered(),
            troops.routed,
            troops.stationary,
            troops.has_elites(),
            troops.shock,
            troops.medium,
            troops.native,
            it.defending,
            it.higher && troops.stationary,
            it.flanks_secure,
            it.raked,
        ];
        pack([arm << 4 | troops.formation as u8, troops.strength, size, morale as u8], &flags, it.cover)
    };
    let touch =
        |it: &Touch| pack([u8::MAX, it.charger as u8, it.target as u8, 0], &[it.flank, it.unseen], it.cover);
    let mut key = [(0, Terrains::NONE); 2 * MOST_STANDS];
    let (stands, touches) = key.split_at_mut(MOST_STANDS);
    stands.iter_mut().zip(&engagement.stands).for_each(|(word, it)| *word = stand(it));
    touches.iter_mut().zip(&engagement.touches).for_each(|(word, it)| *word = touch(it));
    key
}

pub type Wagers = Memo<Key, Harms>;

fn work_out(laws: &Laws, engagement: &Engagement) -> Harms {
    let mut harms = Harms::default();
    for (state, p) in Charge::new(laws, engagement.clone()).ends() {
        for (nth, (harm, stand)) in harms.iter_mut().zip(&engagement.stands).enumerate() {
            let (lost, fate) = end(laws, engagement, &state, nth);
            *harm += p * stand.troops.harm(lost, fate);
        }
    }
    harms
}

/// A stand's loss and fate when a charge is over.
fn end(laws: &Laws, engagement: &Engagement, state: &Charged, nth: usize) -> (u8, Fate) {
    let (stand, tested) = (&engagement.stands[nth], state.failures[nth].map_or(Fate::Stands, Fate::from));
    let Some(melee) = state.melee.as_ref().filter(|_| tested <= Fate::Disordered) else { return (0, tested) };
    let fate = match stand.defending != (melee.winner == Some(Winner::Defenders)) {
        false => tested,
        true if engagement.gives_ground(laws, nth) => tested,
        true if stand.troops.is_unlimbered() => Fate::Eliminated,
        true if stand.troops.is_disordered() || tested == Fate::Disordered => Fate::Routs,
        true => Fate::DrivenBack,
    };
    (melee.losses[nth], fate)
}

impl Look<'_> {
    /// For the chargers. `units` are the engagement's stands.
    pub(super) fn wager(&self, units: &[UnitId], engagement: &Engagement) -> Wager {
        let harms = self.armies.wagers.recall(key(engagement), || work_out(&self.armies.laws, engagement));
        let total = |defending: bool| -> f64 {
            let side = (0..units.len()).filter(|&nth| engagement.stands[nth].defending == defending);
            side.map(|nth| harms[nth] * self.weight(units[nth])).sum()
        };
        Wager { gain: total(true), loss: total(false) }
    }

    /// For the attacker: the stands already lost by the time of `after`, and this one's melee there.
    pub(super) fn upshot(&self, after: &Field, unit: UnitId) -> Option<Wager> {
        let lost = |side: Side| -> f64 {
            let gone = self.stands(side).filter(|&stand| !after.roster[stand].is_present());
            gone.map(|stand| self.troops(stand).harm(0, Fate::Eliminated) * self.weight(stand)).sum()
        };
        let melee = after.looking(|look| match look.melee_of(unit) {
            units if units.len() == 1 => Some(Wager::default()),
            units if units.len() > MOST_STANDS => None,
            mut units => {
                // Chargers first, as in a charge that is only thought of, so that its odds serve again.
                units.sort_by_key(|&unit| look.armies.side(unit) != look.roster.attacker);
                Some(look.wager(&units, &look.engagement(&units).ok()?))
            }
        })?;
        let side = self.roster.attacker;
        Some(Wager { gain: melee.gain + lost(side.enemy()), loss: melee.loss + lost(side) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::procedures::Who;
    use crate::scale::Scale;
    use crate::troops::{Disorder, GunClass, Piece, Troops};
    use linstock_core::dice::Seeded;
    use linstock_core::odds::Procedure;
    use linstock_core::terrain::Terrain;

    fn any_engagement(dice: &mut Seeded) -> Engagement {
        let arms = [Arm::Infantry, Arm::Skirmishers, Arm::Cavalry, Arm::Guns(GunClass::Field, Piece::Gun)];
        let chargers = 1 + dice.below(2);
        let cover = [Terrains::NONE, Terrains::of(&[Terrain::Works])][dice.below(2)];
        let mut engagement = Engagement::default();
        for nth in 0..=chargers {
            let defending = nth == chargers;
            let (arm, side) =
                (arms[dice.below(if defending { 4 } else { 3 })], Side::BOTH[usize::from(defending)]);
            let troops = Troops {
                disorder: [Disorder::None, Disorder::Yellow, Disorder::Red][dice.below(3)],
                stationary: defending && dice.below(2) == 0,
                shock: dice.below(4) == 0,
                ..Troops::new(side, arm, 1 + dice.below(4) as u8, 3 + dice.below(4) as i8)
            };
            engagement
                .stands
                .push(Engaged { cover, ..Engaged::new(Who::Part("a stand"), troops, defending) });
            let touch =
                Touch { charger: nth, target: chargers, flank: dice.below(3) == 0, unseen: false, cover };
            engagement.touches.extend((!defending).then_some(touch));
        }
        engagement
    }

    #[test]
    fn the_quick_and_remembered_odds_are_those_of_rolling_every_die() {
        for rolled_off in [false, true] {
            let mut book = crate::Book::of(&crate::RULEBOOK).unwrap();
            book.opt_melee_rolloff.on = rolled_off;
            let (laws, wagers, mut dice) = (Laws::new(book, Scale::Wing), Wagers::default(), Seeded::new(1));
            for engagement in (0..300).map(|_| any_engagement(&mut dice)) {
                let odds = Charge::new(&laws, engagement.clone()).odds(Charged::clone);
                for (nth, stand) in engagement.stands.iter().enumerate() {
                    let slow = odds.mean(|state| {
                        let (lost, fate) = end(&laws, &engagement, state, nth);
                        stand.troops.harm(lost, fate)
                    });
                    let harms = wagers.recall(key(&engagement), || work_out(&laws, &engagement));
                    assert!((harms[nth] - slow).abs() < 1e-9, "{engagement:?}");
                }
            }
        }
    }
}

//! What attacks are worth to a general, in points.

use super::Staff;
use crate::kinds::{Arm, Codes, Quality, Type};
use crate::procedures::charge::{Affair, Onset, Wish};
use crate::procedures::combat::{Fighter, Stance};
use crate::recipe::Values;
use crate::troops::{State, Status};
use linstock_core::UnitId;
use linstock_core::odds::Procedure;
use linstock_general::Memo;

/// As shares of a unit's cost: losing it, which tells on its army too; its flight; its first lost step; disorder.
const LOST: f64 = 1.3;
const FLED: f64 = 0.85;
const REDUCED: f64 = 0.55;
const DISORDERED: f64 = 0.15;

/// All that bears on an attack's odds.
type Key = (Onset, [(Type, Quality, Codes, Values, State, bool, Stance); 2], bool, Option<Wish>, bool);

/// The harm that the attacker and his target may expect, as shares of each one's cost.
pub type Wagers = Memo<Key, [f64; 2]>;

fn damage(state: State, full: u8) -> f64 {
    let hurt = if state.steps < full { REDUCED } else { 0.0 };
    match state.status {
        _ if state.steps == 0 => LOST,
        Status::Fleeing => FLED + hurt * (LOST - FLED),
        Status::Disordered => hurt + DISORDERED,
        Status::Sound => hurt,
    }
}

impl Staff<'_> {
    pub(super) fn cost(&self, unit: UnitId) -> f64 {
        self.look.armies.profile(unit).cost.into()
    }

    /// What the attacker and his target may each expect to lose.
    pub(super) fn stakes(&self, affair: &Affair, units: [UnitId; 2]) -> [f64; 2] {
        let fighters = [affair.attacker, affair.target];
        let kind = |Fighter { troops: it, stance }| {
            (it.kind, it.quality, it.codes, it.values, it.state, it.led, stance)
        };
        let key = (affair.onset, fighters.map(kind), affair.flank, affair.wish, affair.loaded);
        let shares = self.look.armies.wagers.recall(key, || {
            let odds = affair.odds(|&(_, states)| states);
            [0, 1].map(|nth| {
                let (before, full) = (fighters[nth].troops.state, fighters[nth].troops.values.steps);
                odds.mean(|states| damage(states[nth], full) - damage(before, full))
            })
        });
        [0, 1].map(|nth| shares[nth] * self.cost(units[nth]))
    }

    /// What an attack from where a unit stands should gain, against the enemy's best answer.
    pub(super) fn wager(&self, onset: Onset, unit: UnitId, target: UnitId) -> f64 {
        let Ok(affair) = self.look.affair(onset, unit, target) else { return f64::MIN };
        let net = |wish| {
            let [loss, gain] = self.stakes(&Affair { wish, ..affair }, [unit, target]);
            gain * self.zeal - loss
        };
        let wishes = if onset == Onset::Close { &[] } else { self.look.wishes(target, affair.flank) };
        wishes.iter().map(|&wish| net(Some(wish))).reduce(f64::min).unwrap_or_else(|| net(None))
            - self.exposure(unit, target)
    }

    /// Even horse that win are left among the target's friends.
    fn exposure(&self, unit: UnitId, target: UnitId) -> f64 {
        if self.look.troops(unit).arm() != Arm::Horse {
            return 0.0;
        }
        let (at, reach) = (self.at(target), self.inches(self.look.book().move_rates.horse));
        let others = self
            .foes
            .iter()
            .filter(|&&(foe, rect)| foe != target && !self.look.is_broken(foe) && rect.distance(at) < reach);
        self.habits().exposed * others.count() as f64 * self.cost(unit) / self.zeal
    }
}

//! A charge that has got home.

use super::Referee;
use crate::book::rule;
use crate::procedures::losses::Cause;
use crate::procedures::melee::{Approach, CHARGER, DEFENDER, Fate, Melee, fate};
use crate::troops::Recoil;
use linstock_core::log::EventKind;
use linstock_core::text::counted;
use linstock_core::{Asked, UnitId, say};

impl Referee<'_, '_> {
    pub(super) fn melee(&mut self, charger: UnitId, target: UnitId, approach: Approach) -> Asked<()> {
        if !self.roster[target].troops.is_steady() {
            self.tell(EventKind::Melee, rule::melee_fight, || {
                say!("{} catches {}, which puts up no fight", charger, target)
            });
            self.destroy(target, rule::panic_helpless, "{} is swept away");
            return self.scatter_loners(charger, &[]);
        }
        let units = [charger, target];
        let melee = Melee { book: self.book, parties: units.map(|unit| self.look().party(unit)), approach };
        let taken = melee.blows(self.play)?;
        let harm = [
            self.roll_harm(charger, taken[CHARGER], Cause::Melee, target)?,
            self.roll_harm(target, taken[DEFENDER], Cause::Melee, charger)?,
        ];
        self.tell(EventKind::Melee, rule::melee_fight, || {
            let [took, dealt] = taken.map(|hits| counted(hits, "hit"));
            say!("{} fights {} hand to hand, scoring {} and taking {}", charger, target, dealt, took)
        });
        units.into_iter().zip(&harm).try_for_each(|(unit, harm)| self.suffer(unit, harm))?;
        if let Some(who) = melee.loser(taken) {
            let (loser, winner) = (units[who], units[1 - who]);
            match fate(&harm[who].losses, self.book, &harm[who].toll, self.play)? {
                Fate::WipedOut => {}
                Fate::LosesGuns => {
                    self.lift(loser);
                    self.play.log.effect(rule::melee_result, || {
                        say!("{} is beaten, and {} takes the guns", loser, winner)
                    });
                }
                Fate::Withdraws => {
                    self.tell(EventKind::Test, rule::melee_result, || {
                        say!("{} is beaten, but keeps its order", loser)
                    });
                    self.recoil(loser, Recoil::Withdraw)?;
                }
                Fate::Routs => {
                    self.tell(EventKind::Test, rule::melee_result, || say!("{} is beaten", loser));
                    self.panic(loser, Recoil::Retreat, rule::melee_result)?;
                }
            }
        }
        for unit in units {
            self.mark_red(unit, false);
            if self.roster[unit].is_present() && self.roster[unit].troops.is_steady() {
                self.play.log.effect(rule::melee_result, || say!("{} takes a red marker", unit));
                self.scatter_loners(unit, &[])?;
            }
        }
        Ok(())
    }
}

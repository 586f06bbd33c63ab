//! The odds of a volley or an assault, before a player commits to it.

use crate::battle::Field;
use crate::book::rule;
use crate::procedures::assault::{Assault, Party, Upshot};
use crate::procedures::fire::Toll;
use crate::roster::Charge;
use crate::turn::Look;
use linstock_core::ground::Shot;
use linstock_core::odds::Procedure;
use linstock_core::text::counted;
use linstock_core::view::{Forecast, Remark, Tone};
use linstock_core::{Asked, UnitId, say};
use std::cmp::Reverse;

/// Losses from this many up are shown as one outcome.
const MANY: u8 = 2;

impl Field {
    pub(super) fn fire_forecast(
        &self,
        look: Look,
        unit: UnitId,
        shot: &Shot,
        light: bool,
    ) -> Asked<Forecast> {
        let (volley, target) = (look.volley(unit, shot, light)?, look.troops(shot.target));
        let taken = self.roster[look.head(shot.target)].morale.hits;
        let pins = |toll: &Toll| {
            !target.pinned && !target.routing && taken + toll.hits >= look.book().fire_pin.hits.into()
        };
        let odds = volley.odds(|toll| match toll.lost {
            lost if lost == target.stands => Reverse((true, false, 0)),
            lost => Reverse((false, pins(toll), lost.min(MANY))),
        });
        let read = |Reverse((destroyed, pinned, lost))| {
            let loss = if lost == MANY { format!("{MANY} or more stands") } else { counted(lost, "stand") };
            let words = match (destroyed, pinned, lost) {
                (true, ..) => "destroyed".to_owned(),
                (_, true, 0) => "pinned".to_owned(),
                (_, true, _) => format!("pinned, loses {loss}"),
                (_, _, 0) => return ("no effect".to_owned(), None),
                _ => format!("loses {loss}"),
            };
            (words, Some(target.side.enemy()))
        };
        let title =
            say!(if light { "If {} fires lightly on {}" } else { "If {} fires on {}" }, unit, shot.target);
        Ok(Forecast::new((&title, &self.armies.scenario), odds, read, |log| volley.foretell(log)))
    }

    /// Whom each unit would pick if told to fire, and what it could expect.
    pub(super) fn volleys(&self, look: Look, units: &[UnitId]) -> Asked<Vec<Remark>> {
        let mut remarks = Vec::new();
        for &unit in units {
            let Some(&shot) = look.best_shots(unit)?.first() else { continue };
            let hits = format!("{:.1}", look.volley(unit, &shot, false)?.expected().0);
            let text = say!("{} on {}: {} hits, on average", unit, shot.target, hits);
            remarks.push(self.remark(Tone::Plain, rule::fire_weapons, text));
        }
        Ok(remarks)
    }

    /// For a charge that has made contact. `title` names the attacker, then the target.
    pub(super) fn assault_forecast(
        &self,
        look: Look,
        charge: Charge,
        title: &'static str,
    ) -> Asked<Forecast> {
        let assault = Assault::new(look.book(), &look.onset(charge)?);
        let alike = |upshot| match upshot {
            Some(Upshot::DefenderDestroyed) => Some(Upshot::DefenderRouts),
            Some(Upshot::AttackerDestroyed) => Some(Upshot::AttackerRouts),
            other => other,
        };
        let side = self.armies.side(charge.attacker);
        let read = |upshot: Option<Upshot>| {
            let words = match upshot {
                Some(Upshot::Overrun) => "the routers are removed",
                Some(Upshot::DefenderRouts) => "the charge wins",
                Some(Upshot::Balks) => "the horse will not face the square",
                Some(Upshot::Stopped) => "stopped by fire, and pinned",
                Some(Upshot::ShotDown) => "broken by fire",
                _ => "the charge is beaten",
            };
            let won = upshot.and_then(Upshot::winner) == Some(Party::Attacker);
            (
                words.to_owned(),
                (upshot != Some(Upshot::Balks)).then_some(if won { side } else { side.enemy() }),
            )
        };
        let (title, odds) =
            (say!(title, charge.attacker, charge.target), assault.odds(|fight| alike(fight.upshot())));
        Ok(Forecast::new((&title, &self.armies.scenario), odds, read, |log| assault.foretell(log)))
    }
}

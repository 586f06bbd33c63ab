//! The odds of a volley, a melee or a charge, before a player commits to it.

use crate::battle::Field;
use crate::procedures::charge::{Charge, Charged, Upshot};
use crate::procedures::fire::{Harm, Mode};
use crate::procedures::melee::{Melee, Winner};
use crate::roster::{Aimed, Choice};
use crate::turn::Look;
use crate::turn::fire::MELEE;
use crate::turn::reactions::{TARGET, WILL};
use linstock_core::form::Answers;
use linstock_core::odds::Procedure;
use linstock_core::view::{Forecast, Remark, Tone};
use linstock_core::{Asked, UnitId, say};
use smallvec::SmallVec;

impl Field {
    pub(super) fn combat_forecasts(
        &self,
        look: Look,
        order: &str,
        units: &[UnitId],
        target: Option<UnitId>,
    ) -> Asked<Vec<Forecast>> {
        match (Mode::ALL.into_iter().find(|mode| mode.id() == order), units, target) {
            (Some(mode), &[firer], Some(target)) => {
                let shot = look.ordered_shot(firer, target, mode)?;
                let mut forecasts = vec![self.fire_forecast(look, &shot, "If {} fires on {}")?];
                for reply in look.replies(&shot)?.iter().filter_map(|(_, shots)| look.best_shot(shots)) {
                    forecasts.push(self.fire_forecast(look, &reply, "{} may fire back on {}")?);
                }
                Ok(forecasts)
            }
            (None, &[unit], _) if order == MELEE => Ok(vec![self.melee_forecast(look, unit)?]),
            _ => Ok(Vec::new()),
        }
    }

    /// The odds of the shot that a defender is thinking of taking.
    pub(super) fn reply_forecast(
        &self,
        look: Look,
        owed: &Choice,
        values: &Answers,
    ) -> Asked<Option<Forecast>> {
        let (Choice::Reply { shots, .. }, Some((form, _))) = (owed, look.form(owed)) else { return Ok(None) };
        let Ok(filled) = form.fill(values) else { return Ok(None) };
        let (mode, target) = (filled.word(WILL), filled.get::<UnitId>(TARGET));
        let meant =
            |shot: &&Aimed| shot.mode.id() == mode && target.is_none_or(|target| shot.target == target);
        shots.iter().find(meant).map(|shot| self.fire_forecast(look, shot, "If {} fires on {}")).transpose()
    }

    /// Whom each stand would pick if told to fire, and its chance of doing harm.
    pub(super) fn volleys(&self, look: Look, units: &[UnitId]) -> Asked<Vec<Remark>> {
        let mut remarks = Vec::new();
        for &unit in units {
            let Some(shot) = look.best_shot(&look.shots(unit)?) else { continue };
            let outcomes = self.fire_forecast(look, &shot, "")?.outcomes;
            let chance: f64 = outcomes.iter().filter(|it| it.favours.is_some()).map(|it| it.p).sum();
            let text = say!("{} on {}: {}% to do harm", unit, shot.target, (chance * 100.0).round() as i32);
            remarks.push(self.remark(Tone::Plain, shot.mode.rule(), &text));
        }
        Ok(remarks)
    }

    fn fire_forecast(&self, look: Look, shot: &Aimed, title: &'static str) -> Asked<Forecast> {
        let (volley, target) = (look.volley(shot)?, look.troops(shot.target));
        let odds = volley.odds(|state| std::cmp::Reverse(target.suffers(look.book(), shot.mode, state.hits)));
        let read = |std::cmp::Reverse(harm): std::cmp::Reverse<Harm>| {
            (harm.to_string(), (harm != Harm::None).then(|| target.side.enemy()))
        };
        let title = say!(title, shot.firer, shot.target);
        Ok(Forecast::new((&title, &self.armies.scenario), odds, read, |log| volley.foretell(log)))
    }

    fn melee_forecast(&self, look: Look, unit: UnitId) -> Asked<Forecast> {
        let (units, attacker) = (look.melee_of(unit), self.roster.attacker);
        let melee = Melee::new(&self.armies.laws, &look.engagement(&units)?);
        let read = |winner| match winner {
            Some(Winner::Chargers) => ("You win".to_owned(), Some(attacker)),
            Some(Winner::ChargersPushThrough) => ("They give ground".to_owned(), Some(attacker)),
            Some(Winner::Defenders) => ("You are beaten".to_owned(), Some(attacker.enemy())),
            _ => ("Both are destroyed".to_owned(), None),
        };
        let title = say!("If {} fights {}", unit, units.get(1).copied().unwrap_or(unit));
        Ok(Forecast::new((&title, &self.armies.scenario), melee.odds(|state| state.winner), read, |log| {
            melee.foretell(log)
        }))
    }

    /// For a stand that has just made contact, with every other stand in the same fight.
    pub(super) fn charge_forecast(&self, look: Look, unit: UnitId) -> Asked<Forecast> {
        let (mut units, attacker) = (look.melee_of(unit), self.roster.attacker);
        let mut tests: Vec<SmallVec<[usize; 2]>> = Vec::new();
        for nth in 0..units.len() {
            if !tests.iter().flatten().any(|&tested| tested == nth) {
                let place = |mate: UnitId| {
                    units.iter().position(|&other| other == mate).unwrap_or_else(|| {
                        units.push(mate);
                        units.len() - 1
                    })
                };
                let united = look.united(look.melee_of(unit)[nth])?;
                tests.push(united.into_iter().map(place).collect());
            }
        }
        let charge = Charge::with_battalions(&self.armies.laws, look.engagement(&units)?, tests);
        let pushed = |state: &Charged| {
            state.melee.as_ref().is_some_and(|melee| melee.winner == Some(Winner::ChargersPushThrough))
        };
        let odds = charge.odds(|state| (charge.upshot(state), pushed(state)));
        let read = |(upshot, pushed)| match upshot {
            _ if pushed => ("They give ground".to_owned(), Some(attacker)),
            Upshot::DefendersRun => ("They run".to_owned(), Some(attacker)),
            Upshot::ChargersWin => ("You win the melee".to_owned(), Some(attacker)),
            Upshot::BothDestroyed => ("Both are destroyed".to_owned(), None),
            Upshot::DefendersWin => ("You are beaten".to_owned(), Some(attacker.enemy())),
            Upshot::ChargersFalter => ("Your nerve fails".to_owned(), Some(attacker.enemy())),
        };
        let title = say!("If {} charges {}", unit, units.get(1).copied().unwrap_or(unit));
        Ok(Forecast::new((&title, &self.armies.scenario), odds, read, |log| charge.foretell(log)))
    }
}

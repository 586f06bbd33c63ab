//! The odds of an order, a volley or an attack, before a player commits to it.

use crate::battle::Field;
use crate::book::rule;
use crate::procedures::charge::{Affair, Onset, Upshot, Wish, upshot};
use crate::procedures::check::Check;
use crate::procedures::fire::Toll;
use crate::turn::Look;
use linstock_core::odds::{Odds, Once, Procedure};
use linstock_core::view::Forecast;
use linstock_core::{Asked, Play, RuleId, Side, Text, UnitId, say};

impl<'a> Look<'a> {
    /// An attack from where a unit stands, with its target doing what it usually would.
    pub fn affair(&self, onset: Onset, unit: UnitId, target: UnitId) -> Asked<Affair<'a>> {
        let flank = self.flanks(unit, target)?;
        let wish = self.wishes(target, flank).first().copied().filter(|_| onset != Onset::Close);
        let (attacker, loaded) = (self.fighter(unit, None)?, self.may_fire(target).is_ok());
        Ok(Affair {
            book: self.book(),
            onset,
            attacker,
            target: self.fighter(target, Some(unit))?,
            flank,
            wish,
            loaded,
        })
    }
}

impl Field {
    /// `words` are for a pass and for a failure.
    pub(super) fn check_forecast(
        &self,
        check: &Check,
        (title, rule): (Text, RuleId),
        side: Side,
        words: [&str; 2],
    ) -> Forecast {
        let (book, passes) = (&self.armies.book, check.passing(&self.armies.book));
        let odds = Odds { exact: true, chances: [(false, passes), (true, 1.0 - passes)].into() };
        let read = |fails: bool| (words[usize::from(fails)].to_owned(), (!fails).then_some(side));
        Forecast::new((&title, &self.armies.scenario), odds, read, |log| {
            check.foretell(book, rule, "Check", log)
        })
    }

    pub(super) fn fire_forecast(&self, look: Look, unit: UnitId, target: UnitId) -> Asked<Forecast> {
        let (book, troops, volley) =
            (look.book(), look.troops(target), look.volley(unit, &look.shot(unit, target)?)?);
        let rank = |toll: Toll| (toll.on(&troops).steps > 0).then_some(std::cmp::Reverse(toll));
        let odds = Once(|play: &mut Play| volley.fire(book, &troops, play))
            .odds(|toll| rank(toll.unwrap_or_default()));
        let read = |toll: Option<std::cmp::Reverse<Toll>>| {
            let harms = toll.is_none_or(|toll| toll.0 != Toll::default());
            (
                toll.map_or("destroyed", |toll| toll.0.words(&troops)).to_owned(),
                harms.then_some(troops.side.enemy()),
            )
        };
        let title = say!("If {} fires on {}", unit, target);
        Ok(Forecast::new((&title, &self.armies.scenario), odds, read, |log| volley.foretell(book, log)))
    }

    pub(super) fn affair_forecast(&self, affair: &Affair) -> Forecast {
        let (attacker, target) = (&affair.attacker.troops, &affair.target.troops);
        let title = match (affair.onset, affair.wish) {
            (Onset::Close, _) => "If {} closes on {}",
            (_, Some(Wish::Countercharge)) => "If {} charges, and {} tries to meet it",
            (_, Some(Wish::Evade)) => "If {} charges, and {} tries to evade",
            _ => "If {} charges, and {} stands",
        };
        let read = |upshot: Upshot| {
            let favours = if upshot < Upshot::Evaded { attacker.side } else { target.side };
            (
                upshot.words().to_owned(),
                (!matches!(upshot, Upshot::Evaded | Upshot::Balks)).then_some(favours),
            )
        };
        let title = say!(title, attacker.who, target.who);
        Forecast::new((&title, &self.armies.scenario), affair.odds(upshot), read, |log| {
            affair.foretell(log);
            if affair.wish == Some(Wish::Evade) {
                log.note(rule::charge_reaction, || {
                    say!("If the charge can still reach it after that, it is caught")
                });
            }
        })
    }
}

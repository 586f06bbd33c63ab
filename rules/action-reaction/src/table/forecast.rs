//! Exact odds of a volley, a charge or an override, before the player commits to it.

use crate::battle::Field;
use crate::book::{Book, rule};
use crate::procedures::charge::{Charge, Issue, Progress};
use crate::procedures::fire::Fire;
use crate::procedures::losses::Losses;
use crate::procedures::melee::Approach;
use crate::procedures::nerve::{Reaction, Will, control, overrule};
use crate::procedures::{Party, aimed};
use crate::roster::{Provoked, Shot};
use crate::troops::Round;
use crate::turn::Look;
use crate::turn::march::Rush;
use linstock_core::action::Leg;
use linstock_core::odds::{Odds, Once, Procedure};
use linstock_core::text::counted;
use linstock_core::view::{Forecast, Remark, Tone};
use linstock_core::{Asked, Play, UnitId, say};
use std::collections::BTreeMap;

pub fn control_chance(book: &Book, party: &Party) -> f64 {
    Once(|play: &mut Play| control(book, party, party.officer_count(), play))
        .odds(|&kept| kept == Some(true))
        .chance(|&kept| kept)
}

/// The worst that fire does to its target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Nothing,
    Hit,
    Thinned,
    Panics,
    Destroyed,
}

fn effects(book: &Book, fire: &Fire, target: Party) -> Odds<Effect> {
    let (hits, mut chances, mut panics) = (fire.odds(|end| end.hits), BTreeMap::new(), None);
    let mut add = |effect, p: f64| (p > 0.0).then(|| *chances.entry(effect).or_insert(0.0) += p);
    let officer = aimed::mark(&target.troops).filter(|_| matches!(fire, Fire::Aimed(_)));
    for (&count, &p) in &hits.chances {
        let losses = Losses::new(book, target, count, fire.cause(), 0);
        let effect = match officer.and_then(|nth| target.troops.officers[nth]) {
            _ if count == 0 => Effect::Nothing,
            Some(had) if had.saturating_add(count) >= book.officer_three_wounds.wounds.get() => {
                Effect::Destroyed
            }
            Some(_) => Effect::Hit,
            None if losses.party.troops.strength() == 0 => Effect::Destroyed,
            None if losses.lost > 0 => Effect::Thinned,
            None => Effect::Hit,
        };
        // The test is the same however many hits called for it.
        let panic = match losses.test.filter(|_| officer.is_none() && !target.troops.panic) {
            Some(_) => *panics
                .get_or_insert_with(|| losses.odds(|toll| toll.panic.is_some()).chance(|&panics| panics)),
            None => 0.0,
        };
        add(Effect::Panics, p * panic);
        add(effect, p * (1.0 - panic));
    }
    Odds { exact: hits.exact, chances }
}

impl Field {
    pub(super) fn fire_forecast(&self, look: Look, shot: Shot) -> Asked<Forecast> {
        let (fire, target) = (look.fire_of(shot)?, look.party(shot.target));
        let one_man = matches!(fire, Fire::Aimed(_)) || target.troops.is_one_man();
        let mean = format!(
            "{:.1} {}",
            fire.odds(|end| end.hits).mean(|&hits| hits.into()),
            if one_man { "wounds" } else { "hits" }
        );
        let what = shot.round.map_or(if shot.reacting { "Return fire" } else { "Fire" }, Round::label);
        let title = say!("{} at {}: {} on average", what, shot.target, mean);
        let words = match one_man {
            true => ["he is unhurt", "he is wounded", "", "", "he falls"],
            false => ["no hits", "only hits", "it loses a piece", "it panics", "it is destroyed"],
        };
        let side = target.troops.side;
        let favours = [Some(side), None, Some(side.enemy()), Some(side.enemy()), Some(side.enemy())];
        let read = |effect| (words[effect as usize].to_owned(), favours[effect as usize]);
        Ok(Forecast::new((&title, &self.armies.scenario), effects(look.book, &fire, target), read, |log| {
            fire.foretell(log)
        }))
    }

    /// What sets one shot apart from another: "About 6.6 hits, through smoke; 3 rounds of case left a gun".
    pub(super) fn fire_remark(&self, look: Look, shot: Shot) -> Asked<Remark> {
        let (fire, turn) = (look.fire_of(shot)?, look.roster.turn);
        let one_man = matches!(fire, Fire::Aimed(_)) || look.troops(shot.target).is_one_man();
        let mean = fire.odds(|end| end.hits).mean(|&hits| hits.into());
        let about = format!("About {mean:.1} {}", if one_man { "wounds" } else { "hits" });
        let Some(round) = shot.round else { return Ok(Remark::new(Tone::Plain, rule::fire_dice, about)) };
        let guns = look.troops(shot.firer).manned().filter(|gun| gun.serves(look.book, round, turn));
        let (tone, smoke) = match guns.clone().any(|gun| gun.in_smoke(look.book, turn)) {
            true => (Tone::Warning, ", through smoke"),
            false => (Tone::Plain, ""),
        };
        let left = counted(guns.map(|gun| gun.rounds[round as usize]).max().unwrap_or(0), "round");
        Ok(Remark::new(
            tone,
            rule::gun_ammunition,
            format!("{about}{smoke}; {left} of {} left a gun", round.id()),
        ))
    }

    /// A legal charge as a procedure, with the target's officers trying to return fire.
    pub fn charge_of(&self, unit: UnitId, legs: &[Leg]) -> Asked<Charge<'_>> {
        let book = &self.armies.book;
        let (mut charge, target, close) = self.looking(|look| -> Asked<_> {
            let (line, route) = (look.attempt_charge(unit, legs)?, look.survey(unit, legs)?);
            let run =
                |pause| look.march(unit, &route, Some(Rush { pause, ..Rush::UNBOUNDED }), &mut |_| Ok(0.0));
            let whole = run(f64::INFINITY)?;
            let charge = Charge {
                book,
                charger: look.party(unit),
                target: look.party(line.target),
                rebel: self.armies.is_rebel(self.armies.side(unit)),
                gap: whole.now.spent,
                hazards: whole.hazards.to_vec(),
                approach: Approach { flank: whole.contact == Some(true), ..look.approach(&line) },
                reply: None,
                will: Will::Fire,
            };
            let close = run(look.pause(&route))?.path(&route).pop();
            Ok((charge, line.target, close.filter(|_| look.could_answer_charge(line.target) && !line.flank)))
        })?;
        if let Some(pose) = close {
            let mut later = self.clone();
            later.table.map.iter_mut().for_each(|map| map.put(unit, pose, map.shape(unit)));
            let round = charge.target.troops.is_gunners().then_some(Round::Canister);
            let shot = later.looking(|look| {
                Some((look.shot(target, unit, round, true).ok()?, look.occasion(round, true)))
            });
            charge.reply = shot.and_then(|(shot, when)| {
                Fire::new(book, &charge.target, &charge.charger, shot.lie, when).ok()
            });
        }
        Ok(charge)
    }

    pub(super) fn charge_forecast(&self, unit: UnitId, legs: &[Leg]) -> Asked<Forecast> {
        let (charge, side) = (self.charge_of(unit, legs)?, self.armies.side(unit));
        let read = |issue: Issue| {
            let favours = match issue {
                Issue::Overruns | Issue::Wins => Some(side),
                Issue::Evaded => None,
                _ => Some(side.enemy()),
            };
            (format!("it {issue}"), favours)
        };
        let title = say!("{} charges {}", unit, charge.target.who);
        Ok(Forecast::new((&title, &self.armies.scenario), charge.odds(Progress::issue), read, |log| {
            charge.foretell(log)
        }))
    }

    pub(super) fn override_forecast(&self, look: Look, provoked: &Provoked, will: Will) -> Forecast {
        let (party, shown) = (look.party(provoked.unit), provoked.shown);
        let (wanted, officers) = (provoked.wanted(will), party.officer_count());
        let odds = Once(|play: &mut Play| overrule(look.book, &party, officers, shown, wanted, play))
            .odds(|done| done.unwrap_or(shown));
        let side = party.troops.side;
        let read = |done: Reaction| {
            (format!("it {}", done.words()), Some(if done == wanted { side } else { side.enemy() }))
        };
        Forecast::new((&say!("What {} does", provoked.unit), &self.armies.scenario), odds, read, |log| {
            match wanted == shown {
                true => {
                    log.note(rule::react_faces, || say!("That is what the die says, so there is no roll"))
                }
                false => {
                    log.note(rule::control_roll, || say!("Officers' dice against the red one: {}", officers))
                }
            }
        })
    }
}

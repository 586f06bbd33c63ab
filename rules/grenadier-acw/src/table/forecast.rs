//! The odds of an order, a move, a volley or a charge, before a player commits to it.

use crate::battle::Field;
use crate::book::rule;
use crate::procedures::charge::{Attack, Onset, Progress, Reaction, Upshot};
use crate::procedures::command::{Channel, Heed};
use crate::procedures::fire::{Manner, Toll, Volley};
use crate::tasks::Task;
use crate::troops::{Flight, Troops};
use crate::turn::Look;
use crate::turn::charge::{Declaration, Leave};
use crate::turn::march::{Gait, Limit, March};
use linstock_core::action::Leg;
use linstock_core::log::Log;
use linstock_core::measure::HAIR;
use linstock_core::odds::{Once, Procedure};
use linstock_core::text::counted;
use linstock_core::view::{Forecast, Ghost, Preview, Token, Tone};
use linstock_core::{Asked, CommandId, Play, UnitId, say};
use std::cmp::Reverse;

/// Losses from this many up are shown as one outcome.
const MANY: u8 = 3;

impl Look<'_> {
    /// A declared charge as a situation, against a target that stands.
    pub fn onset(&self, declared: &Declaration, march: &March) -> Asked<Onset> {
        let (&Declaration { unit, target, yell, .. }, book) = (declared, self.book());
        let (whole, defender) = (self.troops(unit), self.troops(target));
        let part = |figures| Troops { figures, began: figures, ..whole };
        let attacker = if declared.split { part(whole.figures.div_ceil(2)) } else { whole };
        let waves = declared
            .split
            .then(|| part(whole.figures / 2))
            .into_iter()
            .chain(declared.waves.iter().map(|&wave| self.bare(wave)));
        let add = |(count, weight): (u8, u16), wave: Troops| {
            (
                count.saturating_add(wave.backs(book, &attacker).into()),
                weight.saturating_add(wave.weight(book, &defender, &mut Log::silent())),
            )
        };
        let (own, theirs) = (self.ground.footing(unit, target)?, self.ground.footing(target, unit)?);
        Ok(Onset {
            attacker,
            defender,
            yell,
            distance: march.cost,
            going: march.going,
            tolls: march.tolls.saturating_add(march.passed.len() as u8),
            cover: self.cover(target, theirs.cover)?,
            uphill: [own.higher, theirs.higher],
            flank: self.ground.behind(unit, target)?,
            waves: waves.fold((0, 0), add),
            reaction: Reaction::Stand,
        })
    }
}

impl Field {
    pub(super) fn order_forecast(
        &self,
        look: Look,
        giver: UnitId,
        command: CommandId,
    ) -> Asked<Option<Forecast>> {
        let (channel, side, book) = (look.channel(giver, command)?, self.armies.side(giver), look.book());
        let odds =
            Once(|play: &mut Play| channel.roll(book, side, play)).odds(|heed| heed.unwrap_or(Heed::Stays));
        let read =
            |heed: Heed| (heed.words().to_owned(), [Some(side), None, Some(side.enemy())][heed as usize]);
        let title = say!("If {} gives {} an order", giver, command);
        Ok((channel != Channel::Free).then(|| {
            Forecast::new((&title, &self.armies.scenario), odds, read, |log| _ = channel.modifier(book, log))
        }))
    }

    pub(super) fn move_forecast(&self, look: Look, unit: UnitId, march: &March, dice: u8) -> Forecast {
        let (troops, book) = (look.bare(unit), look.book());
        let roll = |play: &mut Play| {
            let stride = troops.stride(book, dice, play)?;
            Ok((stride.inches + HAIR < march.cost, stride.dps(book, &troops, march.going, play.log) > 0))
        };
        let read = |(short, disrupted): (bool, bool)| {
            let words = format!(
                "{}{}",
                if short { "stops short" } else { "gets there" },
                if disrupted { ", disrupted" } else { "" }
            );
            (words, (short == disrupted).then_some(if short { troops.side.enemy() } else { troops.side }))
        };
        let (title, [least, _, most]) = (say!("The dice for {}", unit), troops.spread(book));
        Forecast::new(
            (&title, &self.armies.scenario),
            Once(roll).odds(|end| end.unwrap_or_default()),
            read,
            |log| {
                log.note(rule::move_dice, || {
                    say!(
                        "{} of {} to {}, for a move of {}",
                        if dice == 1 { "One die" } else { "Two dice" },
                        least,
                        most,
                        march.cost
                    )
                });
            },
        )
    }

    pub(super) fn foresee_fire(
        &self,
        look: Look,
        [unit, target]: [UnitId; 2],
        volley: &Volley,
        preview: &mut Preview,
    ) {
        let (book, marked) = (look.book(), volley.target.arm.is_general());
        let tolls = Once(|play: &mut Play| volley.roll(book, play));
        let harm = |toll: &Option<Toll>| {
            let (toll, mut after) = (toll.unwrap_or_default(), volley.target);
            let lost = after.absorb(book, toll.hits).saturating_add(toll.kills).min(after.figures).min(MANY);
            Reverse((lost, if lost > 0 { 0 } else { after.dps - volley.target.dps }, marked && toll.risk))
        };
        let read = |Reverse((lost, dps, risk))| {
            let words = match (lost, dps) {
                _ if risk => "he is at risk".to_owned(),
                (0, 0) => return ("no effect".to_owned(), None),
                (0, _) => format!("takes {}", counted(dps, "DP")),
                (MANY, _) => format!("loses {MANY} or more figures"),
                _ => format!("loses {}", counted(lost, "figure")),
            };
            (words, Some(volley.firer.side))
        };
        let title = say!("If {} fires on {}", unit, target);
        preview.forecasts.push(Forecast::new(
            (&title, &self.armies.scenario),
            tolls.odds(harm),
            read,
            |log| volley.foretell(book, log),
        ));
        let mishaps = tolls.odds(|toll| {
            toll.map(|toll| [toll.low && volley.manner == Manner::Pour, toll.jammed, toll.burst])
                .unwrap_or_default()
        });
        let risks = [
            (rule::fire_pour, "runs low on ammunition"),
            (rule::fire_gatling, "jams"),
            (rule::gun_burst, "bursts a gun, having fired last turn"),
        ];
        for (nth, (rule, words)) in risks.into_iter().enumerate() {
            let percent = (100.0 * mishaps.chance(|it| it[nth])).round() as i32;
            preview.remarks.extend(
                (percent > 0).then(|| {
                    self.remark(Tone::Warning, rule, say!("A {}% chance that it {}", percent, words))
                }),
            );
        }
        let shed = look.would_shed(unit);
        preview.remarks.extend((shed > 0).then(|| {
            self.remark(
                Tone::Warning,
                rule::dp_rates,
                say!("If it held its fire, it would shed {}", counted(shed, "DP")),
            )
        }));
    }

    /// Whom each unit would pick if told to fire, and what it could expect.
    pub(super) fn foresee_volleys(&self, look: Look, units: &[UnitId], preview: &mut Preview) -> Asked<()> {
        for &unit in units {
            if let Some(shot) = look.best_shots(unit)?.first() {
                let mean = format!("{:.1}", look.volley(unit, shot, Manner::Plain)?.expected(look.book()));
                preview.note(self.remark(
                    Tone::Plain,
                    rule::fire_hits,
                    say!("{} may expect {} hits on {}", unit, mean, shot.target),
                ));
            }
        }
        Ok(())
    }

    /// `after` is the battle once the first die has been moved.
    pub(super) fn foresee_charge(
        &self,
        look: Look,
        after: &Field,
        declared: &Declaration,
        preview: &mut Preview,
    ) -> Asked<()> {
        let (&Declaration { unit, target, .. }, book) = (declared, look.book());
        let (Some(&Task::React(charge)), true) = (after.roster.tasks.last(), look.ground.measures()) else {
            return Ok(());
        };
        let route = look.survey(unit, &[Leg::Charge { target, bearing: declared.bearing }])?;
        let march = look.price(unit, &route, Gait::Charge, Limit::of(f64::INFINITY))?;
        let (onset, path) = (look.onset(declared, &march)?, route.path(usize::MAX));
        if let Some(token) = self.token(look, unit) {
            let ghost = Ghost::new(Token { pose: route.end(), ..token }, path);
            preview.ghosts.push(Ghost {
                distance: march.inches,
                spent: march.cost,
                allowance: onset.attacker.charge_reach(book),
                ..ghost
            });
        }
        if let Leave::Roll(daring) = look.may_declare(declared)? {
            let (needs, rule, words) = daring.terms(book);
            preview.note(self.remark(Tone::Warning, rule, say!(words, needs)));
        }
        if declared.yell {
            preview.note(self.remark(
                Tone::Warning,
                rule::yell_fail,
                say!("If it does not get there, it routs"),
            ));
        }
        let open = after.looking(|later| later.sized_up(charge).map(|charge| later.reactions(&charge)))?;
        let shown = open
            .iter()
            .enumerate()
            .filter(|&(nth, &reaction)| nth == 0 || matches!(reaction, Reaction::Counter | Reaction::Evade));
        preview.forecasts.extend(
            shown.map(|(_, &reaction)| self.charge_forecast(look, target, Onset { reaction, ..onset })),
        );
        Ok(())
    }

    fn charge_forecast(&self, look: Look, target: UnitId, onset: Onset) -> Forecast {
        let (book, side) = (look.book(), onset.attacker.side);
        let alike = |end: &Progress| match end.upshot() {
            upshot if upshot.wins() => Upshot::Wins(Flight::Retreat),
            Upshot::Short => Upshot::Halts,
            Upshot::Recoils(_) => Upshot::Recoils(Flight::Retreat),
            Upshot::Beaten(_) => Upshot::Beaten(Flight::Retreat),
            upshot => upshot,
        };
        let read = |upshot| {
            let (words, favours) = match upshot {
                Upshot::Wins(_) | Upshot::Scatters(_) => ("the enemy breaks", Some(side)),
                Upshot::Locked => ("the melee goes on", None),
                Upshot::Evaded => ("they get away", None),
                Upshot::Short | Upshot::Halts => ("it stops short", Some(side.enemy())),
                Upshot::Recoils(_) => ("it breaks on the way in", Some(side.enemy())),
                Upshot::Beaten(_) => ("it is beaten in melee", Some(side.enemy())),
            };
            (words.to_owned(), favours)
        };
        let answer = ["stands", "fires", "pours on fire", "tries to get up", "counter-charges", "evades"]
            [onset.reaction as usize];
        let (title, odds) = (
            say!("The charge, if {} {}", target, answer),
            Attack { book, onset, to_the_end: false }.odds(alike),
        );
        Forecast::new((&title, &self.armies.scenario), odds, read, |log| {
            log.note(rule::charge_steps, || say!("Its test to close, before any fire"));
            onset.closing_test(onset.attacker).modifier(book, log);
            let round = onset.round(book, [onset.attacker, onset.defender], true, log);
            for nth in (0..2).filter(|_| onset.reaction != Reaction::Evade) {
                log.note(rule::melee_score, || say!("In melee, {}", round.parties[nth].lead.who));
                round.modifier(book, nth, log);
            }
        })
    }
}

//! What a drag or an action would come to, found by trying it on a copy of the battle.

use super::choices::order;
use super::drill::{Drilled, Evolution, excuse};
use crate::battle::Field;
use crate::book::rule;
use crate::procedures::charge::{Affair, Onset, Wish};
use crate::procedures::check::Check;
use crate::roster::{Bidding, Choice, Mark};
use crate::turn::Look;
use crate::turn::charge::{CLOSE, WISH};
use crate::turn::command::{RECALL, REGAIN};
use crate::turn::march::Gait;
use linstock_core::action::{Action, Drag, Intent, Leg};
use linstock_core::contract::Scope;
use linstock_core::log::{EventKind, Log};
use linstock_core::measure::signed;
use linstock_core::text::Who;
use linstock_core::view::{Ghost, Preview, Tone};
use linstock_core::{Asked, Point, Side, UnitId, refuse, say};
use linstock_field::Map;

/// The most attacks of one order that are given odds.
const FORECASTS: usize = 3;

impl Field {
    pub fn foresee(&self, scope: &Scope, intent: &Intent) -> Preview {
        let scenario = &self.armies.scenario;
        Preview::tried(scenario, |preview| self.looking(|look| self.try_out(look, scope, intent, preview)))
    }

    fn try_out(&self, look: Look, scope: &Scope, intent: &Intent, preview: &mut Preview) -> Asked<()> {
        scope.allows(intent, &self.armies.scenario, rule::player_roles)?;
        let owed = self.owed(scope.side)?;
        intent.actors().into_iter().try_for_each(|unit| look.own(unit, scope.side))?;
        preview.action = match intent {
            Intent::Drag(drag) => self.answer_drag(look, owed, drag, preview)?,
            Intent::Action { action } => Some(action.clone()),
        };
        let Some(action) = preview.action.clone() else { return Ok(()) };
        let mut log = Log::full();
        let after = self.after(scope.side, &action, &mut log)?;
        if matches!(action, Action::Move { .. } | Action::Deploy { .. }) {
            self.ghosts(look, &after, &log, &action, preview);
            after.looking(|later| after.prospects(later, &action, preview))?;
        }
        self.odds(look, scope.side, owed, &action, preview)
    }

    fn answer_drag(
        &self,
        look: Look,
        owed: Choice,
        drag: &Drag,
        preview: &mut Preview,
    ) -> Asked<Option<Action>> {
        let (map, lead) = self.table.dragging(drag)?;
        let side = self.armies.side(lead);
        let hostile = |&other: &UnitId| {
            self.armies.side(other) != side && map.has(other) && !self.armies.is_commander(other)
        };
        let enemy = drag.onto.filter(hostile).filter(|_| !self.armies.is_commander(lead));
        match (owed, enemy) {
            (Choice::Deploy(_), _) => {
                let (action, why) = map
                    .plan_deployment(drag, |action| self.after(side, action, &mut Log::silent()).map(drop));
                preview.refusal = why.and_then(|halt| self.objection(halt));
                Ok(action)
            }
            (Choice::Close(_), Some(target)) => {
                preview.prompt = Some(self.words(say!("Let go to close on {}.", target)));
                Ok(Some(order(CLOSE, &[lead], Some(target))))
            }
            (Choice::Close(_), None) => {
                refuse!(rule::close_phase, "Drag {} onto the enemy that it is to close on", lead)
            }
            (Choice::Command(_) | Choice::Free(_), Some(target))
                if Onset::Charge.suits(&look.troops(lead)).is_ok() =>
            {
                preview.prompt = Some(self.words(say!("Let go to charge {}.", target)));
                Ok(Some(Action::march(lead, vec![Leg::Charge { target, bearing: 0.0 }])))
            }
            (Choice::Command(_) | Choice::Free(_), _) => self.plan_move(look, map, owed, drag, preview),
            _ => refuse!(rule::seq_orders_phase, "Troops move in the Orders phase"),
        }
    }

    /// Of several pieces, only those go that can take one order with the first of the troops.
    fn plan_move(
        &self,
        look: Look,
        map: &Map,
        owed: Choice,
        drag: &Drag,
        preview: &mut Preview,
    ) -> Asked<Option<Action>> {
        let able = |unit| {
            if matches!(owed, Choice::Free(_)) { look.is_free(unit) } else { look.may_order(unit).is_ok() }
        };
        let (lead, troops) = (drag.units[0], drag.units.iter().copied().filter(|&unit| able(unit)));
        let group = match troops.clone().next() {
            Some(_) if matches!(owed, Choice::Free(_)) => troops.clone().collect(),
            Some(first) => look.group(first, |unit| troops.clone().any(|it| it == unit))?,
            None => [lead].into_iter().collect(),
        };
        let stays = |&unit: &UnitId| !group.contains(&unit) && !self.armies.is_commander(unit);
        if let Some(unit) = drag.units.iter().copied().find(stays) {
            preview.note(self.remark(
                Tone::Warning,
                rule::cmd_group,
                say!("{} is not of this group, and stays", unit),
            ));
        }
        let turn = drag.facing.map_or(0.0, |facing| signed(facing - map.pose(lead).facing()));
        if group[..] != [lead] {
            let wheel = Evolution { map, units: &group, turn, shift: Point::default() };
            let (from, on_the_spot) = (map.pose(lead).at(), drag.to.distance(map.pose(lead).at()) < 0.05);
            let shift = if on_the_spot { Point::default() } else { drag.to - wheel.swung(from) };
            let (action, why) = self.evolve(Evolution { shift, ..wheel });
            preview.refusal = why.and_then(|halt| self.objection(halt));
            return Ok(action);
        }
        // Pointing at an enemy is only a wish to get near him.
        let (onto, drill) = (
            drag.onto.filter(|&it| self.armies.side(it) == self.armies.side(lead)),
            Drilled { look, gait: self.gait() },
        );
        let plan = match onto.filter(|&host| {
            self.armies.is_commander(lead) && map.has(host) && !self.armies.is_commander(host)
        }) {
            Some(host) => map.plan_join(lead, host, &drill),
            None => map.plan(lead, map.snapped(lead, drag), &drill),
        };
        preview.refusal = plan.short.and_then(|short| self.objection(excuse(lead, short).into()));
        Ok((!plan.legs.is_empty()).then(|| Action::march(lead, plan.legs)))
    }

    fn ghosts(&self, look: Look, after: &Field, log: &Log, action: &Action, preview: &mut Preview) {
        let Some(map) = &self.table.map else { return };
        for (nth, unit) in action.actors().into_iter().enumerate() {
            let Some(mut token) = after.token(unit) else { continue };
            let trails =
                log.events.iter().filter_map(|event| event.trail.as_ref()).filter(|trail| trail.unit == unit);
            let mut path: Vec<_> = trails.flat_map(|trail| trail.path.iter().copied()).collect();
            let legs = if let (Action::Move { moves }, true) = (action, self.roster.turn > 0) {
                &moves[nth].legs[..]
            } else {
                &[]
            };
            let march = match legs.first().map(Leg::target) {
                None => None,
                Some(_) if self.armies.is_commander(unit) => None,
                Some(Some(target)) => {
                    look.way_in(unit, target, Gait::Charge).ok().and_then(Result::ok).inspect(|charge| {
                        (token.pose, path) = (charge.end(), charge.path.clone());
                    })
                }
                Some(None) => look.survey(unit, legs, Gait::Brisk).ok(),
            };
            let distance = path.windows(2).map(|pair| pair[0].at().distance(pair[1].at())).sum();
            let (book, turned) = (look.book(), signed(token.pose.facing() - map.pose(unit).facing()));
            let (spent, allowance) = match (march, book.inches(look.troops(unit).rate(book))) {
                (Some(march), rate) => (march.spent * rate, march.limit * rate),
                _ if legs.is_empty() => (0.0, 0.0),
                _ => (distance, book.inches(book.cmd_actions.ride)),
            };
            preview.ghosts.push(Ghost { distance, spent, allowance, turned, ..Ghost::new(token, path) });
        }
        for event in log.events.iter().filter(|event| event.kind == EventKind::Effect) {
            let told = [rule::terrain_classes, rule::move_through, rule::cmd_regain]
                .into_iter()
                .find(|it| event.rule.as_deref() == Some(it.0));
            let tone = if told == Some(rule::cmd_regain) { Tone::Good } else { Tone::Warning };
            told.into_iter().for_each(|rule| preview.note(self.remark(tone, rule, event.text.clone())));
        }
    }

    /// What a move leaves a piece able to do, in a battle where it has just been made.
    fn prospects(&self, look: Look, action: &Action, preview: &mut Preview) -> Asked<()> {
        let Action::Move { moves } = action else { return Ok(()) };
        let (unit, mut note) =
            (moves[0].unit, |tone, rule, text| preview.note(self.remark(tone, rule, text)));
        if self.roster.turn == 0 || self.table.map.is_none() || moves[0].legs[0].target().is_some() {
            return Ok(());
        } else if self.armies.is_commander(unit) {
            let joins = self.roster[unit]
                .with
                .map(|host| say!("He joins {}: it checks better, and he shares its danger", host));
            joins.into_iter().for_each(|text| note(Tone::Plain, rule::cmd_risk, text));
            return Ok(());
        }
        if look.has(unit, Mark::Marched) {
            note(Tone::Plain, rule::move_march, say!("A march move: no firing in this turn"));
        }
        if let Some(shot) = look.usual_shot(unit)? {
            note(
                Tone::Good,
                rule::fire_target,
                say!("{} will have a shot at {}, at {}", unit, shot.target, shot.range),
            );
        }
        if let Some(target) = look.may_close(unit).ok().map(|()| look.quarry(unit)).transpose()?.flatten() {
            note(Tone::Good, rule::close_check, say!("{} will be able to close on {}", unit, target));
        }
        Ok(())
    }

    fn odds(
        &self,
        look: Look,
        side: Side,
        owed: Choice,
        action: &Action,
        preview: &mut Preview,
    ) -> Asked<()> {
        match (owed, action) {
            (Choice::React(charge), Action::Answer { values }) => {
                let wishes = look.wishes(charge.on, charge.flank);
                let wish = wishes
                    .iter()
                    .find(|wish| values.get(WISH).is_some_and(|it| it == wish.id()))
                    .or(wishes.first());
                let affair =
                    Affair { wish: wish.copied(), ..look.affair(Onset::Impulse, charge.by, charge.on)? };
                preview.forecasts.push(self.affair_forecast(&affair));
            }
            (Choice::Aim(_), Action::Order { units, target: Some(target), .. }) => {
                preview.forecasts.push(self.fire_forecast(look, units[0], *target)?)
            }
            (Choice::Close(_), Action::Order { units, target, .. }) => {
                for &unit in units.iter().take(FORECASTS) {
                    let Some(target) = target.or(look.quarry(unit)?) else { continue };
                    preview.forecasts.push(self.affair_forecast(&look.affair(Onset::Close, unit, target)?));
                }
            }
            (Choice::Command(_), Action::Order { order, units, target })
                if order == REGAIN || order == RECALL =>
            {
                let (ratings, general) = (look.ratings(units[0]), target.unwrap_or(units[0]));
                let check = Check::on(
                    Who::Unit(units[0]),
                    side,
                    if order == REGAIN { ratings.initiative } else { ratings.leadership },
                );
                let title = (say!("Getting {} into command, for one OE", general), rule::cmd_regain);
                preview.forecasts.push(self.check_forecast(
                    &check,
                    title,
                    side,
                    ["in command", "still cut off"],
                ));
            }
            (Choice::Command(_) | Choice::Free(_), _) => {
                self.odds_of_order(look, side, owed, action, preview)?
            }
            _ => {}
        }
        Ok(())
    }

    fn odds_of_order(
        &self,
        look: Look,
        side: Side,
        owed: Choice,
        action: &Action,
        preview: &mut Preview,
    ) -> Asked<()> {
        let moves = if let Action::Move { moves } = action { &moves[..] } else { &[] };
        for (unit, target) in
            moves.iter().filter_map(|one| Some((one.unit, one.legs[0].target()?))).take(FORECASTS)
        {
            let affair = look.affair(Onset::Charge, unit, target)?;
            let wishes: &[Wish] = look.wishes(target, affair.flank);
            let answers = wishes.iter().map(|&wish| Some(wish)).chain(wishes.is_empty().then_some(None));
            preview.forecasts.extend(
                answers
                    .take(if moves.len() > 1 { 1 } else { FORECASTS })
                    .map(|wish| self.affair_forecast(&Affair { wish, ..affair })),
            );
        }
        let Some(errand) = look.errand(action).ok().filter(|_| matches!(owed, Choice::Command(_))) else {
            return Ok(());
        };
        let Some(leader) = errand.leader else {
            preview.note(self.remark(
                Tone::Good,
                rule::cmd_group,
                say!("This follows the last order, and costs no OE"),
            ));
            return Ok(());
        };
        let hard = if errand.bidding == Bidding::Manoeuvre { "a hard" } else { "a simple" };
        let title = (
            say!("{} is {} order, and takes one OE of {}", errand.bidding.words(), hard, leader),
            rule::cmd_actions,
        );
        preview.forecasts.push(self.check_forecast(
            &look.order_check(leader, errand.bidding),
            title,
            side,
            ["obeyed", "not obeyed"],
        ));
        Ok(())
    }
}

//! Before the first turn: the scouting contest, deployment and who starts.

use super::changes::Change;
use super::{List, Look, Referee};
use crate::army::Deployment;
use crate::book::rule;
use crate::procedures::scouting::{self, FirstTurn};
use crate::roster::{Choice, Task, only};
use crate::troops::IMPASSABLE;
use linstock_core::action::{Action, Leg, Move, Placing};
use linstock_core::form::{Answers, Field, Form};
use linstock_core::log::EventKind;
use linstock_core::measure::HAIR;
use linstock_core::odds::Procedure;
use linstock_core::{Asked, Pose, Refusal, Side, UnitId, refuse, say};
use linstock_field::geometry::contains;
use linstock_field::{Rect, deploy};

pub const HIDE: &str = "hide";
pub const REVEAL: &str = "reveal";
pub const STARTS: &str = "starts";

pub fn first_turn_form() -> Form {
    let choice = Field::choice(STARTS, "The first turn", [("we", "We start"), ("they", "They start")]);
    Form {
        rule: Some(rule::turn_first.as_str().into()),
        ..Form::new("Your scouts have the measure of the enemy. Who starts?", vec![choice])
    }
}

impl Look<'_> {
    /// Whether a footprint is wholly inside the source's deployment zone.
    pub fn in_zone(&self, side: Side, rect: &Rect) -> bool {
        let (outlook, zone) = (self.armies.outlook(side), &self.book().deploy_zone);
        outlook.advance(rect).1 <= zone.depth + HAIR && outlook.margin(rect) >= zone.ends - HAIR
    }

    /// Whether it is of a kind to go forward, were its side to out-scout.
    pub fn is_scout(&self, unit: UnitId) -> bool {
        self.troops(unit).class.is_light() && self.parent(unit).is_none() && self.roster[unit].is_placed()
    }

    /// Checks that a piece may start the battle where it stands.
    pub fn may_start(&self, unit: UnitId) -> Asked<()> {
        if !self.ground.measures() {
            return Ok(());
        }
        let (side, rect, zone) = (self.armies.side(unit), self.rect(unit), &self.book().deploy_zone);
        if self.armies.deployment == Deployment::Scouted && !self.in_zone(side, &rect) {
            if self.armies.outlook(side).margin(&rect) < zone.ends - HAIR {
                return refuse!(
                    rule::deploy_zone,
                    "{} must keep {} from the ends of the table",
                    unit,
                    zone.ends
                );
            }
            self.may_go_forward(unit)?;
        }
        if let Some(parent) = self.parent(unit).filter(|_| self.troops(unit).class.is_guns())
            && self.ground.touching(unit, &[parent])?.is_empty()
        {
            return refuse!(rule::attach_gun_start, "{} must start in touch with {}", unit, parent);
        }
        self.keeps_leash(unit)
    }

    fn may_go_forward(&self, unit: UnitId) -> Asked<()> {
        let (side, book) = (self.armies.side(unit), self.book());
        let (outlook, depth) = (self.armies.outlook(side), book.deploy_zone.depth);
        let (stage, beyond) = (self.roster.choice(), outlook.advance(&self.rect(unit)).1 - depth);
        let (scouted, scout) = (self.roster.scouted, self.is_scout(unit));
        match () {
            _ if stage.is_some() && scout && scouted.is_none() => {
                refuse!(rule::deploy_equal, "Neither side has out-scouted, so {} cannot deploy forward", unit)
            }
            _ if scouted != Some(side) => {
                refuse!(rule::deploy_zone, "{} must be within {} of its own edge", unit, depth)
            }
            _ if !scout => refuse!(
                rule::deploy_forward,
                "{} cannot deploy forward: only units of light troops can",
                unit
            ),
            _ if stage != Some(Choice::Forward(side)) => {
                refuse!(
                    rule::deploy_forward_last,
                    "{} can go forward once the rest of the army is ready",
                    unit
                )
            }
            _ if beyond > book.deploy_forward.reach + HAIR => {
                refuse!(
                    rule::deploy_forward,
                    "{} may be only {} beyond the zone",
                    unit,
                    book.deploy_forward.reach
                )
            }
            _ if beyond > outlook.depth() - 2.0 * depth + HAIR => {
                refuse!(rule::deploy_forward, "{} cannot deploy in the enemy's zone", unit)
            }
            _ => self.is_unseen(unit),
        }
    }

    fn is_unseen(&self, unit: UnitId) -> Asked<()> {
        let reach = self.book().deploy_discovery.reach;
        for enemy in self.pieces(self.armies.side(unit).enemy()) {
            if self.finds(enemy, &[self.ground.pose(enemy)], 0.0, &[unit])?.is_some() {
                return refuse!(rule::deploy_forward, "{} would be in sight of {}", unit, enemy);
            }
            if self.roster[unit].lurks && !self.ground.near(unit, reach, &[enemy])?.is_empty() {
                return refuse!(rule::deploy_discovery, "{} cannot hide within {} of {}", unit, reach, enemy);
            }
        }
        Ok(())
    }

    /// The limits on rearranging a scenario's own positions.
    fn may_rearrange(&self, unit: UnitId) -> Asked<()> {
        let (zone, apart) =
            (deploy::zone(&self.armies.scenario, self.armies.side(unit)), self.book().deploy_free.apart);
        if !contains(&zone, self.ground.pose(unit).at()) {
            return refuse!(rule::deploy_free, "{} must deploy inside its side's ground", unit);
        }
        match self.ground.near(unit, apart - 2.0 * HAIR, &self.enemies(unit))?.first() {
            Some(&enemy) => refuse!(rule::deploy_free, "{} cannot start within {} of {}", unit, apart, enemy),
            None => Ok(()),
        }
    }
}

impl Referee<'_, '_> {
    pub(super) fn open(&mut self) -> Asked<()> {
        let armies = self.armies;
        if armies.large {
            self.play.log.effect(rule::scale_figures, || {
                say!(
                    "The figures are large: every distance is multiplied by {}",
                    armies.book.scale_figures.factor.to_string()
                )
            });
        }
        if armies.deployment != Deployment::Scouted {
            return self.first_turn();
        }
        // Until now the armies have stood where the scenario has them, which is no secret.
        let look = self.look();
        let placed: Vec<UnitId> = Side::BOTH.into_iter().flat_map(|side| look.pieces(side)).collect();
        placed.into_iter().for_each(|unit| self.conceal(unit));
        let scouts = Side::BOTH.map(|side| armies.host(side).scouts);
        let names = Side::BOTH.map(|side| armies.scenario.sides[side.index()].name.as_str());
        let scouting::Scouted { winner, points } =
            scouting::contest(&armies.book, scouts, armies.desert, Some(names), self.play)?;
        self.roster.scouted = winner;
        self.roster.then([Task::FirstTurn]);
        let Some(side) = winner else {
            self.tell_test(rule::deploy_equal, || {
                say!("Neither side out-scouts, at {} to {}: both deploy in secret", points[0], points[1])
            });
            self.roster.then([Task::Decide(Choice::Deploy([true; 2])), Task::Unseal([true; 2])]);
            return Ok(());
        };
        let (loser, [own, other]) = (side.enemy(), [side, side.enemy()].map(|side| points[side.index()]));
        self.tell_test(rule::scout_win, || say!("{} out-scout {} by {} to {}", side, loser, own, other));
        self.play.log.effect(rule::deploy_order, || say!("{} must deploy first", loser));
        let forward = armies.of(side).any(|unit| self.look().is_scout(unit));
        let deploys = |side| Task::Decide(Choice::Deploy(only(side)));
        let stages = [deploys(loser), Task::Unseal(only(loser)), deploys(side)].into_iter();
        let stages = stages.chain(forward.then_some(Task::Decide(Choice::Forward(side))));
        self.roster.then(stages.chain([Task::Unseal(only(side))]));
        Ok(())
    }

    pub(super) fn unseal(&mut self, sides: [bool; 2]) -> Asked<()> {
        for side in Side::BOTH.into_iter().filter(|side| sides[side.index()]) {
            let (lurking, mut shown): (List, List) =
                self.look().hidden(side).into_iter().partition(|&unit| self.roster[unit].lurks);
            shown.sort_by_key(|&unit| self.armies.is_commander(unit));
            shown.into_iter().for_each(|unit| self.show(unit));
            self.play.log.discovery(rule::deploy_zone, || say!("{} set out their army", side));
            for unit in lurking {
                self.play.log.effect(rule::deploy_hidden, || say!("{} is hidden somewhere", unit));
            }
        }
        Ok(())
    }

    pub(super) fn first_turn(&mut self) -> Asked<()> {
        let first = match (self.armies.scenario.first, self.roster.scouted) {
            (Some(first), _) => first,
            (None, Some(side)) => {
                self.roster.then([Task::Decide(Choice::FirstTurn(side))]);
                return Ok(());
            }
            (None, None) => {
                let first = FirstTurn.run(self.play)?;
                self.tell_test(rule::turn_first, || say!("{} have the first turn", first));
                first
            }
        };
        self.roster.first = first;
        self.roster.then([Task::Begin]);
        if self.armies.deployment == Deployment::Free {
            self.roster.then([first.enemy(), first].map(|side| Task::Decide(Choice::Deploy(only(side)))));
        }
        Ok(())
    }

    pub(super) fn choose_first(&mut self, side: Side, values: &Answers) -> Asked<()> {
        let given =
            first_turn_form().fill(values).map_err(|problem| Refusal::malformed(problem.to_string()))?;
        let (first, words) = match given.word(STARTS) {
            "we" => (side, "{} take the first turn"),
            _ => (side.enemy(), "{} leave the first turn to the enemy"),
        };
        self.roster.first = first;
        self.instead([Task::Begin]);
        self.play.log.effect(rule::turn_first, || say!(words, side));
        Ok(())
    }

    pub(super) fn deploy(&mut self, side: Side, stage: Choice, action: &Action) -> Asked<()> {
        let actors = action.actors();
        if let Some(&unit) =
            actors.iter().find(|&&unit| stage == Choice::Forward(side) && !self.look().is_scout(unit))
        {
            return refuse!(
                rule::deploy_forward_last,
                "{} is in its place: only light troops move now",
                unit
            );
        }
        let officers = self.look().commanders(side);
        let posts: Vec<Pose> = officers.iter().map(|&officer| self.ground.pose(officer)).collect();
        match (action, stage) {
            (Action::Done, Choice::Deploy([true, true])) => {
                self.instead([Task::Decide(Choice::Deploy(only(side.enemy())))])
            }
            (Action::Done, _) => self.instead([]),
            _ if actors.is_empty() => return refuse!(rule::deploy_order, "The armies are still deploying"),
            (Action::Deploy { places }, _) => self.set_out(places)?,
            (Action::Move { moves }, _) => moves.iter().try_for_each(|one| self.arrange(one))?,
            (Action::Order { order, target: None, .. }, _) if order == HIDE || order == REVEAL => {
                actors.iter().try_for_each(|&unit| self.lurk(unit, order == HIDE, stage))?
            }
            _ => return refuse!(rule::deploy_order, "The armies are still deploying"),
        }
        for &unit in &actors {
            let look = self.look();
            look.attachments(unit).chain([unit]).rev().try_for_each(|piece| look.may_start(piece))?;
            if self.armies.deployment == Deployment::Free && matches!(action, Action::Deploy { .. }) {
                look.may_rearrange(unit)?;
            }
            let home = look.ground.measures() && look.in_zone(side, &look.rect(unit));
            self.roster[unit].lurks &= !home;
        }
        // Troops carry their commanders with them, and shoulder others aside.
        let mut shifted = officers.into_iter().zip(posts).filter(|&(it, was)| self.ground.pose(it) != was);
        shifted.try_for_each(|(officer, _)| self.look().may_start(officer))
    }

    fn set_out(&mut self, places: &[Placing]) -> Asked<()> {
        if !self.ground.measures() {
            return Err(Refusal::malformed("At a real table the players set out the figures").into());
        }
        let named: List = places.iter().map(|placing| placing.unit).collect();
        let trains = named.iter().map(|&unit| self.pick_up(unit, &named)).collect::<Vec<_>>();
        named.iter().for_each(|&unit| self.ground.remove(unit));
        for &Placing { unit, to } in places {
            let (shape, closed) =
                (self.look().shape(unit), self.look().troops(unit).class.closed(self.book()));
            let room = self.ground.room(unit, to, shape, IMPASSABLE.or(closed));
            room.map_err(|crowded| self.look().crowded(unit, crowded))?;
            self.ground.place(unit, to, shape);
            let rule = if self.roster[unit].is_hidden() { rule::deploy_zone } else { rule::deploy_free };
            let forward = self.roster[unit].is_hidden()
                && !self.look().in_zone(self.armies.side(unit), &self.look().rect(unit));
            let (rule, words) =
                if forward { (rule::deploy_forward, "{} goes forward") } else { (rule, "{} takes post") };
            self.tell(EventKind::Move, rule, unit, Vec::new(), || say!(words, unit));
        }
        trains.into_iter().for_each(|train| self.set_down(train));
        Ok(())
    }

    /// Before the battle, any formation or place in a battalion is had for nothing.
    fn arrange(&mut self, &Move { unit, ref legs }: &Move) -> Asked<()> {
        match &legs[..] {
            [Leg::Change { to }] => match Change::named(to)? {
                Change::Form(asking) => self.form(unit, asking),
                Change::Post(post) => self.post(unit, post),
            },
            _ => refuse!(rule::deploy_order, "Units are placed, not marched, while the armies deploy"),
        }
    }

    fn lurk(&mut self, unit: UnitId, hide: bool, stage: Choice) -> Asked<()> {
        let (look, side) = (self.look(), self.armies.side(unit));
        if stage != Choice::Forward(side) || (look.ground.measures() && look.in_zone(side, &look.rect(unit)))
        {
            return refuse!(rule::deploy_discovery, "{} can hide only once it has deployed forward", unit);
        }
        if self.roster[unit].lurks == hide {
            return refuse!(
                rule::deploy_hidden,
                if hide { "{} is hiding already" } else { "{} is not hiding" },
                unit
            );
        }
        self.roster[unit].lurks = hide;
        let words = if hide { "{} hides" } else { "{} will stand in the open" };
        self.tell(EventKind::Effect, rule::deploy_hidden, unit, Vec::new(), || say!(words, unit));
        Ok(())
    }
}

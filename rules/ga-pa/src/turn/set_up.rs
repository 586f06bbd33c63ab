//! Placing the armies, and bringing on those who come late.

use super::{List, Referee};
use crate::book::rule;
use crate::roster::{Choice, Mark, Task, Whereabouts};
use crate::troops::IMPASSABLE;
use linstock_core::action::{Action, Leg, Move, Placing};
use linstock_core::dice::{Draw, Read};
use linstock_core::log::EventKind;
use linstock_core::measure::HAIR;
use linstock_core::terrain::Figure;
use linstock_core::{Asked, CommandId, Pose, Refusal, Side, UnitId, refuse, say};
use linstock_field::geometry::distance_to;

impl Referee<'_, '_> {
    pub(super) fn open(&mut self) {
        let terms = &self.armies.terms;
        if let Some(invader) = terms.invader {
            self.play.log.effect(rule::pre_strategic, || say!("{} are the invaders", invader));
        }
        if let Some(engagement) = terms.engagement {
            self.play
                .log
                .effect(rule::pre_scenarios, || say!("{} attack: {}", terms.attacker, engagement.words()));
        }
        self.play.log.cite(rule::seq_parts);
        let sides = [terms.attacker.enemy(), terms.attacker];
        let [first, second] = sides.map(|side| &self.armies.host(side).commands);
        let by_turns = (0..first.len().max(second.len()))
            .flat_map(|nth| [(sides[0], first.get(nth)), (sides[1], second.get(nth))])
            .filter_map(|(side, command)| Some(Task::SetUp(side, Some(*command?))));
        self.roster.then([Task::Begin]);
        match terms.engagement {
            _ if !terms.deploy => {}
            Some(_) => self.roster.then(by_turns),
            None => self.roster.then(sides.map(|side| Task::SetUp(side, None))),
        }
    }

    /// Sets down those of a side's awaited pieces that are wanted and have room.
    fn bring_on(&mut self, side: Side, wanted: impl Fn(UnitId) -> bool) -> List {
        let (host, mut come) = (self.armies.host(side), List::new());
        for &unit in host.units.iter().chain(&host.commanders).filter(|&&unit| wanted(unit)) {
            let (awaited, shape) =
                (self.roster[unit].whereabouts == Whereabouts::Awaited, self.look().shape(unit));
            if awaited && self.ground.arrive(unit, shape, IMPASSABLE) {
                self.roster[unit].whereabouts = Whereabouts::Present;
                come.push(unit);
            }
        }
        come
    }

    fn offer_to_place(&mut self, side: Side, pieces: List) {
        if !pieces.is_empty() {
            pieces.into_iter().for_each(|unit| self.mark(unit, Mark::Placing));
            self.ask(Choice::Deploy(side));
        }
    }

    /// Commanders who have no troops of their own may be shifted with every command.
    pub(super) fn set_up(&mut self, side: Side, command: Option<CommandId>) {
        let armies = self.armies;
        let its =
            |unit| command.is_none_or(|it| armies.command(unit) == it) || armies.corps(unit).units.is_empty();
        self.bring_on(side, |unit| its(unit) && armies.scenario.unit(unit).arrives.is_none());
        let (look, mut pieces) = (self.look(), List::new());
        pieces.extend(look.units(side).filter(|&unit| its(unit)));
        pieces
            .extend(look.commanders(side).filter(|&unit| its(unit) && !pieces.is_empty()).collect::<List>());
        if let Some(command) = command.filter(|_| !pieces.is_empty()) {
            self.play.log.effect(rule::pre_set_up, || say!("{} place {}", side, command));
        }
        self.offer_to_place(side, pieces);
    }

    /// Whether the garrison is out, rolling for it if its time has come.
    fn sallies(&mut self, side: Side, garrison: CommandId) -> Asked<bool> {
        let (terms, corps) = (&self.book().pre_set_up, &self.armies.commands[garrison.index()]);
        let mut pieces = corps.units.iter().chain(&corps.general);
        if pieces.any(|&unit| self.roster[unit].whereabouts != Whereabouts::Awaited) {
            return Ok(true);
        } else if self.roster.turn < terms.sally_turn {
            return Ok(false);
        }
        let draw = Draw::d6(1u8, Read::AtLeast(terms.sally_roll.into()), Some(side));
        let out = self
            .play
            .roll(&draw, rule::pre_set_up, || say!("A sally, on {} or more", terms.sally_roll))?
            .value
            > 0;
        let text = || say!(if out { "{} sallies" } else { "{} stays behind its walls" }, garrison);
        self.tell(EventKind::Test, rule::pre_set_up, text);
        Ok(out)
    }

    pub(super) fn arrive(&mut self, side: Side) -> Asked<()> {
        let (armies, turn) = (self.armies, self.roster.turn);
        let garrison = armies.terms.garrison.filter(|_| side == armies.terms.attacker);
        let shut_in = match garrison {
            Some(garrison) if !self.sallies(side, garrison)? => Some(garrison),
            _ => None,
        };
        let due = |unit| {
            armies.scenario.unit(unit).arrives.unwrap_or(0) <= turn && Some(armies.command(unit)) != shut_in
        };
        let come = self.bring_on(side, due);
        let mut commands: Vec<CommandId> = come.iter().map(|&unit| armies.command(unit)).collect();
        commands.sort();
        commands.dedup();
        for command in commands {
            let words = if armies.lands(side) { "Coming ashore: {}" } else { "Coming onto the field: {}" };
            self.play.log.effect(rule::pre_set_up, || say!(words, command));
        }
        if armies.terms.deploy && armies.marches_on(side) {
            self.offer_to_place(side, come);
        }
        Ok(())
    }

    fn set_down(&mut self, side: Side, unit: UnitId, to: Pose) -> Asked<()> {
        let (look, berth) = (self.look(), self.book().inches(self.book().move_rates.berth));
        if distance_to(&self.armies.zone(side), Figure::Area, to.at()) > HAIR {
            return refuse!(rule::pre_set_up, "{} must be placed inside the marked ground", unit);
        }
        let (shape, enemies) = (look.shape(unit), look.enemies(unit));
        let room = self.ground.room(unit, to, shape, IMPASSABLE);
        room.map_err(|crowded| Refusal::new(rule::pre_set_up, crowded.why(unit)))?;
        self.ground.place(unit, to, shape);
        match self.ground.near(unit, berth, &enemies)?.first() {
            Some(&enemy) => refuse!(rule::move_rates, "{} cannot start within {} of {}", unit, berth, enemy),
            None => Ok(()),
        }
    }

    pub(super) fn deploy(&mut self, side: Side, action: &Action) -> Asked<()> {
        if let Some(unit) = action.actors().into_iter().find(|&unit| !self.look().has(unit, Mark::Placing)) {
            return refuse!(rule::pre_set_up, "{} is not among those to be placed now", unit);
        }
        let places = match action {
            Action::Deploy { places } if !places.is_empty() => places.clone(),
            Action::Move { moves } if !moves.is_empty() && self.roster.turn == 0 => {
                moves.iter().map(|one| self.draw_up(one)).collect::<Asked<_>>()?
            }
            _ => {
                return refuse!(
                    rule::pre_set_up,
                    "These troops are being placed, and can do nothing else yet"
                );
            }
        };
        let stood: Vec<Pose> = places.iter().map(|placing| self.ground.pose(placing.unit)).collect();
        places.iter().for_each(|placing| self.ground.remove(placing.unit));
        for (Placing { unit, to }, from) in places.into_iter().zip(stood) {
            self.set_down(side, unit, to)?;
            self.moved(rule::pre_set_up, unit, vec![from, to], || say!("{} takes its place", unit));
        }
        Ok(())
    }

    /// Changes a unit's formation for nothing, and finds it a place.
    fn draw_up(&mut self, &Move { unit, ref legs }: &Move) -> Asked<Placing> {
        let ([Leg::Change { to }], false) = (&legs[..], self.armies.is_commander(unit)) else {
            return refuse!(rule::pre_set_up, "Before the battle a unit is placed, not moved");
        };
        self.roster[unit].state = self.look().reformed(unit, self.roster[unit].state, to)?;
        let from = self.ground.pose(unit);
        Ok(Placing {
            unit,
            to: self.ground.room_near(unit, from, self.look().shape(unit), IMPASSABLE).unwrap_or(from),
        })
    }
}

//! What a unit could be told to do now, with the reason for whatever it cannot.

use crate::battle::Field;
use crate::book::rule;
use crate::roster::Shot;
use crate::troops::Round;
use crate::turn::Look;
use crate::turn::fire::FIRE;
use crate::turn::march::Change;
use linstock_core::action::{Action, Leg};
use linstock_core::contract::Battle;
use linstock_core::dice::Kindest;
use linstock_core::log::Log;
use linstock_core::view::{Choice, Remark, Tone};
use linstock_core::{Asked, Play, Side, UnitId, say};

impl Shot {
    pub fn order(&self) -> Action {
        Action::order(self.round.map_or(FIRE, Round::id), self.firer, Some(self.target))
    }
}

impl Field {
    /// A copy of the battle after an action, whatever its dice.
    pub(super) fn after(&self, side: Side, action: &Action) -> Asked<Field> {
        let mut copy = self.clone();
        copy.act(side, action, &mut Play::new(&mut Kindest, &mut Log::silent())).map(|()| copy)
    }

    pub(super) fn choices(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let mut choices = [self.fires(look, unit), self.charges(look, unit), self.changes(unit)].concat();
        let troops = look.troops(unit);
        if !troops.is_loose() {
            choices.push(self.manoeuvre("Face about", unit, Leg::About));
        }
        if self.table.map.is_none() {
            let leg = Leg::Go { inches: look.inches_left(unit), bearing: 0.0 };
            choices.push(self.manoeuvre("Move as far as it can", unit, leg));
        }
        choices
    }

    fn manoeuvre(&self, label: &str, unit: UnitId, leg: Leg) -> Choice {
        let action = Action::march(unit, vec![leg]);
        let refusal = self.objection(self.after(self.armies.side(unit), &action));
        Choice::new(label, action, rule::move_rates, refusal)
    }

    pub(super) fn changes(&self, unit: UnitId) -> Vec<Choice> {
        let labels = ["Form line", "Form column", "Lie down", "Get up", "Limber up", "Unlimber"];
        let apt = Change::ALL.into_iter().filter(|change| change.of(&self.roster[unit].troops).is_some());
        apt.map(|change| self.manoeuvre(labels[change as usize], unit, Leg::change(change.id()))).collect()
    }

    /// Each shot that it has, best first; then each kind of fire that it has no shot with.
    pub(super) fn fires(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let (marksman, loads) = (look.troops(unit).is_marksman(), look.loads(unit));
        let verb =
            |round: Option<Round>| round.map_or("Fire".to_owned(), |round| format!("Fire {}", round.id()));
        let rule = |round: Option<Round>| match round {
            Some(_) => rule::gun_ammunition,
            None if marksman => rule::skirmish_fire,
            None => rule::fire_dice,
        };
        // At a real table anything might be in sight.
        let shots: Vec<Shot> = look
            .shots(unit)
            .map(|shots| shots.into_iter().map(|(shot, _)| shot).collect())
            .unwrap_or_else(|_| {
                let marks = look.those(self.armies.side(unit).enemy(), |_| true);
                let ready = loads.iter().copied().filter(|&round| look.may_fire(unit, round).is_ok());
                let any = |round| {
                    marks.iter().map(move |&target| Shot {
                        firer: unit,
                        target,
                        round,
                        lie: Default::default(),
                        reacting: false,
                    })
                };
                ready.flat_map(any).filter(|&shot| look.fire_of(shot).is_ok()).collect()
            });
        let offered = shots.iter().map(|shot| {
            let whom = if marksman && !look.troops(shot.target).is_one_man() { "an officer of " } else { "" };
            Choice::new(
                format!("{} at {whom}{}", verb(shot.round), self.name(shot.target)),
                shot.order(),
                rule(shot.round),
                None,
            )
        });
        let idle = loads.iter().copied().filter(|&round| shots.iter().all(|shot| shot.round != round)).map(
            |round| {
                let nothing = || {
                    self.remark(Tone::Bad, rule::sight_line, &say!("It has no target in range and in sight"))
                };
                let why =
                    self.objection(look.may_fire(unit, round).map_err(Into::into)).unwrap_or_else(nothing);
                Choice::new(
                    verb(round),
                    Action::order(round.map_or(FIRE, Round::id), unit, None),
                    rule(round),
                    Some(why),
                )
            },
        );
        offered.chain(idle).collect()
    }

    /// Each charge that it could declare, nearest first.
    pub(super) fn charges(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        if !look.troops(unit).is_regiment() {
            return Vec::new();
        }
        let straight = |target| vec![Leg::Charge { target, bearing: 0.0 }];
        let charge = |(target, legs)| {
            Choice::new(
                format!("Charge {}", self.name(target)),
                Action::march(unit, legs),
                rule::charge_procedure,
                None,
            )
        };
        let (enemies, able) = (look.enemies(unit), look.may_charge(unit));
        let charges: Vec<Choice> = match &self.table.map {
            _ if able.is_err() => Vec::new(),
            None => enemies.iter().map(|&target| (target, straight(target))).map(charge).collect(),
            Some(map) => {
                let near =
                    look.ground.near(unit, look.book.charge_procedure.reach, &enemies).unwrap_or_default();
                near.into_iter()
                    .filter_map(|target| Some((target, look.plan_charge(map, unit, target, None).ok()?)))
                    .map(charge)
                    .collect()
            }
        };
        if !charges.is_empty() {
            return charges;
        }
        let why = able.err().map_or_else(
            || {
                self.remark(
                    Tone::Bad,
                    rule::charge_procedure,
                    &say!(
                        "It has no enemy to get at, in sight and within {}",
                        look.book.charge_procedure.reach
                    ),
                )
            },
            |why| Remark::refusal(&why, &self.armies.scenario),
        );
        vec![Choice {
            target: None,
            ..Choice::new("Charge", Action::march(unit, straight(unit)), rule::charge_procedure, Some(why))
        }]
    }
}

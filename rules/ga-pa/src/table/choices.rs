//! What one piece can be told to do, each with the reason if it cannot.

use crate::battle::Field;
use crate::book::rule;
use crate::kinds::Arm;
use crate::procedures::charge::Onset;
use crate::roster::{Choice as Owed, Mark};
use crate::troops::Formation;
use crate::turn::charge::CLOSE;
use crate::turn::command::{ACTIVATE, AIDE, RECALL, REGAIN};
use crate::turn::fire::FIRE;
use crate::turn::march::{DISMOUNT, MOUNT};
use crate::turn::orders::HOLD;
use crate::turn::{Gaze, Look};
use linstock_core::action::{Action, Leg};
use linstock_core::log::Log;
use linstock_core::view::Choice;
use linstock_core::{RuleId, UnitId, say};

/// How many enemies are offered as targets, nearest first.
const TARGETS: usize = 6;

pub fn order(word: &'static str, units: &[UnitId], target: Option<UnitId>) -> Action {
    Action::Order { order: word.into(), units: units.to_vec(), target }
}

impl Field {
    /// A choice that is disabled if the rules would refuse it.
    fn tried(&self, label: impl Into<String>, unit: UnitId, action: Action, rule: RuleId) -> Choice {
        let halt = self.after(self.armies.side(unit), &action, &mut Log::silent()).err();
        Choice::new(label, action, rule, halt.and_then(|halt| self.objection(halt)))
    }

    pub(super) fn choices(&self, look: Look, unit: UnitId, owed: Owed) -> Vec<Choice> {
        match owed {
            Owed::Command(_) if self.armies.is_commander(unit) => self.of_a_commander(look, unit),
            _ if self.armies.is_commander(unit) => Vec::new(),
            Owed::Deploy(_) if look.has(unit, Mark::Placing) && self.roster.turn == 0 => {
                self.changes(look, unit)
            }
            Owed::Command(_) => self.orders(look, unit),
            Owed::Free(_) if look.is_free(unit) => self.moves(look, unit),
            Owed::Aim(_) if look.may_choose_target(unit) != Ok(false) => {
                let shots =
                    look.shots(unit, TARGETS).map(|shots| shots.iter().map(|shot| shot.target).collect());
                let fire = |target| {
                    self.tried(
                        self.words(say!("Fire on {}", target)),
                        unit,
                        order(FIRE, &[unit], Some(target)),
                        rule::fire_target,
                    )
                };
                shots.unwrap_or_else(|_| look.enemies(unit)).into_iter().map(fire).collect()
            }
            Owed::Close(_) if look.troops(unit).arm() != Arm::Guns => {
                let close = |target| {
                    self.tried(
                        self.words(say!("Close on {}", target)),
                        unit,
                        order(CLOSE, &[unit], Some(target)),
                        rule::close_check,
                    )
                };
                self.within(look, unit, look.book().close_check.reach).into_iter().map(close).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The nearest few enemies that a unit has before it. At a real table, all.
    fn within(&self, look: Look, unit: UnitId, reach: u16) -> Vec<UnitId> {
        let enemies = look.enemies(unit);
        let Ok(near) = look.ground.near(unit, look.book().inches(reach), &enemies) else {
            return enemies.to_vec();
        };
        let before =
            |&enemy: &UnitId| look.sighted(unit, Gaze::Ahead, reach, &[enemy]).is_ok_and(|it| it.is_some());
        near.into_iter().filter(before).take(TARGETS).collect()
    }

    pub(super) fn of_a_commander(&self, look: Look, leader: UnitId) -> Vec<Choice> {
        let (side, mut choices) = (self.armies.side(leader), Vec::new());
        if self.roster.active != Some(leader) {
            choices.push(self.tried(
                "Give orders now",
                leader,
                order(ACTIVATE, &[leader], None),
                rule::seq_activation,
            ));
        }
        let cut_off = |general| {
            (look.is_fresh(general) || self.roster.active == Some(general))
                && look.in_command(general) != Ok(true)
        };
        if cut_off(leader) {
            choices.push(self.tried(
                "Act on his own initiative",
                leader,
                order(REGAIN, &[leader], None),
                rule::cmd_regain,
            ));
            let aide = || Choice {
                target: None,
                ..self.tried("Send him an aide", leader, order(AIDE, &[], Some(leader)), rule::cmd_aide)
            };
            choices.extend((self.roster.staff(side).aides > 0).then(aide));
        }
        for general in
            look.commanders(side).filter(|&general| look.chief(leader) == leader && cut_off(general))
        {
            let (label, action) =
                (self.words(say!("Send word to {}", general)), order(RECALL, &[leader], Some(general)));
            choices.push(Choice { target: None, ..self.tried(label, leader, action, rule::cmd_regain) });
        }
        if self.table.map.is_none() {
            choices.push(self.tried(
                "Ride",
                leader,
                ahead(look, leader, look.book().cmd_actions.ride),
                rule::cmd_actions,
            ));
        }
        choices
    }

    /// What its whole group can be told, and then what it can be told alone.
    pub(super) fn orders(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let hold = order(HOLD, &[unit], None);
        if let Err(why) = look.may_order(unit) {
            return vec![Choice::new("Hold", hold, rule::cmd_orders, self.objection(why.into()))];
        }
        let group = look.group(unit, |other| look.may_order(other).is_ok()).unwrap_or_default();
        let mut choices = Vec::new();
        if group.len() > 1 && look.errand(&order(HOLD, &group, None)).is_ok() {
            let label = |verb: &str| format!("{verb} with its group of {}", group.len());
            let advance = self.straight_on(look, &group);
            choices
                .extend(advance.map(|action| Choice::new(label("Advance"), action, rule::cmd_group, None)));
            choices.push(Choice::new(label("Hold"), order(HOLD, &group, None), rule::cmd_group, None));
        }
        let refusal = look.errand(&hold).err().and_then(|halt| self.objection(halt));
        let heard = refusal.is_none()
            || self
                .roster
                .order
                .as_ref()
                .is_some_and(|last| self.armies.command(last.units[0]) == self.armies.command(unit));
        choices.push(Choice::new("Hold", hold, rule::cmd_orders, refusal));
        choices.extend(if heard { self.moves(look, unit) } else { Vec::new() });
        choices
    }

    pub(super) fn moves(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let (troops, mut choices) = (look.troops(unit), self.changes(look, unit));
        let rate = troops.rate(look.book());
        choices.push(self.tried(
            "Face about",
            unit,
            Action::march(unit, vec![Leg::About]),
            rule::move_formations,
        ));
        if self.table.map.is_none() {
            choices.push(self.tried("Advance", unit, ahead(look, unit, rate), rule::move_rates));
        }
        let charge = |target| {
            let action = Action::march(unit, vec![Leg::Charge { target, bearing: 0.0 }]);
            self.tried(self.words(say!("Charge {}", target)), unit, action, rule::charge_check)
        };
        let targets =
            if Onset::Charge.suits(&troops).is_ok() { self.within(look, unit, rate) } else { Vec::new() };
        choices.extend(targets.into_iter().map(charge));
        choices
    }

    fn changes(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let troops = look.troops(unit);
        let label = |formation| match formation {
            Formation::Line if troops.arm() == Arm::Guns => "Unlimber",
            formation => ["Form line", "Form column", "Form skirmish line", "Limber"][formation as usize],
        };
        let open = Formation::ALL
            .into_iter()
            .filter(|&it| it != troops.state.formation && it.suits(troops.kind).is_ok());
        let saddle = if troops.state.afoot { ("Mount", MOUNT) } else { ("Dismount", DISMOUNT) };
        let saddle = self.armies.profile(unit).afoot.map(|_| (saddle.0, saddle.1, rule::code_dragoons));
        let change =
            |(label, to, rule)| self.tried(label, unit, Action::march(unit, vec![Leg::change(to)]), rule);
        open.map(|it| (label(it), it.id(), rule::move_formations)).chain(saddle).map(change).collect()
    }
}

fn ahead(look: Look, unit: UnitId, paces: u16) -> Action {
    Action::march(unit, vec![Leg::Go { inches: look.book().inches(paces), bearing: 0.0 }])
}

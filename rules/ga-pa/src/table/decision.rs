//! What is wanted of a player now, and a few ways to do it.

use super::choices::order;
use crate::battle::Field;
use crate::roster::{Choice as Owed, Mark};
use crate::turn::charge::{CLOSE, WISH};
use crate::turn::command::AIDE;
use crate::turn::orders::HOLD;
use crate::turn::{List, Look};
use linstock_core::action::Action;
use linstock_core::contract::Scope;
use linstock_core::form::answers;
use linstock_core::text::counted;
use linstock_core::view::{Choice, Decision, DecisionKind};
use linstock_core::{UnitId, say};

/// Suggestions are made for this many pieces at a time.
const SUGGESTED: usize = 2;

impl Field {
    pub fn decide(&self, scope: &Scope) -> Option<Decision> {
        let owed = self.owed(scope.side).ok()?;
        let own = |&unit: &UnitId| scope.has(unit, &self.armies.scenario);
        self.looking(|look| {
            let units = |wanted: &dyn Fn(UnitId) -> bool| {
                look.units(scope.side).filter(own).filter(|&it| wanted(it)).collect::<List>()
            };
            let mut decision = match owed {
                Owed::Deploy(_) => {
                    let prompt = "Place these troops in the marked ground, or leave them as they stand.";
                    Decision::new(
                        DecisionKind::Deploy,
                        prompt,
                        &units(&|unit| look.has(unit, Mark::Placing)),
                        "Ready",
                    )
                }
                Owed::Command(_) => return Some(self.commanding(look, scope)),
                Owed::Free(_) => {
                    let prompt = "These units have had no orders, but their officers will do as you wish.";
                    Decision::new(
                        DecisionKind::Move,
                        prompt,
                        &units(&|unit| look.is_free(unit)),
                        "The rest hold",
                    )
                }
                Owed::React(charge) => {
                    let wishes = look.wishes(charge.on, charge.flank);
                    let ways = wishes.iter().map(|wish| answers([(WISH, wish.id().into())])).collect();
                    let routine = match (look.troops(charge.on).kind.only_skirmishes(), wishes.len()) {
                        (_, 3) => "When light cavalry are charged",
                        _ if wishes.contains(&crate::procedures::charge::Wish::Evade) => {
                            "When light cavalry are caught unready"
                        }
                        _ => "When cavalry are charged",
                    };
                    let about = [charge.on, charge.by];
                    return own(&charge.on).then(|| {
                        Decision::question(look.reaction_form(charge), &about, Some(routine), ways)
                    });
                }
                Owed::Aim(_) => {
                    let guns = units(&|unit| {
                        self.roster[unit].with.is_none() && look.may_choose_target(unit) != Ok(false)
                    });
                    let prompt = "These guns may pick a target. All others fire at the nearest enemy.";
                    Decision::new(DecisionKind::Order, prompt, &guns, "Fire all")
                }
                Owed::Close(_) => self.closing(&units(&|unit| look.could_close(unit))),
            };
            let some = decision.units.iter().take(SUGGESTED).filter(|_| self.table.map.is_some());
            let ways = some.flat_map(|&unit| {
                let advance =
                    matches!(owed, Owed::Free(_)).then(|| self.straight_on(look, &[unit])).flatten();
                advance.into_iter().chain(Choice::legal(self.choices(look, unit, owed)).last())
            });
            // A change of formation while placing could be made and unmade for ever.
            let ways: Vec<Action> = if matches!(owed, Owed::Deploy(_)) { Vec::new() } else { ways.collect() };
            decision.suggestions.splice(..0, ways);
            Some(decision)
        })
    }

    fn closing(&self, units: &[UnitId]) -> Decision {
        let prompt = self.table.either(
            "These units are near enough to go in. Pick one, then its enemy.",
            "Which units close with the enemy? Give each, `close`, and its enemy.",
        );
        let mut decision = Decision::new(DecisionKind::Order, prompt, units, "End closing");
        if units.len() > 1 && self.table.map.is_some() {
            decision.buttons.insert(0, Choice::button("All close", order(CLOSE, units, None)));
        }
        decision
    }

    fn commanding(&self, look: Look, scope: &Scope) -> Decision {
        let (side, own) = (scope.side, |&unit: &UnitId| scope.has(unit, &self.armies.scenario));
        let leaders: List =
            look.commanders(side).filter(own).filter(|&leader| look.may_use(leader).is_ok()).collect();
        let his = |leader: UnitId| {
            let under = move |&unit: &UnitId| {
                leader == look.chief(leader) || self.armies.command(unit) == self.armies.command(leader)
            };
            look.units(side).filter(under).filter(own).filter(move |&unit| look.may_order(unit).is_ok())
        };
        let mut decision = match self.roster.active {
            Some(leader) => {
                let (left, follow) = (
                    look.executions_left(leader),
                    self.roster.order.as_ref().filter(|_| look.could_be_followed()),
                );
                let prompt = match follow {
                    Some(order) => say!(
                        "The rest of that group may follow the order to {} for nothing. {} has {} OE left.",
                        order.bidding.words(),
                        leader,
                        left
                    ),
                    None if look.in_command(leader) == Ok(false) => {
                        say!("{} is out of command, and has {} OE left.", leader, left)
                    }
                    None => {
                        let words = self.table.either(
                            "{} has {} OE (order executions) left. Drag troops to order them, or drag him to ride.",
                            "{} has {} OE (order executions) left, to order a group or to ride.",
                        );
                        say!(words, leader, left)
                    }
                };
                let done = self.words(say!("Finish with {}", leader));
                Decision::new(DecisionKind::Move, self.words(prompt), &his(leader).collect::<List>(), &done)
            }
            None => {
                let prompt = self.table.either(
                    "Use a commander: drag him, or drag troops who are near him.",
                    "Use a commander: move him, or order a group that is near him.",
                );
                let warning = (!leaders.is_empty()).then(|| {
                    format!(
                        "This leaves {} idle for the whole turn.",
                        counted(leaders.len() as u16, "commander")
                    )
                });
                Decision { warning, ..Decision::new(DecisionKind::Move, prompt, &leaders, "No more orders") }
            }
        };
        for general in self
            .armies
            .host(side)
            .commanders
            .iter()
            .copied()
            .filter(own)
            .filter(|&it| look.is_replaceable(it))
        {
            let (label, action) =
                (self.words(say!("Replace {} with an aide", general)), order(AIDE, &[], Some(general)));
            decision.buttons.splice(..0, self.allows(side, &action).then(|| Choice::button(label, action)));
        }
        let mut ways = Vec::new();
        for &leader in leaders.iter().rev().take(SUGGESTED).filter(|_| self.table.map.is_some()) {
            ways.extend(Choice::legal(self.of_a_commander(look, leader)).last());
            let Ok(Some(unit)) = look.ground.nearest(leader, &his(leader).collect::<List>()) else {
                continue;
            };
            let group = look.group(unit, |other| look.may_order(other).is_ok()).unwrap_or_default();
            let hold = order(HOLD, &group, None);
            if look.errand(&hold).is_ok() {
                ways.extend(self.straight_on(look, &group).into_iter().chain([hold]));
            } else {
                ways.extend(self.ride_to(look, leader, unit));
            }
        }
        decision.suggestions.splice(..0, ways);
        decision
    }
}

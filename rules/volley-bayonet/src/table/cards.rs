//! One unit's card: what it is, and what it can be told to do.

use super::drill::Drilled;
use crate::battle::Field;
use crate::book::rule;
use crate::procedures::fire::Mode;
use crate::roster::{Choice as Owed, Control, Whereabouts};
use crate::troops::{Arm, Formation, Piece, Troops};
use crate::turn::Look;
use crate::turn::changes::Change;
use crate::turn::fire::MELEE;
use crate::turn::march::Pace;
use linstock_core::action::{Action, Leg};
use linstock_core::contract::Scope;
use linstock_core::text::inches;
use linstock_core::view::{Choice, Fact, Presence, Remark, UnitCard};
use linstock_core::{RuleId, Text, UnitId, say};

fn kind(troops: &Troops) -> String {
    let speed = if troops.fast { "fast" } else { "slow" };
    match troops.arm {
        Arm::Infantry if troops.native => "warriors, formed up".to_owned(),
        Arm::Infantry => format!("{speed} infantry"),
        Arm::Skirmishers if troops.native => "warriors".to_owned(),
        Arm::Skirmishers => {
            format!("{speed} {}", if troops.rifles { "sharpshooters" } else { "skirmishers" })
        }
        Arm::Cavalry => format!("{} cavalry", if troops.medium { "medium" } else { "light" }),
        Arm::LightHorse => "light horse".to_owned(),
        Arm::MountedInfantry => "mounted infantry".to_owned(),
        Arm::Guns(class, Piece::Gun) => format!("{} guns", class.words()),
        Arm::Guns(class, Piece::Howitzer) => format!("{} howitzers", class.words()),
        Arm::Guns(class, Piece::Mortar) => format!("{} mortars", class.words()),
        Arm::Commander => "commander".to_owned(),
    }
}

impl Field {
    pub(super) fn card(&self, look: Look, unit: UnitId, scope: Option<&Scope>) -> UnitCard {
        let (listed, stand) = (self.armies.scenario.unit(unit), &self.roster[unit]);
        let own = scope.filter(|scope| scope.has(unit, &self.armies.scenario) && stand.is_present());
        let owed = own.and_then(|scope| self.owed_by(scope.side));
        UnitCard {
            unit,
            number: listed.number,
            name: self.name(unit),
            side: listed.side,
            command: listed.command,
            presence: match stand.whereabouts {
                Whereabouts::Present => Presence::Present,
                Whereabouts::Awaited => Presence::Awaited,
                _ => Presence::Lost,
            },
            strength: stand.strength.into(),
            full_strength: self.full_strength(unit),
            strength_unknown: false,
            summary: self.summary(look, unit),
            facts: self.facts(look, unit),
            tracks: Vec::new(),
            actions: match owed {
                Some(Owed::Deploy(_)) => self.changes(look, unit, Pace::Free),
                Some(Owed::Move) => {
                    [self.changes(look, unit, look.pace(unit, &[])), self.charges(look, unit)].concat()
                }
                Some(Owed::Combat) => self.combats(look, unit),
                _ => Vec::new(),
            },
            movable: match owed {
                Some(Owed::Move) => look.may_move(unit).is_ok(),
                _ => matches!(owed, Some(Owed::Deploy(_))),
            },
        }
    }

    fn summary(&self, look: Look, unit: UnitId) -> String {
        let (stand, troops, listed) =
            (&self.roster[unit], look.troops(unit), self.armies.scenario.unit(unit));
        let commander = look.rank(unit).filter(|_| troops.arm == Arm::Commander);
        let mut parts =
            vec![commander.map_or_else(|| kind(&troops), |rank| format!("{} ({})", rank.words(), rank.id()))];
        parts.extend(match troops.formation {
            Formation::Column => Some(if troops.is_gun() { "limbered" } else { "in column" }.to_owned()),
            Formation::Sabot => Some("in skirmish order".to_owned()),
            _ => None,
        });
        parts.extend(stand.attached.map(|host| self.words(&say!("with {}", host))));
        parts.extend(
            listed
                .arrives
                .filter(|_| stand.whereabouts == Whereabouts::Awaited)
                .map(|turn| format!("arrives on turn {turn}")),
        );
        if stand.is_present() && commander.is_none() && !stand.routed && listed.side == self.roster.attacker {
            parts.extend(match stand.control {
                Control::Commanded => Some("in command".to_owned()),
                Control::Linked => Some("in command while it moves with its neighbours".to_owned()),
                Control::Out => None,
            });
        }
        parts.extend(self.roster.foes(unit).next().map(|foe| self.words(&say!("in contact with {}", foe))));
        parts.join(" · ")
    }

    fn facts(&self, look: Look, unit: UnitId) -> Vec<Fact> {
        let (laws, profile, troops) = (&self.armies.laws, self.armies.profile(unit), look.troops(unit));
        let mut facts = Vec::new();
        let mut add = |label: &str, value: String, rule: RuleId| facts.push(Fact::new(label, value, rule));
        if troops.arm != Arm::Commander {
            add("Morale", troops.morale.to_string(), rule::stand_ratings);
        }
        let (allowance, speed) = troops.allowance(&laws.book);
        let left = look.inches_left(unit);
        add(
            "Move",
            if left < allowance {
                format!("{} of {}", inches(left), inches(allowance))
            } else {
                inches(allowance)
            },
            speed,
        );
        if let Some(weapon) = troops.weapon(laws) {
            add(
                "Range",
                weapon.close.map_or(String::new(), |close| inches(close) + " / ") + &inches(weapon.long),
                weapon.rule,
            );
        }
        if let Some((radius, rule)) = look.radius(unit) {
            add(if troops.arm == Arm::Commander { "Radius" } else { "Unit commander" }, inches(radius), rule);
        }
        if troops.arm == Arm::Commander
            && (laws.book.opt_command_quality.on || laws.book.opt_commander_morale.on)
        {
            add("Quality", format!("{:?}", look.quality(unit)).to_lowercase(), rule::opt_command_quality);
        }
        let traits = [
            (troops.arm == Arm::Commander && look.can_rally(unit), "Can rally", rule::cmd_ranks),
            (
                troops.has_elites(),
                "Elites",
                if troops.elites { rule::morale_traits } else { rule::opt_british_bayonet },
            ),
            (troops.shock, "Shock", rule::morale_traits),
            (profile.militia, "Militia", rule::inf_militia),
            (profile.poorly_trained, "Poorly trained", rule::move_facing),
            (troops.dedicated_guns, "Dedicated guns", rule::art_dedicated),
            (self.armies.scenario.unit(unit).unconfirmed, "Numbers unconfirmed", rule::stand_from_men),
        ];
        traits.into_iter().filter(|it| it.0).for_each(|(_, label, rule)| add(label, String::new(), rule));
        facts
    }

    fn choice(
        &self,
        label: &Text,
        action: Action,
        target: Option<UnitId>,
        rule: RuleId,
        refusal: Option<Remark>,
    ) -> Choice {
        Choice { label: self.words(label), action, target, rule: Some(rule.as_str().to_owned()), refusal }
    }

    pub(super) fn changes(&self, look: Look, unit: UnitId, pace: Pace) -> Vec<Choice> {
        let stand = self.roster[unit];
        let pointless = |change: Change| match change {
            Change::Hurry => pace == Pace::Free || stand.routed,
            Change::Mount => self.armies.profile(unit).unhorsed,
            Change::Dismount => look.troops(unit).arm == Arm::Cavalry,
            _ => false,
        };
        let offer = |change: Change| {
            let legs = vec![Leg::change(change.id())];
            let attempt =
                look.may_move(unit).map_err(Into::into).and_then(|()| look.attempt(unit, &legs, pace));
            let refusal = match attempt {
                Ok((_, march)) => march.cut.map(|cut| self.refusal(&cut.why)),
                Err(halt) => self.objection(halt),
            };
            let rule =
                look.change(unit, &mut { stand }, change).map_or(rule::move_loose, |changed| changed.rule);
            self.choice(&say!(change.label()), Action::march(unit, legs), None, rule, refusal)
        };
        Change::all()
            .filter(|&change| look.offers(unit, &stand, change) && !pointless(change))
            .map(offer)
            .collect()
    }

    /// The charges that it can make, nearest first.
    pub(super) fn charges(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let able = look.may_move(unit).is_ok() && look.may_charge(unit, &look.troops(unit)).is_ok();
        let offer = |target, legs| {
            let action = Action::march(unit, legs);
            self.choice(&say!("Charge {}", target), action, Some(target), rule::charge_contact, None)
        };
        let Some(map) = self.table.map.as_ref().filter(|_| able) else {
            let straight = |target| offer(target, vec![Leg::Charge { target, bearing: 0.0 }]);
            return look.enemies(unit).into_iter().filter(|_| able).map(straight).collect();
        };
        let near = look
            .ground
            .near(unit, look.inches_left(unit) + map.rect(unit).radius(), &look.enemies(unit))
            .unwrap_or_default();
        let charge = |target: UnitId| {
            let plan = map.plan_charge(unit, target, None, &Drilled { look, group: &[] }).ok()?;
            Some(offer(target, plan.legs))
        };
        near.into_iter().filter_map(charge).collect()
    }

    pub(super) fn combats(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let fight = |foe| {
            self.choice(
                &say!("Fight {}", foe),
                Action::order(MELEE, unit, None),
                Some(foe),
                rule::melee_dice,
                None,
            )
        };
        let fire = |mode: Mode, target: UnitId, refusal| {
            let label = say!(["Fire on {}", "Harass {}", "Fire high at {}"][mode as usize], target);
            self.choice(
                &label,
                Action::order(mode.id(), unit, Some(target)),
                Some(target),
                mode.rule(),
                refusal,
            )
        };
        if self.roster.in_contact(unit) {
            return self.roster.foes(unit).map(fight).collect();
        }
        let modes =
            || Mode::ALL.into_iter().filter(|&mode| look.troops(unit).can_fire(&self.armies.laws, mode));
        match look.shots(unit) {
            Ok(mut shots) if !shots.is_empty() => {
                shots.sort_by(|a, b| look.worth(b).total_cmp(&look.worth(a)));
                shots.into_iter().map(|shot| fire(shot.mode, shot.target, None)).collect()
            }
            // With no shot, show why not at the nearest enemy.
            Ok(_) => {
                let nearest =
                    look.ground.nearest(unit, &look.enemies(unit)).ok().flatten().zip(modes().next());
                let refused = |(target, mode)| {
                    Some(Choice {
                        target: None,
                        ..fire(
                            mode,
                            target,
                            Some(self.objection(look.ordered_shot(unit, target, mode).err()?)?),
                        )
                    })
                };
                nearest.and_then(refused).into_iter().collect()
            }
            // At a real table the players say what it can see.
            Err(_) => modes()
                .flat_map(|mode| look.enemies(unit).into_iter().map(move |target| (mode, target)))
                .map(|(mode, target)| fire(mode, target, None))
                .collect(),
        }
    }
}

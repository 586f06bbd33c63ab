//! What one piece can be told to do, each with the reason if it cannot.

use crate::battle::Field;
use crate::book::rule;
use crate::guns::Ammo;
use crate::procedures::command::{Channel, Heed};
use crate::procedures::fire::Manner;
use crate::tasks::Choice as Owed;
use crate::troops::{Arm, Formation};
use crate::turn::Look;
use crate::turn::changes::Change;
use crate::turn::charge::Declaration;
use crate::turn::orders::{DISMISS, HAPPY, WRITE};
use crate::turn::tactical::TACTICAL;
use crate::turn::waves::JOIN;
use crate::turn::waves::WAVES;
use linstock_core::action::Action;
use linstock_core::action::Leg;
use linstock_core::contract::Scope;
use linstock_core::dice::Kindest;
use linstock_core::log::Log;
use linstock_core::odds::{Once, Procedure};
use linstock_core::route::Route;
use linstock_core::view::Choice;
use linstock_core::{CommandId, Play, RuleId, Text, UnitId, say};

impl Field {
    /// A choice that is disabled if the rules would refuse it.
    fn tried(&self, label: Text, action: Action, rule: RuleId) -> Choice {
        let halt = self.after(self.armies.side(action.actors()[0]), &action, &mut Log::silent()).err();
        Choice::new(self.words(label), action, rule, halt.and_then(|halt| self.objection(halt)))
    }

    pub(super) fn choices(&self, look: Look, unit: UnitId, scope: &Scope, owed: Owed) -> Vec<Choice> {
        let (own, general) = (scope.has(unit, &self.armies.scenario), self.armies.arm(unit).is_general());
        match owed {
            Owed::Setup | Owed::Orders if general && self.armies.side(unit) == scope.side => {
                self.commands(look, unit, scope)
            }
            _ if !own => Vec::new(),
            Owed::Setup if self.armies.free_deployment && !self.roster[unit].is_hidden() => {
                self.changes(look, unit)
            }
            Owed::Charges => self.charges(look, unit),
            Owed::Moves if general => self.marches(look, unit).into_iter().collect(),
            Owed::Moves => self.full_move(look, unit).into_iter().chain(self.changes(look, unit)).collect(),
            Owed::Fire => self.targets(look, unit),
            _ => Vec::new(),
        }
    }

    /// The chance that an order from this general takes, if it can be known.
    pub fn chance_of_order(&self, look: Look, giver: UnitId, command: CommandId) -> Option<f64> {
        let channel = look.channel(giver, command).ok()?;
        let odds = Once(|play: &mut Play| channel.roll(look.book(), self.armies.side(giver), play))
            .odds(|heed| *heed);
        Some(odds.chance(|&heed| heed == Some(Heed::Changes)))
    }

    /// The player's generals who could change a command's order, the likeliest first.
    pub fn givers(&self, look: Look, command: CommandId, scope: &Scope) -> Vec<UnitId> {
        let own =
            |&giver: &UnitId| self.armies.arm(giver).is_general() && scope.has(giver, &self.armies.scenario);
        let mut givers: Vec<UnitId> = look
            .pieces(scope.side)
            .filter(|giver| own(giver) && look.may_order(*giver, command).is_ok())
            .collect();
        if givers.len() > 1 {
            givers.sort_by_cached_key(|&giver| {
                -(self.chance_of_order(look, giver, command).unwrap_or(0.0) * 1000.0) as i32
            });
        }
        givers
    }

    fn write(&self, look: Look, giver: UnitId, command: CommandId, general: UnitId) -> Choice {
        let chance = self
            .chance_of_order(look, giver, command)
            .map_or(String::new(), |p| format!(" ({:.0}%)", 100.0 * p));
        let label = match look.channel(giver, command) {
            _ if giver != general => say!("{} sends {} an order{}", giver, general, chance),
            Ok(Channel::Free) => say!("Change the order"),
            _ => say!("Try his own initiative{}", chance),
        };
        self.tried(
            label,
            Action::order(WRITE, giver, Some(general).filter(|_| giver != general)),
            rule::cmd_change,
        )
    }

    /// The ways to change a general's own order, and the orders that he can send.
    fn commands(&self, look: Look, general: UnitId, scope: &Scope) -> Vec<Choice> {
        let (armies, own, mut choices) =
            (&self.armies, scope.has(general, &self.armies.scenario), Vec::new());
        if let Some(post) = look.post(general).filter(|&post| armies.takes_orders(post)) {
            let mut givers = self.givers(look, post, scope);
            givers.extend((own && givers.is_empty()).then_some(general));
            choices.extend(
                givers
                    .into_iter()
                    .map(|giver| Choice { target: None, ..self.write(look, giver, post, general) }),
            );
        }
        if !own {
            return choices;
        }
        if look.book().cmd_happy.on
            && look
                .post(general)
                .is_some_and(|post| armies.command(post).is_brigade && !self.roster[post].sealed.rolled)
        {
            choices.push(self.tried(
                say!("Roll the Happy die"),
                Action::order(HAPPY, general, None),
                rule::cmd_happy,
            ));
        }
        let under = |&command: &CommandId| {
            self.roster.turn > 0 && armies.takes_orders(command) && look.is_over(general, command)
        };
        for (command, junior) in armies
            .commands_of(scope.side)
            .filter(under)
            .filter_map(|command| Some((command, look.leader(command)?)))
        {
            choices.push(self.write(look, general, command, junior));
            let dismiss = self.tried(
                say!("Dismiss {}", junior),
                Action::order(DISMISS, general, Some(junior)),
                rule::cmd_generals,
            );
            choices.extend(dismiss.refusal.is_none().then_some(dismiss));
        }
        choices
    }

    fn marches(&self, look: Look, general: UnitId) -> Option<Choice> {
        let brigade = look.post(general).filter(|&post| self.armies.command(post).is_brigade)?;
        let label = if self.roster[brigade].sealed.tactical {
            "Call off the tactical march"
        } else {
            self.table.either(
                "Tactical march: then drag the brigade",
                "Tactical march: then move all its units together",
            )
        };
        Some(self.tried(say!(label), Action::order(TACTICAL, general, None), rule::move_tactical))
    }

    /// At a real table there is nothing to drag.
    fn full_move(&self, look: Look, unit: UnitId) -> Option<Choice> {
        let most = look.allowance(unit, &Route::default(), 0).ok().filter(|_| self.table.map.is_none())?.most;
        let action = Action::march(unit, vec![Leg::Go { inches: most, bearing: 0.0 }]);
        (most > 0.0).then(|| self.tried(say!("Move as far as the dice allow"), action, rule::move_dice))
    }

    pub(super) fn changes(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let troops = look.bare(unit);
        let forms = [Formation::Line, Formation::Column, Formation::Skirmish].map(Change::Form);
        let fewer = (1..troops.bases() / 2).take(3).map(|bases| Change::Form(Formation::ClosedUp(bases)));
        let closing = (troops.bases() >= 2).then_some(Change::CloseUp).into_iter().chain(fewer);
        let changes = forms
            .into_iter()
            .chain(closing.filter(|_| troops.formation == Formation::Line))
            .chain([Change::Prone(!troops.prone)]);
        let fitting = |change: &Change| {
            change.apply(&troops) != troops
                && change.apply(&troops).may_be().is_ok()
                && (!troops.prone || *change == Change::Prone(false))
        };
        let offer = |change: Change, label: &'static str| {
            self.tried(say!(label), Action::march(unit, vec![change.leg()]), change.words(&troops).2)
        };
        let mut choices: Vec<Choice> =
            changes.filter(fitting).map(|change| offer(change, change.words(&troops).0)).collect();
        if self.roster.turn > 0
            && troops.arm.is_unit()
            && !troops.is_unlimbered()
            && self.roster[unit].now.halves == 0
            && look.may_march(unit).is_ok()
        {
            choices.push(offer(
                Change::Half,
                if self.roster[unit].private.cautious {
                    "A full move after all"
                } else {
                    Change::Half.words(&troops).0
                },
            ));
        }
        choices
    }

    /// The nearest enemy, if a unit's choice against it is refused: to say why it has no other.
    fn excuse(&self, look: Look, unit: UnitId, choice: impl Fn(UnitId) -> Choice) -> Vec<Choice> {
        let Ok(Some(enemy)) = look.ground.nearest(unit, &look.enemies(unit)) else { return Vec::new() };
        Some(Choice { target: None, ..choice(enemy) })
            .into_iter()
            .filter(|choice| choice.refusal.is_some())
            .collect()
    }

    pub(super) fn targets(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let troops = look.bare(unit);
        let order = |manner: Manner, target: UnitId| {
            let (label, rule) = match manner {
                Manner::Plain | Manner::With(Ammo::Bullets) => ("Fire on {}", rule::fire_targets),
                Manner::Pour => ("Pour on fire at {}", rule::fire_pour),
                Manner::With(Ammo::Canister) => ("Canister at {}", rule::gun_types),
                Manner::With(Ammo::Shell) => ("Shell at {}", rule::gun_types),
                Manner::With(Ammo::Shot) => ("Shot at {}", rule::gun_types),
            };
            self.tried(say!(label, target), Action::order(manner.word(), unit, Some(target)), rule)
        };
        let suits = |&manner: &Manner| match manner {
            Manner::Plain => !troops.arm.is_guns(),
            Manner::Pour => troops.pours().is_some(),
            Manner::With(ammo) => {
                troops.battery.guns().any(|gun| troops.battery.carries(look.book(), gun, ammo))
            }
        };
        let targets: Vec<UnitId> = match look.best_shots(unit) {
            _ if troops.arm == Arm::Wagon || troops.arm.is_general() => return Vec::new(),
            Ok(shots) if shots.is_empty() => {
                return self.excuse(look, unit, |enemy| order(Manner::Plain, enemy));
            }
            Ok(shots) => shots.iter().map(|shot| shot.target).collect(),
            // At a real table the players say what it can see.
            Err(_) => look.pieces(troops.side.enemy()).collect(),
        };
        let all = targets
            .into_iter()
            .flat_map(|target| Manner::ALL.into_iter().filter(suits).map(move |manner| (manner, target)));
        all.map(|(manner, target)| order(manner, target)).filter(|choice| choice.refusal.is_none()).collect()
    }

    /// The bearing for a regiment's first wave, once it has divided.
    pub fn way_in_divided(&self, unit: UnitId, target: UnitId) -> Option<f64> {
        let mut field = self.clone();
        field
            .refereeing(&mut Play::new(&mut Kindest, &mut Log::silent()), |referee| referee.split(unit))
            .ok()?;
        field.looking(|look| look.way_in(unit, target)).ok()
    }

    /// The ways that a unit might charge one enemy: alone, in waves, divided, and each with the Yell.
    pub fn declarations(&self, look: Look, plain: Declaration) -> Vec<Declaration> {
        let (unit, waves) = (plain.unit, look.file_behind(plain.unit));
        let bearing =
            || if look.ground.measures() { self.way_in_divided(unit, plain.target) } else { Some(0.0) };
        let divided = look.may_split(unit).ok().and_then(|_| bearing());
        let divided = divided.map(|bearing| Declaration {
            bearing,
            split: true,
            waves: waves.clone(),
            ..plain.clone()
        });
        let mut ways = vec![plain.clone()];
        ways.extend((!waves.is_empty()).then_some(Declaration { waves, ..plain }).into_iter().chain(divided));
        if look.may_yell(unit).is_ok() {
            ways.extend(ways.clone().into_iter().map(|way| Declaration { yell: true, ..way }));
        }
        ways
    }

    pub(super) fn charges(&self, look: Look, unit: UnitId) -> Vec<Choice> {
        let offer = |way: Declaration| {
            let waves = 1 + way.waves.len() + usize::from(way.split);
            let (manner, rule) = match (way.split, waves) {
                (true, _) => (format!("Divide, and charge in {waves} waves at"), rule::unit_waves),
                (false, 1) => ("Charge".to_owned(), rule::charge_steps),
                (false, _) => (format!("Charge in {waves} waves at"), rule::wave_declare),
            };
            let label = say!(if way.yell { "Rebel Yell! {} {}" } else { "{} {}" }, manner, way.target);
            self.tried(
                label,
                Action::Move { moves: way.moves() },
                if way.yell { rule::yell_declare } else { rule },
            )
        };
        if look.may_join(unit).is_ok() {
            return vec![self.tried(
                say!("Close up on the melee"),
                Action::order(JOIN, unit, None),
                rule::wave_arrive,
            )];
        }
        let quarry: Vec<(UnitId, f64)> = match look.ground.measures() {
            _ if !look.bare(unit).is_formed() => return Vec::new(),
            true => look.quarry(unit).collect(),
            false => look
                .enemies(unit)
                .into_iter()
                .filter(|_| look.may_charge(unit).is_ok())
                .map(|enemy| (enemy, 0.0))
                .collect(),
        };
        let mut in_waves = Vec::new();
        for &(target, _) in
            quarry.iter().filter(|_| !look.ground.measures() && !look.could_follow(unit).is_empty())
        {
            for yell in [false, true].into_iter().filter(|&yell| !yell || look.may_yell(unit).is_ok()) {
                let mut moves = Declaration { yell, ..Declaration::plain(unit, target, 0.0) }.moves();
                moves[0].legs.insert(usize::from(yell), Leg::change(WAVES));
                let label = say!(
                    if yell { "Rebel Yell! Charge in waves at {}" } else { "Charge in waves at {}" },
                    target
                );
                in_waves.push(self.tried(label, Action::Move { moves }, rule::wave_declare));
            }
        }
        if quarry.is_empty() {
            return self.excuse(look, unit, |enemy| offer(Declaration::plain(unit, enemy, 0.0)));
        }
        let ways = quarry
            .into_iter()
            .map(|(target, bearing)| self.declarations(look, Declaration::plain(unit, target, bearing)));
        // A way that is ruled out is shown only if it is the plain one.
        ways.flat_map(|ways| ways.into_iter().map(offer).enumerate())
            .filter(|(nth, it)| *nth == 0 || it.refusal.is_none())
            .map(|it| it.1)
            .chain(in_waves)
            .collect()
    }
}

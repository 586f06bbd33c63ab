//! The battle as the shared general sees it, and his wishes as this game's orders.

use super::worth::Fate;
use crate::battle::Field;
use crate::procedures::engagement::{Engaged, Engagement, Touch};
use crate::procedures::fire::{Mode, Volley};
use crate::procedures::{Factor, Who};
use crate::roster::{Control, Stand};
use crate::table::drill::Drilled;
use crate::troops::{Arm, Disorder, Formation, Rank, Troops};
use crate::turn::changes::{Change, HALF};
use crate::turn::{List, Look};
use linstock_core::action::{Action, Leg, Move};
use linstock_core::contract::Scope;
use linstock_core::ground::{Aim, FireArc};
use linstock_core::plans::Plans;
use linstock_core::route::Route;
use linstock_core::{Inches, Point, Side, UnitId, Units};
use linstock_field::Map;
use linstock_field::planner::{Drill, Goal, Judgement, Manner, Plan};
use linstock_general::doctrine::{Order, Piece, Posture, Prize, Role, Stakes, Stance, Wager};
use linstock_general::{Doctrine, Trial};

pub struct Orders<'a> {
    /// It always has a map.
    pub(super) trial: Trial<'a, Field>,
    /// What musketry, and what gunfire, cannot pass.
    blockers: [List; 2],
    pub(super) plans: &'a Plans,
}

impl<'a> Orders<'a> {
    pub fn new(field: &Field, scope: &'a Scope, plans: &'a Plans) -> Option<Orders<'a>> {
        field.table.map.as_ref()?;
        let mut orders = Orders { plans, trial: Trial::new(field, scope), blockers: Default::default() };
        orders.find_blockers();
        Some(orders)
    }

    pub(super) fn look(&self) -> Look<'_> {
        Look { armies: &self.trial.field.armies, roster: &self.trial.field.roster, ground: self.map() }
    }

    fn find_blockers(&mut self) {
        let look = self.look();
        let of = |guns: bool| {
            let firer = look.all_stands().find(|&unit| look.armies.profile(unit).troops.is_gun() == guns);
            firer.map(|firer| look.blockers(firer, Mode::Fire)).unwrap_or_default()
        };
        self.blockers = [of(false), of(true)];
    }

    /// The change that would give a stand this posture.
    fn change_to(&self, unit: UnitId, posture: Posture) -> Option<Change> {
        let troops = self.look().troops(unit);
        match (posture, troops.formation) {
            (Posture::Square, _) => None,
            (Posture::Marching, _) => troops.is_unlimbered().then_some(Change::Limber),
            (_, Formation::Column) => Some(if troops.is_gun() { Change::Unlimber } else { Change::Line }),
            (_, Formation::Bare) => Some(Change::Sabot),
            _ => (troops.arm == Arm::MountedInfantry).then_some(Change::Dismount),
        }
    }

    fn troops_in(&self, unit: UnitId, posture: Posture, settled: bool) -> Troops {
        let (profile, mut stand): (_, Stand) =
            (self.trial.field.armies.profile(unit), self.trial.field.roster[unit]);
        if posture == Posture::Fighting {
            stand.mounted &= profile.troops.arm != Arm::MountedInfantry;
            stand.formation = match stand.formation {
                Formation::Column => Formation::Line,
                Formation::Bare => Formation::Sabot,
                other => other,
            };
        }
        stand.stationary = settled && !stand.mounted && stand.formation == Formation::Line;
        profile.troops_in(&stand)
    }

    fn troops_at(&self, stance: &Stance) -> Troops {
        self.troops_in(stance.unit, stance.posture, stance.settled)
    }
}

impl Drill for Orders<'_> {
    fn manner(&self, unit: UnitId) -> Manner {
        Drilled { look: self.look(), group: &[] }.manner(unit)
    }

    fn judge(&self, unit: UnitId, route: &Route) -> Judgement {
        Drilled { look: self.look(), group: &[] }.judge(unit, route)
    }
}

impl Doctrine for Orders<'_> {
    fn map(&self) -> &Map {
        self.trial.field.table.map.as_ref().expect("orders are made only for a battle with a map")
    }

    fn plans(&self) -> &Plans {
        self.plans
    }

    fn piece(&self, unit: UnitId) -> Piece {
        let (look, stand) = (self.look(), &self.trial.field.roster[unit]);
        let (troops, fighting) = (look.troops(unit), self.troops_in(unit, Posture::Fighting, false));
        let (weapon, book) = (fighting.weapon(&look.armies.laws), look.book());
        let range = weapon.map_or(0.0, |weapon| weapon.long);
        let muskets = book.fire_known.musket * look.armies.laws.figures.ranges;
        let best_range = match weapon.and_then(|weapon| weapon.close) {
            _ if fighting.arm == Arm::Infantry => muskets,
            close => close.unwrap_or(range),
        };
        let marching = Troops { formation: Formation::Column, ..troops };
        let attacking = troops.side == look.roster.attacker;
        // The enemy's command will be judged afresh before he moves.
        let strays = attacking && stand.control != Control::Commanded;
        Piece {
            unit,
            command: look.armies.scenario.unit(unit).command,
            role: match fighting.arm {
                Arm::Infantry => Role::Foot,
                Arm::Skirmishers => Role::Skirmishers,
                Arm::Guns(..) => Role::Guns,
                Arm::Commander => Role::Leader,
                Arm::Cavalry | Arm::LightHorse | Arm::MountedInfantry => Role::Horse,
            },
            rect: *self.map().rect(unit),
            deployed: *self.map().rect(unit),
            posture: self.change_to(unit, Posture::Fighting).map_or(Posture::Fighting, |_| Posture::Marching),
            order: match stand.disorder {
                _ if stand.routed => Order::Routed,
                Disorder::Yellow => Order::Shaken,
                _ => Order::Steady,
            },
            might: troops.might(),
            speed: troops.allowance(book).0,
            reach: troops.allowance(book).0,
            march_speed: marching.allowance(book).0,
            range,
            best_range,
            halt: best_range * 0.8,
            fires_moving: true,
            settled: stand.stationary,
            spent: look.is_exhausted(unit),
            in_command: !strays,
            in_contact: look.roster.in_contact(unit),
            can_charge: !(troops.is_gun() || troops.is_marching() || look.is_exhausted(unit) || strays),
            free: attacking
                && self.listens()
                && !(stand.routed || stand.now.ordered || look.roster.in_contact(unit))
                && self.trial.scope.has(unit, &look.armies.scenario),
        }
    }

    fn pieces(&self, side: Side, pieces: &mut Vec<Piece>) {
        pieces.extend(self.look().pieces(side).map(|unit| self.piece(unit)));
    }

    fn stakes(&self, side: Side) -> Stakes {
        let look = self.look();
        let (scenario, scores, terms) = (&look.armies.scenario, look.scores(), &look.book().victory_end);
        let later = scenario.turns.saturating_sub(look.roster.turn);
        let ties = if scenario.sides[side.index()].wins_ties { 0.01 } else { 0.0 };
        Stakes {
            lead: scores[side.index()] - scores[side.enemy().index()] + ties,
            turns_left: later + 1,
            enemy_turns_left: later + u16::from(side == look.roster.first),
            volleys: 2.0,
            objectives: Prize::all(scenario, &look.roster.objectives, terms.objective, 1.0),
            holding_range: terms.reach,
        }
    }

    fn way_to(&self, unit: UnitId, goal: Goal) -> Plan {
        self.map().plan(unit, goal, self)
    }

    fn fire(&self, firer: &Stance, target: &Stance) -> f64 {
        let (look, laws, troops) = (self.look(), &self.trial.field.armies.laws, self.troops_at(firer));
        let Some(weapon) = troops.weapon(laws).filter(|_| !troops.is_marching()) else { return 0.0 };
        let lobs = troops.can_fire(laws, Mode::High) && !troops.can_fire(laws, Mode::Fire);
        let blockers = if lobs { &[] } else { &self.blockers[usize::from(troops.is_gun())][..] };
        let aim = Aim::new(weapon.long, FireArc::Corners(laws.book.fire_line.arc), look.sight(), blockers);
        let Ok(shot) = self.map().shot_between((firer.unit, &firer.rect), (target.unit, &target.rect), &aim)
        else {
            return 0.0;
        };
        let enemy = self.troops_at(target);
        let modes = Mode::ALL.into_iter().filter(|&mode| troops.can_fire(laws, mode));
        let volleys = modes.filter_map(|mode| {
            Volley::new(laws, Who::Unit(firer.unit), &troops, &enemy, shot.into(), mode).ok()
        });
        let fire = volleys.map(|volley| look.volley_worth(&volley, &enemy)).fold(0.0, f64::max);
        let tests = !enemy.routed && weapon.close.is_some_and(|close| shot.range <= close);
        (fire + if tests { look.test_worth(&enemy) } else { 0.0 }) * look.weight(target.unit)
    }

    fn charge(&self, chargers: &[Stance], target: &Stance) -> Wager {
        let (look, land, enemy) = (self.look(), self.map().land(), self.troops_at(target));
        let whole = Wager { gain: enemy.harm(0, Fate::Eliminated) * look.weight(target.unit), loss: 0.0 };
        let mut defender = Engaged::new(Who::Unit(target.unit), enemy, true);
        let (mut units, mut engagement) = (Units::new(), Engagement::default());
        for (nth, charger) in chargers.iter().enumerate() {
            let troops = self.troops_in(charger.unit, charger.posture, false);
            let flank = target.rect.has_behind_front(charger.rect.centre);
            let front = target.rect.centre + (charger.rect.centre - target.rect.centre).unit() * 2.0;
            let cover = land.cover(&target.rect, front);
            match () {
                _ if troops.may_strike(Who::Unit(charger.unit), &enemy, flank).is_err() => {
                    return Wager { gain: 0.0, loss: f64::INFINITY };
                }
                _ if enemy.routed => return whole,
                _ if troops.rides_down(&look.armies.laws, &enemy, cover) => {
                    return if enemy.is_mounted() { Wager::default() } else { whole };
                }
                _ => {}
            }
            defender.cover = cover;
            defender.higher = enemy.stationary && land.level(target.rect.centre) > land.level(front);
            units.push(charger.unit);
            engagement.stands.push(Engaged::new(Who::Unit(charger.unit), troops, false));
            engagement.touches.push(Touch {
                charger: nth,
                target: chargers.len(),
                flank,
                unseen: false,
                cover,
            });
        }
        units.push(target.unit);
        engagement.stands.push(defender);
        look.wager(&units, &engagement)
    }

    fn approach(&self, map: &Map, unit: UnitId, target: UnitId, wish: Option<Point>) -> Option<Plan> {
        map.plan_charge(unit, target, wish, self).ok()
    }

    fn listens(&self) -> bool {
        self.trial.listens()
    }

    fn rehearse(&self, charges: &[Move]) -> Option<Wager> {
        let after = self.trial.after(&Action::Move { moves: charges.to_vec() })?;
        self.look().upshot(&after, charges.first()?.unit)
    }

    fn leaves_time(&self, unit: UnitId, legs: &[Leg]) -> bool {
        let look = self.look();
        let Ok(march) = look.march(unit, &self.map().trace(unit, legs), look.pace(unit, &[])) else {
            return false;
        };
        let cost = if march.troops.is_gun() { march.troops.limbering(look.book()).0 } else { HALF };
        march.stand.control != Control::Out && look.spent(&march.stand) + cost <= 1.0 + 1e-4
    }

    fn reach(&self, leader: UnitId) -> Option<(Inches, &[UnitId])> {
        let leads = &self.trial.field.armies.profile(leader).leader.as_ref()?.leads;
        Some((self.look().radius(leader)?.0, leads))
    }

    fn presence(&self, leader: UnitId, stand: UnitId) -> f64 {
        let (look, troops) = (self.look(), self.look().troops(stand));
        match look.rank(leader) {
            rank if troops.routed && look.can_rally(leader) => {
                let chance = if rank == Some(Rank::DC) { f64::from(troops.morale - 1) / 6.0 } else { 1.0 };
                chance * (0.5 + 0.4 * f64::from(troops.strength)) * look.weight(stand)
            }
            rank if look.roster.in_contact(stand) && troops.morale < 6 && troops.strength > 1 => {
                let factor = Factor::commander(look.book(), rank == Some(Rank::AC), look.quality(leader));
                factor.map_or(0.0, |factor| 0.25 * f64::from(factor.by))
            }
            _ => 0.0,
        }
    }

    fn march(&mut self, unit: UnitId, legs: Vec<Leg>) -> bool {
        let given = self.trial.give(Action::march(unit, legs));
        if given {
            self.find_blockers();
        }
        given
    }

    fn adopt(&mut self, unit: UnitId, posture: Posture) -> bool {
        self.change_to(unit, posture).is_some_and(|change| self.march(unit, vec![Leg::change(change.id())]))
    }
}

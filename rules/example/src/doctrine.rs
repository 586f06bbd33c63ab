//! The battle as the shared general sees it. He marches; this file only picks the shots.

use crate::battle::Field;
use crate::turn::{FIRE, Look};
use crate::volley::Volley;
use linstock_core::action::{Action, Leg};
use linstock_core::contract::{Counsel, General, Scope};
use linstock_core::log::Log;
use linstock_core::plans::{Intention, Outlook, Plans};
use linstock_core::route::Route;
use linstock_core::{Side, UnitId};
use linstock_field::planner::{Drill, Goal, Judgement, Manner};
use linstock_field::{Map, Plan};
use linstock_general::doctrine::{Order, Piece, Posture, Role, Stakes, Stance};
use linstock_general::{Doctrine, Trial, blind, manoeuvre};

struct Orders<'a> {
    trial: Trial<'a, Field>,
    plans: &'a Plans,
}

impl Counsel for Field {
    /// A volley has dice in it, so he gives one at a time. Whoever has no shot then marches.
    fn advise(&self, scope: &Scope, general: General, plans: &Plans) -> Vec<Action> {
        let Some(mut orders) = Orders::new(self, scope, plans) else { return blind(self, scope) };
        if let Some(shot) = orders.look().ready(scope).into_iter().find_map(|unit| orders.best_shot(unit)) {
            return vec![shot];
        }
        manoeuvre(&mut orders, scope.side, general);
        orders.trial.finish()
    }

    fn intentions(&self, scope: &Scope, plans: &Plans) -> Vec<Intention> {
        linstock_general::intentions(Orders::new(self, scope, plans), scope.side)
    }

    fn outlook(&self, side: Side) -> Outlook {
        linstock_general::outlook(Orders::new(self, &Scope::whole(side), &Plans::default()), side)
    }
}

impl<'a> Orders<'a> {
    fn new(field: &Field, scope: &'a Scope, plans: &'a Plans) -> Option<Orders<'a>> {
        field.table.map.is_some().then(|| Orders { trial: Trial::new(field, scope), plans })
    }

    fn look(&self) -> Look<'_> {
        Look { armies: &self.trial.field.armies, roster: &self.trial.field.roster, ground: self.map() }
    }

    fn best_shot(&self, unit: UnitId) -> Option<Action> {
        let worth = |target| (self.fire(&self.piece(unit).stance(), &self.piece(target).stance()), target);
        let shots =
            self.look().present(self.trial.side().enemy()).map(worth).filter(|(worth, _)| *worth > 0.0);
        shots.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, target)| Action::order(FIRE, unit, Some(target)))
    }
}

impl Drill for Orders<'_> {
    fn manner(&self, unit: UnitId) -> Manner {
        self.look().manner(unit)
    }

    fn judge(&self, unit: UnitId, route: &Route) -> Judgement {
        self.look().judge(unit, route)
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
        let (look, rect) = (self.look(), *self.map().rect(unit));
        let (scenario, speed, range) =
            (&look.armies.scenario, look.armies.book.march.inches, look.aim().range);
        Piece {
            unit,
            command: scenario.unit(unit).command,
            role: Role::Foot,
            rect,
            deployed: rect,
            posture: Posture::Fighting,
            order: Order::Steady,
            might: look.company(unit).strength.into(),
            speed,
            march_speed: speed,
            reach: 0.0,
            range,
            best_range: range,
            halt: 0.8 * range,
            fires_moving: false,
            settled: true,
            spent: false,
            in_command: true,
            in_contact: false,
            can_charge: false,
            free: self.listens() && self.trial.scope.has(unit, scenario) && look.may_act(unit).is_ok(),
        }
    }

    fn pieces(&self, side: Side, pieces: &mut Vec<Piece>) {
        pieces.extend(self.look().present(side).map(|unit| self.piece(unit)));
    }

    /// Worth is in points of strength.
    fn stakes(&self, side: Side) -> Stakes {
        let (look, losses) = (self.look(), self.look().losses());
        let army = look.armies.full.iter().map(|&full| f64::from(full)).sum::<f64>() / 2.0;
        let later = look.armies.scenario.turns - look.roster.turn;
        Stakes {
            lead: army * (losses[side.enemy().index()] - losses[side.index()]),
            turns_left: later + 1,
            enemy_turns_left: later + u16::from(side == look.roster.first),
            volleys: 1.0,
            objectives: Vec::new(),
            holding_range: 0.0,
        }
    }

    fn way_to(&self, unit: UnitId, goal: Goal) -> Plan {
        self.map().plan(unit, goal, self)
    }

    fn fire(&self, firer: &Stance, target: &Stance) -> f64 {
        let (look, unit) = (self.look(), firer.unit);
        let shot = self.map().shot_between((unit, &firer.rect), (target.unit, &target.rect), &look.aim());
        shot.map_or(0.0, |shot| {
            let volley = Volley::new(look.side(unit), look.company(unit).strength, &shot);
            let draw = volley.draw(&look.armies.book, &mut Log::silent());
            f64::from(draw.count) * draw.chance().unwrap_or(0.0)
        })
    }

    fn march(&mut self, unit: UnitId, legs: Vec<Leg>) -> bool {
        self.trial.give(Action::march(unit, legs))
    }

    fn listens(&self) -> bool {
        self.trial.listens()
    }
}

//! What the shared general knows nothing of: rest, tactical marches, snipers and wagons.

use super::marches::Marches;
use crate::cover::REDOUBTS;
use crate::order::Order;
use crate::table::drill::Drilled;
use crate::troops::{Arm, Formation};
use crate::turn::List;
use crate::turn::march::Gait;
use crate::turn::tactical::TACTICAL;
use linstock_core::action::{Action, Move};
use linstock_core::contract::General;
use linstock_core::log::Log;
use linstock_core::terrain::Terrain;
use linstock_core::{CommandId, Inches, Point, UnitId};
use linstock_field::Rect;
use linstock_field::planner::Goal;
use linstock_general::{Doctrine, zeal};

/// Nobody halts to rest with so few turns left.
const LATE: u16 = 2;
/// A tactical march is not worth making for less.
const LONG_WAY: Inches = 10.0;
/// A column is safe while no enemy is so near.
const OPEN_ROAD: Inches = 20.0;
/// How far behind its troops a wagon keeps.
const IN_REAR: Inches = 7.0;

impl Marches<'_> {
    /// Has troops lie down, get up or close up; and halts garrisons and those that need a rest or a wagon.
    pub(super) fn see_to(&mut self, troops: &[UnitId]) {
        let defends = self.general == General::Regular && zeal(self, self.scope.side) <= 1.0;
        for &unit in troops {
            let (look, piece) = (self.look(), self.field.roster[unit]);
            let in_time =
                look.roster.turn + LATE <= look.armies.scenario.turns && self.general == General::Regular;
            let refills = piece.low && look.wagon_for(unit).is_ok_and(|wagon| wagon.is_some());
            let mends = look.would_shed(unit) > 0 || look.leader(look.armies.brigade(unit)).is_some();
            let threat = look
                .ground
                .near(unit, look.bare(unit).reach(look.book()) / 2.0, &look.enemies(unit))
                .unwrap_or_default();
            let outflanked = threat.first().is_some_and(|&enemy| look.ground.behind(enemy, unit) == Ok(true));
            let halts = (defends && (self.is_garrison(unit) || self.is_posted(unit)))
                || (in_time && !outflanked && (refills || (piece.dps >= self.habits().weary && mends)));
            // A change would cost a weary regiment its rest.
            let rests = halts && piece.dps > 0 && !piece.prone;
            let change = self.posture_for(unit, halts).filter(|_| !rests);
            if change.is_some_and(|change| self.march(unit, vec![change.leg()])) || halts || piece.prone {
                self.stay(unit);
            }
        }
    }

    /// Whether a unit on Hold has a shot from where it stands, or nobody near enough to shoot at.
    fn is_posted(&self, unit: UnitId) -> bool {
        let (look, troops) = (self.look(), self.look().bare(unit));
        let quiet = || {
            look.ground
                .near(unit, troops.reach(look.book()), &look.enemies(unit))
                .is_ok_and(|near| near.is_empty())
        };
        look.order_of(unit) == Some(Order::Hold)
            && troops.formation != Formation::Column
            && (look.shots(unit).is_ok_and(|shots| !shots.is_empty()) || quiet())
    }

    /// Whether a unit is in a fort, or in works or a trench that cover an objective.
    pub(super) fn is_garrison(&self, unit: UnitId) -> bool {
        let (look, rect) = (self.look(), self.map().rect(unit));
        let kinds = self.map().land().cover(rect, rect.world(0.0, LONG_WAY));
        let guards =
            look.armies.scenario.objectives.iter().any(|objective| rect.distance(objective.at) <= IN_REAR);
        kinds.has(Terrain::Fort) || (guards && kinds.meets(REDOUBTS.with(Terrain::Trench)))
    }

    /// Whether a unit stands by an objective that its side holds.
    pub(super) fn guards(&self, unit: UnitId) -> bool {
        let mut objectives = self.field.armies.scenario.objectives.iter().zip(&self.field.roster.objectives);
        objectives.any(|(it, &holder)| {
            holder == Some(self.scope.side) && self.map().rect(unit).distance(it.at) <= IN_REAR
        })
    }

    /// A brigade that is in column under a Move order, with far to go and no enemy near: its units from front to
    /// rear, and the way that they have to go.
    pub(super) fn on_the_road(&self, brigade: CommandId) -> Option<(List, Point)> {
        let (look, map) = (self.look(), self.map());
        let Some(Order::Move(goal)) = self.field.roster[brigade].sealed.order else { return None };
        let mut column = look.column(brigade);
        column.sort_by_cached_key(|&unit| (10.0 * map.pose(unit).at().distance(goal)) as i64);
        let (head, in_column) =
            (*column.first()?, column.iter().all(|&unit| look.roster[unit].formation == Formation::Column));
        let (way, near) =
            (goal - map.pose(head).at(), look.ground.near(head, OPEN_ROAD, &look.enemies(head)).ok()?);
        (in_column && near.is_empty() && way.length() > LONG_WAY).then_some((column, way))
    }

    /// Such a brigade keeps its columns, and marches on.
    pub(super) fn march_columns(&mut self) {
        let roads: Vec<_> = self
            .field
            .armies
            .brigades(self.scope.side)
            .filter_map(|brigade| self.on_the_road(brigade))
            .collect();
        for (column, way) in roads {
            for unit in column.into_iter().filter(|_| self.general != General::Hold).collect::<List>() {
                let at = self.map().pose(unit).at() + way.unit() * self.piece(unit).speed;
                let legs = self.way_to(unit, Goal { at, facing: None }).legs;
                if self.is_free(unit) && !legs.is_empty() {
                    self.march(unit, legs);
                }
            }
        }
    }

    /// Its tactical march, as far as all can go. `None` if that is not far.
    fn column_moves(&self, brigade: CommandId) -> Option<Action> {
        let (look, (column, way)) = (self.look(), self.on_the_road(brigade)?);
        look.may_march_tactically(brigade).ok()?;
        let (mut map, mut moves) = (self.map().clone(), Vec::new());
        for unit in column {
            let from = map.pose(unit).at();
            let plan = map.plan(
                unit,
                Goal { at: from + way.unit() * way.length().min(look.tactical_rate(unit)), facing: None },
                &Drilled { gait: Gait::Tactical, ..self.drilled() },
            );
            if plan.end.at().distance(from) < LONG_WAY || !self.is_free(unit) {
                return None;
            }
            map.put(unit, plan.end, map.shape(unit));
            moves.push(Move { unit, legs: plan.legs });
        }
        Some(Action::Move { moves })
    }

    /// The next step of a tactical march: to call it, to make it, or to call off one that cannot be made.
    pub(super) fn tactical_march(&self) -> Option<Action> {
        let (look, side) = (self.look(), self.scope.side);
        look.armies.brigades(side).find_map(|brigade| {
            let general =
                self.field.roster[brigade].leader.filter(|&general| self.own().any(|own| own == general))?;
            let (call, called) =
                (Action::order(TACTICAL, general, None), self.field.roster[brigade].sealed.tactical);
            let march = self.column_moves(brigade).filter(|_| self.general != General::Hold);
            let ready = if called {
                Some(self.field.clone())
            } else {
                march.as_ref().and_then(|_| self.field.after(side, &call, &mut Log::silent()).ok())
            }?;
            match march.filter(|march| ready.after(side, march, &mut Log::silent()).is_ok()) {
                Some(march) => Some(if called { march } else { call }),
                None => called.then_some(call),
            }
        })
    }

    /// Snipers go to the end of the line for a shot. Wagons go to whoever is low, or else keep in the rear.
    pub(super) fn run_errands(&mut self, pieces: &[UnitId]) {
        for &piece in pieces.iter().filter(|_| self.general != General::Hold).collect::<Vec<_>>() {
            let (look, map) = (self.look(), self.map());
            let friends: List = look.units(self.scope.side).filter(|&unit| look.able(unit).is_ok()).collect();
            let nearest = |among: &[UnitId]| {
                look.ground.nearest(piece, among).ok().flatten().map(|unit| map.rect(unit))
            };
            let own = map.rect(piece);
            let goal = match look.armies.arm(piece) {
                Arm::Wagon if look.roster[piece].loads > 0 => {
                    let low: List = friends.iter().copied().filter(|&unit| look.roster[unit].low).collect();
                    let (host, gap) =
                        if low.is_empty() { (nearest(&friends), IN_REAR) } else { (nearest(&low), 0.5) };
                    let wanted = |host: &&Rect| {
                        host.gap(own)
                            > if low.is_empty() { 2.0 * IN_REAR } else { look.book().fire_low_effect.reach }
                    };
                    host.filter(wanted).map(|host| Goal {
                        at: host.world(0.0, -host.half_depth - own.half_depth - gap),
                        facing: None,
                    })
                }
                Arm::Sniper if look.shots(piece).is_ok_and(|shots| shots.is_empty()) => {
                    nearest(&friends).zip(nearest(&look.enemies(piece))).map(|(host, enemy)| {
                        let at = host.world(
                            host.local(own.centre).x.signum() * (host.half_width + own.half_width + 0.1),
                            host.half_depth,
                        );
                        Goal { at, facing: Some((enemy.centre - at).bearing()) }
                    })
                }
                _ => None,
            };
            let legs = goal
                .filter(|goal| goal.at.distance(own.centre) > 1.0)
                .map(|goal| self.way_to(piece, goal).legs)
                .unwrap_or_default();
            if !legs.is_empty() {
                self.march(piece, legs);
            }
        }
    }

    /// Whether bushwhackers who have fired should run for it.
    pub(super) fn is_beset(&self, unit: UnitId) -> bool {
        let look = self.look();
        let near = |among: List| {
            look.ground.near(unit, look.book().cmd_orders.close, &among).map_or(0, |near| near.len())
        };
        near(look.enemies(unit).into_iter().filter(|&enemy| look.bare(enemy).is_formed()).collect())
            > 1 + near(look.units(self.scope.side).collect())
    }
}

//! What a brigade's order forbids its units, and the moves that it makes for those that are left standing.
//! At a real table the players judge which moves obey it.

use super::march::{Gait, Limit, length};
use super::movement::Declared;
use super::{List, Look, Referee};
use crate::book::rule;
use crate::cover::IMPASSABLE;
use crate::order::Order;
use crate::troops::Arm;
use linstock_core::action::{Hand, Leg};
use linstock_core::measure::{HAIR, signed};
use linstock_core::route::Route;
use linstock_core::{Asked, CommandId, Degrees, Inches, Point, Pose, Refusal, Side, UnitId, say};
use linstock_field::planner::Cut;

/// A wheel may carry a unit's centre this far the wrong way.
const LEEWAY: Inches = 0.25;
/// A turn of this much toward an Assault's goal is a step toward it.
const TURNED: Degrees = 10.0;
/// A unit that could not go this far is unable to obey.
const WORTH_MOVING: Inches = 1.0;

impl Look<'_> {
    /// The order that binds a piece, if any does and it is known.
    pub fn order_of(&self, unit: UnitId) -> Option<Order> {
        let private = &self.roster[unit].private;
        let (arm, order) =
            (self.armies.arm(unit), private.kept.or(self.roster[self.armies.brigade(unit)].sealed.order));
        // A sniper goes his own way, but falls back with his brigade.
        order.filter(|&order| {
            (arm.is_unit() && !private.unbidden) || (arm == Arm::Sniper && order == Order::Retire)
        })
    }

    pub fn falters(&self, unit: UnitId) -> bool {
        self.roster.turn > 0 && self.roster[unit].memory.falters == self.roster.turn
    }

    /// Whether a move takes a unit toward its Assault's goal, or turns it that way.
    pub fn closes(&self, unit: UnitId, route: &Route) -> bool {
        let Some(Order::Assault(goal)) = self.order_of(unit) else { return false };
        let off = |pose: Pose| {
            (pose.at().distance(goal), signed((goal - pose.at()).bearing() - pose.facing()).abs())
        };
        let ((far, askew), (near, square)) = (off(route.start), off(route.end()));
        far - near >= self.book().cmd_orders.gain - HAIR || (askew - square >= TURNED && near <= far + LEEWAY)
    }

    /// Whether it has come as far as its order can ask.
    fn has_arrived(&self, unit: UnitId, goal: Point) -> bool {
        let terms = &self.book().cmd_orders;
        self.rect(unit).distance(goal) <= terms.there
            || self
                .ground
                .near(unit, terms.close + LEEWAY, &self.enemies(unit))
                .is_ok_and(|near| !near.is_empty())
    }

    /// Whether its order can make it march now.
    fn is_biddable(&self, unit: UnitId) -> bool {
        self.may_march(unit).is_ok()
            && self.roster[unit].private.kept.is_none()
            && !self.roster[unit].private.unbidden
            && self.strayed_from(unit) == Ok(None)
    }

    /// How many more of a brigade's units must move to satisfy its order, and those that could.
    pub fn bound(&self, brigade: CommandId) -> (usize, List) {
        let liable = |&unit: &UnitId| {
            !self.armies.arm(unit).is_guns() && self.roster[unit].flight.is_none() && self.ground.measures()
        };
        let units = self.members(brigade).filter(liable);
        let idle = |&unit: &UnitId| self.is_biddable(unit);
        match self.roster[brigade].sealed.order {
            Some(Order::Assault(goal)) => {
                let done = |&unit: &UnitId| {
                    self.roster[unit].private.closed
                        || self.roster[unit].now.charged
                        || self.has_arrived(unit, goal)
                };
                let (done, rest): (List, List) = units.partition(done);
                let wanted = (done.len() + rest.len()).div_ceil(2).saturating_sub(done.len());
                (wanted, rest.into_iter().filter(|unit| idle(unit) && !self.falters(*unit)).collect())
            }
            Some(Order::Move(goal)) => (
                usize::MAX,
                units
                    .filter(|unit| idle(unit) && !self.falters(*unit) && !self.has_arrived(*unit, goal))
                    .collect(),
            ),
            Some(Order::Retire) => (usize::MAX, units.filter(idle).collect()),
            _ => (0, List::new()),
        }
    }

    /// Where a march of so many inches would break its orders, if it would.
    pub fn disobeys(&self, unit: UnitId, route: &Route, inches: Inches) -> Asked<Option<Cut>> {
        let (from, to, terms) = (route.start.at(), route.end().at(), &self.book().cmd_orders);
        let barred = |rule, why| Ok(Some(Cut { gone: 0.0, why: Refusal::new(rule, why) }));
        if self.falters(unit)
            && inches > 0.0
            && self.ground.closes(unit, route.end(), &self.enemies(unit), &self.armies.sight)?
        {
            return barred(rule::morale_test, say!("{} faltered, and cannot advance this turn", unit));
        }
        if !self.ground.measures() {
            return Ok(None);
        }
        let strays = |goal: Point| inches > 0.0 && to.distance(goal) > from.distance(goal) + LEEWAY;
        let general = self.strayed_from(unit)?;
        if let Some(general) = general.filter(|&general| strays(self.ground.pose(general).at())) {
            return barred(
                rule::cmd_outside,
                say!("{} is beyond the radius of {}, and may move only toward him", unit, general),
            );
        }
        match self.order_of(unit) {
            Some(Order::Hold) => {
                let anchor = self.roster[unit].private.anchor.at();
                let leash = terms.hold.max(from.distance(anchor)) + HAIR;
                let within = |&share: &f64| (from + (to - from) * share).distance(anchor) <= leash;
                let share = (0..40).rev().map(|step| f64::from(step) / 40.0).find(within).unwrap_or(0.0);
                let why = || {
                    Refusal::new(
                        rule::cmd_orders,
                        say!(
                            "Under Hold, {} must stay within {} of where the order found it",
                            unit,
                            terms.hold
                        ),
                    )
                };
                Ok((!within(&1.0)).then(|| Cut { gone: inches * share, why: why() }))
            }
            _ if general.is_some() => Ok(None),
            Some(Order::Move(goal))
                if strays(goal) && self.rect(unit).at(to).distance(goal) > terms.there =>
            {
                barred(rule::cmd_orders, say!("Under a Move order, {} must make for its goal", unit))
            }
            Some(Order::Retire)
                if inches > 0.0
                    && (to - from).dot(Point::toward(self.armies.home(self.armies.side(unit)))) < -LEEWAY =>
            {
                barred(rule::cmd_orders, say!("Under Retire, {} must make for its own edge", unit))
            }
            Some(Order::Assault(_)) if !self.closes(unit, route) => {
                match self.bound(self.armies.brigade(unit)) {
                    (wanted, able) if able.contains(&unit) && able.len() <= wanted => barred(
                        rule::cmd_orders,
                        say!("Under Assault half the brigade must close on its goal, and {} is needed", unit),
                    ),
                    _ => Ok(None),
                }
            }
            _ => Ok(None),
        }
    }

    /// The plainest move that obeys an order, if the unit has room to make one.
    fn dutiful(&self, unit: UnitId, order: Order) -> Option<Declared> {
        let (troops, pose, book) = (self.bare(unit), self.ground.pose(unit), self.book());
        let home = || Point::toward(self.armies.home(troops.side)) * (2.0 * troops.spread(book)[2]);
        let way = order.goal().map_or_else(home, |goal| goal - pose.at());
        let (angle, inches) = (signed(way.bearing() - pose.facing()), way.length());
        let (turn, bearing) = match angle.abs() {
            _ if troops.moves_freely() || order == Order::Retire => (None, angle),
            off if off <= book.move_manoeuvre.oblique => (None, angle),
            off if off >= 180.0 - book.move_manoeuvre.oblique => (Some(Leg::About), signed(angle + 180.0)),
            _ => (
                Some(Leg::Wheel { degrees: angle, on: if angle > 0.0 { Hand::Right } else { Hand::Left } }),
                0.0,
            ),
        };
        let legs: Vec<Leg> = turn.into_iter().chain([Leg::Go { inches, bearing }]).collect();
        let whole = self.survey(unit, &legs).ok()?;
        let allowance = self.allowance(unit, &whole, 0).ok().filter(|allowance| allowance.dice > 0)?;
        let tried = self.price(unit, &whole, Gait::March, Limit::of(allowance.most)).ok()?;
        let mut gone = tried.clear.unwrap_or(tried.inches)
            - if tried.cut.is_some() || tried.clear.is_some() { LEEWAY } else { 0.0 };
        if gone <= 0.0 && tried.cost > allowance.most {
            // It wheels as far as its dice let it.
            return Some(Declared { route: whole, march: tried, allowance });
        }
        while gone >= WORTH_MOVING {
            let route = self.survey(unit, &Leg::shortened(&legs, gone)).ok()?;
            if self.ground.room(unit, route.end(), self.shape(unit), IMPASSABLE).is_ok() {
                let march = self.price(unit, &route, Gait::March, Limit::of(allowance.most)).ok()?;
                return (length(&route) > 0.0).then_some(Declared { route, march, allowance });
            }
            gone -= WORTH_MOVING;
        }
        None
    }

    /// The units that a brigade's order would move if the phase ended now.
    pub fn laggards(&self, brigade: CommandId) -> List {
        let ((wanted, able), Some(order)) = (self.bound(brigade), self.roster[brigade].sealed.order) else {
            return List::new();
        };
        let home = Point::toward(self.armies.home(self.armies.owner(brigade)));
        let along = |at: Point| order.goal().map_or(-at.dot(home), |goal| goal.distance(at));
        // An Assault spares the most disrupted. Otherwise those in front go first.
        let tired = |unit: UnitId| if wanted < able.len() { self.roster[unit].dps } else { 0 };
        let mut ranked: Vec<_> =
            able.iter().map(|&unit| (tired(unit), along(self.ground.pose(unit).at()), unit)).collect();
        ranked.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        ranked
            .into_iter()
            .map(|it| it.2)
            .filter(|&unit| self.dutiful(unit, order).is_some())
            .take(wanted)
            .collect()
    }
}

impl Look<'_> {
    /// The next unit that its brigade's order moves, and the move.
    fn next_laggard(&self, brigade: CommandId, order: Order) -> Asked<Option<(UnitId, Declared)>> {
        let idle = |&unit: &UnitId| !self.armies.arm(unit).is_guns() && self.may_march(unit).is_ok();
        let binds = !matches!(order, Order::Hold | Order::Engage);
        let among: List = self.members(brigade).filter(|unit| binds && idle(unit)).collect();
        let question = say!("Under {}, which of {} must still move?", order.title(), brigade);
        let first = || Ok(self.laggards(brigade).into_iter().take(1).collect());
        let Some(&unit) = self.ground.picks(question, &among, &first)?.first() else { return Ok(None) };
        let most = self.allowance(unit, &Route::default(), 0)?.most;
        let planned = || Ok(self.dutiful(unit, order).map(|declared| declared.route).unwrap_or_default());
        let errand = || say!("{} obeys its order, as far as the dice will take it", unit);
        let route = self.ground.way(unit, &errand, most, &planned)?;
        let allowance = self.allowance(unit, &route, 0)?;
        let march = self.price(unit, &route, Gait::March, Limit::of(allowance.most))?;
        Ok(Some((unit, Declared { route, march, allowance })))
    }
}

impl Referee<'_, '_> {
    /// At a real table, takes the players' word for the moves that they have not entered.
    fn note_moves(&mut self, side: Side) -> Asked<()> {
        let look = self.look();
        let idle: List = look
            .pieces(side)
            .filter(|&unit| !look.roster[unit].now.moved && look.may_march(unit).is_ok())
            .collect();
        for unit in look.ground.moved(&idle)? {
            (self.roster[unit].now.moved, self.roster[unit].now.marched) = (true, true);
            self.roster[unit].now.hauled |= self.look().bare(unit).is_limbered();
            if self.armies.arm(unit).is_general() {
                self.attach(unit)?;
            }
        }
        Ok(())
    }

    /// Each such move shows the enemy something of the order.
    pub(super) fn comply(&mut self) -> Asked<()> {
        let side = self.roster.active;
        if !self.ground.measures() {
            self.note_moves(side)?;
        }
        for brigade in self.armies.brigades(side) {
            let Some(order) = self.roster[brigade].sealed.order else { continue };
            let mut told = false;
            while let Some(declared) = self.look().next_laggard(brigade, order)? {
                if !std::mem::replace(&mut told, true) {
                    self.play.log.discovery(rule::cmd_orders, || {
                        say!("The {} order of {} moves those who were left", order.title(), brigade)
                    });
                }
                self.march(declared.0, &declared.1)?;
                (self.roster[declared.0].private.closed, self.roster[declared.0].now.marched) = (true, true);
            }
        }
        Ok(())
    }
}

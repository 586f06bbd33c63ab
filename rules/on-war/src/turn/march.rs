//! What a move costs, and where it stops being legal.

use super::Look;
use crate::book::rule;
use crate::formation::Formation;
use crate::troops::{IMPASSABLE, Troops};
use linstock_core::action::Leg;
use linstock_core::measure::HAIR;
use linstock_core::route::{Route, Step};
use linstock_core::terrain::{Terrain, Terrains};
use linstock_core::{Asked, Degrees, Halt, Inches, Point, Refusal, RuleId, UnitId, refuse, say};
use linstock_field::planner::Cut;
use smallvec::SmallVec;

const MOST_LEGS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// In the Movement step. A column that goes beyond its ordinary move does so at the double.
    March,
    /// The same, but with no more than this to spend.
    Held(Inches),
    Charge,
    /// A winner's move.
    Onward,
}

/// A priced route.
#[derive(Clone, Debug, Default)]
pub struct March {
    pub inches: Inches,
    pub turned: Degrees,
    /// The distance, with rough ground and the swing of its wings.
    pub cost: Inches,
    /// What it could have spent in all this turn.
    pub allowance: Inches,
    /// It meets rough ground or nears the enemy.
    pub checked: bool,
    pub doubled: bool,
    /// The ground that cost it extra.
    pub slowed_by: Terrains,
    /// Lone enemy commanders in its path, and how far along.
    pub overrun: SmallVec<[(UnitId, Inches); 1]>,
    pub cut: Option<Cut>,
}

impl Look<'_> {
    pub fn may_move(&self, unit: UnitId) -> Result<(), Refusal> {
        self.able(unit)?;
        if self.roster[unit].now.halted {
            return refuse!(rule::deploy_discovery, "{} has come upon the enemy, and its move is over", unit);
        }
        Ok(())
    }

    /// Its ordinary move this turn, and the rule that gives it.
    pub fn allowance(&self, unit: UnitId) -> (Inches, RuleId) {
        let (piece, manner) = (&self.roster[unit], &self.book().move_manner);
        let (rate, rule) = match piece.formation {
            Formation::Square => (manner.square, rule::move_manner),
            _ => self.armies.profile(unit).troops.class.rate(self.book()),
        };
        if piece.now.reformed { (rate * manner.changed, rule::move_manner) } else { (rate, rule) }
    }

    /// Whether it could double, ground and the enemy permitting.
    pub fn may_double(&self, unit: UnitId) -> bool {
        let piece = &self.roster[unit];
        piece.formation == Formation::Column
            && !piece.now.checked
            && self.armies.host(self.armies.side(unit)).may_double
    }

    /// The most that it could still march in the open.
    pub fn inches_left(&self, unit: UnitId) -> Inches {
        let times = if self.may_double(unit) { self.book().move_double.times } else { 1.0 };
        (self.allowance(unit).0 * times - self.roster[unit].now.spent).max(0.0)
    }

    /// Surveys and prices a move, refusing one that cannot be made in full.
    pub fn attempt(&self, unit: UnitId, legs: &[Leg], pace: Pace) -> Asked<(Route, March)> {
        if legs.len() > MOST_LEGS || !legs.iter().all(Leg::is_sane) {
            let limits = "A move has at most 200 legs, of 0 to 1,200 inches and up to 360 degrees";
            return Err(Refusal::malformed(limits).into());
        }
        if legs.iter().any(|leg| matches!(leg, Leg::Change { .. })) {
            return refuse!(rule::form_change, "{} can change formation only as its move begins", unit);
        }
        if pace != Pace::Charge && legs.iter().any(|leg| leg.target().is_some()) {
            return refuse!(rule::turn_steps, "A charge has to wait for the Assault step");
        }
        let shape = self.shape(unit);
        let route = self.ground.survey(unit, legs, &mut |_| shape)?;
        let mut march = self.price(unit, &route, pace)?;
        if let Some(cut) = march.cut.take() {
            return Err(cut.why.into());
        }
        self.ground
            .room(unit, route.end(), shape, IMPASSABLE)
            .map_err(|crowded| self.crowded(unit, crowded))?;
        Ok((route, march))
    }

    pub fn price(&self, unit: UnitId, route: &Route, pace: Pace) -> Asked<March> {
        let mut reckoning = Reckoning::new(*self, unit, route, pace)?;
        for waypoint in &route.waypoints {
            if let Err(why) = reckoning.take(&waypoint.step) {
                reckoning.march.cut = Some(Cut { gone: reckoning.march.inches.max(0.0), why });
                return Ok(reckoning.march);
            }
        }
        let mut march = reckoning.finish();
        let (enemies, sight) = (|| self.enemies(unit), &self.armies.sight);
        if self.troops(unit).pinned
            && march.inches > 0.0
            && self.ground.closes(unit, route.end(), &enemies(), sight)?
        {
            let why =
                Refusal::new(rule::fire_pin, say!("{} is pinned, and cannot go nearer the enemy", unit));
            march.cut = Some(Cut { gone: 0.0, why });
        }
        Ok(march)
    }
}

/// A route, part priced.
struct Reckoning<'a> {
    look: Look<'a>,
    unit: UnitId,
    troops: Troops,
    pace: Pace,
    /// What is left of its ordinary move, and of the most that it may now spend.
    ordinary: Inches,
    limit: Inches,
    /// The cost so far of the way that its centre has come.
    paid: Inches,
    /// Where its centre has got to, from where it began.
    offset: Point,
    /// Its outermost stand, from its centre.
    wing: Point,
    /// Until it is clear of ground that it was driven into, it may go on through it.
    escaping: bool,
    march: March,
}

impl<'a> Reckoning<'a> {
    fn new(look: Look<'a>, unit: UnitId, route: &Route, pace: Pace) -> Result<Reckoning<'a>, Halt> {
        let (book, now, shape) = (look.book(), look.roster[unit].now, look.shape(unit));
        let (allowance, spent) = match pace {
            Pace::Charge => (book.assault_reach.reach, 0.0),
            Pace::Onward => (book.assault_breakthrough.reach, 0.0),
            _ => (look.allowance(unit).0, now.spent),
        };
        let length = |step: &Step| if let Step::Stretch { inches, .. } = step { *inches } else { 0.0 };
        let far = route.waypoints.iter().map(|point| length(&point.step)).sum::<f64>() > allowance - spent;
        let doubles = matches!(pace, Pace::March | Pace::Held(_)) && look.may_double(unit);
        let checked = doubles
            && (far || look.ground.measures())
            && !look.ground.near(unit, book.move_double.berth - 2.0 * HAIR, &look.enemies(unit))?.is_empty();
        let most = if doubles && !checked { allowance * book.move_double.times } else { allowance };
        let held = if let Pace::Held(inches) = pace { inches } else { f64::MAX };
        let free = pace == Pace::Charge || (now.rallied && !now.moved);
        let (outline, stand) = (shape.outline(), shape.stand);
        let wing = Point::new(outline.width - stand.width, outline.depth - stand.depth)
            * if free { 0.0 } else { 0.5 };
        Ok(Reckoning {
            look,
            unit,
            troops: look.troops(unit),
            pace,
            ordinary: (allowance - spent).min(held),
            limit: (most - spent).min(held),
            paid: 0.0,
            offset: Point::default(),
            wing,
            escaping: true,
            march: March { checked, ..March::default() },
        })
    }

    /// How much farther than its centre any stand has come. Stands turn about where they are.
    fn swing(&self, offset: Point) -> Inches {
        let whole = if self.troops.formation == Formation::Square { 90.0 } else { 180.0 };
        let angle = self.march.turned - (self.march.turned / whole).round() * whole;
        if angle == 0.0 {
            return 0.0;
        }
        let sweeps = [self.wing, Point::new(-self.wing.x, self.wing.y)].map(|wing| wing.turned(angle) - wing);
        let ends = sweeps.into_iter().flat_map(|sweep| [offset + sweep, offset - sweep]);
        ends.map(Point::length).fold(0.0, f64::max) - offset.length()
    }

    fn cost(&self) -> Inches {
        self.paid + self.swing(self.offset)
    }

    fn finish(mut self) -> March {
        let (allowance, spent) = (self.look.allowance(self.unit).0, self.look.roster[self.unit].now.spent);
        let marching = matches!(self.pace, Pace::March | Pace::Held(_));
        self.march.cost = self.cost();
        self.march.doubled = marching && spent + self.march.cost > allowance + HAIR;
        self.march.allowance = match (marching, self.march.doubled) {
            (false, _) => self.limit,
            (true, false) => allowance,
            (true, true) => allowance * self.look.book().move_double.times,
        };
        self.march
    }

    fn too_far(&self) -> Refusal {
        let (unit, book, (allowance, speed)) = (self.unit, self.look.book(), self.look.allowance(self.unit));
        let column = self.troops.formation == Formation::Column;
        let (rule, why) = match self.pace {
            Pace::Charge => (rule::assault_reach, say!("{} can charge only {}", unit, self.limit)),
            Pace::Onward => (rule::assault_breakthrough, say!("{} can go on only {}", unit, self.limit)),
            Pace::Held(inches) if inches <= self.limit => (
                rule::attach_separate,
                say!("{} keeps to the pace of its guns, unless they are told to stay", unit),
            ),
            _ if column && (self.march.checked || self.look.roster[unit].now.checked) => (
                rule::move_double,
                say!(
                    "{} cannot double in rough ground or within {} of the enemy",
                    unit,
                    book.move_double.berth
                ),
            ),
            _ if self.look.may_double(unit) => (
                rule::move_double,
                say!("{} moves {} at the double", unit, allowance * book.move_double.times),
            ),
            _ if !column && self.troops.class.is_infantry() && speed == rule::move_rates => {
                (rule::column_double, say!("{} moves {}: only a column can double", unit, allowance))
            }
            _ => (speed, say!("{} moves only {} this turn", unit, allowance)),
        };
        Refusal::new(rule, why)
    }

    fn afford(&mut self) -> Result<(), Refusal> {
        if self.cost() > self.limit + HAIR { Err(self.too_far()) } else { Ok(()) }
    }

    /// From here on it cannot double.
    fn check(&mut self) -> Result<(), Refusal> {
        (self.march.checked, self.limit) = (true, self.ordinary);
        self.afford()
    }

    fn toll(&mut self, kind: Terrain, inches: Inches) -> Result<(), Refusal> {
        if self.pace != Pace::Charge {
            self.paid += inches;
            self.march.slowed_by = self.march.slowed_by.with(kind);
        }
        self.afford()
    }

    fn barred(&self, kind: Terrain, on_road: bool) -> Result<(), Refusal> {
        match self.troops.class.closed(self.look.book()).has(kind) && !on_road {
            _ if IMPASSABLE.has(kind) => {
                refuse!(rule::terrain_going, "{} cannot pass the {}", self.unit, kind.words())
            }
            true => refuse!(rule::terrain_going, "{} can enter the {} only by road", self.unit, kind.words()),
            false => Ok(()),
        }
    }

    fn stretch(
        &mut self,
        inches: Inches,
        bearing: Degrees,
        within: Terrains,
        on_road: bool,
    ) -> Result<(), Refusal> {
        let going = &self.look.book().terrain_going;
        let closed = within.and(self.troops.class.closed(self.look.book()));
        self.escaping &= closed != Terrains::NONE && !on_road;
        closed.iter().filter(|_| !self.escaping).try_for_each(|kind| self.barred(kind, on_road))?;
        let rough = if on_road { Terrains::NONE } else { within.and(going.rough) };
        let slows = rough != Terrains::NONE && !self.troops.is_skirmishing() && self.pace != Pace::Charge;
        if slows {
            self.march.slowed_by = self.march.slowed_by.or(rough);
            self.check()?;
        }
        let (rate, way) = (if slows { going.cost } else { 1.0 }, Point::toward(self.march.turned + bearing));
        let fits = |part: Inches| {
            self.paid + part * rate + self.swing(self.offset + way * part) <= self.limit + HAIR
        };
        if !fits(inches) {
            let most = inches.min((self.limit - self.paid) / rate).max(0.0);
            let halve = |(low, high): (f64, f64), _| match (low + high) / 2.0 {
                middle if fits(middle) => (middle, high),
                middle => (low, middle),
            };
            self.march.inches += if fits(most) { most } else { (0..10).fold((0.0, most), halve).0 };
            return Err(self.too_far());
        }
        (self.paid, self.offset) = (self.paid + inches * rate, self.offset + way * inches);
        self.march.inches += inches;
        Ok(())
    }

    fn take(&mut self, step: &Step) -> Result<(), Refusal> {
        let (look, unit, book) = (self.look, self.unit, self.look.book());
        let commander = self.troops.class.is_commander();
        match *step {
            Step::Stretch { inches, bearing, ref within, on_road } => {
                self.stretch(inches, bearing, within.iter().map(|patch| patch.kind).collect(), on_road)
            }
            Step::Enter { patch, on_road } => self.barred(patch.kind, on_road),
            Step::Cross { kind: Terrain::River, by: None, .. } => self.barred(Terrain::River, false),
            Step::Cross { kind: Terrain::Stream, by: None, on_road: false }
                if !self.troops.is_skirmishing() =>
            {
                self.check()?;
                self.toll(Terrain::Stream, book.terrain_going.stream * (book.terrain_going.cost - 1.0))
            }
            Step::Cross { kind, on_road: false, .. } if kind.is_breastwork() => {
                self.toll(kind, book.terrain_going.obstacle)
            }
            Step::Pass { friend }
                if !self.troops.is_open()
                    && !look.troops(friend).is_open()
                    && look.head(friend) != look.head(unit) =>
            {
                refuse!(rule::move_manner, "{} cannot pass through {}", unit, friend)
            }
            Step::Meet { enemy } if !look.armies.is_commander(enemy) => {
                refuse!(rule::move_manner, "{} is in the way of {}", enemy, unit)
            }
            Step::Meet { enemy } => {
                let alone = look.roster[enemy].with.is_none() && !commander;
                self.march.overrun.extend(alone.then_some((enemy, self.march.inches)));
                Ok(())
            }
            Step::Near { .. } if commander || self.pace == Pace::Charge => Ok(()),
            Step::Near { enemy, berth } if berth == book.move_manner.berth => {
                refuse!(rule::move_manner, "{} must keep {} from {}, except to assault", unit, berth, enemy)
            }
            Step::Near { .. } => self.check(),
            Step::Edge => refuse!(rule::move_manner, "{} cannot move off the table", unit),
            Step::Turn { degrees, on, .. } => {
                // A wheel carries the centre round a front corner.
                let outline = look.shape(unit).outline();
                let corner = on.map_or(Point::default(), |hand| {
                    Point::new(hand.sign() * outline.width, outline.depth) * 0.5
                });
                let shift = (corner - corner.turned(degrees)).turned(self.march.turned);
                (self.paid, self.offset) = (self.paid + shift.length(), self.offset + shift);
                self.march.turned += degrees;
                let over = self.cost() - self.limit;
                if over > HAIR {
                    self.march.inches -= over;
                    return refuse!(
                        rule::move_manner,
                        "To turn so far, a stand of {} would outrun its move",
                        unit
                    );
                }
                Ok(())
            }
            Step::Astray { target, no_room: true } => {
                refuse!(rule::assault_reach, "There is no room for {} against {}", unit, target)
            }
            Step::Astray { target, .. } => refuse!(rule::assault_reach, "{} would miss {}", unit, target),
            Step::Cross { .. }
            | Step::Pass { .. }
            | Step::Contour { .. }
            | Step::Change { .. }
            | Step::Contact { .. } => Ok(()),
        }
    }
}

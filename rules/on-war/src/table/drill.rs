//! The movement rules as the planner asks for them, and the moves that it finds.

use crate::book::rule;
use crate::troops::IMPASSABLE;
use crate::turn::Look;
use crate::turn::march::Pace;
use linstock_core::action::Leg;
use linstock_core::measure::HAIR;
use linstock_core::route::Route;
use linstock_core::{Asked, Inches, Point, Refusal, UnitId, say};
use linstock_field::planner::{Cut, Drill, Judgement, Manner, Short};
use linstock_field::{Map, Rect};

pub struct Drilled<'a> {
    pub look: Look<'a>,
    pub map: &'a Map,
    /// [`Pace::March`] holds a parent to the pace of guns that would follow it.
    pub pace: Pace,
}

impl Drilled<'_> {
    fn pace(&self, unit: UnitId) -> Pace {
        let look = self.look;
        if self.pace != Pace::March || look.attachments(unit).next().is_none() {
            return self.pace;
        }
        let guns = look.company(unit).into_iter().filter(|&piece| look.troops(piece).class.is_guns());
        let slowest =
            guns.map(|piece| look.inches_left(piece)).filter(|&left| left > HAIR).min_by(f64::total_cmp);
        slowest.map_or(Pace::March, Pace::Held)
    }

    /// Where attached skirmishers would reach the end of their leash.
    fn leash(&self, unit: UnitId, route: &Route, inches: Inches) -> Option<Cut> {
        let (parent, reach) = (self.look.head(unit), self.look.book().attach_light_leash.reach);
        let (end, from) = (Rect::new(route.end(), self.map.shape(unit).outline()), route.start.at());
        let within =
            |share: f64| end.at(from + (end.centre - from) * share).gap(self.map.rect(parent)) <= reach;
        if within(1.0) {
            return None;
        }
        let share =
            (0..40).rev().map(|step| f64::from(step) / 40.0).find(|&share| within(share)).unwrap_or(0.0);
        let why =
            Refusal::new(rule::attach_light_leash, say!("{} must stay within {} of {}", unit, reach, parent));
        Some(Cut { gone: inches * share, why })
    }
}

impl Drill for Drilled<'_> {
    fn manner(&self, unit: UnitId) -> Manner {
        let (land, rect) = (self.map.land(), self.map.rect(unit));
        let closed = self.look.armies.profile(unit).troops.class.closed(self.look.book());
        let roads = closed.iter().next().is_some() && land.on_road(rect.centre);
        let barred =
            if roads || land.under(rect, closed).is_some() { IMPASSABLE } else { IMPASSABLE.or(closed) };
        Manner { free: true, oblique: 180.0, wheels: false, roads, barred }
    }

    fn judge(&self, unit: UnitId, route: &Route) -> Judgement {
        let leashed = self.pace != Pace::Charge && self.look.is_leashed(unit);
        let cut = self.look.price(unit, route, self.pace(unit)).ok().and_then(|march| {
            let inches = march.inches;
            march.cut.or_else(|| leashed.then(|| self.leash(unit, route, inches)).flatten())
        });
        Judgement { penalty: 0.0, cut }
    }
}

impl Look<'_> {
    pub fn excuse(&self, unit: UnitId, short: Short) -> Refusal {
        match short {
            Short::Refused(why) => why,
            Short::Crowded(crowded) => self.crowded(unit, crowded),
            Short::Bearing => Refusal::new(rule::move_manner, say!("{} can find no way there", unit)),
        }
    }

    /// The map to plan these units' moves on: without the pieces that would go with them.
    pub fn cleared(&self, map: &Map, units: &[UnitId]) -> Map {
        let mut map = map.clone();
        let company = units.iter().flat_map(|&unit| self.company(unit));
        company.filter(|piece| !units.contains(piece)).for_each(|piece| map.lift(piece));
        map
    }

    /// The legs of a legal assault, striking as near as may be to `wish` if one is given.
    pub fn plan_assault(
        &self,
        map: &Map,
        unit: UnitId,
        target: UnitId,
        wish: Option<Point>,
    ) -> Asked<Vec<Leg>> {
        self.may_assault(unit, target)?;
        // Guns do not go with a charge.
        let guns = self.attachments(unit).filter(|&piece| self.troops(piece).class.is_guns());
        let map = &self.cleared(map, &guns.chain([unit]).collect::<Vec<_>>());
        let drill = Drilled { look: *self, map, pace: Pace::Charge };
        let plan = |wish| map.plan_charge(unit, target, Some(wish), &drill);
        let wished = wish.and_then(|wish| plan(wish).ok());
        let plan = wished.map_or_else(|| plan(map.rect(unit).front()), Ok);
        Ok(plan.map_err(|short| self.excuse(unit, short))?.legs)
    }
}

//! What a route costs, and how far along it a unit gets. It rolls nothing itself, so it serves play,
//! previews and the planner alike.

use super::Look;
use crate::book::{Book, rule};
use crate::procedures::going::Hazard;
use crate::roster::Doings;
use crate::troops::{Arm, Troops};
use linstock_core::action::Hand;
use linstock_core::ground::Crowded;
use linstock_core::measure::HAIR;
use linstock_core::route::{Route, Step};
use linstock_core::terrain::Terrain;
use linstock_core::{Asked, Degrees, Inches, Pose, Refusal, RuleId, UnitId, Units, refuse, say};
use smallvec::SmallVec;

/// A die that takes all that is left of a move still lets the unit get clear of the line that it rolled for.
const CLEAR: Inches = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Line,
    Column,
    Prone,
    Stand,
    Limber,
    Unlimber,
}

impl Change {
    pub const ALL: [Change; 6] =
        [Change::Line, Change::Column, Change::Prone, Change::Stand, Change::Limber, Change::Unlimber];

    pub fn id(self) -> &'static str {
        ["line", "column", "prone", "stand", "limber", "unlimber"][self as usize]
    }

    pub fn named(id: &str) -> Option<Change> {
        Change::ALL.into_iter().find(|change| change.id() == id)
    }

    pub fn words(self) -> &'static str {
        ["forms line", "forms column", "lies down", "gets up", "limbers up", "unlimbers"][self as usize]
    }

    /// The troops afterward, if it means anything for them as they are.
    pub fn of(self, troops: &Troops) -> Option<Troops> {
        let (regiment, guns) = (troops.is_regiment(), troops.arm == Arm::Section);
        let flipped = Troops { column: !troops.column, ..*troops };
        match self {
            Change::Line => (regiment && troops.column).then_some(flipped),
            Change::Column => (regiment && !troops.column).then_some(flipped),
            Change::Limber => (guns && !troops.column).then_some(flipped),
            Change::Unlimber => (guns && troops.column).then_some(flipped),
            Change::Prone => {
                (regiment && !troops.prone).then_some(Troops { prone: true, marker: None, ..*troops })
            }
            Change::Stand => {
                (regiment && troops.prone).then_some(Troops { prone: false, marker: None, ..*troops })
            }
        }
    }
}

impl Troops {
    /// The inches of a whole move.
    pub fn pace(&self, book: &Book) -> (Inches, RuleId) {
        let rates = &book.move_rates;
        match self.arm {
            Arm::Regiment => (if self.column { rates.column } else { rates.line }, rule::move_rates),
            Arm::Section => (if self.column { rates.limbered } else { rates.by_hand }, rule::move_rates),
            Arm::Crew => (book.panic_faces.walk, rule::panic_faces),
            Arm::Leader if self.mounted => (book.command_brigadier.mounted, rule::command_brigadier),
            Arm::Leader => (book.command_brigadier.on_foot, rule::command_brigadier),
            Arm::Skirmisher | Arm::Sharpshooter => (book.skirmish_act.inches, rule::skirmish_act),
        }
    }

    /// It has no front to keep, and turns for nothing.
    pub fn is_loose(&self) -> bool {
        self.is_one_man() || self.arm == Arm::Crew
    }
}

/// A charge's terms, in place of the usual move's.
#[derive(Clone, Copy, Debug)]
pub struct Rush {
    pub allowance: Inches,
    /// It waits after covering so many inches.
    pub pause: Inches,
}

impl Rush {
    /// For finding what is in the way, however far it is.
    pub const UNBOUNDED: Rush = Rush { allowance: f64::INFINITY, pause: f64::INFINITY };
}

#[derive(Clone, Debug)]
pub struct March {
    /// As it would end.
    pub troops: Troops,
    pub now: Doings,
    /// The steps that it completes, and how far it gets into the next.
    steps: usize,
    part: Inches,
    pub inches: Inches,
    pub turned: Degrees,
    pub changes: SmallVec<[Change; 2]>,
    pub hazards: SmallVec<[Hazard; 4]>,
    /// Single men and abandoned guns that it comes upon.
    pub overrun: Units,
    /// It reaches its target; from behind the line of its front if true.
    pub contact: Option<bool>,
    /// Why it goes no farther, and how many inches fewer it should have marched to afford a last turn.
    pub stop: Option<(Refusal, Inches)>,
}

impl March {
    pub fn path(&self, route: &Route) -> Vec<Pose> {
        route.cut(self.steps, self.part)
    }
}

struct Marcher<'a, 'd> {
    look: Look<'a>,
    unit: UnitId,
    rush: Option<Rush>,
    die: &'d mut dyn FnMut(Hazard) -> Asked<Inches>,
    march: March,
    /// How far a turn overran the move.
    excess: Inches,
}

impl Look<'_> {
    /// Follows a route as far as the rules allow. `die` says what each hazard costs.
    pub fn march(
        self,
        unit: UnitId,
        route: &Route,
        rush: Option<Rush>,
        die: &mut dyn FnMut(Hazard) -> Asked<Inches>,
    ) -> Asked<March> {
        let piece = &self.roster[unit];
        let march = March {
            troops: piece.troops,
            now: piece.now,
            steps: 0,
            part: 0.0,
            inches: 0.0,
            turned: 0.0,
            changes: SmallVec::new(),
            hazards: SmallVec::new(),
            overrun: Units::new(),
            contact: None,
            stop: None,
        };
        let mut marcher = Marcher { look: self, unit, rush, die, march, excess: 0.0 };
        for waypoint in &route.waypoints {
            if let Err(why) = super::allowed(marcher.take(&waypoint.step))? {
                marcher.march.stop = Some((why, marcher.excess));
                break;
            }
            marcher.march.steps += 1;
        }
        Ok(marcher.march)
    }

    /// The same, with every die at its kindest or at its cruellest.
    pub fn march_by_luck(self, unit: UnitId, route: &Route, rush: Option<Rush>, kindest: bool) -> March {
        let march = self.march(unit, route, rush, &mut |hazard| Ok(hazard.bound(self.book, kindest)));
        march.expect("only a die can halt a march, and none is rolled")
    }
}

impl Marcher<'_, '_> {
    fn allowance(&self) -> (Inches, RuleId) {
        self.rush
            .map_or(self.march.troops.pace(self.look.book), |rush| (rush.allowance, rule::charge_distance))
    }

    fn take(&mut self, step: &Step) -> Asked<()> {
        let (book, unit) = (self.look.book, self.unit);
        let barred = self.march.troops.barred(book);
        match *step {
            Step::Stretch { inches, bearing, ref within, .. } if inches > 0.0 => {
                self.may_shift()?;
                within.iter().try_for_each(|patch| self.meet_ground(patch.kind))?;
                self.go(inches, bearing)
            }
            Step::Enter { patch, .. } if barred.has(patch.kind) => {
                refuse!(rule::move_terrain, "{} cannot enter the {}", unit, patch.kind.words())
            }
            Step::Enter { patch, .. } => self.meet_ground(patch.kind),
            Step::Cross { kind, .. } => self.meet_ground(kind),
            Step::Contour { up, .. } => {
                let now = &mut self.march.now;
                match std::mem::replace(if up { &mut now.climbed } else { &mut now.descended }, true) {
                    true => Ok(()),
                    false => self.roll(if up { Hazard::Uphill } else { Hazard::Downhill }),
                }
            }
            Step::Meet { enemy } => self.come_upon(enemy, true),
            Step::Near { enemy, .. } => self.come_upon(enemy, false),
            Step::Edge => Err(Refusal::new(rule::move_terrain, Crowded::OffTable.why(unit)).into()),
            Step::Turn { degrees, on, .. } => self.turn(degrees, on),
            Step::Change { ref to } => self.change(to),
            Step::Contact { flank, .. } => {
                self.march.contact.get_or_insert(flank);
                Ok(())
            }
            Step::Astray { target, no_room: true } => {
                refuse!(rule::charge_procedure, "There is no room for {} to close with {}", unit, target)
            }
            Step::Astray { target, .. } => {
                refuse!(rule::charge_procedure, "That line does not bring {} against {}", unit, target)
            }
            Step::Stretch { .. } | Step::Pass { .. } => Ok(()),
        }
    }

    /// Whether it may leave the spot at all.
    fn may_shift(&self) -> Asked<()> {
        match &self.march.troops {
            troops if troops.red.is_some() => refuse!(
                rule::rally_halted,
                "{} has just rallied, and may only turn where it stands",
                self.unit
            ),
            troops if troops.prone => refuse!(rule::move_rates, "{} must get up first", self.unit),
            _ => Ok(()),
        }
    }

    fn go(&mut self, inches: Inches, bearing: Degrees) -> Asked<()> {
        let (rates, (allowance, rule)) = (&self.look.book.move_rates, self.allowance());
        let march = &mut self.march;
        let awkward = bearing.abs() > rates.oblique + 0.01 && !march.troops.is_loose();
        let rate = if awkward { rates.awkward } else { 1.0 };
        let until_pause = self.rush.map_or(f64::INFINITY, |rush| rush.pause - march.inches);
        let most = ((allowance - march.now.spent) / rate).min(until_pause).max(0.0);
        let gone = if inches <= most + HAIR { inches } else { most };
        march.inches += gone;
        march.now.spent += gone * rate;
        march.now.entering = false;
        if gone == inches {
            return Ok(());
        }
        march.part = gone;
        match awkward {
            true => refuse!(
                rule,
                "{} has a move of {}, and inches to the side or rear cost more",
                self.unit,
                allowance
            ),
            false => refuse!(rule, "{} has a move of {}", self.unit, allowance),
        }
    }

    fn meet_ground(&mut self, kind: Terrain) -> Asked<()> {
        let (book, now) = (self.look.book, &mut self.march.now);
        if book.move_obstacle.ground.has(kind) {
            return self.roll(Hazard::Obstacle(kind));
        }
        if !book.move_terrain.rough.has(kind) || now.rough.has(kind) {
            return Ok(());
        }
        now.rough = now.rough.with(kind);
        self.roll(Hazard::Rough(kind))
    }

    fn roll(&mut self, hazard: Hazard) -> Asked<()> {
        let spared = self.march.troops.is_marksman() && hazard != Hazard::Downhill;
        if spared || self.march.troops.red.is_some() {
            return Ok(());
        }
        let (cost, spent) = ((self.die)(hazard)?, self.march.now.spent);
        self.march.now.spent = (spent + cost).min(spent.max(self.allowance().0 - CLEAR));
        self.march.hazards.push(hazard);
        Ok(())
    }

    fn come_upon(&mut self, enemy: UnitId, touches: bool) -> Asked<()> {
        let (theirs, unit) = (self.look.troops(enemy), self.unit);
        if theirs.is_one_man() || (theirs.abandoned && self.march.troops.is_regiment()) {
            self.march.overrun.extend((!self.march.overrun.contains(&enemy)).then_some(enemy));
            return Ok(());
        }
        match (self.rush, touches) {
            (Some(_), false) => Ok(()),
            (Some(_), true) => refuse!(rule::charge_procedure, "{} is in the way of {}", enemy, unit),
            (None, _) => refuse!(
                rule::move_terrain,
                "Only a charge comes within {} of {}",
                self.look.book.move_terrain.berth,
                enemy
            ),
        }
    }

    fn turn(&mut self, degrees: Degrees, on: Option<Hand>) -> Asked<()> {
        let (book, troops) = (self.look.book, self.march.troops);
        let free = troops.is_loose() || (troops.red.is_some() && on.is_none());
        if !free {
            self.may_shift()?;
            let swept = degrees.abs().to_radians() * troops.shape(book).outline().width;
            // On its centre each end goes half as far, but one of them goes backward.
            let cost = match on {
                None if degrees.abs() > 179.0 => book.move_rates.change,
                None => swept / 2.0 * book.move_rates.awkward,
                Some(hand) if hand.sign() * degrees < 0.0 => swept * book.move_rates.awkward,
                Some(_) => swept,
            };
            self.pay(cost, self.allowance().0, "That turn")?;
            self.march.now.entering = false;
        }
        self.march.turned += degrees;
        Ok(())
    }

    fn change(&mut self, to: &str) -> Asked<()> {
        let (book, before) = (self.look.book, self.march.troops);
        let Some((change, after)) = Change::named(to).and_then(|change| Some((change, change.of(&before)?)))
        else {
            return refuse!(rule::move_rates, "{} cannot make that change", self.unit);
        };
        if change != Change::Stand || before.red.is_some() {
            self.may_shift()?;
        }
        let cost = match change {
            _ if self.march.now.entering && change != Change::Prone => 0.0,
            Change::Limber | Change::Unlimber => book.move_rates.limber,
            _ => book.move_rates.change,
        };
        // It is paid for out of the longer of the two formations' moves.
        self.pay(cost, before.pace(book).0.max(after.pace(book).0), "That change")?;
        self.march.now.entering = false;
        self.march.troops = after;
        self.march.changes.push(change);
        Ok(())
    }

    fn pay(&mut self, cost: Inches, allowance: Inches, what: &'static str) -> Asked<()> {
        let left = (allowance - self.march.now.spent).max(0.0);
        if cost > left + HAIR {
            self.excess = cost - left;
            return Err(Refusal::new(
                rule::move_rates,
                say!("{} takes {}, and {} has {} left", what, cost, self.unit, left),
            )
            .into());
        }
        self.march.now.spent += cost;
        Ok(())
    }
}

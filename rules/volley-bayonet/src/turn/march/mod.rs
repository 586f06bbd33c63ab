//! The price of a move: what each step of a route costs a stand, and where it has to stop.

mod terrain;

use super::changes::{Change, HALF};
use super::{List, Look};
use crate::book::rule;
use crate::procedures::Who;
use crate::roster::{Contact, Control, Dodge, Stand};
use crate::troops::{Arm, Troops};
use linstock_core::action::Hand;
use linstock_core::measure::HAIR;
use linstock_core::route::{Patch, Patches, Route, Step};
use linstock_core::terrain::{FeatureId, Terrain};
use linstock_core::{Asked, Degrees, Halt, Inches, Refusal, RuleId, UnitId, Units, refuse, say};
use linstock_field::planner::Cut;
use smallvec::SmallVec;

/// The area of the town block that the rules have in mind.
const BLOCK: f64 = 4.0 * 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// In the movement phase. `with_block`: together with the stand that links it to its commander.
    Ordered { with_block: bool },
    /// Cavalry riding on with what is left of its move.
    Onward,
    /// Taking ground, which costs nothing.
    Free,
}

/// Something that a move costs or causes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Toll {
    Double(Terrain),
    Half(&'static str),
    Disordered(&'static str),
    GunsLost,
    FreeTurn,
    Road,
    Changed(Change),
    Through(UnitId),
}

/// A move, priced as far as it is legal.
#[derive(Clone, Debug)]
pub struct March {
    pub stand: Stand,
    pub troops: Troops,
    pub inches: Inches,
    pub turned: Degrees,
    pub tolls: SmallVec<[(Toll, RuleId); 4]>,
    pub cut: Option<Cut>,
    /// The enemy that cut it short.
    pub met: Option<UnitId>,
    pub overrun: Units,
    pub gathered: Units,
    pub contacts: SmallVec<[Contact; 2]>,
    /// The first marsh on the way that nobody has tried, and the step that enters it. It is priced at its best.
    pub marsh: Option<(FeatureId, usize)>,
}

struct Marcher<'a> {
    look: Look<'a>,
    unit: UnitId,
    pace: Pace,
    step: usize,
    within: Patches,
    /// How much farther than `march.inches` it could have gone when it was stopped; negative to leave
    /// enough for a turn.
    spare: Inches,
    march: March,
}

impl Look<'_> {
    /// The kind of ground that a patch moves as; `None` for a marsh that nobody has tried.
    pub fn known(&self, patch: Patch) -> Option<Terrain> {
        match patch.kind {
            Terrain::Marsh => {
                self.roster.marshes.iter().find(|marsh| marsh.0 == patch.feature).map(|marsh| marsh.1)
            }
            kind => Some(kind),
        }
    }

    /// The share of its move that a stand has used.
    pub fn spent(&self, stand: &Stand) -> f64 {
        stand.now.paid
            + stand.now.marched / if stand.now.off_road { 1.0 } else { self.book().move_column.road }
    }

    /// Whether a stand would move as one out of command.
    pub fn strays(&self, stand: &Stand, pace: Pace) -> bool {
        match (pace, stand.control) {
            (Pace::Ordered { .. }, Control::Out) => true,
            (Pace::Ordered { with_block }, Control::Linked) => !with_block && !stand.now.with_block,
            _ => false,
        }
    }

    pub fn march(&self, unit: UnitId, route: &Route, pace: Pace) -> Asked<March> {
        let march = March {
            stand: self.roster[unit],
            troops: self.troops(unit),
            inches: 0.0,
            turned: 0.0,
            tolls: SmallVec::new(),
            cut: None,
            met: None,
            overrun: Units::new(),
            gathered: Units::new(),
            contacts: SmallVec::new(),
            marsh: None,
        };
        let mut marcher =
            Marcher { look: *self, unit, pace, step: 0, within: Patches::new(), spare: 0.0, march };
        match marcher.follow(route) {
            Ok(()) => {}
            Err(Halt::Refused(why)) => {
                marcher.march.cut =
                    Some(Cut { gone: (marcher.march.inches + marcher.spare - HAIR).max(0.0), why: *why });
            }
            Err(other) => return Err(other),
        }
        Ok(marcher.march)
    }
}

impl Marcher<'_> {
    fn follow(&mut self, route: &Route) -> Asked<()> {
        for (nth, waypoint) in route.waypoints.iter().enumerate() {
            self.step = nth;
            let over = self.march.stand.now.halted && matches!(self.pace, Pace::Ordered { .. });
            if over && !matches!(waypoint.step, Step::Contact { .. }) {
                return refuse!(rule::move_basic, "{} has finished its move", self.unit);
            }
            match &waypoint.step {
                Step::Stretch { inches, bearing, within, on_road } => {
                    self.stretch(*inches, *bearing, within, *on_road)?
                }
                Step::Enter { patch, on_road } => self.enter(*patch, *on_road)?,
                Step::Cross { kind, by, on_road } => self.cross(*kind, *by, *on_road)?,
                Step::Contour { up, on_road } => self.contour(*up, *on_road)?,
                Step::Pass { friend } => self.pass(*friend),
                Step::Meet { enemy } => self.meet(*enemy)?,
                Step::Near { .. } => {}
                Step::Edge => return refuse!(rule::move_basic, "{} cannot leave the table", self.unit),
                Step::Turn { degrees, on, on_road } => self.turn(*degrees, *on, *on_road)?,
                Step::Change { to } => self.change(to)?,
                Step::Contact { enemy, flank } => self.contact(*enemy, *flank)?,
                Step::Astray { target, no_room: true } => {
                    return refuse!(rule::charge_contact, "There is no room to square up to {}", *target);
                }
                Step::Astray { target, .. } => {
                    return refuse!(
                        rule::charge_contact,
                        "{} cannot bring its front against {}",
                        self.unit,
                        *target
                    );
                }
            }
        }
        self.rest(route)
    }

    fn with_block(&self) -> bool {
        self.pace == Pace::Ordered { with_block: true }
    }

    fn strays(&self) -> bool {
        self.look.strays(&self.march.stand, self.pace)
    }

    /// The share of its move that is left.
    fn left(&self, moving: bool) -> f64 {
        let strays = self.strays()
            && (moving || self.march.stand.now.moved || self.march.stand.control == Control::Out);
        match self.pace {
            Pace::Free => f64::INFINITY,
            _ => {
                (if strays { self.look.book().cmd_out.share } else { 1.0 })
                    - self.look.spent(&self.march.stand)
            }
        }
    }

    fn note(&mut self, toll: Toll, rule: RuleId) {
        if matches!(toll, Toll::Half(_) | Toll::Changed(_)) || !self.march.tolls.contains(&(toll, rule)) {
            self.march.tolls.push((toll, rule));
        }
    }

    fn shake(&mut self, why: &'static str, rule: RuleId) {
        if self.march.troops.arm != Arm::Commander && self.march.stand.shake() {
            self.note(Toll::Disordered(why), rule);
        }
    }

    fn pay(&mut self, share: f64, what: &'static str, rule: RuleId, moving: bool) -> Asked<()> {
        if share > self.left(moving) + 1e-4 {
            return refuse!(
                rule,
                "{} has too little of its move left for {}, which takes {}%",
                self.unit,
                what,
                (share * 100.0) as i32
            );
        }
        self.march.stand.now.paid += if self.pace == Pace::Free { 0.0 } else { share };
        Ok(())
    }

    fn pay_half(&mut self, what: &'static str, rule: RuleId) -> Asked<()> {
        self.pay(HALF, what, rule, true)?;
        self.note(Toll::Half(what), rule);
        Ok(())
    }

    /// What any movement at all does to a stand.
    fn stir(&mut self) -> Asked<()> {
        let with_block = self.with_block();
        let (unit, stand) = (self.unit, &mut self.march.stand);
        if self.march.troops.is_unlimbered() {
            if stand.now.limbered {
                return refuse!(
                    rule::move_limber,
                    "{} has just unlimbered, and cannot be moved by hand",
                    unit
                );
            }
            stand.now.manhandled = true;
        }
        (stand.now.moved, stand.stationary) = (true, false);
        stand.now.with_block |= with_block;
        if self.strays() {
            self.shake("moving out of command", rule::cmd_out);
        }
        Ok(())
    }

    fn stretch(&mut self, inches: Inches, bearing: Degrees, within: &Patches, on_road: bool) -> Asked<()> {
        let (book, unit, by_road) = (self.look.book(), self.unit, self.rides_road(on_road));
        if !self.march.troops.is_loose() && bearing.abs() > book.move_basic.oblique + 0.01 {
            return refuse!(
                rule::move_basic,
                "{} can march only within {}° of its front",
                unit,
                book.move_basic.oblique as i32
            );
        }
        self.stir()?;
        let (allowance, mut limit) = self.march.troops.allowance(book);
        let mut slowed = None;
        for &patch in within.iter().filter(|_| !by_road) {
            let (going, rule) = self.going(patch);
            if going.double {
                (slowed, limit) = (Some(patch.kind), rule);
                self.note(Toll::Double(patch.kind), rule);
            }
        }
        let now = &mut self.march.stand.now;
        (now.off_road, now.turning) = (now.off_road || !by_road, false);
        let reach = allowance / if slowed.is_some() { 2.0 } else { 1.0 };
        let bonus = if now.off_road { 1.0 } else { book.move_column.road };
        let afforded = if self.pace == Pace::Free { inches } else { self.left(true) * reach * bonus };
        if inches > afforded + HAIR {
            self.spare = afforded.max(0.0) + HAIR;
            return match slowed {
                _ if self.strays() => refuse!(
                    rule::cmd_out,
                    "{} is out of command, and has only {}",
                    unit,
                    allowance * book.cmd_out.share
                ),
                Some(kind) => refuse!(
                    limit,
                    "{} moves {}, and each inch of {} costs two",
                    unit,
                    allowance,
                    kind.words()
                ),
                None if self.march.stand.now.paid > 0.0 => {
                    refuse!(limit, "{} moves {}, less what it has paid on the way", unit, allowance)
                }
                None => refuse!(limit, "{} moves {} at most", unit, allowance * bonus),
            };
        }
        self.leave_block(within);
        if by_road {
            self.note(Toll::Road, rule::move_column);
        }
        let now = &mut self.march.stand.now;
        now.marched += if self.pace == Pace::Free || reach == 0.0 { 0.0 } else { inches / reach };
        now.inches += inches;
        self.march.inches += inches;
        self.within.clone_from(within);
        Ok(())
    }

    fn pass(&mut self, friend: UnitId) {
        let laws = &self.look.armies.laws;
        if self.look.roster[friend].is_present()
            && self.march.troops.jostles(laws)
            && self.look.troops(friend).jostles(laws)
        {
            self.shake("passing through friends", rule::move_interpenetration);
            self.note(Toll::Through(friend), rule::move_interpenetration);
        }
    }

    fn meet(&mut self, enemy: UnitId) -> Asked<()> {
        if self.look.armies.is_commander(enemy) {
            self.march.overrun.extend((self.march.troops.arm != Arm::Commander).then_some(enemy));
        } else if self.look.roster[enemy].now.dodge != Some(Dodge::Running) {
            self.march.met = Some(enemy);
            return refuse!(rule::charge_contact, "{} is in the way", enemy);
        }
        Ok(())
    }

    fn turn(&mut self, degrees: Degrees, on: Option<Hand>, on_road: bool) -> Asked<()> {
        let (look, unit) = (self.look, self.unit);
        let free = self.march.troops.is_loose() || self.rides_road(on_road);
        let wheels = look.armies.laws.scale.is_close() && !self.march.troops.is_loose();
        match on {
            Some(_) if !wheels => return refuse!(rule::move_pivot, "{} turns on its centre", unit),
            None if wheels && !free && degrees.abs() < 179.99 => {
                return refuse!(rule::move_pivot, "{} must wheel on a front corner", unit);
            }
            _ => self.stir()?,
        }
        self.march.turned += degrees;
        let now = &mut self.march.stand.now;
        let goes_on = now.turning && now.corner == on;
        (now.turning, now.corner) = (true, on);
        if (free && on.is_none()) || goes_on {
            return Ok(());
        }
        now.turns = now.turns.saturating_add(1);
        let (profile, facing) = (look.armies.profile(unit), &look.book().move_facing);
        if now.turns <= if profile.militia || profile.poorly_trained { facing.untrained } else { facing.free }
        {
            self.note(Toll::FreeTurn, rule::move_facing);
        } else if now.hurrying && self.march.stand.disorder == crate::troops::Disorder::None {
            self.shake("turning in a hurry", rule::move_facing);
        } else {
            self.spare = (self.left(true) - HALF) * self.march.troops.allowance(look.book()).0;
            self.pay_half("a change of facing", rule::move_facing)?;
            self.spare = 0.0;
        }
        Ok(())
    }

    fn change(&mut self, to: &str) -> Asked<()> {
        let Some(change) = Change::named(to) else {
            let problem = linstock_core::Problem::unknown("change", to, Change::all().map(Change::id));
            return Err(Refusal::malformed(problem.to_string()).into());
        };
        // These depend on where the stand is, which the ground knows only between actions.
        let placed = matches!(change, Change::Recover | Change::Unlimber | Change::Mount | Change::Form);
        if placed && (self.march.inches > 0.0 || self.march.turned != 0.0 || !self.march.gathered.is_empty())
        {
            return Err(
                Refusal::malformed(format!("Send `{to}` as the first leg of a move of its own")).into()
            );
        }
        let changed = self.look.change(self.unit, &mut self.march.stand, change)?;
        self.pay(changed.cost, "that", changed.rule, false)?;
        self.note(Toll::Changed(change), changed.rule);
        self.march.gathered.extend(changed.gathered);
        self.march.troops = self.look.armies.troops(self.unit, &self.march.stand);
        Ok(())
    }

    fn contact(&mut self, target: UnitId, flank: bool) -> Asked<()> {
        let (look, unit, troops) = (self.look, self.unit, self.march.troops);
        look.may_target(unit, target)?;
        look.may_charge(unit, &troops)?;
        if self.strays() {
            return refuse!(rule::cmd_out, "{} is out of command, and cannot charge", unit);
        }
        if self.pace == Pace::Onward && look.roster[target].now.dodge == Some(Dodge::Escaped) {
            return refuse!(rule::opt_skirmish_overrun, "{} has got away", target);
        }
        troops.may_strike(Who::Unit(unit), &look.troops(target), flank)?;
        let unseen = !look.ground.saw(unit, target, look.sight())?;
        if unseen && !look.book().opt_hidden_contact.on {
            return refuse!(rule::charge_seen, "{} could not see {} when its move began", unit, target);
        }
        self.stir()?;
        self.march.stand.now.halted = true;
        self.march.contacts.push(Contact { charger: unit, target, flank, unseen });
        Ok(())
    }

    /// What must hold where the move ends.
    fn rest(&mut self, route: &Route) -> Asked<()> {
        let (look, unit) = (self.look, self.unit);
        self.spare = -self.march.inches;
        if self.strays()
            && self.march.inches > 0.0
            && look.ground.closes(unit, route.end(), &look.enemies(unit), look.sight())?
        {
            return refuse!(rule::cmd_out, "{} is out of command, and cannot move nearer to the enemy", unit);
        }
        // At a real table the players can see whether a block is full.
        let counted = self.march.troops.is_linear() && look.ground.measures();
        for block in self.within.iter().filter(|patch| patch.kind == Terrain::Town && counted) {
            let area = look
                .armies
                .scenario
                .terrain
                .get(usize::from(block.feature))
                .map_or(BLOCK, |feature| feature.area());
            let room =
                ((area / BLOCK * f64::from(look.book().stand_sizes.town_block)).round() as usize).max(1);
            let friends: List = look
                .stands(self.march.troops.side)
                .filter(|&other| other != unit && look.troops(other).is_linear())
                .collect();
            let mut inside = 0;
            for friend in friends {
                inside += usize::from(look.ground.standing_in(friend)?.contains(block));
            }
            if inside >= room {
                return refuse!(
                    rule::stand_sizes,
                    "That town block holds only {} linear stands",
                    room as i32
                );
            }
        }
        Ok(())
    }
}

impl Toll {
    pub fn words(self) -> linstock_core::Text {
        match self {
            Toll::Double(kind) => say!("Each inch of {} costs two", kind.words()),
            Toll::Half(what) => say!("Half its move: {}", what),
            Toll::Disordered(why) => say!("Disordered: {}", why),
            Toll::GunsLost => say!("Its dedicated guns are lost"),
            Toll::FreeTurn => say!("Its free turn"),
            Toll::Road => say!("By road"),
            Toll::Changed(change) => say!(change.label()),
            Toll::Through(friend) => say!("Passes through {}, disordering it", friend),
        }
    }
}

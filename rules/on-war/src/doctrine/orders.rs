//! The battle as the shared general sees it, and his wishes as this game's orders.

use super::worth::POINT;
use crate::battle::Field;
use crate::formation::{Asking, Formation};
use crate::procedures::assault::Onset;
use crate::procedures::fire::{Haste, Lie, Volley};
use crate::roster::Phase;
use crate::table::drill::Drilled;
use crate::troops::{Arms, Class, Foot, Troops};
use crate::turn::changes::Change;
use crate::turn::march::Pace;
use crate::turn::{List, Look};
use linstock_core::action::{Action, Leg, Move};
use linstock_core::contract::Scope;
use linstock_core::ground::{Aim, FireArc};
use linstock_core::plans::Plans;
use linstock_core::route::Route;
use linstock_core::terrain::Terrains;
use linstock_core::{Inches, Point, Side, UnitId};
use linstock_field::fire::nearest_in_arc;
use linstock_field::planner::{Drill, Goal, Judgement, Manner, Plan};
use linstock_field::{Map, Rect};
use linstock_general::doctrine::{Order, Piece, Posture, Prize, Role, Stakes, Stance, Wager};
use linstock_general::{Doctrine, Trial};
use std::cell::OnceCell;

/// The gaps that skirmishers leave: enough to count as loose, and no wider a front than need be.
const GAPS: Inches = 0.25;
/// A commander keeps his troops this far inside their zone, so that they can still go forward and charge.
const SLACK: Inches = 1.0;
/// A column doubles only with no enemy within so many ordinary moves, since guns would make it pay.
const OPEN_ROAD: f64 = 3.0;
/// How near a line comes to fire, as a share of short range.
const HALTS: f64 = 0.8;
/// A unit in range bears the enemy's fire phase, and often his defensive fire too.
const VOLLEYS: f64 = 1.5;
/// A victory point for ground, in the shared general's measure. It is dearer than one for a unit, which
/// has its fighting worth on top.
const GROUND: f64 = 2.5;

pub struct Orders<'a> {
    /// It always has a map.
    pub(super) trial: Trial<'a, Field>,
    /// Units that are to stay where they are.
    held: List,
    blockers: List,
    /// For each piece, the troops that look to it for command.
    following: OnceCell<Vec<List>>,
    pub(super) plans: &'a Plans,
}

impl<'a> Orders<'a> {
    pub fn new(field: &Field, scope: &'a Scope, plans: &'a Plans) -> Orders<'a> {
        let blockers = field.looking(|look| {
            let all = Side::BOTH.into_iter().flat_map(|side| look.units(side));
            all.filter(|&unit| !look.roster[unit].formation.is_loose()).collect()
        });
        Orders {
            plans,
            trial: Trial::new(field, scope),
            held: List::new(),
            blockers,
            following: OnceCell::new(),
        }
    }

    pub(super) fn look(&self) -> Look<'_> {
        Look { armies: &self.trial.field.armies, roster: &self.trial.field.roster, ground: self.map() }
    }

    pub(super) fn leads(&self, unit: UnitId) -> bool {
        self.trial.scope.has(unit, &self.trial.field.armies.scenario)
    }

    pub(super) fn own(&self) -> impl Iterator<Item = UnitId> + Clone {
        self.look().units(self.trial.side()).filter(|&unit| self.leads(unit))
    }

    fn drilled(&self) -> Drilled<'_> {
        Drilled { look: self.look(), map: self.map(), pace: Pace::March }
    }

    fn role(&self, unit: UnitId) -> Role {
        let (troops, wide) = (&self.look().armies.profile(unit).troops, self.look().book().line_bonus.files);
        match troops.class {
            Class::Infantry(Foot::Light) if troops.arms == Arms::Rifles || troops.stands < wide => {
                Role::Skirmishers
            }
            Class::Infantry(_) => Role::Foot,
            Class::Cavalry(_) => Role::Horse,
            Class::Guns(_) => Role::Guns,
            Class::Commander(_) => Role::Leader,
        }
    }

    /// The formation for a posture. Foot fights in the narrowest line that has the bonus for its fire.
    fn asking(&self, unit: UnitId, posture: Posture) -> Option<Asking> {
        let (book, piece) = (self.look().book(), &self.trial.field.roster[unit]);
        let files = piece.stands.div_ceil(2).max(book.line_bonus.files).min(piece.stands);
        let asking = match (posture, self.role(unit)) {
            (Posture::Marching, _) => Asking::Column,
            (Posture::Square, _) => Asking::Square,
            (_, Role::Skirmishers) => Asking::Loose(Some(GAPS)),
            (_, Role::Horse) => Asking::Wedge,
            _ => Asking::Line(Some(files)),
        };
        let least = if matches!(asking, Asking::Square | Asking::Wedge) { book.form_shapes.least } else { 2 };
        (piece.stands >= least && asking.suits(self.look().armies.profile(unit).troops.class))
            .then_some(asking)
    }

    fn posture(&self, unit: UnitId) -> Posture {
        match self.trial.field.roster[unit].formation {
            Formation::Column => Posture::Marching,
            Formation::Square => Posture::Square,
            Formation::Line { .. } if self.asking(unit, Posture::Fighting) == Some(Asking::Wedge) => {
                Posture::Marching
            }
            _ => Posture::Fighting,
        }
    }

    fn troops_in(&self, unit: UnitId, posture: Posture) -> Troops {
        let (look, troops) = (self.look(), self.look().troops(unit));
        let asking = (posture != self.posture(unit)).then(|| self.asking(unit, posture)).flatten();
        let formation = asking.and_then(|asking| asking.formation(look.book(), &troops).ok());
        Troops { formation: formation.unwrap_or(troops.formation), ..troops }
    }

    /// Its footprint as these troops, with its front where it is.
    fn rect_as(&self, unit: UnitId, troops: &Troops) -> Rect {
        let (now, size) = (self.map().rect(unit), troops.shape(self.look().book()).outline());
        let (half_width, half_depth) = (size.width / 2.0, size.depth / 2.0);
        Rect { centre: now.world(0.0, now.half_depth - half_depth), half_width, half_depth, ..*now }
    }

    /// An attachment that keeps with its parent needs no orders.
    fn follows(&self, unit: UnitId) -> bool {
        let look = self.look();
        look.parent(unit).is_some() && (look.is_leashed(unit) || look.is_close(unit))
    }

    fn piece_in(&self, unit: UnitId, posture: Posture) -> Piece {
        let (look, book, role) = (self.look(), self.look().book(), self.role(unit));
        let (troops, fighting) = (self.troops_in(unit, posture), self.troops_in(unit, Posture::Fighting));
        let (now, line) = (look.roster[unit].now, self.rect_as(unit, &fighting));
        let wings = look.attachments(unit).map(|piece| self.map().rect(piece).half_width).fold(0.0, f64::max);
        let (own, rate) = (troops.side == self.trial.side(), troops.class.rate(book).0);
        let far =
            |enemy| self.map().rect(enemy).gap_within(self.map().rect(unit), OPEN_ROAD * rate).is_none();
        let speed = match own {
            true if now.reformed => rate * book.move_manner.changed,
            true if posture == Posture::Marching
                && look.may_double(unit)
                && look.about(unit, OPEN_ROAD * rate, troops.side.enemy()).into_iter().all(far) =>
            {
                rate * book.move_double.times
            }
            _ => rate,
        };
        let doubles = troops.class.is_infantry() && look.armies.host(troops.side).may_double;
        let range = fighting.armed(book).map_or(0.0, |weapon| weapon.range);
        let best_range = fighting.canister(book).map_or(range, |_| range * book.fire_to_hit.short);
        let walked = now.spent > 0.0 && role != Role::Leader;
        Piece {
            unit,
            command: look.armies.scenario.unit(unit).command,
            role,
            rect: if posture == self.posture(unit) {
                *self.map().rect(unit)
            } else {
                self.rect_as(unit, &troops)
            },
            deployed: Rect { half_width: line.half_width + wings, ..line },
            posture,
            order: match troops {
                Troops { routing: true, .. } => Order::Routed,
                _ => Order::Steady,
            },
            might: troops.might(),
            speed,
            march_speed: if doubles { rate * book.move_double.times } else { rate },
            reach: if troops.may_assault().is_ok() { speed + book.assault_reach.reach } else { 0.0 },
            range: if range > 0.0 { range + line.half_width / 2.0 } else { 0.0 },
            best_range,
            halt: best_range * book.fire_to_hit.short * HALTS,
            fires_moving: true,
            settled: !own || look.roster.phase != Phase::Movement,
            spent: false,
            in_command: true,
            in_contact: false,
            can_charge: troops.may_assault().is_ok()
                && (posture == Posture::Fighting || role == Role::Horse || !own),
            free: own
                && self.listens()
                && !(walked || self.held.contains(&unit) || self.follows(unit))
                && self.leads(unit)
                && look.may_move(unit).is_ok(),
        }
    }

    /// The troops that a commander should keep in his zone: his own command's, and his juniors'.
    fn followers(&self, leader: UnitId) -> List {
        let (look, scenario) = (self.look(), &self.trial.field.armies.scenario);
        let (his, side) = (scenario.unit(leader).command, look.armies.side(leader));
        let under = |unit: UnitId| {
            leader == look.armies.host(side).commander
                || scenario.chain(scenario.unit(unit).command).any(|it| it == his)
        };
        let needs =
            |&unit: &UnitId| under(unit) && look.command_reach(unit).is_some() && look.obeys(unit, leader);
        let commands = look.armies.is_commander(leader) && side == self.trial.side();
        if commands { look.units(side).filter(needs).collect() } else { List::new() }
    }
}

impl Drill for Orders<'_> {
    fn manner(&self, unit: UnitId) -> Manner {
        self.drilled().manner(unit)
    }

    fn judge(&self, unit: UnitId, route: &Route) -> Judgement {
        self.drilled().judge(unit, route)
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
        self.piece_in(unit, self.posture(unit))
    }

    fn pieces(&self, side: Side, pieces: &mut Vec<Piece>) {
        let counted = |&unit: &UnitId| side != self.trial.side() || !self.follows(unit);
        pieces.extend(self.look().pieces(side).filter(counted).map(|unit| self.piece(unit)));
    }

    fn stakes(&self, side: Side) -> Stakes {
        let look = self.look();
        let (scenario, scores, terms) = (&look.armies.scenario, look.scores(), &look.book().victory_points);
        let later = scenario.turns.saturating_sub(look.roster.turn);
        let ties = if scenario.sides[side.index()].wins_ties { 0.01 } else { 0.0 };
        // Battalions that may march off are as good as gone.
        let leaving = |side: Side| {
            let battalions = look.units(side).filter(|&unit| look.has_exit(unit)).count() as f64;
            battalions * look.armies.host(side).exit.unwrap_or(0.0)
        };
        let score = |side: Side| scores[side.index()] + leaving(side);
        Stakes {
            lead: POINT * (score(side) - score(side.enemy())) + ties,
            turns_left: later + 1,
            enemy_turns_left: later + u16::from(side == look.roster.first),
            volleys: VOLLEYS,
            objectives: Prize::all(scenario, &look.roster.objectives, terms.objective, GROUND),
            holding_range: terms.reach,
        }
    }

    fn way_to(&self, unit: UnitId, goal: Goal) -> Plan {
        let look = self.look();
        if look.company(unit).is_empty() {
            return self.map().plan(unit, goal, self);
        }
        let map = &look.cleared(self.map(), &[unit]);
        map.plan(unit, goal, &Drilled { map, ..self.drilled() })
    }

    /// One line of sight stands for those of all its stands.
    fn fire(&self, firer: &Stance, target: &Stance) -> f64 {
        let (look, book, troops) =
            (self.look(), self.look().book(), self.troops_in(firer.unit, firer.posture));
        let (Ok(weapon), arc) = (troops.armed(book), book.fire_weapons.arc) else { return 0.0 };
        let Some(range) = firer.rect.gap_within(&target.rect, weapon.range) else { return 0.0 };
        let (square, shape) = (firer.posture == Posture::Square, troops.shape(book));
        let (half, files) =
            (shape.stand.width / 2.0, (shape.outline().width / shape.stand.width).floor().max(1.0));
        let bears = |&file: &u8| {
            let centre =
                firer.rect.world(shape.outline().width * ((f64::from(file) + 0.5) / files - 0.5), 0.0);
            let stand = Rect { centre, half_width: half, ..firer.rect };
            nearest_in_arc(&stand, &target.rect, arc).is_some_and(|mark| stand.distance(mark) <= weapon.range)
        };
        let share = if square { 1.0 } else { (0..files as u8).filter(bears).count() as f64 / files };
        if share == 0.0 {
            return 0.0;
        }
        let arc = if square { FireArc::AllRound } else { FireArc::Corners(arc) };
        let aim = Aim::new(weapon.range + firer.rect.half_width, arc, &look.armies.sight, &self.blockers);
        let Ok(shot) = self.map().shot_between((firer.unit, &firer.rect), (target.unit, &target.rect), &aim)
        else {
            return 0.0;
        };
        let stands = (f64::from(troops.muskets(book)) * share).round() as u8;
        let reformed = troops.side == self.trial.side()
            && (look.roster[firer.unit].now.moved || firer.posture != self.posture(firer.unit));
        let haste = if firer.settled && !reformed { Haste::None } else { Haste::Moved };
        let enemy = Troops { doubled: false, ..self.troops_in(target.unit, target.posture) };
        let volley =
            Volley::shot(book, &troops, &enemy, Lie { range, stands, cover: shot.cover, through: 0 }, haste);
        volley.map_or(0.0, |volley| look.volley_worth(&volley, target.unit, 0))
    }

    /// Units assault one at a time, so a second adds nothing to the first's odds.
    fn charge(&self, chargers: &[Stance], target: &Stance) -> Wager {
        let (look, [charger]) = (self.look(), chargers) else { return Wager::default() };
        let defender = self.troops_in(target.unit, target.posture);
        let behind = |corner: &Point| target.rect.has_behind_front(*corner);
        let (land, sight) = (self.map().land(), &look.book().terrain_sight);
        let hard = land.cover(&target.rect, charger.rect.centre).meets(sight.hard);
        let onset = Onset {
            attacker: self.troops_in(charger.unit, charger.posture),
            defender,
            strength: look.strength(look.head(charger.unit)),
            helpers: [charger.unit, target.unit].map(|unit| look.attachments(unit).count() as u8),
            supports: Default::default(),
            cover: [Terrains::NONE, if hard { sight.hard } else { Terrains::NONE }],
            behind: target.posture != Posture::Square && charger.rect.corners().iter().all(behind),
            tries_square: false,
        };
        look.wager_against_best([charger.unit, target.unit], onset)
    }

    /// To a place from which it can go in, when the Assault step comes.
    fn approach(&self, map: &Map, unit: UnitId, target: UnitId, _: Option<Point>) -> Option<Plan> {
        let (book, from, foe) = (self.look().book(), map.rect(unit), map.rect(target));
        let (reach, arc) = (book.assault_reach.reach, book.assault_sequence.arc);
        let poised = |rect: &Rect| rect.gap(foe) < reach && nearest_in_arc(rect, foe, arc).is_some();
        if self.look().troops(unit).may_assault().is_err() {
            return None;
        }
        if poised(from) {
            return Some(Plan { legs: Vec::new(), end: map.pose(unit), penalty: 0.0, short: None });
        }
        let mark = foe.nearest(from.centre);
        let (way, off) =
            ((mark - from.centre).unit(), (reach + book.move_manner.berth) / 2.0 + from.half_depth);
        let facings = [Some(way.bearing()), None];
        let mut plans =
            facings.into_iter().map(|facing| self.way_to(unit, Goal { at: mark - way * off, facing }));
        plans.find(|plan| poised(&Rect { centre: plan.end.at(), ahead: plan.end.ahead(), ..*from }))
    }

    fn rehearse(&self, charges: &[Move]) -> Option<Wager> {
        let [Move { unit, legs }] = charges else { return None };
        let (look, end) = (self.look(), self.map().trace(*unit, legs).end());
        let rect = Rect { centre: end.at(), ahead: end.ahead(), ..*self.map().rect(*unit) };
        let (book, stance) = (look.book(), Stance { rect, ..self.piece(*unit).stance() });
        let poised =
            |&foe: &UnitId| rect.gap_within(self.map().rect(foe), book.assault_reach.reach).is_some();
        let wagers = look
            .enemies(*unit)
            .into_iter()
            .filter(poised)
            .map(|foe| self.charge(&[stance], &self.piece(foe).stance()));
        wagers.max_by(|a, b| a.net(1.0).total_cmp(&b.net(1.0)))
    }

    /// A formation is changed before a move, never after it.
    fn leaves_time(&self, _: UnitId, _: &[Leg]) -> bool {
        false
    }

    fn reach(&self, leader: UnitId) -> Option<(Inches, &[UnitId])> {
        let all =
            || UnitId::all(self.trial.field.roster.pieces.len()).map(|unit| self.followers(unit)).collect();
        let led = &self.following.get_or_init(all)[leader.index()];
        let least = led.iter().filter_map(|&unit| self.look().command_reach(unit)).reduce(f64::min)?;
        Some((least - SLACK, led))
    }

    /// A commander who joins a unit shares its fate, and an army without him cannot be held together.
    fn presence(&self, _: UnitId, _: UnitId) -> f64 {
        0.0
    }

    fn march(&mut self, unit: UnitId, legs: Vec<Leg>) -> bool {
        self.trial.give(Action::march(unit, legs))
    }

    fn adopt(&mut self, unit: UnitId, posture: Posture) -> bool {
        let asking = self.asking(unit, posture).filter(|_| posture != self.posture(unit));
        asking.is_some_and(|asking| self.march(unit, vec![Change::Form(asking).leg()]))
    }

    fn guise(&self, unit: UnitId, posture: Posture) -> Option<Piece> {
        let able = self.asking(unit, posture).is_some() || posture == Posture::Fighting;
        (able && !self.trial.field.roster[unit].now.moved).then(|| self.piece_in(unit, posture))
    }

    fn stay(&mut self, unit: UnitId) {
        self.held.push(unit);
    }

    fn listens(&self) -> bool {
        self.trial.listens()
    }
}

//! The battle as the shared general sees it, and his wishes as this game's orders.

use super::worth::{POINT, Venture, fire_worth, officer_worth};
use crate::battle::Field;
use crate::procedures::Party;
use crate::procedures::fire::{Fire, Occasion};
use crate::procedures::melee::Approach;
use crate::table::drill::{Drilled, Gait};
use crate::troops::{Arm, Round, Troops};
use crate::turn::fire::FIRE_ALL;
use crate::turn::march::Change;
use crate::turn::{List, Look};
use linstock_core::action::{Action, Leg, Move};
use linstock_core::contract::{General, Scope};
use linstock_core::plans::Plans;
use linstock_core::route::Route;
use linstock_core::{Inches, Point, Side, UnitId};
use linstock_field::planner::{Drill, Goal, Judgement, Manner, Plan};
use linstock_field::{Map, Rect};
use linstock_general::doctrine::{Order, Piece, Posture, Prize, Role, Stakes, Stance, Wager};
use linstock_general::{Doctrine, Trial};

/// As shares of a weapon's reach: within which its fire tells, and how near a regiment comes to give it.
const TELLS: f64 = 0.75;
const HALTS: f64 = 0.33;
/// The share of the charge die that can be counted on.
const DASH: f64 = 0.5;
/// A regiment that is lying down stays so for a volley that is worth this much.
const WORTH_LYING: f64 = 0.2;
/// A regiment with this share of its pieces left has done enough.
const SPENT: f64 = 0.6;
/// A regiment in range bears the enemy's volley and his reaction to its own.
const VOLLEYS: f64 = 2.0;

pub struct Orders<'a> {
    /// As things stand, and as they would after the moves so far. Both have a map.
    start: Trial<'a, Field>,
    trial: Trial<'a, Field>,
    /// They are given together, so that a line is not thought out again after each regiment's dice.
    moves: Vec<Move>,
    charging: bool,
    /// The units of the card that have not yet been told anything.
    idle: List,
    blockers: List,
    pub(super) plans: &'a Plans,
}

impl<'a> Orders<'a> {
    pub fn new(field: &Field, scope: &'a Scope, plans: &'a Plans) -> Orders<'a> {
        let (idle, blockers) = field.looking(|look| {
            let mut idle = look.called();
            idle.retain(|&mut unit| {
                let (now, red) = (look.roster[unit].now, look.troops(unit).red.is_some());
                scope.has(unit, &look.armies.scenario)
                    && (!now.moved || now.entering)
                    && !red
                    && look.may_move(unit).is_ok()
            });
            (idle, look.blockers())
        });
        let (start, trial) = (Trial::new(field, scope), Trial::new(field, scope));
        Orders { plans, start, trial, moves: Vec::new(), charging: false, idle, blockers }
    }

    pub(super) fn side(&self) -> Side {
        self.trial.side()
    }

    pub(super) fn look(&self) -> Look<'_> {
        let Field { armies, roster, .. } = &self.trial.field;
        Look { armies, book: &armies.book, roster, ground: self.map() }
    }

    pub(super) fn called(&self) -> impl Iterator<Item = UnitId> {
        self.look()
            .called()
            .into_iter()
            .filter(|&unit| self.trial.scope.has(unit, &self.look().armies.scenario))
    }

    pub(super) fn idle(&self, test: impl Fn(&Troops) -> bool) -> List {
        self.idle.iter().copied().filter(|&unit| test(self.look().troops(unit))).collect()
    }

    pub(super) fn is_idle(&self, unit: UnitId) -> bool {
        self.idle.contains(&unit)
    }

    pub(super) fn has_idle(&self) -> bool {
        !self.idle.is_empty()
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// Those who are lying down must get up to move, and then cannot fire.
    pub(super) fn get_up(&mut self, general: General) {
        for unit in self.idle(|troops| troops.prone) {
            match self.look().choice_shot(unit, false) {
                shot if general == General::Hold || shot.is_some_and(|(_, worth)| worth >= WORTH_LYING) => {
                    self.stay(unit)
                }
                _ => drop(self.add(unit, vec![Leg::change(Change::Stand.id())])),
            }
        }
    }

    /// Fire for every regiment that is not to move.
    pub(super) fn volleys(&self) -> Option<Action> {
        let stands = |&unit: &UnitId| self.moves.iter().all(|one| one.unit != unit);
        let mut units: Vec<UnitId> = self.called().filter(stands).filter(|_| !self.charging).collect();
        self.start
            .field
            .looking(|look| units.retain(|&unit| look.troops(unit).is_regiment() && look.has_shot(unit)));
        (!units.is_empty()).then(|| Action::Order { order: FIRE_ALL.into(), units, target: None })
    }

    /// The moves, or as many of the first as can be ordered together.
    pub(super) fn marches(&self) -> Option<Action> {
        let mut actions =
            (1..=self.moves.len()).rev().map(|count| Action::Move { moves: self.moves[..count].to_vec() });
        actions.find(|action| self.start.after(action).is_some())
    }

    fn add(&mut self, unit: UnitId, legs: Vec<Leg>) -> bool {
        let Some(after) = self.trial.after(&Action::march(unit, legs.clone())).filter(|_| !self.charging)
        else {
            return false;
        };
        self.charging = legs.iter().any(|leg| leg.target().is_some());
        if !self.charging {
            self.trial.field = after;
        }
        match self.moves.iter_mut().find(|one| one.unit == unit) {
            Some(earlier) => earlier.legs.extend(legs),
            None => self.moves.push(Move { unit, legs }),
        }
        true
    }

    fn party_at(&self, stance: &Stance) -> Party {
        let party = self.look().party(stance.unit);
        Party { troops: Troops { column: stance.posture == Posture::Marching, ..party.troops }, ..party }
    }

    fn piece_as(&self, unit: UnitId, troops: Troops) -> Piece {
        let (look, book, now) = (self.look(), self.look().book, self.map().rect(unit));
        let [line, column] = [false, true].map(|column| Troops { column, ..troops });
        let rect = |troops: &Troops| {
            let size = troops.shape(book).outline();
            Rect { half_width: size.width / 2.0, half_depth: size.depth / 2.0, ..*now }
        };
        let (guns, own) = (troops.is_gunners(), troops.side == self.side());
        let range = match troops.arm {
            Arm::Regiment => troops.reach(book, None).0,
            Arm::Section => troops.reach(book, Some(Round::Case)).0,
            _ => 0.0,
        };
        let close = if guns { range.min(troops.reach(book, Some(Round::Canister)).0) } else { range };
        let (dash, officers) = (&book.charge_distance, look.party(unit).officer_count());
        let charges = troops.is_regiment() && !troops.prone && troops.red.is_none() && officers > 0;
        Piece {
            unit,
            command: look.armies.scenario.unit(unit).command,
            role: match troops.arm {
                Arm::Leader => Role::Leader,
                Arm::Regiment => Role::Foot,
                _ => Role::Guns,
            },
            rect: if troops.column == look.troops(unit).column { *now } else { rect(&troops) },
            deployed: rect(&line),
            posture: if troops.column { Posture::Marching } else { Posture::Fighting },
            order: if troops.is_steady() && troops.arm != Arm::Crew { Order::Steady } else { Order::Routed },
            might: troops.might(),
            speed: troops.pace(book).0,
            march_speed: column.pace(book).0,
            reach: if charges { dash.inches + DASH * f64::from(dash.die.get()) } else { 0.0 },
            range,
            best_range: close * TELLS,
            halt: close * HALTS,
            fires_moving: false,
            settled: !own,
            spent: troops.is_regiment()
                && f64::from(troops.pieces) <= SPENT * f64::from(look.armies.profile(unit).start.pieces),
            in_command: true,
            in_contact: false,
            can_charge: charges && !(own && look.roster[unit].now.moved),
            // A leader waits to see where his regiments get to.
            free: self.is_idle(unit)
                && !self.charging
                && (troops.arm != Arm::Leader || self.moves.is_empty()),
        }
    }

    fn change_to(&self, unit: UnitId, posture: Posture) -> Option<Change> {
        let troops = self.look().troops(unit);
        let changes = match posture {
            Posture::Fighting => &[Change::Line, Change::Unlimber][..],
            // A column gains no more in a move than it loses in forming.
            Posture::Marching => &[Change::Limber],
            Posture::Square => &[],
        };
        changes.iter().copied().find(|change| change.of(troops).is_some())
    }

    fn venture(&self, charger: &Stance, target: &Stance) -> Venture {
        let (look, land, from) = (self.look(), self.map().land(), charger.rect.front());
        let flank = target.rect.has_behind_front(from);
        let approach = Approach {
            flank,
            downhill: land.rise(from, target.rect.centre).is_lt(),
            obstacle: land.cover(&target.rect, from).meets(look.book.move_obstacle.ground),
        };
        let spent = look.armies.side(target.unit) != self.side() && look.roster[target.unit].now.replied;
        let (parties, gap) = ([self.party_at(charger), self.party_at(target)], target.rect.distance(from));
        Venture { parties, gap, approach, answers: (!flank && !spent).then_some(look.roster.turn) }
    }
}

impl Drill for Orders<'_> {
    fn manner(&self, unit: UnitId) -> Manner {
        Drilled { look: self.look(), gait: Gait::Forward }.manner(unit)
    }

    fn judge(&self, unit: UnitId, route: &Route) -> Judgement {
        Drilled { look: self.look(), gait: Gait::Forward }.judge(unit, route)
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
        self.piece_as(unit, *self.look().troops(unit))
    }

    fn pieces(&self, side: Side, pieces: &mut Vec<Piece>) {
        let counted = self.look().those(side, |troops| !troops.is_marksman() && !troops.abandoned);
        pieces.extend(counted.into_iter().map(|unit| self.piece(unit)));
    }

    fn stakes(&self, side: Side) -> Stakes {
        let look = self.look();
        let (scenario, terms) = (&look.armies.scenario, &look.book.victory_points);
        let held = look.holders().unwrap_or_else(|_| look.roster.held.clone());
        let (scores, turns_left) = (look.scores(&held), scenario.turns.saturating_sub(look.roster.turn) + 1);
        let needed = if scenario.sides[side.index()].wins_ties { -terms.lead } else { terms.lead - 0.01 };
        Stakes {
            lead: POINT * (scores[side.index()] - scores[side.enemy().index()] - needed),
            turns_left,
            enemy_turns_left: turns_left,
            volleys: VOLLEYS,
            objectives: Prize::all(scenario, &held, terms.objective, POINT),
            holding_range: terms.reach,
        }
    }

    fn way_to(&self, unit: UnitId, goal: Goal) -> Plan {
        let drill = Drilled::toward(self.look(), unit, goal.at);
        let far = goal.at.distance(self.map().rect(unit).centre) > 2.0 * self.look().inches_left(unit);
        self.map().plan(unit, goal, if far { self } else { &drill })
    }

    /// Nobody fires on the card that he moves on.
    fn fire(&self, firer: &Stance, target: &Stance) -> f64 {
        let (look, from, at) = (self.look(), self.party_at(firer), self.party_at(target));
        if !firer.settled {
            return 0.0;
        }
        let shells = Round::ALL[1..]
            .iter()
            .find(|&&round| from.troops.manned().any(|gun| gun.rounds[round as usize] > 0));
        let loads =
            if from.troops.is_gunners() { &[shells.copied(), Some(Round::Canister)][..] } else { &[None] };
        let aim = look.aim(firer.unit, from.troops.reach(look.book, loads[0]).0, &self.blockers);
        let Ok(line) = self.map().shot_between((firer.unit, &firer.rect), (target.unit, &target.rect), &aim)
        else {
            return 0.0;
        };
        // It is judged as it will be once its smoke, or its red marker, has gone; and guns fire every other turn.
        let (from, turn) = (Party { troops: Troops { red: None, ..from.troops }, ..from }, u16::MAX);
        let fire = |&round| {
            Fire::new(look.book, &from, &at, line.into(), Occasion { round, turn, reacting: false }).ok()
        };
        let worth =
            loads.iter().filter_map(fire).map(|fire| fire_worth(look.book, &fire, &at)).fold(0.0, f64::max);
        worth * if from.troops.is_gunners() { 0.5 } else { 1.0 }
    }

    /// Regiments charge one at a time, so a second adds nothing to the first's odds.
    fn charge(&self, chargers: &[Stance], target: &Stance) -> Wager {
        let [charger] = chargers else { return Wager::default() };
        self.venture(charger, target).wager(self.look().book)
    }

    fn approach(&self, map: &Map, unit: UnitId, target: UnitId, wish: Option<Point>) -> Option<Plan> {
        let near = map.rect(target).distance(map.rect(unit).front()) <= self.piece(unit).reach;
        let legs = near.then(|| self.look().plan_charge(map, unit, target, wish).ok())??;
        Some(Plan { end: map.trace(unit, &legs).end(), legs, penalty: 0.0, short: None })
    }

    fn rehearse(&self, charges: &[Move]) -> Option<Wager> {
        let [Move { unit, legs }] = charges else { return None };
        let charge = self.trial.field.charge_of(*unit, legs).ok()?;
        let (book, target) = (self.look().book, self.piece(legs.last()?.target()?));
        let mean = |hazard: &crate::procedures::going::Hazard| {
            (hazard.bound(book, true) + hazard.bound(book, false)) / 2.0
        };
        let gap = charge.gap + charge.hazards.iter().map(mean).sum::<Inches>();
        let guessed = self.venture(&self.piece(*unit).stance(), &target.stance());
        Some(Venture { gap, approach: charge.approach, ..guessed }.wager(book))
    }

    fn leaves_time(&self, unit: UnitId, legs: &[Leg]) -> bool {
        let change = self.change_to(unit, Posture::Fighting).map(|change| Leg::change(change.id()));
        change
            .is_some_and(|change| self.look().attempt(unit, &[legs, &[change]].concat(), &|_| false).is_ok())
    }

    /// He commands only by being with a unit.
    fn reach(&self, leader: UnitId) -> Option<(Inches, &[UnitId])> {
        let armies = self.look().armies;
        Some((0.0, &armies.cards[usize::from(armies.profile(leader).card)].units))
    }

    fn presence(&self, leader: UnitId, stand: UnitId) -> f64 {
        let look = self.look();
        let others = look.party(stand).officer_count() - u8::from(look.roster[leader].with == Some(stand));
        let his = look.armies.profile(stand).leader == Some(leader);
        if his { officer_worth(look.book, look.troops(stand), others) } else { 0.0 }
    }

    fn march(&mut self, unit: UnitId, legs: Vec<Leg>) -> bool {
        let added = self.add(unit, legs);
        if added {
            self.stay(unit);
        }
        added
    }

    fn adopt(&mut self, unit: UnitId, posture: Posture) -> bool {
        self.change_to(unit, posture).is_some_and(|change| self.add(unit, vec![Leg::change(change.id())]))
    }

    fn guise(&self, unit: UnitId, posture: Posture) -> Option<Piece> {
        Some(self.piece_as(unit, self.change_to(unit, posture)?.of(self.look().troops(unit))?))
    }

    fn stay(&mut self, unit: UnitId) {
        self.idle.retain(|other| *other != unit);
    }

    fn listens(&self) -> bool {
        !self.charging
    }
}

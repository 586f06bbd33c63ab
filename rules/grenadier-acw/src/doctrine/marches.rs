//! The battle as the shared general sees it, and his wishes as one group move.
//!
//! Every march rolls dice, so he plans on a copy in which each goes its whole way, and sends together
//! all that are sure of room.

use super::room::{may_be_baulked, sure_of_room};
use super::worth::{DP, POINT, volley_worth, wager};
use crate::army::Terms;
use crate::battle::{Field, Highest};
use crate::cover::Cover;
use crate::procedures::charge::{Onset, Reaction};
use crate::procedures::fire::{Lately, Lie, Manner, Volley};
use crate::procedures::pace::Going;
use crate::table::drill::Drilled;
use crate::tasks::Phase;
use crate::troops::{Arm, Formation, Troops};
use crate::turn::changes::Change;
use crate::turn::{List, Look};
use linstock_core::action::{Action, Leg, Move};
use linstock_core::contract::{General, Scope};
use linstock_core::log::Log;
use linstock_core::plans::Plans;
use linstock_core::route::Route;
use linstock_core::{Inches, Play, Point, Side, UnitId};
use linstock_field::planner::{self, Drill, Goal, Judgement, Plan};
use linstock_field::{Map, Rect};
use linstock_general::doctrine::{Order, Piece, Posture, Prize, Role, Stakes, Stance, Wager};
use linstock_general::{Doctrine, manoeuvre};
use std::cell::OnceCell;

/// The inches that he gives up to avoid a DP.
const PRUDENCE: Inches = 0.8;
/// A move shorter than this is not worth its dice.
pub const SHUFFLE: Inches = 0.9;
/// Nor is one this short worth spoiling the aim of guns that have a target.
const PROLONGE: Inches = 3.0;
/// A general keeps his troops this far inside his radius.
const SLACK: Inches = 2.0;
/// What an objective that wins the battle outright counts for, in points.
const DECISIVE: f64 = 4.0;

pub struct Marches<'a> {
    /// With the moves so far made. It always has a map.
    pub field: Field,
    pub scope: &'a Scope,
    pub general: General,
    moves: Vec<Move>,
    /// The battle before the last of those.
    before: Option<Field>,
    /// Pieces that are to stay where they are.
    pub held: List,
    blockers: List,
    /// For each piece, the units that look to it for command.
    following: OnceCell<Vec<List>>,
    pub(super) plans: &'a Plans,
}

impl<'a> Marches<'a> {
    pub fn new(field: &Field, scope: &'a Scope, general: General, plans: &'a Plans) -> Marches<'a> {
        let blockers = field.looking(|look| look.blockers());
        Marches {
            plans,
            field: field.clone(),
            scope,
            general,
            moves: Vec::new(),
            before: None,
            held: List::new(),
            blockers,
            following: OnceCell::new(),
        }
    }

    pub fn look(&self) -> Look<'_> {
        Look { armies: &self.field.armies, roster: &self.field.roster, ground: self.map() }
    }

    /// His own pieces on the table.
    pub fn own(&self) -> impl Iterator<Item = UnitId> + Clone {
        self.field.armies.of(self.scope.side).filter(|&unit| {
            self.field.roster[unit].is_placed() && self.scope.has(unit, &self.field.armies.scenario)
        })
    }

    pub fn drilled(&self) -> Drilled<'_> {
        Drilled { prudence: PRUDENCE, ..Drilled::new(self.look()) }
    }

    /// Whether a piece has yet to be given its move.
    pub fn is_free(&self, unit: UnitId) -> bool {
        let piece = &self.field.roster[unit];
        !piece.private.stays
            && !piece.now.marched
            && piece.is_present()
            && !self.held.contains(&unit)
            && self.scope.has(unit, &self.field.armies.scenario)
            && self.look().may_move(unit).is_ok()
    }

    /// The troops move first. Their generals, snipers and wagons follow when it is known where they got to.
    pub fn moves(mut self) -> Option<Action> {
        if let Some(march) = self.tactical_march() {
            return Some(march);
        }
        let start = self.field.clone();
        let (troops, rest): (List, List) = self
            .own()
            .filter(|&unit| self.is_free(unit))
            .partition(|&unit| self.field.armies.arm(unit).is_unit());
        if troops.is_empty() {
            self.run_errands(&rest);
        } else {
            self.held.extend_from_slice(&rest);
            self.march_columns();
            self.see_to(&troops);
        }
        let (side, general, movers) =
            (self.scope.side, self.general, if troops.is_empty() { rest } else { troops });
        if movers.iter().any(|&unit| self.is_free(unit)) {
            manoeuvre(&mut self, side, general);
        }
        if general == General::Regular {
            self.moves = sure_of_room(start, self.moves);
        }
        for unit in movers
            .into_iter()
            .filter(|&unit| !self.field.roster[unit].now.marched && self.look().may_move(unit).is_ok())
            .collect::<List>()
        {
            match self.moves.iter_mut().find(|one| one.unit == unit) {
                Some(one) if one.legs.iter().all(|leg| matches!(leg, Leg::Change { .. })) => {
                    one.legs.push(Change::Stay.leg())
                }
                Some(_) => {}
                None => self.moves.push(Move { unit, legs: vec![Change::Stay.leg()] }),
            }
        }
        (!self.moves.is_empty()).then_some(Action::Move { moves: self.moves })
    }

    fn posture(troops: &Troops) -> Posture {
        if troops.formation == Formation::Column { Posture::Marching } else { Posture::Fighting }
    }

    fn troops_in(&self, unit: UnitId, posture: Posture) -> Troops {
        let troops = self.look().bare(unit);
        let formation = if posture == Posture::Marching { Formation::Column } else { Formation::Line };
        if posture == Marches::posture(&troops) { troops } else { Troops { formation, ..troops } }
    }

    fn piece_in(&self, unit: UnitId, posture: Posture) -> Piece {
        let (look, book) = (self.look(), self.look().book());
        let (troops, fighting, now) =
            (self.troops_in(unit, posture), self.troops_in(unit, Posture::Fighting), self.map().rect(unit));
        let rect_as = |troops: &Troops| {
            let size = troops.shape(book).outline();
            Rect {
                centre: now.world(0.0, now.half_depth - size.depth / 2.0),
                half_width: size.width / 2.0,
                half_depth: size.depth / 2.0,
                ..*now
            }
        };
        let role = match troops.arm {
            arm if arm.is_general() => Role::Leader,
            arm if arm.is_guns() => Role::Guns,
            _ if troops.is_skirmishing() => Role::Skirmishers,
            _ if troops.is_mounted() => Role::Horse,
            _ => Role::Foot,
        };
        let pace = |troops: &Troops| match role {
            Role::Leader => book.cmd_generals.ride,
            _ => troops.spread(book)[1] * if troops.is_unlimbered() { 1.0 } else { 2.0 },
        };
        let (own, deployed, speed) = (troops.side == self.scope.side, rect_as(&fighting), pace(&troops));
        let guns = troops.battery.guns().next().map(|gun| gun.ranges(book).effective);
        let best_range = guns.unwrap_or(troops.arms.range(book).0.effective);
        Piece {
            unit,
            command: look.armies.brigade(unit),
            role,
            rect: if posture == Marches::posture(&look.bare(unit)) { *now } else { rect_as(&troops) },
            deployed,
            posture,
            order: if troops.flight.is_some() { Order::Routed } else { Order::Steady },
            might: if role == Role::Leader {
                0.0
            } else {
                troops.might() * (1.0 - 0.1 * f64::from(troops.dps.min(3)))
            },
            speed,
            march_speed: if role == Role::Guns {
                pace(&Troops { formation: Formation::Column, ..troops })
            } else {
                speed
            },
            reach: if troops.is_formed() { speed + troops.charge_bonus(book) } else { 0.0 },
            range: if role == Role::Leader { 0.0 } else { fighting.reach(book) + deployed.half_width / 2.0 },
            best_range,
            halt: best_range * 0.8,
            fires_moving: role != Role::Guns,
            settled: !own || look.roster.phase != Phase::Moves,
            spent: false,
            in_command: true,
            in_contact: look.in_melee(unit),
            // His own charges are over by the time that he moves.
            can_charge: !own && troops.may_charge(book).is_ok(),
            free: own && self.is_free(unit),
        }
    }

    fn cover(&self, unit: UnitId, rect: &Rect, from: Point) -> Cover {
        self.look().cover(unit, self.map().land().cover(rect, from)).unwrap_or(Cover::None)
    }

    /// The reaction that a target is likeliest to choose.
    pub fn usual(&self, onset: Onset, target: UnitId) -> Onset {
        let (look, Onset { attacker, defender, flank, cover, .. }) = (self.look(), onset);
        let loaded = look.roster.phase != Phase::Charges || look.may_shoot(target).is_ok();
        let open = |&reaction: &Reaction| {
            look.able(target).is_ok()
                && (loaded || reaction.manner().is_none())
                && defender.may_react(look.book(), reaction, &attacker, flank, cover).is_ok()
        };
        let likeliest =
            [Reaction::Evade, Reaction::Pour, Reaction::Fire, Reaction::Rise].into_iter().find(open);
        Onset { reaction: likeliest.unwrap_or(Reaction::Stand), ..onset }
    }

    /// The units that a general should keep near: his brigade's, or those of all his juniors.
    fn followers(&self, general: UnitId) -> List {
        let look = self.look();
        let Some(post) = look.post(general) else { return List::new() };
        let under = |&unit: &UnitId| {
            look.armies.scenario.chain(look.armies.brigade(unit)).any(|command| command == post)
        };
        let own: List = look.members(post).collect();
        let bound: List = own.iter().copied().filter(|&unit| !look.armies.arm(unit).is_guns()).collect();
        let all = || look.units(look.armies.side(general)).filter(under).collect();
        [bound, own].into_iter().find(|units| !units.is_empty()).unwrap_or_else(all)
    }
}

impl Drill for Marches<'_> {
    fn manner(&self, unit: UnitId) -> planner::Manner {
        self.drilled().manner(unit)
    }

    fn judge(&self, unit: UnitId, route: &Route) -> Judgement {
        self.drilled().judge(unit, route)
    }
}

impl Doctrine for Marches<'_> {
    fn map(&self) -> &Map {
        self.field.table.map.as_ref().expect("a general plans only on a map")
    }

    fn plans(&self) -> &Plans {
        self.plans
    }

    fn piece(&self, unit: UnitId) -> Piece {
        self.piece_in(unit, Marches::posture(&self.look().bare(unit)))
    }

    fn pieces(&self, side: Side, pieces: &mut Vec<Piece>) {
        let counts = |&unit: &UnitId| !matches!(self.field.armies.arm(unit), Arm::Sniper | Arm::Wagon);
        pieces.extend(self.look().pieces(side).filter(counts).map(|unit| self.piece(unit)));
    }

    fn stakes(&self, side: Side) -> Stakes {
        let look = self.look();
        let (scenario, scores, terms) = (&look.armies.scenario, look.scores(), &look.book().victory_end);
        let decisive = look.armies.sides.iter().any(|host| host.terms != Terms::Points);
        let lead = scores[side.index()] - scores[side.enemy().index()];
        let lead = match look.standing().0 {
            Some(winner) if decisive => {
                DECISIVE * if winner == side { terms.objective } else { -terms.objective }
            }
            Some(winner) if winner == side => lead - terms.lead + 0.5,
            _ => lead.min(0.0),
        };
        let turns = (scenario.turns + 1).saturating_sub(look.roster.turn.max(1));
        Stakes {
            lead: POINT * lead,
            turns_left: turns,
            enemy_turns_left: turns.saturating_sub(1),
            objectives: Prize::all(
                scenario,
                &look.roster.objectives,
                terms.objective,
                if decisive { POINT * 2.0 } else { POINT },
            ),
            volleys: 1.5,
            holding_range: terms.reach,
        }
    }

    fn way_to(&self, unit: UnitId, goal: Goal) -> Plan {
        let (plan, from) = (self.drilled().way_to(self.map(), unit, goal), self.map().pose(unit));
        let (look, gone) = (self.look(), plan.end.at().distance(from.at()));
        let laid =
            || look.bare(unit).is_unlimbered() && look.shots(unit).is_ok_and(|shots| !shots.is_empty());
        let shuffles =
            (gone < SHUFFLE && plan.end.ahead().dot(from.ahead()) > 0.99) || (gone < PROLONGE && laid());
        if shuffles { Plan { legs: Vec::new(), end: from, ..plan } } else { plan }
    }

    fn fire(&self, firer: &Stance, target: &Stance) -> f64 {
        let (look, book, troops) =
            (self.look(), self.look().book(), self.troops_in(firer.unit, firer.posture));
        let hauled = !firer.settled && look.bare(firer.unit).is_limbered();
        if hauled || troops.may_fire().is_err() {
            return 0.0;
        }
        let aim = look.aim(troops.reach(book), look.arc(&troops), &self.blockers);
        let Ok(shot) = self.map().shot_between((firer.unit, &firer.rect), (target.unit, &target.rect), &aim)
        else {
            return 0.0;
        };
        let enfiladed = target.rect.is_enfiladed_from(firer.rect.front(), book.fire_hits.enfilade);
        let volley = Volley {
            firer: troops,
            target: self.troops_in(target.unit, target.posture),
            lie: Lie {
                range: shot.range,
                cover: look.cover(target.unit, shot.cover).unwrap_or(Cover::None),
                enfiladed,
            },
            manner: if troops.pours().is_some() && !troops.low { Manner::Pour } else { Manner::Plain },
            lately: Lately { moved: !firer.settled, ..Lately::default() },
        };
        volley.checked(book).map_or(0.0, |volley| volley_worth(book, &volley))
    }

    /// Units charge one at a time, so a second adds nothing to the first's odds.
    fn charge(&self, chargers: &[Stance], target: &Stance) -> Wager {
        let [charger] = chargers else { return Wager::default() };
        let onset = Onset {
            attacker: self.troops_in(charger.unit, charger.posture),
            defender: self.troops_in(target.unit, target.posture),
            distance: target.rect.distance(charger.rect.front()),
            going: Going::default(),
            tolls: 0,
            cover: self.cover(target.unit, &target.rect, charger.rect.centre),
            uphill: [false; 2],
            flank: charger.rect.corners().iter().all(|&corner| target.rect.has_behind_front(corner)),
            yell: false,
            waves: (0, 0),
            reaction: Reaction::Stand,
        };
        wager(self.look().book(), &self.usual(onset, target.unit))
    }

    fn approach(&self, _: &Map, _: UnitId, _: UnitId, _: Option<Point>) -> Option<Plan> {
        None
    }

    fn rehearse(&self, _: &[Move]) -> Option<Wager> {
        None
    }

    fn leaves_time(&self, unit: UnitId, legs: &[Leg]) -> bool {
        let look = self.look();
        look.may_move(unit).is_ok() && (legs.is_empty() || look.declare(unit, legs, 1).is_ok())
    }

    fn reach(&self, leader: UnitId) -> Option<(Inches, &[UnitId])> {
        let all = || UnitId::all(self.field.roster.pieces.len()).map(|unit| self.followers(unit)).collect();
        let led = &self.following.get_or_init(all)[leader.index()];
        (!led.is_empty()).then(|| (self.look().radius(leader) - SLACK, &led[..]))
    }

    /// He steadies a unit, and helps one that rests to shed its DPs.
    fn presence(&self, _: UnitId, unit: UnitId) -> f64 {
        let (look, piece) = (self.look(), &self.field.roster[unit]);
        let sheds = look.is_resting(unit) && piece.dps > look.book().dp_rates.sheds.of(look.bare(unit).grade);
        let hard_pressed = look.in_melee(unit) || piece.flight.is_some() || piece.dps >= self.habits().weary;
        DP * self.habits().example * f64::from(u8::from(sheds) + u8::from(hard_pressed))
    }

    /// A unit's legs must be sent together, so those that follow its first are tried again with them.
    fn march(&mut self, unit: UnitId, mut legs: Vec<Leg>) -> bool {
        let earlier = self.moves.iter().position(|one| one.unit == unit);
        let from = match (earlier, &self.before) {
            (Some(nth), Some(before)) if nth + 1 == self.moves.len() => {
                legs.splice(..0, self.moves[nth].legs.clone());
                before
            }
            (Some(_), _) => return false,
            (None, _) => &self.field,
        };
        let mut after = from.clone();
        if after
            .refereeing(&mut Play::new(&mut Highest, &mut Log::silent()), |referee| {
                referee.make_move(unit, &legs)
            })
            .is_err()
        {
            return false;
        }
        if self.general == General::Regular && may_be_baulked(from, &after, unit, &legs) {
            return false;
        }
        let before = std::mem::replace(&mut self.field, after);
        match earlier {
            Some(nth) => self.moves[nth].legs = legs,
            None => {
                self.before = Some(before);
                self.moves.push(Move { unit, legs });
            }
        }
        true
    }

    fn adopt(&mut self, unit: UnitId, posture: Posture) -> bool {
        let formation = self.troops_in(unit, posture).formation;
        formation != self.field.roster[unit].formation
            && self.march(unit, vec![Change::Form(formation).leg()])
    }

    /// A column gains too little on a line to be worth forming, except for a tactical march.
    fn guise(&self, unit: UnitId, posture: Posture) -> Option<Piece> {
        (posture == Posture::Fighting).then(|| self.piece_in(unit, posture))
    }

    fn stay(&mut self, unit: UnitId) {
        self.held.push(unit);
    }

    fn listens(&self) -> bool {
        true
    }
}

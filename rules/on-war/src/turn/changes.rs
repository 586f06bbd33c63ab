//! Changes of formation, by order or by loss, and marching off the table.

use super::attachments::Post;
use super::{Look, Referee};
use crate::book::rule;
use crate::formation::{Asking, Formation};
use crate::roster::{Piece, Whereabouts};
use crate::troops::IMPASSABLE;
use linstock_core::action::Leg;
use linstock_core::ground::Crowded;
use linstock_core::log::EventKind;
use linstock_core::measure::{HAIR, signed};
use linstock_core::{Asked, Pose, Refusal, UnitId, Units, refuse, say};
use linstock_field::Rect;

/// What a [`Leg::Change`] can ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Form(Asking),
    Post(Post),
}

impl Change {
    pub fn named(word: &str) -> Result<Change, Refusal> {
        match Post::ALL.into_iter().find(|post| post.id() == word) {
            Some(post) => Ok(Change::Post(post)),
            None => Asking::named(word).map(Change::Form),
        }
    }

    pub fn leg(self) -> Leg {
        match self {
            Change::Form(asking) => Leg::Change { to: asking.word().into() },
            Change::Post(post) => Leg::change(post.id()),
        }
    }
}

impl Look<'_> {
    pub fn crowded(&self, unit: UnitId, crowded: Crowded) -> Refusal {
        let rule = match crowded {
            Crowded::On(_) => rule::terrain_going,
            _ if self.roster.turn > 0 => rule::move_manner,
            _ if self.roster[unit].is_hidden() => rule::deploy_zone,
            _ => rule::deploy_free,
        };
        Refusal::new(rule, crowded.why(unit))
    }

    /// Where it would be in another state, with the middle of its front where it is now.
    pub fn pose_as(&self, unit: UnitId, piece: &Piece) -> Pose {
        let (pose, depth) = (self.ground.pose(unit), self.armies.shape(unit, piece).outline().depth);
        pose.moved_to(self.rect(unit).front() - pose.ahead() * (depth / 2.0))
    }

    /// Checks that it is free to leave the formation that it is in.
    fn may_reform(&self, unit: UnitId) -> Asked<()> {
        if self.roster[unit].now.moved {
            return refuse!(
                rule::form_change,
                "{} has moved: a formation is changed only as a move begins",
                unit
            );
        }
        if self.roster[unit].formation == Formation::Square {
            let (mut horse, reach) = (self.enemies(unit), self.book().square_locked.reach);
            horse.retain(|enemy| self.armies.profile(*enemy).troops.class.is_cavalry());
            if let Some(&enemy) = self.ground.near(unit, reach, &horse)?.first() {
                return refuse!(
                    rule::square_locked,
                    "{} must stay in square while {} is within {}",
                    unit,
                    enemy,
                    reach
                );
            }
        }
        Ok(())
    }

    /// Checks that a new footprint has room, and comes no closer to the enemy than troops may.
    fn may_cover(&self, unit: UnitId, pose: Pose, piece: &Piece) -> Asked<()> {
        let (shape, berth) = (self.armies.shape(unit, piece), self.book().move_manner.berth);
        if !self.ground.measures() {
            return Ok(());
        }
        let closed = self.troops(unit).class.closed(self.book());
        let inside = self.ground.standing_in(unit)?.iter().map(|patch| patch.kind).collect();
        let room = self.ground.room(unit, pose, shape, IMPASSABLE.or(closed.without(inside)));
        room.map_err(|crowded| match crowded {
            Crowded::By(other) => {
                Refusal::new(rule::form_shapes, say!("{} has no room: {} is in the way", unit, other))
            }
            _ => self.crowded(unit, crowded),
        })?;
        let (was, is) = (self.rect(unit), Rect::new(pose, shape.outline()));
        let closes = |&enemy: &UnitId| {
            let theirs = self.rect(enemy);
            is.gap_within(&theirs, berth).is_some_and(|gap| gap < berth.min(was.gap(&theirs)) - 5.0 * HAIR)
        };
        match self.units(self.armies.side(unit).enemy()).find(closes) {
            Some(enemy) => {
                refuse!(rule::move_manner, "That would bring {} within {} of {}", unit, berth, enemy)
            }
            None => Ok(()),
        }
    }

    /// Whether the scenario lets it march off.
    pub fn has_exit(&self, unit: UnitId) -> bool {
        let battalion = self.troops(unit).class.is_infantry() && self.parent(unit).is_none();
        battalion && self.armies.host(self.armies.side(unit)).exit.is_some()
    }
}

impl Referee<'_, '_> {
    pub(super) fn form(&mut self, unit: UnitId, asking: Asking) -> Asked<()> {
        let (look, before) = (self.look(), self.roster[unit]);
        let formation = asking.formation(look.book(), &look.troops(unit))?;
        if formation == before.formation {
            return refuse!(rule::form_change, "{} is in {} already", unit, formation.words(before.stands));
        }
        look.may_reform(unit)?;
        let mut after = Piece { formation, ..before };
        (after.now.moved, after.now.reformed) = (self.roster.turn > 0, self.roster.turn > 0);
        let (pose, train) = (look.pose_as(unit, &after), self.pick_up(unit, &[]));
        self.look().may_cover(unit, pose, &after)?;
        self.recast(unit, after, pose);
        self.set_down(train);
        if self.look().troops(unit).pinned {
            // Whether it advances is judged from its new centre.
            self.ground.begin_moves();
        }
        self.play.log.cite(rule::form_allowed);
        self.play.log.cite(rule::form_change);
        let text = || say!("{} forms {}", unit, formation.words(before.stands));
        self.tell(EventKind::Effect, formation.rule(), unit, Vec::new(), text);
        Ok(())
    }

    /// Gives a unit a new strength or formation, as near to a pose as there is room.
    pub(super) fn recast(&mut self, unit: UnitId, piece: Piece, pose: Pose) {
        self.roster[unit] = piece;
        let shape = self.look().shape(unit);
        self.ground.place(unit, self.ground.room_near(unit, pose, shape, IMPASSABLE).unwrap_or(pose), shape);
    }

    /// The same where it stands, with its company closing up on it.
    pub(crate) fn reshape(&mut self, unit: UnitId, stands: u8, formation: Formation) {
        let after = Piece { stands, formation: formation.with(stands, self.book()), ..self.roster[unit] };
        let (pose, train) = (self.look().pose_as(unit, &after), self.pick_up(unit, &[]));
        self.recast(unit, after, pose);
        self.set_down(train);
    }

    /// Marches a battalion off its own edge, if it has the move left to get there.
    pub(super) fn depart(&mut self, unit: UnitId) -> Asked<()> {
        let (look, outlook) = (self.look(), self.armies.outlook(self.armies.side(unit)));
        look.may_move(unit)?;
        if !look.has_exit(unit) {
            return refuse!(rule::victory_points, "The scenario does not let {} leave the table", unit);
        }
        let mut path = Vec::new();
        if look.ground.measures() {
            let (inches, from) = (outlook.advance(&look.rect(unit)).0.max(0.0), look.ground.pose(unit));
            if inches > look.inches_left(unit) + HAIR {
                return refuse!(rule::victory_points, "{} is still {} from its own edge", unit, inches);
            }
            let legs = [Leg::Go { inches, bearing: signed(outlook.home - from.facing()) }];
            path = look.attempt(unit, &legs, super::march::Pace::March)?.0.path(usize::MAX);
        }
        let pieces: Units = look.attachments(unit).chain([unit]).collect();
        self.tell(EventKind::Move, rule::victory_points, unit, path, || {
            say!("{} marches off the field", unit)
        });
        pieces.into_iter().for_each(|piece| drop(self.lift(piece, Whereabouts::Departed)));
        Ok(())
    }
}

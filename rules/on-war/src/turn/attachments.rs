//! A battalion's attached companies and guns, and how they and its commanders keep with it.

use super::{List, Look, Referee};
use crate::army::Deployment;
use crate::book::rule;
use crate::formation::Formation;
use crate::procedures::test::Strength;
use crate::roster::Phase;
use crate::troops::IMPASSABLE;
use linstock_core::ground::TOUCH;
use linstock_core::log::EventKind;
use linstock_core::measure::HAIR;
use linstock_core::{Asked, Inches, Pose, UnitId, Units, refuse, say};
use linstock_field::Rect;
use smallvec::SmallVec;

/// An attachment's place in its battalion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Post {
    Right,
    Left,
    Rear,
    Front,
}

impl Post {
    pub const ALL: [Post; 4] = [Post::Right, Post::Left, Post::Rear, Post::Front];

    pub fn id(self) -> &'static str {
        ["right", "left", "rear", "front"][self as usize]
    }

    pub fn words(self) -> &'static str {
        ["on the right", "on the left", "in the rear", "in front"][self as usize]
    }
}

/// The pieces that go with a unit, lifted from the table while it moves.
pub struct Train {
    pub host: UnitId,
    /// The host's footprint, and each piece's pose, before the move.
    was: Rect,
    pub pieces: SmallVec<[(UnitId, Pose); 4]>,
}

impl<'a> Look<'a> {
    /// The unit that it is still attached to.
    pub fn parent(&self, unit: UnitId) -> Option<UnitId> {
        self.armies.profile(unit).parent.filter(|_| !self.roster[unit].detached)
    }

    /// The unit that holds its battalion's morale: its parent, or else itself.
    pub fn head(&self, unit: UnitId) -> UnitId {
        self.parent(unit).unwrap_or(unit)
    }

    /// Those that are still attached to it, and on the table.
    pub fn attachments(self, unit: UnitId) -> impl DoubleEndedIterator<Item = UnitId> + Clone + 'a {
        let all = self.armies.profile(unit).attachments.iter().copied();
        all.filter(move |&piece| !self.roster[piece].detached && self.roster[piece].is_placed())
    }

    pub fn strength(&self, head: UnitId) -> Strength {
        let all = self.armies.profile(head).attachments.iter().copied();
        let pieces = all.filter(|&piece| !self.roster[piece].detached).chain([head]);
        Strength {
            stands: pieces.clone().map(|piece| u16::from(self.roster[piece].stands)).sum(),
            began: pieces.map(|piece| u16::from(self.armies.profile(piece).troops.stands)).sum(),
        }
    }

    pub fn is_leashed(&self, unit: UnitId) -> bool {
        self.parent(unit).is_some() && self.armies.profile(unit).troops.class.is_light()
    }

    pub fn keeps_leash(&self, unit: UnitId) -> Asked<()> {
        let (parent, reach) = (self.head(unit), self.book().attach_light_leash.reach);
        if self.is_leashed(unit) && self.ground.led(unit, reach, &[parent])?.is_empty() {
            return refuse!(rule::attach_light_leash, "{} must stay within {} of {}", unit, reach, parent);
        }
        Ok(())
    }

    /// How near its host a piece must be to be in company with it.
    fn tether(&self, piece: UnitId) -> Inches {
        match self.armies.profile(piece).troops.class.is_infantry() {
            true if self.is_leashed(piece) => self.book().attach_light_leash.reach,
            true => self.book().attach_join_fight.reach,
            false => TOUCH,
        }
    }

    /// Whether an attachment is close to its parent. At a real table it is taken to be.
    pub fn is_close(&self, piece: UnitId) -> bool {
        let gap = || self.rect(piece).gap(&self.rect(self.head(piece)));
        !self.ground.measures() || gap() <= self.tether(piece) + HAIR
    }

    /// The attachments and commanders that go where a unit goes.
    pub fn company(&self, unit: UnitId) -> Units {
        let stays = |piece: UnitId| self.roster.phase == Phase::Movement && self.roster[piece].now.stays;
        let follows = |&piece: &UnitId| self.is_leashed(piece) || (self.is_close(piece) && !stays(piece));
        self.attachments(unit).filter(follows).chain(self.joined(unit)).collect()
    }

    /// The poses that touch its host at a post.
    fn places(&self, piece: UnitId, host: UnitId, post: Post) -> impl Iterator<Item = Pose> + use<> {
        let (pose, rect, size) = (self.ground.pose(host), self.rect(host), self.shape(piece).outline());
        let (aside, abreast) = (rect.half_width + size.width / 2.0, rect.half_depth - size.depth / 2.0);
        let behind = rect.half_depth + size.depth / 2.0;
        let (right, ahead, slides): (_, _, &[f64]) = match post {
            Post::Right => (aside, abreast, &[0.0]),
            Post::Left => (-aside, abreast, &[0.0]),
            Post::Rear => (0.0, -behind, &[0.0, 1.0, -1.0]),
            Post::Front => (0.0, behind, &[0.0, 1.0, -1.0]),
        };
        slides.iter().map(move |slide| pose.moved_to(rect.world(right + slide * rect.half_width, ahead)))
    }

    /// Whether the armies are still bound to the source's deployment zones.
    fn is_zoned(&self) -> bool {
        self.roster.phase == Phase::Deployment && self.armies.deployment == Deployment::Scouted
    }

    /// Whether a piece could stand here in its host's company, and so far from the enemy.
    fn suits(&self, piece: UnitId, host: UnitId, pose: Pose, berth: Inches) -> bool {
        let (shape, side) = (self.shape(piece), self.armies.side(piece));
        let (rect, barred) = (Rect::new(pose, shape.outline()), self.troops(piece).class.closed(self.book()));
        let too_near =
            |enemy| berth > 0.0 && rect.gap_within(&self.rect(enemy), berth - 2.0 * HAIR).is_some();
        rect.gap(&self.rect(host)) <= self.tether(piece) + HAIR
            && self.ground.room(piece, pose, shape, IMPASSABLE.or(barred)).is_ok()
            && (!self.is_zoned() || self.in_zone(side, &rect))
            && !self.units(side.enemy()).any(too_near)
    }

    /// The place that it wishes for if that will do, and if not, another in its host's formation.
    fn place_for(&self, piece: UnitId, host: UnitId, wish: Option<Pose>) -> Option<Pose> {
        let commander = self.armies.is_commander(piece);
        let extends = !commander && matches!(self.roster[host].formation, Formation::Line { .. });
        let posts = if extends {
            [Post::Right, Post::Left, Post::Rear]
        } else {
            [Post::Rear, Post::Right, Post::Left]
        };
        let places =
            || wish.into_iter().chain(posts.into_iter().flat_map(|post| self.places(piece, host, post)));
        let berths = [if commander { 0.0 } else { self.book().move_manner.berth }, 0.0];
        berths.into_iter().find_map(|berth| places().find(|&pose| self.suits(piece, host, pose, berth)))
    }
}

impl Referee<'_, '_> {
    /// Lifts a unit's company, but for those that have orders of their own.
    pub(super) fn pick_up(&mut self, host: UnitId, but: &[UnitId]) -> Train {
        let look = self.look();
        let company = look.company(host).into_iter().filter(|piece| !but.contains(piece));
        let pieces = company.map(|piece| (piece, look.ground.pose(piece))).collect();
        let train = Train { host, was: look.rect(host), pieces };
        train.pieces.iter().for_each(|&(piece, _)| self.ground.remove(piece));
        train
    }

    /// Puts each back in its place beside the host, wherever that now is.
    pub(super) fn set_down(&mut self, Train { host, was, pieces }: Train) {
        let rect = self.look().rect(host);
        let turned = rect.ahead.bearing() - was.ahead.bearing();
        for (piece, from) in pieces {
            // Places are kept from the front, which a loss or a new formation leaves where it was.
            let local = was.local(from.at());
            let wish = rect.world(local.x, local.y - was.half_depth + rect.half_depth);
            self.bring(piece, host, from, Some(Pose::new(wish, from.facing() + turned)));
        }
    }

    fn bring(&mut self, piece: UnitId, host: UnitId, from: Pose, wish: Option<Pose>) {
        let look = self.look();
        if !look.ground.measures() {
            return;
        }
        let to = look.place_for(piece, host, wish).or_else(|| {
            // A commander cannot deploy forward with his light troops.
            let class = look.troops(piece).class;
            let stays = class.is_guns() || (class.is_commander() && look.is_zoned());
            let near = if stays { from } else { look.ground.pose(host) };
            look.ground.room_near(piece, near, look.shape(piece), IMPASSABLE)
        });
        self.ground.place(piece, to.unwrap_or(from), self.look().shape(piece));
    }

    /// Puts a lifted piece back where it was.
    pub(super) fn leave_behind(&mut self, piece: UnitId, from: Pose) {
        let shape = self.look().shape(piece);
        self.ground.place(
            piece,
            self.ground.room_near(piece, from, shape, IMPASSABLE).unwrap_or(from),
            shape,
        );
        self.roster[piece].with = None;
    }

    pub(super) fn post(&mut self, unit: UnitId, post: Post) -> Asked<()> {
        let look = self.look();
        let Some(parent) = look.parent(unit) else {
            return refuse!(rule::attach_place, "{} is not attached to a battalion", unit);
        };
        if look.roster[unit].now.posted {
            return refuse!(rule::attach_place, "{} has changed its place once this turn", unit);
        }
        if !look.is_close(unit) {
            return refuse!(rule::attach_place, "{} must first rejoin {}", unit, parent);
        }
        let (from, berth) = (look.ground.pose(unit), look.book().move_manner.berth);
        let fits = |&pose: &Pose| !look.ground.measures() || look.suits(unit, parent, pose, berth);
        let Some(to) = look.places(unit, parent, post).find(fits) else {
            return refuse!(rule::attach_place, "There is no room for {} {}", unit, post.words());
        };
        if to == from && look.ground.measures() {
            return refuse!(rule::attach_place, "{} is {} already", unit, post.words());
        }
        let path = if look.ground.measures() { vec![from, to] } else { Vec::new() };
        self.ground.place(unit, to, self.look().shape(unit));
        self.roster[unit].now.posted = self.roster.turn > 0;
        self.tell(EventKind::Move, rule::attach_place, unit, path, || {
            say!("{} takes its place {}", unit, post.words())
        });
        Ok(())
    }

    /// Tells an attachment not to follow its parent this turn.
    pub(super) fn stay(&mut self, unit: UnitId) -> Asked<()> {
        let look = self.look();
        look.able(unit)?;
        if look.is_leashed(unit) {
            return refuse!(rule::attach_light_leash, "{} must keep up with {}", unit, look.head(unit));
        }
        if !look.parent(unit).is_some_and(|parent| look.company(parent).contains(&unit)) {
            return refuse!(rule::attach_separate, "{} is not following anybody", unit);
        }
        self.roster[unit].now.stays = true;
        self.play.log.effect(rule::attach_separate, || say!("{} will not follow its parent this turn", unit));
        Ok(())
    }

    /// As movement ends, strayed skirmishers are called in, and guns that have been left are on their own.
    pub(super) fn close_up(&mut self) -> Asked<()> {
        let look = self.look();
        let attached: List =
            look.units(self.roster.active).filter(|&unit| look.parent(unit).is_some()).collect();
        for unit in attached {
            let (look, parent) = (self.look(), self.look().head(unit));
            let stirred =
                look.ground.measures() || look.roster[unit].now.moved || look.roster[parent].now.moved;
            if look.is_leashed(unit) && !look.is_close(unit) && !look.troops(unit).routing {
                self.bring(unit, parent, self.ground.pose(unit), None);
                self.play.log.effect(rule::attach_light_leash, || say!("{} closes up on {}", unit, parent));
            } else if look.troops(unit).class.is_guns()
                && stirred
                && look.ground.touching(unit, &[parent])?.is_empty()
            {
                (self.roster[unit].detached, self.roster[unit].morale) = (true, self.roster[parent].morale);
                self.play.log.effect(rule::attach_gun_detach, || {
                    say!("{} has left {}, and is now a unit of its own", unit, parent)
                });
            }
        }
        Ok(())
    }
}

//! The third layer: each unit's best legal move, given its post and the enemy near it.

use crate::doctrine::{Order, Piece, Posture, Prize, Role, Stance};
use crate::plans::Plan;
use crate::posts::Post;
use crate::staff::{Staff, facing};
use linstock_core::Point;
use linstock_core::action::Leg;
use linstock_core::measure::signed;
use linstock_field::Rect;
use linstock_field::planner::Goal;
use smallvec::SmallVec;

/// The worth of each inch that the planner would give up to avoid disorder.
pub const HARM: f64 = 0.3;
/// For standing still, so that troops do not shuffle; and for a pause to recover or deploy.
const REST: f64 = 0.15;
const RECOVERY: f64 = 0.55;
/// The cost of each inch from its post, to foot in the line and to other troops.
const DUTY: f64 = 0.2;
const LIGHT_DUTY: f64 = 0.08;
/// The cost of facing at right angles to the line.
const ASKEW: f64 = 0.65;

struct Course {
    legs: Vec<Leg>,
    end: Rect,
    /// What the way there does to it and to friends.
    harm: f64,
    /// The posture that it takes on arriving.
    posture: Posture,
}

impl Staff<'_> {
    /// Those nearest the enemy move first, so that nobody has to walk through them.
    pub fn take_posts(&mut self, mut posts: Vec<Post>) {
        let rank = |post: &Post| {
            let at = self.piece(post.unit).map_or(post.goal.at, |piece| piece.at());
            (self.nearest_threat(at).map_or(0.0, |foe| foe.rect.distance(at)) * 10.0) as i64
        };
        posts.sort_by_cached_key(rank);
        for post in posts {
            let Some(piece) = self.piece(post.unit).filter(|piece| piece.free && self.doctrine.listens())
            else {
                continue;
            };
            let posture = self.posture_for(&piece, &post);
            let changed = posture != piece.posture && self.adopt(post.unit, posture);
            let piece = if changed { self.piece(post.unit).unwrap_or(piece) } else { piece };
            // The post is that of its line.
            let at = post.goal.at
                + Point::toward(post.goal.facing.unwrap_or(0.0))
                    * (piece.deployed.half_depth - piece.rect.half_depth);
            let post = Post { goal: Goal { at, ..post.goal }, ..post };
            let best = self.best_course(&piece, &post);
            let moved = self.march(piece.unit, best.legs);
            if best.posture != piece.posture {
                self.adopt(piece.unit, best.posture);
            } else if !moved {
                self.doctrine.stay(piece.unit);
            }
        }
    }

    /// The first of the best. Peril is costly to weigh and only takes away, so it is left to those still in the running.
    fn best_course(&self, piece: &Piece, post: &Post) -> Course {
        let mut courses = self.courses(piece, post);
        let weighed = courses.iter().filter(|_| courses.len() > 1).map(|it| self.merit(piece, post, it));
        let mut hopes: SmallVec<[_; 8]> = weighed.enumerate().collect();
        hopes.sort_by(|(_, a), (_, b)| b.1(0.0).total_cmp(&a.1(0.0)));
        let mut best = (f64::MIN, 0);
        for (nth, (stance, merit_in)) in hopes {
            if merit_in(0.0) >= best.0 {
                let merit = merit_in(self.peril(&stance, None));
                best = if merit > best.0 || (merit == best.0 && nth < best.1) { (merit, nth) } else { best };
            }
        }
        courses.swap_remove(best.1)
    }

    fn courses(&self, piece: &Piece, post: &Post) -> Vec<Course> {
        let stay = |posture| Course { legs: Vec::new(), end: piece.rect, harm: 0.0, posture };
        let mut courses = vec![stay(piece.posture)];
        let marching = piece.posture == Posture::Marching;
        if marching && self.doctrine.leaves_time(piece.unit, &[]) {
            courses.push(stay(Posture::Fighting));
        }
        for goal in self.goals(piece, post) {
            courses.extend(self.course(piece, goal, piece.posture));
            if marching || piece.order == Order::Shaken {
                courses.extend(self.short_course(piece, goal));
            }
        }
        courses
    }

    fn course(&self, piece: &Piece, goal: Goal, posture: Posture) -> Option<Course> {
        let askew = goal.facing.map_or(0.0, |facing| signed(facing - piece.rect.ahead.bearing()).abs());
        if goal.at.distance(piece.at()) < 0.3 && askew < 10.0 {
            return None;
        }
        let plan = self.way_round(piece, Goal { facing: goal.facing.filter(|_| askew > 5.0), ..goal });
        let end = Rect { centre: plan.end.at(), ahead: plan.end.ahead(), ..piece.rect };
        (!plan.legs.is_empty()).then_some(Course { legs: plan.legs, end, harm: plan.penalty * HARM, posture })
    }

    /// As far toward a goal as leaves time to deploy or recover.
    fn short_course(&self, piece: &Piece, goal: Goal) -> Option<Course> {
        let way = goal.at - piece.at();
        let part = |share: f64| piece.at() + way.unit() * way.length().min(piece.speed * share);
        let mut courses = [0.48, 0.24]
            .into_iter()
            .filter_map(|share| self.course(piece, Goal { at: part(share), ..goal }, Posture::Fighting));
        courses.find(|course| self.doctrine.leaves_time(piece.unit, &course.legs))
    }

    /// Its post, and whatever else the ground or the enemy suggests. Foot leaves the line only to take an
    /// objective or to guard its flank.
    fn goals(&self, piece: &Piece, post: &Post) -> SmallVec<[Goal; 8]> {
        let mut goals = SmallVec::from_slice(&[post.goal]);
        let (here, reach) = (piece.at(), self.stakes.holding_range);
        let open = |prize: &&Prize| prize.holder != Some(self.side) || self.stakes.turns_left <= 1;
        for prize in self.stakes.objectives.iter().filter(open) {
            let at = prize.at + (here - prize.at).unit() * (reach * 0.8).min(here.distance(prize.at));
            if here.distance(at) <= piece.speed && self.ground(piece, &piece.rect.at(at)) > 0.0 {
                goals.push(Goal { at, facing: post.goal.facing });
            }
        }
        let in_play = |foe: &&Piece| foe.rect.distance(here) <= (piece.speed + piece.range).max(foe.speed);
        let Some(foe) = self.nearest_threat(here).filter(in_play) else { return goals };
        if (foe.at() - here).unit().dot(piece.rect.ahead) < 0.6 {
            goals.push(facing(here, foe.at()));
        }
        if piece.role == Role::Foot && !piece.spent {
            return goals;
        }
        let mark = foe.rect.nearest(here);
        if piece.range > 0.0
            && post.plan != Plan::Retire
            && piece.role != Role::Foot
            && piece.rect.distance(mark) > piece.best_range * 0.9
        {
            let off = piece.best_range * 0.85 + piece.rect.half_depth;
            goals.push(facing(self.on_table(mark + (here - mark).unit() * off), foe.at()));
        }
        if piece.role != Role::Guns && self.peril(&piece.stance(), None) > 2.0 * REST {
            let back = self.toward_enemy(here).unwrap_or_default()
                * (piece.speed * if piece.spent { -1.0 } else { -0.45 });
            goals.push(Goal { at: self.on_table(here + back), facing: post.goal.facing });
        }
        goals
    }

    /// Where a course leaves a unit, and what it is worth given the peril there.
    fn merit(&self, piece: &Piece, post: &Post, course: &Course) -> (Stance, impl Fn(f64) -> f64 + use<>) {
        let still = course.legs.is_empty() && course.posture == piece.posture;
        let settled = still && (piece.settled || (piece.order == Order::Steady && !piece.spent));
        let stance = Stance { unit: piece.unit, rect: course.end, posture: course.posture, settled };
        let left = self.trek(piece.unit, course.end.centre, post.goal.at);
        let askew = post.goal.facing.map_or(0.0, |facing| 1.0 - Point::toward(facing).dot(course.end.ahead));
        let recovers = piece.order == Order::Shaken && self.doctrine.leaves_time(piece.unit, &course.legs);
        // Near its post a gun should be ready for action; far from it, ready to march on.
        let ready = (left <= piece.march_speed / 3.0 || piece.role != Role::Guns)
            && course.posture == Posture::Fighting;
        let duty = match (piece.role, post.plan) {
            (Role::Skirmishers, Plan::Hold) => LIGHT_DUTY / 4.0,
            (Role::Foot, plan) if plan != Plan::Retire && !piece.spent => DUTY,
            _ => LIGHT_DUTY,
        };
        let bonus = |applies: bool, worth: f64| if applies { worth } else { 0.0 };
        let rest = bonus(still, if piece.in_command { REST } else { RECOVERY });
        let (fire, ground, harm) =
            (self.promise(piece, &stance), self.ground(piece, &stance.rect), course.harm);
        let merit = move |peril: f64| {
            fire - peril + ground - harm - duty * left - ASKEW * askew
                + rest
                + bonus(recovers, RECOVERY)
                + bonus(ready, RECOVERY)
        };
        (stance, merit)
    }
}

//! The second layer: the ground that each command takes, and a post on it for each unit.

use crate::body::Body;
use crate::doctrine::{Order, Piece, Posture, Role, Stance};
use crate::line::Line;
use crate::plans::{Plan, Task};
use crate::staff::{Staff, least};
use linstock_core::measure::signed;
use linstock_core::{Degrees, Inches, Point, UnitId};
use linstock_field::Rect;
use linstock_field::planner::Goal;

/// A line this nearly square to the enemy is not worth wheeling, on the march and in position.
const SQUARE_ENOUGH: Degrees = 20.0;
const SQUARE_AT_REST: Degrees = 55.0;
/// Between a line and its reserve, and between an enemy's flank and horse that threatens it.
const STAND_OFF: Inches = 7.0;
/// As near as a line need come, however far its weapons carry.
const POINT_BLANK: Inches = 2.2;
/// With so few turns left, a side that is behind closes in.
const LAST_TURNS: u16 = 3;
/// Enemies this near the mark of an attack are one position.
const POSITION: Inches = 12.0;
/// To each unit: the cost of a turn in which an attack does nothing, for its zeal; the worth of a full move
/// toward the mark; and the share of a threatened charge that counts.
const IDLE: f64 = 1.1;
const PROGRESS: f64 = 1.0;
const MENACE: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Post {
    pub unit: UnitId,
    pub role: Role,
    pub goal: Goal,
    pub plan: Plan,
    /// What the plan is about.
    pub mark: Point,
}

impl Staff<'_> {
    /// Those who hold keep their ground; then the foot nearest its mark chooses first.
    pub fn posts(&self, tasks: &[Task]) -> Vec<Post> {
        let mut tasks: Vec<&Task> =
            tasks.iter().filter(|task| task.body.pieces.iter().any(|it| it.free)).collect();
        tasks.sort_by_cached_key(|task| {
            (
                task.plan != Plan::Hold,
                task.body.arm != Role::Foot,
                task.body.centre.distance(task.mark) as i64,
            )
        });
        let mut posts = Vec::new();
        let mut taken: Vec<Rect> =
            self.troops().filter(|piece| !piece.free).map(|piece| piece.deployed).collect();
        for task in tasks {
            // Troops that an ally leads, or that have moved, have kept their ground above.
            let others: Vec<Rect> = taken
                .iter()
                .filter(|rect| task.body.pieces.iter().all(|piece| piece.rect != **rect))
                .copied()
                .collect();
            for (piece, rect) in self.ground_for(task, &others).into_iter().filter(|(piece, _)| piece.free) {
                let rect = if piece.role == Role::Guns { self.site(&piece, &rect, &taken) } else { rect };
                let goal = Goal { at: rect.centre, facing: Some(rect.ahead.bearing()) };
                taken.push(rect);
                posts.push(Post {
                    unit: piece.unit,
                    role: piece.role,
                    goal,
                    plan: task.plan,
                    mark: task.mark,
                });
            }
        }
        posts
    }

    /// A body moves, or stays, as one: the choice is of a whole line.
    fn ground_for(&self, task: &Task, taken: &[Rect]) -> Vec<(Piece, Rect)> {
        let mut lines = self.lines(task).into_iter().map(|line| match line {
            Some(line) => self.draw_up(&task.body, &self.paced(&task.body, line), taken),
            None => self.dress(&task.body, task.plan == Plan::Assault, taken),
        });
        if lines.len() == 1 {
            return lines.next().unwrap_or_default();
        }
        least(lines, |places| -places.iter().map(|(piece, rect)| self.use_of(task, piece, rect)).sum::<f64>())
            .unwrap_or_default()
    }

    /// What a place does for a body's plan.
    fn use_of(&self, task: &Task, piece: &Piece, rect: &Rect) -> f64 {
        if piece.role != task.body.arm {
            return 0.0;
        }
        let still = rect.centre == piece.at();
        let settled = still && (piece.settled || piece.order == Order::Steady);
        let stance = Stance { unit: piece.unit, rect: *rect, posture: Posture::Fighting, settled };
        let purpose = match task.plan {
            Plan::Flank if piece.at().distance(task.mark) < task.body.pace => {
                MENACE * self.menace(piece, &stance)
            }
            _ if still && self.best_shot(piece, &stance) == 0.0 => IDLE * (1.0 - self.zeal),
            _ => {
                let gained = piece.at().distance(task.mark) - rect.centre.distance(task.mark);
                PROGRESS * self.zeal * gained / task.body.pace
            }
        };
        self.prospects(piece, &stance) + purpose
    }

    /// The lines that would serve a plan. `None` is to stay.
    fn lines(&self, &Task { ref body, plan, mark, charged }: &Task) -> Vec<Option<Line>> {
        let fronting = |at: Point| Line { at, ahead: self.toward_enemy(at).unwrap_or(body.ahead) };
        let (way, distance) = ((mark - body.centre).unit(), body.centre.distance(mark));
        let forward = |inches: Inches| Line { at: body.centre + way * inches, ahead: way };
        match plan {
            Plan::Hold => {
                let line = fronting(body.centre);
                let stay = (askew(line.ahead, body.ahead) > SQUARE_AT_REST).then_some(line);
                let newly_come = distance > 1.0 && !body.pieces.iter().any(|piece| piece.settled);
                [stay].into_iter().chain(newly_come.then(|| Some(fronting(mark)))).collect()
            }
            Plan::Advance => vec![Some(fronting(mark))],
            Plan::Assault | Plan::Screen if self.must_file(body, mark) => {
                vec![Some(forward(distance - STAND_OFF / 2.0))]
            }
            Plan::Assault if charged.is_some_and(|inches| inches > 1.0) => {
                let [outside, inside] = self.halts(body, mark);
                let level = charged.unwrap_or(0.0).min(inside.max(outside) + STAND_OFF / 2.0).max(0.0);
                vec![Some(forward(level)), Some(forward((level - STAND_OFF / 2.0).max(0.0)))]
            }
            Plan::Assault | Plan::Screen => {
                let [outside, inside] = self.halts(body, mark);
                // In woods or behind a crest there may be no shot from there, and fire alone takes no ground.
                let blind = || body.pieces.iter().all(|piece| self.best_shot(piece, &piece.at_rest()) == 0.0);
                let presses = inside <= 1.0
                    && (blind() || (self.stakes.lead <= 0.0 && self.stakes.turns_left <= LAST_TURNS));
                let closer = presses.then(|| inside + body.halt() - POINT_BLANK);
                let halts = [outside, inside].into_iter().chain(closer).filter(|&inches| inches > 1.0);
                let stay = (askew(way, body.ahead) > SQUARE_AT_REST).then(|| forward(0.0));
                halts.map(|inches| Some(forward(inches))).chain([stay]).collect()
            }
            Plan::Flank => self.flanks(mark).map(Some).chain([None]).collect(),
            Plan::Reserve => {
                let Line { at, ahead } = fronting(mark);
                let wing = STAND_OFF.max(2.0 * body.front);
                let aside = (body.centre - at).dot(ahead.right()).clamp(-wing, wing);
                let line = Line { at: at - ahead * STAND_OFF + ahead.right() * aside, ahead };
                let there = line.at.distance(body.centre) < STAND_OFF / 2.0
                    && askew(ahead, body.ahead) < SQUARE_AT_REST;
                vec![(!there).then_some(line)]
            }
            Plan::Retire => vec![(distance < 1.5 * body.pace).then(|| forward(distance - 2.0 * body.pace))],
        }
    }

    /// Whether a body must go round, or over a crossing, to get to a place.
    fn must_file(&self, body: &Body, to: Point) -> bool {
        !self.doctrine.map().land().open(body.centre, to, self.doctrine.manner(body.pieces[0].unit).barred)
    }

    /// As far toward a line as the slowest can go in a turn.
    fn paced(&self, body: &Body, Line { at, ahead }: Line) -> Line {
        let (way, far) = ((at - body.centre).unit(), body.centre.distance(at));
        let (at, ahead) = match far > body.pace && !self.must_file(body, at) {
            true => (body.centre + way * body.pace, if far > 1.5 * body.pace { way } else { ahead }),
            false => (at, ahead),
        };
        Line { at, ahead: if askew(ahead, body.ahead) < SQUARE_ENOUGH { body.ahead } else { ahead } }
    }

    /// How far an attack might go: to just outside the enemy's musketry, or well inside its own.
    fn halts(&self, body: &Body, mark: Point) -> [Inches; 2] {
        let way = (mark - body.centre).unit();
        let position = self.threats().filter(|foe| foe.at().distance(mark) <= POSITION);
        let depth = |foe: &Piece| (foe.at() - body.centre).dot(way) - foe.rect.reach(way);
        let front = position.clone().map(depth).fold(body.centre.distance(mark), f64::min);
        let muskets = position.filter(|foe| foe.role == Role::Foot).map(|foe| foe.best_range);
        let outside = muskets.fold(STAND_OFF / 2.0, f64::max) + 0.5;
        [outside, body.halt().max(1.0)].map(|gap| front - body.pieces[0].rect.half_depth - gap)
    }

    /// The places beyond each end of the enemy's position, a little behind its front.
    fn flanks(&self, mark: Point) -> impl Iterator<Item = Line> {
        let position = self.threats().filter(move |foe| foe.at().distance(mark) <= 1.5 * POSITION);
        let front = least(position.clone(), |foe| foe.at().distance(mark));
        [-1.0, 1.0].into_iter().filter_map(move |hand| {
            let outward = front?.rect.right() * hand;
            let end = least(position.clone(), |foe| -foe.at().dot(outward))?;
            let at = self.on_table(end.at() + outward * STAND_OFF - front?.rect.ahead);
            Some(Line { at, ahead: (end.at() - at).unit() })
        })
    }

    /// Guns take the spot near their place that has the best field of fire, on high ground for choice.
    fn site(&self, gun: &Piece, place: &Rect, taken: &[Rect]) -> Rect {
        let land = self.doctrine.map().land();
        let offsets = [(0.0, 0.0), (0.0, 2.5), (-3.0, 0.0), (3.0, 0.0), (0.0, -3.0), (-6.0, 0.0), (6.0, 0.0)];
        let spots = offsets.map(|(right, ahead)| self.on_table(place.world(right, ahead)));
        let laid = |at: Point| {
            let foe = self.nearest_threat(at).filter(|foe| foe.rect.distance(at) <= gun.range * 1.2);
            let ahead = foe.map(|foe| (foe.at() - at).unit()).filter(|way| way.dot(place.ahead) < 0.8);
            Rect { centre: at, ahead: ahead.unwrap_or(place.ahead), ..*place }
        };
        let merit = |rect: &Rect| {
            let settled = gun.settled || !gun.fires_moving;
            let stance = Stance { rect: *rect, posture: Posture::Fighting, settled, ..gun.stance() };
            let has_shot = self.best_shot(gun, &stance) > 0.0;
            let blocked = !self.has_room(gun, rect, taken);
            f64::from(i8::from(has_shot) - 2 * i8::from(blocked)) + 0.3 * land.level(rect.centre) as f64
                - 0.15 * rect.centre.distance(place.centre)
        };
        least(spots.map(laid), |rect| -merit(rect)).unwrap_or(*place)
    }
}

/// The angle between two directions.
pub fn askew(one: Point, other: Point) -> Degrees {
    signed(one.bearing() - other.bearing()).abs()
}

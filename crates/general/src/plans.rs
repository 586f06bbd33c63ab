//! The first layer: whether to attack, and a plan for each command.

use crate::body::Body;
use crate::doctrine::{Doctrine, Piece, Prize, Role, Stakes};
use crate::staff::{Staff, least, middle};
pub use linstock_core::plans::Plan;
use linstock_core::{Inches, Point, Side};
use std::cell::OnceCell;

/// Troops this near an objective or a line of march are defending it.
pub const NEAR: Inches = 9.0;
/// At these odds an army attacks, whatever the score.
const OVERWHELMING: f64 = 1.8;
/// The zeal of an attacker with time in hand, and what it gains by the last turn.
const EAGER: f64 = 0.15;
const DESPERATE: f64 = 1.1;
/// The cost of a turn on the march between objectives, for each point of might.
const MARCH: f64 = 0.25;

/// A body, its plan, and the ground or the enemy that the plan is about.
#[derive(Clone, Debug)]
pub struct Task {
    pub body: Body,
    pub plan: Plan,
    pub mark: Point,
    /// How far its foremost charge has gone, which the rest must keep up with.
    pub charged: Option<Inches>,
}

/// How much a side should value harm to the enemy against its own losses: 1 if the terms let it stand on
/// the defensive, and more as the time to win runs out.
pub fn zeal(doctrine: &dyn Doctrine, side: Side) -> f64 {
    if let Some(zeal) = doctrine.plans().zeal() {
        return zeal;
    }
    let [own, enemy] = [side, side.enemy()].map(|side| {
        let mut pieces = Vec::new();
        doctrine.pieces(side, &mut pieces);
        pieces
    });
    zeal_of(&doctrine.stakes(side), side, [&own, &enemy])
}

/// What an army can still do.
pub fn might(pieces: &[Piece]) -> f64 {
    let fresh = pieces.iter().filter(|piece| piece.fights());
    fresh.map(|piece| if piece.spent { piece.might / 2.0 } else { piece.might }).sum()
}

pub fn zeal_of(stakes: &Stakes, side: Side, armies: [&[Piece]; 2]) -> f64 {
    let [own, enemy] = armies.map(might);
    let held = |side| -> f64 {
        stakes.objectives.iter().filter(|prize| prize.holder == Some(side)).map(|prize| prize.worth).sum()
    };
    let (turns, has_the_ground) = (f64::from(stakes.turns_left.max(1)), held(side) > held(side.enemy()));
    // A small lead is no reason to halt an attack early, nor a small deficit to leave a good position.
    let doubt = (turns - 3.0).max(0.0) * own / 35.0;
    match stakes.lead + if has_the_ground { doubt } else { -doubt } {
        lead if lead > 0.0 && own < enemy * OVERWHELMING => 1.0,
        _ if stakes.lead > 0.0 => 1.0 + EAGER,
        _ => 1.0 + EAGER + DESPERATE / turns,
    }
}

impl Staff<'_> {
    pub fn attacks(&self) -> bool {
        self.zeal > 1.0
    }

    pub fn plans(&self) -> Vec<Task> {
        let bodies = self.bodies();
        let leads = |body: &Body| body.arm == Role::Foot && !body.spent;
        // With too little sound foot, the other arms must take and hold the ground too.
        let might = |foot: bool| -> f64 {
            bodies.iter().filter(|body| !body.spent && leads(body) == foot).map(|body| body.might).sum()
        };
        let no_foot = might(true) < might(false);
        let (line, rest): (Vec<Body>, Vec<Body>) =
            bodies.into_iter().partition(|body| leads(body) || (no_foot && !body.spent));
        let mut line: Vec<(Option<Prize>, Body)> = self.share_out(&line).into_iter().zip(line).collect();
        let gap =
            |body: &Body| self.nearest_threat(body.centre).map(|foe| foe.rect.distance(body.centre) as i64);
        line.sort_by_cached_key(|(_, body)| gap(body));
        let mut tasks = Vec::new();
        for (prize, body) in line {
            let (plan, mark) = self.bidden(&body, &tasks).unwrap_or_else(|| self.lead(&body, prize, &tasks));
            tasks.push(Task { body, plan, mark, charged: None });
        }
        let support = |body: Body| {
            // A command's horse follows its foot.
            let follows = tasks.iter().any(|task| task.body.command() == body.command());
            match self.bidden(&body, &tasks).filter(|_| !follows) {
                Some((plan, mark)) => Task { body, plan, mark, charged: None },
                None => self.support(body, &tasks),
            }
        };
        let supports: Vec<Task> = rest.into_iter().map(support).collect();
        tasks.extend(supports);
        tasks
    }

    /// The enemy's might that bears on each objective: each unit's on those nearest to it.
    fn bearing_on(&self, prizes: &[Prize]) -> Vec<f64> {
        let pull = |foe: &Piece, prize: &Prize| 1.0 / (foe.at().distance(prize.at) + NEAR).powi(4);
        let mut mights = vec![0.0; prizes.len()];
        for foe in self.threats() {
            let all: f64 = self.stakes.objectives.iter().map(|other| pull(foe, other)).sum();
            mights
                .iter_mut()
                .zip(prizes)
                .for_each(|(might, prize)| *might += foe.might * (pull(foe, prize) / all));
        }
        mights
    }

    /// Gives each body its nearest objective, then sends bodies on from where they can be spared to where
    /// they are needed, for as long as that is worth the march.
    fn share_out(&self, bodies: &[Body]) -> Vec<Option<Prize>> {
        let wanted =
            |prize: &&Prize| prize.worth > 0.0 && (self.attacks() || prize.holder != Some(self.side.enemy()));
        let prizes: Vec<Prize> = self.stakes.objectives.iter().filter(wanted).copied().collect();
        if prizes.is_empty() {
            return vec![None; bodies.len()];
        }
        let need = |(prize, enemy): (&Prize, f64)| {
            let garrison = self.attacks() && prize.holder == Some(self.side);
            1.0 + enemy * if garrison { 0.6 } else { 1.2 }
        };
        let needs: Vec<f64> = prizes.iter().zip(self.bearing_on(&prizes)).map(need).collect();
        let turns = |body: usize, inches: Inches| match inches / bodies[body].pace {
            late if late > f64::from(self.stakes.turns_left) => late * 10.0,
            turns => turns,
        };
        // The way round is costly to find, and most marches are ruled out by the straight line.
        let ends = |body: usize, to: usize| (bodies[body].centre, prizes[to].at);
        let at_best =
            |body: usize, to: usize| turns(body, 0.999 * ends(body, to).0.distance(ends(body, to).1));
        let at_best: Vec<Vec<f64>> =
            (0..bodies.len()).map(|body| (0..prizes.len()).map(|to| at_best(body, to)).collect()).collect();
        let known = vec![OnceCell::new(); bodies.len() * prizes.len()];
        let march = |body: usize, to: usize| {
            let (unit, (from, at)) = (bodies[body].pieces[0].unit, ends(body, to));
            *known[body * prizes.len() + to].get_or_init(|| turns(body, self.trek(unit, from, at)))
        };
        let nearest = |body: usize| {
            let likeliest = least(0..prizes.len(), |&to| at_best[body][to]).unwrap_or(0);
            let rivals = (0..prizes.len()).filter(|&to| at_best[body][to] <= march(body, likeliest));
            least(rivals, |&to| march(body, to)).unwrap_or(likeliest)
        };
        let mut given: Vec<usize> = (0..bodies.len()).map(nearest).collect();
        for _ in 0..bodies.len() {
            let mut short = needs.clone();
            bodies.iter().zip(&given).for_each(|(body, &prize)| short[prize] -= body.might);
            let ill = |prize: usize, more: f64| (short[prize] - more).powi(2) / (needs[prize] + NEAR);
            let mut best = (0.0, None);
            for (body, &from) in given.iter().enumerate() {
                let (might, so_far) = (bodies[body].might, march(body, from));
                let leaving = ill(from, -might) - ill(from, 0.0);
                for (to, &at_best) in at_best[body].iter().enumerate() {
                    let change = leaving + ill(to, might) - ill(to, 0.0);
                    let cost = |turns: f64| change + MARCH * might * (turns - so_far);
                    if cost(at_best) < best.0 && cost(march(body, to)) < best.0 {
                        best = (cost(march(body, to)), Some((body, to)));
                    }
                }
            }
            let Some((body, to)) = best.1 else { break };
            given[body] = to;
        }
        given.into_iter().map(|prize| Some(prizes[prize])).collect()
    }

    /// Takes the stands that have charged out of their bodies, and notes how far they went.
    pub fn follow_charges(&self, tasks: &mut Vec<Task>) {
        for Task { body, mark, charged, .. } in tasks.iter_mut() {
            let way = (*mark - body.centre).unit();
            let gone = |before: &Piece| self.piece(before.unit).filter(|now| now.at() != before.at());
            let chargers = body.pieces.iter().filter_map(gone).filter(|piece| piece.role == body.arm);
            *charged = chargers.map(|piece| (piece.at() - body.centre).dot(way)).reduce(f64::max);
            body.pieces.retain(|piece| gone(piece).is_none());
        }
        tasks.retain(|task| !task.body.pieces.is_empty());
    }

    /// The plan of a body in the main line, given those of the bodies nearer the enemy.
    fn lead(&self, body: &Body, prize: Option<Prize>, nearer: &[Task]) -> (Plan, Point) {
        let nearest = self.nearest_threat(body.centre);
        let pinned = nearest.is_some_and(|foe| {
            let gap = foe.rect.distance(body.centre);
            let covers = |task: &Task| {
                let between =
                    task.body.centre.nearest_on(body.centre, foe.at()).distance(task.body.centre) < NEAR;
                task.plan == Plan::Hold && between && foe.rect.distance(task.body.centre) < gap - NEAR / 2.0
            };
            gap <= foe.march_speed * 1.3 && !nearer.iter().any(covers)
        });
        match (prize, nearest) {
            (Some(prize), _) if prize.holder != Some(self.side) => {
                match self.in_the_way(body, prize.at).filter(|_| self.attacks()) {
                    Some(enemy) if !self.outmatched(enemy, nearer) => (Plan::Assault, enemy),
                    Some(enemy) if enemy.distance(prize.at) <= NEAR => (Plan::Flank, enemy),
                    _ => (Plan::Advance, prize.at),
                }
            }
            // With every objective in hand, only the enemy's army is left to attack.
            (_, Some(foe)) if self.attacks() && self.has_every_prize() => (Plan::Assault, self.around(foe)),
            (Some(prize), _) if body.centre.distance(prize.at) <= NEAR => (Plan::Hold, prize.at),
            (Some(prize), _) if !pinned => (Plan::Advance, prize.at),
            _ => (Plan::Hold, body.centre),
        }
    }

    /// Whether the enemy at a place has enough attackers already.
    fn outmatched(&self, place: Point, tasks: &[Task]) -> bool {
        let attackers =
            tasks.iter().filter(|task| task.plan == Plan::Assault && task.mark.distance(place) <= NEAR);
        let defenders = self.threats().filter(|foe| foe.at().distance(place) <= NEAR);
        attackers.map(|task| task.body.might).sum::<f64>()
            >= OVERWHELMING * defenders.map(|foe| foe.might).sum::<f64>()
    }

    fn has_every_prize(&self) -> bool {
        self.stakes.objectives.iter().all(|prize| prize.holder == Some(self.side) || prize.worth == 0.0)
    }

    /// The first enemy position between a body and a place.
    pub fn in_the_way(&self, body: &Body, place: Point) -> Option<Point> {
        let bars = |foe: &&Piece| {
            let astride = foe.rect.distance(foe.at().nearest_on(body.centre, place)) <= NEAR;
            astride && (foe.at() - body.centre).dot(place - body.centre) > 0.0
        };
        least(self.threats().filter(bars), |foe| foe.rect.distance(body.centre)).map(|foe| self.around(foe))
    }

    /// The middle of the enemy troops that stand with this one.
    pub fn around(&self, foe: &Piece) -> Point {
        let beside = self.threats_near(foe.at(), NEAR).filter(|other| other.at().distance(foe.at()) <= NEAR);
        middle(beside.map(|other| (other.at(), other.might))).unwrap_or(foe.at())
    }

    /// The plan of horse, guns, skirmishers and worn-out troops, which follows from the main line's.
    fn support(&self, body: Body, line: &[Task]) -> Task {
        let friend = least(line, |task| task.body.centre.distance(body.centre));
        let (plan, mark) = match (body.arm, friend) {
            _ if body.spent => (Plan::Retire, self.pressure(body.centre).unwrap_or(body.centre)),
            (_, None) => (Plan::Hold, body.centre),
            (Role::Horse, Some(task)) if matches!(task.plan, Plan::Assault | Plan::Flank) => {
                (Plan::Flank, task.mark)
            }
            (Role::Horse, Some(task)) if task.plan == Plan::Advance => {
                let way = task.mark - task.body.centre;
                (Plan::Reserve, task.body.centre + way.unit() * way.length().min(task.body.pace))
            }
            (Role::Horse, Some(task)) => (Plan::Reserve, task.body.centre),
            (_, Some(task)) if task.plan == Plan::Hold => (Plan::Hold, body.centre),
            (Role::Guns, Some(task)) => (Plan::Advance, beside(task, &body)),
            (Role::Skirmishers, Some(task)) if task.plan == Plan::Assault => (Plan::Screen, task.mark),
            (_, Some(task)) => (task.plan, task.mark),
        };
        Task { body, plan, mark, charged: None }
    }
}

/// The place for guns that keep level with a line, on whichever hand they are.
fn beside(line: &Task, guns: &Body) -> Point {
    let way = line.mark - line.body.centre;
    let (ahead, wing) = (way.unit(), (line.body.front + guns.front) / 2.0 + NEAR);
    let aside = (guns.centre - line.body.centre).dot(ahead.right()).clamp(-wing, wing);
    line.body.centre + ahead * (way.length() - NEAR).clamp(0.0, line.body.pace) + ahead.right() * aside
}

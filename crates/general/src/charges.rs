//! Charges, weighed by their odds: alone, or two stands against one.

use crate::doctrine::{Order, Piece, Role, Stance, Wager};
use crate::plans::Plan;
use crate::posts::Post;
use crate::staff::Staff;
use linstock_core::action::Move;
use linstock_core::{Inches, Point, Pose, UnitId};
use linstock_field::{Map, Rect};
use smallvec::SmallVec;

/// A charger that ends this near the rest of the line is supported.
const SUPPORTED: Inches = 5.0;
/// A charge this much worse than even is not worth making, even with help.
const HOPELESS: f64 = -0.8;
/// The share of the danger where a stand is that a charge gets it out of.
const ESCAPE: f64 = 0.3;
/// At worse odds than this no zeal will do, until the last turn.
const FORLORN: f64 = 1.8;
/// What a charge must gain, for each stand that it takes out of the line.
const WORTH_IT: f64 = 0.3;
/// The share of the enemy's answer that a lone charger is likely to be there to suffer.
const EXPOSED: f64 = 0.65;
/// How much each other stand that could go in with it lessens that.
const TOGETHER: f64 = 0.3;
/// For each inch that it ends beyond support, and for a charge of a whole move.
const UNSUPPORTED: f64 = 0.06;
const FAR: f64 = 0.3;
/// The chance that an objective falls when one of its defenders does.
const CLEARED: f64 = 0.55;
/// How much readier troops in an assault are to charge, for their zeal.
const ARDOUR: f64 = 0.8;
/// The share of an unsettled enemy's weakness that is a reason to strike now.
const HASTE: f64 = 0.6;

/// A stand that might charge, and what it would give up and risk by going, whatever the dice say.
#[derive(Clone, Copy)]
struct Charger {
    piece: Piece,
    price: f64,
}

struct Attack {
    chargers: SmallVec<[Charger; 2]>,
    merit: f64,
}

impl Staff<'_> {
    /// Makes the best charges first, each judged again as the field then stands. True if there were any.
    pub fn charge(&mut self, posts: &[Post]) -> bool {
        let mut charged = false;
        let able = self.troops().filter(|piece| piece.free && piece.can_charge);
        let near = able
            .filter(|piece| self.foes.iter().any(|foe| foe.rect.distance(piece.at()) <= piece.reach + 1.5));
        let ready: Vec<Charger> =
            near.map(|piece| Charger { piece: *piece, price: self.forgone(piece, posts) }).collect();
        let promise = |foe: &Piece| Some((self.attacks_on(foe, &ready, posts).first()?.merit, foe.unit));
        let mut targets: Vec<(f64, UnitId)> = self.foes.iter().filter_map(promise).collect();
        targets.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, target) in targets {
            let Some(foe) = self.foes.iter().find(|foe| foe.unit == target && self.doctrine.listens()) else {
                continue;
            };
            let charges =
                self.attacks_on(foe, &ready, posts).iter().find_map(|attack| self.pace_out(attack, foe));
            for Move { unit, legs } in charges.into_iter().flatten() {
                charged |= self.send_in(unit, legs);
            }
        }
        charged
    }

    /// The attacks that look worth making, best first.
    fn attacks_on(&self, foe: &Piece, ready: &[Charger], posts: &[Post]) -> Vec<Attack> {
        let free = |piece: &Piece| self.piece(piece.unit).is_some_and(|now| now.free);
        let able =
            ready.iter().filter(|it| !foe.in_contact && self.has_lane(&it.piece, foe) && free(&it.piece));
        // When a line goes in together, the enemy's neighbours have their own troubles.
        let alongside = ready.iter().filter(|it| foe.rect.distance(it.piece.at()) <= it.piece.reach).count();
        let exposure = EXPOSED / (1.0 + TOGETHER * alongside.saturating_sub(1).min(3) as f64);
        let alone = able.filter_map(|&Charger { piece, price }| {
            let wager = self.doctrine.charge(&[piece.stance()], &foe.stance());
            let (end, price) = (
                squared_up(&piece, foe),
                price + self.isolation(&piece, foe, posts) - self.haste(&piece, foe, wager),
            );
            (self.attack(&[Charger { piece, price }], wager, foe).merit > HOPELESS).then(|| {
                let exposed =
                    self.peril(&Stance { rect: end, settled: false, ..piece.stance() }, Some(foe.unit));
                self.attack(&[Charger { piece, price: price + exposure * exposed }], wager, foe)
            })
        });
        let mut attacks: Vec<Attack> = alone.collect();
        attacks.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        if let [first, second, ..] = &attacks[..]
            && first.merit + second.merit > 2.0 * HOPELESS
            && foe.order != Order::Routed
            && foe.role != Role::Skirmishers
        {
            let pair = [first.chargers[0], second.chargers[0]];
            let wager = self.doctrine.charge(&pair.map(|charger| charger.piece.stance()), &foe.stance());
            let both = self.attack(&pair, wager, foe);
            attacks.insert(attacks.partition_point(|attack| attack.merit >= both.merit), both);
        }
        attacks.retain(|attack| attack.merit > 0.0);
        attacks.truncate(3);
        attacks
    }

    fn attack(&self, chargers: &[Charger], wager: Wager, foe: &Piece) -> Attack {
        let ground = self.clears(foe) * wager.gain / (wager.gain + wager.loss + 0.1);
        let price: f64 = chargers.iter().map(|charger| charger.price).sum();
        let merit = wager.net(self.zeal) + ground - price;
        let forlorn = wager.loss > wager.gain * FORLORN && self.stakes.turns_left > 1;
        Attack {
            chargers: SmallVec::from_slice(chargers),
            merit: if forlorn { merit.min(0.0) } else { merit },
        }
    }

    /// Whether the enemy is within a move, with no other enemy square in the way.
    fn has_lane(&self, piece: &Piece, foe: &Piece) -> bool {
        let mark = foe.rect.nearest(piece.at());
        let rides_through = |other: &Piece| piece.role == Role::Horse && other.role == Role::Skirmishers;
        let screens = |other: &Piece| {
            other.unit != foe.unit
                && !rides_through(other)
                && other.rect.cut_by(piece.at(), mark)
                && other.rect.cut_by(piece.at(), foe.at())
        };
        piece.at().distance(mark) <= piece.reach + piece.rect.half_depth && !self.foes.iter().any(screens)
    }

    /// What a stand gives up by charging anything. In danger where it is, that is less than nothing.
    fn forgone(&self, piece: &Piece, posts: &[Post]) -> f64 {
        let prospects = self.prospects(piece, &piece.stance());
        let assaults = posts.iter().any(|post| post.unit == piece.unit && post.plan == Plan::Assault);
        let ardour = if assaults { ARDOUR * (self.zeal - 1.0) } else { 0.0 };
        prospects * if prospects < 0.0 { ESCAPE } else { 1.0 } + WORTH_IT - ardour
    }

    /// What an attacker gains by striking before the enemy has settled, since he must strike some time.
    fn haste(&self, piece: &Piece, foe: &Piece, now: Wager) -> f64 {
        if !self.attacks() || foe.settled || foe.role != Role::Foot || foe.order != Order::Steady {
            return 0.0;
        }
        let later = self.doctrine.charge(&[piece.stance()], &Stance { settled: true, ..foe.stance() });
        HASTE * (now.net(1.0) - later.net(1.0)).max(0.0)
    }

    /// The cost of going so far, and of ending so far from the line.
    fn isolation(&self, piece: &Piece, foe: &Piece, posts: &[Post]) -> f64 {
        let supports = posts.iter().filter(|post| post.unit != piece.unit && post.role == Role::Foot);
        let nearest = supports.map(|post| foe.rect.distance(post.goal.at)).reduce(f64::min);
        let alone = nearest.map_or(0.0, |inches| inches.min(piece.reach));
        UNSUPPORTED * (alone - SUPPORTED).max(0.0)
            + FAR * foe.rect.distance(piece.at()) / piece.reach.max(1.0)
    }

    /// The moves for an attack, if there is room for them and they are as good as they looked.
    fn pace_out(&self, attack: &Attack, foe: &Piece) -> Option<Vec<Move>> {
        let (first, map) = (&attack.chargers[0].piece, self.doctrine.map());
        let plan = |map: &Map, piece: &Piece, wish: Option<Point>| -> Option<(Move, Pose, f64)> {
            let plan = self.doctrine.approach(map, piece.unit, foe.unit, wish)?;
            Some((Move { unit: piece.unit, legs: plan.legs }, plan.end, plan.penalty))
        };
        let plans = match attack.chargers.get(1) {
            None => vec![plan(map, first, None)?],
            Some(Charger { piece: second, .. }) => {
                // The first leaves room for the second.
                let aside = (first.at() - second.at()).dot(foe.rect.right()).signum() * first.rect.half_width;
                let one = plan(map, first, Some(foe.rect.world(aside, 0.0)))?;
                let mut map = map.clone();
                map.put(first.unit, one.1, map.shape(first.unit));
                vec![one, plan(&map, second, Some(foe.rect.world(-aside, 0.0)))?]
            }
        };
        let harm: f64 = plans.iter().map(|plan| plan.2 * crate::tactics::HARM / 2.0).sum();
        let charges: Vec<Move> = plans.into_iter().map(|plan| plan.0).collect();
        let wager = self.doctrine.rehearse(&charges)?;
        (self.attack(&attack.chargers, wager, foe).merit > harm).then_some(charges)
    }

    /// The worth of the objectives that this enemy keeps from us.
    fn clears(&self, foe: &Piece) -> f64 {
        let held = self.stakes.objectives.iter().filter(|prize| {
            prize.holder != Some(self.side) && foe.rect.distance(prize.at) <= self.stakes.holding_range
        });
        CLEARED * held.map(|prize| prize.worth).sum::<f64>()
            / f64::from(self.stakes.turns_left.max(1)).powi(2)
    }
}

/// About where a charger would end.
fn squared_up(piece: &Piece, foe: &Piece) -> Rect {
    let frontal = !foe.rect.has_behind_front(piece.at());
    let ahead = if frontal { -foe.rect.ahead } else { (foe.at() - piece.at()).unit() };
    Rect { centre: foe.at() - ahead * (foe.rect.reach(ahead) + piece.rect.half_depth), ahead, ..piece.rect }
}

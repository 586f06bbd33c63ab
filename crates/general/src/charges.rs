//! Charges, weighed by their odds: alone, or two stands against one.

use crate::doctrine::{Order, Piece, Role, Stance, Wager};
use crate::host::Host;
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
/// How many attacks on one enemy are tried before he is let be.
const TRIED: usize = 3;

/// A stand that might charge, and what it would give up and risk by going, whatever the dice say.
#[derive(Clone, Copy)]
struct Charger<'a> {
    piece: &'a Piece,
    price: f64,
}

/// Those that could charge, as they stood before any did.
struct Ready {
    pieces: Host,
    prices: Vec<f64>,
}

struct Attack<'a> {
    chargers: SmallVec<[Charger<'a>; 2]>,
    merit: f64,
}

impl Staff<'_> {
    /// Makes the best charges first, each judged again as the field then stands. True if there were any.
    pub fn charge(&mut self, posts: &[Post]) -> bool {
        let mut charged = false;
        let able = self.troops().filter(|piece| piece.free && piece.can_charge);
        let near = able.filter(|piece| {
            let (at, reach) = (piece.at(), piece.reach + 1.5);
            self.foes.near(at, reach).any(|foe| foe.rect.distance(at) <= reach)
        });
        let near = Host::new(self.doctrine.map().land().table, near.copied().collect());
        let ready =
            Ready { prices: near.iter().map(|piece| self.forgone(piece, posts)).collect(), pieces: near };
        let promise = |foe: &Piece| Some((self.attacks_on(foe, &ready, posts, 1).first()?.merit, foe.unit));
        let mut targets: Vec<(f64, UnitId)> = self.foes.iter().filter_map(promise).collect();
        targets.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, target) in targets {
            let Some(foe) = self.foes.find(target).filter(|_| self.doctrine.listens()) else {
                continue;
            };
            let Some(best) = self.attacks_on(foe, &ready, posts, 1).pop() else { continue };
            let charges = self.pace_out(&best, foe).or_else(|| {
                let others = self.attacks_on(foe, &ready, posts, TRIED).into_iter().skip(1);
                others.into_iter().find_map(|attack| self.pace_out(&attack, foe))
            });
            drop(best);
            for Move { unit, legs } in charges.into_iter().flatten() {
                charged |= self.send_in(unit, legs);
            }
        }
        charged
    }

    /// So many of the attacks that look worth making, best first.
    fn attacks_on<'a>(
        &self,
        foe: &Piece,
        ready: &'a Ready,
        posts: &[Post],
        wanted: usize,
    ) -> Vec<Attack<'a>> {
        let free = |piece: &Piece| self.own.find(piece.unit).is_some_and(|now| now.free);
        let about = ready.pieces.longest + foe.rect.half_width + foe.rect.half_depth;
        let near = ready.pieces.places_near(foe.at(), about);
        let ready = near.map(|nth| Charger { piece: &ready.pieces[nth], price: ready.prices[nth] });
        let able =
            ready.clone().filter(|it| !foe.in_contact && self.has_lane(it.piece, foe) && free(it.piece));
        // When a line goes in together, the enemy's neighbours have their own troubles.
        let alongside = ready.filter(|it| foe.rect.distance(it.piece.at()) <= it.piece.reach).count();
        let exposure = EXPOSED / (1.0 + TOGETHER * alongside.saturating_sub(1).min(3) as f64);
        let hopes = able.enumerate().filter_map(|(nth, Charger { piece, price })| {
            let wager = self.doctrine.charge(&[piece.stance()], &foe.stance());
            let price = price + self.isolation(piece, foe, posts) - self.haste(piece, foe, wager);
            let at_best = self.attack(&[Charger { piece, price }], wager, foe).merit;
            (at_best > HOPELESS).then_some((at_best, nth, Charger { piece, price }, wager))
        });
        let mut hopes: SmallVec<[_; 8]> = hopes.collect();
        hopes.sort_by(|a, b| b.0.total_cmp(&a.0));
        let may_pair = hopes.len() > 1 && foe.order != Order::Routed && foe.role != Role::Skirmishers;

        // The enemy's answer is costly to weigh, and can only make an attack worse.
        let mut ranked: Vec<(usize, Attack)> = Vec::new();
        for (at_best, nth, Charger { piece, price }, wager) in hopes {
            let may_rank = |place: usize| ranked.get(place - 1).is_none_or(|(_, it)| at_best >= it.merit);
            if !((at_best > 0.0 && may_rank(wanted)) || (may_pair && may_rank(2))) {
                break;
            }
            let end = Stance { rect: squared_up(piece, foe), settled: false, ..piece.stance() };
            let price = price + exposure * self.peril(&end, Some(foe.unit));
            ranked.push((nth, self.attack(&[Charger { piece, price }], wager, foe)));
            ranked.sort_by(|a, b| b.1.merit.total_cmp(&a.1.merit).then(a.0.cmp(&b.0)));
        }
        let mut attacks: Vec<Attack> = ranked.into_iter().map(|(_, attack)| attack).collect();
        if let [first, second, ..] = &attacks[..]
            && first.merit + second.merit > 2.0 * HOPELESS
            && may_pair
        {
            let pair = [first.chargers[0], second.chargers[0]];
            let wager = self.doctrine.charge(&pair.map(|charger| charger.piece.stance()), &foe.stance());
            let both = self.attack(&pair, wager, foe);
            attacks.insert(attacks.partition_point(|attack| attack.merit >= both.merit), both);
        }
        attacks.retain(|attack| attack.merit > 0.0);
        attacks.truncate(wanted);
        attacks
    }

    fn attack<'a>(&self, chargers: &[Charger<'a>], wager: Wager, foe: &Piece) -> Attack<'a> {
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
        let far = piece.at().distance(mark);
        far <= piece.reach + piece.rect.half_depth
            && !self.foes.near((piece.at() + mark) * 0.5, far / 2.0).any(screens)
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
        let about = piece.reach + foe.rect.half_width + foe.rect.half_depth;
        let near = supports.clone().filter(|post| (post.goal.at.x - foe.at().x).abs() <= about);
        let alone = match supports.clone().next() {
            Some(_) => near.map(|post| foe.rect.distance(post.goal.at)).fold(piece.reach, f64::min),
            None => 0.0,
        };
        UNSUPPORTED * (alone - SUPPORTED).max(0.0)
            + FAR * foe.rect.distance(piece.at()) / piece.reach.max(1.0)
    }

    /// The moves for an attack, if there is room for them and they are as good as they looked.
    fn pace_out(&self, attack: &Attack, foe: &Piece) -> Option<Vec<Move>> {
        let (first, map) = (attack.chargers[0].piece, self.doctrine.map());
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

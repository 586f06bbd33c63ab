//! Shooting and defensive fire: dice to hit, then saves.

use super::Score;
use crate::book::{Book, Weapon, rule};
use crate::formation::Formation;
use crate::troops::{Class, Troops};
use linstock_core::dice::{Draw, Read};
use linstock_core::log::Log;
use linstock_core::measure::HAIR;
use linstock_core::odds::{Flow, Procedure};
use linstock_core::terrain::Terrains;
use linstock_core::text::{Who, counted};
use linstock_core::{Asked, Inches, Play, Refusal, RuleId, Side, Text, refuse, say};
use smallvec::SmallVec;

/// How a target lies from a firer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lie {
    pub range: Inches,
    /// The stands that have it in sight, range and arc.
    pub stands: u8,
    pub cover: Terrains,
    /// How many of them have friendly skirmishers in the way.
    pub through: u8,
}

/// One unit's dice.
#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    who: Who,
    stands: u8,
    /// Why no more stands shoot, if its formation is the reason.
    limit: Option<(RuleId, &'static str)>,
    rof: u8,
    rate: (RuleId, &'static str),
    /// What the dice are multiplied by, and why.
    times: Option<(RuleId, f64, &'static str)>,
    /// The rule that lets an attachment join its parent's fire.
    grounds: Option<RuleId>,
    score: Score,
    guns: bool,
}

impl Pool {
    fn new(book: &Book, firer: &Troops, target: &Troops, weapon: Weapon, lie: Lie) -> Pool {
        let canister = firer.canister(book).filter(|canister| lie.range <= canister.range + HAIR);
        let (rof, rate) = canister.map_or((weapon.rof, "its full rate"), |it| (it.rof, "canister"));
        let (terms, formed) = (&book.fire_to_hit, target.formation);
        let long = canister.is_none() && lie.range > weapon.range * terms.short + HAIR;
        let wide = firer.class.is_infantry()
            && matches!(firer.formation, Formation::Line { files } if files >= book.line_bonus.files);
        let score = Score::new(terms.needs.of(target.skill))
            .with(wide, rule::line_bonus, book.line_bonus.hit, "Firing in line")
            .with(formed == Formation::Column, rule::column_target, book.column_target.hit, "At a column")
            .with(formed == Formation::Square, rule::square_target, book.square_target.hit, "At a square")
            .with(formed.is_loose(), rule::fire_to_hit, terms.loose, "At loose order")
            .with(
                lie.through > 0,
                rule::loose_fire_through,
                book.loose_fire_through.hit,
                "Through skirmishers",
            )
            .with(long, rule::fire_to_hit, terms.long, "Long range")
            .with(
                lie.cover.meets(book.terrain_sight.conceals),
                rule::fire_to_hit,
                terms.concealed,
                "Concealed",
            );
        Pool {
            who: firer.who,
            stands: lie.stands,
            limit: firer.head(book).map(|(_, rule)| (rule, "Only the head of the column fires")),
            rof,
            rate: (rule::fire_weapons, rate),
            times: None,
            grounds: None,
            score,
            guns: firer.class.is_guns(),
        }
    }

    fn slowed(self, applies: bool, rule: RuleId, rof: u8, why: &'static str) -> Pool {
        if applies && rof < self.rof { Pool { rof, rate: (rule, why), ..self } } else { self }
    }

    pub fn dice(&self) -> u16 {
        let dice = u16::from(self.stands) * u16::from(self.rof);
        self.times.map_or(dice, |(_, times, _)| (f64::from(dice) * times).ceil() as u16)
    }

    fn show(&self, target: &Troops, base: u8, log: &mut Log) {
        self.grounds.iter().for_each(|&rule| log.note(rule, || say!("{} adds its fire", self.who)));
        self.limit.iter().for_each(|&(rule, why)| log.note(rule, || say!(why)));
        log.note(self.rate.0, || {
            say!("{} at RoF {}: {}", counted(self.stands, "stand"), self.rof, self.rate.1)
        });
        self.times
            .iter()
            .for_each(|&(rule, _, why)| log.note(rule, || say!("{}: {} dice", why, self.dice())));
        log.note(rule::fire_to_hit, || say!("{} troops are hit on {}+", target.skill.words(), base));
        self.score.show(log);
    }

    fn purpose(&self) -> Text {
        say!("Fire from {}, hitting on {}+", self.who, self.score.needs())
    }
}

/// Why a unit shoots at a hurried rate, if it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Haste {
    None,
    Moved,
    WillAssault,
}

/// An attachment that adds to its parent's defensive fire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Support {
    pub troops: Troops,
    /// For guns, whether the attacker is within reach of canister.
    pub close: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Volley {
    pub pools: SmallVec<[Pool; 1]>,
    target: Troops,
    base: u8,
    /// Against small arms, then guns.
    saves: [(RuleId, u8); 2],
    hard: bool,
}

/// What a volley has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Toll {
    pool: u8,
    next: Next,
    /// Hits that have yet to be saved.
    pending: u16,
    pub hits: u16,
    pub lost: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Next {
    #[default]
    Hit,
    Save,
    SaveAgain,
}

impl Volley {
    fn at(book: &Book, target: &Troops, cover: Terrains) -> Volley {
        let save = match target.class {
            Class::Cavalry(_) => (rule::fire_losses, book.fire_losses.cavalry),
            Class::Guns(_) => (rule::fire_saves, book.fire_saves.guns),
            _ => (rule::fire_saves, book.fire_saves.infantry),
        };
        Volley {
            pools: SmallVec::new(),
            target: *target,
            base: book.fire_to_hit.needs.of(target.skill),
            saves: [save, (rule::fire_losses, book.fire_losses.artillery)],
            hard: cover.meets(book.terrain_sight.hard),
        }
    }

    /// A shot in the Shooting step.
    pub fn shot(
        book: &Book,
        firer: &Troops,
        target: &Troops,
        lie: Lie,
        haste: Haste,
    ) -> Result<Volley, Refusal> {
        let weapon = firer.armed(book)?;
        if lie.range > weapon.range + HAIR {
            return refuse!(
                rule::fire_weapons,
                "{} shoots only {}, not {}",
                firer.who,
                weapon.range,
                lie.range
            );
        }
        let square = firer.formation == Formation::Square;
        let (stands, through) = match square {
            true => {
                let part = (f64::from(firer.stands) * book.fire_weapons.square).ceil() as u8;
                (part, if lie.through > 0 { part } else { 0 })
            }
            false => {
                (lie.stands.min(firer.muskets(book)), lie.through.min(lie.stands).min(firer.muskets(book)))
            }
        };
        let hurried = book.fire_moved.rof;
        let caught =
            (rule::move_double_risk, book.move_double_risk.dice.into(), "The target is at the double");
        let pool = |(stands, through)| {
            let pool = Pool::new(book, firer, target, weapon, Lie { stands, through, ..lie })
                .slowed(firer.pinned, rule::fire_moved, hurried, "it is pinned")
                .slowed(haste == Haste::Moved, rule::fire_moved, hurried, "it has moved")
                .slowed(haste == Haste::WillAssault, rule::fire_moved, hurried, "it means to assault");
            let limit =
                if square { Some((rule::fire_weapons, "Only part of a square fires")) } else { pool.limit };
            Pool { limit, times: target.doubled.then_some(caught), ..pool }
        };
        let parts = [(stands - through, 0), (through, through)].into_iter().filter(|part| part.0 > 0);
        Ok(Volley { pools: parts.map(pool).collect(), ..Volley::at(book, target, lie.cover) })
    }

    /// Whether it is too heavy a fire for the unit to assault afterward.
    pub fn is_deliberate(&self, book: &Book) -> bool {
        self.pools.iter().any(|pool| pool.rof > book.fire_moved.rof)
    }

    /// A defender's fire at a charge. `cover` is the attacker's.
    pub fn defensive(
        book: &Book,
        defender: &Troops,
        supports: &[Support],
        attacker: &Troops,
        cover: Terrains,
    ) -> Volley {
        let pool = |firer: &Troops, close: bool| {
            let weapon = firer.armed(book).ok()?;
            let lie = Lie { range: 0.0, stands: firer.muskets(book), cover, through: 0 };
            let mut pool = Pool::new(book, firer, attacker, weapon, lie);
            if !close {
                (pool.rof, pool.rate.1) = (weapon.rof, "its full rate");
            }
            let (rule, rof) = (rule::assault_defensive_fire, book.assault_defensive_fire.rof);
            let ridden_at = firer.class.is_infantry() && attacker.class.is_cavalry();
            Some(pool.slowed(firer.pinned, rule, rof, "it is pinned").slowed(
                ridden_at,
                rule,
                rof,
                "against cavalry",
            ))
        };
        let support = |&Support { ref troops, close }: &Support| {
            let (grounds, share) = match troops.class {
                Class::Guns(_) => (rule::attach_gun_support, Some(book.attach_gun_support.share)),
                _ if troops.formation.is_loose() => (rule::attach_skirmish_support, None),
                _ => (rule::attach_shoot, None),
            };
            let times = share.map(|share| (grounds, share, "Guns in support roll only a share"));
            Some(Pool { grounds: Some(grounds), times, ..pool(troops, close)? })
        };
        let pools = pool(defender, true).into_iter().chain(supports.iter().filter_map(support));
        Volley { pools: pools.collect(), ..Volley::at(book, attacker, cover) }
    }

    fn save(&self, pool: &Pool) -> (RuleId, Score) {
        let (rule, base) = self.saves[usize::from(pool.guns)];
        (rule, Score::new(base))
    }

    /// The chance that one of a pool's hits removes a stand.
    fn tells(&self, pool: &Pool) -> f64 {
        let fails = 1.0 - self.save(pool).1.chance();
        if self.hard { fails * fails } else { fails }
    }

    /// The hits, and the stands lost, on average.
    pub fn expected(&self) -> (f64, f64) {
        let (hits, lost) = self.pools.iter().fold((0.0, 0.0), |(hits, lost), pool| {
            let more = f64::from(pool.dice()) * pool.score.chance();
            (hits + more, lost + more * self.tells(pool))
        });
        (hits, f64::min(lost, self.target.stands.into()))
    }

    /// For each number of stands lost, its chance with fewer than `enough` hits, and with so many or more.
    pub fn tolls(&self, enough: u16) -> Vec<[f64; 2]> {
        let (most, all) = (usize::from(enough), usize::from(self.target.stands));
        let place = |lost: usize, hits: usize| lost.min(all) * (most + 1) + hits.min(most);
        let mut chances = vec![0.0; place(all, most) + 1];
        chances[0] = 1.0;
        for pool in &self.pools {
            let (hit, tells) = (pool.score.chance(), self.tells(pool));
            for _ in 0..pool.dice() {
                // Chance only moves on to later places, so they are done first.
                for (lost, hits) in
                    (0..=all).rev().flat_map(|lost| (0..=most).rev().map(move |hits| (lost, hits)))
                {
                    let moved = chances[place(lost, hits)] * hit;
                    chances[place(lost, hits)] -= moved;
                    chances[place(lost, hits + 1)] += moved * (1.0 - tells);
                    chances[place(lost + 1, hits + 1)] += moved * tells;
                }
            }
        }
        chances.chunks(most + 1).map(|row| [row[..most].iter().sum(), row[most]]).collect()
    }

    /// The working, with no dice.
    pub fn foretell(&self, log: &mut Log) {
        for pool in &self.pools {
            pool.show(&self.target, self.base, log);
            log.note(rule::fire_to_hit, || say!("{} dice hit on {}+", pool.dice(), pool.score.needs()));
            let (rule, save) = self.save(pool);
            log.note(rule, || say!("Each hit is saved on {}+", save.needs()));
        }
        if self.hard {
            log.note(rule::fire_losses, || say!("Hard cover: failed saves are rolled again"));
        }
    }

    fn side(&self) -> Side {
        self.target.side.enemy()
    }
}

impl Procedure for Volley {
    type State = Toll;

    fn start(&self) -> Toll {
        Toll::default()
    }

    fn stage(&self, toll: &mut Toll, play: &mut Play) -> Asked<Flow> {
        let Some(pool) = self.pools.get(usize::from(toll.pool)) else { return Ok(Flow::Done) };
        let (rule, save) = self.save(pool);
        let saving = Draw::d6(toll.pending, Read::AtLeast(save.needs()), Some(self.target.side));
        match toll.next {
            Next::Hit => {
                pool.show(&self.target, self.base, play.log);
                let draw = Draw::d6(pool.dice(), Read::AtLeast(pool.score.needs()), Some(self.side()));
                toll.pending = play.roll(&draw, rule::fire_to_hit, || pool.purpose())?.value as u16;
                (toll.hits, toll.next) = (toll.hits + toll.pending, Next::Save);
                return Ok(Flow::More);
            }
            Next::Save => {
                let purpose = || say!("Saves for {}, on {}+", self.target.who, save.needs());
                toll.pending -= play.roll(&saving, rule, purpose)?.value as u16;
                if self.hard {
                    toll.next = Next::SaveAgain;
                    return Ok(Flow::More);
                }
            }
            Next::SaveAgain => {
                let purpose = || say!("Hard cover: failed saves again, on {}+", save.needs());
                toll.pending -= play.roll(&saving, rule::fire_losses, purpose)?.value as u16;
            }
        }
        let lost = (u16::from(toll.lost) + toll.pending).min(self.target.stands.into()) as u8;
        *toll = Toll { pool: toll.pool + 1, next: Next::Hit, pending: 0, hits: toll.hits, lost };
        Ok(if usize::from(toll.pool) < self.pools.len() { Flow::More } else { Flow::Done })
    }
}

//! One unit's fire: who may fire how, and the 2D6 table of formed troops and guns.

use super::{Sum, totals};
use crate::book::{Book, rule};
use crate::cover::Cover;
use crate::guns::{Ammo, Class, Gun};
use crate::troops::{Arm, Arms, Formation, Troops};
use linstock_core::dice::{Draw, Read};
use linstock_core::log::Log;
use linstock_core::measure::HAIR;
use linstock_core::terms::points;
use linstock_core::text::counted;
use linstock_core::{Asked, Inches, Play, Refusal, RuleId, refuse, say};
use smallvec::SmallVec;

/// How the target lies to the firer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lie {
    pub range: Inches,
    pub cover: Cover,
    pub enfiladed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Plain,
    Pour,
    With(Ammo),
}

impl Manner {
    pub const ALL: [Manner; 6] = [
        Manner::Plain,
        Manner::Pour,
        Manner::With(Ammo::Canister),
        Manner::With(Ammo::Shell),
        Manner::With(Ammo::Shot),
        Manner::With(Ammo::Bullets),
    ];

    /// The order that fires so.
    pub fn word(self) -> &'static str {
        match self {
            Manner::Plain => "fire",
            Manner::Pour => "pour",
            Manner::With(ammo) => ammo.word(),
        }
    }

    pub fn named(word: &str) -> Option<Manner> {
        Manner::ALL.into_iter().find(|manner| manner.word() == word)
    }
}

/// What the firer has been doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lately {
    pub moved: bool,
    /// It fired last turn.
    pub hot: bool,
    /// It is a bushwhacker, and has yet to fire.
    pub ambush: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volley {
    pub firer: Troops,
    pub target: Troops,
    pub lie: Lie,
    pub manner: Manner,
    pub lately: Lately,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Toll {
    pub hits: u8,
    /// Figures removed, whatever the target's DPs.
    pub kills: u8,
    /// A general is at risk.
    pub risk: bool,
    pub low: bool,
    pub jammed: bool,
    pub burst: bool,
}

/// Figures, or their worth in guns, that read the roll together.
#[derive(Clone, Copy)]
struct Pool {
    figures: f64,
    modifier: i32,
}

impl Troops {
    /// The farthest that it fires.
    pub fn reach(&self, book: &Book) -> Inches {
        if self.arm.is_guns() { self.battery.reach(book) } else { self.arms.range(book).0.most }
    }

    /// The rule that lets it pour on fire, if any does.
    pub fn pours(&self) -> Option<RuleId> {
        match self.arms {
            _ if self.arm.is_guns() || self.arm == Arm::Sniper => None,
            arms if arms.repeats() => Some(rule::fire_pour),
            arms if self.is_dismounted() && (arms.is_carbine() || arms == Arms::Pistols) => {
                Some(rule::fire_pour_cavalry)
            }
            _ => None,
        }
    }

    pub fn may_fire(&self) -> Result<(), Refusal> {
        match self.arm {
            Arm::Wagon | Arm::Brigadier | Arm::General => {
                refuse!(rule::fire_targets, "{} has nothing to fire", self.who)
            }
            _ if self.flight.is_some() => {
                refuse!(rule::fire_targets, "{} is fleeing, and cannot fire", self.who)
            }
            _ if self.is_limbered() => refuse!(rule::gun_fire, "{} must unlimber to fire", self.who),
            _ if self.prone && (self.arm.is_guns() || !self.arms.fires_prone()) => {
                refuse!(rule::fire_from_prone, "{} cannot load lying down", self.who)
            }
            _ => Ok(()),
        }
    }
}

impl Volley {
    /// Refuses what the weapons cannot do. Guns that are told only to fire load whatever hits hardest.
    pub fn checked(self, book: &Book) -> Result<Volley, Refusal> {
        let Volley { firer, target, lie, .. } = &self;
        let who = firer.who;
        firer.may_fire()?;
        if target.arm.is_general() && firer.arm != Arm::Sniper {
            return refuse!(rule::sniper_general, "Only a sniper may aim at a general");
        }
        if lie.range > firer.reach(book) + HAIR {
            let rule = if firer.arm.is_guns() { rule::gun_bands } else { firer.arms.range(book).1 };
            return refuse!(rule, "{} reaches only {}", who, firer.reach(book));
        }
        let guns = firer.battery.guns();
        match self.manner {
            Manner::Pour if firer.pours().is_none() => {
                refuse!(rule::fire_pour, "{} has no weapons to pour on fire with", who)
            }
            Manner::Pour if firer.low => {
                refuse!(rule::fire_low_effect, "{} is too low on ammunition to pour on fire", who)
            }
            Manner::Pour if self.lately.ambush => {
                refuse!(rule::bush_volley, "{} cannot pour on fire from ambush", who)
            }
            Manner::With(ammo) if !guns.clone().any(|gun| firer.battery.carries(book, gun, ammo)) => {
                refuse!(rule::gun_types, "{} has no {}", who, ammo.word())
            }
            Manner::With(ammo) if !guns.clone().any(|gun| self.reaches(book, gun, ammo)) => {
                refuse!(rule::gun_bands, "That is too far for {}", ammo.word())
            }
            Manner::Plain if firer.arm.is_guns() => {
                let loads = Ammo::ALL
                    .into_iter()
                    .filter(|&ammo| guns.clone().any(|gun| self.reaches(book, gun, ammo)));
                let volleys = loads.map(|ammo| Volley { manner: Manner::With(ammo), ..self });
                let rated = volleys.map(|volley| (volley.expected(book), volley));
                Ok(rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(self, |best| best.1))
            }
            _ => Ok(self),
        }
    }

    fn reaches(&self, book: &Book, gun: Gun, ammo: Ammo) -> bool {
        self.firer.battery.throws(book, gun, ammo).is_some_and(|inches| self.lie.range <= inches + HAIR)
    }

    /// What one model fires: the kind ordered, or else whatever it can.
    fn load(&self, book: &Book, gun: Gun) -> Option<Ammo> {
        let Manner::With(ordered) = self.manner else { return None };
        [ordered].into_iter().chain(Ammo::ALL).find(|&ammo| self.reaches(book, gun, ammo))
    }

    pub fn is_long(&self, book: &Book) -> bool {
        self.lie.range > self.firer.arms.range(book).0.effective + HAIR
    }

    /// A trench shelters only foot.
    pub fn cover(&self) -> Cover {
        if self.lie.cover == Cover::Trench && !self.target.is_foot() { Cover::None } else { self.lie.cover }
    }

    pub fn may_burst(&self, book: &Book) -> bool {
        self.lately.hot
            && self.firer.battery.guns().any(|gun| gun.may_burst(book) && self.load(book, gun).is_some())
    }

    fn modifier(&self, book: &Book, ammo: Option<Ammo>, mixed: bool, log: &mut Log) -> i32 {
        let (firer, target, table, weapons) =
            (&self.firer, &self.target, &book.fire_hits, &book.fire_weapon_mods);
        let (small_arms, column) = (ammo.is_none(), target.formation == Formation::Column);
        let deep = if ammo == Some(Ammo::Shot) { table.deep_shot } else { table.deep };
        let [cover, prone] = [self.cover().shelter(book), book.fire_at_prone.prone]
            .map(|it| if ammo == Some(Ammo::Shell) { it.shell } else { it.usual });
        let lies = target.prone && prone < cover;
        let shelter =
            if self.cover() == Cover::Trench { rule::works_trench } else { rule::ground_cover_values };
        if column {
            log.cite(rule::form_column);
        }
        Sum::new(log)
            .add(true, rule::fire_hits, table.grade.of(firer.grade), firer.grade.words())
            .add(firer.dps, rule::fire_hits, table.dp, "Its DPs")
            .add(self.lately.moved, rule::fire_hits, table.moved, "It moved")
            .add(
                small_arms && firer.arms.is_quick(),
                rule::fire_weapon_mods,
                weapons.breechloader,
                "Breechloaders or shotguns",
            )
            .add(
                small_arms && firer.arms == Arms::Smoothbores,
                rule::fire_weapon_mods,
                weapons.smoothbore,
                "Smoothbores",
            )
            .add(firer.is_mounted(), rule::fire_weapon_mods, weapons.mounted, "From the saddle")
            .add(mixed, rule::gun_mixed, book.gun_mixed.together, "A mixed battery")
            .add(column, rule::fire_hits, deep, "At a column")
            .add(!column && self.lie.enfiladed && !target.is_skirmishing(), rule::fire_hits, deep, "Enfilade")
            .add(target.is_dense(), rule::form_close_up, book.form_close_up.dense, "At a dense mass")
            .add(
                target.is_skirmishing() || target.is_unlimbered(),
                rule::fire_hits,
                table.open,
                "At skirmishers or gunners",
            )
            .add(lies, rule::fire_at_prone, prone, "The target is prone")
            .add(!lies, shelter, cover, self.cover().words())
            .total
    }

    fn muskets(&self, book: &Book, log: &mut Log) -> Pool {
        let firer = &self.firer;
        let mut figures = f64::from(match firer.formation {
            Formation::Column => firer.figures.min(book.fire_hits.column),
            _ => firer.figures.min((firer.bases() - firer.second_rank()) * firer.base),
        });
        log.note_strength(firer.arms.range(book).1, firer.side, || {
            let range = if self.is_long(book) { "long range" } else { "effective range" };
            say!("{} fire {} at {}", counted(figures as u8, "figure"), firer.arms.words(), range)
        });
        if self.is_long(book) {
            figures /= 2.0;
            log.note_strength(rule::fire_hits, firer.side, || {
                say!("At that range they count as {}", points(figures))
            });
        }
        if self.manner == Manner::Pour {
            figures *= f64::from(book.fire_pour.times);
            log.note_strength(rule::fire_pour, firer.side, || {
                say!("Pouring on fire, they count as {}", points(figures))
            });
        }
        Pool { figures, modifier: self.modifier(book, None, false, log) }
    }

    fn guns(&self, book: &Book, log: &mut Log) -> SmallVec<[Pool; 3]> {
        let (guns, range) = (self.firer.battery.guns(), self.lie.range - HAIR);
        let kind = |gun: Gun| (gun.pattern(book).band, gun.pattern(book).class, gun.pattern(book).rifled);
        let pairs = guns.clone().zip(guns.clone().skip(1));
        let (together, mixed) =
            (pairs.clone().all(|(a, b)| kind(a) == kind(b)), pairs.clone().any(|(a, b)| a != b));
        if !together {
            log.note(rule::gun_mixed, || say!("The guns are unlike, so each reads the roll for itself"));
        }
        let mut pools: SmallVec<[(Ammo, Pool); 3]> = SmallVec::new();
        for (gun, ammo) in guns.filter_map(|gun| Some((gun, self.load(book, gun)?))) {
            let (ranges, class) = (gun.ranges(book), gun.pattern(book).class);
            let worth = if class == Class::Field { book.gun_fire.field } else { book.gun_fire.heavy };
            let (figures, words) = match ammo {
                Ammo::Canister | Ammo::Bullets if range <= ranges.canister => (worth.canister, "close"),
                _ if range <= ranges.effective => (worth.effective, "effective"),
                _ => (worth.long, "long"),
            };
            [rule::gun_classes, rule::gun_types, rule::gun_bands].into_iter().for_each(|rule| log.cite(rule));
            log.note(rule::gun_fire, || {
                say!(
                    "The {} with {}, at {} range: as {} figures",
                    gun.words(),
                    ammo.word(),
                    words,
                    points(figures)
                )
            });
            match pools.iter_mut().find(|pool| together && pool.0 == ammo) {
                Some((_, pool)) => pool.figures += figures,
                None => pools.push((ammo, Pool { figures, modifier: 0 })),
            }
        }
        for nth in 0..pools.len() {
            let (ammo, first) = (pools[nth].0, pools[0].0);
            let known = pools[..nth].iter().find(|pool| pool.0 == ammo).map(|pool| pool.1.modifier);
            if known.is_none() && ammo != first {
                log.note(rule::gun_types, || say!("For the guns that fire {} instead", ammo.word()));
            }
            pools[nth].1.modifier =
                known.unwrap_or_else(|| self.modifier(book, Some(ammo), together && mixed, log));
        }
        pools.into_iter().map(|pool| pool.1).collect()
    }

    fn pools(&self, book: &Book, log: &mut Log) -> SmallVec<[Pool; 3]> {
        let mut pools = if self.firer.arm.is_guns() {
            self.guns(book, log)
        } else {
            SmallVec::from_slice(&[self.muskets(book, log)])
        };
        if self.firer.low {
            log.note_strength(rule::fire_low_effect, self.firer.side, || {
                say!("Low on ammunition, its fire is halved")
            });
            pools.iter_mut().for_each(|pool| pool.figures /= 2.0);
        }
        pools
    }

    /// Logs what will bear on the roll.
    pub fn foretell(&self, book: &Book, log: &mut Log) {
        match self.firer.arm {
            Arm::Sniper => {
                log.note(rule::sniper_fire, || say!("Range, cover and DPs make no difference to a sniper"))
            }
            _ if self.firer.is_skirmishing() => drop(self.skirmish_dice(book, log)),
            _ => drop(self.pools(book, log)),
        }
    }

    /// Hits and kills, on average.
    pub fn expected(&self, book: &Book) -> f64 {
        if self.firer.is_skirmishing() {
            return self.expected_of_skirmishers(book);
        }
        let pools = self.pools(book, &mut Log::silent());
        let mean: f64 = totals().map(|(total, p)| p * f64::from(hits(book, &pools, total))).sum();
        mean + f64::from(book.fire_double_six.kills) / 36.0
    }

    pub fn roll(&self, book: &Book, play: &mut Play) -> Asked<Toll> {
        if self.firer.prone {
            play.log.cite(rule::fire_from_prone);
        }
        match self.firer.arm {
            Arm::Sniper => return self.snipe(book, play),
            _ if self.firer.is_skirmishing() => return self.skirmish(book, play),
            _ => {}
        }
        let pools = self.pools(book, play.log);
        let draw = Draw { doubles: true, ..Draw::d6(2u8, Read::Sum, Some(self.firer.side)) };
        let purpose = || say!("Fire from {}", self.firer.who);
        let roll = play.test(&draw, |total| total >= super::ABOVE_AVERAGE, rule::fire_roll, purpose)?;
        let double = roll.doubles.then_some(roll.value / 2);
        if self.manner == Manner::With(Ammo::Bullets) && double.is_some_and(|face| face < 6) {
            play.log.note(rule::fire_gatling, || say!("A double: the Gatling jams"));
            return Ok(Toll { jammed: true, ..Toll::default() });
        }
        let mut toll = Toll {
            hits: hits(book, &pools, roll.value),
            low: self.runs_low(double, play.log),
            ..Toll::default()
        };
        for pool in &pools {
            let (score, each) = (roll.value + pool.modifier, hits(book, &[*pool], roll.value));
            play.log.note_strength(rule::fire_hits, self.firer.side, || {
                say!("A score of {} for {} figures: {}", score, points(pool.figures), counted(each, "hit"))
            });
        }
        if double == Some(6) {
            (toll.kills, toll.risk) = (book.fire_double_six.kills, true);
            play.log.note(rule::fire_double_six, || {
                say!("Double 6: {} more, and a general is at risk", counted(toll.kills, "figure"))
            });
        }
        if double.is_some() && self.may_burst(book) {
            toll.burst = true;
            play.log.note(rule::gun_burst, || say!("A double, and no rest since last turn: a gun bursts"));
        }
        Ok(toll)
    }

    /// `double` is the face that the first two dice share.
    pub(super) fn runs_low(&self, double: Option<i32>, log: &mut Log) -> bool {
        let rule = match double {
            Some(1) => Some(rule::fire_low_ammo),
            Some(2..=5) if self.manner == Manner::Pour => self.firer.pours(),
            _ => None,
        };
        rule.inspect(|&rule| {
            log.note_strength(rule, self.firer.side, || say!("On that double it is low on ammunition"))
        })
        .is_some()
    }
}

fn hits(book: &Book, pools: &[Pool], total: i32) -> u8 {
    let (less, per) = (i32::from(book.fire_hits.less), f64::from(book.fire_hits.per.get()));
    let each =
        |pool: &Pool| (pool.figures * f64::from(total + pool.modifier - less) / per + 0.5 + 1e-9) as u8;
    pools.iter().map(each).fold(0, u8::saturating_add)
}

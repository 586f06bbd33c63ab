//! From a unit as an army list gives it to its values in play, and its cost.

use crate::book::{Book, MOST_STEPS, Paces, Rating, rule};
use crate::kinds::{Arm, Code, Codes, Quality, Type};
use linstock_core::{Refusal, refuse};
use std::ops::RangeInclusive;

/// The sizes of battalion that the house table is stretched to.
const BATTALION: RangeInclusive<u16> = 100..=2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub kind: Type,
    pub quality: Quality,
    pub codes: Codes,
    /// Men, squadrons or guns, by its arm.
    pub size: u16,
    pub three_ranks: bool,
    /// Levy cavalry that use the table of heavy eastern horse.
    pub eastern: bool,
}

/// One value for each step, at full strength first.
pub type ByStep = [u8; MOST_STEPS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Values {
    pub steps: u8,
    /// 0 is "less than 1". For guns, at short range.
    pub fp: Option<ByStep>,
    pub cc: ByStep,
    pub range: Paces,
    /// The FP of guns at long range, and that range.
    pub long: Option<(u8, Paces)>,
    pub frontage: Paces,
    pub depth: Paces,
}

pub fn by_step(values: &[u8]) -> ByStep {
    std::array::from_fn(|nth| values.get(nth).or(values.last()).copied().unwrap_or(0))
}

fn half_up(exact: f64) -> f64 {
    (exact + 0.5 + 1e-9).floor()
}

fn reduced(book: &Book, full: f64, least: u8) -> ByStep {
    let shares = [1.0, book.data_reduced.first, book.data_reduced.second];
    by_step(&shares.map(|share| (half_up(full * share) as u8).max(least)))
}

impl Recipe {
    /// Trained, with no codes, and in four ranks if it is foot.
    pub fn new(kind: Type, size: u16) -> Recipe {
        Recipe {
            kind,
            quality: Quality::Trained,
            codes: Codes::default(),
            size,
            three_ranks: false,
            eastern: false,
        }
    }

    pub fn is_eastern(&self) -> bool {
        self.eastern || self.kind == Type::EasternHorse
    }

    /// The men in one of its squadrons.
    pub fn squadron(&self, book: &Book) -> u16 {
        match self {
            _ if self.codes.has(Code::Lances) => book.data_lancers.men.get(),
            _ if self.is_eastern() => book.data_eastern.men.get(),
            _ => book.data_horse.men.get(),
        }
    }

    /// The sizes that such a unit comes in.
    pub fn sizes(&self, book: &Book) -> RangeInclusive<u16> {
        match self.kind.arm() {
            Arm::Foot => BATTALION,
            Arm::Horse if self.is_eastern() => 1..=book.data_eastern.cc.len() as u16,
            Arm::Horse => 1..=book.data_lancers.cc.len() as u16,
            Arm::Guns => book.unit_size.fewest_guns.into()..=book.unit_size.most_guns.into(),
        }
    }

    fn check(&self, book: &Book) -> Result<(), Refusal> {
        let (kind, sizes) = (self.kind, self.sizes(book));
        if let Some(code) = self.codes.iter().find(|code| !code.suits(kind)) {
            return refuse!(code.rule(), "`{}` is no code for {}", code.id(), kind.words());
        }
        let heads = kind.arm().heads();
        let lancers = self.codes.has(Code::Lances);
        match self {
            _ if lancers && self.codes.has(Code::Dragoons) => {
                refuse!(rule::data_lancers, "heavy lancers cannot be dragoons")
            }
            _ if self.three_ranks && !matches!(kind, Type::Line | Type::Assault | Type::LightFoot) => {
                refuse!(rule::data_ranks, "only line, assault and light infantry stand in three ranks")
            }
            _ if self.eastern && kind != Type::LevyHorse => {
                refuse!(rule::data_eastern, "only levy cavalry borrow the table of eastern horse")
            }
            _ if !sizes.contains(&self.size) => {
                let rule = if lancers { rule::data_lancers } else { rule::unit_size };
                let (least, most) = sizes.into_inner();
                refuse!(rule, "such a unit has from {} to {} {}, not {}", least, most, heads, self.size)
            }
            _ => Ok(()),
        }
    }

    /// Its values (in the saddle, for dragoons), if there can be such a unit.
    pub fn values(&self, book: &Book) -> Result<Values, Refusal> {
        self.check(book)?;
        Ok(match self.kind.battery(book) {
            Some(battery) => {
                let share = f64::from(self.size) / f64::from(book.unit_size.most_guns);
                let fp = |full: u8| half_up(f64::from(full) * share) as u8;
                Values {
                    steps: 1,
                    fp: Some(by_step(&[fp(battery.short_fp)])),
                    cc: by_step(&[book.data_guns.cc.max(1)]),
                    range: battery.short,
                    long: Some((fp(battery.long_fp), battery.long.max(battery.short))),
                    frontage: book.data_guns.side,
                    depth: book.data_guns.side,
                }
            }
            None if self.kind.arm() == Arm::Horse => self.squadrons(book),
            None => self.battalion(book),
        })
    }

    /// The values of dragoons on foot, given those in the saddle.
    pub fn afoot(&self, book: &Book, mounted: &Values) -> Option<Values> {
        let foot = || Recipe::new(Type::Line, self.size * u16::from(book.data_horse.afoot)).battalion(book);
        self.codes.has(Code::Dragoons).then(|| Values { steps: mounted.steps, ..foot() })
    }

    fn battalion(&self, book: &Book) -> Values {
        let (table, hundreds) = (&book.data_foot, f64::from(self.size) / 100.0);
        let each = match self.kind {
            Type::CloseCombat => Rating { fp: 0.0, cc: table.close_combat },
            Type::SkirmishFoot | Type::LevyFoot => table.irregular,
            _ if self.three_ranks => table.three_ranks,
            _ => table.four_ranks,
        };
        let times = if self.codes.has(Code::Pikes) { table.pikes } else { Rating { fp: 1.0, cc: 1.0 } };
        let front = if self.three_ranks { table.thin_front } else { table.front };
        Values {
            steps: 1 + u8::from(self.size >= table.two_steps) + u8::from(self.size >= table.three_steps),
            fp: (self.kind != Type::CloseCombat).then(|| reduced(book, hundreds * each.fp * times.fp, 0)),
            cc: reduced(book, hundreds * each.cc * times.cc, 1),
            range: table.range,
            long: None,
            frontage: (half_up(hundreds * f64::from(front)) as Paces).max(table.depth),
            depth: table.depth,
        }
    }

    fn squadrons(&self, book: &Book) -> Values {
        let (table, row, eastern) = (&book.data_horse, usize::from(self.size) - 1, &book.data_eastern);
        let printed = if self.is_eastern() { &eastern.cc[row] } else { &book.data_lancers.cc[row] };
        let all = |each: f64, least| reduced(book, each * f64::from(self.size), least);
        let armed = |each: Rating| (Some(all(each.fp, 0)), all(each.cc, 1));
        let (fp, cc) = match self.kind {
            _ if self.codes.has(Code::Lances) => (None, by_step(printed)),
            _ if self.is_eastern() => (Some(by_step(&eastern.fp[row])), by_step(printed)),
            Type::ShockHorse => (None, all(table.shock, 1)),
            Type::LevyHorse => (None, all(table.levy, 1)),
            Type::LightHorse => armed(table.light),
            Type::SkirmishHorse => armed(table.skirmish),
            _ => armed(table.horse),
        };
        Values {
            steps: printed.len() as u8,
            fp,
            cc,
            range: if self.is_eastern() { eastern.range } else { table.range },
            long: None,
            frontage: self.size * book.unit_frontage.squadron,
            depth: table.depth,
        }
    }

    /// Its cost in points, given its [`values`](Recipe::values).
    pub fn cost(&self, book: &Book, values: &Values) -> u32 {
        let prices = &book.pre_points;
        let fire = values.fp.map_or(0, |fp| i32::from(fp[0])) + values.long.map_or(0, |long| long.0.into());
        let codes = self.codes.iter().filter(|code| !matches!(code, Code::Guards | Code::Lances)).count();
        let extras = i32::from(self.kind.arm() == Arm::Horse) * i32::from(prices.cavalry)
            + i32::from(self.kind.is_shock()) * i32::from(prices.shock)
            + i32::from(self.kind.is_levy()) * i32::from(prices.levy)
            + codes as i32 * i32::from(prices.code);
        let plain =
            fire + i32::from(values.cc[0]) + i32::from(values.steps) * i32::from(prices.step) + extras;
        (half_up(f64::from(plain) * prices.quality[self.quality as usize]) as u32).max(1)
    }
}

/// A commander's two ratings, each from 1 to 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ratings {
    pub leadership: u8,
    pub initiative: u8,
}

impl Ratings {
    pub fn cost(self, book: &Book) -> u32 {
        u32::from(book.pre_points.rating) * u32::from(self.leadership + self.initiative)
    }
}

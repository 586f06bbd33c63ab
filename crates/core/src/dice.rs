//! A draw is data, and a driver answers it: from a seed, from a person, or (in [`odds`](crate::odds))
//! with every possible value in turn.

use crate::Side;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use smallvec::SmallVec;
use std::collections::BTreeMap;

pub type Faces = SmallVec<[u8; 16]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Die<'a> {
    /// Numbered from 1. A card is a die with a side for each card left in the deck.
    Sides(u8),
    Marked(&'a [u8]),
}

impl Die<'_> {
    pub fn sides(self) -> usize {
        match self {
            Die::Sides(sides) => usize::from(sides),
            Die::Marked(faces) => faces.len(),
        }
    }

    pub fn face(self, side: usize) -> u8 {
        match self {
            Die::Sides(_) => side as u8 + 1,
            Die::Marked(faces) => faces[side],
        }
    }

    pub fn faces(self) -> impl Iterator<Item = u8> {
        (0..self.sides()).map(move |side| self.face(side))
    }
}

/// How a handful of dice becomes one number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Read<'a> {
    /// How many show this or more.
    AtLeast(i32),
    /// How many show this or less.
    AtMost(i32),
    Sum,
    /// Tens, then units: D66.
    Digits,
    /// Which band the sum falls in, from 0, given the top of each band but the last.
    Band(&'a [i32]),
    /// 1 unless the last die beats every other.
    BestAgainstLast,
    /// How many dice match another; with `less_one`, each set counts one fewer.
    Matching {
        less_one: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw<'a> {
    pub count: u16,
    pub die: Die<'a>,
    pub read: Read<'a>,
    /// Also report whether the first two dice match.
    pub doubles: bool,
    /// Whose dice they are.
    pub side: Option<Side>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Roll {
    pub value: i32,
    pub doubles: bool,
}

impl<'a> Draw<'a> {
    pub fn d6(count: impl Into<u16>, read: Read<'a>, side: Option<Side>) -> Draw<'a> {
        Draw { count: count.into(), die: Die::Sides(6), read, doubles: false, side }
    }

    /// Whether this face counts, where the dice are read one by one.
    pub fn scores(&self, face: u8) -> Option<bool> {
        match self.read {
            Read::AtLeast(number) => Some(i32::from(face) >= number),
            Read::AtMost(number) => Some(i32::from(face) <= number),
            _ => None,
        }
    }

    /// Which of these dice told, where they are read against each other.
    pub fn telling(&self, faces: &[u8]) -> Vec<bool> {
        let told = |(nth, face): (usize, &u8)| match self.read {
            Read::Matching { .. } => Some(faces.iter().filter(|&other| other == face).count() > 1),
            Read::BestAgainstLast => Some(nth + 1 < faces.len() && Some(face) >= faces.last()),
            _ => None,
        };
        faces.iter().enumerate().filter_map(told).collect()
    }

    /// The chance that one die counts, where the dice are read one by one.
    pub fn chance(&self) -> Option<f64> {
        self.scores(0)?;
        let scoring = self.die.faces().filter(|&face| self.scores(face) == Some(true)).count();
        Some(scoring as f64 / self.die.sides() as f64)
    }

    pub fn read(&self, faces: &[u8]) -> Roll {
        let tally = faces
            .iter()
            .enumerate()
            .fold(Tally::default(), |so_far, (nth, &face)| self.add(so_far, nth, face));
        self.total(&tally)
    }

    /// Every possible reading with its chance, merging equal tallies after each die.
    pub fn spread(&self) -> Vec<(Roll, f64)> {
        if let (Some(chance), false) = (self.chance(), self.doubles) {
            return binomial(self.count, chance);
        }
        let share = 1.0 / self.die.sides() as f64;
        if let (1, Die::Sides(_), Read::Sum) = (self.count, self.die, self.read) {
            return self
                .die
                .faces()
                .map(|face| (Roll { value: face.into(), doubles: false }, share))
                .collect();
        }
        if let (Die::Sides(sides), Read::Matching { less_one }, false) = (self.die, self.read, self.doubles) {
            return matches(self.count, sides, less_one);
        }
        if let (Die::Sides(sides), Read::Sum, false) = (self.die, self.read, self.doubles) {
            return sums(self.count, sides);
        }
        let mut tallies = BTreeMap::from([(Tally::default(), 1.0)]);
        for nth in 0..usize::from(self.count) {
            for (tally, p) in std::mem::take(&mut tallies) {
                for face in self.die.faces() {
                    *tallies.entry(self.add(tally.clone(), nth, face)).or_insert(0.0) += p * share;
                }
            }
        }
        let mut rolls = BTreeMap::new();
        for (tally, p) in tallies {
            *rolls.entry(self.total(&tally)).or_insert(0.0) += p;
        }
        rolls.into_iter().collect()
    }

    fn add(&self, mut tally: Tally, nth: usize, face: u8) -> Tally {
        if self.doubles && nth < 2 {
            tally.doubles = nth == 1 && tally.first == face;
            tally.first = if nth == 0 { face } else { 0 };
        }
        let pips = i32::from(face);
        match self.read {
            Read::AtLeast(_) | Read::AtMost(_) => tally.value += i32::from(self.scores(face) == Some(true)),
            Read::Sum | Read::Band(_) => tally.value += pips,
            Read::Digits => tally.value = tally.value * 10 + pips,
            Read::BestAgainstLast if nth + 1 < usize::from(self.count) => tally.value = tally.value.max(pips),
            Read::BestAgainstLast => tally.value = i32::from(tally.value >= pips),
            Read::Matching { less_one } => {
                let seen = tally.seen.iter().filter(|&&seen| seen == face).count();
                tally.value += i32::from(seen > 0) + i32::from(seen == 1 && !less_one);
                if seen < 2 {
                    tally.seen.insert(tally.seen.partition_point(|&seen| seen < face), face);
                }
            }
        }
        tally
    }

    fn total(&self, tally: &Tally) -> Roll {
        let value = match self.read {
            Read::Band(tops) => tops.iter().filter(|&&top| tally.value > top).count() as i32,
            _ => tally.value,
        };
        Roll { value, doubles: tally.doubles }
    }
}

/// All that a reading needs to remember of the dice so far.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    value: i32,
    first: u8,
    doubles: bool,
    seen: Faces,
}

/// The chance of each number of successes among so many dice.
pub fn binomial(count: u16, chance: f64) -> Vec<(Roll, f64)> {
    let mut chances = vec![0.0; usize::from(count) + 1];
    chances[0] = 1.0;
    for rolled in 1..=usize::from(count) {
        for value in (0..=rolled).rev() {
            let one_fewer = if value > 0 { chances[value - 1] } else { 0.0 };
            chances[value] = chances[value] * (1.0 - chance) + one_fewer * chance;
        }
    }
    let rolls = (0..).map(|value| Roll { value, doubles: false });
    rolls.zip(chances).filter(|&(_, p)| p > 0.0).collect()
}

/// The chance of each total.
fn sums(count: u16, sides: u8) -> Vec<(Roll, f64)> {
    let (share, sides) = (1.0 / f64::from(sides), usize::from(sides));
    let mut chances = vec![1.0];
    for _ in 0..count {
        let mut next = vec![0.0; chances.len() + sides - 1];
        for (least, p) in chances.iter().enumerate() {
            next[least..least + sides].iter_mut().for_each(|sum| *sum += p * share);
        }
        chances = next;
    }
    (i32::from(count)..).map(|value| Roll { value, doubles: false }).zip(chances).collect()
}

/// The chance of each number of matches. Only how many faces have shown once, and how many more often, matters.
fn matches(count: u16, sides: u8, less_one: bool) -> Vec<(Roll, f64)> {
    let mut tallies = BTreeMap::from([((0, 0), 1.0)]);
    for _ in 0..count {
        for ((once, more), p) in std::mem::take(&mut tallies) {
            let unseen = i32::from(sides) - once - more;
            let ways = [((once + 1, more), unseen), ((once - 1, more + 1), once), ((once, more), more)];
            for (tally, faces) in ways.into_iter().filter(|way| way.1 > 0) {
                *tallies.entry(tally).or_insert(0.0) += p * f64::from(faces) / f64::from(sides);
            }
        }
    }
    let mut rolls = BTreeMap::new();
    for ((once, more), p) in tallies {
        let value = i32::from(count) - once - if less_one { more } else { 0 };
        *rolls.entry(Roll { value, doubles: false }).or_insert(0.0) += p;
    }
    rolls.into_iter().collect()
}

/// Why a person's dice do not answer a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    Missing(u16),
    /// The die at this place among those typed shows an impossible face.
    Wrong(usize, u8),
}

pub trait Dice {
    /// Answers a draw, leaving the faces (if it has any) in `faces`.
    fn roll(&mut self, draw: &Draw, faces: &mut Faces) -> Result<Roll, Lack>;
}

/// Dice that fall the same way for the same seed on every machine.
#[derive(Clone, Debug)]
pub struct Seeded(ChaCha8Rng);

impl Seeded {
    pub fn new(seed: u64) -> Seeded {
        Seeded::resume(seed, 0)
    }

    /// Takes up a seed where [`position`](Seeded::position) left it.
    pub fn resume(seed: u64, position: u64) -> Seeded {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut source = ChaCha8Rng::from_seed(key);
        source.set_word_pos(u128::from(position));
        Seeded(source)
    }

    /// Numbers that have nothing to do with the seed's dice: one independent run for each `stream`.
    pub fn aside(seed: u64, stream: u64) -> Seeded {
        let mut dice = Seeded::new(seed);
        dice.0.set_stream(stream.wrapping_add(1));
        dice
    }

    pub fn position(&self) -> u64 {
        self.0.get_word_pos() as u64
    }

    /// A fair number from 0 up to but not including `count`.
    pub fn below(&mut self, count: usize) -> usize {
        let count = count.max(1) as u32;
        let fair = u32::MAX - u32::MAX % count;
        loop {
            let word = self.0.next_u32();
            if word < fair {
                return (word % count) as usize;
            }
        }
    }

    /// Another seed.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }
}

impl Dice for Seeded {
    fn roll(&mut self, draw: &Draw, faces: &mut Faces) -> Result<Roll, Lack> {
        faces.extend((0..draw.count).map(|_| draw.die.face(self.below(draw.die.sides()))));
        Ok(draw.read(faces))
    }
}

/// Every die shows its lowest face, so that an action can be tried out.
pub struct Kindest;

impl Dice for Kindest {
    fn roll(&mut self, draw: &Draw, faces: &mut Faces) -> Result<Roll, Lack> {
        faces.extend((0..draw.count).map(|_| draw.die.face(0)));
        Ok(draw.read(faces))
    }
}

/// Faces that a person rolled, in the order that the rules ask for them.
#[derive(Clone, Debug, Default)]
pub struct Typed {
    faces: Vec<u8>,
    used: usize,
}

impl Typed {
    pub fn new(faces: impl Into<Vec<u8>>) -> Typed {
        Typed { faces: faces.into(), used: 0 }
    }

    pub fn surplus(&self) -> &[u8] {
        &self.faces[self.used..]
    }
}

impl Dice for Typed {
    fn roll(&mut self, draw: &Draw, faces: &mut Faces) -> Result<Roll, Lack> {
        for nth in 0..draw.count {
            let &face = self.faces.get(self.used).ok_or(Lack::Missing(draw.count - nth))?;
            if !draw.die.faces().any(|possible| possible == face) {
                return Err(Lack::Wrong(self.used, face));
            }
            faces.push(face);
            self.used += 1;
        }
        Ok(draw.read(faces))
    }
}

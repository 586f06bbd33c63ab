//! Procedures, and their exact odds: the same code that rolls is run once for every way the dice
//! can fall.

use crate::dice::{Dice, Draw, Faces, Lack, Roll, Seeded};
use crate::log::Log;
use crate::{Asked, Play};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use ts_rs::TS;

/// A loop that has run until less than this chance remains counts as exact.
const NEGLIGIBLE: f64 = 1e-12;
/// Past this many stages run, the odds are sampled instead.
const BUDGET: usize = 2_000_000;
const SAMPLES: u32 = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    More,
    Done,
}

/// A test, volley or melee in a given situation. It holds no choice and never sees the map.
pub trait Procedure {
    /// Keep it small: equal states are merged after every stage.
    type State: Clone + Ord;

    fn start(&self) -> Self::State;

    /// Takes the next stage, rolling a draw or two.
    fn stage(&self, state: &mut Self::State, play: &mut Play) -> Asked<Flow>;

    fn run(&self, play: &mut Play) -> Asked<Self::State> {
        let mut state = self.start();
        while self.stage(&mut state, play)? == Flow::More {}
        Ok(state)
    }

    /// The chance of each end, as `read` tells ends apart.
    fn odds<T: Ord>(&self, read: impl Fn(&Self::State) -> T) -> Odds<T>
    where
        Self: Sized,
    {
        let exact = enumerate(self, &read);
        Odds { exact: exact.is_some(), chances: exact.unwrap_or_else(|| sample(self, &read)) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Odds<T> {
    /// False for an estimate from samples.
    pub exact: bool,
    pub chances: BTreeMap<T, f64>,
}

impl<T> Odds<T> {
    pub fn mean(&self, value: impl Fn(&T) -> f64) -> f64 {
        self.chances.iter().map(|(end, p)| value(end) * p).sum()
    }

    pub fn worded(&self, words: impl Fn(&T) -> String) -> Chances {
        let outcomes = self.chances.iter().map(|(end, &p)| Chance { outcome: words(end), p });
        Chances { exact: self.exact, outcomes: outcomes.collect(), breakdowns: Vec::new() }
    }

    pub fn chance(&self, test: impl Fn(&T) -> bool) -> f64 {
        self.mean(|end| f64::from(u8::from(test(end))))
    }
}

/// Odds in words, as `linstock odds` prints them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Chances {
    pub exact: bool,
    pub outcomes: Vec<Chance>,
    /// Other ways of telling its ends apart.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Breakdown>>", optional)]
    pub breakdowns: Vec<Breakdown>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Breakdown {
    pub title: String,
    pub mean: f64,
    pub outcomes: Vec<Chance>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Chance {
    pub outcome: String,
    pub p: f64,
}

/// A procedure of any rule set, with its situation filled in.
pub trait Resolvable {
    /// Rolls it, leaving the working in the log, and names the outcome.
    fn resolve(&self, play: &mut Play) -> Asked<String>;

    fn chances(&self) -> Chances;
}

/// A procedure with a name for each end. The names' order is the order of display.
pub fn named<P: Procedure + 'static, T: Ord + Display + 'static>(
    procedure: P,
    name: impl Fn(&P, &P::State) -> T + 'static,
) -> Box<dyn Resolvable> {
    struct Named<P: Procedure, T>(P, Box<Namer<P, T>>);
    type Namer<P, T> = dyn Fn(&P, &<P as Procedure>::State) -> T;

    impl<P: Procedure, T: Ord + Display> Resolvable for Named<P, T> {
        fn resolve(&self, play: &mut Play) -> Asked<String> {
            Ok(self.1(&self.0, &self.0.run(play)?).to_string())
        }

        fn chances(&self) -> Chances {
            self.0.odds(|state| self.1(&self.0, state)).worded(T::to_string)
        }
    }

    Box::new(Named(procedure, Box::new(name)))
}

/// An outcome's words, listed in the order of what comes first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked<T>(pub T, pub String);

impl<T> Display for Ranked<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.1)
    }
}

/// A procedure too small to need stages.
pub struct Once<F>(pub F);

impl<T: Clone + Ord, F: Fn(&mut Play) -> Asked<T>> Procedure for Once<F> {
    type State = Option<T>;

    fn start(&self) -> Option<T> {
        None
    }

    fn stage(&self, state: &mut Option<T>, play: &mut Play) -> Asked<Flow> {
        *state = Some(self.0(play)?);
        Ok(Flow::Done)
    }
}

/// The same, named by what it gives.
pub fn one_stage<T: Clone + Ord + Display + 'static>(
    roll: impl Fn(&mut Play) -> Asked<T> + 'static,
) -> Box<dyn Resolvable> {
    named(Once(roll), |_, end| end.as_ref().map(T::to_string).unwrap_or_default())
}

/// The states of a procedure, by number as they are found. The dice are tried only once from each, however often a
/// loop comes back to it, and each end is read only once.
struct Graph<S, T> {
    nodes: Vec<Node<S>>,
    ways: Vec<(Way, f64)>,
    numbers: BTreeMap<S, usize>,
    last_states: BTreeMap<S, usize>,
    ends: BTreeMap<T, usize>,
    work: usize,
}

struct Node<S> {
    state: S,
    /// Its ways, and their chance in all. A stage that changes nothing is rolled again, so that may be under 1.
    onward: Option<(Range<usize>, f64)>,
    /// The chance of being here at the next stage.
    arriving: Option<f64>,
}

#[derive(Clone, Copy)]
enum Way {
    To(usize),
    End(usize),
}

impl<S: Clone + Ord, T: Ord> Graph<S, T> {
    fn number(&mut self, state: S) -> usize {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            self.nodes.push(Node { state: state.clone(), onward: None, arriving: None });
            self.nodes.len() - 1
        })
    }

    fn end(&mut self, state: S, read: impl Fn(&S) -> T) -> usize {
        let known = self.ends.len();
        *self
            .last_states
            .entry(state)
            .or_insert_with_key(|state| *self.ends.entry(read(state)).or_insert(known))
    }

    /// `None` if the budget is spent.
    fn onward<P: Procedure<State = S>>(
        &mut self,
        from: usize,
        procedure: &P,
        read: &impl Fn(&S) -> T,
    ) -> Option<(Range<usize>, f64)> {
        self.work += 1;
        if let Some(known) = &self.nodes[from].onward {
            return (self.work <= BUDGET).then(|| known.clone());
        }
        let (mut dice, mut log) = (Every::default(), Log::silent());
        let (first, mut moved_on) = (self.ways.len(), 0.0);
        loop {
            self.work += 1;
            if self.work > BUDGET {
                return None;
            }
            let mut next = self.nodes[from].state.clone();
            let way = match procedure.stage(&mut next, &mut Play::new(&mut dice, &mut log)).ok()? {
                Flow::Done => Some(Way::End(self.end(next, read))),
                Flow::More => (next != self.nodes[from].state).then(|| Way::To(self.number(next))),
            };
            if let Some(way) = way {
                let chance = dice.chance();
                moved_on += chance;
                self.ways.push((way, chance));
            }
            if !dice.advance() {
                return Some(self.nodes[from].onward.insert((first..self.ways.len(), moved_on)).clone());
            }
        }
    }
}

fn enumerate<P: Procedure, T: Ord>(procedure: &P, read: impl Fn(&P::State) -> T) -> Option<BTreeMap<T, f64>> {
    let (numbers, last_states, ends) = Default::default();
    let mut graph = Graph { nodes: Vec::new(), ways: Vec::new(), numbers, last_states, ends, work: 0 };
    let mut live = vec![(graph.number(procedure.start()), 1.0)];
    let (mut reached, mut totals) = (Vec::new(), Vec::new());
    while live.iter().map(|here| here.1).sum::<f64>() > NEGLIGIBLE {
        for (from, p) in live.drain(..) {
            let (ways, moved_on) = graph.onward(from, procedure, &read)?;
            totals.resize(graph.ends.len(), 0.0);
            for &(way, chance) in &graph.ways[ways] {
                let total = match way {
                    Way::End(end) => &mut totals[end],
                    Way::To(to) => graph.nodes[to].arriving.get_or_insert_with(|| {
                        reached.push(to);
                        0.0
                    }),
                };
                *total += p * chance / moved_on;
            }
        }
        reached.sort_unstable_by_key(|&to| &graph.nodes[to].state);
        live.extend(reached.drain(..).filter_map(|to| Some((to, graph.nodes[to].arriving.take()?))));
    }
    Some(graph.ends.into_iter().map(|(end, number)| (end, totals[number])).collect())
}

fn sample<P: Procedure, T: Ord>(procedure: &P, read: impl Fn(&P::State) -> T) -> BTreeMap<T, f64> {
    let (mut dice, mut log) = (Seeded::new(0), Log::silent());
    let mut ends = BTreeMap::new();
    for _ in 0..SAMPLES {
        if let Ok(state) = procedure.run(&mut Play::new(&mut dice, &mut log)) {
            *ends.entry(read(&state)).or_insert(0.0) += 1.0 / f64::from(SAMPLES);
        }
    }
    ends
}

/// Dice that, run after run, give every combination of readings for one stage.
#[derive(Default)]
struct Every {
    /// For each draw in this run, its possible readings and the one in use.
    trail: Vec<(Vec<(Roll, f64)>, usize)>,
    drawn: usize,
}

impl Every {
    fn chance(&self) -> f64 {
        self.trail.iter().map(|(rolls, chosen)| rolls[*chosen].1).product()
    }

    /// Moves on to the next combination, if any is left.
    fn advance(&mut self) -> bool {
        self.drawn = 0;
        while let Some((rolls, chosen)) = self.trail.last_mut() {
            *chosen += 1;
            if *chosen < rolls.len() {
                return true;
            }
            self.trail.pop();
        }
        false
    }
}

impl Dice for Every {
    fn roll(&mut self, draw: &Draw, _: &mut Faces) -> Result<Roll, Lack> {
        if self.drawn == self.trail.len() {
            self.trail.push((draw.spread(), 0));
        }
        let (rolls, chosen) = &self.trail[self.drawn];
        self.drawn += 1;
        Ok(rolls[*chosen].0)
    }
}

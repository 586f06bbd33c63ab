//! Two units trade fire until one is gone or gives way: who wins, after how long, and at what loss.
//!
//! A rule set says what is rolled next from each state. The odds of that are worked out once for the state, and
//! chance is then carried through the states a turn at a time.

use crate::dice::Seeded;
use crate::log::Log;
use crate::odds::{Breakdown, Chance, Chances, Procedure, Resolvable};
use crate::text::counted;
use crate::{Asked, Play, RuleId, Side, say};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::hash::Hash;

/// The longest that any battle may be.
const MOST_TURNS: u16 = crate::scenario::TURN_LIMIT;
const NEGLIGIBLE: f64 = 1e-13;
/// Past this many states, the odds are sampled instead.
const MOST_STATES: usize = 20_000;
const SAMPLES: u32 = 10_000;
/// Turns are listed singly until less than this chance remains.
const TAIL: f64 = 0.02;
const TURNS_LISTED: u16 = 24;

pub trait Duel: 'static {
    type State: Clone + Ord + Hash;

    /// What its losses are counted in, such as "stand".
    const LOSS: &'static str;
    /// The rule that gives the order of events.
    const RULE: RuleId;
    /// Known to have too many states to try.
    const WIDE: bool = false;

    fn start(&self) -> Self::State;

    /// Gives `next` whatever happens next.
    fn step<N: Next<Self::State>>(&self, state: &Self::State, next: N) -> N::Out;

    fn lost(&self, state: &Self::State) -> [u8; 2];
}

/// What may happen next. A turn holds no loop.
pub trait Next<S> {
    type Out;

    /// A procedure is rolled, and `then` gives the state that each of its ends leads to.
    fn roll<P: Procedure>(self, procedure: &P, then: impl Fn(&P::State) -> S) -> Self::Out;

    fn go(self, to: S) -> Self::Out;

    fn new_turn(self, to: S) -> Self::Out;

    fn end(self, ending: Ending) -> Self::Out;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    pub loser: Loser,
    /// "gives way".
    pub how: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loser {
    Second,
    First,
    Both,
    Neither,
}

impl Ending {
    const UNDECIDED: Ending = Ending { loser: Loser::Neither, how: "" };

    pub fn of(loser: Side, how: &'static str) -> Ending {
        Ending { loser: if loser == Side::FIRST { Loser::First } else { Loser::Second }, how }
    }

    /// From what has become of each unit, if anything has.
    pub fn if_any(fates: [Option<&'static str>; 2]) -> Option<Ending> {
        match fates {
            [None, None] => None,
            [Some(how), None] => Some(Ending::of(Side::FIRST, how)),
            [None, Some(how)] => Some(Ending::of(Side::SECOND, how)),
            _ => Some(Ending { loser: Loser::Both, how: "" }),
        }
    }

    fn words(self) -> String {
        match self.loser {
            Loser::Second => format!("the first wins: the second {}", self.how),
            Loser::First => format!("the second wins: the first {}", self.how),
            Loser::Both => "both are beaten".into(),
            Loser::Neither => "neither is beaten".into(),
        }
    }
}

enum Way<S> {
    Within(S),
    NewTurn(S),
    End(Ending),
}

struct Rolling<'a, 'p>(&'a mut Play<'p>);

impl<S> Next<S> for Rolling<'_, '_> {
    type Out = Asked<Way<S>>;

    fn roll<P: Procedure>(self, procedure: &P, then: impl Fn(&P::State) -> S) -> Self::Out {
        Ok(Way::Within(then(&procedure.run(self.0)?)))
    }

    fn go(self, to: S) -> Self::Out {
        Ok(Way::Within(to))
    }

    fn new_turn(self, to: S) -> Self::Out {
        Ok(Way::NewTurn(to))
    }

    fn end(self, ending: Ending) -> Self::Out {
        Ok(Way::End(ending))
    }
}

struct Weighing;

impl<S: Ord> Next<S> for Weighing {
    /// `None` if the roll is too wide to enumerate.
    type Out = Option<Vec<(Way<S>, f64)>>;

    fn roll<P: Procedure>(self, procedure: &P, then: impl Fn(&P::State) -> S) -> Self::Out {
        let odds = procedure.odds(then);
        odds.exact.then(|| odds.chances.into_iter().map(|(to, p)| (Way::Within(to), p)).collect())
    }

    fn go(self, to: S) -> Self::Out {
        Some(vec![(Way::Within(to), 1.0)])
    }

    fn new_turn(self, to: S) -> Self::Out {
        Some(vec![(Way::NewTurn(to), 1.0)])
    }

    fn end(self, ending: Ending) -> Self::Out {
        Some(vec![(Way::End(ending), 1.0)])
    }
}

/// Every state that can arise, by number, the first being the start.
struct Chain<S> {
    states: Vec<S>,
    ways: Vec<Vec<(Way<usize>, f64)>>,
}

impl<S: Clone + Ord + Hash> Chain<S> {
    fn of(duel: &impl Duel<State = S>) -> Option<Chain<S>> {
        let (mut states, mut ways) = (vec![duel.start()], Vec::new());
        let mut numbers = FxHashMap::from_iter([(duel.start(), 0)]);
        while let Some(state) = states.get(ways.len()) {
            let onward = duel.step(state, Weighing).filter(|_| states.len() <= MOST_STATES)?;
            let mut number = |to: S| {
                *numbers.entry(to).or_insert_with_key(|to| {
                    states.push(to.clone());
                    states.len() - 1
                })
            };
            let numbered = onward.into_iter().map(|(way, p)| match way {
                Way::Within(to) => (Way::Within(number(to)), p),
                Way::NewTurn(to) => (Way::NewTurn(number(to)), p),
                Way::End(ending) => (Way::End(ending), p),
            });
            ways.push(numbered.collect());
        }
        Some(Chain { states, ways })
    }

    /// The states, each before all that it leads to within a turn.
    fn order(&self) -> Vec<usize> {
        let within = |from: usize| {
            self.ways[from].iter().filter_map(|way| if let Way::Within(to) = way.0 { Some(to) } else { None })
        };
        let mut waiting = vec![0; self.states.len()];
        (0..self.states.len()).flat_map(within).for_each(|to| waiting[to] += 1);
        let mut order: Vec<usize> = (0..self.states.len()).filter(|&nth| waiting[nth] == 0).collect();
        let mut done = 0;
        while let Some(&from) = order.get(done) {
            done += 1;
            for to in within(from) {
                waiting[to] -= 1;
                order.extend((waiting[to] == 0).then_some(to));
            }
        }
        order
    }

    fn tally(&self, lost: impl Fn(&S) -> [u8; 2]) -> Tally {
        let (order, mut tally) = (self.order(), Tally::default());
        let [mut now, mut next, mut ended] = [(); 3].map(|()| vec![0.0; self.states.len()]);
        now[0] = 1.0;
        for turn in 1..=MOST_TURNS {
            let (mut over, mut left) = (0.0, 0.0);
            for &from in &order {
                let here = std::mem::take(&mut now[from]);
                for (way, p) in self.ways[from].iter().filter(|_| here > 0.0) {
                    match *way {
                        Way::Within(to) => now[to] += here * p,
                        Way::NewTurn(to) if turn < MOST_TURNS => {
                            (next[to], left) = (next[to] + here, left + here)
                        }
                        _ => (ended[from], over) = (ended[from] + here, over + here),
                    }
                }
            }
            tally.turns.extend((over > 0.0).then_some((turn, over)));
            std::mem::swap(&mut now, &mut next);
            if left < NEGLIGIBLE {
                break;
            }
        }
        for (nth, p) in ended.into_iter().enumerate().filter(|it| it.1 > 0.0) {
            let ending = if let Way::End(ending) = self.ways[nth][0].0 { ending } else { Ending::UNDECIDED };
            tally.add(ending, lost(&self.states[nth]), p);
        }
        tally
    }
}

#[derive(Default)]
struct Tally {
    endings: BTreeMap<Ending, f64>,
    turns: BTreeMap<u16, f64>,
    lost: [BTreeMap<u16, f64>; 2],
}

impl Tally {
    fn add(&mut self, ending: Ending, lost: [u8; 2], p: f64) {
        *self.endings.entry(ending).or_default() += p;
        for (losses, lost) in self.lost.iter_mut().zip(lost) {
            *losses.entry(lost.into()).or_default() += p;
        }
    }

    fn worded(self, exact: bool, loss: &str) -> Chances {
        let breakdown = |title: String, all: &BTreeMap<u16, f64>, thing: &str, listed: u16| {
            let each = all.range(..=listed).map(|(&count, &p)| Chance { outcome: counted(count, thing), p });
            let p: f64 = all.range(listed + 1..).map(|it| it.1).sum();
            let rest = (p > 0.0).then(|| Chance { outcome: format!("over {}", counted(listed, thing)), p });
            let mean = all.iter().map(|(&count, p)| f64::from(count) * p).sum();
            Breakdown { title, mean, outcomes: each.chain(rest).collect() }
        };
        let beyond = |turn: u16| self.turns.range(turn + 1..).map(|it| it.1).sum::<f64>();
        let listed = (1..TURNS_LISTED).find(|&turn| beyond(turn) < TAIL).unwrap_or(TURNS_LISTED);
        let losses = ["first", "second"].into_iter().zip(&self.lost);
        let losses =
            losses.map(|(who, all)| breakdown(format!("The {who} loses"), all, loss, u8::MAX.into()));
        Chances {
            exact,
            outcomes: self.endings.iter().map(|(end, &p)| Chance { outcome: end.words(), p }).collect(),
            breakdowns: [breakdown("It lasts".into(), &self.turns, "turn", listed)]
                .into_iter()
                .chain(losses)
                .collect(),
        }
    }
}

pub struct Firefight<D>(pub D);

impl<D: Duel> Firefight<D> {
    fn fight(&self, play: &mut Play) -> Asked<(Ending, u16, [u8; 2])> {
        let (mut state, mut turn) = (self.0.start(), 1);
        loop {
            match self.0.step(&state, Rolling(play))? {
                Way::Within(to) => state = to,
                Way::NewTurn(to) if turn < MOST_TURNS => (state, turn) = (to, turn + 1),
                Way::NewTurn(_) => return Ok((Ending::UNDECIDED, turn, self.0.lost(&state))),
                Way::End(ending) => return Ok((ending, turn, self.0.lost(&state))),
            }
        }
    }

    fn sample(&self) -> Tally {
        let (mut dice, mut log, mut tally) = (Seeded::new(0), Log::silent(), Tally::default());
        let fights = (0..SAMPLES).map(|_| self.fight(&mut Play::new(&mut dice, &mut log)));
        for (ending, turns, lost) in fights.flatten() {
            tally.add(ending, lost, 1.0 / f64::from(SAMPLES));
            *tally.turns.entry(turns).or_default() += 1.0 / f64::from(SAMPLES);
        }
        tally
    }
}

impl<D: Duel> Resolvable for Firefight<D> {
    fn resolve(&self, play: &mut Play) -> Asked<String> {
        let (ending, turns, [first, second]) = self.fight(play)?;
        play.log.note(D::RULE, || {
            let (turns, first) = (counted(turns, "turn"), counted(first, D::LOSS));
            say!("After {}, the first has lost {} and the second {}", turns, first, second)
        });
        Ok(ending.words())
    }

    fn chances(&self) -> Chances {
        let chain = if D::WIDE { None } else { Chain::of(&self.0) };
        let exact = chain.map(|chain| chain.tally(|state| self.0.lost(state)));
        let is_exact = exact.is_some();
        exact.unwrap_or_else(|| self.sample()).worded(is_exact, D::LOSS)
    }
}

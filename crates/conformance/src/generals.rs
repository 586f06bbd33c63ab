//! The general's test: `regular` against each baseline, and against itself, with equal forces.
//!
//! `LINSTOCK_FIRST` gives the first seed, so that it can be run on seeds that nobody has tuned for.

use linstock_bout::fight;
use linstock_core::contract::{General, Shelf, Staging, Verdict};
use linstock_core::log::Log;
use rayon::prelude::*;

const GAMES: u64 = 400;

fn battles(
    shelf: Shelf,
    id: &str,
    games: u64,
    generals: impl Fn(u64) -> [General; 2] + Sync,
) -> Vec<Verdict> {
    let first: u64 = crate::setting("LINSTOCK_FIRST").unwrap_or(1_000_000);
    let battle = shelf.open(&shelf.scenario(id).unwrap(), &[], Staging::default()).unwrap();
    let one = |game| fight(battle.fork().as_mut(), generals(game), first + game, &mut Log::silent()).unwrap();
    (0..games).into_par_iter().map(one).collect()
}

/// For a benchmark: each call fights a whole battle on a new seed. As in `simulate`, the general keeps the odds
/// that he has worked out.
pub fn campaign(shelf: Shelf, id: &str) -> impl FnMut() -> Verdict + use<> {
    let (battle, mut seed) = (shelf.open(&shelf.scenario(id).unwrap(), &[], Staging::default()).unwrap(), 0);
    move || {
        seed += 1;
        fight(battle.fork().as_mut(), [General::Regular; 2], seed, &mut Log::silent()).unwrap()
    }
}

/// The share of the points that went to one side of each game, a draw counting half.
fn score(verdicts: &[Verdict], side: impl Fn(usize) -> usize) -> f64 {
    let points = |(game, verdict): (usize, &Verdict)| {
        verdict.winner.map_or(0.5, |winner| f64::from(winner.index() == side(game)))
    };
    verdicts.iter().enumerate().map(points).sum::<f64>() / verdicts.len() as f64
}

/// `regular` must score 90% against `random`, 65% against `rush` and 60% against `hold`.
pub fn beats_the_baselines(shelf: Shelf, id: &str) {
    let bars = [(General::Random, 0.90), (General::Rush, 0.65), (General::Hold, 0.60)];
    let missed = bars.into_iter().filter(|&(other, bar)| {
        let sides = |game| if game % 2 == 0 { [General::Regular, other] } else { [other, General::Regular] };
        let score = score(&battles(shelf, id, GAMES, sides), |game| game % 2);
        println!("regular against {}: {score:.3}", other.id());
        score < bar
    });
    assert_eq!(missed.collect::<Vec<_>>(), []);
}

/// Against itself 60% of games must be decided, and each side must score 42-58%.
pub fn is_decisive_and_even(shelf: Shelf, id: &str) {
    let verdicts = battles(shelf, id, GAMES, |_| [General::Regular; 2]);
    let decided = verdicts.iter().filter(|verdict| verdict.winner.is_some()).count() as f64 / GAMES as f64;
    let first_side = score(&verdicts, |_| 0);
    println!("regular against itself: {decided:.3} decided, {first_side:.3} to the first side");
    assert!(decided >= 0.60);
    assert!((0.42..=0.58).contains(&first_side));
}

/// In each of 30 battles, the two sides' shares of loss must add up to a tenth.
pub fn always_fights(shelf: Shelf, id: &str) {
    for verdict in battles(shelf, id, 30, |_| [General::Regular; 2]) {
        assert!(verdict.losses[0] + verdict.losses[1] >= 0.1 - 1e-9, "{id}: {verdict:?}");
    }
}

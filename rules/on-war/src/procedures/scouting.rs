//! Before the battle: patrols, the scouting contest and the first turn.

use crate::book::{Book, rule};
use linstock_core::dice::{Draw, Read};
use linstock_core::odds::{Flow, Procedure};
use linstock_core::{Asked, Play, Side, say};
use std::cmp::Ordering;

/// A side's stands that can scout.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scouts {
    /// Light cavalry, light infantry and Zulus.
    pub light: u16,
    pub camels: u16,
}

/// What came of a scouting contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scouted {
    pub winner: Option<Side>,
    pub points: [i32; 2],
}

const SIDES: [&str; 2] = ["The first side", "The second side"];

/// `names` gives the words for each side.
pub fn contest(
    book: &Book,
    scouts: [Scouts; 2],
    desert: bool,
    names: Option<[&str; 2]>,
    play: &mut Play,
) -> Asked<Scouted> {
    let name = |side: Side| names.unwrap_or(SIDES)[side.index()].to_owned();
    let (worth, patrols) = (&book.scout_points, &book.opt_patrols);
    let mut informed = [book.opt_patrols_first.on, book.opt_patrols_second.on];
    if patrols.on && informed == [false; 2] {
        let purpose = || {
            let (first, second) = (name(Side::FIRST), name(Side::SECOND));
            say!("Patrols: {} on {} or less, {} on {} or more", first, patrols.first, second, patrols.second)
        };
        let die = play.roll(&Draw::d6(1u8, Read::Sum, None), rule::opt_patrols, purpose)?.value;
        informed = [die <= patrols.first.into(), die >= patrols.second.into()];
    }
    let points = Side::BOTH.map(|side| {
        let Scouts { light, camels } = scouts[side.index()];
        let camels = if desert { i32::from(camels) * i32::from(worth.camels) } else { 0 };
        let own = i32::from(light) * i32::from(worth.light) + camels;
        play.log.note(rule::scout_points, || say!("{}: {} scouting points", name(side), own));
        if !informed[side.index()] {
            return own;
        }
        play.log.modifier(rule::opt_patrols, patrols.points.into(), || say!("{}: patrols", name(side)));
        own + i32::from(patrols.points)
    });
    let lead = book.scout_win.lead;
    play.log.note(rule::scout_win, || say!("It takes {}% more to out-scout", lead));
    let wins = |side: &Side| {
        let (own, other) = (i64::from(points[side.index()]), i64::from(points[side.enemy().index()]));
        own > other && own * 100 >= other * (100 + i64::from(lead))
    };
    Ok(Scouted { winner: Side::BOTH.into_iter().find(wins), points })
}

/// Each side rolls a die for the first turn, and again if they tie.
pub struct FirstTurn;

impl Procedure for FirstTurn {
    type State = Side;

    fn start(&self) -> Side {
        Side::FIRST
    }

    fn stage(&self, first: &mut Side, play: &mut Play) -> Asked<Flow> {
        let mut roll = |side: Side| {
            let purpose = || say!("The roll of {} for the first turn", side);
            play.roll(&Draw::d6(1u8, Read::Sum, Some(side)), rule::turn_first, purpose)
        };
        *first = match roll(Side::FIRST)?.cmp(&roll(Side::SECOND)?) {
            Ordering::Equal => return Ok(Flow::More),
            Ordering::Greater => Side::FIRST,
            Ordering::Less => Side::SECOND,
        };
        Ok(Flow::Done)
    }
}

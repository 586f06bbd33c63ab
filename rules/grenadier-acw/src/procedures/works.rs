//! What artillery does beyond its target: to a redoubt, and to the wave behind.

use super::scores;
use crate::book::{Book, rule};
use crate::guns::Class;
use linstock_core::dice::{Draw, Read};
use linstock_core::{Asked, Play, Side, say};

/// The defence points that a battery's shot destroys.
pub fn batter(book: &Book, class: Class, side: Side, play: &mut Play) -> Asked<u8> {
    let needs = if class == Class::Siege { book.works_batter.siege } else { book.works_batter.field };
    let tops = [needs.one, needs.two].map(|face| i32::from(face) - 1);
    let purpose = || say!("Shot against the works: one point from {}, two from {}", needs.one, needs.two);
    Ok(play
        .test(
            &Draw::d6(1u8, Read::Band(&tops), Some(side)),
            |points| points > 0,
            rule::works_batter,
            purpose,
        )?
        .value as u8)
}

/// The hits on a second wave, from so many on the first.
pub fn bounce(book: &Book, hits: u8, side: Side, play: &mut Play) -> Asked<u8> {
    let needs = book.wave_bounce.odd;
    play.log.note(rule::wave_bounce, || say!("Half of {} carry through to the second wave", hits));
    let odd = hits % 2 == 1
        && scores(needs, side, rule::wave_bounce, play, || say!("The odd half hits on {}+", needs))?;
    Ok(hits / 2 + u8::from(odd))
}

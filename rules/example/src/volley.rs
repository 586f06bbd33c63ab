//! The one procedure. It never sees the map, so play, `resolve`, `odds` and the general all share it.

use crate::book::{Book, rule};
use crate::muster::STRONGEST;
use linstock_core::dice::{Draw, Read};
use linstock_core::form::{Field, Filled, Form};
use linstock_core::ground::Shot;
use linstock_core::log::Log;
use linstock_core::terrain::Terrain;
use linstock_core::text::counted;
use linstock_core::{Asked, Inches, Play, Side, say};
use std::fmt;

#[derive(Clone, Copy)]
pub struct Volley {
    side: Option<Side>,
    strength: u16,
    range: Inches,
    in_woods: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hits(pub u16);

impl fmt::Display for Hits {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&counted(self.0, "hit"))
    }
}

impl Volley {
    pub fn new(side: Side, strength: u16, shot: &Shot) -> Volley {
        Volley { side: Some(side), strength, range: shot.range, in_woods: shot.cover.has(Terrain::Woods) }
    }

    pub fn form() -> Form {
        let strength = Field::whole("strength", "Firer's strength", 4, 1, STRONGEST.into());
        Form::new(
            "A volley",
            vec![
                strength,
                Field::inches("range", "Range", 8.0, 100.0),
                Field::flag("woods", "Target in woods", false),
            ],
        )
    }

    pub fn given(given: &Filled) -> Volley {
        let strength = given.number("strength") as u16;
        Volley { side: None, strength, range: given.number("range"), in_woods: given.flag("woods") }
    }

    /// Each modifier is logged as it is applied, so that the working cannot differ from the dice.
    pub fn draw(&self, book: &Book, log: &mut Log) -> Draw<'static> {
        let close = book.point_blank.on && self.range <= book.point_blank.range;
        let modifiers = [
            (self.in_woods, rule::cover, book.cover.woods, "target in woods"),
            (close, rule::point_blank, book.point_blank.by, "point-blank"),
        ];
        let mut needs = i32::from(book.fire.hit);
        for (_, rule, by, why) in modifiers.into_iter().filter(|(applies, ..)| *applies) {
            log.modifier(rule, by.into(), || say!(why));
            needs -= i32::from(by);
        }
        Draw::d6(self.strength, Read::AtLeast(needs), self.side)
    }

    pub fn roll(&self, book: &Book, play: &mut Play) -> Asked<Hits> {
        let draw = self.draw(book, play.log);
        Ok(Hits(play.roll(&draw, rule::fire, || say!("to hit"))?.value as u16))
    }
}

//! A tiny rule set for tests. It has what Volley and Bayonet lacks, so that the layers above a rule set
//! are shown to carry it: sealed orders given at once, a card draw, secret events and hidden units.
//!
//! A turn: both sides seal their orders; a card says who goes first; each side marches and shoots.

mod battle;
mod show;
mod volley;

use battle::{Piece, Skirmish};
use linstock_core::Problem;
use linstock_core::contract::{About, Battle, Lesson, Ruleset, Shelf, Staging};
use linstock_core::form::{Field, Filled, Form};
use linstock_core::odds::{Resolvable, named};
use linstock_core::rulebook::Rulebook;
use linstock_core::scenario::{Draft, Part, Unit};
use std::sync::LazyLock;
use volley::Volley;

pub static SHELF: Shelf = Shelf(&[&Toy]);

linstock_core::rulebook! {
    pub struct Book {
        turn = "toy.turn",
        march = "toy.march" { inches: f64 },
        fire = "toy.fire" { range: f64, dice: u8, hit: u8, save: u8 },
        sight = "toy.sight" { inches: f64 },
        marksmen = "toy.opt.marksmen" { on: bool },
        muddle = "toy.muddle" { refused: bool, endless: bool, panics: bool, leaks: bool },
    }
}

#[cfg(not(test))]
impl Book {
    fn outside_limits(&self) -> Option<&'static str> {
        (self.fire.dice > 20).then_some("20 dice at most")
    }
}

pub struct Toy;

impl Ruleset for Toy {
    fn about(&self) -> &'static About {
        &About {
            id: "toy",
            title: "Toy soldiers",
            credit: "Made up for Linstock's tests.",
            primer: &[Lesson {
                title: "A turn",
                text: "Seal orders, then march and shoot.",
                rule: "toy.turn",
            }],
        }
    }

    fn rulebook(&self) -> &Rulebook {
        static RULES: LazyLock<Rulebook> = LazyLock::new(|| {
            Rulebook::built_in(include_str!("../rulebook.toml"), |rules| Book::checked(rules).map(drop))
        });
        &RULES
    }

    fn scenarios(&self) -> &'static [(&'static str, &'static str)] {
        &[("nursery", include_str!("../nursery.toml"))]
    }

    fn procedures(&self) -> Vec<(&'static str, Form)> {
        vec![(
            "volley",
            Form::new(
                "A volley",
                vec![Field::whole("dice", "Dice", 3, 1, 20), Field::flag("duck", "Duck", true)],
            ),
        )]
    }

    fn procedure(
        &self,
        rules: &Rulebook,
        _: &str,
        situation: &Filled,
    ) -> Result<Box<dyn Resolvable>, Problem> {
        let volley = Volley::new(&book(rules), None, situation.flag("duck"));
        Ok(named(Volley { dice: situation.number("dice") as u16, ..volley }, |_, hits| hits.unwrap_or(0)))
    }

    fn muster(&self, draft: Draft, rules: Rulebook, staging: Staging) -> Result<Box<dyn Battle>, Problem> {
        let (mut scenario, mut pieces) = (draft.scenario, Vec::new());
        for (mut unit, number) in draft.units.into_iter().zip(1..) {
            pieces.push(Piece::new(unit.pose, unit.entry.flag("hidden")?));
            unit.entry.finish()?;
            scenario.units.push(Unit {
                name: unit.name,
                number: Some(number),
                side: unit.side,
                command: unit.command,
                part: Part::Troops,
                listing: unit.listing,
                pose: unit.pose,
                arrives: None,
                unconfirmed: false,
            });
        }
        Ok(Box::new(Skirmish::new(scenario, rules, staging, pieces)))
    }
}

fn book(rules: &Rulebook) -> Book {
    Book::of(rules).expect("a rulebook is checked whenever it changes")
}

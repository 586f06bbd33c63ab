//! A volley, and the shock check that follows it.

use super::check::{Check, Degree};
use crate::book::{Book, Effect, rule};
use crate::kinds::{Arm, Code, Type};
use crate::troops::{Cover, Formation, State, Status, Troops, fp_words};
use linstock_core::log::Log;
use linstock_core::{Asked, Play, Refusal, RuleId, say};
use serde::{Deserialize, Serialize};

/// How a target lies from a firer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lie {
    pub long: bool,
    pub flank: bool,
    pub cover: Cover,
}

impl Lie {
    pub const POINT_BLANK: Lie = Lie { long: false, flank: false, cover: Cover::None };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shock {
    #[default]
    Stands,
    Disordered,
    FallsBack,
    /// It is disordered, and falls back.
    Reels,
    Flees,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Toll {
    pub step: bool,
    pub shock: Shock,
}

impl Toll {
    /// What it leaves of these troops. Unlimbered guns that flee are lost.
    pub fn on(self, troops: &Troops) -> State {
        let state = State { steps: troops.state.steps - u8::from(self.step), ..troops.state };
        match self.shock {
            Shock::Stands | Shock::FallsBack => state,
            Shock::Disordered | Shock::Reels => state.disordered(),
            Shock::Flees if troops.is_unlimbered() => State { steps: 0, ..state },
            Shock::Flees => State { status: Status::Fleeing, ..state },
        }
    }

    pub fn words(self, troops: &Troops) -> &'static str {
        let plain = ["no effect", "disordered", "falls back", "falls back in disorder", "flees"];
        let hurt = [
            "step lost",
            "step lost, disordered",
            "step lost, falls back",
            "step lost, back in disorder",
            "step lost, flees",
        ];
        match self.step {
            _ if self.on(troops).steps == 0 => "destroyed",
            true => hurt[self.shock as usize],
            false => plain[self.shock as usize],
        }
    }
}

/// `severity` is from 0 to 2.
pub fn shock(book: &Book, troops: &Troops, severity: i8, cover: Cover, play: &mut Play) -> Asked<Shock> {
    let check = Check::of(book, troops)
        .with(true, rule::fire_check, -severity, "The weight of the fire")
        .with(cover == Cover::Hard, rule::fire_shock, book.fire_shock.hard, "In hard cover");
    let shock = match (check.take(book, rule::fire_shock, "Shock check", play)?, troops.state.is_ordered()) {
        (Degree::Triumph | Degree::Success, _) => Shock::Stands,
        (Degree::Failure, true) => Shock::Disordered,
        (Degree::Failure, false) => Shock::FallsBack,
        (Degree::Disaster, true) => Shock::Reels,
        (Degree::Disaster, false) => Shock::Flees,
    };
    if !troops.is_unlimbered() || !matches!(shock, Shock::FallsBack | Shock::Reels) {
        return Ok(shock);
    }
    play.log.note(rule::flee_move, || say!("Gunners do not fall back from fire"));
    Ok(if shock == Shock::Reels { Shock::Disordered } else { Shock::Stands })
}

/// The firer's part in a volley, which is settled before any fire is rolled.
#[derive(Clone, Debug, PartialEq)]
pub struct Volley {
    check: Check,
    fp: u8,
    /// The rule that gives the firer its FP.
    table: RuleId,
    lie: Lie,
}

impl Volley {
    pub fn new(book: &Book, firer: &Troops, target: &Troops, lie: Lie) -> Result<Volley, Refusal> {
        let lie = match firer.codes.has(Code::Mortars) {
            true => Lie { long: true, cover: Cover::None, ..lie },
            false if target.arm() == Arm::Horse => Lie { cover: Cover::None, ..lie },
            false => lie,
        };
        let (terms, State { formation, .. }, formed) =
            (&book.fire_check, target.state, !target.state.is_fleeing());
        let exposed = match formation {
            Formation::Column => "At a column",
            Formation::Limbered => "At limbered guns",
            _ => "At a flank",
        };
        let sheltered = match lie.cover {
            Cover::None if target.is_unlimbered() => Some("At unlimbered guns"),
            Cover::None => target.state.is_skirmishing().then_some("At skirmishers"),
            _ => Some("At troops in cover"),
        };
        let check = Check::unaided(book, firer)
            .with_code(
                firer.codes.has(Code::Hfd),
                Code::Hfd,
                rule::fire_check,
                terms.hfd,
                "High fire discipline",
            )
            .with(firer.kind == Type::Assault, rule::fire_check, terms.assault, "Assault infantry")
            .with(formed && (formation.travels() || lie.flank), rule::fire_check, terms.exposed, exposed)
            .with(sheltered.is_some(), rule::fire_check, terms.sheltered, sheltered.unwrap_or_default());
        Ok(Volley { check, fp: firer.fp(lie.long)?, table: firer.table(), lie })
    }

    fn effects(&self, book: &Book) -> [Effect; 4] {
        let line = book.fire_check.bands.iter().filter(|&&least| self.fp >= least).count();
        let at_range = |effect| if self.lie.long && effect == Effect::L { Effect::C2 } else { effect };
        book.fire_check.effects[line].map(at_range)
    }

    fn show(&self, log: &mut Log) {
        let range = if self.lie.long { ", at long range" } else { "" };
        log.cite(rule::unit_values);
        log.note_strength(self.table, self.check.side, || say!("FP {}{}", fp_words(self.fp), range));
    }

    pub fn foretell(&self, book: &Book, log: &mut Log) {
        self.show(log);
        self.check.foretell(book, rule::fire_check, "Fire", log);
    }

    /// `target` is as it stands when this volley's turn comes.
    pub fn fire(&self, book: &Book, target: &Troops, play: &mut Play) -> Asked<Toll> {
        self.show(play.log);
        let effect = self.effects(book)[self.check.take(book, rule::fire_check, "Fire", play)? as usize];
        let (step, severity) = match effect {
            Effect::Nothing => return Ok(Toll::default()),
            Effect::C0 => (false, 0),
            Effect::C1 => (false, 1),
            Effect::C2 => (false, 2),
            Effect::L => (true, 1),
        };
        if step {
            play.log.cite(rule::unit_steps);
            play.log.note(rule::fire_check, || say!("It takes a step from {}", target.who));
        }
        let destroyed = step && target.state.steps == 1;
        let shock =
            if destroyed { Shock::Stands } else { shock(book, target, severity, self.lie.cover, play)? };
        Ok(Toll { step, shock })
    }
}

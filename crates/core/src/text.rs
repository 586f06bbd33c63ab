//! Sentences that become words only when somebody reads them.

use crate::scenario::Scenario;
use crate::{CommandId, Inches, Name, Side, UnitId};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::fmt::Write;

/// A sentence with a `{}` for each argument. Make one with [`say!`](crate::say!).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text {
    pub pattern: Name,
    #[serde(default, skip_serializing_if = "SmallVec::is_empty")]
    pub args: SmallVec<[Arg; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arg {
    Unit(UnitId),
    Command(CommandId),
    Side(Side),
    Inches(Inches),
    Number(i32),
    Word(Name),
}

/// `say!("{} fires at {}", firer, range)`. An `f64` is a distance in inches.
#[macro_export]
macro_rules! say {
    ($pattern:expr $(, $arg:expr)* $(,)?) => {
        $crate::Text {
            pattern: ::std::borrow::Cow::Borrowed($pattern),
            args: [$($crate::text::Arg::from($arg)),*].into_iter().collect::<$crate::text::Args>(),
        }
    };
}

#[doc(hidden)]
pub type Args = SmallVec<[Arg; 2]>;

impl Text {
    /// The sentence, with the scenario's names for units, commands and sides.
    pub fn words(&self, names: Option<&Scenario>) -> String {
        let mut words = String::new();
        let mut args = self.args.iter();
        for (index, part) in self.pattern.split("{}").enumerate() {
            if let Some(arg) = (index > 0).then(|| args.next()).flatten() {
                arg.write(names, &mut words);
            }
            words.push_str(part);
        }
        words
    }

    /// The units that the sentence names.
    pub fn units(&self) -> impl Iterator<Item = UnitId> + '_ {
        self.args.iter().filter_map(|arg| if let Arg::Unit(unit) = arg { Some(*unit) } else { None })
    }
}

impl Arg {
    fn write(&self, names: Option<&Scenario>, words: &mut String) {
        let name = match self {
            Arg::Unit(unit) => names.and_then(|names| names.units.get(unit.index())).map(|unit| &unit.name),
            Arg::Command(command) => {
                names.and_then(|names| names.commands.get(command.index())).map(|command| &command.name)
            }
            Arg::Side(side) if names.is_none() => {
                return words.push_str(["the first side", "the second side"][side.index()]);
            }
            Arg::Side(side) => names.map(|names| &names.sides[side.index()].name),
            Arg::Inches(distance) => return words.push_str(&inches(*distance)),
            Arg::Number(number) => return write!(words, "{number}").unwrap_or(()),
            Arg::Word(word) => return words.push_str(word),
        };
        words.push_str(name.map_or("someone", String::as_str));
    }
}

/// Whom a working speaks of: a unit in a battle, or a part in a bare situation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Unit(UnitId),
    Part(&'static str),
}

impl From<Who> for Arg {
    fn from(who: Who) -> Arg {
        match who {
            Who::Unit(unit) => unit.into(),
            Who::Part(part) => part.into(),
        }
    }
}

/// "no hits", "1 hit", "3 hits".
pub fn counted(count: impl Into<u16>, thing: &str) -> String {
    match count.into() {
        0 => format!("no {thing}s"),
        1 => format!("1 {thing}"),
        count => format!("{count} {thing}s"),
    }
}

/// A distance as players read it. The client finds distances by their ″ and converts them.
pub fn inches(distance: Inches) -> String {
    format!("{}″", (distance * 10.0).round() / 10.0 + 0.0)
}

macro_rules! args_from {
    ($($from:ty => $arg:ident),*) => {
        $(impl From<$from> for Arg {
            fn from(value: $from) -> Arg {
                Arg::$arg(value.into())
            }
        })*
    };
}

args_from!(
    UnitId => Unit, CommandId => Command, Side => Side, f64 => Inches,
    i32 => Number, i8 => Number, u8 => Number, u16 => Number,
    &'static str => Word, String => Word, Name => Word
);

//! The five formations: who may take each, and the ground that it covers.

use crate::book::{Book, rule};
use crate::troops::{Class, Foot, Troops};
use linstock_core::measure::{HAIR, Layout, Shape};
use linstock_core::text::inches;
use linstock_core::{Inches, Refusal, RuleId, refuse};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Formation {
    /// So many stands in the front rank, and any others in a second.
    Line {
        files: u8,
    },
    Column,
    Square,
    Wedge,
    /// With gaps of so many hundredths of an inch.
    Loose {
        gap: u32,
    },
}

impl Formation {
    pub fn is_loose(self) -> bool {
        matches!(self, Formation::Loose { .. })
    }

    pub fn rule(self) -> RuleId {
        match self {
            Formation::Line { .. } => rule::line_shape,
            Formation::Column => rule::column_shape,
            Formation::Square => rule::square_form,
            Formation::Wedge => rule::form_shapes,
            Formation::Loose { .. } => rule::loose_gaps,
        }
    }

    /// What it comes to when only so many stands are left.
    pub fn with(self, stands: u8, book: &Book) -> Formation {
        let line = |files: u8| Formation::Line { files: files.min(stands).max(1) };
        match self {
            Formation::Line { files } => line(files.max(stands.div_ceil(2))),
            Formation::Column if stands < book.column_shape.files => line(stands),
            Formation::Square | Formation::Wedge if stands < book.form_shapes.least => {
                line(stands.div_ceil(2).max(book.line_shape.least))
            }
            same => same,
        }
    }

    /// "line, 4 wide".
    pub fn words(self, stands: u8) -> String {
        match self {
            Formation::Line { files } if files < stands => format!("two ranks, {files} wide"),
            Formation::Line { .. } => "line".to_owned(),
            Formation::Column => "column".to_owned(),
            Formation::Square => "square".to_owned(),
            Formation::Wedge => "wedge".to_owned(),
            Formation::Loose { gap } => format!("loose order, {} apart", inches(f64::from(gap) / 100.0)),
        }
    }
}

impl Troops {
    pub fn shape(&self, book: &Book) -> Shape {
        let (stand, stands) = (self.class.stand(book), u16::from(self.stands.max(1)));
        let layout = match self.formation {
            Formation::Line { files } => return Shape::ranks(stand, stands, files.into()),
            Formation::Column => return Shape::ranks(stand, stands, book.column_shape.files.into()),
            Formation::Square => Layout::Square(book.form_shapes.square),
            Formation::Wedge => Layout::Wedge,
            Formation::Loose { gap } => Layout::Ranks { files: stands, gap: f64::from(gap) / 100.0 },
        };
        Shape { stand, stands, layout }
    }

    /// The widest gaps that it may leave in loose order.
    pub fn gaps(&self, book: &Book) -> Inches {
        if self.class.is_cavalry() { book.loose_gaps.horse } else { book.loose_gaps.foot }
    }
}

/// A formation as a file or an order asks for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asking {
    /// In one rank, unless its front is given.
    Line(Option<u8>),
    TwoRanks,
    Column,
    Square,
    Wedge,
    /// With the widest gaps, unless they are given.
    Loose(Option<Inches>),
}

impl Asking {
    pub const WORDS: &str = "line, line:FRONT, two-ranks, column, square, wedge, loose or loose:GAP";

    pub fn named(word: &str) -> Result<Asking, Refusal> {
        let asking = match word.split_once(':') {
            Some(("line", files)) => files.parse().ok().map(|files| Asking::Line(Some(files))),
            Some(("loose", gap)) => {
                gap.parse().ok().filter(|&gap| gap >= 0.0).map(|gap| Asking::Loose(Some(gap)))
            }
            _ => [
                Asking::Line(None),
                Asking::TwoRanks,
                Asking::Column,
                Asking::Square,
                Asking::Wedge,
                Asking::Loose(None),
            ]
            .into_iter()
            .find(|asking| asking.stem() == word),
        };
        let start = || word.chars().take(40).collect::<String>();
        asking.ok_or_else(|| Refusal::malformed(format!("`{}` is not one of {}", start(), Asking::WORDS)))
    }

    fn stem(self) -> &'static str {
        match self {
            Asking::Line(_) => "line",
            Asking::TwoRanks => "two-ranks",
            Asking::Column => "column",
            Asking::Square => "square",
            Asking::Wedge => "wedge",
            Asking::Loose(_) => "loose",
        }
    }

    /// The word that [`named`](Asking::named) reads.
    pub fn word(self) -> String {
        match self {
            Asking::Line(Some(files)) => format!("line:{files}"),
            Asking::Loose(Some(gap)) => format!("loose:{gap}"),
            _ => self.stem().to_owned(),
        }
    }

    pub fn suits(self, class: Class) -> bool {
        match self {
            Asking::Line(_) | Asking::TwoRanks => !class.is_commander(),
            Asking::Column | Asking::Square => class.is_infantry(),
            Asking::Wedge => class.is_cavalry(),
            Asking::Loose(_) => class.is_cavalry() || class == Class::Infantry(Foot::Light),
        }
    }

    /// The formation, if these troops can take it.
    pub fn formation(self, book: &Book, troops: &Troops) -> Result<Formation, Refusal> {
        let (who, stands, least) = (troops.who, troops.stands, book.form_shapes.least);
        if troops.class.is_commander() {
            return refuse!(rule::form_commanders, "{} takes the formation of the unit that he is with", who);
        }
        if !self.suits(troops.class) {
            return refuse!(rule::form_allowed, "{} have no {} formation", troops.class.words(), self.stem());
        }
        let line = |files: u8| match book.line_shape.least {
            least if files < least.min(stands) => {
                refuse!(rule::line_shape, "A line is at least {} stands wide", least)
            }
            _ if files > stands => refuse!(rule::line_shape, "{} has no more stands than {}", who, stands),
            _ if files < stands.div_ceil(2) => refuse!(rule::form_shapes, "A line has two ranks at most"),
            _ => Ok(Formation::Line { files }),
        };
        match self {
            Asking::Line(files) => line(files.unwrap_or(stands)),
            Asking::TwoRanks => line(stands.div_ceil(2)),
            Asking::Column if stands < book.column_shape.files => {
                refuse!(rule::column_shape, "A column is {} stands wide", book.column_shape.files)
            }
            Asking::Square | Asking::Wedge if stands < least => {
                refuse!(rule::form_shapes, "It takes {} stands to make a {}", least, self.stem())
            }
            Asking::Loose(Some(gap)) if gap > troops.gaps(book) + HAIR => {
                refuse!(rule::loose_gaps, "{} may leave gaps of only {}", who, troops.gaps(book))
            }
            Asking::Column => Ok(Formation::Column),
            Asking::Square => Ok(Formation::Square),
            Asking::Wedge => Ok(Formation::Wedge),
            Asking::Loose(gap) => {
                Ok(Formation::Loose { gap: (gap.unwrap_or(troops.gaps(book)) * 100.0).round() as u32 })
            }
        }
    }
}

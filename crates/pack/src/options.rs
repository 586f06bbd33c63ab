//! What a club chooses about its pack.

use linstock_core::Problem;
use linstock_core::view::Symbol;
use serde::Deserialize;
use std::collections::BTreeMap;
use ts_rs::TS;

/// The width of the print on either paper, in millimetres.
pub const PRINT_WIDTH: f64 = 186.0;

/// The smallest label that can hold a number, and the largest that fits between the margins.
pub const LABEL_LIMITS: [f64; 2] = [5.0, 180.0];
const USUAL_LABEL_DEPTH: f64 = 10.0;

#[derive(Clone, Debug, Default)]
pub struct PackOptions {
    pub paper: Paper,
    pub measure: PackMeasure,
    pub bases: Bases,
    /// In millimetres. A label is never deeper than its base.
    pub label_depth: Option<f64>,
    /// The name of the only side whose own pages are wanted.
    pub side: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    /// The depth of the print, in millimetres.
    pub(crate) fn depth(self) -> f64 {
        if self == Paper::A4 { 270.0 } else { 252.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum PackMeasure {
    #[default]
    Inches,
    Cm,
}

/// The club's own sizes. An arm that is left out is based as the rules say.
pub type Bases = BTreeMap<Arm, BaseSize>;

/// In millimetres.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct BaseSize {
    pub width: f64,
    pub depth: f64,
}

/// Troops that are based alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(rename = "BaseArm")]
pub enum Arm {
    Foot,
    Skirmishers,
    Horse,
    Guns,
    Wagons,
    Leaders,
}

impl Arm {
    pub const ALL: [Arm; 6] = [Arm::Foot, Arm::Skirmishers, Arm::Horse, Arm::Guns, Arm::Wagons, Arm::Leaders];

    pub fn id(self) -> &'static str {
        ["foot", "skirmishers", "horse", "guns", "wagons", "leaders"][self as usize]
    }

    pub(crate) fn of(symbol: Symbol) -> Arm {
        match symbol {
            Symbol::Infantry | Symbol::InfantryColumn | Symbol::ProneInfantry | Symbol::Gunners => Arm::Foot,
            Symbol::Skirmishers | Symbol::Marksman => Arm::Skirmishers,
            Symbol::Cavalry | Symbol::CavalryColumn | Symbol::CavalrySkirmishers => Arm::Horse,
            Symbol::Guns | Symbol::LimberedGuns | Symbol::AbandonedGuns => Arm::Guns,
            Symbol::Wagon => Arm::Wagons,
            Symbol::Commander => Arm::Leaders,
        }
    }
}

impl PackOptions {
    pub(crate) fn check(&self) -> Result<(), Problem> {
        let [least, most] = LABEL_LIMITS;
        let bases = self.bases.iter().flat_map(|(arm, size)| {
            [("wide", size.width), ("deep", size.depth)]
                .map(|(way, mm)| (format!("a base for {}", arm.id()), way, mm))
        });
        let mut sizes = bases.chain(self.label_depth.map(|mm| ("a label".to_owned(), "deep", mm)));
        sizes.find(|(.., mm)| !(least..=most).contains(mm)).map_or(Ok(()), |(what, way, mm)| {
            Err(Problem::new(
                format!("{what} cannot be {mm} mm {way}"),
                format!("give from {least} to {most} millimetres"),
            ))
        })
    }

    /// The label for a base: a strip across its whole width.
    pub(crate) fn label(&self, base: BaseSize) -> BaseSize {
        let [least, most] = LABEL_LIMITS;
        let depth = base.depth.min(self.label_depth.unwrap_or(USUAL_LABEL_DEPTH));
        BaseSize { width: base.width.clamp(least, most), depth: depth.max(least) }
    }
}

//! What is asked of the printer.

use super::House;
use linstock_pack::{Bases, PackMeasure, Paper};
use serde::Deserialize;
use ts_rs::TS;

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct PackRequest {
    /// A built-in id, or the text of a scenario file or a roster.
    pub scenario: String,
    pub house: Option<House>,
    pub paper: Option<Paper>,
    pub measure: Option<PackMeasure>,
    /// The club's own sizes. An arm that is left out is based as the rules say.
    pub bases: Option<Bases>,
    /// In millimetres.
    pub label_depth: Option<f64>,
    /// The name of the only side whose own pages are wanted.
    pub side: Option<String>,
}

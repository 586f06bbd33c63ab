//! What the scenario editor asks for.

use super::House;
use linstock_core::Side;
use linstock_core::head_count::HeadCount;
use linstock_staff::wire::{Density, Doc};
use serde::Deserialize;
use ts_rs::TS;

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct DocRequest {
    /// A built-in id, or a scenario file's text.
    pub scenario: String,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct BlankRequest {
    pub ruleset: String,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ProofRequest {
    pub doc: Doc,
    #[ts(optional)]
    pub house: Option<House>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct EnlistRequest {
    pub doc: Doc,
    pub units: Vec<HeadCount>,
    /// Left out, each joins the side that it names.
    #[ts(optional)]
    pub side: Option<Side>,
    #[ts(optional)]
    pub house: Option<House>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ConvertRequest {
    pub doc: Doc,
    pub ruleset: String,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct DeployRequest {
    pub doc: Doc,
    /// Left out, both.
    #[ts(optional)]
    pub side: Option<Side>,
    #[ts(optional)]
    pub house: Option<House>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct GroundRequest {
    pub doc: Doc,
    pub seed: u64,
    pub density: Density,
    #[ts(optional)]
    pub house: Option<House>,
}

//! The play-test lab's requests and replies.

use super::House;
use linstock_core::contract::General;
use linstock_lab::Fought;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct NewStudy {
    /// A built-in id, or a scenario file's text.
    pub scenario: String,
    pub house: Option<House>,
    /// A change to weigh on the same seeds.
    pub variant: Option<Variant>,
    pub games: u64,
    pub generals: Option<[General; 2]>,
    pub seed: Option<u64>,
    pub threads: Option<usize>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Variant {
    /// Left out: the study's own.
    pub scenario: Option<String>,
    /// Applied after the study's own.
    pub house: Option<House>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct StudyCard {
    pub id: String,
    pub title: String,
    pub sides: [String; 2],
    pub comparing: bool,
    /// How many battles were asked for, and how many have been fought.
    pub games: u64,
    pub done: u64,
    /// Its answer in a sentence, once it has ended.
    pub headline: Option<String>,
    /// Why it ended without one: a fault in Linstock.
    pub fault: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct StudyResults {
    /// What `simulate` or `compare` prints as JSON.
    #[ts(type = "unknown")]
    pub findings: Value,
    /// Every battle of the baseline, then of any variant.
    pub battles: Vec<Vec<Fought>>,
    /// A few of each that are worth a look, and why.
    pub notable: Vec<Vec<(String, Fought)>>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ReplayRequest {
    /// The battle's number.
    pub game: u64,
    #[ts(optional)]
    pub variant: Option<bool>,
}

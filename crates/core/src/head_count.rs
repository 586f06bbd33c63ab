//! A unit as history knows it, before any rule set has had its say.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

/// One line of an order of battle. It holds only what its file states.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct HeadCount {
    pub side: String,
    pub command: String,
    /// The commands over its own, the highest first.
    pub above: Vec<String>,
    /// Who leads its command.
    pub leader: Option<String>,
    /// Who leads its side and those above it, by their names.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[ts(as = "Option<BTreeMap<String, String>>", optional)]
    pub seniors: BTreeMap<String, String>,
    pub name: String,
    pub men: Option<u32>,
    pub guns: u32,
    /// The men are given as "c. 250", "44?" or a range.
    pub estimate: bool,
    #[serde(rename = "type")]
    pub service: Option<Service>,
    pub quality: Option<Seasoning>,
    pub nation: Option<String>,
    /// Its small arms or its kind of gun, in the file's words: "smoothbores", "3-pdr", "Napoleon".
    pub weapon: Option<String>,
    /// Its guns' weight of shot.
    pub pounds: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Service {
    Infantry,
    LightInfantry,
    Grenadiers,
    /// Riflemen, jägers and sharpshooters.
    Riflemen,
    Cavalry,
    LightCavalry,
    HeavyCavalry,
    Dragoons,
    MountedInfantry,
    Artillery,
    HorseArtillery,
}

/// From the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Seasoning {
    Militia,
    Raw,
    Trained,
    Regular,
    Veteran,
    Elite,
    Guards,
}

impl Service {
    pub fn is_artillery(self) -> bool {
        matches!(self, Service::Artillery | Service::HorseArtillery)
    }

    pub fn is_foot(self) -> bool {
        matches!(self, Service::Infantry | Service::LightInfantry | Service::Grenadiers | Service::Riflemen)
    }
}

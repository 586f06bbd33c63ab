//! The kinds of ground. What each does to troops is a rule set's business.

use crate::{Inches, Point};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Terrain {
    /// One contour. Hills drawn on hills are higher.
    Hill,
    Crops,
    Orchard,
    Woods,
    Forest,
    Broken,
    Boulders,
    /// A slope too steep to march over in order. It adds no height.
    Steep,
    Marsh,
    Swamp,
    Building,
    Village,
    Town,
    Fort,
    /// Dug deep enough to stand in.
    Trench,
    Road,
    Stream,
    MarshyStream,
    River,
    TreeLine,
    Hedge,
    Fence,
    Wall,
    Works,
    HastyWorks,
    Ford,
    Bridge,
}

/// A road, ford or bridge serves this far beyond its edge.
pub const VERGE: Inches = 0.15;

/// What a feature's points mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Figure {
    /// The corners of a polygon.
    Area,
    /// The middle of a strip `width` across.
    Line,
    /// One point on a watercourse, open for `width` along it.
    Crossing,
}

impl Terrain {
    #[rustfmt::skip]
    pub const ALL: [Terrain; 27] = {
        use Terrain::*;
        [
            Hill, Crops, Orchard, Woods, Forest, Broken, Boulders, Steep, Marsh, Swamp, Building, Village, Town,
            Fort, Trench, Road, Stream, MarshyStream, River, TreeLine, Hedge, Fence, Wall, Works, HastyWorks, Ford, Bridge,
        ]
    };

    /// Whether troops can stand behind it for cover.
    pub fn is_breastwork(self) -> bool {
        (Terrain::Hedge..=Terrain::HastyWorks).contains(&self)
    }

    pub fn figure(self) -> Figure {
        match self {
            Terrain::Ford | Terrain::Bridge => Figure::Crossing,
            kind if kind >= Terrain::Road => Figure::Line,
            _ => Figure::Area,
        }
    }

    /// As files spell it.
    pub fn id(self) -> &'static str {
        #[rustfmt::skip]
        const IDS: [&str; 27] = [
            "hill", "crops", "orchard", "woods", "forest", "broken", "boulders", "steep", "marsh", "swamp",
            "building", "village", "town", "fort", "trench", "road", "stream", "marshy-stream", "river", "tree-line",
            "hedge", "fence", "wall", "works", "hasty-works", "ford", "bridge",
        ];
        IDS[self as usize]
    }

    /// As a sentence names it.
    pub fn words(self) -> &'static str {
        match self {
            Terrain::Broken => "broken ground",
            Terrain::Steep => "steep slope",
            Terrain::MarshyStream => "marshy stream",
            Terrain::TreeLine => "tree line",
            Terrain::HastyWorks => "hasty works",
            other => other.id(),
        }
    }
}

/// A set of kinds of ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Terrain>", into = "Vec<Terrain>")]
pub struct Terrains(u32);

impl Terrains {
    pub const NONE: Terrains = Terrains(0);

    pub const ALL: Terrains = Terrains::of(&Terrain::ALL);

    pub const fn of(kinds: &[Terrain]) -> Terrains {
        match kinds {
            [] => Terrains::NONE,
            [kind, rest @ ..] => Terrains::of(rest).with(*kind),
        }
    }

    pub const fn with(self, kind: Terrain) -> Terrains {
        Terrains(self.0 | 1 << kind as u32)
    }

    pub fn has(self, kind: Terrain) -> bool {
        self.0 & 1 << kind as u32 != 0
    }

    pub fn and(self, other: Terrains) -> Terrains {
        Terrains(self.0 & other.0)
    }

    pub fn or(self, other: Terrains) -> Terrains {
        Terrains(self.0 | other.0)
    }

    pub fn without(self, other: Terrains) -> Terrains {
        Terrains(self.0 & !other.0)
    }

    pub fn meets(self, other: Terrains) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Terrain> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let kind = *Terrain::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(kind)
        })
    }
}

impl FromIterator<Terrain> for Terrains {
    fn from_iter<I: IntoIterator<Item = Terrain>>(kinds: I) -> Terrains {
        kinds.into_iter().fold(Terrains::NONE, Terrains::with)
    }
}

impl From<Vec<Terrain>> for Terrains {
    fn from(kinds: Vec<Terrain>) -> Terrains {
        Terrains::of(&kinds)
    }
}

impl From<Terrains> for Vec<Terrain> {
    fn from(kinds: Terrains) -> Vec<Terrain> {
        kinds.iter().collect()
    }
}

/// A feature's place in the scenario's list.
pub type FeatureId = u16;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Feature {
    pub kind: Terrain,
    pub figure: Figure,
    /// Lettered on the map.
    pub name: Option<String>,
    pub points: Vec<Point>,
    pub width: Inches,
}

impl Feature {
    /// Its name, or else what and where it is.
    pub fn title(&self) -> String {
        let at = self.points.iter().fold(Point::default(), |sum, &point| sum + point)
            * (1.0 / self.points.len() as f64);
        self.name
            .clone()
            .unwrap_or_else(|| format!("the {} at [{:.0}, {:.0}]", self.kind.words(), at.x, at.y))
    }

    /// In square inches.
    pub fn area(&self) -> f64 {
        let next = self.points.iter().cycle().skip(1);
        self.points.iter().zip(next).map(|(a, b)| a.cross(*b)).sum::<f64>().abs() / 2.0
    }
}

//! Distances, directions and places. x runs to the right and y up the table, from its bottom left
//! corner; a facing is in degrees clockwise from straight up.

pub use crate::shape::{Layout, Shape};

use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Neg, Sub};
use ts_rs::TS;

pub type Inches = f64;
pub type Degrees = f64;

/// The longest side that a table may have.
pub const TABLE_LIMIT: Inches = 1200.0;

/// Forgives rounding when a distance is compared with a limit, so that "within" includes the limit.
pub const HAIR: Inches = 0.002;

/// A place or an offset, written `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(try_from = "Vec<f64>", into = "[f64; 2]")]
#[ts(type = "[number, number]")]
pub struct Point {
    pub x: Inches,
    pub y: Inches,
}

impl Point {
    #[inline]
    pub const fn new(x: Inches, y: Inches) -> Point {
        Point { x, y }
    }

    /// One inch in the given direction.
    pub fn toward(facing: Degrees) -> Point {
        let (x, y) = libm::sincos(facing.to_radians());
        Point { x, y }
    }

    /// The direction of this offset.
    pub fn bearing(self) -> Degrees {
        libm::atan2(self.x, self.y).to_degrees()
    }

    #[inline]
    pub fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn cross(self, other: Point) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub fn length(self) -> Inches {
        self.dot(self).sqrt()
    }

    #[inline]
    pub fn distance(self, other: Point) -> Inches {
        (self - other).length()
    }

    /// The same direction, one inch long; straight up if it has no length.
    #[inline]
    pub fn unit(self) -> Point {
        let length = self.length();
        if length > 1e-9 { self * (1.0 / length) } else { Point::new(0.0, 1.0) }
    }

    /// The point of a segment that is nearest to this one.
    #[inline]
    pub fn nearest_on(self, a: Point, b: Point) -> Point {
        let along = b - a;
        let length = along.dot(along);
        if length == 0.0 { a } else { a + along * ((self - a).dot(along) / length).clamp(0.0, 1.0) }
    }

    /// A quarter turn clockwise.
    #[inline]
    pub fn right(self) -> Point {
        Point::new(self.y, -self.x)
    }

    pub fn turned(self, by: Degrees) -> Point {
        let Point { x: sin, y: cos } = Point::toward(by);
        self * cos + self.right() * sin
    }
}

impl Add for Point {
    type Output = Point;
    #[inline]
    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;
    #[inline]
    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;
    #[inline]
    fn mul(self, by: f64) -> Point {
        Point::new(self.x * by, self.y * by)
    }
}

impl Neg for Point {
    type Output = Point;
    #[inline]
    fn neg(self) -> Point {
        self * -1.0
    }
}

impl TryFrom<Vec<f64>> for Point {
    type Error = String;

    fn try_from(pair: Vec<f64>) -> Result<Point, String> {
        match pair[..] {
            [x, y] => Ok(Point::new(sane(x)?, sane(y)?)),
            _ => Err(format!("a point is two numbers, [x, y], not {}", pair.len())),
        }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> [f64; 2] {
        [point.x, point.y].map(|inches| (inches * 1000.0).round() / 1000.0)
    }
}

/// Refuses NaN, and numbers too large to belong to any table.
pub fn sane(number: f64) -> Result<f64, String> {
    if number.abs() <= 10.0 * TABLE_LIMIT {
        Ok(number)
    } else {
        Err(format!("{number} is not a measure on a table of at most {TABLE_LIMIT} inches"))
    }
}

/// The same angle between -180 and 180.
pub fn signed(angle: Degrees) -> Degrees {
    let turned = angle.rem_euclid(360.0);
    if turned > 180.0 { turned - 360.0 } else { turned }
}

/// Where a piece's centre is and how it faces. Held in thousandths of an inch and hundredths of a
/// degree, so that a game is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(try_from = "WrittenPose", into = "WrittenPose")]
pub struct Pose {
    x: i32,
    y: i32,
    facing: i32,
}

impl Pose {
    #[inline]
    pub fn new(at: Point, facing: Degrees) -> Pose {
        let fine = |inches: Inches| (inches * 1000.0).round() as i32;
        Pose { x: fine(at.x), y: fine(at.y), facing: ((facing * 100.0).round() as i32).rem_euclid(36_000) }
    }

    #[inline]
    pub fn at(self) -> Point {
        Point::new(f64::from(self.x) / 1000.0, f64::from(self.y) / 1000.0)
    }

    #[inline]
    pub fn facing(self) -> Degrees {
        f64::from(self.facing) / 100.0
    }

    pub fn ahead(self) -> Point {
        Point::toward(self.facing())
    }

    pub fn moved_to(self, at: Point) -> Pose {
        Pose { facing: self.facing, ..Pose::new(at, 0.0) }
    }

    pub fn turned(self, by: Degrees) -> Pose {
        Pose::new(self.at(), self.facing() + by)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPose {
    x: Inches,
    y: Inches,
    facing: Degrees,
}

impl TryFrom<WrittenPose> for Pose {
    type Error = String;

    fn try_from(pose: WrittenPose) -> Result<Pose, String> {
        Ok(Pose::new(Point::new(sane(pose.x)?, sane(pose.y)?), sane(pose.facing)?))
    }
}

impl From<Pose> for WrittenPose {
    fn from(pose: Pose) -> WrittenPose {
        WrittenPose { x: pose.at().x, y: pose.at().y, facing: pose.facing() }
    }
}

/// The size of a stand: across its front, and from front to rear.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Size {
    pub width: Inches,
    pub depth: Inches,
}

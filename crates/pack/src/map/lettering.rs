//! Finds each number and name a place where it hides nothing.

use super::ground::Plot;
use super::pen::{Lens, bounds, fine, length, path, stations};
use crate::Common;
use crate::page::{ems, shortened};
use linstock_core::terrain::{Figure, Terrain};
use linstock_core::{Degrees, Point};
use maud::{Markup, html};
use std::collections::BTreeSet;

/// The paper is kept account of in squares of this many millimetres.
const CELL: f64 = 0.4;
/// How far lettering may stand from what it names. Beyond the first few, a line joins them.
const STRAYS: [f64; 10] = [0.0, 0.5, 1.2, 2.4, 3.8, 5.4, 7.2, 9.5, 12.0, 15.0];
const JOINED: f64 = 2.0;
/// Clockwise from a piece's front, in order of choice.
const WAYS: [Degrees; 12] = [180.0, 0.0, 90.0, 270.0, 150.0, 210.0, 30.0, 330.0, 120.0, 240.0, 60.0, 300.0];

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Number,
    Leader,
    Place,
}

impl Style {
    /// Its class, and half the box that some words take in it.
    fn setting(self, words: &str) -> (&'static str, Point) {
        let (class, em, depth) = match self {
            Style::Number => ("number", 2.3, 2.1),
            Style::Leader => ("leader", 2.4, 2.6),
            Style::Place => ("place", 2.65, 3.0),
        };
        (class, Point::new(ems(words) * em + 0.3, depth) * 0.5)
    }
}

pub struct Lettering {
    size: Point,
    columns: usize,
    inked: Vec<bool>,
    lines: String,
    words: Vec<Markup>,
}

impl Lettering {
    pub fn new(size: Point) -> Lettering {
        let [columns, rows] = [size.x, size.y].map(|mm| (mm / CELL) as usize + 1);
        Lettering {
            size,
            columns,
            inked: vec![false; columns * rows],
            lines: String::new(),
            words: Vec::new(),
        }
    }

    /// The cells of the paper whose middles are in an upright box.
    fn cells(&self, at: Point, half: Point) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = (self.columns, self.inked.len() / self.columns);
        let span = |middle: f64, half: f64, count: usize| {
            let [from, to] =
                [middle - half, middle + half].map(|mm| ((mm / CELL).round() as usize).min(count));
            from..to
        };
        let across = span(at.x, half.x, columns);
        span(at.y, half.y, rows).flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }

    /// Keeps lettering off a box, which is turned clockwise.
    pub fn cover(&mut self, at: Point, half: Point, turn: Degrees) {
        let (ahead, far) = (heading(turn), half.length());
        for cell in self.cells(at, Point::new(far, far)) {
            let middle = Point::new((cell % self.columns) as f64 + 0.5, (cell / self.columns) as f64 + 0.5);
            let offset = middle * CELL - at;
            self.inked[cell] |= offset.dot(ahead).abs() <= half.y && offset.cross(ahead).abs() <= half.x;
        }
    }

    /// The nearest point that is so far inside the frame.
    pub fn within(&self, at: Point, margin: f64) -> Point {
        self.fitted(at, Point::new(margin, margin))
    }

    fn fitted(&self, at: Point, half: Point) -> Point {
        let fit = |mm: f64, half: f64, side: f64| mm.min(side - half - 0.3).max(half + 0.3);
        Point::new(fit(at.x, half.x, self.size.x), fit(at.y, half.y, self.size.y))
    }

    /// Takes the first of these places that is clear for a box, if any is.
    fn claim(&mut self, half: Point, places: impl Iterator<Item = Point>) -> Option<Point> {
        let clear = |&at: &Point| self.cells(at, half).all(|cell| !self.inked[cell]);
        let at = places.map(|at| self.fitted(at, half)).find(clear)?;
        self.cover(at, half + Point::new(0.15, 0.1), 0.0);
        Some(at)
    }

    /// Joins a box to what it names, if they are apart.
    fn join(&mut self, at: Point, half: Point, to: Point) {
        let edge =
            Point::new(to.x.clamp(at.x - half.x, at.x + half.x), to.y.clamp(at.y - half.y, at.y + half.y));
        if edge.distance(to) > JOINED {
            self.lines += &path([edge, to], false);
        }
    }

    /// A place for a mark: its own, or else the nearest that is clear.
    pub fn make_room(&mut self, at: Point, half: Point) -> Point {
        let found = self.claim(half, around(at)).unwrap_or(at);
        self.join(found, Point::default(), at);
        found
    }

    /// Letters a piece that reaches so far from its centre. What cannot be placed is left to the roster.
    pub fn beside(&mut self, words: &str, style: Style, centre: Point, reach: Point, facing: Degrees) {
        let (half, ahead) = (style.setting(words).1, heading(facing));
        let place = |stray: f64, way: Degrees| {
            let (own, out) = (Point::toward(way), heading(facing + way));
            let rim = (reach.x / own.x.abs()).min(reach.y / own.y.abs());
            centre + out * (rim + (half.x * out.x).abs() + (half.y * out.y).abs() + 0.45 + stray)
        };
        let places = STRAYS.into_iter().flat_map(|stray| WAYS.map(|way| place(stray, way)));
        let Some(at) = self.claim(half, places) else { return };
        let (forward, aside) = ((at - centre).dot(ahead), (at - centre).dot(ahead.right()));
        let rim = centre
            + ahead * forward.clamp(-reach.y, reach.y)
            + ahead.right() * aside.clamp(-reach.x, reach.x);
        self.join(at, half, rim);
        self.write(words, style, at);
    }

    /// The names of features, and the scenario's other lettering. A name that several share is written once.
    pub fn places(&mut self, common: &Common, plots: &[Plot], lens: Lens) {
        for plot in plots.iter().filter(|plot| plot.kind == Terrain::Building) {
            let (low, high) = bounds(plot.points.iter().copied());
            self.cover((low + high) * 0.5, (high - low) * 0.5, 0.0);
        }
        let mut written = BTreeSet::new();
        for (name, plot) in plots.iter().filter_map(|plot| Some((plot.name?, plot))) {
            if !written.contains(name) && self.place(name, |this, half| this.anchors(plot, half)) {
                written.insert(name);
            }
        }
        for label in common.scenario.labels.iter().filter(|label| lens.shows(label.at)) {
            self.place(&label.text, |_, _| vec![lens.draw(label.at)]);
        }
    }

    /// Whether there was room.
    fn place(&mut self, name: &str, anchors: impl FnOnce(&Self, Point) -> Vec<Point>) -> bool {
        let words = shortened(name, 32);
        let half = Style::Place.setting(&words).1;
        let anchors = anchors(self, half);
        let places = anchors.iter().copied().chain(anchors.iter().flat_map(|&at| around(at)));
        self.claim(half, places).map(|at| self.write(&words, Style::Place, at)).is_some()
    }

    /// Where a feature's name would best go: in a large area, under a small one, or beside a line.
    fn anchors(&self, plot: &Plot, half: Point) -> Vec<Point> {
        let seen = |at: Point| at.distance(self.within(at, 0.0)) < 1.0;
        if plot.kind.figure() == Figure::Line {
            let mut along = stations(&plot.points, false, (length(&plot.points, false) / 20.0).max(1.0));
            along.retain(|&(at, _)| seen(at));
            let middle = along.get(along.len() / 2).map(|it| it.0).unwrap_or_default();
            along.sort_by(|a, b| a.0.distance(middle).total_cmp(&b.0.distance(middle)));
            let aside = |(at, along): (Point, Point)| {
                let out = along.right();
                let off = out * ((half.x * out.x).abs() + (half.y * out.y).abs() + plot.width * 0.3 + 0.7);
                [at + off, at - off]
            };
            return along.into_iter().flat_map(aside).filter(|&at| at == self.fitted(at, half)).collect();
        }
        let (low, high) = bounds(plot.points.iter().map(|&at| self.within(at, 0.0)));
        let (middle, below) = ((low + high) * 0.5, Point::new(0.0, (high.y - low.y) / 2.0 + half.y + 0.4));
        let built = (Terrain::Building..=Terrain::Trench).contains(&plot.kind);
        if built || high.y - low.y < 7.0 { vec![middle + below, middle - below] } else { vec![middle] }
    }

    /// Whether a tree could stand here.
    pub fn is_clear(&self, at: Point) -> bool {
        self.cells(at, Point::new(0.9, 0.9)).all(|cell| !self.inked[cell])
    }

    fn write(&mut self, words: &str, style: Style, at: Point) {
        let class = style.setting(words).0;
        self.words.push(html! { text class=(class) x=(fine(at.x)) y=(fine(at.y + 0.82)) { (words) } });
    }

    pub fn written(&self) -> Markup {
        html! { path.join d=(self.lines) {} g.lettering { @for words in &self.words { (words) } } }
    }
}

/// A millimetre on paper, toward a facing on the table.
fn heading(facing: Degrees) -> Point {
    let Point { x, y } = Point::toward(facing);
    Point::new(x, -y)
}

/// A point, and then others farther and farther round it.
fn around(at: Point) -> impl Iterator<Item = Point> {
    let rings = STRAYS.into_iter().skip(2).flat_map(move |stray| WAYS.map(|way| at + heading(way) * stray));
    std::iter::once(at).chain(rings)
}

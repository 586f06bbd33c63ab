//! Finds the things that may lie in a box without looking at the rest.
//!
//! The table is cut into bands along each axis. Each band has a set of the things that begin in or before it, and
//! a set of those that end in or after it, so a query is the meeting of four sets. They come out in their own
//! order, and so an indexed search finds just what a plain one would.

use crate::geometry::Bounds;
use linstock_core::Point;
use linstock_core::measure::Size;

const BANDS: usize = 32;

/// For 64 things: on each axis, the two sets of each band.
type Page = [[[u64; BANDS]; 2]; 2];

#[derive(Clone, Debug)]
pub struct Index {
    /// Bands to the inch.
    scale: Point,
    pages: Vec<Page>,
}

impl Index {
    /// Whatever is off the table counts as at its edge.
    pub fn new(table: Size, things: impl IntoIterator<Item = Bounds>) -> Index {
        let scale = Point::new(BANDS as f64 / table.width, BANDS as f64 / table.depth);
        let mut index = Index { scale, pages: Vec::new() };
        for (nth, bounds) in things.into_iter().enumerate() {
            if nth % 64 == 0 {
                index.pages.push(Page::default());
            }
            let bands = index.bands(&bounds);
            for ([begun, unended], (first, last)) in index.pages[nth / 64].iter_mut().zip(bands) {
                begun[first] |= 1 << (nth % 64);
                unended[last] |= 1 << (nth % 64);
            }
        }
        for [begun, unended] in index.pages.iter_mut().flatten() {
            for band in 1..BANDS {
                begun[band] |= begun[band - 1];
                unended[BANDS - 1 - band] |= unended[BANDS - band];
            }
        }
        index
    }

    /// The first and last band of a box, on each axis.
    #[inline]
    fn bands(&self, Bounds { min, max }: &Bounds) -> [(usize, usize); 2] {
        let band = |inches: f64, scale: f64| ((inches * scale) as i32).clamp(0, BANDS as i32 - 1) as usize;
        let Point { x, y } = self.scale;
        [(band(min.x, x), band(max.x, x)), (band(min.y, y), band(max.y, y))]
    }

    pub fn shift(&mut self, nth: usize, from: &Bounds, to: &Bounds) {
        let (bit, was, is) = (1 << (nth % 64), self.bands(from), self.bands(to));
        for ([begun, unended], (was, is)) in self.pages[nth / 64].iter_mut().zip(was.into_iter().zip(is)) {
            begun[was.0.min(is.0)..was.0.max(is.0)].iter_mut().for_each(|set| *set ^= bit);
            unended[was.1.min(is.1) + 1..was.1.max(is.1) + 1].iter_mut().for_each(|set| *set ^= bit);
        }
    }

    /// In order, every thing that meets the box, and some that are near it.
    #[inline]
    pub fn within(&self, bounds: &Bounds) -> Found<'_> {
        Found { pages: self.pages.iter(), bands: self.bands(bounds), set: 0, end: 0 }
    }
}

#[derive(Clone)]
pub struct Found<'a> {
    pages: std::slice::Iter<'a, Page>,
    bands: [(usize, usize); 2],
    /// What is left of the page in hand, and the number of the next page's first thing.
    set: u64,
    end: usize,
}

impl Iterator for Found<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.set == 0 {
            let ([x, y], [(left, right), (low, high)]) = (self.pages.next()?, self.bands);
            self.set = x[0][right % BANDS] & x[1][left % BANDS] & y[0][high % BANDS] & y[1][low % BANDS];
            self.end += 64;
        }
        let nth = self.end - 64 + self.set.trailing_zeros() as usize;
        self.set &= self.set - 1;
        Some(nth)
    }
}

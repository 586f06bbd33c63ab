//! Where on the table things happen.

use linstock_core::measure::Size;
use linstock_core::{Inches, Point, Side};
use linstock_pack::Blot;

/// Along the table's longer side.
const CELLS: f64 = 36.0;
/// Less than this share of the hottest cell is too little to draw.
const FAINTEST: f64 = 0.012;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heat {
    cell: Inches,
    across: usize,
    counts: Vec<u64>,
}

impl Heat {
    pub fn new(table: Size) -> Heat {
        let cell = table.width.max(table.depth) / CELLS;
        let [across, up] = [table.width, table.depth].map(|side| (side / cell).ceil().max(1.0) as usize);
        Heat { cell, across, counts: vec![0; across * up] }
    }

    pub fn add(&mut self, at: Point, amount: u32) {
        let nth = |along: Inches, cells: usize| ((along / self.cell) as usize).min(cells - 1);
        let place = nth(at.y, self.counts.len() / self.across) * self.across + nth(at.x, self.across);
        self.counts[place] += u64::from(amount);
    }

    pub fn most(&self) -> u64 {
        self.counts.iter().copied().max().unwrap_or(0)
    }

    /// Each has an area in proportion to its count, and one of `most` a little overflows its cell.
    pub fn blots(&self, most: u64, side: Option<Side>) -> impl Iterator<Item = Blot> {
        self.counts.iter().enumerate().filter_map(move |(nth, &count)| {
            let share = count as f64 / most.max(1) as f64;
            let at =
                Point::new((nth % self.across) as f64 + 0.5, (nth / self.across) as f64 + 0.5) * self.cell;
            (share >= FAINTEST).then(|| Blot { at, radius: 0.9 * self.cell * share.sqrt(), side })
        })
    }
}

//! The grid by which things are found and measured onto the table, and the frame that labels it.

use super::pen::{Lens, fine};
use crate::yardstick::ground_scale;
use crate::{Common, PackMeasure};
use linstock_core::measure::Size;
use linstock_core::{Inches, Point};
use maud::{Markup, html};

const MOST_SQUARES: f64 = 14.0;

#[derive(Clone, Copy)]
pub struct Grid {
    table: Size,
    /// A square's side, in the club's measure and in inches.
    round: f64,
    step: Inches,
}

impl Grid {
    /// Squares of a foot or 30 cm, or half that on a small table and a multiple on a great one.
    pub fn of(common: &Common) -> Grid {
        let (table, measure) = (common.scenario.table, common.options.measure);
        let longest = table.width.max(table.depth) * measure.per_inch();
        let half = if measure == PackMeasure::Cm { 15.0 } else { 6.0 };
        let mut round = if longest > 8.5 * half { 2.0 * half } else { half };
        while longest / round > MOST_SQUARES {
            round *= 2.0;
        }
        Grid { table, round, step: round / measure.per_inch() }
    }

    /// A sliver at the far edge belongs to the square before it.
    fn count(self, side: Inches) -> u8 {
        (side / self.step - 0.25).ceil().max(1.0) as u8
    }

    /// "C2": columns are lettered from the left, and rows numbered from the bottom.
    pub fn square(self, at: Point) -> String {
        let nth = |along: Inches, side: Inches| ((along / self.step) as u8).min(self.count(side) - 1);
        format!("{}{}", char::from(b'A' + nth(at.x, self.table.width)), nth(at.y, self.table.depth) + 1)
    }

    /// Each column or row that is seen between two distances: its start, if that is seen too, and its middle.
    fn strips(
        self,
        side: Inches,
        from: Inches,
        to: Inches,
    ) -> impl Iterator<Item = (u8, Option<Inches>, Inches)> {
        let count = self.count(side);
        (0..count).filter_map(move |nth| {
            let start = f64::from(nth) * self.step;
            let (low, high) =
                (start.max(from), if nth + 1 == count { to } else { to.min(start + self.step) });
            (high > low).then(|| (nth, (start >= from).then_some(start), (low + high) / 2.0))
        })
    }

    /// The same, on paper.
    fn columns(self, lens: Lens) -> impl Iterator<Item = (u8, Option<f64>, f64)> {
        let x = move |inches: Inches| fine(lens.draw(Point::new(inches, 0.0)).x);
        self.strips(self.table.width, lens.low.x, lens.high.x)
            .map(move |(nth, start, middle)| (nth, start.map(x), x(middle)))
    }

    fn rows(self, lens: Lens) -> impl Iterator<Item = (u8, Option<f64>, f64)> {
        let y = move |inches: Inches| fine(lens.draw(Point::new(0.0, inches)).y);
        self.strips(self.table.depth, lens.low.y, lens.high.y)
            .map(move |(nth, start, middle)| (nth, start.map(y), y(middle)))
    }

    pub(super) fn lines(self, lens: Lens) -> Markup {
        let (width, depth) = (fine(lens.size().x), fine(lens.size().y));
        let down = self.columns(lens).filter_map(|(_, x, _)| Some(format!("M{} 0V{depth}", x?)));
        let across = self.rows(lens).filter_map(|(_, y, _)| Some(format!("M0 {}H{width}", y?)));
        html! { path.grid d=(down.chain(across).collect::<String>()) {} }
    }

    /// Squares are named above and to the right, and distances given below and to the left.
    pub(super) fn frame(self, common: &Common, lens: Lens) -> Markup {
        let (width, depth) = (fine(lens.size().x), fine(lens.size().y));
        html! {
            rect.neat width=(width) height=(depth) {}
            rect.border x="-0.9" y="-0.9" width=(fine(width + 1.8)) height=(fine(depth + 1.8)) {}
            @for (nth, start, middle) in self.columns(lens) {
                text.square x=(middle) y="-2.3" { (char::from(b'A' + nth)) }
                @if let Some(x) = start { text.distance x=(x) y=(fine(depth + 4.0)) { (f64::from(nth) * self.round) } }
            }
            @for (nth, start, middle) in self.rows(lens) {
                text.square x=(fine(width + 4.2)) y=(middle) dy="1.1" { (nth + 1) }
                @if let Some(y) = start { text.distance.left x="-1.8" y=(y) dy="0.8" { (f64::from(nth) * self.round) } }
            }
            (self.bar(common, lens))
        }
    }

    /// One square long, in quarters.
    fn bar(self, common: &Common, lens: Lens) -> Markup {
        let ground = ground_scale(&common.scenario.measure);
        let long = (self.step * lens.scale).min(90.0);
        let (share, quarter) = (long / (self.step * lens.scale), fine(long / 4.0));
        let (left, top) = (lens.size().x / 2.0 - long / 2.0 - 12.0, lens.size().y + 7.0);
        html! {
            g.bar transform=(format!("translate({} {})", fine(left), fine(top))) {
                rect width=(fine(long)) height="1.2" {}
                path d=(format!("M0 0h{quarter}v1.2H0zM{} 0h{quarter}v1.2h-{quarter}z", 2.0 * quarter)) {}
                text x=(fine(long + 2.0)) y="1.5" {
                    (fine(self.round * share)) (common.options.measure.mark())
                    @if let Some((per_inch, name)) = ground { " · " ((self.step * share * per_inch).round()) " " (name) }
                }
            }
        }
    }
}

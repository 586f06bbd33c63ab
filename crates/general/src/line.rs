//! Drill: where each of a body's units stands when it forms line.

use crate::body::Body;
use crate::doctrine::{Piece, Role};
use crate::staff::{Staff, least};
use linstock_core::{Inches, Point};
use linstock_field::Rect;

const SECOND_LINE: Inches = 3.5;
/// Footprints that overlap by less than this only touch.
const TOUCHING: Inches = 0.05;
/// A stand this far from the rest of its body is out of place.
const ADRIFT: Inches = 5.0;

/// Where the middle of a body's front should be, and the way that it should face.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub at: Point,
    pub ahead: Point,
}

/// A unit, and how far to the right of the line's middle it stands.
type File = (Piece, Inches);

impl Staff<'_> {
    /// The body along a line, shifted aside or back if the ground is taken.
    pub fn draw_up(&self, body: &Body, line: &Line, taken: &[Rect]) -> Vec<(Piece, Rect)> {
        let (right, front) = (line.ahead.right(), body.pieces[0].rect.half_depth);
        let (first, second) = ranks(body, line);
        let place = |(piece, aside): File, back: Inches| {
            let centre = line.at + right * aside - line.ahead * (back + piece.rect.half_depth - front);
            (piece, Rect { centre, ahead: line.ahead, ..piece.rect })
        };
        let first = first.into_iter().map(|file| place(file, 0.0));
        let mut places: Vec<_> =
            first.chain(second.into_iter().map(|file| place(file, SECOND_LINE))).collect();
        let clashes = |shift: Point| {
            let clash =
                |(piece, rect): &&(Piece, Rect)| !self.has_room(piece, &rect.at(rect.centre + shift), taken);
            places.iter().filter(clash).count() as f64
        };
        if clashes(Point::default()) > 0.0 {
            let side = if (body.centre - line.at).dot(right) < 0.0 { -1.5 } else { 1.5 };
            let sideways = (0..=8).flat_map(|nth| [side, -side].map(|step| right * (step * f64::from(nth))));
            let back = [1.0, 2.0].map(|nth| line.ahead * (-SECOND_LINE * nth));
            let cost = |&shift: &Point| 6.0 * clashes(shift) + shift.length() - shift.dot(line.ahead);
            let shift = least(sideways.chain(back), cost).unwrap_or_default();
            places.iter_mut().for_each(|(_, rect)| rect.centre = self.on_table(rect.centre + shift));
        }
        places
    }

    /// The body where it stands, with stragglers brought back to the nearest gap in its line. In an attack, so
    /// is any second line.
    pub fn dress(&self, body: &Body, attacking: bool, taken: &[Rect]) -> Vec<(Piece, Rect)> {
        let in_place = |piece: &&Piece| {
            let beside = |other: &Piece| {
                other.unit != piece.unit && other.rect.gap_within(&piece.rect, ADRIFT).is_some()
            };
            let behind =
                |other: &Piece| other.role == Role::Foot && (other.at() - piece.at()).dot(body.ahead) > 1.0;
            let lags = attacking
                && piece.role == Role::Foot
                && body.pieces.iter().any(behind)
                && self.best_shot(piece, &piece.at_rest()) == 0.0;
            !lags
                && (piece.settled
                    || piece.at().distance(body.centre) <= ADRIFT
                    || body.pieces.iter().any(beside))
        };
        let dressed = |piece: &Piece| match piece.role == body.arm && piece.rect.ahead.dot(body.ahead) < 0.8 {
            true => Rect { ahead: body.ahead, ..piece.rect },
            false => piece.rect,
        };
        let (steady, stragglers): (Vec<&Piece>, Vec<&Piece>) = body.pieces.iter().partition(in_place);
        let mut places: Vec<(Piece, Rect)> =
            steady.into_iter().map(|piece| (*piece, dressed(piece))).collect();
        for piece in stragglers {
            let gaps = places.iter().filter(|(host, _)| host.role == body.arm).flat_map(|(_, host)| {
                let (aside, back) =
                    (host.half_width + piece.rect.half_width, host.half_depth - piece.rect.half_depth);
                [-aside, aside].map(|aside| Rect {
                    centre: host.world(aside, back),
                    ahead: host.ahead,
                    ..piece.rect
                })
            });
            let free = |gap: &Rect| {
                self.has_room(piece, gap, taken)
                    && !places.iter().any(|(_, other)| other.overlaps(&gap.shrunk(TOUCHING)))
            };
            let gap = least(gaps.filter(free), |gap| gap.centre.distance(piece.at()));
            places.push((*piece, gap.unwrap_or(piece.rect)));
        }
        places
    }

    pub fn has_room(&self, piece: &Piece, rect: &Rect, taken: &[Rect]) -> bool {
        let (land, rect) = (self.doctrine.map().land(), rect.shrunk(TOUCHING));
        land.holds(&rect)
            && !taken.iter().any(|other| other.overlaps(&rect))
            && land.under(&rect, self.doctrine.manner(piece.unit).barred).is_none()
    }
}

/// A first line and a second. Each unit keeps its place from left to right, closing in or coming up on a
/// flank only as far as it can by marching obliquely.
fn ranks(body: &Body, line: &Line) -> (Vec<File>, Vec<File>) {
    let leeway = |piece: &Piece| ((line.at - piece.at()).dot(line.ahead) * 0.8).max(0.0);
    // A body that must change front forms afresh, in whatever order it finds itself.
    let afresh = line.ahead.dot(body.ahead) < 0.7;
    let right = if afresh { line.ahead.right() } else { body.ahead.right() };
    let mut files: Vec<File> =
        body.pieces.iter().map(|piece| (*piece, (piece.at() - body.centre).dot(right))).collect();
    files.sort_by_cached_key(|(piece, _)| {
        (piece.role != body.arm, -((piece.at() - body.centre).dot(body.ahead) / SECOND_LINE).round() as i64)
    });
    let (mut first, mut second): (Vec<File>, Vec<File>) = (Vec::new(), Vec::new());
    for (piece, aside) in files {
        let half = piece.rect.half_width;
        let covered = |(other, at): &File| (at - aside).abs() < (other.rect.half_width + half) * 0.6;
        let ends = [-1.0, 1.0].map(|hand: f64| {
            hand * (first.iter().map(|(other, at)| hand * at + other.rect.half_width).fold(0.0, f64::max)
                + half)
        });
        let end = least(ends, |end| (end - aside).abs()).unwrap_or(aside);
        match first.iter().any(covered) {
            false => first.push((piece, aside)),
            true if afresh || piece.role != Role::Foot || (end - aside).abs() <= leeway(&piece) => {
                first.push((piece, end))
            }
            true => second.push((piece, aside)),
        }
    }
    close_up(&mut first, |piece| if afresh { f64::MAX } else { leeway(piece) });
    close_up(&mut second, |_| 0.0);
    (first, second)
}

/// Brings a rank toward its middle, without overlaps.
fn close_up(rank: &mut [File], leeway: impl Fn(&Piece) -> Inches) {
    rank.sort_by(|a, b| a.1.total_cmp(&b.1));
    let Some(middle) = least(0..rank.len(), |&nth| rank[nth].1.abs()) else { return };
    let outward = (middle + 1..rank.len()).map(|nth| (nth, nth - 1, 1.0));
    for (nth, inner, hand) in outward.chain((0..middle).rev().map(|nth| (nth, nth + 1, -1.0))) {
        let flush = hand * rank[inner].1 + rank[inner].0.rect.half_width + rank[nth].0.rect.half_width + 0.02;
        rank[nth].1 = hand * flush.max(hand * rank[nth].1 - leeway(&rank[nth].0));
    }
}

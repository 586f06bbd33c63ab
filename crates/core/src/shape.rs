//! Footprints: how a piece's stands are set out.

use crate::measure::Size;
use crate::{Degrees, Inches, Point};

/// Equal stands, front rank first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub stand: Size,
    pub stands: u16,
    pub layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// So many abreast, with a gap between neighbours. A short rear rank is centred.
    Ranks { files: u16, gap: Inches },
    /// Ranks of one, two, three and so on.
    Wedge,
    /// Facing outward from a block so many inches a side.
    Square(Inches),
}

impl Shape {
    pub fn single(stand: Size) -> Shape {
        Shape::ranks(stand, 1, 1)
    }

    pub fn ranks(stand: Size, stands: u16, files: u16) -> Shape {
        Shape { stand, stands, layout: Layout::Ranks { files: files.min(stands).max(1), gap: 0.0 } }
    }

    /// How many stands are in a rank, counting from 0, and how many are ahead of it.
    fn rank(self, rank: u16) -> (u16, u16) {
        let (full, ahead) = match self.layout {
            Layout::Ranks { files, .. } => (files.max(1), rank.saturating_mul(files.max(1))),
            _ => (rank + 1, rank * (rank + 1) / 2),
        };
        (full.min(self.stands.saturating_sub(ahead)), ahead)
    }

    /// Which rank a stand is in.
    fn rank_of(self, stand: u16) -> u16 {
        match self.layout {
            Layout::Ranks { files, .. } => stand / files.max(1),
            _ => ((8 * u32::from(stand) + 1).isqrt() as u16 - 1) / 2,
        }
    }

    /// From one stand's centre to its neighbour's.
    fn pitch(self) -> Inches {
        self.stand.width + if let Layout::Ranks { gap, .. } = self.layout { gap } else { 0.0 }
    }

    /// The rectangle round all the stands.
    pub fn outline(self) -> Size {
        if let Layout::Square(side) = self.layout {
            return Size { width: side, depth: side };
        }
        let last = self.rank_of(self.stands.max(1) - 1);
        let widest = self.rank(last).0.max(self.rank(last.saturating_sub(1)).0).max(1);
        Size {
            width: self.stand.width + self.pitch() * f64::from(widest - 1),
            depth: self.stand.depth * f64::from(last + 1),
        }
    }

    /// Each stand's centre, to the right of and ahead of the footprint's, and how far it is turned.
    pub fn places(self) -> impl Iterator<Item = (Point, Degrees)> {
        let front = self.outline().depth / 2.0;
        (0..self.stands).map(move |stand| {
            if let Layout::Square(_) = self.layout {
                return self.in_square(stand, front);
            }
            let rank = self.rank_of(stand);
            let (abreast, ahead) = self.rank(rank);
            let right = (f64::from(stand - ahead) - f64::from(abreast - 1) / 2.0) * self.pitch();
            (Point::new(right, front - (f64::from(rank) + 0.5) * self.stand.depth), 0.0)
        })
    }

    /// One stand goes to each face, a second to the front and the rear, and any more stand inside.
    fn in_square(self, stand: u16, half: Inches) -> (Point, Degrees) {
        let (out, aside) = (half - self.stand.depth / 2.0, self.stand.width / 2.0);
        let paired = |with: u16| if self.stands > with { -aside } else { 0.0 };
        let (right, ahead, turn) = match stand {
            0 => (paired(4), out, 0.0),
            1 => (0.0, out, 90.0),
            2 => (0.0, out, 270.0),
            3 => (paired(5), out, 180.0),
            4 | 5 => (aside, out, f64::from(stand - 4) * 180.0),
            _ => (0.0, out - self.stand.depth, f64::from(stand % 2) * 180.0),
        };
        (Point::new(right, ahead).turned(turn), turn)
    }
}

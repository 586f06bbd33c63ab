//! What `veteran` has learned that `regular` has not: that a brigade is only as good as its order.

use super::marches::Marches;

pub struct Habits {
    /// A regiment with so many DPs halts to rest.
    pub weary: u8,
    /// What it is worth, in DPs, to have a general with a hard-pressed unit.
    pub example: f64,
}

const USUAL: Habits = Habits { weary: 2, example: 1.0 };
const SEASONED: Habits = Habits { weary: 1, example: 6.0 };

impl Marches<'_> {
    pub(super) fn habits(&self) -> &'static Habits {
        if self.plans.seasoned { &SEASONED } else { &USUAL }
    }
}

//! What `veteran` has learned that `regular` has not: that a brigade is only as good as its order.

use super::marches::Marches;
use linstock_core::Inches;

pub struct Habits {
    /// With so many DPs a regiment halts to rest, and wants a general with it.
    pub weary: u8,
    /// What it is worth, in DPs, to have one there.
    pub example: f64,
    /// What a DP shed is worth against one given. It is more, since it is sure.
    pub restful: f64,
    /// Nobody lies down with formed enemies so near, for fear of being caught there.
    pub wary_within: Inches,
}

const USUAL: Habits = Habits { weary: 2, example: 1.0, restful: 1.2, wary_within: 7.0 };
const SEASONED: Habits = Habits { weary: 1, example: 6.0, restful: 1.8, wary_within: 3.5 };

impl Marches<'_> {
    pub(super) fn habits(&self) -> &'static Habits {
        if self.plans.seasoned { &SEASONED } else { &USUAL }
    }
}

//! What `veteran` has learned that `regular` has not: to keep his lines in order, and when to go in.

use super::Staff;

pub struct Habits {
    /// A group halts to recover when one unit in so many is in disorder.
    pub shaken: usize,
    /// What closing must promise, as a share of the unit's cost.
    pub close: f64,
    /// What he thinks it costs horse to end a fight, in disorder, near each other enemy.
    pub exposed: f64,
}

const USUAL: Habits = Habits { shaken: 2, close: 0.0, exposed: 0.05 };
const SEASONED: Habits = Habits { shaken: 6, close: -0.2, exposed: 0.0 };

impl Staff<'_> {
    pub(super) fn habits(&self) -> &'static Habits {
        if self.plans.seasoned { &SEASONED } else { &USUAL }
    }
}

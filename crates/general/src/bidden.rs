//! Plans that are handed down by `veteran`, and his own plans told back to him.

use crate::body::Body;
use crate::plans::{NEAR, Plan, Task};
use crate::staff::{Staff, least};
use linstock_core::Point;
use linstock_core::plans::Intention;

impl Staff<'_> {
    /// The plan that a body has been given, if any, and the place that it comes to. `line` is those planned so far.
    pub fn bidden(&self, body: &Body, line: &[Task]) -> Option<(Plan, Point)> {
        let Intention { plan, objective, .. } = self.doctrine.plans().of(body.command())?;
        let prize = objective.and_then(|nth| self.stakes.objectives.get(usize::from(nth)));
        let enemy =
            || self.nearest_threat(prize.map_or(body.centre, |prize| prize.at)).map(|it| self.around(it));
        Some(match (plan, prize) {
            (Plan::Hold | Plan::Advance | Plan::Assault, Some(prize)) => {
                let there = prize.holder == Some(self.side) && body.centre.distance(prize.at) <= NEAR;
                match self.in_the_way(body, prize.at).filter(|_| plan == Plan::Assault) {
                    Some(enemy) => (Plan::Assault, enemy),
                    None if there => (Plan::Hold, prize.at),
                    None => (Plan::Advance, prize.at),
                }
            }
            (Plan::Hold, None) => (Plan::Hold, body.centre),
            (Plan::Advance | Plan::Assault | Plan::Flank | Plan::Screen, _) => (plan, enemy()?),
            (Plan::Reserve, _) => {
                let friend = least(line, |task| task.body.centre.distance(body.centre));
                friend.map_or((Plan::Hold, body.centre), |task| (Plan::Reserve, task.body.centre))
            }
            (Plan::Retire, _) => (Plan::Retire, self.pressure(body.centre)?),
        })
    }

    /// A command with more than one body goes by its first.
    pub fn intentions(&self) -> Vec<Intention> {
        let intention = |task: &Task| {
            let (command, prizes) = (task.body.command(), (0..).zip(&self.stakes.objectives));
            let near = prizes.filter(|(_, prize)| prize.at.distance(task.mark) <= NEAR);
            let objective = least(near, |(_, prize)| prize.at.distance(task.mark)).map(|(nth, _)| nth);
            self.doctrine.plans().of(command).unwrap_or(Intention { command, plan: task.plan, objective })
        };
        let mut intentions: Vec<Intention> = self.plans().iter().map(intention).collect();
        intentions.sort_by_key(|intention| intention.command);
        intentions.dedup_by_key(|intention| intention.command);
        intentions
    }
}

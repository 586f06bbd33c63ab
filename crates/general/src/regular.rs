//! A turn of `regular`: plans, posts, charges, then the moves of everybody else.

use crate::plans::Plan;
use crate::posts::Post;
use crate::staff::Staff;

/// How much a general's zeal rises, and how often, while he is losing and can find nothing worth doing.
const IMPATIENCE: (f64, usize) = (0.35, 4);

impl Staff<'_> {
    pub fn fight(&mut self) {
        let (mut tasks, mut posts) = (self.plans(), Vec::new());
        for _ in 0..=IMPATIENCE.1 {
            posts = self.posts(&tasks);
            if self.charge(&posts) {
                if !self.doctrine.listens() {
                    return;
                }
                self.follow_charges(&mut tasks);
                posts = self.posts(&tasks);
                break;
            }
            if !self.is_stalled(&posts) {
                break;
            }
            self.zeal += IMPATIENCE.0;
        }
        self.take_posts(posts);
        self.post_leaders();
    }

    /// Whether an attack that must be made would neither get on nor do any harm to speak of this turn.
    fn is_stalled(&self, posts: &[Post]) -> bool {
        let moves = |post: &Post| {
            let leads = matches!(post.plan, Plan::Advance | Plan::Assault);
            leads
                && self
                    .piece(post.unit)
                    .is_some_and(|piece| piece.at().distance(post.goal.at) > piece.speed / 4.0)
        };
        let fire = || {
            self.troops()
                .map(|piece| {
                    self.best_shot(piece, &if piece.fires_moving { piece.stance() } else { piece.at_rest() })
                })
                .sum::<f64>()
        };
        self.attacks()
            && self.stakes.lead <= 0.0
            && self.troops().all(|piece| !piece.in_contact)
            && !posts.iter().any(moves)
            && fire() * f64::from(self.stakes.turns_left) <= -self.stakes.lead
    }
}

//! A private copy of the battle, on which a general tries his orders before he gives them.

use linstock_core::action::Action;
use linstock_core::contract::{Battle, Scope, Status};
use linstock_core::dice::{Dice, Draw, Faces, Kindest, Lack, Roll};
use linstock_core::log::Log;
use linstock_core::{Play, Side};

pub struct Trial<'a, B> {
    /// With the orders so far carried out.
    pub field: B,
    pub scope: &'a Scope,
    given: Vec<Action>,
    in_doubt: bool,
}

/// Dice that remember having been needed.
struct Watched(bool);

impl Dice for Watched {
    fn roll(&mut self, draw: &Draw, faces: &mut Faces) -> Result<Roll, Lack> {
        self.0 = true;
        Kindest.roll(draw, faces)
    }
}

impl<'a, B: Battle + Clone> Trial<'a, B> {
    pub fn new(field: &B, scope: &'a Scope) -> Trial<'a, B> {
        Trial { field: field.clone(), scope, given: Vec::new(), in_doubt: false }
    }

    pub fn side(&self) -> Side {
        self.scope.side
    }

    /// False once an order has needed a die or ended the decision, so that nothing after it can be foreseen.
    pub fn listens(&self) -> bool {
        !self.in_doubt
    }

    fn run(&self, action: &Action) -> Option<(B, bool)> {
        let (mut after, mut dice) = (self.field.clone(), Watched(false));
        after.act(self.side(), action, &mut Play::new(&mut dice, &mut Log::silent())).ok()?;
        Some((after, dice.0))
    }

    /// The battle after an action with every die at its lowest, if the rules accept it.
    pub fn after(&self, action: &Action) -> Option<B> {
        self.run(action).map(|(after, _)| after)
    }

    /// Adds an order, if the rules accept it.
    pub fn give(&mut self, action: Action) -> bool {
        let Some((after, rolled)) = self.listens().then(|| self.run(&action)).flatten() else { return false };
        let owes = matches!(after.status(), Status::Waiting(owing) if owing[self.side().index()]);
        (self.field, self.in_doubt) = (after, rolled || !owes);
        self.given.push(action);
        true
    }

    /// The orders, ending the decision if it is sure to be still in hand.
    pub fn finish(mut self) -> Vec<Action> {
        self.given.extend(self.listens().then_some(Action::Done));
        self.given
    }
}

/// At a real table a general has nothing to go on, and takes the last suggestion: to do no more.
pub fn blind(battle: &dyn Battle, scope: &Scope) -> Vec<Action> {
    battle.decision(scope).and_then(|mut decision| decision.suggestions.pop()).into_iter().collect()
}

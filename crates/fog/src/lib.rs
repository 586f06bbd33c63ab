//! Hidden strengths and unseen units: two options that any rule set can have, by reading its rules with
//! [`rulebook`], implementing [`Fogbound`] and passing each new battle through [`lay_on`].
//!
//! Internal to Linstock: only the command line, the files and the HTTP API are stable.

mod battle;
mod blunder;
mod book;
mod censor;
mod guess;
mod show;
mod watch;

pub use book::{Book, rule, rulebook};

use linstock_core::contract::Battle;
use linstock_core::ground::Sight;
use linstock_core::measure::Shape;
use linstock_core::{Problem, RuleId, Side, UnitId, Units};
use linstock_field::Table;

/// What the fog needs of a rule set's battle. Only copies are ever made to forget.
pub trait Fogbound: Battle + Clone + 'static {
    /// Rules whose facts and markers would tell an enemy piece's strength or ammunition.
    const COUNTS: &[RuleId];
    /// Rules whose markers go by where a piece's commander is, and so would be wrong while he is unseen.
    const COMMAND: &[RuleId];

    fn table(&self) -> &Table;

    fn table_mut(&mut self) -> &mut Table;

    /// What stops the eye just now.
    fn sight(&self) -> Sight;

    /// A copy without the rule set's own secrets.
    fn known_to(&self, _side: Option<Side>) -> Self {
        self.clone()
    }

    /// The pieces that the decision in hand is about, which the side that decides must be able to see.
    fn at_issue(&self) -> Units;

    /// Makes a side as strong as it could be, with the bases that it has on the table.
    fn forget_losses(&mut self, side: Side);

    /// Makes a piece one that is still awaited, keeping only its strength, and gives the shape that it then has.
    fn forget(&mut self, unit: UnitId) -> Shape;

    /// Counts a forgotten piece as present again.
    fn suppose(&mut self, unit: UnitId);
}

/// The battle under whichever options are on. With neither, it is just as it was.
pub fn lay_on(battle: impl Fogbound) -> Result<Box<dyn Battle>, Problem> {
    let mut book = Book::of(battle.rules())?;
    book.unseen_units.on &= battle.table().map.is_some();
    Ok(if book.hidden_strengths.on || book.unseen_units.on {
        Box::new(battle::Fogged::new(battle, book))
    } else {
        Box::new(battle)
    })
}

//! What must hold of any umpired game, wherever it has got to.

use linstock_core::contract::{Battle, Shelf, Staging};
use linstock_core::scenario::Part;
use linstock_core::view::Presence;
use linstock_core::{Source, UnitId};
use linstock_game::umpire::survivors;
use linstock_game::{Game, Holder};
use std::collections::BTreeMap;

/// Each side's strength, leaders apart. A battery counts its guns, for its crews are made up between battles.
fn muster(battle: &dyn Battle) -> [u64; 2] {
    let (units, cards) = (&battle.scenario().units, battle.view(None).units);
    let mut listings: BTreeMap<u16, Vec<UnitId>> = BTreeMap::new();
    UnitId::all(units.len())
        .for_each(|unit| listings.entry(units[unit.index()].listing).or_default().push(unit));
    let mut strength = [0; 2];
    for pieces in listings.values().filter(|pieces| units[pieces[0].index()].part != Part::Leader) {
        let Some(keys) = battle.survivors(pieces) else { continue };
        let left = cards.iter().filter(|card| pieces.contains(&card.unit) && card.presence != Presence::Lost);
        let models = || Some(keys.get("models")?.as_array()?.len() as u64);
        let guns = keys.get("guns").and_then(|guns| guns.as_u64()).or_else(models);
        strength[units[pieces[0].index()].side.index()] +=
            guns.unwrap_or(left.map(|card| u64::from(card.strength)).sum());
    }
    strength
}

/// It can be saved, and its survivors can take the field again, no stronger than they were left.
pub fn carried_over(shelf: Shelf, game: &Game) -> crate::Checked {
    let again =
        Game::load(shelf, &Source::new("the save", &game.save())).map_err(|problem| problem.to_string())?;
    if again.desk(Holder::Umpire, usize::MAX) != game.desk(Holder::Umpire, usize::MAX)
        || again.divergence().is_some()
    {
        return Err(format!("it does not load as it was saved: {:?}", again.divergence()));
    }
    let left = muster(game.battle());
    // A side that was wiped out has no next battle.
    if left.contains(&0) {
        return Ok(());
    }
    let text =
        survivors(shelf, game.battle(), game.source(), "After").map_err(|problem| problem.to_string())?;
    let staging = Staging { no_map: true, free_deployment: false };
    let next: Box<dyn Battle> = shelf
        .open(&Source::new("survivors", &text), &[], staging)
        .map_err(|problem| format!("{problem}\n{text}"))?;
    let raised = muster(&*next);
    let whole = !text.contains("Left out, as the rules");
    match (0..2).all(|side| raised[side] <= left[side]) && (raised == left || !whole) {
        true => Ok(()),
        false => Err(format!("{left:?} were left, but the roster has {raised:?}")),
    }
}

//! Format 1 numbered a game once for everybody, and is otherwise the same as format 2.

use crate::edition::Edition;
use crate::game;
use crate::seats::Chair;
use crate::umpire::Said;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    version: u64,
    dice_position: u64,
    advice_asked: u64,
    chairs: Vec<Chair>,
    cuts: Vec<[usize; 2]>,
    #[serde(default)]
    backlog: Vec<Said>,
}

impl From<Ledger> for game::Ledger {
    fn from(Ledger { version, dice_position, advice_asked, chairs, cuts, backlog }: Ledger) -> game::Ledger {
        let edition = |side: usize| Edition {
            version,
            cuts: cuts.iter().filter_map(|kept| kept.get(side)).copied().collect(),
        };
        let editions = std::array::from_fn(edition);
        game::Ledger { version, dice_position, advice_asked, chairs, editions, backlog, ..Default::default() }
    }
}

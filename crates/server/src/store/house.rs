//! House rules that are kept under a name.

use super::Store;
use crate::failure::{Failure, Outcome};
use crate::wire::HouseSet;

impl Store {
    pub fn house_sets(&self) -> Outcome<Vec<HouseSet>> {
        self.read(|work| {
            let mut query =
                work.prepare("SELECT ruleset, name, text FROM house_rules ORDER BY ruleset, name")?;
            let sets = query.query_map([], |row| {
                Ok(HouseSet { ruleset: row.get(0)?, name: row.get(1)?, text: row.get(2)? })
            })?;
            Ok(sets.collect::<Result<_, _>>()?)
        })
    }

    pub fn keep_house_set(&self, HouseSet { ruleset, name, text }: &HouseSet) -> Outcome<()> {
        self.write(|work| {
            Ok(work.execute("REPLACE INTO house_rules VALUES (?, ?, ?)", [ruleset, name, text]).map(drop)?)
        })
    }

    pub fn discard_house_set(&self, ruleset: &str, name: &str) -> Outcome<()> {
        self.write(|work| {
            match work.execute("DELETE FROM house_rules WHERE ruleset = ? AND name = ?", [ruleset, name])? {
                0 => Err(Failure::not_found("There are no house rules of that name.")),
                _ => Ok(()),
            }
        })
    }
}

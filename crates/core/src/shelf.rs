//! The rule sets that a program offers, and opening a battle under one of them.

use crate::contract::{Battle, Ruleset, Staging};
use crate::pre_battle::PreBattle;
use crate::scenario::Draft;
use crate::{Problem, Source};

#[derive(Clone, Copy)]
pub struct Shelf(pub &'static [&'static dyn Ruleset]);

impl Shelf {
    pub fn ruleset(self, id: &str) -> Result<&'static dyn Ruleset, Problem> {
        let ruleset = self.0.iter().copied().find(|ruleset| ruleset.about().id == id);
        ruleset
            .ok_or_else(|| Problem::unknown("rule set", id, self.0.iter().map(|ruleset| ruleset.about().id)))
    }

    pub fn pre_battle(self, id: &str) -> Result<PreBattle, Problem> {
        self.ruleset(id)?.pre_battle().ok_or_else(|| {
            Problem::new(format!("`{id}` has no pre-battle sequence"), "start from one of its scenarios")
        })
    }

    pub fn scenario_ids(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().flat_map(|ruleset| ruleset.scenarios()).map(|(id, _)| *id)
    }

    /// A built-in scenario's text, named by its id.
    pub fn scenario(self, id: &str) -> Result<Source, Problem> {
        let found = self.0.iter().flat_map(|ruleset| ruleset.scenarios()).find(|(known, _)| *known == id);
        found
            .map(|(id, text)| Source::new(id, text))
            .ok_or_else(|| Problem::unknown("scenario", id, self.scenario_ids()))
    }

    /// The rule set that a house-rule file is for, once the file is found to be sound.
    pub fn check_house(self, house: &Source) -> Result<&'static dyn Ruleset, Problem> {
        let mut file = crate::entry::Entry::parse(house)?;
        let id: String = file.need("ruleset")?;
        let ruleset = self.ruleset(&id).map_err(|problem| problem.at(file.place_of("ruleset")))?;
        ruleset.rulebook().clone().apply(file).map(|()| ruleset)
    }

    /// Sets a battle up. Values apply in this order: the rulebook, the scenario, each house-rule file.
    pub fn open(
        self,
        scenario: &Source,
        house: &[Source],
        staging: Staging,
    ) -> Result<Box<dyn Battle>, Problem> {
        self.stage(Draft::read(scenario)?, house, staging)
    }

    pub fn stage(self, draft: Draft, house: &[Source], staging: Staging) -> Result<Box<dyn Battle>, Problem> {
        if draft.is_roster && !staging.no_map {
            let cure = "add it and each unit's `at`, or umpire this roster at a real table";
            return Err(Problem { cure: cure.to_owned(), ..draft.file.missing("table") });
        }
        let ruleset = self
            .ruleset(&draft.scenario.ruleset)
            .map_err(|problem| problem.at(draft.file.place_of("ruleset")))?;
        let mut rules = ruleset.rulebook().clone();
        rules.apply(draft.rules.clone())?;
        house.iter().try_for_each(|file| rules.apply_file(file))?;
        ruleset.muster(draft, rules, staging)
    }
}

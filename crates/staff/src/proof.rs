//! All that the editor shows of a scenario: its faults, its pieces, their working and their totals.

use crate::Staff;
use crate::doc::{Path, Role, role, side_of, to_key, to_side};
use crate::trial::{Mustering, Trial};
use crate::wire::{Doc, Flaw, Mustered, Proof, Total};
use linstock_core::margin::{Jottings, Key};
use linstock_core::terrain::Terrains;
use linstock_core::{Side, Source};
use std::collections::BTreeMap;

type Pages = BTreeMap<Path, Jottings>;

fn totals(doc: &Doc, pages: &Pages, side: Side) -> Vec<Total> {
    let units = doc.army(side).iter().filter(|path| role(path) == Some(Role::Unit)).count();
    let mut totals =
        ["units", "men", "guns"].map(|label| Total { label: label.to_owned(), value: 0.0 }).to_vec();
    totals[0].value = units as f64;
    let own = pages.iter().filter(|(path, _)| side_of(path) == Some(side));
    for &(label, amount) in own.flat_map(|(_, page)| &page.tallies) {
        match totals.iter_mut().find(|total| total.label == label) {
            Some(total) => total.value += amount,
            None => totals.push(Total { label: label.to_owned(), value: amount }),
        }
    }
    totals
}

/// `setup`, then each side with its commands and their members.
fn tables(doc: &Doc) -> Vec<Path> {
    let commands =
        |side| doc.commands(side).into_iter().flat_map(|it| [vec![it.clone()], doc.members(&it)].concat());
    let sides = Side::BOTH.into_iter().flat_map(|side| [to_side(side)].into_iter().chain(commands(side)));
    [to_key(&[], "setup")].into_iter().chain(sides).collect()
}

impl Staff<'_> {
    pub fn proof(self, doc: &Doc) -> Proof {
        let mut trial = Trial::new(self, doc);
        let mustering = trial.muster().map(|bare| trial.lay_out().unwrap_or(bare));
        let (written, no_pages) = (doc.written(), Pages::new());
        let pages = mustering.as_ref().map_or(&no_pages, |mustering| &mustering.pages);
        let pieces = mustering.as_ref().map(Mustering::pieces).unwrap_or_default();
        let cards = mustering.iter().flat_map(|mustering| mustering.battle.view(None).units);
        let mut cards: BTreeMap<_, _> = cards.map(|card| (card.unit, card)).collect();

        let (mut forms, mut samples): (Vec<Vec<Key>>, _) = (Vec::new(), None);
        let glossary = self.recruiter(doc).map(|recruiter| recruiter.glossary()).unwrap_or_default();
        let mut mustered = Vec::new();
        for path in tables(doc) {
            let page = pages.get(&path);
            let is_faulty = trial
                .faults
                .iter()
                .any(|flaw| flaw.path.starts_with(&path) && flaw.path.len() <= path.len() + 1);
            let keys = match page {
                Some(page) => page.keys.clone(),
                None if is_faulty || mustering.is_none() => samples
                    .get_or_insert_with(|| self.sample_keys(doc))
                    .get(&role(&path))
                    .cloned()
                    .unwrap_or_default(),
                None => Vec::new(),
            };
            mustered.push(Mustered {
                form: file_form(&mut forms, keys, &path, glossary),
                pieces: pieces
                    .get(&path)
                    .into_iter()
                    .flatten()
                    .filter_map(|token| cards.remove(&token.unit))
                    .collect(),
                working: page.map(|page| page.working.clone()).unwrap_or_default(),
                path,
            });
        }
        Proof {
            faults: trial
                .faults
                .into_iter()
                .map(|flaw| Flaw { line: written.line_of(&flaw.path), ..flaw })
                .collect(),
            file: written.text,
            scenario: mustering
                .as_ref()
                .filter(|_| doc.table().is_some())
                .map(|it| it.battle.scenario().clone()),
            tokens: pieces.into_values().flatten().collect(),
            tables: mustered,
            forms,
            kinds: pages.get(&Path::new()).map_or(Terrains::ALL, |page| page.ground).iter().collect(),
            totals: Side::BOTH.map(|side| totals(doc, pages, side)),
            advice: pages.values().flat_map(|page| page.counsel.clone()).collect(),
        }
    }

    /// For a table that could not be read: the keys that its like have in the built-in scenarios.
    fn sample_keys(self, doc: &Doc) -> BTreeMap<Option<Role>, Vec<Key>> {
        let mut all: BTreeMap<_, Vec<Key>> = BTreeMap::new();
        for (id, text) in self.ruleset(doc).map(|ruleset| ruleset.scenarios()).unwrap_or_default() {
            let sample = Doc::read(&Source::new(id, text)).ok();
            let pages = sample.and_then(|sample| Trial::new(self, &sample).muster()).map(|it| it.pages);
            for (path, page) in pages.unwrap_or_default() {
                let known = all.entry(role(&path)).or_default();
                for key in page.keys {
                    if known.iter().all(|known| known.name != key.name) {
                        known.push(key);
                    }
                }
            }
        }
        all
    }
}

/// Finds or adds a list of keys among `forms`, with the rule set's words for each.
fn file_form(forms: &mut Vec<Vec<Key>>, mut keys: Vec<Key>, path: &Path, glossary: &[(&str, &str)]) -> usize {
    let gloss = |name: &str| glossary.iter().find(|known| known.0 == name).map(|known| known.1);
    for key in &mut keys {
        let own = gloss(&format!("setup.{}", key.name)).filter(|_| role(path) == Some(Role::Setup));
        key.help = own.or(gloss(&key.name)).unwrap_or_default().to_owned();
    }
    // The glossary has the keys that matter most first.
    keys.sort_by_key(|key| glossary.iter().position(|known| known.1 == key.help));
    forms.iter().position(|form| *form == keys).unwrap_or_else(|| {
        forms.push(keys);
        forms.len() - 1
    })
}

//! Odds that are worked out once for all the battles of a scenario.

use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::sync::{PoisonError, RwLock};

const MOST_REMEMBERED: usize = 100_000;

/// A key must hold all that bears on its value, or one game would change the next.
#[derive(Debug)]
pub struct Memo<K, V>(RwLock<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Memo<K, V> {
        Memo(RwLock::default())
    }
}

impl<K: Eq + Hash, V: Copy> Memo<K, V> {
    pub fn recall(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        if let Some(&known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return known;
        }
        let value = work_out();
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_REMEMBERED {
            known.clear();
        }
        *known.entry(key).or_insert(value)
    }
}

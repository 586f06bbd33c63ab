//! The tokens in links. Only their hashes are kept.

use crate::failure::{Failure, Outcome};
use linstock_game::Holder;
use sha2::{Digest, Sha256};

pub type Hash = [u8; 32];

#[derive(Clone, Copy, PartialEq)]
pub struct Key {
    pub hash: Hash,
    pub holder: Holder,
}

impl Key {
    /// With its token, which cannot be had again.
    pub fn cut(holder: Holder) -> Outcome<(Key, String)> {
        token().map(|token| (Key { hash: hash(&token), holder }, token))
    }

    /// Hashes are compared, so the time that it takes tells nothing of a token.
    pub fn find(keys: &[Key], token: &str) -> Option<Key> {
        let given = hash(token);
        keys.iter().find(|key| key.hash == given).copied()
    }
}

/// 192 bits.
pub fn token() -> Outcome<String> {
    random_hex::<24>()
}

pub fn hash(token: &str) -> Hash {
    Sha256::digest(token).into()
}

pub fn random_hex<const BYTES: usize>() -> Outcome<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Failure::internal)?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// 53 bits, so that any program that reads JSON can read a save's seed.
pub fn drawn_seed() -> Outcome<u64> {
    getrandom::u64().map(|bits| bits >> 11).map_err(Failure::internal)
}

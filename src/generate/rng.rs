//! The generators' only source of randomness.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

/// Draws from the raw stream, so that a seed means the same in every release of `rand`.
pub struct SeededRng(ChaCha8Rng);

impl SeededRng {
    /// `user` keeps two generators from making the same draws for one seed.
    pub fn new(user: &str, seed: u64) -> Self {
        let key = Sha256::digest(format!("{user} {seed}"));
        Self(ChaCha8Rng::from_seed(key.into()))
    }

    /// A number in `0..bound`, or 0 if there is none.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound.max(1) as u64) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn pick_weighted<'a, T>(
        &mut self,
        items: &'a [T],
        weight: impl Fn(&T) -> usize,
    ) -> Option<&'a T> {
        let draw = self.below(items.iter().map(&weight).sum());
        let mut passed = 0;
        items.iter().find(|item| {
            passed += weight(item);
            draw < passed
        })
    }
}

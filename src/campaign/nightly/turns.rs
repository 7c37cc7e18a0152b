//! Gives the tests of stability their share of a campaign, and each checker an equal part of it.

use std::time::Duration;

use crate::campaign::stability::Stability;
use crate::checkers::CheckerSet;

/// They get one part in so many of the lanes' time.
const SHARE: u32 = 16;
/// None starts before the first findings are stored.
const FIRST_TURN: Duration = Duration::from_mins(2);

/// A checker's tests, and the time that they have had.
pub struct Turn {
    pub stability: Stability,
    spent: Duration,
}

#[derive(Default)]
pub struct StabilityTurns {
    waiting: Vec<Turn>,
    is_under_way: bool,
}

impl StabilityTurns {
    pub fn for_all_of(checkers: &CheckerSet) -> Self {
        let ids = checkers.ids();
        let accused = (0..ids.len()).filter(|&it| !ids[it].is_reference);
        let turn = |checker| Turn {
            stability: Stability::of(checkers, checker),
            spent: Duration::ZERO,
        };
        Self {
            waiting: accused.map(turn).collect(),
            is_under_way: false,
        }
    }

    /// The checker that has had least, if it is time for one. The lane must then call `finish`.
    pub fn next(&mut self, elapsed: Duration, lanes: usize) -> Option<Turn> {
        let spent: Duration = self.waiting.iter().map(|it| it.spent).sum();
        if self.is_under_way || elapsed < FIRST_TURN || spent * SHARE >= elapsed * lanes as u32 {
            return None;
        }
        let least = (0..self.waiting.len()).min_by_key(|&it| self.waiting[it].spent)?;
        self.is_under_way = true;
        Some(self.waiting.remove(least))
    }

    pub fn finish(&mut self, mut turn: Turn, took: Duration) {
        turn.spent += took;
        self.waiting.push(turn);
        self.is_under_way = false;
    }
}

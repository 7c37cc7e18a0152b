//! How a checker's cost grows with the size of a program.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// All times are seconds of CPU, beyond those that the checker needs for an empty program.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Growth {
    /// By size, at those that the checker finished.
    pub seconds: BTreeMap<usize, f64>,
    /// The smallest size at which it needs more than `Growth::THRESHOLD`.
    pub smallest_size: usize,
    /// The size of the stored program, on which it runs out of time or memory.
    pub size: usize,
    /// What the checkers that stay flat need at the family's largest size, which is no smaller.
    pub others: BTreeMap<String, f64>,
}

impl Growth {
    pub const THRESHOLD: f64 = 1.0;
    /// Shorter times are mostly noise.
    const LEAST_TELLING: f64 = 0.02;

    /// The size at which the cost reaches `seconds`, if it goes on growing by the same factor a step.
    #[expect(clippy::cast_sign_loss, reason = "the cost is growing")]
    pub fn size_for(&self, seconds: f64) -> Option<usize> {
        let mut telling = self
            .seconds
            .iter()
            .filter(|it| *it.1 >= Self::LEAST_TELLING);
        let ((&last_size, &last), (&size, &cost)) = (telling.next_back()?, telling.next_back()?);
        let per_step = (last / cost).ln() / (last_size - size) as f64;
        let steps = (per_step > 0.0).then(|| ((seconds / last).ln() / per_step).ceil() as usize)?;
        Some(last_size.saturating_add(steps).max(self.smallest_size))
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (size, seconds) in &self.seconds {
            write!(formatter, "{seconds:.2} s of CPU at size {size}, ")?;
        }
        let (threshold, smallest, size) = (Self::THRESHOLD, self.smallest_size, self.size);
        let others: Vec<String> = self
            .others
            .iter()
            .map(|(name, it)| format!("{name} {it:.2} s"))
            .collect();
        write!(
            formatter,
            "over {threshold} s from size {smallest} on. This program has size {size}. At the largest size, \
             others need: {}.",
            others.join(", ")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cost_that_doubles_is_extrapolated_and_a_flat_one_is_not() {
        let growth = |seconds: [(usize, f64); 3]| Growth {
            seconds: seconds.into(),
            smallest_size: 13,
            size: 0,
            others: BTreeMap::new(),
        };
        assert_eq!(
            growth([(4, 0.0), (10, 0.2), (12, 0.8)]).size_for(20.0),
            Some(17)
        );
        assert_eq!(
            growth([(4, 0.0), (10, 0.5), (12, 0.5)]).size_for(20.0),
            None
        );
    }
}

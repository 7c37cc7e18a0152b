//! Splits a campaign between machines.

use std::fmt;
use std::str::FromStr;

use crate::model::program::Program;

/// Every shard generates all programs and drops those of the others. With more shards than this,
/// that would cost more than checking its own.
const MAX_SHARDS: usize = 256;

/// Part `index` of `count`, from 1. A program's hash decides its part, so parts never overlap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn count(self) -> usize {
        self.count
    }

    pub fn holds(self, program: &Program) -> bool {
        self.holds_id(&program.id)
    }

    /// `id` is a `short_hash`.
    pub fn holds_id(self, id: &str) -> bool {
        let hash = u64::from_str_radix(id, 16).unwrap_or_default();
        (hash % self.count as u64) as usize + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/');
        match numbers.map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) && count <= MAX_SHARDS => {
                Ok(Self { index, count })
            }
            _ => Err(format!(
                "write it as I/N, such as 2/4, with I from 1 to N and N at most {MAX_SHARDS}"
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

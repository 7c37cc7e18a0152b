//! Picks the programs that are worth the slow checkers and the judge, by what the quick ones said.
//!
//! Programs are sorted into *kinds*: by their generator, and by the rules that the quick checkers
//! report where they disagree. Those on which they agree are one more kind for each generator,
//! since a slow checker may be wrong alone. A kind that keeps bringing nothing new is thinned out,
//! down to one program in twelve, but never dropped. One new fault restores it. Seeds are never
//! skipped.
//!
//! The quick checkers are ty, pyrefly and zuban. They see every program.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::feedback::combination;
use crate::model::evaluation::ProgramResult;

/// What a program costs that is only checked, and one that is also judged.
const CHECKING: u16 = 1;
const JUDGING: u16 = 6;
/// Each time a kind has cost this much and brought nothing new, one more in a row is skipped.
const WASTE_PER_SKIP: u16 = 24;
const MOST_SKIPPED: u16 = 11;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kind(u64);

/// What came of a program that was admitted.
#[derive(Debug, Clone, Copy)]
pub enum Fate {
    /// All the checkers agree, so it was not judged.
    Agreed,
    NothingNew,
    New,
}

#[derive(Default)]
pub struct Screen(HashMap<Kind, Record>);

#[derive(Default)]
struct Record {
    /// The cost since the last program that brought something new.
    waste: u16,
    /// How many were skipped since the last that was admitted.
    skipped: u16,
}

impl Kind {
    /// One for each disputed site and each crash in `compared`, or else the one for agreement.
    pub fn all_of(compared: &ProgramResult) -> Vec<Self> {
        let generator = &compared.provenance.generator;
        let sites = compared.sites.iter();
        let disputed = sites.filter(|site| site.divergent || site.differs_in_precision);
        let failures = compared.failures.iter();
        let mut kinds: Vec<Self> = (disputed.map(|site| Self::of((generator, combination(site)))))
            .chain(failures.map(|it| Self::of((&it.checker, it.failure.signature.to_string()))))
            .collect();
        if kinds.is_empty() {
            kinds.push(Self::of(generator));
        }
        kinds.sort_by_key(|kind| kind.0);
        kinds.dedup();
        kinds
    }

    fn of(parts: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        parts.hash(&mut hasher);
        Self(hasher.finish())
    }
}

impl Screen {
    /// Whether it is the turn of any of a program's kinds.
    pub fn admits(&mut self, kinds: &[Kind]) -> bool {
        let is_due = |it: &Record| it.skipped >= (it.waste / WASTE_PER_SKIP).min(MOST_SKIPPED);
        let is_admitted = kinds.iter().any(|kind| self.0.get(kind).is_none_or(is_due));
        for &kind in kinds {
            let record = self.0.entry(kind).or_default();
            record.skipped = if is_admitted { 0 } else { record.skipped + 1 };
        }
        is_admitted
    }

    pub fn note(&mut self, kinds: &[Kind], fate: Fate) {
        for &kind in kinds {
            let record = self.0.entry(kind).or_default();
            record.waste = match fate {
                Fate::Agreed => record.waste.saturating_add(CHECKING),
                Fate::NothingNew => record.waste.saturating_add(JUDGING),
                Fate::New => 0,
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Fate, Kind, MOST_SKIPPED, Screen};

    fn admitted(screen: &mut Screen, kinds: &[Kind], programs: u16) -> usize {
        (0..programs).filter(|_| screen.admits(kinds)).count()
    }

    #[test]
    fn a_kind_that_brings_nothing_is_thinned_out_until_it_brings_something() {
        let (mut screen, stale, fresh) = (Screen::default(), Kind::of("a"), Kind::of("b"));
        assert_eq!(admitted(&mut screen, &[stale], 10), 10);
        (0..100_000).for_each(|_| screen.note(&[stale], Fate::NothingNew));
        assert_eq!(admitted(&mut screen, &[stale], 10 * (MOST_SKIPPED + 1)), 10);
        assert_eq!(admitted(&mut screen, &[stale, fresh], 10), 10);
        screen.note(&[stale], Fate::New);
        assert_eq!(admitted(&mut screen, &[stale], 10), 10);
    }
}

//! Gives the scaling families their share of a campaign, and remembers which are done.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Plan;
use super::logbook::Logbook;
use crate::generate::Family;
use crate::model::program::short_hash;

/// The families get one part in so many of the lanes' time.
const SHARE: u32 = 8;
/// One family can take a minute, so none starts before the first findings are stored.
const FIRST_TURN: Duration = Duration::from_mins(1);

type Versions = BTreeMap<String, String>;

/// `<workspace>/scaling.json`.
#[derive(Default, Serialize, Deserialize)]
struct Done {
    /// The checkers that each family was last measured on.
    families: BTreeMap<String, Versions>,
}

pub struct FamilyQueue<'a> {
    due: VecDeque<&'a Family>,
    /// Nothing else was selected, so the families get all the time.
    is_alone: bool,
    checkers: Versions,
    done: Logbook<Done>,
    spent: Duration,
    under_way: usize,
}

impl<'a> FamilyQueue<'a> {
    pub fn open(
        plan: &Plan<'_>,
        mut families: Vec<&'a Family>,
        checkers: Versions,
        is_alone: bool,
    ) -> Self {
        let done: Logbook<Done> = Logbook::open(plan.workspace.join("scaling.json"));
        let measured = &done.content.families;
        families.retain(|it| plan.shard.holds_id(&short_hash(&it.name())));
        families.retain(|it| measured.get(&it.name()) != Some(&checkers));
        families.sort_by_key(|it| measured.contains_key(&it.name()));
        Self {
            due: families.into(),
            is_alone,
            checkers,
            done,
            spent: Duration::ZERO,
            under_way: 0,
        }
    }

    /// The family to measure now, if it is their turn. The lane must then call `finish`.
    pub fn next(&mut self, elapsed: Duration, lanes: usize) -> Option<&'a Family> {
        let is_owed = elapsed >= FIRST_TURN && self.spent * SHARE < elapsed * lanes as u32;
        let family =
            (self.is_alone || is_owed && self.under_way == 0).then(|| self.due.pop_front())??;
        self.under_way += 1;
        Some(family)
    }

    pub fn finish(&mut self, family: &Family, took: Duration) -> Result<()> {
        (self.spent, self.under_way) = (self.spent + took, self.under_way - 1);
        (self.done.content.families).insert(family.name(), self.checkers.clone());
        self.done.save()
    }
}

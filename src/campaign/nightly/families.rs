//! Gives the scaling families their share of a campaign, and remembers which are done.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Plan;
use crate::generate::Family;
use crate::model::program::short_hash;
use crate::report::terminal::name_damaged;
use crate::store::files::{read_json, write_json};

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
    done: Done,
    /// `None` if that file is damaged. It is then left as it is.
    file: Option<PathBuf>,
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
        let path = plan.workspace.join("scaling.json");
        let stored = if path.exists() {
            read_json(&path)
        } else {
            Ok(Done::default())
        };
        let stored = stored.inspect_err(name_damaged).ok();
        let file = stored.is_some().then_some(path);
        let done: Done = stored.unwrap_or_default();
        families.retain(|it| plan.shard.holds_id(&short_hash(&it.name())));
        families.retain(|it| done.families.get(&it.name()) != Some(&checkers));
        families.sort_by_key(|it| done.families.contains_key(&it.name()));
        Self {
            due: families.into(),
            is_alone,
            checkers,
            done,
            file,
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
        self.done
            .families
            .insert(family.name(), self.checkers.clone());
        self.file
            .as_ref()
            .map_or(Ok(()), |path| write_json(path, &self.done))
    }
}

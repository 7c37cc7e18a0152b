//! The mining that `full` and `nightly` do before they start.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};

use super::trackers::{default_repos, names_of};
use super::{Miner, SEEDS_PER_REPO, WaitLimit};
use crate::process::Stopped;
use crate::report::terminal::{count, name_damaged, say};
use crate::store::seeds::IssueIndex;

/// Less than a day, so that a daily job mines every time, even if it starts a little early.
const FRESH_FOR: SignedDuration = SignedDuration::from_hours(20);
const FIRST_ANSWER_TIME: Duration = Duration::from_secs(8);
const TOTAL_TIME: Duration = Duration::from_secs(40);

/// Mines those of the five trackers that were not mined lately. A failure is reported in one line
/// on standard error, and the run goes on. Only Ctrl-C or a deadline gives an error.
pub fn refresh(workspace: &Path) -> Result<()> {
    let repos = stale_repos(workspace);
    if repos.is_empty() {
        return Ok(());
    }
    let wait_limit = WaitLimit::Total {
        first_answer: FIRST_ANSWER_TIME,
        end: Instant::now() + TOTAL_TIME,
    };
    let miner = Miner::new(workspace, Some(wait_limit), SEEDS_PER_REPO, false);
    let ending = miner.and_then(|mut miner| {
        let ending = miner.fetch(&repos);
        let new: usize = miner.summaries.iter().map(|repo| repo.new_seeds).sum();
        if new > 0 {
            let seeds = count(new, "new seed");
            say(format_args!("Mined {seeds} from the trackers."));
        }
        ending
    });
    match ending {
        Err(error) if Stopped::behind(&error).is_some() => return Err(error),
        Err(error) => say(format_args!("Going on with the stored seeds: {error:#}.")),
        Ok(()) => {}
    }
    Ok(())
}

/// The least recently mined comes first, in case the rate limit cuts mining short.
fn stale_repos(workspace: &Path) -> Vec<String> {
    let is_stale = |time| Timestamp::now().duration_since(time).abs() > FRESH_FOR;
    let mut stale = Vec::new();
    for repo in default_repos() {
        match IssueIndex::open(workspace, &names_of(&repo)) {
            Ok(index) if index.mined.is_none_or(is_stale) => stale.push((index.mined, repo)),
            Ok(_) => {}
            Err(error) => name_damaged(&error),
        }
    }
    stale.sort_by_key(|(mined, _)| *mined);
    stale.into_iter().map(|(_, repo)| repo).collect()
}

//! Collects seed programs from the checkers' issue trackers.

mod classify;
mod collector;
pub mod extract;
mod github;
mod pager;
mod summary;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use jiff::{SignedDuration, Timestamp};

use crate::model::seed::State;
use crate::process::Stopped;
use crate::report::progress;
use crate::report::terminal::{count, say};
use crate::store::seeds::IssueIndex;
use collector::SeedCollector;
pub use github::WaitLimit;
use github::{Fetcher, GitHubIssue};
use pager::{NoTracker, Pager};
use summary::IssueSkip;
pub use summary::RepoSummary;

pub const SEEDS_PER_REPO: usize = 5;
const FRESH_FOR: SignedDuration = SignedDuration::from_hours(24);
const BEFORE_A_RUN: WaitLimit = WaitLimit::Total {
    first_answer: Duration::from_secs(4),
    rest: Duration::from_secs(30),
};

pub struct Miner<'a> {
    workspace: &'a Path,
    fetcher: Fetcher,
    fingerprints: BTreeSet<String>,
    per_repo: usize,
    with_open: bool,
    /// One for each repository tried so far, also after an error.
    pub summaries: Vec<RepoSummary>,
}

/// Mines the five trackers where that was last done over a day ago. A trouble costs one line on
/// standard error; the only error is a stop.
pub fn refresh(workspace: &Path) -> Result<()> {
    let mut summaries = Vec::new();
    let ending = mine_stale(workspace, &mut summaries);
    let new: usize = summaries.iter().map(|summary| summary.new_seeds).sum();
    if new > 0 {
        say(format_args!(
            "Mined {} from the trackers.",
            count(new, "new seed")
        ));
    }
    match ending {
        Err(error) if Stopped::behind(&error).is_some() => return Err(error),
        Err(error) => say(format_args!("Going on with the seeds at hand: {error:#}.")),
        Ok(()) => {}
    }
    Ok(())
}

fn mine_stale(workspace: &Path, summaries: &mut Vec<RepoSummary>) -> Result<()> {
    let mut stale = Vec::new();
    for repo in default_repos() {
        let mined = IssueIndex::open(workspace, &repo)?.mined;
        if mined.is_none_or(|time| Timestamp::now().duration_since(time).abs() > FRESH_FOR) {
            stale.push((mined, repo));
        }
    }
    if stale.is_empty() {
        return Ok(());
    }
    // The longest neglected goes first, in case the rate limit cuts this short.
    stale.sort_by_key(|(mined, _)| *mined);
    let repos: Vec<String> = stale.into_iter().map(|(_, repo)| repo).collect();
    let mut miner = Miner::new(workspace, Some(BEFORE_A_RUN), SEEDS_PER_REPO, false)?;
    let ending = miner.fetch(&repos);
    *summaries = miner.summaries;
    ending
}

pub fn default_repos() -> Vec<String> {
    classify::TRACKERS
        .iter()
        .map(|it| it.repo.to_owned())
        .collect()
}

/// `owner/name`, from that, from the repository's address, or from the name of a checker.
pub fn repo_named(given: &str) -> Result<String> {
    let repo = given
        .trim_start_matches("https://github.com/")
        .trim_end_matches('/');
    let mut trackers = classify::TRACKERS.iter();
    if let Some(tracker) = trackers.find(|it| it.checker.name() == repo) {
        return Ok(tracker.repo.to_owned());
    }
    let is_step = |step: &str| {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        !step.trim_matches('.').is_empty() && step.len() <= 100 && step.chars().all(is_allowed)
    };
    ensure!(
        repo.split_once('/')
            .is_some_and(|(owner, name)| is_step(owner) && is_step(name)),
        "{given} is not a repository; write it like python/mypy"
    );
    Ok(repo.to_lowercase())
}

impl<'a> Miner<'a> {
    /// Without `wait_limit` it contacts nothing.
    pub fn new(
        workspace: &'a Path,
        wait_limit: Option<WaitLimit>,
        per_repo: usize,
        with_open: bool,
    ) -> Result<Self> {
        let trackers = IssueIndex::all(workspace)?.into_iter();
        Ok(Self {
            workspace,
            fingerprints: trackers.flat_map(|tracker| tracker.fingerprints).collect(),
            fetcher: Fetcher::new(workspace, wait_limit)?,
            per_repo,
            with_open,
            summaries: Vec::new(),
        })
    }

    pub fn requests(&self) -> usize {
        self.fetcher
            .github
            .as_ref()
            .map_or(0, |github| github.requests)
    }

    /// A fault in one repository is returned after the others have been mined.
    pub fn fetch(&mut self, repos: &[String]) -> Result<()> {
        let with_open = self.with_open;
        let mut ending = Ok(());
        for repo in repos {
            let _spinner = progress::spinner(&format!("Mining {repo}"));
            let outcome = self.in_repo(repo, |collector| {
                let walked = Pager::walk(collector, State::Closed);
                // A tracker that has gone is not worth asking for before every run.
                let is_gone = walked.as_ref().is_err_and(anyhow::Error::is::<NoTracker>);
                if walked.is_ok() || is_gone && classify::checker_of(repo).is_some() {
                    collector.index.mined = Some(Timestamp::now());
                }
                walked?;
                if with_open {
                    Pager::walk(collector, State::Open)?;
                }
                Ok(())
            });
            match outcome {
                Err(error) if github::stops_all_mining(&error) => return Err(error),
                outcome => {
                    ending = ending.and(outcome.with_context(|| format!("cannot mine {repo}")));
                }
            }
        }
        ending
    }

    /// `repos` picks among the issues, and its one entry is the home of those without an address.
    pub fn import(&mut self, exports: &[PathBuf], repos: &[String]) -> Result<()> {
        let mut by_repo: BTreeMap<String, Vec<GitHubIssue>> = BTreeMap::new();
        for path in exports {
            for issue in GitHubIssue::read_export(path)? {
                let repo = match (issue.repo(), repos) {
                    (Some(repo), _) => repo_named(&repo).ok(),
                    (None, [only]) => Some(only.clone()),
                    (None, _) => None,
                };
                let repo = repo.with_context(|| {
                    let shown = path.display();
                    format!("an issue in {shown} has no address; export `url`, or pass one --repo")
                })?;
                if repos.is_empty() || repos.contains(&repo) {
                    by_repo.entry(repo).or_default().push(issue);
                }
            }
        }
        let with_open = self.with_open;
        for (repo, mut issues) in by_repo {
            self.in_repo(&repo, |collector| {
                let all = issues.len();
                issues.retain(|issue| with_open || issue.state == State::Closed);
                if all > issues.len() {
                    let skipped = &mut collector.summary.skipped_issues;
                    skipped.insert(IssueSkip::Open, all - issues.len());
                }
                collector.collect(issues, |_| false).map(drop)
            })?;
        }
        Ok(())
    }

    fn in_repo(
        &mut self,
        repo: &str,
        work: impl FnOnce(&mut SeedCollector<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut collector = SeedCollector {
            workspace: self.workspace,
            fetcher: &mut self.fetcher,
            fingerprints: &mut self.fingerprints,
            per_repo: self.per_repo,
            index: IssueIndex::open(self.workspace, repo)?,
            summary: RepoSummary::default(),
        };
        let ending = work(&mut collector);
        let SeedCollector { index, summary, .. } = collector;
        if summary.issues_read > 0 || index.mined.is_some() {
            index.save(self.workspace)?;
        }
        self.summaries.push(RepoSummary {
            repo: repo.to_owned(),
            seeds: index.seed_count(),
            indexed: index.issues.len(),
            problem: ending.as_ref().err().map(|error| format!("{error:#}")),
            ..summary
        });
        ending
    }
}

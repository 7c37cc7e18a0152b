//! Collects seed programs from the checkers' issue trackers, and from their test suites (`suites`).
//!
//! `pager` lists a repository's issues, `classify` picks the confirmed bugs, `extract` finds their
//! code, and `collector` stores it.

mod classify;
mod collector;
pub mod conformance;
pub mod extract;
mod github;
mod pager;
mod refresh;
pub mod suites;
mod summary;
mod trackers;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::Timestamp;

use crate::model::seed::State;
use crate::report::progress;
use crate::report::terminal::name_damaged;
use crate::store::seeds::IssueIndex;
use collector::SeedCollector;
pub use github::WaitLimit;
use github::{Fetcher, GitHubIssue, read_export, stops_all_mining};
use pager::{NoTracker, Pager};
pub use refresh::refresh;
use summary::IssueSkip;
pub use summary::RepoSummary;
use trackers::{Tracker, is_same_repo, names_of};
pub use trackers::{default_repos, issue_at, repo_named};

pub const SEEDS_PER_REPO: usize = 5;

pub struct Miner<'a> {
    workspace: &'a Path,
    fetcher: Fetcher,
    fingerprints: BTreeSet<String>,
    per_repo: usize,
    with_open: bool,
    /// One for each repository tried so far, also after an error.
    pub summaries: Vec<RepoSummary>,
}

impl<'a> Miner<'a> {
    /// Without a `wait_limit` it contacts nothing.
    pub fn new(
        workspace: &'a Path,
        wait_limit: Option<WaitLimit>,
        per_repo: usize,
        with_open: bool,
    ) -> Result<Self> {
        let indexes = IssueIndex::all(workspace).into_iter();
        let readable = indexes.filter_map(|index| index.inspect_err(name_damaged).ok());
        Ok(Self {
            workspace,
            fingerprints: readable.flat_map(|index| index.fingerprints).collect(),
            fetcher: Fetcher::new(workspace, wait_limit)?,
            per_repo,
            with_open,
            summaries: Vec::new(),
        })
    }

    pub fn requests(&self) -> usize {
        self.fetcher.requests()
    }

    /// Mines each of `repos` through GitHub's API.
    pub fn fetch(&mut self, repos: &[String]) -> Result<()> {
        let with_open = self.with_open;
        let work = repos.iter().map(|repo| (repo.clone(), ()));
        self.in_each_repo(work, |collector, ()| {
            let walked = Pager::walk(collector, State::Closed);
            // If one of the five trackers is gone, do not ask for it again before every run.
            let is_gone = walked.as_ref().is_err_and(anyhow::Error::is::<NoTracker>);
            if walked.is_ok() || is_gone && Tracker::of(collector.repo).is_some() {
                collector.index.mined = Some(Timestamp::now());
            }
            walked?;
            if with_open {
                Pager::walk(collector, State::Open)?;
            }
            Ok(())
        })
    }

    /// Mines exported issues: those of `repos`, or all if that is empty. An issue without an
    /// address belongs to the only entry of `repos`.
    pub fn import(&mut self, exports: &[PathBuf], repos: &[String]) -> Result<()> {
        let mut by_repo: BTreeMap<String, Vec<GitHubIssue>> = BTreeMap::new();
        for path in exports {
            for issue in read_export(path)? {
                let repo = match (issue.repo(), repos) {
                    (Some(repo), _) => repo_named(&repo).ok(),
                    (None, [only]) => Some(only.clone()),
                    (None, _) => None,
                };
                let repo = repo.with_context(|| {
                    let shown = path.display();
                    format!("an issue in {shown} has no address; export `url`, or pass one --repo")
                })?;
                if repos.is_empty() || repos.iter().any(|wanted| is_same_repo(wanted, &repo)) {
                    by_repo.entry(repo).or_default().push(issue);
                }
            }
        }
        let with_open = self.with_open;
        self.in_each_repo(by_repo, |collector, mut issues| {
            for _ in issues.extract_if(.., |issue| issue.state == State::Open && !with_open) {
                collector.summary.skip_issue(IssueSkip::Open);
            }
            collector.collect(issues, |_| false).map(drop)
        })
    }

    /// An error in one repository is returned after the others have been mined.
    fn in_each_repo<T>(
        &mut self,
        inputs: impl IntoIterator<Item = (String, T)>,
        work: impl Fn(&mut SeedCollector<'_>, T) -> Result<()>,
    ) -> Result<()> {
        let mut ending = Ok(());
        for (repo, input) in inputs {
            let _spinner = progress::spinner(&format!("Mining {repo}"));
            match self.in_repo(&repo, |collector| work(collector, input)) {
                Err(error) if stops_all_mining(&error) => return Err(error),
                outcome => {
                    ending = ending.and(outcome.with_context(|| format!("cannot mine {repo}")));
                }
            }
        }
        ending
    }

    /// Saves the index and adds a summary, however `work` ends.
    fn in_repo(
        &mut self,
        repo: &str,
        work: impl FnOnce(&mut SeedCollector<'_>) -> Result<()>,
    ) -> Result<()> {
        let is_online = self.fetcher.is_online();
        let mut collector = SeedCollector {
            workspace: self.workspace,
            repo,
            fetcher: &mut self.fetcher,
            fingerprints: &mut self.fingerprints,
            per_repo: self.per_repo,
            index: IssueIndex::open(self.workspace, &names_of(repo))?,
            summary: RepoSummary::default(),
        };
        let retried = is_online.then(|| collector.retry_links()).transpose();
        let ending = retried.and_then(|_| work(&mut collector));
        let SeedCollector { index, summary, .. } = collector;
        if summary.issues_read + summary.new_seeds > 0 || index.mined.is_some() {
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

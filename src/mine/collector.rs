//! Turns one repository's issues into seeds and entries of the index.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::classify::{self, BugStatus};
use super::extract::{self, Extraction, File, Link, SnippetSkip};
use super::github::{Fetcher, GitHubIssue};
use super::summary::{IssueSkip, RepoSummary};
use super::trackers::{Tracker, is_same_repo};
use crate::model::program::short_hash;
use crate::model::seed::{Issue, Kind, State};
use crate::process::check_stop;
use crate::store::files::write_atomically;
use crate::store::seeds::{self, IssueIndex};
use crate::syntax::Module;

pub struct SeedCollector<'a> {
    pub workspace: &'a Path,
    /// As the user named it. The index may bear another name of the same repository.
    pub repo: &'a str,
    pub fetcher: &'a mut Fetcher,
    /// The fingerprints of the seeds of every repository, so that no program is taken twice.
    pub fingerprints: &'a mut BTreeSet<String>,
    pub per_repo: usize,
    pub index: IssueIndex,
    pub summary: RepoSummary,
}

/// Whether the quota left issues of a page unfinished.
#[derive(Default)]
pub struct Unfinished {
    pub any: bool,
    /// Among them is one that changed since the last run.
    pub any_recent: bool,
}

impl SeedCollector<'_> {
    /// How many more seeds may be taken. Older issues count against all stored seeds. Issues that
    /// changed since the last run count only against this run's, so new bugs always get in.
    pub fn quota_left(&self, is_recent: bool) -> usize {
        let taken = if is_recent {
            self.summary.new_seeds
        } else {
            self.index.seed_count()
        };
        self.per_repo.saturating_sub(taken)
    }

    /// Takes seeds from `issues`, starting with those that labels confirm, which need the fewest
    /// requests.
    pub fn collect(
        &mut self,
        mut issues: Vec<GitHubIssue>,
        is_recent: impl Fn(&GitHubIssue) -> bool,
    ) -> Result<Unfinished> {
        issues.sort_by_cached_key(|issue| match classify::by_labels(self.tracker(), issue) {
            BugStatus::Confirmed(_) => None,
            other => Some(other),
        });
        let mut unfinished = Unfinished::default();
        for issue in issues {
            check_stop()?;
            let (number, updated, is_recent) = (issue.number, issue.updated, is_recent(&issue));
            if issue.state == State::Open {
                self.index_open(&issue);
            } else if self.index.finished.get(&number) != Some(&updated) {
                self.summary.issues_read += 1;
                if !self.collect_closed(issue, self.quota_left(is_recent))? {
                    self.summary.has_more = true;
                    unfinished.any = true;
                    unfinished.any_recent |= is_recent;
                } else if self.fetcher.is_online() {
                    self.index.finished.insert(number, updated);
                }
            }
        }
        Ok(unfinished)
    }

    /// Tries again the links that earlier runs could not fetch, as far as the quota allows.
    pub fn retry_links(&mut self) -> Result<()> {
        for (number, addresses) in self.index.unfetched_links.clone().into_iter().rev() {
            check_stop()?;
            let quota_left = self.quota_left(false);
            if quota_left == 0 {
                self.summary.has_more = true;
                break;
            }
            let (projects, unfetched) = self.follow(&addresses.join("\n"))?;
            let is_crash = (self.index.issues.get(&number))
                .is_some_and(|issue| issue.kind == Some(Kind::Crash));
            let mut found = extract::extract(&[], projects, is_crash);
            let (names, is_finished) = self.store_seeds(number, &found, quota_left)?;
            if let Some(entry) = self.index.issues.get_mut(&number) {
                found.programs.retain(|text| !entry.code.contains(text));
                entry.code.extend(found.programs);
                entry.seeds.extend(names);
            }
            if is_finished {
                self.set_unfetched(number, unfetched);
            }
        }
        Ok(())
    }

    fn index_open(&mut self, issue: &GitHubIssue) {
        if !issue.is_pull_request {
            self.summary.issues_read += 1;
            self.add_to_index(issue, None, code_without_requests(issue));
        }
    }

    /// Returns false if the quota left the issue unfinished.
    fn collect_closed(&mut self, mut issue: GitHubIssue, quota_left: usize) -> Result<bool> {
        let status = match classify::by_labels(self.tracker(), &issue) {
            rejected @ BugStatus::Rejected(_) => rejected,
            // Indexing needs no request, so it goes on after the quota is reached.
            status if quota_left == 0 => {
                match (self.index.issues.get_mut(&issue.number), status) {
                    (Some(known), _) => known.state = State::Closed,
                    (None, BugStatus::Confirmed(signal)) => {
                        self.add_to_index(&issue, Some(signal), code_without_requests(&issue));
                    }
                    _ => {}
                }
                return Ok(false);
            }
            status => self.classify_by_discussion(&mut issue, status)?,
        };
        match status {
            BugStatus::Confirmed(signal) => return self.take_seeds(&issue, signal, quota_left),
            BugStatus::Rejected(reason) => self.reject(issue.number, reason),
            _ => self.reject(issue.number, IssueSkip::Unconfirmed),
        }
        Ok(true)
    }

    /// Revises what the labels say by the comments and, if that leaves it open, by the timeline.
    fn classify_by_discussion(
        &mut self,
        issue: &mut GitHubIssue,
        by_labels: BugStatus,
    ) -> Result<BugStatus> {
        // An issue's address has the current name of a renamed repository, which saves a redirect.
        let repo = issue.repo().filter(|name| is_same_repo(self.repo, name));
        let repo = repo.as_deref().unwrap_or(self.repo);
        if issue.has_unread_comments {
            issue.comments = self.fetcher.comments(repo, issue.number)?;
        }
        let has_code =
            |post: &&str| !extract::blocks(post).is_empty() || !extract::links(post).is_empty();
        Ok(match (by_labels, classify::by_comments(issue)) {
            (_, Some(rejected @ BugStatus::Rejected(_))) => rejected,
            (confirmed @ BugStatus::Confirmed(_), _) | (_, Some(confirmed)) => confirmed,
            (BugStatus::Claimed, None) => {
                BugStatus::Confirmed("reported as a bug, closed and not turned down".to_owned())
            }
            (status, None) if issue.posts().iter().any(has_code) => {
                let fixes = self.fetcher.fixes(repo, issue.number)?;
                classify::by_fixes(repo, &fixes).unwrap_or(status)
            }
            (status, None) => status,
        })
    }

    /// Returns false if the quota left some of the issue's programs untaken.
    fn take_seeds(
        &mut self,
        issue: &GitHubIssue,
        signal: String,
        quota_left: usize,
    ) -> Result<bool> {
        let posts = issue.posts();
        let (projects, unfetched) = self.follow(&posts.join("\n"))?;
        let found = extract::extract(&posts, projects, is_crash(issue));
        if found.programs.is_empty() {
            self.summary.skip_issue(IssueSkip::NoUsableCode);
        }
        let (names, is_finished) = self.store_seeds(issue.number, &found, quota_left)?;
        self.add_to_index(issue, Some(signal), found);
        (self.index.issues.entry(issue.number)).and_modify(|entry| entry.seeds.extend(names));
        self.set_unfetched(issue.number, unfetched);
        Ok(is_finished)
    }

    /// The files behind each link in `text`, and the addresses that are worth another try later.
    fn follow(&mut self, text: &str) -> Result<(Vec<Vec<File>>, Vec<String>)> {
        let (mut projects, mut unfetched) = (Vec::new(), Vec::new());
        for link in extract::links(text) {
            match self.fetcher.files(&link)? {
                Ok(files) => projects.push(files),
                Err(reason) => {
                    self.summary.skip_snippet(reason);
                    unfetched.extend(link.address().filter(|_| reason.is_temporary()));
                }
            }
        }
        Ok((projects, unfetched))
    }

    fn set_unfetched(&mut self, number: u64, addresses: Vec<String>) {
        if addresses.is_empty() {
            self.index.unfetched_links.remove(&number);
        } else {
            self.index.unfetched_links.insert(number, addresses);
        }
    }

    /// Writes the programs that are new. Returns their file names, and whether all had room.
    fn store_seeds(
        &mut self,
        number: u64,
        found: &Extraction,
        quota_left: usize,
    ) -> Result<(Vec<String>, bool)> {
        for &reason in &found.skipped {
            self.summary.skip_snippet(reason);
        }
        let (mut names, mut is_finished) = (Vec::new(), true);
        for text in &found.programs {
            let fingerprint = fingerprint(text);
            if self.fingerprints.contains(&fingerprint) {
                self.summary.skip_snippet(SnippetSkip::Duplicate);
            } else if names.len() == quota_left {
                is_finished = false;
            } else {
                let project = self.repo.rsplit('/').next().unwrap_or_default();
                let name = format!("{project}-{number}-{}.py", &fingerprint[..8]);
                write_atomically(&seeds::folder(self.workspace).join(&name), text.as_bytes())?;
                names.push(name);
                self.fingerprints.insert(fingerprint.clone());
                self.index.fingerprints.insert(fingerprint);
            }
        }
        self.summary.new_seeds += names.len();
        Ok((names, is_finished))
    }

    fn add_to_index(&mut self, issue: &GitHubIssue, signal: Option<String>, found: Extraction) {
        let (repo, number) = (self.repo, issue.number);
        let usual_url = || format!("https://github.com/{repo}/issues/{number}");
        let entry = Issue {
            url: issue.url.clone().unwrap_or_else(usual_url),
            title: issue.title.clone(),
            labels: issue.labels.clone().unwrap_or_default(),
            state: issue.state,
            checker: self.tracker().map(|tracker| tracker.checker),
            kind: classify::kind(issue),
            signal,
            updated: issue.updated,
            code: found.programs,
            crash: found.crash,
            seeds: (self.index.issues.remove(&number)).map_or_else(Vec::new, |old| old.seeds),
        };
        self.index.issues.insert(number, entry);
    }

    /// Counts the issue as skipped, and deletes the seeds that an earlier run took from it.
    fn reject(&mut self, number: u64, reason: IssueSkip) {
        self.summary.skip_issue(reason);
        // An export may lack the comments or the timeline that confirmed it.
        if reason == IssueSkip::Unconfirmed && !self.fetcher.is_online() {
            return;
        }
        self.index.unfetched_links.remove(&number);
        let withdrawn = self.index.issues.remove(&number);
        for name in withdrawn.iter().flat_map(|issue| &issue.seeds) {
            // A failure is harmless: a file that the index does not list is never loaded.
            let _ = fs::remove_file(seeds::mined_file(self.workspace, name));
        }
    }

    fn tracker(&self) -> Option<&'static Tracker> {
        Tracker::of(self.repo)
    }
}

/// The code in the text of the issue, and in links that hold their code themselves.
fn code_without_requests(issue: &GitHubIssue) -> Extraction {
    let links = extract::links(&issue.body).into_iter();
    let projects = links.filter_map(|link| match link {
        Link::Files(files) => Some(files),
        _ => None,
    });
    extract::extract(&issue.posts(), projects.collect(), is_crash(issue))
}

fn is_crash(issue: &GitHubIssue) -> bool {
    classify::kind(issue) == Some(Kind::Crash)
}

/// Equal for programs that differ only in comments and layout.
fn fingerprint(text: &str) -> String {
    match Module::parse(text) {
        Ok(module) => short_hash(&extract::words(&module).collect::<Vec<_>>().join(" ")),
        Err(_) => short_hash(text),
    }
}

//! Turns one repository's issues into seeds and entries of the index.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::classify::{self, BugStatus};
use super::extract::{self, Extraction, Link, SnippetSkip};
use super::github::{Comment, Fetcher, GitHubIssue};
use super::summary::{IssueSkip, RepoSummary};
use crate::model::diagnostic::Tool;
use crate::model::program::short_hash;
use crate::model::seed::{Issue, Kind, State};
use crate::store::files::write_atomically;
use crate::store::seeds::{self, IssueIndex};
use crate::syntax::Module;

pub struct SeedCollector<'a> {
    pub workspace: &'a Path,
    pub fetcher: &'a mut Fetcher,
    /// The fingerprints of the seeds of every repository, so that no program is taken twice.
    pub fingerprints: &'a mut BTreeSet<String>,
    pub per_repo: usize,
    pub index: IssueIndex,
    pub summary: RepoSummary,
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
    /// requests. For each issue that the quota left unfinished, returns whether it is recent.
    pub fn collect(
        &mut self,
        mut issues: Vec<GitHubIssue>,
        is_recent: impl Fn(&GitHubIssue) -> bool,
    ) -> Result<Vec<bool>> {
        issues.sort_by_cached_key(|issue| match classify::by_labels(self.checker(), issue) {
            BugStatus::Confirmed(_) => None,
            other => Some(other),
        });
        let mut unfinished = Vec::new();
        for issue in issues {
            let (number, updated, recent) = (issue.number, issue.updated, is_recent(&issue));
            if issue.state == State::Open {
                self.index_open(&issue);
            } else if self.index.finished.get(&number) != Some(&updated) {
                self.summary.issues_read += 1;
                if !self.collect_closed(issue, self.quota_left(recent))? {
                    self.summary.has_more = true;
                    unfinished.push(recent);
                } else if self.fetcher.github.is_some() {
                    self.index.finished.insert(number, updated);
                }
            }
        }
        Ok(unfinished)
    }

    fn index_open(&mut self, issue: &GitHubIssue) {
        if !issue.is_pull_request {
            self.summary.issues_read += 1;
            self.add_to_index(issue, None, code_without_requests(issue));
        }
    }

    /// Returns false if the quota left the issue unfinished.
    fn collect_closed(&mut self, mut issue: GitHubIssue, quota_left: usize) -> Result<bool> {
        let status = match classify::by_labels(self.checker(), &issue) {
            rejected @ BugStatus::Rejected(_) => rejected,
            // Indexing needs no request, so it goes on after the quota is reached.
            status if quota_left == 0 => {
                let known = self.index.issues.get_mut(&issue.number);
                match (known, status) {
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

    fn classify_by_discussion(
        &mut self,
        issue: &mut GitHubIssue,
        status: BugStatus,
    ) -> Result<BugStatus> {
        let (repo, number) = (&self.index.repo, issue.number);
        if issue.has_unread_comments {
            let comments = self.fetcher.list(repo, number, "comments")?;
            issue.comments = comments.iter().map(Comment::read).collect();
        }
        let has_code =
            |post: &&str| !extract::blocks(post).is_empty() || !extract::links(post).is_empty();
        let confirmed = |signal: &str| BugStatus::Confirmed(signal.to_owned());
        Ok(match (status, classify::by_comments(issue)) {
            (_, Some(rejected @ BugStatus::Rejected(_))) => rejected,
            (sure @ BugStatus::Confirmed(_), _) | (_, Some(sure)) => sure,
            (BugStatus::Claimed, None) => {
                confirmed("reported as a bug, closed and not turned down")
            }
            (_, None)
                if issue.posts().iter().any(has_code)
                    && classify::is_closed_by_commit(
                        &self.fetcher.list(repo, number, "events")?,
                    ) =>
            {
                confirmed("closed by a commit")
            }
            (status, None) => status,
        })
    }

    fn take_seeds(
        &mut self,
        issue: &GitHubIssue,
        signal: String,
        quota_left: usize,
    ) -> Result<bool> {
        let posts = issue.posts();
        let mut projects = Vec::new();
        for link in extract::links(&posts.join("\n")) {
            match self.fetcher.files(link)? {
                Ok(files) => projects.push(files),
                Err(reason) => self.summary.skip_snippet(reason),
            }
        }
        let found = extract::extract(&posts, projects, is_crash(issue));
        found
            .skipped
            .iter()
            .for_each(|&reason| self.summary.skip_snippet(reason));
        if found.programs.is_empty() {
            self.summary.skip_issue(IssueSkip::NoUsableCode);
        }
        let (mut names, mut is_finished) = (Vec::new(), true);
        for text in &found.programs {
            let fingerprint = fingerprint(text);
            if self.fingerprints.contains(&fingerprint) {
                self.summary.skip_snippet(SnippetSkip::Duplicate);
            } else if names.len() == quota_left {
                is_finished = false;
            } else {
                let project = self.index.repo.rsplit('/').next().unwrap_or_default();
                let name = format!("{project}-{}-{}.py", issue.number, &fingerprint[..8]);
                write_atomically(&seeds::folder(self.workspace).join(&name), text.as_bytes())?;
                names.push(name);
                self.fingerprints.insert(fingerprint.clone());
                self.index.fingerprints.insert(fingerprint);
            }
        }
        self.summary.new_seeds += names.len();
        self.add_to_index(issue, Some(signal), found);
        (self.index.issues.entry(issue.number)).and_modify(|issue| issue.seeds.extend(names));
        Ok(is_finished)
    }

    fn add_to_index(&mut self, issue: &GitHubIssue, signal: Option<String>, found: Extraction) {
        let (repo, number) = (&self.index.repo, issue.number);
        let usual_url = || format!("https://github.com/{repo}/issues/{number}");
        let entry = Issue {
            url: issue.url.clone().unwrap_or_else(usual_url),
            title: issue.title.clone(),
            labels: issue.labels.clone().unwrap_or_default(),
            state: issue.state,
            checker: self.checker(),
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
        // An export may lack the comments or events that confirmed it.
        if reason == IssueSkip::Unconfirmed && self.fetcher.github.is_none() {
            return;
        }
        let withdrawn = self.index.issues.remove(&number);
        for name in withdrawn.iter().flat_map(|issue| &issue.seeds) {
            // A failure is harmless: a file that the index does not list is never loaded.
            let _ = fs::remove_file(seeds::mined_file(self.workspace, name));
        }
    }

    fn checker(&self) -> Option<Tool> {
        classify::checker_of(&self.index.repo)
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

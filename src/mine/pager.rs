//! Pages through a repository's issues, most recently changed first.
//!
//! A run first reads the issues that changed since the last run. If the quota allows, it then
//! goes on with older ones, from the page where the last run stopped.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};

use super::collector::SeedCollector;
use super::github::{GitHub, GitHubIssue, Listing, Page};
use crate::model::seed::State;
use crate::store::seeds::Cursor;

/// Bounds the requests for a tracker whose issues hold little code, to spare the rate limit.
const PAGES_PER_SEED: usize = 2;

/// The repository does not exist, or has no issues that this token may read.
#[derive(Debug)]
pub struct NoTracker;

impl std::fmt::Display for NoTracker {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(
            "GitHub shows no issues there; check the name, and what GITHUB_TOKEN may read",
        )
    }
}

pub struct Pager<'a, 'b> {
    collector: &'a mut SeedCollector<'b>,
    state: State,
    visited: BTreeSet<String>,
}

impl<'a, 'b> Pager<'a, 'b> {
    /// Saves the index after each page, so that the next run can resume after any interruption.
    pub fn walk(collector: &'a mut SeedCollector<'b>, state: State) -> Result<()> {
        let visited = BTreeSet::new();
        let mut listing = Self {
            collector,
            state,
            visited,
        };
        // A saved page address is useless if `GITHUB_API_URL` has changed since.
        if let Some(saved) = listing.cursor().resume.clone()
            && !listing.github()?.serves(&saved)
        {
            *listing.cursor() = Cursor::default();
        }
        listing.read_changed()?;
        listing.read_older()
    }

    fn read_changed(&mut self) -> Result<()> {
        let before = self.cursor().clone();
        let is_recent =
            |issue: &GitHubIssue| before.newest.is_some() && issue.updated > before.newest;
        let (mut address, mut etag) = (self.first_page(), before.etag.as_deref());
        for page_number in 1.. {
            let Some((issues, page)) = self.read(&address, etag.take())? else {
                break;
            };
            let has_caught_up = before.newest.is_some() && !issues.iter().all(is_recent);
            // Should this page not be finished, the next run takes it up again.
            self.cursor().resume = Some(address.clone());
            let newest = issues.iter().filter_map(|issue| issue.updated).max();
            let unfinished = self.collector.collect(issues, is_recent)?;
            let cursor = self.cursor();
            if page_number == 1 {
                (cursor.etag, cursor.newest) = (page.etag, newest.max(before.newest));
            }
            if has_caught_up && !unfinished.any_recent {
                cursor.resume.clone_from(&before.resume);
            } else if !unfinished.any {
                cursor.resume.clone_from(&page.next);
            }
            self.save()?;
            let goes_on = before.newest.is_some() && !has_caught_up && self.wants_more(true);
            match page.next {
                Some(next) if goes_on && !self.visited.contains(&next) => address = next,
                _ => break,
            }
        }
        Ok(())
    }

    fn read_older(&mut self) -> Result<()> {
        self.visited.clear();
        while let Some(address) = self.cursor().resume.clone() {
            if !self.wants_more(false) {
                self.collector.summary.has_more = true;
                break;
            }
            let Some((issues, page)) = self.read(&address, None)? else {
                break;
            };
            if !self.collector.collect(issues, |_| false)?.any {
                self.cursor().resume = page.next.filter(|next| !self.visited.contains(next));
            }
            self.save()?;
        }
        Ok(())
    }

    /// `None` when the page still has the given `ETag`.
    fn read(
        &mut self,
        address: &str,
        etag: Option<&str>,
    ) -> Result<Option<(Vec<GitHubIssue>, Page)>> {
        self.visited.insert(address.to_owned());
        match self.github()?.list(address, etag)? {
            Listing::Unchanged => Ok(None),
            Listing::Missing => bail!(NoTracker),
            Listing::Page(page) => {
                let issues = page.items.iter().filter_map(GitHubIssue::read);
                let issues = issues.filter(|issue| issue.state == self.state);
                Ok(Some((issues.collect(), page)))
            }
        }
    }

    fn wants_more(&self, is_recent: bool) -> bool {
        let max_pages = self
            .collector
            .per_repo
            .saturating_mul(PAGES_PER_SEED)
            .max(10);
        self.state == State::Open
            || self.collector.quota_left(is_recent) > 0 && self.visited.len() < max_pages
    }

    fn first_page(&self) -> String {
        let state = if self.state == State::Open {
            "open"
        } else {
            "closed"
        };
        let repo = self.collector.repo;
        format!("repos/{repo}/issues?state={state}&sort=updated&direction=desc&per_page=100")
    }

    fn cursor(&mut self) -> &mut Cursor {
        match self.state {
            State::Open => &mut self.collector.index.open,
            State::Closed => &mut self.collector.index.closed,
        }
    }

    fn github(&mut self) -> Result<&mut GitHub> {
        self.collector
            .fetcher
            .github
            .as_mut()
            .context("GitHub may not be contacted")
    }

    fn save(&self) -> Result<()> {
        self.collector.index.save(self.collector.workspace)
    }
}

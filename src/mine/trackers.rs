//! The five checkers' issue trackers, and how each is triaged.

use anyhow::{Result, ensure};

use crate::model::diagnostic::Tool;

pub struct Tracker {
    pub checker: Tool,
    /// `owner/name`, then any other name of the same repository.
    names: &'static [&'static str],
    /// Labels that only a maintainer applies, and only to a bug. A final `*` matches any ending.
    pub triage_labels: &'static [&'static str],
    /// Labels that a bot applies to new issues that contain certain words.
    pub keyword_labels: &'static [&'static str],
    /// Labels that mark a rejection in other trackers, but not here.
    pub neutral_labels: &'static [&'static str],
    /// Maintainers give each issue the GitHub issue type Bug, Feature or Task.
    pub triages_by_type: bool,
}

/// The issue templates of mypy and pyright apply `bug` themselves, so there it confirms nothing.
static TRACKERS: [Tracker; 5] = [
    Tracker::new(Tool::Mypy, &["python/mypy"], &["topic-*", "priority-*"]),
    Tracker::new(
        Tool::Pyright,
        &["microsoft/pyright"],
        &[
            "addressed-in-next-version",
            "fixed-in-next-version",
            "regression",
        ],
    ),
    Tracker {
        checker: Tool::Pyrefly,
        names: &["facebook/pyrefly", "pyrefly-org/pyrefly"],
        triage_labels: &["bug", "conformance", "overloads", "scoping-control-flow"],
        keyword_labels: &["typechecking", "crash", "narrowing"],
        // A bot applies it to assigned issues after two idle weeks, and never closes them.
        neutral_labels: &["stale"],
        triages_by_type: true,
    },
    Tracker::new(Tool::Ty, &["astral-sh/ty"], &["bug", "fatal"]),
    Tracker::new(Tool::Zuban, &["zubanls/zuban"], &["bug", "crash"]),
];

impl Tracker {
    const fn new(
        checker: Tool,
        names: &'static [&'static str],
        triage_labels: &'static [&'static str],
    ) -> Self {
        Self {
            checker,
            names,
            triage_labels,
            keyword_labels: &[],
            neutral_labels: &[],
            triages_by_type: false,
        }
    }

    /// `None` for a repository that is none of the five.
    pub fn of(repo: &str) -> Option<&'static Self> {
        let is_name = |name: &&str| name.eq_ignore_ascii_case(repo);
        (TRACKERS.iter()).find(|tracker| tracker.names.iter().any(is_name))
    }
}

/// For the address of an issue in one of the five trackers, its checker and `owner/name#number`.
pub fn issue_at(url: &str) -> Option<(Tool, String)> {
    let (repo, number) = url
        .strip_prefix("https://github.com/")?
        .split_once("/issues/")?;
    Some((Tracker::of(repo)?.checker, format!("{repo}#{number}")))
}

pub fn default_repos() -> Vec<String> {
    let names = TRACKERS.iter().map(|tracker| tracker.names[0]);
    names.map(str::to_owned).collect()
}

/// `repo`, then the other names of the same repository.
pub fn names_of(repo: &str) -> Vec<&str> {
    let known = Tracker::of(repo).map_or(&[][..], |tracker| tracker.names);
    let others = known.iter().copied().filter(|name| *name != repo);
    std::iter::once(repo).chain(others).collect()
}

pub fn is_same_repo(one: &str, other: &str) -> bool {
    (names_of(one).iter()).any(|name| name.eq_ignore_ascii_case(other))
}

/// Whether both repositories belong to one organisation, as ty's issues and its source do.
pub fn have_same_owner(one: &str, other: &str) -> bool {
    let owner = |repo: &str| repo.split('/').next().unwrap_or(repo).to_lowercase();
    names_of(one).iter().any(|name| owner(name) == owner(other))
}

/// Turns `owner/name`, a repository's address or a checker's name into lower-case `owner/name`.
pub fn repo_named(given: &str) -> Result<String> {
    let repo = given
        .trim_start_matches("https://github.com/")
        .trim_end_matches('/');
    if let Some(tracker) = TRACKERS.iter().find(|it| it.checker.name() == repo) {
        return Ok(tracker.names[0].to_owned());
    }
    let is_valid = |part: &str| {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
        !part.trim_matches('.').is_empty() && part.len() <= 100 && part.chars().all(is_allowed)
    };
    ensure!(
        repo.split_once('/')
            .is_some_and(|(owner, name)| is_valid(owner) && is_valid(name)),
        "{given} is not a repository; write it like python/mypy"
    );
    Ok(repo.to_lowercase())
}

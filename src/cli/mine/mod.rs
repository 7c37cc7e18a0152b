//! `mine`.

mod conformance;
mod packages;
mod suites;

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::inputs::PackageArguments;
use super::session::Session;
use crate::campaign::projects::seeds::PackageSummary;
use crate::mine::{self, Miner, RepoSummary, SEEDS_PER_REPO, WaitLimit};
use crate::report::terminal::{count, say, table};
use crate::store::seeds;

#[derive(clap::Args)]
pub struct Arguments {
    /// A repository to mine, such as python/mypy or ty; may be repeated [default: all five]
    #[arg(long, value_name = "OWNER/NAME", value_delimiter = ',', conflicts_with_all = ["package", "packages"])]
    repo: Vec<String>,

    /// How many seeds to take from each repository [default: 5]
    #[arg(long, value_name = "N")]
    per_repo: Option<NonZeroUsize>,

    /// Take every seed
    #[arg(long, conflicts_with = "per_repo")]
    all: bool,

    /// Also index open issues, so that findings which they already report are marked
    #[arg(long)]
    open: bool,

    /// Read issues exported by `gh api` or `gh issue list --json`; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with_all = ["package", "packages"])]
    from: Vec<PathBuf>,

    /// With --from, fetch the gists and playgrounds that the issues link to
    #[arg(long, requires = "from")]
    follow_links: bool,

    /// The longest wait for a rate limit; past it, mining stops and can be resumed
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    max_wait: u32,

    /// Take seeds and known bugs from the tests in a checkout of mypy, pyright, pyrefly, ruff or zuban; may be repeated
    #[arg(long, value_name = "PATH", conflicts_with_all = ["repo", "from", "package", "packages"])]
    tests: Vec<PathBuf>,

    /// With --tests, take only those that were added or changed since this git revision
    #[arg(long, value_name = "REV", requires = "tests")]
    since: Option<String>,

    /// Read where each checker fails the conformance suite, from a checkout of python/typing
    #[arg(long, value_name = "PATH", conflicts_with_all = ["repo", "from", "tests", "package", "packages"])]
    conformance: Option<PathBuf>,

    #[command(flatten)]
    packages: PackageArguments,
}

#[derive(Default, Serialize)]
struct Summary {
    requests: usize,
    repos: Vec<RepoSummary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    packages: Vec<PackageSummary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    suites: Vec<suites::SuiteSummary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conformance: Vec<conformance::ConformanceSummary>,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    if !arguments.packages.is_empty() {
        return packages::run(session, &arguments.packages);
    }
    if !arguments.tests.is_empty() {
        return suites::run(session, &arguments.tests, arguments.since.as_deref());
    }
    if let Some(checkout) = &arguments.conformance {
        return conformance::run(session, checkout);
    }
    let is_online = arguments.from.is_empty() || arguments.follow_links;
    ensure!(
        !(is_online && session.options.no_github),
        "no-github is set, so `mine` can only read a file: pass --from FILE, without --follow-links"
    );
    let named = arguments.repo.iter().map(|repo| mine::repo_named(repo));
    let repos = named.collect::<Result<Vec<_>>>()?;
    let per_repo = match arguments.per_repo {
        _ if arguments.all => usize::MAX,
        given => given.map_or(SEEDS_PER_REPO, NonZeroUsize::get),
    };
    let longest_wait = Duration::from_secs(arguments.max_wait.into());
    let wait_limit = is_online.then_some(WaitLimit::PerWait(longest_wait));
    let mut miner = Miner::new(&session.workspace, wait_limit, per_repo, arguments.open)?;
    let ending = if !arguments.from.is_empty() {
        miner.import(&arguments.from, &repos)
    } else if repos.is_empty() {
        miner.fetch(&mine::default_repos())
    } else {
        miner.fetch(&repos)
    };

    let summary = Summary {
        requests: miner.requests(),
        repos: miner.summaries,
        ..Summary::default()
    };
    if ending.is_err() && summary.repos.iter().all(|repo| repo.issues_read == 0) {
        return ending;
    }
    session.show(&summary, as_text)?;
    say_folder(session);
    if summary.repos.iter().any(|repo| repo.has_more) {
        say("There are more issues; raise --per-repo, or pass --all.");
    }
    ending.context("mining stopped early; run the same command again to resume")
}

fn say_folder(session: &Session) {
    let folder = seeds::folder(&session.workspace);
    say(format_args!("Seeds are kept in {}", folder.display()));
}

fn as_text(summary: &Summary) -> String {
    let row = |repo: &RepoSummary| {
        let numbers = [repo.issues_read, repo.new_seeds, repo.seeds, repo.indexed];
        let numbers = numbers.iter().map(usize::to_string);
        std::iter::once(repo.repo.clone()).chain(numbers).collect()
    };
    let rows: Vec<Vec<String>> = summary.repos.iter().map(row).collect();
    let header = [
        "repository",
        "issues read",
        "new seeds",
        "seeds",
        "issues indexed",
    ];
    let summaries = summary.repos.iter();
    table(&header, &rows)
        + &skipped("issue", summaries.clone().flat_map(|t| &t.skipped_issues))
        + &skipped("snippet", summaries.flat_map(|t| &t.skipped_snippets))
}

fn skipped<'a>(noun: &str, counts: impl Iterator<Item = (impl Display, &'a usize)>) -> String {
    let mut totals: BTreeMap<String, usize> = BTreeMap::new();
    for (reason, number) in counts {
        *totals.entry(reason.to_string()).or_default() += number;
    }
    if totals.is_empty() {
        return String::new();
    }
    let mut text = format!("\nSkipped {}:\n", count(totals.values().sum(), noun));
    for (reason, number) in totals {
        let _ = writeln!(text, "{number:6}  {reason}");
    }
    text
}

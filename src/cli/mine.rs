//! `mine`.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

use super::inputs::PackageArguments;
use super::session::Session;
use crate::campaign::projects::{self, seeds::PackageSummary};
use crate::mine::{self, Miner, RepoSummary, SEEDS_PER_REPO, WaitLimit};
use crate::report::terminal::{count, name_skipped, say, table};
use crate::store::seeds;

#[derive(clap::Args)]
pub struct Arguments {
    /// A repository to mine, such as python/mypy or ty; may be repeated [default: all five]
    #[arg(long, value_name = "OWNER/NAME", value_delimiter = ',')]
    repo: Vec<String>,

    /// How many seeds to take from each repository [default: 5]
    #[arg(long, value_name = "N")]
    per_repo: Option<NonZeroUsize>,

    /// Take every seed
    #[arg(long, conflicts_with = "per_repo")]
    all: bool,

    /// Also index open issues, so that findings can name likely duplicates
    #[arg(long)]
    open: bool,

    /// Read issues exported by `gh api` or `gh issue list --json`; may be repeated
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,

    /// With --from, fetch the gists and playgrounds that the issues link to
    #[arg(long, requires = "from")]
    follow_links: bool,

    /// The longest wait for a rate limit; past it, mining stops and can be resumed
    #[arg(long, value_name = "SECONDS", default_value_t = 120)]
    max_wait: u32,

    #[command(flatten)]
    packages: PackageArguments,
}

#[derive(Default, Serialize)]
struct Summary {
    requests: usize,
    repos: Vec<RepoSummary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    packages: Vec<PackageSummary>,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    if !arguments.packages.is_empty() {
        ensure!(
            arguments.repo.is_empty() && arguments.from.is_empty(),
            "mine packages and trackers in two commands"
        );
        return mine_packages(session, &arguments.packages);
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
        packages: Vec::new(),
    };
    if ending.is_err() && summary.repos.iter().all(|repo| repo.issues_read == 0) {
        return ending;
    }
    session.show(&summary, as_text)?;
    let folder = seeds::folder(&session.workspace);
    say(format_args!("Seeds are kept in {}", folder.display()));
    if summary.repos.iter().any(|repo| repo.has_more) {
        say("There are more issues; raise --per-repo, or pass --all.");
    }
    ending.context("mining stopped early; run the same command again to resume")
}

fn mine_packages(session: &Session, arguments: &PackageArguments) -> Result<()> {
    let pipeline = session.pipeline(&session.selection(None)?)?;
    let packages = arguments.packages(session)?;
    let mut summary = Summary::default();
    let ending = packages.releases.iter().try_for_each(|release| {
        let mut skipped = Vec::new();
        let project = packages.open(release, &pipeline.checker_set, &mut skipped)?;
        name_skipped(&skipped);
        let mined = project.map(|it| projects::seeds::mine(&pipeline, &it, &session.workspace));
        summary.packages.extend(mined.transpose()?);
        Ok(())
    });
    if summary.packages.is_empty() {
        return ending.and(Err(anyhow!("no package is left to mine")));
    }
    session.show(&summary, |summary| {
        let row = |it: &PackageSummary| {
            let numbers = [it.disputed, it.new_seeds, it.seeds].map(|number| number.to_string());
            [it.package.clone()].into_iter().chain(numbers).collect()
        };
        let rows: Vec<Vec<String>> = summary.packages.iter().map(row).collect();
        table(&["package", "disputed groups", "new seeds", "seeds"], &rows)
    })?;
    say(format_args!(
        "Seeds are kept in {}",
        seeds::folder(&session.workspace).display()
    ));
    ending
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

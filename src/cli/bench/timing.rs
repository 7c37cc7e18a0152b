//! `bench timing`.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::bench::timing::packages::{List, Package};
use crate::bench::timing::{Method, Results, Timing};
use crate::checkers::CheckerSet;
use crate::cli::options::Format;
use crate::cli::session::Session;
use crate::process::Limits;
use crate::report::terminal::{count, print, say};
use crate::toolchain::Toolchain;

const WARNING: &str = "Installing a package runs its code, and that of its dependencies, with \
    your permissions and outside the sandbox.";

#[derive(clap::Args)]
#[command(after_help = WARNING)]
pub struct Arguments {
    /// An `install_envs.json` [default: a built-in list of releases on PyPI]
    list: Option<PathBuf>,

    /// In place of a list: NAME==VERSION, a git URL or a folder; may be repeated
    #[arg(long, value_name = "SOURCE", conflicts_with = "list")]
    package: Vec<String>,

    /// Time only the packages of these names
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,

    /// Measured runs of each checker on each package
    #[arg(long, value_name = "N", default_value = "5")]
    runs: NonZeroUsize,

    /// Runs before those, which are not counted
    #[arg(long, value_name = "N", default_value_t = 1)]
    warmups: usize,

    /// Wall time after which a run counts as failed
    #[arg(long, value_name = "SECONDS", default_value = "300")]
    timeout: NonZeroU32,

    /// Let a checker use the cache of its earlier runs
    #[arg(long)]
    keep_cache: bool,

    /// Discard an unfinished run instead of resuming it
    #[arg(long)]
    fresh: bool,

    /// Where results are written [default: bench/timing in the workspace]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let packages = arguments.packages()?;
    let (selection, options) = (session.selection(None)?, session.checker_options()?);
    let toolchain = Toolchain::open()?;
    let timing = Timing {
        toolchain: &toolchain,
        checker_set: &CheckerSet::open(&toolchain, &selection, &options)?,
        packages: &packages,
        method: Method {
            warmups: arguments.warmups,
            runs: arguments.runs.get(),
            limits: Limits {
                memory_bytes: options.memory_limit,
                ..Limits::wall_only(Duration::from_secs(arguments.timeout.get().into()))
            },
            keeps_cache: arguments.keep_cache,
        },
        conditions: format!("{selection} {:?}", options.extra_args),
    };
    say(WARNING);
    let out = (arguments.out.clone()).unwrap_or_else(|| session.workspace.join("bench/timing"));
    let results = timing.run(&out, !arguments.fresh)?;
    ensure!(
        results.results.iter().any(|it| it.error.is_none()),
        "no package could be set up"
    );
    say(format_args!("Results are in {}", out.display()));
    match session.format {
        Format::Csv => print(&results.csv()?),
        Format::Html => print(&results.html()?),
        _ => session.show(&results, Results::text),
    }
}

impl Arguments {
    fn packages(&self) -> Result<Vec<Package>> {
        let List { mut packages } = match &self.list {
            Some(path) => List::read(path)?,
            None if self.package.is_empty() => List::built_in()?,
            None => List::of(&self.package)?,
        };
        let names: Vec<&str> = packages.iter().map(|it| it.name.as_str()).collect();
        for name in &self.only {
            ensure!(
                names.contains(&name.as_str()),
                "no package is named `{name}`; choose from {}",
                names.join(", ")
            );
        }
        let listed = packages.len();
        if self.only.is_empty() {
            packages.retain(Package::is_benchmarked);
            if packages.len() < listed {
                let skipped = count(listed - packages.len(), "package");
                say(format_args!(
                    "Skipping {skipped} with neither `install` nor `deps`; --only selects any."
                ));
            }
        } else {
            packages.retain(|package| self.only.contains(&package.name));
        }
        ensure!(!packages.is_empty(), "the list has no package to time");
        Ok(packages)
    }
}

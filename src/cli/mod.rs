//! Parses the command line, calls the stage that does the work, and prints.

mod bench;
mod bisect;
mod corpus;
mod diff;
mod doctor;
mod examine;
mod hunt;
mod infer;
mod inputs;
mod mine;
mod nightly;
mod options;
mod oracle;
mod promote;
mod reduce;
mod report;
mod session;
mod stability;

use std::ffi::OsString;

use anyhow::{Result, ensure};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::campaign::pipeline::Depth;
use crate::process::{self, Stopped};
use crate::report::terminal::{print, say};
use crate::store::workspace::ensure_writable;
use bench::Benchmark;
use options::{Options, help, settings_file, usage};
use session::Session;

/// Finds and proves bugs in Python type checkers: mypy, pyright, pyrefly, ty and zuban.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
    /// Ignore the pytifex.toml in the current folder
    #[arg(long, global = true, help_heading = options::SHARED)]
    isolated: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Mine seeds, generate programs, and prove which checkers get them wrong (the default)
    Full,
    /// Generate programs until the checkers disagree on enough of them
    Generate,
    /// Show what each checker says about files, a project or a package
    Check(examine::Arguments),
    /// Run the checkers, and say which of them is right and why
    Eval(examine::Arguments),
    /// Say what a build of a checker changes, and whether anything regressed
    Diff(diff::Arguments),
    /// Collect seed programs from the checkers' issue trackers or tests, or from packages
    Mine(mine::Arguments),
    /// List the statements that the typing spec requires to be errors; runs no checker
    Oracle(oracle::Arguments),
    /// Shrink a checker's bug in a program, or any error in a project, to a few lines
    Reduce(reduce::Arguments),
    /// Find answers that change with the run, the threads, the cache, or the module of a definition
    Stability(stability::Arguments),
    /// Name the releases that introduced and fixed a bug
    Bisect(bisect::Arguments),
    /// Hunt for bugs until the time is up, and list what is new, fixed or back again
    Nightly(nightly::Arguments),
    /// List, recheck, mark and merge stored findings
    Corpus(corpus::Arguments),
    /// Write the findings as an HTML page, a summary and fact sheets
    Report(report::Arguments),
    /// Add findings or programs to the type-inference benchmark
    Promote(promote::Arguments),
    /// Infer types without running the code
    Infer(infer::Arguments),
    /// Score type-inference tools, time the checkers, or score Pytifex's verdicts
    #[command(subcommand)]
    Bench(Benchmark),
    /// Install the checkers, and test each part of the set-up
    Doctor,
    /// Print a shell completion script
    Completions { shell: Shell },
}

impl Command {
    /// These commands may work for minutes before their first write, so the workspace is tested
    /// before they start.
    fn fills_workspace(&self) -> bool {
        matches!(
            self,
            Self::Full
                | Self::Generate
                | Self::Diff(_)
                | Self::Mine(_)
                | Self::Reduce(_)
                | Self::Stability(_)
                | Self::Nightly(_)
                | Self::Promote(_)
        )
    }
}

#[derive(Debug, Clone, Copy)]
enum Status {
    Ran = 0,
    FoundNew = 1,
    CouldNotRun = 2,
    Interrupted = 130,
}

/// Gives the exit status.
pub fn main(command_line: &[OsString]) -> u8 {
    let matches = help::fitted(Cli::command()).get_matches_from(command_line);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = run(cli, &usage::command_path(&matches)).unwrap_or_else(|error| {
        if Stopped::behind(&error).is_some() || process::check_stop().is_err() {
            say("Interrupted.");
            return Status::Interrupted;
        }
        say(format_args!("error: {error:#}"));
        Status::CouldNotRun
    });
    status as u8
}

/// `path` names the command, as in `corpus list`.
fn run(cli: Cli, path: &str) -> Result<Status> {
    process::stop_on_signals()?;
    process::start_logging()?;
    let command = cli.command.unwrap_or(Command::Full);
    // Shells run `completions` at start-up, so a broken pytifex.toml there must not stop it.
    let session = Session::new(match command {
        Command::Completions { .. } => cli.options,
        _ if cli.isolated => cli.options,
        _ => settings_file::apply_under(cli.options)?,
    });
    ensure!(
        usage::formats(path).contains(&session.format),
        "this command has no such --format; its --help lists the formats"
    );
    if command.fills_workspace() {
        ensure_writable(&session.workspace)?;
    }
    match command {
        Command::Full => hunt::run(&session, Depth::Evaluate),
        Command::Generate => hunt::run(&session, Depth::Compare),
        Command::Check(arguments) => examine::run(&session, &arguments, Depth::Compare),
        Command::Eval(arguments) => examine::run(&session, &arguments, Depth::Evaluate),
        Command::Mine(arguments) => mine::run(&session, &arguments),
        Command::Oracle(arguments) => oracle::run(&session, &arguments),
        Command::Reduce(arguments) => reduce::run(&session, &arguments),
        Command::Stability(arguments) => stability::run(&session, &arguments),
        Command::Bisect(arguments) => bisect::run(&session, &arguments),
        Command::Corpus(arguments) => corpus::run(&session, &arguments),
        Command::Promote(arguments) => promote::run(&session, &arguments),
        Command::Infer(arguments) => infer::run(&session, &arguments),
        Command::Bench(benchmark) => bench::run(&session, &benchmark),
        Command::Report(arguments) => report::run(&session, &arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pytifex", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
        Command::Nightly(arguments) => return nightly::run(&session, &arguments),
        Command::Diff(arguments) => return diff::run(&session, &arguments),
        Command::Doctor => doctor::run(&session),
    }?;
    Ok(Status::Ran)
}

//! `bench inference`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use crate::bench::inference::suite::{self, Case};
use crate::bench::inference::{self, Analyzer, Bench, Source, Tool};
use crate::checkers::{CheckerSet, Selection};
use crate::cli::options::Format;
use crate::cli::session::Session;
use crate::model::diagnostic;
use crate::promote::{self, tracing};
use crate::report::terminal::{print, say};
use crate::toolchain::Toolchain;

const DEFAULT_TOOLS: [&str; 3] = ["infer", "jedi", "checkers"];
const PLUG_INS: &str = "Other tools";

#[derive(clap::Args)]
pub struct Arguments {
    /// A benchmark in TypeEvalPy's layout [default: Pytifex's own, and the promoted cases]
    dir: Option<PathBuf>,

    /// Built-in tools: infer, jedi, jedi-direct, headergen, scalpel, hityper, tracer, a checker
    /// such as ty@latest, or checkers for all of --checkers [default: infer,jedi,checkers, unless
    /// another tool is given]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    tools: Vec<String>,

    /// Score only these categories
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    categories: Vec<String>,

    /// Match facts without their columns, as the paper's tables do
    #[arg(long)]
    ignore_columns: bool,

    /// Where answers and reports are written [default: bench/inference in the workspace]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Seconds that a tool may take to start and answer on one snippet
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    tool_timeout: u32,

    /// The Python for headergen, scalpel and hityper [default: a 3.10 under pyenv, uv or PATH]
    #[arg(long, value_name = "PATH")]
    python: Option<PathBuf>,

    /// Install the tools and stop
    #[arg(long)]
    install_only: bool,

    /// A command that takes a folder of snippets and writes results into it; may be repeated
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named, help_heading = PLUG_INS)]
    command: Vec<(String, String)>,

    /// An image that follows TypeEvalPy's contract; may be repeated
    #[arg(long, value_name = "NAME=IMAGE", value_parser = named, help_heading = PLUG_INS)]
    container: Vec<(String, String)>,

    /// What runs containers
    #[arg(long, value_name = "PROGRAM", default_value = "docker", help_heading = PLUG_INS)]
    engine: String,

    /// Score the result files that the tool NAME left in DIR, at the snippets' paths; may be repeated
    #[arg(long, value_name = "NAME=DIR", value_parser = named, help_heading = PLUG_INS)]
    results: Vec<(String, String)>,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<()> {
    let (tools, selection) = arguments.selected_tools(session)?;
    let mut cases = arguments.cases(session)?;
    let toolchain = Toolchain::open()?;
    let open = |selection| CheckerSet::open(&toolchain, selection, &session.checker_options()?);
    let checker_set = selection.as_ref().map(open).transpose()?;
    let checkers = checker_set
        .iter()
        .flat_map(CheckerSet::ids)
        .map(|id| id.name);
    let mut names = BTreeSet::new();
    for name in checkers.chain(tools.iter().map(|tool| tool.name.clone())) {
        ensure!(names.insert(name.clone()), "two tools are named `{name}`");
    }
    let python = arguments.python.as_deref();
    if arguments.install_only {
        return tools
            .iter()
            .try_for_each(|it| it.install(&toolchain, python));
    }

    let workers = session.workers(&toolchain)?;
    let is_done = |tool: &Tool| matches!(tool.source, Source::Results(_));
    let mut outlines = Vec::new();
    if checker_set.is_some() || !tools.iter().all(is_done) {
        suite::add_external_module(&toolchain, &mut cases)?;
        let snippets: Vec<_> = cases.iter().map(|case| &case.snippet).collect();
        outlines = tracing::outline(&workers, &snippets)?;
    }
    let bench = Bench {
        toolchain: &toolchain,
        workers: &workers,
        cases: &cases,
        outlines: &outlines,
        python,
        timeout: Duration::from_secs(arguments.tool_timeout.into()),
        jobs: session.jobs,
    };
    let analyzer = Analyzer {
        ignores_columns: arguments.ignore_columns,
    };
    let out = (arguments.out.clone()).unwrap_or_else(|| session.workspace.join("bench/inference"));
    let mut board = inference::run(&bench, &tools, checker_set.as_ref(), analyzer, &out)?;
    ensure!(!board.tools.is_empty(), "no tool could run");
    board.benchmark = match &arguments.dir {
        Some(dir) => dir.display().to_string(),
        None => "Pytifex's benchmark".to_owned(),
    };
    board.save(&out)?;
    say(format_args!("Answers and reports are in {}", out.display()));
    match session.format {
        Format::Csv => print(&board.csv()?),
        Format::Html => print(&board.html()?),
        _ => session.show(&board, |board| board.text(session.options.verbose)),
    }
}

impl Arguments {
    fn cases(&self, session: &Session) -> Result<Vec<Case>> {
        let mut cases = match &self.dir {
            Some(dir) => suite::read(dir)?,
            None => suite::own(&promote::folder(&session.workspace))?,
        };
        let known: BTreeSet<&str> = cases.iter().map(|case| &*case.category).collect();
        for category in &self.categories {
            let choices = known.iter().copied().collect::<Vec<_>>().join(", ");
            ensure!(
                known.contains(&**category),
                "no category is named `{category}`; choose from {choices}"
            );
        }
        cases.retain(|case| self.categories.is_empty() || self.categories.contains(&case.category));
        suite::add_accusations(&session.workspace, &mut cases)?;
        Ok(cases)
    }

    /// The tools to score. Checkers are returned separately, since they run together as one
    /// `CheckerSet`.
    fn selected_tools(&self, session: &Session) -> Result<(Vec<Tool>, Option<Selection>)> {
        let mut tools = self.plug_ins()?;
        let mut names: Vec<&str> = self.tools.iter().map(String::as_str).collect();
        if names.is_empty() && tools.is_empty() {
            names.extend(DEFAULT_TOOLS);
        }
        let mut checkers = Vec::new();
        for name in names {
            if name == "checkers" {
                checkers.push(session.selection(None)?.to_string());
            } else if (name.split(['@', '=']).next())
                .is_some_and(|it| diagnostic::Tool::named(it).is_some())
            {
                checkers.push(name.to_owned());
            } else {
                let tool = Tool::built_in().find(|tool| tool.name == name);
                tools.push(tool.with_context(|| {
                    let known: Vec<String> = Tool::built_in().map(|tool| tool.name).collect();
                    format!(
                        "unknown tool `{name}`; choose from {}, checkers or a checker's name",
                        known.join(", ")
                    )
                })?);
            }
        }
        let selection = (!checkers.is_empty()).then(|| checkers.join(",").parse());
        Ok((
            tools,
            selection.transpose().context("--tools is not valid")?,
        ))
    }

    fn plug_ins(&self) -> Result<Vec<Tool>> {
        let mut tools = Vec::new();
        let mut add = |name: &String, source| {
            let name = name.clone();
            tools.push(Tool { name, source });
        };
        for (name, line) in &self.command {
            let words =
                shell_words::split(line).with_context(|| format!("--command {name}={line}"))?;
            add(name, Source::Command(words));
        }
        for (name, image) in &self.container {
            let (engine, image) = (self.engine.clone(), image.clone());
            add(name, Source::Container { engine, image });
        }
        for (name, folder) in &self.results {
            add(name, Source::Results(folder.into()));
        }
        Ok(tools)
    }
}

/// Parses `NAME=VALUE`. The name is restricted because it is used for a folder.
fn named(given: &str) -> Result<(String, String)> {
    let (name, value) = given.split_once('=').context("put a name and `=` first")?;
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_.@".contains(letter);
    ensure!(
        name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain),
        "a name is made of letters, digits and `-_.@`"
    );
    ensure!(!value.is_empty(), "nothing follows the `=`");
    Ok((name.to_owned(), value.to_owned()))
}

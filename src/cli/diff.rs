//! `diff`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::Status;
use super::inputs::{PackageArguments, Sources};
use super::options::{Format, duration};
use super::session::Session;
use crate::campaign::diff::{Comparison, build_name, label, named_checkers};
use crate::campaign::findings::name_damaged as name_damaged_entries;
use crate::campaign::hunt::{MINED_PER_RUN, seeds_to_run};
use crate::campaign::pipeline::Pipeline;
use crate::campaign::sampler::ProgramSampler;
use crate::checkers::{CheckerSet, Choice, Selection};
use crate::model::diff::{BuildDiff, Direction};
use crate::model::finding::Tier;
use crate::model::program::Program;
use crate::report::diff::{as_markdown, as_text};
use crate::report::terminal::{count, name_damaged, name_skipped, print, say};
use crate::store::corpus::Corpus;
use crate::store::files::write_atomically;
use crate::store::seeds;
use crate::toolchain::Toolchain;

/// The time is looked at between rounds, and a round in which most programs change is slow to judge.
const ROUND: usize = 150;

#[derive(clap::Args)]
pub struct Arguments {
    /// The build to compare with, such as ty@1.5.0, ty@latest or ty=PATH
    #[arg(long, value_name = "SPEC")]
    base: Choice,
    /// The build under test, of the same checker
    #[arg(long, value_name = "SPEC")]
    new: Choice,
    /// Python files, folders or projects to check, besides the stored findings and generated programs
    paths: Vec<PathBuf>,
    #[command(flatten)]
    packages: PackageArguments,
    /// When to stop generating programs, such as 90s or 10m; reducing the changes comes after
    #[arg(long, value_name = "T", default_value = "5m", value_parser = duration::or_zero)]
    time: Duration,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<Status> {
    let (base, new, tool) = (&arguments.base, &arguments.new, arguments.base.tool);
    ensure!(
        new.tool == tool,
        "--base and --new must be builds of one checker; `pytifex check` compares different ones"
    );
    let mut sources = Sources::read(session, &arguments.paths)?;
    let mut pipeline = open(session, base, new)?;
    sources.prepare(session, &arguments.packages, &mut pipeline)?;
    let ids = pipeline.checker_set.ids();
    ensure!(
        ids.iter().filter(|id| id.tool == tool).count() == 2,
        "both builds must be able to target that version of Python"
    );
    sources.admit(&pipeline)?;
    if !arguments.paths.is_empty() || !arguments.packages.is_empty() {
        sources.ensure_some_left()?;
    }
    pipeline.checker_set.subset(&[0, 1]).verify()?;

    let end = Instant::now() + arguments.time;
    let mut comparison = Comparison::new(&pipeline, tool);
    let ending = (sources
        .projects
        .into_iter()
        .try_for_each(|it| comparison.add_project(it)))
    .and_then(|()| comparison.add_programs(sources.programs))
    .and_then(|()| comparison.add_programs(stored_programs(session, &pipeline)?))
    .and_then(|()| generate(session, &pipeline, &mut comparison, end))
    .and_then(|()| comparison.reduce());
    if ending.is_err() && comparison.changed() == 0 {
        return ending.map(|()| Status::Ran);
    }
    let checked = comparison.checked;
    let (changes, flaky) = comparison.into_changes();
    let diff = BuildDiff {
        checker: tool,
        base: base.to_string(),
        new: new.to_string(),
        versions: ids
            .into_iter()
            .map(|id| (label(&id.name).to_owned(), id.version))
            .collect(),
        seed: session.seed,
        checked,
        changes,
        flaky,
        skipped: sources.skipped,
    };
    let markdown = as_markdown(&diff);
    match session.format {
        Format::Markdown => print(&markdown)?,
        _ => session.show(&diff, as_text)?,
    }
    ending?;
    let comment = session.workspace.join("diff.md");
    write_atomically(&comment, markdown.as_bytes())?;
    say(format_args!(
        "A comment for the pull request is in {}",
        comment.display()
    ));
    let has_regressed = diff.with_direction(Direction::Regressed).next().is_some();
    Ok(if has_regressed {
        Status::FoundNew
    } else {
        Status::Ran
    })
}

/// The two builds, and the other checkers as references.
fn open(session: &Session, base: &Choice, new: &Choice) -> Result<Pipeline> {
    let selection: Selection = session.selection(None)?;
    let mut references = selection.choices().to_vec();
    references.retain(|it| it.tool != base.tool);
    references.sort_by_key(|it| it.tool);
    references.dedup_by_key(|it| it.tool);
    let mut options = session.checker_options()?;
    for label in ["base", "new"] {
        let own = options.extra_args.remove(label);
        (options.extra_args).extend(own.map(|it| (build_name(base.tool, label), it)));
    }
    let named = named_checkers(base, new, &references);
    session.pipeline_of(CheckerSet::open_named(
        &Toolchain::open()?,
        &named,
        &options,
    )?)
}

/// The workspace's findings and leads.
fn stored_programs(session: &Session, pipeline: &Pipeline) -> Result<Vec<Program>> {
    let mut programs = Vec::new();
    for tier in [Tier::Finding, Tier::Lead] {
        let listing = Corpus::of_tier(&session.workspace, tier).list()?;
        name_damaged_entries(&listing.damaged);
        programs.extend(
            listing
                .entries
                .iter()
                .map(|it| it.finding.program(&it.text)),
        );
    }
    let admitted = pipeline.admit_stored(programs)?;
    name_skipped(&admitted.skipped);
    Ok(admitted.programs)
}

/// The seeds, and then rounds of new programs until `end`.
fn generate(
    session: &Session,
    pipeline: &Pipeline,
    comparison: &mut Comparison<'_>,
    end: Instant,
) -> Result<()> {
    let options = &session.options;
    let generators = session.generators()?;
    let seeds = seeds::load(&session.workspace, &options.seeds, name_damaged)?;
    let mut sampler = ProgramSampler::new(
        &generators,
        &options.generators,
        &seeds,
        session.seed,
        &session.workspace,
    )?;
    sampler.reweight(|_| 1.0);
    let mut unchanged = seeds_to_run(
        &seeds,
        |_| options.generators.is_empty(),
        MINED_PER_RUN,
        session.seed,
    );
    let size = options.batch_size.map_or(ROUND, NonZeroUsize::get);
    let mut last_report = Instant::now();
    while Instant::now() < end {
        let mut programs = unchanged.split_off(unchanged.len().saturating_sub(size));
        programs.extend(sampler.batch(size - programs.len())?);
        if programs.is_empty() {
            break;
        }
        comparison.add_programs(pipeline.admit(programs)?.programs)?;
        if last_report.elapsed() >= Duration::from_mins(1) {
            last_report = Instant::now();
            let (checked, changed) = (
                count(comparison.checked, "file"),
                count(comparison.changed(), "statement"),
            );
            say(format_args!(
                "{checked} so far, in which the builds differ on {changed}."
            ));
        }
    }
    Ok(())
}

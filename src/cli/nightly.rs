//! `nightly`.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Status;
use super::hunt::{is_selected, say_references, sources};
use super::inputs::PackageArguments;
use super::options::duration;
use super::session::Session;
use crate::campaign::hunt::{MINED_PER_CAMPAIGN, seeds_to_run};
use crate::campaign::llm_generator;
use crate::campaign::nightly::{Campaign, Plan};
use crate::campaign::pipeline::Pipeline;
use crate::campaign::shard::Shard;
use crate::model::campaign_report::CampaignReport;
use crate::model::diagnostic::Tool;
use crate::model::program::Program;
use crate::model::seed::Seed;
use crate::report::campaign::as_text;
use crate::report::terminal::{name_damaged, say};
use crate::store::files::write_json;
use crate::store::runs::Run;
use crate::store::seeds;
use crate::{mine, process, toolchain};

/// A run that waits for mining gives it a tenth of the time; the next run resumes where it stopped.
const MINING_TIME_DIVISOR: u32 = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// How long to run, such as 90s, 30m or 2h
    #[arg(long, value_name = "T", default_value = "30m", value_parser = duration::positive)]
    time: Duration,
    /// Do only part I of N, to split a run between machines; the parts share no program
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Stop searching after this many programs, and spend the rest of the time reducing
    #[arg(long, value_name = "N")]
    max_programs: Option<usize>,
    /// Exit with status 1 if a finding is new or has regressed
    #[arg(long)]
    fail_on_new: bool,
    #[command(flatten)]
    packages: PackageArguments,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<Status> {
    let started = Instant::now();
    let plan = Plan {
        workspace: &session.workspace,
        time: arguments.time,
        end: started + arguments.time,
        shard: arguments.shard,
        batch_size: session.options.batch_size.map(NonZeroUsize::get),
        max_programs: arguments.max_programs.unwrap_or(usize::MAX),
        is_repeatable: session.options.seed.is_some(),
        is_verbose: session.options.verbose,
        // Which programs it gets depends on timing.
        tests_stability: session.options.seed.is_none() && session.options.generators.is_empty(),
        packages: arguments.packages.packages(session)?,
    };
    let latest = Tool::ALL
        .map(|tool| format!("{}@latest", tool.name()))
        .join(",");
    let pipeline = session.hunting_pipeline(Some(&latest))?;
    let run = Run::create(&session.workspace)?;
    let mut report = CampaignReport {
        pytifex: env!("CARGO_PKG_VERSION"),
        checkers: pipeline.empty_results().checkers,
        references: pipeline.checker_set.references(),
        python: toolchain::python::version(),
        seed: session.seed,
        shard: plan.shard.to_string(),
        settings: session.options.given()?.into(),
        ..CampaignReport::default()
    };

    let ending = hunt(session, &pipeline, &plan, &run, &mut report);
    let ending = ending.and_then(|()| promote(session, &pipeline, &plan, &mut report));
    if ending.is_err() && report.cpu_seconds.is_empty() {
        return ending.map(|()| Status::Ran);
    }
    report.wall_seconds = started.elapsed().as_secs_f64();
    session.show(&report, |report| as_text(report, session.options.verbose))?;
    ending.and(write_json(&run.folder.join("nightly.json"), &report))?;
    let has_changes = !report.new.is_empty() || !report.regressed.is_empty();
    Ok(if has_changes && arguments.fail_on_new {
        Status::FoundNew
    } else {
        Status::Ran
    })
}

fn hunt(
    session: &Session,
    pipeline: &Pipeline,
    plan: &Plan<'_>,
    run: &Run,
    report: &mut CampaignReport,
) -> Result<()> {
    let options = &session.options;
    let generators = session.generators()?;
    let model = session.model()?;
    let versions: Vec<_> = report
        .checkers
        .iter()
        .filter(|(name, _)| !report.references.contains(name))
        .map(|(name, v)| format!("{name} {v}"))
        .collect();
    say(format_args!(
        "Searching for bugs in {}",
        versions.join(", ")
    ));
    say_references(pipeline);
    pipeline.checker_set.verify()?;
    // The programs of a repeatable run must not depend on when mining ends, so it waits for that.
    let mines_meanwhile = !options.no_github && !plan.is_repeatable;
    if !options.no_github && plan.is_repeatable {
        let end = plan
            .end
            .min(Instant::now() + plan.time / MINING_TIME_DIVISOR);
        process::until(end, || mine::refresh(&session.workspace))?;
    }
    let seeds = seeds::load(&session.workspace, &options.seeds, name_damaged)?;
    let sources = sources(session, &generators, &seeds, model.as_ref(), true)?;
    if let Some(model) = &model {
        llm_generator::record_exchanges_in(model, &run.folder);
    }
    let (sender, receiver) = mpsc::channel();
    let campaign = Campaign::open(pipeline, plan, report)?.awaiting(receiver);
    let seeds = &seeds;
    let ending = process::until(plan.end, || {
        thread::scope(|scope| {
            let mine = move || mine_new_seeds(session, seeds).map(|new| drop(sender.send(new)));
            let miner = mines_meanwhile.then_some(mine).map(|mine| {
                let builder = thread::Builder::new().stack_size(process::STACK_BYTES);
                builder.spawn_scoped(scope, mine)
            });
            let miner = miner.transpose().context("cannot start a thread")?;
            campaign.run(sources)?;
            miner.map_or(Ok(()), |it| {
                it.join().unwrap_or_else(|it| resume_unwind(it))
            })
        })
    });
    model.inspect(|model| llm_generator::say_usage(model));
    ending.map(drop)
}

/// Mines the trackers, and gives the seeds to check that are not among the `old`.
fn mine_new_seeds(session: &Session, old: &[Seed]) -> Result<Vec<Program>> {
    mine::refresh(&session.workspace)?;
    let old: HashSet<&str> = old.iter().map(|seed| seed.program.id.as_str()).collect();
    let mut seeds = seeds::load(&session.workspace, &session.options.seeds, name_damaged)?;
    seeds.retain(|seed| !old.contains(seed.program.id.as_str()));
    let is_wanted = |name: &str| is_selected(&session.options.generators, name, true);
    Ok(seeds_to_run(
        &seeds,
        is_wanted,
        MINED_PER_CAMPAIGN,
        session.seed,
    ))
}

fn promote(
    session: &Session,
    pipeline: &Pipeline,
    plan: &Plan<'_>,
    report: &mut CampaignReport,
) -> Result<()> {
    // Promotion may run a little past the deadline. The next run promotes what is left.
    let end = plan.end + Duration::from_secs(10).max(plan.time / 20);
    let promoted = process::until(end, || {
        crate::promote::accepted_findings(&pipeline.workers, &session.workspace)
    })?;
    report.promoted = promoted.map_or(0, |promotion| promotion.added.len());
    Ok(())
}

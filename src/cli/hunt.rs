//! `full` and `generate`.

use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;

use super::examine::listing;
use super::session::Session;
use crate::campaign::build_diff;
use crate::campaign::hunt::{
    Goal, HuntResults, MINED_PER_CAMPAIGN, MINED_PER_RUN, Sources, hunt, seeds_to_run,
};
use crate::campaign::llm_generator::{self, LlmGenerator};
use crate::campaign::pipeline::{Depth, Pipeline};
use crate::campaign::sampler::ProgramSampler;
use crate::checkers::CheckerSet;
use crate::generate::{Family, Generators};
use crate::llm::Model;
use crate::mine;
use crate::model::evaluation::Results;
use crate::model::seed::{MINED, PACKAGE, STARTER, Seed, TEST, USER};
use crate::report::sites::Detail;
use crate::report::terminal::{count, name_damaged, say};
use crate::store::runs::{Record, Run};
use crate::store::seeds;

pub fn run(session: &Session, depth: Depth) -> Result<()> {
    let options = &session.options;
    let started = Timestamp::now();
    let goal = Goal {
        examples: options.num_examples.map_or(5, NonZeroUsize::get),
        batch_size: options.batch_size.map(NonZeroUsize::get),
        attempts: options.max_attempts.map_or(5, NonZeroUsize::get),
        depth,
    };
    if options.keep_all {
        return sample(session, &goal, started);
    }
    let model = session.model()?;
    let generators = session.generators()?;
    let pipeline = (session.hunting_pipeline(None)?).with_checkers(CheckerSet::with_servers);
    pipeline.checker_set.verify()?;
    if depth == Depth::Evaluate && !options.no_github {
        mine::refresh(&session.workspace)?;
    }
    let seeds = seeds::load(&session.workspace, &options.seeds, name_damaged)?;
    let sources = sources(session, &generators, &seeds, model.as_ref(), false)?;
    let writes_programs = sources.model.is_some() || sources.sampler.is_some();
    ensure!(
        writes_programs || !sources.seeds.is_empty(),
        "--generators selects nothing that is available; name a built-in generator, or add --model or --seeds"
    );
    let run = Run::create(&session.workspace)?;
    let writer = model.as_ref().filter(|_| sources.model.is_some());
    let writer = writer.map_or("the built-in generators", |model| model.name());
    say(format_args!(
        "Generating with {writer} and --seed {}.",
        session.seed
    ));
    say_references(&pipeline);
    if let Some(model) = &model {
        llm_generator::record_exchanges_in(model, &run.folder);
    }

    let mut found = HuntResults::default();
    let mut ending = hunt(&pipeline, sources, &goal, &mut found);
    let (generated, divergent) = (found.checked(), found.divergent());
    let new_divergent = found.new_divergent();
    let mut results = pipeline.empty_results();
    results.programs = found.best(goal.examples);
    if let Some(model) = &model {
        if depth == Depth::Evaluate {
            ending = ending
                .and_then(|()| llm_generator::consult(model, &pipeline, &mut results.programs));
        }
        llm_generator::say_usage(model);
    }
    let record = Record {
        references: pipeline.checker_set.references(),
        ..record(session, started, generated, results)?
    };
    let record = save(&run, record, depth)?;

    if ending.is_ok() || divergent > 0 {
        session.show(&record, |record| {
            listing(session, &record.results, Detail::Findings)
        })?;
    }
    say(outcome(&record, divergent, &run));
    if ending.is_ok() && writes_programs && new_divergent < goal.examples {
        say(
            "That is fewer than --num-examples. To find more, raise --max-attempts or select more \
             checkers. To keep the programs on which they agree, pass --keep-all.",
        );
    }
    ending
}

pub fn say_references(pipeline: &Pipeline) {
    let references = pipeline.checker_set.references();
    if !references.is_empty() {
        say(format_args!(
            "Also running {} for comparison. Bugs in those are not reported.",
            references.join(", ")
        ));
    }
}

fn outcome(record: &Record, divergent: usize, run: &Run) -> String {
    let checked = format!("Checked {}.", count(record.generated, "program"));
    let compared = match build_diff::differences(&record.results) {
        Some(_) => "builds",
        None => "checkers",
    };
    match (record.generated, divergent) {
        (0, _) => checked,
        (_, 0) => format!("{checked} The {compared} agree on all of them."),
        _ => format!(
            "{checked} The {compared} disagree on {divergent}. Kept {} in {}",
            record.results.programs.len(),
            run.folder.display()
        ),
    }
}

/// `--keep-all`: stores what the offline generators write, whether or not the checkers disagree.
fn sample(session: &Session, goal: &Goal, started: Timestamp) -> Result<()> {
    let generators = session.generators()?;
    let seeds = seeds::load(&session.workspace, &session.options.seeds, name_damaged)?;
    let mut sampler = (sources(session, &generators, &seeds, None, false)?.sampler)
        .context("--keep-all is for the built-in generators; name one in --generators")?;
    let pipeline = session.pipeline(&session.selection(None)?)?;
    let batch = sampler.batch(goal.examples)?;
    let programs = pipeline.admit(sampler.with_originals(batch))?.programs;
    let mut results = pipeline.empty_results();
    let ending = pipeline.examine(&programs, goal.depth, &mut results);

    let run = Run::create(&session.workspace)?;
    let record = record(session, started, results.programs.len(), results)?;
    let record = save(&run, record, goal.depth)?;
    session.show(&record, |record| {
        listing(session, &record.results, Detail::Findings)
    })?;
    let (kept, folder) = (count(record.generated, "program"), run.folder.display());
    say(format_args!(
        "Kept {kept}, written with --seed {}, in {folder}",
        session.seed
    ));
    ending
}

fn record(
    session: &Session,
    started: Timestamp,
    generated: usize,
    results: Results,
) -> Result<Record> {
    Ok(Record {
        pytifex: env!("CARGO_PKG_VERSION").to_owned(),
        started,
        seed: session.seed,
        settings: session.options.given()?.into(),
        references: Vec::new(),
        generated,
        results,
    })
}

/// Stores the run, and returns the record with the paths of the stored programs.
fn save(run: &Run, mut record: Record, depth: Depth) -> Result<Record> {
    for program in &mut record.results.programs {
        run.keep(program)?;
    }
    run.save(&record)?;
    if depth == Depth::Evaluate {
        run.save_evaluation(&record.results)?;
    }
    Ok(record)
}

/// The sources that `--generators` selects. Besides generators it may name the model and seeds.
///
/// Without that option the built-in seeds are checked unchanged only in a campaign. They show
/// known bugs, and only `nightly` has a corpus with which to avoid reporting those on every run.
pub fn sources<'a>(
    session: &Session,
    generators: &'a Generators,
    seeds: &'a [Seed],
    model: Option<&Arc<Model>>,
    is_campaign: bool,
) -> Result<Sources<'a>> {
    let options = &session.options;
    let starts = &options.generators;
    let is_wanted = |name: &str| is_selected(starts, name, is_campaign);
    let others = [
        STARTER,
        MINED,
        PACKAGE,
        TEST,
        USER,
        llm_generator::GENERATOR,
    ];
    let families = generators.families().iter().map(Family::name);
    let others: Vec<String> = others
        .map(str::to_owned)
        .into_iter()
        .chain(families)
        .collect();
    let is_offline = |start: &&String| !others.iter().any(|name| name.starts_with(*start));
    let offline: Vec<String> = starts.iter().filter(is_offline).cloned().collect();
    let sampler = (starts.is_empty() || !offline.is_empty()).then(|| {
        ProgramSampler::new(
            generators,
            &offline,
            seeds,
            session.seed,
            &session.workspace,
        )
    });
    let model = model
        .filter(|_| is_wanted(llm_generator::GENERATOR))
        .map(|model| {
            let (patterns, refinements) = (generators.patterns(), options.max_refinements);
            LlmGenerator::new(
                Arc::clone(model),
                seeds,
                patterns,
                refinements,
                &session.workspace,
                session.seed,
            )
        });
    let sample = if is_campaign {
        MINED_PER_CAMPAIGN
    } else {
        MINED_PER_RUN
    };
    let families = generators.families().iter();
    let families: Vec<&Family> = families
        .filter(|it| is_campaign && is_wanted(&it.name()))
        .collect();
    Ok(Sources {
        seeds: seeds_to_run(seeds, is_wanted, sample, session.seed),
        generators,
        families,
        model,
        sampler: sampler.transpose()?,
    })
}

/// Whether the `starts` in `--generators` select the source of this name.
pub fn is_selected(starts: &[String], name: &str, with_starters: bool) -> bool {
    match starts {
        [] => with_starters || name != STARTER,
        starts => starts.iter().any(|start| name.starts_with(start)),
    }
}

//! Learns a snippet's facts by running it, and its places without running it.
//!
//! The work is done in the sandbox by the Python package in `tracer/`.

use anyhow::Result;
use serde::Deserialize;
use serde_json::json;

use super::snippet::Snippet;
use crate::model::fact::{Fact, Place};
use crate::python::{Ending, Package, RunLimits, WorkerResponse, Workers};

const TRACER: Package = Package {
    name: "_pytifex_tracer",
    modules: &[
        ("outline", include_str!("tracer/outline.py")),
        ("places", include_str!("tracer/places.py")),
        ("recorder", include_str!("tracer/recorder.py")),
        ("trace", include_str!("tracer/trace.py")),
    ],
    preload: &["outline", "trace"],
    runs_programs: true,
};

#[derive(Debug, PartialEq, Deserialize)]
pub struct Trace {
    /// Sorted by place. Their `file` is empty.
    pub facts: Vec<Fact>,
    /// The exception that ended the run.
    pub raised: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
pub struct Outline {
    /// Their `file` is empty.
    pub places: Vec<Place>,
    /// The snippet with a `reveal_type` for nearly every place.
    pub revealing: String,
    /// The line of each `reveal_type`, and the index of its place.
    pub lines: Vec<(u32, usize)>,
}

/// Each `variation` has its own random numbers and order of sets.
/// A snippet that reaches a limit or dies gives the reason in place of a trace.
pub fn trace(
    workers: &Workers,
    snippets: &[&Snippet],
    variation: u32,
) -> Result<Vec<Result<Trace, String>>> {
    let request =
        |it: &&Snippet| json!({"source": it.source, "modules": it.modules, "variation": variation});
    let requests: Vec<_> = snippets.iter().map(request).collect();
    let answers = workers.call(&TRACER, "trace.trace", &requests, &RunLimits::default())?;
    let read = |mut answer: WorkerResponse<Trace>| match answer.replies.pop() {
        Some(mut trace) if answer.ending == Ending::Finished => {
            trace.facts.sort_by(|a, b| a.place.cmp(&b.place));
            Ok(trace)
        }
        _ => Err(answer.ending.to_string()),
    };
    Ok(answers.into_iter().map(read).collect())
}

/// A snippet that does not parse has no places.
pub fn outline(workers: &Workers, snippets: &[&Snippet]) -> Result<Vec<Outline>> {
    let sources: Vec<&str> = snippets.iter().map(|it| it.source.as_str()).collect();
    let answers = workers.call(&TRACER, "outline.outline", &sources, &RunLimits::default())?;
    let read = |mut answer: WorkerResponse<Outline>| answer.replies.pop().unwrap_or_default();
    Ok(answers.into_iter().map(read).collect())
}

//! Runs programs and reports the type faults that CPython shows.
//!
//! The work is done by the Python package in `observer/`, which never sees a checker's output.

mod package;
mod replies;
mod request;

use std::time::Duration;

use anyhow::Result;
use serde::Serialize;

use crate::model::program::Program;
use crate::model::witness::{Observation, Witness};
use crate::python::{RunLimits, Workers};
use package::{OBSERVER, PROPERTY_TESTS};
use replies::ReplyReader;
use request::Request;

/// Processor time for the program's own code: in a plain run, and in all its generated calls.
const PROGRAM_TIME: Duration = Duration::from_secs(2);
const GENERATED_CALLS_TIME: Duration = Duration::from_secs(1);
/// Further processor time for the observer, whose work grows with the length of the program.
const OBSERVER_TIME: Duration = Duration::from_millis(1500);
const OBSERVER_TIME_PER_LINE: Duration = Duration::from_millis(1);

fn limits(program: &Program, cpu: Duration) -> RunLimits {
    let lines = program.text.lines().count() as u32;
    RunLimits {
        cpu,
        observing: OBSERVER_TIME + OBSERVER_TIME_PER_LINE * lines,
        ..RunLimits::default()
    }
}

/// Runs each program once, as `__main__`. For one that cannot be run, `stopped` says why.
pub fn observe(workers: &Workers, programs: &[&Program]) -> Result<Vec<Observation>> {
    let mut observations = vec![Observation::default(); programs.len()];
    let (mut indexes, mut requests) = (Vec::new(), Vec::new());
    for (index, program) in programs.iter().enumerate() {
        match Request::new(program) {
            Ok(request) => {
                indexes.push(index);
                requests.push((request, limits(program, PROGRAM_TIME)));
            }
            Err(cause) => observations[index].stopped = Some(cause),
        }
    }
    let responses = workers.call_with_own_limits(&OBSERVER, "run.observe", &requests)?;
    for (index, response) in indexes.into_iter().zip(responses) {
        observations[index] = ReplyReader::new(&programs[index].text).observation(response);
    }
    Ok(observations)
}

#[derive(Serialize)]
struct Search<'a> {
    #[serde(flatten)]
    program: Request<'a>,
    lines: &'a [u32],
    seed: u64,
}

/// Calls the functions that hold each program's disputed lines with well-typed arguments.
///
/// Only proved faults on those lines come back, each with its script.
pub fn explore(
    workers: &Workers,
    disputes: &[(&Program, Vec<u32>)],
    seed: u64,
) -> Result<Vec<Vec<Witness>>> {
    let (mut indexes, mut searches) = (Vec::new(), Vec::new());
    for (index, (program, lines)) in disputes.iter().enumerate() {
        let limits = limits(program, GENERATED_CALLS_TIME);
        if let Ok(program) = Request::new(program) {
            indexes.push(index);
            searches.push((
                Search {
                    program,
                    lines,
                    seed,
                },
                limits,
            ));
        }
    }
    let function = "property_tests.search.explore";
    let responses = workers.call_with_own_limits(&PROPERTY_TESTS, function, &searches)?;
    let mut found = vec![Vec::new(); disputes.len()];
    for (index, response) in indexes.into_iter().zip(responses) {
        let reader = ReplyReader::new(&disputes[index].0.text);
        let replies = response.replies.into_iter();
        found[index].extend(replies.filter_map(|reply| reader.generated_witness(reply)));
    }
    Ok(found)
}

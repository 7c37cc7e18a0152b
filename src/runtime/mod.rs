//! Runs programs and reports the type faults that CPython shows.
//!
//! The work is done by the Python package in `observer/`, which never sees a checker's output.

mod package;
mod replies;
mod request;

use anyhow::Result;
use serde::Serialize;

use crate::model::program::Program;
use crate::model::witness::{Observation, Witness};
use crate::python::{RunLimits, Workers};
use package::{OBSERVER, PROPERTY_TESTS};
use replies::ReplyReader;
use request::Request;

/// Runs each program once, as `__main__`. For one that cannot be run, `stopped` says why.
pub fn observe(workers: &Workers, programs: &[&Program]) -> Result<Vec<Observation>> {
    let mut observations = vec![Observation::default(); programs.len()];
    let (mut indexes, mut requests) = (Vec::new(), Vec::new());
    for (index, program) in programs.iter().enumerate() {
        match Request::new(program) {
            Ok(request) => {
                indexes.push(index);
                requests.push(request);
            }
            Err(cause) => observations[index].stopped = Some(cause),
        }
    }
    let responses = workers.call(&OBSERVER, "run.observe", &requests, &RunLimits::default())?;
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
    let (indexes, searches): (Vec<usize>, Vec<Search<'_>>) = (disputes.iter().enumerate())
        .filter_map(|(index, (program, lines))| {
            let program = Request::new(program).ok()?;
            Some((
                index,
                Search {
                    program,
                    lines,
                    seed,
                },
            ))
        })
        .unzip();
    let function = "property_tests.search.explore";
    let responses = workers.call(&PROPERTY_TESTS, function, &searches, &RunLimits::default())?;
    let mut found = vec![Vec::new(); disputes.len()];
    for (index, response) in indexes.into_iter().zip(responses) {
        let reader = ReplyReader::new(&disputes[index].0.text);
        let replies = response.replies.into_iter();
        found[index].extend(replies.filter_map(|reply| reader.generated_witness(reply)));
    }
    Ok(found)
}

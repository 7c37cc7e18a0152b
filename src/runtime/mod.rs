//! Runs programs and reports the type faults that CPython shows.
//!
//! The work is done by the Python package in `observer/`, which never sees a checker's output.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;
use serde_json::json;

use crate::model::program::Program;
use crate::model::witness::{Observation, Reveal, Success, Witness};
use crate::python::{Ending, Package, RunLimits, WorkerResponse, Workers};

macro_rules! modules {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("observer/", $name, ".py")))),*]
    };
}

const MODULES: &[(&str, &str)] = modules![
    "backward",
    "classes",
    "conform",
    "contracts",
    "errors",
    "examples",
    "explore",
    "forms",
    "guards",
    "instrument",
    "ledger",
    "library",
    "lookups",
    "messages",
    "recorder",
    "reveals",
    "risks",
    "run",
    "scripts",
    "signatures",
    "slice_calls",
    "slice_members",
    "slice_names",
    "slicing",
    "source",
    "successes",
    "trace",
    "values",
    "watcher"
];

const OBSERVER: Package = Package {
    name: "_pytifex_observer",
    modules: MODULES,
    preload: &["run", "typing_extensions"],
};

/// Apart from `OBSERVER`, so that Hypothesis is loaded only where it is needed.
const EXPLORER: Package = Package {
    preload: &["explore"],
    ..OBSERVER
};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    /// A later reply with the same number replaces an earlier one.
    Witness(usize, Witness),
    Reveal(Box<Reveal>),
    Passed {
        ran: Vec<u32>,
        successes: Vec<Success>,
    },
    Stopped(String),
}

/// Runs each program once, as `__main__`.
pub fn observe(workers: &Workers, programs: &[&Program]) -> Result<Vec<Observation>> {
    let requests: Vec<_> = programs
        .iter()
        .map(|program| json!({"source": program.text}))
        .collect();
    let answers = workers.call(&OBSERVER, "run.observe", &requests, &RunLimits::default())?;
    Ok(answers.into_iter().map(observation).collect())
}

/// Calls the functions that hold each program's disputed lines with well-typed arguments.
///
/// Only proved faults on those lines come back, each with its script.
pub fn explore(
    workers: &Workers,
    disputes: &[(&Program, Vec<u32>)],
    seed: u64,
) -> Result<Vec<Vec<Witness>>> {
    let requests: Vec<_> = disputes
        .iter()
        .map(|(program, lines)| json!({"source": program.text, "lines": lines, "seed": seed}))
        .collect();
    let answers = workers.call(
        &EXPLORER,
        "explore.explore",
        &requests,
        &RunLimits::default(),
    )?;
    Ok(answers.into_iter().map(|answer| answer.replies).collect())
}

fn observation(answer: WorkerResponse<Reply>) -> Observation {
    let mut seen = Observation::default();
    let mut witnesses = BTreeMap::new();
    for reply in answer.replies {
        match reply {
            Reply::Witness(number, witness) => drop(witnesses.insert(number, witness)),
            Reply::Reveal(reveal) => seen.reveals.push(*reveal),
            Reply::Passed { ran, successes } => (seen.ran, seen.successes) = (ran, successes),
            Reply::Stopped(reason) => seen.stopped = Some(reason),
        }
    }
    if answer.ending != Ending::Finished {
        let clause = answer.ending.to_string();
        seen.stopped = Some(format!(
            "{}.",
            clause.replacen("the program", "The program", 1)
        ));
    }
    seen.witnesses = witnesses.into_values().collect();
    seen
}

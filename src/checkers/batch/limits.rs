//! How much time, memory and output one run of a checker may take.

use std::time::Duration;

use crate::checkers::CheckerSetOptions;
use crate::process::{Limits, MEASURES_USAGE};

/// The time limit of a run that cannot prove a hang by itself, and so can be stopped early.
pub const PROBE_LIMIT: Duration = Duration::from_secs(1);
/// The least CPU time that the canaries get. They measure a build that may be unoptimised.
const MIN_CANARY_LIMIT: Duration = Duration::from_secs(10);
/// How many times its expected CPU time a run may take before the time limit starts to count.
const MARGIN: f64 = 3.0;
/// Where CPU time can be measured, wall time only ends a run on a hopelessly overloaded machine.
/// Elsewhere it is the only limit.
const WALL_PER_CPU: u32 = if MEASURES_USAGE { 60 } else { 10 };

const BASE_OUTPUT_BYTES: usize = 32 << 20;
/// Enough for pyright's JSON about an error on every line.
const OUTPUT_PER_SOURCE_BYTE: usize = 128;

/// Real code varies far more than generated programs do.
const PROJECT_MARGIN: f64 = 10.0;
/// A large project can draw hundreds of thousands of errors.
const PROJECT_OUTPUT_BYTES: usize = 512 << 20;

/// What a run is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Canaries,
    /// One program, which is said to hang if it reaches the limit.
    Verdict,
    /// Several programs, which are split if they reach the limit, or a hang that is run again.
    Probe,
}

/// `expected_seconds` is the CPU time that the run should need, and `source_bytes` the size of its
/// programs.
pub fn limits(
    options: &CheckerSetOptions,
    purpose: Purpose,
    expected_seconds: f64,
    source_bytes: usize,
) -> Limits {
    let allowance = Duration::try_from_secs_f64(MARGIN * expected_seconds).unwrap_or(Duration::MAX);
    let full = options.time_limit;
    let (cpu, idle) = match purpose {
        Purpose::Canaries => (full.max(MIN_CANARY_LIMIT), full),
        Purpose::Verdict => (full, full),
        Purpose::Probe => (full.min(PROBE_LIMIT), full.min(PROBE_LIMIT)),
    };
    let mut for_programs = OUTPUT_PER_SOURCE_BYTE * source_bytes;
    if purpose == Purpose::Probe {
        for_programs = for_programs.min(BASE_OUTPUT_BYTES);
    }
    let cpu = cpu.saturating_add(allowance);
    Limits {
        cpu,
        idle: idle.saturating_add(allowance),
        wall: cpu.saturating_mul(WALL_PER_CPU),
        memory_bytes: options.memory_limit,
        output_bytes: BASE_OUTPUT_BYTES + for_programs,
    }
}

/// For a run on a project that should need `expected_seconds`. It hangs once it is `beyond` that.
pub fn project_limits(
    options: &CheckerSetOptions,
    expected_seconds: f64,
    beyond: Duration,
) -> Limits {
    let allowance = Duration::try_from_secs_f64(PROJECT_MARGIN * expected_seconds);
    let cpu = beyond.saturating_add(allowance.unwrap_or(Duration::MAX));
    Limits {
        cpu,
        idle: cpu,
        wall: cpu.saturating_mul(WALL_PER_CPU),
        memory_bytes: options.memory_limit,
        output_bytes: PROJECT_OUTPUT_BYTES,
    }
}

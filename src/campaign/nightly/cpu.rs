//! Measures where a campaign's CPU time goes.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::lock;
use crate::process;

/// The stage that the deadline or an error cut short.
const UNFINISHED: &str = "unfinished";

pub struct CpuAccount {
    started: Instant,
    /// The CPU time used when the last stage was charged.
    mark: Duration,
    seconds: BTreeMap<&'static str, f64>,
    /// How long the lanes have spent in each stage.
    lane_seconds: Mutex<BTreeMap<&'static str, f64>>,
}

impl CpuAccount {
    pub fn new() -> Self {
        Self {
            started: Instant::now(),
            mark: Duration::ZERO,
            seconds: BTreeMap::new(),
            lane_seconds: Mutex::default(),
        }
    }

    /// Attributes to `stage` all the CPU time used since the last call.
    pub fn charge(&mut self, stage: &'static str) {
        *self.seconds.entry(stage).or_default() += self.take_uncharged();
    }

    /// For work in a lane. The system counts CPU time for all lanes together, so each stage gets
    /// a share of that by how long it took.
    pub fn during<T>(&self, stage: &'static str, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let started = Instant::now();
        let result = work();
        let stage = if result.is_ok() { stage } else { UNFINISHED };
        *lock(&self.lane_seconds).entry(stage).or_default() += started.elapsed().as_secs_f64();
        result
    }

    /// Seconds of CPU by stage, children included.
    pub fn close(mut self) -> BTreeMap<&'static str, f64> {
        let lane_seconds = lock(&self.lane_seconds).clone();
        let total: f64 = lane_seconds.values().sum();
        if total > 0.0 {
            let used = self.take_uncharged();
            let shares = lane_seconds.into_iter();
            (self.seconds).extend(shares.map(|(stage, seconds)| (stage, used * seconds / total)));
        }
        self.charge(UNFINISHED);
        self.seconds
    }

    fn take_uncharged(&mut self) -> f64 {
        let now = process::cpu_used().unwrap_or_else(|| self.started.elapsed());
        let used = now.saturating_sub(self.mark);
        self.mark += used;
        used.as_secs_f64()
    }
}

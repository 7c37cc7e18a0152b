//! Measures where a campaign's CPU goes, and decides when it reduces.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::process;

pub const REDUCE: &str = "reduce";
/// The part of all CPU time that goes to reduction. The aim is at most 40%, and this leaves room
/// for the last batch to overshoot.
const REDUCTION_SHARE: f64 = 0.35;
/// The first round of a short run proves more faults than the run has time to reduce, so such a
/// run gives most of its time to reduction.
const SHORT_RUN: Duration = Duration::from_mins(10);
const SHORT_RUN_SHARE: f64 = 0.8;
/// Programs are reduced side by side, because starting a checker costs more than giving it one
/// more file.
const LARGE_BATCH: usize = 60;
/// Findings are stored when their batch ends, so a short run needs small batches to store any.
const SMALL_BATCH: usize = 6;
/// The assumed cost of a reduction until some have been measured.
const PRIOR_SECONDS_PER_REDUCTION: f64 = 3.0;

pub struct Budget {
    end: Instant,
    started: Instant,
    /// The CPU used at the end of the last stage.
    mark: Duration,
    pub seconds: BTreeMap<&'static str, f64>,
    reductions: usize,
    share: f64,
    batch: usize,
}

impl Budget {
    pub fn new(time: Duration, end: Instant) -> Self {
        let is_short = time < SHORT_RUN;
        Self {
            share: if is_short {
                SHORT_RUN_SHARE
            } else {
                REDUCTION_SHARE
            },
            batch: if is_short { SMALL_BATCH } else { LARGE_BATCH },
            end,
            started: Instant::now(),
            mark: Duration::ZERO,
            seconds: BTreeMap::new(),
            reductions: 0,
        }
    }

    /// Attributes to `stage` all the CPU time used since the last call.
    pub fn charge(&mut self, stage: &'static str) {
        let now = process::cpu_used().unwrap_or_else(|| self.started.elapsed());
        *self.seconds.entry(stage).or_default() += now.saturating_sub(self.mark).as_secs_f64();
        self.mark = self.mark.max(now);
    }

    pub fn charge_reductions(&mut self, count: usize) {
        self.charge(REDUCE);
        self.reductions += count;
    }

    /// How many of the `queued` programs to reduce now: none until reduction's share of the time
    /// pays for a full batch, or the run is about to end.
    pub fn reductions_due(&self, queued: usize) -> usize {
        let spent = self.seconds.get(REDUCE).copied().unwrap_or_default();
        let hunting = self.seconds.values().sum::<f64>() - spent;
        let allowance = hunting * self.share / (1.0 - self.share) - spent;
        let affordable = self.reductions_within(allowance.min(self.seconds_left()));
        let is_last_chance = allowance >= 0.7 * self.seconds_left();
        if affordable >= self.batch || is_last_chance {
            affordable.min(2 * self.batch).min(queued)
        } else {
            0
        }
    }

    /// How many to reduce now, once nothing is left to generate.
    pub fn last_reductions(&self, queued: usize) -> usize {
        let affordable = self.reductions_within(self.seconds_left());
        affordable.clamp(1, 2 * self.batch).min(queued)
    }

    /// Whether the time left is enough for more than twice this many reductions.
    pub fn leaves_time_for_another(&self, reductions: usize) -> bool {
        self.reductions_within(self.seconds_left()) > 2 * reductions
    }

    #[expect(
        clippy::cast_sign_loss,
        reason = "negative seconds should give zero, as the cast does"
    )]
    fn reductions_within(&self, seconds: f64) -> usize {
        let spent = self.seconds.get(REDUCE).copied().unwrap_or_default();
        let each = (spent + PRIOR_SECONDS_PER_REDUCTION) / (self.reductions + 1) as f64;
        (seconds / each) as usize
    }

    fn seconds_left(&self) -> f64 {
        self.end
            .saturating_duration_since(Instant::now())
            .as_secs_f64()
    }
}

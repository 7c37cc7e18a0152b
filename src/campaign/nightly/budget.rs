//! Measures where a campaign's CPU goes, and decides when it reduces.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::process;

pub const REDUCE: &str = "reduce";
/// Of all CPU. The rest hunts. The last batch may overshoot it, and the whole must stay under 40%.
const REDUCTION_SHARE: f64 = 0.35;
/// A short run proves more in its first round than it could ever reduce, so it mostly reduces.
const SHORT_RUN: Duration = Duration::from_mins(10);
const SHORT_RUN_SHARE: f64 = 0.8;
/// Findings are reduced together because a checker's start costs more than a candidate.
const WIDE_BATCH: usize = 60;
/// A batch is filed only as it ends, so a short run needs narrow ones to finish any.
const NARROW_BATCH: usize = 6;
const FIRST_GUESS_SECONDS: f64 = 3.0;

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
            batch: if is_short { NARROW_BATCH } else { WIDE_BATCH },
            end,
            started: Instant::now(),
            mark: Duration::ZERO,
            seconds: BTreeMap::new(),
            reductions: 0,
        }
    }

    /// Puts down to `stage` all the CPU used since the last call.
    pub fn charge(&mut self, stage: &'static str) {
        let now = process::cpu_used().unwrap_or_else(|| self.started.elapsed());
        *self.seconds.entry(stage).or_default() += now.saturating_sub(self.mark).as_secs_f64();
        self.mark = self.mark.max(now);
    }

    pub fn charge_reductions(&mut self, count: usize) {
        self.charge(REDUCE);
        self.reductions += count;
    }

    /// How many of the `queued` programs to reduce now. Waits until a wide batch is affordable.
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

    /// The same, once nothing is left to hunt.
    pub fn last_reductions(&self, queued: usize) -> usize {
        let affordable = self.reductions_within(self.seconds_left());
        affordable.clamp(1, 2 * self.batch).min(queued)
    }

    /// After these `reductions`, there is time to hunt for a second batch and to reduce it.
    pub fn leaves_time_for_another(&self, reductions: usize) -> bool {
        self.reductions_within(self.seconds_left()) > 2 * reductions
    }

    #[expect(
        clippy::cast_sign_loss,
        reason = "a debt buys none, which is what the cast gives"
    )]
    fn reductions_within(&self, seconds: f64) -> usize {
        let spent = self.seconds.get(REDUCE).copied().unwrap_or_default();
        let each = (spent + FIRST_GUESS_SECONDS) / (self.reductions + 1) as f64;
        (seconds / each) as usize
    }

    fn seconds_left(&self) -> f64 {
        self.end
            .saturating_duration_since(Instant::now())
            .as_secs_f64()
    }
}

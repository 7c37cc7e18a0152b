//! Waiting on a network service without missing Ctrl-C or a deadline.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use http::HeaderMap;
use jiff::Timestamp;

use crate::process::{Stopped, check_stop};

/// How often a wait checks for Ctrl-C and for the deadline.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub fn pause(length: Duration) -> Result<(), Stopped> {
    let started = Instant::now();
    loop {
        check_stop()?;
        match length.checked_sub(started.elapsed()) {
            Some(left) => std::thread::sleep(left.min(POLL_INTERVAL)),
            None => return Ok(()),
        }
    }
}

/// About 1, 2, 4... seconds, with jitter so that the shards of a campaign do not retry in step.
pub fn back_off(attempt: u32) -> Duration {
    let jitter = RandomState::new().hash_one(attempt) % 250;
    Duration::from_millis(750 + jitter) * 2_u32.pow(attempt.clamp(1, 7) - 1)
}

/// `Retry-After` in seconds or as a date, or OpenAI's finer `Retry-After-Ms`.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    if let Some(thousandfold) = header("retry-after-ms").and_then(seconds) {
        return Some(thousandfold / 1000);
    }
    let value = header("retry-after")?;
    let date = || jiff::fmt::rfc2822::parse(value).ok();
    seconds(value).or_else(|| Some(time_until(date()?.timestamp())))
}

pub fn seconds(number: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(number.trim().parse().ok()?).ok()
}

pub fn time_until(moment: Timestamp) -> Duration {
    (moment.duration_since(Timestamp::now()).try_into()).unwrap_or_default()
}

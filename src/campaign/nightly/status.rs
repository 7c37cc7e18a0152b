//! Shows how a campaign is going: in one bar on a terminal, and in a line a minute elsewhere.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::Plan;
use crate::report::progress;
use crate::report::terminal::say;

const BAR_INTERVAL: Duration = Duration::from_millis(500);
const LINE_INTERVAL: Duration = Duration::from_mins(1);

/// Runs `work`, and meanwhile shows `summary` with the time that is left.
pub fn showing<T>(
    plan: &Plan<'_>,
    summary: impl Fn() -> String + Send,
    work: impl FnOnce() -> T,
) -> T {
    let overall = progress::overall(plan.time.as_secs() as usize);
    let (bar, (running, ended)) = (&overall.0, mpsc::channel::<()>());
    let (mut wait, interval) = if bar.is_hidden() {
        (LINE_INTERVAL, LINE_INTERVAL)
    } else {
        (Duration::ZERO, BAR_INTERVAL)
    };
    let show = move || {
        while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            wait = interval;
            let left = plan.end.saturating_duration_since(Instant::now());
            let line = format!("{}; {} left", summary(), rounded(left));
            if bar.is_hidden() {
                say(line);
            } else {
                bar.set_position(plan.time.saturating_sub(left).as_secs());
                bar.set_message(line);
            }
        }
    };
    thread::scope(|scope| {
        // Without this thread, only the progress is lost.
        let _ = thread::Builder::new().spawn_scoped(scope, show);
        let _running = running;
        work()
    })
}

fn rounded(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..100 => format!("{seconds} s"),
        seconds => format!("{} min", (seconds + 30) / 60),
    }
}

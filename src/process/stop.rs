//! Ends every child on Ctrl-C or at a deadline, and lets the main thread save what it has.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::groups;

/// How long the work has to notice a signal. It cannot while it waits to read a pipe, for example.
const TIME_TO_NOTICE: Duration = Duration::from_secs(3);
const INTERRUPTED_STATUS: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// `check_stop` has reported the interruption, so the work is winding down and saving its results.
static NOTICED: AtomicBool = AtomicBool::new(false);
static DEADLINE: Mutex<Option<Instant>> = Mutex::new(None);

/// Work was cut short on purpose. Callers pass it up untouched and keep what was finished.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stopped {
    Interrupted,
    OutOfTime,
}

impl Stopped {
    pub fn behind(error: &anyhow::Error) -> Option<Self> {
        error.downcast_ref().copied()
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Interrupted => "interrupted",
            Self::OutOfTime => "out of time",
        })
    }
}

impl std::error::Error for Stopped {}

pub fn check_stop() -> Result<(), Stopped> {
    if INTERRUPTED.load(Ordering::SeqCst) {
        NOTICED.store(true, Ordering::SeqCst);
        return Err(Stopped::Interrupted);
    }
    match *deadline() {
        Some(end) if Instant::now() >= end => Err(Stopped::OutOfTime),
        _ => Ok(()),
    }
}

/// Runs `work`, which fails with `OutOfTime` once `end` has come. That gives `None`.
pub fn until<T>(end: Instant, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    let outer = *deadline();
    *deadline() = Some(outer.map_or(end, |outer| outer.min(end)));
    let outcome = work();
    *deadline() = outer;
    match outcome {
        Err(error) if Stopped::behind(&error) == Some(Stopped::OutOfTime) => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn deadline() -> MutexGuard<'static, Option<Instant>> {
    DEADLINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The first signal stops the work. A second, or work that does not notice the first, ends Pytifex
/// at once. That damages no stored file, since each is written in one step.
pub fn stop_on_signals() -> Result<()> {
    let signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGXFSZ]);
    let mut signals = signals.context("cannot handle Ctrl-C")?;
    thread::spawn(move || {
        // With SIGXFSZ caught, a write past `ulimit -f` gives an error and does not kill us.
        for _ in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            let again = INTERRUPTED.swap(true, Ordering::SeqCst);
            groups::kill_all();
            if again {
                signal_hook::low_level::exit(INTERRUPTED_STATUS);
            }
            thread::spawn(|| {
                thread::sleep(TIME_TO_NOTICE);
                if !NOTICED.load(Ordering::SeqCst) {
                    signal_hook::low_level::exit(INTERRUPTED_STATUS);
                }
            });
        }
    });
    Ok(())
}

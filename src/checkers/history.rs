//! What earlier runs have shown of a checker, and so how often a failure must repeat to count.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::model::diagnostic::CheckerId;
use crate::report::terminal::say;

const LATELY: Duration = Duration::from_mins(1);

#[derive(Default)]
pub struct History {
    /// When the canaries last passed in a run of their own.
    passed_canaries: Mutex<Option<Instant>>,
    /// It has failed and then passed on the very same files.
    is_flaky: AtomicBool,
}

impl History {
    pub fn has_passed_canaries(&self) -> bool {
        self.passed_canaries().is_some()
    }

    pub fn has_passed_canaries_lately(&self) -> bool {
        self.passed_canaries()
            .is_some_and(|it| it.elapsed() < LATELY)
    }

    pub fn note_passed_canaries(&self) {
        *self.passed_canaries() = Some(Instant::now());
    }

    fn passed_canaries(&self) -> MutexGuard<'_, Option<Instant>> {
        (self.passed_canaries.lock()).unwrap_or_else(PoisonError::into_inner)
    }

    /// Warns the first time.
    pub fn note_flaky(&self, checker: &CheckerId) {
        if !self.is_flaky.swap(true, Ordering::Relaxed) {
            say(format_args!(
                "warning: {} failed and then passed on the same files; \
                 only failures that repeat every time are reported",
                checker.name
            ));
        }
    }

    /// How many more times a program must fail by itself. Someone's own build is less proven than
    /// a release, and a run that reaches a limit is too slow to repeat often.
    pub fn repeats(&self, is_local: bool, reached_limit: bool) -> usize {
        match (
            self.is_flaky.load(Ordering::Relaxed),
            is_local,
            reached_limit,
        ) {
            (true, _, false) => 20,
            (true, _, true) | (false, true, false) => 8,
            (false, true, true) => 3,
            (false, false, _) => 1,
        }
    }

    /// How many more times the canaries must fail before the checker counts as broken.
    pub fn canary_retries(&self) -> usize {
        if self.is_flaky.load(Ordering::Relaxed) {
            20
        } else {
            3
        }
    }
}

//! Progress bars on standard error. They show only on a terminal.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

static OVERALL: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// One bar for a whole command. While it lives, the bars of the command's steps are hidden.
pub struct Overall(pub ProgressBar);

pub fn overall(steps: usize) -> Overall {
    let bar = start("{bar:20} {wide_msg}", "", steps);
    *overall_bar() = Some(bar.clone());
    Overall(bar)
}

impl Drop for Overall {
    fn drop(&mut self) {
        overall_bar().take();
    }
}

pub fn bar(label: &str, steps: usize) -> ProgressBar {
    start(
        "{spinner} {msg} {bar:30} {percent}% {elapsed}",
        label,
        steps,
    )
}

pub fn spinner(label: &str) -> ProgressBar {
    start("{spinner} {msg} {elapsed}", label, 0)
}

/// Lets `print` write above the overall bar, if there is one.
pub(super) fn above_bar(print: impl FnOnce()) {
    match &*overall_bar() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn start(template: &str, label: &str, steps: usize) -> ProgressBar {
    if overall_bar().is_some() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(steps as u64)
        .with_style(style)
        .with_message(label.to_owned())
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

fn overall_bar() -> MutexGuard<'static, Option<ProgressBar>> {
    OVERALL.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Child processes under limits, threads, temporary folders, the log, and stopping on Ctrl-C.

mod capture;
mod confine;
mod groups;
mod health;
mod interpreter;
mod logging;
mod panics;
mod parallel;
mod run;
mod scratch;
mod server;
mod stop;
mod usage;
mod watchdog;

pub use confine::{can_confine, confine};
pub use groups::{Guard, adopt};
pub use health::{ensure_healthy, inherited_memory_limit};
pub use interpreter::{ISOLATING_FLAGS, Interpreter, own_command};
pub use logging::start_logging;
pub use panics::{Panicked, catch_panic};
pub use parallel::{STACK_BYTES, parallel_map};
pub use run::{Exceeded, Finished, Limits, bare_command, run};
pub use scratch::scratch_folder;
pub use server::{OverLimit, Server, Watch};
pub use stop::{Stopped, check_stop, stop_on_signals, until};
pub use usage::{MEASURES_USAGE, cpu_used, release_freed_memory};

/// Ends every child and removes the run's temporary folder. Call it last.
pub fn clean_up() {
    groups::finish();
    scratch::finish();
}

//! Child processes with limits, threads, and stopping both on Ctrl-C.

mod logging;
mod panics;
mod parallel;
mod run;
mod scratch;
mod stop;
mod usage;

pub use logging::start_logging;
pub use panics::{Panicked, catch_panic};
pub use parallel::{STACK_BYTES, parallel_map};
pub use run::{Exceeded, Finished, Limits, bare_command, run};
pub use scratch::scratch_folder;
pub use stop::{Guard, Stopped, adopt, check_stop, stop_on_signals, until};
pub use usage::{cpu_used, release_freed_memory};

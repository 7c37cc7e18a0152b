//! The embedded CPython: workers that compile programs and run them in a sandbox.
//!
//! The main process runs no program and never forks. It starts copies of itself as single-threaded
//! workers. For each request a worker forks a supervisor, which forks the confined child and
//! watches it.

mod answer;
mod compile;
mod connection;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod platform;
mod pool;
mod protocol;
mod scratch;
mod self_test;
mod supervise;
mod worker;

pub use answer::{Ending, WorkerResponse};
pub use platform::sandbox_status;
pub use pool::{Package, WorkerOptions, Workers};
pub use protocol::RunLimits;
pub use worker::{is_worker, serve_until_closed, worker_main};

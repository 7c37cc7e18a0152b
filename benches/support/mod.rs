//! Runs the binary and measures it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

/// The build that Cargo has just made, unless `PYTIFEX_BENCH_BINARY` names another.
pub fn binary() -> PathBuf {
    env::var_os("PYTIFEX_BENCH_BINARY").map_or(env!("CARGO_BIN_EXE_pytifex").into(), PathBuf::from)
}

pub fn pytifex(folder: &Path, arguments: &[&str]) -> Result<Value> {
    run_build(&binary(), folder, arguments)
}

pub fn run_build(build: &Path, folder: &Path, arguments: &[&str]) -> Result<Value> {
    let mut command = Command::new(build);
    command.current_dir(folder).args(arguments);
    let output = command.args(["--format", "json"]).output()?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "pytifex failed: {stderr}");
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Counts the processes that `work` starts, and theirs.
pub fn cpu_seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let used = || {
        // SAFETY: `rusage` is plain numbers, for which zero is valid.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        // SAFETY: the pointer is to a live local.
        unsafe { libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage) };
        let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
        seconds(usage.ru_utime) + seconds(usage.ru_stime)
    };
    let before = used();
    work()?;
    Ok(used() - before)
}

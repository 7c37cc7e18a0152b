//! Measures one run of `pytifex infer`.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

/// CPU seconds, and the peak megabytes of any run so far.
pub fn measure(folder: &Path) -> Result<(f64, f64)> {
    let before = usage().0;
    let mut command = Command::new(env!("CARGO_BIN_EXE_pytifex"));
    let status = command
        .arg("infer")
        .arg(folder)
        .stdout(Stdio::null())
        .status()?;
    ensure!(status.success(), "infer failed on {}", folder.display());
    let (after, megabytes) = usage();
    Ok((after - before, megabytes))
}

fn usage() -> (f64, f64) {
    // SAFETY: `rusage` is plain numbers, for which zero is valid, and the pointer is to a live local.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    let times =
        [usage.ru_utime, usage.ru_stime].map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6);
    let unit = if cfg!(target_os = "macos") {
        1.0
    } else {
        1024.0
    };
    (times.iter().sum(), usage.ru_maxrss as f64 * unit / 1e6)
}

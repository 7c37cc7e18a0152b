//! Systems other than Linux: no sandbox, and coarser limits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

/// macOS refuses or ignores a limit on address space.
pub const LIMITS_MEMORY: bool = false;

const UNAVAILABLE: &str = "the sandbox needs Linux";

/// What the sandbox enforces, or why it cannot.
pub fn sandbox_status() -> Result<String> {
    bail!(UNAVAILABLE)
}

pub enum Sandbox {}

impl Sandbox {
    pub fn prepare(_import_path: &[PathBuf], _scratch: &Path) -> Result<Self> {
        bail!(UNAVAILABLE)
    }

    pub fn enter(self) -> Result<()> {
        match self {}
    }
}

pub fn name_worker() {}

/// Only the worker's process group ties a child to it here.
pub fn end_with_parent(parent: u32) -> Result<()> {
    anyhow::ensure!(std::os::unix::process::parent_id() == parent);
    Ok(())
}

pub fn cpu_time(_process: libc::pid_t) -> Option<Duration> {
    None
}

/// Unknown, so all wall time counts as idle.
pub fn is_runnable(_process: libc::pid_t) -> bool {
    false
}

/// Unknown, so only the limits on open files and on a file's size bound these.
pub fn deleted_files(_process: libc::pid_t, _folder: &Path) -> BTreeMap<u64, Option<u64>> {
    BTreeMap::new()
}

//! Tells whether the machine, and not the child itself, may have made a child fail.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;

use anyhow::{Context, Result, bail, ensure};

use super::run::Finished;
use super::scratch::{scratch_folder, temporary_root};

/// Four times mypy's cache. A child's own files are gone by the time we look, so a folder with only
/// a little room may have been full while the child ran.
const MIN_DISK_BYTES: u64 = 64 << 20;
const MIN_FREE_FILES: u64 = 1000;
const MIN_MEMORY_BYTES: u64 = 128 << 20;

/// How the C library words the errors that mean that the machine has run out of something.
const SHORTAGES: [&str; 6] = [
    "no space left on device",
    "disk quota exceeded",
    "file too large",
    "too many open files",
    "cannot allocate memory",
    "resource temporarily unavailable",
];

/// Fails, naming the cause, if `failed` may be the machine's fault. `inputs` are the texts that the
/// child was given: it may quote them, and a quotation says nothing about the machine.
pub fn ensure_healthy(failed: &Finished, inputs: &[&str]) -> Result<()> {
    ensure_temporary_space().with_context(|| {
        format!(
            "the temporary folder {} is nearly full or cannot be written; free {} MB there, \
             or set TMPDIR to another folder",
            temporary_root().display(),
            MIN_DISK_BYTES >> 20
        )
    })?;
    if let Some(bytes) = available_memory().filter(|&bytes| bytes < MIN_MEMORY_BYTES) {
        bail!(
            "the machine has only {} MB of memory left; free some, or lower --jobs",
            bytes >> 20
        );
    }
    match failed.exit.signal() {
        Some(libc::SIGXFSZ) => bail!("it reached the limit on file size; raise `ulimit -f`"),
        Some(libc::SIGXCPU) => bail!("it reached the limit on CPU time; raise `ulimit -t`"),
        _ => {}
    }
    let printed = failed.stderr.to_lowercase();
    let is_quoted = |words: &str| inputs.iter().any(|it| it.to_lowercase().contains(words));
    if let Some(words) = (SHORTAGES.iter()).find(|it| printed.contains(**it) && !is_quoted(it)) {
        bail!("the system told it \"{words}\"; check `df` and `ulimit -a`, or lower --jobs");
    }
    Ok(())
}

/// The address space, in bytes, that `ulimit -v` or `ulimit -d` leaves to each child.
pub fn inherited_memory_limit() -> Option<u64> {
    let limits = [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
        let mut limit = libc::rlimit {
            rlim_cur: libc::RLIM_INFINITY,
            rlim_max: libc::RLIM_INFINITY,
        };
        // SAFETY: the pointer is to a live local.
        unsafe { libc::getrlimit(resource, &raw mut limit) };
        limit.rlim_cur
    });
    (limits.into_iter().min()).filter(|&bytes| bytes != libc::RLIM_INFINITY)
}

fn ensure_temporary_space() -> Result<()> {
    let folder = scratch_folder()?;
    let mut file = File::create(folder.path().join("probe"))?;
    // The write meets a used-up quota, and the length meets `ulimit -f` without filling the disk.
    file.write_all(&[1; 4096])?;
    file.set_len(MIN_DISK_BYTES)?;
    // SAFETY: `statvfs` is plain numbers, for which zero is valid.
    let mut disk: libc::statvfs = unsafe { std::mem::zeroed() };
    // SAFETY: the file is open, and the pointer is to a live local.
    if unsafe { libc::fstatvfs(file.as_raw_fd(), &raw mut disk) } != 0 {
        return Err(io::Error::last_os_error().into());
    }
    // A file system that does not count blocks, or files, gives zero as their total.
    let bytes = u128::from(disk.f_bavail) * u128::from(disk.f_frsize);
    ensure!(
        disk.f_blocks == 0 || bytes >= MIN_DISK_BYTES.into(),
        "it has {} MB free",
        bytes >> 20
    );
    ensure!(
        disk.f_files == 0 || u128::from(disk.f_favail) >= MIN_FREE_FILES.into(),
        "it has room for {} more files",
        disk.f_favail
    );
    Ok(())
}

/// Only Linux tells.
fn available_memory() -> Option<u64> {
    let table = fs::read_to_string("/proc/meminfo").ok()?;
    let row = (table.lines()).find_map(|line| line.strip_prefix("MemAvailable:"))?;
    let kilobytes: u64 = row.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes << 10)
}

//! Runs one command to its end under limits.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::logging::command_line;
use super::stop::{adopt, check_stop};
use super::usage;

const POLL: Duration = Duration::from_millis(25);
const OUTPUT_BYTES: u64 = 512 << 20;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub wall: Duration,
    /// For the whole process tree, as is `memory_bytes`.
    pub cpu: Duration,
    pub memory_bytes: u64,
}

impl Limits {
    pub fn wall_only(wall: Duration) -> Self {
        Self {
            wall,
            cpu: Duration::MAX,
            memory_bytes: u64::MAX,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exceeded {
    Time,
    Memory,
    Output,
}

#[derive(Debug)]
pub struct Finished {
    pub exit: ExitStatus,
    pub stdout: String,
    pub stderr: String,
    pub cpu: Duration,
    pub wall: Duration,
    /// In bytes, for the whole process tree.
    pub peak_memory: u64,
    /// The limit for which it was killed.
    pub exceeded: Option<Exceeded>,
}

/// A command that inherits no environment variables, and so no secrets. It leads a new process group.
pub fn bare_command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env_clear().process_group(0);
    command
}

/// Fails with `Stopped` on Ctrl-C. Nothing that the command started in its group outlives it.
pub fn run(command: &mut Command, limits: &Limits) -> Result<Finished> {
    check_stop()?;
    // Files, unlike pipes, cannot be held open by a grandchild to keep us waiting.
    let scratch = || tempfile::tempfile().context("cannot make a temporary file; check TMPDIR");
    let outputs = [scratch()?, scratch()?];
    command
        .process_group(0)
        .stdin(Stdio::null())
        .stdout(outputs[0].try_clone()?)
        .stderr(outputs[1].try_clone()?);
    usage::die_with_parent(command);
    tracing::debug!(command = %command_line(command), folder = ?command.get_current_dir(), "starting");
    let started = Instant::now();
    let child = command
        .spawn()
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let guard = adopt(&child);
    let pid = child.id();

    let (sender, exited) = mpsc::channel();
    thread::spawn(move || drop(sender.send(reap(pid).map(|reaped| (reaped, started.elapsed())))));
    let (mut peak_memory, mut exceeded) = (0, None);
    let ((exit, used), wall) = loop {
        match exited.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => {}
            answer => break answer?.context("cannot wait for a child process")?,
        }
        let now = usage::of_tree(pid);
        peak_memory = peak_memory.max(now.resident_bytes);
        exceeded = exceeded.or_else(|| broken_limit(limits, &now, started, &outputs));
        if exceeded.is_some() || check_stop().is_err() {
            guard.kill();
        }
    };
    drop(guard);
    tracing::debug!(program = %command.get_program().display(), %exit, ?wall, ?exceeded, "ended");
    check_stop()?;

    let [stdout, stderr] = outputs.map(read_back);
    Ok(Finished {
        exit,
        stdout: stdout?,
        stderr: stderr?,
        cpu: duration(used.ru_utime) + duration(used.ru_stime),
        wall,
        peak_memory: peak_memory.max(used.ru_maxrss.unsigned_abs() * usage::MAX_RSS_UNIT),
        exceeded,
    })
}

fn broken_limit(
    limits: &Limits,
    now: &usage::Usage,
    started: Instant,
    outputs: &[File],
) -> Option<Exceeded> {
    let is_flooded = |file: &File| file.metadata().is_ok_and(|data| data.len() > OUTPUT_BYTES);
    if now.resident_bytes > limits.memory_bytes {
        Some(Exceeded::Memory)
    } else if now.cpu > limits.cpu || started.elapsed() > limits.wall {
        Some(Exceeded::Time)
    } else {
        outputs.iter().any(is_flooded).then_some(Exceeded::Output)
    }
}

/// `Child::wait` does not give the resources used.
fn reap(pid: u32) -> io::Result<(ExitStatus, libc::rusage)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is valid.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    while unsafe { libc::wait4(pid.cast_signed(), &raw mut status, 0, &raw mut used) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok((ExitStatus::from_raw(status), used))
}

fn duration(time: libc::timeval) -> Duration {
    let micros = u64::try_from(time.tv_usec).unwrap_or(0);
    Duration::from_secs(time.tv_sec.unsigned_abs()) + Duration::from_micros(micros)
}

fn read_back(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

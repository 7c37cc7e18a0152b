//! Runs one command to its end under limits.

use std::ffi::OsStr;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::capture::Capture;
use super::groups::adopt;
use super::logging::command_line;
use super::stop::check_stop;
use super::usage::{self, Meter};

pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// All of these are for the command's whole process tree.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub wall: Duration,
    pub cpu: Duration,
    /// Time in which every thread sleeps. Unlike wall time, it does not grow on a busy machine.
    pub idle: Duration,
    pub memory_bytes: u64,
    /// Standard output and error together.
    pub output_bytes: usize,
}

impl Limits {
    /// Output is limited too, since it is held in memory.
    pub fn wall_only(wall: Duration) -> Self {
        Self {
            wall,
            cpu: Duration::MAX,
            idle: Duration::MAX,
            memory_bytes: u64::MAX,
            output_bytes: 64 << 20,
        }
    }

    pub(super) fn exceeded_by(&self, used: &Meter, wall: Duration) -> Option<Exceeded> {
        if used.peak_memory > self.memory_bytes {
            return Some(Exceeded::Memory);
        }
        (used.cpu > self.cpu || used.idle > self.idle || wall > self.wall).then_some(Exceeded::Time)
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
    pub idle: Duration,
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
    let program = command.get_program().display().to_string();
    let cannot_start = || format!("cannot start {program}");
    let mut output = Capture::attach(command, limits.output_bytes).with_context(cannot_start)?;
    // Closing this pipe wakes the loop below as soon as the child has ended.
    let (alarm, alarm_trigger) = io::pipe().with_context(cannot_start)?;
    command.process_group(0).stdin(Stdio::null());
    usage::die_with_parent(command);
    tracing::debug!(command = %command_line(command), folder = ?command.get_current_dir(), "starting");
    let started = Instant::now();
    let child = command.spawn().with_context(cannot_start)?;
    let guard = adopt(&child);
    let pid = child.id();

    let (sender, exited) = mpsc::channel();
    let wait = move || {
        let _ = sender.send(reap(pid).map(|reaped| (reaped, started.elapsed())));
        drop(alarm_trigger);
    };
    (thread::Builder::new().spawn(wait)).with_context(cannot_start)?;
    let (mut meter, mut exceeded) = (Meter::new(pid), None);
    let ((exit, used), wall) = loop {
        output.read(Some(&alarm), POLL_INTERVAL)?;
        match exited.try_recv() {
            Err(TryRecvError::Empty) => {}
            answer => break answer?.context("cannot wait for a child process")?,
        }
        if meter.sampled.elapsed() < POLL_INTERVAL {
            continue;
        }
        guard.cover(meter.sample());
        exceeded = exceeded.or_else(|| limits.exceeded_by(&meter, started.elapsed()));
        if exceeded.is_some() || output.is_flooded || check_stop().is_err() {
            guard.kill();
        }
    };
    drop(guard);
    let [stdout, stderr] = output.finish()?;
    let exceeded = exceeded.or(output.is_flooded.then_some(Exceeded::Output));
    tracing::debug!(%program, %exit, ?wall, ?exceeded, "ended");
    check_stop()?;
    Ok(Finished {
        exit,
        stdout,
        stderr,
        // The system's count lacks the descendants that were killed before anyone waited for them.
        cpu: (duration(used.ru_utime) + duration(used.ru_stime)).max(meter.cpu),
        idle: meter.idle,
        wall,
        peak_memory: (meter.peak_memory).max(used.ru_maxrss.unsigned_abs() * usage::MAX_RSS_UNIT),
        exceeded,
    })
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

//! Watches one forked child: collects its replies and ends it at a limit.

use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::protocol::Transcript;
use super::scratch::Scratch;
use super::{Ending, RunLimits, platform};

const TICK: Duration = Duration::from_millis(20);
/// The wall time after which a child is ended anyway, as a multiple of its time limits.
/// It stops one that is always ready to run but never gets the processor.
const PATIENCE: u32 = 60;

/// Returns once the child is gone. `pipes` carry its replies and its output;
/// `orders` closes when the main process ends. `is_observing` says whether the child is at this
/// moment doing Pytifex's work and not the program's.
pub fn watch(
    child: libc::pid_t,
    pipes: [PipeReader; 2],
    orders: &File,
    scratch: &Scratch,
    limits: &RunLimits,
    is_observing: &dyn Fn() -> bool,
) -> Result<Transcript> {
    let mut watch = Watch {
        child,
        limits,
        pipes: pipes.map(Some),
        received: [0; 2],
        replies: Vec::new(),
        status: None,
        idle: Duration::ZERO,
        is_observing,
        cpu: Duration::ZERO,
        observing: Duration::ZERO,
    };
    let ending = watch.until_ending(orders, scratch);
    if watch.status.is_none() {
        // SAFETY: the child is not reaped yet, so the id is still its own.
        unsafe { libc::kill(child, libc::SIGKILL) };
        reap(child)?;
    }
    let ending = ending?;
    while !watch.is_flooded() && watch.read(orders, Duration::ZERO)? {}
    Ok(Transcript {
        text: String::from_utf8_lossy(&watch.replies).into_owned(),
        ending: if watch.is_flooded() {
            Ending::OutputLimit
        } else {
            ending
        },
    })
}

struct Watch<'a> {
    child: libc::pid_t,
    limits: &'a RunLimits,
    pipes: [Option<PipeReader>; 2],
    received: [usize; 2],
    replies: Vec<u8>,
    status: Option<ExitStatus>,
    idle: Duration,
    is_observing: &'a dyn Fn() -> bool,
    /// Processor time at the last sample, and the part of it that went on observing.
    cpu: Duration,
    observing: Duration,
}

impl Watch<'_> {
    fn until_ending(&mut self, orders: &File, scratch: &Scratch) -> Result<Ending> {
        let started = Instant::now();
        let mut sampled = started;
        loop {
            // Closed pipes nearly always mean that the child is on its way out.
            let closed = self.pipes.iter().all(Option::is_none);
            self.read(orders, if closed { TICK / 20 } else { TICK })?;
            self.status = wait(self.child, libc::WNOHANG)?;
            if let Some(status) = self.status {
                return Ok(describe(status));
            }
            if self.is_flooded() {
                return Ok(Ending::OutputLimit);
            }
            if sampled.elapsed() >= TICK {
                if self.is_out_of_time(sampled.elapsed(), started.elapsed()) {
                    return Ok(Ending::TimeLimit);
                }
                if scratch.is_overfull(self.child) {
                    return Ok(Ending::OutputLimit);
                }
                sampled = Instant::now();
            }
        }
    }

    fn is_flooded(&self) -> bool {
        self.received.iter().any(|&size| size > self.limits.output)
    }

    fn is_out_of_time(&mut self, since_sample: Duration, since_start: Duration) -> bool {
        if !platform::is_runnable(self.child) {
            // A long gap says that we were kept waiting, not that the child slept throughout.
            self.idle += since_sample.min(TICK * 2);
        }
        let cpu = platform::cpu_time(self.child).unwrap_or(self.cpu);
        // As in a sampling profiler, the time since the last sample goes to whoever is running now.
        if (self.is_observing)() {
            self.observing += cpu.saturating_sub(self.cpu);
        }
        self.cpu = cpu;
        let limits = self.limits;
        // The program could set the flag itself, so there is a limit to what it excuses.
        cpu >= limits.cpu + self.observing.min(limits.observing)
            || self.idle >= limits.idle
            || since_start >= (limits.cpu + limits.observing + limits.idle) * PATIENCE
    }

    /// Takes what the pipes have within `timeout`, and says whether they had anything.
    fn read(&mut self, orders: &File, timeout: Duration) -> Result<bool> {
        let number = |pipe: &Option<PipeReader>| pipe.as_ref().map_or(-1, AsRawFd::as_raw_fd);
        let [replies, output] = self.pipes.each_ref().map(number);
        let ready = poll([replies, output, orders.as_raw_fd()], timeout)?;
        // The main process sends nothing during a job, so readable input means that it has closed.
        ensure!(!ready[2], "the main process has ended");
        let mut buffer = [0; 16 << 10];
        for (index, slot) in self.pipes.iter_mut().enumerate() {
            let Some(pipe) = slot.as_mut().filter(|_| ready[index]) else {
                continue;
            };
            let size = pipe.read(&mut buffer)?;
            self.received[index] += size;
            if size == 0 {
                *slot = None;
            } else if index == 0 {
                self.replies.extend_from_slice(&buffer[..size]);
            }
        }
        Ok(ready.contains(&true))
    }
}

fn poll(descriptors: [RawFd; 3], timeout: Duration) -> io::Result<[bool; 3]> {
    let mut watched = descriptors.map(|fd| libc::pollfd {
        fd,
        events: libc::POLLIN,
        revents: 0,
    });
    let timeout = i32::try_from(timeout.as_millis()).unwrap_or(i32::MAX);
    // SAFETY: the array has the three entries stated.
    retry(|| unsafe { libc::poll(watched.as_mut_ptr(), 3, timeout) })?;
    Ok(watched.map(|entry| entry.revents != 0))
}

/// Waits for a child to end.
pub fn reap(child: libc::pid_t) -> io::Result<ExitStatus> {
    wait(child, 0).map(Option::unwrap_or_default)
}

fn wait(child: libc::pid_t, options: i32) -> io::Result<Option<ExitStatus>> {
    let mut status = 0;
    // SAFETY: `status` is valid for the call.
    let ended = retry(|| unsafe { libc::waitpid(child, &raw mut status, options) })?;
    Ok((ended != 0).then(|| ExitStatus::from_raw(status)))
}

fn retry(mut system_call: impl FnMut() -> i32) -> io::Result<i32> {
    loop {
        let result = system_call();
        if result >= 0 {
            return Ok(result);
        }
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
}

fn describe(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(libc::SIGXCPU) => Ending::TimeLimit,
        Some(libc::SIGXFSZ) => Ending::OutputLimit,
        Some(signal) => Ending::Died(match signal_hook::low_level::signal_name(signal) {
            Some(name) => format!("was ended by {name}"),
            None => format!("was ended by signal {signal}"),
        }),
        None => Ending::Died(format!(
            "exited abruptly with status {}",
            status.code().unwrap_or_default()
        )),
    }
}

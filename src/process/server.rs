//! A child that stays alive and exchanges JSON messages, framed as in the Language Server Protocol.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::groups::{Guard, adopt};
use super::logging::command_line;
use super::run::{Exceeded, Limits, POLL_INTERVAL};
use super::stop::check_stop;
use super::usage::Meter;

const MAX_MESSAGE_BYTES: u64 = 64 << 20;
const MAX_HEADER_BYTES: u64 = 1024;
/// A server that talks faster than we listen has to wait once this many messages are unread.
const MAX_UNREAD: usize = 16;

/// Dropping it ends the child and all that it started.
pub struct Server {
    child: Child,
    guard: Guard,
    to_child: Sender<String>,
    from_child: Receiver<Value>,
}

/// What a server and its children have used since it started.
#[derive(Debug, Clone, Copy)]
pub struct Usage {
    pub cpu: Duration,
    pub resident_bytes: u64,
}

/// Holds a server to `Limits` while it works on one request.
pub struct Watch<'a> {
    limits: &'a Limits,
    started: Instant,
    /// With the CPU time at its first sample. Most answers come before one is needed.
    meter: Option<(Meter, Duration)>,
}

/// The error for a request on which the server reached a limit.
#[derive(Debug)]
pub struct OverLimit(pub Exceeded);

impl fmt::Display for OverLimit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self.0 {
            Exceeded::Time => "it took too long",
            Exceeded::Memory => "it took too much memory",
            Exceeded::Output => "it printed too much",
        })
    }
}

impl std::error::Error for OverLimit {}

impl Server {
    /// The child must end when its input does: it outlives the thread that starts it, so the
    /// system cannot be asked to end it with that thread.
    pub fn start(command: &mut Command) -> Result<Self> {
        check_stop()?;
        command.process_group(0);
        (command.stdin(Stdio::piped()).stdout(Stdio::piped())).stderr(Stdio::null());
        tracing::debug!(command = %command_line(command), "starting a server");
        let mut child = command.spawn().context("cannot start it")?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (to_child, outgoing) = mpsc::channel::<String>();
        let (incoming, from_child) = mpsc::sync_channel(MAX_UNREAD);
        let server = Self {
            guard: adopt(&child),
            child,
            to_child,
            from_child,
        };
        let (mut input, output) = pipes.context("it has no pipes")?;
        // Threads do the reading and writing, so that a server that stops doing either blocks nobody.
        thread::Builder::new().spawn(move || {
            (outgoing.iter()).try_for_each(|framed| input.write_all(framed.as_bytes()))
        })?;
        thread::Builder::new().spawn(move || {
            let mut output = BufReader::new(output);
            while read_message(&mut output).is_ok_and(|message| incoming.send(message).is_ok()) {}
        })?;
        Ok(server)
    }

    /// If the server has ended, the next `receive` says so.
    pub fn send(&self, message: &Value) {
        let body = message.to_string();
        let _ = (self.to_child).send(format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    }

    /// The next message. Fails with `Stopped` on Ctrl-C, and with `OverLimit` at a limit.
    pub fn receive(&self, watch: &mut Watch<'_>) -> Result<Value> {
        loop {
            let received = self.from_child.recv_timeout(POLL_INTERVAL);
            check_stop()?;
            if let Some(limit) = watch.exceeded_by(self.child.id()) {
                return Err(OverLimit(limit).into());
            }
            match received {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => bail!("it ended, or sent no valid message"),
            }
        }
    }

    pub fn usage(&self) -> Usage {
        let mut meter = Meter::new(self.child.id());
        meter.sample();
        Usage {
            cpu: meter.cpu,
            resident_bytes: meter.peak_memory,
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.guard.kill();
        // Waiting adds its CPU time to ours, and leaves no zombie.
        let _ = self.child.wait();
    }
}

impl<'a> Watch<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            started: Instant::now(),
            meter: None,
        }
    }

    fn exceeded_by(&mut self, server: u32) -> Option<Exceeded> {
        let sampled = self.meter.as_ref().map_or(self.started, |it| it.0.sampled);
        if sampled.elapsed() < POLL_INTERVAL {
            return None;
        }
        let is_first = self.meter.is_none();
        let (meter, before) =
            (self.meter).get_or_insert_with(|| (Meter::new(server), Duration::ZERO));
        meter.sample();
        if is_first {
            *before = meter.cpu;
        }
        let from_here = Limits {
            cpu: self.limits.cpu.saturating_add(*before),
            ..*self.limits
        };
        from_here.exceeded_by(meter, self.started.elapsed())
    }
}

fn read_message(output: &mut impl BufRead) -> io::Result<Value> {
    let mut length = None;
    loop {
        let mut header = String::new();
        output.take(MAX_HEADER_BYTES).read_line(&mut header)?;
        match header.trim_end().split_once(": ") {
            Some(("Content-Length", number)) => length = number.parse::<u64>().ok(),
            Some(_) => {}
            None => break,
        }
    }
    let length = length.filter(|&it| it <= MAX_MESSAGE_BYTES);
    let mut body = Vec::new();
    (output.take(length.ok_or(io::ErrorKind::InvalidData)?)).read_to_end(&mut body)?;
    Ok(serde_json::from_slice(&body)?)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::process::bare_command;

    fn shell(script: &str) -> Server {
        Server::start(bare_command("/bin/sh").args(["-c", script])).unwrap()
    }

    #[test]
    fn a_message_larger_than_a_pipe_comes_back_whole() {
        let (server, limits) = (shell("exec cat"), Limits::wall_only(Duration::from_mins(1)));
        let message = json!({"text": "é\r\n".repeat(100_000)});
        server.send(&message);
        server.send(&message);
        for _ in 0..2 {
            assert_eq!(server.receive(&mut Watch::new(&limits)).unwrap(), message);
        }
    }

    #[test]
    fn silence_reaches_the_limit_and_nonsense_is_an_error() {
        let short = Limits::wall_only(Duration::from_millis(100));
        let silent = shell("read line").receive(&mut Watch::new(&short));
        assert!(silent.unwrap_err().is::<OverLimit>());
        let long = Limits::wall_only(Duration::from_mins(1));
        let garbled = shell("echo hello; read line").receive(&mut Watch::new(&long));
        assert!(!garbled.unwrap_err().is::<OverLimit>());
    }
}

//! Keeps mypy and pyright running between batches, since starting them costs more than most batches.
//!
//! A server only ever saves time. Its report is read as the command line's is, canaries included,
//! and whatever it cannot answer goes to the command line.

mod mypy;
mod pyright;

use std::collections::VecDeque;
use std::env;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::batch::Batch;
use super::checker::Checker;
use crate::model::diagnostic::Tool;
use crate::process::{Exceeded, Finished, Limits, Server, Stopped};

const VARIABLE: &str = "PYTIFEX_SERVERS";
/// A server that has grown past this is replaced.
const MAX_RESIDENT_BYTES: u64 = 1 << 30;
/// After this many breakdowns in a row, a checker runs on its command line for good.
const MAX_BREAKDOWNS: usize = 3;

/// With `PYTIFEX_SERVERS=never`, every batch goes to the command line.
pub fn are_allowed() -> bool {
    env::var_os(VARIABLE).is_none_or(|it| it != "never")
}

/// With `PYTIFEX_SERVERS=always`, even `check` uses them, so that their answers can be compared.
pub fn are_forced() -> bool {
    env::var_os(VARIABLE).is_some_and(|it| it == "always")
}

/// One run, as the command line would be given it.
pub struct Request<'a> {
    pub checker: &'a Checker,
    pub batch: &'a Batch<'a>,
    pub indices: &'a [usize],
    /// For the whole run, and for any one program in it.
    pub limits: &'a Limits,
    pub program_limits: &'a Limits,
}

/// What the command line would have printed for a run.
#[derive(Default)]
struct Reply {
    exit: ExitStatus,
    stdout: String,
    stderr: String,
    exceeded: Option<Exceeded>,
    unanswered: Vec<Unanswered>,
}

/// A program that a server's report leaves out.
pub struct Unanswered {
    pub program: usize,
    /// What the command line would have printed, if the server crashed on it and said how.
    pub crash_report: Option<String>,
}

pub struct Served {
    pub finished: Finished,
    pub unanswered: Vec<Unanswered>,
}

trait CheckerServer: Send {
    /// Whether its environment and files are those of `batch`.
    fn suits(&self, batch: &Batch) -> bool;

    /// After an error, or a reply that reached a limit, the server is not used again.
    fn check(&mut self, request: &Request<'_>) -> Result<Reply>;

    fn process(&self) -> &Server;
}

type Start = fn(&Checker, &Batch) -> Result<Box<dyn CheckerServer>>;

/// The servers of one checker. Each thread that needs one at the same time gets its own.
pub struct Servers {
    start: Option<Start>,
    /// The longest unused first.
    idle: Mutex<VecDeque<Box<dyn CheckerServer>>>,
    max_idle: usize,
    breakdowns: AtomicUsize,
}

impl Servers {
    /// A build that was given by path may be any script, so only a release gets servers.
    pub fn new(tool: Tool, is_release: bool, extra_args: &[String], jobs: usize) -> Self {
        let start: Option<Start> = match tool {
            Tool::Mypy => Some(mypy::start),
            // Its language server takes none of the command line's flags.
            Tool::Pyright if extra_args.is_empty() => Some(pyright::start),
            _ => None,
        };
        Self {
            start: start.filter(|_| is_release),
            idle: Mutex::default(),
            max_idle: jobs.saturating_add(1),
            breakdowns: AtomicUsize::new(0),
        }
    }

    /// `None` if the run has to go to the command line. The only error is `Stopped`.
    pub fn serve(&self, request: &Request<'_>) -> Result<Option<Served>> {
        let is_working = self.breakdowns.load(Ordering::Relaxed) < MAX_BREAKDOWNS;
        let Some(start) = self.start.filter(|_| is_working) else {
            return Ok(None);
        };
        match self.try_to_serve(start, request) {
            Ok(served) => Ok(Some(served)),
            Err(error) if Stopped::behind(&error).is_some() => Err(error),
            Err(error) => {
                self.note_breakdown(request.checker, &format!("{error:#}"));
                Ok(None)
            }
        }
    }

    /// For a report that passed its canaries.
    pub fn note_success(&self) {
        self.breakdowns.store(0, Ordering::Relaxed);
    }

    /// For a failure that no program accounts for. The next run gets a new server.
    pub fn note_breakdown(&self, checker: &Checker, cause: &str) {
        tracing::info!(checker = %checker.id.name, cause, "its server failed");
        self.breakdowns.fetch_add(1, Ordering::Relaxed);
        self.idle().clear();
    }

    fn try_to_serve(&self, start: Start, request: &Request<'_>) -> Result<Served> {
        let started = Instant::now();
        let (mut server, cpu_before) = match self.take_idle(request.batch) {
            Some(server) => {
                let used = server.process().usage().cpu;
                (server, used)
            }
            None => (start(request.checker, request.batch)?, Duration::ZERO),
        };
        let reply = server.check(request)?;
        let usage = server.process().usage();
        if reply.exceeded.is_none() && usage.resident_bytes <= MAX_RESIDENT_BYTES {
            let mut idle = self.idle();
            idle.push_back(server);
            if idle.len() > self.max_idle {
                idle.pop_front();
            }
        }
        Ok(Served {
            finished: Finished {
                exit: reply.exit,
                stdout: reply.stdout,
                stderr: reply.stderr,
                cpu: usage.cpu.saturating_sub(cpu_before),
                idle: Duration::ZERO,
                wall: started.elapsed(),
                peak_memory: usage.resident_bytes,
                exceeded: reply.exceeded,
            },
            unanswered: reply.unanswered,
        })
    }

    /// The one that was used last, since Node runs code faster the more it has run it.
    fn take_idle(&self, batch: &Batch) -> Option<Box<dyn CheckerServer>> {
        let mut idle = self.idle();
        let place = idle.iter().rposition(|it| it.suits(batch))?;
        idle.remove(place)
    }

    fn idle(&self) -> MutexGuard<'_, VecDeque<Box<dyn CheckerServer>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

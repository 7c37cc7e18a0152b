//! One worker process, as the main process sees it.

use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::protocol::{self, Job, Response, Setup, Transcript};
use super::scratch::Scratch;
use super::worker::WORKER_ARGUMENT;
use super::{Package, WorkerOptions};
use crate::process::{self, Guard, Interpreter};

/// The worker ended without answering. Holds what it printed.
#[derive(Debug)]
pub struct Lost(String);

impl fmt::Display for Lost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the Python worker ended unexpectedly\n{}", self.0)
    }
}

impl std::error::Error for Lost {}

pub struct Connection {
    child: Child,
    guard: Option<Guard>,
    /// The worker ends when this closes, which it does however the main process ends.
    orders: ChildStdin,
    responses: BufReader<ChildStdout>,
    log: File,
    scratch: Scratch,
}

impl Connection {
    pub fn start(options: &WorkerOptions, package: &Package) -> Result<Self> {
        let interpreter = Interpreter::embedded();
        interpreter.ensure_present()?;
        let scratch = Scratch::create()?;
        let log = tempfile::tempfile().context("cannot create a temporary file")?;
        let mut child = process::own_command(process::bare_command)?
            .arg(WORKER_ARGUMENT)
            .env("PYTHONHASHSEED", "0")
            // Otherwise each thread reserves 64 MB of the memory limit.
            .env("MALLOC_ARENA_MAX", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log.try_clone()?)
            .spawn()
            .context("cannot start the Python worker")?;
        let mut connection = Self {
            guard: Some(process::adopt(&child)),
            orders: child.stdin.take().context("the worker has no input")?,
            responses: BufReader::new(child.stdout.take().context("the worker has no output")?),
            child,
            log,
            scratch,
        };
        let setup = Setup {
            site_packages: std::path::absolute(&options.site_packages)?,
            scratch: connection.scratch.path().to_owned(),
            package: package.name.to_owned(),
            modules: (package.modules.iter())
                .map(|&(path, text)| (path.into(), text.into()))
                .collect(),
            preload: package.preload.iter().map(|&name| name.into()).collect(),
            runs_programs: package.runs_programs,
            sandbox: options.sandbox && package.runs_programs,
        };
        match connection.ask::<()>(&setup) {
            Ok(()) => Ok(connection),
            Err(error) if error.is::<Lost>() => Err(anyhow!("{error:#}").context(format!(
                "cannot start Python {}; if {} has been changed or removed, reinstall Pytifex",
                interpreter.version, interpreter.executable
            ))),
            Err(error) => Err(error),
        }
    }

    pub fn run(&mut self, job: &Job) -> Result<Transcript> {
        self.ask(job)
    }

    fn ask<T: DeserializeOwned>(&mut self, message: &impl Serialize) -> Result<T> {
        let response: Result<Response<T>> = protocol::send(&mut self.orders, message)
            .and_then(|()| protocol::receive(&mut self.responses));
        process::check_stop()?;
        match response {
            Ok(response) => response.map_err(|cause| anyhow!(cause)),
            Err(cause) => {
                let mut printed = String::new();
                self.log.rewind()?;
                self.log.read_to_string(&mut printed).ok();
                Err(cause.context(Lost(printed)))
            }
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // Kills the group before the wait frees its id.
        drop(self.guard.take());
        self.child.wait().ok();
    }
}

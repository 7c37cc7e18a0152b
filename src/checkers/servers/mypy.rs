//! mypy, forked for each run from a process that has imported it already.
//!
//! Its own daemon, dmypy, is not used: it has other defaults and rechecks only parts of a file.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tempfile::TempDir;

use super::{CheckerServer, Reply, Request};
use crate::checkers::batch::Batch;
use crate::checkers::checker::Checker;
use crate::checkers::target::Target;
use crate::process::{OverLimit, Server, Watch, scratch_folder};

const SCRIPT: &str = include_str!("fork_mypy.py");
const CACHE: &str = "cache";

struct ForkServer {
    process: Server,
    target: Target,
    /// It is confined when it starts, before later batches exist. So each is mirrored in here.
    readable: TempDir,
    home: TempDir,
}

pub fn start(checker: &Checker, batch: &Batch) -> Result<Box<dyn CheckerServer>> {
    let (readable, home) = (scratch_folder()?, scratch_folder()?);
    let mut command = checker.launcher.python_command(home.path());
    command
        .args(["-c", SCRIPT])
        .arg(&batch.target.python)
        .current_dir(home.path());
    checker.set_variables(&mut command, batch, &home.path().join(CACHE))?;
    if checker.is_confined() {
        checker.confine(&mut command, readable.path(), batch.target, home.path())?;
    }
    Ok(Box::new(ForkServer {
        process: Server::start(&mut command)?,
        target: batch.target.clone(),
        readable,
        home,
    }))
}

impl CheckerServer for ForkServer {
    fn suits(&self, batch: &Batch) -> bool {
        self.target == *batch.target
    }

    fn check(&mut self, request: &Request<'_>) -> Result<Reply> {
        let Request { checker, batch, .. } = request;
        let mirror = tempfile::Builder::new()
            .prefix("t-")
            .tempdir_in(self.readable.path())?;
        let folder = mirror.path().canonicalize()?;
        link_files(batch.folder(), &folder)?;
        let [cache, stdout, stderr] =
            [CACHE, "stdout", "stderr"].map(|name| self.home.path().join(name));
        if cache.exists() {
            fs::remove_dir_all(&cache)?;
        }
        checker.copy_warm_cache(batch.target, &cache)?;
        self.process.send(&json!({
            "folder": text_of(&folder)?,
            "arguments": checker.batch_arguments(batch, request.indices),
            "stdout": text_of(&stdout)?,
            "stderr": text_of(&stderr)?,
        }));
        let reply = match self.process.receive(&mut Watch::new(request.limits)) {
            Ok(reply) => reply,
            Err(error) => {
                return Ok(Reply {
                    exceeded: Some(error.downcast::<OverLimit>()?.0),
                    ..Reply::default()
                });
            }
        };
        let status = reply["status"].as_i64().context("it gave no exit status")?;
        let read = |path: &Path| {
            let is_bounded = fs::metadata(path)?.len() <= request.limits.output_bytes as u64;
            ensure!(is_bounded, "it printed too much");
            let printed = String::from_utf8_lossy(&fs::read(path)?).into_owned();
            fs::remove_file(path)?;
            Ok(printed.replace(text_of(&folder)?, text_of(batch.folder())?))
        };
        Ok(Reply {
            exit: ExitStatus::from_raw(status as i32),
            stdout: read(&stdout)?,
            stderr: read(&stderr)?,
            ..Reply::default()
        })
    }

    fn process(&self) -> &Server {
        &self.process
    }
}

fn text_of(path: &Path) -> Result<&str> {
    path.to_str().context("TMPDIR is not valid UTF-8")
}

fn link_files(from: &Path, to: &Path) -> Result<()> {
    for entry in walkdir::WalkDir::new(from).min_depth(1) {
        let entry = entry?;
        let link = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir(link)?;
        } else if fs::hard_link(entry.path(), &link).is_err() {
            fs::copy(entry.path(), link)?;
        }
    }
    Ok(())
}

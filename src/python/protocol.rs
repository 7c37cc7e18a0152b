//! What the main process and a worker say to each other, one JSON value a line.

use std::io::{BufRead, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Ending;

/// What one request may use.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RunLimits {
    /// Processor time, so that a loaded machine stops nothing early.
    pub cpu: Duration,
    /// Further processor time, for work that the called function marks as Pytifex's own.
    /// If it is not zero, the function gets a third argument for that: `OBSERVING` in `host.py`.
    pub observing: Duration,
    /// Total time with every thread asleep or blocked.
    pub idle: Duration,
    /// Address space, in bytes.
    pub memory: u64,
    /// Bytes printed. Replies have an allowance of the same size.
    pub output: usize,
}

impl Default for RunLimits {
    fn default() -> Self {
        Self {
            cpu: Duration::from_secs(2),
            observing: Duration::ZERO,
            idle: Duration::from_secs(3),
            memory: 448 << 20,
            output: 8 << 20,
        }
    }
}

/// The first message to a worker. Each later one is a [`Job`].
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub site_packages: PathBuf,
    pub scratch: PathBuf,
    /// This and the next three are as in [`super::Package`].
    pub package: String,
    pub modules: Vec<(String, String)>,
    pub preload: Vec<String>,
    pub runs_programs: bool,
    pub sandbox: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// As `package.module.function`.
    pub function: String,
    /// JSON text, which only the child parses.
    pub request: String,
    pub limits: RunLimits,
    /// Random text that starts each reply, so that lines which the program writes stand out.
    pub token: String,
}

/// What a worker saw of one child.
#[derive(Serialize, Deserialize)]
pub struct Transcript {
    /// All that came through the reply pipe. The program could write there too.
    pub text: String,
    /// The ending, unless the text declares one.
    pub ending: Ending,
}

/// A worker's response. The error is a fault of the set-up, never of a program.
pub type Response<T> = Result<T, String>;

pub fn send(to: &mut impl Write, message: &impl Serialize) -> Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    Ok(to.write_all(&line)?)
}

pub fn receive<T: DeserializeOwned>(from: &mut impl BufRead) -> Result<T> {
    let mut line = String::new();
    from.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

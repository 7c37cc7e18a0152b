//! The options that all commands share. Each may also stand in `pytifex.toml`.

pub mod duration;
pub mod help;
pub mod settings_file;
pub mod usage;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::judge::Method;
use crate::model::environment::PythonVersion;

pub const SHARED: &str = "Shared options";
const GENERATION: &str = "Generation";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Html,
    Markdown,
    Test,
    Typeevalpy,
}

// No option has a default here. A flag that was not given must stay empty, so that the value in
// `pytifex.toml` can take its place. `Session` applies the defaults.
#[derive(Debug, Clone, Default, Args, Serialize, Deserialize)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Options {
    /// Where runs and findings are kept [default: pytifex-out]
    #[arg(long, global = true, value_name = "DIR", help_heading = SHARED)]
    pub workspace: Option<PathBuf>,

    /// Which checkers to run, such as mypy@1.19.0,ty@latest,zuban=PATH [default: all five, pinned]
    #[arg(long, global = true, value_name = "LIST", help_heading = SHARED)]
    pub checkers: Option<String>,

    /// Extra arguments for one checker, such as mypy=--strict; may be repeated
    #[arg(long, global = true, value_name = "NAME=ARGS", help_heading = SHARED)]
    pub checker_args: Vec<String>,

    /// CPU seconds after which a checker counts as hung on a program [default: 10]
    #[arg(long, global = true, value_name = "SECONDS", help_heading = SHARED)]
    pub checker_timeout: Option<NonZeroU64>,

    /// Memory past which a checker counts as crashed [default: 4096]
    #[arg(long, global = true, value_name = "MB", help_heading = SHARED)]
    pub checker_memory: Option<NonZeroU64>,

    /// The interpreter or environment in which a project's imports resolve [default: the active one]
    #[arg(long, global = true, value_name = "PATH", help_heading = SHARED)]
    pub python: Option<PathBuf>,

    /// The version of Python that the checkers target [default: that of the interpreter]
    #[arg(long, global = true, value_name = "X.Y", help_heading = SHARED)]
    pub python_version: Option<PythonVersion>,

    /// The random seed; the same one gives the same programs [default: random, and recorded with the run]
    #[arg(long, global = true, value_name = "N", help_heading = SHARED)]
    pub seed: Option<u64>,

    /// How many processes to run at once [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", help_heading = SHARED)]
    pub jobs: Option<NonZeroUsize>,

    /// How to print results [default: text]
    #[arg(long, global = true, help_heading = SHARED)]
    pub format: Option<Format>,

    /// Which kinds of evidence decide who is right [default: comprehensive]
    #[arg(long, global = true, value_name = "METHOD", help_heading = SHARED)]
    pub eval_method: Option<Method>,

    /// A folder with your own rules/, known-differences/ or messages/; may be repeated
    #[arg(long, global = true, value_name = "DIR", help_heading = SHARED)]
    pub rules: Vec<PathBuf>,

    /// Run programs and checkers without the sandbox, with all of your access
    #[arg(long, global = true, help_heading = SHARED)]
    pub no_sandbox: bool,

    /// Show more: every statement that draws a message, and the messages in full
    #[arg(short, long, global = true, help_heading = SHARED)]
    pub verbose: bool,

    /// How many programs to find on which the checkers disagree [default: 5]
    #[arg(long, global = true, value_name = "N", help_heading = GENERATION)]
    pub num_examples: Option<NonZeroUsize>,

    /// Generate --num-examples programs without a model, and keep them even if the checkers agree
    #[arg(long, global = true, help_heading = GENERATION)]
    pub keep_all: bool,

    /// How many programs to generate in a round [default: 15 from a model, otherwise 150]
    #[arg(long, global = true, value_name = "N", help_heading = GENERATION)]
    pub batch_size: Option<NonZeroUsize>,

    /// How many rounds to try at most [default: 5]
    #[arg(long, global = true, value_name = "N", help_heading = GENERATION)]
    pub max_attempts: Option<NonZeroUsize>,

    /// How often the model may revise a program on which the checkers agree [default: 2]
    #[arg(long, global = true, value_name = "N", help_heading = GENERATION)]
    pub max_refinements: Option<usize>,

    /// The language model that writes programs
    #[arg(long, global = true, value_name = "NAME", help_heading = GENERATION)]
    pub model: Option<String>,

    /// The base address of the model's server, such as `http://localhost:11434/v1`
    #[arg(long, global = true, value_name = "URL", help_heading = GENERATION)]
    pub llm_url: Option<String>,

    /// How many requests to send to the model at most
    #[arg(long, global = true, value_name = "N", help_heading = GENERATION)]
    pub max_requests: Option<usize>,

    /// A folder of your own programs to check and mutate; may be repeated
    #[arg(long, global = true, value_name = "DIR", help_heading = GENERATION)]
    pub seeds: Vec<PathBuf>,

    /// Never contact GitHub
    #[arg(long, global = true, help_heading = GENERATION)]
    pub no_github: bool,

    /// Use only the generators whose names start like these, such as narrowing,pattern
    #[arg(long, global = true, value_name = "LIST", value_delimiter = ',', help_heading = GENERATION)]
    pub generators: Vec<String>,

    /// A folder of your own templates for programs; may be repeated
    #[arg(long, global = true, value_name = "DIR", help_heading = GENERATION)]
    pub patterns: Vec<PathBuf>,
}

impl Options {
    /// The options that were set, by their long names.
    pub fn given(&self) -> Result<serde_json::Map<String, Value>> {
        let mut all: serde_json::Map<_, _> = serde_json::from_value(serde_json::to_value(self)?)?;
        all.retain(|_, value| match value {
            Value::Null | Value::Bool(false) => false,
            Value::Array(items) => !items.is_empty(),
            _ => true,
        });
        Ok(all)
    }
}

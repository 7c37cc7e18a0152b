//! A scratch folder to run the binary in, and ways to read what it printed.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The three checkers that start in a tenth of a second.
pub const FAST: &str = "pyrefly,ty,zuban";
pub const OLD: &str = "mypy@1.19.0,pyright@1.1.407,pyrefly@0.44.2,ty@0.0.1a32,zuban@0.3.0";

/// Variables that would send a test to a real service.
const SERVICE_VARIABLES: [&str; 6] = [
    "GITHUB_TOKEN",
    "GEMINI_API_KEY",
    "GOOGLE_API_KEY",
    "COHERE_API_KEY",
    "CO_API_KEY",
    "OPENAI_API_KEY",
];

pub struct Scratch(TempDir);

pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Writes an executable shell script.
    pub fn script(&self, name: &str, body: &str) -> PathBuf {
        let path = self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    /// The binary, about to run in this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(binary());
        command.current_dir(self.0.path()).args(arguments);
        for name in SERVICE_VARIABLES {
            command.env_remove(name);
        }
        // The tests must not see the packages of whatever environment is active.
        command.env_remove("VIRTUAL_ENV").env_remove("CONDA_PREFIX");
        // No address at all, so that a test that forgets `--no-github` contacts nothing.
        command.env("GITHUB_API_URL", "none");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        Output::of(&mut self.command(arguments))
    }

    /// Runs with `--format json` and expects success.
    pub fn json(&self, arguments: &[&str]) -> Value {
        Output::of(self.command(arguments).args(["--format", "json"])).json()
    }
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeded().stdout).unwrap()
    }

    /// Expects "could not run", for a reason that mentions `cause`.
    #[track_caller]
    pub fn refused(self, cause: &str) -> Self {
        assert_eq!(self.status, Some(2), "{}", self.stderr);
        assert!(self.stderr.contains(cause), "{}", self.stderr);
        self
    }
}

/// Sends `command` one `signal`, such as `-INT`, once `times` lines of its standard error have
/// held `text`.
pub fn signal_after(command: &mut Command, signal: &str, text: &str, times: usize) -> Output {
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stderr, mut seen) = (String::new(), 0);
    for line in BufReader::new(child.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap)
    {
        seen += usize::from(line.contains(text));
        if line.contains(text) && seen == times {
            Command::new("kill")
                .args([signal, &child.id().to_string()])
                .status()
                .unwrap();
        }
        stderr = stderr + &line + "\n";
    }
    Output {
        status: child.wait().unwrap().code(),
        stdout: String::new(),
        stderr,
    }
}

/// Cargo's build, or the `pytifex` of an installed wheel if `PYTIFEX_TEST_BINARY` names one.
pub fn binary() -> PathBuf {
    let given = std::env::var_os("PYTIFEX_TEST_BINARY");
    given.map_or(env!("CARGO_BIN_EXE_pytifex").into(), PathBuf::from)
}

/// An absolute path under `tests/data`.
pub fn data(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

/// The entry of `programs` whose path ends in `name`.
#[track_caller]
pub fn program<'a>(report: &'a Value, name: &str) -> &'a Value {
    let is_named = |entry: &&Value| Path::new(entry["path"].as_str().unwrap()).ends_with(name);
    let found = items(&report["programs"]).iter().find(is_named);
    found.unwrap_or_else(|| panic!("no program {name} in {report:#}"))
}

/// Each accusation of at least `confidence` in one program, as `LINE CHECKER VERDICT`.
pub fn accusations(program: &Value, confidence: f64) -> Vec<String> {
    let mut found = Vec::new();
    for site in items(&program["sites"]) {
        for (checker, given) in site["verdicts"].as_object().unwrap() {
            let verdict = given["verdict"].as_str().unwrap();
            if verdict.starts_with("false-") && given["confidence"].as_f64().unwrap() >= confidence
            {
                found.push(format!("{} {checker} {verdict}", site["start_line"]));
            }
        }
    }
    found
}

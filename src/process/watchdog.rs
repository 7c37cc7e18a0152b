//! Cleans up after Pytifex however it ends, `kill -9` included.
//!
//! A watchdog is a shell that reads from a pipe. The system closes the pipe when Pytifex dies, and
//! the shell then runs its script.
//!
//! One watchdog ends the checkers and installers, those behind wrapper scripts too, and another
//! removes the run's temporary folder. If they are killed as well, only direct children end.

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Child, Stdio};

use super::run::bare_command;

/// A terminal that closes, or a service manager, may signal every process at once.
const WAIT: &str = "trap '' HUP INT TERM; while read -r line; do last=$line; done";

pub struct Watchdog(Child);

impl Watchdog {
    /// `script` gets `argument` as `$1`, and the last line that was sent as `$last`.
    /// `None` where there is no shell; Pytifex still works, but cleans up only when it ends normally.
    pub fn start(script: &str, argument: &OsStr) -> Option<Self> {
        let started = bare_command("/bin/sh")
            .args(["-c", &format!("{WAIT}\n{script}"), "watchdog"])
            .arg(argument)
            .current_dir("/")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let failed = |error: &_| tracing::warn!(%error, "cannot start a watchdog");
        started.inspect_err(failed).ok().map(Self)
    }

    pub fn send(&mut self, line: &str) {
        if let Some(pipe) = &mut self.0.stdin {
            // A watchdog that someone has killed is no reason to stop.
            let _ = pipe.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// Ends it without running its script.
    pub fn dismiss(mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

//! The log that `PYTIFEX_LOG` turns on.

use std::process::Command;
use std::sync::LazyLock;
use std::{env, io};

use anyhow::{Context, Result};
use regex::Regex;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

const VARIABLE: &str = "PYTIFEX_LOG";

/// Logs to standard error at the level that `PYTIFEX_LOG` names, and not at all without it.
pub fn start_logging() -> Result<()> {
    let Some(given) = env::var_os(VARIABLE).filter(|value| !value.is_empty()) else {
        return Ok(());
    };
    let given = given.to_string_lossy();
    let level: LevelFilter = given.parse().ok().with_context(|| {
        format!("{VARIABLE}={given} is not a level; use off, error, warn, info, debug or trace")
    })?;
    // Our HTTP libraries log too, and their requests carry the user's keys.
    let ours_only = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    let to_stderr = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .log_internal_errors(false);
    let subscriber = (tracing_subscriber::registry().with(ours_only)).with(to_stderr);
    Ok(tracing::subscriber::set_global_default(subscriber)?)
}

/// `command` as a shell would take it. Its environment and any password in an address are left out.
pub fn command_line(command: &Command) -> String {
    static CREDENTIALS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"://[^/\s]*@").expect("the pattern is a constant"));
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    let line = shell_words::join(words.map(|word| word.to_string_lossy()));
    CREDENTIALS.replace_all(&line, "://***@").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_logged_command_holds_no_secret() {
        let mut command = Command::new("git");
        command.env("TOKEN", "secret");
        command.args(["fetch", "https://me:secret@example.org/a@b", "two words"]);
        assert_eq!(
            command_line(&command),
            "git fetch https://***@example.org/a@b 'two words'"
        );
    }
}

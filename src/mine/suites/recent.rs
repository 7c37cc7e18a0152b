//! Asks git what a suite looked like at an earlier revision.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::process::{self, Finished, Limits};

/// The files beneath `folder` that are new or changed since `revision`, by their paths from it.
pub fn changed_files(folder: &Path, revision: &str) -> Result<BTreeSet<String>> {
    let tracked = [
        "diff",
        "--name-only",
        "--relative",
        "-z",
        "--end-of-options",
        revision,
        "--",
    ];
    let untracked = ["ls-files", "--others", "--exclude-standard", "-z"];
    let mut files = BTreeSet::new();
    for arguments in [&tracked[..], &untracked] {
        let listed = git(folder, arguments)?;
        ensure!(
            listed.exit.success(),
            "cannot tell what changed since {revision}; --since needs a git checkout that has that revision: {}",
            listed.stderr.lines().next().unwrap_or_default()
        );
        files.extend(listed.stdout.split_terminator('\0').map(str::to_owned));
    }
    Ok(files)
}

/// Empty if the file did not exist then.
pub fn old_text(folder: &Path, revision: &str, file: &str) -> Result<String> {
    let object = format!("{revision}:./{file}");
    Ok(git(folder, &["cat-file", "blob", "--end-of-options", &object])?.stdout)
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Finished> {
    let mut command = process::bare_command(which::which("git").context("--since needs git")?);
    // The user's own configuration says which checkouts of other owners git may read.
    command.envs(std::env::var_os("HOME").map(|home| ("HOME", home)));
    command
        .current_dir(Path::new(".").join(folder))
        .args(arguments);
    process::run(&mut command, &Limits::wall_only(Duration::from_mins(5)))
}

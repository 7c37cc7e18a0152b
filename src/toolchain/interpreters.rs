//! Finds a Python other than the embedded one.

use std::env;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::without_keys;
use crate::process::{self, Limits};

/// An interpreter of a minor version such as `3.10`: under pyenv or uv, or else on `PATH`.
pub fn find_python(minor: &str) -> Option<PathBuf> {
    let name = format!("python{minor}");
    let folder_of = |variable: &str, usual: &str| {
        let given = env::var_os(variable).map(PathBuf::from);
        given.or_else(|| Some(dirs::home_dir()?.join(usual)))
    };
    let install_folders = [
        folder_of("PYENV_ROOT", ".pyenv").map(|root| root.join("versions")),
        folder_of("UV_PYTHON_INSTALL_DIR", ".local/share/uv/python"),
    ];
    let mut candidates: Vec<PathBuf> = (install_folders.iter().flatten())
        .flat_map(|folder| fs::read_dir(folder).into_iter().flatten().flatten())
        .map(|entry| entry.path().join("bin").join(&name))
        .filter(|path| path.is_file())
        .collect();
    candidates.sort();
    candidates.extend(which::which(&name));
    // A pyenv shim is on `PATH` even for a version that it will refuse to start.
    candidates.into_iter().find(|path| {
        let limits = Limits::wall_only(Duration::from_mins(1));
        process::run(without_keys(path).arg("-V"), &limits).is_ok_and(|run| run.exit.success())
    })
}

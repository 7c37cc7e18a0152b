//! Which `CPython` Pytifex embeds, and how Pytifex starts another copy of itself.
//!
//! Cargo builds an executable that links the interpreter which `build.rs` chose. A wheel holds the
//! same code as an extension module, and so embeds whichever interpreter loads it.

use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

/// No site folders, no current folder on the import path, and UTF-8. `-I` would do, but it also
/// ignores `PYTHONHASHSEED`.
pub const ISOLATING_FLAGS: [&str; 4] = ["-S", "-s", "-P", "-Xutf8"];

/// Loads the extension module from the file `argv[1]`. An `import` would need the wheel's
/// `site-packages` on the import path, and the sandbox lets programs read every folder there.
const LOAD_EXTENSION: &str = "\
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec
loader = ExtensionFileLoader('_native', sys.argv[1])
module = loader.create_module(ModuleSpec('_native', loader, origin=sys.argv[1]))
loader.exec_module(module)
module.main(sys.argv[1], sys.argv[2:])
";

static EMBEDDED: OnceLock<Interpreter> = OnceLock::new();

pub struct Interpreter {
    /// With no link in it. For a virtual environment, that of its base interpreter.
    pub executable: String,
    /// Three numbers, such as `3.13.0`.
    pub version: String,
    /// Pytifex's own code, if it runs from a wheel.
    extension: Option<Extension>,
}

struct Extension {
    path: PathBuf,
    /// Held open, so that workers load this very code even if an upgrade replaces the file.
    file: Option<File>,
}

impl Interpreter {
    pub fn embedded() -> &'static Self {
        EMBEDDED.get_or_init(|| {
            let executable = option_env!("EMBEDDED_PYTHON_EXECUTABLE");
            let linked = executable.zip(option_env!("EMBEDDED_PYTHON_VERSION"));
            let (executable, version) = linked.expect("a wheel names its interpreter as it starts");
            Self {
                executable: executable.to_owned(),
                version: version.to_owned(),
                extension: None,
            }
        })
    }

    /// Records the interpreter that has loaded Pytifex from the extension module at `path`.
    pub fn set_loader(executable: String, version: String, path: PathBuf) {
        EMBEDDED.get_or_init(|| Self {
            executable,
            version,
            extension: Some(Extension {
                file: File::open(&path).ok(),
                path,
            }),
        });
    }

    pub fn ensure_present(&self) -> Result<()> {
        ensure!(
            Path::new(&self.executable).is_file(),
            "Pytifex needs Python {} at {}, which has been removed; reinstall Pytifex",
            self.version,
            self.executable
        );
        Ok(())
    }
}

impl Extension {
    fn lasting_path(&self) -> PathBuf {
        let through_descriptor = || {
            let descriptor = self.file.as_ref()?.as_raw_fd();
            let own_folder = fs::canonicalize("/proc/self").ok()?;
            Some(own_folder.join(format!("fd/{descriptor}")))
        };
        through_descriptor().unwrap_or_else(|| self.path.clone())
    }
}

/// Another process of this very build, to which the caller adds Pytifex's arguments.
/// `command_for` makes the command for a program, and so chooses its environment.
pub fn own_command(command_for: impl FnOnce(PathBuf) -> Command) -> Result<Command> {
    let interpreter = Interpreter::embedded();
    let Some(extension) = &interpreter.extension else {
        let mut command = command_for(own_executable()?);
        command.arg0("pytifex");
        return Ok(command);
    };
    let mut command = command_for(PathBuf::from(&interpreter.executable));
    command.env_remove("PYTHONPATH").args(ISOLATING_FLAGS);
    command.args(["-c", LOAD_EXTENSION]);
    command.arg(extension.lasting_path());
    Ok(command)
}

/// On Linux this is the running executable even if an upgrade has replaced its file.
fn own_executable() -> Result<PathBuf> {
    if !cfg!(target_os = "linux") {
        return std::env::current_exe().context("cannot find the running executable");
    }
    let link = PathBuf::from("/proc/self/exe");
    ensure!(link.exists(), "/proc must be mounted to run Python");
    Ok(link)
}

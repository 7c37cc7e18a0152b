//! The extension module `pytifex._native`, through which a wheel's `pytifex` command starts.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use pyo3::prelude::*;

use crate::process::{self, Interpreter};
use crate::python;

/// What a Rust executable exits with. Python would exit with 1, which means "found a regression".
const PANIC_STATUS: u8 = 101;

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::main;
}

/// Runs the command line and ends the process. `path` is the file that holds this module.
#[pyfunction]
fn main(python: Python<'_>, path: PathBuf, arguments: Vec<OsString>) -> PyResult<()> {
    start_as_an_executable_does();
    let (executable, version) = describe(python)?;
    Interpreter::set_loader(executable, version, path);
    if python::is_worker(&arguments) {
        python::serve_until_closed(python);
    }
    let status = process::catch_panic(|| crate::run(arguments)).unwrap_or(PANIC_STATUS);
    io::stdout().flush().ok();
    std::process::exit(status.into())
}

/// The executable and the version. They are found as in `build.rs`, so that a wheel and an
/// executable with the same Python share their installed checkers.
fn describe(python: Python<'_>) -> PyResult<(String, String)> {
    let sys = python.import("sys")?;
    let base = sys.getattr("_base_executable")?;
    let executable = python
        .import("os.path")?
        .call_method1("realpath", (base,))?;
    let number = |name: &str| sys.getattr("version_info")?.getattr(name)?.extract::<u8>();
    let (major, minor, micro) = (number("major")?, number("minor")?, number("micro")?);
    Ok((executable.extract()?, format!("{major}.{minor}.{micro}")))
}

/// Does what Rust's start-up code does in an executable, and undoes what Python's has done.
fn start_as_an_executable_does() {
    // SAFETY: plain system calls, on a path that lives for good.
    unsafe {
        // `stop_on_signals` would call Python's handler as well as its own.
        libc::signal(libc::SIGINT, libc::SIG_DFL);
        // If one of the three is closed, the next file to be opened would take its place.
        for descriptor in libc::STDIN_FILENO..=libc::STDERR_FILENO {
            if libc::fcntl(descriptor, libc::F_GETFD) < 0 {
                libc::open(c"/dev/null".as_ptr(), libc::O_RDWR);
            }
        }
    }
}

//! The embedded interpreter: the one that `build.rs` linked, or the one that runs the wheel.

use crate::model::environment::PythonVersion;
use crate::process::Interpreter;

pub fn executable() -> &'static str {
    &Interpreter::embedded().executable
}

/// Three numbers, such as `3.13.0`.
pub fn version() -> &'static str {
    &Interpreter::embedded().version
}

/// The version that checkers target, such as `3.13`.
pub fn minor_version() -> &'static str {
    let full = version();
    full.rsplit_once('.').map_or(full, |(minor, _)| minor)
}

pub fn embedded_version() -> PythonVersion {
    let version = minor_version().parse();
    version.expect("the version has three numbers")
}

/// What reports give as the version of Python: the target, or else the embedded one in full.
pub fn shown(target: Option<PythonVersion>) -> String {
    target.map_or(version().to_owned(), |target| target.to_string())
}

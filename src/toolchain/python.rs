//! The interpreter that `build.rs` linked.

use crate::model::environment::PythonVersion;

pub const EXECUTABLE: &str = env!("EMBEDDED_PYTHON_EXECUTABLE");
/// Three numbers, such as `3.13.0`.
pub const VERSION: &str = env!("EMBEDDED_PYTHON_VERSION");

/// The version that checkers target, such as `3.13`.
pub fn minor_version() -> &'static str {
    VERSION.rsplit_once('.').map_or(VERSION, |(minor, _)| minor)
}

pub fn embedded_version() -> PythonVersion {
    let version = minor_version().parse();
    version.expect("the build script gives three numbers")
}

/// What reports give as the version of Python: the target, or else the embedded one in full.
pub fn shown(target: Option<PythonVersion>) -> String {
    target.map_or(VERSION.to_owned(), |version| version.to_string())
}

//! Modules: finding, loading and importing them.

mod files;
mod imports;
mod library;
mod portability;

pub use files::Files;
pub use library::{Library, environment_paths, module_name};
pub use portability::environment_branches;

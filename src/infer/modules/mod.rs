//! Modules: finding, loading and importing them.

mod files;
mod imports;
mod library;

pub use files::Files;
pub use library::{Library, environment_paths, module_name};

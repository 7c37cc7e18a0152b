//! Finds a project's modules: in a user's folders, or in a release from the package index.
//!
//! It only reads files. Nothing of a project is ever imported or run.

mod assemble;
mod discover;
mod installed;
mod layout;
mod package;
mod source;

pub use discover::discover;
pub use installed::{Installed, active_interpreter, interpreter_at};
pub use package::Release;

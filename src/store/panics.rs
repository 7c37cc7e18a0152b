//! Keeps the programs on which Pytifex itself failed, so that the fault can be reported.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::files::write_atomically;
use crate::model::program::Program;
use crate::process::Panicked;

/// Writes `panics/ID.py` in the workspace, and gives a message for the user.
///
/// A failure to write goes into the message, since it must not end the run either.
pub fn save(workspace: &Path, program: &Program, panicked: &Panicked) -> String {
    let outcome = match write(workspace, program) {
        Ok(path) => format!("Please report it, with the copy in {}", path.display()),
        Err(error) => format!("Please report it. No copy was saved: {error:#}"),
    };
    format!("{}: {panicked}. {outcome}.", program.path)
}

fn write(workspace: &Path, program: &Program) -> Result<PathBuf> {
    let path = workspace.join("panics").join(format!("{}.py", program.id));
    write_atomically(&path, program.text.as_bytes())?;
    Ok(path)
}

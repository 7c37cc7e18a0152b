//! Turns a statement in a project into one file, by copying in the definitions that it needs.
//!
//! It goes by names alone, and so proposes several files, from sparse to complete. Whoever uses one
//! must confirm that the checkers answer on it as they did on the project.

mod modules;
mod references;
mod render;
mod select;
#[cfg(test)]
mod tests;
mod trim;

use typed_arena::Arena;

use super::Draft;
use crate::model::environment::PythonVersion;
use modules::Modules;

/// A larger file would cost more to reduce than the project does to check.
const MOST_BYTES: usize = 300_000;

/// Gives the path from the import root and the text of a module. One that it does not give stays
/// an import.
pub type ReadModule<'a> = &'a dyn Fn(&str) -> Option<(String, String)>;

/// The file that holds the statement.
pub struct Start<'a> {
    pub path: &'a str,
    pub text: &'a str,
    /// `None` for a crash or a hang, for which all of the file is kept.
    pub line: Option<u32>,
    pub version: PythonVersion,
}

#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub detail: Detail,
    /// A class that is reached only through the members of more classes than this loses its own.
    pub depth: usize,
}

/// How much of a definition is copied.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// The members whose names occur in the copied code, without the bodies that no type depends on.
    Mentioned,
    /// Every member, without those bodies.
    Signatures,
    /// Everything, and every statement of the first file.
    Whole,
}

/// A file for each plan that gives a new one.
pub fn flatten(start: &Start<'_>, read: ReadModule<'_>, plans: &[Plan]) -> Vec<Draft> {
    let arena = Arena::new();
    let Some(mut modules) = Modules::starting_at(&arena, start, read) else {
        return Vec::new();
    };
    let mut drafts: Vec<Draft> = Vec::new();
    for &plan in plans {
        let draft = select::select(&mut modules, plan).and_then(|it| render::render(&modules, &it));
        drafts.extend(draft.filter(|it| it.text.len() <= MOST_BYTES && !drafts.contains(it)));
    }
    drafts
}

//! A whole-program type inferencer in the manner of `PySonar`. It is an abstract interpreter: it
//! walks a program as Python would run it, but computes with types in place of values.
//!
//! `Machine` holds the state. Each folder owns one part of that state and adds methods to
//! `Machine`. Other folders can read the part, and change it only through those methods.
//!
//! | Term | Meaning |
//! |---|---|
//! | atom | One member of a union, such as `None`, the integer `3` or one particular list |
//! | open type | A union that may have more members than those seen so far |
//! | form | An annotation, such as `list[int]`, as opposed to a value |
//! | activation | One run of a scope, with the values of its variables |
//! | summary | The result of a function for given argument types, computed once and reused |
//! | undecided branch | One whose test may go either way, so that both ways are followed |
//! | epoch | A stretch of the run with no undecided branch; see `control/epochs.rs` |
//! | confirming frame | A run of a function that stands for all its callers; see `review.rs` |
//! | strong and weak update | A write that replaces the old type, and one that adds to it |

mod annotations;
mod budget;
mod classes;
mod control;
mod expressions;
mod functions;
mod heap;
mod log;
mod machine;
mod modules;
mod output;
mod panics;
mod project;
mod review;
mod stubs;
mod values;
mod variables;

pub use log::{Limit, Role};
pub use modules::{Library, environment_paths};
pub use output::{FileIndex, Flow, Index, flow, pages};
pub use project::Project;

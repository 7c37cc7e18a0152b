//! What the interpreter records as it goes: types at names, problems, and limits reached.

mod limits;
mod names;
mod problems;
mod record;
mod unreachable;

pub use limits::Limit;
pub use names::{Entry, Role, key_text};
pub use problems::{Certainty, FailingValue, Failure, Operation, ProblemKind};
pub use record::{Log, Span};

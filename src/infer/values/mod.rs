//! Abstract values: the types that the interpreter computes with in place of real values.

mod slot;
mod types;

pub use slot::Slot;
pub use types::{Atom, ClassId, ClosureId, FileId, ObjectId, StubId, Ty, Values};

//! The program's own functions: defining them, and calling anything.

mod arguments;
mod call;
mod closures;
mod define;
mod invoke;
mod summary;

pub use arguments::{Arguments, Matched, Mismatch};
pub use closures::{Closures, Code, Definition};
pub use define::Decorator;

//! Expressions other than calls, attributes and comprehensions.

mod compare;
mod evaluate;
mod iterate;
mod operators;
mod split;
mod subscript;

pub use iterate::MAX_UNROLLED;
pub use subscript::{Key, place};

//! Objects that have an identity and can change: instances, containers and iterators.

mod containers;
mod objects;

pub use objects::{Heap, Items, MAX_ENTRIES};

//! Classes: their bases, members and instances.

mod attributes;
mod construct;
mod define;
mod descriptors;
mod fields;
mod generics;
mod hierarchy;
mod known;
mod synthetic;
mod undeclared;

pub use hierarchy::{Class, ClassKind, Classes, Field, Member};
pub use known::Known;

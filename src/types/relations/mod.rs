//! Whether one type is assignable to another: by inheritance, or by structure for protocols and
//! callables.

pub mod assignability;
pub mod callables;
pub mod explanation;
pub mod nominal;
pub mod protocols;

//! Reduces programs, tells causes apart and follows findings across releases. Nothing here does I/O.

pub mod cause;
pub mod complaint;
pub mod difference;
pub mod excerpt;
pub mod flatten;
pub mod leads;
pub mod lifecycle;
pub mod movement;
pub mod reduce;
pub mod signature;
pub mod target;
pub mod upstream;

pub use reduce::Draft;

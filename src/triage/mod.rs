//! Reduces programs, tells causes apart and searches releases. Nothing here does I/O.

pub mod bisect;
mod change;
mod features;
pub mod kinship;
pub mod lifecycle;
mod passes;
pub mod reducer;
pub mod signature;
pub mod target;
#[cfg(test)]
mod tests;
mod tidy;
mod view;
mod vocabulary;

pub use change::Draft;

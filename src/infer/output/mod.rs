//! The results in the shapes that users ask for. Nothing here changes the interpreter.

mod browser;
mod describe;
mod facts;
mod flow;
mod index;

pub use browser::pages;
pub use flow::{Flow, flow};
pub use index::{FileIndex, Index};

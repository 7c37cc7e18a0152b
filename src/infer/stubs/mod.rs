//! Code that is known only from stubs, and the builtins that are modelled by hand.

mod builtins;
mod calls;
mod symbols;
mod table;

pub use symbols::StubFunctions;
pub use table::SymbolTable;

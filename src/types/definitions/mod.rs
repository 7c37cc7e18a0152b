//! What the names of a file stand for: imports, aliases, type variables and functions.

pub mod aliases;
pub mod conditions;
pub mod functions;
pub mod symbols;
pub mod type_variables;

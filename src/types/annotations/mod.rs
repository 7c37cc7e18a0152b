//! Reads annotations and other type expressions into types, and notes what the spec's grammar
//! forbids in them.

pub mod reader;
pub mod special_forms;
pub mod type_arguments;

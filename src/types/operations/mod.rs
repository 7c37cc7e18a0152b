//! What happens when a value is used: reading an attribute, calling a function or a class, and
//! solving type variables from the arguments.

pub mod arguments;
pub mod attributes;
pub mod calls;
pub mod constructors;
pub mod operation_result;
pub mod solver;
pub mod widening;

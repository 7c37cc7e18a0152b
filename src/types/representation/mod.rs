//! Types and signatures as plain data, three-valued answers, and how a type is shown in a message.

pub mod display;
pub mod signature;
pub mod substitution;
pub mod ternary;
pub mod ty;

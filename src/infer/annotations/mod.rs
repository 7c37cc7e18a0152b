//! Annotations: reading them, and relating them to values.

mod assignable;
mod form;
mod instantiate;

pub use assignable::Assignable;
pub use form::{Form, FormCache, Namespace, Solution};

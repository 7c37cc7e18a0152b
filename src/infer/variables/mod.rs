//! Variables: where each is kept, and reading, assigning and deleting them.

mod activations;
mod assign;
mod names;

pub use activations::{ActivationId, Activations};

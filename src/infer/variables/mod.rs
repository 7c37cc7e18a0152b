//! Variables: where each is kept, and reading, assigning and deleting them.

mod activations;
mod assign;
mod names;
mod slots;

pub use activations::{ActivationId, Activations};
pub use slots::Slots;

//! Control flow: the running frame, the paths through it, and the statements that branch,
//! loop, raise or return.

mod comprehensions;
mod conditions;
mod epochs;
mod exceptions;
mod frame;
mod loops;
mod narrowed;
mod paths;
mod patterns;
mod returns;
mod statements;
mod unreachable;

pub use conditions::Split;
pub use epochs::{Epoch, Epochs, FIRST_EPOCH, NO_EPOCH};
pub use frame::{Frame, Mode};

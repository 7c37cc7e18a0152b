//! Tells by experiment whether two findings have one cause.

mod ablation;
mod compare;
mod constructs;
mod grouping;
mod links;
mod reveal;
#[cfg(test)]
mod tests;

pub use ablation::{Experiments, errors_at};
pub use compare::{Profile, conflict, distinguished};
pub use grouping::{Member, representatives};
pub use links::Links;

//! The loop: generate, check, judge and store.

pub mod changes;
pub mod draw;
pub mod findings;
pub mod hunt;
pub mod modelled;
pub mod nightly;
pub mod pipeline;
pub mod shard;

//! The loop: generate, check, judge and store.

pub mod build_diff;
pub mod diff;
pub mod findings;
pub mod hunt;
pub mod llm_generator;
pub mod nightly;
pub mod pipeline;
pub mod projects;
mod references;
pub mod sampler;
mod scaling;
pub mod shard;
pub mod shrink;
pub mod stability;

//! Keeps a fault in Pytifex from costing more than the program that set it off.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A panic that was caught. The panic hook has already printed where it happened.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Panicked {
    pub message: String,
}

/// After a panic, the caller must not use anything that `work` was changing.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panicked> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let literal = payload.downcast_ref::<&str>().map(|&text| text.to_owned());
        let message = literal.or_else(|| payload.downcast_ref::<String>().cloned());
        Panicked {
            message: message.unwrap_or_default(),
        }
    })
}

impl fmt::Display for Panicked {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Pytifex panicked: {}", self.message)
    }
}

impl std::error::Error for Panicked {}

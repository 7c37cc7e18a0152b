//! Why a program that the model wrote was not checked.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dropped {
    Surplus,
    CutOff,
    Empty,
    DoesNotCompile,
    NeedsPackage,
    Repeated,
    NearCopyOfSeed,
}

/// Follows a count, as in "dropped 2 cut off".
impl fmt::Display for Dropped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Surplus => "beyond those asked for",
            Self::CutOff => "cut off",
            Self::Empty => "empty",
            Self::DoesNotCompile => "not compiling",
            Self::NeedsPackage => "not self-contained",
            Self::Repeated => "repeated",
            Self::NearCopyOfSeed => "too like a seed",
        })
    }
}

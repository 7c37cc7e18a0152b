//! Answers that may be "unknown".

/// A three-valued answer, ordered so that `min` is "and" and `max` is "or".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ternary {
    No,
    Unknown,
    Yes,
}

impl Ternary {
    pub fn all(answers: impl IntoIterator<Item = Self>) -> Self {
        let mut result = Self::Yes;
        for answer in answers {
            result = result.min(answer);
            if result == Self::No {
                break;
            }
        }
        result
    }

    pub fn any(answers: impl IntoIterator<Item = Self>) -> Self {
        !Self::all(answers.into_iter().map(|answer| !answer))
    }

    /// Turns `No` into `Unknown`, for a test that can prove only a `Yes`.
    pub fn or_unknown(self) -> Self {
        self.max(Self::Unknown)
    }

    /// Turns `Yes` into `Unknown`, for a test that can prove only a `No`.
    pub fn and_unknown(self) -> Self {
        self.min(Self::Unknown)
    }
}

impl From<bool> for Ternary {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

impl std::ops::Not for Ternary {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Unknown => Self::Unknown,
            Self::Yes => Self::No,
        }
    }
}

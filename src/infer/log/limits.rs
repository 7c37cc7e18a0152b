//! The places where a limit on work made the analysis less precise.

use serde::Serialize;

use crate::infer::machine::Machine;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    Fuel,
    Contexts,
    Depth,
    Loop,
    TypeSize,
    Import,
    Work,
}

impl Limit {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Fuel => "the module's later calls were summarised",
            Self::Contexts => "a function was called with too many kinds of argument",
            Self::Depth => "calls or imports nest too deeply",
            Self::Loop => "a loop's types were still growing",
            Self::TypeSize => "a type was too large or too deep",
            Self::Import => "an import was not found",
            Self::Work => "the file needed too much work, and the rest of it was left out",
        }
    }
}

impl Machine<'_> {
    pub fn note_limit(&mut self, limit: Limit) {
        if self.budget.depth() > 0 && self.is_reporting() && !self.mode().is_unreachable {
            self.log.limits.insert((self.span(self.frame.at), limit));
        }
    }
}

//! What `--eval-method` selects.

use serde::{Deserialize, Serialize};

use crate::model::verdict::Phase;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Method {
    /// Every kind; functions get generated calls only where a disagreement has no proof yet
    #[default]
    Comprehensive,
    /// Only what CPython shows when the program runs, or its functions get generated calls
    Runtime,
    /// Only the checkers' vote; runs nothing and proves nothing
    Consensus,
    /// Static evidence first; a program runs only if a disagreement has no proof yet
    MultiStep,
    /// Every kind, with generated calls wherever a checker reports an error
    All,
}

impl Method {
    pub(super) fn uses(self, phase: Phase) -> bool {
        match self {
            Self::Runtime => matches!(phase, Phase::Runtime | Phase::Property),
            Self::Consensus => phase == Phase::Consensus,
            Self::Comprehensive | Self::MultiStep | Self::All => true,
        }
    }
}

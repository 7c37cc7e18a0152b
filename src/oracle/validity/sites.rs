//! The verdict on a whole site.

use ruff_text_size::Ranged;

use crate::model::withheld::{OracleReason, Withheld};
use crate::oracle::checker::OracleChecker;
use crate::syntax::{ScopeId, Site};

impl OracleChecker<'_, '_> {
    /// `Ok` if every checker must accept the site.
    pub fn verdict(&self, site: &Site<'_>) -> Result<(), Withheld> {
        self.ledger.verdict(site).map_err(|obstacle| {
            Withheld::new(obstacle.reason, self.model.module.line_at(obstacle.at))
        })
    }

    /// What keeps every site of the file from being called valid.
    pub fn file_obstacle(&self) -> Option<Withheld> {
        let module = self.model.module;
        let mut stars = self.model.scopes[ScopeId::MODULE].star_imports.iter();
        if let Some(import) = stars.find(|import| import.module.as_deref() != Some("typing")) {
            let line = module.line_at(import.start());
            return Some(Withheld::new(OracleReason::StarImport, line));
        }
        let mention = module.text().find("deprecated")?.try_into().ok()?;
        let line = module.line_at(mention);
        Some(Withheld::new(OracleReason::Deprecation, line))
    }
}

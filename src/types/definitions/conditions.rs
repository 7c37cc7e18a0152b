//! Decides static conditions, resolving names as the semantic model does.

use ruff_python_ast::Expr;

pub use crate::syntax::Condition;
use crate::syntax::{Setting, Target, last_name};
use crate::types::{Place, SemanticModel};

impl SemanticModel<'_> {
    pub fn condition(&self, place: Place, test: &Expr) -> Condition {
        Target::EVERY.decide(test, &|part| {
            let is_magic = last_name(part).is_some_and(Setting::is_magic_name);
            Setting::at_path(self.symbol(place, part).path())
                .or(is_magic.then_some(Setting::Nonstandard))
        })
    }
}

//! `if (reply := fetch()).body:` becomes `reply = fetch()` and `if reply.body:`.
//!
//! The assignment is one that its statement always evaluates first, and nothing before it in the
//! statement reads its target.

use ruff_python_ast::{AnyNodeRef, Stmt};
use ruff_text_size::Ranged;

use super::evaluation_order::movable;
use crate::control::disputed::{Disputed, new};
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::between;

pub const REWRITE: Rewrite = Rewrite {
    id: "walrus-statement",
    kind: ControlKind::SameMeaning,
    is_reversible: false,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let statements = site.view.blocks().into_iter().flatten();
    let mut earlier: Vec<&Stmt> = statements
        .filter(|it| it.start() <= site.site.range.start())
        .collect();
    earlier.sort_by_key(|it| std::cmp::Reverse(it.start()));
    let mut changes = Vec::new();
    for statement in earlier {
        let walruses = movable(statement)
            .into_iter()
            .filter_map(|it| it.expression.as_named_expr());
        for walrus in walruses {
            let target = site.source(&*walrus.target);
            let before = between(statement.start(), walrus.start());
            let is_relevant = site.view.overlaps_site(walrus)
                || site
                    .mentions(site.site.range)
                    .any(|(name, _)| name == target);
            if !is_relevant || !site.view.reads(target, before).is_empty() {
                continue;
            }
            let parts = [
                vec![new(format!("{target} = "))],
                site.copied(&walrus.value),
            ]
            .concat();
            let whole = site.with_brackets(AnyNodeRef::from(walrus));
            let edit = site
                .insert_before(statement, parts)
                .map(|it| it.replace(whole, target));
            let description = format!("with `{target} :=` written as a statement");
            changes.extend(edit.map(|edit| Change::new(description, edit)));
        }
    }
    changes
}

//! `int | str | None` becomes `None | str | int`, in every annotation and alias.
//!
//! No member is a type variable: which of several members a value solves is left to the checker.

use ruff_python_ast::{AnyNodeRef, Expr};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Part, compose};
use crate::syntax::view::{items, union_members};
use crate::syntax::{last_name, walk};

pub const REWRITE: Rewrite = Rewrite {
    id: "reorder-union",
    kind: ControlKind::SameMeaning,
    is_reversible: true,
    propose,
};

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let aliases = site
        .view
        .nodes
        .iter()
        .filter_map(|node| node.stmt_type_alias());
    let mut edits = Vec::new();
    for root in site
        .annotations()
        .into_iter()
        .chain(aliases.map(|it| &*it.value))
    {
        walk(root, |node| {
            let members: Vec<&Expr> = match node {
                AnyNodeRef::ExprBinOp(it) => {
                    [union_members(&it.left), union_members(&it.right)].concat()
                }
                AnyNodeRef::ExprSubscript(it) => match last_name(&it.value) {
                    Some("Union") => items(&it.slice).iter().collect(),
                    name => return name != Some("Annotated"),
                },
                _ => return true,
            };
            // `None | "A"` fails when it runs, where `list[int] | "A"` may not.
            let is_quoted =
                node.is_expr_bin_op() && members.iter().any(|it| it.is_string_literal_expr());
            if !is_quoted && !site.mentions_type_variable(node) {
                let swapped = members.iter().zip(members.iter().rev());
                edits.extend(
                    swapped.map(|(old, new)| compose(old.range(), vec![Part::Copied(new.range())])),
                );
            }
            false
        });
    }
    let description = "with the members of its unions in reverse order";
    vec![Change::new(description, edits.into_iter().collect())]
}

//! `Optional[List[int]]` becomes `list[int] | None`.
//!
//! Only annotations change. Each form has arguments and comes from `typing`, and no member of a
//! union is quoted, since `"A" | None` fails when it runs.

use ruff_python_ast::{AnyNodeRef, Expr, ExprSubscript};
use ruff_text_size::Ranged;

use crate::control::disputed::Disputed;
use crate::control::{Change, Rewrite};
use crate::model::control::ControlKind;
use crate::syntax::edit::{Edit, between, replace};
use crate::syntax::view::items;
use crate::syntax::walk;

pub const REWRITE: Rewrite = Rewrite {
    id: "respell-type",
    kind: ControlKind::SameMeaning,
    is_reversible: true,
    propose,
};

const BUILTINS: [&str; 6] = ["List", "Dict", "Set", "FrozenSet", "Tuple", "Type"];

fn propose(site: &Disputed<'_>) -> Vec<Change> {
    let mut edits = Vec::new();
    for annotation in site.annotations() {
        walk(annotation, |node| {
            if let AnyNodeRef::ExprSubscript(applied) = node {
                edits.extend(respell(site, applied));
            }
            true
        });
    }
    let description = "with its annotations in the newer spelling";
    vec![Change::new(description, edits.into_iter().collect())]
}

fn respell(site: &Disputed<'_>, applied: &ExprSubscript) -> Option<Edit> {
    let form = Some(site.source(&*applied.value)).filter(|it| site.is_typing(it))?;
    if BUILTINS.contains(&form) {
        let builtin = Some(form.to_lowercase()).filter(|it| site.is_unbound(it))?;
        return Some(replace(&*applied.value, builtin));
    }
    let members = items(&applied.slice);
    let is_operand = |it: &Expr| {
        matches!(
            it,
            Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) | Expr::BinOp(_)
        )
    };
    let tail = match (form, members) {
        ("Optional", [only]) if is_operand(only) => " | None",
        ("Union", [first, rest @ ..]) if is_operand(first) && !rest.is_empty() => (rest
            .iter()
            .all(|it| is_operand(it) || it.is_none_literal_expr()))
        .then_some("")?,
        _ => return None,
    };
    let gaps = members
        .windows(2)
        .map(|pair| replace(between(pair[0].end(), pair[1].start()), " | "));
    let edit = (gaps.collect::<Edit>())
        .delete(between(applied.start(), members.first()?.start()))
        .replace(between(members.last()?.end(), applied.end()), tail);
    Some(edit)
}

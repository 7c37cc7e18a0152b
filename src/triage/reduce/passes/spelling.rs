//! Prefers one spelling where Python has several.

use ruff_python_ast::token::parenthesized_range;
use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};
use ruff_text_size::{Ranged, TextSize};

use super::branches::negate;
use crate::syntax::edit::{Edit, between, delete, hoist, replace};
use crate::syntax::last_name;
use crate::syntax::view::{View, items};

const BUILTIN_ALIASES: [&str; 6] = ["List", "Dict", "Set", "FrozenSet", "Tuple", "Type"];

pub fn respell(view: &View<'_>) -> Vec<Edit> {
    let mut edits = merge_imports(view);
    for node in &view.nodes {
        match *node {
            AnyNodeRef::ExprSubscript(it) => edits.extend(modern_type(view, it)),
            AnyNodeRef::ExprCompare(it) if view.source(it).ends_with(" is False") => {
                edits.push(replace(it, format!("not {}", view.atom(&it.left))));
            }
            AnyNodeRef::ExprUnaryOp(it) if it.op.is_not() && it.operand.is_compare_expr() => {
                edits.push(hoist(it, &*it.operand).and(negate(view, &it.operand)));
            }
            AnyNodeRef::StmtIf(it) => edits.extend(unbracket(view, &it.test, *node)),
            AnyNodeRef::ExprUnaryOp(it) => edits.extend(unbracket(view, &it.operand, *node)),
            AnyNodeRef::Arguments(it) => {
                edits.extend(it.args.iter().filter_map(|it| unbracket(view, it, *node)));
                edits.extend(drop_last_comma(view, it));
            }
            AnyNodeRef::Parameters(it) => edits.extend(drop_last_comma(view, it)),
            AnyNodeRef::Decorator(it) => {
                let call = it.expression.as_call_expr();
                let empty = call.filter(|call| call.arguments.is_empty());
                edits.extend(empty.map(|call| delete(&call.arguments)));
            }
            AnyNodeRef::Parameter(it) => edits.extend(it.annotation().and_then(unquote)),
            AnyNodeRef::StmtAnnAssign(it) => edits.extend(unquote(&it.annotation)),
            AnyNodeRef::StmtFunctionDef(it) => {
                edits.extend(it.returns.as_deref().and_then(unquote));
            }
            _ => {}
        }
    }
    edits
}

fn modern_type(view: &View<'_>, applied: &ast::ExprSubscript) -> Option<Edit> {
    let arguments: Vec<&str> = items(&applied.slice)
        .iter()
        .map(|it| view.source(it))
        .collect();
    match last_name(&applied.value)? {
        "Optional" => Some(replace(applied, format!("{} | None", arguments.first()?))),
        "Union" => Some(replace(applied, arguments.join(" | "))),
        "Unpack" => Some(replace(applied, format!("*{}", arguments.first()?))),
        name if BUILTIN_ALIASES.contains(&name) => {
            Some(replace(&*applied.value, name.to_lowercase()))
        }
        _ => None,
    }
}

fn unquote(annotation: &Expr) -> Option<Edit> {
    Some(replace(
        annotation,
        annotation.as_string_literal_expr()?.value.to_str(),
    ))
}

fn unbracket(view: &View<'_>, inner: &Expr, parent: AnyNodeRef<'_>) -> Option<Edit> {
    let outer = parenthesized_range(inner.into(), parent, view.module.tokens())?;
    (parent.is_statement() || view.atom(inner) == view.source(inner)).then(|| hoist(outer, inner))
}

/// `f(x, )` becomes `f(x)`.
fn drop_last_comma(view: &View<'_>, bracketed: impl Ranged + Copy) -> Option<Edit> {
    let inside = view.source(bracketed).strip_suffix(')')?;
    let kept = inside.trim_end().strip_suffix(',')?;
    let [start, end] = [kept, inside].map(|it| bracketed.start() + TextSize::of(it));
    Some(delete(between(start, end)))
}

fn merge_imports(view: &View<'_>) -> Vec<Edit> {
    let body = view.module.body().iter();
    let imports: Vec<_> = body.filter_map(Stmt::as_import_from_stmt).collect();
    let module = |import: &ast::StmtImportFrom| import.module.as_ref().map(|it| view.source(it));
    let merge = |(index, later): (usize, &&ast::StmtImportFrom)| {
        let first = imports[..index]
            .iter()
            .find(|it| module(it) == module(later))?;
        let names = later.names.first()?.range.cover(later.names.last()?.range);
        let added = format!(", {}", view.source(names));
        Some(delete(view.lines(later)).insert(first.names.last()?.end(), added))
    };
    imports.iter().enumerate().filter_map(merge).collect()
}

//! Inlines variables, aliases and one-line functions, and puts a base in place of its subclass.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt};
use ruff_text_size::Ranged;

use crate::syntax::edit::{Edit, between, hoist, replace};
use crate::syntax::last_name;
use crate::syntax::view::{View, defined_name, span};

pub fn inline_definitions(view: &View<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for block in view.blocks() {
        for (index, statement) in block.iter().enumerate() {
            let Some(name) = defined_name(statement).filter(|_| !view.overlaps_site(statement))
            else {
                continue;
            };
            let uses = match statement {
                Stmt::FunctionDef(function) => inline_calls(view, function),
                _ => meaning(view, statement).and_then(|meaning| {
                    let scope = match statement {
                        Stmt::Assign(_) => between(statement.end(), span(block).end()),
                        _ => span(block),
                    };
                    let reads = view.reads(name, scope);
                    let each = reads.iter().map(|read| replace(read, &meaning));
                    (!reads.is_empty()).then(|| each.collect())
                }),
            };
            edits.extend(uses.map(|uses| uses.and(view.drop_from(block, |it| it == index))));
        }
    }
    edits.extend(view.calls().filter_map(|call| unwrap_new_type(view, call)));
    edits
}

/// What may stand for the name that `statement` defines.
fn meaning(view: &View<'_>, statement: &Stmt) -> Option<String> {
    let value = match statement {
        Stmt::TypeAlias(alias) if alias.type_params.is_none() => &*alias.value,
        Stmt::AnnAssign(it) => it.value.as_deref()?,
        Stmt::ClassDef(class) => match class.bases() {
            [] => return Some("object".to_owned()),
            [base, ..] => base,
        },
        Stmt::Assign(it) => match it.value.as_call_expr().map(|it| (last_name(&it.func), it)) {
            Some((Some("NewType"), call)) => call.arguments.args.get(1)?,
            Some((Some("TypeVar" | "ParamSpec" | "TypeVarTuple"), _)) => return None,
            _ => &*it.value,
        },
        _ => return None,
    };
    let is_marker = ["Protocol", "TypedDict", "NamedTuple", "Generic"]
        .iter()
        .any(|marker| statement.is_class_def_stmt() && view.source(value).starts_with(marker));
    (!is_marker).then(|| view.atom(value))
}

fn inline_calls(view: &View<'_>, function: &ast::StmtFunctionDef) -> Option<Edit> {
    let body: &Expr = match &function.body[..] {
        [Stmt::Return(it)] => it.value.as_deref()?,
        [Stmt::Expr(it)] if !it.value.is_ellipsis_literal_expr() => &it.value,
        _ => return None,
    };
    let mut edit = Edit::default();
    for call in view
        .calls()
        .filter(|it| view.source(&*it.func) == function.name.as_str())
    {
        let (mut text, mut copied) = (String::new(), body.start());
        for name in view.within(body).filter_map(AnyNodeRef::expr_name) {
            if let Some(position) = function.parameters.index(&name.id) {
                let given = call.arguments.find_argument_value(&name.id, position)?;
                text += view.source(between(copied, name.start()));
                text += &view.atom(given);
                copied = name.end();
            }
        }
        edit = edit.replace(call, text + view.source(between(copied, body.end())));
    }
    (!edit.is_empty()).then_some(edit)
}

/// `Count(1)` becomes `1` and the type `Count` its base, for a `NewType` or a subclass.
fn unwrap_new_type(view: &View<'_>, call: &ast::ExprCall) -> Option<Edit> {
    let ([value], name) = (&*call.arguments.args, view.source(&*call.func)) else {
        return None;
    };
    let mut body = view.module.body().iter();
    let definition = body.find(|it| defined_name(it) == Some(name))?;
    let base = meaning(view, definition)?;
    let reads = view.reads(name, view.everything()).into_iter();
    let others = reads.filter(|read| *read != call.func.range());
    Some(hoist(call, value).and(others.map(|read| replace(read, &base)).collect()))
}

//! Replaces a type variable by its bound, a constraint or a plain class.

use ruff_python_ast::{self as ast, AnyNodeRef, Expr, Stmt, TypeParam};
use ruff_text_size::{Ranged, TextRange};

use super::parameters::argument_ranges;
use crate::syntax::edit::{Edit, delete, drop_item, hoist, ranges, replace};
use crate::syntax::last_name;
use crate::syntax::view::{View, defined_name, items, span};

pub fn instantiate(view: &View<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in &view.nodes {
        let (name, parameters) = match *node {
            AnyNodeRef::StmtFunctionDef(it) => (it.name.as_str(), &it.type_params),
            AnyNodeRef::StmtClassDef(it) => (it.name.as_str(), &it.type_params),
            AnyNodeRef::StmtTypeAlias(it) => (view.source(&*it.name), &it.type_params),
            _ => continue,
        };
        let Some(parameters) = parameters else {
            continue;
        };
        for (index, parameter) in parameters.iter().enumerate() {
            let removal = remove_parameter(view, name, parameters, index);
            let bounds = match parameter {
                TypeParam::TypeVar(it) => it.bound.as_deref().map_or(&[][..], items),
                _ => &[],
            };
            for each in substitutions(view, parameter.name(), node.range(), bounds) {
                edits.push(each.and(removal.clone()));
            }
            if let TypeParam::TypeVar(ast::TypeParamTypeVar {
                bound: Some(_),
                name,
                ..
            }) = parameter
            {
                edits.push(hoist(parameter, name));
            }
        }
    }
    for statement in view.module.body() {
        if let Some((name, bounds)) = declared_variable(statement) {
            edits.extend(substitutions(view, name, view.everything(), bounds));
        }
    }
    edits.extend(view.classes().filter_map(|it| drop_generic_base(view, it)));
    edits
}

/// `class A(Generic[T])` becomes `class A`, with `object` for `T` and `A` for each `A[...]`.
fn drop_generic_base(view: &View<'_>, class: &ast::StmtClassDef) -> Option<Edit> {
    let is_marker = |base: &Expr| {
        (base.as_subscript_expr()).is_some_and(|it| last_name(&it.value) == Some("Generic"))
    };
    let index = class.bases().iter().position(is_marker)?;
    let arguments = class.arguments.as_deref()?;
    let mut edit = match arguments.len() {
        1 => delete(arguments),
        _ => drop_item(&argument_ranges(arguments), index),
    };
    for variable in items(&class.bases()[index].as_subscript_expr()?.slice) {
        for read in view.reads(view.source(variable), span(&class.body)) {
            edit = edit.replace(read, "object");
        }
    }
    let subscripts = view.nodes.iter().filter_map(|node| node.expr_subscript());
    for applied in subscripts.filter(|it| view.source(&*it.value) == class.name.as_str()) {
        edit = edit.hoist(applied, &*applied.value);
    }
    Some(edit)
}

fn substitutions(view: &View<'_>, name: &str, scope: TextRange, bounds: &[Expr]) -> Vec<Edit> {
    let mut choices: Vec<&str> = bounds.iter().map(|bound| view.source(bound)).collect();
    if choices.is_empty() {
        choices = vec!["object", "int"];
    }
    let reads = view.reads(name, scope);
    let substitute = |choice| reads.iter().map(|read| replace(read, choice)).collect();
    choices.into_iter().map(substitute).collect()
}

/// Takes the parameter from its list, and the argument from each `owner[...]`.
fn remove_parameter(view: &View<'_>, owner: &str, all: &ast::TypeParams, index: usize) -> Edit {
    let mut edit = match all.len() {
        1 => delete(all),
        _ => drop_item(&ranges(all), index),
    };
    let subscripts = view.nodes.iter().filter_map(|node| node.expr_subscript());
    for applied in subscripts.filter(|it| view.source(&*it.value) == owner) {
        let arguments = items(&applied.slice);
        if all.len() == 1 {
            edit = edit.hoist(applied, &*applied.value);
        } else if index < arguments.len() {
            edit = edit.and(drop_item(&ranges(arguments), index));
        }
    }
    edit
}

/// The name and the bound or constraints of `T = TypeVar(...)`.
fn declared_variable(statement: &Stmt) -> Option<(&str, &[Expr])> {
    let call = statement.as_assign_stmt()?.value.as_call_expr()?;
    let bounds = match call.arguments.find_keyword("bound") {
        Some(bound) => std::slice::from_ref(&bound.value),
        None => call.arguments.args.get(1..)?,
    };
    (last_name(&call.func)? == "TypeVar").then_some((defined_name(statement)?, bounds))
}
